//! The lobby's chat, private messages and announcements, in the order in which they were written.

use std::collections::VecDeque;

use visavis_i18n::t;
use visavis_protocol::{Announcement, FromLobby, LobbyLine, Stamp, ToLobby};
use visavis_session::{Event, Situation};
use visavis_table::{ChatText, Name, Timestamp};

use crate::lobby::{LobbyAction, LobbyContext, LobbyControl, LobbyModel, action::Dialog};

const KEPT_LINES: usize = 300;

pub(super) struct ShownLine {
    pub(super) stamp: Stamp,
    /// None for an announcement.
    pub(super) author: Option<Name>,
    /// Of a private message.
    pub(super) to: Option<Name>,
    pub(super) text: ChatText,
    /// Whether the relay keeps it until it is told.
    pub(super) is_unread: bool,
}

#[derive(Default)]
pub(super) struct Chat {
    pub(super) lines: VecDeque<ShownLine>,
    /// Whom the field writes to, if not everybody.
    pub(super) whisper_to: Option<Name>,
}

/// Whose line it is, which gives its color.
#[derive(Clone, Copy, PartialEq)]
pub enum Voice {
    Mine,
    Other,
    Private,
    Announcement,
}

pub struct ChatRow {
    pub id: String,
    pub time: String,
    pub label: String,
    pub voice: Voice,
    pub text: String,
    /// For a click on its label.
    pub action: Option<LobbyAction>,
}

impl Chat {
    pub(super) fn hear(&mut self, event: &Event, situation: &Situation, now: Timestamp) {
        let is_me = |name: &Name| situation.lobby.as_ref().is_some_and(|lobby| lobby.me.name == *name);
        match event {
            Event::Lobby(FromLobby::Lines(lines)) => {
                for line in lines {
                    self.add(line.into());
                }
            }
            Event::Lobby(FromLobby::Told { to, line }) => {
                self.add(ShownLine { to: Some(to.clone()), is_unread: !is_me(&line.from), ..line.into() });
            }
            Event::Announcement(Announcement { text, stamp }) => {
                let is_unread = stamp.is_some();
                self.add(ShownLine {
                    stamp: stamp.unwrap_or(now),
                    author: None,
                    to: None,
                    text: text.clone(),
                    is_unread,
                });
            }
            Event::Lobby(FromLobby::You(me)) => {
                self.lines.retain(|line| line.author.as_ref().is_none_or(|it| !me.blocked.contains(it)))
            }
            Event::Lobby(FromLobby::OtherPlayer) => {
                self.lines.retain(|line| line.to.is_none());
                self.whisper_to = None;
            }
            Event::Lobby(FromLobby::LineRemoved(stamp)) => self.lines.retain(|line| line.stamp != *stamp),
            Event::Lobby(FromLobby::LinesRemoved(name)) => self.lines.retain(|line| line.author.as_ref() != Some(name)),
            _ => {}
        }
    }

    /// After a dropout the relay sends its recent lines again. They are known by their stamps.
    fn add(&mut self, line: ShownLine) {
        if let Err(place) = self.lines.binary_search_by_key(&line.stamp, |known| known.stamp) {
            self.lines.insert(place, line);
        }
        if self.lines.len() > KEPT_LINES {
            self.lines.remove(self.lines.iter().position(|line| !line.is_unread).unwrap_or(0));
        }
    }

    /// Gives what tells the relay.
    pub(super) fn mark_read(&mut self, is_meant: impl Fn(&ShownLine) -> bool) -> impl Iterator<Item = ToLobby> {
        self.lines.iter_mut().filter(move |line| line.is_unread && is_meant(line)).map(|line| {
            line.is_unread = false;
            ToLobby::Read(line.stamp)
        })
    }

    pub(super) fn shown<'a>(&'a self, cx: LobbyContext<'a>) -> impl Iterator<Item = &'a ShownLine> {
        self.lines
            .iter()
            .filter(move |line| !cx.mutes_chat || line.author.as_ref().is_none_or(|author| cx.is_me(author)))
    }
}

impl From<&LobbyLine> for ShownLine {
    fn from(LobbyLine { stamp, from, text }: &LobbyLine) -> Self {
        Self { stamp: *stamp, author: Some(from.clone()), to: None, text: text.clone(), is_unread: false }
    }
}

impl ShownLine {
    pub(super) fn label(&self, cx: LobbyContext<'_>) -> (String, Voice) {
        match (&self.author, &self.to) {
            (None, _) => (cx.text("announcement"), Voice::Announcement),
            (Some(author), None) => (author.to_string(), if cx.is_me(author) { Voice::Mine } else { Voice::Other }),
            (Some(author), Some(to)) if cx.is_me(author) => {
                (t!(cx.words, "whisper-to", name = to.as_str()), Voice::Private)
            }
            (Some(author), Some(_)) => (t!(cx.words, "whisper-from", name = author.as_str()), Voice::Private),
        }
    }
}

impl LobbyModel {
    /// The oldest first.
    pub fn chat_rows(&self, cx: LobbyContext<'_>) -> Vec<ChatRow> {
        let row = |(index, line): (usize, &ShownLine)| {
            let (label, voice) = line.label(cx);
            let other = line.author.iter().chain(&line.to).find(|name| !cx.is_me(name));
            let action = match &line.author {
                Some(author) if !cx.is_me(author) => Some(Dialog::Line(line.stamp).into()),
                _ => other.map(|name| LobbyAction::WhisperTo(Some(name.clone()))),
            };
            ChatRow {
                id: format!("line-{index}"),
                time: cx.time(line.stamp),
                label,
                voice,
                text: line.text.to_string(),
                action,
            }
        };
        self.chat.shown(cx).enumerate().map(row).collect()
    }

    /// While the field writes to one player: what ends that.
    pub fn whisper_control(&self, cx: LobbyContext<'_>) -> Option<LobbyControl> {
        let name = self.chat.whisper_to.as_ref()?;
        Some(
            LobbyControl::new(
                "whisper-end",
                t!(cx.words, "whisper-to", name = name.as_str()),
                LobbyAction::WhisperTo(None),
            )
            .chosen(true),
        )
    }
}
