//! The move list. Stones are numbered as on the board, and a turn of dice counts once, by what it scored.

use visavis_rules::{Color, Game, Move, Role, Row};
use visavis_session::MatchView;

const OFFERS_IN_A_ROW: usize = 5;

/// What the list says about a move. Only a new game adds to these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveLabel {
    /// A piece on the point of this name, in capitals.
    Place(String),
    /// A fifth stone that is only offered there.
    Offer(String),
    /// Stands above the offered stones.
    Offering,
    Pass,
    Choose(Color),
    ClaimFoul,
    Roll,
    /// A row of the sheet, with the points written into it.
    Score(Row, u8),
}

impl MoveLabel {
    pub fn new(before: &Game, mv: Move, after: &Game) -> Self {
        match mv {
            Move::Place(point) => {
                let name = before.variant().point_name(point).to_uppercase();
                if after.stone_placed_by(mv).is_some() { Self::Place(name) } else { Self::Offer(name) }
            }
            Move::Pass => Self::Pass,
            Move::Choose(color) => Self::Choose(color),
            Move::ClaimFoul => Self::ClaimFoul,
            Move::Roll(_) => Self::Roll,
            Move::Score(row) => {
                let faces = before.dice().and_then(|dice| dice.faces());
                Self::Score(row, faces.map_or(0, |faces| row.score(faces)))
            }
        }
    }
}

/// The last number given in that many of the match's plies.
pub fn move_number(view: &MatchView, plies: usize) -> usize {
    view.plies.iter().take(plies).filter(|ply| ply.game.numbers(ply.mv)).count()
}

/// One entry of the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveCell {
    /// The move's index. None for a heading, and for a pass that the rules have made.
    pub ply: Option<usize>,
    pub number: Option<usize>,
    /// The stone's, which in an opening need not be its player's.
    pub color: Color,
    /// Who has made it.
    pub role: Role,
    pub label: MoveLabel,
}

impl MoveCell {
    /// `numbered` counts the numbers that were given before.
    pub fn new(before: &Game, mv: Move, after: &Game, ply: usize, numbered: usize) -> Self {
        let mover = before.to_move().unwrap_or(Color::Black);
        let color = match (mv, before.five()) {
            (Move::Choose(color), _) => color,
            (_, Some(five)) => five.next_stone(),
            (_, None) => mover,
        };
        let number = after.numbers(mv).then_some(numbered + 1);
        Self { ply: Some(ply), number, color, role: before.role_of(mover), label: MoveLabel::new(before, mv, after) }
    }
}

/// Cells of equal width: Black's and White's, or one for a choice, or several for offered stones.
pub type MoveRow = Vec<Option<MoveCell>>;

pub fn match_rows(view: &MatchView) -> Vec<MoveRow> {
    move_rows(&view.start, view.plies.iter().map(|ply| (ply.mv, &ply.game)))
}

/// Each of `plies` is a move with the position after it.
pub fn move_rows<'a>(start: &'a Game, plies: impl IntoIterator<Item = (Move, &'a Game)>) -> Vec<MoveRow> {
    let mut rows = Vec::new();
    let (mut before, mut numbered) = (start, 0);
    add_forced_pass(&mut rows, start);
    for (ply, (mv, after)) in plies.into_iter().enumerate() {
        let cell = MoveCell::new(before, mv, after, ply, numbered);
        numbered = cell.number.unwrap_or(numbered);
        match cell.label {
            MoveLabel::Roll => {}
            MoveLabel::Offer(_) => add_offer(&mut rows, cell, before.five().map_or(0, |five| five.offered().len())),
            MoveLabel::Choose(_) => rows.push(vec![Some(cell)]),
            _ if start.variant().is_solo() => rows.push(vec![Some(cell)]),
            _ => add_by_color(&mut rows, cell),
        }
        add_forced_pass(&mut rows, after);
        before = after;
    }
    rows
}

fn add_by_color(rows: &mut Vec<MoveRow>, cell: MoveCell) {
    match (cell.color, rows.last_mut().map(Vec::as_mut_slice)) {
        (Color::Black, _) => rows.push(vec![Some(cell), None]),
        (Color::White, Some([_, white @ None])) => *white = Some(cell),
        (Color::White, _) => rows.push(vec![None, Some(cell)]),
    }
}

fn add_forced_pass(rows: &mut Vec<MoveRow>, game: &Game) {
    if let Some(color) = game.forced_pass() {
        add_by_color(
            rows,
            MoveCell { ply: None, number: None, color, role: game.role_of(color), label: MoveLabel::Pass },
        );
    }
}

fn add_offer(rows: &mut Vec<MoveRow>, cell: MoveCell, earlier: usize) {
    if earlier == 0 {
        rows.push(vec![Some(MoveCell { ply: None, label: MoveLabel::Offering, ..cell.clone() })]);
    }
    if earlier.is_multiple_of(OFFERS_IN_A_ROW) {
        rows.push(vec![None; OFFERS_IN_A_ROW]);
    }
    if let Some(place) = rows.last_mut().and_then(|row| row.get_mut(earlier % OFFERS_IN_A_ROW)) {
        *place = Some(cell);
    }
}

#[cfg(test)]
mod tests {
    use visavis_rules::{Fouls, Opening, Variant};

    use super::*;

    fn listed(variant: Variant, moves: &str) -> Vec<String> {
        let start = Game::new(variant).unwrap();
        let mut game = start.clone();
        let played = moves.split(' ').map(|text| {
            let mv = variant.parse_move(text).unwrap();
            game.play(mv).unwrap();
            (mv, game.clone())
        });
        let plies: Vec<_> = played.collect();
        let text = |cell: &Option<MoveCell>| match cell {
            None => "-".to_owned(),
            Some(MoveCell { number: Some(number), color, label: MoveLabel::Place(name), .. }) => {
                format!("{number} {color} {name}")
            }
            Some(MoveCell { label: MoveLabel::Offer(name), number: None, .. }) => name.clone(),
            Some(cell) => format!("{:?} {:?} {:?}", cell.role, cell.label, cell.number),
        };
        let rows = move_rows(&start, plies.iter().map(|(mv, game)| (*mv, game)));
        rows.iter().map(|row| row.iter().map(text).collect::<Vec<_>>().join(", ")).collect()
    }

    #[test]
    fn swap2_numbers_its_stones_once() {
        let swap2 = Variant::Gomoku { size: 15, exact_five: true, opening: Opening::Swap2 };
        assert_eq!(
            listed(swap2, "h8 h9 i8 c3 d4 white k11"),
            [
                "1 black H8, 2 white H9",
                "3 black I8, 4 white C3",
                "5 black D4, -",
                "Starter Choose(White) None",
                "-, 6 white K11"
            ]
        );
    }

    #[test]
    fn ten_offers_take_two_rows_and_no_numbers() {
        let renju = Variant::Renju { opening: Opening::Taraguchi10, fouls: Fouls::Lose };
        let rows = listed(renju, "h8 white h9 white j9 white g6 a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a3 b2 c2");
        assert_eq!(
            rows[rows.len() - 5..],
            [
                "Second Offering None",
                "A1, A2, A3, A4, A5",
                "A6, A7, A8, A9, A10",
                "5 black A3, 6 white B2",
                "7 black C2, -"
            ]
        );
    }

    #[test]
    fn a_forced_pass_is_listed_and_has_no_number() {
        assert_eq!(listed(Variant::Reversi, "d3 c3 b3 b2 f5 a3 a1 c1 e3")[4], "Starter Pass None, 9 white E3");
    }
}
