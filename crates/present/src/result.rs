//! Who has won, why, and how the series stands.

use visavis_rules::{Color, Five, Foul, Game, Outcome, Reason, Score};
use visavis_session::{Holder, MatchView};
use visavis_table::{Name, Seat, Verdict};

/// A result in a word or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Headline<'a> {
    YouWin,
    Wins(&'a Name),
    /// Nothing that the loser has signed confirms it.
    ClaimsWin(&'a Name),
    Draw,
    Aborted,
    /// A game alone has ended.
    Over,
}

impl<'a> Headline<'a> {
    /// For whoever holds this copy of the match.
    pub fn new(view: &'a MatchView, verdict: &Verdict) -> Self {
        match verdict.winner {
            Some(seat) if view.holder == Holder::Seat(seat) => Self::YouWin,
            _ => Self::for_onlookers(view, verdict),
        }
    }

    /// For those to whom nobody is "you".
    pub fn for_onlookers(view: &'a MatchView, verdict: &Verdict) -> Self {
        match verdict.winner {
            Some(seat) if verdict.one_sided => Self::ClaimsWin(view.name(seat)),
            Some(seat) => Self::Wins(view.name(seat)),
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

/// Each player's score, Black's first. Empty if the game counts nothing.
pub(crate) fn counts(game: &Game) -> Vec<u16> {
    Color::BOTH.into_iter().filter_map(|color| game.score(color)).map(Score::count).collect()
}

/// How the matches between two players stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
