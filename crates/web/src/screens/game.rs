//! The game screen: the board, the players, the moves and the chat.

use maud::{Markup, html};
use visavis_panels::Emphasis;
use visavis_present::{MoveLabel, PlayerCard, Scene, move_rows};
use visavis_rules::Score;
use visavis_session::{Ask, Holder, MatchView, OpenOffer, Speaker};
use visavis_table::Seat;
use visavis_words::{clock_text, t};

use super::{
    Ui, board, dice, notices,
    widgets::{Button, icon},
};
use crate::action::{Action, Dialog, GameAction, Offer};

pub(super) fn draw(ui: &Ui<'_>, view: &MatchView) -> Markup {
    let state = &ui.state.game;
    let plies = state.plies_shown(view);
    let is_playing = view.holder != Holder::Spectator && view.verdict.is_none();
    let is_playable = view.my_turn() && state.looking_back.is_none();
    let marks = board::Marks {
        is_playable,
        cursor: state.cursor,
        aimed: state.aimed,
        foul: state.refused_foul.as_ref(),
        ..Default::default()
    };
    html! {
        main #game .game data-plies=(view.plies.len()) data-turn=(view.my_turn()) {
            (bar(ui, view, is_playing))
            (card(ui, view, "far", view.near_seat().other(), plies))
            #stage .stage {
                @match Scene::of_match(view, plies) {
                    Scene::Board(scene) => (board::draw(ui, &scene, &marks)),
                    Scene::Dice(scene) => (dice::draw(ui.words, &scene, &Vec::from_iter(view.plies[..plies].iter().map(|ply| ply.mv)), is_playable.then_some(state.keep))),
                }
            }
            (card(ui, view, "near", view.near_seat(), plies))
            #side .side {
                #notices .notices { (notices::draw(ui, view)) }
                @if !view.is_local && ui.state.replay.is_none() { (chat(ui)) }
            }
            @if is_playing { (actions(ui, view)) }
            (moves(ui, view, plies))
        }
    }
}

fn bar(ui: &Ui<'_>, view: &MatchView, is_playing: bool) -> Markup {
    let setup = &view.terms.setup;
    let leave = if is_playing && !view.is_slow() { Dialog::Leave.into() } else { Action::Leave };
    let title = html! {
        h1 { (ui.words.game_name(setup.variant.kind())) }
        p.hint { (ui.words.setup_details(setup)) " · " (ui.words.series(view)) }
    };
    let tools = html! {
        @if let Some(chat) = ui.lobby.filter(|_| ui.state.replay.is_none()).map(|cx| ui.state.panels.chat_control(cx)) {
            (Button::labeled(chat.id, chat.label, chat.deed).icon(icon::CHAT).marked(chat.emphasis == Emphasis::Primary))
        }
        @if !view.is_local && ui.state.replay.is_none() { (ui.button("spectators", Dialog::Spectators).icon(icon::EYE)) }
        (ui.button("rules", Dialog::Rules(setup.variant)).icon(icon::BOOK))
    };
    ui.bar(Some(ui.button("leave", leave)), title, tools)
}

fn card(ui: &Ui<'_>, view: &MatchView, place: &str, seat: Seat, plies: usize) -> Markup {
    let card = PlayerCard::new(view, seat, plies, Some(ui.now));
    let kind = view.terms.setup.variant.kind();
    let details = [
        ui.words.turn(&card, view),
        Some(ui.words.side(kind, card.color)),
        ui.words.route(&card, view, &ui.state.situation),
    ];
    // On a phone, the offer itself may be below what is in sight.
    let offer = ui.state.situation.offers.iter().find(|offer| !offer.mine && seat != view.near_seat());
    html! {
        div id=(place) .player.(place).to-move[card.to_move].low[card.clock.is_some_and(|clock| clock.is_low())] {
            (board::token(kind, card.color))
            .who {
                strong { (card.name) @if let Some(rating) = ui.state.situation.rating_at_board(seat) { " (" (rating) ")" } }
                @if let Some(offer) = offer {
                    span.asks { (ui.words.offer(*offer, card.name.as_str(), view).0) }
                } @else {
                    span { (details.into_iter().flatten().collect::<Vec<_>>().join(" · ")) }
                }
            }
            @if let Some(Score::Discs(count)) = card.score {
                span.count role="img" aria-label=(t!(ui.words, "discs", count = count)) { (count) }
            }
            @if let Some(clock) = card.clock { span.clock role="timer" { (clock_text(clock.left)) } }
        }
    }
}

fn actions(ui: &Ui<'_>, view: &MatchView) -> Markup {
    let is_unasked = |ask| !ui.state.situation.offers.contains(&OpenOffer { ask, mine: true });
    html! {
        #actions .actions.row {
            (ui.button("take-back", GameAction::Offer(Offer::Takeback)).enabled(view.may_take_back && is_unasked(Ask::Takeback)))
            (ui.button("draw", GameAction::Offer(Offer::Draw)).enabled(!view.is_local && is_unasked(Ask::Draw)))
            (ui.button("resign", Dialog::Resign))
        }
    }
}

fn moves(ui: &Ui<'_>, view: &MatchView, plies: usize) -> Markup {
    let last = view.plies.len();
    let step = |id: &str, icon, target: usize| {
        ui.button(id, GameAction::LookAt(target as u32)).icon(icon).enabled(target != plies)
    };
    html! {
        section #moves .moves aria-label=(ui.text("moves")) {
            .scroller data-follows tabindex="0" role="group" aria-label=(ui.text("moves")) {
                ol {
                    @for row in move_rows(view) {
                        li {
                            @for ply in row {
                                @if let Some((ply, label)) = ply.and_then(|ply| Some((ply, MoveLabel::new(view, ply)?))) {
                                    (Button::labeled(format!("ply-{ply}"), ui.words.ply(label), GameAction::LookAt(ply as u32 + 1)).quiet().pressed(ply + 1 == plies))
                                } @else {
                                    span {}
                                }
                            }
                        }
                    }
                }
            }
            .row {
                (step("step-first", icon::FIRST, 0))
                (step("step-back", icon::PREVIOUS, plies.saturating_sub(1)))
                (step("step-forward", icon::NEXT, last.min(plies + 1)))
                (step("step-last", icon::LAST, last))
            }
        }
    }
}

fn chat(ui: &Ui<'_>) -> Markup {
    html! {
        section #chat .chat.card {
            .head {
                h2 { (ui.text("chat")) }
                @if let count @ 1.. = ui.state.situation.spectators() { span.hint { (t!(ui.words, "watching", count = count)) } }
            }
            #chat-lines .scroller data-follows tabindex="0" role="group" aria-label=(ui.text("chat")) {
                @for line in &ui.state.game.chat {
                    p {
                        @match line.speaker {
                            Speaker::Me => { b.mine { (line.name) } },
                            Speaker::Opponent => { b.theirs { (line.name) } },
                            Speaker::Spectator => { b { (t!(ui.words, "chat-spectator", name = line.name.as_str())) } },
                        }
                        " " bdi { (line.text) }
                    }
                }
            }
            (ui.chat_form(GameAction::Say))
        }
    }
}
