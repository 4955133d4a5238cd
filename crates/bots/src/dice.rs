//! Dice poker, solved for one sheet: the expected points of every set of open rows.

use std::sync::LazyLock;

use rand::{RngExt, rngs::StdRng};
use visavis_rules::{Face, Game, Move, Row, Sheet};

use crate::{Analysis, Level};

/// One bit for each row that is still open.
type Open = usize;

const ALL_OPEN: Open = (1 << Row::ALL.len()) - 1;

/// Roughly the standard deviation of one row's points.
const SPREAD: f32 = 11.0;

/// Up to five dice, in no order.
struct Hand {
    faces: Vec<Face>,
    /// The hands with one die more, by its face, and those with one less.
    more: Vec<usize>,
    less: Vec<usize>,
    /// By row, for a hand of five.
    scores: Vec<f32>,
}

/// All 462, the smaller first.
static HANDS: LazyLock<Vec<Hand>> = LazyLock::new(|| {
    let (mut all, mut grown) = (vec![Vec::<Face>::new()], 0);
    while all[grown].len() < 5 {
        let lowest = all[grown].last().map_or(0, |face| *face as usize);
        all.extend(Face::ALL[lowest..].iter().map(|face| [&all[grown][..], &[*face]].concat()).collect::<Vec<_>>());
        grown += 1;
    }
    let find = |faces: Vec<Face>| all.iter().position(|hand| *hand == sorted(faces.clone()));
    let hand = |faces: &Vec<Face>| Hand {
        // No hand has six dice, so five find none.
        more: Face::ALL.iter().filter_map(|face| find([&faces[..], &[*face]].concat())).collect(),
        less: (0..faces.len()).filter_map(|die| find([&faces[..die], &faces[die + 1..]].concat())).collect(),
        scores: <[Face; 5]>::try_from(&faces[..])
            .iter()
            .flat_map(|five| Row::ALL.iter().map(|row| row.score(*five).into()))
            .collect(),
        faces: faces.clone(),
    };
    all.iter().map(hand).collect()
});

/// The points still to come before a turn, with the best play.
static FUTURE: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let mut future = vec![0.0];
    for open in 1..=ALL_OPEN {
        future.push(keep_values(open, 3, &|rest| future[rest])[0]);
    }
    future
});

fn sorted(mut faces: Vec<Face>) -> Vec<Face> {
    faces.sort_by_key(|face| *face as usize);
    faces
}

/// What keeping each hand and throwing the rest is worth, with this throw and `throws - 1` more.
fn keep_values(open: Open, throws: u8, future: &dyn Fn(Open) -> f32) -> Vec<f32> {
    let rows = || (0..Row::ALL.len()).filter(move |row| open & (1 << row) != 0);
    let written = |hand: &Hand| {
        rows().filter_map(|row| Some(hand.scores.get(row)? + future(open ^ (1 << row)))).fold(0.0, f32::max)
    };
    let mut values: Vec<f32> = HANDS.iter().map(written).collect();
    for throw in 0..throws {
        // After an earlier throw, five dice are worth the best part of them to keep.
        if throw > 0 {
            for (index, hand) in HANDS.iter().enumerate() {
                values[index] = hand.less.iter().map(|less| values[*less]).fold(values[index], f32::max);
            }
        }
        for (index, hand) in HANDS.iter().enumerate().rev().filter(|(_, hand)| !hand.more.is_empty()) {
            values[index] = hand.more.iter().map(|more| values[*more]).sum::<f32>() / 6.0;
        }
    }
    values
}

fn open_rows(sheet: &Sheet) -> Open {
    Row::ALL.iter().enumerate().filter(|(_, row)| sheet.get(**row).is_none()).map(|(index, _)| 1 << index).sum()
}

/// Each legal move with the points still to come, for a player who looks `throws` ahead and values the later turns so.
fn weigh(game: &Game, throws: u8, future: &dyn Fn(Open) -> f32) -> Option<Vec<(Move, f32)>> {
    let dice = game.dice()?;
    let open = open_rows(dice.sheets().get(game.to_move()?.index())?);
    let keeps = keep_values(open, dice.throws_left().min(throws), future);
    let value = |mv| match mv {
        Move::Roll(keep) => {
            let kept = dice.faces().into_iter().flatten().enumerate().filter(|(die, _)| keep.contains(*die));
            let kept = sorted(kept.map(|(_, face)| face).collect());
            Some(keeps[HANDS.iter().position(|hand| hand.faces == kept)?])
        }
        Move::Score(row) => Some(f32::from(row.score(dice.faces()?)) + future(open ^ (1 << row as usize))),
        _ => None,
    };
    game.legal_moves().into_iter().map(|mv| Some((mv, value(mv)?))).collect()
}

