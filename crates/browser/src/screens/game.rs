//! The game screen: the board, the players, the moves and the chat.

use maud::{Markup, PreEscaped, html};
use visavis_analysis::NamedOpening;
use visavis_i18n::{clock_text, t};
use visavis_rules::Score;
use visavis_session::{OpenOffer, Speaker};
use visavis_table::Seat;
use visavis_view::{
    ChatEntry, Emote, Emphasis, Scene,
    broadcast::Mark,
    game::{BoardState, GameAction, GameContext, GameExit},
};

use super::{
    Ui, blocks, board, dice, moves, notices, offers, show,
    widgets::{Button, face, icon},
};
use crate::action::{Action, Dialog, Panel};

/// A small screen has all of it in view but the chat and the menu, for which the board makes room.
pub(super) fn draw(ui: &Ui<'_>, cx: GameContext<'_>) -> Markup {
    let view = cx.view;
    let board = ui.state.game.board(cx);
    let is_open = |panel| ui.state.panel == Some(panel);
    html! {
        main #game .game.with-chat[is_open(Panel::Chat)].with-menu[is_open(Panel::Menu)] data-plies=(view.plies.len())
            data-look=(ui.settings.look)
            data-turn=(view.my_turn()) data-running[cx.situation.is_some() && view.verdict.is_none()] data-own[cx.is_playing()] {
            (card(ui, cx, "far", view.near_seat().other(), board.plies))
            #stage .stage.short[board.is_short_of_time] tabindex="-1" {
                @if let Some((meeting, _)) = ui.state.game.meeting(cx) { (show::meeting(&meeting, view.terms.setup.variant.kind())) }
                #square .square { (stage(ui, cx, &board)) }
            }
            (card(ui, cx, "near", view.near_seat(), board.plies))
            #side .side {
                #notices .notices { (notices::draw(ui, cx)) }
                @if cx.is_networked() { (chat(ui, cx)) }
            }
            #menu .menu {
                (about(ui, cx, board.plies))
                (tools(ui, cx))
                (moves::draw(ui, cx, board.plies))
                @if cx.is_playing() { #buttons { (Button::row(cx.game_buttons().iter().filter(|it| it.id != "draw" || cx.is_networked()).chain(&cx.hint_control()))) } }
            }
            nav #bar .toolbar {
                (Button::from(&cx.leave_control()).icon(icon::BACK))
                (ui.button("page-menu", Action::Toggle(Panel::Menu)).icon(icon::MENU).opening("menu", is_open(Panel::Menu)).counting(usize::from(has_lobby_news(ui))))
                @if cx.is_networked() {
                    (ui.button("chat", Action::Toggle(Panel::Chat)).with_id("page-chat".to_owned()).icon(icon::CHAT).opening("chat", is_open(Panel::Chat)).counting(ui.state.unread))
                }
                (moves::steps(cx, board.plies))
            }
            @if let Some((line, _)) = &ui.state.peek {
                p #peek .peek aria-hidden="true" { @if !cx.is_player() || line.speaker == Speaker::Spectator { b { (line.name) } " " } bdi { (Emote::read(&line.text, ui.words)) } }
            }
        }
    }
}

fn stage(ui: &Ui<'_>, cx: GameContext<'_>, state: &BoardState) -> Markup {
    match state.scene(cx) {
        Scene::Board(scene) => {
            let hint = ui.state.advised.map(|point| Mark { from: point, to: point });
            let marks = board::Marks {
                drawn: &Vec::from_iter(state.drawn.iter().copied().chain(hint)),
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
            board::draw(ui.words, &scene, &marks)
        }
        Scene::Dice(scene) => {
            let moves = Vec::from_iter(cx.view.plies[..state.plies].iter().map(|ply| ply.mv));
            let may_throw = state.is_playable && cx.is_playing();
            dice::draw(ui.words, &scene, &moves, may_throw.then_some(ui.state.game.keep))
        }
    }
}

/// `html` is the desk's, which has escaped all that it holds. Offers and challenges stay in view.
pub(super) fn study(ui: &Ui<'_>, html: &str) -> Markup {
    html! {
        main #study .game.study data-look=(ui.settings.look) {
            @if html.is_empty() { p #loading .hint.findings { (ui.text("page-study-loading")) } } @else { (PreEscaped(html)) }
            #notices .notices {
                @if let Some(cx) = ui.game.filter(|cx| !cx.offers().is_empty()) { (offers::draw(ui, cx)) }
                @if let Some(lobby) = ui.lobby { (blocks::draw(ui, &ui.state.lobby.calls(lobby))) }
            }
        }
    }
}

