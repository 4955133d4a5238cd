//! A line of viewers at the relay, through crashes, restarts and freezes. After every step it is checked that no viewer
//! is shown a place which nobody is keeping.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use visavis_protocol::*;
use visavis_relay::Relay;
use visavis_session::*;
use visavis_table::*;

use crate::{script::*, world::*};

const LIN: usize = ADAS_PHONE;
const NOOR: usize = MEIS_PHONE;
const VIEWERS: [usize; 4] = [MEI, SAM, LIN, NOOR];

/// The relay has to notice a silence, and then the viewer another.
const MOST_STALE: Millis = 12_000;

pub struct Stream {
    pub world: World,
    code: RoomCode,
    /// For how long each device has shown something untrue.
    stale: [Millis; DEVICES],
}

fn setup() -> Setup {
    Setup { time: MINUTE, starter: Starter::Seat(Seat::Zero), ..Setup::new(GOMOKU) }
}

impl Stream {
    pub fn with(viewers: &[usize]) -> Self {
        Self::of(setup(), viewers)
    }

    fn of(setup: Setup, viewers: &[usize]) -> Self {
        let mut world = World::new();
        for (who, name) in [(LIN, "Lin"), (NOOR, "Noor")] {
            world.programs[who].profile.name = name.parse().unwrap();
        }
        world.programs[ADA].host_line(setup);
        world.run_for(1000);
        let code = world.programs[ADA].situation.invitation.as_ref().unwrap().code.unwrap();
        let mut stream = Self { world, code, stale: [0; DEVICES] };
        for who in viewers {
            stream.arrive(*who, RelayTask::Join(code));
        }
        stream
    }

    fn arrive(&mut self, who: usize, task: RelayTask) {
        self.world.programs[who].kill();
        self.world.programs[who].events.clear();
        self.world.programs[who].go(task);
        self.run_for(1500);
    }

    fn refusal(&mut self, who: usize, task: RelayTask) -> Vec<Problem> {
        self.arrive(who, task);
        self.world.problems(who)
    }

    fn order(&mut self, command: QueueCommand) {
        self.world.command(ADA, Command::Queue(command));
        self.run_for(2000);
    }

    fn line(&self) -> Option<&QueueView> {
        self.world.programs[ADA].situation.queue.as_ref()
    }

    fn names(&self) -> Vec<&str> {
        self.line().unwrap().waiting.iter().map(|(_, name)| name.as_str()).collect()
    }

    fn lines_stored(&self) -> u32 {
        let query = "SELECT count(*) FROM shelves WHERE shelf = 'line'";
        self.world.server.storage.connection().query_one(query, [], |row| row.get(0)).unwrap()
    }

    fn place(&self, who: usize) -> Option<Queued> {
        self.world.programs[who].situation.queued
    }

    fn opponent(&self) -> Option<Name> {
        let situation = &self.world.programs[ADA].situation;
        situation.is_playing().then(|| self.world.view(ADA).name(Seat::One).clone())
    }

    fn run_for(&mut self, millis: Millis) {
        for _ in 0..millis / Relay::TICK {
            self.world.step();
            for who in VIEWERS {
                self.stale[who] = if self.is_told_the_truth(who) { 0 } else { self.stale[who] + Relay::TICK };
                assert!(self.stale[who] < MOST_STALE, "{who} is shown {:?} of {:?}", self.place(who), self.line());
            }
        }
    }

