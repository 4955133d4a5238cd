//! Opening a file and telling its format.

use std::{fs, io::Read, path::Path};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{
    Entry, FileError, Format, GameError, Hints, MAX_FILE_BYTES, MAX_GAMES, Problem, Record, decode,
    encoding::decode_as, ggf, list, position, psq, sgf, text, tree, wthor,
};

/// Reads every game in a file. The content decides the format; the ending helps where it does not.
pub fn read_file(path: impl AsRef<Path>, hints: &Hints) -> Result<Vec<Entry>, FileError> {
    let path = path.as_ref();
    let bytes = read_bytes(path)?;
    if wthor::recognizes(&bytes) {
        let names = wthor::Names::load(|name| read_neighbor(path, name));
        return number(wthor::read(&bytes, &names, hints)?);
    }
    let decoded = match declared_encoding(&bytes) {
        Some(encoding) => decode_as(&bytes, encoding),
        None => decode(&bytes),
    };
    read_games(&decoded.text, Format::from_path(path), hints)
}

/// What the formats themselves tell: each starts in ASCII, which gives UTF-16 away, and SGF has `CA`.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, ..] => Some(UTF_16BE),
        // Editors convert a file and leave its `CA` as it was.
        _ if str::from_utf8(bytes).is_ok() => None,
        _ => {
            let start = bytes.windows(3).take(1024).position(|window| window.eq_ignore_ascii_case(b"CA["))?;
            let name = bytes[start + 3..].split(|byte| *byte == b']').next()?;
            Encoding::for_label(name).filter(|encoding| encoding.is_ascii_compatible() && *encoding != UTF_8)
        }
    }
}

/// Reads every game in pasted text.
pub fn read_text(text: &str, hints: &Hints) -> Result<Vec<Entry>, FileError> {
    check_size(text.len() as u64)?;
    read_games(text, None, hints)
}

fn read_games(text: &str, by_ending: Option<Format>, hints: &Hints) -> Result<Vec<Entry>, FileError> {
    // A name can look like anything, so the first line is asked before the whole text is searched.
    let first_line = text::lines(text).next().ok_or(FileError::NoGames)?;
    let is_psq = psq::is_header(first_line);
    if !is_psq && !list::is_tag(first_line) && tree::find_start(text).is_some() {
        number(tree::main_lines(text).map(|line| {
            let line = line?;
            if ggf::recognizes(&line) { ggf::read(&line, hints) } else { sgf::read(&line, hints) }
        }))
    } else if is_psq || (!list::is_tag(first_line) && text::lines(text).any(psq::is_header)) {
        number(psq::read(text, hints))
    } else if position::recognizes(text) {
        number(position::read(text, hints))
    } else if by_ending == Some(Format::MoveList) || list::recognizes(text) {
        number(list::read(text, hints))
    } else {
        Err(FileError::UnknownFormat)
    }
}

fn number(games: impl Iterator<Item = Result<Record, Problem>>) -> Result<Vec<Entry>, FileError> {
    let entry = |(read, game): (Result<Record, Problem>, usize)| read.map_err(|problem| GameError { game, problem });
    let entries: Vec<Entry> = games.zip(1..).take(MAX_GAMES + 1).map(entry).collect();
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
