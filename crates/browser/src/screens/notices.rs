//! What stands beside the board for a while.

use maud::{Markup, html};
use visavis_view::game::{GameContext, GameNotice};

use super::{Ui, blocks, widgets::Button};

pub(super) fn draw(ui: &Ui<'_>, cx: GameContext<'_>) -> Markup {
    html! {
        @for each in ui.state.game.notices(cx) { (notice(&each)) }
        @if let Some(lobby) = ui.lobby { (blocks::draw(ui, &ui.state.lobby.beside_board(lobby))) }
        (ui.remark(false))
    }
}

pub(super) fn notice(notice: &GameNotice) -> Markup {
    html! {
        div id=(notice.id) .notice[notice.has_words()].accent[notice.needs_player] {
            @if let Some(heading) = &notice.heading { h2 { (heading) } }
            @if let Some(hint) = &notice.hint { p.hint { (hint) } }
            @for row in &notice.controls { (Button::row(row)) }
        }
    }
}
