//! Positions drawn with letters.

use visavis_rules::{Color, Game, Move, Point, Row, Score, Variant};
use visavis_view::{BoardScene, DiceScene, Scene, SheetCell};

use crate::wording::stone_letter;

/// The board with its coordinates, or the dice with the sheets. `last` is put in brackets.
pub fn draw_position(game: &Game, last: Option<Move>) -> String {
    match Scene::of_game(game, last) {
        Scene::Board(scene) => draw_board(&scene),
        Scene::Dice(scene) => draw_dice(&scene),
    }
}

/// Empty points worth pointing out.
struct Marks {
    points: Vec<Point>,
    sign: char,
    meaning: &'static str,
}

fn marks(scene: &BoardScene<'_>) -> Option<Marks> {
    let kinds = [
        Marks { points: scene.offered().to_vec(), sign: '?', meaning: "offered" },
        Marks { points: scene.forbidden(), sign: '!', meaning: "forbidden for Black" },
        Marks { points: scene.possible_moves(), sign: '*', meaning: "possible move" },
    ];
    kinds.into_iter().find(|marks| !marks.points.is_empty())
}

fn draw_board(scene: &BoardScene<'_>) -> String {
    let BoardScene { game, board, .. } = scene;
    let marks = marks(scene);
    let sign = |point| match &marks {
        Some(marks) if marks.points.contains(&point) => marks.sign,
        _ => stone_letter(board.get(point)),
    };
    let letters: String = (0..board.size()).flat_map(|column| [' ', Variant::column_letter(column)]).collect();
    let mut lines = vec![format!("   {letters}")];
    for row in 0..board.size() {
        let mut cells: Vec<char> = (0..board.size()).flat_map(|column| [' ', sign(Point::new(column, row))]).collect();
        cells.push(' ');
        if let Some(last) = scene.last.filter(|last| last.row == row && board.contains(*last)) {
            let at = 2 * usize::from(last.column);
            cells[at] = '(';
            cells[at + 2] = ')';
        }
        let line = format!("{:>2} {}", game.variant().row_number(row), String::from_iter(cells));
        lines.push(line.trim_end().to_owned());
    }
    if let [Some(black), Some(white)] = Color::BOTH.map(|color| game.score(color)) {
        let unit = match black {
            Score::Discs(_) => "Discs",
            Score::Points(_) => "Points",
        };
        lines.push(format!("{unit}: x {}, o {}", black.count(), white.count()));
    }
    if let Some(Marks { sign, meaning, .. }) = &marks {
        lines.push(format!("{sign} {meaning}"));
    }
    lines.join("\n")
}

/// An open row shows in brackets what the dice would score there.
fn draw_dice(scene: &DiceScene<'_>) -> String {
    let line = |title: &str, cells: Vec<String>| {
        let cells: String = cells.iter().map(|cell| format!("{cell:>8}")).collect();
        format!("{title:<9}{cells}")
    };
    let dice = scene.dice;
    let mut lines = Vec::new();
    if scene.colors().len() > 1 {
        lines.push(line("", vec!["first".to_owned(), "second".to_owned()]));
    }
    for row in Row::ALL {
        let cells = scene.colors().iter().map(|color| match scene.cell(*color, *row) {
            SheetCell::Struck => "---".to_owned(),
            SheetCell::Written(points) => points.to_string(),
            SheetCell::Possible(points) => format!("({points})"),
            SheetCell::Open => ".".to_owned(),
        });
        lines.push(line(&row.to_string(), cells.collect()));
    }
    lines.push(line("total", dice.sheets().iter().map(|sheet| sheet.total().to_string()).collect()));
    if let Some(faces) = dice.faces() {
        let shown: Vec<String> = faces.iter().zip(1..).map(|(face, place)| format!("{place}:[{face}]")).collect();
        let call = scene.call().map(|row| format!("  {}!", row.to_string().to_uppercase())).unwrap_or_default();
        lines.push(format!("{}  throws left: {}{call}", shown.join(" "), dice.throws_left()));
    }
    lines.join("\n")
}

#[test]
fn a_board_has_coordinates_and_marks_the_last_move() {
    let mut game = Game::new(Variant::TicTacToe).unwrap();
    game.play_list("a1 c2").unwrap();
    let drawn = draw_position(&game, Some(Move::Place(Point::new(2, 1))));
    assert_eq!(drawn, "    a b c\n 1  x . .\n 2  . .(o)\n 3  . . .");
}
