//! Seeded evenings at a relay, with a fault at a chosen step and others at random. `SIMULATED_EVENINGS=100000` plays
//! more, and `FIRST_SEED` starts elsewhere.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use visavis_protocol::*;
use visavis_rules::*;
use visavis_session::*;
use visavis_table::*;

use crate::{
    checks::{self, Patience},
    server::Sabotage,
    world::*,
};

const STEPS: [&str; 10] =
    ["call", "lobby", "ready", "proposal", "agreement", "commit", "entry", "ending", "ruling", "rematch"];
const PARTIES: [usize; 3] = [ADA, MEI, RELAY];
const FAULTS: [Fault; 4] = [Fault::Kill, Fault::Freeze, Fault::FullDisk, Fault::LostLink];
const DURATIONS: [Millis; 7] = [500, 1500, 3000, 6000, 12_000, 28_000, 65_000];

/// After this, nobody offers or accepts another game, and whoever is taking their time resigns.
const EVENING: Millis = 90_000;

type Seen = BTreeMap<String, u32>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Meeting {
    Queue,
    Room,
    Table,
    Challenge,
}

/// What a player does once a match has so many moves.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Whim {
    Resigns,
    Aborts,
    Leaves,
    StopsMoving,
}

/// Strikes when this step comes, after letting it pass so often.
#[derive(Debug)]
struct Trap {
    step: &'static str,
    passes: u32,
    party: usize,
    fault: Fault,
}

struct Evening {
    world: World,
    rng: StdRng,
    meeting: Meeting,
    setup: Setup,
    code: Option<RoomCode>,
    whims: [(Whim, usize); 2],
    traps: Vec<Trap>,
    is_blameless: [bool; 2],
    ends: Timestamp,
}

fn random_setup(meeting: Meeting, rng: &mut StdRng) -> Setup {
    let swap2 = Variant::Gomoku { size: 9, exact_five: false, opening: Opening::Swap2 };
    let variants = [Variant::TicTacToe, Variant::TicTacToe, Variant::TicTacToe, swap2, Variant::Dice { solo: false }];
    let times = [TimeControl::None, TimeControl::Budget { base: 30_000, increment: 0 }, TimeControl::PerMove(10_000)];
    let setup = Setup { time: *times.choose(rng).unwrap(), ..Setup::new(*variants.choose(rng).unwrap()) };
    // A rated game without a clock is given one in the lobby, and goes to the queue as it is.
    if meeting != Meeting::Room && rng.random_bool(0.7) { setup.rated() } else { setup }
}

fn trap(number: usize, rng: &mut StdRng) -> Trap {
    let step = STEPS[number / 12 % STEPS.len()];
    let most_passes = match step {
        "entry" | "lobby" => 12,
        "ending" => 0,
        _ => 3,
    };
    Trap { step, passes: rng.random_range(0..=most_passes), party: PARTIES[number % 3], fault: FAULTS[number / 3 % 4] }
}

