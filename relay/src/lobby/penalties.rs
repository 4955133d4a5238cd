//! Muting and banning for a time, lifting that, and the list of it.

use std::collections::BTreeMap;

use visavis_protocol::{FromLobby, LobbyRefusal, MAX_FRAME, Page, Penalty, PenaltyCard, PenaltyTerm};
use visavis_table::{Name, encode};

use super::Lobby;
use crate::{
    mail::{ForGateway, ShelfKey, Shelved},
    people::{BannedBy, Handle, MINUTE, Merger, PeopleChange, Sanction, Who},
};

/// The characters of each reason that a page has room for, if all its names and reasons are at their longest.
const SHORT_REASON: usize = 50;

impl Lobby {
    /// The moderators' penalties, the newest first, and then the operator's bans.
    pub fn penalties(&self) -> Vec<PenaltyCard> {
        let timed = self.sanctions.0.iter().rev().map(|it| PenaltyCard {
            name: it.name.clone(),
            is_ban: it.is_ban,
            term: Some(PenaltyTerm { imposed: it.imposed, until: it.until.0, reason: it.reason.clone() }),
        });
        let lasting = self.directory.bans.all().filter(|(handle, _)| !self.sanctions.ban(handle));
        let names: BTreeMap<_, _> = lasting.map(|(_, name)| (name.folded(), name)).collect();
        timed
            .chain(names.into_values().map(|name| PenaltyCard { name: name.clone(), is_ban: true, term: None }))
            .collect()
    }

    pub(super) fn penalty_page(&self, number: u16) -> Page<PenaltyCard> {
        fit_frame(Page::cut(number, self.penalties()))
    }

    pub(super) fn check_not_banned(&self, who: &Who) -> Result<(), LobbyRefusal> {
        match self.sanctions.who_has_banned(who, &self.directory.bans, self.wall) {
            Some(BannedBy::Operator) => Err(LobbyRefusal::Banned),
            Some(BannedBy::Moderator(penalty)) => Err(LobbyRefusal::BannedFor(penalty)),
            None => Ok(()),
        }
    }

    /// It takes the place of a shorter one of its kind, and never shortens one.
    pub(super) fn impose(&mut self, name: &Name, penalty: Penalty, is_ban: bool) -> Result<(), LobbyRefusal> {
        if !(1..=Penalty::LONGEST).contains(&penalty.minutes) {
            return Err(LobbyRefusal::BadPenalty);
        }
        let (name, mut handles) = self.find_person(name)?;
        if let Some(account) = self.directory.accounts.get(&name) {
            let of_account: Vec<Handle> =
                account.keys().map(|key| Handle::Key(key.0)).chain([Handle::Account(name.folded())]).collect();
            // A guest's line may be older than the account of that name, which is theirs or somebody else's.
            if of_account.iter().any(|handle| handles.contains(handle)) {
                handles.extend(of_account);
            }
        }
        let is_operators_ban = self.directory.bans.all().any(|(it, _)| handles.contains(it) && !self.sanctions.ban(it));
        if is_operators_ban || self.moderators.has(&name) {
            return Err(LobbyRefusal::OperatorsMatter(name));
        }
        let until = self.wall + penalty.minutes * MINUTE;
        let is_replaced = |it: &&Sanction| {
            it.is_ban == is_ban && it.name.folded() == name.folded() && it.handles.iter().any(|it| handles.contains(it))
        };
        let replaced: Vec<Sanction> = self.sanctions.0.iter().filter(is_replaced).cloned().collect();
        if replaced.iter().any(|it| it.until > until) {
            return Err(LobbyRefusal::LongerPenalty(name));
        }
        handles.extend(replaced.iter().flat_map(|it| it.handles.clone()));
        handles.sort_unstable();
        handles.dedup();
        if let Some((link, _)) = self.visitors.called(&name) {
            let news = if is_ban { FromLobby::Banned } else { FromLobby::Muted };
            self.send(link, news(penalty.clone()));
        }
        let sanction = Sanction { imposed: self.stamp(), name, handles, is_ban, until, reason: penalty.reason };
        // Before the bans, so that no crash leaves one without its end.
        self.out.shelve(Shelved::Sanction(sanction.clone()));
        self.sanctions.0.push(sanction.clone());
        self.note_sanctions_changed();
        if is_ban {
            for handle in &sanction.handles {
                self.change(PeopleChange::Ban(handle.clone(), sanction.name.clone()));
                self.remove_lines_of(handle, &sanction.name);
            }
        }
        self.lift(|it| replaced.iter().any(|old| old.imposed == it.imposed));
        Ok(())
    }

