//! The links that players send each other: the host's invite, and the reply of a guest who cannot get through.

use bevy_egui::egui::{Align2, Id, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_client::{Command, Invitation};
use visavis_net::{Obstacle, Reach, Reply};

use super::join::PASTE_LIMIT;
use crate::{
    live::Live,
    look::{
        theme,
        widgets::{self, Button},
    },
    words::Explain,
};

pub fn show_invitation(ui: &mut Ui, invitation: &Invitation, live: &Live) {
    let large = |button: Button| button.primary().height(44.0);
    widgets::card(ui, theme::PANEL, 16, |ui| {
        if let Some(code) = invitation.code {
            widgets::heading(ui, t!("room-code"));
            widgets::text(ui, code.to_string(), theme::strong(44.0), theme::ACCENT);
            copy_button(ui, "invite-copy", &invitation.join, large);
            let has_both_routes = invitation.join.detour.is_some();
            return widgets::hint(ui, if has_both_routes { t!("room-code-both-hint") } else { t!("room-code-hint") });
        }
        widgets::heading(ui, t!("invite-send"));
        show_link(ui, &invitation.join);
        copy_button(ui, "invite-copy", &invitation.join, large);
        widgets::body(ui, audience(invitation));
    });
    if invitation.join.reach.is_some() && invitation.code.is_none() {
        let situation = &live.situation;
        widgets::card(ui, situation.obstacle.map_or(theme::PANEL, |_| theme::WARNING), 16, |ui| {
            match situation.obstacle {
                Some(obstacle) => show_obstacle(ui, obstacle),
                None if situation.calling_back => widgets::heading(ui, t!("reply-calling")),
                None => widgets::heading(ui, t!("reply-paste")),
            }
            reply_field(ui, live);
        });
    }
    copy_button(ui, "invite-copy-watch", &invitation.watch, Button::quiet);
}

/// Who can reach the game.
fn audience(invitation: &Invitation) -> String {
    let address = invitation.address.to_string();
    match invitation.join.reach {
        _ if invitation.address.ip().is_loopback() => t!("reach-computer"),
        None if invitation.listed => t!("reach-listed", address = address),
        None => t!("reach-unlisted", address = address),
        Some(Reach::Open) => t!("reach-open"),
        Some(Reach::Mapped) => t!("reach-mapped"),
        Some(Reach::Filtered) => t!("reach-filtered"),
        Some(Reach::Shifting | Reach::Carrier) => t!("reach-doubtful"),
        Some(Reach::Blocked) => t!("reach-blocked"),
        Some(Reach::Unknown) => t!("reach-unknown"),
    }
}

pub fn show_reply(ui: &mut Ui, reply: &Reply, obstacle: Option<Obstacle>) {
    widgets::card(ui, theme::PANEL, 16, |ui| {
        widgets::heading(ui, t!("reply-send"));
        widgets::body(ui, t!("reply-why"));
        show_link(ui, reply);
        copy_button(ui, "reply-copy", reply, |button| button.primary().height(44.0));
        widgets::hint(ui, t!("reply-then"));
    });
    obstacle.into_iter().for_each(|obstacle| widgets::card(ui, theme::WARNING, 16, |ui| show_obstacle(ui, obstacle)));
}

fn show_obstacle(ui: &mut Ui, obstacle: Obstacle) {
    widgets::warning(ui, &obstacle.explain());
    widgets::body(ui, if matches!(obstacle, Obstacle::Blocked(_)) { t!("remedy-network") } else { t!("remedy-relay") });
}

/// Takes a reply link as soon as it is pasted.
pub fn reply_field(ui: &mut Ui, live: &Live) {
    let (id, width) = (Id::new("reply-text"), ui.available_width());
    let mut text: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    widgets::field(ui, "reply-field", &mut text, PASTE_LIMIT, width);
    match (!text.trim().is_empty()).then(|| text.parse::<Reply>()) {
        Some(Ok(reply)) => {
            live.send(Command::CallBack(reply));
            text.clear();
        }
        Some(Err(error)) => widgets::warning(ui, &error.explain()),
        None => {}
    }
    ui.data_mut(|data| data.insert_temp(id, text));
}

/// As much of it as fits a line. Nobody reads a link.
fn show_link(ui: &mut Ui, link: &impl ToString) {
    let rect = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover()).0;
    widgets::paint_line(
        ui,
        rect.left_center(),
        Align2::LEFT_CENTER,
        &link.to_string(),
        theme::regular(13.0),
        theme::MUTED,
        rect.width(),
    );
}

/// Copies a link, and says so until the pointer moves away.
pub fn copy_button(ui: &mut Ui, id: &str, link: &impl ToString, style: impl FnOnce(Button) -> Button) {
    let copied = ui.data(|data| data.get_temp(Id::new(id))).unwrap_or(false);
    let button = if copied {
        Button::labeled(id, t!("invite-copied")).icon(icon::CHECK)
    } else {
        Button::new(id).icon(icon::COPY)
    };
    let shown = ui.scope(|ui| style(button.width(ui.available_width())).show(ui));
    if shown.inner {
        ui.copy_text(link.to_string());
    }
    let still_there = ui.rect_contains_pointer(shown.response.rect) || ui.memory(|memory| memory.focused().is_some());
    ui.data_mut(|data| data.insert_temp(Id::new(id), shown.inner || (copied && still_there)));
}
