//! Measures the review against its targets, and fails on a miss.
//!
//!     cargo bench -p visavis-analysis --bench review -- [RUN...] [OPTION...]
//!
//! | Run | |
//! | --- | --- |
//! | `endings` | holds the verdicts on a database's close games against the solver, and times their reviews |
//! | `tictactoe`, `reversi`, `gomoku`, `renju` | the mean accuracy of random play and of each level, against itself |
//!
//! Without a run it makes them all, but for `endings` if no database is named.
//!
//! | Option | |
//! | --- | --- |
//! | `--database FILE` | games of Reversi, such as a year of WTHOR |
//! | `--games N` | for each run and level; the targets are for the default of 20 |

use std::{
    env,
    error::Error,
    process::ExitCode,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
    time::{Duration, Instant},
};

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use visavis_analysis::{Examiner, Review, Study};
use visavis_bots::{Level, Limit, choose, solve};
use visavis_records::{Hints, Record, read_file};
use visavis_rules::{Color, Game, Kind, Options, Variant};

type Fallible<T> = Result<T, Box<dyn Error>>;

const KINDS: [Kind; 4] = [Kind::TicTacToe, Kind::Reversi, Kind::Gomoku, Kind::Renju];
/// For level 5, which has 1.5 s in a real game. The lower levels need less.
const TIME_PER_MOVE: Duration = Duration::from_millis(250);
const THREADS: usize = 2;
const LONGEST_REVIEW: Duration = Duration::from_secs(10);
const SOLVED_FROM: usize = 22;
/// A close game is won by at most so many discs.
const CLOSE: u16 = 8;

fn main() -> ExitCode {
    match measure() {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => eprintln!("a target was missed"),
        Err(error) => eprintln!("{error}"),
    }
    ExitCode::FAILURE
}

fn measure() -> Fallible<bool> {
    let (mut runs, mut database, mut games) = (Vec::new(), None, 20);
    let mut args = env::args().skip(1).filter(|arg| arg != "--bench");
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--database" => database = Some(args.next().ok_or("--database needs a file")?),
            "--games" => games = args.next().ok_or("--games needs a number")?.parse()?,
            _ if arg == "endings" || KINDS.iter().any(|kind| kind.to_string() == arg) => runs.push(arg),
            _ => return Err(format!("unknown argument {arg}").into()),
        }
    }
    let mut is_met = true;
    if runs.iter().any(|run| run == "endings") || (runs.is_empty() && database.is_some()) {
        is_met &= endings(&database.ok_or("endings needs a --database")?, games)?;
    }
    for kind in KINDS.into_iter().filter(|kind| runs.is_empty() || runs.contains(&kind.to_string())) {
        is_met &= accuracies(kind, games)?;
    }
    Ok(is_met)
}

fn timed_review(study: &Study) -> (Review, Duration) {
    let (started, examiner, taken) = (Instant::now(), Examiner::new(study, &Limit::none()), AtomicUsize::new(0));
    let work = || {
        let next = || study.positions().len().checked_sub(1 + taken.fetch_add(1, Ordering::Relaxed));
        std::iter::from_fn(next).map(|position| (position, examiner.finding(position))).collect::<Vec<_>>()
    };
    let mut review = Review::new(study.clone());
    thread::scope(|scope| {
        for worker in [(); THREADS].map(|()| scope.spawn(work)) {
            for (position, finding) in worker.join().expect("no search panics") {
                review.add(position, finding);
            }
        }
    });
    (review, started.elapsed())
}

fn report_times(mut times: Vec<Duration>) -> bool {
    times.sort();
    let (median, longest) = (times.get(times.len() / 2), times.last());
    let Some((median, longest)) = median.zip(longest) else { return false };
    println!("  A review takes {median:.1?}, and the longest {longest:.1?} (target: at most {LONGEST_REVIEW:?})");
    *longest <= LONGEST_REVIEW
}

fn endings(database: &str, games: usize) -> Fallible<bool> {
    let is_close = |study: &Study| {
        let score = study.position(usize::MAX).outcome().map_or(Vec::new(), |outcome| outcome.score);
        matches!(score[..], [black, white] if black.abs_diff(white) <= CLOSE)
    };
    let records = read_file(database, &Hints::default())?.into_iter().flatten();
    let (mut thrown, mut marked, mut best, mut blamed, mut times) = (0, 0, 0, 0, Vec::new());
    for study in records.map(Study::from).filter(is_close).take(games) {
        let (review, time) = timed_review(&study);
        times.push(time);
        let is_late = |game: &Game| game.board().is_some_and(|board| 64 - board.stones().count() <= SOLVED_FROM);
        let first = study.positions().iter().position(is_late).unwrap_or(study.moves().len());
        let leads: Vec<i32> = study.positions()[first..].iter().map(blacks_lead).collect();
        for (position, leads) in (first..).zip(leads.windows(2)) {
            let sign = if study.position(position).to_move() == Some(Color::Black) { 1 } else { -1 };
            let (before, after) = (sign * leads[0], sign * leads[1]);
            let is_marked = u32::from(review.fault_before(position + 1).is_some());
            if before > 0 && after < 0 {
                (thrown, marked) = (thrown + 1, marked + is_marked);
            } else if before == after {
                (best, blamed) = (best + 1, blamed + is_marked);
            }
        }
    }
    println!("The last {SOLVED_FROM} squares of {} close games", times.len());
    println!("  Moves that turn a win into a loss: {marked} of {thrown} marked (target: all)");
    println!("  Best moves: {blamed} of {best} marked (target: none)");
    Ok(report_times(times) && marked == thrown && blamed == 0)
}

fn blacks_lead(game: &Game) -> i32 {
    match (solve(game, &Limit::none()), game.outcome()) {
        (Some(solved), _) if game.to_move() == Some(Color::Black) => solved.score,
        (Some(solved), _) => -solved.score,
        (None, outcome) => outcome.map_or(0, |outcome| i32::from(outcome.score[0]) - i32::from(outcome.score[1])),
    }
}

fn accuracies(kind: Kind, games: usize) -> Fallible<bool> {
    let start = Game::new(Variant::new(kind, Options::default())?)?;
    let (mut means, mut times) = (Vec::new(), Vec::new());
    for level in [None].into_iter().chain(Level::ALL.map(Some)) {
        let mut each = Vec::new();
        for seed in 0..games as u64 {
            let (review, time) = timed_review(&self_play(&start, level, seed)?);
            each.extend(Color::BOTH.into_iter().filter_map(|color| review.accuracy(color)).map(f64::from));
            times.push(time);
        }
        means.push(each.iter().sum::<f64>() / each.len() as f64);
    }
    println!("Accuracy in {games} games of {kind}, of random play and levels 1 to 5");
    println!("  {means:.1?} (target: rising, from under 40 to over 90)");
    let is_rising = means.is_sorted_by(|weaker, stronger| weaker < stronger);
    Ok(report_times(times) && is_rising && means[0] < 40.0 && means[5] > 90.0)
}

/// Without a level, at random.
fn self_play(start: &Game, level: Option<Level>, seed: u64) -> Fallible<Study> {
    let (mut game, mut moves, mut rng) = (start.clone(), Vec::new(), StdRng::seed_from_u64(seed));
    while game.outcome().is_none() {
        let mv = match level {
            Some(level) => choose(&game, level, &Limit::none().within(TIME_PER_MOVE), &mut rng),
            None => game.legal_moves().choose(&mut rng).copied(),
        };
        let mv = mv.ok_or("there is no move")?;
        game.play(mv)?;
        moves.push(mv);
    }
    Ok(Study::from(Record::new(start.clone(), moves)))
}
