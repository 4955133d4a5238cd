//! What stands beside the board for a while.

use maud::{Markup, html};
use visavis_view::game::{GameContext, GameNotice};

use super::{Ui, blocks, offers, result, widgets::Button};

pub(super) fn draw(ui: &Ui<'_>, cx: GameContext<'_>) -> Markup {
    let notices = ui.state.game.notices(cx);
    html! {
        @if let Some(card) = ui.state.game.result(cx) { (result::draw(&card)) }
        @for each in notices.iter().filter(|it| it.has_controls()) { (notice(each)) }
        (offers::draw(ui, cx))
        @for each in notices.iter().filter(|it| !it.has_controls()) { (notice(each)) }
        @if let Some(lobby) = ui.lobby { (blocks::draw(ui, &ui.state.lobby.beside_board(lobby))) }
        (ui.remark(false))
    }
}

pub(super) fn notice(notice: &GameNotice) -> Markup {
    html! {
        div id=(notice.id) .notice[notice.has_words()].accent[notice.needs_player] {
            @if notice.has_words() {
                div {
                    @if let Some(heading) = &notice.heading { h2 { (heading) } }
                    @if let Some(hint) = &notice.hint { p.hint { (hint) } }
                }
            }
            @if notice.has_controls() { (Button::row(notice.controls.iter().flatten())) }
        }
    }
}
