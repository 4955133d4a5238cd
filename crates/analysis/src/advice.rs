//! The computer's advice for one position, and the words for it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use visavis_bots::{Analysis, Limit};
use visavis_i18n::{Words, t};
use visavis_rules::{Color, Game, Kind, Move};

use crate::reasons::{Motive, Reason};

/// How long the computer thinks about a hint.
pub const HINT_TIME: Duration = Duration::from_secs(1);

/// The best move, and why.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hint {
    pub best: Move,
    motive: Reason<Motive>,
    analysis: Analysis,
}

impl Hint {
    /// None for a finished game.
    pub fn search(game: &Game) -> Option<Self> {
        Self::search_within(game, &Limit::none().within(HINT_TIME))
    }

    pub fn search_within(game: &Game, limit: &Limit) -> Option<Self> {
        let analysis = visavis_bots::analyze(game, limit)?;
        Some(Self { best: analysis.best, motive: Motive::of(game, analysis.best), analysis })
    }

    /// `game` is the one that was searched.
    pub fn text(&self, game: &Game, words: Words) -> String {
        t!(words, "hint-because", what = move_text(game, self.best, words), why = self.why(game, words))
    }

    /// What the move does and, where that is known, what it leads to.
    pub fn why(&self, game: &Game, words: Words) -> String {
        let motive = self.motive.text(game, self.best, words);
        let Analysis { score, forced_win, is_exact, .. } = self.analysis;
        let prospect = match game.variant().kind() {
            Kind::Dice => t!(words, "motive-points", points = score),
            _ if !forced_win || matches!(self.motive.kind, Motive::Wins | Motive::Claims) => return motive,
            Kind::Reversi if is_exact => t!(words, "motive-wins-by", discs = score),
            _ => t!(words, "motive-forces-win"),
        };
        t!(words, "hint-prospect", motive = motive, prospect = prospect)
    }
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
