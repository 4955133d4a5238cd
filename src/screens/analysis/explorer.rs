//! What the other games of a file have played from the position on the board.

use std::sync::{Arc, mpsc::Receiver};

use bevy_egui::egui::{Align2, Color32, Id, Rect, Sense, Ui, vec2};
use visavis_analysis::{Continuation, Database};
use visavis_bots::Limit;
use visavis_rules::{Game, Move};

use super::Subject;
use crate::{
    access,
    background::{arrived, in_background},
    look::{
        Look, theme,
        widgets::{self, Button, paint_caption},
    },
    pace::Waker,
    screens::move_cells::ROW,
};

/// The most frequent so many moves are listed.
const LISTED: usize = 6;

pub struct Explorer {
    database: Arc<Database>,
    /// Of the game on the board.
    number: usize,
    /// With what stops its search.
    asked: Option<(Game, Limit)>,
    awaited: Option<Receiver<Vec<Continuation>>>,
    found: Vec<Continuation>,
}

impl Explorer {
    pub fn new(database: Arc<Database>, number: usize) -> Self {
        Self { database, number, asked: None, awaited: None, found: Vec::new() }
    }

    /// Gives the game that has been chosen.
    pub fn show_neighbors(&self, ui: &mut Ui) -> Option<Subject> {
        let buttons = ["database-previous", "database-next"].into_iter().zip(self.database.neighbors(self.number));
        let buttons = buttons.map(|(id, number)| (Button::new(id).enabled(number.is_some()).height(28.0), number));
        Subject::in_database(&self.database, widgets::button_row(ui, buttons)??)
    }

    /// Gives the move that has been clicked.
    pub fn show(&mut self, ui: &mut Ui, game: &Game, waker: &Waker) -> Option<Move> {
        game.board()?;
        if self.asked.as_ref().is_none_or(|(asked, _)| asked != game) {
            let (database, position, limit) = (self.database.clone(), game.clone(), Limit::none());
            if let Some((_, earlier)) = self.asked.replace((game.clone(), limit.clone())) {
                earlier.stop();
            }
            self.found.clear();
            self.awaited = Some(in_background(waker, move || database.continuations(&position, &limit)));
        }
        if let Some(found) = arrived(&mut self.awaited) {
            self.found = found;
        }
        widgets::card(ui, ui.colors().panel, 6, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            widgets::hint(ui, t!(ui, "database-heading"));
            if self.found.is_empty() && self.awaited.is_none() {
                widgets::body(ui, t!(ui, "database-empty"));
            }
            self.found.iter().take(LISTED).filter_map(|continuation| show_row(ui, game, continuation)).last()
        })
    }
}

fn show_row(ui: &mut Ui, game: &Game, continuation: &Continuation) -> Option<Move> {
    let mv = Move::Place(continuation.point);
    let (id, name) = (format!("played-{}", game.variant().move_name(mv)), ui.words().move_name(game.variant(), mv));
    let rect = ui.allocate_space(vec2(ui.available_width(), ROW)).1;
    let response = ui.interact(rect, Id::new(&id), Sense::click());
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 6.0, ui.colors().raised);
    }
    let (left, ink) = (rect.left_center() + vec2(2.0, 0.0), ui.colors().text);
    paint_caption(ui, left, Align2::LEFT_CENTER, &name, theme::strong(13.0), ink, 34.0);
    let count = continuation.games.to_string();
    paint_caption(ui, left + vec2(82.0, 0.0), Align2::RIGHT_CENTER, &count, theme::regular(13.0), ink, 50.0);
    let decided = continuation.results.iter().sum::<u32>().max(1) as f32;
    let shares = continuation.results.map(|games| games as f32 / decided);
    show_results(ui, rect.with_min_x(left.x + 90.0).shrink2(vec2(0.0, 4.0)), shares);
    access::name(&response, false, || format!("{name}: {count}, {:?}", continuation.results));
    widgets::clicked(ui, &id, response).then_some(mv)
}

fn show_results(ui: &Ui, mut rest: Rect, shares: [f32; 3]) {
    let inks = [(Color32::BLACK, Color32::WHITE), (Color32::GRAY, Color32::BLACK), (Color32::WHITE, Color32::BLACK)];
    let width = rest.width();
    for (share, (fill, ink)) in shares.into_iter().zip(inks) {
        let part;
        (part, rest) = rest.split_left_right_at_x(rest.left() + share * width);
        ui.painter().rect_filled(part, 0.0, fill);
        if part.width() > 32.0 {
            let percent = t!(ui, "percent", count = (100.0 * share).round() as u8);
            ui.painter().text(part.center(), Align2::CENTER_CENTER, percent, theme::regular(11.5), ink);
        }
    }
}
