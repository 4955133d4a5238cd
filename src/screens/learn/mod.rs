//! Lessons and puzzles. `visavis-analysis` says what they show.

mod board;
mod overview;

use std::time::Instant;

use bevy_egui::egui::{Rect, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_analysis::learn::{LearnAction, LearnExit, LearnOutput, LearnPlace, LearningBoard, MOVE_PAUSE, Trainer};
use visavis_client::now;
use visavis_view::{Progress, day_of};

use super::{Go, Stage, cards, game::layout::Layout, page::Page, tiles::GameTile, typed_move::TypedMove};
use crate::{
    access,
    boards::Motion,
    look::{
        Look, theme,
        widgets::{self, Button},
    },
};

pub struct LearnScreen {
    pub trainer: Trainer,
    tiles: Vec<GameTile>,
    motion: Motion,
    typed: TypedMove,
    /// About a typed move.
    complaint: Option<String>,
    last_action: Instant,
    /// For the shell to store and to sound.
    pub outputs: Vec<LearnOutput>,
}

impl LearnScreen {
    pub fn new(place: LearnPlace, progress: Progress) -> Self {
        Self {
            trainer: Trainer::new(place, progress, day_of(now())),
            tiles: GameTile::all(),
            motion: Motion::default(),
            typed: TypedMove::default(),
            complaint: None,
            last_action: Instant::now(),
            outputs: Vec::new(),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, page: Page<'_>) -> Option<Go> {
        let action = if self.trainer.board().is_some() {
            self.show_exercise(ui, stage, page)
        } else {
            self.show_overview(ui, stage, page)
        };
        let action = action.or_else(|| self.await_next_move(stage))?;
        stage.pace.animate();
        if matches!(action, LearnAction::Open(_)) {
            // Another position is set up, and not played to.
            self.motion = Motion::default();
        }
        (self.trainer.today, self.last_action, self.complaint) = (day_of(now()), Instant::now(), None);
        let mut output = self.trainer.act(action, *ui.words());
        let exit = output.exit.take();
        self.outputs.push(output);
        Some(match exit? {
            LearnExit::Leave => Go::Back,
            LearnExit::Analyze(record) => Go::Review(Box::new((*record).into())),
            LearnExit::Play(kind, level) => Go::PlayComputer(kind, level),
        })
    }

    fn await_next_move(&self, stage: &mut Stage<'_>) -> Option<LearnAction> {
        if !self.trainer.board().is_some_and(LearningBoard::is_playing_out) {
            return None;
        }
        let left = MOVE_PAUSE.saturating_sub(self.last_action.elapsed());
        stage.pace.wake_in(left.as_millis() as u32 + 1);
        left.is_zero().then_some(LearnAction::Advance)
    }

    fn show_exercise(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, page: Page<'_>) -> Option<LearnAction> {
        let Layout { board, first, .. } = Layout::of(ui, false);
        let column = first.with_min_y(board.top().max(first.top()));
        let beside = widgets::within(ui, "exercise", column, |ui| self.show_column(ui, page));
        let keys = self.take_keys(ui);
        self.show_board(ui, stage, board).or(beside).or(keys)
    }

    fn show_column(&self, ui: &mut Ui, page: Page<'_>) -> Option<LearnAction> {
        let (title, details) = self.trainer.heading(*ui.words());
        let goes_back = Button::new("back").icon(icon::ARROW_LEFT).show(ui);
        widgets::text(ui, title, theme::strong(22.0), ui.colors().text);
        widgets::hint(ui, details);
        if let Some(share) = self.trainer.share_done() {
            let bar = ui.allocate_exact_size(vec2(ui.available_width(), 5.0), Sense::hover()).0;
            ui.painter().rect_filled(bar, 3.0, ui.colors().raised);
            ui.painter().rect_filled(
                Rect::from_min_size(bar.min, vec2(bar.width() * share, 5.0)),
                3.0,
                ui.colors().accent,
            );
        }
        let card = self.trainer.card(*ui.words())?;
        access::announce(ui, "exercise", &format!("{} {}", card.heading, card.lines.join(" ")));
        let content = |ui: &mut Ui| {
            page.show_banner(ui);
            let action = cards::show(ui, card, 1.2);
            self.typed.show(ui);
            if let Some(complaint) = &self.complaint {
                widgets::warning(ui, complaint);
            }
            action
        };
        ScrollArea::vertical().show(ui, content).inner.or(goes_back.then_some(LearnAction::Back))
    }
}
