//! Finding each caller a place: a new room, a seat in one, the queue, the lobby, or the door.

use visavis_client::{LinkId, now};
use visavis_net::{Answer, Caller, Denial, Request, RoomCode, Secret};
use visavis_table::{Name, PublicKey, Seat, Setup, Starter};

use super::{Hub, Member, Place};
use crate::{
    database::{Job, Stored},
    directory::{Change, Who, club_pass},
    door::Origin,
    queue::Seeker,
    room::{Room, RoomId, Secrets},
    telnet::FromTelnet,
};

enum Destination {
    Seat(RoomId, Seat),
    Spectator(RoomId),
    Queue(Setup),
    Lobby,
}

impl Hub {
    pub(super) fn hear_telnet(&mut self, news: FromTelnet) {
        match news {
            FromTelnet::Arrived(address, answer) => {
                let verdict = self.limits.check(address.into());
                match verdict {
                    Ok(()) => self.limits.enter(address.into()),
                    Err(denial) => self.chronicle.turned_away(address, denial.into()),
                }
                let _ = answer.send(verdict);
            }
            FromTelnet::Departed(address) => self.limits.leave(address.into()),
            FromTelnet::Caller(caller) => self.admit(*caller),
        }
    }

    pub(super) fn admit(&mut self, caller: Caller) {
        let is_in_memory = |id| self.by_match.contains_key(id);
        match &caller.request {
            Request::Return { id, previous, .. }
                if !is_in_memory(id) && !previous.as_ref().is_some_and(is_in_memory) =>
            {
                self.database.submit(Job::Recall(Box::new(caller)));
            }
            _ => self.admit_recalled(caller, None),
        }
    }

    pub(super) fn admit_recalled(&mut self, caller: Caller, stored: Option<Box<Stored>>) {
        let address = caller.link.address();
        let origin = Origin::from(address);
        // The opponent may have brought the room back meanwhile.
        if let Some(stored) = stored.filter(|stored| !self.by_match.contains_key(&stored.table.id())) {
            self.restore(*stored, origin);
        }
        let (who, destination) = match self.examine(&caller, origin) {
            Ok(admitted) => admitted,
            Err(answer) => {
                self.chronicle.turned_away(address, answer);
                return drop(tokio::spawn(caller.link.turn_away(answer)));
            }
        };
        self.last_id += 1;
        let (link, is_telnet) = (LinkId(self.last_id), caller.link.is_pipe());
        let sender = caller.link.run(Some(Answer::Relayed), self.inbox.0.clone(), move |received| (link, received));
        let (place, purpose) = match destination {
            Destination::Seat(room, _) => (Place::Room(room), "play"),
            Destination::Spectator(room) => (Place::Room(room), "watch"),
            Destination::Queue(_) => (Place::Queue, "seek"),
            Destination::Lobby => (Place::Lobby, "lobby"),
        };
        self.chronicle.connected(link, &who, address, purpose);
        (!is_telnet).then(|| self.limits.enter(origin));
        self.members.insert(link, Member { sender, who: who.clone(), heard: now(), place, is_telnet });
        match destination {
            Destination::Seat(room, seat) => self.seat(room, seat, link, who),
            Destination::Spectator(room) => self.in_room(room, |room| room.add_spectator(link, who, now())),
            Destination::Lobby => self.in_lobby(|lobby| lobby.enter(link, who, now())),
            Destination::Queue(setup) => {
                let rating = self.lobby.directory.rating(&who, setup.variant.kind(), now()).filter(|_| setup.rated);
                let seeker = Seeker { link, who, setup, points: rating.map_or(0, |it| it.points), since: now() };
                self.queue.join(seeker, &self.lobby.directory).into_iter().for_each(|pair| self.seat_pair(pair));
            }
        }
    }

    pub(super) fn seat_pair(&mut self, pair: [Seeker; 2]) {
        let room = self.open_public_room(Secret::random(), pair[0].setup, pair.each_ref().map(|it| it.who.clone()));
        for (Seeker { link, who, .. }, seat) in pair.into_iter().zip(Seat::BOTH) {
            self.seat(room, seat, link, who);
        }
    }

    fn seat(&mut self, room: RoomId, seat: Seat, link: LinkId, who: Who) {
        let Some(member) = self.members.get_mut(&link) else {
            return;
        };
        member.place = Place::Room(room);
        let is_telnet = member.is_telnet;
        self.in_room(room, |room| {
            room.is_fleeting |= is_telnet;
            room.seat(seat, link, who, now());
        });
    }

    fn restore(&mut self, Stored { table, secrets, put_aside, is_fleeting }: Stored, origin: Origin) {
        // If somebody else has the code by now, the room gets one that nobody knows.
        let fresh = || Secrets { code: secrets.code.map(|_| RoomCode::random()), watch: Secret::random() };
        let candidates = std::iter::once(secrets).chain(std::iter::repeat_with(fresh));
        let secrets = candidates.into_iter().find(|secrets| self.are_free(*secrets)).unwrap_or(secrets);
        let players = Seat::BOTH.map(|seat| {
            let player = &table.terms().players[seat.index()];
            self.lobby.directory.identify(player.name.clone(), player.key, origin)
        });
        self.add_room(|id, identity| {
            let mut room = Room::new(id, identity, table.terms().setup, secrets, now());
            room.is_fleeting = is_fleeting;
            room.reserved_for(players).restored(table, put_aside, now())
        });
    }

