//! Positions drawn with letters.

use visavis_rules::{Board, Color, Dice, Fouls, Game, Kind, Move, Point, Row, Variant};

fn stone(board: &Board, point: Point) -> char {
    match board.get(point) {
        Some(Color::Black) => 'x',
        Some(Color::White) => 'o',
        None => '.',
    }
}

/// The rows from the top, with `x` for Black, `o` for White and `.` for empty.
pub fn board_rows(board: &Board) -> Vec<String> {
    (0..board.size())
        .map(|row| (0..board.size()).map(|column| stone(board, Point::new(column, row))).collect())
        .collect()
}

/// The board with its coordinates, or the dice with the sheets. `last` is put in brackets.
pub fn draw_position(game: &Game, last: Option<Move>) -> String {
    match (game.board(), game.dice()) {
        (Some(board), _) => draw_board(game, board, last),
        (_, Some(dice)) => draw_dice(dice, game.to_move()),
        _ => String::new(),
    }
}

/// Empty points worth pointing out, their sign, and what it means.
fn marks(game: &Game) -> (Vec<Point>, char, &'static str) {
    match game.five() {
        Some(five) if !five.offered().is_empty() => (five.offered().to_vec(), '?', "offered"),
        Some(five) if game.variant().fouls() == Some(Fouls::Blocked) => {
            (five.forbidden().into_iter().map(|(point, _)| point).collect(), '!', "forbidden for Black")
        }
        _ if game.variant().kind() == Kind::Reversi => {
            let points =
                game.legal_moves().into_iter().filter_map(|mv| if let Move::Place(at) = mv { Some(at) } else { None });
            (points.collect(), '*', "possible move")
        }
        _ => (Vec::new(), ' ', ""),
    }
}

fn draw_board(game: &Game, board: &Board, last: Option<Move>) -> String {
    let (marked, sign, meaning) = marks(game);
    let letters: String = (0..board.size()).flat_map(|column| [' ', Variant::column_letter(column)]).collect();
    let mut lines = vec![format!("   {letters}")];
    for row in 0..board.size() {
        let mut cells: Vec<char> = (0..board.size())
            .map(|column| Point::new(column, row))
            .flat_map(|point| [' ', if marked.contains(&point) { sign } else { stone(board, point) }])
            .chain([' '])
            .collect();
        if let Some(Move::Place(point)) =
            last.filter(|mv| matches!(mv, Move::Place(at) if at.row == row && board.contains(*at)))
        {
            let at = 2 * usize::from(point.column);
            (cells[at], cells[at + 2]) = ('(', ')');
        }
        let line = format!("{:>2} {}", game.variant().row_number(row), String::from_iter(cells));
        lines.push(line.trim_end().to_owned());
    }
    if game.variant().kind() == Kind::Reversi {
        lines.push(format!("Discs: x {}, o {}", board.count(Color::Black), board.count(Color::White)));
    }
    if !marked.is_empty() {
        lines.push(format!("{sign} {meaning}"));
    }
    lines.join("\n")
}

/// An open row shows in brackets what the dice would score there.
fn draw_dice(dice: &Dice, to_move: Option<Color>) -> String {
    let line = |title: &str, cells: Vec<String>| {
        let cells: String = cells.iter().map(|cell| format!("{cell:>8}")).collect();
        format!("{title:<9}{cells}")
    };
    let players = || dice.sheets().iter().zip(Color::BOTH);
    let mut lines = Vec::new();
    if dice.sheets().len() > 1 {
        lines.push(line("", vec!["first".to_owned(), "second".to_owned()]));
    }
    for row in Row::ALL {
        let cells = players().map(|(sheet, color)| match (sheet.get(*row), dice.faces()) {
            (Some(0), _) => "---".to_owned(),
            (Some(points), _) => points.to_string(),
            (None, Some(faces)) if to_move == Some(color) => format!("({})", row.score(faces)),
            (None, _) => ".".to_owned(),
        });
        lines.push(line(&row.to_string(), cells.collect()));
    }
    lines.push(line("total", players().map(|(sheet, _)| sheet.total().to_string()).collect()));
    if let Some(faces) = dice.faces() {
        let shown: Vec<String> = faces.iter().zip(1..).map(|(face, place)| format!("{place}:[{face}]")).collect();
        let call =
            Row::combination(faces).map(|row| format!("  {}!", row.to_string().to_uppercase())).unwrap_or_default();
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
