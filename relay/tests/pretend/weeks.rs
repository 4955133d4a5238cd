//! Weeks of slow games and tournaments between two people who are never there together. They change devices, log out,
//! lose their files and their network, and the relay is killed. Each seed is one such story.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use visavis_protocol::*;
use visavis_relay::Order;
use visavis_rules::*;
use visavis_session::*;
use visavis_table::*;

use crate::{disk::Disk, script::*, world::*};

const TOURNAMENT: TournamentNumber = TournamentNumber(1);

type Seen = BTreeMap<&'static str, u32>;

/// What a person has been told, on any device.
#[derive(Default)]
struct Told {
    /// Each line or result, with how often it has come while nothing went wrong. Otherwise its receipt may be lost.
    times: BTreeMap<String, u32>,
}

impl Told {
    fn note(&mut self, what: String, is_disturbed: bool) {
        *self.times.entry(what).or_default() += u32::from(!is_disturbed);
    }
}

struct Story<'a> {
    world: World,
    rng: StdRng,
    seen: &'a mut Seen,
    /// By person.
    told: [Told; 2],
    /// By person: the lines and challenges that their opponent has left for them.
    addressed: [Vec<String>; 2],
    was_disturbed: [bool; 2],
    /// Of Mei, who alone may let her clock run out.
    days_asleep: std::ops::Range<u32>,
    shown_as_sent: Vec<(MatchId, u32, Digest)>,
    is_winding_up: bool,
    broken: Vec<String>,
}

fn setup() -> Setup {
    Setup { time: DAYS, ..Setup::new(Variant::TicTacToe) }.rated()
}

