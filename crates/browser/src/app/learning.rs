//! Opens lessons and puzzles, which the desk runs, and keeps the player's progress.

use visavis_analysis::learn::{LearnAction, LearnPlace, MOVE_PAUSE};
use visavis_rules::{Kind, Move, Options, Variant};
use visavis_session::{Change, Event, Goal};
use visavis_table::{Millis, Setup, Timestamp};
use visavis_view::{Cue, ProgressEntry, day_of, game::GameAction};

use super::App;
use crate::study::DeskRequest;

impl App {
    pub(super) fn is_learning(&self) -> bool {
        self.state.learning.is_some() && self.state.study.is_some()
    }

    pub(super) fn learn(&mut self, action: LearnAction, now: Timestamp) {
        match action {
            LearnAction::Play(kind, level) => return self.play_next_opponent(kind, level, now),
            _ if self.is_learning() => {}
            LearnAction::Open(place) => self.begin_learning(place, now),
            _ => return,
        }
        self.next_move_shown = None;
        self.ask_desk(&DeskRequest::Learn(action, day_of(now), self.shelf().progress_text()));
    }

    fn begin_learning(&mut self, place: LearnPlace, now: Timestamp) {
        if let (LearnPlace::BeforeGame(..), Some(invite)) = (place, &self.link) {
            self.driver.begin(Goal::Learn(invite.secret), Some(invite.key), now);
        }
        self.close_desk_if_idle();
        (self.state.learning, self.state.study, self.has_desk) = (Some(place), Some(String::new()), true);
    }

    /// The board and the dice are drawn as in a game.
    pub(super) fn learn_at_board(&mut self, action: GameAction, is_touch: bool, now: Timestamp) {
        let action = match action {
            GameAction::Press(point) if is_touch => LearnAction::Tap(point),
            GameAction::Press(point) => LearnAction::Try(Move::Place(point)),
            GameAction::Choose(mv) | GameAction::Play(mv) => LearnAction::Try(mv),
            GameAction::ToggleDie(die) => LearnAction::ToggleDie(die),
            _ => return,
        };
        self.learn(action, now);
    }

    pub(super) fn hear_learned(&mut self, place: LearnPlace, cues: Vec<Cue>, is_playing_out: bool, now: Timestamp) {
        if self.is_learning() {
            self.state.learning = Some(place);
            self.next_move_shown = is_playing_out.then_some(now + MOVE_PAUSE.as_millis() as Millis);
            cues.into_iter().for_each(|cue| self.play(cue));
        }
    }

    pub(super) fn advance_if_due(&mut self, now: Timestamp) {
        if self.next_move_shown.take_if(|due| *due <= now).is_some() {
            self.learn(LearnAction::Advance, now);
        }
    }

    fn play_next_opponent(&mut self, kind: Kind, level: u8, now: Timestamp) {
        if let Ok(variant) = Variant::new(kind, Options::default()) {
            self.state.study = None;
            self.play_computer(Setup::new(variant), level, now);
        }
    }

    pub(super) fn keep_win(&mut self, event: &Event, now: Timestamp) {
        if let Event::Match(Change::Ended, view) = event
            && let Some(win) = ProgressEntry::of_win(view, self.state.situation.computer.as_ref())
        {
            self.shelf().add_progress(&win.to_string(), now);
        }
    }
}