    fn is_told_the_truth(&self, who: usize) -> bool {
        let world = &self.world;
        let is_out = |party| [Fault::Kill, Fault::Freeze, Fault::LostLink].iter().any(|it| world.suffers(party, *it));
        let is_kept = ![ADA, RELAY, who].into_iter().any(is_out);
        let name = world.name(who);
        let number = self.line().and_then(|line| line.waiting.iter().position(|(_, known)| *known == name));
        let situation = &world.programs[who].situation;
        match self.place(who) {
            _ if world.suffers(who, Fault::Freeze) => true,
            Some(Queued::Waiting(place)) => is_kept && number == Some(usize::from(place) - 1),
            Some(Queued::Called(_)) => is_kept && number.is_some(),
            Some(Queued::Coming) if world.programs[who].session().is_some_and(|it| it.table().is_none()) => {
                situation.is_host_away || (is_kept && number.is_some())
            }
            Some(Queued::Paused) => !is_kept || self.line().is_none(),
            _ => true,
        }
    }
}

#[test]
fn a_host_who_quits_ends_the_line_and_has_the_same_link_next_week() {
    for is_playing in [false, true] {
        let mut stream = Stream::with(&[MEI, SAM]);
        if is_playing {
            stream.order(QueueCommand::Next);
            stream.world.play("h8 h9");
        }
        stream.world.quit(ADA);
        assert_eq!(stream.place(SAM), Some(Queued::Ended));
        let code = stream.code;
        assert_eq!(stream.refusal(LIN, RelayTask::Join(code)), [Denial::LineEnded.into()]);

        stream.world.programs.iter_mut().for_each(|program| program.kill());
        stream.world.sleep_hours(7 * 24);
        stream.world.restart_relay();
        // Everybody knows the code, and nobody else can have it.
        stream.world.programs[NOOR].open_room_with(setup(), code);
        stream.run_for(1000);
        assert_eq!(stream.world.problems(NOOR), [Denial::CannotOpen.into()]);
        stream.world.programs[ADA].host_line(setup());
        stream.run_for(1000);
        stream.arrive(LIN, RelayTask::Join(code));
        assert_eq!((stream.names(), stream.line().unwrap().score), (vec!["Lin"], Tally::default()));
    }
}

#[test]
fn a_new_link_replaces_the_old_one_and_an_unused_one_lapses() {
    let mut stream = Stream::with(&[]);
    stream.world.quit(ADA);
    stream.world.programs[ADA].disk.files().line = None;
    stream.world.programs[ADA].host_line(setup());
    stream.run_for(1000);
    assert_eq!(stream.refusal(MEI, RelayTask::Join(stream.code)), [Denial::NoSuchRoom.into()]);
    stream.world.quit(ADA);
    assert_eq!(stream.lines_stored(), 1);
    stream.world.sleep_hours(31 * 24);
    assert_eq!(stream.lines_stored(), 0);
}

#[test]
fn a_host_who_never_comes_back_is_waited_for_and_then_given_up() {
    let mut stream = Stream::with(&[MEI]);
    stream.world.strike(ADA, Fault::Kill, 3_600_000);
    stream.run_for(7000);
    assert_eq!(stream.place(MEI), Some(Queued::Paused));
    stream.run_for(ViewerQueue::HOST_TIME);
    assert_eq!(stream.place(MEI), Some(Queued::Ended));
}

#[test]
fn a_restart_keeps_the_order_the_closed_line_and_the_removed_whoever_is_back_first() {
    for is_playing in [false, true] {
        let mut stream = Stream::with(&VIEWERS);
        stream.order(QueueCommand::Remove(stream.line().unwrap().waiting[3].0));
        stream.order(QueueCommand::Open(false));
        if is_playing {
            stream.order(QueueCommand::Next);
            stream.world.play("h8 h9");
        }
        let names: Vec<String> = stream.names().into_iter().map(str::to_owned).collect();
        for (party, time) in [(ADA, 25_000), (MEI, 15_000), (SAM, 12_000)] {
            stream.world.strike(party, Fault::LostLink, time);
        }
        stream.world.restart_relay();
        for task in [RelayTask::Join(stream.code), RelayTask::Watch(stream.code)] {
            assert_eq!(stream.refusal(NOOR, task), [Denial::Removed.into()]);
        }
        stream.run_for(30_000);
        assert_eq!((stream.names(), stream.world.problems(LIN)), (names.iter().map(String::as_str).collect(), vec![]));
        assert_eq!(stream.place(LIN), Some(Queued::Waiting(names.len() as u16)));
        if is_playing {
            stream.world.play("a1");
            assert_eq!(stream.world.view(LIN).plies.len(), 3);
        }
    }
}

