//! What the stream window shows, and where.

use bevy_egui::egui::{Align2, Rect, StrokeKind, TextFormat, Ui, Vec2, pos2, text::LayoutJob, vec2};
use visavis_app::StreamLayout;
use visavis_client::{MatchView, now};
use visavis_rules::{Keep, Kind};
use visavis_table::{Due, LOW_TIME, Seat};

use crate::{
    boards::{self, Grid, Motion, Scene, dice::DiceScene},
    look::{clock, theme, widgets::paint_line},
    preferences, probe,
    screens::{OnAir, Stage},
    words,
};

const PADDING: f32 = 16.0;

pub(super) fn size(layout: StreamLayout) -> Vec2 {
    match layout {
        StreamLayout::Wide => vec2(1280.0, 720.0),
        StreamLayout::Square => vec2(800.0, 800.0),
        StreamLayout::Vertical => vec2(540.0, 960.0),
    }
}

struct Places {
    board: Rect,
    /// The far player's, and the near one's.
    cards: [Rect; 2],
    caption: Rect,
    chat: Option<Rect>,
}

impl Places {
    fn new(window: Rect, layout: StreamLayout, has_chat: bool) -> Self {
        let origin = (window.center() - size(layout) / 2.0).round();
        let area = |[left, top, width, height]: [u16; 4]| {
            Rect::from_min_size(origin + vec2(left.into(), top.into()), vec2(width.into(), height.into()))
        };
        let [board, far, near, caption, chat] = match (layout, has_chat) {
            (StreamLayout::Wide, true) => {
                [[24, 24, 672, 672], [720, 24, 536, 96], [720, 132, 536, 96], [720, 240, 536, 76], [720, 328, 536, 368]]
            }
            (StreamLayout::Wide, false) => {
                [[24, 24, 672, 672], [720, 208, 536, 96], [720, 416, 536, 96], [720, 322, 536, 76], [0; 4]]
            }
            (StreamLayout::Square, true) => {
                [[16, 116, 580, 580], [406, 16, 378, 88], [16, 16, 378, 88], [16, 708, 768, 76], [608, 116, 176, 580]]
            }
            (StreamLayout::Square, false) => {
                [[110, 116, 580, 580], [406, 16, 378, 88], [16, 16, 378, 88], [110, 708, 580, 76], [0; 4]]
            }
            (StreamLayout::Vertical, true) => {
                [[16, 112, 508, 508], [16, 16, 508, 84], [16, 632, 508, 84], [16, 728, 508, 72], [16, 812, 508, 132]]
            }
            (StreamLayout::Vertical, false) => {
                [[16, 188, 508, 508], [16, 80, 508, 96], [16, 708, 508, 96], [16, 816, 508, 76], [0; 4]]
            }
        }
        .map(area);
        Self { board, cards: [far, near], caption, chat: has_chat.then_some(chat) }
    }
}

pub(super) fn show(
    ui: &mut Ui,
    stage: &mut Stage<'_>,
    layout: StreamLayout,
    motion: &mut Motion,
    on_air: Option<OnAir<'_>>,
) {
    let Some(on_air) = on_air else {
        let card = Rect::from_center_size(ui.max_rect().center(), vec2(440.0, 76.0));
        return show_caption(ui, stage, card, &t!("app-name"), &t!("stream-idle"));
    };
    let (view, chat) = (&*on_air.view, on_air.live.filter(|_| preferences::get().stream_chat).map(|live| &live.chat));
    let places = Places::new(ui.max_rect(), layout, chat.is_some());
    show_board(ui, stage, places.board, motion, view, on_air.plies);
    for (rect, seat) in places.cards.into_iter().zip([view.near_seat().other(), view.near_seat()]) {
        if view.terms.setup.seats().contains(&seat) {
            show_card(ui, stage, rect, &on_air, seat);
        }
    }
    let (headline, details) = match &view.verdict {
        Some(verdict) => (words::public_headline(view, verdict), words::verdict_reason(view, verdict)),
        None => (words::game_name(view.game().variant().kind()), words::setup_details(&view.terms.setup)),
    };
    show_caption(ui, stage, places.caption, &headline, &details);
    if let Some((rect, chat)) = places.chat.zip(chat) {
        stage.canvas.backdrop(rect, theme::RADIUS, theme::panel());
        let (preferences, inner) = (preferences::get(), rect.shrink(12.0));
        let mut bottom = inner.bottom();
        for (name, line) in chat.iter().rev().filter_map(|line| Some((preferences.speaker(line)?, line))) {
            let mut job = LayoutJob::simple(format!("{name}  "), theme::strong(17.0), theme::accent(), inner.width());
            job.append(line.text.as_str(), 0.0, TextFormat::simple(theme::regular(17.0), theme::text()));
            job.wrap.max_rows = (inner.height() / 22.0) as usize;
            let galley = ui.painter().layout_job(job);
            bottom -= galley.size().y;
            if bottom < inner.top() {
                break;
            }
            ui.painter().galley(pos2(inner.left(), bottom), galley, theme::text());
            bottom -= 6.0;
        }
    }
}

