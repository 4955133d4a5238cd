//! Challenges to slow games. They wait on the disk, so neither player needs to be there when the other acts.

use std::collections::BTreeMap;

use visavis_protocol::{Challenge, ChallengeState, FromLobby, LobbyRefusal, Stamp};
use visavis_session::LinkId;
use visavis_table::{Millis, Name, Setup, TimeControl, Timestamp};

use super::{
    Lobby,
    pairing::Venue,
    requests::{Completion, Handled},
};
use crate::{
    mail::{Job, KeptChallenge, LoadedState, MailTray, SeatHolder, ShelfKey, Shelved},
    people::{Merger, PlayerId, Who},
    wall_time::WallTime,
};

const KEEPING_TIME: Millis = 7 * TimeControl::LIMIT;

/// Open: from one player, to one player, of those from guests, and at the whole relay.
const MAX_FROM_ONE: usize = 10;
const MAX_TO_ONE: usize = 20;
const MAX_FROM_GUESTS: usize = 5;
const MAX_IN_ALL: usize = 5000;

pub(super) struct SlowChallenges(BTreeMap<Stamp, KeptChallenge>);

impl SlowChallenges {
    pub(super) fn new(snapshot: &LoadedState) -> Self {
        Self(snapshot.shelves.challenges.iter().map(|challenge| (challenge.made, challenge.clone())).collect())
    }

    /// The oldest first.
    fn open(&self) -> impl DoubleEndedIterator<Item = &KeptChallenge> {
        self.0.values().filter(|challenge| !challenge.is_declined)
    }

    fn between(&self, from: &PlayerId, to: &PlayerId) -> Option<&KeptChallenge> {
        self.open().find(|challenge| challenge.from.player == *from && challenge.to.player == *to)
    }

    fn has_room_for(&self, from: &PlayerId, to: &PlayerId) -> bool {
        let to_them = || self.open().filter(|challenge| challenge.to.player == *to);
        let from_guests = to_them().filter(|challenge| challenge.from.player.account().is_none()).count();
        self.0.len() < MAX_IN_ALL
            && self.open().filter(|challenge| challenge.from.player == *from).count() < MAX_FROM_ONE
            && to_them().count() < MAX_TO_ONE
            && (from.account().is_some() || from_guests < MAX_FROM_GUESTS)
    }

    fn keep(&mut self, challenge: KeptChallenge, out: &mut MailTray) {
        out.shelve(Shelved::Challenge(challenge.clone()));
        self.0.insert(challenge.made, challenge);
    }

    fn take(&mut self, made: Stamp, out: &mut MailTray) -> Option<KeptChallenge> {
        out.unshelve(ShelfKey::Challenge(made));
        self.0.remove(&made)
    }

    pub(super) fn merge(&mut self, merger: &Merger, name: &Name, out: &mut MailTray) {
        for challenge in self.0.values_mut() {
            let side = if challenge.from.player == merger.guest { &mut challenge.from } else { &mut challenge.to };
            if side.player == merger.guest {
                *side = SeatHolder { name: name.clone(), player: merger.account.clone() };
                out.shelve(Shelved::Challenge(challenge.clone()));
            }
        }
    }
}

impl Lobby {
    /// In place of any earlier one to the same player.
    pub(super) fn challenge_slowly(
        &mut self,
        link: LinkId,
        who: &Who,
        name: &Name,
        setup: Setup,
        now: Timestamp,
    ) -> Handled {
        self.check_may_play(link, setup)?;
        let (from, to) = (SeatHolder::from(who), self.find_challenged(link, name, setup)?);
        if from.player == to.player {
            return Err(LobbyRefusal::Yourself);
        }
        if self.directory.blocks.separate(&from.player, &to.player) {
            return Err(LobbyRefusal::Blocked(to.name));
        }
        if let Some(theirs) = self.slow_challenges.between(&to.player, &from.player).filter(|it| it.setup == setup) {
            // Each has challenged the other to the same game.
            return self.accept_slow_challenge(theirs.made, now).map(|()| Completion::Done);
        }
        if let Some(earlier) = self.slow_challenges.between(&from.player, &to.player) {
            self.close_slow_challenge(earlier.made, ChallengeState::Lapsed);
        }
        if !self.slow_challenges.has_room_for(&from.player, &to.player) {
            return Err(LobbyRefusal::TooManyChallenges);
        }
        let challenge = KeptChallenge { made: self.stamp(), from, to, setup, is_declined: false };
        self.tell_slow_challenge(&challenge, false, ChallengeState::Pending);
        let own_copy = FromLobby::Challenge(self.as_seen(&challenge, true), ChallengeState::Pending);
        self.slow_challenges.keep(challenge, &mut self.out);
        Ok(self.ask_storage(Job::Confirm(link, vec![own_copy.into()])))
    }

