//! The analysis board of the window and the page, without a toolkit.
//!
//! [`AnalysisBoard`] says what to draw, and each control carries an [`AnalysisAction`] back to it. It searches nothing
//! itself: a front end runs the review and [`AnalysisBoard::wanted_search`] elsewhere, and hands in what they find.

mod cards;
mod practice;
mod search;
mod signs;
#[cfg(test)]
mod tests;

pub use cards::{AnalysisCard, AnalysisControl, CandidateRow, CardTone};
use practice::Practice;
pub use search::{Search, SearchNews};
use serde::{Deserialize, Serialize};
pub use signs::{BoardSigns, PointLabel};
use visavis_bots::Variation;
use visavis_i18n::{Explain, Words, t};
use visavis_rules::{Color, Game, Keep, Move};

use self::search::SearchKind;
use crate::{Finding, Look, Review, Severity, Study, Tree, move_text};

/// So many of the best moves are listed.
pub const CANDIDATES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum AnalysisAction {
    Try(Move),
    /// To the position with this number in the tree.
    GoTo(usize),
    StepBack,
    StepForward,
    GoToLast,
    Delete,
    ToggleAdvice,
    ToggleDie(u8),
    /// Plays the best move in place of the one that has led here.
    ShowBetter,
    Retry,
    Reveal,
    NextMistake,
    PlayOn,
    Level(u8),
    LetComputerMove,
    StopPractice,
}

pub struct AnalysisBoard {
    pub tree: Tree,
    /// The dice that the player means to keep.
    pub keep: Keep,
    /// About the last thing that was tried.
    pub remark: Option<String>,
    review: Review,
    /// At the end of the game, of the player who is looking, if they have played it.
    own_color: Option<Color>,
    wants_advice: bool,
    practice: Option<Practice>,
    /// The position that `keep`, `remark` and the next two are about.
    shown: usize,
    look: Option<Look>,
    is_look_final: bool,
}

impl AnalysisBoard {
    /// At the end of the game, where the summary is.
    pub fn new(study: Study, own_color: Option<Color>) -> Self {
        Self {
            tree: Tree::new(&study),
            keep: Keep::NONE,
            remark: None,
            shown: study.moves().len(),
            review: Review::new(study),
            own_color,
            wants_advice: true,
            practice: None,
            look: None,
            is_look_final: false,
        }
    }

    pub fn study(&self) -> &Study {
        self.review.study()
    }

    pub fn review(&self) -> &Review {
        &self.review
    }

    /// The positions in which the player who is looking has gone badly wrong. None until the review is done.
    pub fn own_mistakes(&self) -> Option<Vec<Game>> {
        let is_bad = |position: &usize| {
            self.review.judgment(*position).is_some_and(|judgment| judgment.severity != Some(Severity::Inaccuracy))
        };
        let positions = self.own_color.into_iter().flat_map(|color| self.review.faults(Some(color))).filter(is_bad);
        self.review.is_done().then(|| positions.map(|position| self.study().position(position).clone()).collect())
    }

    pub fn wants_advice(&self) -> bool {
        self.wants_advice
    }

    pub fn is_practicing(&self) -> bool {
        self.practice.is_some()
    }

    pub fn stop_practice(&mut self) {
        self.practice = None;
    }

    /// Not while the player is to find a move alone.
    pub fn gives_advice(&self) -> bool {
        self.wants_advice && self.practice.as_ref().is_none_or(Practice::allows_advice)
    }

    /// The computer's candidates, the best first.
    pub fn lines(&self) -> &[Variation] {
        match &self.look {
            Some(look) if self.gives_advice() && self.shown == self.tree.current() => &look.lines,
            _ => &[],
        }
    }

    pub fn act(&mut self, action: AnalysisAction, words: Words) {
        match action {
            AnalysisAction::Try(mv) => self.try_move(mv, words),
            AnalysisAction::GoTo(index) => self.tree.go_to(index),
            AnalysisAction::StepBack => self.tree.step_back(),
            AnalysisAction::StepForward => self.tree.step_forward(),
            AnalysisAction::GoToLast => self.tree.go_to_last(),
            AnalysisAction::Delete => self.tree.delete(),
            AnalysisAction::ToggleAdvice => self.wants_advice = !self.wants_advice,
            AnalysisAction::ToggleDie(die) => self.keep = self.keep.toggled(usize::from(die % 5)),
            AnalysisAction::ShowBetter => {
                if let Some((judgment, _)) = self.review.fault_before(self.tree.current()) {
                    self.put_on_board(self.tree.current() - 1, judgment.best);
                }
            }
            AnalysisAction::StopPractice => self.stop_practice(),
            AnalysisAction::Retry
            | AnalysisAction::Reveal
            | AnalysisAction::NextMistake
            | AnalysisAction::PlayOn
            | AnalysisAction::Level(_)
            | AnalysisAction::LetComputerMove => self.practice(action),
        }
        self.follow_tree();
    }

    /// Forgets what was about another position. Call it after moving through the tree by hand.
    pub fn follow_tree(&mut self) {
        if std::mem::replace(&mut self.shown, self.tree.current()) != self.shown {
            (self.remark, self.look, self.is_look_final) = (None, None, false);
            self.keep = self.tree.game().dice().map_or(Keep::NONE, |dice| dice.kept());
        }
    }

    /// What [`findings`](crate::findings) gives.
    pub fn add_finding(&mut self, position: usize, finding: Option<Finding>) {
        self.review.add(position, finding);
        self.reconcile();
    }

    /// The one search that should be running. Any other is to be stopped.
    pub fn wanted_search(&self) -> Option<Search> {
        let kind = match self.practice.as_ref().and_then(|practice| practice.wanted_search(&self.tree)) {
            Some(kind) => kind,
            None if self.gives_advice() && !self.is_look_final => SearchKind::Candidates,
            None => return None,
        };
        self.tree.game().to_move()?;
        Some(Search { line: self.tree.line(), kind })
    }

    /// News of a search that is no longer wanted is dropped.
    pub fn take_news(&mut self, search: &Search, news: SearchNews) {
        if self.wanted_search().as_ref() != Some(search) {
            return;
        }
        match news {
            SearchNews::Look(look) => {
                self.look = Some(look);
                self.reconcile();
            }
            SearchNews::LastLook => self.is_look_final = true,
            SearchNews::Checked(is_good) => self.take_check(is_good),
            SearchNews::Reply(mv) => self.take_reply(mv),
        }
        self.follow_tree();
    }

    fn reconcile(&mut self) {
        if let Some(look) = &mut self.look
            && self.tree.is_played(self.shown)
        {
            self.review.reconcile(self.shown, look);
        }
    }

    fn try_move(&mut self, mv: Move, words: Words) {
        let game = self.tree.game().clone();
        self.remark = game.clone().play(mv).err().map(|illegal| illegal.explain(words));
        if self.remark.is_some() || self.take_answer(mv) {
            return;
        }
        if let Some(points) = visavis_bots::points_given_away(&game, mv) {
            // There is no telling what the dice would have done next.
            let what = move_text(&game, mv, words);
            self.remark = Some(t!(words, "review-costs", what = what, points = format!("{points:.1}")));
        } else if self.tree.play(mv).is_ok() {
            self.ask_computer_after(&game, false);
        }
    }

    /// The dice are not thrown again, so there the board stays.
    fn put_on_board(&mut self, position: usize, mv: Move) {
        self.tree.go_to(position);
        if self.tree.game().dice().is_none() {
            let _ = self.tree.play(mv);
        }
    }
}
