//! The rooms: each owns one match after another and its links. This file keeps them, and hands each its mail.

mod admission;
mod own_games;
mod room;

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Mutex, MutexGuard},
};

use own_games::GameIndex;
use rand::rngs::StdRng;
use room::Room;
use visavis_protocol::{Message, Secret};
use visavis_session::LinkId;
use visavis_table::{Identity, MatchId, Millis, Seat, Timestamp};

use crate::{
    mail::{ForLobby, ForRooms, LoadedState, Mail, MailTray, RoomId},
    operator::RunningMatch,
    people::{Accounts, Blocks, Origin, PeopleChange, PlayerId},
    tick::Tick,
    wall_time::WallTime,
};

pub struct Rooms {
    identity: Identity,
    rng: StdRng,
    /// Each has a lock, so that many can take a routine message at once. Boxed, because a room is large and a map
    /// has many empty slots.
    rooms: BTreeMap<RoomId, Box<Mutex<Room>>>,
    by_secret: HashMap<Secret, RoomId>,
    by_match: HashMap<MatchId, RoomId>,
    by_link: HashMap<LinkId, RoomId>,
    games: GameIndex,
    /// Private rooms that wait without their hosts, by where those have come from.
    unattended: HashMap<RoomId, Origin>,
    last_id: u64,
    /// Copies of the lobby's.
    blocks: Blocks,
    accounts: Accounts,
    wall: WallTime,
    is_behind: bool,
    out: MailTray,
}

fn lock(room: &Mutex<Room>) -> MutexGuard<'_, Room> {
    room.lock().expect("no room has panicked")
}

impl Rooms {
    pub fn new(identity: Identity, rng: StdRng, snapshot: &LoadedState) -> Self {
        let (mut blocks, mut accounts) = (Blocks::default(), Accounts::default());
        for change in &snapshot.changes {
            blocks.apply(change);
            accounts.apply(change);
        }
        Self {
            identity,
            rng,
            rooms: BTreeMap::new(),
            by_secret: HashMap::new(),
            by_match: HashMap::new(),
            by_link: HashMap::new(),
            games: GameIndex::default(),
            unattended: HashMap::new(),
            last_id: 0,
            blocks,
            accounts,
            wall: WallTime::default(),
            is_behind: false,
            out: MailTray::default(),
        }
    }

    pub fn set_wall_clock(&mut self, wall: WallTime) {
        self.wall = wall;
    }

