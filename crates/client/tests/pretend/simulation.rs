//! Seeded matches of every kind, with everything going wrong. `SIMULATED_MATCHES=10000` plays more.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use visavis_protocol::Message;
use visavis_rules::*;
use visavis_session::*;
use visavis_table::*;

use crate::world::*;

#[derive(Clone, Copy, PartialEq)]
enum Sabotage {
    None,
    /// The guest's game computes another state than the host's.
    BrokenGame,
    /// The disks forget their last write in a crash, though they had reported it synced.
    LyingDisk,
}

type Seen = BTreeMap<String, u32>;

fn random_setup(rng: &mut StdRng) -> Setup {
    let variant = match rng.random_range(0..10) {
        0 => Variant::TicTacToe,
        1 => Variant::Reversi,
        2 => Variant::Dice { solo: false },
        3 | 4 => {
            Variant::Gomoku { size: 9, exact_five: rng.random(), opening: *Opening::ALL[..3].choose(rng).unwrap() }
        }
        _ => Variant::Renju { opening: *Opening::ALL.choose(rng).unwrap(), fouls: *Fouls::ALL.choose(rng).unwrap() },
    };
    let times = [
        TimeControl::None,
        TimeControl::None,
        TimeControl::Budget { base: 8000, increment: 300 },
        TimeControl::PerMove(3000),
    ];
    Setup {
        variant,
        time: *times.choose(rng).unwrap(),
        takebacks: *Takebacks::ALL.choose(rng).unwrap(),
        starter: *[Starter::Random, Starter::Seat(Seat::Zero), Starter::Seat(Seat::One)].choose(rng).unwrap(),
        rated: false,
        spectator_delay: 0,
    }
}

/// Plays near the center, where fives and fouls come about, and takes every branch of an opening.
fn random_move(game: &Game, rng: &mut StdRng) -> Option<Move> {
    let legal = game.legal_moves();
    let (Some(five), Some(size)) = (game.five(), game.variant().size()) else {
        return legal.choose(rng).copied();
    };
    let liked: Vec<Move> = match rng.random_range(0..10) {
        0..5 if game.phase() == Phase::Choose => Color::BOTH.map(Move::Choose).to_vec(),
        0..3 if game.to_move() == Some(Color::White) => vec![Move::ClaimFoul],
        0..3 => five.forbidden().iter().map(|(point, _)| Move::Place(*point)).collect(),
        3 => vec![Move::Pass],
        _ => legal
            .iter()
            .copied()
            .filter(|mv| matches!(mv, Move::Place(at) if at.distance(Point::new(size / 2, size / 2)) < 4))
            .collect(),
    };
    liked.choose(rng).or(legal.choose(rng)).copied()
}

fn act(world: &mut World, who: usize, said: &mut Vec<(usize, u32, String)>) {
    let (true, Some(view)) = (world.is_running(who), world.nodes[who].situation.view.clone()) else { return };
    let offered = world.nodes[who].situation.offers.iter().any(|offer| !offer.mine);
    let command = match world.rng.random_range(0..1000) {
        0..400 if offered => Command::Answer { ask: None, accept: world.rng.random_bool(0.6) },
        0..200 if view.verdict.is_some() && view.terms.series.previous.is_none() => {
            Command::Offer(Ask::Next(view.rematch))
        }
        0..20 => Command::Offer(Ask::Takeback),
        20..24 => Command::Offer(Ask::Draw),
        24..26 => Command::Resign,
        26..29 => Command::Abort,
        29..100 if world.nodes[who].situation.absence.is_some() => Command::ClaimWin,
        100..130 => {
            let text = format!("line {} at {}", said.len(), world.now.0);
            world.command(who, Command::Say(text.parse().unwrap()));
            if heard(world, who, &text) == 1 {
                said.push((who, world.nodes[who].runs, text));
            }
            return;
        }
        _ if view.my_turn() => Command::Play(random_move(view.game(), &mut world.rng).unwrap()),
        _ => return,
    };
    // Now and then both do the same at the same moment.
    if !matches!(command, Command::Play(_)) && world.rng.random_bool(0.25) {
        world.command(1 - who, command.clone());
    }
    world.command(who, command);
}

fn heard(world: &World, who: usize, text: &str) -> usize {
    world.nodes[who]
        .events
        .iter()
        .filter(|event| matches!(event, Event::Chat(line) if line.text.as_str() == text))
        .count()
}

fn disturb(world: &mut World, sabotage: Sabotage) {
    let who = world.rng.random_range(0..2);
    // A host who has no match yet has nothing to come back to.
    let may_crash = world.is_running(who) && (who == GUEST || world.table(HOST).is_some());
    match world.rng.random_range(0..1000) {
        0..8 => world.cut_link(GUEST),
        8..16 => world.cut_link(WATCHER),
        16..20 => world.blackout_until = world.now + world.rng.random_range(500..8000),
        20 => {
            world.blackout_until = world.now + 50_000;
            world.run_for(45_000);
        }
        21..30 if may_crash => world.kill(who),
        30..40 if may_crash => world.nodes[who].disk.state().power_cut_after = Some(world.rng.random_range(0..220)),
        40..46 => world.nodes[who].disk.state().full = true,
        46..100 if !world.is_running(WATCHER) => world.add_spectator(),
        500.. if !world.is_running(who) => {
            if sabotage == Sabotage::LyingDisk {
                let mut disk = world.nodes[who].disk.state();
                let kept = disk.last_write;
                disk.files.last_mut().into_iter().for_each(|(_, bytes)| bytes.truncate(kept));
            }
            world.restart(who);
        }
        500.. => world.nodes[who].disk.state().full = false,
        _ => {}
    }
}

