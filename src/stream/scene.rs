//! What the stream window shows, and where.

use bevy_egui::egui::{Align2, Rect, StrokeKind, TextFormat, Ui, Vec2, pos2, text::LayoutJob, vec2};
use visavis_app::StreamLayout;
use visavis_client::{MatchView, now};
use visavis_present::{Headline, PlayerCard, Scene};
use visavis_rules::{Keep, Score, Variant};

use crate::{
    boards::{self, Drawing, Grid, Motion, dice::DiceTable},
    look::{Look, clock, theme, widgets::paint_line},
    probe,
    screens::{OnAir, Stage},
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
        return show_caption(ui, stage, card, &t!(ui, "app-name"), &t!(ui, "stream-idle"));
    };
    let view = &*on_air.view;
    let preferences = ui.preferences();
    let chat = on_air.live.filter(|_| preferences.stream_chat).map(|live| &live.chat);
    let places = Places::new(ui.max_rect(), layout, chat.is_some());
    show_board(ui, stage, places.board, motion, view, on_air.plies);
    for (rect, seat) in places.cards.into_iter().zip([view.near_seat().other(), view.near_seat()]) {
        if view.terms.setup.seats().contains(&seat) {
            let card = PlayerCard::new(view, seat, on_air.plies, on_air.live.map(|_| now()));
            show_card(ui, stage, rect, &card, view.terms.setup.variant);
        }
    }
    let (headline, details) = match &view.verdict {
        Some(verdict) => {
            (ui.words().headline(Headline::for_onlookers(view, verdict)), ui.words().verdict_reason(view, verdict))
        }
        None => (ui.words().game_name(view.game().variant().kind()), ui.words().setup_details(&view.terms.setup)),
    };
    show_caption(ui, stage, places.caption, &headline, &details);
    if let Some((rect, chat)) = places.chat.zip(chat) {
        stage.canvas.backdrop(rect, theme::RADIUS, ui.colors().panel);
        let inner = rect.shrink(12.0);
        let mut bottom = inner.bottom();
        for (name, line) in chat.iter().rev().filter_map(|line| Some((preferences.speaker(line)?, line))) {
            let mut job =
                LayoutJob::simple(format!("{name}  "), theme::strong(17.0), ui.colors().accent, inner.width());
            job.append(line.text.as_str(), 0.0, TextFormat::simple(theme::regular(17.0), ui.colors().text));
            job.wrap.max_rows = (inner.height() / 22.0) as usize;
            let galley = ui.painter().layout_job(job);
            bottom -= galley.size().y;
            if bottom < inner.top() {
                break;
            }
            ui.painter().galley(pos2(inner.left(), bottom), galley, ui.colors().text);
            bottom -= 6.0;
        }
    }
}

fn show_board(ui: &mut Ui, stage: &mut Stage<'_>, rect: Rect, motion: &mut Motion, view: &MatchView, plies: usize) {
    motion.follow(view.game_after(plies), stage.time, ui.preferences().animation);
    if motion.is_moving() {
        stage.pace.animate();
    }
    match Scene::of_match(view, plies) {
        Scene::Dice(scene) => {
            boards::dice::show(ui, stage.canvas, rect, &DiceTable::new(scene, motion), &mut { Keep::NONE });
        }
        Scene::Board(scene) => {
            let grid = Grid::new(rect, scene.game.variant(), true);
            probe::note(ui, "cells", grid.cells);
            boards::draw(ui, stage.canvas, &grid, &Drawing::new(scene, motion));
        }
    }
}

fn show_card(ui: &Ui, stage: &mut Stage<'_>, rect: Rect, card: &PlayerCard<'_>, variant: Variant) {
    stage.canvas.backdrop(rect, theme::RADIUS, ui.colors().panel);
    if card.to_move {
        ui.painter().rect_stroke(rect, theme::RADIUS, (3.0, ui.colors().accent), StrokeKind::Inside);
    }
    boards::draw_token(stage.canvas, variant.kind(), card.color, rect.left_center() + vec2(PADDING + 22.0, 0.0), 22.0);
    let mut right = rect.right() - PADDING;
    if let Some(face) = card.clock {
        right -= clock::width(face.left, 40.0);
        clock::show(ui, stage.pace, pos2(right, rect.center().y), face, card.to_move, 40.0);
    }
    let mut details = Vec::new();
    match card.score {
        Some(Score::Discs(count)) => details.push(t!(ui, "discs", count = count)),
        Some(Score::Points(points)) => details.push(t!(ui, "stream-points", points = points)),
        None => {}
    }
    if !variant.is_solo() {
        details.push(t!(ui, "stream-series", points = visavis_words::half_points(card.half_points)));
    }
    let at = rect.left_center() + vec2(PADDING + 58.0, 4.0);
    let width = right - at.x - 8.0;
    paint_line(ui, at, Align2::LEFT_BOTTOM, card.name.as_str(), theme::strong(26.0), ui.colors().text, width);
    paint_line(
        ui,
        at + vec2(0.0, 2.0),
        Align2::LEFT_TOP,
        &details.join(" · "),
        theme::regular(17.0),
        ui.colors().muted,
        width,
    );
}

fn show_caption(ui: &Ui, stage: &mut Stage<'_>, rect: Rect, headline: &str, details: &str) {
    stage.canvas.backdrop(rect, theme::RADIUS, ui.colors().panel);
    let at = rect.center() + vec2(0.0, 2.0);
    let width = rect.width() - 2.0 * PADDING;
    paint_line(ui, at, Align2::CENTER_BOTTOM, headline, theme::strong(22.0), ui.colors().accent, width);
    paint_line(ui, at + vec2(0.0, 3.0), Align2::CENTER_TOP, details, theme::regular(16.0), ui.colors().muted, width);
}
