//! The game's moves with their marks, and each variation under the move that it replaces.

use bevy_egui::egui::{Align, Frame, Margin, Rect, ScrollArea, Ui, vec2};
use visavis_analysis::{Review, Study, Tree};
use visavis_rules::Color;
use visavis_view::{MoveCell, MoveRow, move_rows};

use crate::{
    look::{Look, widgets},
    screens::move_cells::{self, Entry, ROW},
};

pub struct TreeList {
    rows: Vec<MoveRow>,
    /// The position, and the list's height at the time.
    scrolled_to: Option<(usize, f32)>,
}

/// One pass over the list.
struct Lister<'a> {
    tree: &'a Tree,
    review: &'a Review,
    study: &'a Study,
    /// Black's first.
    names: [String; 2],
    clicked: Option<usize>,
    current: Option<Rect>,
}

impl TreeList {
    pub fn new(study: &Study) -> Self {
        let plies = study.moves().iter().zip(1..).map(|(mv, position)| (*mv, study.position(position)));
        Self { rows: move_rows(study.position(0), plies), scrolled_to: None }
    }

    /// Gives the position whose move has been clicked.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, study: &Study, tree: &Tree, review: &Review) -> Option<usize> {
        let names = Color::BOTH.map(|color| ui.words().player(study.record(), color));
        let mut lister = Lister { tree, review, study, names, clicked: None, current: None };
        let wanted = Some((tree.current(), rect.height()));
        let must_scroll = std::mem::replace(&mut self.scrolled_to, wanted) != wanted;
        widgets::within(ui, "tree", rect, |ui| {
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
                let top = ui.cursor().with_max_y(ui.cursor().top() + ROW);
                let mut listed = 0;
                for row in &self.rows {
                    lister.show_row(ui, row);
                    let reached = row.iter().flatten().filter_map(|cell| cell.ply).max().map_or(listed, |ply| ply + 1);
                    for position in std::mem::replace(&mut listed, reached)..reached {
                        lister.show_variations(ui, position);
                    }
                }
                lister.show_variations(ui, study.moves().len());
                if must_scroll && let Some(current) = lister.current.or((tree.current() == 0).then_some(top)) {
                    ui.scroll_to_rect(current, Some(Align::Center));
                }
            })
        });
        lister.clicked
    }
}

impl Lister<'_> {
    fn entry<'a>(&'a self, cell: &'a MoveCell) -> Entry<'a> {
        let end = self.study.position(usize::MAX);
        let position = cell.ply.map(|ply| ply + 1);
        Entry {
            cell,
            kind: end.variant().kind(),
            name: &self.names[usize::from(end.role_of(Color::Black) != cell.role)],
            is_current: position == Some(self.tree.current()),
            severity: position.and_then(|position| self.review.fault_before(position)).map(|(_, severity)| severity),
        }
    }

    fn show_row(&mut self, ui: &mut Ui, row: &MoveRow) {
        let (rect, clicked) = move_cells::show_row(ui, row, |cell| self.entry(cell));
        self.clicked = clicked.map(|ply| ply + 1).or(self.clicked);
        if row.iter().flatten().any(|cell| self.entry(cell).is_current) {
            self.current = Some(rect);
        }
    }

    /// Those that start in this position of the game.
    fn show_variations(&mut self, ui: &mut Ui, position: usize) {
        let tree = self.tree;
        for first in tree.node(position).children.iter().filter(|child| !tree.is_played(**child)) {
            let frame = Frame::new().outer_margin(Margin { left: 12, right: 0, top: 2, bottom: 2 });
            let shown = frame.show(ui, |ui| ui.horizontal_wrapped(|ui| self.show_line(ui, *first))).response.rect;
            ui.painter().vline(shown.left() + 10.0, shown.y_range().shrink(2.0), (2.0, ui.colors().border));
        }
    }

    /// Other moves stand in brackets after the first, as in a book.
    fn show_line(&mut self, ui: &mut Ui, first: usize) {
        enum Part {
            Move(usize),
            After(usize),
            Bracket(&'static str),
        }
        let mut parts = vec![Part::After(first), Part::Move(first)];
        while let Some(part) = parts.pop() {
            match part {
                Part::Move(index) => self.show_move(ui, index),
                Part::Bracket(text) => widgets::hint(ui, text.to_owned()),
                Part::After(index) => {
                    let Some((&next, others)) = self.tree.node(index).children.split_first() else { continue };
                    parts.push(Part::After(next));
                    for &other in others.iter().rev() {
                        parts.extend([Part::Bracket(")"), Part::After(other), Part::Move(other), Part::Bracket("(")]);
                    }
                    parts.push(Part::Move(next));
                }
            }
        }
    }

    fn show_move(&mut self, ui: &mut Ui, index: usize) {
        let node = self.tree.node(index);
        let Some((parent, mv)) = node.origin else { return };
        let before = self.tree.node(parent);
        let cell = MoveCell::new(&before.game, mv, &node.game, index - 1, before.number);
        let entry = self.entry(&cell);
        let rect = ui.allocate_space(vec2(entry.width(ui), ROW)).1;
        let (is_clicked, is_current) = (entry.show(ui, rect, Some(format!("tried-{index}"))), entry.is_current);
        if is_clicked {
            self.clicked = Some(index);
        }
        if is_current {
            self.current = Some(rect);
        }
    }
}
