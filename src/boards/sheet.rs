//! The paper score sheet of dice poker.

use bevy_egui::egui::{Align2, Color32, Id, Pos2, Rect, Sense, Ui, vec2};
use visavis_rules::Row;
use visavis_view::SheetCell;

use super::dice::DiceTable;
use crate::{
    access,
    canvas::{Canvas, Surface},
    look::{
        Look, theme,
        widgets::{self, paint_line},
    },
    probe,
};

/// By which the keyboard's focus can be put on a row of the sheet.
pub fn row_id(row: Row) -> Id {
    Id::new(("row", row))
}

pub(super) fn show(ui: &Ui, canvas: &mut Canvas, paper: Rect, table: &DiceTable<'_>) -> Option<Row> {
    canvas.surface(paper, 6.0, Surface::Sheet);
    let inner = paper.shrink2(vec2(paper.width() * 0.045, paper.height() * 0.02));
    let height = inner.height() / 12.0;
    let column_width = inner.width() * 0.23;
    let line =
        |index: usize| Rect::from_min_size(inner.min + vec2(0.0, index as f32 * height), vec2(inner.width(), height));
    let size = (height * 0.56).round();
    let cell = |index: usize, player: usize| {
        line(index).right_center() - vec2(((table.scene.names.len() - player) as f32 - 0.5) * column_width, 0.0)
    };
    let write = |at: Pos2, text: &str, font, ink| {
        paint_line(ui, at, Align2::CENTER_CENTER, text, font, ink, column_width - 6.0)
    };
    let label = |index: usize, text: String, font| {
        let at = line(index).left_center() + vec2(6.0, 0.0);
        paint_line(ui, at, Align2::LEFT_CENTER, &text, font, theme::DARK_INK, inner.width() * 0.26);
    };

    for index in 0..11 {
        let (width, color) =
            if [0, 6, 10].contains(&index) { (1.5, theme::PENCIL) } else { (1.0, Color32::from_rgb(214, 203, 180)) };
        canvas.rule(line(index).left_bottom(), line(index).right_bottom(), width, color);
    }
    label(11, t!(ui, "dice-total"), theme::strong(size));
    for (player, sheet) in table.scene.dice.sheets().iter().enumerate() {
        let to_move = table.scene.to_move.is_some_and(|color| color.index() == player);
        write(
            cell(0, player),
            table.scene.names[player],
            theme::strong(size),
            if to_move { theme::RED_INK } else { theme::DARK_INK },
        );
        write(cell(11, player), &sheet.total().to_string(), theme::strong(size), theme::DARK_INK);
    }
    let mut chosen = None;
    for (row, index) in Row::ALL.iter().copied().zip(1..) {
        let name = ui.words().get(&format!("row-{row}"));
        label(index, name.clone(), theme::regular(size));
        let beside = line(index).left_center() + vec2(inner.width() * 0.28, 0.0);
        let small = theme::regular((size * 0.85).round());
        paint_line(
            ui,
            beside,
            Align2::LEFT_CENTER,
            &ui.words().row_hint(row),
            small,
            theme::PENCIL,
            inner.width() * 0.28,
        );
        for (player, color) in table.scene.colors().iter().enumerate() {
            let at = cell(index, player);
            let pill = Rect::from_center_size(at, vec2(size * 3.4, height * 0.8));
            if table.scene.last_turn.is_some_and(|turn| (turn.color, turn.row) == (*color, row)) {
                canvas.outline(pill, height * 0.4, 1.5, theme::RED_INK);
            }
            match table.scene.cell(*color, row) {
                SheetCell::Struck => canvas.rule(at - vec2(size, 0.0), at + vec2(size, 0.0), 2.0, theme::BLUE_INK),
                SheetCell::Written(points) => write(at, &points.to_string(), theme::strong(size), theme::BLUE_INK),
                SheetCell::Possible(points) => {
                    if table.throw >= 1.0 {
                        canvas.fill(
                            pill,
                            height * 0.4,
                            theme::GOLD.gamma_multiply(if points > 0 { 0.55 } else { 0.0 }),
                        );
                        write(
                            at,
                            &format!("+{points}"),
                            theme::regular(size),
                            if points > 0 { theme::DARK_INK } else { theme::PENCIL },
                        );
                    }
                    if table.playable {
                        let response = ui.interact(line(index), row_id(row), Sense::click());
                        access::name(&response, false, || t!(ui, "spoken-score", row = name.as_str(), points = points));
                        if response.hovered() || response.has_focus() {
                            canvas.outline(line(index), 5.0, 2.0, theme::BLUE_INK);
                        }
                        chosen = chosen.or(widgets::clicked(ui, &format!("row-{row}"), response).then_some(row));
                    }
                }
                SheetCell::Open => {}
            }
        }
    }
    probe::note(ui, "sheet", paper);
    chosen
}
