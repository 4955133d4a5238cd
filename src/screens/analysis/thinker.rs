//! The computer's candidates for the position on the board, deeper and deeper while it stays there.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use visavis_bots::{Limit, Line};
use visavis_rules::{Game, Kind};

use crate::pace::Waker;

/// The first look takes a blink, and each further one this many times as long as the one before.
const FIRST_NODES: u64 = 40_000;
const GROWTH: u64 = 4;

/// Then it rests, so that an open board does not drain a battery.
const LOOKS: u32 = 7;

/// In a game whose board does not show a score for every move.
pub const CANDIDATES: usize = 3;

/// It stops when it is dropped.
pub struct Thinker {
    pub game: Game,
    /// The best first.
    pub lines: Vec<Line>,
    /// How many looks it has had.
    pub depth: u32,
    pub is_done: bool,
    news: Receiver<Vec<Line>>,
    limit: Limit,
}

impl Thinker {
    pub fn start(game: Game, waker: Waker) -> Self {
        let (sender, news) = mpsc::channel();
        let limit = Limit::none();
        let thinker =
            Self { game: game.clone(), lines: Vec::new(), depth: 0, is_done: false, news, limit: limit.clone() };
        std::thread::spawn(move || {
            let count = if game.variant().kind() == Kind::Reversi { usize::MAX } else { CANDIDATES };
            for look in 0..LOOKS {
                let lines =
                    visavis_bots::lines(&game, count, &limit.clone().with_nodes(FIRST_NODES * GROWTH.pow(look)));
                let is_won = game.five().is_some() && lines.first().is_some_and(|line| line.analysis.forced_win);
                let is_settled = is_won || lines.iter().all(|line| line.analysis.is_exact);
                if limit.is_reached() || sender.send(lines).is_err() || is_settled {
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
