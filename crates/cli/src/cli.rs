//! The command line. Scripts rely on these names: add to them, and never rename one.

use std::{
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    time::Duration,
};

use clap::{Args, Parser, Subcommand};
use visavis_bots::Level;
use visavis_client::Bind;
use visavis_console::{GameArgs, MatchArgs};
use visavis_net::{IrcChannel, IrcServer, StunServer};
use visavis_protocol::{InviteError, Site};
use visavis_rules::{Color, Kind};
use visavis_session::ChatSeat;

use crate::{AppError, engine::Protocol};

const EXAMPLES: &str = "\
Examples:
  visavis host reversi --clock 5+3   wait for a friend, and show the link to send them
  visavis join visavis://join/…      play the friend who sent this link
  visavis play renju --bot 3         play the computer
  visavis show games.sgf             print the final position of each game";

/// Board games for two, played peer to peer. Without a command, the window opens at its home screen.
#[derive(Debug, Parser)]
#[command(name = "visavis", version, after_help = format!("{EXAMPLES}\n\nGAME is {}.", Kind::choices()))]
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
    /// Meet at this relay: its address, its web address, or the link that it prints
    #[arg(long, global = true, value_name = "HOST[:PORT][#KEY]")]
    pub relay: Option<String>,
    /// Your friend is somewhere else: ask the router for a port, and a STUN server for the public address
    #[arg(long, global = true)]
    pub internet: bool,
    /// When hosting, serve the page too, for a friend who has only a browser. The window always does
    #[arg(long, global = true)]
    pub web: bool,
    /// When hosting, the address at which a tunnel or a proxy serves the page, for the web links. Implies --web
    #[arg(long, global = true, value_name = "URL")]
    pub public_url: Option<Site>,
    /// The STUN servers to ask, separated by commas, or none [default: those in settings.toml]
    #[arg(long, global = true, value_name = "HOST:PORT|none", value_parser = parse_stun)]
    pub stun: Option<StunServers>,
    /// Open the stream window beside the normal one
    #[arg(long, global = true, conflicts_with = "text")]
    pub stream: bool,
    /// Serve a browser source for OBS at this loopback address; port 0 is any free one
    #[arg(long, global = true, value_name = "127.0.0.1:PORT")]
    pub overlay: Option<SocketAddr>,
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
    Host {
        #[command(flatten)]
        setup: MatchArgs,
        /// Do not show the game on the Join screens of this network
        #[arg(long)]
        unlisted: bool,
        /// Make the invite a standing one: whoever joins waits in line, until you play the next
        #[arg(long, conflicts_with = "days")]
        queue: bool,
        /// Give that line a new link, in place of the one it had last time
        #[arg(long, requires = "queue")]
        new_link: bool,
    },
    /// Join a friend's game
    Join(TargetArgs),
    /// List the waiting games and the relays on this network
    Nearby,
    /// Play a past opponent again, by the route of your last game
    Again {
        /// Their name [default: the latest]
        opponent: Vec<String>,
    },
    /// Watch a game
    Watch(TargetArgs),
    /// At a relay, be matched with whoever wants the same game and options
    Seek(MatchArgs),
    /// Enter a relay's lobby
    Lobby,
    /// Play on this computer
    Play {
        #[command(flatten)]
        setup: MatchArgs,
        /// The second player's name
        #[arg(long, value_name = "NAME", default_value = "Player 2")]
        opponent: String,
        /// Play the computer, from 1 (easy) to 5
        #[arg(long, value_name = "LEVEL", value_parser = parse_level, conflicts_with_all = ["opponent", "solo", "engine"])]
        bot: Option<Level>,
        /// Play another program: a Gomocup engine in Gomoku and Renju, a GTP engine in Reversi
        #[arg(long, value_name = "COMMAND", conflicts_with_all = ["opponent", "solo"])]
        engine: Option<String>,
        #[command(flatten)]
        chat: ChatArgs,
    },
    /// Open an invite link or a game file in the window, as the desktop does when one is clicked
    Open {
        #[arg(value_name = "LINK|FILE")]
        subject: Option<PathBuf>,
    },
    /// Print the script that completes these commands in a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Carry on with the latest unfinished match that is not open elsewhere
    Resume,
    /// Print a position, or the final position of each game in a file
    Show {
        /// A game's name, a saved match, or another program's file
        #[arg(value_name = "GAME|FILE")]
        subject: PathBuf,
        /// The game, for a file that does not name it
        #[arg(long)]
        game: Option<Kind>,
        #[command(flatten)]
        position: PositionArgs,
        /// Five dice, such as "9 10 J Q K": prints what each row would score
        #[arg(long)]
        dice: Option<String>,
    },
    /// Write a file's games in the format of another file's ending: .txt, .sgf, .psq or .ggf
    Convert {
        file: PathBuf,
        out: PathBuf,
        /// The game, for a file that does not name it
        #[arg(long)]
        game: Option<Kind>,
        #[command(flatten)]
        options: GameArgs,
    },
    /// Find the best move in a position
    Analyze {
        game: Kind,
        #[command(flatten)]
        position: PositionArgs,
        /// How long to think
        #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = parse_time)]
        time: Duration,
        /// Reversi and TicTacToe: search to the end of the game, however long that takes
        #[arg(long, conflicts_with = "time")]
        exact: bool,
        /// How many threads may think
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=64))]
        threads: u8,
        /// Also list this many of the best moves, or all, each with what is expected to follow
        #[arg(long, value_name = "N|all", value_parser = parse_lines)]
        lines: Option<usize>,
    },
    /// Judge every move of each game in a file
    Review {
        /// A saved match, or another program's file
        file: PathBuf,
        /// The game, for a file that does not name it
        #[arg(long)]
        game: Option<Kind>,
        #[command(flatten)]
        options: GameArgs,
    },
    /// List a game's puzzles: number, rating, themes, black, white, who is to move, and the solution
    Puzzles { game: Kind },
    /// Solve a puzzle [default: one near your puzzle rating]
    Puzzle {
        game: Kind,
        number: Option<u32>,
        /// Today's, which is the same for everybody
        #[arg(long, conflicts_with = "number")]
        daily: bool,
    },
    /// Be the computer opponent of another program, on standard input and output
    Engine {
        #[arg(ignore_case = true)]
        protocol: Protocol,
        /// From 1 (easy) to 5
        #[arg(long, value_name = "LEVEL", value_parser = parse_level, default_value = "5")]
        bot: Level,
    },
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
pub(crate) struct ChatArgs {
    /// Play the chat of this Twitch channel, whose viewers vote on the moves
    #[arg(long, value_name = "CHANNEL", conflicts_with_all = ["opponent", "solo", "bot", "engine"])]
    chat: Option<IrcChannel>,
    /// How long a vote lasts [default: 20]
    #[arg(long, value_name = "SECONDS", requires = "chat", value_parser = parse_vote)]
    vote: Option<u16>,
    /// How far the viewers are behind; their countdown ends that much sooner [default: a fifth of the vote, 4 at most]
    #[arg(long, value_name = "SECONDS", requires = "chat")]
    stream_delay: Option<u16>,
    /// Another IRC server than Twitch's. Without TLS only on loopback
    #[arg(long, value_name = "HOST:PORT", requires = "chat")]
    chat_server: Option<IrcServer>,
}

