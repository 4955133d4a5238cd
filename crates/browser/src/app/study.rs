//! Opens the analysis board and asks for hints. Both are the desk's work, in another worker.

use rand::RngExt;
use visavis_analysis::AnalysisAction;
use visavis_i18n::t;
use visavis_rules::Move;
use visavis_session::MatchView;
use visavis_table::{Timestamp, decode, encode};
use visavis_view::game::GameAction;

use super::App;
use crate::{
    Effect,
    study::{DeskAnswer, DeskRequest, GameCopy},
};

impl App {
    fn copy_of(&self, view: &MatchView) -> Option<GameCopy> {
        if view.game().board().is_some() {
            return Some(GameCopy::of_moves(view));
        }
        self.shelf().record(view.record.as_ref()?.to_str()?).map(GameCopy::Record)
    }

    pub(super) fn ask_desk(&mut self, request: &DeskRequest) {
        self.effects.push_back(Effect::Study(self.words().language(), encode(request)));
    }

    /// Never for a running game, which may be the player's own in another tab.
    pub(super) fn open_study_if_due(&mut self) {
        let Some(view) = self.state.view().cloned() else { return };
        if !std::mem::take(&mut self.wants_study) || view.verdict.is_none() {
            return;
        }
        let Some(copy) = self.copy_of(&view) else { return };
        let request = DeskRequest::Open(
            copy,
            view.holder.seat().map(|seat| view.color_of(seat)),
            self.driver.browser.rng.random(),
        );
        self.ask_desk(&request);
        (self.state.study, self.has_desk, self.is_stale) = (Some(String::new()), true, true);
    }

    /// Its searches would go on draining the battery.
    pub(super) fn close_desk_if_idle(&mut self) {
        if self.state.study.is_none() && std::mem::take(&mut self.has_desk) {
            self.state.learning = None;
            self.effects.push_back(Effect::EndStudy);
        }
    }

    pub(super) fn act_in_study(&mut self, action: AnalysisAction) {
        if self.state.study.is_some() {
            self.ask_desk(&DeskRequest::Act(action));
        }
    }

    /// The board and the dice are drawn as in a game. Tells whether the action was one of theirs.
    pub(super) fn act_on_study_board(&mut self, action: GameAction) -> bool {
        let action = match action {
            _ if self.state.study.is_none() => return false,
            GameAction::Press(point) => AnalysisAction::Try(Move::Place(point)),
            GameAction::Choose(mv) => AnalysisAction::Try(mv),
            GameAction::ToggleDie(die) => AnalysisAction::ToggleDie(die),
            _ => return false,
        };
        self.act_in_study(action);
        true
    }

    pub(super) fn ask_for_hint(&mut self, view: &MatchView, now: Timestamp) {
        if let Some(copy) = self.copy_of(view) {
            self.ask_desk(&DeskRequest::Hint(copy, view.entries));
            self.state.say(t!(self.words(), "thinking"), now);
        }
    }

    /// The desk's answer. It is empty if its worker has failed.
    pub fn handle_studied(&mut self, answer: &[u8], now: Timestamp) {
        match decode(answer) {
            Some(DeskAnswer::Screen(html)) => self.state.study = self.state.study.take().and(Some(html)),
            Some(DeskAnswer::Hint(entries, best, text)) => self.give_hint(entries, best, text, now),
            Some(DeskAnswer::Progress(lines)) => self.shelf().add_progress(&lines, now),
            Some(DeskAnswer::Learned { place, cues, is_playing_out }) => {
                self.hear_learned(place, cues, is_playing_out, now)
            }
            Some(DeskAnswer::Leave) => self.state.study = None,
            None => {
                self.state.study = None;
                self.state.say(t!(self.words(), "page-study-missing"), now);
            }
        }
        self.is_stale = true;
        self.handle_time(now);
    }

    fn give_hint(&mut self, entries: u32, best: Move, text: String, now: Timestamp) {
        if !self.state.situation.view.as_ref().is_some_and(|view| view.is_local && view.entries == entries) {
            return;
        }
        if let Move::Roll(keep) = best {
            self.state.game.keep = keep;
        }
        self.state.advised = best.point();
        self.state.cursor = best.point().or(self.state.cursor);
        self.state.say(text, now);
    }
}
