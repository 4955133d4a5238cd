//! Finding a caller their room, opening new rooms, and bringing stored ones back.

use std::sync::MutexGuard;

use rand::RngExt;
use visavis_protocol::{Answer, Denial, GuestSeat, RoomCode, Secret};
use visavis_session::LinkId;
use visavis_table::{MatchId, Seat, SeatConsent, Setup, Timestamp};

use super::{Room, Rooms};
use crate::{
    mail::{
        Caller, ForGateway, Job, KeptInvite, LineRoom, LinkPurpose, Lookup, RoomId, SeatClaim, SeatHolder, Secrets,
        ShelfKey, StoredMatch,
    },
    people::Origin,
};

/// Private rooms that wait without their hosts: from one address, and at the whole relay.
const UNATTENDED_FROM_ONE: usize = 50;
const UNATTENDED_IN_ALL: usize = 5000;

impl Rooms {
    pub(super) fn open_private(&mut self, peer: Caller, setup: Setup, code: RoomCode, watch: Secret, now: Timestamp) {
        let secrets = Secrets { code: Some(code), watch };
        let own = self
            .room_of_secret(Some(code.into()))
            .filter(|room| room.owner_at(Seat::Zero, peer.who.key, &self.accounts).is_some());
        let room = match own.map(|room| room.id()) {
            Some(room) => {
                self.in_room(room, now, |room| room.reopen_line(now));
                room
            }
            None if setup.is_slow() && !self.games.has_room_for_slow_game(&peer.who.player()) => {
                return self.out.gateway(ForGateway::Refuse(peer.link, Denial::TooManySlowGames.into()));
            }
            None if !self.has_room_for_invite(peer.who.origin) => {
                return self.out.gateway(ForGateway::Refuse(peer.link, Denial::TooManyInvites.into()));
            }
            None if self.are_free(secrets) => {
                self.add(now, |id, identity| Room::new(id, identity, setup, secrets, now))
            }
            None => return self.out.gateway(ForGateway::Refuse(peer.link, Denial::CannotOpen.into())),
        };
        self.out.gateway(ForGateway::Admit(peer.link, LinkPurpose::Seat));
        self.seat(peer, room, Seat::Zero, None, now);
    }

    pub(super) fn open_public(
        &mut self,
        watch: Secret,
        setup: Setup,
        holders: [SeatHolder; 2],
        seekers: [Option<LinkId>; 2],
        is_board: bool,
        now: Timestamp,
    ) {
        let room =
            self.add(now, |id, identity| Room::public(id, identity, setup, watch, holders.clone(), is_board, now));
        self.in_room(room, now, |room| room.begin_if_slow(now));
        for ((link, holder), seat) in seekers.into_iter().zip(holders).zip(Seat::BOTH) {
            if let Some(link) = link {
                self.out.gateway(ForGateway::SeatFound { link, room, seat, holder, consent: None });
            }
        }
    }

    pub(super) fn join(&mut self, peer: Caller, secret: Option<Secret>, now: Timestamp) {
        match self.room_to_join(&peer, secret) {
            Ok((room, Answer::Queued)) => {
                self.out.gateway(ForGateway::Admit(peer.link, LinkPurpose::Viewers));
                self.by_link.insert(peer.link, room);
                self.in_room(room, now, |room| room.handle_queued(peer, now));
            }
            Ok((room, _)) => {
                self.out.gateway(ForGateway::Admit(peer.link, LinkPurpose::Seat));
                self.seat(peer, room, Seat::One, None, now);
            }
            Err(answer) => self.out.gateway(ForGateway::Refuse(peer.link, answer)),
        }
    }

    pub(super) fn watch(&mut self, peer: Caller, secret: Option<Secret>, now: Timestamp) {
        match self.room_to_watch(&peer, secret) {
            Ok(room) => {
                self.out.gateway(ForGateway::Admit(peer.link, LinkPurpose::Audience));
                self.by_link.insert(peer.link, room);
                self.in_room(room, now, |room| room.handle_spectator(peer, now));
            }
            Err(denial) => self.out.gateway(ForGateway::Refuse(peer.link, denial.into())),
        }
    }

