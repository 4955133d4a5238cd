//! The result's card. It stands beside the board, so that the last position stays in view.

use maud::{Markup, html};
use visavis_view::{Headline, game::ResultCard};

use super::{
    show,
    widgets::{Button, icon},
};

pub(super) fn draw(card: &ResultCard<'_>) -> Markup {
    html! {
        #result .notice.result.won[card.headline == Headline::YouWin].lost[card.headline == Headline::YouLose] {
            @if card.celebration.is_some() { (show::confetti()) }
            #result-head .head {
                div {
                    h2 { (card.title) }
                    p { (card.reason) @if let Some(note) = &card.note { " " span #rating .hint { (note) } } }
                }
                @if let Some(review) = &card.review { (Button::from(review)) }
                @if let Some(save) = &card.save { (Button::from(save).icon(icon::DOWNLOAD)) }
            }
            (Button::row(card.again.iter().chain(&card.other).chain(&card.ways_out)))
        }
    }
}
