//! Measures the Reversi opponent against its targets, and fails on a miss.
//!
//!     cargo bench -p visavis-bots --bench reversi -- [RUN...] [OPTION...]
//!
//! | Run | |
//! | --- | --- |
//! | `ffo` | solves FFO 40 to 44 on one thread and on two, and checks the file's other positions |
//! | `levels` | each level against the one below |
//! | `rhino` | level 5 against GRhino's level 5, which takes hours: GRhino thinks for minutes in each game |
//! | `stop` | how late a search returns |
//!
//! Without a run it makes them all, but for `ffo` if no file is named.
//!
//! | Option | |
//! | --- | --- |
//! | `--endgames FILE` | columns id, board, to_move, score and best, separated by tabs |
//! | `--rhino PROGRAM` | /usr/games/gtp-rhino by default, from Debian's package grhino |
//! | `--rhino-level N` | a quicker stand-in; the target is for the default of 5 |
//! | `--pairs FROM..TO` | the openings of each match, 0..20 by default; a long match can be played in parts |
//! | `--threads N` | for the second half of `ffo`, whose target is for the default of 2; 1 leaves it out |

use std::{
    env,
    error::Error,
    fs,
    io::{BufRead, BufReader, Write},
    ops::Range,
    process::{Child, ChildStdout, Command, ExitCode, Stdio},
    time::{Duration, Instant},
};

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use visavis_bots::{Level, Limit, analyze, choose, solve};
use visavis_rules::{Color, Game, Move, Point, Variant};

type Fallible<T> = Result<T, Box<dyn Error>>;

const TIME_PER_MOVE: Duration = Duration::from_millis(500);
const OPENING_PLIES: usize = 6;
const TIMED_ENDGAMES: [&str; 5] = ["ffo-40", "ffo-41", "ffo-42", "ffo-43", "ffo-44"];

struct Options {
    runs: Vec<String>,
    endgames: Option<String>,
    rhino: String,
    rhino_level: u8,
    pairs: Range<u64>,
    threads: usize,
}

fn main() -> ExitCode {
    match Options::parse().and_then(|options| measure(&options)) {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => eprintln!("a target was missed"),
        Err(error) => eprintln!("{error}"),
    }
    ExitCode::FAILURE
}

impl Options {
    fn parse() -> Fallible<Self> {
        let rhino = "/usr/games/gtp-rhino".into();
        let mut options = Self { runs: Vec::new(), endgames: None, rhino, rhino_level: 5, pairs: 0..20, threads: 2 };
        // Cargo adds --bench.
        let mut arguments = env::args().skip(1).filter(|argument| argument != "--bench");
        while let Some(argument) = arguments.next() {
            let mut value = || arguments.next().ok_or(format!("{argument} needs a value"));
            match argument.as_str() {
                "ffo" | "levels" | "rhino" | "stop" => options.runs.push(argument),
                "--endgames" => options.endgames = Some(value()?),
                "--rhino" => options.rhino = value()?,
                "--rhino-level" => options.rhino_level = value()?.parse()?,
                "--threads" => options.threads = value()?.parse()?,
                "--pairs" => {
                    let range = value()?;
                    let (from, to) = range.split_once("..").ok_or("--pairs takes FROM..TO")?;
                    options.pairs = from.parse()?..to.parse()?;
                }
                _ => return Err(format!("unknown argument {argument}").into()),
            }
        }
        Ok(options)
    }

    fn wants(&self, run: &str) -> bool {
        self.runs.is_empty() || self.runs.iter().any(|wanted| wanted == run)
    }
}

fn measure(options: &Options) -> Fallible<bool> {
    let mut met = true;
    if options.wants("ffo") {
        match &options.endgames {
            Some(file) => met &= endgames(file, options.threads)?,
            None if options.runs.is_empty() => println!("FFO 40 to 44: not measured without --endgames FILE"),
            None => return Err("ffo needs --endgames FILE".into()),
        }
    }
    if options.wants("stop") {
        met &= lateness()?;
    }
    if options.wants("levels") {
        for &[weaker, stronger] in Level::ALL.array_windows() {
            let name = format!("Level {} against level {}", stronger.number(), weaker.number());
            met &= play_match(&name, stronger, options, |seed| Ok(Bot::new(weaker, !seed)))?;
        }
    }
    if options.wants("rhino") {
        let name = format!("Level 5 against gtp-rhino -l {}", options.rhino_level);
        met &= play_match(&name, Level::BEST, options, |_| Rhino::start(&options.rhino, options.rhino_level))?;
    }
    Ok(met)
}