    pub fn handle_mail(&mut self, mail: ForRooms, now: Timestamp) {
        match mail {
            ForRooms::Open { peer, setup, code, watch } => self.open_private(peer, setup, code, watch, now),
            ForRooms::Join(peer, secret) => self.join(peer, secret, now),
            ForRooms::Watch(peer, secret) => self.watch(peer, secret, now),
            ForRooms::Look { claim, secret, is_learning } => self.look(claim, secret, is_learning, now),
            ForRooms::Sit(claim, secret) => self.answer_claim(claim, self.by_secret.get(&secret).copied(), now),
            ForRooms::Return { claim, id, previous } => self.take_back(claim, id, previous, now),
            ForRooms::Recalled { claim, id, previous, stored } => {
                if let Some(stored) = stored {
                    self.restore(*stored, now);
                }
                let room = self.room_of_match(id, previous).or_else(|| self.room_of_proposal(id, claim));
                self.answer_claim(claim, room, now);
            }
            ForRooms::Seat(peer, room, seat, consent) => self.seat(peer, room, seat, consent, now),
            ForRooms::OpenPublic { watch, setup, holders, seekers, is_board } => {
                self.open_public(watch, setup, holders, seekers, is_board, now);
            }
            ForRooms::Restore(stored) => {
                let id = stored.table.0.id();
                self.restore(*stored, now);
                if let Some(mut room) = self.by_match.get(&id).and_then(|room| self.room(*room)) {
                    room.linger();
                }
            }
            ForRooms::RestoreInvite(invite) => self.restore_invite(invite, now),
            ForRooms::RestoreLine(line) => self.restore_line(line, now),
            ForRooms::CallOff(secret) => {
                if let Some(&id) = self.by_secret.get(&secret) {
                    self.in_room(id, now, |room| room.handle_call_off(now));
                }
            }
            ForRooms::CallOffRoom(id) => self.in_room(id, now, |room| room.handle_call_off(now)),
            ForRooms::ListGames(link, player, key, occasion) => {
                self.out.lobby(ForLobby::OwnGames(link, self.games_of(&player, key, now), occasion));
            }
            ForRooms::Received(link, message, silence) => {
                if let Some(&id) = self.by_link.get(&link) {
                    if matches!(message, Message::Rematch(..) | Message::Agreement(_)) {
                        self.tell_slow_limit(id);
                    }
                    let had_line = self.room(id).is_some_and(|room| room.has_line());
                    self.in_room(id, now, |room| room.handle_message(link, message, silence, now));
                    if !had_line {
                        self.give_up_earlier_lines(id, now);
                    }
                }
            }
            ForRooms::Lost(link) => {
                if let Some(id) = self.by_link.remove(&link) {
                    self.in_room(id, now, |room| room.handle_lost(link, now));
                }
            }
            ForRooms::Committed(id) => self.in_room(id, now, Room::handle_commit),
            ForRooms::Outdated(key) => {
                let slow: Vec<RoomId> =
                    self.games.slow_rooms().filter(|id| self.room(*id).is_some_and(|room| room.has_key(key))).collect();
                for id in slow {
                    self.in_room(id, now, |room| room.handle_outdated(key, now));
                }
            }
            ForRooms::Outage => {
                for mut room in self.all() {
                    room.note_outage(now);
                }
            }
            ForRooms::Changed(change) => {
                self.blocks.apply(&change);
                self.accounts.apply(&change);
                if let PeopleChange::LogOut(name, key) = change {
                    let player = PlayerId::Account(name.folded());
                    for id in self.held_by(&player) {
                        self.in_room(id, now, |room| room.handle_logout(&player, key, now));
                    }
                }
            }
            ForRooms::Merged(merger) => {
                for id in self.held_by(&merger.guest) {
                    self.in_room(id, now, |room| room.handle_merger(&merger));
                }
            }
            ForRooms::Behind(is_behind) => self.is_behind = is_behind,
            ForRooms::Reassure(link) => {
                if let Some(&id) = self.by_link.get(&link) {
                    self.in_room(id, now, |room| room.handle_unanswered(link, now));
                }
            }
            ForRooms::Settle(id) => self.in_room(id, now, |_| {}),
        }
    }

    /// Whether [`Self::handle_routine`] takes this. No such message opens or closes a room, or starts a match.
    pub fn is_routine(message: &Message) -> bool {
        matches!(message, Message::Status(_) | Message::Entries(..))
    }

    /// Takes a move or a heartbeat on any thread. The room's mail goes to `deliver`, in order, until that hands some
    /// back. If any is left, or the indexes have to change, this gives what will see to that.
    pub fn handle_routine(
        &self,
        (link, message, silence): (LinkId, Message, Millis),
        now: Timestamp,
        mut deliver: impl FnMut(Mail) -> Option<Mail>,
    ) -> Option<ForRooms> {
        let mut room = self.room(*self.by_link.get(&link)?)?;
        room.happen(self.is_behind, self.wall, now, |room| room.handle_message(link, message, silence, now));
        while let Some(mail) = room.poll_mail(&self.blocks) {
            if let Some(mail) = deliver(mail) {
                room.put_back(mail);
                return Some(ForRooms::Settle(room.id()));
            }
        }
        room.has_new_summary().then(|| ForRooms::Settle(room.id()))
    }

