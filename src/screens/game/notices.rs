//! What stands beside the board for a while: an opening's next step, an absence, a shared review.

use bevy_egui::egui::{Rect, ScrollArea, Ui};

use super::{GameScreen, Go, Shown, Stage, guidance::show_guidance};
use crate::{
    look::{
        Look, strips,
        widgets::{self, Button, notice},
    },
    screens::{countdown, lobby, queue, waiting},
};

impl GameScreen {
    /// Takes as much off the top of `room` as the notices need, but for `kept`.
    pub(super) fn show_notices(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        room: &mut Rect,
        kept: f32,
        shown: Shown<'_>,
    ) -> Option<Go> {
        let most = (room.height() - kept).max(0.0);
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
            deed = shown.lobby.blocks.iter().filter_map(|block| lobby::blocks::show(ui, block)).last();
            if let Some(knock) = &live.situation.knock {
                notice(ui, "notice-knock", ui.colors().accent, |ui| waiting::show_knock(ui, knock, live));
            }
        }
        let go = show_shared_review(ui, shown);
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
            show_guidance(ui, shown, &mut self.input.is_placing);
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

fn show_shared_review(ui: &mut Ui, shown: Shown<'_>) -> Option<Go> {
    shown.situation().filter(|situation| situation.review.theirs)?;
    notice(ui, "notice-shared", ui.colors().accent, |ui| {
        widgets::heading(ui, t!(ui, "shared-invited", name = shown.peer_name()));
        Button::new("shared-join").primary().width(ui.available_width()).show(ui).then(|| shown.review())
    })
}
