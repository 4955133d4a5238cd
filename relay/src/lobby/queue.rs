//! Quick matches: who waits, and who is paired with whom.

use visavis_session::{LinkId, Throttle};
use visavis_table::{Millis, PublicKey, Setup, Timestamp};

use crate::{
    config::DROPOUT_TIME,
    people::{Blocks, Who},
    throttles::Throttles,
};

/// Rated players are paired at once if they are this close, and the gap widens by a point for
/// each `WIDENING` that the earlier has waited.
const FIRST_GAP: u32 = 200;
const WIDENING: Millis = 20;

/// Whoever has aborted three games, of which one is forgiven every ten minutes, is paired last: after everybody
/// else, and only after a wait in which somebody else may come.
const ABORTS: Throttle = Throttle::new(3, 600_000);
const ABORTERS_WAIT: Millis = 15_000;

pub(super) struct Seeker {
    pub(super) link: LinkId,
    pub(super) who: Who,
    pub(super) setup: Setup,
    /// Zero in a casual game, where order of arrival alone decides.
    points: u16,
    since: Timestamp,
    aborts_often: bool,
}

impl Seeker {
    pub(super) fn new(link: LinkId, who: Who, setup: Setup, points: u16, now: Timestamp) -> Self {
        Self { link, who, setup, points, since: now, aborts_often: false }
    }

    fn may_be_paired(&self, now: Timestamp) -> bool {
        !self.aborts_often || now.since(self.since) >= ABORTERS_WAIT
    }
}

pub(super) struct Queue {
    limit: usize,
    /// In order of arrival.
    seekers: Vec<Seeker>,
    /// Those whose link has broken, with the time of that. They get their place back.
    dropouts: Vec<(Seeker, Timestamp)>,
    aborts: Throttles<[u8; 32]>,
}

impl Queue {
    pub(super) fn new(limit: usize) -> Self {
        Self { limit, seekers: Vec::new(), dropouts: Vec::new(), aborts: Throttles::new(ABORTS) }
    }

    pub(super) fn len(&self) -> usize {
        self.seekers.len()
    }

    /// A full queue still takes somebody who is likely to shorten it, or odd wishes could close it to everybody.
    pub(super) fn has_room_for(&self, setup: &Setup) -> bool {
        self.len() < self.limit || (self.len() == self.limit && self.seekers.iter().any(|it| it.setup == *setup))
    }

    /// Gives a pair, the earlier first, if somebody fits already.
    pub(super) fn join(&mut self, mut seeker: Seeker, blocks: &Blocks) -> Option<[Seeker; 2]> {
        let now = seeker.since;
        let is_theirs = |(former, _): &(Seeker, _)| former.who.is(&seeker.who) && former.setup == seeker.setup;
        if let Some(index) = self.dropouts.iter().position(is_theirs) {
            seeker.since = self.dropouts.swap_remove(index).0.since;
        }
        seeker.aborts_often = self.aborts.of(seeker.who.key.0).is_spent(now);
        let place = self.seekers.partition_point(|other| other.since <= seeker.since);
        self.seekers.insert(place, seeker);
        self.pair(place, blocks, now)
    }

    pub(super) fn leave(&mut self, link: LinkId) {
        self.seekers.retain(|seeker| seeker.link != link);
    }

    pub(super) fn lose(&mut self, link: LinkId, now: Timestamp) {
        if let Some(index) = self.seekers.iter().position(|seeker| seeker.link == link) {
            let seeker = self.seekers.remove(index);
            if self.dropouts.len() < self.limit {
                self.dropouts.push((seeker, now));
            }
        }
    }

    pub(super) fn note_abort(&mut self, key: PublicKey, now: Timestamp) {
        self.aborts.of(key.0).allow(now);
    }

