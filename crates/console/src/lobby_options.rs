//! What follows the lines `tournament`, `seek`, `computer` and `history`.

use clap::Parser;
use jiff::{
    ToSpan, Zoned,
    civil::{Date, DateTime, Time},
    tz::TimeZone,
};
use visavis_protocol::{PastFilter, System, TieBreak, ToLobby, TournamentTerms, Wish};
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
    #[arg(long, value_name = "NAME")]
    tie_break: Option<String>,
}

pub(crate) fn local(at: Timestamp) -> Zoned {
    jiff::Timestamp::from_millisecond(at.0 as i64).unwrap_or_default().to_zoned(TimeZone::system())
}

pub(crate) fn read_tournament(words: &str, now: Timestamp) -> Result<ToLobby, InputError> {
    let (words, title) = split_title(words);
    let (words, title) = (words.trim(), title.map(str::parse).transpose().map_err(InputError::Title)?);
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
    let tie_break = args.tie_break.map(|word| read_tie_break(&word, &usual)).transpose()?;
    let pause = args.pause.unwrap_or(usual.pause);
    Ok(ToLobby::Create(TournamentTerms { rounds: args.rounds, pause, starts_in, tie_break, ..usual }, title))
}

/// The other words, and the title. That keeps its case and spaces, and runs to its closing quote or to the next option.
fn split_title(words: &str) -> (String, Option<&str>) {
    const OPTION: &str = " --title";
    let lower = words.to_ascii_lowercase();
    let is_whole =
        |start: &usize| lower[start + OPTION.len()..].chars().next().is_none_or(|it| matches!(it, ' ' | '='));
    let Some(start) = lower.match_indices(OPTION).map(|(start, _)| start).find(is_whole) else {
        return (words.to_owned(), None);
    };
    let rest = &words[start + OPTION.len()..];
    let rest = rest.strip_prefix('=').unwrap_or(rest);
    let quoted = ['"', '\''].into_iter().find_map(|quote| {
        let (title, after) = rest.trim_start().strip_prefix(quote)?.split_once(quote)?;
        (after.is_empty() || after.starts_with(' ')).then_some((title, after))
    });
    let (title, after) = quoted.unwrap_or_else(|| {
        let is_option = |at: &usize| rest[at + 3..].starts_with(|it: char| it.is_ascii_alphabetic());
        rest.split_at(rest.match_indices(" --").map(|(at, _)| at).find(is_option).unwrap_or(rest.len()))
    });
    (format!("{}{after}", &words[..start]), Some(title))
}

fn read_tie_break(word: &str, terms: &TournamentTerms) -> Result<TieBreak, UsageError> {
    let choices = TieBreak::choices(terms.system, terms.setup.variant);
    choices.iter().copied().find(|choice| choice.to_string() == word).ok_or_else(|| {
        let names: Vec<String> = choices.iter().map(TieBreak::to_string).collect();
        UsageError::Words(format!("with this system and game, --tie-break takes {}", names.join(" or ")))
    })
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

#[test]
fn a_tournaments_title_keeps_its_words_wherever_it_stands() {
    let read = |line: &str| match read_tournament(line, Timestamp(0)) {
        Ok(ToLobby::Create(terms, Some(title))) => {
            format!("{}/{:?}/{:?}", title.as_str(), terms.rounds, terms.tie_break)
        }
        other => other.unwrap_err().to_string(),
    };
    for (line, expected) in [
        ("swiss renju --rounds 3 --title Zoë's Cup -- 2027", "Zoë's Cup -- 2027/Some(3)/None"),
        ("swiss reversi --TITLE=Friday Night --tie-break Discs", "Friday Night/None/Some(Discs)"),
        ("swiss --title \"No --rated\" renju --rounds 3", "No --rated/Some(3)/None"),
        ("swiss renju --title --rounds 3", "that title cannot be used: it is empty"),
        ("swiss renju --tie-break discs", "with this system and game, --tie-break takes buchholz"),
    ] {
        assert_eq!(read(line), expected);
    }
}
