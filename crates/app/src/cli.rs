//! The command line. Scripts rely on these names: add to them, and never rename one.

use std::{
    net::{IpAddr, SocketAddr},
    path::PathBuf,
};

use clap::{Args, Parser, Subcommand, ValueEnum};
use visavis_client::Bind;
use visavis_rules::{Color, Fouls, Kind, Opening, Options, Variant};
use visavis_table::{Millis, Seat, Setup, Starter, Takebacks, TimeControl};

use crate::AppError;

/// Board games for two, played peer to peer. Without a command, the window opens at its home screen.
#[derive(Debug, Parser)]
#[command(name = "visavis", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Option<Subcommands>,
    /// Your name, 1 to 24 characters
    #[arg(long, global = true)]
    pub name: Option<String>,
    /// Where the key, the settings and the matches are kept
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Where to listen when hosting; port 0 is any free one [default: all addresses, UDP 5556]
    #[arg(long, global = true, value_name = "IP[:PORT]", value_parser = parse_bind)]
    pub bind: Option<Bind>,
    /// Meet at this relay: its address, or the link that it prints
    #[arg(long, global = true, value_name = "HOST[:PORT][#KEY]")]
    pub relay: Option<String>,
    /// Play in this terminal; needs no display
    #[arg(long, global = true)]
    pub text: bool,
    /// Print one JSON object a line, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Subcommands {
    /// Wait for a friend to join
    Host(MatchArgs),
    /// Join a friend's game
    Join(TargetArgs),
    /// Watch a game
    Watch(TargetArgs),
    /// At a relay, be matched with whoever wants the same game and options
    Seek(MatchArgs),
    /// Play on this computer
    Play {
        #[command(flatten)]
        setup: MatchArgs,
        /// The second player's name
        #[arg(long, value_name = "NAME", default_value = "Player 2")]
        opponent: String,
    },
    /// Carry on with the latest unfinished match that is not open elsewhere
    Resume,
    /// Print a position, or the final position of a saved match
    Show(ShowArgs),
    /// Check a saved match: signatures, chain, moves, hashes and dice
    Verify { file: PathBuf },
    /// Count the leaves of a game's move tree
    Perft {
        game: Kind,
        depth: u32,
        #[command(flatten)]
        options: GameArgs,
    },
}

#[derive(Debug, Args)]
pub(crate) struct TargetArgs {
    /// An invite link, HOST[:PORT], or a room code with --relay
    #[arg(required = true, value_name = "TARGET")]
    pub words: Vec<String>,
}

#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct GameArgs {
    /// Gomoku: the board's size, 9 to 20 [default: 15]
    #[arg(long, value_parser = parse_size)]
    size: Option<u8>,
    /// Gomoku: six or more in a row does not win
    #[arg(long)]
    exact_five: bool,
    /// free, center or swap2; in Renju also rif or taraguchi10 [default: free; in Renju, center]
    #[arg(long)]
    opening: Option<Opening>,
    /// Renju: a forbidden move is blocked, makes Black lose, or is White's to claim [default: blocked]
    #[arg(long, value_name = "blocked|lose|claim")]
    fouls: Option<Fouls>,
    /// Dice: play alone, for the high-score list
    #[arg(long)]
    solo: bool,
}

