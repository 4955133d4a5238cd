//! What the shell does beside any screen: the client's events, sounds, attention, keys that work everywhere, and
//! the stream's picture.

use std::time::{Duration, Instant};

use bevy_egui::egui::{self, Key, Modifiers, Ui};
use visavis_cli::Focus;
use visavis_client::{Plan, now};
use visavis_protocol::{Confirmation, FromLobby};
use visavis_session::{Change, Command, Event, Holder, Problem};
use visavis_view::{Cue, LowTimeWarning, ProgressEntry};

use super::{Go, Screen, Shell, Stage, online_in, settings::Tab};
use crate::{live::Live, pace::Pace, words::Explain};

/// A size that has lasted this long is no longer being dragged.
const RESIZING_TIME: Duration = Duration::from_millis(500);

impl Shell {
    /// What viewers are to see. The player's own running game is shown as it stands.
    pub(super) fn focus(&self) -> Focus {
        let (preferences, words) = (self.preferences.get(), self.words());
        if !preferences.stream_window && !preferences.overlay {
            return Focus::Live;
        }
        let focus = |screen: &Screen| {
            let (view, game, otherwise) = match screen {
                Screen::Review(review) => return Some(Focus::Analysis(Box::new(review.for_stream(words)))),
                Screen::Replay(view, game) => (view, &**game, Focus::Replay(view.clone())),
                Screen::Online(online) if !online.live.situation.is_playing() => {
                    (online.live.situation.view.as_ref()?, &online.game, Focus::Live)
                }
                _ => return None,
            };
            Some(
                game.analysis(&preferences.disguise(view), preferences)
                    .map_or(otherwise, |it| Focus::Analysis(Box::new(it))),
            )
        };
        self.stack.iter().rev().find_map(focus).unwrap_or_default()
    }

    /// What the player is wanted for, if anything.
    pub fn call_for_player(&mut self) -> Option<String> {
        let is_due = self.unfinished.list.iter().any(|(_, view)| super::unfinished::awaits_player(view));
        let words = *self.words();
        match self.online() {
            Some(online) => visavis_view::call_for_player(&online.live.situation, words),
            None => is_due.then(|| t!(self.words(), "your-move")),
        }
    }

    pub fn take_call_for_attention(&mut self) -> bool {
        std::mem::take(&mut self.wants_attention)
    }

    pub fn take_events(&mut self, stage: &mut Stage<'_>) {
        let preferences = self.preferences.get().clone();
        if let Some(wait) = self.preferences.overlay.next_line_in() {
            stage.pace.wake_in(wait);
        }
        if self.opponents.update() {
            self.call_player();
        }
        // The match that was left is no longer locked, so it can be offered for carrying on.
        let closed: Vec<Live> = self.leaving.extract_if(.., Live::has_closed).collect();
        if closed.iter().any(|live| live.has_left_unsent) {
            // The player is to read this before the window goes. Closing it again ends the program.
            self.exiting = false;
            self.trouble = Some(Problem::Undelivered.explain(self.words()));
        }
        if !closed.is_empty() {
            self.refresh_home();
        }
        if self.unfinished.update() {
            self.call_player();
        }
        self.start_if_clear();
        if let Some(failure) = self.clerk.take_failure() {
            self.trouble = Some(failure.explain(self.words()));
        }
        let mut spoken = Vec::new();
        while let Some(online) = online_in(&mut self.stack)
            && let Some((event, placing)) = online.live.next_event(&preferences, &self.clerk)
        {
            online.hear(&event, placing, &preferences);
            if !(preferences.mute_chat && matches!(event, Event::Chat(_))) {
                spoken.extend(visavis_view::spoken(&event, &online.live.situation, now(), preferences.words()));
            }
            let win = match &event {
                Event::Match(Change::Ended, view) => {
                    ProgressEntry::of_win(view, online.live.situation.computer.as_ref())
                }
                _ => None,
            };
            if let Some(win) = win {
                self.add_progress(win);
            }
            self.signal(&event);
            for screen in &mut self.stack {
                if let Screen::Review(analysis) = screen {
                    analysis.hear(&event);
                }
            }
            match event {
                // A commentary is not cut short by the next game.
                Event::Match(Change::Started, view)
                    if view.holder == Holder::Spectator && matches!(self.stack.last(), Some(Screen::Review(_))) => {}
                Event::Match(Change::Started, _) => {
                    self.saving = None;
                    self.return_to_game();
                }
                Event::Replay(view) if view.record.is_none() => self.go(Go::Replay(view)),
                Event::Lobby(FromLobby::Confirmed(
                    Confirmation::Renamed(name) | Confirmation::Registered(name) | Confirmation::LoggedIn(name),
                )) => self.name = Some(name),
                Event::Closed(failure) => {
                    let is_lobby = |live: &Live| matches!(live.plan, Plan::Lobby(_)) && live.situation.lobby.is_none();
                    let never_got_in = self.online().is_some_and(|online| is_lobby(&online.live));
                    self.return_to_game();
                    self.stack.pop();
                    self.refresh_home();
                    // Or the player could never get past a relay that has gone.
                    if never_got_in {
                        self.go(Go::ChooseRelay { then_enter: true });
                    }
                    self.trouble = failure.map(|problem| problem.explain(self.words()));
                }
                _ => {}
            }
        }
        if !spoken.is_empty() {
            self.spoken = spoken.join(". ");
        }
        if let Some(view) = self.online().and_then(|online| online.live.situation.view.clone()) {
            if self.low_time.take(&view, now()) {
                self.sounds.play(Cue::LowTime, &preferences);
            }
            if let Some(due) = LowTimeWarning::next_due(&view, now()) {
                stage.pace.wake_in(due.since(now()));
            }
        }
    }

