//! Quick matches: who waits, and who is paired with whom.

use visavis_session::LinkId;
use visavis_table::{Millis, Setup, Timestamp};

use crate::people::{Blocks, Who};

/// Rated players are paired at once if they are this close, and the gap widens by a point for
/// each `WIDENING` that the earlier has waited.
const FIRST_GAP: u32 = 200;
const WIDENING: Millis = 20;

pub(super) struct Seeker {
    pub(super) link: LinkId,
    pub(super) who: Who,
    pub(super) setup: Setup,
    /// Zero in a casual game, where order of arrival alone decides.
    pub(super) points: u16,
    pub(super) since: Timestamp,
}

pub(super) struct Queue {
    limit: usize,
    /// In order of arrival.
    seekers: Vec<Seeker>,
}

impl Queue {
    pub(super) fn new(limit: usize) -> Self {
        Self { limit, seekers: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.seekers.len()
    }

    /// A full queue still takes somebody who is likely to shorten it, or odd wishes could close it to everybody.
    pub(super) fn has_room_for(&self, setup: &Setup) -> bool {
        self.len() < self.limit || (self.len() == self.limit && self.seekers.iter().any(|it| it.setup == *setup))
    }

    /// Gives a pair, the earlier first, if somebody fits already.
    pub(super) fn join(&mut self, seeker: Seeker, blocks: &Blocks) -> Option<[Seeker; 2]> {
        let now = seeker.since;
        self.seekers.push(seeker);
        self.pair(self.len() - 1, blocks, now)
    }

    pub(super) fn leave(&mut self, link: LinkId) {
        self.seekers.retain(|seeker| seeker.link != link);
    }

    /// The pairs that waiting has made possible.
    pub(super) fn widen(&mut self, blocks: &Blocks, now: Timestamp) -> Vec<[Seeker; 2]> {
        let mut pairs = Vec::new();
        let mut later = 1;
        while later < self.len() {
            if self.seekers[later].setup.rated
                && let Some(pair) = self.pair(later, blocks, now)
            {
                pairs.push(pair);
            } else {
                later += 1;
            }
        }
        pairs
    }

    fn pair(&mut self, later: usize, blocks: &Blocks, now: Timestamp) -> Option<[Seeker; 2]> {
        let seeker = &self.seekers[later];
        let gap = |other: &Seeker| u32::from(other.points.abs_diff(seeker.points));
        let fits = |other: &Seeker| {
            other.setup == seeker.setup
                && gap(other) <= FIRST_GAP + now.since(other.since) / WIDENING
                && !(seeker.setup.rated && other.who.is(&seeker.who))
                && !blocks.are_apart(&other.who, &seeker.who)
        };
        let fitting = self.seekers[..later].iter().enumerate().filter(|(_, other)| fits(other));
        let (earlier, _) = fitting.min_by_key(|(_, other)| gap(other))?;
        let second = self.seekers.remove(later);
        Some([self.seekers.remove(earlier), second])
    }
}

#[test]
fn rated_players_get_the_closest_opponent_and_a_distant_one_only_after_waiting() {
    let mut queue = Queue::new(10);
    let blocks = Blocks::default();
    let mut join = |points: u16| {
        let who = Who::guest(&points.to_string(), visavis_table::PublicKey([0; 32]));
        let setup = Setup::new(visavis_rules::Variant::Reversi).rated();
        let pair = queue.join(Seeker { link: LinkId(points.into()), who, setup, points, since: Timestamp(0) }, &blocks);
        pair.map(|pair| pair.map(|seeker| seeker.points))
    };
    assert_eq!([1400, 1700, 2000, 1570].map(&mut join), [None, None, None, Some([1700, 1570])]);
    assert_eq!([7900, 8000].map(|time| queue.widen(&blocks, Timestamp(time)).len()), [0, 1]);
}
