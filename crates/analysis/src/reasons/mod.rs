//! Why a move is bad or good, in terms that a beginner can see on the board.
//!
//! The search decides which move is better. A reason names the plainest thing that tells the two apart.

mod dice;
mod reversi;
mod rows;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};
use visavis_bots::Variation;
use visavis_i18n::{FluentArgs, Words};
use visavis_rules::{Game, Kind, Move, Point};

use crate::{Severity, move_text};

/// What is wrong with a move. Each has a message `why-NAME`, and `visavis review` prints the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Flaw {
    EndsGame,
    // TicTacToe and five in a row.
    MissesWin,
    MissesClaim,
    MissesForcedWin,
    MissesBlock,
    AllowsOpenFour,
    AllowsTwoFours,
    AllowsFork,
    AllowsForcedWin,
    Foul,
    WorseColor,
    UnevenOpening,
    Passes,
    Strays,
    WastesThreat,
    AllowsAttack,
    MissesAttack,
    BuildsLess,
    LeavesPoint,
    // Reversi.
    AllowsEnd,
    GivesCorner,
    MissesCorner,
    BesideCorner,
    MissesPass,
    MustPass,
    GivesLastMove,
    FewSafeMoves,
    OpensMoves,
    GivesEdge,
    TurnsOuterDiscs,
    OpensSquare,
    LeavesSquare,
    AllowsQuietMove,
    AllowsReply,
    KeepsFewer,
    // Dice.
    StopsEarly,
    ThrowsOn,
    ScoresLess,
    SpendsRow,
    BreaksSet,
    WrongDice,
}

/// What a move is for. Each has a message `motive-NAME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Motive {
    Wins,
    // TicTacToe and five in a row.
    Claims,
    Blocks,
    OpenFour,
    Fork,
    Four,
    Threat,
    StopsFour,
    StopsFork,
    Three,
    StopsAttack,
    Twos,
    StopsTwo,
    Lines,
    Holds,
    Center,
    Close,
    Waits,
    Color,
    Even,
    Offer,
    Pick,
    // Reversi.
    OnlyMove,
    Corner,
    Pass,
    LastMove,
    GuardsCorner,
    Replies,
    Quiet,
    Edge,
    SafeMoves,
    // Dice.
    FirstThrow,
    Scores,
    Sacrifices,
    Alike,
    Straight,
    FullHouse,
    Fresh,
    Fits,
}

/// A flaw or a motive, with what its sentence speaks of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Reason<K> {
    pub kind: K,
    /// The sentence names the first.
    pub points: Vec<Point>,
    pub count: usize,
}

impl<K> Reason<K> {
    fn new(kind: K) -> Self {
        Self { kind, points: Vec::new(), count: 0 }
    }

    fn at(kind: K, points: impl IntoIterator<Item = Point>) -> Self {
        Self { kind, points: points.into_iter().collect(), count: 0 }
    }

    fn counting(self, count: usize) -> Self {
        Self { count, ..self }
    }

    fn sentence(&self, id: &str, game: &Game, best: Move, words: Words) -> String {
        let mut args = FluentArgs::new();
        args.set("best", move_text(game, best, words));
        args.set("count", self.count);
        args.set("point", self.points.first().map_or(String::new(), |at| move_text(game, Move::Place(*at), words)));
        args.set("side", game.to_move().map_or(String::new(), |mover| words.side(game.variant().kind(), !mover)));
        words.message(id, Some(&args))
    }
}

impl Reason<Flaw> {
    /// `best` is the better move in `game`.
    pub(crate) fn text(&self, game: &Game, best: Move, words: Words) -> String {
        self.sentence(&format!("why-{}", <&str>::from(self.kind)), game, best, words)
    }
}

impl Reason<Motive> {
    pub(crate) fn text(&self, game: &Game, best: Move, words: Words) -> String {
        self.sentence(&format!("motive-{}", <&str>::from(self.kind)), game, best, words)
    }
}

impl Flaw {
    /// Why `played` is worse than `best`, if it is.
    pub(crate) fn of(game: &Game, best: &Variation, played: &Variation) -> Reason<Self> {
        match game.variant().kind() {
            Kind::Reversi => reversi::flaw(game, best.analysis.best, played),
            Kind::Dice => dice::flaw(game, best.analysis.best, played.analysis.best),
            Kind::TicTacToe | Kind::Gomoku | Kind::Renju => rows::flaw(game, best, played),
        }
    }

    /// These are marked whoever is ahead, and whatever the scores say.
    pub(crate) fn least_severity(self) -> Option<Severity> {
        match self {
            Self::MissesBlock | Self::AllowsOpenFour | Self::AllowsTwoFours | Self::Foul | Self::Strays => {
                Some(Severity::Blunder)
            }
            Self::AllowsFork => Some(Severity::Mistake),
            Self::MissesWin | Self::MissesClaim | Self::MissesForcedWin | Self::AllowsForcedWin => {
                Some(Severity::Inaccuracy)
            }
            _ => None,
        }
    }
}

impl Motive {
    /// Of the best move of `game`.
    pub(crate) fn of(game: &Game, best: Move) -> Reason<Self> {
        match game.variant().kind() {
            Kind::Dice => dice::motive(game, best),
            _ if best == Move::ClaimFoul => Reason::new(Self::Claims),
            _ if wins_at_once(game, best) => Reason::new(Self::Wins),
            Kind::Reversi => reversi::motive(game, best),
            Kind::TicTacToe | Kind::Gomoku | Kind::Renju => rows::motive(game, best),
        }
    }
}

/// Every move here is legal. Any other would leave the position as it is.
fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    let _ = next.play(mv);
    next
}

fn wins_at_once(game: &Game, mv: Move) -> bool {
    after(game, mv).outcome().is_some_and(|outcome| outcome.winner == game.to_move())
}

#[test]
fn every_reason_has_a_sentence_in_every_language() {
    let game = Game::new(visavis_rules::Variant::Reversi).unwrap();
    let best = game.legal_moves()[0];
    for words in Words::languages().map(|tag| Words::for_languages([tag])) {
        let flaws = Flaw::VARIANTS.iter().map(|kind| Reason::at(*kind, best.point()).text(&game, best, words));
        let motives = Motive::VARIANTS.iter().map(|kind| Reason::at(*kind, best.point()).text(&game, best, words));
        for text in flaws.chain(motives) {
            assert!(text.ends_with(['.', '。']) && !text.contains('{'), "{text}");
        }
    }
}
