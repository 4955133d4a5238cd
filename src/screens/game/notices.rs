//! What stands beside the board for a while: offers, the result, an opening's next step, an absence.

use bevy_egui::egui::{Rect, ScrollArea, Ui};
use visavis_client::{Ask, Command, OpenOffer};

use super::{GameScreen, Go, Shown, Stage, guidance::show_guidance};
use crate::{
    look::{
        Look, strips,
        widgets::{self, Button, notice},
    },
    screens::{countdown, lobby, queue, waiting},
};

impl GameScreen {
    /// Takes as much off the top of `room` as the notices need.
    pub(super) fn show_notices(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        room: &mut Rect,
        shown: Shown<'_>,
    ) -> Option<Go> {
        let most = room.height() - if shown.is_networked() { 84.0 } else { 0.0 };
        let list = ScrollArea::vertical().max_height(most).auto_shrink([false, true]).min_scrolled_height(0.0);
        let listed =
            widgets::within(ui, "notices", *room, |ui| list.show(ui, |ui| self.list_notices(ui, stage, shown)));
        if listed.content_size.y > 1.0 {
            strips::take_top(room, listed.content_size.y.min(most));
        }
        listed.inner
    }

    fn list_notices(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, shown: Shown<'_>) -> Option<Go> {
        let view = shown.view;
        let mut deed = None;
        if let Some(live) = shown.live {
            if !shown.is_player() {
                queue::show_place(ui, stage, live);
            }
            self.queue.show_beside_board(ui, live);
            for offer in &live.situation.offers {
                show_offer(ui, *offer, shown);
            }
            deed = shown.lobby.blocks.iter().filter_map(|block| lobby::blocks::show(ui, block)).last();
            if let Some(knock) = &live.situation.knock {
                notice(ui, "notice-knock", ui.colors().accent, |ui| waiting::show_knock(ui, knock, live));
            }
        }
        let go = view.verdict.as_ref().and_then(|verdict| self.result.show(ui, verdict, shown));
        if let Some(situation) = shown.situation()
            && let Some(absence) = situation.notable_absence()
        {
            notice(ui, "notice-absence", ui.colors().border, |ui| {
                self.absence.show(ui, stage, situation, absence, shown, &mut self.remarks)
            });
        }
        if let Some(color) = view.game_after(self.moves.plies_shown(view)).forced_pass() {
            notice(ui, "notice-pass", ui.colors().border, |ui| {
                widgets::heading(ui, t!(ui, "forced-pass", name = view.name_of(color).as_str()))
            });
        }
        if self.moves.is_looking_back() && shown.live.is_some() && view.verdict.is_none() {
            let back = if shown.is_player() { Button::new("back-to-present") } else { Button::new("review-live") };
            if back.primary().width(ui.available_width()).show(ui) {
                self.moves.return_to_present();
            }
        } else if shown.live.is_some() && view.verdict.is_none() {
            show_guidance(ui, shown);
        }
        self.input.show_notices(ui, shown);
        // Last, so that they never push a button from under the pointer.
        if let Some(situation) = shown.situation() {
            countdown::show(ui, stage, situation, Some(view));
        }
        self.remarks.show(ui, stage.time);
        go.or(deed.map(|click| Go::Deed(click.deed)))
    }
}

fn show_offer(ui: &mut Ui, offer: OpenOffer, shown: Shown<'_>) {
    let (heading, terms) = ui.words().offer(offer, shown.peer_name(), shown.view);
    let id = match offer.ask {
        _ if offer.mine => return notice(ui, "notice-asked", ui.colors().border, |ui| widgets::hint(ui, heading)),
        Ask::Draw => "notice-draw",
        Ask::Takeback => "notice-takeback",
        Ask::Next(_) => "notice-rematch",
    };
    notice(ui, id, ui.colors().accent, |ui| {
        widgets::heading(ui, heading);
        if let Some(terms) = terms {
            widgets::hint(ui, terms);
        }
        if let Some(accept) =
            widgets::button_row(ui, [(Button::new("accept").primary(), true), (Button::new("decline"), false)])
        {
            shown.send(Command::Answer { ask: Some(offer.ask), accept });
        }
    });
}
