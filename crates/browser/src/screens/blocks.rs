//! The lobby's blocks.

use maud::{Markup, html};
use visavis_view::lobby::{Block, LobbyAction, LobbyControl, Tone, Voice, curve};

use super::{Ui, widgets::Button};
use crate::action::{Action, to_text};

pub(super) fn control(control: &LobbyControl) -> Markup {
    if let LobbyAction::Link(address) = &control.action {
        return html! { a.button.quiet id=(control.id) href=(address) target="_blank" rel="noopener" { (control.label) } };
    }
    html! { (Button::from(control)) }
}

pub(super) fn controls(controls: &[LobbyControl]) -> Markup {
    html! { @for each in controls { (control(each)) } }
}

pub(super) fn draw(ui: &Ui<'_>, blocks: &[Block]) -> Markup {
    html! { @for each in blocks { (block(ui, each)) } }
}

fn block(ui: &Ui<'_>, block: &Block) -> Markup {
    match block {
        Block::Heading(text) => html! { h2 { (text) } },
        Block::Hint(text) => html! { p.hint { (text) } },
        Block::Banner(winner, about) => html! { #winner .notice.accent.banner { h2 { (winner) } p.hint { (about) } } },
        Block::Chips(caption, chips) => {
            html! { .chips { @if let Some(caption) = caption { span.hint { (caption) } } (controls(chips)) } }
        }
        Block::Buttons(buttons) => html! { .row { (controls(buttons)) } },
        Block::Row { id, title, details, is_marked, controls: buttons } => html! {
            .item.accent[*is_marked] id=(id) { div { h2 { (title) } p.hint { (details) } } .ends { (controls(buttons)) } }
        },
        Block::Card { id, tone, heading, text, controls: buttons } => html! {
            .notice.slim[buttons.len() == 1].accent[*tone == Tone::Accent].warning[*tone == Tone::Warning] id=(id) {
                div { h2 { (heading) } @if let Some(text) = text { p.hint.lines { (text) } } }
                @if !buttons.is_empty() { .row { (controls(buttons)) } }
            }
        },
        Block::Grid { id, head, names, rows } => html! {
            .grid id=(id) tabindex="0" role="group" aria-label=(head.join(", ")) {
                table {
                    tr { @for (column, cell) in head.iter().enumerate() { th.names[column == *names] scope="col" { (cell) } } }
                    @for (is_mine, cells) in rows {
                        tr.mine[*is_mine] { @for (column, cell) in cells.iter().enumerate() { td.names[column == *names] { (cell) } } }
                    }
                }
            }
        },
        Block::Graph(points, caption) => html! {
            figure #rating-graph {
                svg.graph viewBox="-1 -10 102 120" preserveAspectRatio="none" aria-hidden="true" {
                    polyline points={ @for [x, y] in curve(points) { ((x * 100.0) as u8) "," ((y * 100.0) as u8) " " } } {}
                }
                figcaption.hint { (caption) }
            }
        },
        Block::Form { id, submit } => {
            let button = ui.submit(&submit.id).enabled(!ui.state.lobby.awaits_answer());
            form(ui, id, submit.action.clone(), button)
        }
        Block::Chat => html! { .chat.column { (chat(ui, "lobby-chat")) } },
    }
}

fn form(ui: &Ui<'_>, id: &str, action: LobbyAction, submit: Button) -> Markup {
    let prompt = ui.text(id);
    html! {
        form.entry id={ (id) "-form" } data-act=(to_text(&Action::from(action))) {
            input id=(id) name="text" placeholder=(prompt) aria-label=(prompt) autocomplete="off" data-sent=(ui.state.lobby.forms_sent());
            (submit)
        }
    }
}

/// `id` keeps it apart from the chat of a game.
pub(super) fn chat(ui: &Ui<'_>, id: &str) -> Markup {
    let Some(cx) = ui.lobby else { return html! {} };
    let panels = &ui.state.lobby;
    let send = ui.submit("page-send").with_id(format!("{id}-send")).icon(super::widgets::icon::SEND);
    html! {
        .scroller id={ (id) "-lines" } data-follows tabindex="0" role="group" aria-label=(ui.text("chat")) {
            @for row in panels.chat_rows(cx) {
                @let label = html! {
                    b.mine[row.voice == Voice::Mine].theirs[row.voice == Voice::Private].warning[row.voice == Voice::Announcement] { (row.label) }
                };
                p {
                    time { (row.time) } " "
                    @if let Some(action) = row.action {
                        button id=(row.id) type="button" data-act=(to_text(&Action::from(action))) { (label) }
                    } @else {
                        (label)
                    }
                    " " bdi { (row.text) }
                }
            }
        }
        @if let Some(whisper) = panels.whisper_control(cx) { (control(&whisper)) }
        (form(ui, &format!("{id}-field"), LobbyAction::Say, send))
    }
}
