//! How long things take, for the metrics.

use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};

/// In seconds. Clones share their counts.
#[derive(Clone)]
pub struct Timings {
    /// How long work has to wait, taken at every tick.
    pub loop_delay: Histogram,
    /// From reading a move off its link until it is queued for the opponent.
    pub delivery: Histogram,
}

impl Default for Timings {
    fn default() -> Self {
        let histogram = || Histogram::new(exponential_buckets(0.0001, 4.0, 9));
        Self { loop_delay: histogram(), delivery: histogram() }
    }
}
