//! Measures the Gomoku and Renju opponent against its targets, and fails on a miss.
//!
//! `cargo bench -p visavis-bots --bench five -- [RUN...] [--games FILE] [--only ID] [--pairs N]`
//!
//! | Run | |
//! | --- | --- |
//! | `wins` | analyzes each decisive game of FILE for a second, nine plies before its end |
//! | `proofs` | plays those wins out against every defense |
//! | `levels`, or one of `level2` to `level5` | plays each level against the one below, N openings with each color |
//! | `stops` | times how long a search outlasts its limit |
//!
//! With no run named it does them all, the first two only if there is a FILE. That has a heading, and then the
//! tab-separated columns id, game, moves and winner. `--only` keeps the games whose id contains ID.

use std::{
    collections::HashSet,
    error::Error,
    process::ExitCode,
    time::{Duration, Instant},
};

use rand::{SeedableRng, rngs::StdRng};
use visavis_bots::{Level, Limit, analyze, choose};
use visavis_rules::{Color, Fouls, Game, Kind, Move, Opening, Options, Phase, Variant};

type Fallible<T> = Result<T, Box<dyn Error>>;

const RUNS: [&str; 8] = ["wins", "proofs", "levels", "level2", "level3", "level4", "level5", "stops"];
const PLIES_BEFORE_END: usize = 9;
/// Not one of the ten games that the target names.
const LEFT_OUT: &str = "freestyle-piskvork-old";
const ANALYSIS_TIME: Duration = Duration::from_secs(1);
/// For level 5 in a match: far less than it gets against people.
const MOVE_TIME: Duration = Duration::from_millis(100);
const LONGEST_OVERRUN: Duration = Duration::from_millis(5);

struct Arguments {
    runs: Vec<String>,
    games: Option<String>,
    only: String,
    pairs: u64,
}

impl Arguments {
    fn parse() -> Fallible<Self> {
        let mut arguments = Self { runs: Vec::new(), games: None, only: String::new(), pairs: 30 };
        let mut words = std::env::args().skip(1).filter(|word| word != "--bench");
        while let Some(word) = words.next() {
            let mut value = || words.next().ok_or(format!("{word} needs a value"));
            match word.as_str() {
                "--games" => arguments.games = Some(value()?),
                "--only" => arguments.only = value()?,
                "--pairs" => arguments.pairs = value()?.parse()?,
                run if RUNS.contains(&run) => arguments.runs.push(word),
                _ => return Err(format!("{word:?} is not one of: {}", RUNS.join(", ")).into()),
            }
        }
        Ok(arguments)
    }

    fn wants(&self, run: &str) -> bool {
        self.runs.is_empty() || self.runs.iter().any(|named| named == run)
    }
}

fn main() -> Fallible<ExitCode> {
    let arguments = Arguments::parse()?;
    // First, so that it includes building the pattern tables.
    let mut met = !arguments.wants("stops") || time_stops()?;
    for (run, measure) in [("wins", find_wins as fn(&[Ending]) -> bool), ("proofs", check_proofs)] {
        match &arguments.games {
            _ if !arguments.wants(run) => {}
            Some(path) => met &= measure(&read_endings(path, &arguments.only)?),
            None if arguments.runs.is_empty() => println!("{run}: skipped, for lack of --games FILE"),
            None => return Err(format!("{run} needs --games FILE").into()),
        }
    }
    for [lower, upper] in Level::ALL.array_windows() {
        if arguments.wants("levels") || arguments.wants(&format!("level{}", upper.number())) {
            met &= play_match(*upper, *lower, arguments.pairs)?;
        }
    }
    Ok(if met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn report(figure: &str, target: &str, met: bool) -> bool {
    println!("{figure} (target: {target}): {}", if met { "met" } else { "MISSED" });
    met
}

/// A game shortly before its end, with the winner to move.
struct Ending {
    id: String,
    game: Game,
}

fn read_endings(path: &str, only: &str) -> Fallible<Vec<Ending>> {
    let mut endings = Vec::new();
    for line in std::fs::read_to_string(path).map_err(|why| format!("{path}: {why}"))?.lines().skip(1) {
        let [id, variant, moves, winner] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("not four columns: {line}").into());
        };
        if winner.parse::<Color>().is_ok() && id != LEFT_OUT && id.contains(only) {
            let moves: Vec<&str> = moves.split_whitespace().collect();
            let mut game = Game::new(parse_variant(variant)?)?;
            game.play_list(&moves[..moves.len().saturating_sub(PLIES_BEFORE_END)].join(" "))?;
            endings.push(Ending { id: id.to_owned(), game });
        }
    }
    if endings.is_empty() { Err(format!("{path} has no such decisive game").into()) } else { Ok(endings) }
}

