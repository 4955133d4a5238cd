//! What the players of a slow game have left for each other.

use serde::{Deserialize, Serialize};
use visavis_protocol::KeptOffer;
use visavis_table::{ChatText, Millis, Offer, OfferKind, Seat, Setup, Signed, TimeControl};

use crate::wall_time::WallTime;

/// Stored: its bytes never change.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pigeonholes {
    /// By the seat that is to read them, the oldest first.
    pub lines: [Vec<KeptLine>; 2],
    /// By author: the run and the number of their last few lines, so that one sent again is kept once.
    pub last_lines: [Vec<(u64, u32)>; 2],
    /// At the log's head, in the order in which they were made. An acceptance is the same offer from the other seat.
    pub offers: Vec<Signed<Offer>>,
    /// Those whose authors have yet to hear that they were declined.
    pub declined: Vec<Signed<Offer>>,
    /// By the seat that has offered it.
    pub rematch: [Option<Setup>; 2],
    pub changed: WallTime,
}

/// Stored: its bytes never change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptLine {
    pub run: u64,
    pub number: u32,
    pub text: ChatText,
}

impl Pigeonholes {
    /// After the game, since the last change.
    pub const KEEPING_TIME: Millis = 30 * TimeControl::LIMIT;

    /// Whether a finished game is worth keeping at hand.
    pub fn hold_anything(&self) -> bool {
        self.lines.iter().any(|lines| !lines.is_empty()) || self.rematch != [None; 2]
    }

    pub fn offer_by(&self, seat: Seat, kind: OfferKind) -> Option<&Signed<Offer>> {
        self.offers.iter().find(|offer| offer.author() == seat && offer.peek().is_ok_and(|it| it.kind == kind))
    }

    /// What this seat has yet to answer.
    pub fn question_for(&self, seat: Seat) -> Option<KeptOffer> {
        let is_open = |kind| self.offer_by(seat.other(), kind).is_some() && self.offer_by(seat, kind).is_none();
        if is_open(OfferKind::Draw) {
            Some(KeptOffer::Draw)
        } else if is_open(OfferKind::Takeback(seat.other())) {
            Some(KeptOffer::Takeback)
        } else {
            self.rematch[seat.other().index()].map(|_| KeptOffer::Rematch)
        }
    }
}
