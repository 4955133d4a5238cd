//! The lobby's chat, private messages, and blocking.

use std::collections::BTreeMap;

use visavis_client::{LinkId, Throttle};
use visavis_net::{Confirmation, FromLobby, LobbyLine, LobbyRefusal};
use visavis_table::{ChatText, Name, Timestamp};

use super::{Handled, Lobby, backlog::Backlog};
use crate::directory::{Change, Handle, Who};

/// Even at their longest they fit a frame.
const LINES_A_MESSAGE: usize = 7;

/// Their names fit a frame.
const MAX_BLOCKED: usize = 100;

pub(super) struct Talk {
    lines: Backlog,
    spoken: u64,
    /// For everybody together, so that the chat's cost grows with the crowd and not with its square.
    limit: Throttle,
}

impl Default for Talk {
    fn default() -> Self {
        Self { lines: Backlog::default(), spoken: 0, limit: Throttle::new(30, 100) }
    }
}

impl Lobby {
    pub(super) fn say(&mut self, link: LinkId, who: &Who, text: ChatText, now: Timestamp) -> Result<(), LobbyRefusal> {
        if !self.may_chat(link, now) || !self.talk.limit.allow(now) {
            return Err(LobbyRefusal::TooFast);
        }
        self.talk.lines.keep(who, &text);
        self.talk.spoken += 1;
        self.deliver_lines(link);
        Ok(())
    }

    pub(super) fn deliver_lines(&mut self, link: LinkId) {
        let Some(visitor) = self.visitors.get_mut(&link) else {
            return;
        };
        let unread = self.talk.spoken - std::mem::replace(&mut visitor.lines_read, self.talk.spoken);
        let lines: Vec<LobbyLine> = self
            .talk
            .lines
            .last(unread as usize)
            .filter(|(speaker, _)| !self.directory.has_blocked(&visitor.who, speaker))
            .map(|(speaker, text)| LobbyLine { from: speaker.name, text })
            .collect();
        lines.chunks(LINES_A_MESSAGE).for_each(|lines| self.send(link, FromLobby::Lines(lines.to_vec())));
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
        if self.directory.are_apart(who, &visitor.who) {
            return Err(LobbyRefusal::Blocked(to));
        } else if !self.may_chat(link, now) {
            return Err(LobbyRefusal::TooFast);
        }
        let told = FromLobby::Told { to, line: LobbyLine { from: who.name.clone(), text } };
        [target, link].into_iter().for_each(|link| self.send(link, told.clone()));
        Ok(())
    }

    /// Somebody who has left can still be blocked, if they have an account or a line in the chat.
    pub(super) fn block(&mut self, link: LinkId, who: &Who, name: &Name, now: Timestamp) -> Handled {
        let present = self.called(name).map(|(link, visitor)| (link, &visitor.who));
        let other = present.map(|(_, who)| who.clone()).or_else(|| self.talk.lines.last_speaker_called(name));
        let (name, handles): (Name, Vec<Handle>) = match (other, self.directory.account(name)) {
            (Some(other), _) => (other.name.clone(), other.handles().collect()),
            (None, Some(account)) => (account.name.clone(), vec![Handle::Account(name.folded())]),
            (None, None) => return Err(LobbyRefusal::NobodyCalled(name.clone())),
        };
        if name.folded() == who.name.folded() {
            return Err(LobbyRefusal::Yourself);
        } else if self.blocked_names(who).len() >= MAX_BLOCKED
            || self.directory.blocks_by(who).count() >= 4 * MAX_BLOCKED
        {
            return Err(LobbyRefusal::TooManyBlocked);
        }
        present.map(|(other, _)| other).into_iter().for_each(|other| self.lapse_challenge_between(link, other));
        for (blocker, blocked) in
            who.handles().flat_map(|blocker| handles.iter().map(move |blocked| (blocker.clone(), blocked)))
        {
            self.directory.change(Change::Block(blocker, blocked.clone(), name.clone()));
        }
        Ok(self.confirm(link, Confirmation::Blocked(name), now))
    }

    pub(super) fn unblock(&mut self, link: LinkId, who: &Who, name: &Name, now: Timestamp) -> Handled {
        let blocks = self.directory.blocks_by(who).filter(|(.., blocked)| blocked.folded() == name.folded());
        let changes: Vec<Change> =
            blocks.map(|(blocker, blocked, _)| Change::Unblock(blocker.clone(), blocked.clone())).collect();
        if changes.is_empty() {
            return Err(LobbyRefusal::NotBlocked(name.clone()));
        }
        changes.into_iter().for_each(|change| self.directory.change(change));
        Ok(self.confirm(link, Confirmation::Unblocked(name.clone()), now))
    }

    pub(super) fn blocked_names(&self, who: &Who) -> Vec<Name> {
        let names: BTreeMap<_, _> = self.directory.blocks_by(who).map(|(.., name)| (name.folded(), name)).collect();
        names.into_values().take(MAX_BLOCKED).cloned().collect()
    }

    fn may_chat(&mut self, link: LinkId, now: Timestamp) -> bool {
        self.visitors.get_mut(&link).is_some_and(|visitor| visitor.chat.allow(now))
    }
}
