//! Letting a caller in: the gateway checks the limits, the name and the bans, and the rooms or the lobby find a place.

use std::net::SocketAddr;

use visavis_protocol::{Answer, Denial, FromLobby, Preview, Request};
use visavis_session::LinkId;
use visavis_table::{Name, PublicKey, Seat, SeatConsent, Setup, Timestamp};

use super::{AdmittedLink, Gateway};
use crate::{
    mail::{Call, Caller, ForLobby, ForRooms, LinkPurpose, LogEvent, Output, RoomId, SeatClaim, SeatHolder},
    people::{BannedBy, Who},
};

/// A caller who counts toward the limits, and has no place yet.
pub(super) struct Waiting {
    key: PublicKey,
    address: SocketAddr,
    is_telnet: bool,
    /// None for one who claims a seat, until its room has said whose it is.
    who: Option<Who>,
    /// Whether the answer tells them if a room code is in use.
    is_guessing: bool,
}

impl Waiting {
    pub(super) fn of(&Call { key, address, is_telnet, .. }: &Call) -> Self {
        Self { key, address, is_telnet, who: None, is_guessing: false }
    }
}

/// A telnet player's key ends with the connection, so they could never return to a slow game.
fn check_playable(setup: &Setup, call: &Call) -> Result<(), Denial> {
    let is_playable = setup.check().is_ok() && !setup.variant.is_solo() && !(call.is_telnet && setup.is_slow());
    if is_playable { Ok(()) } else { Err(Denial::CannotOpen) }
}

impl Gateway {
    pub fn handle_call(&mut self, call: Call, now: Timestamp) -> LinkId {
        self.last_link += 1;
        let link = LinkId(self.last_link);
        if !call.is_telnet
            && let Err(denial) = self.limits.enter(call.address.into())
        {
            self.turn_away(link, call.address, denial.into());
        } else if self.must_wait(&call) {
            self.postpone(link, call);
        } else {
            self.take_up(link, &call, now);
        }
        link
    }

    /// For a caller who counts toward the limits already.
    pub(super) fn take_up(&mut self, link: LinkId, call: &Call, now: Timestamp) {
        let mut waiting = Waiting::of(call);
        if self.explain_ban(link, call, &waiting) {
            return;
        }
        let verdict = self.pass_on(link, call, &mut waiting, now);
        self.waiting.insert(link, waiting);
        if let Err(denial) = verdict {
            self.refuse(link, denial.into());
        }
    }

    pub(super) fn admit(&mut self, link: LinkId, place: LinkPurpose, now: Timestamp) {
        let Some(Waiting { address, is_telnet, who: Some(who), is_guessing, .. }) = self.waiting.remove(&link) else {
            return self.report_loss(link, place);
        };
        if is_guessing {
            self.limits.guessed_right(who.origin);
        }
        self.out.log(LogEvent::Connected { link, who: who.clone(), address, place });
        self.out
            .driver(Output::Admit(link, if place == LinkPurpose::Viewers { Answer::Queued } else { Answer::Relayed }));
        self.members.insert(
            link,
            AdmittedLink { peer: Caller { link, who, is_telnet }, place, heard: now.0.into(), told: self.ticks.into() },
        );
    }

    pub(super) fn refuse(&mut self, link: LinkId, answer: Answer) {
        let Some(waiting) = self.waiting.remove(&link) else {
            return;
        };
        if waiting.is_guessing && !matches!(answer, Answer::Denied(Denial::NoSuchRoom | Denial::CannotOpen)) {
            self.limits.guessed_right(waiting.address.into());
        }
        self.uncount(&waiting);
        self.turn_away(link, waiting.address, answer);
    }

    pub(super) fn show(&mut self, link: LinkId, preview: Preview) {
        if let Some(waiting) = self.waiting.remove(&link) {
            self.limits.guessed_right(waiting.address.into());
            self.uncount(&waiting);
            self.out.driver(Output::Show(link, preview));
        }
    }

    /// Whoever holds a seat has been let in before, so of a caller only the bans are checked again.
    pub(super) fn lead_to_seat(
        &mut self,
        link: LinkId,
        room: RoomId,
        seat: Seat,
        holder: SeatHolder,
        consent: Option<SeatConsent>,
        now: Timestamp,
    ) {
        if let Some(waiting) = self.waiting.get(&link) {
            let who = Who {
                account: holder.player.account().cloned(),
                name: holder.name,
                key: waiting.key,
                origin: waiting.address.into(),
            };
            if let Err(denial) = self.check_not_banned(&who) {
                return self.refuse(link, denial.into());
            }
            self.waiting.entry(link).and_modify(|waiting| waiting.who = Some(who));
            self.admit(link, LinkPurpose::Seat, now);
        }
        if let Some(member) = self.members.get_mut(&link) {
            member.place = LinkPurpose::Seat;
            self.out.rooms(ForRooms::Seat(member.peer.clone(), room, seat, consent));
        }
    }

    pub(super) fn uncount(&mut self, waiting: &Waiting) {
        if !waiting.is_telnet {
            self.limits.leave(waiting.address.into());
        }
    }

