//! The time by which the relay judges. It stands still while the relay is not running, and crawls while it is late,
//! so that nobody's clock, silence or absence includes a delay of the relay's own.

use visavis_table::{Millis, Timestamp};

use crate::{tick::Tick, wall_time::WallTime};

/// Ticks come much more often, so a longer gap between two inputs is a stall.
const LONGEST_GAP: Millis = 500;

/// After a stall of this length, players may have given their links up.
const OUTAGE: Millis = 2000;

/// How many times slower it goes while the relay is late. A delay of seconds then fits into a move's lag quota, and
/// yet flags fall and the limits on chat refill, however long it lasts.
const CRAWL: u64 = 10;

#[derive(Clone, Copy, Default)]
pub struct AwakeTime {
    last_input: Option<WallTime>,
    /// In milliseconds times `CRAWL`.
    lost: u64,
    pub crawls: bool,
}

pub struct Reading {
    pub now: Timestamp,
    pub follows_outage: bool,
}

impl AwakeTime {
    pub fn read(&mut self, wall: WallTime) -> Reading {
        let gap = self.last_input.replace(wall).map_or(0, |last| wall.since(last));
        if gap > LONGEST_GAP {
            self.lost += u64::from(gap - Tick::INTERVAL) * CRAWL;
        } else if self.crawls {
            self.lost += u64::from(gap) * (CRAWL - 1);
        }
        Reading { now: Timestamp(wall.millis().saturating_sub(self.lost / CRAWL)), follows_outage: gap >= OUTAGE }
    }

    pub fn skip_to(&mut self, wall: WallTime) {
        self.last_input = Some(wall);
    }

    /// None after a stall, which must be noted first.
    pub fn peek(mut self, wall: WallTime) -> Option<Timestamp> {
        let has_stalled = wall.since(self.last_input?) > LONGEST_GAP;
        (!has_stalled).then(|| self.read(wall).now)
    }
}
