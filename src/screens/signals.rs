//! What the shell does beside any screen: the client's events, sounds, attention, keys that work everywhere, and
//! the stream's picture.

use std::sync::Arc;

use bevy_egui::egui::{self, Key, Modifiers, Ui};
use visavis_client::{Change, Event, MatchView, Plan};
use visavis_net::{Confirmation, FromLobby};

use super::{Go, Screen, Shell, Stage, settings::Tab};
use crate::{live::Live, sound::Cue, words::Explain};

/// The match that viewers are to see.
pub struct OnAir<'a> {
    pub view: Arc<MatchView>,
    pub plies: usize,
    /// None for a replay.
    pub live: Option<&'a Live>,
}

impl Shell {
    /// A running game is shown as it stands, and a finished one as the player steps through it.
    pub fn on_air(&self) -> Option<OnAir<'_>> {
        let (view, game, live) = self.stack.iter().rev().find_map(|screen| match screen {
            Screen::Online(online) => Some((online.live.situation.view.as_ref()?, &online.game, Some(&online.live))),
            Screen::Replay(view, game) => Some((view, &**game, None)),
            _ => None,
        })?;
        let plies = if live.is_some() && view.verdict.is_none() { view.plies.len() } else { game.plies_shown(view) };
        Some(OnAir { view: self.preferences.get().disguise(view), plies, live })
    }

    pub fn take_call_for_attention(&mut self) -> bool {
        std::mem::take(&mut self.wants_attention)
    }

    pub fn take_events(&mut self, stage: &mut Stage<'_>) {
        let time = stage.time;
        let preferences = self.preferences.get().clone();
        if self.opponents.update() {
            self.call_player();
        }
        // The match that was left is no longer locked, so it can be offered for carrying on.
        if self.leaving.extract_if(.., Live::has_closed).count() > 0 {
            self.refresh_home();
        }
        self.unfinished.update();
        self.start_if_clear();
        if let Some(failure) = self.clerk.take_failure() {
            self.trouble = Some(failure.explain(self.words()));
        }
        while let Some((event, placing)) = self.online().and_then(|online| online.live.next_event(&preferences)) {
            self.signal(&event);
            if let Some(online) = self.online() {
                online.notice(&event, placing, &preferences, time);
            }
            match event {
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
        if let Some(view) = self.online().and_then(|online| online.live.situation.view.clone())
            && let Some(millis) = self.sounds.watch_clock(&view, &preferences)
        {
            stage.pace.wake_in(millis);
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
