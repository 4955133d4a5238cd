//! The first screens: the terms behind a link, the page without a link, and a club's password.

use maud::{Markup, html};
use visavis_analysis::learn::{LearnAction, LearnPlace};
use visavis_i18n::{Explain, t};
use visavis_protocol::{Denial, GuestSeat, Purpose};
use visavis_rules::Kind;
use visavis_session::{Holder, RecordName};
use visavis_view::portrait;

use super::{
    Ui, board, setup,
    widgets::{Button, face},
};
use crate::{
    action::{Action, Aim, Dialog, to_text},
    state::Doorstep,
    store::StoredListing,
};

/// More wait under "My games".
pub(crate) const UNFINISHED_SHOWN: usize = 3;

pub(super) fn sheet(ui: &Ui<'_>, id: &str, back: Option<Button>, title: String, content: Markup) -> Markup {
    html! { main id=(id) .sheet { (ui.bar(back, html! { h1 { (title) } }, html! {})) (ui.remark(false)) (content) } }
}

fn saved_name<'a>(ui: &Ui<'a>) -> &'a str {
    ui.settings.name.as_ref().map_or("", |name| name.as_str())
}

/// assets/page/invite.js draws the same before the program has come.
pub(super) fn doorstep(ui: &Ui<'_>, doorstep: &Doorstep) -> Markup {
    let words = ui.words;
    let Some(preview) = &doorstep.preview else {
        let content = html! {
            @if ui.is_active {
                p #connecting .hint { (ui.text("waiting-connecting")) }
            } @else {
                .row { (ui.button("page-retry", Action::Retry).primary()) (ui.button("page-home", Action::Leave)) }
                (unfinished(ui))
            }
        };
        return sheet(ui, "doorstep", None, ui.text("app-name"), content);
    };
    let refusal = match preview.seat {
        _ if doorstep.invite.purpose == Purpose::Watch => None,
        GuestSeat::Closed => Some(Denial::InviteUsed),
        GuestSeat::Barred(denial) => Some(denial),
        GuestSeat::Free | GuestSeat::Yours | GuestSeat::Queue => None,
    };
    let may_join = doorstep.invite.purpose == Purpose::Join && refusal.is_none();
    let title = match &preview.guest {
        _ if may_join && preview.seat == GuestSeat::Queue => t!(words, "queue-preview", name = preview.host.as_str()),
        _ if may_join => t!(words, "preview-invites", name = preview.host.as_str()),
        Some(guest) => t!(words, "spoken-pairing", first = preview.host.as_str(), second = guest.as_str()),
        None => t!(words, "page-hosts", name = preview.host.as_str()),
    };
    let (action, id) = match preview.seat {
        _ if !may_join => (Purpose::Watch, "join-watch"),
        GuestSeat::Queue => (Purpose::Join, "queue-join"),
        _ => (Purpose::Join, "join-play"),
    };
    let kind = preview.setup.variant.kind();
    html! {
        main #doorstep .sheet.invite {
            (ui.bar(None, html! { p.brand { (ui.text("app-name")) } }, html! {}))
            #hero .hero { @if let Some(picture) = portrait(kind) { (board::picture(ui.words, &picture)) } }
            #terms .greeting {
                h1 { (title) }
                h2 { (words.game_name(kind)) }
                p.hint { (words.preview_details(preview, &preview.host)) }
            }
            form #accept .column data-act=(to_text(&Action::Accept(action))) {
                (ui.remark(false))
                @if let Some(denial) = refusal { p #used .notice.warning { (denial.explain(words)) } }
                @if may_join { (ui.storage_warning()) }
                @if may_join && preview.setup.is_slow() { (ui.forgetting_warning(ui.button("page-get-account", Action::GetAccount))) }
                (ui.name_field(saved_name(ui)))
                (ui.submit(id).enabled(!ui.is_active))
                @if ui.is_active { p #connecting .hint { (ui.text("waiting-connecting")) } }
            }
            @if may_join && is_new(ui, kind) {
                (Button::labeled("rules", t!(words, "learn-offer", game = words.game_name(kind)), LearnAction::Open(LearnPlace::BeforeGame(kind, 0))).quiet())
            } @else {
                (ui.button("page-how-to-play", Dialog::Rules(preview.setup.variant)).with_id("rules".to_owned()).quiet())
            }
        }
    }
}

/// Whether the player has neither learned nor played this game here.
fn is_new(ui: &Ui<'_>, kind: Kind) -> bool {
    !ui.shelf.progress().knows_rules(kind)
        && ui.shelf.listings().iter().all(|it| it.summary.setup.variant.kind() != kind)
}

