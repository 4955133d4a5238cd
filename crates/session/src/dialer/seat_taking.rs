//! The way to a seat: opening its record, and fetching the match from the relay where this device has no good copy.

use visavis_protocol::{Denial, Request};
use visavis_table::{MatchId, PublicKey, Seat};

use super::{
    Supplies,
    visit::{CallState, Occupation, Visit},
};
use crate::{Holder, Problem, RecordName, Route, Saved, StoreError, seat::SeatNews};

pub(super) struct WantedRecord {
    pub(super) name: RecordName,
    if_missing: IfMissing,
    is_asked_for: bool,
}

/// What follows if a record cannot be opened.
#[derive(Clone, Copy)]
pub(super) enum IfMissing {
    Fail,
    /// The holder of this key has said that the seat is the caller's already.
    SeatedBy(PublicKey),
    /// The relay has the match.
    Fetch(MatchId, Seat),
}

impl Occupation {
    pub(super) fn reading(name: RecordName, if_missing: IfMissing) -> Self {
        Self::Read(WantedRecord { name, if_missing, is_asked_for: false })
    }

    pub(super) fn returning(id: MatchId, seat: Seat) -> Self {
        Self::reading(RecordName::new(id, Holder::Seat(seat)), IfMissing::Fetch(id, seat))
    }
}

impl Visit {
    /// The one that it has open, or is about to.
    pub(super) fn record(&self) -> Option<RecordName> {
        match &self.occupation {
            Occupation::Read(wanted) => Some(wanted.name.clone()),
            Occupation::Fetch(fetch) => Some(fetch.record()),
            Occupation::Play(session) => Some(RecordName::new(session.table()?.id(), Holder::Seat(session.seat()))),
            _ => None,
        }
    }

    pub(super) fn poll_wanted_record(&mut self) -> Option<RecordName> {
        let Occupation::Read(wanted) = &mut self.occupation else { return None };
        if std::mem::replace(&mut wanted.is_asked_for, true) { None } else { Some(wanted.name.clone()) }
    }

    pub(super) fn awaits_record(&self, name: &RecordName) -> bool {
        matches!(&self.occupation, Occupation::Read(wanted) if wanted.name == *name) && !self.has_stopped()
    }

    pub(super) fn handle_record(&mut self, opened: Result<(Saved, Option<Route>), Problem>, supplies: &mut Supplies) {
        let Occupation::Read(WantedRecord { name, if_missing, .. }) = &self.occupation else { return };
        let key = supplies.identity.public();
        let opened = opened.and_then(|(saved, route)| Ok((saved.for_key(name.holder(), key)?, route)));
        match (opened, *if_missing) {
            (Ok((saved, _)), IfMissing::SeatedBy(key)) if key != saved.table().terms().dialed_key() => {
                self.refuse_shared_seat();
            }
            (Ok((saved, _)), _) if self.delivery.is_some_and(|it| !it.is_needed(saved.table())) => self.end(None),
            (Ok((saved, route)), _) => {
                (self.occupation, self.request) = supplies.resumed(name.holder(), saved, route);
                self.history.has_answered = true;
                self.spare_codes = 0;
                if let (Occupation::Play(session), Some(_)) = (&mut self.occupation, self.delivery) {
                    session.hide();
                }
            }
            (Err(_), IfMissing::SeatedBy(_)) => self.refuse_shared_seat(),
            (Err(problem @ Problem::Store(StoreError::OpenElsewhere)), _) | (Err(problem), IfMissing::Fail) => {
                self.end(Some(problem));
            }
            (Err(_), IfMissing::Fetch(id, seat)) => self.occupation = supplies.fetching(id, seat),
        }
    }

    /// The seat belongs to another copy of the program, which shares this key.
    fn refuse_shared_seat(&mut self) {
        let has_invite = !matches!(self.request, Some(Request::Join { secret: None, .. }));
        self.end(Some(if has_invite { Denial::InviteUsed } else { Denial::Full }.into()));
    }

    /// Goes on from a seat that the relay has sent elsewhere, or from a match that has been fetched.
    pub(super) fn follow_seat(&mut self, supplies: &mut Supplies) {
        let is_delivery = self.delivery.is_some();
        let next = match &self.occupation {
            _ if self.has_stopped() => return,
            Occupation::Play(session) if self.is_leaving() && session.seat_news().is_some() => {
                return self.end(Some(Problem::SeatMoved));
            }
            Occupation::Play(session) => match session.seat_news() {
                None => return,
                Some(SeatNews::Stale { id, seat, is_over }) if is_over || !is_delivery => supplies.fetching(id, seat),
                Some(_) if is_delivery => return self.end(None),
                Some(SeatNews::Begun(id, seat)) => Occupation::returning(id, seat),
                Some(_) => return self.end(Some(Problem::SeatMoved)),
            },
            Occupation::Fetch(fetch) => match fetch.outcome() {
                None => return,
                Some(Ok(())) if !is_delivery => Occupation::reading(fetch.record(), IfMissing::Fail),
                Some(outcome) => return self.end(outcome.clone().err()),
            },
            _ => return,
        };
        self.occupation = next;
        self.listens = false;
        self.hang_up(CallState::READY);
    }
}