    fn examine(&mut self, caller: &Caller, origin: Origin) -> Result<(Who, Destination), Answer> {
        if !caller.link.is_pipe() {
            self.limits.check(origin)?;
        }
        let key = caller.link.peer();
        let name = match &caller.request {
            Request::Return { id, previous, seat } => {
                let room = [Some(*id), *previous].into_iter().flatten().find_map(|id| self.by_match.get(&id));
                return self.take_own_seat(room, *seat, key, origin);
            }
            Request::Sit { room, seat } => return self.take_own_seat(self.by_secret.get(room), *seat, key, origin),
            Request::Join { name, .. }
            | Request::Watch { name, .. }
            | Request::Open { name, .. }
            | Request::Seek { name, .. }
            | Request::Enter { name, .. } => name,
            _ => return Err(Denial::OtherMatch.into()),
        };
        let who = self.identify(name, key, origin)?;
        self.check_club(caller, origin)?;
        self.find_place(&who, &caller.request).map(|destination| (who, destination))
    }

    /// Whoever holds a seat has been let in before, so their name and the club's password are not checked again.
    fn take_own_seat(
        &self,
        room: Option<&RoomId>,
        seat: Seat,
        key: PublicKey,
        origin: Origin,
    ) -> Result<(Who, Destination), Answer> {
        let room = room.and_then(|id| self.rooms.get(id)).ok_or(Denial::NoSuchRoom)?;
        let holder = room.holder(seat, key).ok_or(Denial::NoSuchRoom)?;
        Ok((self.identify(&holder.name, key, origin)?, Destination::Seat(room.id(), seat)))
    }

    fn identify(&self, name: &Name, key: PublicKey, origin: Origin) -> Result<Who, Denial> {
        let who = self.lobby.directory.identify(name.clone(), key, origin);
        if self.lobby.directory.is_banned(&who) { Err(Denial::Banned) } else { Ok(who) }
    }

    fn check_club(&mut self, caller: &Caller, origin: Origin) -> Result<(), Denial> {
        let key = caller.link.peer();
        let pass = self.club_password.as_ref().map(|password| club_pass(key, password));
        let Some(pass) = pass.filter(|pass| !self.lobby.directory.has_pass(pass)) else {
            return Ok(());
        };
        let given = club_pass(key, caller.password.as_ref().ok_or(Denial::PasswordNeeded)?);
        // BLAKE3's hashes compare in constant time.
        self.limits.guess_password(origin, blake3::Hash::from(given) == pass, now())?;
        self.in_lobby(|lobby| lobby.directory.change(Change::Pass(pass)));
        Ok(())
    }

    fn find_place(&mut self, who: &Who, request: &Request) -> Result<Destination, Answer> {
        let is_playable = |setup: &Setup| setup.check().is_ok() && !setup.variant.is_solo();
        let max_seekers = self.limits.capacity.max_seekers;
        let mut room_of = |secret: Option<Secret>, watching: bool| {
            let room = secret.and_then(|secret| {
                self.rooms.get(self.by_secret.get(&secret)?).filter(|room| watching || room.is_code(secret))
            });
            self.limits.guess(who.origin, room, now())
        };
        Ok(match request {
            Request::Enter { insist: true, .. } if !self.lobby.may_use_name(who) => Err(Denial::NameTaken)?,
            Request::Enter { .. } => Destination::Lobby,
            _ if self.lobby.directory.is_impostor(who) => Err(Denial::NameTaken)?,
            Request::Seek { setup, .. } if setup.rated && who.account.is_none() => Err(Denial::RatedNeedsAccount)?,
            Request::Seek { setup, .. } if !self.queue.has_room_for(setup, max_seekers) => Err(Denial::QueueFull)?,
            Request::Seek { setup, .. } if is_playable(setup) => {
                Destination::Queue(Setup { starter: Starter::Random, ..*setup })
            }
            Request::Open { setup, code, watch, .. } if is_playable(setup) && !setup.rated => {
                Destination::Seat(self.open_private_room(who, *setup, *code, *watch)?, Seat::Zero)
            }
            Request::Join { secret, .. } => {
                let room = room_of(*secret, false)?;
                room.guest_seat(who.key).map(|()| Destination::Seat(room.id(), Seat::One))?
            }
            Request::Watch { secret, .. } => {
                let room = Some(room_of(*secret, true)?).filter(|room| room.has_room_to_watch());
                Destination::Spectator(room.ok_or(Denial::TooManySpectators)?.id())
            }
            _ => Err(Denial::CannotOpen)?,
        })
    }

    fn open_private_room(&mut self, who: &Who, setup: Setup, code: RoomCode, watch: Secret) -> Result<RoomId, Denial> {
        let secrets = Secrets { code: Some(code), watch };
        let is_own = |id: &&RoomId| self.rooms.get(id).is_some_and(|room| room.holder(Seat::Zero, who.key).is_some());
        let own = self.by_secret.get(&code.into()).filter(is_own).copied();
        let free = own.map(Some).or(self.are_free(secrets).then_some(None));
        // Opening a room tells whether its code is taken, so that counts as a guess too.
        let denied = |denial| if denial == Denial::NoSuchRoom { Denial::CannotOpen } else { denial };
        let room = self.limits.guess(who.origin, free, now()).map_err(denied)?;
        Ok(room.unwrap_or_else(|| self.add_room(|id, identity| Room::new(id, identity, setup, secrets, now()))))
    }

    fn are_free(&self, secrets: Secrets) -> bool {
        secrets.all().all(|secret| !self.by_secret.contains_key(&secret))
    }
}
