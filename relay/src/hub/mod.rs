//! The relay's one event loop: it owns every link and room and the lobby, and carries messages between them.

mod admission;
mod effects;
mod memory;
mod operator;

use std::{collections::HashMap, pin::pin, time::Duration};

use memory::Ebb;
pub use operator::{Call, Connection, Match, Order, Overview, Subject};
use tokio::{sync::mpsc, task::JoinSet};
use visavis_client::{LinkId, now};
use visavis_net::{Bye, Caller, FromLobby, LinkSender, Message, NetError, SILENCE, Secret};
use visavis_table::{Identity, MatchId, Password, Timestamp};

use crate::{
    RelayError,
    chronicle::Chronicle,
    database::{Database, Report},
    directory::{Directory, Who},
    door::Limits,
    lobby::{Lobby, PasswordOutcome},
    queue::Queue,
    room::{Room, RoomId},
    telnet::FromTelnet,
};

/// Links and rooms are looked after in this many turns a second, so that no move waits behind all of them.
const TURNS: u64 = 20;

type Received = (LinkId, Result<Message, NetError>);

/// Everything that the hub listens to, besides its links.
pub struct Sources<Stop> {
    pub callers: mpsc::Receiver<Result<Caller, NetError>>,
    pub telnet: mpsc::UnboundedReceiver<FromTelnet>,
    pub reports: mpsc::UnboundedReceiver<Report>,
    pub operator: mpsc::Receiver<Call>,
    pub stop: Stop,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Room(RoomId),
    Queue,
    Lobby,
}

struct Member {
    sender: LinkSender,
    who: Who,
    heard: Timestamp,
    place: Place,
    is_telnet: bool,
}

pub struct Hub {
    identity: Identity,
    club_password: Option<Password>,
    database: Database,
    limits: Limits,
    chronicle: Chronicle,
    inbox: (mpsc::Sender<Received>, mpsc::Receiver<Received>),
    members: HashMap<LinkId, Member>,
    /// Boxed, because a room is large and a hash table has many empty slots.
    rooms: HashMap<RoomId, Box<Room>>,
    by_secret: HashMap<Secret, RoomId>,
    by_match: HashMap<MatchId, RoomId>,
    queue: Queue,
    lobby: Lobby,
    hashing: JoinSet<(LinkId, PasswordOutcome)>,
    ebb: Ebb,
    last_id: u64,
    stopping: bool,
}

impl Hub {
    pub fn new(
        identity: Identity,
        club_password: Option<Password>,
        database: Database,
        directory: Directory,
        limits: Limits,
    ) -> Self {
        Self {
            identity,
            club_password,
            database,
            lobby: Lobby::new(directory, limits.capacity.max_tables),
            limits,
            chronicle: Chronicle::default(),
            inbox: mpsc::channel(1024),
            members: HashMap::new(),
            rooms: HashMap::new(),
            by_secret: HashMap::new(),
            by_match: HashMap::new(),
            queue: Queue::default(),
            hashing: JoinSet::new(),
            ebb: Ebb::default(),
            last_id: 0,
            stopping: false,
        }
    }

    pub async fn run(mut self, sources: Sources<impl Future<Output = ()>>) -> Result<(), RelayError> {
        let Sources { mut callers, mut telnet, mut reports, mut operator, stop } = sources;
        let (mut ticks, mut turn) = (tokio::time::interval(Duration::from_millis(1000 / TURNS)), 0);
        ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        let (mut stop, mut outcome) = (pin!(stop), Ok(()));
        while !self.stopping && outcome.is_ok() {
            tokio::select! {
                Some((link, received)) = self.inbox.1.recv() => self.receive(link, received),
                Some(caller) = callers.recv() => match caller {
                    Ok(caller) => self.admit(caller),
                    Err(error) => tracing::info!(%error, "turned away"),
                },
                Some(news) = telnet.recv() => self.hear_telnet(news),
                Some(report) = reports.recv() => outcome = self.take_report(report),
                Some(Ok((link, hashed))) = self.hashing.join_next() => {
                    self.in_lobby(|lobby| lobby.take_password_outcome(link, hashed, now()));
                }
                Some(call) = operator.recv() => self.answer_operator(call),
                _ = ticks.tick() => {
                    turn = (turn + 1) % TURNS;
                    self.tick(turn);
                }
                () = &mut stop => self.stopping = true,
            }
        }
        tracing::info!(connections = self.members.len(), "shutting down");
        let farewells = self.members.into_values().map(|member| {
            member.sender.send(Message::Bye(Bye::RelayStopping));
            member.sender.finish()
        });
        farewells.collect::<JoinSet<_>>().join_all().await;
        self.database.close();
        outcome
    }

