//! Offers, in a strip by the buttons that make them. It keeps its room while it is empty, so that nothing moves.

use maud::{Markup, html};
use visavis_view::game::{GameAction, GameContext, OfferStrip};

use super::{
    Ui,
    widgets::{Button, icon},
};

pub(super) fn strip(ui: &Ui<'_>, cx: GameContext<'_>) -> Markup {
    html! {
        #offers .offers {
            @if let Some(open) = cx.offer() {
                (offer(open))
            } @else if let Some(answer) = ui.state.game.last_answer(cx) {
                p #answer .hint { (answer) }
            }
        }
    }
}

fn offer(OfferStrip { kind, is_mine, heading, terms, controls }: OfferStrip) -> Markup {
    html! {
        .offer.theirs[!is_mine] id={ (if is_mine { "asked-" } else { "offer-" }) (kind) } {
            p { (heading) @if let Some(terms) = terms { br; span.hint { (terms) } } }
            @for control in &controls {
                @let button = Button::from(control);
                @match control.action {
                    GameAction::Answer(_, true) => (button.with_id(format!("accept-{kind}"))),
                    GameAction::Answer(_, false) => (button.with_id(format!("decline-{kind}")).icon(icon::CLOSE)),
                    _ => (button),
                }
            }
        }
    }
}
