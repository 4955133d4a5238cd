//! The board of a lesson or a puzzle, and its keys.

use bevy_egui::egui::{Event, Key, Rect, Ui};
use visavis_analysis::learn::LearnAction;
use visavis_rules::{Color, Move};
use visavis_view::{Emphasis, Scene};

use super::{LearnScreen, Stage};
use crate::{
    access,
    boards::{self, Drawing, Grid, dice::DiceTable},
    look::{Look, widgets},
};

impl LearnScreen {
    pub(super) fn show_board(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, rect: Rect) -> Option<LearnAction> {
        let (board, playable) = (self.trainer.board()?, self.trainer.is_playable());
        let (game, variant) = (&board.game, board.game.variant());
        self.motion.follow(game, stage.time, ui.preferences().animation);
        if self.motion.is_moving() {
            stage.pace.animate();
        }
        let names = Color::BOTH.map(|color| ui.words().side(variant.kind(), color));
        let scene = match Scene::of_game(game, board.last) {
            Scene::Board(scene) => scene,
            Scene::Dice(mut scene) => {
                scene.names = scene.colors().iter().map(|color| names[color.index()].as_str()).collect();
                let (table, mut keep) = (DiceTable { playable, ..DiceTable::new(scene, &self.motion) }, board.keep);
                let mv = boards::dice::show(ui, stage.canvas, rect, &table, &mut keep);
                let toggled =
                    (0..5).find(|die| keep.contains(usize::from(*die)) != board.keep.contains(usize::from(*die)));
                return mv.map(LearnAction::Try).or(toggled.map(LearnAction::ToggleDie));
            }
        };
        let grid = Grid::new(rect, variant, true);
        let cursor = self.typed.point(variant);
        let pressed_by_reader = access::board(ui, &grid, &scene, cursor);
        let pointed = cursor.or(grid.hovered_point(ui));
        let pointed = pointed.filter(|point| playable && game.legal_moves().contains(&Move::Place(*point)));
        let drawing = Drawing { playable, pointed, foul: board.foul(), ..Drawing::new(scene, &self.motion) };
        boards::draw(ui, stage.canvas, &grid, &drawing);
        boards::signs::draw(ui, &grid, variant.kind(), &board.signs());
        if let Some(point) = cursor {
            boards::draw_cursor(ui, &grid, point);
        }
        let pressed = grid.pressed_points(ui).into_iter().chain(pressed_by_reader).next();
        pressed.map(|point| LearnAction::Try(Move::Place(point)))
    }

    /// A move can be typed, and Enter alone presses the main button.
    pub(super) fn take_keys(&mut self, ui: &Ui) -> Option<LearnAction> {
        let variant = self.trainer.board()?.game.variant();
        let mut action = (self.typed.is_empty() && widgets::escape_goes_back(ui)).then_some(LearnAction::Back);
        let is_free = ui.memory(|memory| memory.focused().is_none());
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Text(text) if variant.size().is_some() => self.typed.take_text(ui, &text),
                Event::Key { key: Key::Backspace, pressed: true, .. } => self.typed.erase_letter(),
                Event::Key { key: Key::Escape, pressed: true, .. } => self.typed = Default::default(),
                Event::Key { key: Key::Enter, pressed: true, .. } if !self.typed.is_empty() => {
                    match self.typed.finish(ui, variant) {
                        Ok(mv) => action = Some(LearnAction::Try(mv)),
                        Err(complaint) => self.complaint = Some(complaint),
                    }
                }
                Event::Key { key: Key::Enter, pressed: true, .. } if is_free => {
                    let mut controls = self.trainer.card(*ui.words())?.controls.into_iter().flatten();
                    action = controls.find(|control| control.emphasis == Emphasis::Primary).map(|it| it.action);
                }
                _ => continue,
            }
            ui.request_repaint();
        }
        action
    }
}
