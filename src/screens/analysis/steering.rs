//! Moving through the tree: the buttons, the keys and the wheel.

use bevy_egui::egui::{Event, Key, MouseWheelUnit, Rect, Ui};
use egui_phosphor::regular as icon;
use visavis_analysis::AnalysisAction;

use super::{AnalysisScreen, Go};
use crate::{
    look::{
        Look,
        widgets::{self, Button},
    },
    screens::editor::read_pasted,
};

/// How far a touchpad scrolls for one move.
const POINTS_FOR_A_STEP: f32 = 40.0;

impl AnalysisScreen {
    pub(super) fn show_stepper(&mut self, ui: &mut Ui) {
        let icons = [icon::CARET_LINE_LEFT, icon::CARET_LEFT, icon::CARET_RIGHT, icon::CARET_LINE_RIGHT, icon::TRASH];
        ui.spacing_mut().item_spacing.x = 0.0;
        let width = ui.available_width() / icons.len() as f32;
        ui.horizontal_centered(|ui| {
            for (step, icon) in self.model.steps(*ui.words()).into_iter().zip(icons) {
                let is_clicked = Button::symbol(&step.id, icon).enabled(step.is_enabled).width(width).show(ui);
                self.act(ui, is_clicked.then_some(step.action));
            }
        });
    }

    pub(super) fn take_input(&mut self, ui: &Ui, board: Rect) -> Option<Go> {
        if ui.memory(|memory| memory.top_modal_layer().is_some()) {
            return None;
        }
        let has_keys = !ui.text_edit_focused();
        let is_free = ui.memory(|memory| memory.focused().is_none());
        let goes_back = self.typed.is_empty() && widgets::escape_goes_back(ui);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::MouseWheel { unit, delta, .. } if ui.rect_contains_pointer(board) => {
                    self.turn_wheel(if unit == MouseWheelUnit::Point { delta.y / POINTS_FOR_A_STEP } else { delta.y });
                }
                Event::Paste(text) if has_keys => {
                    match read_pasted(&text, self.model.tree.game().variant(), ui.words()) {
                        Ok(record) => return Some(Go::Review(Box::new(record.into()))),
                        Err(complaint) => self.model.remark = Some(complaint),
                    }
                }
                Event::Text(text) if has_keys && self.model.tree.game().board().is_some() => {
                    self.typed.take_text(ui, &text)
                }
                Event::Key { key, pressed: true, .. } if is_free => self.take_key(ui, key),
                _ => continue,
            }
            ui.request_repaint();
        }
        goes_back.then_some(Go::Back)
    }

    fn turn_wheel(&mut self, notches: f32) {
        self.wheel += notches;
        for _ in 0..self.wheel.abs() as u8 {
            if self.wheel > 0.0 { self.model.tree.step_back() } else { self.model.tree.step_forward() }
        }
        self.wheel = self.wheel.fract();
    }

    fn take_key(&mut self, ui: &Ui, key: Key) {
        match key {
            Key::ArrowLeft => self.model.tree.step_back(),
            Key::ArrowRight => self.model.tree.step_forward(),
            Key::Home | Key::ArrowUp => self.model.tree.go_to(0),
            Key::End | Key::ArrowDown => self.model.tree.go_to_last(),
            Key::Delete => self.model.tree.delete(),
            Key::Backspace => self.typed.erase_letter(),
            Key::Escape => self.typed = Default::default(),
            Key::Enter if !self.typed.is_empty() => match self.typed.finish(ui, self.model.tree.game().variant()) {
                Ok(mv) => self.act(ui, Some(AnalysisAction::Try(mv))),
                Err(complaint) => self.model.remark = Some(complaint),
            },
            Key::Space => self.act(ui, self.model.lines().first().map(|line| AnalysisAction::Try(line.analysis.best))),
            _ => {}
        }
    }
}
