//! The relay's figures in docs/performance.md. Run it with scripts/bench-relay, on Linux, while nothing else runs.

mod crowd;
mod line;
mod people;
#[path = "../../tests/relay/process.rs"]
#[allow(dead_code, reason = "the relay's log is not read here")]
mod process;
mod runs;
mod script;
mod tally;

use std::{
    path::PathBuf,
    process::{Command, ExitCode},
    time::Duration,
};

use crowd::Plan;
use people::USUAL_PAUSE;
use runs::{Harm, OVERLOAD_SECONDS, Played};
use script::MOST_MOVES;

const MOVES: usize = 40;
/// In milliseconds. A second after an overload is back to normal if it meets this too.
const CROWD_P99: f64 = 100.0;
const TIME_LIMIT: Duration = Duration::from_secs(400);

const RUNS: [(&str, fn(&mut Report)); 7] = [
    ("cpu", cpu),
    ("latency", latency),
    ("spectators", spectators),
    ("crowd", crowd),
    ("overload", overload),
    ("restart", restart),
    ("threads", threads),
];

#[derive(Default)]
struct Report {
    has_missed: bool,
}

impl Report {
    fn figure(&mut self, what: &str, value: f64, unit: &str, at_most: Option<f64>) {
        let is_met = at_most.is_none_or(|limit| value <= limit);
        let target = at_most.map_or(String::new(), |limit| format!("at most {limit:.1}"));
        println!("{what:<62} {value:>9.1} {unit:<3} {target:<14} {}", if is_met { "" } else { "MISSED" });
        self.has_missed |= !is_met;
    }

    fn count(&mut self, what: &str, count: usize, at_most: Option<f64>) {
        self.figure(what, count as f64, "", at_most);
    }

    fn harm(&mut self, harm: Harm, may_drop: bool) {
        let drops = (!may_drop).then_some(0.0);
        self.count("  moves lost", harm.moves_lost, Some(0.0));
        self.count("  matches flagged or ended", harm.cut_short, Some(0.0));
        self.count("  players' links dropped", harm.players_dropped, drops);
        self.count("  other links dropped", harm.others_dropped, drops);
        self.figure("  most lag charged to a player", harm.most_lag_charged.into(), "ms", None);
    }

    fn generator(&mut self, played: &Played) {
        self.figure("  the generator's CPU a move", played.generator_cost, "µs", Some(played.relay_cost));
    }
}

/// One field of what the baseline's own script prints for the same load.
fn baseline(matches: usize, pause: u32, field: &str) -> Option<f64> {
    let script = PathBuf::from(std::env::var_os("BASELINE")?).join("bench.js");
    let output =
        Command::new("node").arg(script).args([matches.to_string(), MOVES.to_string(), pause.to_string()]).output();
    let figures: serde_json::Value =
        serde_json::from_slice(&output.expect("Node.js").stdout).expect("the baseline's figures");
    figures[field].as_f64()
}

/// Each run has a runtime of its own, so that nothing of it is left running beside the next.
fn measure<T>(run: impl Future<Output = T>) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
    runtime.block_on(async { tokio::time::timeout(TIME_LIMIT, run).await }).expect("to finish in time")
}

fn median_of_three<T>(run: impl Fn() -> T, key: impl Fn(&T) -> f64) -> T {
    let mut runs = [run(), run(), run()];
    runs.sort_by(|one, other| key(one).total_cmp(&key(other)));
    let [_, median, _] = runs;
    median
}

fn ten_thousand() -> Plan {
    Plan { matches: 5000, moves: MOVES, pause: USUAL_PAUSE, fifths_on_web: 1, visitors: 200, ..Plan::default() }
}

fn cpu(report: &mut Report) {
    let theirs = median_of_three(|| baseline(200, 0, "server_cpu_us_per_move"), |cost| cost.unwrap_or_default());
    if let Some(theirs) = theirs {
        report.figure("boardgame.io: CPU a move, 200 matches flat out", theirs, "µs", None);
    }
    for (carrier, fifths_on_web) in [("QUIC", 0), ("WebSocket", 5)] {
        let plan = Plan { matches: 200, moves: MOVES, fifths_on_web, ..Plan::default() };
        let ours = median_of_three(|| measure(runs::play(plan)), |played| played.relay_cost);
        report.figure(&format!("CPU a move, over {carrier}"), ours.relay_cost, "µs", theirs.map(|theirs| theirs / 7.0));
        report.generator(&ours);
        report.harm(ours.harm, false);
    }
}

