//! Times opening a file: `cargo bench -p visavis-records --bench open -- /path/to/WTH_2025.wtb`.

use std::{
    env,
    error::Error,
    process::ExitCode,
    time::{Duration, Instant},
};

use visavis_records::{Hints, read_file};

const LIMIT: Duration = Duration::from_millis(200);
const RUNS: usize = 9;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    // Cargo adds `--bench`, and also runs this without arguments under `--all-targets`.
    let Some(path) = env::args().skip(1).find(|argument| !argument.starts_with("--")) else {
        println!("skipped: name a file of games after `--`, by its full path");
        return Ok(ExitCode::SUCCESS);
    };
    let mut times = Vec::new();
    let mut games = 0;
    for _ in 0..RUNS {
        let started = Instant::now();
        let entries = read_file(&path, &Hints::default())?;
        times.push(started.elapsed());
        games = entries.into_iter().collect::<Result<Vec<_>, _>>()?.len();
    }
    times.sort();
    let (median, slowest) = (times[RUNS / 2], times[RUNS - 1]);
    println!("{games} games replayed and checked: median {median:.1?}, slowest {slowest:.1?}, limit {LIMIT:?}");
    Ok(if median <= LIMIT { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
