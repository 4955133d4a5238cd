//! The entries of a move list, beside a game and on the analysis board.

use bevy_egui::egui::{Align2, Color32, Id, Rect, Sense, Ui, vec2};
use visavis_analysis::Severity;
use visavis_rules::Kind;
use visavis_view::{MoveCell, MoveLabel, MoveRow};

use crate::{
    access,
    boards::miniature,
    look::{Look, theme, widgets},
};

pub const ROW: f32 = 25.0;

const NUMBER_WIDTH: f32 = 25.0;
const PIECE_WIDTH: f32 = 17.0;

pub fn severity_color(ui: &Ui, severity: Severity) -> Color32 {
    match severity {
        Severity::Inaccuracy => ui.colors().opponent,
        Severity::Mistake => ui.colors().accent,
        Severity::Blunder => ui.colors().warning,
    }
}

/// One entry, and how it is to look.
pub struct Entry<'a> {
    pub cell: &'a MoveCell,
    pub kind: Kind,
    /// Its player's.
    pub name: &'a str,
    pub is_current: bool,
    pub severity: Option<Severity>,
}

impl Entry<'_> {
    fn text(&self, ui: &Ui) -> String {
        self.cell.text(self.name, *ui.words()) + self.severity.map_or("", Severity::mark)
    }

    /// An offered stone has neither a number nor a piece before it.
    fn indent(&self) -> f32 {
        match (&self.cell.label, self.kind) {
            (MoveLabel::Offer(_), _) => 6.0,
            (_, Kind::Dice) => NUMBER_WIDTH + 4.0,
            _ => NUMBER_WIDTH + PIECE_WIDTH + 4.0,
        }
    }

    pub fn width(&self, ui: &Ui) -> f32 {
        self.indent()
            + ui.painter().layout_no_wrap(self.text(ui), theme::regular(13.5), ui.colors().text).size().x
            + 4.0
    }

    /// Tells whether it was clicked. Only one with a `name_in_probe` can be.
    pub fn show(&self, ui: &Ui, rect: Rect, name_in_probe: Option<String>) -> bool {
        if !ui.is_rect_visible(rect) {
            return false;
        }
        let cell = self.cell;
        let text = self.text(ui);
        let response = name_in_probe.as_ref().map(|id| ui.interact(rect, Id::new(id), Sense::CLICK));
        if self.is_current || response.as_ref().is_some_and(|response| response.hovered()) {
            let fill = if self.is_current { ui.colors().raised } else { ui.colors().panel };
            ui.painter().rect_filled(rect.shrink(1.0), 6.0, fill);
        }
        let at = |right: f32| rect.left_center() + vec2(right, 0.0);
        if let Some(number) = cell.number {
            ui.painter().text(
                at(NUMBER_WIDTH - 2.0),
                Align2::RIGHT_CENTER,
                number,
                theme::regular(11.5),
                ui.colors().muted,
            );
        }
        if !matches!(cell.label, MoveLabel::Offer(_)) {
            miniature::draw_piece(ui, self.kind, cell.color, at(NUMBER_WIDTH + PIECE_WIDTH / 2.0), 5.5);
        }
        let usual = if cell.number.is_some() { ui.colors().text } else { ui.colors().muted };
        let ink = self.severity.map_or(usual, |severity| severity_color(ui, severity));
        let room = rect.width() - self.indent();
        widgets::paint_caption(ui, at(self.indent()), Align2::LEFT_CENTER, &text, theme::regular(13.5), ink, room);
        let spoken = || {
            let number = cell.number.map_or(String::new(), |number| format!("{number}, "));
            format!("{number}{}, {text}", ui.words().side(self.kind, cell.color))
        };
        let Some((id, response)) = name_in_probe.zip(response) else {
            access::label(ui, rect, &spoken());
            return false;
        };
        access::name(&response, self.is_current, spoken);
        widgets::clicked(ui, &id, response)
    }
}

/// Gives the row's place, and the index of the move that was clicked.
pub fn show_row<'a>(ui: &mut Ui, row: &'a MoveRow, entry: impl Fn(&'a MoveCell) -> Entry<'a>) -> (Rect, Option<usize>) {
    let line = ui.allocate_space(vec2(ui.available_width(), ROW)).1;
    let size = vec2(line.width() / row.len() as f32, ROW);
    let mut clicked = None;
    for (index, cell) in row.iter().enumerate().filter_map(|(index, cell)| Some((index, cell.as_ref()?))) {
        let rect = Rect::from_min_size(line.min + vec2(index as f32 * size.x, 0.0), size);
        if entry(cell).show(ui, rect, cell.ply.map(|ply| format!("ply-{ply}"))) {
            clicked = cell.ply;
        }
    }
    (line, clicked)
}