    pub fn handle_tick(&mut self, tick: Tick, now: Timestamp) {
        let due: Vec<RoomId> = self.rooms.keys().copied().filter(|id| tick.is_due(id.0)).collect();
        for id in due {
            self.in_room(id, now, |room| room.handle_time(now));
        }
    }

    pub fn poll_mail(&mut self) -> Option<Mail> {
        self.out.pop()
    }

    pub fn count(&self) -> usize {
        self.rooms.len()
    }

    pub fn is_running(&self, id: RoomId) -> bool {
        self.room(id).is_some_and(|room| room.running().is_some())
    }

    pub fn running_count(&self) -> usize {
        self.all().filter(|room| room.running().is_some()).count()
    }

    pub fn running_ids(&self) -> impl Iterator<Item = MatchId> {
        self.all().filter_map(|room| Some(room.running()?.id()))
    }

    /// The newest first.
    pub fn running_matches(&self) -> impl Iterator<Item = RunningMatch> {
        self.all().rev().filter_map(|room| {
            let table = room.running()?;
            Some(RunningMatch {
                room: room.id(),
                setup: table.terms().setup,
                names: Seat::BOTH.map(|seat| table.terms().name(seat).clone()),
                moves: table.plies().len(),
                spectators: room.spectator_count(),
                is_public: room.is_public(),
            })
        })
    }

    fn room(&self, id: RoomId) -> Option<MutexGuard<'_, Room>> {
        self.rooms.get(&id).map(|room| lock(room))
    }

    fn all(&self) -> impl DoubleEndedIterator<Item = MutexGuard<'_, Room>> {
        self.rooms.values().map(|room| lock(room))
    }

    /// Also those that are waiting for a match, or for the next.
    fn held_by(&self, player: &PlayerId) -> Vec<RoomId> {
        self.all().filter(|room| room.is_held_by(player)).map(|room| room.id()).collect()
    }

    fn add(&mut self, now: Timestamp, build: impl FnOnce(RoomId, Identity) -> Room) -> RoomId {
        self.last_id += 1;
        let id = RoomId(self.last_id);
        let mut room = build(id, self.identity.clone());
        room.draw_lots(&mut self.rng);
        self.by_secret.extend(room.secrets().all().map(|secret| (secret, id)));
        self.by_match.extend(room.match_ids().into_iter().flatten().map(|known| (known, id)));
        self.rooms.insert(id, Box::new(Mutex::new(room)));
        self.in_room(id, now, |_| {});
        id
    }

    fn tell_slow_limit(&mut self, id: RoomId) {
        if let Some(mut room) = self.room(id) {
            let has_room = room.owners().all(|player| self.games.has_room_for_slow_game(player));
            room.next_may_be_slow = has_room;
        }
    }

    /// Lets something happen in a room, and then sends its mail and keeps the indexes true.
    fn in_room(&mut self, id: RoomId, now: Timestamp, happening: impl FnOnce(&mut Room)) {
        let Some(mut room) = self.rooms.get(&id).map(|room| lock(room)) else {
            return;
        };
        let before = room.match_ids();
        room.happen(self.is_behind, self.wall, now, happening);
        while let Some(mail) = room.poll_mail(&self.blocks) {
            self.out.push(mail);
        }
        let after = if room.is_closed() { [None; 2] } else { room.match_ids() };
        if after != before {
            for old in before.iter().flatten() {
                self.by_match.remove(old);
            }
            self.by_match.extend(after.into_iter().flatten().map(|new| (new, id)));
        }
        let game = room.update_summary().then(|| room.indexed());
        match room.absent_host() {
            Some(origin) => self.unattended.insert(id, origin),
            None => self.unattended.remove(&id),
        };
        let freed = room.is_closed().then(|| room.secrets());
        drop(room);
        if let Some(secrets) = freed {
            for secret in secrets.all() {
                self.by_secret.remove(&secret);
            }
            self.rooms.remove(&id);
        }
        if let Some(game) = game {
            self.note_game(id, game);
        }
    }
}
