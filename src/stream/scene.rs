//! Draws a broadcast in the stream window.

use bevy_egui::egui::{
    Align, Align2, Color32, Layout, Rect, StrokeKind, TextFormat, Ui, UiBuilder, Vec2, pos2, text::LayoutJob, vec2,
};
use visavis_cli::StreamLayout;
use visavis_rules::{Keep, Kind};
use visavis_view::{
    Scene,
    broadcast::{Area, Broadcast, Card, Position, QueueNotice, Shape},
};

use crate::{
    boards::{self, Drawing, Grid, Motion, dice::DiceTable, marks},
    look::{
        Look, clock, theme,
        widgets::{self, paint_line},
    },
    probe,
    screens::{Stage, paint_qr},
};

const PADDING: f32 = 16.0;

pub(super) fn size(layout: StreamLayout) -> Vec2 {
    Shape::from(layout).size().map(f32::from).into()
}

pub(super) fn show(
    ui: &mut Ui,
    stage: &mut Stage<'_>,
    layout: StreamLayout,
    motion: &mut Motion,
    broadcast: &Broadcast,
) {
    let areas = broadcast.areas(layout.into());
    let origin = (ui.max_rect().center() - size(layout) / 2.0).round();
    let rect = |area: Area| {
        let [left, top, width, height] = area.map(f32::from);
        Rect::from_min_size(origin + vec2(left, top), vec2(width, height))
    };
    if let Some(position) = &broadcast.position {
        show_board(ui, stage, rect(areas.board), motion, position);
        for (card, area) in broadcast.cards.iter().zip(areas.cards) {
            if let Some(card) = card {
                show_card(ui, stage, rect(area), card, position.game.variant().kind());
            }
        }
    }
    show_caption(ui, stage, rect(areas.caption), broadcast);
    if let Some((notice, area)) = broadcast.queue.as_ref().zip(areas.queue) {
        stage.canvas.backdrop(rect(area), theme::RADIUS, ui.colors().panel);
        show_queue(ui, rect(areas.queue_text), notice);
        if let Some((link, area)) = notice.link.as_ref().zip(areas.qr) {
            paint_qr(ui, link, rect(area));
        }
    }
    if let Some((lines, area)) = broadcast.chat.as_ref().zip(areas.chat) {
        stage.canvas.backdrop(rect(area), theme::RADIUS, ui.colors().panel);
        show_chat(ui, rect(area).shrink(12.0), lines);
    }
}

fn show_board(ui: &mut Ui, stage: &mut Stage<'_>, rect: Rect, motion: &mut Motion, position: &Position) {
    motion.follow(&position.game, stage.time, ui.preferences().animation);
    if motion.is_moving() {
        stage.pace.animate();
    }
    match position.scene() {
        Scene::Dice(scene) => {
            boards::dice::show(ui, stage.canvas, rect, &DiceTable::new(scene, motion), &mut { Keep::NONE });
        }
        Scene::Board(scene) => {
            let grid = Grid::new(rect, scene.game.variant(), true);
            probe::note(ui, "cells", grid.cells);
            boards::draw(ui, stage.canvas, &grid, &Drawing::new(scene, motion));
            marks::draw(ui, &grid, &position.marks);
        }
    }
}

fn show_card(ui: &Ui, stage: &mut Stage<'_>, rect: Rect, card: &Card, kind: Kind) {
    let colors = ui.colors();
    show_panel(ui, stage, rect, card.to_move);
    boards::draw_token(stage.canvas, kind, card.color, rect.left_center() + vec2(PADDING + 22.0, 0.0), 22.0);
    let mut right = rect.right() - PADDING;
    if let Some(face) = card.clock {
        right -= clock::width(face.left, 40.0);
        if face.is_low() {
            stage.canvas.backdrop(rect.with_min_x(right - 8.0), theme::RADIUS, theme::ALARM);
        }
        clock::show(ui, stage.pace, pos2(right, rect.center().y), face, card.to_move, 40.0);
    }
    let mut at = rect.left_center() + vec2(PADDING + 58.0, 4.0);
    paint_line(ui, at, Align2::LEFT_BOTTOM, &card.name, theme::strong(26.0), colors.text, right - at.x - 8.0);
    at.y += 13.0;
    if let Some(score) = &card.score {
        at.x = ui.painter().text(at, Align2::LEFT_CENTER, score, theme::strong(20.0), colors.text).right() + 10.0;
    }
    if let Some(series) = &card.series {
        paint_line(ui, at, Align2::LEFT_CENTER, series, theme::regular(17.0), colors.muted, right - at.x - 8.0);
    }
}

fn show_panel(ui: &Ui, stage: &mut Stage<'_>, rect: Rect, is_marked: bool) {
    stage.canvas.backdrop(rect, theme::RADIUS, ui.colors().panel);
    if is_marked {
        ui.painter().rect_stroke(rect, theme::RADIUS, (3.0, ui.colors().accent), StrokeKind::Inside);
    }
}

fn show_caption(ui: &Ui, stage: &mut Stage<'_>, rect: Rect, broadcast: &Broadcast) {
    show_panel(ui, stage, rect, broadcast.is_analysis);
    let at = rect.center() + vec2(0.0, 2.0);
    let width = rect.width() - 2.0 * PADDING;
    paint_line(ui, at, Align2::CENTER_BOTTOM, &broadcast.headline, theme::strong(22.0), ui.colors().accent, width);
    paint_line(ui, at, Align2::CENTER_TOP, &broadcast.details, theme::regular(16.0), ui.colors().muted, width);
    if let Some(chance) = broadcast.chance {
        let bar = Rect::from_min_size(rect.left_bottom() + vec2(PADDING, -11.0), vec2(width, 6.0));
        let (black, white) = bar.split_left_right_at_fraction(chance);
        ui.painter().rect_filled(black, 0.0, Color32::BLACK);
        ui.painter().rect_filled(white, 0.0, theme::CHALK);
    }
}

fn show_queue(ui: &mut Ui, rect: Rect, notice: &QueueNotice) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)));
    ui.set_clip_rect(rect);
    ui.spacing_mut().item_spacing.y = 2.0;
    if rect.width() > 200.0 {
        ui.add_space((rect.height() - 28.0 - 23.0 * notice.lines.len() as f32).max(0.0) / 2.0);
    }
    widgets::text(ui, &notice.heading, theme::strong(22.0), ui.colors().accent);
    for line in &notice.lines {
        widgets::text(ui, line, theme::regular(17.0), ui.colors().muted);
    }
}

fn show_chat(ui: &Ui, rect: Rect, lines: &[(String, String)]) {
    let mut bottom = rect.bottom();
    for (name, text) in lines.iter().rev() {
        let mut job = LayoutJob::simple(format!("{name}  "), theme::strong(17.0), ui.colors().accent, rect.width());
        job.append(text, 0.0, TextFormat::simple(theme::regular(17.0), ui.colors().text));
        job.wrap.max_rows = (rect.height() / 22.0) as usize;
        let galley = ui.painter().layout_job(job);
        bottom -= galley.size().y;
        if bottom < rect.top() {
            break;
        }
        ui.painter().galley(pos2(rect.left(), bottom), galley, ui.colors().text);
        bottom -= 6.0;
    }
}
