//! Opening a file and telling its format.

use std::{fs, io::Read, path::Path};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{
    FileError, Format, GameError, Hints, MAX_FILE_BYTES, MAX_GAMES, MAX_SEARCHED_BYTES, ReadGame, ReadingNote, Record,
    RecordFault, decode, encoding::decode_as, foreign, ggf, json, links, list, pasted::Message, position, psq, rif,
    sensei, sgf, text, tree, wthor,
};

/// Reads every game in a file. The content decides the format; the ending helps where it does not.
pub fn read_file(path: impl AsRef<Path>, hints: &Hints) -> Result<Vec<ReadGame>, FileError> {
    read_file_with_progress(path, hints, |_| {})
}

/// As [`read_file`]. After each game, `progress` is told how many have been read.
pub fn read_file_with_progress(
    path: impl AsRef<Path>,
    hints: &Hints,
    mut progress: impl FnMut(usize),
) -> Result<Vec<ReadGame>, FileError> {
    let path = path.as_ref();
    let bytes = read_bytes(path)?;
    if wthor::recognizes(&bytes) {
        let names = wthor::Names::load(|name| read_neighbor(path, name));
        return number(wthor::read(&bytes, &names, hints)?, &mut progress);
    } else if let Some(format) = foreign::by_signature(&bytes) {
        return Err(format.into());
    }
    let declared = declared_encoding(&bytes);
    let decoded = match declared {
        Some(encoding) => decode_as(&bytes, encoding),
        None => decode(&bytes),
    };
    drop(bytes);
    let mut entries = match read_games(&decoded.text, Format::from_path(path), hints, &mut progress) {
        Err(FileError::UnknownFormat) => Err(foreign::by_ending(path).map_or(FileError::UnknownFormat, Into::into)),
        read => read,
    }?;
    if decoded.has_errors || (decoded.is_guess && declared.is_none()) {
        for record in entries.iter_mut().flatten() {
            record.notes.push(ReadingNote::AssumedEncoding(decoded.encoding));
        }
    }
    Ok(entries)
}

/// What the formats themselves tell: each starts in ASCII, which gives UTF-16 away, and SGF and XML name theirs.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, ..] => Some(UTF_16BE),
        // Editors convert a file and leave its `CA` as it was.
        _ if str::from_utf8(bytes).is_ok() => None,
        _ => [("CA[", b']'), ("encoding=\"", b'"')].into_iter().find_map(|(key, closer)| {
            let start =
                bytes.windows(key.len()).take(1024).position(|window| window.eq_ignore_ascii_case(key.as_bytes()))?;
            let name = bytes[start + key.len()..].split(|byte| *byte == closer).next()?;
            Encoding::for_label(name).filter(|encoding| encoding.is_ascii_compatible() && *encoding != UTF_8)
        }),
    }
}

/// Reads every game in pasted text.
pub fn read_text(text: &str, hints: &Hints) -> Result<Vec<ReadGame>, FileError> {
    check_size(text.len() as u64)?;
    read_games(text, None, hints, &mut |_| {})
}

fn read_games(
    text: &str,
    by_ending: Option<Format>,
    hints: &Hints,
    progress: &mut dyn FnMut(usize),
) -> Result<Vec<ReadGame>, FileError> {
    // A name can look like anything, so the first line is asked before the whole text is searched.
    let first_line = text::lines(text).next().ok_or(FileError::NoGames)?;
    if psq::is_header(first_line) {
        number(psq::read(text, hints), progress)
    } else if list::is_tag(first_line) {
        number(list::read(text, hints), progress)
    } else if rif::recognizes(text) {
        number(rif::read(text, hints), progress)
    } else if json::recognizes(text) {
        number(json::read(text, hints), progress)
    } else if sensei::recognizes(text) {
        number(sensei::read(text, hints), progress)
    } else if tree::find_start(text).is_some() {
        let games = tree::main_lines(text).map(|line| {
            let line = line?;
            if ggf::recognizes(&line) { ggf::read(&line, hints) } else { sgf::read(&line, hints) }
        });
        number(games, progress)
    } else if text::lines(text).any(psq::is_header) {
        number(psq::read(text, hints), progress)
    } else if list::has_tags(text) {
        number(list::read(text, hints), progress)
    } else {
        read_loose_text(&text::narrow(text), by_ending, hints, progress)
    }
}

/// Text that no format's syntax marks. It has no names, which would have to keep their wide letters.
fn read_loose_text(
    text: &str,
    by_ending: Option<Format>,
    hints: &Hints,
    progress: &mut dyn FnMut(usize),
) -> Result<Vec<ReadGame>, FileError> {
    let is_searchable = text.len() <= MAX_SEARCHED_BYTES;
    if position::recognizes(text) {
        number(position::read(text, hints), progress)
    } else if let Some(format) = foreign::by_text(text) {
        Err(format.into())
    } else if is_searchable && links::recognizes(text) {
        number(links::read(text, hints), progress)
    } else if is_searchable
        && !list::is_plain(text)
        && let Some(message) = Message::search(text, hints)
    {
        number(message.read(hints), progress)
    } else if links::is_link(text) {
        Err(FileError::LinkWithoutMoves)
    } else if list::starts_with_moves(text) || (is_searchable && by_ending == Some(Format::MoveList)) {
        number(list::read(text, hints), progress)
    } else if is_searchable || text.contains('\0') {
        Err(FileError::UnknownFormat)
    } else {
        Err(FileError::TooLongToSearch)
    }
}

fn number(
    games: impl Iterator<Item = Result<Record, RecordFault>>,
    progress: &mut dyn FnMut(usize),
) -> Result<Vec<ReadGame>, FileError> {
    let mut entries = Vec::new();
    for (read, game) in games.zip(1..).take(MAX_GAMES + 1) {
        entries.push(read.map_err(|problem| GameError { game, problem }));
        progress(game);
    }
    match entries.len() {
        0 => Err(FileError::NoGames),
        1..=MAX_GAMES => Ok(entries),
        _ => Err(FileError::TooManyGames),
    }
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    // Asked before opening, because opening a pipe can wait forever.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(FileError::NotAFile);
    }
    check_size(metadata.len())?;
    let mut bytes = Vec::new();
    // The file may be growing.
    fs::File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64).map(|()| bytes)
}

fn check_size(bytes: u64) -> Result<(), FileError> {
    if bytes > MAX_FILE_BYTES { Err(FileError::TooLarge) } else { Ok(()) }
}

/// The file called `name`, in any letter case, in the folder of `path`.
fn read_neighbor(path: &Path, name: &str) -> Option<Vec<u8>> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let neighbor = fs::read_dir(folder).ok()?.flatten().find(|entry| entry.file_name().eq_ignore_ascii_case(name))?;
    read_bytes(&neighbor.path()).ok()
}
