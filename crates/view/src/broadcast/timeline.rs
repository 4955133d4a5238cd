//! A broadcast in time: the names meet, the game is played, the board has its moment, the result comes, and then the
//! game replays until the next.

use std::sync::Arc;

use visavis_i18n::{Words, t};
use visavis_rules::Reason;
use visavis_session::{Change, Event, MatchView};
use visavis_table::{Millis, Timestamp};

use super::{Act, Broadcast, Position};
use crate::{CELEBRATION_TIME, CountOut, Meeting};

/// For the last piece to land, and a winning line to light.
const LAST_MOVE_TIME: Millis = 900;

/// How long the result stands before the game replays.
const RESULT_TIME: Millis = 7000;

const REPLAY_STEP: Millis = 800;

/// For so many steps a replay rests on the last position.
const REPLAY_REST: usize = 5;

#[derive(Default)]
pub struct Timeline {
    /// The game that is on or else the last one, and since when it has been running or over.
    game: Option<(Arc<MatchView>, Timestamp)>,
    /// Whether its board has been left.
    is_left: bool,
}

impl Timeline {
    pub fn hear(&mut self, event: &Event, now: Timestamp) {
        match event {
            Event::Match(change, view) => {
                let is_same =
                    |known: &MatchView| known.id == view.id && known.verdict.is_some() == view.verdict.is_some();
                let since = self.game.take().filter(|(known, _)| is_same(known) && *change != Change::Started);
                *self = Self { game: Some((view.clone(), since.map_or(now, |(_, since)| since))), is_left: false };
            }
            Event::BoardVisit(_) | Event::Closed(_) => {
                self.game.take_if(|(view, _)| view.verdict.is_none() || view.plies.is_empty());
                self.is_left = true;
            }
            _ => {}
        }
    }

    /// The match to show.
    pub fn view(&self) -> Option<&Arc<MatchView>> {
        self.game.as_ref().map(|(view, _)| view)
    }

    /// `view` is that match, with the names that viewers may see. Without `animates`, nothing plays by itself.
    pub fn broadcast(&self, view: &MatchView, animates: bool, now: Timestamp, words: Words) -> Broadcast {
        let mut broadcast = Broadcast::of_match(view, Some(now), words);
        let elapsed = self.game.as_ref().map_or(0, |(_, since)| now.since(*since));
        if !animates {
            return broadcast;
        }
        let Some(verdict) = &view.verdict else {
            if let Some(meeting) = Meeting::of(view).filter(|_| elapsed < Meeting::TIME) {
                (broadcast.act, broadcast.changes_in) = (Act::Meeting(meeting, elapsed), Some(Meeting::TIME - elapsed));
            }
            return broadcast;
        };
        let landing = if view.game().outcome().is_some() { LAST_MOVE_TIME } else { 0 };
        let moment = landing + CountOut::time(view.game());
        let is_replayed = !view.plies.is_empty() && verdict.outcome.reason != Reason::Aborted;
        match elapsed.checked_sub(moment) {
            None => {
                if let (Some(position), Some(counting)) = (&mut broadcast.position, elapsed.checked_sub(landing)) {
                    position.counted = CountOut::new(view.game(), counting).discs;
                }
                (broadcast.headline, broadcast.details) = super::game_caption(view, words);
                broadcast.changes_in = Some(landing.saturating_sub(elapsed).max(CountOut::STEP));
                broadcast.act = Act::LastMove;
                // The series would give the result away.
                for card in broadcast.cards.iter_mut().flatten() {
                    (card.has_won, card.series) = (false, None);
                }
            }
            Some(shown) if is_replayed && (self.is_left || shown >= RESULT_TIME) => {
                let replaying = if self.is_left { shown } else { shown - RESULT_TIME };
                let plies = (replaying / REPLAY_STEP) as usize % (view.plies.len() + REPLAY_REST);
                broadcast.position = Some(Position::of_match(view, plies, Vec::new()));
                broadcast.details = t!(words, "stream-last-game", result = broadcast.headline.as_str());
                broadcast.headline = t!(words, "stream-idle");
                broadcast.bar = super::Bar::of_discs(view.game_after(plies));
                (broadcast.act, broadcast.changes_in) =
                    (Act::Intermission, Some(REPLAY_STEP - replaying % REPLAY_STEP));
            }
            Some(shown) => {
                if let Some(position) = &mut broadcast.position {
                    position.counted = CountOut::new(view.game(), Millis::MAX).discs;
                }
                let celebration = (verdict.winner.is_some() && shown < CELEBRATION_TIME).then_some(shown);
                let until = if celebration.is_some() { CELEBRATION_TIME } else { RESULT_TIME };
                broadcast.act = Act::Result { celebration };
                broadcast.changes_in = until.checked_sub(shown).filter(|_| is_replayed || celebration.is_some());
            }
        }
        broadcast
    }
}