fn latency(report: &mut Report) {
    let theirs = baseline(1000, 1000, "p99_ms");
    if let Some(theirs) = theirs {
        report.figure("boardgame.io: p99, 1,000 matches at a move a second", theirs, "ms", None);
    }
    let ours = measure(runs::play(Plan { matches: 1000, moves: MOVES, pause: 1000, ..Plan::default() }));
    report.figure("p99, 1,000 matches at a move a second", ours.p99_millis, "ms", theirs.map(|theirs| theirs / 20.0));
    report.generator(&ours);
    report.harm(ours.harm, false);
}

fn spectators(report: &mut Report) {
    let ours = measure(runs::play(Plan { matches: 1, moves: 10, pause: 700, spectators: 1000, ..Plan::default() }));
    report.figure("The slowest of 1,000 spectators", ours.slowest_spectator_millis, "ms", Some(100.0));
}

fn crowd(report: &mut Report) {
    for run in 1..=3 {
        let ours = measure(runs::play(ten_thousand()));
        report.figure(&format!("10,000 players, run {run}: p99"), ours.p99_millis, "ms", Some(CROWD_P99));
        report.figure("  memory a player, after 40 moves", ours.kilobytes_each, "KB", Some(50.0));
        report.figure("  CPU a move, with the heartbeats and the lobby", ours.relay_cost, "µs", None);
        report.generator(&ours);
        report.harm(ours.harm, false);
    }
}

fn overload(report: &mut Report) {
    let plan = Plan { spectators: 200, is_confined: true, ..ten_thousand() };
    let capacity = measure(runs::play(Plan { moves: MOVES / 2, pause: 0, ..plan })).moves_a_second;
    report.figure("10,000 players flat out, on one core: moves a second", capacity, "", None);
    let matches = plan.matches as f64;
    let pause = (1000.0 * matches / (2.0 * capacity)) as u32;
    // With some to spare. On a much faster machine the games would end early.
    let moves = ((1.3 * capacity * f64::from(OVERLOAD_SECONDS) / matches) as usize + MOVES).min(MOST_MOVES);
    let ours = measure(runs::overload(Plan { moves, pause, ..plan }));
    report.figure("Wanting twice as many for a minute: moves a second", ours.moves_a_second, "", None);
    report.figure("  p99", ours.p99_millis, "ms", None);
    println!("  p99 of each second after it: {:.0?}", ours.recovery_p99_millis);
    let last_slow = ours.recovery_p99_millis.iter().rposition(|p99| *p99 > CROWD_P99);
    report.figure("  back to normal after", last_slow.map_or(0, |second| second + 1) as f64, "s", Some(10.0));
    report.harm(ours.harm, false);
    for (fate, count) in ["let in", "told that the relay is busy", "not answered"].into_iter().zip(ours.newcomers) {
        report.count(&format!("  newcomers {fate}"), count, None);
    }
    for name in ["list_updates_skipped_total", "spectator_moves_put_off_total", "behind"] {
        report.figure(&format!("  {name}, at the end"), ours.metrics[name], "", None);
    }
}

fn restart(report: &mut Report) {
    let (harm, seconds) = measure(runs::restart(Plan { moves: 2 * MOVES, ..ten_thousand() }));
    report.figure("kill -9 with 5,000 matches: all moving again after", seconds, "s", Some(30.0));
    report.harm(harm, true);
}

fn threads(report: &mut Report) {
    for (how, is_sent_whole) in [("move by move", false), ("each game in one message", true)] {
        for threads in [1, 2] {
            let plan = Plan { matches: 1000, moves: MOVES, is_sent_whole, threads: Some(threads), ..Plan::default() };
            let ours = median_of_three(|| measure(runs::play(plan)), |played| played.moves_a_second);
            report.figure(&format!("--threads {threads}, {how}: moves a second"), ours.moves_a_second, "", None);
            report.figure("  CPU a move", ours.relay_cost, "µs", None);
            report.generator(&ours);
        }
    }
}

fn main() -> ExitCode {
    // Cargo passes --bench.
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let Some(unknown) = named.iter().find(|name| RUNS.iter().all(|(known, _)| known != name)) {
        eprintln!("There is no run {unknown:?}. There are: {}", RUNS.map(|(name, _)| name).join(" "));
        return ExitCode::FAILURE;
    }
    let mut report = Report::default();
    for (name, run) in RUNS {
        if named.is_empty() || named.iter().any(|wanted| wanted == name) {
            run(&mut report);
        }
    }
    if report.has_missed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
