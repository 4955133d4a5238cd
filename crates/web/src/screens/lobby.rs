//! A relay's lobby: ways to a game, the tables, the players and their chat.

use maud::{Markup, html};
use visavis_protocol::{Page, TableCard, ToLobby};
use visavis_session::{LobbySituation, LobbyTrip};
use visavis_words::t;

use super::{
    Ui, account, entrance, setup,
    widgets::{Button, icon, notice},
};
use crate::action::{Action, Aim, Dialog, LobbyAction, to_text};

pub(super) fn draw(ui: &Ui<'_>, lobby: &LobbySituation) -> Markup {
    let me = &lobby.me;
    let label =
        if me.registered { me.name.to_string() } else { t!(ui.words, "account-guest", name = me.name.as_str()) };
    let is_free = lobby.linked && lobby.outing.is_none() && lobby.seat.is_none();
    html! {
        main #lobby .lobby {
            (ui.bar(None, html! { h1 { (ui.text("lobby")) } }, html! { (Button::labeled("account", label, account::dialog(me))) }))
            #main-column .column {
                (ui.remark(false))
                (cards(ui, lobby))
                @if is_free {
                    (entrance::unfinished(ui))
                    (ui.storage_warning())
                    #ways .ways {
                        (ui.button("lobby-seek", setup::dialog(Aim::Seek)).primary())
                        (ui.button("home-host", setup::dialog(Aim::Invite)))
                        (ui.button("lobby-open", setup::dialog(Aim::Table)))
                        (ui.button("home-computer", setup::dialog(Aim::Computer(3))))
                    }
                }
                (tables(ui, lobby))
                @if is_free {
                    form #room-form .entry data-act=(to_text(&Action::from(LobbyAction::JoinRoom))) {
                        input #code name="code" placeholder=(ui.text("room-code")) aria-label=(ui.text("room-code"))
                            autocomplete="off" autocapitalize="characters";
                        (ui.submit("join-play").quiet())
                        (ui.button("home-history", Dialog::History).quiet())
                    }
                }
            }
            #side-column .column { (people(ui, lobby)) (chat(ui, lobby)) }
        }
    }
}

fn cards(ui: &Ui<'_>, lobby: &LobbySituation) -> Markup {
    html! {
        @if !lobby.linked { p #lost .notice.warning { (ui.text("absence-relay")) } }
        @if let Some(outing) = lobby.outing {
            @let text = match outing {
                LobbyTrip::Seeking(setup) => (ui.text("seek-waiting"), Some(ui.words.terms(&setup, |_| None))),
                _ => (ui.text("waiting-to-join"), None),
            };
            (notice("outing", false, text, html! { (ui.button("cancel", Action::Leave)) }))
        } @else if let Some((table, seat)) = &lobby.seat {
            @let (heading, terms) = ui.words.own_table(table, *seat);
            @let [mine, theirs] = [*seat, seat.other()].map(|seat| table.seats[seat.index()].as_ref().is_some_and(|it| it.ready));
            @let ready = ui.button("table-ready", ToLobby::Ready(!mine)).enabled(!table.playing).pressed(mine);
            (notice("own-table", theirs, (heading, Some(terms)), html! {
                .row { (if mine { ready } else { ready.primary() }) (ui.button("table-stand", ToLobby::Stand)) }
            }))
        }
        (challenge(ui, lobby))
        @if let Some(wanted) = &lobby.me.wanted {
            #stand-in .item {
                p { (t!(ui.words, "account-stand-in", wanted = wanted.as_str(), name = lobby.me.name.as_str())) }
                (ui.button("account-open", account::dialog(&lobby.me)))
            }
        }
    }
}

/// Also beside a board.
pub(super) fn challenge(ui: &Ui<'_>, lobby: &LobbySituation) -> Markup {
    let Some(challenge) = &lobby.challenge else { return html! {} };
    let (heading, terms) = ui.words.challenge(challenge, &lobby.me.name);
    let answer = |id, accept| ui.button(id, ToLobby::Answer { accept }).with_id(format!("{id}-challenge"));
    let buttons = html! {
        .row { @if challenge.mine { (answer("cancel", false)) } @else { (answer("accept", true).primary()) (answer("decline", false)) } }
    };
    notice("challenge", !challenge.mine, (heading, Some(terms)), buttons)
}