impl Story<'_> {
    fn happens(&mut self, what: &'static str, one_in: u32) -> bool {
        let happens = !self.is_winding_up && self.rng.random_ratio(1, one_in);
        *self.seen.entry(what).or_default() += u32::from(happens);
        happens
    }

    fn wait_for(&mut self, limit: Millis, holds: impl Fn(&World) -> bool) -> bool {
        self.world.run_until(limit, holds)
    }

    fn enter(&mut self, device: usize, person: usize) {
        let greetings = |world: &World| {
            let events = world.programs[device].events.iter();
            events.filter(|(_, event)| matches!(event, Event::Lobby(FromLobby::Greeted))).count()
        };
        self.world.programs[device].events.clear();
        self.world.programs[device].enter_lobby();
        assert!(self.wait_for(10_000, |world| greetings(world) == 1));
        if self.world.lobby(device).me.name != self.world.name(person) {
            self.world.command(device, ToLobby::LogIn(self.world.name(person), password("hash")));
            assert!(self.wait_for(10_000, |world| greetings(world) == 2));
        }
        self.world.run_for(600);
    }

    fn sitting(&mut self, person: usize) {
        let device = if self.happens("phone", 3) { person + ADAS_PHONE } else { person };
        self.enter(device, person);
        let may_fail = !self.was_disturbed[person];
        self.see_to_challenges(device, person);
        let mut is_disturbed = false;
        for game in self.world.lobby(device).games.clone() {
            if !is_disturbed && (game.needs_player() || self.happens("look", 4)) {
                is_disturbed = self.at_board(device, person, &game, may_fail);
            }
        }
        let logs_out = !is_disturbed && self.happens("logout", 8);
        if logs_out {
            self.world.order(device, ToLobby::LogOut);
        }
        self.world.command(device, Command::Leave);
        assert!(self.wait_for(8000, |world| !world.programs[device].is_running()));
        assert!(self.wait_for(20_000, World::is_calm));
        self.world.programs[device].kill();
        self.world.run_for(if is_disturbed { 6000 } else { 400 });
        self.take_stock(device, person, is_disturbed);

        let is_reset = !logs_out && self.happens("reset", 20);
        if is_reset {
            self.world.operate(Order::ResetPassword(self.world.name(person), "hash".to_owned()));
        }
        if self.happens("relay killed between visits", 3) {
            self.world.restart_relay();
        }
        if logs_out || is_reset {
            self.let_a_stranger_try(device);
        }
        if self.happens("files lost", 12) {
            self.world.programs[device].disk = Disk::default();
        }
    }

    fn see_to_challenges(&mut self, device: usize, person: usize) {
        let lobby = self.world.lobby(device).clone();
        if let Some(theirs) = lobby.slow_challenges.iter().find(|challenge| !challenge.mine) {
            let accept = !self.happens("challenge declined", 5);
            self.world.order(device, ToLobby::AnswerSlow { other: theirs.other.clone(), accept });
            self.world.order(device, Command::Lobby(LobbyCommand::ComeBack));
        } else if lobby.slow_challenges.is_empty() && lobby.games.len() < 2 && self.happens("challenge", 2) {
            // Its delay tells it from the others.
            let number = self.addressed[1 - person].len() as u16 + 1;
            let challenge = Setup { spectator_delay: number, ..setup() };
            self.world.order(device, ToLobby::Challenge(self.world.name(1 - person), challenge));
            self.addressed[1 - person].push(format!("challenge {number}"));
        }
    }

    /// Tells whether anything was made to go wrong.
    fn at_board(&mut self, device: usize, person: usize, game: &OwnGame, may_fail: bool) -> bool {
        self.world.command(device, Command::Lobby(LobbyCommand::Return(Some(game.id))));
        let mut is_disturbed = may_fail && self.disturb(device, 12);
        self.world.run_for(1200);
        if is_disturbed || self.world.programs[device].view().is_none() {
            return is_disturbed;
        }
        let theirs = self.world.programs[device].situation.offers.iter().find(|offer| !offer.mine).copied();
        if game.offer.is_some() && theirs.is_none() {
            self.broken.push(format!("the offer {:?} is lost", game.offer));
        }
        if theirs.is_some() {
            let accept = self.happens("offer accepted", 2);
            self.world.order(device, Command::Answer { ask: None, accept });
            self.world.run_for(500);
        }
        is_disturbed = may_fail && self.disturb(device, 8);
        let Some(view) = self.world.programs[device].view() else { return is_disturbed };
        let may_dally = game.time_left.is_none_or(|left| left > 45 * 3_600_000);
        if view.my_turn() && self.happens("draw offered in place of a move", 10) && may_dally {
            self.world.order(device, Command::Offer(Ask::Draw));
        } else if view.my_turn() {
            let mv = *view.game().legal_moves().choose(&mut self.rng).unwrap();
            self.world.command(device, Command::Play(mv));
            is_disturbed = is_disturbed || (may_fail && self.disturb(device, 12));
            self.world.run_for(if is_disturbed { 3500 } else { 400 });
            self.note_if_shown_as_sent(device);
        }
        if !is_disturbed {
            self.talk(device, person);
            self.world.command(device, Command::Lobby(LobbyCommand::ComeBack));
            self.world.run_for(400);
        }
        is_disturbed
    }

    /// After a few ticks, so that it can strike at any step of what has been set going.
    fn disturb(&mut self, device: usize, one_in: u32) -> bool {
        if !self.happens("fault", one_in) {
            return false;
        }
        let ticks = self.rng.random_range(0..12);
        self.world.run_for(ticks * 50);
        match self.rng.random_range(0..4) {
            0 => self.world.programs[device].kill(),
            1 => self.world.strike(device, Fault::LostLink, 15_000),
            2 => self.world.strike(RELAY, Fault::Kill, 1000),
            _ => self.world.strike(RELAY, Fault::Kill, 15_000),
        }
        true
    }

    fn note_if_shown_as_sent(&mut self, device: usize) {
        let program = &self.world.programs[device];
        *self.seen.entry("shown as unsent").or_default() += u32::from(program.situation.is_unsent);
        if let Some(table) = program.session().and_then(Session::table)
            && !program.situation.is_unsent
        {
            self.shown_as_sent.push((table.id(), table.length(), table.head()));
        }
    }

    fn talk(&mut self, device: usize, person: usize) {
        let Some(view) = self.world.programs[device].view() else { return };
        if self.happens("chat", 3) {
            let text = format!("line {}", self.addressed[1 - person].len());
            self.world.command(device, Command::Say(text.parse().unwrap()));
            self.addressed[1 - person].push(text);
        }
        if view.verdict.is_none() && self.happens("draw offered", 6) {
            self.world.command(device, Command::Offer(Ask::Draw));
        } else if view.verdict.is_some() && self.happens("rematch offered", 2) {
            self.world.command(device, Command::Offer(Ask::Next(view.rematch)));
        }
        self.world.run_for(300);
    }

    fn take_stock(&mut self, device: usize, person: usize, is_disturbed: bool) {
        self.was_disturbed[person] = is_disturbed;
        let told = &mut self.told[person];
        for (_, event) in std::mem::take(&mut self.world.programs[device].events) {
            match event {
                Event::Chat(line) if line.speaker == Speaker::Opponent => {
                    told.note(line.text.to_string(), is_disturbed)
                }
                Event::Lobby(FromLobby::Ended(end)) => told.note(format!("result {}", end.game.id), is_disturbed),
                // A board shows its result each time that it is opened, and a challenge stands until it is answered.
                Event::Match(_, view) if view.verdict.is_some() => told.note(format!("result {}", view.id), true),
                Event::Lobby(FromLobby::Challenge(challenge, _)) if !challenge.mine => {
                    told.note(format!("challenge {}", challenge.setup.spectator_delay), true);
                }
                Event::Problem(problem @ (Problem::Mismatch(_) | Problem::RefusedByPeer | Problem::Denied(_)))
                | Event::Closed(Some(problem @ (Problem::Mismatch(_) | Problem::Denied(_)))) => {
                    self.broken.push(format!("{problem:?}"));
                }
                _ => {}
            }
        }
    }

    /// They resign whatever they find. Nobody else in these stories ever does.
    fn let_a_stranger_try(&mut self, device: usize) {
        let seat =
            |table: &Table| Seat::BOTH.into_iter().find(|seat| *table.terms().name(*seat) == self.world.name(device));
        let running = self.world.programs[device].disk.tables().into_iter().filter(|table| table.due().is_some());
        for (id, seat) in running.filter_map(|table| Some((table.id(), seat(&table)?))).collect::<Vec<_>>() {
            self.world.programs[device].open(id, seat);
            if self.rng.random() {
                self.world.run_for(1200);
            }
            self.world.order(device, Command::Resign);
            self.world.programs[device].kill();
        }
        self.world.visit(device);
        if self.world.lobby(device).me.registered || !self.world.lobby(device).games.is_empty() {
            self.broken.push("a device acts for an account that it has left".to_owned());
        }
        self.world.quit(device);
    }

    fn begin_tournament(&mut self) {
        self.world.visit(SAM);
        let terms = TournamentTerms { starts_in: Some(3_600_000), ..TournamentTerms::new(System::RoundRobin, setup()) };
        self.world.order(SAM, ToLobby::Create(terms, None));
        self.world.quit(SAM);
        for person in [ADA, MEI] {
            self.world.visit(person);
            self.world.order(person, ToLobby::Enter(TOURNAMENT));
            self.world.quit(person);
        }
        self.world.sleep_hours(2);
        self.world.run_for(15_000);
    }

    fn day(&mut self, number: u32) {
        self.sitting(ADA);
        self.world.sleep_hours(10);
        if !self.days_asleep.contains(&number) {
            self.sitting(MEI);
        }
        self.world.sleep_hours(10);
    }

    /// As the relay has stored them.
    fn matches(&self) -> Vec<Table> {
        let database = self.world.server.storage.connection();
        let blobs = |query: &str, id: Option<MatchId>| -> Vec<Vec<u8>> {
            let mut query = database.prepare(query).unwrap();
            query.query_map([id.map(|id| id.0)], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
        };
        let read = |bytes: Vec<u8>| {
            let mut table = Table::new(decode(&bytes).unwrap(), Timestamp(0)).unwrap();
            let of_match = |query| blobs(query, Some(table.id())).into_iter();
            let handovers = of_match("SELECT handover FROM handovers WHERE match = ? ORDER BY number");
            let entries = of_match("SELECT entry FROM entries WHERE match = ? ORDER BY number");
            let ruling = of_match("SELECT ruling FROM matches WHERE id = ? AND ruling NOT NULL");
            let items = (handovers.map(|it| Item::Handover(decode(&it).unwrap())))
                .chain(entries.map(|it| Item::Entry(decode(&it).unwrap())))
                .chain(ruling.map(|it| Item::Ruling(decode(&it).unwrap())));
            for item in items {
                let _ = table.replay(item, Timestamp(0));
            }
            table
        };
        blobs("SELECT agreement FROM matches WHERE ? IS NULL", None).into_iter().map(read).collect()
    }

    fn is_running(&self) -> bool {
        let query = "SELECT count(*) > 0 FROM matches WHERE ruling IS NULL";
        self.world.server.storage.connection().query_one(query, [], |row| row.get(0)).unwrap()
    }

    fn check(&mut self) {
        let matches = self.matches();
        for (id, length, head) in &self.shown_as_sent {
            if !matches.iter().any(|table| table.id() == *id && table.head_at(*length) == Some(*head)) {
                self.broken.push("a move that was shown as sent is missing".to_owned());
            }
        }
        for table in &matches {
            let Some(verdict) = table.verdict() else {
                self.broken.push("a game never ends".to_owned());
                continue;
            };
            let is_overdue = matches!(table.ground(), Some(Ground::OutOfTime(_) | Ground::Away(_) | Ground::CalledOff));
            let was_asleep = !self.days_asleep.is_empty()
                && *table.terms().name(table.awaited().unwrap_or(Seat::Zero)) == self.world.name(MEI);
            if is_overdue && !was_asleep {
                self.broken.push("somebody has lost who did nothing wrong".to_owned());
            }
            if verdict.outcome.reason == Reason::Resigned {
                self.broken.push("a device acts for an account that it has left: it has resigned".to_owned());
            }
            for addressed in &mut self.addressed {
                addressed.push(format!("result {}", table.id()));
            }
            *self.seen.entry("out of time").or_default() += u32::from(is_overdue);
            *self.seen.entry("draw ruled").or_default() += u32::from(matches!(table.ground(), Some(Ground::Agreed(_))));
            *self.seen.entry("rematch").or_default() += u32::from(table.terms().series.previous.is_some());
        }
        for (addressed, told) in self.addressed.iter().zip(&self.told) {
            for what in addressed {
                match told.times.get(what) {
                    None => self.broken.push(format!("{what} is lost")),
                    Some(2..) => self.broken.push(format!("{what} has come twice")),
                    Some(_) => {}
                }
            }
        }
        let overview = self.world.server.relay.as_ref().unwrap().overview(1);
        if overview.tournaments.iter().any(|card| card.state != TournamentState::Finished) {
            self.broken.push("a tournament never ends".to_owned());
        }
    }
}

