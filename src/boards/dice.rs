//! Dice poker: ivory dice on felt.

use std::f32::consts::PI;

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Sense, Ui, pos2, vec2};
use visavis_rules::{Face, Keep, Move};
use visavis_view::DiceScene;

use super::{Motion, cube::Cube, motion::ease_out, sheet};
use crate::{
    access,
    canvas::{Canvas, Pose, Surface},
    look::{
        Look, theme,
        widgets::{self, Button},
    },
};

/// The dice's scene, and what the window adds to it.
pub struct DiceTable<'a> {
    pub scene: DiceScene<'a>,
    /// How far the latest throw has come, from 0 to 1.
    pub throw: f32,
    pub playable: bool,
}

impl<'a> DiceTable<'a> {
    /// As an onlooker sees it.
    pub fn new(scene: DiceScene<'a>, motion: &Motion) -> Self {
        Self { scene, throw: motion.throw(), playable: false }
    }
}

/// Draws the table. `keep` is the player's choice so far; a click on a row or the button gives a move.
pub fn show(ui: &mut Ui, canvas: &mut Canvas, felt: Rect, table: &DiceTable<'_>, keep: &mut Keep) -> Option<Move> {
    let unit = felt.width() / 100.0;
    let area = |left: f32, top: f32, right: f32, bottom: f32| {
        Rect::from_min_max(felt.min + vec2(left, top) * unit, felt.min + vec2(right, bottom) * unit)
    };
    canvas.surface(felt, theme::RADIUS, Surface::Felt);
    let scored = sheet::show(ui, canvas, area(10.0, 2.5, 90.0, 56.5), table);
    show_dice(ui, canvas, area(5.0, 66.5, 95.0, 89.5), table, keep);
    if let Some(turn) = table.scene.last_turn {
        let text = turn.text(table.scene.names[turn.color.index()], *ui.words());
        let line = area(3.0, 57.0, 97.0, 61.5);
        let font = theme::regular((unit * 2.6).round());
        widgets::paint_line(ui, line.center(), Align2::CENTER_CENTER, &text, font, theme::CHALK, line.width());
    }

    if table.throw >= 1.0
        && let Some(row) = table.scene.call()
    {
        let text = ui.words().get(&format!("call-{row}"));
        ui.painter().text(
            area(0.0, 61.5, 100.0, 67.0).center(),
            Align2::CENTER_CENTER,
            text,
            theme::strong((unit * 3.8).round()),
            Color32::from_rgb(255, 236, 170),
        );
    }
    let left = table.scene.dice.throws_left();
    let strip = area(28.0, 90.5, 72.0, 97.5);
    let mut rolled = false;
    if table.playable && left > 0 {
        let button =
            Button::labeled("dice-roll", t!(ui, "dice-roll", left = left)).primary().enabled(*keep != Keep::ALL);
        rolled = widgets::within(ui, "roll", strip, |ui| button.width(strip.width()).height(strip.height()).show(ui));
    } else if table.scene.to_move.is_some() {
        let text = if table.playable { t!(ui, "dice-must-score") } else { t!(ui, "dice-throws-left", left = left) };
        ui.painter().text(strip.center(), Align2::CENTER_CENTER, text, theme::strong(theme::BODY), theme::CHALK);
    }
    scored.map(Move::Score).or(rolled.then_some(Move::Roll(*keep)))
}

fn show_dice(ui: &Ui, canvas: &mut Canvas, band: Rect, table: &DiceTable<'_>, keep: &mut Keep) {
    let slot = band.width() / 5.0;
    let dice = table.scene.dice;
    let half = slot * 0.3;
    for die in 0..5 {
        let home = pos2(band.left() + (die as f32 + 0.5) * slot, band.top() + band.height() * 0.42);
        let Some(face) = dice.faces().map(|faces| faces[die]) else {
            canvas.outline(
                Rect::from_center_size(home, [2.0 * half; 2].into()),
                half * 0.34,
                2.0,
                Color32::from_black_alpha(90),
            );
            continue;
        };
        let choosing = table.playable && dice.throws_left() > 0;
        let area = Rect::from_center_size(home, vec2(slot, band.height()));
        let spoken = || ui.words().face(face);
        if choosing {
            let response = ui.interact(area, ui.id().with(("die", die)), Sense::CLICK);
            access::name(&response, keep.contains(die), spoken);
            if widgets::clicked(ui, &format!("die-{}", die + 1), response) {
                *keep = keep.toggled(die);
            }
        } else {
            access::label(ui, area, &spoken());
        }
        let kept = if choosing { *keep } else { dice.kept() }.contains(die);
        let caption = if kept {
            t!(ui, "dice-kept")
        } else if choosing {
            (die + 1).to_string()
        } else {
            String::new()
        };
        ui.painter().text(
            home + vec2(0.0, half * 1.8),
            Align2::CENTER_CENTER,
            caption,
            theme::strong((half * 0.36).round().max(12.0)),
            theme::CHALK,
        );
        if kept {
            canvas.outline(Rect::from_center_size(home, [2.8 * half; 2].into()), half * 0.5, half * 0.08, theme::GOLD);
            Cube::resting(Pose::resting(home, half), 0.0, face).draw(ui, canvas);
        } else {
            // Each die of each throw lands a little differently.
            let seed = (die * 7 + face as usize * 3 + usize::from(dice.throws_left()) * 11) as f32;
            let progress =
                if dice.kept().contains(die) { 1.0 } else { (table.throw * (1.25 - 0.06 * die as f32)).min(1.0) };
            draw_tumbling(ui, canvas, home, half, face, seed, progress);
        }
    }
}

fn draw_tumbling(ui: &Ui, canvas: &mut Canvas, home: Pos2, half: f32, face: Face, seed: f32, progress: f32) {
    let to_go = 1.0 - ease_out(progress);
    let lift = (progress * 3.0 * PI).cos().abs() * (1.0 - progress).powi(2);
    let center = home
        + vec2(0.25 * (seed * 1.7).sin() - 0.6, 1.2 + 0.5 * (seed * 3.1).cos()) * half * to_go
        + vec2(0.0, 0.1 * seed.cos() - 0.5 * lift) * half;
    let pose = Pose { center, radius: half * (1.0 + 0.2 * lift), lift, opacity: 1.0 };
    let spin = 0.26 * (seed * 2.3).sin() + to_go * 2.0 * (seed * 5.3).cos();
    Cube::resting(pose, spin, face)
        .rolling(-to_go * (9.0 + 2.0 * (seed * 0.9).sin()), 0.5 * (seed * 1.3).cos())
        .draw(ui, canvas);
}
