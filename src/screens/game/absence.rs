//! What the player is told, and can do, while the other side is not there.

use bevy_egui::egui::Ui;
use visavis_client::{Command, Holder, Presence, Situation, now};
use visavis_net::{InviteError, Target};

use super::{Shown, Stage, remarks::Remarks};
use crate::{
    look::{
        Look,
        widgets::{self, Button},
    },
    screens::{join::PASTE_LIMIT, links},
    words::{self, Explain},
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
        let name = shown.peer_name();
        match absence {
            Presence::Here => return,
            Presence::Left => return widgets::heading(ui, t!(ui, "absence-left", name = name)),
            Presence::PutAside => {
                widgets::heading(ui, t!(ui, "absence-put-aside", name = name));
                widgets::hint(ui, t!(ui, "absence-put-aside-hint"));
            }
            Presence::RelayLost => {
                widgets::heading(ui, t!(ui, "absence-relay"));
                return widgets::hint(ui, t!(ui, "absence-relay-hint"));
            }
            Presence::Awaited => widgets::heading(ui, t!(ui, "absence-awaited", name = name)),
            Presence::Away { .. } if shown.view.verdict.is_some() => {
                return widgets::heading(ui, t!(ui, "absence-gone", name = name));
            }
            Presence::Away { since, claim_at } => {
                let away = now().since(since);
                stage.pace.wake_in(1002 - away % 1000);
                widgets::heading(ui, t!(ui, "absence-away", name = name, time = words::duration(away)));
                match claim_at.map(|at| at.since(now()).div_ceil(1000)) {
                    Some(seconds) if shown.view.is_called_off_by_absence() => {
                        widgets::hint(ui, t!(ui, "called-off-in", seconds = seconds));
                    }
                    Some(0) => {
                        widgets::hint(ui, t!(ui, "claim-or-wait"));
                        if Button::new("claim-win").primary().width(ui.available_width()).show(ui) {
                            shown.send(Command::ClaimWin);
                        }
                    }
                    Some(seconds) => widgets::hint(ui, t!(ui, "claim-in", seconds = seconds)),
                    None => {}
                }
            }
        }
        if shown.view.terms.timekeeper.is_some() {
            // Both come back to the relay, so nobody needs a new link.
        } else if let Some(invitation) = &situation.invitation {
            links::copy_invite(ui, invitation, visavis_net::Purpose::Join, Button::quiet);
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
