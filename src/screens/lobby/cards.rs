//! What stands above the lobby's lists for a while: the player's table, a challenge, a search, trouble.

use bevy_egui::egui::{Align, Color32, Layout, Ui};
use egui_phosphor::regular as icon;
use visavis_client::{Command, LobbyCommand, LobbySituation, LobbyTrip};
use visavis_net::{Challenge, TableCard, ToLobby};
use visavis_table::Seat;

use super::LobbyScreen;
use crate::{
    live::Live,
    look::{
        Look, theme,
        widgets::{self, Button, notice},
    },
    words::Words,
};

pub fn call_for_attention(lobby: &LobbySituation, words: Words) -> Option<String> {
    let challenger = lobby.challenge.as_ref().filter(|challenge| !challenge.mine);
    let waiting =
        lobby.seat.as_ref().and_then(|(table, seat)| table.seats[seat.other().index()].as_ref().filter(|it| it.ready));
    (challenger.map(|challenge| t!(words, "challenge-received", name = challenge.other.as_str())))
        .or(waiting.map(|other| t!(words, "table-other-ready", name = other.name.as_str())))
}

/// One line of text, with a button at its end.
fn line_with(ui: &mut Ui, text: &str, ink: Color32, button: Button) -> bool {
    let row = |ui: &mut Ui| {
        let clicked = button.show(ui);
        ui.with_layout(Layout::top_down(Align::Min), |ui| widgets::text(ui, text, theme::regular(13.5), ink));
        clicked
    };
    ui.with_layout(Layout::right_to_left(Align::Min), row).inner
}

/// Also beside a board, for somebody who is watching.
pub fn show_challenge(ui: &mut Ui, challenge: &Challenge, live: &Live) {
    let Some(lobby) = &live.situation.lobby else { return };
    let mine = challenge.mine;
    notice(ui, "card-challenge", if mine { ui.colors().border } else { ui.colors().accent }, |ui| {
        let (heading, terms) = ui.words().challenge(challenge, &lobby.me.name);
        widgets::heading(ui, heading);
        widgets::hint(ui, terms);
        let answer = if mine {
            widgets::button_row(ui, [(Button::new("cancel"), false)])
        } else {
            widgets::button_row(ui, [(Button::new("accept").primary(), true), (Button::new("decline"), false)])
        };
        if let Some(accept) = answer {
            live.send(ToLobby::Answer { accept }.into());
        }
    });
}

fn show_table(ui: &mut Ui, table: &TableCard, seat: Seat) -> Option<ToLobby> {
    let [me, other] = [seat, seat.other()].map(|seat| table.seats[seat.index()].as_ref());
    let is_ready = me.is_some_and(|me| me.ready);
    let is_prompted = other.is_some_and(|other| other.ready);
    notice(ui, "card-table", if is_prompted { ui.colors().accent } else { ui.colors().border }, |ui| {
        let (heading, terms) = ui.words().own_table(table, seat);
        widgets::heading(ui, heading);
        widgets::hint(ui, terms);
        let ready = if is_ready {
            Button::new("table-ready").icon(icon::CHECK).selected(true)
        } else {
            Button::new("table-ready").primary()
        };
        widgets::button_row(
            ui,
            [(ready.enabled(!table.playing), ToLobby::Ready(!is_ready)), (Button::new("table-stand"), ToLobby::Stand)],
        )
    })
}

impl LobbyScreen {
    pub(super) fn show_cards(&mut self, ui: &mut Ui, live: &Live, lobby: &LobbySituation) {
        if !lobby.linked {
            notice(ui, "card-lost", ui.colors().warning, |ui| widgets::heading(ui, t!(ui, "absence-relay")));
        }
        if let Some(outing) = lobby.outing {
            let cancelled = notice(ui, "card-outing", ui.colors().border, |ui| {
                widgets::heading(
                    ui,
                    if let LobbyTrip::Seeking(_) = outing { t!(ui, "seek-waiting") } else { t!(ui, "waiting-to-join") },
                );
                if let LobbyTrip::Seeking(setup) = outing {
                    widgets::hint(ui, ui.words().terms(&setup, |_| None));
                }
                Button::new("cancel").width(ui.available_width()).show(ui)
            });
            if cancelled {
                self.send(live, Command::Lobby(LobbyCommand::ComeBack));
            }
        } else if let Some(request) = lobby.seat.as_ref().and_then(|(table, seat)| show_table(ui, table, *seat)) {
            self.send(live, request);
        }
        if let Some(challenge) = &lobby.challenge {
            show_challenge(ui, challenge, live);
        }
        if let Some(trouble) = self.trouble.clone().filter(|_| self.dialog.is_none()) {
            let closed = notice(ui, "card-trouble", ui.colors().warning, |ui| {
                line_with(ui, &trouble, ui.colors().warning, Button::symbol("close", icon::X))
            });
            self.trouble.take_if(|_| closed);
        } else if let Some(wanted) =
            lobby.me.wanted.as_ref().filter(|_| lobby.seat.is_none() && lobby.challenge.is_none())
        {
            let text = t!(ui, "account-stand-in", wanted = wanted.as_str(), name = lobby.me.name.as_str());
            if notice(ui, "card-name", ui.colors().border, |ui| {
                line_with(ui, &text, ui.colors().text, Button::new("account-open"))
            }) {
                self.open_account(lobby);
            }
        }
    }
}