    /// Without a name: the oldest that waits for their answer, or else their own newest.
    pub(super) fn answer_slow_challenge(
        &mut self,
        who: &Who,
        other: Option<&Name>,
        accept: bool,
        now: Timestamp,
    ) -> Result<(), LobbyRefusal> {
        let me = who.player();
        let is_meant = |side: &SeatHolder| other.is_none_or(|other| other.folded() == side.name.folded());
        let theirs = self.slow_challenges.open().find(|it| it.to.player == me && is_meant(&it.from));
        let mine = self.slow_challenges.open().rfind(|it| it.from.player == me && is_meant(&it.to));
        match (theirs.map(|it| it.made), mine.map(|it| it.made), accept) {
            (Some(made), _, true) => self.accept_slow_challenge(made, now)?,
            (Some(made), _, false) => self.close_slow_challenge(made, ChallengeState::Declined),
            (None, Some(made), false) => self.close_slow_challenge(made, ChallengeState::Lapsed),
            (None, ..) => return Err(LobbyRefusal::NoChallenge),
        }
        Ok(())
    }

    pub(super) fn tell_slow_challenges(&mut self, link: LinkId, player: &PlayerId) {
        let is_theirs = |it: &&KeptChallenge| it.from.player == *player || (it.to.player == *player && !it.is_declined);
        for challenge in self.slow_challenges.0.values().filter(is_theirs).cloned().collect::<Vec<_>>() {
            let state = if challenge.is_declined { ChallengeState::Declined } else { ChallengeState::Pending };
            self.send(link, FromLobby::Challenge(self.as_seen(&challenge, challenge.from.player == *player), state));
            if challenge.is_declined {
                self.slow_challenges.take(challenge.made, &mut self.out);
            }
        }
    }

    /// Those between players of whom one has blocked the other.
    pub(super) fn lapse_blocked_challenges(&mut self, blocker: &PlayerId) {
        let is_blocked = |it: &&KeptChallenge| {
            [&it.from.player, &it.to.player].contains(&blocker)
                && self.directory.blocks.separate(&it.from.player, &it.to.player)
        };
        for made in self.slow_challenges.open().filter(is_blocked).map(|it| it.made).collect::<Vec<_>>() {
            self.close_slow_challenge(made, ChallengeState::Lapsed);
        }
    }

    pub(super) fn lapse_old_slow_challenges(&mut self) {
        while let Some(&oldest) = self.slow_challenges.0.keys().next()
            && self.wall.since(WallTime(oldest)) > KEEPING_TIME
        {
            self.close_slow_challenge(oldest, ChallengeState::Lapsed);
        }
    }

    fn find_challenged(&self, asker: LinkId, name: &Name, setup: Setup) -> Result<SeatHolder, LobbyRefusal> {
        if self.visitors.called(name).is_some() {
            let (target, visitor) = self.visitors.other_called(asker, name)?;
            return self.check_may_play(target, setup).map(|()| SeatHolder::from(&visitor.who));
        }
        let account = self.directory.accounts.get(name).ok_or_else(|| LobbyRefusal::NobodyCalled(name.clone()))?;
        Ok(SeatHolder { name: account.name.clone(), player: PlayerId::Account(name.folded()) })
    }

    fn accept_slow_challenge(&mut self, made: Stamp, now: Timestamp) -> Result<(), LobbyRefusal> {
        let KeptChallenge { from, to, setup, .. } =
            self.slow_challenges.0.get(&made).ok_or(LobbyRefusal::NoChallenge)?.clone();
        self.slow_games.check_room_for(&from.player)?;
        self.slow_games.check_room_for(&to.player)?;
        self.close_slow_challenge(made, ChallengeState::Accepted);
        self.start_game([self.party_of(from), self.party_of(to)], setup, Venue::NewTable, now);
        Ok(())
    }

    /// A refusal waits for a challenger who is not here.
    fn close_slow_challenge(&mut self, made: Stamp, state: ChallengeState) {
        let Some(challenge) = self.slow_challenges.take(made, &mut self.out).filter(|it| !it.is_declined) else {
            return;
        };
        self.tell_slow_challenge(&challenge, false, state);
        if !self.tell_slow_challenge(&challenge, true, state) && state == ChallengeState::Declined {
            self.slow_challenges.keep(KeptChallenge { is_declined: true, ..challenge }, &mut self.out);
        }
    }

    /// Tells whether that side is here.
    fn tell_slow_challenge(&mut self, challenge: &KeptChallenge, is_challenger: bool, state: ChallengeState) -> bool {
        let links =
            self.visitors.links_of_player(if is_challenger { &challenge.from.player } else { &challenge.to.player });
        for link in &links {
            self.send(*link, FromLobby::Challenge(self.as_seen(challenge, is_challenger), state));
        }
        !links.is_empty()
    }

    fn as_seen(&self, challenge: &KeptChallenge, mine: bool) -> Challenge {
        let other = if mine { &challenge.to } else { &challenge.from };
        let rating = self.directory.holders_rating(other, challenge.setup.variant.kind(), self.wall);
        Challenge { other: other.name.clone(), rating, setup: challenge.setup, mine }
    }
}
