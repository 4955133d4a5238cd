//! The board of a lesson or a puzzle, on which an answer is played out move by move.

use std::collections::VecDeque;

use visavis_rules::{Foul, Game, Keep, Move, Point};
use visavis_view::Cue;

use crate::{BoardSigns, Response};

pub struct LearningBoard {
    pub game: Game,
    pub last: Option<Move>,
    /// The dice that the player means to keep.
    pub keep: Keep,
    /// Where a finger has tapped once.
    pub aimed: Option<Point>,
    marked: Vec<Point>,
    foul: Option<Foul>,
    waiting: VecDeque<(Move, Game)>,
}

impl LearningBoard {
    pub(super) fn new(game: Game, last: Option<Move>, marked: Vec<Point>) -> Self {
        let keep = game.dice().map_or(Keep::NONE, |dice| dice.kept());
        Self { game, last, keep, aimed: None, marked, foul: None, waiting: VecDeque::new() }
    }

    /// Shows its first move at once.
    pub(super) fn play_out(&mut self, response: &Response) -> Vec<Cue> {
        self.waiting = response.line.iter().cloned().collect();
        self.marked.clone_from(&response.marked);
        self.foul.clone_from(&response.foul);
        self.advance()
    }

    pub(super) fn advance(&mut self) -> Vec<Cue> {
        let Some((mv, game)) = self.waiting.pop_front() else { return Vec::new() };
        let cues = Cue::of_step(&self.game, mv, &game);
        self.keep = game.dice().map_or(Keep::NONE, |dice| dice.kept());
        (self.game, self.last) = (game, Some(mv));
        cues
    }

    /// Whether more moves are to come.
    pub fn is_playing_out(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// They are about the end of what is played out.
    pub fn signs(&self) -> BoardSigns {
        let evidence = if self.is_playing_out() { Vec::new() } else { self.marked.clone() };
        BoardSigns { evidence, ..BoardSigns::default() }
    }

    pub fn foul(&self) -> Option<&Foul> {
        if self.is_playing_out() { None } else { self.foul.as_ref() }
    }
}
