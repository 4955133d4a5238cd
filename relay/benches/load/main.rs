//! The relay's figures in docs/performance.md. Run it with scripts/bench-relay, on Linux, while nothing else runs.

mod players;
#[path = "../../tests/relay/process.rs"]
#[allow(dead_code, reason = "the relay is not restarted here, nor its log read")]
mod process;

use std::{
    fs,
    process::{Command, ExitCode},
    time::{Duration, Instant},
};

use players::{Dialer, Pair, spectate};
use process::Relay;
use tokio::{
    sync::{mpsc, watch},
    task::JoinSet,
    time::{sleep, timeout},
};
use visavis_client::now;
use visavis_net::{NetError, Status};

const MOVES: usize = 40;
const CONNECTIONS_PER_SOCKET: usize = 200;
const TIME_LIMIT: Duration = Duration::from_secs(240);

#[derive(Default)]
struct Figures {
    cpu_micros: f64,
    p99_millis: f64,
    kilobytes: f64,
    lost_moves: f64,
}

fn start_relay() -> Relay {
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a scratch folder");
    Relay::start(env!("CARGO_BIN_EXE_visavis-relay").as_ref(), data, "--max-per-address 12000")
}

fn dialer(relay: &Relay) -> Dialer {
    Dialer::new(relay.address.place().parse().expect("a numeric address"), relay.address.key.expect("a key"))
}

/// Of all the relay's threads.
fn cpu_micros(relay: &Relay) -> f64 {
    let threads = fs::read_dir(format!("/proc/{}/task", relay.child.id())).expect("a running relay").flatten();
    let nanos = threads.filter_map(|thread| {
        fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<f64>().ok()
    });
    nanos.sum::<f64>() / 1000.0
}

fn resident_kilobytes(relay: &Relay) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", relay.child.id())).expect("a running relay");
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<f64>().ok());
    kibibytes.expect("a VmRSS line") * 1.024
}

/// Seats everybody, and then plays with a random pause of `pause` on average before each move.
async fn play(matches: usize, pause: Duration) -> Result<Figures, NetError> {
    let relay = start_relay();
    let (empty, (go, _), mut games) = (resident_kilobytes(&relay), watch::channel(false), JoinSet::new());
    let mut socket = dialer(&relay);
    for number in 1..=matches {
        if number % (CONNECTIONS_PER_SOCKET / 2) == 0 {
            socket = dialer(&relay);
        }
        let (mut pair, mut go) = (Pair::sit_down(&socket).await?, go.subscribe());
        games.spawn(async move {
            let mut times = Vec::new();
            let _ = pair.idle(go.changed()).await?;
            for _ in 0..MOVES {
                if !pause.is_zero() {
                    pair.idle(sleep(pause.mul_f64(2.0 * rand::random::<f64>()))).await?;
                }
                times.push(pair.play().await?);
            }
            // Everybody stays until the memory has been read.
            tokio::spawn(async move { drop(pair.idle(go.changed()).await) });
            Ok::<_, NetError>(times)
        });
    }
    let cpu_before = cpu_micros(&relay);
    go.send_replace(true);
    let mut times: Vec<Duration> = games.join_all().await.into_iter().flatten().flatten().collect();
    times.sort();
    Ok(Figures {
        cpu_micros: (cpu_micros(&relay) - cpu_before) / times.len() as f64,
        p99_millis: times.get(times.len() * 99 / 100).map_or(f64::NAN, |time| time.as_secs_f64() * 1000.0),
        kilobytes: (resident_kilobytes(&relay) - empty) / (2 * matches) as f64,
        lost_moves: (matches * MOVES - times.len()) as f64,
    })
}

