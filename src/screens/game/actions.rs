//! The title, and the buttons that stay in their places.

use bevy_egui::egui::{Align, Align2, Layout, Rect, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;
use visavis_view::{
    Emphasis,
    game::{GameAction, GameContext, GameControl, GameExit},
};

use super::{Beside, GameScreen, Go, offers};
use crate::{
    live::Live,
    look::{
        Look, strips, theme,
        widgets::{self, Button},
    },
    screens::settings::Tab,
};

/// With the symbol of what it does, if that has one.
pub(super) fn button(control: &GameControl) -> Button {
    let symbol = match control.action {
        GameAction::Go(GameExit::Hint) => icon::LIGHTBULB,
        GameAction::Go(GameExit::Save) => icon::FLOPPY_DISK,
        GameAction::OpenGallery(false) => icon::CHECK_SQUARE,
        GameAction::OpenGallery(true) => icon::SQUARE,
        _ => return Button::from(control),
    };
    Button::from(control).icon(symbol)
}

/// Fills a row. Gives what has been clicked.
pub(super) fn row(ui: &mut Ui, controls: &[GameControl]) -> Option<GameAction> {
    widgets::button_row(ui, controls.iter().map(|control| (button(control), control.action)))
}

impl GameScreen {
    pub(super) fn show_title(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        cx: GameContext<'_>,
        lobby: &Beside,
        with_series: bool,
    ) -> Option<Go> {
        let setup = &cx.view.terms.setup;
        let head = rect.with_max_y(rect.top() + 28.0);
        let tools = &mut ui.new_child(UiBuilder::new().max_rect(head).layout(Layout::right_to_left(Align::Center)));
        let go = self.show_tools(tools, cx, lobby);
        let (name, font) = (cx.words.game_name(setup.variant.kind()), theme::strong(theme::HEADING));
        let width = rect.width() - tools.min_rect().width();
        widgets::paint_line(ui, head.left_center(), Align2::LEFT_CENTER, &name, font, ui.colors().text, width);
        let mut at = head.left_bottom() + vec2(0.0, 2.0);
        for line in [cx.words.setup_details(setup)].into_iter().chain(with_series.then(|| cx.standing())) {
            let font = theme::regular(theme::SMALL);
            widgets::paint_line(ui, at, Align2::LEFT_TOP, &line, font, ui.colors().muted, rect.width());
            at.y += 17.0;
        }
        go
    }

    /// From the right.
    fn show_tools(&mut self, ui: &mut Ui, cx: GameContext<'_>, lobby: &Beside) -> Option<Go> {
        ui.spacing_mut().item_spacing.x = 2.0;
        let leave = cx.leave_control();
        let mut action = Button::symbol(&leave.id, icon::SIGN_OUT).show(ui).then_some(leave.action);
        let mut go = Button::symbol("settings", icon::GEAR).show(ui).then_some(Go::Settings(Tab::General));
        for tool in cx.tools().iter().rev() {
            let symbol = match tool.action {
                GameAction::Go(GameExit::Rules) => icon::BOOK_OPEN,
                GameAction::Go(GameExit::HighScores) => icon::TROPHY,
                _ => icon::USERS,
            };
            if Button::symbol(&tool.id, symbol).show(ui) {
                action = Some(tool.action);
            }
        }
        if let Some(chat) = &lobby.chat
            && Button::symbol("lobby-chat", icon::CHATS).selected(chat.emphasis == Emphasis::Primary).show(ui)
        {
            go = Some(Go::InLobby(chat.action.clone()));
        }
        self.act(ui, action, cx);
        go
    }

    /// Those of a running game. They take their room off the foot of `column`.
    pub(super) fn show_buttons(&mut self, ui: &mut Ui, column: &mut Rect, cx: GameContext<'_>, live: &Live) {
        for (id, controls) in [("actions", cx.game_buttons()), ("study", cx.study_buttons(live.key))] {
            if !controls.is_empty() {
                let rect = strips::take_bottom(column, theme::CONTROL_HEIGHT);
                let action = widgets::within(ui, id, rect, |ui| show_fitted(ui, &controls));
                self.act(ui, action, cx);
            }
        }
        if cx.is_playing() && cx.is_networked() {
            let action = offers::show_in_place(ui, column, cx, self.model.last_answer(cx));
            self.act(ui, action, cx);
        }
    }
}

/// Each button gets room by its label's length, which differs between the languages.
fn show_fitted(ui: &mut Ui, controls: &[GameControl]) -> Option<GameAction> {
    let needs: Vec<f32> = controls.iter().map(|control| button(control).least_width(ui)).collect();
    let room = ui.available_width() - (controls.len() - 1) as f32 * theme::GAP;
    let stretch = room / needs.iter().sum::<f32>();
    let show = |ui: &mut Ui| {
        let clicked =
            controls.iter().zip(needs).filter(|(control, need)| button(control).width(need * stretch).show(ui));
        clicked.last().map(|(control, _)| control.action)
    };
    ui.horizontal(show).inner
}