fn tables(ui: &Ui<'_>, lobby: &LobbySituation) -> Markup {
    html! {
        section #tables .column {
            h2 { (ui.text("lobby-tables")) }
            @if let Some(page) = &ui.state.lobby.tables {
                @if page.items.is_empty() { p.hint { (ui.text("tables-empty")) } }
                @for table in &page.items { (table_row(ui, table, lobby)) }
                (pager(ui, "tables", page, LobbyAction::TablesPage))
            }
        }
    }
}

fn table_row(ui: &Ui<'_>, table: &TableCard, lobby: &LobbySituation) -> Markup {
    let number = table.number;
    let is_mine = lobby.seat.as_ref().is_some_and(|(mine, _)| mine.number == number);
    let button = |id: &str, request: ToLobby| ui.button(id, request).with_id(format!("{id}-{number}"));
    html! {
        .item.accent[is_mine] id={ "table-" (number) } {
            div {
                h3 { (ui.words.table_title(table)) }
                p.hint {
                    (ui.words.table_details(&table.setup))
                    @if table.spectators > 0 { " · " (t!(ui.words, "watching", count = table.spectators)) }
                }
            }
            @if is_mine {
            } @else if table.playing {
                (button("table-watch", ToLobby::Watch(number)))
            } @else if table.seats.iter().any(Option::is_none) {
                (button("table-sit", ToLobby::Sit(number)).primary())
            } @else {
                span.hint { (ui.text("table-full")) }
            }
        }
    }
}

fn pager<T>(ui: &Ui<'_>, list: &str, page: &Page<T>, turn: fn(u16) -> LobbyAction) -> Markup {
    let button = |id: &str, icon, to: u16| {
        ui.button(id, turn(to)).with_id(format!("{list}-{id}")).icon(icon).enabled(to != page.number)
    };
    html! {
        @if page.last() > 0 {
            .pager id={ (list) "-pager" } {
                (button("page-previous", icon::PREVIOUS, page.number.saturating_sub(1)))
                span.hint { (t!(ui.words, "page-range", first = page.offset() + 1, last = page.offset() + page.items.len() as u32, total = page.total)) }
                (button("page-next", icon::NEXT, page.last().min(page.number.saturating_add(1))))
            }
        }
    }
}

fn people(ui: &Ui<'_>, lobby: &LobbySituation) -> Markup {
    let page = ui.state.lobby.people.as_ref();
    html! {
        section #people .people.card {
            h2 { (t!(ui.words, "lobby-people", count = page.map_or(1, |page| page.total))) }
            @if let Some(page) = page {
                .scroller {
                    @for person in &page.items {
                        @let is_me = person.name == lobby.me.name;
                        @let dialog = if is_me { account::dialog(&lobby.me) } else { Dialog::Player(person.clone()) };
                        button.person.mine[is_me].registered[person.registered] type="button" id={ "person-" (to_text(&person.name)) }
                            data-act=(to_text(&Action::from(dialog))) {
                            bdi { (person.name) }
                            span.hint { (t!(ui.words, "activity", activity = person.activity.to_string())) }
                        }
                    }
                }
                (pager(ui, "people", page, LobbyAction::PeoplePage))
            }
        }
    }
}

fn chat(ui: &Ui<'_>, lobby: &LobbySituation) -> Markup {
    html! {
        section #chat .chat.card {
            h2 { (ui.text("chat")) }
            #chat-lines .scroller data-follows tabindex="0" role="group" aria-label=(ui.text("chat")) {
                @for (line, to) in &ui.state.lobby.lines {
                    @let is_mine = line.from == lobby.me.name;
                    p {
                        @match to {
                            None => { b.mine[is_mine] { (line.from) } },
                            Some(to) if is_mine => { b.theirs { (t!(ui.words, "whisper-to", name = to.as_str())) } },
                            Some(_) => { b.theirs { (t!(ui.words, "whisper-from", name = line.from.as_str())) } },
                        }
                        " " bdi { (line.text) }
                    }
                }
            }
            @if let Some(name) = &ui.state.lobby.whisper_to {
                (Button::labeled("whisper-end", t!(ui.words, "whisper-to", name = name.as_str()), LobbyAction::WhisperTo(None)).pressed(true))
            }
            (ui.chat_form(LobbyAction::Say))
        }
    }
}