fn parse_variant(text: &str) -> Fallible<Variant> {
    let mut words = text.split_whitespace();
    let kind: Kind = words.next().unwrap_or_default().parse()?;
    let mut options = Options::default();
    while let Some(option) = words.next() {
        let mut value = || words.next().unwrap_or_default();
        match option {
            "--exact-five" => options.exact_five = true,
            "--size" => options.size = Some(value().parse()?),
            "--opening" => options.opening = Some(value().parse()?),
            "--fouls" => options.fouls = Some(value().parse()?),
            _ => return Err(format!("unknown option {option}").into()),
        }
    }
    Ok(Variant::new(kind, options)?)
}

fn proved_move(game: &Game) -> Option<Move> {
    let analysis = analyze(game, &Limit::none().within(ANALYSIS_TIME))?;
    analysis.forced_win.then_some(analysis.best)
}

fn find_wins(endings: &[Ending]) -> bool {
    let mut found = 0;
    for Ending { id, game } in endings {
        let start = Instant::now();
        let win = proved_move(game).map(|mv| game.variant().move_name(mv));
        println!("  {id}: {} after {:.1?}", win.as_deref().unwrap_or("no proof"), start.elapsed());
        found += usize::from(win.is_some());
    }
    report(&format!("forced wins: {found} of {}", endings.len()), "9 in 10", found * 10 >= endings.len() * 9)
}

fn check_proofs(endings: &[Ending]) -> bool {
    let (mut claimed, mut upheld) = (0, 0);
    for Ending { id, game } in endings.iter().filter(|ending| proved_move(&ending.game).is_some()) {
        let start = Instant::now();
        let mut referee = Referee { attacker: game.to_move(), defenses: 0, won: HashSet::new() };
        let holds = referee.play_out(game).is_some();
        let finding = if holds { "won" } else { "NOT WON" };
        println!("  {id}: {finding}, {} defenses played in {:.1?}", referee.defenses, start.elapsed());
        claimed += 1;
        upheld += usize::from(holds);
    }
    report(&format!("wins upheld against every defense: {upheld} of {claimed}"), "all", upheld == claimed)
}

/// A way to win that worked once, and may work again after another defense.
struct Plan {
    attack: Move,
    /// Each plan that was needed next, with the first defense that needed it.
    sequels: Vec<(Move, Plan)>,
}

impl Plan {
    fn sequel(&self, defense: Move) -> Option<&Self> {
        self.sequels.iter().find(|(hard, _)| *hard == defense).map(|(_, sequel)| sequel)
    }
}

/// Takes only the attacker's moves from the engine. The defender plays every legal move, and each line goes on
/// until the rules crate ends the game.
struct Referee {
    attacker: Option<Color>,
    defenses: u64,
    /// The positions, with the defender to move, that were played out to a win.
    won: HashSet<[u8; 32]>,
}

impl Referee {
    fn play_out(&mut self, game: &Game) -> Option<Plan> {
        let mut plan = Plan { attack: proved_move(game)?, sequels: Vec::new() };
        let attacked = after(game, plan.attack)?;
        if let Some(outcome) = attacked.outcome() {
            return (outcome.winner == self.attacker).then_some(plan);
        }
        // The plan against a far defense answers most of the others.
        let mut defenses = attacked.legal_moves();
        defenses.sort_by_key(|defense| match (defense, plan.attack) {
            (Move::Place(defense), Move::Place(attack)) => u8::MAX - defense.distance(attack),
            _ => 0,
        });
        for defense in defenses {
            if !self.is_answered(&attacked, defense, &plan) {
                plan.sequels.push((defense, self.play_out(&after(&attacked, defense)?)?));
            }
        }
        Some(plan)
    }

