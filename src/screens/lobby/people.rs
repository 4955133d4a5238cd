//! The lobby's side column: who is there, and what they say.

use bevy_egui::egui::{Align2, Id, Label, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_client::{Event, LobbySituation};
use visavis_net::{FromLobby, LobbyLine, Person, ToLobby};
use visavis_table::{ChatText, Name, TextError};

use super::{Dialog, Go, LobbyScreen, Purpose, Tab, lists::show_page};
use crate::{
    live::Live,
    look::{
        Look, strips, theme,
        widgets::{self, Button, paint_line},
    },
    words::Explain,
};

const KEPT_LINES: usize = 300;
const ROW: f32 = 28.0;

pub(super) enum Line {
    Public(LobbyLine),
    Private { to: Name, line: LobbyLine },
    Announcement(ChatText),
}

#[derive(Clone, Copy)]
enum Deed {
    Tell,
    SeeGames,
    Block,
    Close,
}

fn panel(ui: &Ui, rect: Rect, title: &str) -> Rect {
    ui.painter().rect_filled(rect, theme::RADIUS, ui.colors().panel);
    let mut inner = rect.shrink(12.0);
    let head = strips::take_top(&mut inner, 18.0);
    paint_line(ui, head.left_center(), Align2::LEFT_CENTER, title, theme::strong(15.0), ui.colors().text, head.width());
    inner
}

impl LobbyScreen {
    pub(super) fn take_lines(&mut self, event: &Event) {
        match event {
            Event::Lobby(FromLobby::Lines(lines)) => self.lines.extend(lines.iter().cloned().map(Line::Public)),
            Event::Lobby(FromLobby::Told { to, line }) => {
                self.lines.push_back(Line::Private { to: to.clone(), line: line.clone() })
            }
            Event::Announcement(text) => self.lines.push_back(Line::Announcement(text.clone())),
            // The relay sends its recent lines again.
            Event::LobbyLink(true) => self.lines.retain(|line| !matches!(line, Line::Public(_))),
            Event::Lobby(FromLobby::You(me)) => self.lines.retain(|line| match line {
                Line::Public(line) | Line::Private { line, .. } => !me.blocked.contains(&line.from),
                Line::Announcement(_) => true,
            }),
            _ => {}
        }
        self.lines.drain(..self.lines.len().saturating_sub(KEPT_LINES));
    }

    pub(super) fn show_people(&mut self, ui: &mut Ui, rect: Rect, lobby: &LobbySituation) {
        let inner = panel(ui, rect, &t!(ui, "lobby-people", count = self.people.as_ref().map_or(1, |page| page.total)));
        let (Some(page), mut chosen) = (&self.people, None) else {
            return;
        };
        show_page(
            ui,
            "people",
            inner.expand2(vec2(6.0, 0.0)),
            (page, &mut self.people_page),
            ROW,
            |ui, place, person| {
                let rect = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover()).0;
                let response = ui.interact(rect, Id::new(("person", &person.name)), Sense::click());
                if response.hovered() || response.has_focus() {
                    ui.painter().rect_filled(rect, 6.0, ui.colors().raised);
                }
                let rect = rect.shrink2(vec2(6.0, 0.0));
                let ink = if person.name == lobby.me.name { ui.colors().accent } else { ui.colors().text };
                let (mark, mark_ink) = if person.registered {
                    (icon::SEAL_CHECK, ui.colors().opponent)
                } else {
                    (icon::USER, ui.colors().muted)
                };
                ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, mark, theme::icons(15.0), mark_ink);
                let used = ui.painter().text(
                    rect.right_center(),
                    Align2::RIGHT_CENTER,
                    t!(ui, "activity", activity = person.activity.to_string()),
                    theme::regular(theme::SMALL),
                    ui.colors().muted,
                );
                let at = rect.left_center() + vec2(22.0, 0.0);
                let width = rect.width() - 28.0 - used.width();
                paint_line(ui, at, Align2::LEFT_CENTER, person.name.as_str(), theme::regular(theme::BODY), ink, width);
                if widgets::clicked(ui, &format!("person-{place}"), response) {
                    chosen = Some(person.clone());
                }
            },
        );
        match chosen {
            Some(person) if person.name == lobby.me.name => self.open_account(lobby),
            Some(person) => self.dialog = Some(Dialog::Player(person)),
            None => {}
        }
    }

    /// Tells whether the dialog stays open.
    pub(super) fn show_player(
        &mut self,
        ui: &mut Ui,
        person: &Person,
        live: &Live,
        lobby: &LobbySituation,
    ) -> (bool, Option<Go>) {
        let name = person.name.clone();
        let is_blocked = lobby.me.blocked.contains(&person.name);
        widgets::text(ui, name.as_str(), theme::strong(20.0), ui.colors().text);
        widgets::body(ui, if person.registered { t!(ui, "player-registered") } else { t!(ui, "player-guest") });
        let width = ui.available_width();
        let may_challenge = person.activity.may_be_challenged() && !is_blocked;
        if Button::new("player-challenge").icon(icon::SWORD).primary().enabled(may_challenge).width(width).show(ui) {
            return (false, Some(Go::Setup(Purpose::Challenge(name))));
        }
        let block = if is_blocked { Button::new("player-unblock") } else { Button::new("player-block") };
        let buttons = [
            (Button::new("player-tell").enabled(!is_blocked), Deed::Tell),
            (Button::new("player-games"), Deed::SeeGames),
            (block, Deed::Block),
            (Button::new("close"), Deed::Close),
        ];
        let chosen = widgets::button_row(ui, buttons);
        match chosen {
            Some(Deed::Tell) => self.whisper_to = Some(name),
            Some(Deed::SeeGames) => (self.tab, self.page, self.history_of) = (Tab::History, 0, Some(name)),
            Some(Deed::Block) => {
                self.send(live, if is_blocked { ToLobby::Unblock(name) } else { ToLobby::Block(name) })
            }
            Some(Deed::Close) | None => {}
        }
        (chosen.is_none(), None)
    }

    pub(super) fn show_chat(&mut self, ui: &mut Ui, rect: Rect, live: &Live, lobby: &LobbySituation) {
        let mut inner = panel(ui, rect, &t!(ui, "chat"));
        let entry = strips::take_bottom(&mut inner, 36.0);
        if let Some(name) = &self.whisper_to {
            let chip = Button::labeled("whisper-end", t!(ui, "whisper-to", name = name.as_str()))
                .icon(icon::X)
                .selected(true)
                .height(26.0);
            if widgets::within(ui, "whisper", strips::take_bottom(&mut inner, 26.0), |ui| {
                chip.at_most(entry.width()).show(ui)
            }) {
                self.whisper_to = None;
            }
        }
        let field = widgets::within(ui, "chat-entry", entry, |ui| {
            let field = widgets::field(ui, "chat-field", &mut self.draft, 4 * ChatText::LIMIT, entry.width());
            if self.whisper_to.is_some() && self.dialog.is_none() { field.focus_if_free() } else { field }
        });
        match (field.submitted.then(|| self.draft.parse()), self.whisper_to.clone()) {
            (Some(Ok(text)), to) => {
                self.draft.clear();
                self.send(live, if let Some(to) = to { ToLobby::Tell(to, text) } else { ToLobby::Say(text) });
            }
            (None | Some(Err(TextError::Empty)), _) => {}
            (Some(Err(error)), _) => self.trouble = Some(error.explain(ui.words())),
        }
        if let Some(name) = widgets::within(ui, "chat-lines", inner, |ui| self.show_lines(ui, &lobby.me.name)) {
            self.whisper_to = Some(name);
        }
    }

    /// Gives a name that has been clicked, to answer in private.
    fn show_lines(&self, ui: &mut Ui, me: &Name) -> Option<Name> {
        let mut clicked = None;
        let mut previous = None;
        ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true).show(ui, |ui| {
            let is_muted = ui.preferences().mute_chat;
            if is_muted {
                widgets::hint(ui, t!(ui, "chat-muted"));
            }
            let is_shown = |line: &&Line| match line {
                Line::Public(line) | Line::Private { line, .. } => !is_muted || line.from == *me,
                Line::Announcement(_) => true,
            };
            for line in self.lines.iter().filter(is_shown) {
                let (label, ink, text, other) = match line {
                    Line::Public(line) if line.from == *me => (me.to_string(), ui.colors().accent, &line.text, None),
                    Line::Public(line) => (line.from.to_string(), ui.colors().muted, &line.text, Some(&line.from)),
                    Line::Private { to, line } if line.from == *me => {
                        (t!(ui, "whisper-to", name = to.as_str()), ui.colors().opponent, &line.text, Some(to))
                    }
                    Line::Private { line, .. } => (
                        t!(ui, "whisper-from", name = line.from.as_str()),
                        ui.colors().opponent,
                        &line.text,
                        Some(&line.from),
                    ),
                    Line::Announcement(text) => (t!(ui, "operator"), ui.colors().warning, text, None),
                };
                if previous.replace((label.clone(), ink)) != Some((label.clone(), ink)) {
                    ui.add_space(6.0);
                    let label = Label::new(RichText::new(label).font(theme::strong(theme::SMALL)).color(ink)).wrap();
                    if ui.add(label.sense(Sense::CLICK)).clicked() {
                        clicked = other.cloned();
                    }
                }
                ui.add(Label::new(RichText::new(text.as_str()).color(ui.colors().text)).wrap().selectable(true));
            }
        });
        clicked
    }
}
