//! A record laid out for writing: checked, with its passes spelled out and its texts tidied.

use visavis_rules::{Color, Game, Move, Outcome, Point, Variant};

use crate::{ExportObstacle, Record, replay::next_stone, text::label};

#[derive(Clone, Copy)]
pub(crate) enum Ply {
    Stone(Color, Point),
    Pass(Color),
    /// A move that leaves the board alone: a choice of color, an offered fifth stone or a claim.
    Decision(Move),
}

impl Ply {
    pub(crate) fn play(game: &mut Game, mv: Move, number: usize) -> Result<Self, ExportObstacle> {
        let color = next_stone(game);
        game.play(mv).map_err(|cause| ExportObstacle::IllegalMove { number, cause })?;
        Ok(match (mv, color) {
            (Move::Place(point), Some(color)) if game.stone_placed_by(mv).is_some() => Self::Stone(color, point),
            (Move::Pass, Some(color)) => Self::Pass(color),
            _ => Self::Decision(mv),
        })
    }
}

pub(crate) struct ScoreSheet<'a> {
    pub record: &'a Record,
    pub variant: Variant,
    /// Whether the game starts from set stones instead of the usual position.
    pub is_set_up: bool,
    pub first_to_move: Color,
    pub plies: Vec<Ply>,
    pub outcome: Option<Outcome>,
    pub players: [Option<String>; 2],
    pub event: Option<String>,
    pub date: Option<String>,
}

impl<'a> ScoreSheet<'a> {
    pub(crate) fn new(record: &'a Record) -> Result<Self, ExportObstacle> {
        let start = &record.start;
        let variant = start.variant();
        // No format keeps what chance did, and the moves mean nothing without it.
        if variant.kind().facts().has_chance {
            return Err(ExportObstacle::Game(variant.kind()));
        }
        let board = start.board().ok_or(ExportObstacle::Game(variant.kind()))?;
        let first_to_move = start.forced_pass().or(start.to_move()).unwrap_or(Color::Black);
        let is_set_up = Game::new(variant).as_ref() != Ok(start);
        if is_set_up {
            let rebuilt = Game::with_stones(variant, &board.stones().collect::<Vec<_>>(), first_to_move);
            rebuilt.ok().filter(|rebuilt| rebuilt.hash() == start.hash()).ok_or(ExportObstacle::Position)?;
        }
        let (plies, end) = plies(record)?;
        let tidy = |text: &Option<String>| text.as_deref().and_then(label);
        Ok(Self {
            record,
            variant,
            is_set_up,
            first_to_move,
            plies,
            outcome: end.outcome().or_else(|| record.ending.clone()),
            players: record.players.each_ref().map(tidy),
            event: tidy(&record.event),
            date: tidy(&record.date),
        })
    }

    /// Where `color` stands before the first move.
    pub(crate) fn start_points(&self, color: Color) -> impl Iterator<Item = Point> {
        let stones = self.record.start.board().into_iter().flat_map(|board| board.stones());
        stones.filter(move |(_, stone)| *stone == color).map(|(point, _)| point)
    }

    /// The players, event and date that are known, under a format's names for them.
    pub(crate) fn labels(&self, names: [&'static str; 4]) -> impl Iterator<Item = (&'static str, &str)> {
        let [black, white] = &self.players;
        let texts = [black, white, &self.event, &self.date];
        names.into_iter().zip(texts).filter_map(|(name, text)| Some((name, text.as_deref()?)))
    }
}

fn plies(record: &Record) -> Result<(Vec<Ply>, Game), ExportObstacle> {
    let mut game = record.start.clone();
    let mut plies = Vec::from_iter(game.forced_pass().map(Ply::Pass));
    for (&mv, number) in record.moves.iter().zip(1..) {
        plies.push(Ply::play(&mut game, mv, number)?);
        plies.extend(game.forced_pass().map(Ply::Pass));
    }
    Ok((plies, game))
}
