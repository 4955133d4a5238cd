//! What stands beside the board for a while.

use bevy_egui::egui::{Rect, ScrollArea, Ui};
use visavis_view::game::{GameAction, GameContext, GameNotice, next_second};

use super::{Beside, GameScreen, Go, Stage, actions};
use crate::{
    access,
    live::Live,
    look::{Look, strips, theme, widgets},
    screens::{lobby, waiting},
};

/// `more` draws below its buttons.
pub fn show(ui: &mut Ui, notice: GameNotice, more: impl FnOnce(&mut Ui)) -> Option<GameAction> {
    let id = format!("notice-{}", notice.id);
    let outline = if notice.needs_player { ui.colors().accent } else { ui.colors().border };
    let has_card = notice.has_words();
    let content = |ui: &mut Ui| {
        if let Some(heading) = notice.heading {
            widgets::heading(ui, heading);
        }
        if let Some(hint) = notice.hint {
            widgets::hint(ui, hint);
        }
        let action = notice.controls.iter().filter_map(|row| actions::row(ui, row)).last();
        more(ui);
        action
    };
    if has_card { widgets::notice(ui, &id, outline, content) } else { ui.push_id(id, content).inner }
}

impl GameScreen {
    /// Takes as much off the top of `room` as the notices need, but for `kept`.
    pub(super) fn show_notices(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        room: &mut Rect,
        kept: f32,
        cx: GameContext<'_>,
        live: Option<&Live>,
        lobby: &Beside,
    ) -> Option<Go> {
        let most = (room.height() - kept).max(0.0);
        let list = ScrollArea::vertical().max_height(most).auto_shrink([false, true]).min_scrolled_height(0.0);
        let listed =
            widgets::within(ui, "notices", *room, |ui| list.show(ui, |ui| self.list_notices(ui, cx, live, lobby)));
        if listed.content_size.y > 1.0 {
            strips::take_top(room, listed.content_size.y.min(most));
        }
        let remark_ends = self.model.remarks.get().and_then(|remark| remark.until);
        for change in
            [remark_ends, cx.situation.and_then(|situation| next_second(situation, cx.now))].into_iter().flatten()
        {
            stage.pace.wake_in(change.since(cx.now) + 2);
        }
        listed.inner
    }

    fn list_notices(&mut self, ui: &mut Ui, cx: GameContext<'_>, live: Option<&Live>, lobby: &Beside) -> Option<Go> {
        if let Some(live) = live {
            self.queue.show_beside_board(ui, live);
            if let Some(knock) = &live.situation.knock {
                widgets::notice(ui, "notice-knock", ui.colors().accent, |ui| waiting::show_knock(ui, knock, live));
            }
        }
        let click = lobby.blocks.iter().filter_map(|block| lobby::blocks::show(ui, block)).last();
        for notice in self.model.notices(cx).into_iter().chain(cx.chat_notices()) {
            let is_absence = notice.id == "absence";
            let action = show(ui, notice, |ui| {
                if is_absence && let Some(live) = live {
                    self.show_fresh_link(ui, cx, live);
                }
            });
            self.act(ui, action, cx);
        }
        self.keyboard.typed.show(ui);
        self.show_remark(ui, cx);
        click.map(|click| Go::InLobby(click.action))
    }

    fn show_remark(&mut self, ui: &mut Ui, cx: GameContext<'_>) {
        self.model.remarks.expire(cx.now);
        let Some(remark) = self.model.remarks.get() else { return };
        access::announce(ui, "remark", &remark.text);
        let colors = ui.colors();
        let (outline, ink) = match remark.until {
            Some(_) => (colors.border, colors.text),
            None => (colors.warning, colors.warning),
        };
        widgets::notice(ui, "notice-remark", outline, |ui| widgets::text(ui, &remark.text, theme::regular(13.5), ink));
    }
}
