//! Accounts: registering, logging in and out, and passwords.

use visavis_protocol::{Bye, Confirmation, LobbyRefusal};
use visavis_session::LinkId;
use visavis_table::{Name, Password, PublicKey, Timestamp};

use super::{
    Lobby,
    requests::{Completion, Handled},
};
use crate::{
    mail::{ForRooms, Job, Output, PasswordOutcome, PasswordWork},
    people::{Merger, PeopleChange, Who},
};

impl Lobby {
    pub(super) fn register(
        &mut self,
        link: LinkId,
        who: &Who,
        name: Name,
        password: Password,
        now: Timestamp,
    ) -> Handled {
        self.check_name_is_free(link, &Who { name: name.clone(), account: None, ..who.clone() })?;
        check_length(&password)?;
        self.attempts.count_registration(who.origin, now)?;
        self.begin(who, PasswordWork { link, name, old: None, new: Some(password) }, now)
    }

    pub(super) fn log_in(
        &mut self,
        link: LinkId,
        who: &Who,
        name: &Name,
        password: Password,
        now: Timestamp,
    ) -> Handled {
        let work = self.work_to_check(link, name, password).ok_or_else(|| LobbyRefusal::NoSuchAccount(name.clone()))?;
        self.begin(who, work, now)
    }

    pub(super) fn change_password(
        &mut self,
        link: LinkId,
        who: &Who,
        old: Password,
        new: Password,
        now: Timestamp,
    ) -> Handled {
        check_logged_in(who)?;
        let work = self.work_to_check(link, &who.name, old).ok_or(LobbyRefusal::NotLoggedIn)?;
        check_length(&new)?;
        self.begin(who, PasswordWork { new: Some(new), ..work }, now)
    }

    pub(super) fn log_out(&mut self, link: LinkId, who: &Who, now: Timestamp) -> Handled {
        self.check_not_playing(link)?;
        check_logged_in(who)?;
        self.change(PeopleChange::LogOut(who.name.clone(), who.key));
        self.become_or_stand_in(link, Who { account: None, ..who.clone() }, now);
        self.note_other_player(link, who);
        Ok(self.confirm_with_member(link, Confirmation::LoggedOut))
    }

    pub(super) fn take_password_outcome(&mut self, outcome: PasswordOutcome, now: Timestamp) {
        self.attempts.end();
        let link = outcome.link;
        if let Some(visitor) = self.visitors.get(link) {
            let who = visitor.who.clone();
            let handled = self.conclude(&who, outcome, now);
            self.finish(link, handled);
        }
    }

    pub(super) fn reset_password(&mut self, name: &Name, hash: String, now: Timestamp) {
        self.set_password(name, hash, None);
        self.evict(name, Bye::LoggedOut, now);
    }

    /// None if there is no such account.
    fn work_to_check(&self, link: LinkId, name: &Name, password: Password) -> Option<PasswordWork> {
        let name = self.directory.accounts.get(name)?.name.clone();
        let hash = self.directory.password_hash(&name)?.clone();
        Some(PasswordWork { link, name, old: Some((password, hash)), new: None })
    }

    fn begin(&mut self, who: &Who, work: PasswordWork, now: Timestamp) -> Handled {
        self.check_not_playing(work.link)?;
        self.attempts.begin(who.origin, &work, now)?;
        self.out.driver(Output::Hash(work));
        Ok(Completion::Later)
    }

    /// Checks everything again, since the hash has taken a while.
    fn conclude(&mut self, who: &Who, outcome: PasswordOutcome, now: Timestamp) -> Handled {
        let PasswordOutcome { link, name, old_hash, new_hash } = outcome;
        let new_hash = new_hash?;
        let member = Who { name: name.clone(), account: Some(name.folded()), ..who.clone() };
        if old_hash.is_none() {
            self.check_name_is_free(link, &Who { account: None, ..member.clone() })?;
        } else if self.directory.password_hash(&name) != old_hash.as_ref() {
            return Err(LobbyRefusal::WrongPassword);
        } else {
            self.attempts.proved_right(&name);
        }
        self.check_not_banned(&member)?;
        let confirmation = match (old_hash, &new_hash) {
            (None, _) => Confirmation::Registered(name.clone()),
            (Some(_), None) => Confirmation::LoggedIn(name.clone()),
            (Some(_), Some(_)) => Confirmation::PasswordChanged,
        };
        let is_new = matches!(confirmation, Confirmation::Registered(_));
        if let Some(hash) = new_hash {
            self.set_password(&name, hash, Some(who.key));
        }
        self.change(PeopleChange::LogIn(name.clone(), who.key));
        if who.account != member.account {
            if who.account.is_none() {
                self.merge(Merger { guest: who.player(), account: member.player(), is_new }, &name);
            }
            self.become_or_stand_in(link, member, now);
            if is_new && who.account.is_none() {
                self.tell_own_tournaments(link);
            } else {
                self.note_other_player(link, who);
            }
        }
        Ok(self.confirm_with_member(link, confirmation))
    }

    fn merge(&mut self, merger: Merger, name: &Name) {
        self.merge_entries(&merger, name);
        if merger.is_new {
            for change in self.directory.blocks.changes_for(&merger) {
                self.change(change);
            }
            self.merge_sanctions(&merger);
            self.slow_challenges.merge(&merger, name, &mut self.out);
        }
        self.out.rooms(ForRooms::Merged(merger.clone()));
        self.out.storage(Job::Merge(merger));
    }

    /// A new password logs every computer out, but for the one on which it was chosen.
    fn set_password(&mut self, name: &Name, hash: String, chosen_on: Option<PublicKey>) {
        let account = self.directory.accounts.get(name);
        let keys: Vec<PublicKey> = account.map(|account| account.keys().collect()).unwrap_or_default();
        for key in keys.into_iter().filter(|key| Some(*key) != chosen_on) {
            self.change(PeopleChange::LogOut(name.clone(), key));
        }
        self.change(PeopleChange::SetPassword(name.clone(), hash));
    }
}

fn check_logged_in(who: &Who) -> Result<(), LobbyRefusal> {
    if who.account.is_some() { Ok(()) } else { Err(LobbyRefusal::NotLoggedIn) }
}

fn check_length(password: &Password) -> Result<(), LobbyRefusal> {
    if password.reveal().chars().count() < Password::SHORTEST { Err(LobbyRefusal::ShortPassword) } else { Ok(()) }
}
