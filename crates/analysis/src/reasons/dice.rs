//! The reasons of dice poker.

use visavis_rules::{Dice, Face, Game, Move, Row};

use super::{Flaw, Motive, Reason};

pub(super) fn flaw(game: &Game, best: Move, played: Move) -> Reason<Flaw> {
    match (best, played) {
        (Move::Score(better), Move::Score(row)) if points(game, better) > points(game, row) => {
            Reason::new(Flaw::ScoresLess).counting(points(game, better))
        }
        (Move::Score(_), Move::Score(row)) => Reason::new(Flaw::SpendsRow).counting(points(game, row)),
        (Move::Score(better), _) => Reason::new(Flaw::ThrowsOn).counting(points(game, better)),
        (_, Move::Score(row)) => Reason::new(Flaw::StopsEarly).counting(points(game, row)),
        _ => {
            let mut by_face = kept(game, best).into_iter().zip(kept(game, played));
            let breaks_set = by_face.any(|(wanted, kept)| wanted > kept.max(1));
            Reason::new(if breaks_set { Flaw::BreaksSet } else { Flaw::WrongDice })
        }
    }
}

pub(super) fn motive(game: &Game, best: Move) -> Reason<Motive> {
    if let Move::Score(row) = best {
        let points = points(game, row);
        return Reason::new(if points > 0 { Motive::Scores } else { Motive::Sacrifices }).counting(points);
    }
    let sheet = game.dice().zip(game.to_move()).and_then(|(dice, mover)| dice.sheets().get(mover.index()));
    let is_open = |row| sheet.is_some_and(|sheet| sheet.get(row).is_none());
    let sets: Vec<usize> = kept(game, best).into_iter().filter(|count| *count > 0).collect();
    Reason::new(match sets[..] {
        _ if game.dice().and_then(Dice::faces).is_none() => Motive::FirstThrow,
        [] => Motive::Fresh,
        [_] => Motive::Alike,
        _ if sets.iter().all(|count| *count == 1) && is_open(Row::Straight) => Motive::Straight,
        [_, _] if is_open(Row::Full) => Motive::FullHouse,
        _ => Motive::Fits,
    })
}

fn points(game: &Game, row: Row) -> usize {
    game.dice().and_then(Dice::faces).map_or(0, |faces| row.score(faces).into())
}

/// How many dice of each face a throw keeps.
fn kept(game: &Game, mv: Move) -> [usize; Face::ALL.len()] {
    let mut counts = [0; Face::ALL.len()];
    if let (Move::Roll(keep), Some(faces)) = (mv, game.dice().and_then(Dice::faces)) {
        for (die, face) in faces.into_iter().enumerate() {
            counts[face as usize] += usize::from(keep.contains(die));
        }
    }
    counts
}
