//! A game's beginning and end, and emotes. The page and the overlay share them, and show.css plays them.

use maud::{Markup, html};
use visavis_rules::Kind;
use visavis_view::Meeting;

use super::board;

const CONFETTI: usize = 24;

/// Two names, each with its piece, meet over the board.
pub(super) fn meeting(meeting: &Meeting, kind: Kind) -> Markup {
    html! {
        #meeting .meeting aria-hidden="true" {
            @for (name, color) in &meeting.players { div { (board::token(kind, *color)) span data-name=(name) {} } }
        }
    }
}

/// It falls within its parent, once.
pub(super) fn confetti() -> Markup {
    html! {
        #confetti .confetti aria-hidden="true" { @for _ in 0..CONFETTI { i {} } }
    }
}

/// A speech bubble on a player's card.
pub(super) fn emote(text: &str) -> Markup {
    html! { span.emote.emoji[text.chars().count() == 1] { (text) } }
}