impl ChatArgs {
    /// None without `--chat`.
    pub(crate) fn seat(&self) -> Result<Option<ChatSeat>, AppError> {
        let Some(channel) = &self.chat else { return Ok(None) };
        let seconds = self.vote.unwrap_or(ChatSeat::USUAL_SECONDS);
        let delay = self.stream_delay.unwrap_or(ChatSeat::USUAL_DELAY.min(seconds / 5));
        if delay >= seconds {
            return Err(AppError::Usage("--vote must be longer than --stream-delay".to_owned()));
        }
        let server = self.chat_server.as_ref().map(IrcServer::to_string);
        Ok(Some(ChatSeat { channel: channel.to_string(), server, seconds, delay }))
    }
}

#[derive(Debug, Args)]
pub(crate) struct TargetArgs {
    /// An invite or a web link, HOST[:PORT], or a room code with --relay
    #[arg(required = true, value_name = "TARGET")]
    pub words: Vec<String>,
}

#[derive(Debug, Args)]
pub(crate) struct PositionArgs {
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
}

#[derive(Clone, Debug)]
pub(crate) struct StunServers(pub Vec<StunServer>);

fn parse_stun(text: &str) -> Result<StunServers, InviteError> {
    let named = text.split(',').filter(|server| !server.trim().eq_ignore_ascii_case("none"));
    named.map(str::parse).collect::<Result<_, _>>().map(StunServers)
}

fn parse_level(text: &str) -> Result<Level, &'static str> {
    text.trim().parse().ok().and_then(Level::new).ok_or("expected a level from 1 to 5")
}

fn parse_vote(text: &str) -> Result<u16, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (1..=ChatSeat::LONGEST_VOTE).contains(seconds));
    seconds.ok_or(format!("expected whole seconds from 1 to {}", ChatSeat::LONGEST_VOTE))
}

fn parse_lines(text: &str) -> Result<usize, &'static str> {
    if text.trim().eq_ignore_ascii_case("all") {
        return Ok(usize::MAX);
    }
    text.trim().parse().ok().filter(|count| *count > 0).ok_or("expected a number above zero, or all")
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().replace(',', ".").parse().ok().filter(|seconds| *seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds above zero, such as 0.5")
}

fn parse_bind(text: &str) -> Result<Bind, String> {
    let text = text.trim();
    let with_port =
        text.parse::<SocketAddr>().map(|address| Bind { ip: Some(address.ip()), port: Some(address.port()) });
    with_port
        .or_else(|_| text.trim_matches(['[', ']']).parse::<IpAddr>().map(|ip| Bind { ip: Some(ip), port: None }))
        .map_err(|_| "expected an IP address with or without a port, such as 127.0.0.1:5556".to_owned())
}

#[test]
fn what_is_said_about_engines_names_every_game_that_has_them() {
    use clap::CommandFactory;

    let help = Cli::command().find_subcommand_mut("play").unwrap().render_long_help().to_string();
    let refusal = visavis_session::EngineFault::OtherGame.to_string();
    for facts in Kind::ALL.iter().map(|kind| kind.facts()).filter(|facts| facts.engine_protocol.is_some()) {
        assert!(help.contains(facts.title), "the help of --engine leaves out {}", facts.title);
        assert!(refusal.contains(facts.title), "EngineFault::OtherGame leaves out {}", facts.title);
    }
}
