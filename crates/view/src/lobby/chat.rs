//! The lobby's chat, private messages and announcements, in the order in which they were written.

use std::collections::VecDeque;

use visavis_i18n::t;
use visavis_protocol::{FromClub, FromLobby, LobbyLine, Stamp, ToClub};
use visavis_session::{Event, Situation};
use visavis_table::{ChatText, Name, Timestamp};

use crate::lobby::{Context, Control, Deed, Panels, deed::Dialog};

const KEPT_LINES: usize = 300;

pub(super) struct Line {
    /// At a relay of release 1, when it arrived.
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
    pub(super) lines: VecDeque<Line>,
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
    pub deed: Option<Deed>,
}

impl Chat {
    pub(super) fn hear(&mut self, event: &Event, situation: &Situation, now: Timestamp) {
        let stamp = |index: usize| situation.club().and_then(|club| club.stamps.get(index).copied());
        let is_me = |name: &Name| situation.lobby.as_ref().is_some_and(|lobby| lobby.me.name == *name);
        match event {
            Event::Lobby(FromLobby::Lines(lines)) => {
                for (index, LobbyLine { from, text }) in lines.iter().enumerate() {
                    self.add(
                        stamp(index),
                        Line { stamp: now, author: Some(from.clone()), to: None, text: text.clone(), is_unread: false },
                    );
                }
            }
            Event::Lobby(FromLobby::Told { to, line: LobbyLine { from, text } }) => {
                let line = Line {
                    stamp: now,
                    author: Some(from.clone()),
                    to: Some(to.clone()),
                    text: text.clone(),
                    is_unread: !is_me(from),
                };
                self.add(stamp(0), line);
            }
            Event::Announcement(text) => {
                self.add(stamp(0), Line { stamp: now, author: None, to: None, text: text.clone(), is_unread: true })
            }
            // A relay of release 1 sends its recent lines again, with nothing to know them by.
            Event::LobbyLink(true) if situation.club().is_none() => {
                self.lines.retain(|line| line.to.is_some() || line.author.is_none())
            }
            Event::Lobby(FromLobby::You(me)) => {
                self.lines.retain(|line| line.author.as_ref().is_none_or(|it| !me.blocked.contains(it)))
            }
            Event::Club(FromClub::LineRemoved(stamp)) => self.lines.retain(|line| line.stamp != *stamp),
            Event::Club(FromClub::LinesRemoved(name)) => self.lines.retain(|line| line.author.as_ref() != Some(name)),
            _ => {}
        }
    }

    fn add(&mut self, stamp: Option<Stamp>, line: Line) {
        let Some(stamp) = stamp else {
            self.lines.push_back(Line { is_unread: false, ..line });
            return self.trim();
        };
        if let Err(place) = self.lines.binary_search_by_key(&stamp, |line| line.stamp) {
            self.lines.insert(place, Line { stamp, ..line });
            self.trim();
        }
    }

    fn trim(&mut self) {
        if self.lines.len() > KEPT_LINES {
            self.lines.remove(self.lines.iter().position(|line| !line.is_unread).unwrap_or(0));
        }
    }

    /// Gives what tells the relay.
    pub(super) fn mark_read(&mut self, is_meant: impl Fn(&Line) -> bool) -> impl Iterator<Item = ToClub> {
        self.lines.iter_mut().filter(move |line| line.is_unread && is_meant(line)).map(|line| {
            line.is_unread = false;
            ToClub::Read(line.stamp)
        })
    }

    pub(super) fn shown<'a>(&'a self, cx: Context<'a>) -> impl Iterator<Item = &'a Line> {
        self.lines
            .iter()
            .filter(move |line| !cx.mutes_chat || line.author.as_ref().is_none_or(|author| cx.is_me(author)))
    }
}

impl Line {
    pub(super) fn label(&self, cx: Context<'_>) -> (String, Voice) {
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

impl Panels {
    /// The oldest first.
    pub fn chat_rows(&self, cx: Context<'_>) -> Vec<ChatRow> {
        let row = |(index, line): (usize, &Line)| {
            let (label, voice) = line.label(cx);
            let other = line.author.iter().chain(&line.to).find(|name| !cx.is_me(name));
            let deed = match voice {
                Voice::Other if cx.club().is_some() => Some(Dialog::Line(line.stamp).into()),
                _ => other.map(|name| Deed::WhisperTo(Some(name.clone()))),
            };
            ChatRow {
                id: format!("line-{index}"),
                time: cx.time(line.stamp),
                label,
                voice,
                text: line.text.to_string(),
                deed,
            }
        };
        self.chat.shown(cx).enumerate().map(row).collect()
    }

    /// While the field writes to one player: what ends that.
    pub fn whisper_control(&self, cx: Context<'_>) -> Option<Control> {
        let name = self.chat.whisper_to.as_ref()?;
        Some(
            Control::new("whisper-end", t!(cx.words, "whisper-to", name = name.as_str()), Deed::WhisperTo(None))
                .chosen(true),
        )
    }
}
