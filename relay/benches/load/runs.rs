//! The kinds of load, each with what it measures.

use std::{collections::HashMap, time::Duration};

use tokio::{
    task::JoinSet,
    time::{Instant, sleep, sleep_until, timeout},
};
use visavis_protocol::{Answer, Denial, Request};
use visavis_table::Millis;

use crate::{
    crowd::{Crowd, Plan, dialer},
    script::name,
};

const SECOND: Duration = Duration::from_secs(1);
pub const OVERLOAD_SECONDS: u32 = 60;
const RECOVERY_SECONDS: u32 = 15;
const NEWCOMERS_A_SECOND: u32 = 20;

/// What every run counts.
#[derive(Clone, Copy)]
pub struct Harm {
    pub moves_lost: usize,
    pub players_dropped: usize,
    pub others_dropped: usize,
    pub cut_short: usize,
    pub most_lag_charged: Millis,
}

pub struct Played {
    pub harm: Harm,
    /// Microseconds a move.
    pub relay_cost: f64,
    pub generator_cost: f64,
    pub moves_a_second: f64,
    pub p99_millis: f64,
    pub slowest_spectator_millis: f64,
    pub kilobytes_each: f64,
}

pub struct Overloaded {
    pub harm: Harm,
    pub moves_a_second: f64,
    pub p99_millis: f64,
    /// Of each second after it.
    pub recovery_p99_millis: Vec<f64>,
    /// Let in, told that the relay is busy, and neither.
    pub newcomers: [usize; 3],
    pub metrics: HashMap<String, f64>,
}

fn harm(crowd: &Crowd, moves_lost: usize) -> Harm {
    let tally = crowd.scoreboard.tally();
    Harm {
        moves_lost,
        players_dropped: tally.players_dropped,
        others_dropped: tally.others_dropped,
        cut_short: tally.cut_short,
        most_lag_charged: tally.most_lag_charged,
    }
}

/// Every game to its end.
pub async fn play(plan: Plan) -> Played {
    let crowd = Crowd::gather(plan).await;
    let before = crowd.usage();
    let start = Instant::now();
    crowd.scoreboard.begin();
    let moves_lost = crowd.await_moves(plan.matches * plan.moves).await;
    // The last entries are still on their way to the disk.
    sleep(Duration::from_millis(300)).await;
    let after = crowd.usage();
    let harm = harm(&crowd, moves_lost);
    let tally = crowd.scoreboard.tally();
    let moves = tally.deliveries.len() as f64;
    let is_all_watched = tally.spectator_waits.len() == plan.spectators * plan.moves;
    let slowest = tally.spectator_waits.iter().max().filter(|_| is_all_watched);
    Played {
        harm,
        relay_cost: (after.relay - before.relay) / moves,
        generator_cost: (after.generator - before.generator) / moves,
        moves_a_second: tally.deliveries.last().map_or(0.0, |last| moves / (last.arrived - start).as_secs_f64()),
        p99_millis: tally.p99(|_| true),
        slowest_spectator_millis: slowest.map_or(f64::NAN, |wait| wait.as_secs_f64() * 1000.0),
        kilobytes_each: (crowd.kilobytes() - crowd.kilobytes_empty) / (2 * plan.matches) as f64,
    }
}

/// A minute at the plan's pace, with newcomers at the door, and then the usual pace.
pub async fn overload(plan: Plan) -> Overloaded {
    let crowd = Crowd::gather(plan).await;
    let door = dialer(&crowd.relay, false);
    let start = Instant::now();
    crowd.scoreboard.begin();
    let mut calls = JoinSet::new();
    for number in 1..=OVERLOAD_SECONDS * NEWCOMERS_A_SECOND {
        let door = door.clone();
        calls.spawn(async move {
            let answered = timeout(15 * SECOND, door.ask(&Request::Enter { name: name(), insist: false })).await;
            Some(answered.ok()?.ok()?.1)
        });
        sleep_until(start + SECOND * number / NEWCOMERS_A_SECOND).await;
    }
    crowd.scoreboard.calm_down();
    let calm = Instant::now();
    sleep(SECOND * RECOVERY_SECONDS).await;
    let harm = harm(&crowd, 0);
    let harm = Harm { moves_lost: crowd.finish().await, ..harm };
    let answers = calls.join_all().await;
    let count = |answer| answers.iter().filter(|it| **it == Some(answer)).count();
    let [let_in, told] = [Answer::Relayed, Denial::RelayBusy.into()].map(count);
    let tally = crowd.scoreboard.tally();
    let p99_in = |second| tally.p99(|sent| (calm + SECOND * second..calm + SECOND * (second + 1)).contains(&sent));
    Overloaded {
        harm,
        moves_a_second: tally.deliveries.iter().filter(|it| it.arrived < calm).count() as f64
            / f64::from(OVERLOAD_SECONDS),
        p99_millis: tally.p99(|sent| sent < calm),
        recovery_p99_millis: (0..RECOVERY_SECONDS).map(p99_in).collect(),
        newcomers: [let_in, told, answers.len() - let_in - told],
        metrics: crowd.metrics(),
    }
}

/// Kills the relay in mid-game and starts it again. Gives the seconds until a new move has arrived in every match.
pub async fn restart(plan: Plan) -> (Harm, f64) {
    let mut crowd = Crowd::gather(plan).await;
    crowd.scoreboard.begin();
    sleep(20 * SECOND).await;
    let killed = Instant::now();
    crowd.relay.restart();
    let mut moved = HashMap::new();
    let mut seen = 0;
    while moved.len() < plan.matches && killed.elapsed() < 60 * SECOND {
        sleep(SECOND / 10).await;
        let tally = crowd.scoreboard.tally();
        for delivery in tally.deliveries[seen..].iter().filter(|delivery| delivery.sent > killed) {
            moved.entry(delivery.game).or_insert(delivery.arrived);
        }
        seen = tally.deliveries.len();
    }
    let last = moved.values().max().filter(|_| moved.len() == plan.matches);
    // A flag would fall only some time after its player is back.
    sleep(10 * SECOND).await;
    let moves_lost = crowd.finish().await;
    (harm(&crowd, moves_lost), last.map_or(f64::NAN, |last| (*last - killed).as_secs_f64()))
}