/// The longest that any of 1,000 spectators waited for any of ten moves.
async fn slowest_spectator_millis() -> Result<f64, NetError> {
    let relay = start_relay();
    let mut socket = dialer(&relay);
    let mut pair = Pair::sit_down(&socket).await?;
    let ((status, _), (sender, mut arrivals)) =
        (watch::channel(Status::of(&pair.table, now())), mpsc::unbounded_channel());
    for number in 0..1000 {
        if number % CONNECTIONS_PER_SOCKET == 0 {
            socket = dialer(&relay);
        }
        pair.idle(spectate(&socket, pair.code, status.subscribe(), sender.clone())).await??;
    }
    let mut slowest = Duration::ZERO;
    for _ in 0..10 {
        pair.idle(sleep(Duration::from_millis(700))).await?;
        let sent = Instant::now();
        pair.play().await?;
        status.send_replace(Status::of(&pair.table, now()));
        for _ in 0..1000 {
            slowest = slowest.max(pair.idle(arrivals.recv()).await?.ok_or(NetError::Lost)? - sent);
        }
    }
    Ok(slowest.as_secs_f64() * 1000.0)
}

/// One field of what the baseline's own script prints for the same load.
fn baseline(matches: usize, pause: u32, field: &str) -> Option<f64> {
    let script = std::path::PathBuf::from(std::env::var_os("BASELINE")?).join("bench.js");
    let output =
        Command::new("node").arg(script).args([matches.to_string(), MOVES.to_string(), pause.to_string()]).output();
    let figures: serde_json::Value =
        serde_json::from_slice(&output.expect("Node.js").stdout).expect("the baseline's figures");
    figures[field].as_f64()
}

/// Each run has a runtime of its own, so that nothing of it is left running beside the next.
fn measure<T>(run: impl Future<Output = Result<T, NetError>>) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
    runtime.block_on(async { timeout(TIME_LIMIT, run).await }).expect("to finish in time").expect("to stay connected")
}

fn main() -> ExitCode {
    let mut missed = false;
    let mut report = |what: &str, value: f64, unit: &str, at_most: Option<f64>| {
        let met = at_most.is_none_or(|limit| value <= limit);
        let target = at_most.map_or(String::new(), |limit| format!("at most {limit:.1}"));
        println!("{what:<58} {value:>8.1} {unit:<3} {target:<14} {}", if met { "" } else { "MISSED" });
        missed |= !met;
    };
    // Cargo passes --bench.
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |run: &str| named.is_empty() || named.iter().any(|name| name == run);
    if is_wanted("cpu") {
        let theirs = baseline(200, 0, "server_cpu_us_per_move");
        theirs
            .into_iter()
            .for_each(|theirs| report("boardgame.io: CPU a move, 200 matches flat out", theirs, "µs", None));
        let ours = measure(play(200, Duration::ZERO));
        report("Relay: CPU a move, 200 matches flat out", ours.cpu_micros, "µs", theirs.map(|theirs| theirs / 4.0));
        report("  moves lost", ours.lost_moves, "", Some(0.0));
    }
    if is_wanted("latency") {
        let theirs = baseline(1000, 1000, "p99_ms");
        theirs
            .into_iter()
            .for_each(|theirs| report("boardgame.io: p99, 1,000 matches at a move a second", theirs, "ms", None));
        let ours = measure(play(1000, Duration::from_secs(1)));
        report(
            "Relay: p99, 1,000 matches at a move a second",
            ours.p99_millis,
            "ms",
            theirs.map(|theirs| theirs / 5.0),
        );
        report("  moves lost", ours.lost_moves, "", Some(0.0));
    }
    if is_wanted("spectators") {
        report("Relay: slowest of 1,000 spectators", measure(slowest_spectator_millis()), "ms", Some(100.0));
    }
    if is_wanted("crowd") {
        let ours = measure(play(5000, Duration::from_secs(2)));
        report("Relay: memory a player, 10,000 players after 40 moves", ours.kilobytes, "KB", Some(60.0));
        report("  p99", ours.p99_millis, "ms", None);
        report("  moves lost", ours.lost_moves, "", Some(0.0));
    }
    if missed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
