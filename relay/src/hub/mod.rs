//! The relay's one event loop: it owns every link and room, and carries messages between them.

mod admission;

use std::{
    collections::{HashMap, VecDeque},
    pin::pin,
    time::Duration,
};

use tokio::{sync::mpsc, task::JoinSet};
use visavis_client::{LinkId, now};
use visavis_net::{Bye, Endpoint, LinkSender, Message, NetError, SILENCE, Secret};
use visavis_table::{Identity, MatchId, PublicKey, Setup, Timestamp};

use crate::{
    RelayError,
    database::{Database, Job, Report},
    door::{Limits, Origin},
    room::{Effect, Room, RoomId},
};

const MAX_HANDSHAKES: usize = 256;

/// Links and rooms are looked after in this many turns a second, so that no move waits behind all of them.
const TURNS: u64 = 20;

type Received = (LinkId, Result<Message, NetError>);

struct Member {
    sender: LinkSender,
    origin: Origin,
    key: PublicKey,
    heard: Timestamp,
    /// None while they wait for a quick match.
    room: Option<RoomId>,
}

pub struct Hub {
    identity: Identity,
    database: Database,
    limits: Limits,
    inbox: (mpsc::Sender<Received>, mpsc::Receiver<Received>),
    members: HashMap<LinkId, Member>,
    rooms: HashMap<RoomId, Room>,
    by_secret: HashMap<Secret, RoomId>,
    by_match: HashMap<MatchId, RoomId>,
    /// In order of arrival.
    seekers: VecDeque<(LinkId, Setup)>,
    last_id: u64,
}

impl Hub {
    pub fn new(identity: Identity, database: Database, limits: Limits) -> Self {
        Self {
            identity,
            database,
            limits,
            inbox: mpsc::channel(1024),
            members: HashMap::new(),
            rooms: HashMap::new(),
            by_secret: HashMap::new(),
            by_match: HashMap::new(),
            seekers: VecDeque::new(),
            last_id: 0,
        }
    }

    pub async fn run(
        mut self,
        endpoint: Endpoint,
        mut reports: mpsc::UnboundedReceiver<Report>,
        stop: impl Future<Output = ()>,
    ) -> Result<(), RelayError> {
        let (mut callers, mut stop) = (endpoint.callers(MAX_HANDSHAKES), pin!(stop));
        let (mut ticks, mut turn) = (tokio::time::interval(Duration::from_millis(1000 / TURNS)), 0);
        ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        let outcome = loop {
            tokio::select! {
                Some((link, received)) = self.inbox.1.recv() => self.receive(link, received),
                Some(caller) = callers.recv() => match caller {
                    Ok((link, request)) => self.admit(link, request),
                    Err(error) => tracing::info!(%error, "turned away"),
                },
                Some(report) = reports.recv() => match report {
                    Report::Committed(room) => self.in_room(room, Room::note_commit),
                    Report::Recalled(caller, stored) => self.admit_recalled(caller.0, &caller.1, stored),
                    // Carrying on would mean announcing what is not saved. The players lose nothing.
                    Report::Failed(error) => break Err(error.into()),
                },
                _ = ticks.tick() => {
                    turn = (turn + 1) % TURNS;
                    self.tick(turn);
                }
                () = &mut stop => break Ok(()),
            }
        };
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
        let silence = now().since(std::mem::replace(&mut member.heard, now()));
        match (received, member.room) {
            (Ok(message), Some(room)) => self.in_room(room, |room| room.receive(link, message, silence, now())),
            (Ok(Message::Bye(_)), None) => self.disconnect(link, "cancelled"),
            (Ok(_), None) => member.sender.send(Message::Status(None)),
            (Err(error), _) => self.disconnect(link, &error.to_string()),
        }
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
        if turn == 0 {
            self.limits.forget_the_idle(now);
        }
    }

    fn disconnect(&mut self, link: LinkId, cause: &str) {
        let Some(member) = self.members.remove(&link) else {
            return;
        };
        tracing::info!(link = link.0, cause, "disconnected");
        self.limits.leave(member.origin);
        tokio::spawn(member.sender.finish());
        match member.room {
            Some(room) => self.in_room(room, |room| room.lose(link, now())),
            None => self.seekers.retain(|(seeker, _)| *seeker != link),
        }
    }

    /// Lets something happen in a room, and carries out what follows from it.
    fn in_room(&mut self, id: RoomId, happening: impl FnOnce(&mut Room)) {
        let Some(room) = self.rooms.get_mut(&id) else {
            return;
        };
        let before = room.match_ids();
        happening(room);
        if room.match_ids() != before {
            before.into_iter().flatten().for_each(|old| _ = self.by_match.remove(&old));
            self.by_match.extend(room.match_ids().into_iter().flatten().map(|new| (new, id)));
        }
        room.take_jobs().for_each(|job: Job| self.database.submit(job));
        let effects = room.take_effects();
        if room.is_closed()
            && let Some(room) = self.rooms.remove(&id)
        {
            room.match_ids().into_iter().flatten().for_each(|old| _ = self.by_match.remove(&old));
            room.secrets().for_each(|secret| _ = self.by_secret.remove(&secret));
        }
        for effect in effects {
            match effect {
                Effect::Send(link, message) => {
                    if let Some(member) = self.members.get(&link) {
                        member.sender.send(message);
                    }
                }
                Effect::Drop(link, cause) => self.disconnect(link, cause),
            }
        }
    }
}
