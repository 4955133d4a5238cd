//! What the analysis board says beside the position, and its buttons.

use visavis_i18n::{Words, t};
use visavis_rules::{Color, Move};
use visavis_view::Control;

use super::{AnalysisAction, AnalysisBoard, CANDIDATES, signs::rank_letter};
use crate::{NamedOpening, Severity, move_text, score_text};

pub type AnalysisControl = Control<AnalysisAction>;

#[derive(Clone, Copy, PartialEq)]
pub enum CardTone {
    Plain,
    Task,
    Success,
    Fault(Severity),
}

pub struct AnalysisCard<Action = AnalysisAction> {
    pub id: &'static str,
    pub tone: CardTone,
    pub heading: String,
    pub lines: Vec<String>,
    /// Row by row.
    pub controls: Vec<Vec<Control<Action>>>,
}

/// One of the best moves, with what may follow.
pub struct CandidateRow {
    pub score: String,
    pub moves: String,
    pub action: AnalysisAction,
}

/// Labeled by the message of its id.
pub(super) fn control(id: &str, action: AnalysisAction, words: Words) -> AnalysisControl {
    AnalysisControl::new(id, words.get(id), action)
}

impl AnalysisBoard {
    /// Whoever ends the game with that color.
    pub fn player(&self, color: Color, words: Words) -> String {
        self.study().player(color, words)
    }