/// `sabotage` is a trigger in the relay's database.
fn simulate(seed: u64, sabotage: Option<&str>, seen: &mut Seen) -> Vec<String> {
    let mut story = Story {
        world: World::new(),
        rng: StdRng::seed_from_u64(seed),
        seen,
        told: Default::default(),
        addressed: Default::default(),
        was_disturbed: [false; 2],
        days_asleep: 0..0,
        shown_as_sent: Vec::new(),
        is_winding_up: false,
        broken: Vec::new(),
    };
    if let Some(trigger) = sabotage {
        story.world.server.storage.connection().execute_batch(&format!("CREATE TRIGGER sabotage {trigger}")).unwrap();
    }
    if story.happens("asleep", 5) {
        story.days_asleep = 2..7;
    }
    if story.happens("tournament", 3) {
        story.begin_tournament();
    }
    let mut quiet_days = 0;
    for number in 0..20 {
        story.is_winding_up = number >= 6;
        story.day(number);
        quiet_days = if story.is_winding_up && number >= 7 && !story.is_running() { quiet_days + 1 } else { 0 };
        if quiet_days == 2 {
            break;
        }
    }
    story.check();
    story.broken
}

#[test]
fn nothing_is_lost_on_players_who_come_and_go() {
    let number = |variable, usual| std::env::var(variable).map_or(usual, |text| text.parse().unwrap());
    let first = number("FIRST_SEED", 0);
    let mut seen = Seen::new();
    let mut failures = Vec::new();
    for seed in first..first + number("SIMULATED_STORIES", 300) {
        failures.extend(simulate(seed, None, &mut seen).iter().map(|broken| format!("seed {seed}: {broken}")));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    println!("{seen:#?}");
    assert!(seen.values().all(|count| *count > 0), "some never happened: {seen:#?}");
}

#[test]
fn each_check_can_fail() {
    let ignored = |write: &str| format!("BEFORE {write} BEGIN SELECT RAISE(IGNORE); END");
    let hurried = "AFTER UPDATE ON kept_matches BEGIN UPDATE kept_matches SET turn_ms = 250000000; END".to_owned();
    for (sabotage, complaint) in [
        (ignored("INSERT ON pigeonholes"), "is lost"),
        (ignored("INSERT ON unseen_results"), "is lost"),
        (ignored("DELETE ON unseen_results"), "has come twice"),
        (ignored("DELETE ON logins"), "an account that it has left"),
        (ignored("INSERT ON entries"), "shown as sent is missing"),
        (hurried, "did nothing wrong"),
    ] {
        let is_caught =
            |seed| simulate(seed, Some(&sabotage), &mut Seen::new()).iter().any(|it| it.contains(complaint));
        assert!((0..100).any(is_caught), "{sabotage}");
    }
}