impl From<GameArgs> for Options {
    fn from(GameArgs { size, exact_five, opening, fouls, solo }: GameArgs) -> Self {
        Self { size, exact_five, opening, fouls, solo }
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum First {
    Random,
    Me,
    Opponent,
}

/// Also parses what follows `rematch` in a terminal.
#[derive(Debug, Parser)]
#[command(no_binary_name = true)]
pub(crate) struct MatchArgs {
    /// tictactoe, gomoku, renju, reversi or dice
    #[arg(default_value = "tictactoe")]
    game: Kind,
    #[command(flatten)]
    options: GameArgs,
    /// Who moves first
    #[arg(long, value_enum, ignore_case = true, default_value = "random")]
    first: First,
    /// A budget and an increment, such as 5+3
    #[arg(long, value_name = "MINUTES+SECONDS", value_parser = parse_clock, conflicts_with = "move_time")]
    clock: Option<TimeControl>,
    /// A fixed time for each move
    #[arg(long, value_name = "SECONDS", value_parser = parse_move_time)]
    move_time: Option<TimeControl>,
    /// When a takeback may be asked for
    #[arg(long, value_name = "always|own-turn|never", default_value = "always")]
    takebacks: Takebacks,
}

impl MatchArgs {
    pub(crate) fn setup(&self, me: Seat) -> Result<Setup, AppError> {
        let setup = Setup {
            variant: Variant::new(self.game, self.options.into())?,
            time: self.clock.or(self.move_time).unwrap_or(TimeControl::None),
            takebacks: self.takebacks,
            starter: match self.first {
                First::Random => Starter::Random,
                First::Me => Starter::Seat(me),
                First::Opponent => Starter::Seat(me.other()),
            },
        };
        setup.check().map_err(|_| AppError::Usage("a game alone has no clock and no opponent".to_owned()))?;
        Ok(setup)
    }
}

#[derive(Debug, Args)]
pub(crate) struct ShowArgs {
    /// A game's name, or a saved match
    #[arg(value_name = "GAME|FILE")]
    pub subject: PathBuf,
    #[command(flatten)]
    pub options: GameArgs,
    /// Black's stones, in place of the starting position
    #[arg(long, value_name = "POINTS")]
    pub black: Option<String>,
    /// White's stones, in place of the starting position
    #[arg(long, value_name = "POINTS")]
    pub white: Option<String>,
    /// Who is to move in that position [default: black]
    #[arg(long, value_name = "black|white")]
    pub to_move: Option<Color>,
    /// Moves to play, such as "f5 d6"
    #[arg(long)]
    pub moves: Option<String>,
    /// Five dice, such as "9 10 J Q K": prints what each row would score
    #[arg(long)]
    pub dice: Option<String>,
}

/// The game decides which sizes fit; this only keeps clap from suggesting 0 to 255.
fn parse_size(text: &str) -> Result<u8, String> {
    text.trim().parse().map_err(|_| "expected a number from 9 to 20".to_owned())
}

fn parse_bind(text: &str) -> Result<Bind, String> {
    let text = text.trim();
    let with_port =
        text.parse::<SocketAddr>().map(|address| Bind { ip: Some(address.ip()), port: Some(address.port()) });
    with_port
        .or_else(|_| text.trim_matches(['[', ']']).parse::<IpAddr>().map(|ip| Bind { ip: Some(ip), port: None }))
        .map_err(|_| "expected an IP address with or without a port, such as 127.0.0.1:5556".to_owned())
}

/// Reads a number of `unit`s, with a decimal point or comma.
fn parse_millis(text: &str, unit: f64) -> Option<Millis> {
    let millis = (text.trim().replace(',', ".").parse::<f64>().ok()? * unit).round();
    (0.0..=f64::from(TimeControl::LIMIT)).contains(&millis).then_some(millis as Millis)
}

fn parse_clock(text: &str) -> Result<TimeControl, String> {
    let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
    let clock = parse_millis(minutes, 60_000.0).zip(parse_millis(seconds, 1000.0));
    clock
        .map(|(base, increment)| TimeControl::Budget { base, increment })
        .filter(|clock| clock.is_valid())
        .ok_or("expected minutes and an increment in seconds, such as 5+3: above zero, and at most a day".to_owned())
}

fn parse_move_time(text: &str) -> Result<TimeControl, String> {
    let time = parse_millis(text, 1000.0).map(TimeControl::PerMove);
    time.filter(|time| time.is_valid()).ok_or("expected seconds: above zero, and at most a day".to_owned())
}
