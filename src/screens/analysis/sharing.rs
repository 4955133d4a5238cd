//! Going through the game on one board with the opponent.

use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use visavis_analysis::Tree;
use visavis_protocol::ReviewLine;
use visavis_session::{Command, Event};
use visavis_view::broadcast::Mark;

use crate::{
    boards::marks::Marks,
    live::Live,
    look::widgets::{self, Button},
};

#[derive(Default)]
pub struct Sharing {
    pub is_on: bool,
    /// The shared board's line, as far as is known here.
    line: Option<ReviewLine>,
    /// While any step of one's own is on its way, what the client reports is out of date.
    unanswered: usize,
}

impl Sharing {
    /// Goes to the opponent's position, if they are there first.
    pub fn join(&mut self, tree: &mut Tree, marks: &mut Marks, live: &Live) {
        let review = &live.situation.review;
        if review.theirs {
            follow(&review.line, tree, marks);
        }
        self.is_on = true;
        self.line = None;
    }

    pub fn hear(&mut self, event: &Event, tree: &mut Tree, marks: &mut Marks) {
        let Event::Review { review, is_answer } = event else { return };
        self.unanswered = self.unanswered.saturating_sub(usize::from(*is_answer));
        if self.is_on
            && review.mine
            && self.unanswered == 0
            && self.line.as_ref().is_some_and(|line| *line != review.line)
        {
            follow(&review.line, tree, marks);
            self.line = Some(line_of(tree, marks));
        }
    }

    pub fn send_step(&mut self, tree: &Tree, marks: &Marks, live: &Live) {
        let line = Some(line_of(tree, marks));
        if self.is_on && self.line != line {
            self.line.clone_from(&line);
            self.unanswered += 1;
            live.send(Command::Review(line));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, tree: &mut Tree, marks: &mut Marks, live: &Live, name: &str) {
        let (text, button) = match (self.is_on, live.situation.review.theirs) {
            (true, true) => (Some(t!(ui, "shared-together", name = name)), Button::new("shared-leave").selected(true)),
            (true, false) => (Some(t!(ui, "shared-waiting", name = name)), Button::new("shared-leave").selected(true)),
            (false, true) => (Some(t!(ui, "shared-invited", name = name)), Button::new("shared-join").primary()),
            (false, false) => (None, Button::new("shared-start").enabled(live.situation.absence.is_none())),
        };
        if button.icon(icon::USERS).width(ui.available_width()).height(30.0).show(ui) {
            if self.is_on { self.is_on = false } else { self.join(tree, marks, live) }
        }
        if let Some(text) = text {
            widgets::hint(ui, text);
        }
    }
}

fn line_of(tree: &Tree, marks: &Marks) -> ReviewLine {
    ReviewLine { marks: marks.on(tree.game()).into_iter().map(|mark| [mark.from, mark.to]).collect(), ..tree.line() }
}

fn follow(line: &ReviewLine, tree: &mut Tree, marks: &mut Marks) {
    tree.go_along(line);
    marks.replace(tree.game(), line.marks.iter().map(|&[from, to]| Mark { from, to }).collect());
}
