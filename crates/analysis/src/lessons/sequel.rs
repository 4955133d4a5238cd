//! What follows a try on the board, and a remark that says what is seen there.

use visavis_bots::{Limit, analyze, analyze_to_depth, moves_to_win, points_given_away, solve, threats};
use visavis_i18n::{Words, t};
use visavis_rules::{Color, Five, Foul, Game, Kind, Move, Phase, Point, Score};

use crate::Response;

/// Enough for the short wins of the lessons, and quick on a phone.
const NODES: u64 = 1_000;

/// A win that takes the opponent more moves than these would only confuse.
const SHORT_WIN: usize = 4;

/// With so many empty squares or fewer, a game of Reversi is played out.
const ENDGAME: usize = 8;

/// No line is longer.
const LONGEST: usize = 16;

pub(super) struct Sequel<'a> {
    start: &'a Game,
    tried: Move,
    learner: Color,
    /// The last position of `line`.
    game: Game,
    line: Vec<(Move, Game)>,
    marked: Vec<Point>,
    words: Words,
}

impl<'a> Sequel<'a> {
    pub(super) fn new(start: &'a Game, tried: Move, next: Game, words: Words) -> Self {
        let learner = start.to_move().unwrap_or(Color::Black);
        Self { start, tried, learner, line: vec![(tried, next.clone())], game: next, marked: Vec::new(), words }
    }

    pub(super) fn into_response(self, is_right: bool, text: String) -> Response {
        Response { is_right, text, foul: self.foul().cloned(), line: self.line, marked: self.marked }
    }

    /// Shows so many moves after a right one.
    pub(super) fn confirm(&mut self, moves: usize) -> Option<String> {
        if is_endgame(self.start) {
            return self.count_discs();
        }
        self.play_on(moves);
        None
    }

    /// Shows what is wrong with the try.
    pub(super) fn refute(&mut self) -> Option<String> {
        match self.start.variant().kind() {
            Kind::Reversi if is_endgame(self.start) => self.count_discs(),
            Kind::Reversi => self.lose_corner(),
            Kind::Dice => self.count_points(),
            Kind::TicTacToe | Kind::Gomoku | Kind::Renju => self.refute_stone(),
        }
    }

    pub(super) fn count_replies(&mut self) -> String {
        if self.game.to_move() == Some(!self.learner) {
            self.marked = self.game.legal_moves().into_iter().filter_map(Move::point).collect();
        }
        t!(self.words, "lesson-replies", side = self.opponent(), count = self.marked.len())
    }

    fn refute_stone(&mut self) -> Option<String> {
        if let Some(foul) = self.foul() {
            return Some(t!(self.words, "lesson-fouled", foul = self.words.get(&format!("foul-{}", foul.kind))));
        }
        if self.start.phase() != Phase::Play {
            return None;
        }
        let analysis = analyze(&self.game, &Limit::none().with_nodes(NODES))?;
        let is_short = moves_to_win(&self.game, &analysis).is_some_and(|moves| moves <= SHORT_WIN);
        self.play_on(1);
        if analysis.forced_win && is_short {
            self.play_on(LONGEST);
            Some(t!(self.words, "lesson-loses", side = self.opponent()))
        } else if analysis.is_exact && analysis.score < 0 {
            Some(t!(self.words, "lesson-still-wins"))
        } else {
            None
        }
    }

    fn lose_corner(&mut self) -> Option<String> {
        if self.game.to_move() == Some(self.learner) {
            return None;
        }
        let corner = corner_move(&self.game)?;
        self.play(corner);
        self.marked.extend(corner.point());
        Some(t!(self.words, "lesson-loses-corner", side = self.opponent()))
    }

    fn count_discs(&mut self) -> Option<String> {
        self.play_on(LONGEST);
        let own = self.game.score(self.learner).map(Score::count)?;
        let other = self.game.score(!self.learner).map(Score::count)?;
        if own > other {
            Some(t!(self.words, "lesson-more-discs", own = own, other = other))
        } else {
            Some(t!(self.words, "lesson-fewer-discs", own = own, other = other))
        }
    }

    fn count_points(&self) -> Option<String> {
        if let Move::Score(row) = self.tried {
            return Some(t!(self.words, "lesson-scores", count = row.score(self.start.dice()?.faces()?)));
        }
        let points = points_given_away(self.start, self.tried)?.round() as u32;
        Some(t!(self.words, "lesson-gives-away", count = points))
    }

    fn play_on(&mut self, moves: usize) {
        for _ in 0..moves {
            let Some(mv) = good_move(&self.game) else { return };
            self.play(mv);
        }
    }

    fn play(&mut self, mv: Move) {
        if self.game.play(mv).is_ok() {
            self.line.push((mv, self.game.clone()));
        }
    }

    fn foul(&self) -> Option<&Foul> {
        self.game.five().and_then(Five::losing_foul)
    }

    fn opponent(&self) -> String {
        self.words.side(self.start.variant().kind(), !self.learner)
    }
}

/// None if the game is over.
fn good_move(game: &Game) -> Option<Move> {
    if is_endgame(game) {
        solve(game, &Limit::none()).map(|analysis| analysis.best)
    } else if game.variant().kind() == Kind::Reversi {
        corner_move(game).or_else(|| analyze_to_depth(game, 3, &Limit::none()).map(|analysis| analysis.best))
    } else {
        good_stone(game)
    }
}

/// A search that knows that it has lost may not bother to block. A player would, even where the block is a foul.
fn good_stone(game: &Game) -> Option<Move> {
    let (mover, analysis) = (game.to_move()?, analyze(game, &Limit::none().with_nodes(NODES))?);
    let is_lost = analysis.is_exact && analysis.score < 0;
    if !is_lost {
        return Some(analysis.best);
    }
    let theirs = threats(game).into_iter().filter(|(_, color)| *color != mover);
    let block = theirs.map(|(point, _)| Move::Place(point)).find(|mv| game.clone().play(*mv).is_ok());
    Some(block.unwrap_or(analysis.best))
}

fn corner_move(game: &Game) -> Option<Move> {
    let is_corner = |point: Point| matches!((point.column, point.row), (0 | 7, 0 | 7));
    game.legal_moves().into_iter().find(|mv| mv.point().is_some_and(is_corner))
}

fn is_endgame(game: &Game) -> bool {
    game.variant().kind() == Kind::Reversi && game.board().is_some_and(|board| board.stones().count() + ENDGAME >= 64)
}
