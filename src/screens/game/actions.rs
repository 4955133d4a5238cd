//! The buttons that are always there.

use bevy_egui::egui::{Align, Layout, Rect, Ui, UiBuilder};
use egui_phosphor::regular as icon;
use visavis_app::Study;
use visavis_client::{Ask, Command, OpenOffer};
use visavis_rules::Kind;

use super::{Dialog, GameScreen, Go, Shown, Stage};
use crate::{
    look::{
        strips, theme,
        widgets::{self, Button},
    },
    screens::settings::Tab,
};

impl GameScreen {
    /// The symbols beside the title. Also gives the width that they take.
    pub(super) fn show_tools(&mut self, ui: &mut Ui, rect: Rect, shown: Shown<'_>) -> (Option<Go>, f32) {
        let variant = shown.view.terms.setup.variant;
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)));
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut go = None;
        if Button::symbol("leave", icon::SIGN_OUT).show(ui) {
            match shown.live {
                None => go = Some(Go::Back),
                Some(_) if shown.is_playing() => self.dialog = Some(Dialog::Leave { exit: false }),
                Some(_) => go = Some(Go::Home),
            }
        }
        if Button::symbol("rules", icon::BOOK_OPEN).show(ui) {
            go = Some(Go::Rules(variant));
        }
        if Button::symbol("settings", icon::GEAR).show(ui) {
            go = Some(Go::Settings(Tab::General));
        }
        if variant.kind() == Kind::Dice && !shown.is_networked() && Button::symbol("high-scores", icon::TROPHY).show(ui)
        {
            go = Some(Go::Scores);
        }
        if shown.is_networked() && Button::symbol("spectators", icon::USERS).show(ui) {
            self.dialog = Some(Dialog::Spectators);
        }
        (go, ui.min_rect().width())
    }

    /// Takes a row off the bottom of `room`, except in a network game that is not over.
    pub(super) fn show_study_tools(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        room: &mut Rect,
        shown: Shown<'_>,
    ) -> Option<Go> {
        let view = shown.view;
        (view.is_local || view.verdict.is_some()).then_some(())?;
        let rect = strips::take_bottom(room, theme::CONTROL_HEIGHT);
        let (width, study) = ((rect.width() - theme::GAP) / 2.0, || Box::new(Study::from(view)));
        let show = |ui: &mut Ui| {
            let mut go = None;
            if !shown.is_playing() {
                go = Button::new("review").icon(icon::CHART_LINE).width(width).show(ui).then(|| Go::Review(study()));
            } else if Button::new("hint").icon(icon::LIGHTBULB).enabled(view.my_turn()).width(width).show(ui) {
                self.ask_for_hint(view, stage);
            }
            go.or(Button::new("save-go")
                .probed_as("save")
                .icon(icon::FLOPPY_DISK)
                .width(width)
                .show(ui)
                .then(|| Go::Save(study())))
        };
        widgets::within(ui, "study", rect, |ui| ui.horizontal(show).inner)
    }

    pub(super) fn show_actions(&mut self, ui: &mut Ui, rect: Rect, shown: Shown<'_>) {
        let view = shown.view;
        let unasked =
            |ask| shown.situation().is_some_and(|situation| !situation.offers.contains(&OpenOffer { ask, mine: true }));
        // Each button gets room by its label's length, which differs between the languages.
        let needs = [t!("take-back"), t!("draw"), t!("resign")]
            .map(|label| ui.painter().layout_no_wrap(label, theme::strong(13.5), theme::text()).size().x + 8.0);
        let [back, draw, resign] =
            needs.map(|need| (rect.width() - 2.0 * theme::GAP) * need / needs.iter().sum::<f32>());
        widgets::within(ui, "actions", rect, |ui| {
            ui.horizontal(|ui| {
                let local_dice = !shown.is_networked() && view.game().dice().is_some();
                if Button::new("take-back").enabled(view.may_take_back && unasked(Ask::Takeback)).width(back).show(ui) {
                    shown.send(Command::Offer(Ask::Takeback));
                }
                if local_dice {
                    if Button::new("new-game").width(draw + resign + theme::GAP).show(ui) {
                        match view.clocks {
                            Some(_) => self.dialog = Some(Dialog::NewGame),
                            None => shown.send(Command::Offer(Ask::Next(view.rematch))),
                        }
                    }
                    return;
                }
                if Button::new("draw").enabled(unasked(Ask::Draw) && !view.is_against_computer()).width(draw).show(ui) {
                    if shown.is_networked() {
                        shown.send(Command::Offer(Ask::Draw))
                    } else {
                        self.dialog = Some(Dialog::Draw)
                    }
                }
                if Button::new("resign").width(resign).show(ui) {
                    self.dialog = Some(Dialog::Resign);
                }
            });
        });
    }
}
