//! Blocking and unblocking.

use std::collections::BTreeMap;

use visavis_protocol::{Confirmation, LobbyRefusal};
use visavis_session::LinkId;
use visavis_table::{Name, Timestamp};

use super::{Lobby, requests::Handled};
use crate::{
    mail::Occasion,
    people::{Handle, PeopleChange, Who},
};

/// Their names fit a frame.
const MAX_BLOCKED: usize = 100;

impl Lobby {
    pub(super) fn block(&mut self, link: LinkId, who: &Who, name: &Name, now: Timestamp) -> Handled {
        let (name, handles) = self.find_person(name)?;
        if name.folded() == who.name.folded() {
            return Err(LobbyRefusal::Yourself);
        }
        if self.blocked_names(who).len() >= MAX_BLOCKED
            || self.directory.blocks.made_by(&who.player()).count() >= 4 * MAX_BLOCKED
        {
            return Err(LobbyRefusal::TooManyBlocked);
        }
        if let Some((other, _)) = self.visitors.called(&name) {
            self.lapse_challenge_between(link, other);
            self.separate([link, other], now);
        }
        for blocked in handles {
            self.change(PeopleChange::Block(who.player().handle(), blocked, name.clone()));
        }
        self.lapse_blocked_challenges(&who.player());
        self.ask_for_games(link, Occasion::Change);
        Ok(self.confirm_with_member(link, Confirmation::Blocked(name)))
    }

    pub(super) fn unblock(&mut self, link: LinkId, who: &Who, name: &Name) -> Handled {
        let blocks =
            self.directory.blocks.made_by(&who.player()).filter(|(.., blocked)| blocked.folded() == name.folded());
        let changes: Vec<PeopleChange> =
            blocks.map(|(blocked, _)| PeopleChange::Unblock(who.player().handle(), blocked.clone())).collect();
        if changes.is_empty() {
            return Err(LobbyRefusal::NotBlocked(name.clone()));
        }
        for change in changes {
            self.change(change);
        }
        Ok(self.confirm_with_member(link, Confirmation::Unblocked(name.clone())))
    }

    pub(super) fn blocked_names(&self, who: &Who) -> Vec<Name> {
        let blocks = self.directory.blocks.made_by(&who.player());
        let names: BTreeMap<_, _> = blocks.map(|(.., name)| (name.folded(), name)).collect();
        names.into_values().take(MAX_BLOCKED).cloned().collect()
    }

    /// Somebody who has left is still found, if they have an account, or a line in the chat, the reports or a message.
    pub(super) fn find_person(&self, name: &Name) -> Result<(Name, Vec<Handle>), LobbyRefusal> {
        let present = self.visitors.called(name).map(|(_, visitor)| &visitor.who);
        let author = || self.talk.backlog.last_speaker_called(name).or_else(|| self.reports.author_called(name));
        if let Some(other) = present.or_else(author) {
            return Ok((other.name.clone(), other.handles().collect()));
        }
        if let Some(account) = self.directory.accounts.get(name) {
            return Ok((account.name.clone(), vec![Handle::Account(name.folded())]));
        }
        let writer = self.mailboxes.last_writer_called(name).ok_or_else(|| LobbyRefusal::NobodyCalled(name.clone()))?;
        Ok((writer.name.clone(), writer.handles().collect()))
    }
}
