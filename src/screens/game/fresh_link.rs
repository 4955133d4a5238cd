//! The ways back to an opponent in direct play whose address may have changed.

use bevy_egui::egui::Ui;
use visavis_protocol::{InviteError, Purpose, Target};
use visavis_session::{Command, Presence};
use visavis_view::game::GameContext;

use super::GameScreen;
use crate::{
    live::Live,
    look::{
        Look,
        widgets::{self, Button},
    },
    screens::{join::PASTE_LIMIT, links},
    words::Explain,
};

impl GameScreen {
    pub(super) fn show_fresh_link(&mut self, ui: &mut Ui, cx: GameContext<'_>, live: &Live) {
        let may_return = match live.situation.absence {
            Some(Presence::Away { .. }) => cx.view.verdict.is_none(),
            absence => matches!(absence, Some(Presence::PutAside | Presence::Awaited)),
        };
        // At a relay both come back there, so nobody needs a new link.
        if !may_return || cx.view.terms.timekeeper.is_some() || !cx.is_player() {
            return;
        }
        if let Some(invitation) = &live.situation.invitation {
            links::copy_invite(ui, invitation, Purpose::Join, Button::quiet);
            if invitation.join.reach.is_some() {
                links::reply_field(ui, live);
            }
            return;
        }
        if let Some(reply) = &live.situation.reply {
            links::copy_reply(ui, reply, Button::quiet);
        }
        if widgets::link_field(ui, "fresh-link-field", &mut self.fresh_link, PASTE_LIMIT, ui.available_width())
            .submitted
        {
            let target = self.fresh_link.parse::<Target>();
            match target.and_then(|target| target.invite().cloned().ok_or(InviteError::Mistyped)) {
                Ok(invite) => {
                    live.send(Command::Redirect(invite));
                    self.fresh_link.clear();
                }
                Err(error) => self.model.remarks.say(error.explain(ui.words()), cx.now),
            }
        }
    }
}
