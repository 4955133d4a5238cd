//! What a program can read beyond the version. From version 2 on, both ends name theirs after the hello.

use serde::{Deserialize, Serialize};
use visavis_rules::Kind;
use visavis_table::{decode, encode};

use crate::Entrances;

/// Something that a peer may not know, and is then not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Game(Kind),
    /// [`News::Countdown`](crate::News::Countdown).
    Countdown,
    /// [`News::Lag`](crate::News::Lag). Such a program also leaves its flag to a relay that it cannot reach.
    Lag,
    /// [`Request::Look`](crate::Request::Look).
    Preview,
    /// [`ToClub`](crate::ToClub) and [`FromClub`](crate::FromClub), their refusals, and more than a day for a move.
    Club,
    /// [`Answer::Queued`](crate::Answer::Queued), its denials, and the news of a line of viewers.
    Queue,
    /// [`News::WithdrawRematch`](crate::News::WithdrawRematch).
    Withdraw,
    /// [`News::Review`](crate::News::Review).
    Review,
}

impl Feature {
    fn all() -> impl Iterator<Item = Self> {
        Kind::ALL.iter().copied().map(Self::Game).chain([
            Self::Countdown,
            Self::Lag,
            Self::Preview,
            Self::Club,
            Self::Queue,
            Self::Withdraw,
            Self::Review,
        ])
    }

    /// On the wire. A name never changes.
    fn name(self) -> String {
        match self {
            Self::Game(kind) => format!("game/{kind}"),
            Self::Countdown => "countdown".to_owned(),
            Self::Lag => "lag".to_owned(),
            Self::Preview => "preview".to_owned(),
            Self::Club => "club".to_owned(),
            Self::Queue => "queue".to_owned(),
            Self::Withdraw => "withdraw".to_owned(),
            Self::Review => "review".to_owned(),
        }
    }

    /// In memory only.
    const fn bit(self) -> u64 {
        match self {
            Self::Game(kind) => 1 << kind as u32,
            Self::Countdown => 1 << 32,
            Self::Lag => 1 << 33,
            Self::Preview => 1 << 34,
            Self::Club => 1 << 35,
            Self::Queue => 1 << 36,
            Self::Withdraw => 1 << 37,
            Self::Review => 1 << 38,
        }
    }
}

/// A set of the features that this build knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Features(u64);

impl Features {
    /// Everything that this build knows.
    pub const ALL: Self = Self(
        ((1 << Kind::ALL.len()) - 1)
            | Feature::Countdown.bit()
            | Feature::Lag.bit()
            | Feature::Preview.bit()
            | Feature::Club.bit()
            | Feature::Queue.bit()
            | Feature::Withdraw.bit()
            | Feature::Review.bit(),
    );

    /// What every program knows that speaks version 1: the first five games.
    pub const VERSION_1: Self = Self(0b11111);

    pub fn contains(self, feature: Feature) -> bool {
        self.0 & feature.bit() != 0
    }

    #[must_use]
    pub const fn without(self, feature: Feature) -> Self {
        Self(self.0 & !feature.bit())
    }

    pub(crate) fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The payload of the frame that follows the hello: a list of names.
    pub fn to_payload(self) -> Vec<u8> {
        self.to_payload_with(None)
    }

    /// The same, from a relay that serves the page.
    pub fn to_payload_with(self, entrances: Option<&Entrances>) -> Vec<u8> {
        let known = Feature::all().filter(|feature| self.contains(*feature)).map(Feature::name);
        let names: Vec<String> = known.chain(entrances.into_iter().flat_map(Entrances::names)).collect();
        encode(&names)
    }

    /// Passes over names that this build does not know. None if it is no list of names.
    pub fn from_payload(payload: &[u8]) -> Option<Self> {
        let names: Vec<String> = decode(payload)?;
        let known = Feature::all().filter(|feature| names.contains(&feature.name()));
        Some(Self(known.fold(0, |bits, feature| bits | feature.bit())))
    }
}

#[test]
fn every_feature_survives_the_wire_and_unknown_names_are_passed_over() {
    assert!(Feature::all().all(|feature| Features::ALL.contains(feature)));
    assert_eq!(Features::from_payload(&Features::ALL.to_payload()), Some(Features::ALL));
    let later = Features::from_payload(&encode(&vec!["teleport", "game/reversi", "game/chess"])).unwrap();
    assert_eq!(Feature::all().filter(|feature| later.contains(*feature)).count(), 1);
    assert!(later.contains(Feature::Game(Kind::Reversi)));
    assert_eq!(Features::from_payload(&[200]), None);
}
