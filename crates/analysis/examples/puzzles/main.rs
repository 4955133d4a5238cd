//! Makes and proves the built-in puzzles. Run it through scripts/puzzles.

mod rating;
mod selection;
mod self_play;

use std::{env, error::Error, fs::OpenOptions, io::Write, ops::Range, time::Instant};

use rand::{SeedableRng, rngs::StdRng};
use selection::Selection;
use visavis_analysis::puzzles::{Attempt, KINDS, Puzzle, Theme};
use visavis_i18n::Words;
use visavis_rules::Kind;

const MOST_PER_GAME: usize = 2;
/// Positions that are fewer moves apart mostly show the same idea.
const MOVES_APART: usize = 7;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["generate", game, first, end] => {
            let kind = KINDS.into_iter().find(|kind| kind.to_string() == game).ok_or("that game has no puzzles")?;
            generate(kind, first.parse()?..end.parse()?)
        }
        ["prove"] => KINDS.into_iter().try_for_each(prove),
        _ => Err("usage: puzzles generate GAME FIRST_SEED END_SEED | puzzles prove".into()),
    }
}

fn built_in(kind: Kind) -> Vec<Puzzle> {
    (1..).map_while(|number| Puzzle::get(kind, number)).collect()
}

/// Plays a game for each seed, and appends its puzzles to the file.
fn generate(kind: Kind, seeds: Range<u64>) -> Result<(), Box<dyn Error>> {
    let mut file =
        OpenOptions::new().append(true).open(format!("{}/src/puzzles/{kind}.bin", env!("CARGO_MANIFEST_DIR")))?;
    let mut selection = Selection::new(kind);
    built_in(kind).iter().for_each(|puzzle| selection.add(puzzle));
    for seed in seeds {
        if selection.is_full() {
            println!("{kind}: full before seed {seed}");
            break;
        }
        let mut rng = StdRng::seed_from_u64(seed);
        let (mut taken, mut next_allowed) = (0, 0);
        for game in &self_play::play(kind, &mut rng)? {
            let stones = game.board().map_or(0, |board| board.stones().count());
            if taken < MOST_PER_GAME
                && stones >= next_allowed
                && let Some(mut puzzle) = selection.consider(game)
            {
                puzzle.rating = rating::rate(&puzzle, &mut rng);
                file.write_all(&puzzle.to_record().ok_or("a puzzle is too large for the file")?)?;
                selection.add(&puzzle);
                (taken, next_allowed) = (taken + 1, stones + MOVES_APART);
            }
        }
    }
    println!("{kind}: {selection}");
    Ok(())
}

/// Proves each puzzle, and prints the figures of docs/puzzles.md.
fn prove(kind: Kind) -> Result<(), Box<dyn Error>> {
    let (puzzles, words) = (built_in(kind), Words::for_languages(["en"]));
    let (mut times, mut asked_to_end, mut asked) = (Vec::new(), 0, [0; 5]);
    for puzzle in &puzzles {
        if !puzzle.is_proved() {
            return Err(format!("{kind} {} is not proved", puzzle.number).into());
        }
        let (mut attempt, mut turns, mut shows_rest) = (Attempt::new(puzzle), 0, false);
        while let Some(&right) = attempt.rest_of_solution().first() {
            for mv in selection::likely_moves(attempt.game()) {
                let began = Instant::now();
                attempt.clone().answer(mv, words);
                times.push(began.elapsed());
            }
            let line = attempt.answer(right, words).line;
            shows_rest = line.iter().any(|(_, game)| attempt.is_solved() && game.to_move() == puzzle.start.to_move());
            turns += 1;
        }
        asked_to_end += usize::from(!shows_rest);
        asked[turns.clamp(1, asked.len()) - 1] += 1;
    }
    println!("{kind}: {} proved, {asked_to_end} asked to their end", puzzles.len());
    println!("  asking for 1, 2, 3, 4 and more moves: {asked:?}");
    for theme in Theme::ALL {
        let themed = puzzles.iter().filter(|puzzle| puzzle.themes.contains(theme));
        let ratings: Vec<u16> = themed.map(|puzzle| puzzle.rating).collect();
        if !ratings.is_empty() {
            println!("  {theme}: {}, rated {:?}", ratings.len(), spread(ratings));
        }
    }
    println!("  all: rated {:?}", spread(Puzzle::ratings(kind)));
    println!("  {} answers took {:.1?}", times.len(), spread(times));
    Ok(())
}

/// The least, the median, the 99th percentile and the greatest.
fn spread<T: Ord + Copy>(mut values: Vec<T>) -> Vec<T> {
    values.sort();
    let last = values.len().saturating_sub(1);
    [0, 50, 99, 100].into_iter().filter_map(|percent| values.get(last * percent / 100).copied()).collect()
}