    pub(super) fn look(&mut self, claim: SeatClaim, secret: Secret, is_learning: bool, now: Timestamp) {
        let found = self.room_of_secret(Some(secret)).ok_or(Denial::NoSuchRoom).and_then(|room| {
            match room.preview(claim.key, secret, &self.accounts) {
                Some(_) if room.has_line_ended() => Err(Denial::LineEnded),
                preview => preview.ok_or(Denial::NoSuchRoom),
            }
        });
        if is_learning
            && found.as_ref().is_ok_and(|preview| preview.seat == GuestSeat::Free)
            && let Some(&room) = self.by_secret.get(&secret)
        {
            self.in_room(room, now, Room::tell_of_learner);
        }
        self.out.gateway(match found {
            Ok(preview) => ForGateway::Show(claim.link, preview),
            Err(denial) => ForGateway::Refuse(claim.link, denial.into()),
        });
    }

    /// A player comes back to a match, which may have left the memory.
    pub(super) fn take_back(&mut self, claim: SeatClaim, id: MatchId, previous: Option<MatchId>, now: Timestamp) {
        match self.room_of_match(id, previous) {
            Some(room) => self.answer_claim(claim, Some(room), now),
            None => self.out.storage(Job::Look(Lookup::Recall { claim, id, previous })),
        }
    }

    pub(super) fn answer_claim(&mut self, claim: SeatClaim, room: Option<RoomId>, now: Timestamp) {
        let SeatClaim { link, key, seat, consent } = claim;
        let found = room.and_then(|id| self.room(id)).ok_or(Denial::NoSuchRoom).and_then(|room| {
            let holder = room.check_claim(seat, key, consent.is_some(), &self.accounts, now)?.clone();
            Ok(ForGateway::SeatFound { link, room: room.id(), seat, holder, consent })
        });
        self.out.gateway(found.unwrap_or_else(|denial| ForGateway::Refuse(link, denial.into())));
    }

    pub(super) fn seat(
        &mut self,
        peer: Caller,
        room: RoomId,
        seat: Seat,
        consent: Option<SeatConsent>,
        now: Timestamp,
    ) {
        if self.rooms.contains_key(&room) {
            self.by_link.insert(peer.link, room);
            self.in_room(room, now, |room| match consent {
                Some(consent) => room.handle_taker(seat, peer, consent, now),
                None => room.handle_player(seat, peer, now),
            });
        } else {
            self.out.gateway(ForGateway::Drop(peer.link, Room::CLOSED.to_owned()));
        }
    }

    pub(super) fn restore(&mut self, mut stored: StoredMatch, now: Timestamp) {
        // The opponent may have brought the room back meanwhile.
        if self.by_match.contains_key(&stored.table.0.id()) {
            return;
        }
        let line = self.room_of_secret(Some(stored.secrets.watch)).filter(|room| room.awaits_match(&stored));
        if let Some(id) = line.map(|room| room.id()) {
            return self.in_room(id, now, |room| room.take_match_back(stored, now));
        }
        // If another room has the code by now, this one gets one that nobody knows.
        let has_lost_code = !self.are_free(stored.secrets);
        while !self.are_free(stored.secrets) {
            let code = stored.secrets.code.map(|_| self.rng.random());
            stored.secrets = Secrets { code, watch: self.rng.random() };
        }
        self.add(now, |id, identity| {
            let mut room = Room::restored(id, identity, stored, now);
            room.has_lost_code = has_lost_code;
            room
        });
    }

    pub(super) fn restore_line(&mut self, line: LineRoom, now: Timestamp) {
        if self.are_free(line.secrets) {
            self.add(now, |id, identity| Room::of_line(id, identity, line, now));
        } else {
            self.out.unshelve(ShelfKey::Line(line.secrets.watch));
        }
    }

