//! Plays level 5 against level 5 of another build of this program, and fails if it misses its target.
//!
//!     duel gomoku|renju|reversi OTHER_BUILD [FROM..TO [MILLISECONDS]]
//!
//! Each opening from FROM to TO, 0..50 by default, is played with both colors, at 200 ms a move by default. The two
//! think in turn, on one thread. `scripts/bench-computer release-1` builds this file against release 1 as the other.

use std::{
    env,
    error::Error,
    io::{self, BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, ExitCode, Stdio},
    time::Duration,
};

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use visavis_bots::{Level, Limit, choose};
use visavis_rules::{Color, Fouls, Game, Move, Opening, Phase, Variant};

type Fallible<T> = Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: duel gomoku|renju|reversi OTHER_BUILD [FROM..TO [MILLISECONDS]]";
const REVERSI_OPENING_PLIES: usize = 6;

fn main() -> Fallible<ExitCode> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let argument = |index: usize| arguments.get(index).map(String::as_str);
    let (name, other) = argument(0).zip(argument(1)).ok_or(USAGE)?;
    let (from, to) = argument(2).unwrap_or("0..50").split_once("..").ok_or(USAGE)?;
    let milliseconds = argument(3).unwrap_or("200");
    let time = Duration::from_millis(milliseconds.parse()?);
    let (variant, target) = match name {
        "gomoku" => (Variant::Gomoku { size: 15, exact_five: false, opening: Opening::Swap2 }, 70.0),
        "renju" => (Variant::Renju { opening: Opening::Swap2, fouls: Fouls::Blocked }, 70.0),
        "reversi" => (Variant::Reversi, 60.0),
        _ => return Err(USAGE.into()),
    };
    if other == "--answer" {
        answer(variant, time)?;
        return Ok(ExitCode::SUCCESS);
    }

    let mut opponent = Opponent::start(Command::new(other).args([name, "--answer", "0..0", milliseconds]))?;
    let (mut wins, mut draws, mut losses) = (0, 0, 0);
    for seed in from.parse()?..to.parse()? {
        let opening = opening(variant, seed)?;
        for color in Color::BOTH {
            match play(variant, opening.clone(), color, time, &mut opponent)? {
                Some(winner) if winner == color => wins += 1,
                Some(_) => losses += 1,
                None => draws += 1,
            }
        }
        println!("  after opening {seed}: {wins} won, {draws} drawn, {losses} lost");
    }
    let percent = f64::from(100 * wins + 50 * draws) / f64::from(wins + draws + losses);
    let met = percent >= target;
    let finding = if met { "met" } else { "MISSED" };
    println!("{name}: {percent:.1}%, {wins} won, {draws} drawn, {losses} lost (target: at least {target}%): {finding}");
    Ok(if met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Random moves in Reversi, and elsewhere a swap2 opening by level 4, which is the same in every build.
fn opening(variant: Variant, seed: u64) -> Fallible<Vec<Move>> {
    let (mut game, mut rng, mut moves) = (Game::new(variant)?, StdRng::seed_from_u64(seed), Vec::new());
    loop {
        let mv = match variant {
            Variant::Reversi if moves.len() < REVERSI_OPENING_PLIES => game.legal_moves().choose(&mut rng).copied(),
            _ if game.phase() != Phase::Play => choose(&game, Level::ALL[3], &Limit::none(), &mut rng),
            _ => return Ok(moves),
        };
        let mv = mv.ok_or("the game ended in the opening")?;
        game.play(mv)?;
        moves.push(mv);
    }
}

/// Returns the winner.
fn play(
    variant: Variant,
    mut moves: Vec<Move>,
    own: Color,
    time: Duration,
    opponent: &mut Opponent,
) -> Fallible<Option<Color>> {
    let mut game = Game::new(variant)?;
    moves.iter().try_for_each(|mv| game.play(*mv).map(drop))?;
    while let Some(color) = game.to_move() {
        let mv = if color == own { think(&game, time)? } else { opponent.ask(variant, &moves)? };
        game.play(mv)?;
        moves.push(mv);
    }
    Ok(game.outcome().and_then(|outcome| outcome.winner))
}

fn think(game: &Game, time: Duration) -> Fallible<Move> {
    Ok(choose(game, Level::BEST, &Limit::none().within(time), &mut StdRng::seed_from_u64(0)).ok_or("no move")?)
}

/// The other build's part: answers each line of moves with the next move.
fn answer(variant: Variant, time: Duration) -> Fallible<()> {
    for line in io::stdin().lines() {
        let mut game = Game::new(variant)?;
        game.play_list(&line?)?;
        println!("{}", variant.move_name(think(&game, time)?));
    }
    Ok(())
}

struct Opponent {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Opponent {
    fn start(command: &mut Command) -> Fallible<Self> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().ok_or("no pipe")?);
        Ok(Self { process, answers })
    }

    fn ask(&mut self, variant: Variant, moves: &[Move]) -> Fallible<Move> {
        let names: Vec<String> = moves.iter().map(|mv| variant.move_name(*mv)).collect();
        writeln!(self.process.stdin.as_ref().ok_or("no pipe")?, "{}", names.join(" "))?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        Ok(variant.parse_move(answer.trim())?)
    }
}

impl Drop for Opponent {
    fn drop(&mut self) {
        // This closes its input, which ends it.
        let _ = self.process.wait();
    }
}
