//! The lobby's chat.

use visavis_protocol::{Activity, FromLobby, LobbyLine, LobbyRefusal, Stamp};
use visavis_session::{LinkId, Throttle};
use visavis_table::{ChatText, Timestamp};

use super::{Lobby, backlog::Backlog};
use crate::{mail::AuthoredLine, people::Who};

/// Even at their longest they fit a frame.
const LINES_A_MESSAGE: usize = 7;

pub(super) struct Talk {
    pub(super) backlog: Backlog,
    last_stamp: Stamp,
    /// For everybody together, so that the chat's cost grows with the crowd and not with its square.
    limit: Throttle,
}

impl Default for Talk {
    fn default() -> Self {
        Self { backlog: Backlog::default(), last_stamp: Timestamp(0), limit: Throttle::new(30, 100) }
    }
}

impl Lobby {
    pub(super) fn say(&mut self, link: LinkId, who: &Who, text: ChatText, now: Timestamp) -> Result<(), LobbyRefusal> {
        self.check_may_chat(link, who, now)?;
        if !self.talk.limit.allow(now) {
            return Err(LobbyRefusal::TooFast);
        }
        let line = AuthoredLine { stamp: self.stamp(), author: who.clone(), text };
        self.talk.backlog.keep(line);
        self.send_lines(link);
        Ok(())
    }

    pub(super) fn stamp(&mut self) -> Stamp {
        self.talk.last_stamp = self.wall.0.max(self.talk.last_stamp + 1);
        self.talk.last_stamp
    }

    /// Unless they are at a board and have not asked for them there. In a rated game a line could be advice.
    pub(super) fn deliver_lines(&mut self, link: LinkId) {
        let Some(visitor) = self.visitors.get(link).filter(|it| self.talk.backlog.after(it.last_line).next().is_some())
        else {
            return;
        };
        let is_at_board = matches!(visitor.activity(), Activity::Playing | Activity::Watching);
        if !is_at_board || (visitor.listens_at_board && self.tables.rated_game_of(&visitor.who.player()).is_none()) {
            self.send_lines(link);
        }
    }

    fn send_lines(&mut self, link: LinkId) {
        let Some(visitor) = self.visitors.get_mut(link) else {
            return;
        };
        let unread = self.talk.backlog.after(std::mem::replace(&mut visitor.last_line, self.talk.last_stamp));
        let wanted = unread.filter(|line| !self.directory.blocks.has_blocked(&visitor.who, &line.author));
        let lines: Vec<LobbyLine> = wanted.map(LobbyLine::from).collect();
        for lines in lines.chunks(LINES_A_MESSAGE) {
            self.send(link, FromLobby::Lines(lines.to_vec()));
        }
    }

    pub(super) fn check_may_chat(&mut self, link: LinkId, who: &Who, now: Timestamp) -> Result<(), LobbyRefusal> {
        if let Some(penalty) = self.sanctions.muting(who, self.wall) {
            return Err(LobbyRefusal::Muted(penalty));
        }
        let may_chat = self.visitors.get_mut(link).is_some_and(|visitor| visitor.chat.allow(now));
        if may_chat { Ok(()) } else { Err(LobbyRefusal::TooFast) }
    }

    pub(super) fn tell_everybody(&mut self, news: &FromLobby) {
        for link in self.visitors.links() {
            self.send(link, news.clone());
        }
    }
}
