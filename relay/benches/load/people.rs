//! Players, spectators and lobby visitors. They speak the real protocol, but keep nothing on disk and check nothing,
//! so that the relay is what gets measured.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use tokio::time::Instant;
use visavis_net::LinkSender;
use visavis_protocol::{
    ENTRIES_A_PAGE, FromLobby, HEARTBEAT, Message, Query, RELAY_HEARTBEAT, Request, RoomCode, Secret, ToLobby,
};
use visavis_table::{Millis, Name, Seat, Setup};

use crate::{
    line::{Dialer, Part, millis},
    script::{Script, name},
    tally::{Delivery, Scoreboard},
};

/// Between two moves of a match, on average, at an ordinary load.
pub const USUAL_PAUSE: Millis = 2000;

/// Between two things that a visitor does, on average.
const VISITOR_PAUSE: Millis = 30_000;

pub struct Game {
    number: usize,
    code: RoomCode,
    script: Script,
    /// Whether seat 0 sends all the moves at once, which leaves the generator almost nothing to do.
    is_sent_whole: bool,
    /// When each move was made.
    sent: Vec<OnceLock<Instant>>,
    was_cut_short: OnceLock<()>,
}

impl Game {
    pub fn new(number: usize, code: RoomCode, script: Script, is_sent_whole: bool) -> Arc<Self> {
        let sent = vec![OnceLock::new(); script.entries.len()];
        Arc::new(Self { number, code, script, is_sent_whole, sent, was_cut_short: OnceLock::new() })
    }

    pub async fn seat_players(self: &Arc<Self>, dialer: &Dialer, scoreboard: &Arc<Scoreboard>) {
        let open = Request::Open { name: name(), setup: self.script.setup, code: self.code, watch: Secret::random() };
        let mut host = dialer.connect(&open).await;
        let mut guest = dialer.connect(&Request::Join { name: name(), secret: Some(self.code.into()) }).await;
        guest.send(&Message::Agreement(self.script.agreement.clone())).await.expect("a link");
        while !matches!(host.receive().await.expect("a link"), Message::Agreement(_)) {}
        for (seat, link) in Seat::BOTH.into_iter().zip([host, guest]) {
            dialer.keep_up(Attendee::new(self, Some(seat), scoreboard), link, scoreboard);
        }
    }

    pub async fn add_spectator(self: &Arc<Self>, dialer: &Dialer, scoreboard: &Arc<Scoreboard>) {
        let spectator = Attendee::new(self, None, scoreboard);
        let link = dialer.connect(&spectator.return_request()).await;
        dialer.keep_up(spectator, link, scoreboard);
    }
}

/// A player, or without a seat a spectator.
struct Attendee {
    game: Arc<Game>,
    seat: Option<Seat>,
    /// How many entries they have.
    length: usize,
    turn_began: Instant,
    /// For when the signed pauses no longer count.
    calm_pause: Duration,
    scoreboard: Arc<Scoreboard>,
}

impl Attendee {
    fn new(game: &Arc<Game>, seat: Option<Seat>, scoreboard: &Arc<Scoreboard>) -> Self {
        let scoreboard = scoreboard.clone();
        Self { game: game.clone(), seat, length: 0, turn_began: Instant::now(), calm_pause: Duration::ZERO, scoreboard }
    }

    fn send_from(&self, first: usize, link: &LinkSender) {
        let page = self.game.script.entries[first..self.length].iter().take(ENTRIES_A_PAGE);
        link.send(Message::Entries(self.game.script.id(), page.cloned().collect()));
    }

    fn take_entry(&mut self) {
        let sent = *self.game.sent[self.length].get().expect("a move that has been made");
        self.length += 1;
        self.turn_began = Instant::now();
        self.calm_pause = millis(rand::random_range(0..=2 * USUAL_PAUSE));
        let mut tally = self.scoreboard.tally();
        match self.seat {
            Some(_) => tally.deliveries.push(Delivery { game: self.game.number, sent, arrived: self.turn_began }),
            None => tally.spectator_waits.push(self.turn_began - sent),
        }
    }
}

impl Part for Attendee {
    fn heartbeat_interval(&self) -> Millis {
        if self.seat.is_some() { RELAY_HEARTBEAT } else { HEARTBEAT }
    }

    fn heartbeat(&self) -> Message {
        Message::Status(Some(self.game.script.status(self.length, self.turn_began.elapsed())))
    }

