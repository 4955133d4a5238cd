//! What the player has brought up. Nothing from the other side ever opens one.

use maud::{Markup, html};
use visavis_i18n::{Words, t};
use visavis_session::{Holder, Leaving, MatchView};
use visavis_view::lobby::Deed;

use super::{
    Ui, account, blocks, rules, setup, waiting,
    widgets::{Button, choices, icon},
};
use crate::{
    action::{Action, Dialog, GameAction, to_text},
    settings::Theme,
};

/// The latest so many games are listed.
const HISTORY_SHOWN: usize = 100;

pub(super) fn draw(ui: &Ui<'_>) -> Markup {
    match (&ui.state.dialog, ui.lobby.and_then(|cx| ui.state.panels.dialog(cx))) {
        (Some(dialog), _) => own(ui, dialog),
        (None, Some((title, content))) => frame(ui, "lobby", title, blocks::draw(ui, &content), Deed::Close.into()),
        (None, None) => html! {},
    }
}

fn own(ui: &Ui<'_>, dialog: &Dialog) -> Markup {
    let situation = &ui.state.situation;
    let (id, (title, content)) = match (dialog, situation.view.as_deref(), &situation.lobby) {
        (Dialog::Settings, ..) => ("settings", (ui.text("settings"), settings(ui))),
        (Dialog::Rules(variant), ..) => ("rules", (ui.text("rules"), rules::draw(ui, *variant))),
        (Dialog::Setup(draft), ..) => ("setup", setup::draw(ui, draft)),
        (Dialog::History, ..) => ("history", (ui.text("home-history"), history(ui))),
        (Dialog::Resign, Some(view), _) => ("resign", (ui.text("resign-question"), resign(ui, view))),
        (Dialog::Leave, Some(view), _) => ("leave", (ui.text("leave-question"), leave(ui, view))),
        (Dialog::Spectators, Some(view), _) => ("spectators", (ui.text("spectators"), spectators(ui, view))),
        (Dialog::Account(form), _, Some(lobby)) => {
            ("account", (lobby.me.name.to_string(), account::own(ui, &lobby.me, *form)))
        }
        _ => return html! {},
    };
    frame(ui, id, title, content, Action::Close)
}

fn frame(ui: &Ui<'_>, id: &str, title: String, content: Markup, close: Action) -> Markup {
    let situation = &ui.state.situation;
    // The board is covered, and the clock does not wait.
    let is_timed = situation.view.as_ref().is_some_and(|view| {
        view.my_turn() && !view.is_slow() && (view.clocks.is_some() || situation.countdown.is_some())
    });
    html! {
        dialog id={ "dialog-" (id) } aria-labelledby="dialog-title" data-cancel=(to_text(&close)) {
            #dialog-head .head { h2 #dialog-title { (title) } (ui.button("close", close).icon(icon::CLOSE)) }
            @if is_timed { p #clock-runs .notice.accent { (ui.text("clock-is-running")) } }
            @if ui.state.dialog.is_some() { (ui.remark(true)) }
            #dialog-content .column { (content) }
        }
    }
}

fn settings(ui: &Ui<'_>) -> Markup {
    let settings = ui.settings;
    let languages = [None].into_iter().chain(Words::languages().map(Some)).map(|tag| {
        let id = format!("language-{}", tag.unwrap_or("system").to_lowercase());
        ui.button(&id, Action::Language(tag.map(str::to_owned))).pressed(settings.language.as_deref() == tag)
    });
    let themes = [("page-theme-system", Theme::System), ("theme-dark", Theme::Dark), ("theme-light", Theme::Light)];
    let sounds = [("page-sound-on", false), ("mute", true)];
    html! {
        (choices(ui.text("settings-language"), languages))
        (choices(ui.text("settings-theme"), themes.map(|(id, theme)| ui.button(id, Action::Theme(theme)).pressed(settings.theme == theme))))
        (choices(ui.text("page-sound"), sounds.map(|(id, is_muted)| ui.button(id, Action::Mute(is_muted)).pressed(settings.is_muted == is_muted))))
        (choices(ui.text("settings-board"), [
            ui.button("premoves", Action::Premoves(settings.refuses_premoves)).pressed(!settings.refuses_premoves),
            ui.button("move-dots", Action::MoveDots(settings.hides_dots)).pressed(!settings.hides_dots),
        ]))
        p.hint { (ui.text("page-keys")) }
    }
}

fn history(ui: &Ui<'_>) -> Markup {
    let listings = ui.shelf.listings();
    html! {
        p.hint { (ui.text("page-history")) }
        @for (index, listing) in listings.iter().take(HISTORY_SHOWN).enumerate() {
            @let name = || listing.name.as_str().to_owned();
            @let game = ui.words.game_name(listing.summary.setup.variant.kind());
            .item {
                div {
                    h3 { (t!(ui.words, "summary-against", game = game, name = listing.summary.opponent.as_str())) }
                    p.hint { (ui.words.setup_details(&listing.summary.setup)) }
                }
                @if listing.is_settled {
                    (Button::labeled(format!("history-download-{index}"), ui.text("save-go"), Action::Download(name())))
                } @else {
                    (Button::labeled(format!("history-continue-{index}"), ui.text("home-continue"), Action::Resume(name())).primary())
                }
            }
        }
    }
}

fn resign(ui: &Ui<'_>, view: &MatchView) -> Markup {
    let resign = ui.button("resign-confirm", GameAction::Resign);
    html! {
        @if view.may_abort {
            p { (ui.text("abort-explanation")) }
            .row { (ui.button("abort", GameAction::Abort).primary()) (resign) (ui.button("cancel", Action::Close)) }
        } @else {
            p { (t!(ui.words, "resign-explanation", name = view.name(view.near_seat()).as_str())) }
            .row { (resign.primary()) (ui.button("cancel", Action::Close)) }
        }
    }
}

fn leave(ui: &Ui<'_>, view: &MatchView) -> Markup {
    let leaving = ui.state.situation.leaving_with(ui.has_storage, ui.now).unwrap_or(Leaving::Loses);
    let (explanation, button) = ui.words.leaving(leaving, view.peer_name().as_str(), view);
    html! { p { (explanation) } .row { (ui.button(button, Action::Leave).primary()) (ui.button("cancel", Action::Close)) } }
}

fn spectators(ui: &Ui<'_>, view: &MatchView) -> Markup {
    let situation = &ui.state.situation;
    let (mine, theirs) = situation.gallery;
    let name = view.peer_name().as_str();
    html! {
        p { (ui.text("spectators-explanation")) }
        @if let Some(invitation) = &situation.invitation { (waiting::watch_link(ui, invitation)) }
        h3 { (t!(ui.words, "watching", count = situation.spectators())) }
        p { @for watcher in &situation.audience { bdi.rating { (watcher.name) } " " } }
        @if view.holder != Holder::Spectator {
            (ui.button("gallery-open", GameAction::OpenGallery(!mine)).pressed(mine))
            p.hint { @if theirs { (t!(ui.words, "gallery-agreed", name = name)) } @else { (t!(ui.words, "gallery-not-agreed", name = name)) } }
        }
    }
}
