//! The links that players send each other: the host's invite, and the reply of a guest who cannot get through.

use bevy_egui::egui::{Align2, Color32, Id, Mesh, Rect, Sense, Ui, emath::GuiRounding, vec2};
use egui_phosphor::regular as icon;
use visavis_protocol::{Obstacle, Purpose, Reach, Reply};
use visavis_session::{Command, Invitation, WebReach};
use visavis_view::Qr;

use super::join::PASTE_LIMIT;
use crate::{
    live::Live,
    look::{
        Look, theme,
        widgets::{self, Button},
    },
    probe,
    words::Explain,
};

const QR_SIDE: f32 = 228.0;

/// One link serves a browser and the program. A switch turns it into the one for spectators.
pub fn show_invitation(ui: &mut Ui, invitation: &Invitation, live: &Live) {
    let id = Id::new(("for-spectators", invitation.watch.to_string()));
    let mut is_for_spectators = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let purpose = if is_for_spectators { Purpose::Watch } else { Purpose::Join };
    let is_unreachable = invitation.web_reach() == Some(WebReach::Unreachable);
    widgets::card(ui, if is_unreachable { ui.colors().warning } else { ui.colors().panel }, 16, |ui| {
        let link = invitation.link(purpose);
        let has_qr = invitation.web.is_some() && !ui.preferences().streamer_mode;
        let is_wide = ui.available_width() > 2.0 * QR_SIDE;
        let mut words = |ui: &mut Ui| {
            widgets::heading(ui, t!(ui, "invite-send"));
            show_link(ui, &link);
            copy_invite(ui, invitation, purpose, |button| button.primary().height(44.0));
            widgets::switch(ui, "invite-for-spectators", &mut is_for_spectators);
            if let Some(code) = invitation.code.filter(|_| purpose == Purpose::Join) {
                let shown =
                    if ui.preferences().streamer_mode { "•••-•••".to_owned() } else { code.to_string() };
                widgets::hint(ui, t!(ui, "room-code"));
                widgets::text(ui, shown, theme::strong(34.0), ui.colors().accent);
            }
            if invitation.web.is_some() {
                widgets::hint(ui, t!(ui, "invite-one-link"));
            }
        };
        if has_qr && is_wide {
            ui.horizontal_top(|ui| {
                let square = ui.allocate_space(vec2(QR_SIDE, QR_SIDE)).1;
                paint_qr(ui, &link, square);
                ui.add_space(theme::GAP);
                ui.vertical(words);
            });
        } else {
            if has_qr {
                let row = ui.allocate_space(vec2(ui.available_width(), QR_SIDE)).1;
                paint_qr(ui, &link, row);
            }
            words(ui);
        }
        for line in describe_reach(ui, invitation, live) {
            widgets::body(ui, line);
        }
    });
    ui.data_mut(|data| data.insert_temp(id, is_for_spectators));
    if invitation.join.reach.is_some() && invitation.code.is_none() {
        let situation = &live.situation;
        widgets::card(ui, situation.obstacle.map_or(ui.colors().panel, |_| ui.colors().warning), 16, |ui| {
            match situation.obstacle {
                Some(obstacle) => show_obstacle(ui, obstacle),
                None if situation.calling_back => widgets::heading(ui, t!(ui, "reply-calling")),
                None => widgets::heading(ui, t!(ui, "reply-paste")),
            }
            reply_field(ui, live);
        });
    }
}

/// For a browser, and for the program where that is another matter.
fn describe_reach(ui: &Ui, invitation: &Invitation, live: &Live) -> Vec<String> {
    let browser = invitation.web_reach().map(|reach| t!(ui, "web-reach", reach = reach.to_string()));
    let program = match invitation.code {
        Some(_) if invitation.join.detour.is_some() => t!(ui, "room-code-both-hint"),
        Some(_) => t!(ui, "room-code-hint"),
        None => audience(ui, invitation, live),
    };
    let says_more = invitation.web_reach() != Some(WebReach::Computer);
    browser.into_iter().chain(says_more.then_some(program)).collect()
}

/// In the middle of `room`, and smaller if its modules cannot be whole pixels otherwise.
pub fn paint_qr(ui: &Ui, link: &str, room: Rect) {
    let Some(qr) = Qr::new(link) else { return };
    let pixel = 1.0 / ui.pixels_per_point();
    let module = (room.size().min_elem() / qr.side as f32 / pixel).floor().max(1.0) * pixel;
    let side = module * qr.side as f32;
    let corner = (room.center() - vec2(side, side) / 2.0).round_to_pixels(ui.pixels_per_point());
    let square = Rect::from_min_size(corner, vec2(side, side));
    // A mesh has no soft edges, which would show as lines between the modules.
    let mut mesh = Mesh::default();
    for [column, row] in qr.dark {
        let at = corner + vec2(column as f32, row as f32) * module;
        mesh.add_colored_rect(Rect::from_min_size(at, vec2(module, module)), Color32::BLACK);
    }
    ui.painter().rect_filled(square, 6.0, Color32::WHITE);
    ui.painter().add(mesh);
    probe::note(ui, "qr", square);
}

