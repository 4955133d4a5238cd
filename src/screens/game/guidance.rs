//! Says in plain words what an opening asks for, and offers the moves that are not made on the board.

use bevy_egui::egui::Ui;
use visavis_i18n::Words;
use visavis_rules::{Color, Fouls, Move, Phase, Step};
use visavis_session::Command;

use super::Shown;
use crate::look::{
    Look,
    widgets::{self, Button, notice},
};

/// The player `is_placing` once they have taken an opening's third choice.
pub(super) fn show_guidance(ui: &mut Ui, shown: Shown<'_>, is_placing: &mut bool) {
    let view = shown.view;
    let game = view.game();
    let (Some(five), Some(color)) = (game.five(), game.to_move()) else {
        return;
    };
    let name = view.name_of(color).as_str();
    if let Some(ply) = view.plies.last().filter(|ply| ply.mv == Move::Pass) {
        notice(ui, "notice-pass", ui.colors().border, |ui| {
            widgets::heading(ui, t!(ui, "passed", name = view.name(ply.seat).as_str()))
        });
    }
    let chosen = match five.step() {
        Step::Play if view.my_turn() && game.variant().fouls() == Some(Fouls::Claim) && color == Color::White => {
            widgets::button_row(ui, [(Button::new("claim-foul"), Move::ClaimFoul), (Button::new("pass"), Move::Pass)])
        }
        Step::Play if view.my_turn() && game.variant().fouls().is_some() => {
            widgets::button_row(ui, [(Button::new("pass"), Move::Pass)])
        }
        Step::Play => None,
        step if !view.my_turn() => {
            notice(ui, "notice-opening", ui.colors().border, |ui| {
                widgets::body(ui, t!(ui, "opening-theirs", name = name, phase = step.phase().to_string()))
            });
            None
        }
        step => notice(ui, "notice-opening", ui.colors().accent, |ui| {
            let (instruction, explanation) = ui.words().opening_step(game, five, *is_placing);
            widgets::heading(ui, instruction);
            widgets::hint(ui, explanation);
            let colors =
                Color::BOTH.map(|color| (Button::new(&format!("take-{color}")).primary(), Move::Choose(color)));
            let chosen =
                if step.phase() == Phase::Choose && !*is_placing { widgets::button_row(ui, colors) } else { None };
            if let Some(id) = Words::third_choice(step) {
                *is_placing ^=
                    Button::new(if *is_placing { "cancel" } else { id }).width(ui.available_width()).show(ui);
            }
            chosen
        }),
    };
    if let Some(mv) = chosen {
        shown.send(Command::Play(mv));
    }
}
