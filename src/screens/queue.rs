//! A line of viewers, as its host controls it, and the question before anybody leaves one.

use bevy_egui::egui::{Align, Layout, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_protocol::Purpose;
use visavis_session::{Command, QueueCommand, QueueView, WebReach};

use super::{Go, links};
use crate::{
    live::Live,
    look::{
        Look, theme,
        widgets::{self, Button, notice},
    },
};

const ROW: f32 = 28.0;

/// A way out of a line.
#[derive(Clone, Copy, PartialEq)]
pub enum Departure {
    Home,
    Exit,
    NewLink,
}

#[derive(Default)]
pub struct QueuePanel {
    asked: Option<Departure>,
    is_open: bool,
    /// Streamer mode is warning that the QR code holds the address.
    is_revealing: bool,
}

impl QueuePanel {
    pub fn show_beside_board(&mut self, ui: &mut Ui, live: &Live) {
        let Some(queue) = &live.situation.queue else { return };
        notice(ui, "notice-queue", ui.colors().border, |ui| {
            show_head(ui, queue, live);
            self.is_open |= Button::new("queue-more").quiet().width(ui.available_width()).show(ui);
        });
    }

    /// All of it.
    pub fn show(&mut self, ui: &mut Ui, live: &Live) {
        let Some(queue) = &live.situation.queue else { return };
        show_head(ui, queue, live);
        ui.horizontal_wrapped(|ui| {
            let switches: [(&str, bool, fn(bool) -> QueueCommand); 3] = [
                ("queue-run", queue.runs, QueueCommand::Run),
                ("queue-open", queue.rules.is_open, QueueCommand::Open),
                ("queue-once", queue.rules.is_once_each, QueueCommand::OnceEach),
            ];
            for (id, is_on, command) in switches {
                if is_switched(ui, id, is_on) {
                    live.send(Command::Queue(command(!is_on)));
                }
            }
            let is_shown = live.overlay.shows_link();
            if is_switched(ui, "queue-qr", is_shown) {
                let is_direct = live
                    .situation
                    .invitation
                    .as_ref()
                    .is_some_and(|it| it.code.is_none() && it.web_reach() != Some(WebReach::Relay));
                self.is_revealing = !is_shown && is_direct && ui.preferences().streamer_mode;
                live.overlay.show_link(!is_shown && !self.is_revealing);
            }
        });
        let list = ScrollArea::vertical()
            .id_salt("queue")
            .max_height(5.0 * ROW)
            .auto_shrink([false, true])
            .min_scrolled_height(0.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, ROW, queue.waiting.len(), |ui, rows| {
            for (place, (ticket, name)) in (rows.start + 1..).zip(&queue.waiting[rows]) {
                let row = |ui: &mut Ui| {
                    let remove = Button::symbol("queue-remove", icon::X).probed_as(&format!("queue-remove-{place}"));
                    if ui.push_id(ticket, |ui| remove.show(ui)).inner {
                        live.send(Command::Queue(QueueCommand::Remove(*ticket)));
                    }
                    let label = format!("{place}. {}", ui.preferences().opponent(name));
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        widgets::text(ui, label, theme::regular(theme::BODY), ui.colors().text)
                    });
                };
                ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW), Layout::right_to_left(Align::Center), row);
            }
        });
    }

    /// Opens the question and tells so, unless no line is at stake or it is open already. A running game has its own.
    pub fn ask_before(&mut self, departure: Departure, live: &Live) -> bool {
        let situation = &live.situation;
        let is_at_stake = situation.queue.is_some() || situation.is_in_line();
        is_at_stake && !situation.is_playing() && self.asked.replace(departure) != Some(departure)
    }

    pub(super) fn show_question(&mut self, ui: &Ui, live: &Live) -> Option<Go> {
        // A game may begin, or the place be lost, while it is open.
        let situation = &live.situation;
        self.asked.take_if(|_| situation.is_playing() || (situation.queue.is_none() && !situation.is_in_line()));
        let departure = self.asked?;
        let (title, hint, confirm) = match departure {
            Departure::NewLink => {
                let confirm = Button::new("queue-new-link").probed_as("queue-new-link-confirm");
                (t!(ui, "queue-new-link-question"), t!(ui, "queue-new-link-hint"), confirm)
            }
            _ if situation.queue.is_some() => {
                (t!(ui, "queue-end-question"), t!(ui, "queue-end-hint"), Button::new("queue-end"))
            }
            _ => (t!(ui, "queue-leave-question"), t!(ui, "queue-leave-hint"), Button::new("queue-leave")),
        };
        let mut answer = None;
        let dismissed = widgets::dialog(ui, "queue-question", 420.0, |ui| {
            widgets::text(ui, title, theme::strong(20.0), ui.colors().text);
            widgets::body(ui, hint);
            answer = widgets::button_row(ui, [(confirm.primary(), true), (Button::new("cancel"), false)]);
        });
        let is_confirmed = answer.or(dismissed.then_some(false))?;
        self.asked = None;
        is_confirmed.then_some(match departure {
            Departure::Home => Go::Home,
            Departure::Exit => Go::Exit,
            Departure::NewLink => Go::StartOver { with_new_link: true },
        })
    }

    pub fn show_dialogs(&mut self, ui: &Ui, live: &Live) {
        if self.is_revealing {
            if let Some(reveal) = links::ask_before_revealing(ui, t!(ui, "reveal-copy")) {
                self.is_revealing = false;
                live.overlay.show_link(reveal);
            }
        } else if self.is_open {
            let dismissed = widgets::dialog(ui, "queue-dialog", 460.0, |ui| {
                ui.scope(|ui| self.show(ui, live));
                if let Some(invitation) = &live.situation.invitation {
                    links::copy_invite(ui, invitation, Purpose::Join, |button| button);
                }
                self.is_open = !Button::new("close").width(ui.available_width()).show(ui);
            });
            self.is_open &= !dismissed;
        }
    }
}

fn is_switched(ui: &mut Ui, id: &str, before: bool) -> bool {
    let mut after = before;
    widgets::switch(ui, id, &mut after);
    after != before
}

fn show_head(ui: &mut Ui, queue: &QueueView, live: &Live) {
    let next = queue.next();
    let name = next.map(|(_, name)| ui.preferences().opponent(name).to_string());
    let count = t!(ui, "queue-count", count = queue.waiting.len());
    let score = ui.words().queue_score(queue.score);
    let (heading, hint) = match name {
        Some(name) if queue.called.is_some() => (t!(ui, "queue-calling", name = name), format!("{count}\n{score}")),
        Some(name) => (t!(ui, "queue-up-next", name = name), format!("{count}\n{score}")),
        None if queue.rules.wants_guest => (count, format!("{}\n{score}", t!(ui, "queue-awaiting"))),
        None => (count, score),
    };
    widgets::heading(ui, heading);
    widgets::hint(ui, hint);
    let may_call = !live.situation.is_playing() && !queue.rules.wants_guest;
    // After a game, the result has the main button.
    let call = Button::new("queue-next").enabled(may_call);
    let buttons = [
        (if live.situation.view.is_none() { call.primary() } else { call }, Some(QueueCommand::Next)),
        (Button::new("queue-skip").enabled(next.is_some()), next.map(|(ticket, _)| QueueCommand::Skip(*ticket))),
    ];
    if let Some(command) = widgets::button_row(ui, buttons).flatten() {
        live.send(Command::Queue(command));
    }
}
