//! A move that is made during the opponent's turn, and played as soon as that is over.

use visavis_rules::{Move, Phase, Point};
use visavis_session::{Change, Event, MatchView};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Premove(Option<Point>);

impl Premove {
    /// Whether one can be made now. An opening's steps need a look at the board.
    pub fn is_possible(view: &MatchView) -> bool {
        let game = view.game();
        let waits = view.holder.seat().is_some() && view.verdict.is_none() && !view.my_turn();
        waits && game.board().is_some() && game.phase() == Phase::Play
    }

    pub fn point(self) -> Option<Point> {
        self.0
    }

    /// Takes a click. One on the same point, or on a piece, takes the premove back.
    pub fn set(&mut self, point: Point, view: &MatchView) {
        let is_free = view.game().board().is_some_and(|board| board.get(point).is_none());
        self.0 = (is_free && self.0 != Some(point)).then_some(point);
    }

    /// Gives the move once it is due. One that has become illegal is dropped.
    pub fn hear(&mut self, event: &Event) -> Option<Move> {
        match event {
            Event::Match(Change::Moved, view) if view.my_turn() => {
                self.0.take().map(Move::Place).filter(|mv| view.game().legal_moves().contains(mv))
            }
            Event::Match(Change::Started | Change::TakenBack | Change::Ended, _) => {
                self.0 = None;
                None
            }
            _ => None,
        }
    }
}
