//! What the player is told, and can do, while the other side is not there.

use bevy_egui::egui::Ui;
use visavis_client::{Command, Holder, Presence, Situation, now};
use visavis_net::{InviteError, Target};

use super::{GameScreen, Shown, Stage};
use crate::{
    look::widgets::{self, Button},
    screens::{join::PASTE_LIMIT, links},
    words::{self, Explain},
};

impl GameScreen {
    pub(super) fn show_absence(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        situation: &Situation,
        absence: Presence,
        shown: Shown<'_>,
    ) {
        let name = shown.peer_name();
        match absence {
            Presence::Here => return,
            Presence::Left => return widgets::heading(ui, t!("absence-left", name = name)),
            Presence::PutAside => {
                widgets::heading(ui, t!("absence-put-aside", name = name));
                widgets::hint(ui, t!("absence-put-aside-hint"));
            }
            Presence::RelayLost => {
                widgets::heading(ui, t!("absence-relay"));
                return widgets::hint(ui, t!("absence-relay-hint"));
            }
            Presence::Awaited => widgets::heading(ui, t!("absence-awaited", name = name)),
            Presence::Away { .. } if shown.view.verdict.is_some() => {
                return widgets::heading(ui, t!("absence-gone", name = name));
            }
            Presence::Away { since, claim_at } => {
                let away = now().since(since);
                stage.pace.wake_in(1002 - away % 1000);
                widgets::heading(ui, t!("absence-away", name = name, time = words::duration(away)));
                match claim_at.map(|at| at.since(now()).div_ceil(1000)) {
                    Some(0) => {
                        widgets::hint(ui, t!("claim-or-wait"));
                        if Button::new("claim-win").primary().width(ui.available_width()).show(ui) {
                            shown.send(Command::ClaimWin);
                        }
                    }
                    Some(seconds) => widgets::hint(ui, t!("claim-in", seconds = seconds)),
                    None => {}
                }
            }
        }
        if shown.view.terms.timekeeper.is_some() {
            // Both come back to the relay, so nobody needs a new link.
        } else if let Some(invitation) = &situation.invitation {
            links::copy_invite(ui, invitation, visavis_net::Purpose::Join, Button::quiet);
            shown
                .live
                .into_iter()
                .filter(|_| invitation.join.reach.is_some())
                .for_each(|live| links::reply_field(ui, live));
        } else if shown.view.holder != Holder::Spectator {
            situation.reply.iter().for_each(|reply| links::copy_reply(ui, reply, Button::quiet));
            let width = ui.available_width();
            if widgets::link_field(ui, "fresh-link-field", &mut self.fresh_link, PASTE_LIMIT, width).submitted {
                match self
                    .fresh_link
                    .parse::<Target>()
                    .and_then(|target| target.invite().cloned().ok_or(InviteError::Mistyped))
                {
                    Ok(invite) => {
                        shown.send(Command::Redirect(invite));
                        self.fresh_link.clear();
                    }
                    Err(error) => self.remark(error.explain(), stage.time),
                }
            }
        }
    }
}
