//! Draws a broadcast in the stream window.

use bevy_egui::egui::{
    Align, Align2, Color32, Layout, Rect, StrokeKind, TextFormat, Ui, UiBuilder, Vec2, pos2, text::LayoutJob, vec2,
};
use visavis_cli::{Overlay, StreamLayout};
use visavis_rules::Kind;
use visavis_session::Speaker;
use visavis_view::broadcast::{Act, Area, Bar, Broadcast, Card, QueueNotice, Shape, StreamLine};

use super::{board::StreamBoard, easing::Easing, logo::LogoTexture};
use crate::{
    boards,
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

/// What the stream window keeps from frame to frame.
#[derive(Default)]
pub(super) struct StreamScene {
    board: StreamBoard,
    bar: Easing,
    logo: LogoTexture,
}

pub(super) fn show(
    ui: &mut Ui,
    stage: &mut Stage<'_>,
    layout: StreamLayout,
    scene: &mut StreamScene,
    overlay: &Overlay,
) {
    let broadcast = &overlay.broadcast();
    if let Some(wait) = broadcast.next_change() {
        stage.pace.wake_in(wait);
    }
    let areas = broadcast.areas(layout.into());
    let origin = (ui.max_rect().center() - size(layout) / 2.0).round();
    let rect = |area: Area| {
        let [left, top, width, height] = area.map(f32::from);
        Rect::from_min_size(origin + vec2(left, top), vec2(width, height))
    };
    if let Some(position) = &broadcast.position {
        scene.board.show(ui, stage, rect(areas.board), position, broadcast);
        if let Some(bar) = &broadcast.bar {
            let black = scene.bar.follow(bar.black, 0.4, ui, stage);
            show_bar(ui, rect(areas.bar), bar, black);
        }
        for (card, area) in broadcast.cards.iter().zip(areas.cards) {
            if let Some(card) = card {
                show_card(ui, stage, rect(area), card, position.game.variant().kind());
            }
        }
    }
    if let Some(area) = areas.header {
        scene.logo.follow(ui, overlay.logo());
        show_header(ui, stage, rect(area), &broadcast.title, &scene.logo);
    }
    if let Some(area) = areas.webcam {
        ui.painter().rect_stroke(rect(area), theme::RADIUS, (3.0, ui.colors().accent), StrokeKind::Outside);
        probe::note(ui, "webcam", rect(area));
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
    if let Act::Result { celebration: Some(shown) } = broadcast.act {
        boards::show::confetti(ui, rect(areas.caption), shown, rect(areas.board));
        stage.pace.animate();
    }
}

fn show_header(ui: &Ui, stage: &mut Stage<'_>, rect: Rect, title: &str, logo: &LogoTexture) {
    stage.canvas.backdrop(rect, theme::RADIUS, ui.colors().panel);
    let mut room = rect.shrink2(vec2(PADDING, 6.0));
    if let Some(drawn) =
        logo.paint(ui, if title.is_empty() { room } else { room.with_max_x(room.left() + 3.0 * room.height()) })
    {
        room.min.x = drawn.right() + 12.0;
    }
    let font = theme::strong((rect.height() / 2.0).round());
    paint_line(ui, room.left_center(), Align2::LEFT_CENTER, title, font, ui.colors().text, room.width());
}

/// `black` is the share that is drawn, on its way to the bar's.
fn show_bar(ui: &Ui, rect: Rect, bar: &Bar, black: f32) {
    let painter = ui.painter();
    painter.rect_filled(rect, 6.0, theme::CHALK);
    painter.with_clip_rect(rect.with_min_y(rect.bottom() - black * rect.height())).rect_filled(
        rect,
        6.0,
        Color32::from_gray(10),
    );
    painter.rect_stroke(rect, 6.0, (1.5, theme::PENCIL), StrokeKind::Inside);
    painter.hline(rect.x_range(), rect.center().y, (2.0, theme::GOLD));
    let ends =
        [(rect.center_bottom() - vec2(0.0, 14.0), black > 0.04), (rect.center_top() + vec2(0.0, 14.0), black > 0.96)];
    for (label, (at, is_on_black)) in bar.labels.iter().zip(ends) {
        painter.text(
            at,
            Align2::CENTER_CENTER,
            label,
            theme::strong(14.0),
            if is_on_black { theme::CHALK } else { theme::DARK_INK },
        );
    }
    probe::note(ui, "bar", rect);
}

fn show_card(ui: &Ui, stage: &mut Stage<'_>, rect: Rect, card: &Card, kind: Kind) {
    let colors = ui.colors();
    show_panel(ui, stage, rect, card.to_move || card.has_won);
    boards::draw_token(stage.canvas, kind, card.color, rect.left_center() + vec2(PADDING + 22.0, 0.0), 22.0);
    let mut right = rect.right() - PADDING;
    if let Some(face) = card.clock {
        right -= clock::width(face.left, 40.0);
        if face.is_low() {
            stage.canvas.backdrop(rect.with_min_x(right - 8.0), theme::RADIUS, theme::ALARM);
        }
        clock::show(ui, stage.pace, pos2(right, rect.center().y), face, card.to_move, 40.0);
    }
    if let Some(emote) = &card.emote {
        let galley = ui.painter().layout_no_wrap(emote.clone(), theme::strong(22.0), theme::DARK_INK);
        let bubble =
            Align2::RIGHT_CENTER.anchor_size(pos2(right - 8.0, rect.center().y), galley.size() + vec2(24.0, 14.0));
        ui.painter().rect_filled(bubble, 18.0, theme::CHALK);
        ui.painter().galley(bubble.center() - galley.size() / 2.0, galley, theme::DARK_INK);
        right = bubble.left();
    }
    let has_details = card.score.is_some() || card.series.is_some();
    let mut at = rect.left_center() + vec2(PADDING + 58.0, if has_details { 4.0 } else { 16.0 });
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
    show_panel(ui, stage, rect, broadcast.is_analysis || broadcast.is_result());
    let width = rect.width() - 2.0 * PADDING;
    let (largest, small) = match rect.height() {
        ..100.0 => (24.0, 16.0),
        height if broadcast.is_result() => ((height * 0.42).min(72.0), 22.0),
        _ => (40.0, 20.0),
    };
    // A long name makes it smaller, in steps.
    let natural = ui.painter().layout_no_wrap(broadcast.headline.clone(), theme::strong(24.0), Color32::WHITE).size().x;
    let size = ((24.0 * width / natural).min(largest) / 4.0).floor().max(5.0) * 4.0;
    let at = rect.center() + vec2(0.0, (size - small) * 0.55);
    paint_line(ui, at, Align2::CENTER_BOTTOM, &broadcast.headline, theme::strong(size), ui.colors().accent, width);
    paint_line(ui, at, Align2::CENTER_TOP, &broadcast.details, theme::regular(small), ui.colors().muted, width);
}

fn show_queue(ui: &mut Ui, rect: Rect, notice: &QueueNotice) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)));
    ui.set_clip_rect(rect);
    ui.spacing_mut().item_spacing.y = 2.0;
    let scale = if rect.height() > 240.0 && rect.width() > 200.0 { 1.35 } else { 1.0 };
    if rect.width() > 200.0 {
        ui.add_space((rect.height() - (28.0 + 23.0 * notice.lines.len() as f32) * scale).max(0.0) / 2.0);
    }
    widgets::text(ui, &notice.heading, theme::strong(22.0 * scale), ui.colors().accent);
    for line in &notice.lines {
        widgets::text(ui, line, theme::regular(17.0 * scale), ui.colors().muted);
    }
}

fn show_chat(ui: &Ui, rect: Rect, lines: &[StreamLine]) {
    let mut bottom = rect.bottom();
    for StreamLine { speaker, name, text } in lines.iter().rev() {
        // The streamer's name stands on a color, which no viewer can type.
        let format = match speaker {
            Speaker::Me => TextFormat {
                background: ui.colors().accent,
                ..TextFormat::simple(theme::strong(17.0), ui.colors().background)
            },
            Speaker::Opponent => TextFormat::simple(theme::strong(17.0), ui.colors().opponent),
            Speaker::Spectator => TextFormat::simple(theme::strong(17.0), ui.colors().muted),
        };
        let mut job = LayoutJob::single_section(name.clone(), format);
        job.wrap.max_width = rect.width();
        job.append(text, 8.0, TextFormat::simple(theme::regular(17.0), ui.colors().text));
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
