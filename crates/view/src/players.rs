//! The players' cards: name, side, whose turn it is, the score and the clock.

use visavis_rules::{Color, Game, Opening, Score, Step};
use visavis_session::{Holder, MatchView};
use visavis_table::{Due, LOW_TIME, Millis, Name, Seat, Timestamp};

/// What is shown about one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerCard<'a> {
    pub seat: Seat,
    pub color: Color,
    /// Not while an opening may still swap the colors. Until then nobody is called by one.
    pub has_color: bool,
    pub name: &'a Name,
    /// Whether this is the viewer's own seat, against somebody else. Never in a replay.
    pub is_me: bool,
    /// Never in a replay.
    pub to_move: bool,
    /// None in an untimed game.
    pub clock: Option<ClockFace>,
    /// In the position that is shown. None if the game counts nothing.
    pub score: Option<Score>,
    /// In the series: two for a win, and one for a draw.
    pub half_points: u16,
}

/// A clock at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockFace {
    pub left: Millis,
    pub running: bool,
}

impl ClockFace {
    /// Whether to warn that time is short.
    pub fn is_low(self) -> bool {
        self.running && self.left < LOW_TIME
    }
}

impl<'a> PlayerCard<'a> {
    /// The card beside the position after that many moves. A replay has no `now`, and its clocks stand still.
    pub fn new(view: &'a MatchView, seat: Seat, plies: usize, now: Option<Timestamp>) -> Self {
        let color = view.color_of(seat);
        let clock = view.clocks.map(|clocks| match now {
            Some(now) => ClockFace {
                left: clocks.left(seat, now),
                running: clocks.running.is_some_and(|(running, _)| running == seat),
            },
            None => ClockFace { left: clocks.remaining[seat.index()], running: false },
        });
        Self {
            seat,
            color,
            has_color: are_colors_chosen(view.game()),
            name: view.name(seat),
            is_me: now.is_some() && view.holder == Holder::Seat(seat),
            to_move: now.is_some() && view.due == Some(Due::Move(seat)),
            clock,
            score: view.game_after(plies).score(color),
            half_points: view.series.half_points[seat.index()],
        }
    }

    /// Everybody's card as the match stands, seat 0's first. A game alone has one.
    pub fn by_seat(view: &'a MatchView, now: Option<Timestamp>) -> Vec<Self> {
        view.terms.setup.seats().iter().map(|seat| Self::new(view, *seat, view.plies.len(), now)).collect()
    }

    /// The same cards, Black's first.
    pub fn by_color(view: &'a MatchView, now: Option<Timestamp>) -> Vec<Self> {
        let mut cards = Self::by_seat(view, now);
        if !cards.is_sorted_by_key(|card| card.color.index()) {
            cards.reverse();
        }
        cards
    }

    /// The color to show.
    pub fn chosen_color(&self) -> Option<Color> {
        self.has_color.then_some(self.color)
    }

    /// In the series: one for a win, and a half for a draw.
    pub fn points(&self) -> f32 {
        f32::from(self.half_points) / 2.0
    }
}

fn are_colors_chosen(game: &Game) -> bool {
    let Some(five) = game.five() else { return true };
    match (game.variant().opening(), five.step()) {
        (Some(Opening::Free | Opening::Center), _) | (_, Step::Play | Step::Offer { .. } | Step::Pick) => true,
        // Only the fourth stone, which follows the choice, may go anywhere.
        (Some(Opening::Rif), Step::Place { zone: None }) => true,
        _ => false,
    }
}

#[test]
fn nobody_has_a_color_while_it_can_still_be_swapped() {
    for (opening, open, deciding) in [
        (Opening::Swap2, "h8 h9 i8 c3 d4", "white"),
        (Opening::Rif, "h8 h9 i8", "black"),
        (Opening::Taraguchi10, "h8 white h9 white j9 white g6", "a1"),
        (Opening::Taraguchi10, "h8 white h9 white j9 white g6 black e5", "black"),
    ] {
        let mut game = Game::new(visavis_rules::Variant::Renju { opening, fouls: visavis_rules::Fouls::Lose }).unwrap();
        for mv in open.split(' ') {
            game.play_list(mv).unwrap();
            assert!(!are_colors_chosen(&game), "{opening} after {mv}");
        }
        game.play_list(deciding).unwrap();
        assert!(are_colors_chosen(&game), "{opening}");
    }
}
