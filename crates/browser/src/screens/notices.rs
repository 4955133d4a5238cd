//! What stands beside the board for a while: an opening's next step, an absence, a shared review.

use maud::{Markup, html};
use visavis_i18n::{Words, t};
use visavis_rules::{Color, Fouls, Move, Phase, Step};
use visavis_session::MatchView;

use super::{
    Ui, blocks, queue,
    widgets::{Button, notice},
};
use crate::action::GameAction;

pub(super) fn draw(ui: &Ui<'_>, view: &MatchView) -> Markup {
    let situation = &ui.state.situation;
    let state = &ui.state.game;
    let absence = situation
        .notable_absence()
        .and_then(|absence| ui.words.absence(absence, view.peer_name().as_str(), view, ui.now));
    html! {
        @if let Some(point) = state.aimed {
            @let what = view.game().variant().point_name(point).to_uppercase();
            (Button::labeled("confirm", t!(ui.words, "confirm-move", what = what), GameAction::Place(point)).primary())
        }
        (queue::place(ui))
        @if let Some(cx) = ui.lobby { (blocks::draw(ui, &ui.state.panels.beside_board(cx))) }
        (shared_review(ui, view))
        @if let Some(text) = absence {
            (notice("absence", false, (text.heading, text.hint), html! {
                @if text.may_claim { (ui.button("claim-win", GameAction::ClaimWin).primary()) }
            }))
        }
        @if let Some(color) = view.game_after(state.plies_shown(view)).forced_pass() {
            (notice("forced-pass", false, (t!(ui.words, "forced-pass", name = view.name_of(color).as_str()), None), html! {}))
        }
        @if view.verdict.is_none() {
            @if state.looking_back.is_some() {
                (ui.button("back-to-present", GameAction::LookAt(u32::MAX)).primary())
            } @else {
                (guidance(ui, view))
            }
        }
        (countdown(ui, Some(view)))
        (ui.remark(false))
    }
}

pub(super) fn countdown(ui: &Ui<'_>, view: Option<&MatchView>) -> Markup {
    let Some(countdown) = ui.state.situation.countdown else { return html! {} };
    let (heading, hint) = visavis_view::countdown_text(countdown, view, ui.now, ui.words);
    notice("countdown", view.is_some_and(|view| view.holder.plays(countdown.seat)), (heading, Some(hint)), html! {})
}

fn shared_review(ui: &Ui<'_>, view: &MatchView) -> Markup {
    let review = &ui.state.situation.review;
    let name = view.peer_name().as_str();
    let (heading, button) = match (review.mine, review.theirs) {
        (false, false) => return html! {},
        (false, true) => {
            (t!(ui.words, "shared-invited", name = name), ui.button("shared-join", GameAction::Follow(true)).primary())
        }
        (true, true) => {
            (t!(ui.words, "shared-together", name = name), ui.button("shared-leave", GameAction::Follow(false)))
        }
        (true, false) => {
            (t!(ui.words, "shared-waiting", name = name), ui.button("shared-leave", GameAction::Follow(false)))
        }
    };
    notice("shared", !review.mine, (heading, None), html! { (button) })
}

/// What an opening asks for, and the moves that are not made on the board.
fn guidance(ui: &Ui<'_>, view: &MatchView) -> Markup {
    let game = view.game();
    let (Some(five), Some(color)) = (game.five(), game.to_move()) else { return html! {} };
    let fouls = game.variant().fouls();
    let play = |id: &str, mv| ui.button(id, GameAction::Play(mv));
    html! {
        @if let Some(ply) = view.plies.last().filter(|ply| ply.mv == Move::Pass) {
            (notice("passed", false, (t!(ui.words, "passed", name = view.name(ply.seat).as_str()), None), html! {}))
        }
        @match five.step() {
            Step::Play => {
                @if view.my_turn() && fouls.is_some() {
                    #other-moves .row {
                        @if fouls == Some(Fouls::Claim) && color == Color::White { (play("claim-foul", Move::ClaimFoul)) }
                        (play("pass", Move::Pass))
                    }
                }
            },
            step if view.my_turn() => {
                @let is_placing = ui.state.game.is_placing;
                @let (instruction, explanation) = ui.words.opening_step(game, five, is_placing);
                (notice("opening", true, (instruction, Some(explanation)), html! {
                    @if is_placing {
                        (ui.button("cancel", GameAction::PlaceStones(false)))
                    } @else if step.phase() == Phase::Choose {
                        .row { @for color in Color::BOTH { (play(&format!("take-{color}"), Move::Choose(color)).primary()) } }
                        @if let Some(id) = Words::third_choice(step) { (ui.button(id, GameAction::PlaceStones(true))) }
                    }
                }))
            },
            step => {
                p #opening .notice { (t!(ui.words, "opening-theirs", name = view.name_of(color).as_str(), phase = step.phase().to_string())) }
            },
        }
    }
}