    fn return_request(&self) -> Request {
        match self.seat {
            Some(seat) => Request::Return { id: self.game.script.id(), previous: None, seat },
            None => Request::Watch { name: name(), secret: Some(self.game.code.into()) },
        }
    }

    fn hear(&mut self, message: Message, link: &LinkSender) {
        match message {
            Message::Entries(_, entries) => {
                for entry in entries {
                    if self.game.script.entries.get(self.length) == Some(&entry) {
                        self.take_entry();
                    }
                }
            }
            Message::Status(Some(theirs)) if self.seat.is_some() && (theirs.length as usize) < self.length => {
                self.send_from(theirs.length as usize, link);
            }
            Message::Ruling(..) if self.game.sent.last().is_some_and(|last| last.get().is_none()) => {
                self.scoreboard.tally().cut_short += usize::from(self.game.was_cut_short.set(()).is_ok());
            }
            Message::Lag { owed, .. } if !self.scoreboard.is_calm() => {
                let mut tally = self.scoreboard.tally();
                tally.most_lag_charged = tally.most_lag_charged.max(owed);
            }
            _ => {}
        }
    }

    fn due(&self, start: Instant) -> Option<Instant> {
        let mover = if self.game.is_sent_whole { Seat::Zero } else { Seat::BOTH[self.length % 2] };
        let signed_pause = *self.game.script.pauses.get(self.length).filter(|_| self.seat == Some(mover))?;
        Some(self.turn_began.max(start) + if self.scoreboard.is_calm() { self.calm_pause } else { signed_pause })
    }

    fn act(&mut self, link: &LinkSender) {
        let first = self.length;
        self.length = if self.game.is_sent_whole { self.game.sent.len() } else { first + 1 };
        self.turn_began = Instant::now();
        for sent in &self.game.sent[first..self.length] {
            sent.get_or_init(|| self.turn_began);
        }
        self.scoreboard.tally().moves_made += self.length - first;
        self.send_from(first, link);
    }

    fn note_drop(&self) {
        let mut tally = self.scoreboard.tally();
        *if self.seat.is_some() { &mut tally.players_dropped } else { &mut tally.others_dropped } += 1;
    }
}

/// Follows the lists of people and tables, and now and then talks, or opens or leaves a table.
pub struct Visitor {
    name: Name,
    setup: Setup,
    deeds: u32,
    /// From the start of the run.
    next_deed: Duration,
    scoreboard: Arc<Scoreboard>,
}

impl Visitor {
    pub async fn enter(number: usize, game: &Game, dialer: &Dialer, scoreboard: &Arc<Scoreboard>) {
        let visitor = Self {
            name: format!("Visitor {number}").parse().expect("a valid name"),
            setup: game.script.setup,
            deeds: rand::random_range(0..3),
            next_deed: millis(rand::random_range(0..VISITOR_PAUSE)),
            scoreboard: scoreboard.clone(),
        };
        let link = dialer.connect(&visitor.return_request()).await;
        dialer.keep_up(visitor, link, scoreboard);
    }
}

fn to_lobby(request: ToLobby) -> Message {
    Message::from(request)
}

impl Part for Visitor {
    fn heartbeat_interval(&self) -> Millis {
        RELAY_HEARTBEAT
    }

    fn heartbeat(&self) -> Message {
        Message::Status(None)
    }

    fn return_request(&self) -> Request {
        Request::Enter { name: self.name.clone(), insist: false }
    }

    fn hear(&mut self, message: Message, link: &LinkSender) {
        if matches!(message, Message::FromLobby(news) if matches!(*news, FromLobby::You(_))) {
            let lists = vec![Query::People { only_free: false, page: 0 }, Query::Tables { game: None, page: 0 }];
            link.send(to_lobby(ToLobby::Follow(lists)));
        }
    }

    fn due(&self, start: Instant) -> Option<Instant> {
        Some(start + self.next_deed)
    }

    fn act(&mut self, link: &LinkSender) {
        link.send(to_lobby(match self.deeds % 3 {
            0 => ToLobby::Open(self.setup),
            1 => ToLobby::Stand,
            _ => ToLobby::Say("Anybody for a game?".parse().expect("a valid line")),
        }));
        self.deeds += 1;
        self.next_deed += millis(rand::random_range(0..2 * VISITOR_PAUSE));
    }

    fn note_drop(&self) {
        self.scoreboard.tally().others_dropped += 1;
    }
}
