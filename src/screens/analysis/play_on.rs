//! Playing on from the position on the board. The computer answers each move, and the game becomes a variation.

use std::sync::mpsc::Receiver;

use bevy_egui::egui::Ui;
use rand::{SeedableRng, rngs::StdRng};
use visavis_analysis::{HINT_TIME, Tree};
use visavis_bots::{Level, Limit};
use visavis_rules::{Game, Move, Role};

use crate::{
    background::{arrived, in_background},
    look::{
        Look,
        widgets::{self, Button},
    },
    pace::Waker,
};

pub struct PlayOn {
    level: Level,
    /// The position that the computer has been asked about.
    asked: usize,
    answer: Option<Receiver<Option<Move>>>,
    waker: Waker,
}

pub fn role_to_move(game: &Game) -> Option<Role> {
    game.to_move().map(|color| game.role_of(color))
}

impl PlayOn {
    pub fn new(waker: Waker) -> Self {
        Self { level: Level::ALL[2], asked: 0, answer: None, waker }
    }

    /// Whoever was to move then has just done so.
    pub fn take_move(&mut self, mover: Option<Role>, tree: &Tree) {
        if role_to_move(tree.game()) != mover {
            self.ask(tree);
        }
    }

    fn ask(&mut self, tree: &Tree) {
        let (game, level) = (tree.game().clone(), self.level);
        self.asked = tree.current();
        self.answer = Some(in_background(&self.waker, move || {
            visavis_bots::choose(&game, level, &Limit::none().within(HINT_TIME), &mut StdRng::from_seed(rand::random()))
        }));
    }

    /// The computer waits while a piece `is_moving`.
    pub fn update(&mut self, tree: &mut Tree, is_moving: bool) {
        if self.asked != tree.current() {
            self.answer = None;
        }
        let mover = role_to_move(tree.game());
        if !is_moving
            && let Some(mv) = arrived(&mut self.answer).flatten()
            && tree.play(mv).is_ok()
            && role_to_move(tree.game()) == mover
        {
            self.ask(tree);
        }
    }

    /// Tells whether it goes on.
    pub fn show(&mut self, ui: &mut Ui, tree: &Tree) -> bool {
        widgets::notice(ui, "notice-play-on", ui.colors().accent, |ui| {
            let game = tree.game();
            widgets::heading(ui, t!(ui, "play-on-heading", level = self.level.number()));
            let levels = Level::ALL.map(|level| {
                let number = level.number();
                (Button::labeled(&format!("level-{number}"), number.to_string()).selected(level == self.level), level)
            });
            self.level = widgets::button_row(ui, levels).unwrap_or(self.level);
            match game.to_move() {
                Some(_) if self.answer.is_some() => widgets::body(ui, t!(ui, "thinking")),
                Some(color) => {
                    widgets::body(ui, t!(ui, "play-on-turn", side = ui.words().side(game.variant().kind(), color)))
                }
                None => widgets::body(ui, t!(ui, "result-over")),
            }
            let width = ui.available_width();
            if Button::new("play-on-switch")
                .enabled(game.to_move().is_some() && self.answer.is_none())
                .width(width)
                .show(ui)
            {
                self.ask(tree);
            }
            !Button::new("practice-stop").width(width).show(ui)
        })
    }
}
