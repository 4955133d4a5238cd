//! The board of the game screen, and what a click on it does.

use bevy_egui::egui::{CursorIcon, Event, Key, PointerButton, Rect, Sense, StrokeKind, Ui};
use visavis_client::{Command, MatchView};
use visavis_rules::{Fouls, Game, Move, Point};

use super::{GameScreen, Shown, Stage};
use crate::{
    boards::{self, Grid, Scene, dice::DiceScene},
    look::theme,
    preferences, probe,
};

impl GameScreen {
    pub fn plies_shown(&self, view: &MatchView) -> usize {
        self.looking_back.map_or(view.plies.len(), |shown| shown.min(view.plies.len()))
    }

    pub(super) fn game_on_board<'a>(&self, view: &'a MatchView) -> &'a Game {
        view.game_after(self.plies_shown(view))
    }

    pub(super) fn show_board(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, rect: Rect, shown: Shown<'_>) {
        let (view, game) = (shown.view, self.game_on_board(shown.view));
        let playable = shown.live.is_some() && view.my_turn() && self.looking_back.is_none();
        self.motion.follow(game, stage.time);
        if self.motion.is_moving() {
            stage.pace.animate();
        }
        if game.dice().is_some() {
            return self.show_dice(ui, stage, rect, shown, playable);
        }

        let grid = Grid::new(rect, game.variant(), true);
        let response = ui.interact(grid.cells, ui.id().with("board"), Sense::CLICK);
        probe::note(ui, "cells", grid.cells);
        let marked = self.unconfirmed.and_then(Move::point).or(self.cursor);
        let pointed = marked.or(response.hover_pos().and_then(|at| grid.point_at(at)));
        let ghost = pointed.filter(|point| playable && game.legal_moves().contains(&Move::Place(*point)));
        if ghost.is_some() {
            ui.set_cursor_icon(CursorIcon::PointingHand);
        }
        // On the press, as on lichess: it is quicker, and a hand that slips does not lose the move.
        let pressed_point = |event: &Event| match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => grid.point_at(*pos),
            _ => None,
        };
        if let Some(point) =
            ui.input(|input| input.events.iter().find_map(pressed_point)).filter(|_| !self.has_dialog(ui))
        {
            self.cursor = None;
            self.click(point, shown, stage.time);
        }
        let foul = self.refused_foul.as_ref().filter(|_| self.looking_back.is_none());
        let scene = Scene { playable, ghost, foul, ..Scene::of(view, self.plies_shown(view), &self.motion) };
        boards::draw(ui, stage.canvas, &grid, &scene);
        if let Some(point) = marked {
            // Dark and light, so that it shows on every board and piece.
            let cell = Rect::from_center_size(grid.center(point), [grid.step(); 2].into());
            for stroke in [(5.0, theme::DARK_INK), (2.5, theme::CHALK)] {
                ui.painter().rect_stroke(cell, 6.0, stroke, StrokeKind::Middle);
            }
            probe::note(ui, "cursor", cell);
        }
    }

    /// With confirmation switched on, the first click only proposes the move.
    fn choose(&mut self, mv: Move, shown: Shown<'_>) {
        let must_confirm = preferences::get().confirm_moves && !matches!(mv, Move::Roll(_)) && shown.view.my_turn();
        if self.unconfirmed.take() != Some(mv) && must_confirm && shown.view.game().legal_moves().contains(&mv) {
            self.unconfirmed = Some(mv);
        } else {
            shown.send(Command::Play(mv));
        }
    }

    pub(super) fn settle_move(&mut self, play: bool, shown: Shown<'_>) {
        self.unconfirmed.take().into_iter().filter(|_| play).for_each(|mv| shown.send(Command::Play(mv)));
    }

    /// The client judges the move, and its refusal says why nothing happened.
    pub(super) fn click(&mut self, point: Point, shown: Shown<'_>, time: f64) {
        if shown.live.is_none() {
            return self.remark(t!("replay-only"), time);
        } else if self.looking_back.take().is_some() {
            return self.remark(t!("back-at-present"), time);
        }
        let game = shown.view.game();
        let blocked = game.variant().fouls() == Some(Fouls::Blocked) && shown.view.my_turn();
        let five =
            game.five().filter(|five| blocked && five.forbidden().iter().any(|(forbidden, _)| *forbidden == point));
        self.refused_foul = five.and_then(|five| five.foul_at(point));
        self.remark.take_if(|remark| remark.until.is_some());
        self.choose(Move::Place(point), shown);
    }

    fn show_dice(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, rect: Rect, shown: Shown<'_>, playable: bool) {
        let Some(scene) = DiceScene::of(shown.view, self.plies_shown(shown.view), &self.motion) else {
            return;
        };
        let (dice, mut by_key) = (scene.dice, None);
        if playable && dice.throws_left() > 0 && !self.has_dialog(ui) && !ui.text_edit_focused() {
            let keys = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5].into_iter().enumerate();
            for (die, _) in keys.filter(|(_, key)| dice.faces().is_some() && ui.input(|input| input.key_pressed(*key)))
            {
                self.keep = self.keep.toggled(die);
            }
            let is_free = ui.memory(|memory| memory.focused().is_none());
            by_key = (is_free && ui.input(|input| input.key_pressed(Key::Space))).then_some(Move::Roll(self.keep));
        }
        let scene = DiceScene { playable, ..scene };
        if let Some(mv) = boards::dice::show(ui, stage.canvas, rect, &scene, &mut self.keep).or(by_key) {
            self.choose(mv, shown);
        }
    }
}
