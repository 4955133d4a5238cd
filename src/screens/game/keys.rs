//! Playing from the keyboard: a cursor on the board, typed coordinates, and shortcuts.

use bevy_egui::egui::{Event, Id, Key, Modifiers, Ui};
use visavis_rules::{Move, Point, Row};
use visavis_view::game::{GameAction, GameContext};

use super::GameScreen;
use crate::{boards::sheet, screens::typed_move::TypedMove};

#[derive(Default)]
pub(super) struct Keyboard {
    /// Its place on the board.
    pub(super) cursor: Option<Point>,
    /// Whether a hint has put it there, with which it goes.
    is_advice: bool,
    pub(super) typed: TypedMove,
}

impl Keyboard {
    pub(super) fn advise(&mut self, point: Point) {
        (self.cursor, self.is_advice) = (Some(point), true);
    }

    pub(super) fn forget_advice(&mut self) {
        if std::mem::take(&mut self.is_advice) {
            self.cursor = None;
        }
    }
}

impl GameScreen {
    pub(super) fn take_keys(&mut self, ui: &Ui, cx: GameContext<'_>) {
        if self.is_covered(ui) || ui.text_edit_focused() {
            return;
        }
        // A button or the slider that has the focus needs Enter and the arrows itself.
        let is_free = ui.memory(|memory| memory.focused().is_none());
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key { key, pressed: true, modifiers, .. } if modifiers.matches_exact(Modifiers::COMMAND) => {
                    self.act(ui, self.shortcut(key, cx), cx);
                }
                Event::Text(text) if text == "/" && cx.is_networked() => {
                    self.chat.is_in_front = true;
                    ui.memory_mut(|memory| memory.request_focus(Id::new("chat-field")));
                }
                Event::Text(text) if cx.is_playing() && cx.view.game().board().is_some() => {
                    self.keyboard.typed.take_text(ui, &text);
                    if !self.keyboard.typed.is_empty() {
                        self.keyboard.cursor = self.keyboard.typed.point(cx.view.game().variant());
                        self.act(ui, self.model.awaits_confirmation().then_some(GameAction::CancelMove), cx);
                    }
                }
                Event::Key { key, pressed: true, .. } if is_free => self.take_key(ui, key, cx),
                _ => continue,
            }
            ui.request_repaint();
        }
    }

    /// Each presses a button, if that is there.
    fn shortcut(&self, key: Key, cx: GameContext<'_>) -> Option<GameAction> {
        let ids: &[&str] = match key {
            Key::Z => &["take-back"],
            Key::D => &["draw"],
            Key::R => &["resign", "new-game", "rematch"],
            Key::Y => &["accept"],
            Key::N => &["decline"],
            _ => return None,
        };
        let mut controls = cx.game_buttons();
        controls.extend(cx.offers().into_iter().flat_map(|offer| offer.controls));
        controls.extend(cx.ways_on().0);
        let control = controls.iter().find(|control| control.is_enabled && ids.contains(&control.id.as_str()))?;
        Some(control.action)
    }

    fn take_key(&mut self, ui: &Ui, key: Key, cx: GameContext<'_>) {
        let (view, variant) = (cx.view, cx.view.game().variant());
        let last = variant.size().unwrap_or(1) - 1;
        let plies = self.model.plies_shown(cx) as u32;
        if key == Key::Enter && self.model.awaits_confirmation() {
            return self.act(ui, Some(GameAction::Confirm), cx);
        } else if key == Key::Enter && !self.keyboard.typed.is_empty() {
            self.keyboard.cursor = None;
            return match self.keyboard.typed.finish(ui, variant) {
                Ok(Move::Place(point)) => self.place(ui, point, cx),
                Ok(mv) => self.act(ui, Some(GameAction::Play(mv)), cx),
                Err(complaint) => self.model.remarks.say(complaint, cx.now),
            };
        }
        match (key, &mut self.keyboard.cursor) {
            (Key::Escape, _) => {
                self.keyboard = Keyboard::default();
                self.act(ui, Some(GameAction::CancelMove), cx);
                self.act(ui, Some(GameAction::ShowBoard), cx);
            }
            (Key::Backspace, _) => {
                self.keyboard.typed.erase_letter();
                self.keyboard.cursor = self.keyboard.typed.point(variant);
            }
            (Key::Enter | Key::Space, &mut Some(point)) => self.place(ui, point, cx),
            (Key::Enter | Key::Space, None) if cx.is_playing() && view.game().board().is_some() => {
                let latest = view.plies.iter().rev().find_map(|ply| ply.mv.point());
                self.keyboard.cursor = latest.or(Some(Point::new(last / 2, last / 2)));
            }
            (Key::Enter, None) if cx.is_playing() && view.my_turn() => {
                let open = Row::ALL.iter().find(|row| view.game().legal_moves().contains(&Move::Score(**row)));
                if let Some(row) = open {
                    ui.memory_mut(|memory| memory.request_focus(sheet::row_id(*row)));
                }
            }
            (Key::ArrowLeft, Some(point)) => point.column = point.column.saturating_sub(1),
            (Key::ArrowRight, Some(point)) => point.column = last.min(point.column + 1),
            (Key::ArrowUp, Some(point)) => point.row = point.row.saturating_sub(1),
            (Key::ArrowDown, Some(point)) => point.row = last.min(point.row + 1),
            (Key::ArrowLeft | Key::PageUp, _) => self.act(ui, Some(GameAction::LookAt(plies.saturating_sub(1))), cx),
            (Key::ArrowRight | Key::PageDown, _) => self.act(ui, Some(GameAction::LookAt(plies + 1)), cx),
            (Key::ArrowUp | Key::Home, _) => self.act(ui, Some(GameAction::LookAt(0)), cx),
            (Key::ArrowDown | Key::End, _) => self.act(ui, Some(GameAction::LookAt(u32::MAX)), cx),
            _ => {}
        }
    }

    /// Aiming and then pressing Enter is confirmation enough.
    fn place(&mut self, ui: &Ui, point: Point, cx: GameContext<'_>) {
        self.act(ui, Some(GameAction::Press(point)), cx);
        self.act(ui, Some(GameAction::Confirm), cx);
    }
}
