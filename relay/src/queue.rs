//! Quick matches: who waits, and who is paired with whom.

use visavis_client::LinkId;
use visavis_table::{Millis, Setup, Starter, Timestamp};

use crate::directory::{Directory, Who};

/// Rated players are paired at once if they are this close, and the gap widens by a point for
/// each `WIDENING` that the earlier has waited.
const FIRST_GAP: u32 = 200;
const WIDENING: Millis = 20;

pub struct Seeker {
    pub link: LinkId,
    pub who: Who,
    pub setup: Setup,
    /// Zero in a casual game, where order of arrival alone decides.
    pub points: u16,
    pub since: Timestamp,
}

/// In order of arrival.
#[derive(Default)]
pub struct Queue(Vec<Seeker>);

impl Queue {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// A full queue still takes somebody who is likely to shorten it, or odd wishes could close it to everybody.
    pub fn has_room_for(&self, setup: &Setup, limit: usize) -> bool {
        self.len() < limit
            || (self.len() == limit
                && self.0.iter().any(|seeker| seeker.setup == Setup { starter: Starter::Random, ..*setup }))
    }

    /// Gives a pair, the earlier first, if somebody fits already.
    pub fn join(&mut self, seeker: Seeker, directory: &Directory) -> Option<[Seeker; 2]> {
        let now = seeker.since;
        self.0.push(seeker);
        self.pair(self.len() - 1, directory, now)
    }

    pub fn leave(&mut self, link: LinkId) {
        self.0.retain(|seeker| seeker.link != link);
    }

    /// The pairs that waiting has made possible.
    pub fn widen(&mut self, directory: &Directory, now: Timestamp) -> Vec<[Seeker; 2]> {
        let (mut pairs, mut later) = (Vec::new(), 1);
        while later < self.len() {
            match self.0[later].setup.rated.then(|| self.pair(later, directory, now)).flatten() {
                Some(pair) => pairs.push(pair),
                None => later += 1,
            }
        }
        pairs
    }

    fn pair(&mut self, later: usize, directory: &Directory, now: Timestamp) -> Option<[Seeker; 2]> {
        let seeker = &self.0[later];
        let gap = |other: &Seeker| u32::from(other.points.abs_diff(seeker.points));
        let fits = |other: &Seeker| {
            other.setup == seeker.setup
                && gap(other) <= FIRST_GAP + now.since(other.since) / WIDENING
                && !(seeker.setup.rated && other.who.is(&seeker.who))
                && !directory.are_apart(&other.who, &seeker.who)
        };
        let earlier = (0..later).filter(|index| fits(&self.0[*index])).min_by_key(|index| gap(&self.0[*index]))?;
        let second = self.0.remove(later);
        Some([self.0.remove(earlier), second])
    }
}

#[test]
fn rated_players_get_the_closest_opponent_and_a_distant_one_only_after_waiting() {
    let (mut queue, directory) = (Queue::default(), Directory::default());
    let mut join = |points: u16| {
        let (name, origin) =
            (points.to_string().parse().unwrap(), std::net::SocketAddr::from(([127, 0, 0, 1], 1)).into());
        let who = directory.identify(name, visavis_table::PublicKey([0; 32]), origin);
        let setup = Setup::new(visavis_rules::Variant::Reversi).rated();
        let pair =
            queue.join(Seeker { link: LinkId(points.into()), who, setup, points, since: Timestamp(0) }, &directory);
        pair.map(|pair| pair.map(|seeker| seeker.points))
    };
    assert_eq!([1400, 1700, 2000, 1570].map(&mut join), [None, None, None, Some([1700, 1570])]);
    assert_eq!([7900, 8000].map(|time| queue.widen(&directory, Timestamp(time)).len()), [0, 1]);
}
