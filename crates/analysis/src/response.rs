//! How a lesson or a puzzle answers a try.

use visavis_rules::{Foul, Game, Move, Point};

#[derive(Clone, Debug, Default)]
pub struct Response {
    pub is_right: bool,
    /// One or two short sentences.
    pub text: String,
    /// Shown one after another: the try and what follows it, each move with the position that it leads to. Empty if
    /// the rules refuse the try.
    pub line: Vec<(Move, Game)>,
    /// The points that the text speaks of, for the last position shown.
    pub marked: Vec<Point>,
    /// A foul to draw on that position.
    pub foul: Option<Foul>,
}

impl Response {
    /// These moves as a [`line`](Self::line). It ends before a move that the rules refuse.
    pub(crate) fn line_of(start: &Game, moves: impl IntoIterator<Item = Move>) -> Vec<(Move, Game)> {
        let mut game = start.clone();
        moves.into_iter().map_while(|mv| game.play(mv).ok().map(|()| (mv, game.clone()))).collect()
    }
}
