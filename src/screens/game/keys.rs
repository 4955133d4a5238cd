//! Playing from the keyboard: a cursor on the board, typed coordinates, and shortcuts.

use bevy_egui::egui::{Event, Id, Key, Modifiers, Ui};
use visavis_client::{Ask, Command, Holder, MatchView};
use visavis_rules::{Move, Point, Row};

use super::{Dialog, GameScreen, Shown};
use crate::boards::sheet;

/// As in `20-20`.
const LONGEST_POINT: usize = 5;

impl GameScreen {
    pub(super) fn has_dialog(&self, ui: &Ui) -> bool {
        self.dialog.is_some() || ui.memory(|memory| memory.top_modal_layer().is_some())
    }

    pub(super) fn take_keys(&mut self, ui: &Ui, shown: Shown<'_>, time: f64) {
        if self.has_dialog(ui) || ui.text_edit_focused() {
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
                    self.chat_instead_of_moves = true;
                    ui.memory_mut(|memory| memory.request_focus(Id::new("chat-field")));
                }
                Event::Text(text) if shown.is_playing() && shown.view.game().board().is_some() => {
                    self.take_text(ui, &text, shown.view)
                }
                Event::Key { key, pressed: true, .. } if is_free => self.take_key(ui, key, shown, time),
                _ => continue,
            }
            ui.request_repaint();
        }
    }

    fn take_shortcut(&mut self, key: Key, shown: Shown<'_>) {
        match key {
            Key::Z if shown.is_playing() => shown.send(Command::Offer(Ask::Takeback)),
            Key::D if shown.is_playing() && shown.is_networked() => shown.send(Command::Offer(Ask::Draw)),
            Key::D
                if shown.is_playing() && shown.view.holder == Holder::Local && shown.view.game().board().is_some() =>
            {
                self.dialog = Some(Dialog::Draw)
            }
            Key::R if shown.is_playing() => self.dialog = Some(Dialog::Resign),
            Key::R if shown.is_player() => shown.send(Command::Offer(Ask::Next(shown.view.rematch))),
            Key::Y | Key::N if shown.is_networked() => shown.send(Command::Answer { ask: None, accept: key == Key::Y }),
            _ => {}
        }
    }

    fn take_text(&mut self, ui: &Ui, text: &str, view: &MatchView) {
        for letter in text.chars().filter(|letter| letter.is_ascii_alphanumeric() || *letter == '-') {
            ui.memory_mut(|memory| memory.focused().into_iter().for_each(|id| memory.surrender_focus(id)));
            (self.typed.len() < LONGEST_POINT).then(|| self.typed.push(letter.to_ascii_lowercase()));
            (self.cursor, self.unconfirmed) = (self.typed_point(view), None);
        }
    }

    fn typed_point(&self, view: &MatchView) -> Option<Point> {
        view.game().variant().parse_move(&self.typed).ok()?.point()
    }

    fn take_key(&mut self, ui: &Ui, key: Key, shown: Shown<'_>, time: f64) {
        let (view, last) = (shown.view, shown.view.game().variant().size().unwrap_or(1) - 1);
        let (plies, has_board) = (self.plies_shown(view), view.game().board().is_some());
        match (key, &mut self.cursor) {
            (Key::Escape, _) => (self.cursor, self.unconfirmed, self.typed) = (None, None, String::new()),
            (Key::Backspace, _) => {
                self.typed.pop();
                self.cursor = self.typed_point(view);
            }
            (Key::Enter, _) if self.unconfirmed.is_some() => self.settle_move(true, shown),
            (Key::Enter, _) if !self.typed.is_empty() => {
                match self.typed_point(view) {
                    Some(point) => self.place(point, shown, time),
                    None => self.remark(t!("typed-unknown", text = self.typed.as_str()), time),
                }
                (self.cursor, self.typed) = (None, String::new());
            }
            (Key::Enter | Key::Space, &mut Some(point)) => self.place(point, shown, time),
            (Key::Enter | Key::Space, None) if shown.is_playing() && has_board => {
                let latest = view.plies.iter().rev().find_map(|ply| ply.mv.point());
                self.cursor = latest.or(Some(Point::new(last / 2, last / 2)));
            }
            (Key::Enter, None) if shown.is_playing() && view.my_turn() => {
                let open = Row::ALL.iter().find(|row| view.game().legal_moves().contains(&Move::Score(**row)));
                open.into_iter().for_each(|row| ui.memory_mut(|memory| memory.request_focus(sheet::row_id(*row))));
            }
            (Key::ArrowLeft, Some(point)) => point.column = point.column.saturating_sub(1),
            (Key::ArrowRight, Some(point)) => point.column = last.min(point.column + 1),
            (Key::ArrowUp, Some(point)) => point.row = point.row.saturating_sub(1),
            (Key::ArrowDown, Some(point)) => point.row = last.min(point.row + 1),
            (Key::ArrowLeft | Key::PageUp, _) => self.look_at(plies.saturating_sub(1), view),
            (Key::ArrowRight | Key::PageDown, _) => self.look_at(plies + 1, view),
            (Key::ArrowUp | Key::Home, _) => self.look_at(0, view),
            (Key::ArrowDown | Key::End, _) => self.look_at(usize::MAX, view),
            _ => {}
        }
    }

    /// Aiming and then pressing Enter is confirmation enough.
    fn place(&mut self, point: Point, shown: Shown<'_>, time: f64) {
        self.click(point, shown, time);
        self.settle_move(true, shown);
    }
}
