//! Words for the computer's advice, and for games from files.

use visavis_bots::Analysis;
use visavis_records::Record;
use visavis_rules::{Color, Face, Game, Kind, Move, Outcome, Reason};

use super::{game_name, move_name, side, text};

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
            let kept: Vec<String> = faces.filter(|(die, _)| keep.contains(*die)).map(|(_, kept)| face(kept)).collect();
            if kept.is_empty() { t!("advice-throw") } else { t!("advice-keep", faces = kept.join(" ")) }
        }
    }
}

pub fn face(face: Face) -> String {
    text(&format!("face-{}", face.to_string().to_lowercase()), None)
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
        Some(Outcome { reason: Reason::Aborted, .. }) => t!("result-aborted"),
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
