//! The one clock of the program.

use std::{
    sync::LazyLock,
    time::{Duration, Instant, SystemTime},
};

use visavis_table::Timestamp;

/// Wall-clock time, so that a turn's start means something after a restart. It is read from the
/// system once and then counted up, so that setting the computer's clock cannot make a flag fall.
pub fn now() -> Timestamp {
    static START: LazyLock<(Instant, Duration)> =
        LazyLock::new(|| (Instant::now(), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()));
    Timestamp((START.1 + START.0.elapsed()).as_millis() as u64)
}
