//! Names, which are unique in the lobby.

use rand::RngExt;
use visavis_protocol::{Bye, Confirmation, FromLobby, LobbyRefusal};
use visavis_session::LinkId;
use visavis_table::{Name, Timestamp};

use super::Lobby;
use crate::{mail::ForGateway, people::Who};

impl Lobby {
    /// Whether their name is neither registered by nor in use by somebody else.
    pub(super) fn may_use_name(&self, who: &Who) -> bool {
        !self.directory.accounts.is_impostor(who)
            && self.visitors.called(&who.name).is_none_or(|(_, holder)| who.is(&holder.who))
    }

    pub(super) fn check_name_is_free(&self, link: LinkId, who: &Who) -> Result<(), LobbyRefusal> {
        let is_in_use = self.visitors.called(&who.name).is_some_and(|(holder, _)| holder != link);
        if is_in_use || self.directory.accounts.is_impostor(who) {
            return Err(LobbyRefusal::NameTaken(who.name.clone()));
        }
        Ok(())
    }

    pub(super) fn rename(&mut self, link: LinkId, who: &Who, name: Name, now: Timestamp) -> Result<(), LobbyRefusal> {
        self.check_not_playing(link)?;
        let renamed = self.directory.accounts.identify(name, who.key, who.origin);
        self.check_name_is_free(link, &renamed)?;
        self.check_not_banned(&renamed)?;
        let name = self.become_or_stand_in(link, renamed, now);
        self.note_other_player(link, who);
        self.tell_member(link);
        self.send(link, FromLobby::Confirmed(Confirmation::Renamed(name)));
        Ok(())
    }

    /// Gives a visitor this name and account, or a numbered name if that is somebody else's. Tells the name.
    pub(super) fn become_or_stand_in(&mut self, link: LinkId, mut who: Who, now: Timestamp) -> Name {
        self.lapse_challenge(link);
        self.drop_wishes(link);
        self.visitors.unlist_name(link);
        let mut wanted = None;
        if !self.may_use_name(&who) {
            let stand_in = self.numbered_name(&who.name);
            wanted = Some(std::mem::replace(&mut who.name, stand_in));
            who.account = None;
        } else if let Some(account) = self.directory.accounts.get(&who.name) {
            who.name = account.name.clone();
        }
        let name = who.name.clone();
        self.evict(&name, Bye::Replaced, now);
        self.visitors.list_name(link, &name);
        self.lists.clear();
        self.out.gateway(ForGateway::Renamed(link, who.clone()));
        if let Some(visitor) = self.visitors.get_mut(link) {
            let before = std::mem::replace(&mut visitor.who, who);
            visitor.wanted = wanted;
            match visitor.table {
                // The table may be rated, and they may be a guest now.
                Some(_) if before.account.is_some() => self.stand(link, now),
                Some(number) => self.table_changed(number, now),
                None => {}
            }
        }
        name
    }

    /// If the visitor is no longer the player that they were, nothing of that one's stays with them.
    pub(super) fn note_other_player(&mut self, link: LinkId, before: &Who) {
        if let Some(visitor) = self.visitors.get_mut(link).filter(|visitor| visitor.who.account != before.account) {
            visitor.held.clear();
            visitor.ticket = None;
            self.send(link, FromLobby::OtherPlayer);
            self.introduce(link);
        }
    }

    /// Sends away whoever goes by this name.
    pub(super) fn evict(&mut self, name: &Name, bye: Bye, now: Timestamp) {
        if let Some((link, _)) = self.visitors.called(name) {
            self.leave(link, now);
            self.out.gateway(ForGateway::Dismiss(link, bye));
        }
    }

    fn numbered_name(&mut self, wanted: &Name) -> Name {
        let stem: String = wanted.as_str().chars().take(Name::LIMIT - 7).collect();
        let mut first_few = 2..10;
        loop {
            // Past the first few, numbers are drawn, so that a crowd with one name does not count through itself.
            let number: u32 = first_few.next().unwrap_or_else(|| self.rng.random_range(10..1_000_000));
            if let Ok(name) = format!("{stem} {number}").parse()
                && self.visitors.called(&name).is_none()
                && self.directory.accounts.get(&name).is_none()
            {
                return name;
            }
        }
    }
}
