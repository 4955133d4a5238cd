//! The one clock of the program.

use std::{
    sync::{LazyLock, Mutex, PoisonError},
    time::{Duration, Instant, SystemTime},
};

use visavis_table::Timestamp;

/// The system's clock is followed only when it is further ahead than any routine correction puts it.
const SLEEP: Duration = Duration::from_secs(10);

/// Wall-clock time, so that a turn's start means something after a restart. It is counted up from
/// one reading and never goes back. The count stands still while the computer sleeps, so it catches up afterward.
pub fn now() -> Timestamp {
    static READING: LazyLock<Mutex<(Instant, Duration)>> = LazyLock::new(|| Mutex::new((Instant::now(), wall_clock())));
    let mut reading = READING.lock().unwrap_or_else(PoisonError::into_inner);
    if wall_clock() > reading.1 + reading.0.elapsed() + SLEEP {
        *reading = (Instant::now(), wall_clock());
    }
    Timestamp((reading.1 + reading.0.elapsed()).as_millis() as u64)
}

fn wall_clock() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
