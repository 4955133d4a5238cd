//! The game screen: the board, the players, the moves and the chat.

use maud::{Markup, html};
use visavis_i18n::{clock_text, t};
use visavis_rules::Score;
use visavis_session::{OpenOffer, Speaker};
use visavis_table::Seat;
use visavis_view::{
    ChatEntry, Emphasis, Scene,
    game::{BoardState, GameAction, GameContext, GameExit, ResultPlace},
};

use super::{
    Ui, board, dice, moves, notices, offers, result,
    widgets::{Button, icon},
};
use crate::action::Action;

pub(super) fn draw(ui: &Ui<'_>, cx: GameContext<'_>) -> Markup {
    let view = cx.view;
    let board = ui.state.game.board(cx);
    let result = ui.state.game.result(cx).map(|card| (card.place, result::draw(ui, &card, cx)));
    html! {
        main #game .game data-plies=(view.plies.len()) data-turn=(view.my_turn()) {
            (bar(ui, cx))
            (card(cx, "far", view.near_seat().other(), board.plies))
            #stage .stage.short[board.is_short_of_time] {
                (stage(ui, cx, &board))
                @if let Some((ResultPlace::Top | ResultPlace::Bottom, result)) = &result { (result) }
            }
            (card(cx, "near", view.near_seat(), board.plies))
            #side .side {
                #notices .notices { (notices::draw(ui, cx)) }
                @if cx.is_networked() { (chat(ui)) }
            }
            #actions .actions {
                @if cx.is_playing() {
                    @if cx.is_networked() { (offers::strip(ui, cx)) }
                    #buttons { (Button::row(&cx.game_buttons())) }
                }
                @if let Some((ResultPlace::Beside, result)) = &result { (result) }
            }
            (moves::draw(ui, cx, board.plies))
        }
    }
}

fn stage(ui: &Ui<'_>, cx: GameContext<'_>, state: &BoardState) -> Markup {
    match state.scene(cx) {
        Scene::Board(scene) => {
            let marks = board::Marks {
                is_playable: state.is_playable,
                hides_dots: ui.settings.hides_dots,
                cursor: ui.state.cursor,
                aimed: state.aimed,
                premover: state.premover,
                premove: state.premove,
                foul: state.refused_foul.as_ref(),
                counted: &state.counted,
                ..Default::default()
            };
            board::draw(ui, &scene, &marks)
        }
        Scene::Dice(scene) => {
            let moves = Vec::from_iter(cx.view.plies[..state.plies].iter().map(|ply| ply.mv));
            let may_throw = state.is_playable && cx.is_playing();
            dice::draw(ui.words, &scene, &moves, may_throw.then_some(ui.state.game.keep))
        }
    }
}

fn bar(ui: &Ui<'_>, cx: GameContext<'_>) -> Markup {
    let setup = &cx.view.terms.setup;
    let title = html! {
        h1 { (ui.words.game_name(setup.variant.kind())) }
        p.hint { (ui.words.setup_details(setup)) " · " (cx.standing()) }
    };
    let tools = html! {
        @if let (Some(lobby), Some(_)) = (ui.lobby, cx.situation) {
            @let chat = ui.state.lobby.chat_control(lobby);
            (Button::from(&chat).icon(icon::CHAT).marked(chat.emphasis == Emphasis::Primary))
        }
        @for tool in &cx.tools() {
            (Button::from(tool).icon(if tool.action == GameAction::Go(GameExit::Rules) { icon::BOOK } else { icon::EYE }))
        }
    };
    ui.bar(Some(Button::from(&cx.leave_control())), title, tools)
}

fn card(cx: GameContext<'_>, place: &str, seat: Seat, plies: usize) -> Markup {
    let card = cx.player_card(seat, plies);
    html! {
        div id=(place) .player.(place).to-move[card.to_move].low[card.clock.is_some_and(|clock| clock.is_low())] {
            (board::token(cx.view.terms.setup.variant.kind(), card.chosen_color()))
            .who {
                strong { (cx.player_name(&card)) }
                @match cx.offer() {
                    // On a phone, the offer itself may be below what is in sight.
                    Some(offer) if !offer.is_mine && !card.is_me => { span.asks { (offer.heading) } },
                    _ => { span { (cx.player_details(&card).join(" · ")) } },
                }
            }
            @if let Some(Score::Discs(count)) = card.score {
                span.count role="img" aria-label=(t!(cx.words, "discs", count = count)) { (count) }
            }
            @if let Some(clock) = card.clock { span.clock role="timer" { (clock_text(clock.left)) } }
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
                @for entry in ui.state.chat.entries() { (chat_entry(ui, entry)) }
            }
            (ui.chat_form(Action::Say))
        }
    }
}

fn chat_entry(ui: &Ui<'_>, entry: &ChatEntry) -> Markup {
    match entry {
        &ChatEntry::Offer { ask, mine, state, ref opponent } => {
            html! { p.hint { (ui.words.offer_line(OpenOffer { ask, mine }, state, opponent.as_str())) } }
        }
        ChatEntry::Line(line) => html! {
            p {
                @match line.speaker {
                    Speaker::Me => { b.mine { (line.name) } },
                    Speaker::Opponent => { b.theirs { (line.name) } },
                    Speaker::Spectator => { b { (t!(ui.words, "chat-spectator", name = line.name.as_str())) } },
                }
                " " bdi { (line.text) }
            }
        },
    }
}
