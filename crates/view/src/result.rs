//! Who has won, why, and how the series stands.

use visavis_rules::{Color, Five, Foul, Game, Outcome, Point, Reason, Score};
use visavis_session::{Countdown, Holder, MatchView};
use visavis_table::{Ground, Millis, Name, Seat, Verdict};

/// A result in a word or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Headline<'a> {
    YouWin,
    YouLose,
    Wins(&'a Name),
    /// Nothing that the loser has signed confirms it.
    ClaimsWin(&'a Name),
    Draw,
    Aborted,
    CalledOff,
    /// A game alone has ended.
    Over,
}

impl<'a> Headline<'a> {
    /// For whoever holds this copy of the match.
    pub fn new(view: &'a MatchView, verdict: &Verdict) -> Self {
        match verdict.winner {
            Some(seat) if view.holder == Holder::Seat(seat) => Self::YouWin,
            Some(_) if view.holder.seat().is_some() && !verdict.one_sided => Self::YouLose,
            _ => Self::for_onlookers(view, verdict),
        }
    }

    /// For those to whom nobody is "you".
    pub fn for_onlookers(view: &'a MatchView, verdict: &Verdict) -> Self {
        match verdict.winner {
            Some(seat) if verdict.one_sided => Self::ClaimsWin(view.name(seat)),
            Some(seat) => Self::Wins(view.name(seat)),
            None if Ruled::of(view).is_some_and(Ruled::calls_off) => Self::CalledOff,
            None if verdict.outcome.reason == Reason::Aborted => Self::Aborted,
            None if view.terms.setup.variant.is_solo() => Self::Over,
            None => Self::Draw,
        }
    }
}

/// Why a game has ended, with what there is to tell about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause<'a> {
    /// By counting what can be seen: in Reversi the discs, without the empty squares that the record adds.
    Count {
        high: u16,
        low: u16,
    },
    /// The points of a game alone.
    Total(u16),
    Foul(&'a Foul),
    /// The reason says it all.
    Other(Reason),
}

impl<'a> Cause<'a> {
    /// `outcome` may come from off the board, such as a resignation.
    pub fn new(game: &'a Game, outcome: &Outcome) -> Self {
        match (outcome.reason, &counts(game)[..], game.five().and_then(Five::losing_foul)) {
            (Reason::Score, &[black, white], _) => Self::Count { high: black.max(white), low: black.min(white) },
            (Reason::Score, &[total], _) => Self::Total(total),
            (Reason::Foul, _, Some(foul)) => Self::Foul(foul),
            (reason, ..) => Self::Other(reason),
        }
    }
}

/// Reversi's discs being counted out, both colors at the same pace.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CountOut {
    /// Those that have been counted, each with its number.
    pub discs: Vec<(Point, usize)>,
    pub is_running: bool,
}

impl CountOut {
    /// From one disc to the next.
    pub const STEP: Millis = 35;

    /// How long it takes.
    pub fn time(game: &Game) -> Millis {
        let most = Self::new(game, Millis::MAX).discs.into_iter().map(|(_, number)| number).max();
        most.unwrap_or(0) as Millis * Self::STEP
    }

    /// This long after it has begun. Nothing is counted unless the discs have decided the game.
    pub fn new(game: &Game, elapsed: Millis) -> Self {
        let (Some(board), Some(Outcome { reason: Reason::Score, .. })) = (game.board(), game.outcome()) else {
            return Self::default();
        };
        let counted = (elapsed / Self::STEP) as usize;
        let discs =
            |color| board.stones().filter(move |stone| stone.1 == color).map(|(point, _)| point).zip(1..=counted);
        let is_running = Color::BOTH.into_iter().any(|color| board.count(color) > counted);
        Self { discs: Color::BOTH.into_iter().flat_map(discs).collect(), is_running }
    }
}

/// Why a match has ended without anybody playing it out or giving it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Ruled {
    /// Called off before its first position.
    NotStarted,
    /// Called off by the relay before both had moved.
    NoFirstMove,
    /// Called off by the relay, whose own outage has cut a player off.
    Outage,
    /// The relay has found that the loser stayed away, or stopped moving in a rated game without a clock.
    Absence,
    /// The relay has timed the loser.
    Time,
}

impl Ruled {
    pub fn of(view: &MatchView) -> Option<Self> {
        let is_aborted = view.verdict.as_ref()?.outcome.reason == Reason::Aborted;
        match view.ground {
            _ if is_aborted && !view.has_begun => Some(Self::NotStarted),
            Some(Ground::CalledOff) if view.both_have_played => Some(Self::Outage),
            Some(Ground::CalledOff) => Some(Self::NoFirstMove),
            Some(Ground::Away(_)) => Some(Self::Absence),
            Some(Ground::OutOfTime(_)) => Some(Self::Time),
            _ => None,
        }
    }

    pub fn calls_off(self) -> bool {
        matches!(self, Self::NotStarted | Self::NoFirstMove | Self::Outage)
    }
}

/// What a countdown means for whoever holds this copy of the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Deadline {
    /// For the first position to come about.
    Start,
    /// The game is called off after it.
    YourFirstMove,
    TheirFirstMove,
    /// The game is lost after it.
    YourMove,
    TheirMove,
}

impl Deadline {
    /// `view` is the match that was shown last.
    pub fn new(countdown: Countdown, view: Option<&MatchView>) -> Self {
        let Some(view) = view.filter(|view| view.verdict.is_none()) else {
            return Self::Start;
        };
        match (view.holder.plays(countdown.seat), countdown.calls_off) {
            (true, true) => Self::YourFirstMove,
            (false, true) => Self::TheirFirstMove,
            (true, false) => Self::YourMove,
            (false, false) => Self::TheirMove,
        }
    }
}

/// Each player's score, Black's first. Empty if the game counts nothing.
pub fn counts(game: &Game) -> Vec<u16> {
    Color::BOTH.into_iter().filter_map(|color| game.score(color)).map(Score::count).collect()
}

/// How the matches between two players stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeriesStanding {
    /// This match's number, from 1.
    pub round: u32,
    /// None while they are level.
    pub leader: Option<Seat>,
    /// The leader's and the other's: two for a win, and one for a draw.
    pub half_points: [u16; 2],
}

impl SeriesStanding {
    /// None for a game alone.
    pub fn new(view: &MatchView) -> Option<Self> {
        if view.terms.setup.variant.is_solo() {
            return None;
        }
        let points = |seat: Seat| view.series.half_points[seat.index()];
        let leader = Seat::BOTH.into_iter().find(|seat| points(*seat) > points(seat.other()));
        let first = leader.unwrap_or(Seat::Zero);
        let round = u32::from(view.terms.series.played) + 1;
        Some(Self { round, leader, half_points: [points(first), points(first.other())] })
    }
}
