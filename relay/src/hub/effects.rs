//! Carrying out what the rooms and the lobby have decided.

use visavis_client::{LinkId, now};
use visavis_net::{Message, Secret};
use visavis_table::{Identity, Name, Setup};

use super::Hub;
use crate::{
    database::Job,
    directory::Who,
    lobby::{self, Lobby},
    room::{self, Room, RoomId, Secrets},
};

impl Hub {
    pub(super) fn in_room(&mut self, id: RoomId, happening: impl FnOnce(&mut Room)) {
        let Some(room) = self.rooms.get_mut(&id) else {
            return;
        };
        let before = room.match_ids();
        happening(room);
        if room.match_ids() != before {
            before.into_iter().flatten().for_each(|old| _ = self.by_match.remove(&old));
            self.by_match.extend(room.match_ids().into_iter().flatten().map(|new| (new, id)));
            room.table().into_iter().for_each(|table| self.chronicle.started(table));
        }
        for job in room.take_jobs() {
            match &job {
                Job::Entry(..) => self.chronicle.totals.entries += 1,
                Job::Rule { game, .. } => self.chronicle.ended(game),
                _ => {}
            }
            self.database.submit(job);
        }
        let (effects, listing, secret) = (room.take_effects(), room.take_listing(now()), room.secrets().watch);
        if room.is_closed()
            && let Some(room) = self.rooms.remove(&id)
        {
            room.match_ids().into_iter().flatten().for_each(|old| _ = self.by_match.remove(&old));
            room.secrets().all().for_each(|secret| _ = self.by_secret.remove(&secret));
        }
        // Before the effects, which may lead back here and change it again.
        if let Some(game) = listing {
            self.in_lobby(|lobby| lobby.show_game(secret, game, now()));
        }
        for effect in effects {
            match effect {
                room::Effect::Send(link, message) => self.send_unless_blocked(id, link, message),
                room::Effect::Drop(link, cause) => self.disconnect(link, cause),
            }
        }
    }

    /// Nobody gets the name or the lines of a spectator whom they have blocked.
    fn send_unless_blocked(&self, room: RoomId, link: LinkId, mut message: Message) {
        let (Some(member), directory) = (self.members.get(&link), &self.lobby.directory) else {
            return;
        };
        let is_blocked = |name: &Name| {
            let mut spectators = self.rooms.get(&room).into_iter().flat_map(|room| room.spectators_called(name));
            directory.blocks_by(&member.who).next().is_some()
                && spectators.any(|who| directory.has_blocked(&member.who, who))
        };
        match &mut message {
            Message::Gallery(name, _) if is_blocked(name) => return,
            Message::Audience(names) => names.retain(|name| !is_blocked(name)),
            _ => {}
        }
        member.sender.send(message);
    }

    pub(super) fn in_lobby(&mut self, happening: impl FnOnce(&mut Lobby)) {
        happening(&mut self.lobby);
        for effect in self.lobby.take_effects() {
            match effect {
                lobby::Effect::Send(link, message) => self.send(link, message),
                lobby::Effect::Drop(link, bye) => self.dismiss(link, bye),
                lobby::Effect::Save(job) => self.database.submit(job),
                lobby::Effect::Start { room, setup, players } => _ = self.open_public_room(room, setup, *players),
                lobby::Effect::Hash(link, work) => _ = self.hashing.spawn(async move { (link, work.run().await) }),
                lobby::Effect::Became(link, who) => {
                    if let Some(member) = self.members.get_mut(&link) {
                        self.chronicle.renamed(link, &member.who, &who);
                        member.who = who;
                    }
                }
            }
        }
    }

    pub(super) fn open_public_room(&mut self, watch: Secret, setup: Setup, players: [Who; 2]) -> RoomId {
        let secrets = Secrets { code: None, watch };
        self.add_room(|id, identity| Room::new(id, identity, setup, secrets, now()).reserved_for(players))
    }

    pub(super) fn add_room(&mut self, build: impl FnOnce(RoomId, Identity) -> Room) -> RoomId {
        self.last_id += 1;
        let id = RoomId(self.last_id);
        let room = build(id, self.identity.clone());
        self.by_secret.extend(room.secrets().all().map(|secret| (secret, id)));
        self.by_match.extend(room.match_ids().into_iter().flatten().map(|known| (known, id)));
        self.rooms.insert(id, Box::new(room));
        self.in_room(id, |_| {});
        id
    }
}
