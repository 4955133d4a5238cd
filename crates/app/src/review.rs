//! Looking at a game with the computer: who was ahead, and where it went wrong.

use std::{
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use visavis_bots::{Analysis, Limit};
use visavis_rules::{Color, Game, Move};

use crate::Study;

/// For a hint, or a move that is being tried.
pub const HINT_TIME: Duration = Duration::from_secs(1);

/// For each position of a whole game.
const REVIEW_TIME: Duration = Duration::from_millis(150);

/// How many mistakes are listed, and the least that one must cost: a share of the point, or points of dice.
const MISTAKES: usize = 5;
const LEAST_LOSS: f32 = 0.1;
const LEAST_POINTS: f32 = 1.0;

/// Positions being analyzed on a thread of their own, which stops when this is dropped.
pub struct Analyst {
    found: Vec<Option<Analysis>>,
    news: Receiver<Option<Analysis>>,
    total: usize,
    limit: Limit,
}

impl Analyst {
    /// `wake` is called on that thread after each position.
    pub fn start(positions: Vec<Game>, each: Duration, wake: impl Fn() + Send + 'static) -> Self {
        let (sender, news) = mpsc::channel();
        let limit = Limit::none();
        let total = positions.len();
        let whole = limit.clone();
        std::thread::spawn(move || {
            for game in positions.iter().take_while(|_| !whole.is_reached()) {
                let _ = sender.send(visavis_bots::analyze(game, &whole.within(each)));
                wake();
            }
        });
        Self { found: Vec::new(), news, total, limit }
    }

    pub fn of_game(study: &Study, wake: impl Fn() + Send + 'static) -> Self {
        Self::start(study.positions.clone(), REVIEW_TIME, wake)
    }

    /// Takes in what is new, and gives the share that is done.
    pub fn progress(&mut self) -> f32 {
        self.found.extend(self.news.try_iter());
        self.found.len() as f32 / self.total.max(1) as f32
    }

    /// None until it is there, and for a finished game.
    pub fn get(&self, position: usize) -> Option<Analysis> {
        self.found.get(position).copied().flatten()
    }

    /// The share of the point that whoever ends the game as Black can expect there.
    pub fn blacks_chance(&self, study: &Study, position: usize) -> Option<f32> {
        let game = study.positions.get(position)?;
        let (color, chance) = match game.outcome() {
            Some(outcome) => outcome.winner.map_or((Color::Black, 0.5), |winner| (winner, 1.0)),
            None => (game.to_move()?, self.get(position)?.chance),
        };
        Some(if study.final_color(position, color) == Color::Black { chance } else { 1.0 - chance })
    }

    /// The worst so far, in the order of play.
    pub fn mistakes(&self, study: &Study) -> Vec<Mistake> {
        let judge = |(position, played): (usize, &Move)| {
            let game = &study.positions[position];
            let better = self.get(position)?.best;
            let by = study.final_color(position, game.to_move()?);
            let (loss, least) = match visavis_bots::points_given_away(game, *played) {
                // What the dice then did is nobody's mistake.
                Some(points) => (points, LEAST_POINTS),
                None => {
                    let fall = self.blacks_chance(study, position)? - self.blacks_chance(study, position + 1)?;
                    (if by == Color::Black { fall } else { -fall }, LEAST_LOSS)
                }
            };
            (better != *played && loss >= least).then_some(Mistake { position, by, played: *played, better, loss })
        };
        let mut mistakes: Vec<Mistake> = study.moves().iter().enumerate().filter_map(judge).collect();
        mistakes.sort_by(|one, other| other.loss.total_cmp(&one.loss));
        mistakes.truncate(MISTAKES);
        mistakes.sort_by_key(|mistake| mistake.position);
        mistakes
    }
}

impl Drop for Analyst {
    fn drop(&mut self) {
        self.limit.stop();
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// How many moves came before it.
    pub position: usize,
    pub by: Color,
    pub played: Move,
    pub better: Move,
    /// A share of the point or, in dice, points.
    pub loss: f32,
}