    /// However the player has left the analysis board, the opponent hears of it.
    pub(super) fn leave_shared_board(&mut self) {
        let is_sharing = self.stack.iter().any(|screen| matches!(screen, Screen::Review(it) if it.is_sharing()));
        if let Some(online) = self.online().filter(|online| !is_sharing && online.live.situation.review.mine) {
            online.live.situation.review.mine = false;
            online.live.send(Command::Review(None));
        }
    }

    /// Saves the window's size for the next start, once it has changed and come to rest.
    pub fn note_size(&mut self, size: [u32; 2], pace: &mut Pace) {
        let (known, changed) = self.size.get_or_insert((size, None));
        if std::mem::replace(known, size) != size {
            *changed = Some(Instant::now());
        }
        if changed.take_if(|changed| self.exiting || changed.elapsed() >= RESIZING_TIME).is_some() {
            let data = self.data.clone();
            self.clerk.save(move || data.save_window_size(size));
        } else if changed.is_some() {
            pace.wake_in(RESIZING_TIME.as_millis() as u32);
        }
    }

    fn signal(&mut self, event: &Event) {
        let mutes_chat = self.preferences.get().mute_chat;
        for cue in Cue::of(event).into_iter().filter(|cue| *cue != Cue::Chat || !mutes_chat) {
            if cue == Cue::Turn { self.call_player() } else { self.sounds.play(cue, self.preferences.get()) }
        }
    }

    fn call_player(&mut self) {
        self.wants_attention = true;
        self.sounds.play(Cue::Turn, self.preferences.get());
    }

    pub(super) fn take_keys(&mut self, ui: &Ui) -> Option<Go> {
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if pressed(Modifiers::NONE, Key::F11) {
            self.preferences.edit().full_screen ^= true;
        }
        if pressed(Modifiers::COMMAND, Key::M) {
            self.preferences.edit().mute ^= true;
        }
        let is_question = |event: &egui::Event| matches!(event, egui::Event::Text(text) if text == "?" || text == "？");
        let asks = pressed(Modifiers::NONE, Key::F1)
            || (!ui.text_edit_focused() && ui.input(|input| input.events.iter().any(is_question)));
        let tab = asks.then_some(Tab::Keys).or(pressed(Modifiers::COMMAND, Key::Comma).then_some(Tab::General))?;
        // Without a name there is no screen to come back to, and a picture must be of the board.
        if self.name.is_none() || self.saving.is_some() {
            return None;
        }
        self.stack.pop_if(|screen| matches!(screen, Screen::Settings(_)));
        Some(Go::Settings(tab))
    }

    /// Not during a drag, each step of which would be a write to the disk.
    pub(super) fn apply_preferences(&mut self, ui: &Ui, stage: &mut Stage<'_>) {
        if self.preferences.has_changes() && !ui.input(|input| input.pointer.any_down()) {
            self.trouble = None;
            self.preferences.apply_changes(&self.clerk);
            stage.pace.settle();
        }
    }
}
