//! Finding each caller a place: a new room, a seat in one, the queue, or the door.

use visavis_client::{LinkId, now};
use visavis_net::{Answer, Denial, Link, Request, Secret};
use visavis_table::{Identity, Name, Seat, Setup, Starter};

use super::{Hub, Member};
use crate::{
    database::{Job, Stored},
    door::Origin,
    room::{Room, RoomId, Secrets},
};

enum Place {
    Seat(RoomId, Seat),
    Spectator(RoomId, Name),
    Queue(Setup),
}

impl Hub {
    pub(super) fn admit(&mut self, link: Link, request: Request) {
        let is_in_memory = |id| self.by_match.contains_key(id);
        match &request {
            Request::Return { id, previous, .. }
                if !is_in_memory(id) && !previous.as_ref().is_some_and(is_in_memory) =>
            {
                self.database.submit(Job::Recall(Box::new((link, request))));
            }
            _ => self.admit_recalled(link, &request, None),
        }
    }

    pub(super) fn admit_recalled(&mut self, link: Link, request: &Request, stored: Option<Box<Stored>>) {
        // The opponent may have brought the room back meanwhile.
        if let Some(stored) = stored.filter(|stored| !self.by_match.contains_key(&stored.table.id())) {
            let secrets = stored.secrets.filter(|secrets| self.are_free(*secrets));
            self.add_room(|id, identity| Room::restore(id, identity, Stored { secrets, ..*stored }, now()));
        }
        let (address, key) = (link.address(), link.peer());
        let origin = Origin::from(address);
        let place =
            match self.limits.check(origin).map_err(Answer::Denied).and_then(|()| self.find_place(&link, request)) {
                Ok(place) => place,
                Err(answer) => {
                    tracing::info!(%address, ?answer, "turned away");
                    return drop(tokio::spawn(link.turn_away(answer)));
                }
            };
        self.last_id += 1;
        let id = LinkId(self.last_id);
        tracing::info!(link = id.0, %address, "connected");
        let sender = link.run(Some(Answer::Relayed), self.inbox.0.clone(), move |received| (id, received));
        self.limits.enter(origin);
        self.members.insert(id, Member { sender, origin, key, heard: now(), room: None });
        self.lead(id, place);
    }

    fn find_place(&mut self, link: &Link, request: &Request) -> Result<Place, Answer> {
        let (origin, key) = (Origin::from(link.address()), link.peer());
        let is_playable = |setup: &Setup| setup.check().is_ok() && !setup.variant.is_solo();
        let mut room_of = |secret: Option<Secret>, watching: bool| {
            let room = secret.and_then(|secret| {
                self.rooms.get(self.by_secret.get(&secret)?).filter(|room| watching || room.is_code(secret))
            });
            self.limits.guess(origin, room, now()).map_err(Answer::Denied)
        };
        match request {
            Request::Seek(setup) if is_playable(setup) => {
                Ok(Place::Queue(Setup { starter: Starter::Random, ..*setup }))
            }
            Request::Open { setup, code, watch } if is_playable(setup) => {
                // Opening a room tells whether its code is taken, so that counts as a guess too.
                let secrets = Secrets { code: *code, watch: *watch };
                let own = self
                    .by_secret
                    .get(&(*code).into())
                    .filter(|id| self.rooms.get(id).is_some_and(|room| room.belongs_to(Seat::Zero, key)));
                let free = own.copied().map(Some).or(self.are_free(secrets).then_some(None));
                let denied =
                    |denial| Answer::Denied(if denial == Denial::NoSuchRoom { Denial::CannotOpen } else { denial });
                let room = self.limits.guess(origin, free, now()).map_err(denied)?;
                Ok(Place::Seat(
                    room.unwrap_or_else(|| {
                        self.add_room(|id, identity| Room::new(id, identity, *setup, Some(secrets)))
                    }),
                    Seat::Zero,
                ))
            }
            Request::Seek(_) | Request::Open { .. } => Err(Answer::Denied(Denial::CannotOpen)),
            Request::Join { secret, .. } => {
                let room = room_of(*secret, false)?;
                room.guest_seat(key).map(|()| Place::Seat(room.id(), Seat::One))
            }
            Request::Watch { name, secret } => {
                let room = room_of(*secret, true)?;
                room.has_room_to_watch()
                    .then(|| Place::Spectator(room.id(), name.clone()))
                    .ok_or(Answer::Denied(Denial::TooManySpectators))
            }
            Request::Return { id, previous, seat } => {
                let room =
                    [Some(*id), *previous].into_iter().flatten().find_map(|id| self.rooms.get(self.by_match.get(&id)?));
                let room = room.filter(|room| room.belongs_to(*seat, key)).ok_or(Answer::Denied(Denial::NoSuchRoom))?;
                Ok(Place::Seat(room.id(), *seat))
            }
            Request::Resume { .. } => Err(Answer::Denied(Denial::OtherMatch)),
        }
    }

    fn lead(&mut self, link: LinkId, place: Place) {
        let Some(member) = self.members.get_mut(&link) else {
            return;
        };
        let key = member.key;
        match place {
            Place::Seat(room, seat) => {
                member.room = Some(room);
                self.in_room(room, |room| room.seat(seat, link, key, now()));
            }
            Place::Spectator(room, name) => {
                member.room = Some(room);
                self.in_room(room, |room| room.add_spectator(link, name, now()));
            }
            Place::Queue(setup) => match self
                .seekers
                .iter()
                .position(|(_, wanted)| *wanted == setup)
                .and_then(|index| self.seekers.remove(index))
            {
                Some((first, _)) => {
                    let room = self.add_room(|id, identity| Room::new(id, identity, setup, None));
                    self.lead(first, Place::Seat(room, Seat::Zero));
                    self.lead(link, Place::Seat(room, Seat::One));
                }
                None => self.seekers.push_back((link, setup)),
            },
        }
    }

    fn are_free(&self, secrets: Secrets) -> bool {
        secrets.both().iter().all(|secret| !self.by_secret.contains_key(secret))
    }

    fn add_room(&mut self, build: impl FnOnce(RoomId, Identity) -> Room) -> RoomId {
        self.last_id += 1;
        let id = RoomId(self.last_id);
        let room = build(id, self.identity.clone());
        self.by_secret.extend(room.secrets().map(|secret| (secret, id)));
        self.by_match.extend(room.match_ids().into_iter().flatten().map(|known| (known, id)));
        self.rooms.insert(id, room);
        id
    }
}
