//! The games that this browser has stored.

use maud::{Markup, html};
use visavis_i18n::t;
use visavis_view::portrait;

use super::{
    Ui, board, lobby,
    widgets::{Button, icon},
};
use crate::{
    action::{Action, Dialog, to_text},
    glance::GameState,
    store::StoredListing,
};

/// The latest `count` of them.
pub(super) fn draw(ui: &Ui<'_>, count: usize) -> Markup {
    let listings = ui.shelf.listings();
    html! {
        main #my-games .sheet.list {
            (ui.bar(Some(ui.button("back", Action::Leave)), html! { h1 { (ui.text("home-history")) } }, html! {}))
            (lobby::calls(ui))
            @for (index, listing) in listings.iter().take(count).enumerate() { (row(ui, index, listing)) }
            @if listings.len() > count { (ui.button("history-more", Action::MoreGames)) }
            p.hint { (ui.text(if listings.is_empty() { "history-empty" } else { "page-history" })) }
        }
    }
}

fn row(ui: &Ui<'_>, index: usize, listing: &StoredListing) -> Markup {
    let (name, summary) = (|| listing.name.as_str().to_owned(), &listing.summary);
    let variant = summary.setup.variant;
    let picture = listing.glance.as_ref().map_or_else(|| portrait(variant.kind()), |glance| glance.picture(variant));
    let state = listing.glance.as_ref().map(|glance| glance.state);
    let outcome = state.map(|state| match state {
        GameState::Unfinished => "history-unfinished",
        GameState::Won => "history-won",
        GameState::Lost => "history-lost",
        GameState::Drawn => "result-draw",
        GameState::Over => "result-over",
    });
    let open = if listing.is_over() { Action::Replay(name()) } else { Action::Resume(name()) };
    let tool = |id: &str, label: &str, action: Action| Button::labeled(format!("{id}-{index}"), ui.text(label), action);
    html! {
        .item.stored.accent[!listing.is_over()] id={ "stored-" (index) } {
            button.opener id={ "history-open-" (index) } type="button" data-act=(to_text(&open)) {
                @if let Some(picture) = picture { (board::picture(ui.words, &picture)) }
                span.column {
                    strong { (t!(ui.words, "summary-against", game = ui.words.game_name(variant.kind()), name = summary.opponent.as_str())) }
                    @if let Some(outcome) = outcome { span.won[state == Some(GameState::Won)] { (ui.text(outcome)) } }
                    time.hint { ((ui.local_time)(summary.created)) }
                }
            }
            .tools-of-game {
                @if listing.is_over() { (tool("history-review", "review", Action::Review(name()))) }
                (tool("history-download", "page-download", Action::Download(name())).icon(icon::DOWNLOAD))
                (tool("history-delete", "history-delete", Dialog::Delete(name()).into()).icon(icon::BIN))
            }
        }
    }
}

/// The content of the question.
pub(super) fn deletion(ui: &Ui<'_>, name: &str) -> Markup {
    let is_running = |listing: &StoredListing| !listing.is_over() && listing.name.holder().seat().is_some();
    let has_opponent = ui.shelf.listings().iter().any(|listing| listing.name.as_str() == name && is_running(listing));
    html! {
        p { (ui.text("delete-explanation")) @if has_opponent { " " (ui.text("delete-unfinished")) } }
        .row { (ui.button("history-delete", Action::Delete(name.to_owned())).primary()) (ui.button("cancel", Action::Close)) }
    }
}
