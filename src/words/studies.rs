//! Words for the computer's advice, and for games from files.

use visavis_app::OpenError;
use visavis_bots::Analysis;
use visavis_client::EngineFault;
use visavis_records::{FileError, MAX_FILE_BYTES, MAX_GAMES, MoveFault, Problem, Record, Unsupported};
use visavis_rules::{Color, Game, Kind, Move, Outcome};

use super::{Explain, game_name, move_name, side, text};

/// A move to make in `game`.
pub fn advice(game: &Game, mv: Move) -> String {
    match mv {
        Move::Place(point) => game.variant().point_name(point).to_uppercase(),
        Move::Pass => t!("pass"),
        Move::Choose(color) => text(&format!("take-{color}"), None),
        Move::ClaimFoul => t!("claim-foul"),
        Move::Score(_) => move_name(game.variant(), mv),
        Move::Roll(keep) => {
            let faces = game.dice().and_then(|dice| dice.faces()).into_iter().flatten().enumerate();
            let kept: Vec<String> =
                faces.filter(|(die, _)| keep.contains(*die)).map(|(_, face)| face.to_string()).collect();
            if kept.is_empty() { t!("advice-throw") } else { t!("advice-keep", faces = kept.join(" ")) }
        }
    }
}

pub fn finding(game: &Game, color: Color, analysis: &Analysis) -> String {
    let (kind, what) = (game.variant().kind(), advice(game, analysis.best));
    match kind {
        Kind::Dice => t!("finding-points", what = what, points = analysis.score),
        _ if analysis.forced_win => t!("finding-win", what = what, side = side(kind, color)),
        _ => t!(
            "finding-chance",
            what = what,
            side = side(kind, color),
            percent = (100.0 * analysis.chance).round() as u8
        ),
    }
}

pub fn player(record: &Record, color: Color) -> String {
    record.players[color.index()].clone().unwrap_or_else(|| side(record.start.variant().kind(), color))
}

pub fn pairing(record: &Record) -> String {
    let sides = if record.start.variant().is_solo() { 1 } else { 2 };
    Color::BOTH.map(|color| player(record, color))[..sides].join(" – ")
}

pub fn record_details(record: &Record, outcome: Option<&Outcome>) -> String {
    let result = match outcome {
        None => t!("history-unfinished"),
        Some(Outcome { score, .. }) if !score.is_empty() => {
            score.iter().map(u16::to_string).collect::<Vec<_>>().join(" : ")
        }
        Some(Outcome { winner: Some(color), .. }) => t!("result-wins", name = player(record, *color)),
        Some(_) => t!("result-draw"),
    };
    let parts =
        [Some(game_name(record.start.variant().kind())), Some(result), record.event.clone(), record.date.clone()];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

impl Explain for EngineFault {
    fn explain(&self) -> String {
        match self {
            Self::NotStarted(cause) => t!("engine-not-started", cause = cause),
            Self::OtherGame => t!("engine-other-game"),
            Self::Silent(seconds) => t!("engine-silent", seconds = *seconds),
            Self::Crashed => t!("engine-crashed"),
            Self::Refused(answer) => t!("engine-refused", answer = answer),
            Self::Illegal(answer) => t!("engine-illegal", answer = answer),
            Self::Resigned => t!("engine-resigned"),
        }
    }
}

impl Explain for OpenError {
    fn explain(&self) -> String {
        match self {
            Self::Match(error) => error.explain(),
            Self::Records(path, error) => {
                format!("{}: {}", path.file_name().unwrap_or_default().to_string_lossy(), error.explain())
            }
        }
    }
}

impl Explain for FileError {
    fn explain(&self) -> String {
        match self {
            Self::Io(cause) => cause.to_string(),
            Self::NotAFile => t!("record-not-a-file"),
            Self::TooLarge | Self::TooManyGames => {
                t!("record-too-large", size = MAX_FILE_BYTES >> 20, games = MAX_GAMES.to_string())
            }
            Self::UnknownFormat => t!("record-unknown"),
            Self::NoGames => t!("record-empty"),
            Self::Unsupported(what) => what.explain(),
        }
    }
}

impl Explain for Problem {
    fn explain(&self) -> String {
        match self {
            Self::BadMove { number, text, cause } => {
                t!("record-bad-move", number = *number, text = text, cause = cause.explain())
            }
            Self::BadStone { text, cause } => t!("record-bad-stone", text = text, cause = cause.explain()),
            Self::Unsupported(what) => what.explain(),
            Self::WrongGame { found, wanted } => {
                t!("record-wrong-game", found = game_name(*found), wanted = game_name(*wanted))
            }
            Self::BadField { name, value } => t!("record-bad-field", name = name, value = value),
            Self::CutOff => t!("record-cut-off"),
            Self::TooDeep | Self::TooLong => t!("record-too-long"),
            Self::WrongSize { .. } | Self::Options(_) => t!("record-unsupported", what = self.to_string()),
        }
    }
}

impl Explain for MoveFault {
    fn explain(&self) -> String {
        match self {
            Self::NotAMove => t!("record-not-a-move"),
            Self::OutOfTurn(_) => t!("record-out-of-turn"),
            Self::Illegal(illegal) => illegal.explain(),
        }
    }
}

impl Explain for Unsupported {
    fn explain(&self) -> String {
        match self {
            Self::Game(what) | Self::Variant(what) => t!("record-unsupported", what = what),
            Self::BoardSize(size) => t!("record-size", size = size),
            Self::EditedBoard | Self::PositionWithOpening => t!("record-edited"),
        }
    }
}
