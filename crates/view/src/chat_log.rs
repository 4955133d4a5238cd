//! A game's chat, with a line for each offer.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use visavis_session::{Ask, AskState, Change, ChatLine, Event, MatchView, Speaker};
use visavis_table::{Name, decode, encode};

const ENTRIES: usize = 500;

/// Saved beside the match: new variants go at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChatEntry {
    Line(ChatLine),
    Offer { ask: Ask, mine: bool, state: AskState, opponent: Name },
}

/// It carries on from one game of a series to the next.
#[derive(Clone, Debug, Default)]
pub struct ChatLog {
    entries: VecDeque<ChatEntry>,
}

impl ChatLog {
    pub fn entries(&self) -> &VecDeque<ChatEntry> {
        &self.entries
    }

    /// `view` is the match at the board, and `load` reads what was saved with it. Gives the bytes to save there anew.
    pub fn hear(
        &mut self,
        event: &Event,
        view: Option<&MatchView>,
        load: impl FnOnce() -> Option<Vec<u8>>,
    ) -> Option<Vec<u8>> {
        let opponent = view.and_then(|view| Some(view.name(view.remote_seat()?)));
        match event {
            Event::BoardVisit(_) => *self = Self::default(),
            Event::Chat(line) => self.entries.push_back(ChatEntry::Line(line.clone())),
            Event::Removed(name) => {
                let is_theirs = |line: &ChatLine| line.speaker != Speaker::Me && line.name == *name;
                self.entries.retain(|entry| !matches!(entry, ChatEntry::Line(line) if is_theirs(line)));
                return opponent.map(|_| encode(&self.entries));
            }
            &Event::Offer { ask, mine, state } => {
                // When both have asked for the same, both offers are accepted at once.
                let twin = ChatEntry::Offer { ask, mine: !mine, state, opponent: opponent?.clone() };
                if state == AskState::Accepted && self.entries.back() == Some(&twin) {
                    return None;
                }
                self.entries.push_back(ChatEntry::Offer { ask, mine, state, opponent: opponent?.clone() });
            }
            Event::Match(Change::Started, _) if self.entries.is_empty() => {
                self.entries = opponent.and_then(|_| decode(&load()?)).unwrap_or_default();
                return None;
            }
            Event::Match(Change::Started, _) => {}
            _ => return None,
        }
        self.entries.drain(..self.entries.len().saturating_sub(ENTRIES));
        (opponent.is_some() && !self.entries.is_empty()).then(|| encode(&self.entries))
    }
}

#[test]
fn every_entry_keeps_its_bytes() {
    let name: Name = "Ada".parse().unwrap();
    let line = |speaker| ChatEntry::Line(ChatLine { speaker, name: name.clone(), text: "hi".parse().unwrap() });
    let offer = |ask, mine, state| ChatEntry::Offer { ask, mine, state, opponent: name.clone() };
    let setup = visavis_table::Setup::new(visavis_rules::Variant::Reversi);
    let next = [b"\x01\x02", &encode(&setup)[..], b"\x01\x03\x03Ada"].concat();
    let entries: [(ChatEntry, &[u8]); 7] = [
        (line(Speaker::Me), b"\x00\x00\x03Ada\x02hi"),
        (line(Speaker::Opponent), b"\x00\x01\x03Ada\x02hi"),
        (line(Speaker::Spectator), b"\x00\x02\x03Ada\x02hi"),
        (offer(Ask::Draw, true, AskState::Pending), b"\x01\x00\x01\x00\x03Ada"),
        (offer(Ask::Draw, false, AskState::Accepted), b"\x01\x00\x00\x01\x03Ada"),
        (offer(Ask::Takeback, false, AskState::Declined), b"\x01\x01\x00\x02\x03Ada"),
        (offer(Ask::Next(setup), true, AskState::Lapsed), &next),
    ];
    for (entry, bytes) in entries {
        assert_eq!(encode(&entry), bytes);
        assert_eq!(decode(bytes), Some(entry));
    }
}
