//! Offers, and what has become of the last.

use maud::{Markup, html};
use visavis_view::game::{GameAction, GameContext, OfferStrip};

use super::{
    Ui,
    widgets::{Button, icon},
};

pub(super) fn draw(ui: &Ui<'_>, cx: GameContext<'_>) -> Markup {
    let offers = cx.offers();
    html! {
        @if let (true, Some(answer)) = (offers.is_empty(), ui.state.game.last_answer(cx)) { p #answer .hint { (answer) } }
        @for open in offers { (offer(open)) }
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
