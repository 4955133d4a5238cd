//! What the player is told, and can do, while the other side is not there.

use bevy_egui::egui::Ui;
use visavis_client::now;
use visavis_protocol::{InviteError, Target};
use visavis_session::{Command, Holder, Presence, Situation};

use super::{Shown, Stage, remarks::Remarks};
use crate::{
    look::{
        Look,
        widgets::{self, Button},
    },
    screens::{join::PASTE_LIMIT, links},
    words::Explain,
};

#[derive(Default)]
pub(super) struct AbsenceCard {
    fresh_link: String,
}

impl AbsenceCard {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        situation: &Situation,
        absence: Presence,
        shown: Shown<'_>,
        remarks: &mut Remarks,
    ) {
        let Some(text) = ui.words().absence(absence, shown.peer_name(), shown.view, now()) else {
            return;
        };
        widgets::heading(ui, text.heading);
        if let Some(hint) = text.hint {
            widgets::hint(ui, hint);
        }
        if text.may_claim && Button::new("claim-win").primary().width(ui.available_width()).show(ui) {
            shown.send(Command::ClaimWin);
        }
        match absence {
            Presence::Away { since, .. } if shown.view.verdict.is_none() => {
                stage.pace.wake_in(1002 - now().since(since) % 1000);
            }
            Presence::PutAside | Presence::Awaited => {}
            _ => return,
        }
        if shown.view.terms.timekeeper.is_some() {
            // Both come back to the relay, so nobody needs a new link.
        } else if let Some(invitation) = &situation.invitation {
            links::copy_invite(ui, invitation, visavis_protocol::Purpose::Join, Button::quiet);
            if let Some(live) = shown.live
                && invitation.join.reach.is_some()
            {
                links::reply_field(ui, live);
            }
        } else if shown.view.holder != Holder::Spectator {
            if let Some(reply) = &situation.reply {
                links::copy_reply(ui, reply, Button::quiet);
            }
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
                    Err(error) => remarks.say(error.explain(ui.words()), stage.time),
                }
            }
        }
    }
}
