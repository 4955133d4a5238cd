//! Setting up a position, stone by stone or from the clipboard.

use std::collections::BTreeMap;

use bevy_egui::egui::{Event, Key, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use visavis_records::{Format, Hints, ReadingNote, Record};
use visavis_rules::{Color, Game, Kind, Move, Opening, Options, Point, Variant};
use visavis_view::Scene;

use super::{Go, Stage, game::layout::Layout, typed_move::TypedMove};
use crate::{
    access,
    boards::{self, Drawing, Grid, Motion},
    look::{
        Look, strips, theme,
        widgets::{self, Button},
    },
    words::{Explain, Words},
};

/// Fewer moves may be legal Reversi by chance.
const CLEAR_GAME: usize = 4;

/// The first game of a text in any format. One that does not name its game is taken for `like`, if it can be.
pub fn read_pasted(text: &str, like: Variant, words: Words) -> Result<Record, String> {
    let read = |hints: Hints| {
        let entries = visavis_records::read_text(text, &hints).map_err(|error| error.explain(words))?;
        let others = entries.len().saturating_sub(1);
        let first = entries.into_iter().next().ok_or_else(String::new)?;
        let mut record = first.map_err(|error| error.problem.explain(words))?;
        if others > 0 {
            record.notes.push(ReadingNote::SkippedGames(others));
        }
        Ok::<_, String>(record)
    };
    let plain = read(Hints::default());
    let is_clear = plain.as_ref().is_ok_and(|record| {
        let is_assumed = record.notes.iter().any(|note| matches!(note, ReadingNote::AssumedRule { .. }));
        record.moves.len() >= CLEAR_GAME && !is_assumed
    });
    let is_bare = !is_clear && !text.contains(['[', ',']);
    let similar = Hints { game: Some(like.kind()), options: without_opening(like).options() };
    if is_bare { read(similar).or(plain) } else { plain }
}

/// A set position has none.
fn without_opening(variant: Variant) -> Variant {
    let options = Options { opening: variant.opening().map(|_| Opening::Free), ..variant.options() };
    Variant::new(variant.kind(), options).unwrap_or(variant)
}

pub struct Editor {
    variant: Variant,
    stones: BTreeMap<Point, Color>,
    to_move: Color,
    /// None erases.
    brush: Option<Color>,
    typed: TypedMove,
    remark: Option<String>,
}

impl Editor {
    /// Without a game, at the start of Reversi.
    pub fn new(game: Option<&Game>) -> Self {
        let mut editor = Self {
            variant: Variant::Reversi,
            stones: BTreeMap::new(),
            to_move: Color::Black,
            brush: Some(Color::Black),
            typed: TypedMove::default(),
            remark: None,
        };
        match game {
            Some(game) => editor.take(game),
            None => editor.reset(Variant::Reversi),
        }
        editor
    }

    fn take(&mut self, game: &Game) {
        self.variant = without_opening(game.variant());
        self.stones = game.board().into_iter().flat_map(|board| board.stones()).collect();
        self.to_move = game.next_piece().unwrap_or(Color::Black);
        self.remark = None;
    }

    fn reset(&mut self, variant: Variant) {
        if let Ok(game) = Game::new(variant) {
            self.take(&game);
        }
    }

    /// The same stone again takes it away.
    fn paint(&mut self, point: Point) {
        let before = self.stones.remove(&point);
        self.stones.extend(self.brush.filter(|color| before != Some(*color)).map(|color| (point, color)));
        self.remark = None;
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) -> Option<Go> {
        let stones: Vec<_> = self.stones.iter().map(|(point, color)| (*point, *color)).collect();
        let Ok(game) = Game::with_stones(self.variant, &stones, self.to_move) else { return Some(Go::Back) };
        let Layout { board, mut first, .. } = Layout::of(ui, false);
        let go = widgets::within(ui, "editor-foot", strips::take_bottom(&mut first, 44.0), |ui| {
            let width = (ui.available_width() - theme::GAP) / 2.0;
            let analyze = Button::new("editor-analyze").primary().enabled(game.to_move().is_some());
            let row =
                ui.horizontal(|ui| [Button::new("back"), analyze].map(|it| it.width(width).height(40.0).show(ui)));
            match row.inner {
                [true, _] => Some(Go::Back),
                [_, true] => Some(Go::Review(Box::new(Record::new(game.clone(), Vec::new()).into()))),
                _ => None,
            }
        });

        let Scene::Board(scene) = Scene::of_game(&game, None) else { return Some(Go::Back) };
        let grid = Grid::new(board, game.variant(), true);
        let pressed_by_reader = access::board(ui, &grid, &scene, None);
        let pointed = self.typed.point(self.variant).or(grid.hovered_point(ui));
        let ghosts = Vec::from_iter(pointed.filter(|point| scene.board.get(*point).is_none()).zip(self.brush));
        boards::draw(ui, stage.canvas, &grid, &Drawing { ghosts, ..Drawing::new(scene, &Motion::default()) });
        for point in grid.pressed_points(ui).into_iter().chain(pressed_by_reader) {
            self.paint(point);
            stage.pace.animate();
        }
        widgets::within(ui, "editor", first, |ui| ScrollArea::vertical().show(ui, |ui| self.show_tools(ui, &game)));
        self.take_input(ui);
        go.or(widgets::escape_goes_back(ui).then_some(Go::Back))
    }

    fn take_input(&mut self, ui: &Ui) {
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Paste(text) => match read_pasted(&text, self.variant, ui.words()) {
                    Ok(record) => {
                        self.take(&record.game());
                        self.remark = ui.words().reading_notes(&record);
                    }
                    Err(complaint) => self.remark = Some(complaint),
                },
                Event::Text(text) => self.typed.take_text(ui, &text),
                Event::Key { key: Key::Backspace, pressed: true, .. } => self.typed.erase_letter(),
                Event::Key { key: Key::Enter, pressed: true, .. } if !self.typed.is_empty() => {
                    match self.typed.finish(ui, self.variant) {
                        Ok(Move::Place(point)) => self.paint(point),
                        other => self.remark = other.err(),
                    }
                }
                _ => continue,
            }
            ui.request_repaint();
        }
    }

    fn show_tools(&mut self, ui: &mut Ui, game: &Game) {
        let kind = self.variant.kind();
        ui.spacing_mut().item_spacing.y = 6.0;
        widgets::text(ui, t!(ui, "editor-title"), theme::strong(theme::HEADING), ui.colors().text);
        let kinds: Vec<Kind> = Kind::ALL.iter().copied().filter(|kind| !kind.facts().has_chance).collect();
        for pair in kinds.chunks(2) {
            let buttons = pair.iter().map(|it| (Button::new(&format!("game-{it}")).selected(*it == kind), *it));
            if let Some(Ok(variant)) =
                widgets::button_row(ui, buttons).map(|kind| Variant::new(kind, Options::default()))
            {
                self.reset(variant);
            }
        }
        let words = ui.words();
        let side = |prefix: &str, color| Button::labeled(&format!("{prefix}-{color}"), words.side(kind, color));
        widgets::hint(ui, t!(ui, "editor-brush"));
        let brushes = Color::BOTH
            .map(|color| (side("brush", color), Some(color)))
            .into_iter()
            .chain([(Button::new("editor-erase"), None)]);
        let brushes = brushes.map(|(button, brush)| (button.selected(brush == self.brush), brush));
        self.brush = widgets::button_row(ui, brushes).unwrap_or(self.brush);
        widgets::hint(ui, t!(ui, "to-move"));
        let movers = Color::BOTH.map(|color| (side("to-move", color).selected(color == self.to_move), color));
        self.to_move = widgets::button_row(ui, movers).unwrap_or(self.to_move);
        ui.add_space(theme::GAP);
        match widgets::button_row(ui, [(Button::new("editor-clear"), true), (Button::new("editor-reset"), false)]) {
            Some(true) => self.stones.clear(),
            Some(false) => self.reset(self.variant),
            None => {}
        }
        if Button::new("editor-copy").icon(icon::COPY).width(ui.available_width()).show(ui)
            && let Ok(text) = visavis_records::write(&[Record::new(game.clone(), Vec::new())], Format::MoveList)
        {
            ui.copy_text(text);
        }
        self.typed.show(ui);
        if let Some(remark) = &self.remark {
            widgets::warning(ui, remark);
        } else if game.to_move().is_none() {
            widgets::warning(ui, &t!(ui, "editor-over"));
        }
        widgets::hint(ui, t!(ui, "editor-paste"));
    }
}
