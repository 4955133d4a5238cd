//! The computer's advice for one position, and the words for it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use visavis_bots::{Analysis, Limit, Motive, Variation};
use visavis_i18n::{Words, t};
use visavis_rules::{Color, Game, Kind, Move};

/// How long the computer thinks about a hint.
pub const HINT_TIME: Duration = Duration::from_secs(1);

/// The first look for candidates takes a blink, and each further one this many times as long as the one before.
const FIRST_NODES: u64 = 40_000;
const GROWTH: u64 = 4;

/// After so many looks the search rests, so that an open board does not drain a battery.
const LOOKS: u32 = 7;

/// The best move and, where a few words can say it, why.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hint {
    pub best: Move,
    motive: Option<Motive>,
}

impl Hint {
    /// None for a finished game.
    pub fn search(game: &Game) -> Option<Self> {
        let analysis = visavis_bots::analyze(game, &Limit::none().within(HINT_TIME))?;
        Some(Self { best: analysis.best, motive: Motive::of(game, &analysis) })
    }

    /// `game` is the one that was searched.
    pub fn text(&self, game: &Game, words: Words) -> String {
        let what = move_text(game, self.best, words);
        let Some(motive) = self.motive else { return t!(words, "hint-given", what = what) };
        let why = match motive {
            Motive::Wins => t!(words, "motive-wins"),
            Motive::ForcesWin => t!(words, "motive-forces-win"),
            Motive::WinsBy(discs) => t!(words, "motive-wins-by", discs = discs),
            Motive::Blocks => t!(words, "motive-blocks"),
            Motive::StopsFour => t!(words, "motive-stops-four"),
            Motive::MakesFour => t!(words, "motive-four"),
            Motive::MakesThree => t!(words, "motive-three"),
            Motive::TakesCorner => t!(words, "motive-corner"),
            Motive::ForcesPass => t!(words, "motive-pass"),
            Motive::LimitsReplies => t!(words, "motive-replies"),
            Motive::Expects(points) => t!(words, "motive-points", points = points),
        };
        t!(words, "hint-because", what = what, why = why)
    }
}

/// The candidates of one search.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// The best first.
    pub lines: Vec<Variation>,
    /// From 0. Each look is deeper than the one before.
    pub number: u32,
}

/// So many of the best moves, the best first, from ever deeper looks. In Reversi all moves are given.
pub fn candidates(game: Game, count: usize, limit: Limit) -> impl Iterator<Item = Look> {
    let count = if game.variant().kind() == Kind::Reversi { usize::MAX } else { count };
    let mut is_settled = false;
    (0..LOOKS).map_while(move |look| {
        if is_settled {
            return None;
        }
        let lines = visavis_bots::lines(&game, count, &limit.clone().with_nodes(FIRST_NODES * GROWTH.pow(look)));
        let is_won = game.five().is_some() && lines.first().is_some_and(|line| line.analysis.forced_win);
        is_settled = is_won || lines.iter().all(|line| line.analysis.is_exact);
        (!limit.is_reached()).then_some(Look { lines, number: look })
    })
}

/// A lead in discs.
pub fn signed(score: i32) -> String {
    if score == 0 { "0".to_owned() } else { format!("{score:+}").replace('-', "−") }
}

/// A move to make in `game`.
pub fn move_text(game: &Game, mv: Move, words: Words) -> String {
    match mv {
        Move::Place(_) | Move::Score(_) => words.move_name(game.variant(), mv),
        Move::Pass => t!(words, "pass"),
        Move::Choose(color) => words.get(&format!("take-{color}")),
        Move::ClaimFoul => t!(words, "claim-foul"),
        Move::Roll(keep) => {
            let faces = game.dice().and_then(|dice| dice.faces()).into_iter().flatten().enumerate();
            let kept: Vec<String> =
                faces.filter(|(die, _)| keep.contains(*die)).map(|(_, kept)| words.face(kept)).collect();
            if kept.is_empty() { t!(words, "advice-throw") } else { t!(words, "advice-keep", faces = kept.join(" ")) }
        }
    }
}

/// A candidate's worth, in a few letters.
pub fn score_text(kind: Kind, analysis: &Analysis, words: Words) -> String {
    let score = analysis.score;
    match kind {
        Kind::Dice => score.to_string(),
        Kind::Reversi if analysis.is_exact => signed(score),
        Kind::Reversi => format!("≈ {}", signed(score)),
        _ if analysis.is_exact => t!(words, "score-proved", sign = score.signum()),
        _ => t!(words, "percent", count = (100.0 * analysis.chance).round() as u8),
    }
}

/// The best move for `color`, and what it is worth, in a sentence.
pub fn finding_text(game: &Game, color: Color, analysis: &Analysis, words: Words) -> String {
    let kind = game.variant().kind();
    let (what, side) = (move_text(game, analysis.best, words), words.side(kind, color));
    match kind {
        Kind::Dice => t!(words, "finding-points", what = what, points = analysis.score),
        _ if analysis.forced_win => t!(words, "finding-win", what = what, side = side),
        _ => t!(words, "finding-chance", what = what, side = side, percent = (100.0 * analysis.chance).round() as u8),
    }
}
