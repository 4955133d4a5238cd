//! The move that the player is putting together: aimed at, typed, advised, or waiting to be confirmed.

use bevy_egui::egui::Ui;
use visavis_app::{Analyst, HINT_TIME};
use visavis_client::{Command, MatchView};
use visavis_rules::{Foul, Fouls, Keep, Move, Point};

use super::{Shown, Stage};
use crate::look::{
    Look,
    widgets::{self, Button, notice},
};

/// As in `20-20`.
const LONGEST_POINT: usize = 5;

#[derive(Default)]
pub(super) struct MoveInput {
    pub(super) keep: Keep,
    /// The keyboard's place on the board.
    pub(super) cursor: Option<Point>,
    /// A point's name, while it is being typed.
    typed: String,
    /// A move that has been clicked once, by a player who confirms their moves.
    unconfirmed: Option<Move>,
    /// The foul that the player has just tried to make.
    refused_foul: Option<Foul>,
    /// At work on a hint.
    adviser: Option<Analyst>,
}

impl MoveInput {
    pub(super) fn marked_point(&self) -> Option<Point> {
        self.unconfirmed.and_then(Move::point).or(self.cursor)
    }

    pub(super) fn refused_foul(&self) -> Option<&Foul> {
        self.refused_foul.as_ref()
    }

    pub(super) fn awaits_confirmation(&self) -> bool {
        self.unconfirmed.is_some()
    }

    pub(super) fn is_advising(&self) -> bool {
        self.adviser.is_some()
    }

    /// The position has changed.
    pub(super) fn start_turn(&mut self, view: &MatchView) {
        self.keep = view.game().dice().map_or(Keep::NONE, |dice| dice.kept());
        self.refused_foul = None;
        self.unconfirmed = None;
        self.adviser = None;
    }

    pub(super) fn cancel(&mut self) {
        self.cursor = None;
        self.unconfirmed = None;
        self.typed.clear();
    }

    /// With confirmation switched on, the first click only proposes the move.
    pub(super) fn choose(&mut self, ui: &Ui, mv: Move, shown: Shown<'_>) {
        let must_confirm = ui.preferences().confirm_moves && !matches!(mv, Move::Roll(_)) && shown.view.my_turn();
        if self.unconfirmed.take() != Some(mv) && must_confirm && shown.view.game().legal_moves().contains(&mv) {
            self.unconfirmed = Some(mv);
        } else {
            shown.send(Command::Play(mv));
        }
    }

    /// The client judges the move, and its refusal says why nothing happened.
    pub(super) fn place(&mut self, ui: &Ui, point: Point, shown: Shown<'_>) {
        let game = shown.view.game();
        self.refused_foul = None;
        if let Some(five) = game.five()
            && game.variant().fouls() == Some(Fouls::Blocked)
            && shown.view.my_turn()
            && five.forbidden().iter().any(|(forbidden, _)| *forbidden == point)
        {
            self.refused_foul = five.foul_at(point);
        }
        self.choose(ui, Move::Place(point), shown);
    }

    pub(super) fn confirm(&mut self, shown: Shown<'_>) {
        if let Some(mv) = self.unconfirmed.take() {
            shown.send(Command::Play(mv));
        }
    }

    pub(super) fn type_letter(&mut self, letter: char, view: &MatchView) {
        if self.typed.len() < LONGEST_POINT {
            self.typed.push(letter.to_ascii_lowercase());
        }
        self.cursor = point_named(&self.typed, view);
        self.unconfirmed = None;
    }

    pub(super) fn erase_letter(&mut self, view: &MatchView) {
        self.typed.pop();
        self.cursor = point_named(&self.typed, view);
    }

    pub(super) fn is_typing(&self) -> bool {
        !self.typed.is_empty()
    }

    /// Gives the typed point, or else the text that names none.
    pub(super) fn finish_typing(&mut self, view: &MatchView) -> Result<Point, String> {
        self.cursor = None;
        let typed = std::mem::take(&mut self.typed);
        point_named(&typed, view).ok_or(typed)
    }

    pub(super) fn ask_for_hint(&mut self, view: &MatchView, stage: &Stage<'_>) {
        let wake = stage.pace.waker();
        self.adviser = Some(Analyst::start(vec![view.game().clone()], HINT_TIME, move || wake()));
    }

    /// Gives the hint once it is ready, and sets it up so that Enter plays it.
    pub(super) fn take_hint(&mut self, view: &MatchView) -> Option<Move> {
        let adviser = self.adviser.take_if(|adviser| adviser.progress() >= 1.0)?;
        let best = adviser.get(0).filter(|_| view.my_turn())?.best;
        match best {
            Move::Place(point) => self.cursor = Some(point),
            Move::Roll(keep) => self.keep = keep,
            _ => {}
        }
        Some(best)
    }

    pub(super) fn show_notices(&mut self, ui: &mut Ui, shown: Shown<'_>) {
        if let Some(mv) = self.unconfirmed
            && shown.view.my_turn()
        {
            let what = ui.words().move_name(shown.view.game().variant(), mv);
            let answer = notice(ui, "notice-confirm", ui.colors().accent, |ui| {
                widgets::heading(ui, t!(ui, "confirm-move", what = what));
                widgets::button_row(ui, [(Button::new("confirm").primary(), true), (Button::new("cancel"), false)])
            });
            match answer {
                Some(true) => self.confirm(shown),
                Some(false) => self.unconfirmed = None,
                None => {}
            }
        }
        if self.is_typing() {
            notice(ui, "notice-typed", ui.colors().accent, |ui| {
                widgets::heading(ui, t!(ui, "typed-move", text = self.typed.as_str()))
            });
        }
    }
}

fn point_named(name: &str, view: &MatchView) -> Option<Point> {
    view.game().variant().parse_move(name).ok()?.point()
}