pub(super) fn parked(ui: &Ui<'_>) -> Markup {
    let content = html! { p.card { (ui.text("page-lobby-elsewhere")) } (ui.button("page-lobby-here", Action::Reenter).primary()) };
    sheet(ui, "parked", None, ui.text("lobby"), content)
}

pub(super) fn home(ui: &Ui<'_>) -> Markup {
    let content = html! {
        p.hint { (ui.text("app-tagline")) }
        (unfinished(ui))
        (ui.storage_warning())
        @if ui.is_relay {
            form #enter .card data-act=(to_text(&Action::Enter)) {
                h2 { (ui.text("name-question")) }
                (ui.name_field(saved_name(ui)))
                (ui.submit("page-enter"))
            }
        } @else {
            p #no-link .card { (ui.text("page-needs-link")) }
        }
        (without_network(ui))
    };
    sheet(ui, "home", None, ui.text("app-name"), content)
}

/// What needs no host and no relay.
pub(super) fn without_network(ui: &Ui<'_>) -> Markup {
    html! {
        (learning(ui))
        (ladders(ui))
        .row {
            (ui.button("home-computer", setup::dialog(ui.settings, Aim::Computer(3))))
            (ui.button("home-history", Action::MyGames))
        }
    }
}

pub(super) fn learning(ui: &Ui<'_>) -> Markup {
    html! {
        #learning .row {
            (ui.button("home-learn", LearnAction::Open(LearnPlace::Overview(ui.shelf.progress().last_game()))))
            (ui.button("learn-daily", LearnAction::Open(LearnPlace::Daily)))
        }
    }
}

/// Each game, with the face of the next opponent in it.
pub(super) fn ladders(ui: &Ui<'_>) -> Markup {
    let progress = ui.shelf.progress();
    html! {
        #ladders .games.ladders {
            @for kind in Kind::ALL.iter().copied() {
                @let next = progress.next_opponent(kind);
                button id={ "play-" (kind) } type="button" data-act=(to_text(&Action::from(LearnAction::Play(kind, next.level())))) {
                    @if let Some(picture) = portrait(kind) { (board::picture(ui.words, &picture)) }
                    (ui.words.game_name(kind))
                    span.entry.hint { (face(next)) (next.name(ui.words)) " " (progress.level_beaten(kind).min(5)) "/5" }
                }
            }
        }
    }
}

/// The games that can be carried on with.
pub(super) fn unfinished(ui: &Ui<'_>) -> Markup {
    let in_lobby = ui.state.situation.lobby.as_ref().map_or(&[][..], |lobby| &lobby.games);
    let is_in_lobby =
        |name: &RecordName| in_lobby.iter().any(|game| RecordName::new(game.id, Holder::Seat(game.seat)) == *name);
    // A result that the opponent has yet to get is delivered by opening the game.
    let is_open = |listing: &StoredListing| {
        if listing.name.holder() == Holder::Computer { !listing.is_over() } else { !listing.is_settled }
    };
    let listings = ui
        .shelf
        .listings()
        .into_iter()
        .filter(|listing| is_open(listing) && !is_in_lobby(&listing.name))
        .take(UNFINISHED_SHOWN);
    html! {
        @for (index, listing) in listings.enumerate() {
            @let game = ui.words.game_name(listing.summary.setup.variant.kind());
            .item.accent id={ "unfinished-" (index) } {
                h2 { (t!(ui.words, "summary-against", game = game, name = listing.summary.opponent.as_str())) }
                (ui.button("home-continue", Action::Resume(listing.name.as_str().to_owned())).with_id(format!("continue-{index}")).primary())
            }
        }
    }
}

pub(super) fn club_password(ui: &Ui<'_>) -> Markup {
    let content = html! {
        form #club .card data-act=(to_text(&Action::ClubPassword)) {
            p { (ui.text("club-explanation")) }
            (ui.password_field("password", ui.text("password-field"), "current-password"))
            (ui.submit("club-enter"))
        }
    };
    sheet(ui, "password-screen", None, ui.text("club-title"), content)
}

/// The page does not reload by itself, since a proxy that keeps serving the old files would make that a loop.
pub(super) fn outdated(ui: &Ui<'_>) -> Markup {
    let content = html! {
        p.notice.warning { (ui.text("page-outdated-hint")) }
        .row { button #page-reload .button.primary type="button" data-reload { (ui.text("page-reload")) } }
    };
    sheet(ui, "outdated", None, ui.text("page-outdated"), content)
}
