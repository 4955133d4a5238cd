//! Quick matches: who waits, and who is paired with whom.

use visavis_protocol::{TableNumber, Wish};
use visavis_session::{LinkId, Throttle};
use visavis_table::{Millis, Seat, Setup, Timestamp};

use super::pairing::Party;
use crate::{
    config::DROPOUT_TIME,
    people::{Blocks, PlayerId, Who},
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

/// Where somebody waits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// On the link on which they will play.
    Link,
    Visitor,
    Table(TableNumber, Seat),
}

/// One wish of somebody's.
pub(super) struct Seeker {
    pub(super) link: LinkId,
    pub(super) who: Who,
    pub(super) wish: Wish,
    pub(super) source: Source,
    pub(super) number: TableNumber,
    /// Zero in a casual game, where order of arrival alone decides.
    pub(super) points: u16,
    pub(super) since: Timestamp,
    pub(super) aborts_often: bool,
}

pub(super) struct Pair {
    /// The earlier first.
    pub(super) seekers: [Seeker; 2],
    pub(super) setup: Setup,
}

impl Seeker {
    pub(super) fn new(link: LinkId, who: Who, wish: Wish, points: u16, now: Timestamp) -> Self {
        Self { link, who, wish, source: Source::Link, number: TableNumber(0), points, since: now, aborts_often: false }
    }

    pub(super) fn party(&self) -> Party {
        Party { link: Some(self.link), holder: (&self.who).into(), waits_on_link: self.source == Source::Link }
    }

    fn is_table(&self) -> bool {
        matches!(self.source, Source::Table(..))
    }

    /// Two programs on one computer may play each other casually, but one visitor cannot take both seats.
    fn is_also(&self, other: &Self) -> bool {
        let are_two_programs = [self.source, other.source] == [Source::Link; 2] && self.link != other.link;
        self.who.is(&other.who) && (self.wish.setup.rated || !are_two_programs)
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
    aborts: Throttles<PlayerId>,
}

impl Queue {
    pub(super) fn new(limit: usize) -> Self {
        Self { limit, seekers: Vec::new(), dropouts: Vec::new(), aborts: Throttles::new(ABORTS) }
    }

    /// Other than those at tables, which have a limit of their own.
    pub(super) fn seekers(&self) -> impl Iterator<Item = &Seeker> {
        self.seekers.iter().filter(|seeker| !seeker.is_table())
    }

    pub(super) fn wishes_of(&self, link: LinkId) -> impl Iterator<Item = Wish> {
        self.seekers().filter(move |seeker| seeker.link == link).map(|seeker| seeker.wish)
    }

    /// A full queue still takes somebody who is likely to shorten it, or odd wishes could close it to everybody.
    pub(super) fn has_room_for(&self, wish: Wish) -> bool {
        let count = self.seekers().count();
        count < self.limit || (count == self.limit && self.seekers.iter().any(|it| it.wish.meet(wish).is_some()))
    }

    pub(super) fn drop_wishes(&mut self, link: LinkId, except: &[Wish]) {
        self.seekers.retain(|it| it.link != link || it.source != Source::Visitor || except.contains(&it.wish));
    }

    pub(super) fn drop_table(&mut self, number: TableNumber) {
        self.seekers.retain(|seeker| !seeker.is_table() || seeker.number != number);
    }

    /// Gives a pair, if somebody fits already.
    pub(super) fn join(&mut self, mut seeker: Seeker, blocks: &Blocks) -> Option<Pair> {
        let now = seeker.since;
        let is_theirs = |(former, _): &(Seeker, _)| former.who.is(&seeker.who) && former.wish == seeker.wish;
        if let Some(index) = self.dropouts.iter().position(is_theirs) {
            seeker.since = self.dropouts.swap_remove(index).0.since;
        }
        seeker.aborts_often = self.aborts.of(seeker.who.player()).is_spent(now);
        let place = self.seekers.partition_point(|other| other.since <= seeker.since);
        self.seekers.insert(place, seeker);
        self.pair(place, blocks, now)
    }

    pub(super) fn leave(&mut self, link: LinkId) {
        self.seekers.retain(|seeker| seeker.link != link);
    }

