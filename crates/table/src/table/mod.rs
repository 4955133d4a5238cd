//! A replica of one match, and what can be read from it.

mod endings;
mod entries;
mod handover;
#[cfg(test)]
mod handover_tests;
mod items;
mod ruling;

use std::sync::Arc;

pub use endings::CheckedEnding;
pub use entries::CheckedEntry;
pub use handover::{CheckedHandover, Handover, MAX_HANDOVERS, SeatChange, SeatConsent};
pub use items::{CheckedItem, Item};
pub use ruling::{CheckedRuling, Ground, Ruling};
use visavis_rules::{Color, Game, Move, Reason, Role};

use crate::{
    Agreement, ChainLink, Clocks, Digest, Ending, Entry, MatchId, Millis, Refusal, Seat, Signed, Starter, Terms,
    Timestamp, keys::Verifier,
};

pub const MAX_ENTRIES: u32 = 20_000;

/// A move that stands, with the state after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    pub seat: Seat,
    pub mv: Move,
    pub game: Game,
    /// By seat; zero in an untimed game.
    pub clocks: [Millis; 2],
}

/// Whose entry comes next. There is one writer at a time, so honest logs cannot fork.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    Move(Seat),
    /// A link of this seat's chain, which its program gives without asking.
    Link(Seat),
}

impl Due {
    pub fn seat(self) -> Seat {
        match self {
            Self::Move(seat) | Self::Link(seat) => seat,
        }
    }
}

/// What the log has established, apart from the moves that stand.
#[derive(Clone, Debug)]
struct Standing {
    starter: Option<Seat>,
    /// Each seat's newest link, and how many it has revealed.
    links: Vec<(ChainLink, u16)>,
    /// A throw that waits for the other seat's link.
    throw: Option<Ply>,
    agreed_draw: bool,
}

#[derive(Clone, Debug)]
pub struct Table {
    agreement: Agreement,
    id: MatchId,
    terms: Terms,
    /// By seat, before any handover.
    signers: Arc<[Verifier]>,
    handovers: Arc<Vec<CheckedHandover>>,
    start: Game,
    log: Vec<Signed<Entry>>,
    head: Digest,
    /// In the order in which they reached this replica.
    endings: Vec<(Signed<Ending>, Ending)>,
    /// With the winner and the reason, unless the log holds those.
    ruling: Option<(Ruling, Option<(Option<Seat>, Reason)>)>,
    plies: Vec<Arc<Ply>>,
    standing: Standing,
    /// The log's length when aborting ceased to be possible.
    committed_at: Option<u32>,
    /// The log's length when each seat had first made a move.
    both_played_at: Option<u32>,
    turn_started: Timestamp,
    /// Stones that one seat places in a row are one decision.
    decision_started: Timestamp,
    /// By seat: lag that comes off the clock, and is signed with the next move.
    lag_owed: [Millis; 2],
    /// When this replica learned that the match is over.
    ended_at: Option<Timestamp>,
}

impl Table {
    pub fn new(agreement: Agreement, now: Timestamp) -> Result<Self, Refusal> {
        let terms = agreement.terms()?;
        let starter = match terms.setup.starter {
            _ if terms.setup.variant.is_solo() => Some(Seat::Zero),
            Starter::Seat(seat) => Some(seat),
            Starter::Random => None,
        };
        let links = terms.players.iter().map(|player| (player.anchor, 0)).collect();
        let id = agreement.id();
        Ok(Self {
            id,
            start: terms.setup.check()?,
            agreement,
            signers: terms.players.iter().map(|player| Verifier::of(player.key)).collect(),
            handovers: Arc::default(),
            terms,
            log: Vec::new(),
            head: id,
            endings: Vec::new(),
            ruling: None,
            plies: Vec::new(),
            standing: Standing { starter, links, throw: None, agreed_draw: false },
            committed_at: None,
            both_played_at: None,
            turn_started: now,
            decision_started: now,
            lag_owed: [0; 2],
            ended_at: None,
        })
    }

    pub fn id(&self) -> MatchId {
        self.id
    }

