//! What is kept of the events for a stream, and what of it viewers may see.

use std::{collections::VecDeque, sync::Arc};

use visavis_console::json::OverlayScene;
use visavis_protocol::Purpose;
use visavis_session::{Change, ChatLine, Event, MatchView, Situation};
use visavis_table::{ChatText, Name, Timestamp};
use visavis_view::broadcast::{Analysis, Broadcast, QueueNotice, StreamLine, Timeline};
use visavis_view::{Emote, Emotes};

use super::Logo;
use crate::{Animation, Preferences, streamer_mode::redact};

const CHAT_LINES: usize = 24;

/// In the overlay's JSON scene.
const SCENE_LINES: usize = 8;

/// What the player is showing.
#[derive(Clone, Default)]
pub enum Focus {
    #[default]
    Live,
    Replay(Arc<MatchView>),
    Analysis(Box<Analysis>),
}

impl PartialEq for Focus {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Live, Self::Live) => true,
            (Self::Replay(one), Self::Replay(other)) => one.id == other.id,
            (Self::Analysis(one), Self::Analysis(other)) => one == other,
            _ => false,
        }
    }
}

#[derive(Default)]
pub(super) struct Feed {
    situation: Situation,
    timeline: Timeline,
    emotes: Emotes,
    pub logo: Option<Logo>,
    pub logo_trouble: Option<String>,
    chat: VecDeque<ChatLine>,
    pub focus: Focus,
    /// Whether the link to the line is shown.
    pub shows_link: bool,
    pub preferences: Preferences,
}

impl Feed {
    /// Tells whether anything has changed.
    pub(super) fn hear(&mut self, event: &Event) -> bool {
        match event {
            Event::Match(change, view) => {
                // The window may be minimized, and say nothing.
                if *change == Change::Started && view.holder.seat().is_some() {
                    self.focus = Focus::Live;
                }
            }
            Event::Queue(_) | Event::Hosting(_) => {}
            Event::BoardVisit(_) | Event::Closed(_) => {
                (self.situation, self.shows_link) = (Situation::default(), false);
                self.chat.clear();
            }
            Event::Chat(line) => {
                self.chat.push_back(line.clone());
                self.chat.drain(..self.chat.len().saturating_sub(CHAT_LINES));
            }
            _ => return false,
        }
        self.situation.apply(event);
        self.emotes.hear(event, visavis_client::now());
        self.timeline.hear(event, visavis_client::now());
        true
    }

    pub(super) fn broadcast(&self, now: Timestamp) -> Broadcast {
        let preferences = &self.preferences;
        let words = preferences.words();
        let mut broadcast = match (&self.focus, self.timeline.view()) {
            (Focus::Analysis(analysis), _) => Broadcast::of_analysis(Analysis::clone(analysis), words),
            (Focus::Replay(view), _) => Broadcast::of_match(&preferences.disguise(view), None, words),
            (Focus::Live, Some(view)) => self.timeline.broadcast(
                &preferences.disguise(view),
                preferences.animation != Animation::None,
                now,
                words,
            ),
            (Focus::Live, None) => Broadcast::idle(words),
        };
        if preferences.stream_chat && self.situation.view.as_ref().is_some_and(|view| !view.is_local) {
            let shown = |line: &ChatLine| {
                let name = preferences.speaker(line)?.to_string();
                Some(StreamLine { speaker: line.speaker, name, text: Emote::read(&line.text, words) })
            };
            broadcast.chat = Some(self.chat.iter().filter_map(shown).collect());
        }
        if let (Focus::Live, Some(view)) = (&self.focus, self.timeline.view()) {
            broadcast.set_emotes(self.emotes.muted(preferences.mute_chat), view, now, words);
        }
        broadcast.title.clone_from(&preferences.stream_title);
        (broadcast.look, broadcast.has_webcam) = (preferences.board_look, preferences.stream_webcam);
        broadcast.logo = self.logo.as_ref().map(|logo| logo.number);
        broadcast.queue = self.situation.queue.as_ref().map(|queue| {
            let next = queue.next().map(|(_, name)| preferences.opponent(name).as_str());
            QueueNotice::new(queue, next, if self.shows_link { self.link() } else { None }, words)
        });
        broadcast.redact(|text| self.shown(text));
        broadcast
    }

    /// None while there is no match.
    pub(super) fn scene(&self, now: Timestamp) -> Option<OverlayScene> {
        let view = self.preferences.disguise(self.situation.view.as_ref()?);
        let chat: Vec<_> = if self.preferences.stream_chat { self.lines().collect() } else { Vec::new() };
        Some(OverlayScene::new(&view, &chat[chat.len().saturating_sub(SCENE_LINES)..], now, |text| self.shown(text)))
    }

    fn lines(&self) -> impl Iterator<Item = (&Name, &ChatText)> {
        self.chat.iter().filter_map(|line| Some((self.preferences.speaker(line)?, &line.text)))
    }

    fn link(&self) -> Option<String> {
        let invitation = self.situation.invitation.as_ref()?;
        Some(invitation.web_link(Purpose::Join).map_or_else(|| invitation.join.to_string(), ToString::to_string))
    }

    fn shown(&self, text: &str) -> String {
        if self.preferences.streamer_mode { redact(text) } else { text.to_owned() }
    }
}