/// Who can reach the game.
fn audience(ui: &Ui, invitation: &Invitation, live: &Live) -> String {
    let address = invitation.address.to_string();
    match invitation.join.reach {
        _ if live.is_on_loopback => t!(ui, "reach-computer"),
        _ if invitation.address.ip().is_loopback() => t!(ui, "reach-offline"),
        None if ui.preferences().streamer_mode => t!(ui, "reach-near"),
        None if invitation.listed => t!(ui, "reach-listed", address = address),
        None => t!(ui, "reach-unlisted", address = address),
        Some(Reach::Open) => t!(ui, "reach-open"),
        Some(Reach::Mapped) => t!(ui, "reach-mapped"),
        Some(Reach::Filtered) => t!(ui, "reach-filtered"),
        Some(Reach::Shifting | Reach::Carrier) => t!(ui, "reach-doubtful"),
        Some(Reach::Blocked) => t!(ui, "reach-blocked"),
        Some(Reach::Unknown) => t!(ui, "reach-unknown"),
    }
}

pub fn show_reply(ui: &mut Ui, reply: &Reply, obstacle: Option<Obstacle>) {
    widgets::card(ui, ui.colors().panel, 16, |ui| {
        widgets::heading(ui, t!(ui, "reply-send"));
        widgets::body(ui, t!(ui, "reply-why"));
        show_link(ui, reply);
        copy_reply(ui, reply, |button| button.primary().height(44.0));
        widgets::hint(ui, t!(ui, "reply-then"));
    });
    if let Some(obstacle) = obstacle {
        widgets::card(ui, ui.colors().warning, 16, |ui| show_obstacle(ui, obstacle));
    }
}

fn show_obstacle(ui: &mut Ui, obstacle: Obstacle) {
    widgets::warning(ui, &obstacle.explain(ui.words()));
    widgets::body(
        ui,
        if matches!(obstacle, Obstacle::Blocked(_)) { t!(ui, "remedy-network") } else { t!(ui, "remedy-relay") },
    );
}

/// Takes a reply link as soon as it is pasted.
pub fn reply_field(ui: &mut Ui, live: &Live) {
    let id = Id::new("reply-text");
    let width = ui.available_width();
    let mut text: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    widgets::link_field(ui, "reply-field", &mut text, PASTE_LIMIT, width);
    match (!text.trim().is_empty()).then(|| text.parse::<Reply>()) {
        Some(Ok(reply)) => {
            live.send(Command::CallBack(reply));
            text.clear();
        }
        Some(Err(error)) => widgets::warning(ui, &error.explain(ui.words())),
        None => {}
    }
    ui.data_mut(|data| data.insert_temp(id, text));
}

/// As much of it as fits a line. Nobody reads a link.
fn show_link(ui: &mut Ui, link: &impl ToString) {
    if ui.preferences().streamer_mode {
        return widgets::hint(ui, t!(ui, "link-hidden"));
    }
    let rect = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover()).0;
    widgets::paint_line(
        ui,
        rect.left_center(),
        Align2::LEFT_CENTER,
        &link.to_string(),
        theme::regular(13.0),
        ui.colors().muted,
        rect.width(),
    );
}

pub fn copy_invite(ui: &mut Ui, invitation: &Invitation, purpose: Purpose, style: impl FnOnce(Button) -> Button) {
    let id = if purpose == Purpose::Join { "invite-copy" } else { "invite-copy-watch" };
    copy_button(ui, id, &invitation.link(purpose), invitation.reveals_address(), style);
}

pub fn copy_reply(ui: &mut Ui, reply: &Reply, style: impl FnOnce(Button) -> Button) {
    copy_button(ui, "reply-copy", reply, true, style);
}

/// Copies something, and says so until the pointer moves away. Streamer mode asks first if it holds the player's address.
pub fn copy_button(
    ui: &mut Ui,
    id: &str,
    text: &impl ToString,
    has_address: bool,
    style: impl FnOnce(Button) -> Button,
) {
    let (copied, mut asking) = ui.data(|data| data.get_temp(Id::new(id))).unwrap_or((false, false));
    let button = if copied {
        Button::labeled(id, t!(ui, "invite-copied")).icon(icon::CHECK)
    } else {
        Button::new(id).icon(icon::COPY)
    };
    let shown = ui.scope(|ui| style(button.width(ui.available_width())).show(ui));
    let must_ask = has_address && ui.preferences().streamer_mode;
    let answer = asking.then(|| ask_before_revealing(ui, t!(ui, "reveal-copy"))).flatten();
    asking = (asking && answer.is_none()) || (shown.inner && must_ask);
    let copies = answer == Some(true) || (shown.inner && !must_ask);
    if copies {
        ui.copy_text(text.to_string());
    }
    let still_there = ui.rect_contains_pointer(shown.response.rect) || ui.memory(|memory| memory.focused().is_some());
    ui.data_mut(|data| data.insert_temp(Id::new(id), (copies || (copied && still_there), asking)));
}

/// Gives the answer, once there is one.
pub fn ask_before_revealing(ui: &Ui, explanation: String) -> Option<bool> {
    let mut answer = None;
    let dismissed = widgets::dialog(ui, "reveal-dialog", 420.0, |ui| {
        widgets::text(ui, t!(ui, "reveal-title"), theme::strong(20.0), ui.colors().text);
        widgets::body(ui, explanation);
        widgets::hint(ui, t!(ui, "reveal-hint"));
        answer =
            widgets::button_row(ui, [(Button::new("cancel").primary(), false), (Button::new("reveal-confirm"), true)]);
    });
    answer.or(dismissed.then_some(false))
}
