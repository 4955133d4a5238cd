//! One go at a puzzle.

use visavis_i18n::{Explain, Words, t};
use visavis_rules::{Game, IllegalMove, Kind, Move};

use super::{
    Puzzle, after,
    judge::{Judge, Verdict},
    next_turn,
    theme::forced_foul,
};
use crate::{Response, move_text};

/// For proving a position that the solver has reached by another way to win.
const DETOUR_NODES: u64 = 50_000;

#[derive(Clone, Debug)]
pub struct Attempt {
    game: Game,
    /// A solution from `game`. Empty once the puzzle is solved.
    rest: Vec<Move>,
    /// How many of the solver's moves in `rest` are known to be fit to ask for. None after a detour.
    asked: Option<u8>,
    is_defense: bool,
}

impl Attempt {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            game: puzzle.start.clone(),
            rest: puzzle.solution.clone(),
            asked: Some(puzzle.asked),
            is_defense: puzzle.is_defense(),
        }
    }

    /// Where the solver is to move, or where the solution has ended.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_solved(&self) -> bool {
        self.rest.is_empty()
    }

    /// Both sides' moves from [`game`](Self::game).
    pub fn rest_of_solution(&self) -> Vec<Move> {
        self.rest.clone()
    }

    /// Whether [`answer`](Self::answer) would call the move right.
    pub fn accepts(&self, mv: Move) -> bool {
        let Some(expected) = self.rest.first() else { return false };
        mv == *expected
            || Judge::new(&self.game).is_some_and(|mut judge| matches!(judge.verdict(mv), Verdict::Wins { .. }))
    }

    /// A right move takes the attempt on, past the defender's replies. Any other leaves it where it was.
    pub fn answer(&mut self, mv: Move, words: Words) -> Response {
        let played = if self.is_solved() { Err(IllegalMove::GameOver) } else { self.game.clone().play(mv) };
        if let Err(why) = played {
            let foul = match (why, mv, self.game.five()) {
                (IllegalMove::Forbidden(_), Move::Place(point), Some(five)) => five.foul_at(point),
                _ => None,
            };
            return Response { text: why.explain(words), foul, ..Response::default() };
        }
        if self.rest.first() == Some(&mv) {
            return self.go_on(&self.rest_of_solution(), t!(words, "puzzle-right"), words);
        }
        let judged = Judge::new(&self.game).map(|mut judge| (judge.verdict(mv), judge.line(mv)));
        match judged {
            Some((Verdict::Wins { .. }, line)) => {
                self.asked = None;
                self.go_on(&line, t!(words, "puzzle-also-wins"), words)
            }
            Some((Verdict::Draws | Verdict::Loses, line)) => self.refute(&line, words),
            // Only a change to the searches can lead here, and `scripts/puzzles prove` finds that.
            Some((Verdict::Unknown, _)) | None => Response { text: t!(words, "puzzle-unclear"), ..Response::default() },
        }
    }

    /// Follows a right line to the solver's next turn. If not every move there can be judged, it shows the whole line.
    fn go_on(&mut self, line: &[Move], praise: String, words: Words) -> Response {
        let (next, rest) = next_turn(&self.game, line);
        self.asked = self.asked.map(|asked| asked.saturating_sub(1));
        let asks_again = match self.asked {
            _ if rest.is_empty() => false,
            Some(asked) => asked > 0,
            None => next.variant().kind() == Kind::Reversi || Judge::can_ask(&next, DETOUR_NODES),
        };
        let mut response = Response { is_right: true, text: praise, ..Response::default() };
        if asks_again {
            response.line = Response::line_of(&self.game, line.iter().copied().take(line.len() - rest.len()));
            // The solver is about to make the five that Black could not block.
            if rest.len() == 1
                && let Some(foul) = forced_foul(&self.game, line)
            {
                (response.text, response.foul) = (t!(words, "puzzle-cannot-block"), Some(foul));
            }
            (self.game, self.rest) = (next, rest.to_vec());
            return response;
        }
        response.line = Response::line_of(&self.game, line.iter().copied());
        response.text = if self.is_defense {
            t!(words, "puzzle-held")
        } else if forced_foul(&self.game, line).is_some() {
            t!(words, "puzzle-solved-by-foul")
        } else if rest.is_empty() {
            t!(words, "puzzle-solved")
        } else {
            t!(words, "puzzle-solved-early")
        };
        (self.game, self.rest) = (after(&self.game, line).unwrap_or(next), Vec::new());
        response
    }

    fn refute(&self, line: &[Move], words: Words) -> Response {
        let mut response =
            Response { line: Response::line_of(&self.game, line.iter().copied()), ..Response::default() };
        let (kind, solver) = (self.game.variant().kind(), self.game.to_move());
        let side = solver.map(|solver| words.side(kind, !solver)).unwrap_or_default();
        let outcome = response.line.last().and_then(|(_, end)| end.outcome());
        let score = outcome.map(|outcome| outcome.score).unwrap_or_default();
        response.text = match (&score[..], line.get(1)) {
            ([black, white], _) if black == white => t!(words, "puzzle-only-draws"),
            ([black, white], _) => t!(words, "puzzle-loses-by", side = side, discs = black.abs_diff(*white)),
            (_, Some(&reply)) if kind != Kind::Reversi => {
                response.marked.extend(reply.point());
                let point = move_text(&self.game, reply, words);
                if line.len() == 2 && response.line.last().is_some_and(|(_, end)| end.outcome().is_some()) {
                    t!(words, "puzzle-allows-five", side = side, point = point)
                } else {
                    t!(words, "puzzle-allows-win", side = side, point = point)
                }
            }
            _ => t!(words, "puzzle-does-not-win"),
        };
        response
    }
}
