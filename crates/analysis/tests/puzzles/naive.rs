//! Plain searches on the rules alone, which share nothing with the computer's.

use visavis_rules::{Color, Game, Move};

pub fn after(game: &Game, mv: Move) -> Option<Game> {
    let mut next = game.clone();
    next.play(mv).ok().map(|()| next)
}

pub fn winner(game: &Game) -> Option<Color> {
    game.outcome()?.winner
}

/// Tries every game that can follow.
pub fn wins_endgame(game: &Game, color: Color) -> bool {
    let mut results = game.legal_moves().into_iter().map(|mv| wins_endgame(&after(game, mv).unwrap(), color));
    match game.to_move() {
        None => winner(game) == Some(color),
        Some(mover) if mover == color => results.any(|wins| wins),
        Some(_) => results.all(|wins| wins),
    }
}

/// The empty points with at least so many of the mover's stones within four steps on one unblocked line.
fn points_in_line_with(game: &Game, count: u8) -> Vec<Move> {
    let (board, mover) = (game.board().unwrap(), game.to_move());
    let (mut counts, mut moves) = ([[[0; 4]; 20]; 20], Vec::new());
    for (stone, _) in board.stones().filter(|(_, color)| Some(*color) == mover) {
        for (line, right, down) in [(0, 1, 0), (1, 0, 1), (2, 1, 1), (3, 1, -1)] {
            for sign in [1, -1] {
                let mut point = stone;
                for _ in 0..4 {
                    point.column = point.column.wrapping_add_signed(sign * right);
                    point.row = point.row.wrapping_add_signed(sign * down);
                    if !board.contains(point) || board.get(point).is_some_and(|color| Some(color) != mover) {
                        break;
                    }
                    let seen = &mut counts[point.row as usize][point.column as usize][line];
                    *seen += 1;
                    if *seen == count && board.get(point).is_none() {
                        moves.push(Move::Place(point));
                    }
                }
            }
        }
    }
    moves
}

fn five(game: &Game) -> Option<Move> {
    points_in_line_with(game, 4).into_iter().find(|mv| after(game, *mv).is_some_and(|next| winner(&next).is_some()))
}

/// Where the player who has just moved would make five.
fn threatened_five(game: &Game) -> Option<Move> {
    let stones: Vec<_> = game.board()?.stones().collect();
    five(&Game::with_stones(game.variant(), &stones, !game.to_move()?).unwrap())
}

/// Whether the mover wins with at most so many fours.
pub fn wins_by_fours(game: &Game, fours: usize) -> bool {
    five(game).is_some() || points_in_line_with(game, 3).into_iter().any(|mv| starts_win_by_fours(game, mv, fours))
}

pub fn starts_win_by_fours(game: &Game, mv: Move, fours: usize) -> bool {
    let Some(next) = after(game, mv) else { return false };
    if winner(&next).is_some() {
        return true;
    }
    if fours == 0 || five(&next).is_some() {
        return false;
    }
    threatened_five(&next).is_some_and(|block| after(&next, block).is_none_or(|next| wins_by_fours(&next, fours - 1)))
}

/// Whether every legal move loses. Where two fours do not win, the winner plays what `advice` says, and that is checked
/// in the same way.
pub fn loses(game: &Game, advice: &impl Fn(&Game, Move) -> Option<Move>) -> bool {
    game.legal_moves().into_iter().all(|mv| {
        let next = after(game, mv).unwrap();
        if next.outcome().is_some() {
            return false;
        }
        (0..=2).any(|fours| wins_by_fours(&next, fours))
            || advice(game, mv)
                .and_then(|reply| after(&next, reply))
                .is_some_and(|next| next.outcome().is_none() && loses(&next, advice))
    })
}
