//! One position, one task, and the answer to any try.

use visavis_i18n::{Explain, Words, t};
use visavis_rules::{Color, Game, IllegalMove, Move, Point, Variant};

use super::{script, sequel::Sequel};
use crate::Response;

/// Which of the legal moves do the task. A list has commas between its moves.
#[derive(Clone, Copy, Debug)]
pub(super) enum Right {
    Only(&'static str),
    AllBut(&'static str),
    /// Any point that the rules allow. The one that is named is shown as the solution.
    AnyPoint(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    name: &'static str,
    variant: Variant,
    script: &'static str,
    right: Right,
    marked: &'static str,
    /// How many moves are shown after a right one.
    following: usize,
    /// Whether an answer counts and marks the opponent's moves.
    counts_replies: bool,
    /// Decides a right throw.
    seed: u16,
}

impl Step {
    pub(super) const fn new(name: &'static str, variant: Variant, script: &'static str, right: Right) -> Self {
        Self { name, variant, script, right, marked: "", following: 0, counts_replies: false, seed: 0 }
    }

    pub(super) const fn marking(self, marked: &'static str) -> Self {
        Self { marked, ..self }
    }

    pub(super) const fn followed_by(self, following: usize) -> Self {
        Self { following, ..self }
    }

    pub(super) const fn counting_replies(self) -> Self {
        Self { counts_replies: true, ..self }
    }

    pub(super) const fn throwing(self, seed: u16) -> Self {
        Self { seed, ..self }
    }

    /// Its messages are `lesson-{name}` for the task, and that with `-right` and `-wrong` for the answers.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// None only if the step is badly defined.
    pub fn start(&self) -> Option<Game> {
        script::play(self.variant, self.script).map(|(game, _)| game)
    }

    /// The move to mark as the last.
    pub fn last_move(&self) -> Option<Move> {
        script::play(self.variant, self.script)?.1
    }

    pub fn task(&self, words: Words) -> String {
        words.get(&format!("lesson-{}", self.name))
    }

    /// The points that the task speaks of.
    pub fn marked(&self) -> Vec<Point> {
        self.variant.parse_points(self.marked).unwrap_or_default()
    }

    /// One of the right moves.
    pub fn solution(&self) -> Option<Move> {
        match self.right {
            Right::Only(list) | Right::AnyPoint(list) => self.moves(list).next(),
            Right::AllBut(_) => self.start()?.legal_moves().into_iter().find(|mv| self.accepts(*mv)),
        }
    }

    pub fn answer(&self, mv: Move, words: Words) -> Response {
        let Some(start) = self.start() else { return Response::default() };
        let mut next = start.clone();
        if let Err(refusal) = next.play(mv) {
            return refuse(&start, mv, refusal, words);
        }
        let is_right = self.accepts(mv);
        script::land(&mut next, if is_right { self.seed } else { 0 });

        let mut sequel = Sequel::new(&start, mv, next, words);
        let remark = if self.counts_replies {
            Some(sequel.count_replies())
        } else if is_right {
            sequel.confirm(self.following)
        } else if self.asks_for_foul(&start) {
            None
        } else {
            sequel.refute()
        };
        let advice = words.get(&format!("lesson-{}-{}", self.name, if is_right { "right" } else { "wrong" }));
        let text = match remark {
            Some(remark) => t!(words, "lesson-two-sentences", first = remark, second = advice),
            None => advice,
        };
        sequel.into_response(is_right, text)
    }

    /// Then any other move is better play, and has no refutation.
    fn asks_for_foul(&self, start: &Game) -> bool {
        let (Some(five), Some(point)) = (start.five(), self.solution().and_then(Move::point)) else { return false };
        start.to_move() == Some(Color::Black) && five.foul_at(point).is_some()
    }

    /// For a legal move.
    fn accepts(&self, mv: Move) -> bool {
        match self.right {
            Right::Only(list) => self.moves(list).any(|right| right == mv),
            Right::AllBut(list) => self.moves(list).all(|wrong| wrong != mv),
            Right::AnyPoint(_) => mv.point().is_some(),
        }
    }

    fn moves(&self, list: &'static str) -> impl Iterator<Item = Move> {
        list.split(',').filter_map(|name| self.variant.parse_move(name).ok())
    }
}

fn refuse(start: &Game, mv: Move, refusal: IllegalMove, words: Words) -> Response {
    let foul = match (refusal, start.five(), mv.point()) {
        (IllegalMove::Forbidden(_), Some(five), Some(point)) => five.foul_at(point),
        _ => None,
    };
    Response { text: refusal.explain(words), foul, ..Response::default() }
}
