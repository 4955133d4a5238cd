//! Whether the relay's work comes from the people it has admitted. Only then may a delay slow its clock: anybody can
//! send packets.

use std::time::Duration;

/// Messages a second. Fewer cannot put even a small computer behind.
const SMALLEST_CROWD: f64 = 400.0;

/// A message takes two datagrams with its acknowledgement, and a few more when some are lost.
const DATAGRAMS_A_MESSAGE: f64 = 8.0;

/// In seconds.
const MEMORY: f64 = 0.5;

/// What has been read since the last look.
#[derive(Clone, Copy)]
pub(super) struct Traffic {
    /// From admitted links.
    pub(super) messages: u32,
    /// From anybody, with connections, requests and handshakes counted as several each.
    pub(super) datagrams: u32,
}

/// Moving averages, each a second.
#[derive(Default)]
pub(super) struct CrowdGauge {
    messages: f64,
    datagrams: f64,
}

impl CrowdGauge {
    pub(super) fn note(&mut self, traffic: Traffic, elapsed: Duration) {
        let kept = (-elapsed.as_secs_f64() / MEMORY).exp();
        self.messages = self.messages * kept + f64::from(traffic.messages) / MEMORY;
        self.datagrams = self.datagrams * kept + f64::from(traffic.datagrams) / MEMORY;
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.messages >= SMALLEST_CROWD && self.messages * DATAGRAMS_A_MESSAGE >= self.datagrams
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_is_told_from_a_flood() {
        let mut gauge = CrowdGauge::default();
        for (case, messages, datagrams, is_crowded) in [
            ("two players", 2, 4, false),
            ("two players and a flood", 2, 200_000, false),
            ("a crowd", 10_000, 20_000, true),
            ("a crowd that loses packets", 10_000, 60_000, true),
            ("a crowd and a flood", 5_000, 200_000, false),
            ("a crowd in browsers", 10_000, 0, true),
            ("a crowd and a flood of requests", 5_000, 10_000 + 16 * 3_000, false),
            ("a few dozen and a flood of handshakes", 100, 700, false),
        ] {
            for _ in 0..60 {
                gauge.note(Traffic { messages: messages / 20, datagrams: datagrams / 20 }, Duration::from_millis(50));
            }
            assert_eq!(gauge.is_crowded(), is_crowded, "{case}");
        }
    }
}
