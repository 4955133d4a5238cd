//! Moderators, and what they do: deleting lines, closing reports, and handing out penalties.

use std::collections::BTreeMap;

use visavis_protocol::{FromLobby, LobbyRefusal, Moderation, Stamp};
use visavis_table::{FoldedName, Name};

use super::Lobby;
use crate::{
    mail::{AuthoredLine, ForGateway, LoadedState, ShelfKey, Shelved},
    people::{Handle, Who},
};

pub(super) struct Moderators {
    accounts: BTreeMap<FoldedName, Name>,
}

impl Moderators {
    pub(super) fn new(snapshot: &LoadedState) -> Self {
        let accounts = snapshot.shelves.moderators.iter().map(|name| (name.folded(), name.clone())).collect();
        Self { accounts }
    }

    pub(super) fn has(&self, account: &Name) -> bool {
        self.accounts.contains_key(&account.folded())
    }

    pub(super) fn include(&self, who: &Who) -> bool {
        who.account.as_ref().is_some_and(|account| self.accounts.contains_key(account))
    }
}

impl Lobby {
    pub fn moderators(&self) -> Vec<Name> {
        self.moderators.accounts.values().cloned().collect()
    }

    /// Whether it is in the chat's last lines, or reported.
    pub fn has_line(&self, stamp: Stamp) -> bool {
        self.talk.backlog.get(stamp).is_some() || self.open_reports().any(|report| report.line == stamp)
    }

    pub(super) fn set_moderator(&mut self, name: Name, is_moderator: bool) {
        if is_moderator {
            self.out.shelve(Shelved::Moderator(name.clone()));
            self.moderators.accounts.insert(name.folded(), name.clone());
        } else {
            self.out.unshelve(ShelfKey::Moderator(name.folded()));
            self.moderators.accounts.remove(&name.folded());
        }
        if let Some((link, _)) = self.visitors.called(&name) {
            self.tell_club(link);
            self.tell_reports(link);
        }
    }

    pub(super) fn moderate(&mut self, moderation: Moderation) -> Result<(), LobbyRefusal> {
        match moderation {
            Moderation::Delete(stamp) => {
                self.talk.backlog.remove(|line| line.stamp == stamp);
                self.close_reports(|line| line.stamp == stamp);
                self.drop_letters(|line| line.stamp == stamp);
                // Even if it is no longer kept here, since a program may show more lines.
                self.tell_everybody(&FromLobby::LineRemoved(stamp));
            }
            Moderation::Dismiss(stamp) => {
                if !self.close_reports(|line| line.stamp == stamp) {
                    return Err(LobbyRefusal::NoSuchLine);
                }
            }
            Moderation::Mute(name, penalty) => self.impose(&name, penalty, false)?,
            Moderation::Ban(name, penalty) => self.impose(&name, penalty, true)?,
            Moderation::Pardon(name) => {
                if !self.lift(|sanction| sanction.name.folded() == name.folded()) {
                    return Err(LobbyRefusal::NoPenalty(name));
                }
            }
            Moderation::Lift(imposed) => {
                if !self.lift(|sanction| sanction.imposed == imposed) {
                    return Err(LobbyRefusal::PenaltyOver);
                }
            }
            Moderation::Announce(text) => self.out.gateway(ForGateway::Announce(text)),
            Moderation::Welcome(text) => self.set_welcome(text),
        }
        Ok(())
    }

    pub(super) fn remove_lines_of(&mut self, handle: &Handle, name: &Name) {
        let is_theirs = |line: &AuthoredLine| line.author.handles().any(|theirs| theirs == *handle);
        for line in self.talk.backlog.remove(is_theirs) {
            if line.author.name != *name {
                self.tell_everybody(&FromLobby::LineRemoved(line.stamp));
            }
        }
        self.tell_everybody(&FromLobby::LinesRemoved(name.clone()));
        self.close_reports(is_theirs);
        self.drop_letters(is_theirs);
    }
}