    /// If this room has got a line, the links of its host's earlier ones stop working, unless they are there too.
    pub(super) fn give_up_earlier_lines(&mut self, id: RoomId, now: Timestamp) {
        let host_of_line = |id| {
            let room = self.room(id).filter(|room| room.has_line())?;
            Some(room.owner(Seat::Zero)?.player.clone())
        };
        let Some(host) = host_of_line(id) else { return };
        let mut earlier: Vec<RoomId> = self.unattended.keys().copied().collect();
        earlier.retain(|other| *other != id && host_of_line(*other).as_ref() == Some(&host));
        for other in earlier {
            self.in_room(other, now, |room| room.give_up_line(now));
        }
    }

    /// A crash can leave an invite beside the match that it has led to.
    pub(super) fn restore_invite(&mut self, invite: KeptInvite, now: Timestamp) {
        if self.are_free(invite.secrets) {
            self.add(now, |id, identity| Room::invited(id, identity, invite, now));
        } else {
            self.out.unshelve(ShelfKey::Invite(invite.secrets.watch));
        }
    }

    pub(super) fn room_of_match(&self, id: MatchId, previous: Option<MatchId>) -> Option<RoomId> {
        self.by_match.get(&id).or_else(|| self.by_match.get(&previous?)).copied()
    }

    /// For a guest who has saved the terms, and lost the link before their signature arrived. Anybody can propose
    /// anything, so this is asked only about an id that no match has.
    pub(super) fn room_of_proposal(&self, id: MatchId, claim: SeatClaim) -> Option<RoomId> {
        let is_theirs =
            |room: &Room| room.has_proposal(id) && room.owner_at(claim.seat, claim.key, &self.accounts).is_some();
        self.all().find(|room| is_theirs(room)).map(|room| room.id())
    }

    fn room_of_secret(&self, secret: Option<Secret>) -> Option<MutexGuard<'_, Room>> {
        self.room(*self.by_secret.get(&secret?)?)
    }

    /// With `Welcome` to the seat, or `Queued`.
    fn room_to_join(&self, peer: &Caller, secret: Option<Secret>) -> Result<(RoomId, Answer), Answer> {
        let room = self.room_of_secret(secret).filter(|room| room.secrets().code.map(Secret::from) == secret);
        let room = room.ok_or(Denial::NoSuchRoom)?;
        match room.queue_answer(peer.who.key) {
            _ if room.has_line_ended() => return Err(Denial::LineEnded.into()),
            Some(_) if room.host().is_some_and(|host| self.blocks.are_apart(host, &peer.who)) => {
                return Err(Denial::Removed.into());
            }
            Some(denial @ Answer::Denied(_)) => return Err(denial),
            Some(answer) => return Ok((room.id(), answer)),
            None => room.check_guest_seat(peer.who.key, &self.accounts)?,
        }
        let guest = peer.who.player();
        let mut players = room.owner(Seat::Zero).map(|host| &host.player).into_iter().chain([&guest]);
        let begins_slow_game = room.setup().is_slow() && room.match_ids()[0].is_none();
        if begins_slow_game && !players.all(|player| self.games.has_room_for_slow_game(player)) {
            return Err(Denial::TooManySlowGames.into());
        }
        Ok((room.id(), Answer::Welcome))
    }

    fn room_to_watch(&self, peer: &Caller, secret: Option<Secret>) -> Result<RoomId, Denial> {
        let room = self.room_of_secret(secret).ok_or(Denial::NoSuchRoom)?;
        if room.has_removed(peer.who.key) {
            return Err(Denial::Removed);
        }
        if room.has_line_ended() {
            return Err(Denial::LineEnded);
        }
        if !room.has_room_to_watch() {
            return Err(Denial::TooManySpectators);
        }
        Ok(room.id())
    }

    fn has_room_for_invite(&self, origin: Origin) -> bool {
        self.unattended.len() < UNATTENDED_IN_ALL
            && self.unattended.values().filter(|other| **other == origin).count() < UNATTENDED_FROM_ONE
    }

    fn are_free(&self, secrets: Secrets) -> bool {
        secrets.all().all(|secret| !self.by_secret.contains_key(&secret))
    }
}
