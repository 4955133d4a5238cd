//! What stands beside the board for a while: offers, the result, an opening's next step, an absence.

use maud::{Markup, html};
use visavis_present::Headline;
use visavis_rules::{Color, Fouls, Move, Phase, Step};
use visavis_session::{Holder, MatchView, OpenOffer};
use visavis_table::{Setup, Starter, Verdict};
use visavis_words::t;

use super::{
    Ui, blocks, peer_name, queue,
    widgets::{Button, notice},
};
use crate::action::{Action, Aim, Dialog, Draft, GameAction, Offer};

pub(super) fn draw(ui: &Ui<'_>, view: &MatchView) -> Markup {
    let situation = &ui.state.situation;
    let state = &ui.state.game;
    let absence =
        situation.notable_absence().and_then(|absence| ui.words.absence(absence, peer_name(view), view, ui.now));
    html! {
        @if let Some(point) = state.aimed {
            @let what = view.game().variant().point_name(point).to_uppercase();
            (Button::labeled("confirm", t!(ui.words, "confirm-move", what = what), GameAction::Place(point)).primary())
        }
        (queue::place(ui))
        @for open in &situation.offers { (offer(ui, *open, view)) }
        @if let Some(cx) = ui.lobby { (blocks::draw(ui, &ui.state.panels.beside_board(cx))) }
        @if let Some(verdict) = &view.verdict { (result(ui, view, verdict)) }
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
    let (heading, hint) = ui.words.countdown(countdown, view, ui.now);
    notice("countdown", view.is_some_and(|view| view.holder.plays(countdown.seat)), (heading, Some(hint)), html! {})
}

fn offer(ui: &Ui<'_>, open: OpenOffer, view: &MatchView) -> Markup {
    let offer = Offer::from(open.ask);
    let kind = match offer {
        Offer::Draw => "draw",
        Offer::Takeback => "takeback",
        Offer::Next(_) => "rematch",
    };
    let text = ui.words.offer(open, peer_name(view), view);
    if open.mine {
        return notice(&format!("asked-{kind}"), false, text, html! {});
    }
    let answer = |id, accept| ui.button(id, GameAction::Answer(offer, accept)).with_id(format!("{id}-{kind}"));
    notice(
        &format!("offer-{kind}"),
        true,
        text,
        html! { .row { (answer("accept", true).primary()) (answer("decline", false)) } },
    )
}

fn result(ui: &Ui<'_>, view: &MatchView, verdict: &Verdict) -> Markup {
    let situation = &ui.state.situation;
    let may_play_on =
        view.holder != Holder::Spectator && situation.absence.is_none() && situation.tournament_at_board().is_none();
    let other = Draft { aim: Aim::Propose, setup: Setup { starter: Starter::Random, ..view.terms.setup } };
    html! {
        #result .notice.result {
            h2 { (ui.words.headline(Headline::new(view, verdict))) }
            p { (ui.words.verdict_reason(view, verdict)) }
            @if let Some((before, after)) = ui.state.game.ratings {
                @let change = format!("{:+}", i32::from(after.points) - i32::from(before.points));
                p #rating .hint { (t!(ui.words, "rating-change", rating = after.to_string(), change = change)) }
            }
            .row {
                @if !may_play_on {
                    @if view.holder != Holder::Spectator { (queue::again(ui)) }
                    @if ui.is_relay { (ui.button("go-lobby", Action::Leave)) } @else { (ui.button("page-home", Action::Leave)) }
                } @else if situation.offers.iter().all(|offer| offer.mine) {
                    (ui.button("rematch", GameAction::Offer(Offer::Next(view.rematch))).primary().enabled(situation.offers.is_empty()))
                    (ui.button("other-game", Dialog::Setup(other)))
                }
            }
            @if let Some(record) = view.record.as_ref().and_then(|path| path.to_str()) {
                (ui.button("page-download", Action::Download(record.to_owned())).quiet())
            }
        }
    }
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
                @let (instruction, explanation) = ui.words.opening_step(game, five);
                (notice("opening", true, (instruction, Some(explanation)), html! {
                    @if step.phase() == Phase::Choose {
                        .row { @for color in Color::BOTH { (play(&format!("take-{color}"), Move::Choose(color)).primary()) } }
                    }
                }))
            },
            step => {
                p #opening .notice { (t!(ui.words, "opening-theirs", name = view.name_of(color).as_str(), phase = step.phase().to_string())) }
            },
        }
    }
}
