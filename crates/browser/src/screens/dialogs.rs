//! What the player has brought up. Nothing from the other side ever opens one.

use maud::{Markup, html};
use visavis_i18n::Words;
use visavis_rules::Kind;
use visavis_view::{
    BoardLook,
    game::{GameAction, GameDialog, clock_is_running},
    lobby::LobbyAction,
    portrait,
};

use super::{
    Ui, account, blocks, board, my_games, rules, setup, waiting,
    widgets::{Button, choices, icon},
};
use crate::{
    action::{Action, Dialog, to_text},
    settings::PageTheme,
};

pub(super) fn draw(ui: &Ui<'_>) -> Markup {
    if let Some(dialog) = &ui.state.dialog {
        own(ui, dialog)
    } else if let Some(dialog) = ui.game.and_then(|cx| ui.state.game.dialog(cx)) {
        frame(ui, dialog.id, dialog.title.clone(), question(ui, &dialog), GameAction::Close.into())
    } else if let Some((title, content)) = ui.lobby.and_then(|cx| ui.state.lobby.dialog(cx)) {
        frame(ui, "lobby", title, blocks::draw(ui, &content), LobbyAction::Close.into())
    } else {
        html! {}
    }
}

fn own(ui: &Ui<'_>, dialog: &Dialog) -> Markup {
    let (id, (title, content)) = match (dialog, &ui.state.situation.lobby) {
        (Dialog::Settings, _) => ("settings", (ui.text("settings"), settings(ui))),
        (Dialog::Rules(variant), _) => ("rules", (ui.text("rules"), rules::draw(ui, *variant))),
        (Dialog::Setup(draft), _) => ("setup", setup::draw(ui, draft)),
        (Dialog::Delete(name), _) => ("delete", (ui.text("delete-question"), my_games::deletion(ui, name))),
        (Dialog::LeaveLine, _) => ("leave-line", (ui.text("queue-leave-question"), leaving_line(ui))),
        (Dialog::Account(form), Some(lobby)) => {
            ("account", (lobby.me.name.to_string(), account::own(ui, &lobby.me, *form)))
        }
        _ => return html! {},
    };
    frame(ui, id, title, content, Action::Close)
}

fn frame(ui: &Ui<'_>, id: &str, title: String, content: Markup, close: Action) -> Markup {
    html! {
        dialog id={ "dialog-" (id) } aria-labelledby="dialog-title" data-cancel=(to_text(&close)) {
            #dialog-head .head { h2 #dialog-title { (title) } (ui.button("close", close).icon(icon::CLOSE)) }
            @if clock_is_running(&ui.state.situation) { p #clock-runs .notice.accent { (ui.text("clock-is-running")) } }
            @if ui.state.dialog.is_some() { .calls { (ui.remark(true)) } }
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
    let themes =
        [("page-theme-system", PageTheme::System), ("theme-dark", PageTheme::Dark), ("theme-light", PageTheme::Light)];
    let sounds = [("page-sound-on", false), ("mute", true)];
    html! {
        (choices(ui.text("settings-language"), languages))
        (choices(ui.text("settings-theme"), themes.map(|(id, theme)| ui.button(id, Action::Theme(theme)).pressed(settings.theme == theme))))
        (choices(ui.text("page-sound"), sounds.map(|(id, is_muted)| ui.button(id, Action::Mute(is_muted)).pressed(settings.is_muted == is_muted))))
        (looks(ui))
        (choices(ui.text("settings-board"), [
            ui.button("premoves", Action::Premoves(settings.refuses_premoves)).pressed(!settings.refuses_premoves),
            ui.button("move-dots", Action::MoveDots(settings.hides_dots)).pressed(!settings.hides_dots),
        ]))
        (choices(ui.text("chat"), [ui.button("mute-chat", Action::MuteChat(!settings.mutes_chat)).pressed(settings.mutes_chat)]))
        (choices(ui.text("page-notifications"), [ui.button("page-notify", Action::Dismiss)]))
        p.hint.with-keys { (ui.text("page-keys")) }
    }
}

/// Each with a picture of itself.
fn looks(ui: &Ui<'_>) -> Markup {
    html! {
        #looks .games.looks role="group" aria-label=(ui.text("settings-look")) {
            @for &look in BoardLook::ALL {
                @let id = format!("look-{look}");
                button id=(id) type="button" data-look=(look) aria-pressed=(ui.settings.look == look) data-act=(to_text(&Action::Look(look))) {
                    @if let Some(picture) = portrait(Kind::Reversi) { (board::picture(ui.words, &picture)) }
                    (ui.text(&id))
                }
            }
        }
    }
}

fn leaving_line(ui: &Ui<'_>) -> Markup {
    html! {
        p { (ui.text("queue-leave-hint")) }
        .row { (ui.button("queue-leave", Action::LeaveLine).primary()) (ui.button("cancel", Action::Close)) }
    }
}

fn question(ui: &Ui<'_>, dialog: &GameDialog) -> Markup {
    html! {
        p { (dialog.text) }
        @if let Some(list) = &dialog.spectators {
            @if let Some(invitation) = &ui.state.situation.invitation { (waiting::watch_link(ui, invitation)) }
            h3 { (list.heading) }
            @for (number, (name, remove)) in list.names.iter().enumerate() {
                .head {
                    bdi { (name) }
                    @if let Some(remove) = remove { (Button::from(remove).with_id(format!("{}-{number}", remove.id))) }
                }
            }
            @if let Some((switch, agreement)) = &list.gallery { (Button::from(switch)) p.hint { (agreement) } }
        }
        @if !dialog.controls.is_empty() { (Button::row(&dialog.controls)) }
    }
}