    pub(super) fn lose(&mut self, link: LinkId, now: Timestamp) {
        for seeker in self.seekers.extract_if(.., |seeker| seeker.link == link) {
            if self.dropouts.len() < self.limit {
                self.dropouts.push((seeker, now));
            }
        }
    }

    pub(super) fn note_abort(&mut self, player: PlayerId, now: Timestamp) {
        self.aborts.of(player).allow(now);
    }

    /// The pairs that waiting has made possible. Called once a second.
    pub(super) fn widen(&mut self, blocks: &Blocks, now: Timestamp) -> Vec<Pair> {
        self.aborts.forget_the_idle(now);
        self.dropouts.retain(|(_, lost)| now.since(*lost) < DROPOUT_TIME);
        let mut pairs = Vec::new();
        let mut index = 0;
        while let Some(seeker) = self.seekers.get(index) {
            if (seeker.wish.setup.rated || seeker.aborts_often)
                && !seeker.is_table()
                && let Some(pair) = self.pair(index, blocks, now)
            {
                pairs.push(pair);
            } else {
                index += 1;
            }
        }
        pairs
    }

    fn pair(&mut self, index: usize, blocks: &Blocks, now: Timestamp) -> Option<Pair> {
        let seeker = Some(&self.seekers[index]).filter(|seeker| seeker.may_be_paired(now))?;
        let gap = |other: &Seeker| u32::from(other.points.abs_diff(seeker.points));
        let fits = |other: &Seeker| {
            other.wish.meet(seeker.wish).is_some()
                && other.link != seeker.link
                && !(other.is_table() && seeker.is_table())
                && other.may_be_paired(now)
                && gap(other) <= FIRST_GAP + now.since(other.since.min(seeker.since)) / WIDENING
                && !seeker.is_also(other)
                && !blocks.are_apart(&other.who, &seeker.who)
        };
        let fitting = self.seekers.iter().enumerate().filter(|(_, other)| fits(other));
        let (partner, _) = fitting.min_by_key(|(_, other)| (other.aborts_often, gap(other)))?;
        let later = self.seekers.remove(index.max(partner));
        let seekers = [self.seekers.remove(index.min(partner)), later];
        // Their other wishes go with it.
        self.seekers.retain(|other| seekers.iter().all(|paired| other.link != paired.link));
        Some(Pair { setup: seekers[0].wish.meet(seekers[1].wish)?, seekers })
    }
}

#[test]
fn rated_players_get_the_closest_opponent_and_a_distant_one_only_after_waiting() {
    let mut queue = Queue::new(10);
    let blocks = Blocks::default();
    let mut join = |points: u16| {
        let who = Who::guest(&points.to_string(), visavis_table::PublicKey([0; 32]));
        let setup = Setup::new(visavis_rules::Variant::Reversi).rated();
        let pair =
            queue.join(Seeker::new(LinkId(points.into()), who, Wish::exactly(setup), points, Timestamp(0)), &blocks);
        pair.map(|pair| pair.seekers.map(|seeker| seeker.points))
    };
    assert_eq!([1400, 1700, 2000, 1570].map(&mut join), [None, None, None, Some([1700, 1570])]);
    assert_eq!([7900, 8000].map(|time| queue.widen(&blocks, Timestamp(time)).len()), [0, 1]);
}

#[cfg(test)]
fn casual(key: u8, now: u64) -> Seeker {
    let who = Who::guest(&key.to_string(), visavis_table::PublicKey([key; 32]));
    Seeker::new(LinkId(now), who, Wish::exactly(Setup::new(visavis_rules::Variant::Reversi)), 0, Timestamp(now))
}

#[test]
fn whoever_aborts_often_is_paired_last() {
    let mut queue = Queue::new(10);
    let blocks = Blocks::default();
    for _ in 0..3 {
        queue.note_abort(PlayerId::Guest([1; 32]), Timestamp(0));
    }
    let mut join =
        |key: u8| queue.join(casual(key, key.into()), &blocks).map(|pair| pair.seekers.map(|seeker| seeker.link.0));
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
