//! The players' cards: name, side, whose turn it is, and the clock.

use bevy_egui::egui::{Align2, Pos2, Rect, StrokeKind, Ui, vec2};
use visavis_client::{Holder, now};
use visavis_rules::{Game, Kind};
use visavis_table::{Due, LOW_TIME, Seat};

use super::{Shown, Stage};
use crate::{
    boards,
    look::{clock, strips, theme, widgets::paint_line},
    words,
};

/// Puts the far seat at the top of `column` and the near one at its foot. Gives the room between.
pub fn show(ui: &Ui, stage: &mut Stage<'_>, mut column: Rect, shown: Shown<'_>, game: &Game, roomy: bool) -> Rect {
    let height = if roomy && shown.view.clocks.is_some() { 116.0 } else { 60.0 };
    let near = shown.view.near_seat();
    if !game.variant().is_solo() {
        show_card(ui, stage, strips::take_top(&mut column, height), shown, game, near.other());
    }
    show_card(ui, stage, strips::take_bottom(&mut column, height), shown, game, near);
    column
}

fn show_card(ui: &Ui, stage: &mut Stage<'_>, rect: Rect, shown: Shown<'_>, game: &Game, seat: Seat) {
    let (view, kind) = (shown.view, game.variant().kind());
    let (color, to_move) = (view.color_of(seat), shown.live.is_some() && view.due == Some(Due::Move(seat)));
    stage.canvas.backdrop(rect, theme::RADIUS, theme::panel());
    if to_move {
        ui.painter().rect_stroke(rect, theme::RADIUS, (2.0, theme::accent()), StrokeKind::Inside);
    }
    boards::draw_token(stage.canvas, kind, color, rect.min + vec2(28.0, 30.0), 15.0);

    let (tall, mut right) = (rect.height() > 100.0, rect.right() - 12.0);
    let mut low = false;
    if let Some(clocks) = view.clocks {
        // A replay of an unfinished match must not count down.
        let left = if shown.live.is_some() { clocks.left(seat, now()) } else { clocks.remaining[seat.index()] };
        let running = shown.live.is_some() && clocks.running.is_some_and(|(running, _)| running == seat);
        low = running && left < LOW_TIME;
        running.then(|| clock::wake_for(stage.pace, left));
        let ink = if low {
            theme::warning()
        } else if to_move {
            theme::text()
        } else {
            theme::muted()
        };
        let size = if tall { 40.0 } else { 21.0 };
        let start = if tall {
            rect.left_bottom() + vec2(14.0, -32.0)
        } else {
            right -= clock::width(left, size);
            Pos2::new(right, rect.top() + 20.0)
        };
        clock::paint(ui, start, left, size, ink);
    }
    let discs = game.board().filter(|_| kind == Kind::Reversi).map(|board| board.count(color));
    let beside_name = tall || view.clocks.is_none();
    if let Some(discs) = discs.filter(|_| beside_name) {
        right = ui
            .painter()
            .text(Pos2::new(right, rect.top() + 30.0), Align2::RIGHT_CENTER, discs, theme::strong(24.0), theme::text())
            .left();
    }

    let mut details = Vec::new();
    let is_me = shown.live.is_some() && view.holder == Holder::Seat(seat);
    details.extend(match (to_move, is_me) {
        (true, true) if low => Some(t!("time-is-short")),
        (true, true) => Some(t!("your-move")),
        (true, false) if view.holder.seat().is_none() => Some(t!("to-move")),
        (false, true) => Some(t!("you")),
        _ => None,
    });
    details.extend(discs.filter(|_| !beside_name).map(|discs| t!("discs", count = discs)));
    details.extend((!game.variant().is_solo()).then(|| words::side(kind, color)));
    if let Some(situation) = shown.situation().filter(|_| view.holder == Holder::Seat(seat.other())) {
        let link = situation.round_trip.map(|millis| {
            if view.terms.timekeeper.is_some() {
                t!("link-relay", millis = millis)
            } else {
                t!("link-direct", millis = millis)
            }
        });
        details.extend(if situation.absence.is_some() { Some(t!("link-away")) } else { link });
    }
    let (left, width) = (rect.min + vec2(54.0, 31.0), right - rect.left() - 60.0);
    paint_line(
        ui,
        left,
        Align2::LEFT_BOTTOM,
        view.name(seat).as_str(),
        theme::strong(theme::HEADING),
        theme::text(),
        width,
    );
    let ink = if low {
        theme::warning()
    } else if to_move {
        theme::accent()
    } else {
        theme::muted()
    };
    let width = if beside_name { width } else { rect.width() - 60.0 };
    paint_line(
        ui,
        left + vec2(0.0, 2.0),
        Align2::LEFT_TOP,
        &details.join(" · "),
        theme::regular(theme::SMALL),
        ink,
        width,
    );
}