    pub fn agreement(&self) -> &Agreement {
        &self.agreement
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn log(&self) -> &[Signed<Entry>] {
        &self.log
    }

    pub fn length(&self) -> u32 {
        self.log.len() as u32
    }

    pub fn head(&self) -> Digest {
        self.head
    }

    /// The head when the log was `length` entries long, if it has been.
    pub fn head_at(&self, length: u32) -> Option<Digest> {
        match length.checked_sub(1) {
            Some(last) => self.log.get(last as usize).map(Signed::digest),
            None => Some(self.id),
        }
    }

    pub fn start(&self) -> &Game {
        &self.start
    }

    /// The moves that stand: none that was taken back, and no throw that is still under way.
    pub fn plies(&self) -> &[Arc<Ply>] {
        &self.plies
    }

    pub fn game(&self) -> &Game {
        self.game_after(self.plies.len())
    }

    /// Who moves first, once that is known.
    pub fn starter(&self) -> Option<Seat> {
        self.standing.starter
    }

    /// Who holds `color` in a position of this match.
    pub fn seat_of(&self, game: &Game, color: Color) -> Seat {
        let starter = self.standing.starter.unwrap_or(Seat::Zero);
        match game.role_of(color) {
            Role::Starter => starter,
            Role::Second => starter.other(),
        }
    }

    /// What the match waits for; nothing once it is over.
    pub fn due(&self) -> Option<Due> {
        if self.endings.is_empty() && self.ruling.is_none() { self.due_in_log() } else { None }
    }

    /// When the turn under way began, as this replica saw it.
    pub fn turn_started(&self) -> Timestamp {
        self.turn_started
    }

    /// For a replica that did not see the turn begin when the mover did.
    pub fn set_turn_started(&mut self, started: Timestamp) {
        self.turn_started = started;
    }

    /// When the decision under way began. It may take several turns, as placing an opening's stones does.
    pub fn decision_started(&self) -> Timestamp {
        self.decision_started
    }

    pub fn start_turn_anew(&mut self, now: Timestamp) {
        self.turn_started = now;
        self.decision_started = now;
    }

    /// Leaves so much of the time until `now` out of the turn under way.
    pub fn delay_turn(&mut self, by: Millis, now: Timestamp) {
        self.turn_started = now.min(self.turn_started + by);
        self.decision_started = now.min(self.decision_started + by);
    }

    /// Takes lag off a seat's clock at once. Its next move signs for it, so that every copy comes to agree.
    /// Tells whether that has changed anything.
    pub fn set_lag_owed(&mut self, seat: Seat, lag: Millis) -> bool {
        std::mem::replace(&mut self.lag_owed[seat.index()], lag) != lag
    }

    /// Whether it is a slow game that is running, and needs only one player at a time: the starter has been drawn.
    pub fn is_slow(&self) -> bool {
        self.terms.is_slow() && self.starter().is_some() && self.due().is_some()
    }

    /// Whether each seat has made a move, even one that was taken back.
    pub fn both_have_played(&self) -> bool {
        self.both_played_at.is_some()
    }

    /// The same, when the log was `length` entries long.
    pub fn both_had_played(&self, length: u32) -> bool {
        self.both_played_at.is_some_and(|at| at <= length)
    }

    /// Whose entry the match was waiting for when it ended off the board, or is waiting for now.
    pub fn awaited(&self) -> Option<Seat> {
        self.due_in_log().map(Due::seat)
    }

    pub fn clocks(&self) -> Option<Clocks> {
        self.terms.setup.time.initial()?;
        let remaining = self.standing.throw.as_ref().map_or(self.remaining(), |throw| throw.clocks);
        let remaining = Seat::BOTH.map(|seat| remaining[seat.index()].saturating_sub(self.lag_owed[seat.index()]));
        // After a takeback to the first moves the clock runs too, though the rules charge nothing for those.
        let running = match self.due_in_log() {
            Some(Due::Move(seat)) if self.both_have_played() => Some((seat, self.turn_started)),
            _ => None,
        };
        let clocks = Clocks { remaining, running };
        let Some(ended_at) = self.ended_at else {
            return Some(clocks);
        };
        let mut remaining = Seat::BOTH.map(|seat| clocks.left(seat, ended_at));
        if let Some(flagged) = self.flagged() {
            remaining[flagged.index()] = 0;
        }
        Some(Clocks { remaining, running: None })
    }

    /// Disregards endings off the board: an entry that crossed one on the wire still counts.
    fn due_in_log(&self) -> Option<Due> {
        let Standing { starter, links, throw, agreed_draw } = &self.standing;
        if starter.is_none() {
            Some(Due::Link(if links[0].1 == 0 { Seat::Zero } else { Seat::One }))
        } else if let Some(throw) = throw {
            Some(Due::Link(throw.seat.other()))
        } else if *agreed_draw {
            None
        } else {
            self.game().to_move().map(|color| Due::Move(self.seat_of(self.game(), color)))
        }
    }

    fn game_after(&self, plies: usize) -> &Game {
        self.plies[..plies].last().map_or(&self.start, |ply| &ply.game)
    }

    fn remaining(&self) -> [Millis; 2] {
        self.plies.last().map_or([self.terms.setup.time.initial().unwrap_or(0); 2], |ply| ply.clocks)
    }

    fn both_have_moved(&self) -> bool {
        Seat::BOTH.iter().all(|seat| self.plies.iter().any(|ply| ply.seat == *seat))
    }
}
