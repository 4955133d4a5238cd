//! Runs a review on all cores, and keeps it in the data folder.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver},
    },
    thread,
};

use visavis_analysis::{Examiner, Finding, Review, Study};
use visavis_bots::Limit;
use visavis_client::{Writing, write_atomically};
use visavis_table::{decode, encode};

use crate::DataDir;

/// A game being reviewed on threads of its own, which stop when this is dropped.
pub struct Analyst {
    findings: Receiver<(usize, Option<Finding>)>,
    limit: Limit,
}

impl Analyst {
    /// Blocks until all is done.
    pub(crate) fn review(study: &Study) -> Review {
        let mut review = Review::new(study.clone());
        for (position, finding) in &Self::run(study.clone(), None, || {}).findings {
            review.add(position, finding);
        }
        review
    }

    /// Keeps the result in the data folder for the next time. `wake` is called on another thread after each position.
    pub fn kept(study: &Study, data: &DataDir, wake: impl Fn() + Send + 'static) -> Self {
        let mut key = blake3::Hasher::new_derive_key(concat!("visavis review ", env!("CARGO_PKG_VERSION")));
        key.update(&Finding::EDITION.to_le_bytes());
        // Throws that keep other dice can lead to the same position.
        key.update(&encode(&study.moves()));
        for game in study.positions() {
            key.update(&game.hash());
        }
        Self::run(study.clone(), Some(data.file("reviews").join(&key.finalize().to_hex()[..32])), wake)
    }

    fn run(study: Study, file: Option<PathBuf>, wake: impl Fn() + Send + 'static) -> Self {
        let (sender, findings) = mpsc::channel();
        let limit = Limit::none();
        let analyst = Self { findings, limit: limit.clone() };
        thread::spawn(move || {
            let report = |index, finding| {
                let _ = sender.send((index, finding));
                wake();
            };
            if let Some(kept) = file.as_deref().and_then(|file| load(file, study.positions().len())) {
                for (index, finding) in kept.into_iter().enumerate() {
                    report(index, finding);
                }
            } else if let Some((found, file)) = find_all(&study, &limit, report).zip(file) {
                keep(&file, &found);
            }
        });
        analyst
    }

    /// What has been found meanwhile.
    pub fn arrived(&self) -> impl Iterator<Item = (usize, Option<Finding>)> {
        self.findings.try_iter()
    }
}

impl Drop for Analyst {
    fn drop(&mut self) {
        self.limit.stop();
    }
}

/// On all cores, from the end of the game. None if it is stopped.
fn find_all(study: &Study, limit: &Limit, report: impl Fn(usize, Option<Finding>)) -> Option<Vec<Option<Finding>>> {
    let count = study.positions().len();
    let mut found = vec![None; count];
    let (examiner, next) = (Examiner::new(study, limit), AtomicUsize::new(0));
    let (sender, findings) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(count) {
            let (sender, examiner, next) = (sender.clone(), &examiner, &next);
            scope.spawn(move || {
                let indexes = std::iter::from_fn(|| count.checked_sub(1 + next.fetch_add(1, Ordering::Relaxed)));
                for index in indexes.take_while(|_| !limit.is_reached()) {
                    let _ = sender.send((index, examiner.finding(index)));
                }
            });
        }
        drop(sender);
        for (index, finding) in findings {
            found[index].clone_from(&finding);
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
