//! Animation as the difference between two positions, so that playing, taking back, replaying and
//! catching up all move in the same way. The position changes at once, and the picture follows.

use std::collections::HashMap;

use visavis_cli::Animation;
use visavis_rules::{Color, Game, Kind, Point};

const DROP: f64 = 0.2;
const PEN: f64 = 0.32;
const FLIP: f64 = 0.3;
const FLIP_GAP: f64 = 0.05;
const LINE: f64 = 0.45;
const THROW: f64 = 0.85;

#[derive(Clone, Copy)]
struct Span {
    start: f64,
    length: f64,
}

impl Span {
    fn progress(self, now: f64) -> f32 {
        ((now - self.start) / self.length).clamp(0.0, 1.0) as f32
    }
}

/// What is to be seen on a point. Progress runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    /// At rest once it has fully arrived.
    Arriving(Color, f32),
    Leaving(Color, f32),
    /// Turning over to this color.
    Turning(Color, f32),
}

#[derive(Default)]
pub struct Motion {
    shown: Option<Game>,
    now: f64,
    real_time: f64,
    /// Each point that is changing, with what it held before.
    changes: HashMap<Point, (Option<Color>, Span)>,
    line: Option<Span>,
    throw: Option<Span>,
}

impl Motion {
    /// Call it in every frame, with the position to show and the time in seconds.
    pub fn follow(&mut self, game: &Game, now: f64, animation: Animation) {
        let speed = match animation {
            Animation::Slow => 0.5,
            Animation::Normal => 1.0,
            Animation::Fast => 2.0,
            Animation::None => 0.0,
        };
        // Its own time, so that a change of speed does not move what is under way.
        self.now += (now - std::mem::replace(&mut self.real_time, now)) * if speed > 0.0 { speed } else { 1e3 };
        let now = self.now;
        self.changes.retain(|_, (_, span)| span.progress(now) < 1.0);
        if self.shown.as_ref() == Some(game) {
            return;
        }
        match self.shown.replace(game.clone()) {
            Some(before) if before.variant() == game.variant() && speed > 0.0 => self.animate(&before, game),
            _ => (self.changes, self.line, self.throw) = Default::default(),
        }
    }

    fn animate(&mut self, before: &Game, after: &Game) {
        let now = self.now;
        if let (Some(old), Some(new)) = (before.dice(), after.dice()) {
            let thrown = new.faces().is_some() && (new.faces(), new.throws_left()) != (old.faces(), old.throws_left());
            self.throw = thrown.then_some(Span { start: now, length: THROW });
        }
        let (Some(old), Some(new)) = (before.board(), after.board()) else {
            return;
        };
        let changed: Vec<Point> = new.points().filter(|point| old.get(*point) != new.get(*point)).collect();
        let is_flip = |point: &Point| old.get(*point).is_some() && new.get(*point).is_some();
        let origin = changed.iter().find(|point| !is_flip(point));
        let arrival = match after.variant().kind() {
            Kind::TicTacToe => PEN,
            Kind::Gomoku | Kind::Renju | Kind::Reversi | Kind::Dice => DROP,
        };
        for point in &changed {
            let span = if is_flip(point) {
                Span {
                    start: now + FLIP_GAP * f64::from(origin.map_or(0, |origin| origin.distance(*point))),
                    length: FLIP,
                }
            } else {
                Span { start: now, length: arrival }
            };
            self.changes.insert(*point, (old.get(*point), span));
        }
        if before.outcome() != after.outcome() {
            self.line = Some(Span { start: now + arrival, length: LINE });
        }
    }

    pub fn is_moving(&self) -> bool {
        !self.changes.is_empty() || self.line() < 1.0 || self.throw() < 1.0
    }

    /// Row by row from the top left, so that no shadow falls on a piece drawn before.
    pub fn pieces<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = (Point, Piece)> + 'a {
        game.board().into_iter().flat_map(move |board| {
            board.points().filter_map(move |point| {
                let (before, progress) =
                    self.changes.get(&point).map_or((None, 1.0), |(before, span)| (*before, span.progress(self.now)));
                let piece = match (before, board.get(point)) {
                    (None, after) => Piece::Arriving(after?, progress),
                    (Some(before), None) => Piece::Leaving(before, progress),
                    (Some(_), Some(after)) => Piece::Turning(after, progress),
                };
                Some((point, piece))
            })
        })
    }

    /// How much of a winning line is lit.
    pub fn line(&self) -> f32 {
        self.line.map_or(1.0, |span| ease_out(span.progress(self.now)))
    }

    /// How far the dice have rolled.
    pub fn throw(&self) -> f32 {
        self.throw.map_or(1.0, |span| span.progress(self.now))
    }
}

pub fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress).powi(3)
}

#[test]
fn discs_turn_in_a_wave_outward_and_a_takeback_runs_the_same_way() {
    let stones =
        [(0, Color::Black), (1, Color::White), (2, Color::White)].map(|(column, color)| (Point::new(column, 0), color));
    let before = Game::with_stones(visavis_rules::Variant::Reversi, &stones, Color::Black).unwrap();
    let mut after = before.clone();
    after.play_list("d1").unwrap();
    let mut motion = Motion::default();
    let mut pieces_at = |game: &Game, now| {
        motion.follow(game, now, Animation::Normal);
        (motion.pieces(game).map(|(_, piece)| piece).collect::<Vec<_>>(), motion.is_moving())
    };
    assert!(!pieces_at(&before, 0.0).1);
    // A minute of sleep before the move takes nothing from its animation.
    pieces_at(&after, 60.0);
    let (pieces, _) = pieces_at(&after, 60.15);
    assert!(
        matches!(pieces[..], [_, Piece::Turning(_, far), Piece::Turning(_, near), Piece::Arriving(..)] if 0.0 < far && far < near)
    );
    assert!(!pieces_at(&after, 62.0).1);
    assert_eq!(pieces_at(&before, 63.0).0[3], Piece::Leaving(Color::Black, 0.0));
}
