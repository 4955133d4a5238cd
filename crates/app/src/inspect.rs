//! The commands that look at a position or a file: `show`, `verify` and `perft`.

use std::path::Path;

use serde_json::json;
use visavis_client::Folder;
use visavis_rules::{Color, Face, Game, Kind, Opening, Options, Outcome, Point, Row, Variant};
use visavis_table::Digest;
use visavis_text::{describe_outcome, describe_setup, draw_position, side_name};

use crate::{AppError, cli::ShowArgs, json, report::print};

pub(crate) fn show(args: &ShowArgs, as_json: bool) -> Result<(), AppError> {
    let Some(kind) = args.subject.to_str().and_then(|subject| subject.parse::<Kind>().ok()) else {
        let sets_position = [&args.black, &args.white, &args.moves, &args.dice].iter().any(|option| option.is_some());
        if args.subject.exists()
            && (sets_position || args.to_move.is_some() || Options::from(args.options) != Options::default())
        {
            return Err(AppError::Usage("a saved match brings its own options and moves".to_owned()));
        }
        return show_file(&args.subject, as_json);
    };
    match (kind, &args.dice) {
        (Kind::Dice, _) if args.moves.is_some() => {
            Err(AppError::Usage("dice has no move lists: use --dice".to_owned()))
        }
        (Kind::Dice, Some(dice)) => {
            Variant::new(kind, args.options.into())?;
            show_scores(dice, as_json)
        }
        (_, Some(_)) => Err(AppError::Usage(format!("--dice is for dice, not {kind}"))),
        (_, None) => {
            let mut game = set_up(kind, args)?;
            game.play_list(args.moves.as_deref().unwrap_or_default())?;
            show_position(&game, game.outcome().as_ref(), as_json);
            Ok(())
        }
    }
}

fn set_up(kind: Kind, args: &ShowArgs) -> Result<Game, AppError> {
    let mut options = Options::from(args.options);
    let has_stones = args.black.is_some() || args.white.is_some();
    if !has_stones && args.to_move != Some(Color::White) {
        return Ok(Game::new(Variant::new(kind, options)?)?);
    }
    if kind == Kind::Renju {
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

fn show_position(game: &Game, outcome: Option<&Outcome>, as_json: bool) {
    if as_json {
        return print(json::position(game, outcome));
    }
    let side = |color| format!("({})", side_name(game.variant(), color));
    print(draw_position(game, None));
    match (outcome, game.to_move()) {
        (Some(outcome), _) => print(describe_outcome(game, outcome, side)),
        (None, Some(color)) => print(format!("To move: {}", side_name(game.variant(), color))),
        (None, None) => {}
    }
}

fn show_file(path: &Path, as_json: bool) -> Result<(), AppError> {
    if !path.exists() && path.extension().is_none() && path.components().count() == 1 {
        return Err(AppError::Usage(format!(
            "{path:?} is neither a file nor one of: tictactoe, gomoku, renju, reversi, dice"
        )));
    }
    let record = Folder::read(path).inspect_err(|error| {
        if as_json {
            print(json!({ "error": error.to_string() }));
        }
    })?;
    show_position(record.table.game(), record.table.verdict().map(|verdict| verdict.outcome).as_ref(), as_json);
    Ok(())
}

fn show_scores(text: &str, as_json: bool) -> Result<(), AppError> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let faces: Option<Vec<Face>> = words.map(|word| word.parse().ok()).collect();
    let faces: [Face; 5] =
        faces.and_then(|faces| faces.try_into().ok()).ok_or_else(|| AppError::Dice(text.to_owned()))?;
    if as_json {
        print(json!({ "scores": json::by_row(|row| row.score(faces)) }));
    } else {
        Row::ALL.iter().for_each(|row| print(format!("{row:<9}{:>3}", row.score(faces))));
    }
    Ok(())
}

pub(crate) fn verify(path: &Path, as_json: bool) -> Result<(), AppError> {
    let record = Folder::read(path).inspect_err(|error| {
        if as_json {
            print(json!({ "valid": false, "error": error.to_string() }));
        }
    })?;
    let (table, verdict) = (&record.table, record.table.verdict());
    let cut_off = path.metadata().is_ok_and(|file| file.len() > record.length as u64);
    let one_sided = verdict.as_ref().is_some_and(|verdict| verdict.one_sided);
    let name = |color| table.terms().name(table.seat_of(table.game(), color)).to_string();
    if as_json {
        print(json!({
            "valid": true,
            "match": table.id().to_string(),
            "players": Color::BOTH.into_iter().take(table.terms().players.len()).map(name).collect::<Vec<_>>(),
            "entries": table.length(),
            "hash": Digest(table.game().hash()).to_string(),
            "result": verdict.map(|verdict| json::result(table.game(), &verdict.outcome)),
            "one_sided": one_sided,
            "cut_off": cut_off,
        }));
        return Ok(());
    }
    print(format!("Valid: {} signed entries of {}.", table.length(), describe_setup(&table.terms().setup)));
    for player in &table.terms().players {
        print(format!("  {}  key {}", player.name, Digest(player.key.0)));
    }
    print(verdict.map_or("Unfinished.".to_owned(), |verdict| describe_outcome(table.game(), &verdict.outcome, name)));
    if one_sided {
        print("That result is a one-sided claim: the loser has not signed it.");
    }
    if cut_off {
        print("The file ends in an incomplete item, which was left out.");
    }
    Ok(())
}

pub(crate) fn perft(kind: Kind, options: Options, depth: u32) -> Result<(), AppError> {
    if kind == Kind::Dice {
        return Err(AppError::Usage("perft is for the games without chance".to_owned()));
    }
    print(Game::new(Variant::new(kind, options)?)?.perft(depth));
    Ok(())
}