#[test]
fn the_hosts_dropout_costs_the_called_viewer_nothing() {
    for (fault, delay) in [Fault::LostLink, Fault::Freeze, Fault::Kill].map(|it| [(it, 100), (it, 600)]).concat() {
        let mut stream = Stream::with(&[MEI, SAM]);
        stream.world.command(ADA, Command::Queue(QueueCommand::Next));
        stream.run_for(delay);
        stream.world.strike(ADA, fault, 15_000);
        stream.run_for(25_000);
        assert_eq!(stream.opponent(), Some(stream.world.name(MEI)), "{fault:?} after {delay}");
    }
}

#[test]
fn a_crash_keeps_the_score_and_lets_it_run_on() {
    for pause in [1000, 10_000] {
        let mut stream = Stream::with(&[MEI, SAM, LIN]);
        stream.order(QueueCommand::Run(true));
        stream.world.play("h8 h9");
        stream.world.command(MEI, Command::Resign);
        stream.run_for(pause);
        stream.world.strike(ADA, Fault::Kill, 6000);
        stream.run_for(19_000);
        let line = stream.line().unwrap();
        assert_eq!((line.score.won, line.runs, stream.opponent()), (1, true, Some(stream.world.name(SAM))));
        assert_eq!(stream.names(), ["Lin"]);
    }
}

#[test]
fn a_frozen_viewer_keeps_their_place_and_can_still_answer_the_call() {
    let mut stream = Stream::with(&[MEI, SAM]);
    stream.world.strike(MEI, Fault::Freeze, 610_000);
    stream.run_for(600_000);
    stream.order(QueueCommand::Next);
    stream.run_for(15_000);
    assert_eq!(stream.opponent(), Some(stream.world.name(MEI)));
}

#[test]
fn a_viewer_who_was_frozen_through_the_call_is_next() {
    let mut stream = Stream::with(&[MEI, SAM, LIN]);
    stream.world.strike(MEI, Fault::Freeze, 40_000);
    stream.run_for(10_000);
    stream.order(QueueCommand::Next);
    stream.run_for(22_000);
    assert_eq!((stream.opponent(), stream.names()), (Some(stream.world.name(SAM)), vec!["Lin"]));
    stream.run_for(10_000);
    assert_eq!([MEI, LIN].map(|who| stream.place(who)), [1, 2].map(|place| Some(Queued::Waiting(place))));
}

#[test]
fn a_second_tab_follows_the_same_place_and_can_be_closed() {
    let mut stream = Stream::with(&[MEI, SAM]);
    stream.world.programs[LIN].profile = stream.world.programs[SAM].profile.clone();
    for says_bye in [false, true] {
        stream.arrive(LIN, RelayTask::Join(stream.code));
        assert_eq!([SAM, LIN].map(|who| stream.place(who)), [Some(Queued::Waiting(2)); 2]);
        if says_bye {
            stream.world.quit(LIN)
        } else {
            stream.world.programs[LIN].kill()
        }
        stream.run_for(60_000);
    }
    stream.order(QueueCommand::Skip(stream.line().unwrap().waiting[0].0));
    assert_eq!(stream.place(SAM), Some(Queued::Waiting(1)));
    stream.order(QueueCommand::Next);
    assert_eq!(stream.opponent(), Some(stream.world.name(SAM)));
}

