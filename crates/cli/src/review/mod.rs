//! Looking at a game with the computer: who was ahead, and where it went wrong.

mod judgment;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver},
    },
    thread,
    time::Duration,
};

pub use judgment::{Judgment, Mistake, Severity};
use serde::{Deserialize, Serialize};
use visavis_bots::{Analysis, Limit};
use visavis_client::{Writing, write_atomically};
use visavis_rules::{Color, Game, Kind, Move};
use visavis_table::{decode, encode};

use crate::{DataDir, Study};

/// For a hint.
pub const HINT_TIME: Duration = Duration::from_secs(1);

/// For each search of a review. Unlike a time, it gives the same verdicts on every run.
fn review_nodes(kind: Kind) -> u64 {
    match kind {
        Kind::Reversi => 150_000,
        Kind::TicTacToe | Kind::Gomoku | Kind::Renju | Kind::Dice => 80_000,
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Finding {
    analysis: Analysis,
    /// The mover's chance after the best move, if another was played. Seen from as near as the played one's is.
    missed: Option<f32>,
}

impl Finding {
    fn new(game: &Game, played: Option<Move>, limit: &Limit) -> Option<Self> {
        let analysis = visavis_bots::analyze(game, limit)?;
        let is_open = played.is_some_and(|played| played != analysis.best) && !analysis.is_exact;
        let missed = if is_open { chance_after(game, analysis.best, limit) } else { None };
        Some(Self { analysis, missed })
    }
}

/// For the player who makes the move.
fn chance_after(game: &Game, mv: Move, limit: &Limit) -> Option<f32> {
    let mut next = game.clone();
    next.play(mv).ok()?;
    let chance = visavis_bots::analyze(&next, limit)?.chance;
    Some(if next.role_of(next.to_move()?) == game.role_of(game.to_move()?) { chance } else { 1.0 - chance })
}

/// Positions being analyzed on threads of their own, which stop when this is dropped.
pub struct Analyst {
    found: Vec<Option<Finding>>,
    done: usize,
    news: Receiver<(usize, Option<Finding>)>,
    limit: Limit,
}

impl Analyst {
    /// `wake` is called on another thread after each position.
    pub fn start(positions: Vec<Game>, each: Duration, wake: impl Fn() + Send + 'static) -> Self {
        let count = positions.len();
        Self::run(count, None, wake, move |index, limit| Finding::new(&positions[index], None, &limit.within(each)))
    }

    /// The same game always gets the same result.
    pub fn of_game(study: &Study, wake: impl Fn() + Send + 'static) -> Self {
        Self::review(study, None, wake)
    }

    /// The same, keeping the result in the data folder for the next time.
    pub fn kept(study: &Study, data: &DataDir, wake: impl Fn() + Send + 'static) -> Self {
        let mut key = blake3::Hasher::new_derive_key(concat!("visavis review ", env!("CARGO_PKG_VERSION")));
        for game in &study.positions {
            key.update(&game.hash());
        }
        Self::review(study, Some(data.file("reviews").join(&key.finalize().to_hex()[..32])), wake)
    }

    fn review(study: &Study, file: Option<PathBuf>, wake: impl Fn() + Send + 'static) -> Self {
        let study = study.clone();
        Self::run(study.positions.len(), file, wake, move |index, limit| {
            let game = study.position(index);
            let limit = limit.clone().with_nodes(review_nodes(game.variant().kind()));
            Finding::new(game, study.moves().get(index).copied(), &limit)
        })
    }

    fn run(
        count: usize,
        file: Option<PathBuf>,
        wake: impl Fn() + Send + 'static,
        find: impl Fn(usize, &Limit) -> Option<Finding> + Send + Sync + 'static,
    ) -> Self {
        let (sender, news) = mpsc::channel();
        let limit = Limit::none();
        let analyst = Self { found: vec![None; count], done: 0, news, limit: limit.clone() };
        thread::spawn(move || {
            let report = |index, finding| {
                let _ = sender.send((index, finding));
                wake();
            };
            if let Some(kept) = file.as_deref().and_then(|file| load(file, count)) {
                for (index, finding) in kept.into_iter().enumerate() {
                    report(index, finding);
                }
            } else if let Some((found, file)) = find_all(count, &limit, find, report).zip(file) {
                keep(&file, &found);
            }
        });
        analyst
    }

    /// Takes in what is new, and gives the share that is done.
    pub fn progress(&mut self) -> f32 {
        while let Ok((index, finding)) = self.news.try_recv() {
            self.found[index] = finding;
            self.done += 1;
        }
        self.done as f32 / self.found.len().max(1) as f32
    }

    /// Waits until all is done.
    pub(crate) fn finish(&mut self) {
        for (index, finding) in &self.news {
            self.found[index] = finding;
        }
        self.done = self.found.len();
    }

    /// None until it is there, and for a finished game.
    pub fn get(&self, position: usize) -> Option<Analysis> {
        self.finding(position).map(|finding| finding.analysis)
    }

    fn finding(&self, position: usize) -> Option<Finding> {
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
}

impl Drop for Analyst {
    fn drop(&mut self) {
        self.limit.stop();
    }
}

/// On all cores. None if it is stopped.
fn find_all(
    count: usize,
    limit: &Limit,
    find: impl Fn(usize, &Limit) -> Option<Finding> + Sync,
    report: impl Fn(usize, Option<Finding>),
) -> Option<Vec<Option<Finding>>> {
    let mut found = vec![None; count];
    let next = AtomicUsize::new(0);
    let (sender, findings) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(count) {
            let (sender, next, find) = (sender.clone(), &next, &find);
            scope.spawn(move || {
                let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for index in indexes.take_while(|index| *index < count && !limit.is_reached()) {
                    let _ = sender.send((index, find(index, limit)));
                }
            });
        }
        drop(sender);
        for (index, finding) in findings {
            found[index] = finding;
            report(index, finding);
        }
    });
    // Whoever has seen the last finding may have stopped it since, which costs only the keeping.
    (!limit.is_reached()).then_some(found)
}

fn load(file: &Path, count: usize) -> Option<Vec<Option<Finding>>> {
    decode(&fs::read(file).ok()?).filter(|kept: &Vec<_>| kept.len() == count)
}

/// A review that cannot be kept is done again.
fn keep(file: &Path, found: &[Option<Finding>]) {
    let _ = file.parent().map(fs::create_dir_all);
    let _ = write_atomically(file, &encode(&found), Writing::Replacement);
}
