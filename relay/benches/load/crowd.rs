//! A relay with a crowd seated at it, and what both cost.

use std::{
    collections::HashMap,
    fs,
    net::{SocketAddr, TcpListener},
    process::Command,
    sync::Arc,
    time::Duration,
};

use tokio::{
    task::JoinSet,
    time::{Instant, sleep},
};
use visavis_protocol::RoomCode;
use visavis_table::Millis;

use crate::{
    line::Dialer,
    people::{Game, Visitor},
    process::Relay,
    script::Script,
    tally::Scoreboard,
};

const MATCHES_A_SOCKET: usize = 100;
const SEATED_AT_ONCE: usize = 16;

/// After this long without a delivery, what has not arrived counts as lost.
const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Default)]
pub struct Plan {
    pub matches: usize,
    pub moves: usize,
    /// Before each move, on average.
    pub pause: Millis,
    /// Of every five matches, so many are played over WebSockets.
    pub fifths_on_web: usize,
    pub visitors: usize,
    /// They are dealt out to the matches in turn.
    pub spectators: usize,
    pub is_sent_whole: bool,
    /// Without, the relay chooses.
    pub threads: Option<usize>,
    /// Keeps all the relay's threads on one core, so that it runs out of time before the generator does.
    pub is_confined: bool,
}

pub struct Crowd {
    pub relay: Relay,
    pub scoreboard: Arc<Scoreboard>,
    /// Of the relay, before the players came.
    pub kilobytes_empty: f64,
}

/// Processor time in microseconds, of all threads.
#[derive(Clone, Copy)]
pub struct Usage {
    pub relay: f64,
    pub generator: f64,
}

fn start_relay(threads: Option<usize>) -> Relay {
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a scratch folder");
    // Named, so that a restart finds the same.
    let web = TcpListener::bind("127.0.0.1:0").and_then(|free| free.local_addr()).expect("a free port");
    let threads = threads.map_or(String::new(), |threads| format!("--threads {threads}"));
    // Everybody comes from one address here.
    let options =
        format!("--max-per-address 12000 --trusted-proxy 127.0.0.1 --web {web} --admin 127.0.0.1:0 {threads}");
    Relay::start(env!("CARGO_BIN_EXE_visavis-relay").as_ref(), data, &options)
}

pub fn dialer(relay: &Relay, is_on_web: bool) -> Dialer {
    let key = relay.address.key.expect("a key");
    let numeric = |place: &str| place.parse::<SocketAddr>().expect("a numeric address");
    if is_on_web {
        Dialer::over_web(numeric(&relay.listeners["web"]), key)
    } else {
        Dialer::over_quic(numeric(&relay.address.place()), key)
    }
}

/// On every core, since nothing is being measured yet.
fn sign_games(plan: Plan, dialers: &[Dialer]) -> Vec<Arc<Game>> {
    let mut codes = HashMap::new();
    while codes.len() < plan.matches {
        let code = RoomCode::random();
        codes.insert(code.to_string(), code);
    }
    let numbered: Vec<(usize, RoomCode)> = codes.into_values().enumerate().collect();
    let sign = |&(number, code): &(usize, RoomCode)| {
        let dialer = &dialers[number % dialers.len()];
        let script = Script::write(&dialer.identity, dialer.relay, plan.moves, plan.pause);
        Game::new(number, code, script, plan.is_sent_whole)
    };
    let share = plan.matches.div_ceil(std::thread::available_parallelism().map_or(1, usize::from));
    std::thread::scope(|scope| {
        let signers = numbered.chunks(share).map(|part| scope.spawn(|| part.iter().map(sign).collect::<Vec<_>>()));
        signers.collect::<Vec<_>>().into_iter().flat_map(|signer| signer.join().expect("legal games")).collect()
    })
}

fn processor_time(process: u32) -> f64 {
    let threads = fs::read_dir(format!("/proc/{process}/task")).expect("a running process").flatten();
    let nanos = threads.filter_map(|thread| {
        fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<f64>().ok()
    });
    nanos.sum::<f64>() / 1000.0
}

impl Crowd {
    /// Nobody moves until the scoreboard says so.
    pub async fn gather(plan: Plan) -> Self {
        let relay = start_relay(plan.threads);
        let sockets = (plan.matches + plan.spectators / 2).div_ceil(MATCHES_A_SOCKET).next_multiple_of(5);
        let dialers: Vec<Dialer> = (0..sockets).map(|number| dialer(&relay, number % 5 < plan.fifths_on_web)).collect();
        let games = sign_games(plan, &dialers);
        let mut crowd = Self { relay, scoreboard: Arc::default(), kilobytes_empty: 0.0 };
        for number in 0..plan.visitors {
            Visitor::enter(number, &games[0], &dialer(&crowd.relay, number % 5 == 0), &crowd.scoreboard).await;
        }
        crowd.kilobytes_empty = crowd.kilobytes();
        let mut seating = JoinSet::new();
        for (game, dialer) in games.iter().cloned().zip(dialers.iter().cloned().cycle()) {
            if seating.len() == SEATED_AT_ONCE {
                seating.join_next().await.transpose().expect("two seated players");
            }
            let scoreboard = crowd.scoreboard.clone();
            seating.spawn(async move { game.seat_players(&dialer, &scoreboard).await });
        }
        seating.join_all().await;
        for (game, dialer) in games.iter().cycle().zip(dialers.iter().cycle()).take(plan.spectators) {
            game.add_spectator(dialer, &crowd.scoreboard).await;
        }
        if plan.is_confined {
            let arguments = ["--all-tasks", "--cpu-list", "--pid", "0", &crowd.relay.child.id().to_string()];
            assert!(Command::new("taskset").args(arguments).output().expect("taskset").status.success());
        }
        // The links' last acknowledgments are no part of any move.
        sleep(Duration::from_secs(1)).await;
        crowd
    }

    /// Waits until so many moves have arrived, or none has for long. Tells how many are missing.
    pub async fn await_moves(&self, count: usize) -> usize {
        let since = Instant::now();
        loop {
            sleep(Duration::from_millis(20)).await;
            let tally = self.scoreboard.tally();
            let last = tally.deliveries.last().map_or(since, |delivery| delivery.arrived.max(since));
            if tally.deliveries.len() >= count || last.elapsed() > PATIENCE {
                return count.saturating_sub(tally.deliveries.len());
            }
        }
    }

    /// Makes no more moves, and tells how many of those made never arrive.
    pub async fn finish(&self) -> usize {
        self.scoreboard.end();
        let made = self.scoreboard.tally().moves_made;
        self.await_moves(made).await
    }

    pub fn usage(&self) -> Usage {
        Usage { relay: processor_time(self.relay.child.id()), generator: processor_time(std::process::id()) }
    }

    /// The relay's resident memory.
    pub fn kilobytes(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.relay.child.id())).expect("a running relay");
        let kibibytes =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<f64>().ok());
        kibibytes.expect("a VmRSS line") * 1.024
    }

    /// The relay's own figures, by name.
    pub fn metrics(&self) -> HashMap<String, f64> {
        let address = format!("http://{}/metrics", self.relay.listeners["admin"]);
        let page = Command::new("curl").args(["--silent", &address]).output().expect("curl").stdout;
        let figure = |line: &str| {
            let (name, value) = line.strip_prefix("visavis_")?.split_once(' ')?;
            Some((name.to_owned(), value.parse().ok()?))
        };
        String::from_utf8_lossy(&page).lines().filter_map(figure).collect()
    }
}
