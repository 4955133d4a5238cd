//! Questions that the player has brought up. Nothing from the other side ever opens one.

use bevy_egui::egui::{Align, Layout, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_client::now;
use visavis_protocol::Purpose;
use visavis_session::{Ask, Command, Leaving, Situation};

use super::{Go, Shown};
use crate::{
    look::{
        Look, theme,
        widgets::{self, Button},
    },
    screens::links::{copy_invite, copy_web_link},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Resign,
    /// On one computer, where a draw needs no offer.
    Draw,
    /// In dice alone, which nobody resigns.
    NewGame,
    Leave {
        exit: bool,
    },
    Spectators,
}

/// What a dialog's button does, after which the dialog closes.
#[derive(Default)]
struct Choice {
    command: Option<Command>,
    leave: bool,
}

fn stay(command: Command) -> Choice {
    Choice { command: Some(command), leave: false }
}

fn leave(command: Option<Command>) -> Choice {
    Choice { command, leave: true }
}

#[derive(Default)]
pub(super) struct Dialogs(Option<Dialog>);

impl Dialogs {
    pub(super) fn open(&mut self, dialog: Dialog) {
        self.0 = Some(dialog);
    }

    pub(super) fn is_showing(&self, dialog: Dialog) -> bool {
        self.0 == Some(dialog)
    }

    /// Whether one of these, or any other dialog, is in front of the screen.
    pub(super) fn covers(&self, ui: &Ui) -> bool {
        self.0.is_some() || ui.memory(|memory| memory.top_modal_layer().is_some())
    }

    pub(super) fn show(&mut self, ui: &Ui, shown: Shown<'_>) -> Option<Go> {
        // A game that has ended meanwhile leaves nothing to ask.
        self.0.take_if(|dialog| *dialog != Dialog::Spectators && !shown.is_playing());
        let dialog = self.0?;
        let mut choice = None;
        let dismissed = widgets::dialog(ui, "game-dialog", 400.0, |ui| choice = ask(ui, dialog, shown));
        if dismissed || choice.is_some() {
            self.0 = None;
        }
        let Choice { command, leave } = choice?;
        if let Some(command) = command {
            shown.send(command);
        }
        leave.then_some(if dialog == (Dialog::Leave { exit: true }) { Go::Exit } else { Go::Home })
    }
}

fn ask(ui: &mut Ui, dialog: Dialog, shown: Shown<'_>) -> Option<Choice> {
    let view = shown.view;
    let words = ui.words();
    let mut question = |title: String, explanation: String| {
        widgets::text(ui, title, theme::strong(20.0), ui.colors().text);
        widgets::body(ui, explanation);
    };
    let cancel = (Button::new("cancel"), Choice::default());
    let resigning = view.holder.seat().or(view.due.map(|due| due.seat())).map_or("", |seat| view.name(seat).as_str());
    match dialog {
        Dialog::Resign if view.may_abort => {
            question(t!(words, "resign-question"), t!(words, "abort-explanation"));
            let abort = (Button::new("abort").primary(), stay(Command::Abort));
            widgets::button_row(ui, [abort, (Button::new("resign-confirm"), stay(Command::Resign)), cancel])
        }
        Dialog::Resign => {
            question(t!(words, "resign-question"), t!(words, "resign-explanation", name = resigning));
            widgets::button_row(ui, [(Button::new("resign-confirm").primary(), stay(Command::Resign)), cancel])
        }
        Dialog::Draw => {
            question(t!(words, "draw-question"), t!(words, "draw-explanation"));
            widgets::button_row(ui, [(Button::new("draw-confirm").primary(), stay(Command::Offer(Ask::Draw))), cancel])
        }
        Dialog::NewGame => {
            let explanation = if view.clocks.is_some() { t!(words, "leave-timed") } else { t!(words, "leave-untimed") };
            question(t!(words, "new-game-question"), explanation);
            let again = stay(Command::Offer(Ask::Next(view.rematch)));
            widgets::button_row(ui, [(Button::new("new-game").probed_as("new-game-confirm").primary(), again), cancel])
        }
        Dialog::Leave { .. } => {
            let name = shown.peer_name();
            let leaving = shown.situation()?.leaving(now())?;
            let (explanation, button) = words.leaving(leaving, name, view);
            question(t!(words, "leave-question"), explanation);
            let resign =
                (leaving == Leaving::PutsAside).then(|| (Button::new("resign-confirm"), leave(Some(Command::Resign))));
            widgets::button_row(
                ui,
                [(Button::new(button).primary(), leave(None))].into_iter().chain(resign).chain([cancel]),
            )
        }
        Dialog::Spectators => {
            question(t!(words, "spectators"), t!(words, "spectators-explanation"));
            show_spectators(ui, shown.situation()?, shown);
            widgets::button_row(ui, [(Button::new("close"), Choice::default())])
        }
    }
}

fn show_spectators(ui: &mut Ui, situation: &Situation, shown: Shown<'_>) {
    if let Some(invitation) = &situation.invitation {
        copy_invite(ui, invitation, Purpose::Watch, Button::primary);
        copy_web_link(ui, invitation, Purpose::Watch, |button| button);
    }
    widgets::heading(ui, t!(ui, "watching", count = situation.spectators()));
    ScrollArea::vertical().max_height(160.0).auto_shrink([false, true]).min_scrolled_height(0.0).show(ui, |ui| {
        for watcher in &situation.audience {
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 26.0), Layout::left_to_right(Align::Center), |ui| {
                widgets::text(ui, watcher.name.as_str(), theme::regular(theme::BODY), ui.colors().text);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if let Some(link) = watcher.link.filter(|_| Button::new("spectator-remove").height(26.0).show(ui)) {
                        shown.send(Command::RemoveWatcher(link));
                    }
                });
            });
        }
    });
    if shown.is_player() {
        let (mine, theirs) = situation.gallery;
        let switch = Button::new("gallery-open").icon(if mine { icon::CHECK_SQUARE } else { icon::SQUARE });
        if switch.selected(mine).width(ui.available_width()).show(ui) {
            shown.send(Command::OpenGallery(!mine));
        }
        let name = shown.peer_name();
        widgets::hint(
            ui,
            if theirs { t!(ui, "gallery-agreed", name = name) } else { t!(ui, "gallery-not-agreed", name = name) },
        );
    }
}
