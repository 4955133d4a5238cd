//! What follows the lines `tournament`, `seek`, `computer` and `history`.

use clap::Parser;
use jiff::{
    ToSpan, Zoned,
    civil::{Date, DateTime, Time},
    tz::TimeZone,
};
use visavis_protocol::{PastFilter, System, TournamentTerms, Wish};
use visavis_rules::Kind;
use visavis_table::{Millis, Seat, Setup, Timestamp};

use crate::{InputError, MatchArgs, UsageError, options::read_words};

#[derive(Parser)]
#[command(no_binary_name = true)]
struct TournamentArgs {
    #[command(flatten)]
    setup: MatchArgs,
    #[arg(long)]
    rounds: Option<u16>,
    #[arg(long, value_name = "SECONDS")]
    pause: Option<u16>,
    #[arg(long = "in", value_name = "MINUTES")]
    minutes: Option<u32>,
    #[arg(long, value_name = "TIME", num_args = 1..=2, conflicts_with = "minutes")]
    at: Vec<String>,
}

pub(crate) fn local(at: Timestamp) -> Zoned {
    jiff::Timestamp::from_millisecond(at.0 as i64).unwrap_or_default().to_zoned(TimeZone::system())
}

pub(crate) fn read_tournament(words: &str, now: Timestamp) -> Result<TournamentTerms, InputError> {
    let (system, rest) = words.split_once(char::is_whitespace).unwrap_or((words, ""));
    let system = match system.to_lowercase().as_str() {
        "swiss" => System::Swiss,
        "round-robin" | "roundrobin" => System::RoundRobin,
        _ => return Err(InputError::Needs("round-robin or swiss, as in: tournament swiss renju --clock 5+3")),
    };
    let args: TournamentArgs = read_words(rest)?;
    if args.rounds.is_some() && system == System::RoundRobin {
        return Err(UsageError::Words(
            "--rounds goes with swiss; in a round robin everybody meets everybody".to_owned(),
        )
        .into());
    }
    let starts_in = match args.minutes {
        Some(minutes) => Some(minutes.saturating_mul(60_000)),
        None if args.at.is_empty() => None,
        None => Some(
            time_until(&args.at.join(" "), &local(now))
                .ok_or(InputError::Needs("a time to come: --at 19:30, or --at 2027-01-31 19:30"))?,
        ),
    };
    let usual = TournamentTerms::new(system, args.setup.setup(Seat::Zero)?);
    Ok(TournamentTerms { rounds: args.rounds, pause: args.pause.unwrap_or(usual.pause), starts_in, ..usual })
}

/// A time without a day is the next such.
fn time_until(text: &str, now: &Zoned) -> Option<Millis> {
    let start = match Time::strptime("%H:%M", text) {
        Ok(time) if time > now.time() => now.date().to_datetime(time),
        Ok(time) => now.date().tomorrow().ok()?.to_datetime(time),
        Err(_) => DateTime::strptime("%Y-%m-%d %H:%M", text).ok()?,
    };
    let ahead = now.duration_until(&start.to_zoned(now.time_zone().clone()).ok()?).as_millis();
    (ahead >= 0).then(|| Millis::try_from(ahead).unwrap_or(Millis::MAX))
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct SeekArgs {
    #[command(flatten)]
    setup: MatchArgs,
    #[arg(long)]
    any_clock: bool,
}

/// Several are joined by `or`.
pub(crate) fn read_wishes(words: &str) -> Result<Vec<Wish>, UsageError> {
    let words: Vec<&str> = words.split_whitespace().collect();
    let wish = |words: &[&str]| {
        let args: SeekArgs = read_words(&words.join(" "))?;
        Ok(Wish { setup: args.setup.setup(Seat::Zero)?, any_clock: args.any_clock })
    };
    words.split(|word| word.eq_ignore_ascii_case("or")).map(wish).collect()
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct ComputerArgs {
    #[command(flatten)]
    setup: MatchArgs,
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=5))]
    level: u8,
}

/// With the level.
pub(crate) fn read_practice(words: &str) -> Result<(Setup, u8), UsageError> {
    let args: ComputerArgs = read_words(words)?;
    Ok((args.setup.setup(Seat::Zero)?, args.level))
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct HistoryArgs {
    #[arg(long)]
    game: Option<Kind>,
    #[arg(long, value_name = "DATE")]
    since: Option<Date>,
    #[arg(long, value_name = "DATE")]
    until: Option<Date>,
}

/// A name, options, or both.
pub(crate) fn read_past_filter(words: &str) -> Result<PastFilter, InputError> {
    let options_start = ["--game", "--since", "--until"].into_iter().filter_map(|option| words.find(option)).min();
    let (name, options) = words.split_at(options_start.unwrap_or(words.len()));
    let name = name.trim().trim_matches('"');
    let args: HistoryArgs = read_words(options)?;
    let midnight = |day: Date| {
        day.to_zoned(TimeZone::system()).map_or(u64::MAX, |it| it.timestamp().as_millisecond().max(0) as u64)
    };
    Ok(PastFilter {
        player: (!name.is_empty()).then(|| name.parse()).transpose().map_err(InputError::Name)?,
        game: args.game,
        since: args.since.map(midnight),
        before: args.until.map(|day| midnight(day.saturating_add(1.day()))),
    })
}

#[test]
fn a_start_is_the_next_such_time_and_never_in_the_past() {
    let now = DateTime::constant(2027, 1, 30, 19, 0, 0, 0).to_zoned(TimeZone::UTC).unwrap();
    let minutes = |text| time_until(text, &now).map(|millis| millis / 60_000);
    assert_eq!(
        ["19:30", "9:00", "2027-01-31 19:30", "2027-01-30 18:00", "soon"].map(minutes),
        [Some(30), Some(840), Some(1470), None, None]
    );
}