fn about(ui: &Ui<'_>, cx: GameContext<'_>, plies: usize) -> Markup {
    let opening = NamedOpening::of((0..=plies).map(|plies| cx.view.game_after(plies)));
    let (setup, standing) = (&cx.view.terms.setup, cx.standing());
    html! {
        #about .about {
            h1 { (ui.words.game_name(setup.variant.kind())) } " "
            p.hint { (ui.words.setup_details(setup)) @if !standing.is_empty() { " · " (standing) } @if let Some(opening) = opening { " · " (opening.text(ui.words)) } }
        }
    }
}

fn has_lobby_news(ui: &Ui<'_>) -> bool {
    ui.lobby.is_some_and(|lobby| ui.state.lobby.chat_control(lobby).emphasis == Emphasis::Primary)
}

fn tools(ui: &Ui<'_>, cx: GameContext<'_>) -> Markup {
    html! {
        #tools .tools {
            @if let (Some(lobby), Some(_)) = (ui.lobby, cx.situation) {
                (Button::from(&ui.state.lobby.chat_control(lobby)).icon(icon::CROWD).marked(has_lobby_news(ui)))
            }
            @for tool in &cx.tools() {
                (Button::from(tool).icon(if tool.action == GameAction::Go(GameExit::Rules) { icon::BOOK } else { icon::EYE }))
            }
            (ui.button("settings", Dialog::Settings).icon(icon::SLIDERS))
        }
    }
}

fn card(ui: &Ui<'_>, cx: GameContext<'_>, place: &str, seat: Seat, plies: usize) -> Markup {
    let card = cx.player_card(seat, plies);
    html! {
        div id=(place) .player.(place).to-move[card.to_move].low[card.clock.is_some_and(|clock| clock.is_low())] {
            @if let Some(persona) = cx.persona(&card) { (face(persona)) }
            (board::token(cx.view.terms.setup.variant.kind(), card.chosen_color()))
            .who {
                strong { (cx.player_name(&card)) }
                span {
                    (cx.player_details(&card).join(" · "))
                    @if let Some(signal) = cx.signal(&card) {
                        i.signal.{ "bars" (signal.bars) } role="img" title=(signal.details) aria-label=(signal.details) {}
                    }
                }
                @if let Some(emote) = ui.state.game.emotes.on_card(cx.view, seat, cx.now) { (show::emote(&emote.text(ui.words))) }
            }
            @if let Some(Score::Discs(count)) = card.score {
                span.count role="img" aria-label=(t!(cx.words, "discs", count = count)) { (count) }
            }
            @if let Some(clock) = card.clock { span.clock role="timer" { (clock_text(clock.left)) } }
        }
    }
}

fn chat(ui: &Ui<'_>, cx: GameContext<'_>) -> Markup {
    html! {
        section #chat .chat.card {
            .head {
                h2 { (ui.text("chat")) }
                @if let count @ 1.. = ui.state.situation.spectators() { span.hint { (t!(ui.words, "watching", count = count)) } }
            }
            #chat-lines .scroller data-follows tabindex="0" role="group" aria-label=(ui.text("chat")) {
                @if ui.settings.mutes_chat { p.hint { (ui.text("chat-muted")) } }
                @for entry in ui.state.chat.entries() { (chat_entry(ui, entry)) }
            }
            @if cx.is_player() {
                #phrases .phrases role="group" aria-label=(ui.text("phrases")) {
                    @for emote in Emote::all() { (Button::labeled(emote.id(), emote.text(ui.words), GameAction::Emote(emote))) }
                }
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
        ChatEntry::Line(line) if ui.settings.mutes_chat && line.speaker != Speaker::Me => html! {},
        ChatEntry::Line(line) => html! {
            p {
                @match line.speaker {
                    Speaker::Me => { b.mine { (line.name) } },
                    Speaker::Opponent => { b.theirs { (line.name) } },
                    Speaker::Spectator => { b { (t!(ui.words, "chat-spectator", name = line.name.as_str())) } },
                }
                " " bdi { (Emote::read(&line.text, ui.words)) }
            }
        },
    }
}
