//! Before the match: the host's invite, or the guest's attempt to get in.

use bevy_egui::egui::{Align2, Id, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_client::{Command, Errand, Invitation, Knock, Outing, Plan};
use visavis_net::{CheckWords, Invite, Purpose};

use super::{Go, Stage, page::Page};
use crate::{
    boards,
    live::Live,
    look::{
        theme,
        widgets::{self, Button},
    },
    words,
};

pub fn show(ui: &mut Ui, stage: &mut Stage<'_>, page: Page<'_>, live: &Live) -> Option<Go> {
    let situation = &live.situation;
    let (title, setup) = match (&live.plan, situation.lobby.as_ref().and_then(|lobby| lobby.outing.as_ref())) {
        (Plan::Host(setup, ..) | Plan::AtRelay(_, Errand::Host(setup)), _) | (_, Some(Outing::Hosting(setup))) => {
            (t!("waiting-for-friend"), Some(setup))
        }
        (Plan::AtRelay(_, Errand::Seek(setup)), _) => (t!("seek-waiting"), Some(setup)),
        (Plan::Lobby(_), None) => (t!("lobby"), None),
        _ => (t!("waiting-to-join"), None),
    };
    let height = if situation.invitation.is_some() { 500.0 } else { 300.0 };
    let go = page.show(ui, title, (560.0, height), |ui| {
        if let Some(setup) = setup {
            let rect = ui.allocate_exact_size(vec2(ui.available_width(), 96.0), Sense::hover()).0;
            let (picture, text) = rect.split_left_right_at_x(rect.left() + 96.0);
            boards::portrait(setup.variant.kind()).iter().for_each(|portrait| portrait.draw(ui, stage.canvas, picture));
            let (at, width) = (text.left_center() + vec2(theme::MARGIN, 0.0), text.width() - theme::MARGIN);
            widgets::paint_line(
                ui,
                at,
                Align2::LEFT_BOTTOM,
                &words::game_name(setup.variant.kind()),
                theme::strong(20.0),
                theme::TEXT,
                width,
            );
            widgets::paint_line(
                ui,
                at + vec2(0.0, 4.0),
                Align2::LEFT_TOP,
                &words::setup_details(setup),
                theme::regular(theme::BODY),
                theme::MUTED,
                width,
            );
            ui.add_space(4.0);
        }
        match (&situation.knock, &situation.invitation, situation.knocking) {
            (Some(knock), ..) => widgets::card(ui, theme::ACCENT, 16, |ui| show_knock(ui, knock, live)),
            (_, Some(invitation), _) => show_invitation(ui, invitation),
            (.., Some(words)) => widgets::card(ui, theme::PANEL, 16, |ui| {
                widgets::heading(ui, t!("knocking"));
                widgets::body(ui, t!("knocking-words"));
                show_check_words(ui, words);
            }),
            _ => match &live.plan {
                Plan::AtRelay(relay, Errand::Seek(_)) if situation.round_trip.is_some() => {
                    widgets::body(ui, t!("seek-explanation", relay = relay.place()));
                    return Button::new("cancel").width(ui.available_width()).show(ui).then_some(Go::Home);
                }
                _ if situation.round_trip.is_some() => widgets::body(ui, t!("problem-not-started")),
                _ => widgets::body(ui, t!("waiting-connecting")),
            },
        }
        None
    });
    go.map(|_| Go::Home)
}

fn show_invitation(ui: &mut Ui, invitation: &Invitation) {
    widgets::card(ui, theme::PANEL, 16, |ui| {
        if let Some(code) = invitation.code {
            widgets::heading(ui, t!("room-code"));
            widgets::text(ui, code.to_string(), theme::strong(44.0), theme::ACCENT);
            copy_button(ui, &invitation.join, |button| button.primary().height(44.0));
            let has_both_routes = invitation.join.detour.is_some();
            return widgets::hint(ui, if has_both_routes { t!("room-code-both-hint") } else { t!("room-code-hint") });
        }
        widgets::heading(ui, t!("invite-send"));
        widgets::text(ui, invitation.join.to_string(), theme::regular(13.0), theme::MUTED);
        copy_button(ui, &invitation.join, |button| button.primary().height(44.0));
        widgets::hint(ui, t!("invite-address", address = invitation.address.to_string()));
    });
    widgets::card(ui, theme::PANEL, 16, |ui| {
        widgets::body(ui, t!("invite-spectators"));
        copy_button(ui, &invitation.watch, |button| button);
    });
}

/// Copies a link, and says so until the pointer moves away.
pub fn copy_button(ui: &mut Ui, invite: &Invite, style: impl FnOnce(Button) -> Button) {
    let id = if invite.purpose == Purpose::Join { "invite-copy" } else { "invite-copy-watch" };
    let copied = ui.data(|data| data.get_temp(Id::new(id))).unwrap_or(false);
    let button = if copied {
        Button::labeled(id, t!("invite-copied")).icon(icon::CHECK)
    } else {
        Button::new(id).icon(icon::COPY)
    };
    let shown = ui.scope(|ui| style(button.width(ui.available_width())).show(ui));
    if shown.inner {
        ui.copy_text(invite.to_string());
    }
    let still_there = ui.rect_contains_pointer(shown.response.rect) || ui.memory(|memory| memory.focused().is_some());
    ui.data_mut(|data| data.insert_temp(Id::new(id), shown.inner || (copied && still_there)));
}

pub fn show_knock(ui: &mut Ui, knock: &Knock, live: &Live) {
    let name = knock.name.as_str();
    widgets::heading(
        ui,
        if knock.purpose == Purpose::Join { t!("knock-play", name = name) } else { t!("knock-watch", name = name) },
    );
    widgets::body(ui, t!("knock-words"));
    show_check_words(ui, knock.words);
    if let Some(admit) =
        widgets::button_row(ui, [(Button::new("knock-admit").primary(), true), (Button::new("knock-refuse"), false)])
    {
        live.send(Command::Admit(admit));
    }
}

fn show_check_words(ui: &mut Ui, words: CheckWords) {
    widgets::text(ui, words.to_string(), theme::strong(theme::HEADING), theme::ACCENT);
}