    pub(super) fn lift_old_sanctions(&mut self) {
        let wall = self.wall;
        self.lift(|sanction| sanction.until <= wall || sanction.handles.is_empty());
    }

    /// Tells whether there were any.
    pub(super) fn lift(&mut self, is_meant: impl Fn(&Sanction) -> bool) -> bool {
        let lifted: Vec<Sanction> = self.sanctions.0.extract_if(.., |it| is_meant(it)).collect();
        if lifted.is_empty() {
            return false;
        }
        for sanction in &lifted {
            for handle in &sanction.handles {
                // Two banned players may share a computer.
                if sanction.is_ban && !self.sanctions.ban(handle) {
                    self.change(PeopleChange::Unban(handle.clone()));
                }
            }
            self.out.unshelve(ShelfKey::Sanction(sanction.imposed));
        }
        self.note_sanctions_changed();
        true
    }

    /// A guest's mute goes along to their new account.
    pub(super) fn merge_sanctions(&mut self, merger: &Merger) {
        for sanction in self.sanctions.0.iter_mut().filter(|it| it.handles.contains(&merger.guest.handle())) {
            sanction.handles.push(merger.account.handle());
            self.out.shelve(Shelved::Sanction(sanction.clone()));
        }
    }

    /// What the operator decides about a ban takes the place of what a moderator has. A mute runs on.
    pub(super) fn follow_the_operator(&mut self, change: &PeopleChange) {
        let (PeopleChange::Ban(handle, _) | PeopleChange::Unban(handle)) = change else {
            return;
        };
        for sanction in self.sanctions.0.iter_mut().filter(|it| it.is_ban && it.handles.contains(handle)) {
            sanction.handles.retain(|held| held != handle);
            self.out.shelve(Shelved::Sanction(sanction.clone()));
        }
        self.lift_old_sanctions();
        self.note_sanctions_changed();
        if let PeopleChange::Ban(handle, name) = change {
            self.remove_lines_of(handle, name);
        }
    }

    fn note_sanctions_changed(&mut self) {
        self.lists.clear();
        self.out.gateway(ForGateway::Sanctions(self.sanctions.clone()));
    }
}

/// Shortens the reasons if the page would be too long to send.
fn fit_frame(mut page: Page<PenaltyCard>) -> Page<PenaltyCard> {
    const ENVELOPE: usize = 16;
    if encode(&page).len() + ENVELOPE > MAX_FRAME as usize {
        for term in page.items.iter_mut().filter_map(|card| card.term.as_mut()) {
            if let Some((end, _)) = term.reason.as_str().char_indices().nth(SHORT_REASON)
                && let Ok(short) = format!("{}…", &term.reason.as_str()[..end]).parse()
            {
                term.reason = short;
            }
        }
    }
    page
}

#[test]
fn a_page_of_the_longest_penalties_fits_a_frame() {
    use visavis_protocol::{List, Message};
    use visavis_table::{ChatText, Timestamp};

    let (end, reason) = (Timestamp(u64::MAX), "𠀀".repeat(ChatText::LIMIT).parse().unwrap());
    let term = Some(PenaltyTerm { imposed: end, until: end, reason });
    let card = PenaltyCard { name: "𠀀".repeat(Name::LIMIT).parse().unwrap(), is_ban: true, term };
    let one = Page::cut(0, vec![card.clone()]);
    assert_eq!(fit_frame(one.clone()), one);
    let full = List::Penalties(fit_frame(Page::cut(0, vec![card; 100])));
    assert!(encode(&Message::from(FromLobby::Updated(full))).len() <= MAX_FRAME as usize);
}
