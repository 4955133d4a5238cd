//! The commands that read a file: `show FILE`, `convert` and `verify`.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use visavis_analysis::Study;
use visavis_client::{Folder, Writing, write_atomically};
use visavis_console::{describe_outcome, describe_setup, json::GameResult};
use visavis_records::{Format, Hints, ReadGame, ReadingNote, Record};
use visavis_rules::{Color, Kind, Variant};
use visavis_session::StoreError;
use visavis_table::Digest;

use super::show_position;
use crate::{
    AppError, GameFile,
    json::{InvalidMatch, SeatHandover, Unreadable, ValidMatch},
    report::{print, print_json},
};

/// A terminal is told of progress after this many games.
const PROGRESS_STEP: usize = 10_000;
/// How many different notes on a file go to standard error.
const NOTES_SHOWN: usize = 20;

pub(super) fn show_file(path: &Path, hints: &Hints, as_json: bool) -> Result<(), AppError> {
    if !path.exists() && path.extension().is_none() && path.components().count() == 1 {
        let games: Vec<String> = Kind::ALL.iter().map(Kind::to_string).collect();
        return Err(AppError::Usage(format!("{path:?} is neither a file nor one of: {}", games.join(", "))));
    }
    each_game(path, hints, as_json, |study| {
        show_position(
            study.position(usize::MAX),
            study.positions(),
            study.outcome().as_ref(),
            Some(study.record()),
            as_json,
        );
    })
}

/// A game that cannot be read is reported in its place, and fails the command at the end.
pub(super) fn each_game(path: &Path, hints: &Hints, as_json: bool, take: impl Fn(&Study)) -> Result<(), AppError> {
    let report = |error: &str| {
        if as_json {
            print_json(&Unreadable { error });
        }
    };
    let entries = match open(path, hints).inspect_err(|error| report(&error.to_string()))? {
        GameFile::Match(view) => {
            take(&Study::from(&*view));
            return Ok(());
        }
        GameFile::Records(entries) => entries,
    };
    let mut faults = Vec::new();
    for (entry, number) in entries.iter().zip(1..) {
        if entries.len() > 1 && !as_json {
            print(entry.as_ref().map_or_else(|error| format!("\nUnreadable {error}"), |_| format!("\nGame {number}")));
        }
        match entry {
            Ok(record) => take(&Study::from(record.clone())),
            Err(error) => {
                report(&error.to_string());
                faults.push(error);
            }
        }
    }
    match &faults[..] {
        [] => Ok(()),
        [only] => Err(AppError::GameFile(format!("{path:?}, {only}"))),
        [first, rest @ ..] => Err(AppError::GameFile(format!("{path:?}, {first} (and {} more)", rest.len()))),
    }
}

fn open(path: &Path, hints: &Hints) -> Result<GameFile, AppError> {
    hints.game.map(|kind| Variant::new(kind, hints.options)).transpose()?;
    let mut is_shown = false;
    let file = GameFile::open_with_progress(path, hints, |games| {
        if games.is_multiple_of(PROGRESS_STEP) && io::stderr().is_terminal() {
            is_shown = true;
            let _ = write!(io::stderr(), "\rReading: {games} games so far");
        }
    });
    if is_shown {
        let _ = writeln!(io::stderr());
    }
    let file = file.map_err(|error| AppError::GameFile(error.to_string()))?;
    if let GameFile::Records(entries) = &file {
        warn_of_illegal_moves(path, entries);
        warn_of_notes(path, entries);
    }
    Ok(file)
}

fn warn_of_illegal_moves(path: &Path, entries: &[ReadGame]) {
    for (entry, number) in entries.iter().zip(1usize..) {
        if let Ok(Record { illegal_move: Some(problem), .. }) = entry {
            let _ = writeln!(io::stderr(), "visavis: {path:?}, game {number} stops before illegal {problem}");
        }
    }
}