fn report(name: &str, figure: &str, target: &str, met: bool) -> bool {
    println!("{name}: {figure} (target: {target}) {}", if met { "ok" } else { "MISSED" });
    met
}

fn endgames(file: &str, threads: usize) -> Fallible<bool> {
    let (alone, right) = solve_all(file, 1)?;
    let mut met = right & report("FFO 40 to 44", &format!("{alone:.2} s"), "at most 3.2 s", alone <= 3.2);
    if threads > 1 {
        let (together, right) = solve_all(file, threads)?;
        let gain = alone / together;
        let figure = format!("{together:.2} s, {gain:.2} times as fast");
        met &= right & report(&format!("The same on {threads} threads"), &figure, "at least 1.6 times", gain >= 1.6);
    }
    Ok(met)
}

/// The seconds that the timed endgames take, and whether all answers are right.
fn solve_all(file: &str, threads: usize) -> Fallible<(f64, bool)> {
    let (mut times, mut wrong) = (Vec::new(), 0);
    let text = fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?;
    for line in text.lines().skip(1) {
        let [id, board, to_move, score, best] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("{file}: not five columns: {line}").into());
        };
        let color = |mark| if mark == "X" { Color::Black } else { Color::White };
        let discs = board.match_indices(['X', 'O']);
        let discs: Vec<_> = discs.map(|(at, mark)| (Point::new(at as u8 % 8, at as u8 / 8), color(mark))).collect();
        let game = Game::with_stones(Variant::Reversi, &discs, color(to_move))?;

        let start = Instant::now();
        let found = solve(&game, &Limit::none().with_threads(threads)).ok_or(format!("{id} is a finished game"))?;
        let seconds = start.elapsed().as_secs_f64();

        let name = Variant::Reversi.move_name(found.best);
        if found.score != score.parse()? || best.split(' ').all(|best| best != name) {
            println!("  {id}: {name} with {}, but it is {best} with {score}", found.score);
            wrong += 1;
        }
        if TIMED_ENDGAMES.contains(&id) {
            println!("  {id}: {name} {:+} in {seconds:.2} s", found.score);
            times.push(seconds);
        }
    }
    if times.len() != TIMED_ENDGAMES.len() {
        return Err(format!("{file} must hold each of {TIMED_ENDGAMES:?} once").into());
    }
    Ok((times.iter().sum(), report("Endgames solved wrongly", &wrong.to_string(), "0", wrong == 0)))
}

/// Analyzes every position of a game, as a review does.
fn lateness() -> Fallible<bool> {
    let (mut game, mut latest) = (Game::new(Variant::Reversi)?, Duration::ZERO);
    let time = Duration::from_millis(100);
    loop {
        let start = Instant::now();
        let Some(analysis) = analyze(&game, &Limit::none().within(time)) else { break };
        latest = latest.max(start.elapsed().saturating_sub(time));
        game.play(analysis.best)?;
    }
    let millis = latest.as_secs_f64() * 1000.0;
    Ok(report("Latest return after the limit", &format!("{millis:.1} ms"), "at most 5 ms", millis <= 5.0))
}

