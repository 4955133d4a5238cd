//! Players and spectators that speak the real protocol over real connections, heartbeats included,
//! but keep nothing on disk and check nothing, so that the relay is what gets measured.

use std::{
    net::SocketAddr,
    time::{Duration, Instant},
};

use tokio::{
    sync::{mpsc, watch},
    time::{Interval, MissedTickBehavior, interval_at},
};
use visavis_client::now;
use visavis_net::{
    Answer, Denial, Endpoint, HEARTBEAT, LinkSender, Message, NetError, RELAY_HEARTBEAT, Request, RoomCode, Secret,
    Status, Versions,
};
use visavis_rules::{Kind, Move, Options, Point, Variant};
use visavis_table::{Identity, Name, Player, Proposal, PublicKey, Seat, Series, Setup, Starter, Table, Terms};

type Inbox = mpsc::Sender<(Seat, Result<Message, NetError>)>;

#[derive(Clone)]
pub struct Dialer {
    identity: Identity,
    name: Name,
    endpoint: Endpoint,
    relay: SocketAddr,
    key: PublicKey,
}

impl Dialer {
    pub fn new(relay: SocketAddr, key: PublicKey) -> Self {
        let identity = Identity::from_secret(rand::random());
        let endpoint = Endpoint::for_dialing(&identity, &[relay]).expect("a socket");
        Self { identity, name: "Load".parse().expect("a valid name"), endpoint, relay, key }
    }

    async fn connect(&self, request: Request, seat: Seat, inbox: Inbox) -> Result<LinkSender, NetError> {
        let mut link = self.endpoint.dial(&[self.relay], Some(self.key)).await?;
        link.greet(Versions::OURS).await?;
        link.send(&request).await?;
        match link.receive().await? {
            Answer::Relayed => Ok(link.run(None, inbox, move |received| (seat, received))),
            Answer::Denied(Denial::CannotOpen) => Err(NetError::NoAnswer),
            answer => panic!("the relay answered {answer:?}"),
        }
    }
}

/// Real programs are not in step with each other.
fn heartbeat(millis: u32) -> Interval {
    let period = Duration::from_millis(millis.into());
    let mut beats = interval_at((Instant::now() + period.mul_f64(rand::random())).into(), period);
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    beats
}

/// Both seats of one match.
pub struct Pair {
    pub code: RoomCode,
    pub table: Table,
    identity: Identity,
    links: [LinkSender; 2],
    inbox: mpsc::Receiver<(Seat, Result<Message, NetError>)>,
    beats: Interval,
}

impl Pair {
    pub async fn sit_down(dialer: &Dialer) -> Result<Self, NetError> {
        let variant = Variant::new(Kind::Gomoku, Options::default()).expect("valid options");
        let setup = Setup { starter: Starter::Seat(Seat::Zero), ..Setup::new(variant) };
        let ((sender, inbox), identity) = (mpsc::channel(16), dialer.identity.clone());
        let open = async || {
            let code = RoomCode::random();
            let request = Request::Open { name: dialer.name.clone(), setup, code, watch: Secret::random() };
            dialer.connect(request, Seat::Zero, sender.clone()).await.map(|link| (link, code))
        };
        // Among 5,000 random codes, two are the same in one run of twelve.
        let (host, code) = match open().await {
            Err(_) => open().await?,
            opened => opened?,
        };
        let guest = dialer
            .connect(Request::Join { name: dialer.name.clone(), secret: Some(code.into()) }, Seat::One, sender)
            .await?;

        let players = Seat::BOTH.map(|_| Player::new(&identity, dialer.name.clone(), rand::random()));
        let terms = Terms { timekeeper: Some(dialer.key), ..Terms::new(setup, players.into(), Series::default()) };
        let agreement = Proposal::new(&terms, &identity).countersign(&identity);
        guest.send(Message::Agreement(agreement.clone()));
        let table = Table::new(agreement, now()).expect("valid terms");
        let mut pair = Self { code, table, identity, links: [host, guest], inbox, beats: heartbeat(RELAY_HEARTBEAT) };
        while !matches!(pair.next().await?, (Seat::Zero, Message::Agreement(_))) {}
        Ok(pair)
    }

    /// Keeps both links alive until `until` is done.
    pub async fn idle<T>(&mut self, until: impl Future<Output = T>) -> Result<T, NetError> {
        let mut until = std::pin::pin!(until);
        loop {
            tokio::select! {
                done = &mut until => return Ok(done),
                next = self.next() => drop(next?),
            }
        }
    }

    /// Makes the next move, and gives the time until the opponent has it. Cells in reading order
    /// alternate in color, so the first 60 make no five.
    pub async fn play(&mut self) -> Result<Duration, NetError> {
        let ply = self.table.length() as u8;
        let (mover, mv) = (Seat::BOTH[usize::from(ply % 2)], Move::Place(Point::new(ply % 15, ply / 15)));
        let entry = self.table.write_move(mover, mv, &self.identity, now()).expect("a legal move");
        let (signed, sent) = (entry.signed().clone(), Instant::now());
        self.links[mover.index()].send(Message::Entries(self.table.id(), vec![signed.clone()]));
        self.table.commit(entry, now());
        loop {
            if let (seat, Message::Entries(_, entries)) = self.next().await?
                && seat != mover
                && entries.contains(&signed)
            {
                return Ok(sent.elapsed());
            }
        }
    }

    async fn next(&mut self) -> Result<(Seat, Message), NetError> {
        loop {
            tokio::select! {
                Some((seat, received)) = self.inbox.recv() => return Ok((seat, received?)),
                _ = self.beats.tick() => self.links.iter().for_each(|link| link.send(Message::Status(Some(Status::of(&self.table, now()))))),
            }
        }
    }
}

/// Connects, and then reports in the background when each move arrives.
pub async fn spectate(
    dialer: &Dialer,
    code: RoomCode,
    status: watch::Receiver<Status>,
    arrivals: mpsc::UnboundedSender<Instant>,
) -> Result<(), NetError> {
    let (sender, mut inbox) = mpsc::channel(16);
    let link = dialer
        .connect(Request::Watch { name: dialer.name.clone(), secret: Some(code.into()) }, Seat::Zero, sender)
        .await?;
    tokio::spawn(async move {
        let (mut beats, mut length) = (heartbeat(HEARTBEAT), 0);
        loop {
            tokio::select! {
                received = inbox.recv() => match received {
                    Some((_, Ok(Message::Entries(_, entries)))) if entries[0].peek().is_ok_and(|entry| entry.number == length) => {
                        length += 1;
                        let _ = arrivals.send(Instant::now());
                    }
                    Some((_, Ok(_))) => {}
                    _ => return,
                },
                _ = beats.tick() => link.send(Message::Status(Some(*status.borrow()))),
            }
        }
    });
    Ok(())
}
