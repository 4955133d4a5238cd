//! Names and accounts: renaming, registering, logging in and out, and passwords.

use visavis_client::{LinkId, Throttle};
use visavis_net::{Bye, Confirmation, FromLobby, LobbyRefusal};
use visavis_table::{FoldedName, Name, Password, Timestamp};

use super::{Effect, Handled, Lobby, Progress};
use crate::{
    database::Job,
    directory::{Change, Who},
    door::{Origin, Throttles},
    passwords,
};

/// That may wait their turn. At about 30 ms each, the last waits a few seconds.
const MAX_HASHES: usize = 100;

pub(super) struct Attempts {
    /// Both leave room for a club of 40 that arrives at once from one address.
    hashes: Throttles<Origin>,
    registrations: Throttles<Origin>,
    /// Computers that are logged in already are not locked out by somebody else's guessing.
    failures: Throttles<FoldedName>,
    under_way: usize,
}

impl Default for Attempts {
    fn default() -> Self {
        Self {
            hashes: Throttles::new(Throttle::new(80, 3000)),
            registrations: Throttles::new(Throttle::new(50, 60_000)),
            failures: Throttles::new(Throttle::new(5, 30_000)),
            under_way: 0,
        }
    }
}

impl Attempts {
    pub(super) fn forget_the_idle(&mut self, now: Timestamp) {
        self.hashes.forget_the_idle(now);
        self.registrations.forget_the_idle(now);
        self.failures.forget_the_idle(now);
    }
}

/// Registering has only a new password, logging in only an old one, and changing it has both.
pub struct PasswordWork {
    name: Name,
    /// With the hash that it must match.
    old: Option<(Password, String)>,
    new: Option<Password>,
}

pub struct PasswordOutcome {
    name: Name,
    old_hash: Option<String>,
    new_hash: Result<Option<String>, LobbyRefusal>,
}

impl PasswordWork {
    pub async fn run(self) -> PasswordOutcome {
        let old_hash = self.old.as_ref().map(|(_, hash)| hash.clone());
        let is_right = match self.old {
            Some((password, hash)) => passwords::verify(password, hash).await,
            None => true,
        };
        let new_hash = match self.new {
            _ if !is_right => Err(LobbyRefusal::WrongPassword),
            Some(password) => passwords::hash(password).await.map(Some).ok_or(LobbyRefusal::TooManyAttempts),
            None => Ok(None),
        };
        PasswordOutcome { name: self.name, old_hash, new_hash }
    }
}

impl Lobby {
    pub fn take_password_outcome(&mut self, link: LinkId, outcome: PasswordOutcome, now: Timestamp) {
        self.attempts.under_way -= 1;
        if let Some(who) = self.visitors.get(&link).map(|visitor| visitor.who.clone()) {
            let handled = self.conclude(link, &who, outcome, now);
            self.finish(link, handled);
        }
    }

    /// Gives an account a new password, and logs it out everywhere.
    pub fn reset_password(&mut self, name: &Name, hash: String, now: Timestamp) {
        self.directory.set_password(name, hash, None);
        self.evict(name, None, now);
    }

