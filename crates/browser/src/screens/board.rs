//! The boards, from `view`'s scene. Every cell always holds a piece, and the style sheet moves it when its class
//! changes, so playing, taking back and looking back share one path.

use maud::{Markup, html};
use visavis_i18n::{Words, t};
use visavis_rules::{Color, Five, Foul, Kind, Line, Move, Point, Variant};
use visavis_view::{BoardScene, Picture, Scene, broadcast::Mark, game::GameAction};

use super::dice;
use crate::action::{Action, to_text};

/// What the page adds to a scene.
#[derive(Default)]
pub(crate) struct Marks<'a> {
    pub is_playable: bool,
    pub hides_dots: bool,
    pub cursor: Option<Point>,
    pub aimed: Option<Point>,
    /// The player's color, while they may make a premove.
    pub premover: Option<Color>,
    pub premove: Option<Point>,
    /// The discs that have been counted out, with their numbers.
    pub counted: &'a [(Point, usize)],
    pub foul: Option<&'a Foul>,
    /// By a commentator.
    pub drawn: &'a [Mark],
    pub numbers_stones: bool,
    /// The analysis board's own drawing, in cells.
    pub signs: Option<Markup>,
}

/// The class that gives a board and its pieces their look.
fn material(kind: Kind) -> &'static str {
    match kind {
        Kind::TicTacToe => "paper",
        Kind::Gomoku | Kind::Renju => "wood",
        Kind::Reversi | Kind::Dice => "felt",
    }
}

pub(crate) fn draw(words: Words, scene: &BoardScene<'_>, marks: &Marks<'_>) -> Markup {
    let variant = scene.game.variant();
    let size = scene.board.size();
    let cells = Cells::new(scene, marks);
    let next = if marks.is_playable { scene.game.next_piece() } else { marks.premover };
    let cursor = marks.cursor.unwrap_or(Point::new(size / 2, size / 2));
    html! {
        #board .board.(material(variant.kind())) data-next=[next] data-due=[scene.game.next_piece()] {
            (underlay(scene, marks))
            (coordinates(variant, size))
            .cells role="grid" aria-label=(t!(words, "spoken-board", size = size)) {
                @for row in 0..size {
                    div role="row" {
                        @for point in (0..size).map(|column| Point::new(column, row)) {
                            @let name = variant.point_name(point);
                            button id={ "cell-" (name) } class=(cells.classes(point)) type="button" role="gridcell"
                                tabindex=(if point == cursor { 0 } else { -1 }) aria-label=(visavis_view::spoken_point(scene, point, cells.forbidden.contains(&point), cells.possible.contains(&point), words))
                                data-act=(to_text(&Action::from(GameAction::Press(point))))
                                data-focus=(to_text(&Action::Cursor(point))) {
                                (cells.piece(point))
                                @if cells.possible.contains(&point) { (flips(scene, point)) }
                                @if let Some(number) = cells.count(point) { b { (number) } }
                            }
                        }
                    }
                }
            }
            (overlay(scene, marks))
        }
    }
}

/// For a stream, where nothing is clicked.
pub(super) fn still(scene: &BoardScene<'_>, marks: &Marks<'_>) -> Markup {
    let variant = scene.game.variant();
    let size = scene.board.size();
    let cells = Cells::new(scene, marks);
    let numbered: &[Point] = if marks.numbers_stones { &scene.placed } else { &[] };
    let number = |point| numbered.iter().rposition(|placed| *placed == point).map(|index| index + 1);
    html! {
        .board.(material(variant.kind())) id={ "board-" (variant.kind()) (size) } data-due=[scene.game.next_piece()] {
            (underlay(scene, marks))
            (coordinates(variant, size))
            .cells {
                @for row in 0..size {
                    div {
                        @for point in (0..size).map(|column| Point::new(column, row)) {
                            span id={ "cell-" (variant.point_name(point)) } class=(cells.classes(point)) {
                                (cells.piece(point))
                                @if let Some(number) = cells.count(point).or(number(point)) { b { (number) } }
                            }
                        }
                    }
                }
            }
            (overlay(scene, marks))
        }
    }
}

