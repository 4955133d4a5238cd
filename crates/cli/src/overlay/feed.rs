//! What is kept of the events for a stream, and what of it viewers may see.

use std::sync::Arc;

use visavis_console::json::OverlayScene;
use visavis_protocol::{FromLobby, Purpose};
use visavis_session::{Change, ChatLine, Event, MatchView, Situation, Speaker};
use visavis_table::{Name, Timestamp};
use visavis_view::broadcast::{Analysis, Broadcast, QueueNotice, StreamLine, Timeline};
use visavis_view::{Emote, Emotes};

use super::{HeldChat, Logo};
use crate::{Animation, Preferences, Secrets};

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
    pub chat: HeldChat,
    pub secrets: Secrets,
    pub focus: Focus,
    /// Whether the link to the line is shown.
    pub shows_link: bool,
    pub preferences: Preferences,
}

impl Feed {
    /// Tells whether anything has changed.
    pub(super) fn hear(&mut self, event: &Event, now: Timestamp) -> bool {
        self.secrets.hear(event);
        match event {
            Event::Match(change, view) => {
                // The window may be minimized, and say nothing.
                if *change == Change::Started && view.holder.seat().is_some() {
                    self.focus = Focus::Live;
                }
            }
            Event::Queue(_) | Event::Hosting(_) | Event::Votes(_) => {}
            Event::BoardVisit(_) | Event::Closed(_) => {
                (self.situation, self.shows_link) = (Situation::default(), false);
                self.chat = HeldChat::default();
            }
            Event::Chat(line) => self.chat.add(line.clone(), self.is_strangers(line), now),
            Event::Removed(name) => drop(self.chat.strike_author(name)),
            Event::Lobby(FromLobby::LinesRemoved(name)) => drop(self.chat.strike_author(name)),
            _ => return false,
        }
        self.situation.apply(event);
        self.emotes.hear(event, now);
        self.timeline.hear(event, now);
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
        if let (Focus::Live, Some(poll)) = (&self.focus, &self.situation.poll) {
            broadcast.set_votes(poll.into(), words);
        }
        if preferences.stream_chat && self.situation.view.as_ref().is_some_and(|view| !view.is_local) {
            let shown = |(name, line): (&Name, &ChatLine)| StreamLine {
                speaker: line.speaker,
                name: name.to_string(),
                text: Emote::read(&line.text, words),
            };
            broadcast.chat = Some(self.lines(CHAT_LINES, now).map(shown).collect());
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
        let most = if self.preferences.stream_chat { SCENE_LINES } else { 0 };
        let chat: Vec<_> = self.lines(most, now).collect();
        Some(OverlayScene::new(&view, &chat, now, |text| self.shown(text)))
    }

    /// Only a friend in a direct game is trusted, and in streamer mode not even they.
    fn is_strangers(&self, line: &ChatLine) -> bool {
        let Situation { queue, view, .. } = &self.situation;
        let is_at_relay = view.as_ref().is_some_and(|view| view.terms.timekeeper.is_some());
        match line.speaker {
            Speaker::Me => false,
            Speaker::Opponent => self.preferences.streamer_mode || is_at_relay || queue.is_some(),
            Speaker::Spectator => true,
        }
    }

    fn lines(&self, most: usize, now: Timestamp) -> impl Iterator<Item = (&Name, &ChatLine)> {
        self.chat.shown(most, now).filter_map(|line| Some((self.preferences.speaker(line)?, line)))
    }

    fn link(&self) -> Option<String> {
        let invitation = self.situation.invitation.as_ref()?;
        Some(invitation.web_link(Purpose::Join).map_or_else(|| invitation.join.to_string(), ToString::to_string))
    }

    fn shown(&self, text: &str) -> String {
        if self.preferences.streamer_mode { self.secrets.redact(text) } else { text.to_owned() }
    }
}