    /// The pairs that waiting has made possible. Called once a second.
    pub(super) fn widen(&mut self, blocks: &Blocks, now: Timestamp) -> Vec<[Seeker; 2]> {
        self.aborts.forget_the_idle(now);
        self.dropouts.retain(|(_, lost)| now.since(*lost) < DROPOUT_TIME);
        let mut pairs = Vec::new();
        let mut index = 0;
        while let Some(seeker) = self.seekers.get(index) {
            if (seeker.setup.rated || seeker.aborts_often)
                && let Some(pair) = self.pair(index, blocks, now)
            {
                pairs.push(pair);
            } else {
                index += 1;
            }
        }
        pairs
    }

    fn pair(&mut self, index: usize, blocks: &Blocks, now: Timestamp) -> Option<[Seeker; 2]> {
        let seeker = Some(&self.seekers[index]).filter(|seeker| seeker.may_be_paired(now))?;
        let gap = |other: &Seeker| u32::from(other.points.abs_diff(seeker.points));
        let fits = |other: &Seeker| {
            other.setup == seeker.setup
                && other.link != seeker.link
                && other.may_be_paired(now)
                && gap(other) <= FIRST_GAP + now.since(other.since.min(seeker.since)) / WIDENING
                && !(seeker.setup.rated && other.who.is(&seeker.who))
                && !blocks.are_apart(&other.who, &seeker.who)
        };
        let fitting = self.seekers.iter().enumerate().filter(|(_, other)| fits(other));
        let (partner, _) = fitting.min_by_key(|(_, other)| (other.aborts_often, gap(other)))?;
        let later = self.seekers.remove(index.max(partner));
        Some([self.seekers.remove(index.min(partner)), later])
    }
}

#[test]
fn rated_players_get_the_closest_opponent_and_a_distant_one_only_after_waiting() {
    let mut queue = Queue::new(10);
    let blocks = Blocks::default();
    let mut join = |points: u16| {
        let who = Who::guest(&points.to_string(), PublicKey([0; 32]));
        let setup = Setup::new(visavis_rules::Variant::Reversi).rated();
        let pair = queue.join(Seeker::new(LinkId(points.into()), who, setup, points, Timestamp(0)), &blocks);
        pair.map(|pair| pair.map(|seeker| seeker.points))
    };
    assert_eq!([1400, 1700, 2000, 1570].map(&mut join), [None, None, None, Some([1700, 1570])]);
    assert_eq!([7900, 8000].map(|time| queue.widen(&blocks, Timestamp(time)).len()), [0, 1]);
}

#[cfg(test)]
fn casual(key: u8, now: u64) -> Seeker {
    let who = Who::guest(&key.to_string(), PublicKey([key; 32]));
    Seeker::new(LinkId(now), who, Setup::new(visavis_rules::Variant::Reversi), 0, Timestamp(now))
}

#[test]
fn whoever_aborts_often_is_paired_last() {
    let mut queue = Queue::new(10);
    let blocks = Blocks::default();
    for _ in 0..3 {
        queue.note_abort(PublicKey([1; 32]), Timestamp(0));
    }
    let mut join = |key: u8| queue.join(casual(key, key.into()), &blocks).map(|pair| pair.map(|seeker| seeker.link.0));
    assert_eq!([1, 2, 3, 4].map(&mut join), [None, None, Some([2, 3]), None]);
    assert_eq!([15_000, 15_001].map(|time| queue.widen(&blocks, Timestamp(time)).len()), [0, 1]);
}

#[test]
fn a_place_is_kept_through_a_dropout_of_thirty_seconds() {
    for (away, since) in [(29_000, 1), (30_000, 31_000)] {
        let mut queue = Queue::new(10);
        let blocks = Blocks::default();
        queue.join(casual(1, 1), &blocks);
        queue.lose(LinkId(1), Timestamp(1000));
        queue.widen(&blocks, Timestamp(1000 + away));
        queue.join(casual(1, 1000 + away), &blocks);
        assert_eq!(queue.seekers[0].since, Timestamp(since));
    }
}
