//! How a match ends, and what that does to the series.

use visavis_rules::{Color, Outcome, Reason};

use super::Table;
use crate::{Ending, EndingKind, Identity, Refusal, Seat, Series, Setup, Signed, Starter, Timestamp, Verdict};

/// A valid ending. Save it, then pass it to [`Table::conclude`].
#[derive(Debug)]
pub struct CheckedEnding(Signed<Ending>, Ending);

impl CheckedEnding {
    pub fn signed(&self) -> &Signed<Ending> {
        &self.0
    }

    pub fn kind(&self) -> EndingKind {
        self.1.kind
    }
}

impl Table {
    pub fn write_ending(&self, seat: Seat, kind: EndingKind, identity: &Identity) -> Result<CheckedEnding, Refusal> {
        self.due().ok_or(Refusal::GameOver)?;
        self.check_ending(Signed::new(&Ending { length: self.length(), kind }, self.id, seat, identity))
    }

    pub fn check_ending(&self, signed: Signed<Ending>) -> Result<CheckedEnding, Refusal> {
        let ending = self.verify(&signed, signed.peek()?.length)?;
        let wrote_on = self.log.iter().skip(ending.length as usize).any(|entry| entry.author() == signed.author());
        if wrote_on || self.ruling.is_some() || self.ending_of(signed.author()).is_some() {
            Err(Refusal::BrokenChain)
        } else if ending.kind == EndingKind::Abort && self.committed_at.is_some_and(|length| length <= ending.length) {
            Err(Refusal::TooLateToAbort)
        } else {
            Ok(CheckedEnding(signed, ending))
        }
    }

    pub fn conclude(&mut self, CheckedEnding(signed, ending): CheckedEnding, now: Timestamp) {
        self.endings.push((signed, ending));
        self.ended_at.get_or_insert(now);
    }

    pub fn endings(&self) -> impl Iterator<Item = &Signed<Ending>> {
        self.endings.iter().map(|(signed, _)| signed)
    }

    pub fn ending_of(&self, seat: Seat) -> Option<Ending> {
        self.endings.iter().find(|(signed, _)| signed.author() == seat).map(|(_, ending)| *ending)
    }

    /// Whether the game may still be called off without a result.
    pub fn may_abort(&self) -> bool {
        self.committed_at.is_none() && self.due().is_some()
    }

    /// A ruling is final. Without one, a result in the log beats a concession,
    /// and a concession beats a claim. Of two concessions
    /// seat 0's counts, and of two claims the one that this replica saw first.
    pub fn verdict(&self) -> Option<Verdict> {
        let game = self.game();
        let drawn = self.standing.agreed_draw.then(|| Outcome::new(None, Reason::Agreed));
        if let Some(outcome) = game.outcome().or(drawn) {
            let winner = outcome.winner.map(|color| self.seat_of(game, color));
            return Some(Verdict { outcome, winner, one_sided: false });
        }
        let ending = self.endings.iter().min_by_key(|(signed, ending)| {
            if ending.kind.is_claim() { Seat::BOTH.len() } else { signed.author().index() }
        });
        let ruled = self.ruling.as_ref().and_then(|(_, result)| *result);
        let (winner, reason) = ruled.or(ending.map(|(signed, ending)| ending.kind.result(signed.author())))?;
        let one_sided = ending.is_some_and(|(_, ending)| ending.kind.is_claim());
        let winner = winner.filter(|seat| self.terms.setup.seats().contains(seat));
        let color = Color::BOTH.into_iter().find(|color| Some(self.seat_of(game, *color)) == winner);
        Some(Verdict { outcome: Outcome::new(color, reason), winner, one_sided })
    }

    /// The series with this match counted, once it is over. A claim that was not conceded scores
    /// nothing, because the two copies of the match need not agree on it.
    pub fn series(&self) -> Series {
        let mut series = self.terms.series;
        let Some(verdict) = self.verdict() else {
            return series;
        };
        series.previous = Some(self.id);
        let disputed = !self.endings.is_empty() && self.endings.iter().all(|(_, ending)| ending.kind.is_claim());
        if !disputed && verdict.outcome.reason != Reason::Aborted {
            series.played = series.played.saturating_add(1);
            for (points, seat) in series.half_points.iter_mut().zip(Seat::BOTH) {
                *points = points.saturating_add(verdict.winner.map_or(1, |winner| if winner == seat { 2 } else { 0 }));
            }
        }
        series
    }

    /// The same game again, with the other seat starting.
    pub fn rematch(&self) -> Setup {
        let setup = self.terms.setup;
        match self.standing.starter {
            Some(starter) if !setup.variant.is_solo() => Setup { starter: Starter::Seat(starter.other()), ..setup },
            _ => setup,
        }
    }

    pub(super) fn flagged(&self) -> Option<Seat> {
        self.verdict().filter(|verdict| verdict.outcome.reason == Reason::Time)?.winner.map(Seat::other)
    }
}
