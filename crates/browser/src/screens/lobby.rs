//! A relay's lobby. `visavis-view` says what it shows and what its controls do.

use maud::{Markup, html};
use visavis_i18n::t;
use visavis_protocol::Purpose;
use visavis_view::lobby::{LobbyAction, LobbyContext, LobbyModel};

use super::{Ui, blocks, entrance, setup, widgets::Button};
use crate::action::{Action, Aim, LobbyInput, to_text};

pub(super) fn draw(ui: &Ui<'_>, cx: LobbyContext<'_>) -> Markup {
    let panels = &ui.state.lobby;
    let me = &cx.lobby.me;
    let label =
        if me.registered { me.name.to_string() } else { t!(ui.words, "account-guest", name = me.name.as_str()) };
    let ways = LobbyModel::ways(cx);
    html! {
        main #lobby .lobby {
            (ui.bar(None, html! { h1 { (LobbyModel::title(cx)) } }, html! { (Button::labeled("account", label, LobbyAction::Account)) }))
            #main-column .column {
                (calls(ui))
                @if let Some(welcome) = LobbyModel::welcome(cx) { p #welcome .hint { (welcome) } }
                (blocks::draw(ui, &panels.cards(cx)))
                @if let Some([seek, open]) = &ways {
                    (entrance::unfinished(ui))
                    (ui.storage_warning())
                    #ways .ways {
                        (blocks::control(seek))
                        (ui.button("home-host", setup::dialog(ui.settings, Aim::Invite)))
                        (blocks::control(open))
                        (ui.button("home-computer", setup::dialog(ui.settings, Aim::Computer(3))))
                    }
                    (entrance::learning(ui))
                }
                @if panels.is_near_slow_game(cx) { (ui.forgetting_warning(ui.button("page-get-account", LobbyAction::Account))) }
                #tabs .tabs { (blocks::controls(&panels.tabs(cx))) }
                section #tables .column { (blocks::draw(ui, &panels.list(cx))) }
                @if ways.is_some() {
                    form #room-form .entry data-act=(to_text(&Action::from(LobbyInput::Room(Purpose::Join)))) {
                        input #code name="code" placeholder=(ui.text("room-code")) aria-label=(ui.text("room-code"))
                            autocomplete="off" autocapitalize="characters";
                        (ui.submit("join-play").quiet())
                        (ui.button("join-watch", LobbyInput::Room(Purpose::Watch)).quiet())
                    }
                    (entrance::ladders(ui))
                    (ui.button("home-history", Action::MyGames))
                }
            }
            #side-column .column {
                (people(ui, cx))
                section #chat .chat.card { h2 { (ui.text("chat")) } (blocks::chat(ui, "chat")) }
            }
        }
    }
}

/// It stays at the top of the screen.
pub(super) fn calls(ui: &Ui<'_>) -> Markup {
    html! {
        #calls .calls {
            (ui.remark(false))
            @if let Some(cx) = ui.lobby { (blocks::draw(ui, &ui.state.lobby.calls(cx))) }
        }
    }
}

fn people(ui: &Ui<'_>, cx: LobbyContext<'_>) -> Markup {
    let (heading, people, pager) = ui.state.lobby.people(cx);
    html! {
        section #people .people.card {
            h2 { (heading) }
            .scroller {
                @for person in people {
                    button.person.mine[person.is_me].registered[person.is_registered] type="button" id={ "person-" (to_text(&person.name)) }
                        data-act=(to_text(&Action::from(person.action))) {
                        bdi { (person.name) }
                        span.hint { (person.details) }
                    }
                }
            }
            (blocks::draw(ui, pager.as_slice()))
        }
    }
}
