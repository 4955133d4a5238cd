//! The move that the player is putting together: aimed at, typed, advised, or waiting to be confirmed.

use bevy_egui::egui::Ui;
use visavis_bots::Analysis;
use visavis_cli::{Analyst, HINT_TIME};
use visavis_rules::{Color, Foul, Fouls, Keep, Move, Point};
use visavis_session::{Command, MatchView};
use visavis_view::Premove;

use super::{Shown, Stage};
use crate::{
    boards::{next_piece, sheet},
    look::{
        Look,
        widgets::{self, Button, notice},
    },
    screens::typed_move::TypedMove,
};

/// A piece that has been sent off. Its ghost stays until it has landed.
#[derive(Clone, Copy)]
struct Landing {
    point: Point,
    color: Color,
    /// The log's length before it.
    entries: u32,
}

#[derive(Default)]
pub(super) struct MoveInput {
    pub(super) keep: Keep,
    /// The keyboard's place on the board.
    pub(super) cursor: Option<Point>,
    /// Whether a hint has put it there, with which it goes.
    is_cursor_advice: bool,
    pub(super) premove: Premove,
    /// The player has taken an opening's third choice.
    pub(super) is_placing: bool,
    landing: Option<Landing>,
    typed: TypedMove,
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

    pub(super) fn ghosts(&mut self, view: &MatchView, is_moving: bool) -> Vec<(Point, Color)> {
        self.landing.take_if(|landing| landing.entries != view.entries && !is_moving);
        let premove = self.premove.point().map(|point| (point, view.color_of(view.near_seat())));
        premove.into_iter().chain(self.landing.map(|landing| (landing.point, landing.color))).collect()
    }

    /// The client has refused something.
    pub(super) fn take_refusal(&mut self) {
        self.landing = None;
    }

    fn send(&mut self, mv: Move, shown: Shown<'_>) {
        let view = shown.view;
        let is_expected = view.my_turn() && view.game().legal_moves().contains(&mv);
        let piece = mv.point().zip(next_piece(view.game())).filter(|_| is_expected);
        self.landing = piece.map(|(point, color)| Landing { point, color, entries: view.entries });
        shown.send(Command::Play(mv));
    }

    /// The position has changed.
    pub(super) fn start_turn(&mut self, view: &MatchView) {
        self.keep = view.game().dice().map_or(Keep::NONE, |dice| dice.kept());
        self.refused_foul = None;
        self.unconfirmed = None;
        self.adviser = None;
        self.is_placing = false;
        if std::mem::take(&mut self.is_cursor_advice) {
            self.cursor = None;
        }
    }

    pub(super) fn cancel(&mut self) {
        self.cursor = None;
        self.unconfirmed = None;
        self.typed = TypedMove::default();
        self.premove = Premove::default();
        self.refused_foul = None;
        self.landing = None;
    }

    /// With confirmation switched on, the first click only proposes the move.
    pub(super) fn choose(&mut self, ui: &Ui, mv: Move, shown: Shown<'_>) {
        let must_confirm = ui.preferences().confirm_moves && !matches!(mv, Move::Roll(_)) && shown.view.my_turn();
        if self.unconfirmed.take() != Some(mv) && must_confirm && shown.view.game().legal_moves().contains(&mv) {
            self.unconfirmed = Some(mv);
        } else {
            self.send(mv, shown);
        }
    }

    /// The client judges the move, and its refusal says why nothing happened.
    pub(super) fn place(&mut self, ui: &Ui, point: Point, shown: Shown<'_>) {
        let game = shown.view.game();
        let preferences = ui.preferences();
        if preferences.premoves && !preferences.confirm_moves && Premove::is_possible(shown.view) {
            return self.premove.set(point, shown.view);
        }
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
            self.send(mv, shown);
        }
    }

    pub(super) fn take_text(&mut self, ui: &Ui, text: &str, view: &MatchView) {
        self.typed.take_text(ui, text);
        if self.is_typing() {
            self.cursor = self.typed.point(view.game().variant());
            self.unconfirmed = None;
        }
    }

    pub(super) fn erase_letter(&mut self, view: &MatchView) {
        self.typed.erase_letter();
        self.cursor = self.typed.point(view.game().variant());
    }

    pub(super) fn is_typing(&self) -> bool {
        !self.typed.is_empty()
    }

    /// Gives the typed move, or else what to say.
    pub(super) fn finish_typing(&mut self, ui: &Ui, view: &MatchView) -> Result<Move, String> {
        self.cursor = None;
        self.typed.finish(ui, view.game().variant())
    }

    pub(super) fn ask_for_hint(&mut self, view: &MatchView, stage: &Stage<'_>) {
        let wake = stage.pace.waker();
        self.adviser = Some(Analyst::start(vec![view.game().clone()], HINT_TIME, move || wake()));
    }

    /// Gives the hint once it is ready, and sets it up so that Enter plays it.
    pub(super) fn take_hint(&mut self, ui: &Ui, view: &MatchView) -> Option<Analysis> {
        let adviser = self.adviser.take_if(|adviser| adviser.progress() >= 1.0)?;
        let analysis = adviser.get(0).filter(|_| view.my_turn())?;
        match analysis.best {
            Move::Place(point) => {
                self.cursor = Some(point);
                self.is_cursor_advice = true;
            }
            Move::Roll(keep) => self.keep = keep,
            Move::Score(row) => ui.memory_mut(|memory| memory.request_focus(sheet::row_id(row))),
            _ => {}
        }
        Some(analysis)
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
        self.typed.show(ui);
    }
}
