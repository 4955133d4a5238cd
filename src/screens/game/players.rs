//! The players' cards: name, side, whose turn it is, and the clock.

use bevy_egui::egui::{Align2, Color32, CornerRadius, Pos2, Rect, Sense, StrokeKind, Ui, vec2};
use visavis_rules::Score;
use visavis_view::{
    Emote, PlayerCard,
    game::{GameContext, GameModel, SignalMark},
};

use super::Stage;
use crate::{
    access,
    boards::{self, miniature},
    look::{Look, clock, face, strips, theme, widgets::paint_line},
    probe,
};

/// Puts the far seat at the top of `column` and the near one at its foot. Gives the room between.
pub fn show(
    ui: &Ui,
    stage: &mut Stage<'_>,
    mut column: Rect,
    cx: GameContext<'_>,
    model: &GameModel,
    roomy: bool,
) -> Rect {
    let (view, plies) = (cx.view, model.plies_shown(cx));
    let height = if roomy && view.clocks.is_some() { 116.0 } else { 60.0 };
    let emotes = model.emotes.muted(ui.preferences().mute_chat);
    if let Some(change) = emotes.next_change(cx.now) {
        stage.pace.wake_in(change.since(cx.now));
    }
    let mut show_seat = |seat, rect| {
        show_card(ui, stage, rect, cx, &cx.player_card(seat, plies), emotes.on_card(view, seat, cx.now));
    };
    if !view.terms.setup.variant.is_solo() {
        show_seat(view.near_seat().other(), strips::take_top(&mut column, height));
    }
    show_seat(view.near_seat(), strips::take_bottom(&mut column, height));
    column
}

fn show_card(
    ui: &Ui,
    stage: &mut Stage<'_>,
    rect: Rect,
    cx: GameContext<'_>,
    card: &PlayerCard<'_>,
    emote: Option<Emote>,
) {
    let (color, to_move) = (card.chosen_color(), card.to_move);
    let variant = cx.view.terms.setup.variant;
    let colors = ui.colors();
    let (fill, text, details_ink) = match card.clock {
        Some(face) if face.is_low() => (theme::ALARM, Color32::WHITE, Color32::WHITE),
        _ => (colors.panel, colors.text, if to_move { colors.accent } else { colors.muted }),
    };
    stage.canvas.backdrop(rect, theme::RADIUS, fill);
    if to_move {
        ui.painter().rect_stroke(rect, theme::RADIUS, (2.0, details_ink), StrokeKind::Inside);
    }
    match cx.persona(card) {
        Some(persona) => {
            face::draw(ui, persona, rect.min + vec2(27.0, 28.0), 20.0, true);
            if let Some(color) = color {
                miniature::draw_piece(ui, variant.kind(), color, rect.min + vec2(43.0, 45.0), 7.0);
            }
        }
        None => boards::draw_token(stage.canvas, variant.kind(), color, rect.min + vec2(28.0, 30.0), 15.0),
    }

    let tall = rect.height() > 100.0;
    let mut right = rect.right() - 12.0;
    if let Some(face) = card.clock {
        let size = if tall { 40.0 } else { 21.0 };
        let start = if tall {
            rect.left_bottom() + vec2(14.0, -32.0)
        } else {
            right -= clock::width(face.left, size);
            Pos2::new(right, rect.top() + 20.0)
        };
        clock::show(ui, stage.pace, start, face, to_move, size);
    }
    let discs = match card.score {
        Some(Score::Discs(count)) => Some(count),
        // The sheet shows them.
        Some(Score::Points(_)) | None => None,
    };
    let beside_name = tall || card.clock.is_none();
    if let Some(discs) = discs
        && beside_name
    {
        let at = Pos2::new(right, rect.top() + 30.0);
        let count = ui.painter().text(at, Align2::RIGHT_CENTER, discs, theme::strong(24.0), text);
        access::label(ui, count, &t!(ui, "discs", count = discs));
        right = count.left();
    }

    if let Some(signal) = cx.signal(card) {
        let corner = if tall { rect.right_bottom() - vec2(20.0, 20.0) } else { rect.min + vec2(46.0, 48.0) };
        show_signal(ui, corner, &signal);
    }

    let (name, mut details) = (cx.player_name(card), cx.player_details(card));
    if let Some(discs) = discs
        && !beside_name
    {
        details.insert(details.len().min(1), t!(ui, "discs", count = discs));
    }
    let left = rect.min + vec2(54.0, 31.0);
    let width = right - rect.left() - 60.0;
    if let Some(emote) = emote {
        return show_emote(ui, left, emote, card.is_me, width);
    }
    paint_line(ui, left, Align2::LEFT_BOTTOM, &name, theme::strong(theme::HEADING), text, width);
    let width = if beside_name { width } else { rect.width() - 60.0 };
    paint_line(
        ui,
        left + vec2(0.0, 2.0),
        Align2::LEFT_TOP,
        &details.join(" · "),
        theme::regular(theme::SMALL),
        details_ink,
        width,
    );
}

/// A speech bubble from the player's piece, in place of their name. It leaves the clock in view.
fn show_emote(ui: &Ui, left: Pos2, emote: Emote, is_mine: bool, widest: f32) {
    let (text, colors) = (emote.text(*ui.words()), ui.colors());
    let font = theme::strong(if emote.is_emoji() { 28.0 } else { theme::HEADING });
    let width = ui.painter().layout_no_wrap(text.clone(), font.clone(), colors.panel).size().x;
    let bubble = Rect::from_min_size(left - vec2(0.0, 22.0), vec2((width + 25.0).min(widest), 42.0));
    ui.painter().rect_filled(bubble, CornerRadius { sw: 3, ..CornerRadius::same(16) }, colors.text);
    paint_line(ui, bubble.center(), Align2::CENTER_CENTER, &text, font, colors.panel, bubble.width() - 8.0);
    probe::note(ui, if is_mine { "emote-mine" } else { "emote-theirs" }, bubble);
}

fn show_signal(ui: &Ui, center: Pos2, signal: &SignalMark) {
    let area = Rect::from_center_size(center, vec2(11.0, 10.0));
    for bar in 1..=3 {
        let foot = area.left_bottom() + vec2(f32::from(bar - 1) * 4.0, 0.0);
        let ink = if bar <= signal.bars { ui.colors().muted } else { ui.colors().border };
        ui.painter().rect_filled(Rect::from_two_pos(foot, foot + vec2(3.0, -1.0 - 3.0 * f32::from(bar))), 1.0, ink);
    }
    ui.interact(area.expand(6.0), ui.id().with("signal"), Sense::hover()).on_hover_text(&signal.details);
}
