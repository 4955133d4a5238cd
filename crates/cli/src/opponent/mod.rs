//! The computer's seat: our own bots, other programs and a stream's chat, deciding on a thread of their own.

mod ballot;
mod chat;
mod gomocup;
mod gtp;
mod process;
mod shared_sink;
mod vote;

use std::{
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use chat::ChatPlayer;
use rand::{SeedableRng, rngs::StdRng};
use shared_sink::SharedSink;
use visavis_bots::{Level, Limit};
use visavis_client::{Client, Network, Plan, Remote, now};
use visavis_rules::{EngineProtocol, Move, Phase};
use visavis_session::{Computer, EngineFault, Event, MatchView};
use visavis_table::Name;
use visavis_view::game::{ComputerSeat, ComputerTask};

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

impl DataDir {
    /// Starts a client as [`Client::start`] does, and does the thinking if it has a computer's seat.
    pub fn start_client(
        &self,
        plan: Plan,
        name: Name,
        network: Network,
        tempo: Tempo,
        sink: impl FnMut(Event) + Send + 'static,
    ) -> Client {
        let sink = SharedSink::new(sink);
        let clients_sink = sink.clone();
        let (tasks, queue) = mpsc::channel();
        let mut seat = ComputerSeat::default();
        let mut limit = Limit::none();
        let (gone, has_gone) = mpsc::channel::<()>();
        let mut tasks = Some(tasks);
        let client = Client::start(plan, self.profile(name), self.matches(), network, move |event| {
            let task = seat.hear(&event, now());
            if task.is_some() {
                std::mem::replace(&mut limit, Limit::none()).stop();
            }
            match &event {
                // A game in a lobby has ended or been put aside.
                Event::BoardVisit(_) => limit.stop(),
                Event::Closed(_) => {
                    limit.stop();
                    // The program may end next, and must not leave an engine running.
                    tasks = None;
                    let _ = has_gone.recv_timeout(Duration::from_secs(2));
                }
                _ => {}
            }
            clients_sink.send(event);
            // Not sooner, or a vote could be told before its position.
            if let Some((task, tasks)) = task.zip(tasks.as_ref()) {
                let _ = tasks.send((task, limit.clone()));
            }
        });
        let remote = client.remote();
        std::thread::spawn(move || {
            think(&queue, &remote, &sink, tempo);
            drop(gone);
        });
        client
    }
}

fn think(tasks: &Receiver<(ComputerTask, Limit)>, remote: &Remote, sink: &SharedSink, tempo: Tempo) {
    let mut rng = StdRng::from_seed(rand::random());
    let mut engine = None;
    let mut chat: Option<ChatPlayer> = None;
    for (task, limit) in tasks.iter().filter(|(_, limit)| !limit.is_reached()) {
        chat.take_if(|chat| task.computer != Computer::Chat(chat.seat.clone()));
        let view = &*task.view;
        let time = Duration::from_millis(task.thinking_time.into());
        let game = view.game();
        engine.take_if(|(id, _)| *id != view.id || view.verdict.is_some());
        let mut own_move =
            |level| visavis_bots::choose(game, level, &limit.within(time), &mut rng).ok_or(EngineFault::Resigned);
        let choice = match (&task.computer, &mut engine) {
            (Computer::Chat(seat), _) => match chat.take().map_or_else(|| ChatPlayer::start(seat, remote, sink), Ok) {
                Ok(player) => {
                    chat.insert(player).take(task, limit);
                    continue;
                }
                Err(fault) => Some(Err(fault)),
            },
            _ if view.verdict.is_some() => continue,
            // Started even on the player's move, so that a wrong command shows at once.
            (Computer::Engine(command), None) => match start_engine(command, view, &limit) {
                Ok(started) => decide(&mut *engine.insert((view.id, started)).1, &task, &limit, own_move),
                Err(fault) => Some(Err(fault)),
            },
            (Computer::Engine(_), Some((_, engine))) => decide(&mut **engine, &task, &limit, own_move),
            (Computer::Level(level), _) => task.is_due().then(|| own_move(Level::new(*level).unwrap_or(Level::BEST))),
        };
        while tempo == Tempo::Watchable && choice.is_some() && now() < task.pause_ends && !limit.is_reached() {
            std::thread::sleep(Duration::from_millis(10));
        }
        match choice {
            // An engine that was cut short may still answer, and that would be taken for its next move.
            Some(_) if limit.is_reached() => engine = None,
            Some(choice) => remote.send(task.answer(choice)),
            None => {}
        }
    }
}

/// The protocols have no words for an opening's choices or for claiming a foul, so our own bot does those.
fn decide(
    engine: &mut dyn Engine,
    task: &ComputerTask,
    limit: &Limit,
    mut own_move: impl FnMut(Level) -> Result<Move, EngineFault>,
) -> Option<Result<Move, EngineFault>> {
    let view = &*task.view;
    let may_claim = view.game().clone().play(Move::ClaimFoul).is_ok();
    task.is_due().then(|| {
        if view.game().phase() != Phase::Play || may_claim {
            own_move(Level::BEST)
        } else {
            engine.choose(view, Duration::from_millis(task.thinking_time.into()), limit)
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