fn show_board(ui: &mut Ui, stage: &mut Stage<'_>, rect: Rect, motion: &mut Motion, view: &MatchView, plies: usize) {
    let game = view.game_after(plies);
    motion.follow(game, stage.time);
    if motion.is_moving() {
        stage.pace.animate();
    }
    if let Some(scene) = DiceScene::of(view, plies, motion) {
        boards::dice::show(ui, stage.canvas, rect, &scene, &mut { Keep::NONE });
    } else {
        let grid = Grid::new(rect, game.variant(), true);
        probe::note(ui, "cells", grid.cells);
        boards::draw(ui, stage.canvas, &grid, &Scene::of(view, plies, motion));
    }
}

fn show_card(ui: &Ui, stage: &mut Stage<'_>, rect: Rect, on_air: &OnAir<'_>, seat: Seat) {
    let (view, is_live) = (&on_air.view, on_air.live.is_some());
    let (game, color, to_move) =
        (view.game_after(on_air.plies), view.color_of(seat), is_live && view.due == Some(Due::Move(seat)));
    stage.canvas.backdrop(rect, theme::RADIUS, theme::panel());
    if to_move {
        ui.painter().rect_stroke(rect, theme::RADIUS, (3.0, theme::accent()), StrokeKind::Inside);
    }
    boards::draw_token(
        stage.canvas,
        game.variant().kind(),
        color,
        rect.left_center() + vec2(PADDING + 22.0, 0.0),
        22.0,
    );
    let mut right = rect.right() - PADDING;
    if let Some(clocks) = view.clocks {
        let left = if is_live { clocks.left(seat, now()) } else { clocks.remaining[seat.index()] };
        let running = is_live && clocks.running.is_some_and(|(running, _)| running == seat);
        running.then(|| clock::wake_for(stage.pace, left));
        let ink = if running && left < LOW_TIME {
            theme::warning()
        } else if to_move {
            theme::text()
        } else {
            theme::muted()
        };
        right -= clock::width(left, 40.0);
        clock::paint(ui, pos2(right, rect.center().y), left, 40.0, ink);
    }
    let mut details = Vec::new();
    details.extend(
        game.board().filter(|_| game.variant().kind() == Kind::Reversi).map(|it| t!("discs", count = it.count(color))),
    );
    details.extend(game.dice().map(|dice| t!("stream-points", points = dice.sheets()[color.index()].total())));
    details.extend(
        (!game.variant().is_solo())
            .then(|| t!("stream-series", points = words::half_points(view.series.half_points[seat.index()]))),
    );
    let at = rect.left_center() + vec2(PADDING + 58.0, 4.0);
    let width = right - at.x - 8.0;
    paint_line(ui, at, Align2::LEFT_BOTTOM, view.name(seat).as_str(), theme::strong(26.0), theme::text(), width);
    paint_line(
        ui,
        at + vec2(0.0, 2.0),
        Align2::LEFT_TOP,
        &details.join(" · "),
        theme::regular(17.0),
        theme::muted(),
        width,
    );
}

fn show_caption(ui: &Ui, stage: &mut Stage<'_>, rect: Rect, headline: &str, details: &str) {
    stage.canvas.backdrop(rect, theme::RADIUS, theme::panel());
    let (at, width) = (rect.center() + vec2(0.0, 2.0), rect.width() - 2.0 * PADDING);
    paint_line(ui, at, Align2::CENTER_BOTTOM, headline, theme::strong(22.0), theme::accent(), width);
    paint_line(ui, at + vec2(0.0, 3.0), Align2::CENTER_TOP, details, theme::regular(16.0), theme::muted(), width);
}
