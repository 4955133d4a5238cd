//! Holds the chances of an analysis against how games of self-play end. Every run gives the same figures.
//!
//!     cargo run --release -p visavis-bots --example calibrate -- gomoku|renju|reversi [FROM..TO]
//!
//! FROM..TO are the seeds of the games, 0..300 by default. The last line has the factor on the logarithm of the odds
//! that fits the results best: above 1 the chances are too timid, and below 1 too bold.

use std::{env, error::Error};

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use visavis_bots::{Limit, analyze};
use visavis_rules::{Fouls, Game, Move, Opening, Point, Variant};

type Fallible<T> = Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: calibrate gomoku|renju|reversi [FROM..TO]";
const NODES: u64 = 5_000;
const OPENING_PLIES: u64 = 6;
/// Only so many positions of a game count, lest long draws outweigh the rest.
const COUNTED_PLIES: usize = 50;

/// For the player who is ahead in a position that is not proved.
struct Forecast {
    chance: f32,
    result: f32,
}

fn main() -> Fallible<()> {
    let variant = match env::args().nth(1).as_deref() {
        Some("gomoku") => Variant::Gomoku { size: 15, exact_five: false, opening: Opening::Free },
        Some("renju") => Variant::Renju { opening: Opening::Free, fouls: Fouls::Blocked },
        Some("reversi") => Variant::Reversi,
        _ => return Err(USAGE.into()),
    };
    let seeds = env::args().nth(2).unwrap_or("0..300".to_owned());
    let (from, to) = seeds.split_once("..").ok_or(USAGE)?;
    let mut forecasts = Vec::new();
    for seed in from.parse()?..to.parse()? {
        forecasts.extend(play(opening(variant, seed)?)?);
    }
    for tenth in 5..10 {
        let band: Vec<_> = forecasts.iter().filter(|it| ((it.chance * 10.0) as u8).min(9) == tenth).collect();
        let percent = |of: fn(&Forecast) -> f32| 100.0 * band.iter().copied().map(of).sum::<f32>() / band.len() as f32;
        let (said, scored) = (percent(|it| it.chance), percent(|it| it.result));
        println!("{:>6} positions: said {said:.0}%, scored {scored:.0}%", band.len());
    }
    let factors = (5..=60).map(|twentieths| twentieths as f32 / 20.0);
    let best = factors.min_by(|a, b| squared_error(&forecasts, *a).total_cmp(&squared_error(&forecasts, *b)));
    println!("best factor: {:.2}", best.unwrap_or(1.0));
    Ok(())
}

/// Random moves near the center.
fn opening(variant: Variant, seed: u64) -> Fallible<Game> {
    let (mut game, mut rng) = (Game::new(variant)?, StdRng::seed_from_u64(seed));
    let middle = variant.size().ok_or("no board")? / 2;
    let is_central = |mv: &Move| mv.point().is_some_and(|point| point.distance(Point::new(middle, middle)) <= 4);
    for _ in 0..OPENING_PLIES + seed % 2 {
        let moves: Vec<Move> = game.legal_moves().into_iter().filter(is_central).collect();
        game.play(*moves.choose(&mut rng).ok_or("the game ended in the opening")?)?;
    }
    Ok(game)
}

fn play(mut game: Game) -> Fallible<Vec<Forecast>> {
    let mut leaders = Vec::new();
    while let Some((mover, analysis)) = game.to_move().zip(analyze(&game, &Limit::none().with_nodes(NODES))) {
        if !analysis.is_exact && !analysis.forced_win {
            leaders.push(if analysis.chance < 0.5 {
                (!mover, 1.0 - analysis.chance)
            } else {
                (mover, analysis.chance)
            });
        }
        game.play(analysis.best)?;
    }
    leaders.truncate(COUNTED_PLIES);
    let winner = game.outcome().and_then(|outcome| outcome.winner);
    let result = |leader| winner.map_or(0.5, |winner| f32::from(winner == leader));
    Ok(leaders.into_iter().map(|(leader, chance)| Forecast { chance, result: result(leader) }).collect())
}

fn squared_error(forecasts: &[Forecast], factor: f32) -> f32 {
    let stretched = |chance: f32| 1.0 / (1.0 + ((1.0 - chance) / chance).powf(factor));
    forecasts.iter().map(|forecast| (stretched(forecast.chance) - forecast.result).powi(2)).sum()
}