impl Evening {
    fn new(seed: u64) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut world = World::new();
        world.network.latency = *[0, 50, 50, 250].choose(&mut rng).unwrap();
        let mut traps = vec![trap(seed as usize, &mut rng)];
        for _ in 0..rng.random_range(0..3) {
            traps.push(trap(rng.random_range(0..120), &mut rng));
        }
        let meetings = [Meeting::Table, Meeting::Challenge, Meeting::Queue, Meeting::Room];
        let meeting = *meetings[..if traps[0].step == "lobby" { 2 } else { 4 }].choose(&mut rng).unwrap();
        let setup = random_setup(meeting, &mut rng);
        let mut code = None;
        for program in &mut world.programs[..2] {
            match meeting {
                Meeting::Queue => program.go(RelayTask::Seek(setup)),
                Meeting::Room if code.is_none() => code = Some(program.open_room(setup)),
                Meeting::Room => {}
                Meeting::Table | Meeting::Challenge => program.enter_lobby(),
            }
        }
        let all = [Whim::Resigns, Whim::Resigns, Whim::Resigns, Whim::Aborts, Whim::Leaves, Whim::StopsMoving];
        let whims = [(); 2].map(|()| (*all.choose(&mut rng).unwrap(), rng.random_range(0..9)));
        let ends = world.now() + EVENING;
        Self { world, rng, meeting, setup, code, whims, traps, is_blameless: [true; 2], ends }
    }

    fn spring_traps(&mut self, seen: &mut Seen) {
        for step in std::mem::take(&mut self.world.network.steps) {
            let is_sprung = |trap: &mut Trap| {
                trap.step == step && trap.passes.checked_sub(1).inspect(|left| trap.passes = *left).is_none()
            };
            for Trap { party, fault, .. } in self.traps.extract_if(.., is_sprung) {
                *seen.entry(format!("{fault:?} of {party} at {step}")).or_default() += 1;
                if fault == Fault::Kill && self.rng.random() {
                    self.world.network.cut(Some(party).filter(|party| *party != RELAY));
                }
                self.world.strike(party, fault, *DURATIONS.choose(&mut self.rng).unwrap());
                if party != RELAY {
                    self.is_blameless[party] = false;
                }
            }
        }
    }

    fn choose(&mut self, who: usize) -> Option<Command> {
        let now = self.world.now();
        let is_late = now >= self.ends;
        let program = &mut self.world.programs[who];
        if who == MEI
            && let Some(code) = self.code.take_if(|_| now + EVENING >= self.ends + 1000)
        {
            program.go(RelayTask::Join(code));
        }
        let situation = &program.situation;
        let Some(view) = situation.view.clone() else {
            return if is_late { None } else { self.choose_in_lobby(who) };
        };
        if view.verdict.is_some() {
            let wants_more = !is_late && view.terms.series.previous.is_none() && situation.absence.is_none();
            let has_offered = situation.offers.iter().any(|offer| offer.mine);
            return (wants_more && !has_offered).then_some(Command::Offer(Ask::Next(view.rematch)));
        }
        let (whim, after) = self.whims[who];
        let may_claim = matches!(situation.absence, Some(Presence::Away { claim_at: Some(at), .. }) if now >= at);
        // With a clock running, it takes no claim.
        if may_claim && view.clocks.is_none_or(|clocks| clocks.running.is_none()) {
            return Some(Command::ClaimWin);
        }
        if view.plies.len() >= 12 || (is_late && view.terms.setup.may_be_put_aside()) {
            return Some(Command::Resign);
        }
        if view.plies.len() >= after {
            self.is_blameless[who] &= matches!(whim, Whim::Resigns | Whim::Aborts);
            match whim {
                Whim::Resigns => return Some(Command::Resign),
                Whim::Aborts if view.may_abort => return Some(Command::Abort),
                Whim::Aborts => {}
                Whim::Leaves => return Some(Command::Leave),
                Whim::StopsMoving => return None,
            }
        }
        view.my_turn().then(|| Command::Play(*view.game().legal_moves().choose(&mut self.rng).unwrap()))
    }

    fn choose_in_lobby(&self, who: usize) -> Option<Command> {
        let lobby_of = |who: usize| self.world.programs[who].situation.lobby.as_ref();
        let lobby = lobby_of(who).filter(|lobby| lobby.board_visit.is_none())?;
        let request = match (self.meeting, &lobby.seat, &lobby.challenge) {
            (Meeting::Challenge, _, Some(challenge)) if !challenge.mine => ToLobby::Answer { accept: true },
            (Meeting::Challenge, _, None) if who == ADA => {
                ToLobby::Challenge(lobby_of(MEI)?.me.name.clone(), self.setup)
            }
            (Meeting::Table, Some((card, seat)), _) if !card.seats[seat.index()].as_ref()?.ready => {
                ToLobby::Ready(true)
            }
            (Meeting::Table, None, _) if who == ADA => ToLobby::Open(self.setup),
            (Meeting::Table, None, _) => ToLobby::Sit(lobby_of(ADA)?.seat.as_ref()?.0.number),
            _ => return None,
        };
        Some(request.into())
    }

    /// Whether anybody is in a match, or on the way to one that has been agreed.
    fn is_busy(&self) -> bool {
        self.world.programs.iter().any(|program| {
            let has_ticket =
                program.situation.lobby.as_ref().is_some_and(|it| it.board_visit == Some(BoardPurpose::Joining));
            program.session().is_some_and(|session| session.table().map_or(has_ticket, |table| table.due().is_some()))
        })
    }

    fn play(&mut self, seen: &mut Seen) -> Option<String> {
        let mut patience = Patience::default();
        let mut last_busy = self.world.now();
        while self.world.now().since(last_busy) < 10_000 {
            for _ in 0..10 {
                self.world.step();
                self.spring_traps(seen);
            }
            for who in [ADA, MEI] {
                if !self.world.suffers(who, Fault::Freeze)
                    && !self.world.suffers(who, Fault::Kill)
                    && let Some(command) = self.choose(who)
                {
                    self.world.command(who, command);
                    self.spring_traps(seen);
                }
            }
            if self.is_busy() || !self.world.is_calm() {
                last_busy = self.world.now();
            }
            if let Some(broken) = patience.check(&self.world, self.meeting != Meeting::Room) {
                return Some(broken);
            }
        }
        None
    }

    /// Everybody quits, and then types `resume` until there is nothing left.
    fn go_home(&mut self) -> Option<String> {
        let world = &mut self.world;
        for _ in 0..5 {
            for who in [ADA, MEI] {
                world.command(who, Command::Leave);
            }
            world.run_for(1500);
            if [ADA, MEI].map(|who| world.programs[who].resume()) == [false; 2] {
                return None;
            }
            world.run_for(2500);
            for who in [ADA, MEI] {
                world.command(who, Command::Resign);
            }
            world.run_for(1500);
        }
        Some("resume keeps finding a match".to_owned())
    }
}

