//! Offers, in a strip by the buttons that make them. It keeps its room while it is empty, so that nothing moves.

use maud::{Markup, html};
use visavis_session::{Ask, MatchView, OpenOffer};

use super::{Ui, widgets::icon};
use crate::action::GameAction;

pub(super) fn strip(ui: &Ui<'_>, view: &MatchView) -> Markup {
    if view.is_local || view.holder.seat().is_none() {
        return html! {};
    }
    let open = ui.state.situation.foremost_offer();
    html! {
        #offers .offers {
            @if let Some(open) = open {
                (offer(ui, open, view))
            } @else if let Some((ask, state)) = ui.state.game.chat.answer() {
                p #answer .hint { (ui.words.offer_answer(ask, state)) }
            }
        }
    }
}

fn offer(ui: &Ui<'_>, open: OpenOffer, view: &MatchView) -> Markup {
    let kind = match open.ask {
        Ask::Draw => "draw",
        Ask::Takeback => "takeback",
        Ask::Next(_) => "rematch",
    };
    let (heading, terms) = ui.words.offer(open, view.peer_name().as_str(), view);
    let answer = |id, accept| ui.button(id, GameAction::Answer(open.ask, accept)).with_id(format!("{id}-{kind}"));
    html! {
        .offer.theirs[!open.mine] id={ (if open.mine { "asked-" } else { "offer-" }) (kind) } {
            p { (heading) @if let Some(terms) = terms { br; span.hint { (terms) } } }
            @if open.mine {
                (ui.button("withdraw", GameAction::Withdraw(open.ask)))
            } @else {
                (answer("accept", true).primary())
                (answer("decline", false).icon(icon::CLOSE))
            }
        }
    }
}