/// For menus and the rules. Its caption says what it shows.
pub(crate) fn picture(words: Words, picture: &Picture) -> Markup {
    let (game, marks) = match picture {
        Picture::Dice(faces) => {
            return html! { span.picture.throw.felt aria-hidden="true" { @for face in faces { (dice::face(words, *face, None)) } } };
        }
        Picture::Board { game, foul, hints } => {
            (game, Marks { is_playable: *hints, foul: foul.as_ref(), ..Marks::default() })
        }
    };
    let Scene::Board(scene) = Scene::of_game(game, None) else { return html! {} };
    let cells = Cells::new(&scene, &marks);
    let size = scene.board.size();
    html! {
        span.picture.board.(material(game.variant().kind())) aria-hidden="true" {
            (underlay(&scene, &marks))
            span.cells {
                @for row in 0..size {
                    span { @for point in (0..size).map(|column| Point::new(column, row)) { span class=(cells.classes(point)) { (cells.piece(point)) } } }
                }
            }
            (overlay(&scene, &marks))
        }
    }
}

/// Hidden until the pointer or the keyboard is on `point`.
fn flips(scene: &BoardScene<'_>, point: Point) -> Markup {
    let offset = |from: u8, to: u8| center(to) - f32::from(from);
    drawing(
        "flips",
        1,
        html! {
            @for disc in scene.flipped_by(point) { circle cx=(offset(point.column, disc.column)) cy=(offset(point.row, disc.row)) r="0.17" {} }
        },
    )
}

struct Cells<'a> {
    scene: &'a BoardScene<'a>,
    marks: &'a Marks<'a>,
    legal: Vec<Point>,
    /// The legal points, in a game that points them out.
    possible: Vec<Point>,
    forbidden: Vec<Point>,
}

impl<'a> Cells<'a> {
    fn new(scene: &'a BoardScene<'a>, marks: &'a Marks<'a>) -> Self {
        let mut cells = Self { scene, marks, legal: Vec::new(), possible: Vec::new(), forbidden: scene.forbidden() };
        if marks.is_playable {
            cells.legal = scene.game.legal_moves().into_iter().filter_map(Move::point).collect();
            cells.possible = scene.possible_moves();
        }
        cells
    }

    fn offer_number(&self, point: Point) -> Option<usize> {
        self.scene.offered().iter().position(|offered| *offered == point).map(|index| index + 1)
    }

    fn count(&self, point: Point) -> Option<usize> {
        self.marks.counted.iter().find(|(disc, _)| *disc == point).map(|(_, number)| *number)
    }

    fn classes(&self, point: Point) -> String {
        let stone = self.scene.board.get(point);
        let flags = [
            (" last", stone.is_some() && self.scene.last == Some(point)),
            (" counted", self.count(point).is_some()),
            (" legal", self.legal.contains(&point)),
            (" dotted", !self.marks.hides_dots && self.possible.contains(&point)),
            (" forbidden", self.forbidden.contains(&point)),
            (" offered", self.offer_number(point).is_some()),
            (" aimed", [self.marks.aimed, self.marks.premove].contains(&Some(point))),
            (" premove", self.marks.premove == Some(point)),
        ];
        let mut classes = stone.map_or("cell".to_owned(), |color| format!("cell {color}"));
        classes.extend(flags.into_iter().filter(|(_, is_set)| *is_set).map(|(class, _)| class));
        // Discs turn over in a wave outward from the new one.
        if let Some(last) = self.scene.last
            && stone.is_some()
            && self.scene.game.variant().kind() == Kind::Reversi
        {
            classes += &format!(" wave{}", last.distance(point));
        }
        classes
    }

    fn piece(&self, point: Point) -> Markup {
        html! {
            @if self.scene.game.variant().kind() == Kind::TicTacToe {
                svg viewBox="0 0 100 100" aria-hidden="true" {
                    path.x pathLength="1" d="M25 24Q53 47 75 76" {}
                    path.x.second pathLength="1" d="M76 25Q47 46 25 75" {}
                    path.o pathLength="1" d="M54 24C34 21 23 35 23 51S36 77 51 77 77 65 77 49 64 23 47 25" {}
                }
            } @else {
                i { @if let Some(number) = self.offer_number(point) { (number) } }
            }
        }
    }
}

fn center(index: u8) -> f32 {
    f32::from(index) + 0.5
}

fn drawing(class: &str, size: u8, content: Markup) -> Markup {
    html! { svg class=(class) viewBox={ "0 0 " (size) " " (size) } aria-hidden="true" { (content) } }
}

