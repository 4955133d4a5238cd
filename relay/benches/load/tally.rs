//! What the generator's people have seen.

use std::{
    sync::{
        Mutex, MutexGuard,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use tokio::{sync::SetOnce, time::Instant};
use visavis_table::Millis;

/// A move that has reached the opponent.
pub struct Delivery {
    pub game: usize,
    pub sent: Instant,
    pub arrived: Instant,
}

#[derive(Default)]
pub struct Tally {
    pub moves_made: usize,
    pub deliveries: Vec<Delivery>,
    /// When each move reached each spectator, after it was sent.
    pub spectator_waits: Vec<Duration>,
    pub players_dropped: usize,
    pub others_dropped: usize,
    /// Matches that the relay has ended before their last move.
    pub cut_short: usize,
    pub most_lag_charged: Millis,
}

#[derive(Default)]
pub struct Scoreboard {
    start: SetOnce<Instant>,
    is_calm: AtomicBool,
    is_over: AtomicBool,
    tally: Mutex<Tally>,
}

impl Scoreboard {
    pub fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().expect("no task has panicked")
    }

    pub fn begin(&self) {
        self.start.set(Instant::now()).expect("one start");
    }

    pub fn start(&self) -> Option<Instant> {
        self.start.get().copied().filter(|_| !self.is_over.load(Ordering::Relaxed))
    }

    /// Never completes once the run is over.
    pub async fn started(&self) {
        if self.is_over.load(Ordering::Relaxed) {
            std::future::pending::<()>().await;
        }
        self.start.wait().await;
    }

    /// From now on the players take their time, whatever they have signed.
    pub fn calm_down(&self) {
        self.is_calm.store(true, Ordering::Relaxed);
    }

    pub fn is_calm(&self) -> bool {
        self.is_calm.load(Ordering::Relaxed)
    }

    /// No more moves are made.
    pub fn end(&self) {
        self.is_over.store(true, Ordering::Relaxed);
    }
}

impl Tally {
    /// In milliseconds, of the moves whose time of sending is wanted.
    pub fn p99(&self, is_wanted: impl Fn(Instant) -> bool) -> f64 {
        let wanted = self.deliveries.iter().filter(|delivery| is_wanted(delivery.sent));
        let mut times: Vec<Duration> = wanted.map(|delivery| delivery.arrived - delivery.sent).collect();
        times.sort_unstable();
        times.get(times.len() * 99 / 100).map_or(f64::NAN, |time| time.as_secs_f64() * 1000.0)
    }
}