    /// Asks the part that can grant the request.
    fn pass_on(&mut self, link: LinkId, call: &Call, waiting: &mut Waiting, now: Timestamp) -> Result<(), Denial> {
        let claim = |seat| SeatClaim { link, key: call.key, seat, consent: None };
        match call.request {
            Request::Return { id, previous, seat } => {
                self.out.rooms(ForRooms::Return { claim: claim(seat), id, previous });
            }
            Request::TakeSeat { id, seat, consent } => {
                let claim = SeatClaim { consent: Some(consent), ..claim(seat) };
                self.out.rooms(ForRooms::Return { claim, id, previous: None });
            }
            Request::Sit { room, seat } => self.out.rooms(ForRooms::Sit(claim(seat), room)),
            Request::Enter { ref name, insist } => {
                let peer = self.identify(link, call, name, now)?;
                waiting.who = Some(peer.who.clone());
                self.out.lobby(ForLobby::Enter { peer, insist });
            }
            Request::Seek { ref name, setup } => {
                let peer = self.identify_strictly(link, call, name, now)?;
                if setup.rated && peer.who.account.is_none() {
                    return Err(Denial::RatedNeedsAccount);
                }
                check_playable(&setup, call)?;
                waiting.who = Some(peer.who.clone());
                self.out.lobby(ForLobby::Seek(peer, setup));
            }
            Request::Open { ref name, setup, code, watch } => {
                let peer = self.identify_strictly(link, call, name, now)?;
                check_playable(&setup, call)?;
                if setup.rated {
                    return Err(Denial::CannotOpen);
                }
                // Opening a room tells whether its code is taken, so that is a guess too.
                self.begin_guess(&peer, waiting, now)?;
                self.out.rooms(ForRooms::Open { peer, setup, code, watch });
            }
            Request::Join { ref name, secret } => {
                let peer = self.identify_strictly(link, call, name, now)?;
                self.begin_guess(&peer, waiting, now)?;
                self.out.rooms(ForRooms::Join(peer, secret));
            }
            Request::Watch { ref name, secret } => {
                let peer = self.identify_strictly(link, call, name, now)?;
                self.begin_guess(&peer, waiting, now)?;
                self.out.rooms(ForRooms::Watch(peer, secret));
            }
            Request::Look(secret) | Request::Learn(secret) => {
                self.check_club(call, now)?;
                self.limits.begin_guess(call.address.into(), now)?;
                waiting.is_guessing = true;
                self.out.rooms(ForRooms::Look {
                    claim: claim(Seat::One),
                    secret,
                    is_learning: matches!(call.request, Request::Learn(_)),
                });
            }
            _ => return Err(Denial::OtherMatch),
        }
        Ok(())
    }

    fn identify(&mut self, link: LinkId, call: &Call, name: &Name, now: Timestamp) -> Result<Caller, Denial> {
        let who = self.accounts.identify(name.clone(), call.key, call.address.into());
        self.check_not_banned(&who)?;
        self.check_club(call, now)?;
        Ok(Caller { link, who, is_telnet: call.is_telnet })
    }

    pub(super) fn who_has_banned(&self, who: &Who) -> Option<BannedBy> {
        self.sanctions.who_has_banned(who, &self.bans, self.wall)
    }

    fn check_not_banned(&self, who: &Who) -> Result<(), Denial> {
        match self.who_has_banned(who) {
            Some(BannedBy::Operator) => Err(Denial::Banned),
            Some(BannedBy::Moderator(penalty)) => Err(Denial::BannedFor(penalty.minutes)),
            None => Ok(()),
        }
    }

    /// A denial has no room for a moderator's reason, so whoever calls the lobby is told it on a link that closes at once.
    fn explain_ban(&mut self, link: LinkId, call: &Call, waiting: &Waiting) -> bool {
        let Request::Enter { name, .. } = &call.request else {
            return false;
        };
        let who = self.accounts.identify(name.clone(), call.key, call.address.into());
        let Some(BannedBy::Moderator(penalty)) = self.who_has_banned(&who) else {
            return false;
        };
        self.uncount(waiting);
        self.out.log(LogEvent::TurnedAway(call.address, Denial::BannedFor(penalty.minutes).into()));
        self.out.driver(Output::Admit(link, Answer::Relayed));
        self.out.driver(Output::Send(link, FromLobby::Banned(penalty).into()));
        self.out.driver(Output::Close(link));
        true
    }

    fn check_club(&mut self, call: &Call, now: Timestamp) -> Result<(), Denial> {
        if let Some(pass) = self.club.check(call, now)? {
            self.change(pass);
        }
        Ok(())
    }

    /// Outside the lobby, no other name can stand in for one that is somebody else's.
    fn identify_strictly(&mut self, link: LinkId, call: &Call, name: &Name, now: Timestamp) -> Result<Caller, Denial> {
        let peer = self.identify(link, call, name, now)?;
        if self.accounts.is_impostor(&peer.who) { Err(Denial::NameTaken) } else { Ok(peer) }
    }

    fn begin_guess(&mut self, peer: &Caller, waiting: &mut Waiting, now: Timestamp) -> Result<(), Denial> {
        self.limits.begin_guess(peer.who.origin, now)?;
        waiting.who = Some(peer.who.clone());
        waiting.is_guessing = true;
        Ok(())
    }

    fn turn_away(&mut self, link: LinkId, address: SocketAddr, answer: Answer) {
        self.out.log(LogEvent::TurnedAway(address, answer));
        self.out.driver(Output::TurnAway(link, answer));
    }
}
