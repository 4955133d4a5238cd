//! A tournament, as its players see it.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use visavis_rules::Variant;
use visavis_table::{ChatText, MatchId, Millis, Name, Setup, TextError, Timestamp};

use crate::{Rating, TableNumber};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TournamentNumber(pub u32);

impl fmt::Display for TournamentNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum System {
    RoundRobin,
    Swiss,
}

impl System {
    pub fn most_players(self) -> u16 {
        match self {
            Self::RoundRobin => 32,
            Self::Swiss => 500,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum TieBreak {
    Buchholz,
    SonnebornBerger,
    Wins,
    Brightwell,
    Discs,
}

impl TieBreak {
    /// Those that may come first, the usual one before the others.
    pub fn choices(system: System, variant: Variant) -> Vec<Self> {
        let usual = if system == System::Swiss { Self::Buchholz } else { Self::SonnebornBerger };
        if variant == Variant::Reversi { vec![usual, Self::Brightwell, Self::Discs] } else { vec![usual] }
    }

    /// This one, and the one that parts those whom it leaves level.
    pub fn with_second(self) -> [Self; 2] {
        let second = match self {
            Self::Buchholz | Self::Wins => Self::SonnebornBerger,
            Self::SonnebornBerger => Self::Wins,
            Self::Brightwell => Self::Discs,
            Self::Discs => Self::Brightwell,
        };
        [self, second]
    }
}

/// What an organizer calls a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "ChatText")]
pub struct TournamentTitle(ChatText);

impl TournamentTitle {
    const MOST_CHARACTERS: usize = 80;

    /// So that a page of tournaments fits a frame.
    const MOST_BYTES: usize = 150;

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl TryFrom<ChatText> for TournamentTitle {
    type Error = TextError;

    fn try_from(text: ChatText) -> Result<Self, TextError> {
        let ends = text.as_str().char_indices().map(|(start, character)| start + character.len_utf8());
        let fitting = ends.take(Self::MOST_CHARACTERS).take_while(|end| *end <= Self::MOST_BYTES).count();
        if fitting < text.as_str().chars().count() { Err(TextError::TooLong(fitting)) } else { Ok(Self(text)) }
    }
}

impl FromStr for TournamentTitle {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        match text.parse::<ChatText>() {
            Err(TextError::TooLong(_)) => Err(TextError::TooLong(Self::MOST_CHARACTERS)),
            text => text?.try_into(),
        }
    }
}

/// What an organizer chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentTerms {
    pub system: System,
    /// The pairings decide who moves first.
    pub setup: Setup,
    /// Of a Swiss. Without, it has as many as it takes to find a winner.
    pub rounds: Option<u16>,
    /// Between rounds, in seconds.
    pub pause: u16,
    /// From its creation. Without, it starts on the organizer's word.
    pub starts_in: Option<Millis>,
    /// The first of the two. Without, it is the system's usual one.
    pub tie_break: Option<TieBreak>,
}

impl TournamentTerms {
    pub const MOST_ROUNDS: u16 = 20;
    pub const LONGEST_PAUSE: u16 = 3600;
    pub const LONGEST_NOTICE: Millis = 30 * 24 * 60 * 60 * 1000;

    pub fn new(system: System, setup: Setup) -> Self {
        Self { system, setup, rounds: None, pause: 30, starts_in: None, tie_break: None }
    }

    /// In their order.
    pub fn tie_breaks(&self) -> [TieBreak; 2] {
        self.tie_break.unwrap_or_else(|| TieBreak::choices(self.system, self.setup.variant)[0]).with_second()
    }

    /// Whether the tie-break goes with the system and the game.
    pub fn has_fitting_tie_break(&self) -> bool {
        self.tie_break.is_none_or(|it| TieBreak::choices(self.system, self.setup.variant).contains(&it))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum TournamentState {
    Open,
    Running,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentCard {
    pub number: TournamentNumber,
    pub title: Option<TournamentTitle>,
    pub system: System,
    pub tie_breaks: [TieBreak; 2],
    pub setup: Setup,
    pub organizer: Name,
    pub state: TournamentState,
    /// The latest that has been paired, counted from 1.
    pub round: u16,
    /// None until it is known.
    pub rounds: Option<u16>,
    pub players: u16,
    /// When it starts, or its next games do.
    pub starts_at: Option<Timestamp>,
    /// Of a finished one: who is first, and how many share that place.
    pub winner: Option<(Name, u16)>,
}

impl TournamentCard {
    /// Whether somebody new may still enter.
    pub fn takes_entries(&self) -> bool {
        match self.state {
            TournamentState::Open => true,
            TournamentState::Running => self.system == System::Swiss && Some(self.round) < self.rounds,
            TournamentState::Finished => false,
        }
    }
}

/// Rounds and boards count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardNumber {
    pub tournament: TournamentNumber,
    pub round: u16,
    pub board: u16,
}

/// From the side of the player who moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum BoardScore {
    #[strum(to_string = "1–0")]
    First,
    #[strum(to_string = "½–½")]
    Draw,
    #[strum(to_string = "0–1")]
    Second,
    #[strum(to_string = "0–0")]
    Neither,
}

impl BoardScore {
    pub const ALL: [Self; 4] = [Self::First, Self::Draw, Self::Second, Self::Neither];

    pub fn half_points(self) -> [u8; 2] {
        match self {
            Self::First => [2, 0],
            Self::Draw => [1, 1],
            Self::Second => [0, 2],
            Self::Neither => [0, 0],
        }
    }
}

/// What a result rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Basis {
    Played,
    Forfeit,
    Organizer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardResult {
    pub score: BoardScore,
    pub basis: Basis,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardCard {
    pub number: BoardNumber,
    /// Who moves first, and who second.
    pub players: [Name; 2],
    pub result: Option<BoardResult>,
    /// Where to watch it.
    pub table: Option<TableNumber>,
    /// Once its game is over.
    pub game: Option<MatchId>,
}

/// One player's line of the standings and the crosstable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing {
    /// From 1. Those who are level on everything share it.
    pub place: u16,
    pub name: Name,
    /// On entering.
    pub rating: Option<Rating>,
    pub half_points: u16,
    /// In quarters, in the order that the [`TournamentCard`] states.
    pub tie_breaks: [u32; 2],
    pub has_withdrawn: bool,
    pub rounds: Vec<CrossCell>,
}

/// One player's round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CrossCell {
    Unpaired,
    Bye,
    /// `opponent` is their line, counted from 1. The result is in half points.
    Game {
        opponent: u16,
        moved_first: bool,
        result: Option<(u8, Basis)>,
    },
}

#[test]
fn the_largest_pages_fit_a_frame() {
    use visavis_rules::Opening;
    use visavis_table::{Digest, TimeControl, encode};

    let name: Name = "🎲".repeat(Name::LIMIT).parse().unwrap();
    let rating = Some(Rating { points: u16::MAX, provisional: true });
    let placing = |system: System, rounds: u16| {
        let cell =
            CrossCell::Game { opponent: system.most_players(), moved_first: true, result: Some((2, Basis::Played)) };
        let rounds = vec![cell; rounds.into()];
        let (place, half_points, tie_breaks) = (500, 500, [u32::MAX; 2]);
        encode(&Placing { place, name: name.clone(), rating, half_points, tie_breaks, has_withdrawn: true, rounds })
    };
    let number = TournamentNumber(u32::MAX);
    let board = BoardCard {
        number: BoardNumber { tournament: number, round: 500, board: 500 },
        players: [name.clone(), name.clone()],
        result: Some(BoardResult { score: BoardScore::Draw, basis: Basis::Played }),
        table: Some(TableNumber(u32::MAX)),
        game: Some(Digest([0; 32])),
    };
    let variant = Variant::Gomoku { size: 20, exact_five: true, opening: Opening::Swap2 };
    let card = encode(&TournamentCard {
        number,
        title: Some("棋".repeat(TournamentTitle::MOST_BYTES / 3).parse().unwrap()),
        system: System::Swiss,
        tie_breaks: TieBreak::Buchholz.with_second(),
        setup: Setup { time: TimeControl::Budget { base: u32::MAX, increment: u32::MAX }, ..Setup::new(variant) },
        organizer: name.clone(),
        state: TournamentState::Open,
        round: 500,
        rounds: Some(500),
        players: 500,
        starts_at: Some(Timestamp(u64::MAX)),
        winner: Some((name.clone(), 500)),
    });
    let round_robin = placing(System::RoundRobin, System::RoundRobin.most_players());
    for item in [&round_robin, &placing(System::Swiss, TournamentTerms::MOST_ROUNDS), &encode(&board), &card] {
        assert!((item.len() * crate::Page::<()>::SIZE as usize + card.len() + 32) < crate::MAX_FRAME as usize);
    }
}

#[test]
fn a_title_that_is_too_long_says_how_much_of_it_fits() {
    let read = |text: String| text.parse::<TournamentTitle>().map(|title| title.as_str().chars().count());
    assert_eq!(
        [80, 81, 600].map(|count| read("a".repeat(count))),
        [Ok(80), Err(TextError::TooLong(80)), Err(TextError::TooLong(80))]
    );
    assert_eq!([50, 51].map(|count| read("棋".repeat(count))), [Ok(50), Err(TextError::TooLong(50))]);
    assert_eq!(visavis_table::decode::<TournamentTitle>(&visavis_table::encode(&"a".repeat(81))), None);
}
