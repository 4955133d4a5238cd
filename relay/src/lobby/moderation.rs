//! Moderators, and what they do: deleting lines, and muting or banning for a time.

use std::collections::BTreeMap;

use visavis_protocol::{FromLobby, LobbyRefusal, Moderation, Penalty};
use visavis_table::{FoldedName, Name};

use super::Lobby;
use crate::{
    mail::{AuthoredLine, ForGateway, LoadedState, MailTray, Sanction, ShelfKey, Shelved},
    people::{Handle, Merger, PeopleChange, Who},
    wall_time::WallTime,
};

const MINUTE: u32 = 60_000;

pub(super) struct Moderators {
    accounts: BTreeMap<FoldedName, Name>,
    sanctions: Vec<Sanction>,
}

impl Moderators {
    pub(super) fn new(snapshot: &LoadedState) -> Self {
        let accounts = snapshot.shelves.moderators.iter().map(|name| (name.folded(), name.clone())).collect();
        Self { accounts, sanctions: snapshot.shelves.sanctions.clone() }
    }

    pub(super) fn include(&self, who: &Who) -> bool {
        who.account.as_ref().is_some_and(|account| self.accounts.contains_key(account))
    }

    /// A guest's mute goes along to their new account.
    pub(super) fn merge(&mut self, merger: &Merger, out: &mut MailTray) {
        for sanction in self.sanctions.iter_mut().filter(|it| it.handles.contains(&merger.guest.handle())) {
            sanction.handles.push(merger.account.handle());
            out.shelve(Shelved::Sanction(sanction.clone()));
        }
    }

    /// With the time that is left.
    pub(super) fn muting(&self, who: &Who, wall: WallTime) -> Option<Penalty> {
        let sanction = self.sanctions.iter().find(|it| it.handles.contains(&who.player().handle()))?;
        Some(Penalty { minutes: sanction.until.since(wall).div_ceil(MINUTE), reason: sanction.reason.clone() })
    }
}

impl Lobby {
    pub fn moderators(&self) -> Vec<Name> {
        self.moderators.accounts.values().cloned().collect()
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
            Moderation::Announce(text) => self.out.gateway(ForGateway::Announce(text)),
            Moderation::Welcome(text) => self.set_welcome(text),
        }
        Ok(())
    }

    /// In place of any that they have.
    fn impose(&mut self, name: &Name, penalty: Penalty, is_ban: bool) -> Result<(), LobbyRefusal> {
        if !(1..=Penalty::LONGEST).contains(&penalty.minutes) {
            return Err(LobbyRefusal::BadPenalty);
        }
        let (name, mut handles) = self.find_person(name)?;
        if let Some(account) = self.directory.accounts.get(&name) {
            handles.extend(account.keys().map(|key| Handle::Key(key.0)));
        }
        handles.sort_unstable();
        handles.dedup();
        let is_for_a_time =
            |handle: &Handle| self.moderators.sanctions.iter().any(|it| it.is_ban && it.handles.contains(handle));
        let is_operators_ban = self.directory.bans.all().any(|(it, _)| handles.contains(it) && !is_for_a_time(it));
        if is_operators_ban || self.moderators.accounts.contains_key(&name.folded()) {
            return Err(LobbyRefusal::OperatorsMatter(name));
        }
        self.lift(|sanction| sanction.handles.iter().any(|handle| handles.contains(handle)));
        if let Some((link, _)) = self.visitors.called(&name) {
            self.send(
                link,
                if is_ban { FromLobby::Banned(penalty.clone()) } else { FromLobby::Muted(penalty.clone()) },
            );
        }
        let until = self.wall + penalty.minutes * MINUTE;
        let sanction = Sanction { imposed: self.stamp(), name, handles, is_ban, until, reason: penalty.reason };
        // Before the bans, so that no crash leaves one without its end.
        self.out.shelve(Shelved::Sanction(sanction.clone()));
        if is_ban {
            for handle in &sanction.handles {
                self.change(PeopleChange::Ban(handle.clone(), sanction.name.clone()));
                self.remove_lines_of(handle, &sanction.name);
            }
        }
        self.moderators.sanctions.push(sanction);
        Ok(())
    }

    pub(super) fn lift_old_sanctions(&mut self) {
        let wall = self.wall;
        self.lift(|sanction| sanction.until <= wall);
    }

    /// Tells whether there were any.
    fn lift(&mut self, is_meant: impl Fn(&Sanction) -> bool) -> bool {
        let lifted: Vec<Sanction> = self.moderators.sanctions.extract_if(.., |it| is_meant(it)).collect();
        for sanction in &lifted {
            if sanction.is_ban {
                for handle in &sanction.handles {
                    self.change(PeopleChange::Unban(handle.clone()));
                }
            }
            self.out.unshelve(ShelfKey::Sanction(sanction.imposed));
        }
        !lifted.is_empty()
    }

    /// What the operator decides about somebody takes the place of what a moderator has.
    pub(super) fn follow_the_operator(&mut self, change: &PeopleChange) {
        let (PeopleChange::Ban(handle, _) | PeopleChange::Unban(handle)) = change else {
            return;
        };
        for sanction in self.moderators.sanctions.iter_mut().filter(|it| it.handles.contains(handle)) {
            sanction.handles.retain(|held| held != handle);
            self.out.shelve(Shelved::Sanction(sanction.clone()));
        }
        if let PeopleChange::Ban(handle, name) = change {
            self.remove_lines_of(handle, name);
        }
    }

    fn remove_lines_of(&mut self, handle: &Handle, name: &Name) {
        let is_theirs = |line: &AuthoredLine| line.author.handles().any(|theirs| theirs == *handle);
        for line in self.talk.backlog.remove(is_theirs) {
            if line.author.name != *name {
                self.tell_everybody(&FromLobby::LineRemoved(line.stamp));
            }
        }
        self.tell_everybody(&FromLobby::LinesRemoved(name.clone()));
        self.close_reports(is_theirs);
        self.drop_letters_from(handle);
    }
}
