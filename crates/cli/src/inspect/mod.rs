//! The commands that look at a position: `show` and `perft`.

mod analysis;
mod files;

use std::path::Path;

pub(crate) use analysis::{analyze, review};
pub(crate) use files::{convert, verify};
use visavis_analysis::NamedOpening;
use visavis_console::json::{Position, ThrowScores};
use visavis_console::{describe_outcome, draw_position, side_name};
use visavis_records::{Hints, Record};
use visavis_rules::{Color, Face, Game, Kind, Opening, Options, Outcome, Point, Row, Variant};

use crate::{
    AppError,
    cli::PositionArgs,
    json::ShownGame,
    report::{print, print_json},
};

pub(crate) fn show(
    subject: &Path,
    game: Option<Kind>,
    args: &PositionArgs,
    dice: Option<&str>,
    as_json: bool,
) -> Result<(), AppError> {
    let usage = |text: &str| Err(AppError::Usage(text.to_owned()));
    let sets_position = [&args.black, &args.white, &args.moves].iter().any(|it| it.is_some()) || args.to_move.is_some();
    match (subject.to_str().and_then(|subject| subject.parse::<Kind>().ok()), dice) {
        (None, _) if subject.exists() && (sets_position || dice.is_some()) => {
            usage("a file brings its own position and moves")
        }
        (None, _) => files::show_file(subject, &Hints { game, options: args.options.into() }, as_json),
        _ if game.is_some() => usage("--game goes with a file"),
        (Some(Kind::Dice), Some(dice)) if args.moves.is_none() => {
            Variant::new(Kind::Dice, args.options.into())?;
            show_scores(dice, as_json)
        }
        (Some(kind), Some(_)) if kind != Kind::Dice => usage(&format!("--dice is for dice, not {kind}")),
        (Some(kind), _) => {
            let mut way = vec![set_up(kind, args)?];
            let game = follow_moves(kind, args, |game| way.push(game.clone()))?;
            show_position(&game, &way, game.outcome().as_ref(), None, as_json);
            Ok(())
        }
    }
}

fn position(kind: Kind, args: &PositionArgs) -> Result<Game, AppError> {
    follow_moves(kind, args, |_| {})
}

fn follow_moves(kind: Kind, args: &PositionArgs, show: impl FnMut(&Game)) -> Result<Game, AppError> {
    if kind.facts().has_chance && args.moves.is_some() {
        return Err(AppError::Usage(format!("{kind} has no move lists, since they would not tell the throws")));
    }
    let mut game = set_up(kind, args)?;
    game.follow_list(args.moves.as_deref().unwrap_or_default(), show)?;
    Ok(game)
}

fn set_up(kind: Kind, args: &PositionArgs) -> Result<Game, AppError> {
    let mut options = Options::from(args.options);
    let has_stones = args.black.is_some() || args.white.is_some();
    if !has_stones && args.to_move != Some(Color::White) {
        return Ok(Game::new(Variant::new(kind, options)?)?);
    }
    if kind.facts().openings.contains(&Opening::Free) {
        options.opening.get_or_insert(Opening::Free);
    }
    let variant = Variant::new(kind, options)?;
    let mut stones: Vec<(Point, Color)> = Vec::new();
    for (list, color) in [&args.black, &args.white].into_iter().zip(Color::BOTH) {
        stones
            .extend(variant.parse_points(list.as_deref().unwrap_or_default())?.into_iter().map(|point| (point, color)));
    }
    if !has_stones {
        stones.extend(Game::new(variant)?.board().into_iter().flat_map(|board| board.stones()));
    }
    Ok(Game::with_stones(variant, &stones, args.to_move.unwrap_or(Color::Black))?)
}

/// `way` has the positions that led to `game`.
fn show_position(game: &Game, way: &[Game], outcome: Option<&Outcome>, record: Option<&Record>, as_json: bool) {
    let opening = NamedOpening::of(way).map(|opening| opening.name);
    let players = record.map(|record| &record.players);
    if as_json {
        let illegal_move = record.and_then(|record| record.illegal_move.as_ref()).map(ToString::to_string);
        let notes = record.iter().flat_map(|record| &record.notes).map(ToString::to_string).collect();
        return print_json(&ShownGame {
            position: Position::new(game, outcome),
            opening,
            players,
            illegal_move,
            notes,
        });
    }
    let side = |color: Color| {
        let name = players
            .and_then(|players| players[color.index()].as_ref())
            .map_or(String::new(), |name| format!("{name} "));
        format!("{name}({})", side_name(game.variant(), color))
    };
    print(draw_position(game, None));
    if let Some(opening) = opening {
        print(format!("Opening: {opening}"));
    }
    match (outcome, game.to_move()) {
        (Some(outcome), _) => print(describe_outcome(game, outcome, side)),
        (None, Some(color)) => print(format!("To move: {}", side_name(game.variant(), color))),
        (None, None) => {}
    }
}

fn show_scores(text: &str, as_json: bool) -> Result<(), AppError> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let faces: Option<Vec<Face>> = words.map(|word| word.parse().ok()).collect();
    let faces: [Face; 5] =
        faces.and_then(|faces| faces.try_into().ok()).ok_or_else(|| AppError::Dice(text.to_owned()))?;
    if as_json {
        print_json(&ThrowScores::new(faces));
    } else {
        for row in Row::ALL {
            print(format!("{row:<9}{:>3}", row.score(faces)));
        }
    }
    Ok(())
}

pub(crate) fn perft(kind: Kind, options: Options, depth: u32) -> Result<(), AppError> {
    if kind.facts().has_chance {
        return Err(AppError::Usage("perft is for the games without chance".to_owned()));
    }
    print(Game::new(Variant::new(kind, options)?)?.perft(depth));
    Ok(())
}