    /// Those who have played, Black first.
    pub fn colors(&self) -> &'static [Color] {
        if self.tree.game().variant().is_solo() { &[Color::Black] } else { &Color::BOTH }
    }

    /// Which position this is.
    pub fn heading(&self, words: Words) -> String {
        let (index, end) = (self.tree.current(), self.study().moves().len());
        let node = self.tree.node(index);
        match node.origin {
            Some((parent, mv)) if !self.tree.is_played(index) => {
                t!(
                    words,
                    "review-trying",
                    number = node.number,
                    what = move_text(&self.tree.node(parent).game, mv, words)
                )
            }
            None if end == 0 => t!(words, "review-set"),
            _ => t!(words, "review-after", number = node.number, total = self.tree.node(end).number),
        }
    }

    /// Of the way to this position.
    pub fn opening(&self, words: Words) -> Option<&'static str> {
        let path = [0].into_iter().chain(self.tree.path().into_iter().map(|(_, index)| index));
        NamedOpening::of(path.map(|index| &self.tree.node(index).game)).map(|opening| opening.text(words))
    }

    /// From the top.
    pub fn cards(&self, words: Words) -> Vec<AnalysisCard> {
        match self.practice_card(words) {
            Some(card) => vec![card],
            None => [self.summary(words), self.verdict(words)].into_iter().flatten().collect(),
        }
    }

    fn is_at_summary(&self) -> bool {
        let end = self.study().moves().len();
        end > 0 && self.tree.current() == end
    }

    fn summary(&self, words: Words) -> Option<AnalysisCard> {
        if !self.is_at_summary() {
            return None;
        }
        let review = &self.review;
        let heading = t!(words, "review-summary");
        let mut card =
            AnalysisCard { id: "summary", tone: CardTone::Plain, heading, lines: Vec::new(), controls: Vec::new() };
        if !review.is_done() {
            card.heading = t!(words, "review-progress", percent = (100.0 * review.progress()) as u8);
            return Some(card);
        }
        card.lines.extend(self.colors().iter().map(|color| {
            let [inaccuracies, mistakes, blunders] = [Severity::Inaccuracy, Severity::Mistake, Severity::Blunder]
                .map(|severity| review.count(*color, severity));
            let name = self.player(*color, words);
            t!(
                words,
                "review-counts",
                name = name,
                blunders = blunders,
                mistakes = mistakes,
                inaccuracies = inaccuracies
            )
        }));
        if let Some(position) = review.turning_point() {
            let what = move_text(self.study().position(position), self.study().moves()[position], words);
            let label = t!(words, "review-turning-point", number = self.tree.node(position + 1).number, what = what);
            card.controls.push(vec![AnalysisControl::new("turning-point", label, AnalysisAction::GoTo(position + 1))]);
        }
        card.controls.push(vec![self.retry_control(words).primary()]);
        Some(card)
    }

    /// On the move that has led here.
    fn verdict(&self, words: Words) -> Option<AnalysisCard> {
        if !self.gives_advice() {
            return None;
        }
        let (judgment, severity) = self.review.fault_before(self.tree.current())?;
        let position = self.tree.current() - 1;
        let name = |mv| move_text(self.study().position(position), mv, words);
        let verdict =
            t!(words, "review-fault", what = name(self.study().moves()[position]), severity = severity.to_string());
        let better = t!(words, "review-better", what = name(judgment.best));
        Some(AnalysisCard {
            id: "verdict",
            tone: CardTone::Fault(severity),
            heading: match self.review.cost_text(position, words) {
                Some(cost) => format!("{verdict} ({cost})"),
                None => verdict,
            },
            lines: self.review.why(position, words).into_iter().collect(),
            controls: vec![vec![AnalysisControl::new("review-better", better, AnalysisAction::ShowBetter)]],
        })
    }

    fn retry_control(&self, words: Words) -> AnalysisControl {
        let count = self.review.faults(self.own_color).len();
        let label =
            t!(words, "retry-start", whose = if self.own_color.is_some() { "mine" } else { "all" }, count = count);
        AnalysisControl::new("retry-start", label, AnalysisAction::Retry).enabled(self.review.is_done() && count > 0)
    }

    /// The ways to practice.
    pub fn tools(&self, words: Words) -> Vec<AnalysisControl> {
        let (game, mut tools) = (self.tree.game(), Vec::new());
        if self.is_practicing() {
            return tools;
        }
        if !self.study().moves().is_empty() && !self.is_at_summary() {
            tools.push(self.retry_control(words));
        }
        if game.board().is_some() && game.to_move().is_some() {
            tools.push(control("play-on", AnalysisAction::PlayOn, words));
        }
        tools
    }

    /// The moves that are not made on the board.
    pub fn other_moves(&self, words: Words) -> Vec<AnalysisControl> {
        let game = self.tree.game();
        let others = game.legal_moves().into_iter().filter(|mv| matches!(mv, Move::Pass | Move::Choose(_)));
        let id = |mv| format!("try-{}", game.variant().move_name(mv));
        others.map(|mv| AnalysisControl::new(id(mv), move_text(game, mv, words), AnalysisAction::Try(mv))).collect()
    }

    /// The first, the one before, the next and the last position, and deleting a move that was tried.
    pub fn steps(&self, words: Words) -> [AnalysisControl; 5] {
        let index = self.tree.current();
        let may_go_on = !self.tree.node(index).children.is_empty();
        [
            ("step-first", AnalysisAction::GoTo(0), index > 0),
            ("step-back", AnalysisAction::StepBack, index > 0),
            ("step-forward", AnalysisAction::StepForward, may_go_on),
            ("step-last", AnalysisAction::GoToLast, may_go_on),
            ("delete-tried", AnalysisAction::Delete, !self.tree.is_played(index)),
        ]
        .map(|(id, action, is_possible)| control(id, action, words).enabled(is_possible))
    }

    /// Whether more thought could change nothing.
    pub fn is_solved(&self) -> bool {
        self.is_look_final && self.lines().first().is_some_and(|line| line.analysis.is_exact)
    }

    /// The heading and the rows. None where no advice is given.
    pub fn candidate_rows(&self, words: Words) -> Option<(String, Vec<CandidateRow>)> {
        let game = self.tree.game();
        if !self.gives_advice() || game.to_move().is_none() {
            return None;
        }
        let state = match self.is_look_final {
            _ if self.is_solved() => "solved",
            true => "done",
            false => "thinking",
        };
        let rows = self.lines().iter().take(CANDIDATES).zip(0..).map(|(line, rank)| {
            let score = score_text(game.variant().kind(), &line.analysis, words);
            CandidateRow {
                score: if game.five().is_some() { format!("{} {score}", rank_letter(rank)) } else { score },
                moves: line.moves.iter().map(|mv| move_text(game, *mv, words)).collect::<Vec<_>>().join(" "),
                action: AnalysisAction::Try(line.analysis.best),
            }
        });
        Some((t!(words, "lines-heading", state = state), rows.collect()))
    }
}