/// Plays each opening with both colors.
fn play_match<P: Player>(
    name: &str,
    level: Level,
    options: &Options,
    new_opponent: impl Fn(u64) -> Fallible<P>,
) -> Fallible<bool> {
    let (mut wins, mut draws, mut losses) = (0, 0, 0);
    for pair in options.pairs.clone() {
        let opening = opening(pair)?;
        for color in Color::BOTH {
            let seed = 2 * pair + color.index() as u64;
            let (mut bot, mut opponent) = (Bot::new(level, seed), new_opponent(seed)?);
            let mut players: [&mut dyn Player; 2] = [&mut bot, &mut opponent];
            players.rotate_left(color.index());
            match play_game(&opening, players)? {
                Some(winner) if winner == color => wins += 1,
                Some(_) => losses += 1,
                None => draws += 1,
            }
            if level == Level::BEST {
                println!("  after opening {pair} as {color}: {wins} won, {draws} drawn, {losses} lost");
            }
        }
    }
    let percent = f64::from(100 * wins + 50 * draws) / f64::from(wins + draws + losses);
    let figure = format!("{percent:.1}% of the points, {wins} won, {draws} drawn, {losses} lost");
    Ok(report(name, &figure, "at least 70%", percent >= 70.0))
}

fn opening(seed: u64) -> Fallible<Vec<Move>> {
    let (mut game, mut rng) = (Game::new(Variant::Reversi)?, StdRng::seed_from_u64(seed));
    let random_move = |_| {
        let mv = *game.legal_moves().choose(&mut rng).ok_or("the game ended in the opening")?;
        game.play(mv)?;
        Ok(mv)
    };
    (0..OPENING_PLIES).map(random_move).collect()
}

/// Black comes first. Returns the winner.
fn play_game(opening: &[Move], players: [&mut dyn Player; 2]) -> Fallible<Option<Color>> {
    let (mut game, mut opening) = (Game::new(Variant::Reversi)?, opening.iter());
    while let Some(color) = game.to_move() {
        let mv = match opening.next() {
            Some(&mv) => {
                players[color.index()].tell(color, mv)?;
                mv
            }
            None => players[color.index()].ask(color, &game)?,
        };
        game.play(mv)?;
        players[(!color).index()].tell(color, mv)?;
    }
    Ok(game.outcome().and_then(|outcome| outcome.winner))
}

trait Player {
    fn ask(&mut self, color: Color, game: &Game) -> Fallible<Move>;

    /// A move that this player did not choose.
    fn tell(&mut self, _: Color, _: Move) -> Fallible<()> {
        Ok(())
    }
}

struct Bot {
    level: Level,
    rng: StdRng,
}

impl Bot {
    fn new(level: Level, seed: u64) -> Self {
        Self { level, rng: StdRng::seed_from_u64(seed) }
    }
}

impl Player for Bot {
    fn ask(&mut self, _: Color, game: &Game) -> Fallible<Move> {
        Ok(choose(game, self.level, &Limit::none().within(TIME_PER_MOVE), &mut self.rng).ok_or("no move")?)
    }
}

/// GRhino over GTP. It makes forced passes by itself.
struct Rhino {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Rhino {
    fn start(program: &str, level: u8) -> Fallible<Self> {
        let process =
            Command::new(program).args(["-l", &level.to_string()]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.map_err(|error| format!("{program}: {error} (apt install grhino)"))?;
        let replies = BufReader::new(process.stdout.take().ok_or("no pipe")?);
        let mut rhino = Self { process, replies };
        rhino.request("boardsize 8")?;
        rhino.request("clear_board")?;
        Ok(rhino)
    }

    fn request(&mut self, command: &str) -> Fallible<String> {
        writeln!(self.process.stdin.as_ref().ok_or("no pipe")?, "{command}")?;
        let mut reply = String::new();
        while reply.trim().is_empty() && self.replies.read_line(&mut reply)? > 0 {}
        let answer = reply.trim().strip_prefix('=').ok_or(format!("gtp-rhino answered {command:?} with {reply:?}"))?;
        Ok(answer.trim().to_owned())
    }
}

impl Player for Rhino {
    fn ask(&mut self, color: Color, _: &Game) -> Fallible<Move> {
        Ok(Variant::Reversi.parse_move(&self.request(&format!("genmove {color}"))?)?)
    }

    fn tell(&mut self, color: Color, mv: Move) -> Fallible<()> {
        self.request(&format!("play {color} {}", Variant::Reversi.move_name(mv))).map(drop)
    }
}

impl Drop for Rhino {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