    fn wins(&mut self, mut game: Game, plan: &Plan) -> bool {
        if game.play(plan.attack).is_err() || plan.sequels.is_empty() || game.to_move().is_none() {
            return game.outcome().is_some_and(|outcome| outcome.winner == self.attacker);
        }
        // Defenses in another order often lead to the same position.
        let hash = game.hash();
        if self.won.contains(&hash) {
            return true;
        }
        // A plan that no longer works most likely fails where it was hard before.
        let defenses = game.legal_moves();
        let hard = plan.sequels.iter().map(|(defense, _)| *defense).filter(|defense| defenses.contains(defense));
        let rest = defenses.iter().copied().filter(|defense| plan.sequel(*defense).is_none());
        hard.chain(rest).all(|defense| self.is_answered(&game, defense, plan)) && self.won.insert(hash)
    }

    fn is_answered(&mut self, attacked: &Game, defense: Move, plan: &Plan) -> bool {
        self.defenses += 1;
        let mut wins_with = |sequel| after(attacked, defense).is_some_and(|defended| self.wins(defended, sequel));
        match plan.sequel(defense) {
            Some(sequel) => wins_with(sequel),
            None => plan.sequels.iter().any(|(_, sequel)| wins_with(sequel)),
        }
    }
}

fn after(game: &Game, mv: Move) -> Option<Game> {
    let mut next = game.clone();
    next.play(mv).ok().map(|()| next)
}

/// The position after a swap2 opening that level 4 plays with itself.
fn balanced_opening(rng: &mut StdRng) -> Fallible<Game> {
    let mut game = Game::new(Variant::Gomoku { size: 15, exact_five: false, opening: Opening::Swap2 })?;
    while game.phase() != Phase::Play {
        game.play(choose(&game, Level::ALL[3], &Limit::none(), rng).ok_or("no opening move")?)?;
    }
    Ok(game)
}

fn play_match(upper: Level, lower: Level, pairs: u64) -> Fallible<bool> {
    let (mut wins, mut draws, mut losses) = (0, 0, 0);
    for seed in 0..pairs {
        let mut rng = StdRng::seed_from_u64(seed);
        let opening = balanced_opening(&mut rng)?;
        for upper_color in Color::BOTH {
            let mut game = opening.clone();
            while let Some(color) = game.to_move() {
                let level = if color == upper_color { upper } else { lower };
                let limit = if level == Level::BEST { Limit::none().within(MOVE_TIME) } else { Limit::none() };
                game.play(choose(&game, level, &limit, &mut rng).ok_or("no move")?)?;
            }
            match game.outcome().and_then(|outcome| outcome.winner) {
                Some(winner) if winner == upper_color => wins += 1,
                Some(_) => losses += 1,
                None => draws += 1,
            }
        }
    }
    let percent = 100.0 * (f64::from(wins) + f64::from(draws) / 2.0) / f64::from(wins + draws + losses);
    let (upper, lower) = (upper.number(), lower.number());
    let figure = format!("level {upper} against {lower}: {percent:.1}% (+{wins} ={draws} -{losses})");
    Ok(report(&figure, "at least 70%", percent >= 70.0))
}

/// Analyzes each position of a game of Renju, with limits from 0 to 30 ms.
fn time_stops() -> Fallible<bool> {
    let mut rng = StdRng::seed_from_u64(0);
    let mut game = Game::new(Variant::Renju { opening: Opening::Taraguchi10, fouls: Fouls::Blocked })?;
    game.play_list("h8")?;
    let mut longest = Duration::ZERO;
    for time in (0..=30).cycle().map(Duration::from_millis) {
        let start = Instant::now();
        analyze(&game, &Limit::none().within(time));
        longest = longest.max(start.elapsed().saturating_sub(time));
        let Some(mv) = choose(&game, Level::ALL[3], &Limit::none(), &mut rng) else { break };
        game.play(mv)?;
    }
    let target = format!("at most {LONGEST_OVERRUN:?}");
    Ok(report(&format!("longest time past the limit: {longest:.1?}"), &target, longest <= LONGEST_OVERRUN))
}