/// The lines, and where a stone may go.
fn underlay(scene: &BoardScene<'_>, marks: &Marks<'_>) -> Markup {
    let size = scene.board.size();
    let lines = |from: f32, to: f32, count: u8| -> String {
        (0..count)
            .map(|index| from + f32::from(index))
            .map(|at| format!("M{from} {at}H{to}M{at} {from}V{to}"))
            .collect()
    };
    let last = center(size - 1);
    let content = match scene.game.variant().kind() {
        Kind::TicTacToe => {
            html! { path.lines d="M1.01 .04Q1.03 1.5 .99 2.96M1.99 .03Q1.97 1.5 2.02 2.97M.04 1Q1.5 .96 2.96 1.01M.03 2.01Q1.5 2.03 2.97 1.98" {} }
        }
        Kind::Reversi | Kind::Dice => html! { path.lines d=(lines(0.0, size.into(), size + 1)) {} },
        Kind::Gomoku | Kind::Renju => html! {
            path.lines d=(lines(0.5, last, size)) {}
            path.lines.edge d={ "M.5 .5H" (last) "V" (last) "H.5z" } {}
            @for star in scene.star_points() { circle.star cx=(center(star.column)) cy=(center(star.row)) r="0.095" {} }
            @if let (Some(side), true) = (scene.zone(), marks.is_playable) {
                @let corner = f32::from(size.saturating_sub(side)) / 2.0;
                rect.zone x=(corner) y=(corner) width=(side) height=(side) rx="0.3" {}
            }
            @if let Some(point) = marks.aimed {
                path.sight d={ "M0 " (center(point.row)) "H" (size) "M" (center(point.column)) " 0V" (size) } {}
            }
        },
    };
    drawing("under", size, content)
}

/// The winning lines, and a foul's.
fn overlay(scene: &BoardScene<'_>, marks: &Marks<'_>) -> Markup {
    let path = |line: &Line| {
        let [from, to] = [line.from, line.to].map(|end| format!("{} {}", center(end.column), center(end.row)));
        format!("M{from}L{to}")
    };
    let content = html! {
        @for line in scene.game.winning_lines() {
            path.win.glow pathLength="1" d=(path(line)) {}
            path.win pathLength="1" d=(path(line)) {}
        }
        @if let Some(foul) = marks.foul.or(scene.game.five().and_then(Five::losing_foul)) {
            @for line in &foul.lines { path.foul d=(path(line)) {} }
            circle.foul cx=(center(foul.point.column)) cy=(center(foul.point.row)) r="0.47" {}
        }
    };
    drawing(
        "over",
        scene.board.size(),
        html! { (content) @for mark in marks.drawn { (drawn(*mark)) } @if let Some(signs) = &marks.signs { (signs) } },
    )
}

fn drawn(mark: Mark) -> Markup {
    let points = |points: &[[f32; 2]]| html! { @for [x, y] in points { (x) "," (y) " " } };
    html! {
        g.mark {
            @if let Some((shaft, head)) = mark.arrow() {
                polyline points=(points(&shaft)) {}
                polygon points=(points(&head)) {}
            } @else {
                circle cx=(center(mark.to.column)) cy=(center(mark.to.row)) r="0.42" {}
            }
        }
    }
}

/// Numbers to the left, and letters on the side where row 1 is.
fn coordinates(variant: Variant, size: u8) -> Markup {
    html! {
        .letters.above[variant.row_number(0) == 1] aria-hidden="true" {
            @for column in 0..size { span { (Variant::column_letter(column).to_ascii_uppercase()) } }
        }
        .numbers aria-hidden="true" { @for row in 0..size { span { (variant.row_number(row)) } } }
    }
}

/// A player's piece. Without a color it is half of each.
pub(crate) fn token(kind: Kind, color: Option<Color>) -> Markup {
    let index = color.map_or(0, Color::index);
    html! {
        span.token.(material(kind)).(color.map_or("either".to_owned(), |color| color.to_string())).ivory[kind == Kind::Dice] aria-hidden="true" {
            @match kind {
                Kind::TicTacToe => (["✕", "◯"][index]),
                Kind::Dice => (["•", "••"][index]),
                Kind::Gomoku | Kind::Renju | Kind::Reversi => {},
            }
        }
    }
}
