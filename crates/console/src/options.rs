//! A game and its options, in the same words on the command line and in a typed line.

use clap::{Args, Parser, ValueEnum};
use visavis_rules::{Fouls, Kind, Opening, OptionError, Options, Variant};
use visavis_table::{Millis, Seat, Setup, Starter, Takebacks, TimeControl};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UsageError {
    #[error(transparent)]
    Options(#[from] OptionError),
    #[error("a game alone has no clock and no opponent")]
    Alone,
    #[error("dice poker cannot be a slow game, since every throw needs both players")]
    SlowDice,
    #[error("{0}")]
    Words(String),
}

#[derive(Clone, Copy, Debug, Args)]
pub struct GameArgs {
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

#[derive(Debug, Parser)]
#[command(no_binary_name = true)]
pub struct MatchArgs {
    #[arg(default_value = "tictactoe", help = Kind::choices())]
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
    /// At a relay: a slow game, with 1 to 14 days for each move
    #[arg(long, value_name = "N", value_parser = parse_days, conflicts_with_all = ["clock", "move_time"])]
    days: Option<TimeControl>,
    /// When a takeback may be asked for
    #[arg(long, value_name = "always|own-turn|never", default_value = "always")]
    takebacks: Takebacks,
    /// With seek or in the lobby, between two accounts: count for the ratings, with no takebacks
    #[arg(long, conflicts_with = "takebacks")]
    rated: bool,
    /// Keep every spectator this far behind the game, so that none can prompt a player
    #[arg(long, value_name = "SECONDS", default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=i64::from(Setup::LONGEST_DELAY)))]
    spectator_delay: u16,
}

impl MatchArgs {
    /// Reads what follows a command, such as `gomoku --size 19`.
    pub(crate) fn read(words: &str, me: Seat) -> Result<Setup, UsageError> {
        read_words::<Self>(words)?.setup(me)
    }

    /// Whether `--days` is among them.
    pub fn asks_for_days(&self) -> bool {
        self.days.is_some()
    }

    pub fn setup(&self, me: Seat) -> Result<Setup, UsageError> {
        let setup = Setup {
            variant: Variant::new(self.game, self.options.into())?,
            time: self.clock.or(self.move_time).or(self.days).unwrap_or(TimeControl::None),
            takebacks: self.takebacks,
            starter: match self.first {
                First::Random => Starter::Random,
                First::Me => Starter::Seat(me),
                First::Opponent => Starter::Seat(me.other()),
            },
            rated: false,
            spectator_delay: self.spectator_delay,
        };
        let setup = if self.rated { setup.rated() } else { setup };
        if self.days.is_some() && !setup.can_be_slow() {
            return Err(UsageError::SlowDice);
        }
        setup.check().map_err(|_| UsageError::Alone)?;
        Ok(setup)
    }
}

/// Reads what follows a command.
pub(crate) fn read_words<T: Parser>(words: &str) -> Result<T, UsageError> {
    T::try_parse_from(words.to_lowercase().split_whitespace()).map_err(|error| {
        let text = error.to_string().lines().next().unwrap_or_default().replace(char::is_control, " ");
        UsageError::Words(text.trim_start_matches("error: ").to_owned())
    })
}

fn parse_days(text: &str) -> Result<TimeControl, String> {
    let days = text.trim().parse().ok().filter(|days| (1..=TimeControl::MOST_DAYS).contains(days));
    days.map(TimeControl::of_days).ok_or(format!("expected a number from 1 to {}", TimeControl::MOST_DAYS))
}

/// The game decides which sizes fit; this only keeps clap from suggesting 0 to 255.
fn parse_size(text: &str) -> Result<u8, String> {
    text.trim().parse().map_err(|_| "expected a number from 9 to 20".to_owned())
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
