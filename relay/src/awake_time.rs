//! The time by which the relay judges. It stands still while the relay is not running, so that nobody's clock,
//! silence or absence includes a stall of the relay's own.

use visavis_table::{Millis, Timestamp};

use crate::tick::Tick;

/// Ticks come much more often, so a longer gap between two inputs is a stall.
const LONGEST_GAP: Millis = 500;

/// After a stall of this length, players may have given their links up.
const OUTAGE: Millis = 2000;

#[derive(Default)]
pub struct AwakeTime {
    last_input: Option<Timestamp>,
    lost: u64,
}

pub struct Reading {
    pub now: Timestamp,
    pub follows_outage: bool,
}

impl AwakeTime {
    pub fn read(&mut self, real_time: Timestamp) -> Reading {
        let gap = self.last_input.replace(real_time).map_or(0, |last| real_time.since(last));
        if gap > LONGEST_GAP {
            self.lost += u64::from(gap - Tick::INTERVAL);
        }
        Reading { now: Timestamp(real_time.0.saturating_sub(self.lost)), follows_outage: gap >= OUTAGE }
    }
}
