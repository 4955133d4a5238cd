//! Every message that is newer than version 1, and the envelope that lets an older reader skip it.

use serde::{Deserialize, Serialize};
use visavis_rules::Move;
use visavis_table::{MatchId, Millis, Seat, encode};

use crate::{Feature, FromClub, Message, QueueOrder, QueuePlace, QueueRoll, ToClub};

/// A wire format: new variants go at the end, and a variant may gain fields at its end behind a new feature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum News {
    /// From a relay: how long it waits for the entry that follows the first `length`.
    Countdown {
        id: MatchId,
        length: u32,
        left: Millis,
    },
    /// From a relay: the lag beyond the quota that this seat owes, once the log is `length` entries long.
    Lag {
        id: MatchId,
        length: u32,
        seat: Seat,
        owed: Millis,
    },
    /// On the link to a lobby.
    ToClub(Box<ToClub>),
    FromClub(Box<FromClub>),
    QueueOrder(QueueOrder),
    QueueRoll(QueueRoll),
    QueuePlace(QueuePlace),
    /// To the opponent: the offer of a match after this one no longer stands.
    WithdrawRematch(MatchId),
    /// To the opponent: what the shared board of a finished match shows or, with none, that the sender has left it.
    /// The higher `turn` wins, and seat 0 a tie.
    Review {
        id: MatchId,
        turn: u32,
        line: Option<ReviewLine>,
    },
}

/// A position on the analysis board of a match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReviewLine {
    /// How many of the match's own moves lead towards it.
    pub played: u32,
    /// The moves that were tried from there.
    pub tried: Vec<Move>,
}

impl ReviewLine {
    /// More than any game has.
    pub const MOST_TRIED: usize = 1000;
}

impl News {
    /// What the receiver must have announced.
    pub fn feature(&self) -> Feature {
        match self {
            Self::Countdown { .. } => Feature::Countdown,
            Self::Lag { .. } => Feature::Lag,
            Self::ToClub(_) | Self::FromClub(_) => Feature::Club,
            Self::QueueOrder(_) | Self::QueueRoll(_) | Self::QueuePlace(_) => Feature::Queue,
            Self::WithdrawRematch(_) => Feature::Withdraw,
            Self::Review { .. } => Feature::Review,
        }
    }

    /// Whether a relay passes it on from one seat to the other.
    pub fn is_between_players(&self) -> bool {
        match self {
            Self::Review { line, .. } => line.as_ref().is_none_or(|line| line.tried.len() <= ReviewLine::MOST_TRIED),
            news => matches!(news, Self::WithdrawRematch(_)),
        }
    }
}

/// A length, the tag of a [`News`], and its fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Envelope(Vec<u8>);

impl Envelope {
    /// None for news that this build does not know, which its reader skips. So are fields beyond the known ones.
    pub fn open(&self) -> Option<News> {
        postcard::from_bytes(&self.0).ok()
    }
}

impl From<News> for Message {
    fn from(news: News) -> Self {
        Self::Envelope(Envelope(encode(&news)))
    }
}
