//! The computer's seat: our own bots and other programs, thinking on a thread of their own.

mod gomocup;
mod gtp;
mod process;

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
    time::{Duration, Instant},
};

use rand::{SeedableRng, rngs::StdRng};
use visavis_bots::{Level, Limit};
use visavis_client::{Client, Network, Plan, Remote, now};
use visavis_rules::{EngineProtocol, Move, Phase};
use visavis_session::{Command, Computer, Decision, EngineFault, Event, MatchView};
use visavis_table::{Due, Name, Seat};

use crate::DataDir;

/// Whether the computer waits for its last move to be seen, or answers as soon as it can.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tempo {
    Watchable,
    Immediate,
}

/// What another program must do to play.
trait Engine {
    fn choose(&mut self, view: &MatchView, time: Duration, limit: &Limit) -> Result<Move, EngineFault>;
}

type Task = (Computer, Arc<MatchView>, Limit);

impl DataDir {
    /// Starts a client as [`Client::start`] does, and does the thinking if it has a computer's seat.
    pub fn start_client(
        &self,
        plan: Plan,
        name: Name,
        network: Network,
        tempo: Tempo,
        mut sink: impl FnMut(Event) + Send + 'static,
    ) -> Client {
        let (tasks, queue) = mpsc::channel::<Task>();
        let mut computer = None;
        let mut limit = Limit::none();
        let (gone, has_gone) = mpsc::channel::<()>();
        let mut tasks = Some(tasks);
        let client = Client::start(plan, self.profile(name), self.matches(), network, move |event| {
            match &event {
                Event::Computer(named) => computer = Some(named.clone()),
                // A game in a lobby has ended or been put aside.
                Event::Outing(_) => {
                    computer = None;
                    limit.stop();
                }
                Event::Match(_, view) if computer.is_some() => {
                    std::mem::replace(&mut limit, Limit::none()).stop();
                    if let (Some(tasks), Some(computer)) = (&tasks, &computer) {
                        let _ = tasks.send((computer.clone(), view.clone(), limit.clone()));
                    }
                }
                Event::Closed(_) => {
                    limit.stop();
                    // The program may end next, and must not leave an engine running.
                    tasks = None;
                    let _ = has_gone.recv_timeout(Duration::from_secs(2));
                }
                _ => {}
            }
            sink(event);
        });
        let remote = client.remote();
        std::thread::spawn(move || {
            think(&queue, &remote, tempo);
            drop(gone);
        });
        client
    }
}

fn think(tasks: &Receiver<Task>, remote: &Remote, tempo: Tempo) {
    let mut rng = StdRng::from_seed(rand::random());
    let mut engine = None;
    for (computer, view, limit) in tasks.iter().filter(|(.., limit)| !limit.is_reached()) {
        let began = Instant::now();
        let time = Duration::from_millis(Computer::thinking_time(&view, now()).into());
        let pause = Duration::from_millis(Computer::pause(&view, now()).into());
        let game = view.game();
        engine.take_if(|(id, _)| *id != view.id || view.verdict.is_some());
        let mut own_move =
            |level| visavis_bots::choose(game, level, &limit.within(time), &mut rng).ok_or(EngineFault::Resigned);
        let choice = match (&computer, &mut engine) {
            _ if view.verdict.is_some() => continue,
            // Started even on the player's move, so that a wrong command shows at once.
            (Computer::Engine(command), None) => match start_engine(command, &view, &limit) {
                Ok(started) => decide(&mut *engine.insert((view.id, started)).1, &view, time, &limit, own_move),
                Err(fault) => Some(Err(fault)),
            },
            (Computer::Engine(_), Some((_, engine))) => decide(&mut **engine, &view, time, &limit, own_move),
            (Computer::Level(level), _) => is_due(&view).then(|| own_move(Level::new(*level).unwrap_or(Level::BEST))),
        };
        while tempo == Tempo::Watchable && choice.is_some() && began.elapsed() < pause && !limit.is_reached() {
            std::thread::sleep(Duration::from_millis(10));
        }
        match choice {
            // An engine that was cut short may still answer, and that would be taken for its next move.
            Some(_) if limit.is_reached() => engine = None,
            Some(choice) => remote.send(Command::Computer(Decision { id: view.id, entries: view.entries, choice })),
            None => {}
        }
    }
}

fn is_due(view: &MatchView) -> bool {
    view.due == Some(Due::Move(Seat::One))
}

/// The protocols have no words for an opening's choices or for claiming a foul, so our own bot does those.
fn decide(
    engine: &mut dyn Engine,
    view: &MatchView,
    time: Duration,
    limit: &Limit,
    mut own_move: impl FnMut(Level) -> Result<Move, EngineFault>,
) -> Option<Result<Move, EngineFault>> {
    let may_claim = view.game().clone().play(Move::ClaimFoul).is_ok();
    is_due(view).then(|| {
        if view.game().phase() != Phase::Play || may_claim {
            own_move(Level::BEST)
        } else {
            engine.choose(view, time, limit)
        }
    })
}

fn start_engine(command: &str, view: &MatchView, limit: &Limit) -> Result<Box<dyn Engine>, EngineFault> {
    let variant = view.game().variant();
    let not_started = |fault| match fault {
        EngineFault::NotStarted(_) => fault,
        EngineFault::Exited(said) | EngineFault::Refused(said) => EngineFault::NotStarted(said),
        _ => EngineFault::NotStarted(fault.to_string()),
    };
    match variant.kind().facts().engine_protocol {
        Some(EngineProtocol::Gomocup) => {
            Ok(Box::new(gomocup::Brain::start(command, variant, limit).map_err(not_started)?))
        }
        Some(EngineProtocol::Gtp) => Ok(Box::new(gtp::Player::start(command, limit).map_err(not_started)?)),
        None => Err(EngineFault::OtherGame),
    }
}

/// What to call an engine: its program's file name.
pub fn engine_name(command: &str) -> Option<Name> {
    let program = process::split(command)?.into_iter().next()?;
    let stem = std::path::Path::new(&program).file_stem()?.to_string_lossy();
    stem.chars().take(Name::LIMIT).collect::<String>().parse().ok()
}