#[test]
fn the_host_of_a_room_removes_a_watcher_with_what_they_have_written() {
    for has_line in [false, true] {
        let mut stream = Stream::with(&[]);
        if !has_line {
            stream.world.quit(ADA);
            stream.world.programs[ADA].kill();
            stream.code = stream.world.programs[ADA].open_room(setup());
            stream.run_for(1000);
        }
        stream.arrive(MEI, RelayTask::Join(stream.code));
        stream.order(QueueCommand::Next);
        stream.arrive(SAM, RelayTask::Watch(stream.code));
        stream.world.order(SAM, Command::Say("rude".parse().unwrap()));
        assert_eq!(stream.world.programs[MEI].situation.audience[0].link, None);
        let sam = stream.world.programs[ADA].situation.audience[0].link.unwrap();
        stream.world.order(ADA, Command::RemoveWatcher(sam));
        assert_eq!(stream.world.problems(SAM), [Denial::Removed.into()]);
        assert_eq!(stream.refusal(SAM, RelayTask::Watch(stream.code)), [Denial::Removed.into()]);
        stream.world.order(MEI, Command::Resign);
        assert!(stream.world.has_heard(ADA, |event| matches!(event, Event::Removed(name) if name.as_str() == "Sam")));
        assert!(!stream.world.has_heard(ADA, |event| matches!(event, Event::Chat(_))));
    }
}

#[test]
fn with_a_delay_the_result_stays_as_long_as_it_did_for_the_players() {
    let mut stream = Stream::of(Setup { spectator_delay: 30, ..setup() }, &[MEI, SAM, LIN]);
    stream.order(QueueCommand::Run(true));
    stream.world.play("h8 h9");
    stream.world.command(MEI, Command::Resign);
    stream.run_for(45_000);
    let events = &stream.world.programs[LIN].events;
    let last = |wanted| events.iter().rfind(|(_, it)| matches!(it, Event::Match(change, _) if *change == wanted));
    assert!(last(Change::Started).unwrap().0.since(last(Change::Ended).unwrap().0) >= 7000);
}

/// The line runs by itself, and every viewer resigns after a while.
#[test]
fn whatever_fails_everybody_in_line_gets_their_game() {
    let streams = std::env::var("SIMULATED_STREAMS").map_or(60, |count| count.parse().unwrap());
    for seed in 0..streams {
        println!("seed {seed}");
        let mut rng = StdRng::seed_from_u64(seed);
        let mut stream = Stream::with(&VIEWERS);
        stream.world.command(ADA, Command::Queue(QueueCommand::Run(true)));
        for second in 0..240 {
            if second < 60 && stream.world.is_calm() && rng.random_ratio(1, 4) {
                let party = *[ADA, ADA, RELAY, RELAY, MEI, SAM, LIN].choose(&mut rng).unwrap();
                let mut fault = *[Fault::Kill, Fault::Freeze, Fault::LostLink].choose(&mut rng).unwrap();
                if VIEWERS.contains(&party) && fault == Fault::Kill {
                    fault = Fault::Freeze;
                }
                stream.world.strike(party, fault, *[500, 3000, 7000, 15_000].choose(&mut rng).unwrap());
            }
            stream.run_for(rng.random_range(5..15) * 100);
            for who in VIEWERS {
                let is_playing = stream.world.programs[who].situation.is_playing();
                if is_playing && !stream.world.suffers(who, Fault::Freeze) && rng.random_ratio(1, 3) {
                    stream.world.command(who, Command::Resign);
                }
            }
        }
        for who in VIEWERS {
            let tables = stream.world.programs[who].disk.tables();
            let key = stream.world.programs[who].profile.identity.public();
            let played = tables.iter().filter(|table| table.terms().players[1].key == key).count();
            assert_eq!(played, 1, "{who} is shown {:?}, after {:?}", stream.place(who), stream.world.problems(who));
        }
        let is_won = |table: &&Table| table.verdict().is_some_and(|it| it.winner == Some(Seat::Zero));
        let won = stream.world.programs[ADA].disk.tables().iter().filter(is_won).count();
        assert_eq!((stream.names(), stream.line().unwrap().score.won as usize), (vec![], won));
    }
}
