//! A viewer's place in a host's line.

use maud::{Markup, html};
use visavis_session::{Holder, Queued};

use super::{Ui, widgets::notice};
use crate::action::Action;

pub(super) fn place(ui: &Ui<'_>) -> Markup {
    let situation = &ui.state.situation;
    let is_seated = situation.view.as_ref().is_some_and(|view| view.holder != Holder::Spectator);
    let Some(queued) = situation.queued.filter(|_| !is_seated) else { return html! {} };
    let button = html! {
        @match queued {
            Queued::Called(_) => (ui.button("queued-accept", Action::TakeTurn).primary()),
            Queued::PassedOver => (again(ui)),
            Queued::Waiting(_) | Queued::Coming => {},
        }
    };
    notice("queued", matches!(queued, Queued::Called(_)), ui.words.queued(queued, ui.now), button)
}

/// For somebody who has come through a line by its link.
pub(super) fn again(ui: &Ui<'_>) -> Markup {
    let situation = &ui.state.situation;
    html! { @if situation.queued.is_some() && situation.lobby.is_none() { (ui.button("queue-join", Action::Retry).primary()) } }
}
