//! The wall clock, which goes on while the relay does not.

use std::ops::Add;

use serde::{Deserialize, Serialize};
use visavis_table::{Millis, Timestamp};

/// A date: of a rating, a penalty, a message or a tournament's start. A driver hands these in.
///
/// The parts' `now` is a bare [`Timestamp`] of the relay's own clock, which leaves its delays out and so falls behind
/// this one. The field is for the wire and the database, where dates are timestamps too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct WallTime(pub Timestamp);

impl WallTime {
    /// The time passed since `earlier`; zero if that lies ahead.
    pub fn since(self, earlier: Self) -> Millis {
        self.0.since(earlier.0)
    }

    pub(crate) fn millis(self) -> u64 {
        self.0.0
    }
}

impl Add<Millis> for WallTime {
    type Output = Self;

    fn add(self, millis: Millis) -> Self {
        Self(self.0 + millis)
    }
}
