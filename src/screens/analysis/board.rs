//! The analysis board itself, with what the computer has to point out on it.

use bevy_egui::egui::{Align2, Color32, Rect, StrokeKind, Ui, vec2};
use visavis_analysis::{Severity, signed};
use visavis_bots::Variation;
use visavis_rules::{Color, Game, Kind, Move, Point};
use visavis_view::Scene;

use super::{AnalysisScreen, Stage};
use crate::{
    access,
    boards::{self, Drawing, Grid, dice::DiceTable},
    look::{Look, theme},
    probe,
};

const BETTER: Color32 = Color32::from_rgb(110, 230, 120);
const THREAT: Color32 = Color32::from_rgb(215, 35, 20);

impl AnalysisScreen {
    pub(super) fn show_board(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, rect: Rect) {
        let game = self.tree.game().clone();
        self.motion.follow(&game, stage.time, ui.preferences().animation);
        if self.motion.is_moving() {
            stage.pace.animate();
        }
        let playable = game.to_move().is_some();
        let names = Color::BOTH.map(|color| ui.words().player(self.subject.study.record(), color));
        let last = self.tree.node(self.tree.current()).origin.map(|(_, mv)| mv);
        let mut scene = match Scene::of_game(&game, last) {
            Scene::Board(scene) => scene,
            Scene::Dice(mut scene) => {
                scene.names = scene.colors().iter().map(|color| names[color.index()].as_str()).collect();
                let table = DiceTable { playable, ..DiceTable::new(scene, &self.motion) };
                if let Some(mv) = boards::dice::show(ui, stage.canvas, rect, &table, &mut self.keep) {
                    self.try_move(ui, mv);
                }
                return;
            }
        };
        let grid = Grid::new(rect, game.variant(), true);
        scene.placed = self.tree.placed();
        let cursor = self.typed.point(game.variant());
        let pressed_by_reader = access::board(ui, &grid, &scene, cursor);
        let pointed = cursor.or(grid.hovered_point(ui));
        let pointed = pointed.filter(|point| game.legal_moves().contains(&Move::Place(*point)));
        let expected = self.line_on_board().map_or(Vec::new(), |line| stones_of(&game, line));
        let has_dots = ui.preferences().move_dots && !self.gives_advice();
        let drawing = Drawing { playable, pointed, has_dots, ..Drawing::new(scene, &self.motion) };
        boards::draw(ui, stage.canvas, &grid, &drawing);
        for ((point, color), number) in expected.iter().zip(1..) {
            let fill = [Color32::from_black_alpha(205), Color32::from_white_alpha(215)][color.index()];
            ui.painter().circle(grid.center(*point), grid.step() * 0.4, fill, (2.0, theme::BLUE_INK));
            boards::draw_number(ui, &grid, *point, Some(*color), number);
        }
        if self.gives_advice() {
            if expected.is_empty() {
                draw_candidates(ui, &grid, &game, self.lines());
            }
            draw_threats(ui, &grid, &game);
            if let Some((judgment, severity)) = self.analyst.review.fault_before(self.tree.current()) {
                draw_fault(ui, &grid, last.and_then(Move::point), judgment.best.point(), severity);
            }
        }
        if let Some(point) = cursor {
            boards::draw_cursor(ui, &grid, point);
        }
        self.marks.show(ui, &grid, &game);
        for point in grid.pressed_points(ui, None).into_iter().chain(pressed_by_reader) {
            self.try_move(ui, Move::Place(point));
        }
    }

    /// In five in a row: the line under the pointer, or else a forced win, for either side.
    fn line_on_board(&self) -> Option<&Variation> {
        self.tree.game().five()?;
        let proved = self.lines().first().filter(|line| line.analysis.is_exact);
        self.pointed_line.and_then(|index| self.lines().get(index)).or(proved)
    }
}

fn stones_of(game: &Game, line: &Variation) -> Vec<(Point, Color)> {
    let mut game = game.clone();
    let place = |mv: &Move| {
        let color = game.next_piece()?;
        game.play(*mv).ok()?;
        Some((game.stone_placed_by(*mv)?, color))
    };
    line.moves.iter().filter_map(place).collect()
}

/// Dark and light, so that it shows on every board.
fn draw_ring(ui: &Ui, grid: &Grid, point: Point, color: Color32) {
    for stroke in [(5.5, theme::DARK_INK), (3.0, color)] {
        ui.painter().circle_stroke(grid.center(point), grid.step() * 0.4, stroke);
    }
}

/// In Reversi each square gets its score, on blue once it is exact, and in five in a row its rank as a letter.
fn draw_candidates(ui: &Ui, grid: &Grid, game: &Game, lines: &[Variation]) {
    let kind = game.variant().kind();
    for (line, rank) in lines.iter().zip(0..) {
        let Some(point) = line.analysis.best.point() else { continue };
        if rank == 0 {
            draw_ring(ui, grid, point, theme::CHALK);
        }
        let (text, size, ink) = match kind {
            Kind::Reversi => {
                let is_best = line.analysis.score == lines[0].analysis.score;
                (
                    signed(line.analysis.score),
                    0.25,
                    if is_best { Color32::from_rgb(255, 226, 130) } else { Color32::WHITE },
                )
            }
            Kind::Gomoku | Kind::Renju => (rank_letter(rank).to_string(), 0.5, theme::BLUE_INK),
            Kind::TicTacToe | Kind::Dice => continue,
        };
        if kind != Kind::Reversi {
            ui.painter().circle_filled(grid.center(point), grid.step() * 0.36, theme::CHALK);
        } else if line.analysis.is_exact {
            ui.painter().circle_filled(grid.center(point), grid.step() * 0.33, theme::BLUE_INK);
        }
        ui.painter().text(
            grid.center(point),
            Align2::CENTER_CENTER,
            text,
            theme::strong((grid.step() * size).round()),
            ink,
        );
    }
}

pub(super) fn rank_letter(rank: u8) -> char {
    char::from(b'A' + rank % 26)
}

/// A small square of the threatening color, in the corner of the point.
fn draw_threats(ui: &Ui, grid: &Grid, game: &Game) {
    for (point, color) in visavis_bots::threats(game) {
        let corner = vec2([-0.3, 0.3][color.index()], -0.3) * grid.step();
        let square = Rect::from_center_size(grid.center(point) + corner, vec2(0.3, 0.3) * grid.step());
        let fill = [Color32::BLACK, Color32::WHITE][color.index()];
        ui.painter().rect(square, 2.0, fill, (2.0, THREAT), StrokeKind::Outside);
        probe::note(ui, "threat", square);
    }
}

/// The played move with its mark, beside the better one.
fn draw_fault(ui: &Ui, grid: &Grid, played: Option<Point>, better: Option<Point>, severity: Severity) {
    let badge = |point, fill, text: &str, font| {
        let at = grid.center(point) + vec2(0.36, -0.36) * grid.step();
        ui.painter().circle(at, 10.0, fill, (1.5, theme::DARK_INK));
        ui.painter().text(at, Align2::CENTER_CENTER, text, font, Color32::BLACK);
    };
    if let Some(point) = better {
        draw_ring(ui, grid, point, BETTER);
        badge(point, BETTER, egui_phosphor::regular::CHECK, theme::icons(13.0));
        probe::note(ui, "better", grid.cell(point));
    }
    if let Some(point) = played {
        let fill = [Color32::from_rgb(143, 193, 238), theme::GOLD, Color32::from_rgb(255, 120, 100)][severity as usize];
        badge(point, fill, severity.mark(), theme::strong(12.0));
    }
}
