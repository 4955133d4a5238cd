//! The game screen: the board, the players, the moves and the chat.

use maud::{Markup, html};
use visavis_i18n::{clock_text, t};
use visavis_rules::Score;
use visavis_session::{Ask, Holder, MatchView, OpenOffer, Speaker};
use visavis_table::Seat;
use visavis_view::{ChatEntry, ClockFace, PlayerCard, Premove, Scene, lobby::Emphasis};

use super::{
    Ui, board, dice, moves, notices, offers, result,
    widgets::{Button, icon},
};
use crate::action::{Action, Dialog, GameAction};

pub(super) fn draw(ui: &Ui<'_>, view: &MatchView) -> Markup {
    let state = &ui.state.game;
    let plies = state.plies_shown(view);
    let is_playing = view.holder != Holder::Spectator && view.verdict.is_none();
    let own_clock = PlayerCard::new(view, view.near_seat(), plies, Some(ui.now)).clock;
    html! {
        main #game .game data-plies=(view.plies.len()) data-turn=(view.my_turn()) {
            (bar(ui, view, is_playing))
            (card(ui, view, "far", view.near_seat().other(), plies))
            #stage .stage.short[view.my_turn() && own_clock.is_some_and(ClockFace::is_low)] {
                (stage(ui, view, plies))
                @if state.ended.is_some() && !state.is_ending(view, ui.now) { (result::draw(ui, view)) }
            }
            (card(ui, view, "near", view.near_seat(), plies))
            #side .side {
                #notices .notices { (notices::draw(ui, view)) }
                @if !view.is_local && ui.state.replay.is_none() { (chat(ui)) }
            }
            #actions .actions {
                @if is_playing { (actions(ui, view)) } @else if state.ended.is_none() { (result::draw(ui, view)) }
            }
            (moves::draw(ui, view, plies))
        }
    }
}

fn stage(ui: &Ui<'_>, view: &MatchView, plies: usize) -> Markup {
    let state = &ui.state.game;
    let review = &ui.state.situation.review;
    let is_present = state.looking_back.is_none();
    let is_playable = view.my_turn() && is_present;
    let may_premove = is_present && Premove::is_possible(view) && !ui.settings.refuses_premoves;
    let counted = state.count_out(view, ui.now).discs;
    let marks = board::Marks {
        is_playable: is_playable || review.mine,
        hides_dots: ui.settings.hides_dots,
        cursor: state.cursor,
        aimed: state.aimed,
        premover: may_premove.then(|| view.color_of(view.near_seat())),
        premove: state.premove.point().filter(|_| is_present),
        foul: state.refused_foul.as_ref(),
        counted: &counted,
        ..Default::default()
    };
    let tried =
        review.line.tried.last().filter(|_| review.mine).and_then(|last| Some((view.game_of(&review.line)?, *last)));
    match tried.as_ref().map_or_else(|| Scene::of_match(view, plies), |(game, last)| Scene::of_game(game, Some(*last)))
    {
        Scene::Board(scene) => board::draw(ui, &scene, &marks),
        Scene::Dice(scene) => {
            let moves = Vec::from_iter(view.plies[..plies].iter().map(|ply| ply.mv));
            dice::draw(ui.words, &scene, &moves, is_playable.then_some(state.keep))
        }
    }
}

fn bar(ui: &Ui<'_>, view: &MatchView, is_playing: bool) -> Markup {
    let setup = &view.terms.setup;
    let leave = if is_playing && !view.is_slow() { Dialog::Leave.into() } else { Action::Leave };
    let title = html! {
        h1 { (ui.words.game_name(setup.variant.kind())) }
        p.hint { (ui.words.setup_details(setup)) " · " (visavis_view::series_text(view, ui.words)) }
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
        card.turn_text(view, ui.words),
        card.chosen_color().map(|color| ui.words.side(kind, color)),
        card.route_text(view, &ui.state.situation, ui.words),
    ];
    // On a phone, the offer itself may be below what is in sight.
    let offer = ui.state.situation.offers.iter().find(|offer| !offer.mine && seat != view.near_seat());
    html! {
        div id=(place) .player.(place).to-move[card.to_move].low[card.clock.is_some_and(|clock| clock.is_low())] {
            (board::token(kind, card.chosen_color()))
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
        (offers::strip(ui, view))
        #buttons .row {
            (ui.button("take-back", GameAction::Offer(Ask::Takeback)).enabled(view.may_take_back && is_unasked(Ask::Takeback)))
            (ui.button("draw", GameAction::Offer(Ask::Draw)).enabled(!view.is_local && is_unasked(Ask::Draw)))
            (ui.button("resign", Dialog::Resign))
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
                @for entry in ui.state.game.chat.entries() { (chat_entry(ui, entry)) }
            }
            (ui.chat_form(GameAction::Say))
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
