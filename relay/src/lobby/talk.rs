//! The lobby's chat, and private messages.

use visavis_protocol::{FromLobby, LobbyLine, LobbyRefusal};
use visavis_session::{LinkId, Throttle};
use visavis_table::{ChatText, Name, Timestamp};

use super::{Lobby, backlog::Backlog};
use crate::people::Who;

/// Even at their longest they fit a frame.
const LINES_A_MESSAGE: usize = 7;

/// Private messages that may wait for one player's rated game to end.
const MAX_HELD: usize = 20;

pub(super) struct Talk {
    pub(super) backlog: Backlog,
    spoken: u64,
    /// For everybody together, so that the chat's cost grows with the crowd and not with its square.
    limit: Throttle,
}

impl Default for Talk {
    fn default() -> Self {
        Self { backlog: Backlog::default(), spoken: 0, limit: Throttle::new(30, 100) }
    }
}

impl Lobby {
    pub(super) fn say(&mut self, link: LinkId, who: &Who, text: ChatText, now: Timestamp) -> Result<(), LobbyRefusal> {
        if !self.may_chat(link, now) || !self.talk.limit.allow(now) {
            return Err(LobbyRefusal::TooFast);
        }
        self.talk.backlog.keep(who.clone(), text);
        self.talk.spoken += 1;
        self.deliver_lines(link);
        Ok(())
    }

    pub(super) fn deliver_lines(&mut self, link: LinkId) {
        let Some(visitor) = self.visitors.get_mut(&link) else {
            return;
        };
        let unread = self.talk.backlog.last((self.talk.spoken - visitor.lines_read) as usize);
        visitor.lines_read = self.talk.spoken;
        let lines: Vec<LobbyLine> = unread
            .filter(|(speaker, _)| !self.directory.blocks.has_blocked(&visitor.who, speaker))
            .map(|(speaker, text)| LobbyLine { from: speaker.name.clone(), text: text.clone() })
            .collect();
        for chunk in lines.chunks(LINES_A_MESSAGE) {
            self.send(link, FromLobby::Lines(chunk.to_vec()));
        }
    }

    pub(super) fn tell(
        &mut self,
        link: LinkId,
        who: &Who,
        name: &Name,
        text: ChatText,
        now: Timestamp,
    ) -> Result<(), LobbyRefusal> {
        let (target, visitor) = self.other_called(link, name)?;
        let to = visitor.who.name.clone();
        if self.directory.blocks.are_apart(who, &visitor.who) {
            return Err(LobbyRefusal::Blocked(to));
        }
        // It could be advice. The opponent has the game's own chat anyway.
        let must_wait = self.tables.rated_game_of(visitor.who.key).is_some_and(|players| !players.contains(&who.key))
            || self.dropouts.contains_key(&target);
        if must_wait && visitor.held.len() >= MAX_HELD {
            return Err(LobbyRefusal::Busy(to));
        }
        if !self.may_chat(link, now) {
            return Err(LobbyRefusal::TooFast);
        }
        let told = FromLobby::Told { to, line: LobbyLine { from: who.name.clone(), text } };
        match self.visitors.get_mut(&target) {
            Some(visitor) if must_wait => visitor.held.push(told.clone()),
            _ => self.send(target, told.clone()),
        }
        self.send(link, told);
        Ok(())
    }

    pub(super) fn deliver_held(&mut self, link: LinkId) {
        let Some(visitor) = self.visitors.get_mut(&link).filter(|visitor| !visitor.held.is_empty()) else {
            return;
        };
        if !self.dropouts.contains_key(&link) && self.tables.rated_game_of(visitor.who.key).is_none() {
            for told in std::mem::take(&mut visitor.held) {
                self.send(link, told);
            }
        }
    }

    fn may_chat(&mut self, link: LinkId, now: Timestamp) -> bool {
        self.visitors.get_mut(&link).is_some_and(|visitor| visitor.chat.allow(now))
    }
}
