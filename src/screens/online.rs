//! A running client, and whichever screen its situation calls for: the game, the wait for one, or the lobby.

use bevy_egui::egui::Ui;
use visavis_cli::{AppError, Placing, Preferences};
use visavis_rules::Kind;
use visavis_session::{BoardPurpose, Command, Event, LobbyCommand, Queued};
use visavis_table::Password;
use visavis_view::game::clock_is_running;

use super::{Go, Stage, game::GameScreen, lobby::LobbyScreen, page::Page, queue::Departure, waiting};
use crate::{
    live::Live,
    look::{
        Look, theme,
        widgets::{self, Button},
    },
    words::{Explain, Words},
};

pub struct Online {
    pub live: Live,
    pub game: GameScreen,
    pub lobby: LobbyScreen,
    password: String,
    password_refusal: Option<String>,
}

impl Online {
    pub fn new(live: Live) -> Self {
        Self {
            live,
            game: GameScreen::default(),
            lobby: LobbyScreen::default(),
            password: String::new(),
            password_refusal: None,
        }
    }

    pub fn hear(&mut self, event: &Event, placing: Result<Option<Placing>, AppError>, preferences: &Preferences) {
        let words = Words::new(preferences);
        if let (Event::Problem(problem), None) = (event, &self.live.situation.view) {
            self.password_refusal = Some(problem.explain(words));
        }
        self.lobby.hear(event, placing.as_ref().err(), &self.live, words);
        self.game.hear(event, placing, preferences, &self.live);
    }

    /// What must not go unseen while another page covers this one.
    pub fn call_for_attention(&self, words: Words) -> Option<String> {
        let situation = &self.live.situation;
        if clock_is_running(situation) {
            return Some(t!(words, "clock-is-running"));
        }
        if let Some(Queued::Called(_)) = situation.queued {
            return Some(t!(words, "queued-called"));
        }
        super::lobby::call_for_attention(situation.lobby.as_ref()?, words)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, new_games: &[Kind]) -> Option<Go> {
        let go = self.show_screen(ui, stage, new_games);
        go.or(self.lobby.finish(ui, stage, &self.live))
    }

    fn show_screen(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, new_games: &[Kind]) -> Option<Go> {
        let situation = &self.live.situation;
        let board_visit = situation.lobby.as_ref().map(|lobby| lobby.board_visit);
        let is_in_lobby = board_visit.is_some_and(|purpose| !matches!(purpose, Some(BoardPurpose::Hosting(_))))
            && situation.countdown.is_none()
            && situation.queued.is_none()
            && !situation.is_host_away;
        let wants_password = situation.password_wanted;
        let go = match (situation.view.clone(), board_visit) {
            (Some(view), _) => {
                let beside = self.lobby.beside_board(ui, &self.live);
                self.game.show(ui, stage, &ui.preferences().disguise(&view), Some(&mut self.live), &beside)
            }
            (None, _) if !is_in_lobby => {
                let banner = if wants_password { None } else { self.game.complaint().map(str::to_owned) };
                waiting::show(
                    ui,
                    stage,
                    Page { banner: banner.as_deref() },
                    &self.live,
                    &mut self.game.queue,
                    new_games,
                )
            }
            (None, _) => return self.lobby.show(ui, &self.live).or(self.ask_password(ui)),
        };
        let go = match go {
            Some(Go::Home) if self.game.queue.ask_before(Departure::Home, &self.live) => None,
            go => go.or(self.game.queue.show_question(ui, &self.live)),
        };
        match go.or(self.ask_password(ui))? {
            Go::Home if board_visit.is_some() => Some(Go::Command(Command::Lobby(LobbyCommand::ComeBack))),
            go => Some(go),
        }
    }

    fn ask_password(&mut self, ui: &Ui) -> Option<Go> {
        if !self.live.situation.password_wanted {
            return None;
        }
        let mut go = None;
        let dismissed = widgets::dialog(ui, "club-dialog", 400.0, |ui| {
            widgets::text(ui, t!(ui, "club-title"), theme::strong(20.0), ui.colors().text);
            widgets::body(ui, t!(ui, "club-explanation"));
            let submitted =
                widgets::secret_field(ui, "password-field", &mut self.password, 400.0).focus_if_free().submitted;
            if let Some(refusal) = &self.password_refusal {
                widgets::warning(ui, refusal);
            }
            let buttons = [(Button::new("club-enter").primary(), true), (Button::new("cancel"), false)];
            match widgets::button_row(ui, buttons).or(submitted.then_some(true)) {
                Some(true) => {
                    let password = std::mem::take(&mut self.password).parse::<Password>();
                    self.password_refusal = password.as_ref().err().map(|error| error.explain(ui.words()));
                    go = password.ok().map(|password| Go::Command(Command::Password(password)));
                }
                Some(false) => go = Some(Go::Home),
                None => {}
            }
        });
        go.or(dismissed.then_some(Go::Home))
    }
}
