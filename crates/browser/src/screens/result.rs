//! The result's card.

use maud::{Markup, html};
use visavis_view::{
    Headline,
    game::{GameAction, GameContext, ResultCard, ResultPlace},
};

use super::{
    Ui, offers,
    widgets::{Button, icon},
};

pub(super) fn draw(ui: &Ui<'_>, card: &ResultCard<'_>, cx: GameContext<'_>) -> Markup {
    let is_on_board = card.place != ResultPlace::Beside;
    html! {
        #result .notice.result.lost[card.headline == Headline::YouLose].on-board[is_on_board].below[card.place == ResultPlace::Bottom] {
            .head {
                h2 { (card.title) }
                @if is_on_board { (ui.button("result-close", GameAction::ShowBoard).icon(icon::CLOSE)) }
            }
            p { (card.reason) }
            @if let Some(note) = &card.note { p #rating .hint { (note) } }
            (Button::row(card.again.iter().chain(&card.other)))
            @if !card.ways_out.is_empty() { (Button::row(&card.ways_out)) }
            @if cx.offer().is_some() || ui.state.game.last_answer(cx).is_some() {
                (offers::strip(ui, cx))
            } @else if let Some(save) = &card.save {
                (Button::from(save))
            }
        }
    }
}