fn break_the_guests_game(world: &mut World) {
    world.tamper = Some(Box::new(|from, message| match message {
        Message::Entries(id, entries) if from == GUEST => {
            let miscounted = |signed: &Signed<Entry>| {
                let entry = Entry { state: Digest([0; 32]), ..signed.peek().unwrap() };
                Signed::new(&entry, id, signed.author(), &profile(signed.author().index()).identity)
            };
            Some(Message::Entries(id, entries.iter().map(miscounted).collect()))
        }
        other => Some(other),
    }));
}

fn is_over(world: &World, who: usize) -> bool {
    world.table(who).is_some_and(|table| table.due().is_none())
}

fn note_problems(world: &mut World, seen: &mut Seen, from: &mut [(u32, usize); 3]) {
    for (node, (run, read)) in world.nodes.iter().zip(from) {
        if std::mem::replace(run, node.runs) != node.runs {
            *read = 0;
            *seen.entry("restart".to_owned()).or_default() += u32::from(node.runs > 1);
        }
        for event in &node.events[std::mem::replace(read, node.events.len())..] {
            let fact = match event {
                Event::Problem(problem @ (Problem::Mismatch(_) | Problem::RefusedByPeer)) => {
                    world.violations.push(format!("{problem:?}"));
                    continue;
                }
                Event::Problem(Problem::Store(_)) => "full disk".to_owned(),
                Event::Problem(Problem::Refused(Refusal::Illegal(IllegalMove::Forbidden(_)))) => {
                    "foul blocked".to_owned()
                }
                Event::Match(Change::TakenBack, _) => "takeback".to_owned(),
                Event::Offer { state, mine: true, .. } => format!("offer {state:?}"),
                _ => continue,
            };
            *seen.entry(fact).or_default() += 1;
        }
    }
}

/// Plays a match, and sometimes a rematch. Returns the promises that were broken.
fn simulate(seed: u64, sabotage: Sabotage, seen: &mut Seen) -> Vec<String> {
    let mut world = World::new(seed, random_setup(&mut StdRng::seed_from_u64(!seed)));
    (world.delay, world.jitter) = (world.rng.random_range(1..300), world.rng.random_range(0..300));
    if sabotage == Sabotage::BrokenGame {
        break_the_guests_game(&mut world);
    }
    let (mut said, mut read) = (Vec::new(), [(0, 0); 3]);
    for _ in 0..3000 {
        let pause = world.rng.random_range(0..700);
        world.run_for(pause);
        act(&mut world, HOST, &mut said);
        act(&mut world, GUEST, &mut said);
        note_problems(&mut world, seen, &mut read);
        if is_over(&world, HOST) && is_over(&world, GUEST) && world.rng.random_bool(0.5) {
            break;
        }
        disturb(&mut world, sabotage);
    }

    // Calm returns. Whatever is still running is resigned.
    for who in [HOST, GUEST] {
        let mut disk = world.nodes[who].disk.state();
        (disk.full, disk.power_cut_after) = (false, None);
        drop(disk);
        if !world.is_running(who) {
            world.restart(who);
        }
    }
    if !world.is_running(WATCHER) {
        world.add_spectator();
    }
    world.blackout_until = world.now;
    world.run_for(10_000);
    // A guest without a match is turned away as long as the host holds the seat for their last link.
    if !world.is_running(GUEST) {
        world.restart(GUEST);
        world.run_for(10_000);
    }
    world.command(GUEST, Command::Resign);
    world.run_for(10_000);
    note_problems(&mut world, seen, &mut read);
    let broken = compare_copies(&world, seen).into_iter().chain(check_chat(&world, &said));
    broken.chain(world.violations.clone()).collect()
}

fn check_chat(world: &World, said: &[(usize, u32, String)]) -> Option<String> {
    said.iter().find_map(|(who, run, text)| {
        let (times, receiver_restarted) = (heard(world, 1 - who, text), world.nodes[1 - who].runs > 1);
        let may_be_lost = world.nodes[*who].runs != *run || receiver_restarted;
        (times > 1 || (times == 0 && !may_be_lost)).then(|| format!("{text:?} arrived {times} times"))
    })
}

