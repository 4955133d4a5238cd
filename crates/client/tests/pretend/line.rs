//! A line of viewers that its host keeps, through crashes and dropouts. All along it is checked that no viewer is shown
//! a place which nobody is keeping.

use rand::RngExt;
use visavis_protocol::Denial;
use visavis_session::*;
use visavis_table::*;

use crate::{script::*, world::*};

const VIEWERS: [usize; 2] = [GUEST, WATCHER];
const STEP: Millis = 250;

/// A silence has to be noticed, or a call to get through.
const MOST_STALE: Millis = 7000;

struct Stream {
    world: World,
    /// For how long each has been shown something untrue.
    stale: [Millis; 3],
}

impl Stream {
    fn new(seed: u64) -> Self {
        let setup = Setup { time: MINUTE, starter: Starter::Seat(Seat::Zero), ..Setup::new(GOMOKU) };
        let mut stream = Self { world: World::with_line(seed, setup), stale: [0; 3] };
        for who in VIEWERS {
            stream.world.join(who);
            stream.run_for(1000);
        }
        stream
    }

    fn line(&self) -> Option<&QueueView> {
        if self.world.is_running(HOST) { self.world.nodes[HOST].situation.queue.as_ref() } else { None }
    }

    fn place(&self, who: usize) -> Option<Queued> {
        self.world.nodes[who].situation.queued
    }

    fn order(&mut self, command: QueueCommand) {
        self.world.command(HOST, Command::Queue(command));
        self.run_for(2000);
    }

    fn crash_for(&mut self, millis: Millis) {
        self.world.kill(HOST);
        self.run_for(millis);
        self.world.restart(HOST);
    }

    fn run_for(&mut self, millis: Millis) {
        for _ in 0..millis / STEP {
            self.world.run_for(STEP);
            for who in VIEWERS {
                self.stale[who] = if self.is_told_the_truth(who) { 0 } else { self.stale[who] + STEP };
                assert!(self.stale[who] < MOST_STALE, "{who} is shown {:?} of {:?}", self.place(who), self.line());
            }
        }
    }

    fn is_told_the_truth(&self, who: usize) -> bool {
        let line = if self.world.now < self.world.blackout_until { None } else { self.line() };
        let number = line.and_then(|line| line.waiting.iter().position(|(_, name)| *name == profile(who).name));
        match self.place(who) {
            Some(Queued::Waiting(place)) => number == Some(usize::from(place) - 1),
            Some(Queued::Called(_)) => number.is_some(),
            Some(Queued::Coming) if self.world.table(who).is_none() => number.is_some(),
            Some(Queued::Paused) => line.is_none(),
            _ => true,
        }
    }
}

#[test]
fn a_host_who_quits_ends_the_line() {
    let mut stream = Stream::new(1);
    stream.world.command(HOST, Command::Leave);
    stream.run_for(1000);
    assert_eq!(VIEWERS.map(|who| stream.place(who)), [Some(Queued::Ended); 2]);
    stream.world.restart(HOST);
    stream.run_for(10_000);
    assert!(stream.line().unwrap().waiting.is_empty());
}

#[test]
fn a_host_who_never_comes_back_is_waited_for_and_then_given_up() {
    let mut stream = Stream::new(1);
    stream.world.kill(HOST);
    stream.run_for(ViewerQueue::HOST_TIME - 10_000);
    assert_eq!(stream.place(GUEST), Some(Queued::Paused));
    stream.run_for(20_000);
    assert_eq!((stream.place(GUEST), stream.world.failure(GUEST)), (None, Some(Denial::LineEnded.into())));
}

#[test]
fn a_crash_keeps_the_order_the_closed_line_and_the_removed() {
    let mut stream = Stream::new(1);
    stream.order(QueueCommand::Skip(stream.line().unwrap().waiting[0].0));
    stream.order(QueueCommand::Open(false));
    stream.crash_for(60_000);
    stream.run_for(3000);
    assert_eq!(VIEWERS.map(|who| stream.place(who)), [2, 1].map(|place| Some(Queued::Waiting(place))));
    stream.order(QueueCommand::Remove(stream.line().unwrap().waiting[0].0));
    stream.crash_for(1000);
    stream.world.join(WATCHER);
    stream.run_for(3000);
    assert_eq!(stream.world.failure(WATCHER), Some(Denial::Removed.into()));
}

/// The line runs by itself, and each viewer resigns after a while.
#[test]
fn whatever_fails_both_viewers_get_their_game_and_it_counts_once() {
    let streams = std::env::var("SIMULATED_STREAMS").map_or(100, |count| count.parse().unwrap());
    for seed in 0..streams {
        println!("seed {seed}");
        let mut stream = Stream::new(seed);
        stream.world.command(HOST, Command::Queue(QueueCommand::Run(true)));
        for turn in 0..300 {
            let duration = [500, 3000, 7000, 15_000][stream.world.rng.random_range(0..4)];
            match stream.world.rng.random_range(0..24) {
                _ if turn > 60 || stream.world.now < stream.world.blackout_until => {}
                0 => stream.crash_for(duration),
                1 => stream.world.blackout_until = stream.world.now + duration,
                2 => stream.world.cut_link(GUEST),
                3 => stream.world.cut_link(WATCHER),
                _ => {}
            }
            stream.run_for(STEP * (1 + turn % 2));
            for who in VIEWERS {
                if stream.world.nodes[who].situation.is_playing() && stream.world.rng.random_ratio(1, 8) {
                    stream.world.command(who, Command::Resign);
                }
            }
        }
        let line = stream.line().unwrap();
        assert_eq!((line.waiting.len(), line.runs), (0, true));
        assert_eq!(line.score.won as usize, stream.world.nodes[HOST].disk.state().files.len());
        for who in VIEWERS {
            assert!(stream.world.view(who).holder == Holder::Seat(Seat::One), "{who}: {:?}", stream.place(who));
        }
        assert_eq!(stream.world.violations, [""; 0]);
    }
}