fn weigh_exactly(game: &Game) -> Option<Vec<(Move, f32)>> {
    weigh(game, 3, &|open| FUTURE[open])
}

fn top(moves: impl IntoIterator<Item = (Move, f32)>) -> Option<(Move, f32)> {
    moves.into_iter().max_by(|one, other| one.1.total_cmp(&other.1))
}

pub(crate) fn choose(game: &Game, level: Level, rng: &mut StdRng) -> Option<Move> {
    // The weak think of this turn alone, and misjudge by up to so many points.
    let (moves, doubt) = match level.number() {
        1 => (weigh(game, 1, &|_| 0.0)?, 14.0),
        2 => (weigh(game, 1, &|_| 0.0)?, 5.0),
        3 => (weigh(game, 3, &|_| 0.0)?, 1.0),
        4 => (weigh_exactly(game)?, 3.0),
        _ => (weigh_exactly(game)?, 0.0),
    };
    top(moves.into_iter().map(|(mv, value)| (mv, value + doubt * rng.random::<f32>()))).map(|(mv, _)| mv)
}

pub(crate) fn analyze(game: &Game) -> Option<Analysis> {
    let (best, to_come) = top(weigh_exactly(game)?)?;
    analysis(game, best, to_come)
}

/// Each move as if it were the best, the best first. Of throws that keep the same faces, one is listed.
pub(crate) fn analyze_each(game: &Game) -> Vec<Analysis> {
    let mut moves = weigh_exactly(game).unwrap_or_default();
    moves.sort_by(|one, other| one.1.total_cmp(&other.1));
    moves.reverse();
    moves.dedup_by(|one, other| matches!((one.0, other.0), (Move::Roll(_), Move::Roll(_))) && one.1 == other.1);
    moves.into_iter().filter_map(|(mv, to_come)| analysis(game, mv, to_come)).collect()
}

fn analysis(game: &Game, best: Move, to_come: f32) -> Option<Analysis> {
    let (sheets, mover) = (game.dice()?.sheets(), game.to_move()?);
    let mine = f32::from(sheets.get(mover.index())?.total()) + to_come;
    // Alone, one plays against the average of the best play.
    let theirs = sheets
        .get((!mover).index())
        .map_or(FUTURE[ALL_OPEN], |sheet| f32::from(sheet.total()) + FUTURE[open_rows(sheet)]);
    let rows_left: u32 = sheets.iter().map(|sheet| open_rows(sheet).count_ones()).sum();
    // A logistic curve of 1.7 times the deviations is close to the normal distribution.
    let chance = 1.0 / (1.0 + (-1.7 * (mine - theirs) / (SPREAD * (rows_left as f32).sqrt())).exp());
    Some(Analysis { best, score: mine.round() as i32, chance, forced_win: false, is_exact: true })
}

/// How many points a move gives away on average, whatever the dice then do. None in any other game.
pub fn points_given_away(game: &Game, mv: Move) -> Option<f32> {
    let moves = weigh_exactly(game)?;
    Some(top(moves.iter().copied())?.1 - moves.iter().find(|(legal, _)| *legal == mv)?.1)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use visavis_rules::Variant;

    use super::*;

    #[test]
    fn the_best_play_expects_147_44_and_each_level_scores_more_than_the_one_below() {
        assert_eq!(format!("{:.2}", FUTURE[ALL_OPEN]), "147.44");
        let mut rng = StdRng::seed_from_u64(1);
        // What each level gives away is known exactly, so a few sheets are enough.
        let given_away = Level::ALL.map(|level| {
            let mut sum = 0.0;
            for _ in 0..40 {
                let mut game = Game::new(Variant::Dice { solo: true }).unwrap();
                while let Some(mv) = choose(&game, level, &mut rng) {
                    sum += points_given_away(&game, mv).unwrap();
                    game.play(mv).unwrap();
                    game.resolve_chance(&rng.random());
                }
                assert!(game.outcome().is_some());
            }
            sum / 40.0
        });
        assert!(
            given_away.is_sorted_by(|weaker, stronger| weaker > stronger) && given_away[4] == 0.0,
            "{given_away:?}"
        );
    }
}