    fn receive(&mut self, link: LinkId, received: Result<Message, NetError>) {
        let Some(member) = self.members.get_mut(&link) else {
            return;
        };
        let now = now();
        let silence = now.since(std::mem::replace(&mut member.heard, now));
        match (received, member.place) {
            (Err(error), _) => self.disconnect(link, &error.to_string()),
            (Ok(message), Place::Room(room)) => self.in_room(room, |room| room.receive(link, message, silence, now)),
            (Ok(Message::ToLobby(request)), Place::Lobby) => self.in_lobby(|lobby| lobby.receive(link, *request, now)),
            (Ok(Message::Bye(_)), _) => self.disconnect(link, "left"),
            (Ok(_), _) => member.sender.send(Message::Status(None)),
        }
    }

    fn take_report(&mut self, report: Report) -> Result<(), RelayError> {
        match report {
            Report::Committed(room) => self.in_room(room, Room::note_commit),
            Report::Recalled(caller, stored) => self.admit_recalled(*caller, stored),
            Report::Rerated(rerating) => self.in_lobby(|lobby| lobby.rerate(rerating, now())),
            Report::Answer(link, messages) => {
                messages.into_iter().chain([FromLobby::Done.into()]).for_each(|message| self.send(link, message));
            }
            Report::Acknowledged(done) => _ = done.send(()),
            // Carrying on would mean announcing what is not saved. The players lose nothing.
            Report::Failed(error) => return Err(error.into()),
        }
        Ok(())
    }

    fn tick(&mut self, turn: u64) {
        let now = now();
        let is_silent =
            |(link, member): &(&LinkId, &Member)| link.0 % TURNS == turn && now.since(member.heard) >= SILENCE;
        let silent: Vec<LinkId> = self.members.iter().filter(is_silent).map(|(link, _)| *link).collect();
        silent.into_iter().for_each(|link| self.disconnect(link, "silent"));
        for id in self.rooms.keys().copied().filter(|id| id.0 % TURNS == turn).collect::<Vec<_>>() {
            self.in_room(id, |room| room.tick(now));
        }
        self.in_lobby(|lobby| lobby.tick(|link| link.0 % (TURNS / 2) == turn % (TURNS / 2), now));
        if turn == 0 {
            self.limits.forget_the_idle(now);
            self.give_back_memory();
            self.queue.widen(&self.lobby.directory, now).into_iter().for_each(|pair| self.seat_pair(pair));
        }
    }

    fn send(&self, link: LinkId, message: Message) {
        if let Some(member) = self.members.get(&link) {
            member.sender.send(message);
        }
    }

    fn disconnect(&mut self, link: LinkId, cause: &str) {
        let Some(member) = self.members.remove(&link) else {
            return;
        };
        self.chronicle.disconnected(link, &member.who, cause);
        (!member.is_telnet).then(|| self.limits.leave(member.who.origin));
        tokio::spawn(member.sender.finish());
        match member.place {
            Place::Room(room) => self.in_room(room, |room| room.lose(link, now())),
            Place::Queue => self.queue.leave(link),
            Place::Lobby => self.in_lobby(|lobby| lobby.leave(link, now())),
        }
    }

    fn dismiss(&mut self, link: LinkId, bye: Bye) {
        self.send(link, Message::Bye(bye));
        self.disconnect(link, if bye == Bye::Replaced { "replaced by a new link" } else { "removed by the operator" });
    }
}
