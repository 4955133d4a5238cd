//! The computer's candidates for the position on the board, deeper and deeper while it stays there.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use visavis_bots::{Limit, Variation};
use visavis_rules::Game;

use crate::pace::Waker;

/// In a game whose board does not show a score for every move.
pub const CANDIDATES: usize = 3;

/// It stops when it is dropped.
pub struct Thinker {
    pub game: Game,
    /// The best first.
    pub lines: Vec<Variation>,
    /// How many looks it has had.
    pub depth: u32,
    pub is_done: bool,
    news: Receiver<Vec<Variation>>,
    limit: Limit,
}

impl Thinker {
    pub fn start(game: Game, waker: Waker) -> Self {
        let (sender, news) = mpsc::channel();
        let limit = Limit::none();
        let thinker =
            Self { game: game.clone(), lines: Vec::new(), depth: 0, is_done: false, news, limit: limit.clone() };
        std::thread::spawn(move || {
            for look in visavis_analysis::candidates(game, CANDIDATES, limit) {
                if sender.send(look.lines).is_err() {
                    break;
                }
                waker();
            }
            drop(sender);
            waker();
        });
        thinker
    }

    pub fn update(&mut self) {
        loop {
            match self.news.try_recv() {
                Ok(lines) => {
                    self.lines = lines;
                    self.depth += 1;
                }
                Err(error) => return self.is_done = error == TryRecvError::Disconnected,
            }
        }
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.limit.stop();
    }
}
