//! Before a match: a room's links, or the wait for the other side.

use maud::{Markup, html};
use visavis_protocol::{Purpose, WebLink};
use visavis_session::{BoardPurpose, Invitation};
use visavis_view::game::GameNotice;

use super::{
    Ui,
    entrance::{sheet, without_network},
    notices,
    widgets::qr,
};
use crate::action::Action;

pub(super) fn draw(ui: &Ui<'_>) -> Markup {
    let situation = &ui.state.situation;
    let title = match &situation.invitation {
        _ if situation.countdown.is_some() => ui.text("waiting-to-begin"),
        Some(_) => ui.text("waiting-for-friend"),
        None => ui.text("app-name"),
    };
    let content = html! {
        @if let Some(BoardPurpose::Hosting(setup)) = situation.lobby.as_ref().and_then(|lobby| lobby.board_visit) {
            (ui.game_card(&setup, &ui.words.table_details(&setup)))
        }
        @if let Some(countdown) = GameNotice::countdown(situation, None, ui.words, ui.now) {
            (notices::notice(&countdown))
        } @else if let Some(invitation) = &situation.invitation {
            (links(ui, invitation))
        } @else if situation.queued.is_none() && !situation.is_host_away {
            p #connecting .hint { (ui.text("waiting-connecting")) }
            @if ui.is_at_home && situation.lobby.is_none() { (without_network(ui)) }
        }
        @if let Some(notice) = GameNotice::of_waiting_room(situation, ui.words) { (notices::notice(&notice)) }
        @if let Some(place) = GameNotice::place_in_line(situation, ui.words, ui.now) { (notices::notice(&place)) }
    };
    let way_out = if situation.is_invite_kept { "go-lobby" } else { "cancel" };
    sheet(ui, "waiting", Some(ui.button(way_out, Action::Leave)), title, content)
}

fn links(ui: &Ui<'_>, invitation: &Invitation) -> Markup {
    html! {
        #links .card {
            @if let Some(link) = invitation.web_link(Purpose::Join) {
                h2 { (ui.text("invite-send")) }
                (copyable(ui, "invite-link", ui.text("invite-copy"), link))
                (qr(&link.to_string(), &ui.text("page-qr")))
            }
            @if let Some(code) = invitation.code {
                p.hint { (ui.text("room-code")) ": " strong #room-code { (code) } }
            }
        }
        (watch_link(ui, invitation))
    }
}

pub(super) fn watch_link(ui: &Ui<'_>, invitation: &Invitation) -> Markup {
    html! {
        @if let Some(link) = invitation.web_link(Purpose::Watch) {
            (copyable(ui, "watch-link", ui.text("invite-copy-watch"), link))
        }
    }
}

fn copyable(ui: &Ui<'_>, id: &str, label: String, link: &WebLink) -> Markup {
    html! {
        .copyable {
            input id=(id) readonly value=(link) aria-label=(label);
            @let is_invite = link.invite.purpose == Purpose::Join;
            .row {
                button.button.primary[is_invite] type="button" id={ "share-" (id) } data-share=(id) { (ui.text("page-share")) }
                button.button.primary[is_invite] type="button" id={ "copy-" (id) } data-copy=(id)
                    data-copied=(ui.text("invite-copied")) { (label) }
            }
        }
    }
}