/// A note that many games share is told once.
fn warn_of_notes(path: &Path, entries: &[ReadGame]) {
    struct Tally<'a> {
        note: &'a ReadingNote,
        first_game: usize,
        more_games: usize,
    }
    let mut tallies: Vec<Tally> = Vec::new();
    let mut untold = 0usize;
    for (entry, number) in entries.iter().zip(1..) {
        for note in entry.iter().flat_map(|record| &record.notes) {
            match tallies.iter().position(|tally| tally.note == note) {
                Some(index) => tallies[index].more_games += 1,
                None if tallies.len() < NOTES_SHOWN => tallies.push(Tally { note, first_game: number, more_games: 0 }),
                None => untold += 1,
            }
        }
    }
    for Tally { note, first_game, more_games } in tallies {
        let others = if more_games > 0 { format!(" and {more_games} more") } else { String::new() };
        let _ = writeln!(io::stderr(), "visavis: {path:?}, game {first_game}{others}: {note}");
    }
    if untold > 0 {
        let _ = writeln!(io::stderr(), "visavis: {path:?} has {untold} more notes, which `show --json` lists");
    }
}

/// All the games or none, so that a bad one is never dropped unnoticed.
pub(crate) fn convert(path: &Path, out: &Path, hints: &Hints) -> Result<(), AppError> {
    let format = Format::from_path(out)
        .ok_or_else(|| AppError::Usage(format!("{out:?} must end in .txt, .sgf, .psq or .ggf")))?;
    if out.canonicalize().is_ok_and(|out| path.canonicalize().is_ok_and(|path| path == out)) {
        return Err(AppError::Usage("OUT is the file itself, which would lose its comments and variations".to_owned()));
    }
    let records = open(path, hints)?.into_entries().into_iter().collect::<Result<Vec<_>, _>>();
    let records = records.map_err(|error| AppError::GameFile(format!("{path:?}, {error}")))?;
    let text = visavis_records::write(&records, format).map_err(|error| AppError::GameFile(error.to_string()))?;
    let is_annotated = |record: &Record| !record.side_moves.is_empty() || !record.comments.is_empty();
    if format != Format::Sgf && records.iter().any(is_annotated) {
        let _ = writeln!(io::stderr(), "visavis: {out:?} leaves out the variations and comments, which .sgf keeps");
    }
    Ok(write_atomically(out, text.as_bytes(), Writing::Export).map_err(|error| StoreError::write(out, &error))?)
}

pub(crate) fn verify(path: &Path, as_json: bool) -> Result<(), AppError> {
    let record = Folder::read(path).inspect_err(|error| {
        if as_json {
            print_json(&InvalidMatch { valid: false, error: error.to_string() });
        }
    })?;
    let table = &record.table;
    let verdict = table.verdict();
    let cut_off = path.metadata().is_ok_and(|file| file.len() > record.length as u64);
    let one_sided = verdict.as_ref().is_some_and(|verdict| verdict.one_sided);
    let name = |color| table.terms().name(table.seat_of(table.game(), color)).to_string();
    let is_relays = |key| table.terms().timekeeper == Some(key);
    let handovers = table.seat_changes().map(|change| SeatHandover {
        player: table.terms().name(change.seat).to_string(),
        after_entries: change.length,
        key: Digest(change.key.0).to_string(),
        to_relay: is_relays(change.key),
    });
    if as_json {
        print_json(&ValidMatch {
            valid: true,
            id: table.id().to_string(),
            players: Color::BOTH.into_iter().take(table.terms().players.len()).map(name).collect(),
            entries: table.length(),
            hash: Digest(table.game().hash()).to_string(),
            result: verdict.map(|verdict| GameResult::new(table.game(), &verdict.outcome)),
            one_sided,
            cut_off,
            handovers: handovers.collect(),
        });
        return Ok(());
    }
    print(format!("Valid: {} signed entries of {}.", table.length(), describe_setup(&table.terms().setup)));
    for player in &table.terms().players {
        let note = if is_relays(player.key) { " (the relay's, which has begun the game for them)" } else { "" };
        print(format!("  {}  key {}{note}", player.name, Digest(player.key.0)));
    }
    for SeatHandover { player, after_entries, key, to_relay } in handovers {
        let taker = if to_relay { "itself".to_owned() } else { format!("key {key}") };
        print(format!("  After {after_entries} entries, the relay has handed the seat of {player} to {taker}."));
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