fn simulate(seed: u64, sabotage: Option<Sabotage>, seen: &mut Seen) -> Vec<String> {
    let mut evening = Evening::new(seed);
    evening.world.server.sabotage = sabotage;
    let mut broken = Vec::from_iter(evening.play(seen).or_else(|| evening.go_home()));
    let world = &evening.world;
    let records = [ADA, MEI].map(|who| world.programs[who].disk.tables());
    broken.extend(checks::agreement(&records));
    broken.extend(checks::ratings(world, &records));
    for who in [ADA, MEI] {
        broken.extend(checks::screens(world, who));
        broken.extend(checks::blameless(world, who, &records[who]).filter(|_| evening.is_blameless[who]));
    }
    for table in &records[ADA] {
        let ground = format!("{:?}", table.ground());
        let ground = ground.trim_start_matches("Some(").split(['(', ')']).next().unwrap_or_default();
        *seen.entry(format!("ruled {ground}")).or_default() += 1;
    }
    *seen.entry("rated".to_owned()).or_default() += world.games_rated(ADA) as u32;
    broken
}

#[test]
fn no_fault_at_any_step_brings_an_unfair_result() {
    let number = |variable, usual| std::env::var(variable).map_or(usual, |text| text.parse().unwrap());
    let first = number("FIRST_SEED", 0);
    let mut seen = Seen::new();
    let mut failures = Vec::new();
    for seed in first..first + number("SIMULATED_EVENINGS", 720) {
        failures.extend(simulate(seed, None, &mut seen).iter().map(|broken| format!("seed {seed}: {broken}")));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    println!("{seen:#?}");
    let mut expected =
        Vec::from(["rated", "ruled Log", "ruled Conceded", "ruled Away", "ruled CalledOff"].map(String::from));
    for step in STEPS {
        for party in PARTIES {
            expected.extend(FAULTS.map(|fault| format!("{fault:?} of {party} at {step}")));
        }
    }
    expected.retain(|fact| seen.get(fact).is_none_or(|count| *count == 0));
    assert_eq!(expected, [""; 0], "never happened");
}

/// A full disk at settling the match before a rematch, and a kill between a relay's return and the guest's.
#[test]
fn the_rarest_evenings_are_fair_too() {
    for seed in [6656, 8966, 10_838, 11_759, 32_730, 49_380] {
        assert_eq!(simulate(seed, None, &mut Seen::new()), [""; 0], "seed {seed}");
    }
}

#[test]
fn broken_judging_is_caught() {
    for (sabotage, complaint) in [
        (Sabotage::NoDeadlines, "without a deadline"),
        (Sabotage::FastClock, "ms showing"),
        (Sabotage::RatesTwice, "moved 2 times for 1 games"),
        (Sabotage::RatesUnplayed, "moved 1 times for 0 games"),
    ] {
        let is_caught = |seed| simulate(seed, Some(sabotage), &mut Seen::new()).iter().any(|it| it.contains(complaint));
        assert!((0..300).any(is_caught), "{complaint}");
    }
}