fn compare_copies(world: &World, seen: &mut Seen) -> Option<String> {
    let [Some(host), Some(guest), Some(watched)] = [HOST, GUEST, WATCHER].map(|who| world.table(who)) else {
        return Some("somebody has no match".to_owned());
    };
    let (Some(hosts), Some(guests)) = (host.verdict(), guest.verdict()) else {
        return Some("the match never ended".to_owned());
    };
    let claimed = |table: &Table, seat| table.ending_of(seat).is_some_and(|ending| ending.kind.is_claim());
    for (table, seat) in [(host, Seat::Zero), (guest, Seat::One)] {
        let lacks = |((id, number), entry): (&(MatchId, u32), _)| {
            *id == table.id() && table.log().get(*number as usize) != Some(entry)
        };
        if !claimed(table, seat) && world.published.iter().any(lacks) {
            return Some(format!("{seat:?} lacks a published entry"));
        }
        let on_disk = Record::parse(&world.nodes[seat.index()].disk.newest()?).unwrap().table;
        if (on_disk.plies(), on_disk.verdict()) != (table.plies(), table.verdict()) {
            return Some(format!("{seat:?}'s file differs from its memory"));
        }
    }
    let anyone_claimed = claimed(host, Seat::Zero) || claimed(guest, Seat::One);
    if host.id() != guest.id() || (!anyone_claimed && host.plies() != guest.plies()) {
        return Some("the players' moves differ".to_owned());
    } else if hosts != guests && !hosts.one_sided && !guests.one_sided {
        return Some(format!("the results differ: {hosts:?} and {guests:?}"));
    } else if host.series() != guest.series() {
        return Some("the series scores differ".to_owned());
    } else if watched.plies() != host.plies() || watched.verdict().as_ref() != Some(&hosts) {
        return Some("the spectator saw another match".to_owned());
    } else if world.nodes.iter().flat_map(|node| &node.situation.offers).any(|offer| !matches!(offer.ask, Ask::Next(_)))
    {
        return Some("an offer was left open".to_owned());
    }
    for fact in facts(host, &hosts) {
        *seen.entry(fact).or_default() += 1;
    }
    None
}

/// What this match has exercised.
fn facts(table: &Table, verdict: &Verdict) -> Vec<String> {
    let variant = table.terms().setup.variant;
    let mut facts = vec![format!("{} played", variant.kind()), format!("ended: {}", verdict.outcome.reason)];
    facts.extend(verdict.one_sided.then(|| "one-sided".to_owned()));
    facts.extend(table.terms().series.previous.map(|_| "rematch".to_owned()));
    facts.extend(
        variant.fouls().filter(|_| verdict.outcome.reason == Reason::Foul).map(|fouls| format!("foul {fouls}")),
    );
    let before = std::iter::once(table.start()).chain(table.plies().iter().map(|ply| &ply.game));
    for (game, ply) in before.zip(table.plies()).filter(|(game, _)| game.phase() != Phase::Play) {
        let choice = if let Move::Choose(color) = ply.mv { color.to_string() } else { game.phase().to_string() };
        facts.push(format!("{} {} {choice}", variant.opening().unwrap(), game.board().unwrap().stones().count()));
    }
    facts
}

#[test]
fn every_copy_of_every_match_ends_the_same() {
    let matches = std::env::var("SIMULATED_MATCHES").map_or(400, |count| count.parse().unwrap());
    let mut seen = Seen::new();
    for seed in 0..matches {
        assert_eq!(simulate(seed, Sabotage::None, &mut seen), [""; 0], "seed {seed}");
    }
    println!("{matches} matches: {seen:#?}");
    // In an opening: its name, the stones on the board, and the decision made.
    let expected = "tictactoe played, gomoku played, renju played, reversi played, dice played, restart, full disk, \
        takeback, rematch, one-sided, offer Accepted, offer Declined, offer Lapsed, ended: line, ended: full, ended: score, \
        ended: passes, ended: resigned, ended: time, ended: abandoned, ended: agreed, ended: aborted, foul blocked, foul lose, \
        foul claim, center 0 place, swap2 3 black, swap2 3 white, swap2 3 choose, swap2 5 black, swap2 5 white, rif 3 black, \
        rif 3 white, rif 4 pick, taraguchi10 1 black, taraguchi10 1 white, taraguchi10 2 black, taraguchi10 2 white, \
        taraguchi10 3 black, taraguchi10 3 white, taraguchi10 4 black, taraguchi10 4 white, taraguchi10 4 pick, \
        taraguchi10 5 black, taraguchi10 5 white";
    let missing: Vec<&str> =
        expected.split(", ").filter(|fact| seen.get(*fact).is_none_or(|count| *count == 0)).collect();
    assert_eq!(missing, [""; 0], "never happened");
}

fn is_caught(sabotage: Sabotage, complaint: &str) -> bool {
    (0..100).any(|seed| simulate(seed, sabotage, &mut Seen::new()).iter().any(|broken| broken.contains(complaint)))
}

#[test]
fn a_broken_game_is_caught() {
    assert!(is_caught(Sabotage::BrokenGame, "WrongHash"));
}

#[test]
fn a_disk_that_lies_about_syncing_is_caught() {
    assert!(is_caught(Sabotage::LyingDisk, "lost an acknowledged entry"));
    assert!(is_caught(Sabotage::LyingDisk, "signed twice"));
}
