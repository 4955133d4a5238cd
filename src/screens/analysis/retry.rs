//! Retrying one's mistakes: each position again, until a good move is found.

use bevy_egui::egui::Ui;
use visavis_analysis::{Review, Study, Tree, move_text};
use visavis_cli::Analyst;
use visavis_records::Record;
use visavis_rules::Move;

use crate::{
    look::{
        Look,
        widgets::{self, Button},
    },
    pace::Waker,
};

enum Attempt {
    Open,
    /// With the review of a game of that one move.
    Checking(Move, Box<Analyst>),
    Wrong(Move),
    Right(Move),
    Revealed,
}

pub struct Retry {
    /// In which the mistakes were made.
    positions: Vec<usize>,
    done: usize,
    attempt: Attempt,
}

impl Retry {
    pub fn start(positions: Vec<usize>, tree: &mut Tree) -> Option<Self> {
        tree.go_to(*positions.first()?);
        Some(Self { positions, done: 0, attempt: Attempt::Open })
    }

    fn position(&self) -> usize {
        self.positions[self.done]
    }

    pub fn is_answered(&self) -> bool {
        matches!(self.attempt, Attempt::Right(_) | Attempt::Revealed)
    }

    /// Tells whether the move, which must be legal, was an answer.
    pub fn take_move(&mut self, mv: Move, tree: &Tree, waker: Waker) -> bool {
        if self.is_answered() || tree.current() != self.position() {
            return false;
        }
        let study = Study::from(Record::new(tree.game().clone(), vec![mv]));
        let analyst = Analyst::start(&study, move || waker());
        self.attempt = Attempt::Checking(mv, Box::new(analyst));
        true
    }

    /// The dice are not thrown again, so there the board stays.
    fn put_on_board(&self, mv: Move, tree: &mut Tree) {
        tree.go_to(self.position());
        if tree.game().dice().is_none() {
            let _ = tree.play(mv);
        }
    }

    pub fn update(&mut self, tree: &mut Tree) {
        let Attempt::Checking(mv, ref mut analyst) = self.attempt else { return };
        analyst.update();
        if !analyst.review.is_done() {
            return;
        }
        if analyst.review.judgment(0).is_some_and(|judgment| judgment.severity.is_none()) {
            self.attempt = Attempt::Right(mv);
            self.put_on_board(mv, tree);
        } else {
            self.attempt = Attempt::Wrong(mv);
        }
    }

    /// Tells whether it goes on.
    pub fn show(&mut self, ui: &mut Ui, study: &Study, review: &Review, tree: &mut Tree) -> bool {
        let Some((judgment, _)) = review.fault_before(self.position() + 1) else { return false };
        let words = ui.words();
        let name = |mv| move_text(study.position(self.position()), mv, *words);
        let played = name(study.moves()[self.position()]);
        let text = match self.attempt {
            Attempt::Open => t!(ui, "retry-task", name = words.player(study.record(), judgment.by), what = played),
            Attempt::Checking(..) => t!(ui, "thinking"),
            Attempt::Wrong(mv) => t!(ui, "retry-wrong", what = name(mv)),
            Attempt::Right(mv) => t!(ui, "retry-right", what = name(mv)),
            Attempt::Revealed => t!(ui, "review-better", what = name(judgment.best)),
        };
        let is_last = self.done + 1 == self.positions.len();
        let outline = if matches!(self.attempt, Attempt::Right(_)) { ui.colors().success } else { ui.colors().accent };
        widgets::notice(ui, "notice-retry", outline, |ui| {
            widgets::heading(ui, t!(ui, "retry-count", number = self.done + 1, total = self.positions.len()));
            widgets::body(ui, text);
            let width = ui.available_width();
            if !self.is_answered() {
                if Button::new("retry-reveal").width(width).show(ui) {
                    self.attempt = Attempt::Revealed;
                    self.put_on_board(judgment.best, tree);
                }
            } else if !is_last && Button::new("retry-next").primary().width(width).show(ui) {
                self.done += 1;
                self.attempt = Attempt::Open;
                tree.go_to(self.position());
            }
            !Button::new("practice-stop").width(width).show(ui)
        })
    }
}
