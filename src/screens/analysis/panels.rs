//! The columns beside the analysis board. Where only one fits, it has tabs.

use bevy_egui::egui::{Align, Align2, Layout, Rect, ScrollArea, Ui, UiBuilder};
use egui_phosphor::regular as icon;
use visavis_analysis::AnalysisAction;

use super::{AnalysisScreen, Go};
use crate::{
    look::{
        Look, strips, theme,
        widgets::{self, Button},
    },
    probe,
    screens::{Online, cards, game::GameScreen, page::Page},
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Findings,
    Moves,
    Chat,
}

impl AnalysisScreen {
    pub(super) fn show_panels(
        &mut self,
        ui: &mut Ui,
        page: Page<'_>,
        mut first: Rect,
        second: Option<Rect>,
        mut friend: Option<&mut Online>,
    ) -> Option<Go> {
        let mut go = self.show_title(ui, strips::take_top(&mut first, 28.0));
        widgets::within(ui, "players", strips::take_top(&mut first, 44.0), |ui| self.show_players(ui));
        if let Some(explorer) = &self.explorer {
            let other =
                widgets::within(ui, "neighbors", strips::take_top(&mut first, 28.0), |ui| explorer.show_neighbors(ui));
            go = other.map(|subject| Go::ReviewInstead(Box::new(subject))).or(go);
        }
        let mut beside = second.unwrap_or(first);
        if let Some(friend) = &mut friend {
            if second.is_some() {
                let height = beside.height() * 0.35;
                friend.game.show_chat(ui, strips::take_bottom(&mut beside, height), &mut friend.live);
            }
            self.show_friend(ui, &mut beside, friend);
        }
        widgets::within(ui, "stepper", strips::take_bottom(&mut beside, 28.0), |ui| self.show_stepper(ui));
        if second.is_some() {
            go = self.show_findings(ui, first, page, 120.0).or(go);
            self.show_moves(ui, beside);
            return go;
        }
        self.show_tabs(ui, strips::take_top(&mut beside, 28.0), friend.as_ref().map(|friend| friend.live.unread));
        match (self.tab, friend) {
            (Tab::Moves, _) => self.show_moves(ui, beside),
            (Tab::Chat, Some(friend)) => friend.game.show_chat(ui, beside, &mut friend.live),
            _ => go = self.show_findings(ui, beside, page, 70.0).or(go),
        }
        go
    }

    fn show_title(&mut self, ui: &mut Ui, rect: Rect) -> Option<Go> {
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)));
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut go = Button::symbol("back", icon::SIGN_OUT).show(ui).then_some(Go::Back);
        if Button::symbol("save-title", icon::FLOPPY_DISK).show(ui) {
            go = Some(self.save());
        }
        if self.takes_comments && Button::symbol("comment-write", icon::NOTE_PENCIL).show(ui) {
            self.begin_comment(ui);
        }
        let is_toggled = Button::symbol("show-advice", icon::LIGHTBULB).selected(self.model.wants_advice()).show(ui);
        self.act(ui, is_toggled.then_some(AnalysisAction::ToggleAdvice));
        let room = rect.width() - ui.min_rect().width();
        let font = theme::strong(theme::HEADING);
        widgets::paint_line(
            ui,
            rect.left_center(),
            Align2::LEFT_CENTER,
            &t!(ui, "review"),
            font,
            ui.colors().text,
            room,
        );
        if self.model.review().is_done() {
            probe::note(ui, "review-done", rect);
        }
        go
    }

    /// `unread` counts the lines of a chat, if there is one.
    fn show_tabs(&mut self, ui: &mut Ui, rect: Rect, unread: Option<usize>) {
        let chat = unread.map(|count| match count {
            0 => Button::new("chat"),
            _ => Button::labeled("chat", t!(ui, "chat-unread", count = count)).primary(),
        });
        let mut tabs =
            vec![(Button::new("review").probed_as("findings"), Tab::Findings), (Button::new("moves"), Tab::Moves)];
        tabs.extend(chat.map(|chat| (chat, Tab::Chat)));
        let width = (rect.width() + 2.0) / tabs.len() as f32 - 2.0;
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
        ui.spacing_mut().item_spacing.x = 2.0;
        for (button, tab) in tabs {
            if button.selected(tab == self.tab).width(width).height(rect.height()).show(ui) {
                self.tab = tab;
            }
        }
    }

    /// Offers and the shared board, which take their room off the foot of `column`.
    fn show_friend(&mut self, ui: &mut Ui, column: &mut Rect, friend: &Online) {
        let live = &friend.live;
        let rect = column.with_min_y(column.bottom() - self.friend_height);
        let height = widgets::within(ui, "friend", rect, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            if let Some(view) = live.situation.view.as_ref()
                && self.may_share(live)
            {
                self.sharing.show(
                    ui,
                    &mut self.model.tree,
                    &mut self.marks,
                    live,
                    ui.preferences().opponent(view.peer_name()).as_str(),
                );
            }
            GameScreen::show_offer(ui, live);
            ui.min_rect().height()
        });
        strips::take_bottom(column, height);
        if (std::mem::replace(&mut self.friend_height, height) - height).abs() > 0.5 {
            ui.request_repaint();
        }
    }

    fn show_moves(&mut self, ui: &mut Ui, rect: Rect) {
        if let Some(index) = self.list.show(ui, rect, &self.subject.study, &self.model.tree, self.model.review()) {
            self.model.tree.go_to(index);
        }
    }

    fn show_findings(&mut self, ui: &mut Ui, mut rect: Rect, page: Page<'_>, graph_height: f32) -> Option<Go> {
        let study = &self.subject.study;
        if !study.moves().is_empty() && !self.model.is_practicing() {
            let frame = strips::take_top(&mut rect, graph_height);
            if let Some(position) =
                super::graph::show(ui, frame, self.model.review(), self.model.tree.line().played as usize)
            {
                self.model.tree.go_to(position);
            }
        }
        let list = ScrollArea::vertical().min_scrolled_height(0.0);
        let content = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 6.0;
            page.show_banner(ui);
            if let Some(notes) = ui.words().reading_notes(self.subject.study.record()) {
                widgets::hint(ui, notes);
            }
            let mut go = self.show_commentary(ui);
            self.show_cards(ui);
            self.show_position(ui);
            self.show_lines(ui);
            if !self.model.is_practicing() {
                let played =
                    self.explorer.as_mut().and_then(|explorer| explorer.show(ui, self.model.tree.game(), &self.waker));
                self.act(ui, played.map(AnalysisAction::Try));
                go = self.show_tools(ui).or(go);
            }
            let study = &self.subject.study;
            if !study.moves().is_empty() {
                widgets::hint(ui, ui.words().record_details(study.record(), study.outcome().as_ref()));
            }
            go
        };
        widgets::within(ui, "findings", rect, |ui| list.show(ui, content).inner)
    }

    fn show_tools(&mut self, ui: &mut Ui) -> Option<Go> {
        for tool in self.model.tools(*ui.words()) {
            let action = cards::show_row(ui, &[tool], 1.0);
            self.act(ui, action);
        }
        let game = self.model.tree.game();
        game.board()?;
        let edits = Button::new("edit-position").width(ui.available_width()).height(28.0).show(ui);
        edits.then(|| Go::Edit(Some(Box::new(game.clone()))))
    }
}
