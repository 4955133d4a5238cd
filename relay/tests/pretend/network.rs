//! The links between the players and the relay. As with QUIC, what arrives is complete and in order.

use std::collections::{BTreeMap, VecDeque};

use visavis_protocol::{Answer, Message, Request};
use visavis_session::LinkId;
use visavis_table::{Millis, PublicKey, Timestamp};

use crate::world::DEVICES;

pub const UP: usize = 0;
pub const DOWN: usize = 1;

pub enum Packet {
    Call(PublicKey, Request),
    Answer(Answer),
    Message(Message),
    Close,
}

impl Packet {
    /// The step of starting, ending or rematching that this is.
    fn step(&self) -> Option<&'static str> {
        Some(match self {
            Self::Call(..) => "call",
            Self::Message(Message::FromLobby(_)) => "lobby",
            Self::Message(Message::Ready(_)) => "ready",
            Self::Message(Message::Proposal(_)) => "proposal",
            Self::Message(Message::Agreement(_)) => "agreement",
            Self::Message(Message::Entries(..)) => "entry",
            Self::Message(Message::Ending(..)) => "ending",
            Self::Message(Message::Ruling(..)) => "ruling",
            Self::Message(Message::Rematch(..)) => "rematch",
            _ => return None,
        })
    }
}

struct Wire {
    player: usize,
    flights: [VecDeque<(Timestamp, Packet)>; 2],
}

#[derive(Default)]
pub struct Network {
    pub now: Timestamp,
    pub latency: Millis,
    /// By player: until then no call gets through.
    pub offline_until: [Timestamp; DEVICES],
    /// By player and direction: until then packets queue up.
    pub stalled_until: [[Timestamp; 2]; DEVICES],
    /// What has been set going since this was last emptied.
    pub steps: Vec<&'static str>,
    wires: BTreeMap<LinkId, Wire>,
    last_id: u64,
}

impl Network {
    /// What the next call will be known as.
    pub fn next_link(&self) -> LinkId {
        LinkId(self.last_id + 1)
    }

    pub fn dial(&mut self, player: usize, call: Packet) -> LinkId {
        let id = self.next_link();
        self.last_id = id.0;
        if self.now >= self.offline_until[player] {
            self.wires.insert(id, Wire { player, flights: Default::default() });
            self.send(id, UP, call);
        }
        id
    }

    pub fn send(&mut self, id: LinkId, way: usize, packet: Packet) {
        if let Some(wire) = self.wires.get_mut(&id) {
            self.steps.extend(packet.step());
            wire.flights[way].push_back((self.now + self.latency, packet));
        }
    }

    /// The next packet for the relay, or for this player.
    pub fn receive(&mut self, player: Option<usize>) -> Option<(LinkId, Packet)> {
        let way = if player.is_some() { DOWN } else { UP };
        let (id, packet) = self.wires.iter_mut().find_map(|(id, wire)| {
            let is_open = player.is_none_or(|it| it == wire.player) && self.now >= self.stalled_until[wire.player][way];
            let (_, packet) = wire.flights[way].pop_front_if(|(at, _)| is_open && *at <= self.now)?;
            Some((*id, packet))
        })?;
        if matches!(packet, Packet::Close) {
            self.wires.remove(&id);
        }
        Some((id, packet))
    }

    /// Of one player, or of all. Whatever is on its way is lost, and nobody is told.
    pub fn cut(&mut self, player: Option<usize>) {
        self.wires.retain(|_, wire| player.is_some_and(|it| it != wire.player));
    }
}
