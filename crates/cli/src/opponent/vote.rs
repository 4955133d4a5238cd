//! The time of one vote: when it opens and closes, and when its counts are told.

use visavis_rules::Move;
use visavis_session::{ChatSeat, Poll};
use visavis_table::{Millis, Seat, Timestamp};
use visavis_view::game::ComputerTask;

use super::ballot::Ballot;

/// However many vote, the screens are told no more often.
const BETWEEN_COUNTS: Millis = 250;

pub(super) struct Vote {
    pub ballot: Ballot,
    length: Millis,
    delay: Millis,
    closes: Timestamp,
    /// When the chat's clock runs out.
    flag_falls: Option<Timestamp>,
    told: Option<(Poll, Timestamp)>,
}

impl Vote {
    pub(super) fn open(seat: &ChatSeat, task: &ComputerTask, now: Timestamp) -> Self {
        let mut vote = Self {
            ballot: Ballot::new(task.view.game().clone()),
            length: Millis::from(seat.seconds) * 1000,
            delay: Millis::from(seat.delay) * 1000,
            closes: now,
            flag_falls: task.view.clocks.map(|clocks| now + clocks.left(Seat::One, now)),
            told: None,
        };
        vote.start_round(now);
        vote
    }

    /// On a clock, it takes half of what is left at most.
    fn start_round(&mut self, now: Timestamp) {
        self.closes = now + self.flag_falls.map_or(self.length, |falls| self.length.min(falls.since(now) / 2));
    }

    /// The winning move, once the time is up. If nobody has voted by then, they get as long again.
    pub(super) fn decide(&mut self, now: Timestamp) -> Option<Move> {
        if now < self.closes {
            return None;
        }
        let winner = self.ballot.counts().first().map(|(mv, _)| *mv);
        if winner.is_none() {
            self.start_round(now);
        }
        winner
    }

    pub(super) fn poll_news(&mut self, now: Timestamp) -> Option<Poll> {
        let left = self.closes.since(now);
        let poll = Poll {
            moves: self.ballot.counts(),
            seconds: left.div_ceil(1000),
            countdown: left.saturating_sub(self.delay).div_ceil(1000),
        };
        let is_news = self.told.as_ref().is_none_or(|(told, at)| {
            told.seconds != poll.seconds || (*told != poll && now.since(*at) >= BETWEEN_COUNTS)
        });
        if !is_news {
            return None;
        }
        self.told = Some((poll.clone(), now));
        Some(poll)
    }
}
