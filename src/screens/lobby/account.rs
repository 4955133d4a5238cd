//! The player's own dialog: name, account, ratings and blocks.

use bevy_egui::egui::{ScrollArea, Ui};
use egui_phosphor::regular as icon;
use visavis_protocol::{Member, ToLobby};
use visavis_table::{Name, Password, TextError};
use visavis_view::lobby::LobbyModel;

use crate::{
    look::{
        Look, theme,
        widgets::{self, Button},
    },
    words::Explain,
};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Rename,
    Register,
    LogIn,
    ChangePassword,
}

pub(super) struct Form {
    mode: Mode,
    name: String,
    password: String,
    /// The new one, twice.
    new: [String; 2],
}

impl Form {
    pub(super) fn new(me: &Member) -> Self {
        let mode = match (me.registered, &me.wanted) {
            (true, _) => Mode::ChangePassword,
            (false, Some(_)) => Mode::LogIn,
            (false, None) => Mode::Register,
        };
        let name = me.wanted.as_ref().unwrap_or(&me.name).to_string();
        Self { mode, name, password: String::new(), new: Default::default() }
    }

    /// Tells whether the dialog stays open. It closes by itself when the relay has confirmed something.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        trouble: &mut Option<String>,
        lobby: &mut LobbyModel,
        me: &Member,
    ) -> bool {
        widgets::text(ui, me.name.as_str(), theme::strong(20.0), ui.colors().text);
        ui.spacing_mut().item_spacing.y = theme::GAP;
        if me.registered {
            let ratings = me
                .ratings
                .iter()
                .map(|(game, rating)| format!("{}\u{a0}{rating}", ui.words().game_name(*game).replace(' ', "\u{a0}")));
            widgets::text(ui, ratings.collect::<Vec<_>>().join(" · "), theme::regular(theme::BODY), ui.colors().text);
            widgets::hint(ui, t!(ui, "account-provisional"));
        } else {
            let modes = [
                ("account-register", Mode::Register),
                ("account-log-in", Mode::LogIn),
                ("account-rename", Mode::Rename),
            ];
            let tabs = modes.map(|(id, mode)| (Button::new(id).selected(mode == self.mode), mode));
            if let Some(mode) = widgets::button_row(ui, tabs) {
                (self.mode, *trouble) = (mode, None);
            }
        }
        let (submitted, action) = self.show_fields(ui);
        if let Some(trouble) = &trouble {
            widgets::warning(ui, trouble);
        }
        let buttons = [
            (Button::new(action).probed_as("account-submit").primary().enabled(!lobby.awaits_answer()), true),
            (Button::new("close"), false),
        ];
        let chosen = widgets::button_row(ui, buttons).or(submitted.then_some(true));
        if chosen == Some(true) {
            *trouble = self.request(ui).map(|request| lobby.submit(request)).err();
        }
        if me.registered
            && Button::new("account-log-out").icon(icon::SIGN_OUT).quiet().width(ui.available_width()).show(ui)
        {
            lobby.submit(ToLobby::LogOut);
        }
        show_blocked(ui, me, lobby);
        chosen != Some(false)
    }

    /// Tells whether Enter was pressed, and what the button is to say.
    fn show_fields(&mut self, ui: &mut Ui) -> (bool, &'static str) {
        let (explanation, action) = match self.mode {
            Mode::Rename => (t!(ui, "account-rename-hint"), "account-rename"),
            Mode::Register => (t!(ui, "account-register-hint", shortest = Password::SHORTEST), "account-register"),
            Mode::LogIn => (t!(ui, "account-log-in-hint"), "account-log-in"),
            Mode::ChangePassword => (t!(ui, "account-change-hint"), "account-change"),
        };
        widgets::body(ui, explanation);
        let width = ui.available_width();
        let mut submitted = false;
        if self.mode != Mode::ChangePassword {
            submitted |= widgets::field(ui, "name-field", &mut self.name, 4 * Name::LIMIT, width).submitted;
        }
        if matches!(self.mode, Mode::LogIn | Mode::ChangePassword) {
            submitted |= widgets::secret_field(ui, "password-field", &mut self.password, width).submitted;
        }
        if matches!(self.mode, Mode::Register | Mode::ChangePassword) {
            submitted |= widgets::secret_field(ui, "new-password-field", &mut self.new[0], width).submitted;
            submitted |= widgets::secret_field(ui, "repeat-password-field", &mut self.new[1], width).submitted;
        }
        (submitted, action)
    }

    fn request(&self, ui: &Ui) -> Result<ToLobby, String> {
        let name = || self.name.parse::<Name>().map_err(|error| error.explain(ui.words()));
        let password = |text: &str| {
            text.parse::<Password>().map_err(|error| {
                if error == TextError::Empty { t!(ui, "account-no-password") } else { error.explain(ui.words()) }
            })
        };
        let new = || if self.new[0] == self.new[1] { password(&self.new[0]) } else { Err(t!(ui, "account-mismatch")) };
        Ok(match self.mode {
            Mode::Rename => ToLobby::Rename(name()?),
            Mode::Register => ToLobby::Register(name()?, new()?),
            Mode::LogIn => ToLobby::LogIn(name()?, password(&self.password)?),
            Mode::ChangePassword => ToLobby::ChangePassword { old: password(&self.password)?, new: new()? },
        })
    }
}

fn show_blocked(ui: &mut Ui, me: &Member, lobby: &mut LobbyModel) {
    if !me.blocked.is_empty() {
        widgets::hint(ui, t!(ui, "account-blocked"));
        ScrollArea::vertical().max_height(62.0).auto_shrink([false, true]).min_scrolled_height(0.0).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for name in me.blocked.iter() {
                    if Button::labeled("player-unblock", name.to_string()).icon(icon::X).height(26.0).show(ui) {
                        lobby.submit(ToLobby::Unblock(name.clone()));
                    }
                }
            });
        });
    }
}