    pub(super) fn rename(&mut self, link: LinkId, who: &Who, name: Name, now: Timestamp) -> Result<(), LobbyRefusal> {
        self.check_not_playing(link)?;
        let renamed = self.directory.identify(name, who.key, who.origin);
        self.check_name_is_free(link, &renamed)?;
        if self.directory.is_banned(&renamed) {
            return Err(LobbyRefusal::Banned);
        }
        let name = self.become_or_stand_in(link, renamed, now);
        self.tell_member(link, now);
        self.send(link, FromLobby::Confirmed(Confirmation::Renamed(name)));
        Ok(())
    }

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
        if !self.attempts.registrations.of(who.origin).allow(now) {
            return Err(LobbyRefusal::TooManyAttempts);
        }
        self.begin(link, who, PasswordWork { name, old: None, new: Some(password) }, now)
    }

    pub(super) fn log_in(
        &mut self,
        link: LinkId,
        who: &Who,
        name: &Name,
        password: Password,
        now: Timestamp,
    ) -> Handled {
        let account = self.directory.account(name).ok_or_else(|| LobbyRefusal::NoSuchAccount(name.clone()))?;
        let work = PasswordWork {
            name: account.name.clone(),
            old: Some((password, account.password_hash.clone())),
            new: None,
        };
        self.begin(link, who, work, now)
    }

    pub(super) fn change_password(
        &mut self,
        link: LinkId,
        who: &Who,
        old: Password,
        new: Password,
        now: Timestamp,
    ) -> Handled {
        let account =
            self.directory.account(&who.name).filter(|_| who.account.is_some()).ok_or(LobbyRefusal::NotLoggedIn)?;
        check_length(&new)?;
        let work = PasswordWork {
            name: account.name.clone(),
            old: Some((old, account.password_hash.clone())),
            new: Some(new),
        };
        self.begin(link, who, work, now)
    }

    pub(super) fn log_out(&mut self, link: LinkId, who: &Who, now: Timestamp) -> Handled {
        self.check_not_playing(link)?;
        who.account.as_ref().ok_or(LobbyRefusal::NotLoggedIn)?;
        self.directory.change(Change::LogOut(who.name.clone(), who.key));
        self.become_or_stand_in(link, Who { account: None, ..who.clone() }, now);
        Ok(self.confirm(link, Confirmation::LoggedOut, now))
    }

    /// Tells them once the directory's changes are committed.
    pub(super) fn confirm(&mut self, link: LinkId, confirmation: Confirmation, now: Timestamp) -> Progress {
        let news = self.member(link, now).into_iter().chain([FromLobby::Confirmed(confirmation)]).collect();
        self.ask_database(Job::Confirm(link, news))
    }

    /// Gives a visitor this name and account, or a numbered name if that is somebody else's. Tells the name.
    pub(super) fn become_or_stand_in(&mut self, link: LinkId, mut who: Who, now: Timestamp) -> Name {
        self.lapse_challenge(link);
        let before = self.visitors.get(&link).map(|visitor| visitor.who.name.folded());
        if let Some(before) = before.filter(|before| self.by_name.get(before) == Some(&link)) {
            self.by_name.remove(&before);
        }
        let wanted = (!self.may_use_name(&who)).then(|| who.name.clone());
        if let Some(wanted) = &wanted {
            who = self.stand_in(wanted, &who);
        } else if let Some(account) = self.directory.account(&who.name) {
            who.name = account.name.clone();
        }
        self.evict(&who.name, Some(link), now);
        self.by_name.insert(who.name.folded(), link);
        self.lists.clear();
        self.effects.push(Effect::Became(link, who.clone()));
        let name = who.name.clone();
        if let Some(visitor) = self.visitors.get_mut(&link) {
            let (before, table) = (std::mem::replace(&mut visitor.who, who), visitor.table);
            visitor.wanted = wanted;
            match table {
                // The table may be rated, and they may be a guest now.
                Some(_) if before.account.is_some() => self.stand(link, now),
                Some(number) => self.table_changed(number, now),
                None => {}
            }
        }
        name
    }

    fn stand_in(&self, wanted: &Name, who: &Who) -> Who {
        let stem: String = wanted.as_str().chars().take(Name::LIMIT - 7).collect();
        // Past the first few, numbers are drawn, so that a crowd with one name does not count through itself.
        let numbers = (2..10).chain(std::iter::repeat_with(|| rand::random_range(10..1_000_000)));
        let mut names = numbers.filter_map(|number: u32| format!("{stem} {number}").parse().ok());
        let name = names.find(|name| self.called(name).is_none() && self.directory.account(name).is_none());
        Who { name: name.unwrap_or_else(|| wanted.clone()), account: None, ..who.clone() }
    }

    fn evict(&mut self, name: &Name, except: Option<LinkId>, now: Timestamp) {
        if let Some((link, _)) = self.called(name).filter(|(link, _)| Some(*link) != except) {
            self.leave(link, now);
            self.effects.push(Effect::Drop(link, if except.is_some() { Bye::Replaced } else { Bye::Kicked }));
        }
    }

    fn check_name_is_free(&self, link: LinkId, who: &Who) -> Result<(), LobbyRefusal> {
        let is_taken =
            self.directory.is_impostor(who) || self.called(&who.name).is_some_and(|(holder, _)| holder != link);
        if is_taken { Err(LobbyRefusal::NameTaken(who.name.clone())) } else { Ok(()) }
    }

    fn begin(&mut self, link: LinkId, who: &Who, work: PasswordWork, now: Timestamp) -> Handled {
        self.check_not_playing(link)?;
        let attempts = &mut self.attempts;
        // Counted as a failure until it has proved otherwise, or many guesses could be under way at once.
        let is_allowed = attempts.under_way < MAX_HASHES
            && attempts.hashes.of(who.origin).allow(now)
            && (work.old.is_none() || attempts.failures.of(work.name.folded()).allow(now));
        if !is_allowed {
            return Err(LobbyRefusal::TooManyAttempts);
        }
        attempts.under_way += 1;
        self.effects.push(Effect::Hash(link, work));
        Ok(Progress::Later)
    }

    /// Checks everything again, since the hash has taken a while.
    fn conclude(&mut self, link: LinkId, who: &Who, outcome: PasswordOutcome, now: Timestamp) -> Handled {
        let PasswordOutcome { name, old_hash, new_hash } = outcome;
        let new_hash = new_hash?;
        let member = Who { name: name.clone(), account: Some(name.folded()), ..who.clone() };
        if old_hash.is_none() {
            self.check_name_is_free(link, &Who { account: None, ..member.clone() })?;
        } else if self.directory.account(&name).map(|account| &account.password_hash) != old_hash.as_ref() {
            return Err(LobbyRefusal::WrongPassword);
        } else {
            self.attempts.failures.of(name.folded()).refund();
        }
        if self.directory.is_banned(&member) {
            return Err(LobbyRefusal::Banned);
        }
        let confirmation = match (old_hash, &new_hash) {
            (None, _) => Confirmation::Registered(name.clone()),
            (Some(_), None) => Confirmation::LoggedIn(name.clone()),
            (Some(_), Some(_)) => Confirmation::PasswordChanged,
        };
        match new_hash {
            Some(hash) => self.directory.set_password(&name, hash, Some(who.key)),
            None => self.directory.change(Change::LogIn(name, who.key)),
        }
        if who.account != member.account {
            self.carry_blocks_over(who, &member);
            self.become_or_stand_in(link, member, now);
        }
        Ok(self.confirm(link, confirmation, now))
    }

    /// What a guest has blocked stays blocked on the account's other computers.
    fn carry_blocks_over(&mut self, guest: &Who, member: &Who) {
        let blocks = self.directory.blocks_by(guest).filter(|_| guest.account.is_none());
        let carried = blocks
            .flat_map(|(_, blocked, name)| member.handles().map(|by| Change::Block(by, blocked.clone(), name.clone())));
        carried.collect::<Vec<_>>().into_iter().for_each(|change| self.directory.change(change));
    }
}

fn check_length(password: &Password) -> Result<(), LobbyRefusal> {
    if password.reveal().chars().count() < Password::SHORTEST { Err(LobbyRefusal::ShortPassword) } else { Ok(()) }
}
