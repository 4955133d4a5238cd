//! Choosing a Twitch channel's chat as the opponent.

use bevy_egui::egui::Ui;
use visavis_cli::Preferences;
use visavis_net::IrcChannel;
use visavis_session::ChatSeat;

use crate::look::{
    Look,
    widgets::{self, Button},
};

const VOTES: [u16; 5] = [10, 20, 30, 60, 120];
const DELAYS: [u16; 5] = [2, 4, 8, 15, 30];

/// What was chosen last, or is being typed.
pub struct ChatChoice(ChatSeat);

impl From<&ChatSeat> for ChatChoice {
    fn from(seat: &ChatSeat) -> Self {
        Self(seat.clone())
    }
}

impl ChatChoice {
    pub fn last(preferences: &Preferences) -> Self {
        Self(ChatSeat {
            channel: preferences.chat_channel.as_ref().map(ToString::to_string).unwrap_or_default(),
            server: preferences.chat_server.as_ref().map(ToString::to_string),
            seconds: preferences.vote_seconds,
            delay: preferences.stream_delay,
        })
    }

    pub fn remember(&self, preferences: &mut Preferences) {
        if let Ok(channel) = self.0.channel.parse() {
            preferences.chat_channel = Some(channel);
            (preferences.vote_seconds, preferences.stream_delay) = (self.0.seconds, self.0.delay);
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let (words, seat) = (ui.words(), &mut self.0);
        widgets::captioned(ui, &t!(words, "chat-channel"), |ui| {
            widgets::field(ui, "chat-channel-field", &mut seat.channel, 200, 240.0).focus_if_free();
            widgets::hint(ui, t!(words, "chat-channel-hint"));
        });
        let button =
            |id: &str, seconds: u16| Button::labeled(&format!("{id}-{seconds}"), t!(words, "seconds", count = seconds));
        widgets::choices(ui, &t!(words, "chat-vote"), &mut seat.seconds, VOTES.map(|it| (button("vote", it), it)));
        if seat.delay >= seat.seconds {
            seat.delay = ChatSeat::USUAL_DELAY.min(seat.seconds / 2);
        }
        let delays = DELAYS.map(|delay| (button("lag", delay).enabled(delay < seat.seconds), delay));
        widgets::choices(ui, &t!(words, "chat-delay"), &mut seat.delay, delays);
    }

    /// None until a channel has been named.
    pub fn chosen(&self) -> Option<ChatSeat> {
        let channel: IrcChannel = self.0.channel.parse().ok()?;
        Some(ChatSeat { channel: channel.to_string(), ..self.0.clone() })
    }
}
