//! Challenges to games that need both players at once. A player has one at a time, so that "accept" is never ambiguous.

use visavis_protocol::{Challenge, ChallengeState, FromLobby, LobbyRefusal};
use visavis_session::LinkId;
use visavis_table::{Millis, Name, Setup, Timestamp};

use super::{Lobby, pairing::Venue};
use crate::people::Who;

const ANSWER_TIME: Millis = 60_000;

/// One side's copy.
pub(super) struct OpenChallenge {
    other: LinkId,
    challenge: Challenge,
    since: Timestamp,
}

impl Lobby {
    pub(super) fn challenge(
        &mut self,
        link: LinkId,
        who: &Who,
        name: &Name,
        setup: Setup,
        now: Timestamp,
    ) -> Result<(), LobbyRefusal> {
        self.check_not_playing(link)?;
        if let (None, Some(account)) = (self.visitors.called(name), self.directory.accounts.get(name)) {
            return Err(LobbyRefusal::Absent(account.name.clone()));
        }
        let (target, visitor) = self.visitors.other_called(link, name)?;
        let name = visitor.who.name.clone();
        self.check_may_play(link, setup)?;
        self.check_may_play(target, setup)?;
        if self.directory.blocks.are_apart(who, &visitor.who) {
            return Err(LobbyRefusal::Blocked(name));
        }
        let theirs = visitor.challenge.as_ref();
        if theirs.is_some_and(|open| open.other == link && open.challenge.mine && open.challenge.setup == setup) {
            // Each has challenged the other to the same game.
            return self.answer_challenge(link, true, now);
        }
        if !visitor.activity().may_be_challenged() || theirs.is_some_and(|open| open.other != link) {
            return Err(LobbyRefusal::Busy(name));
        }
        let rating = |who| self.directory.rating(who, setup.variant.kind(), self.wall);
        let sides =
            [(link, target, name, rating(&visitor.who), true), (target, link, who.name.clone(), rating(who), false)];
        self.close_challenge(link, ChallengeState::Lapsed);
        for (side, other, name, rating, mine) in sides {
            let challenge = Challenge { other: name, rating, setup, mine };
            self.send(side, FromLobby::Challenge(challenge.clone(), ChallengeState::Pending));
            if let Some(visitor) = self.visitors.get_mut(side) {
                visitor.challenge = Some(OpenChallenge { other, challenge, since: now });
            }
        }
        Ok(())
    }

    pub(super) fn answer_challenge(&mut self, link: LinkId, accept: bool, now: Timestamp) -> Result<(), LobbyRefusal> {
        let open = self
            .open_challenge(link)
            .filter(|open| !(accept && open.challenge.mine))
            .ok_or(LobbyRefusal::NoChallenge)?;
        let links = [open.other, link];
        let setup = open.challenge.setup;
        let state = match (accept, open.challenge.mine) {
            (true, _) => ChallengeState::Accepted,
            (false, false) => ChallengeState::Declined,
            (false, true) => ChallengeState::Lapsed,
        };
        self.close_challenge(link, state);
        if accept {
            self.start_between(links, setup, Venue::NewTable, now);
        }
        Ok(())
    }

    /// The visitor on this link had their challenge on another.
    pub(super) fn move_challenge(&mut self, link: LinkId) {
        let Some(open) = self.open_challenge(link) else {
            return;
        };
        let other = open.other;
        self.send(link, FromLobby::Challenge(open.challenge.clone(), ChallengeState::Pending));
        if let Some(theirs) = self.visitors.get_mut(other).and_then(|visitor| visitor.challenge.as_mut()) {
            theirs.other = link;
        }
    }

    pub(super) fn lapse_challenge(&mut self, link: LinkId) {
        self.close_challenge(link, ChallengeState::Lapsed);
    }

    pub(super) fn lapse_challenge_if_old(&mut self, link: LinkId, now: Timestamp) {
        if self.open_challenge(link).is_some_and(|open| now.since(open.since) >= ANSWER_TIME) {
            self.lapse_challenge(link);
        }
    }

    pub(super) fn lapse_challenge_between(&mut self, link: LinkId, other: LinkId) {
        if self.open_challenge(link).is_some_and(|open| open.other == other) {
            self.lapse_challenge(link);
        }
    }

    fn open_challenge(&self, link: LinkId) -> Option<&OpenChallenge> {
        self.visitors.get(link)?.challenge.as_ref()
    }

    fn close_challenge(&mut self, link: LinkId, state: ChallengeState) {
        if let Some(open) = self.visitors.get_mut(link).and_then(|visitor| visitor.challenge.take()) {
            self.send(link, FromLobby::Challenge(open.challenge, state));
            self.close_challenge(open.other, state);
        }
    }
}
