//! Playing from the keyboard: a cursor on the board, typed coordinates, and shortcuts.

use bevy_egui::egui::{Event, Id, Key, Modifiers, Ui};
use visavis_rules::{Move, Point, Row};
use visavis_session::{Ask, Command, Holder};

use super::{Dialog, GameScreen, Shown};
use crate::boards::sheet;

impl GameScreen {
    pub(super) fn take_keys(&mut self, ui: &Ui, shown: Shown<'_>, time: f64) {
        if self.dialogs.covers(ui) || ui.text_edit_focused() {
            return;
        }
        // A button or the slider that has the focus needs Enter and the arrows itself.
        let is_free = ui.memory(|memory| memory.focused().is_none());
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key { key, pressed: true, modifiers, .. } if modifiers.matches_exact(Modifiers::COMMAND) => {
                    self.take_shortcut(key, shown);
                }
                Event::Text(text) if text == "/" && shown.is_networked() => {
                    self.chat.is_in_front = true;
                    ui.memory_mut(|memory| memory.request_focus(Id::new("chat-field")));
                }
                Event::Text(text) if shown.is_playing() && shown.view.game().board().is_some() => {
                    self.input.take_text(ui, &text, shown.view)
                }
                Event::Key { key, pressed: true, .. } if is_free => self.take_key(ui, key, shown, time),
                _ => continue,
            }
            ui.request_repaint();
        }
    }

    fn take_shortcut(&mut self, key: Key, shown: Shown<'_>) {
        let is_solo = shown.view.terms.setup.variant.is_solo();
        match key {
            Key::Z if shown.is_playing() => shown.send(Command::Offer(Ask::Takeback)),
            Key::D if shown.is_playing() && shown.is_networked() => shown.send(Command::Offer(Ask::Draw)),
            Key::D if shown.is_playing() && shown.view.holder == Holder::Local && !is_solo => {
                self.dialogs.open(Dialog::Draw)
            }
            Key::R if shown.is_playing() && is_solo => self.dialogs.open(Dialog::NewGame),
            Key::R if shown.is_playing() => self.dialogs.open(Dialog::Resign),
            Key::R if shown.is_player() => shown.send(Command::Offer(Ask::Next(shown.view.rematch))),
            Key::Y | Key::N if shown.is_networked() => shown.send(Command::Answer { ask: None, accept: key == Key::Y }),
            _ => {}
        }
    }

    fn take_key(&mut self, ui: &Ui, key: Key, shown: Shown<'_>, time: f64) {
        let view = shown.view;
        let last = view.game().variant().size().unwrap_or(1) - 1;
        let plies = self.moves.plies_shown(view);
        let has_board = view.game().board().is_some();
        if key == Key::Enter && self.input.awaits_confirmation() {
            return self.input.confirm(shown);
        } else if key == Key::Enter && self.input.is_typing() {
            return match self.input.finish_typing(ui, view) {
                Ok(Move::Place(point)) => self.place(ui, point, shown, time),
                Ok(mv) => shown.send(Command::Play(mv)),
                Err(complaint) => self.remarks.say(complaint, time),
            };
        }
        match (key, &mut self.input.cursor) {
            (Key::Escape, _) => {
                self.input.cancel();
                self.result.step_aside();
            }
            (Key::Backspace, _) => self.input.erase_letter(view),
            (Key::Enter | Key::Space, &mut Some(point)) => self.place(ui, point, shown, time),
            (Key::Enter | Key::Space, None) if shown.is_playing() && has_board => {
                let latest = view.plies.iter().rev().find_map(|ply| ply.mv.point());
                self.input.cursor = latest.or(Some(Point::new(last / 2, last / 2)));
            }
            (Key::Enter, None) if shown.is_playing() && view.my_turn() => {
                let open = Row::ALL.iter().find(|row| view.game().legal_moves().contains(&Move::Score(**row)));
                if let Some(row) = open {
                    ui.memory_mut(|memory| memory.request_focus(sheet::row_id(*row)));
                }
            }
            (Key::ArrowLeft, Some(point)) => point.column = point.column.saturating_sub(1),
            (Key::ArrowRight, Some(point)) => point.column = last.min(point.column + 1),
            (Key::ArrowUp, Some(point)) => point.row = point.row.saturating_sub(1),
            (Key::ArrowDown, Some(point)) => point.row = last.min(point.row + 1),
            (Key::ArrowLeft | Key::PageUp, _) => self.moves.look_at(plies.saturating_sub(1), view),
            (Key::ArrowRight | Key::PageDown, _) => self.moves.look_at(plies + 1, view),
            (Key::ArrowUp | Key::Home, _) => self.moves.look_at(0, view),
            (Key::ArrowDown | Key::End, _) => self.moves.look_at(usize::MAX, view),
            _ => {}
        }
    }

    /// Aiming and then pressing Enter is confirmation enough.
    fn place(&mut self, ui: &Ui, point: Point, shown: Shown<'_>, time: f64) {
        self.click(ui, point, shown, time);
        self.input.confirm(shown);
    }
}
