//! WTHOR, the French Othello Federation's database: games in .wtb files, and names in two files beside them.

use std::fmt;

use visavis_rules::{IllegalMove, Move, Point, Variant};

use crate::{
    FileError, Hints, MoveFault, ReadingNote, Record, RecordFault, Unsupported, decode, replay::Replay, text::label,
};

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;

/// The header opens with the century, year, month and day, which are control characters and so start no text.
pub(crate) fn recognizes(bytes: &[u8]) -> bool {
    bytes.len() >= HEADER_BYTES && matches!(bytes, [19..=21, _, 0..=12, 0..=31, ..])
}

/// The contents of the name files; empty where one is missing.
pub(crate) struct Names {
    players: Vec<u8>,
    tournaments: Vec<u8>,
}

impl Names {
    pub(crate) fn load(read: impl Fn(&str) -> Option<Vec<u8>>) -> Self {
        // Othello Sensei's copy of the database has the short names.
        let read = |ending| ["WTHOR", "WTH"].iter().find_map(|stem| read(&format!("{stem}.{ending}")));
        Self { players: read("JOU").unwrap_or_default(), tournaments: read("TRN").unwrap_or_default() }
    }
}

fn look_up(file: &[u8], width: usize, index: [u8; 2]) -> Option<String> {
    let padded = file.get(HEADER_BYTES..)?.chunks_exact(width).nth(u16::from_le_bytes(index).into())?;
    label(&decode(padded.split(|byte| *byte == 0).next()?).text)
}

pub(crate) fn read(
    bytes: &[u8],
    names: &Names,
    hints: &Hints,
) -> Result<impl Iterator<Item = Result<Record, RecordFault>>, FileError> {
    let (header, body) = bytes.split_first_chunk::<HEADER_BYTES>().ok_or(FileError::UnknownFormat)?;
    let promised = u32::from_le_bytes([header[4], header[5], header[6], header[7]]) as usize;
    let is_name_file = promised == 0 && header[8..10] != [0, 0];
    let year = u16::from_le_bytes([header[10], header[11]]);
    match (header[12], header[13]) {
        _ if is_name_file => return Err(FileError::NoGames),
        (0 | 8, 0) => {}
        (0 | 8, _) => return Err(Unsupported::Variant("solitaire".into()).into()),
        (size, _) => return Err(Unsupported::BoardSize(size.to_string()).into()),
    }
    let (games, leftover) = body.as_chunks::<GAME_BYTES>();
    let cut_off = (games.len() < promised || !leftover.is_empty()).then_some(Err(RecordFault::CutOff));
    Ok(games.iter().map(move |game| read_game(game, year, names, hints)).chain(cut_off))
}

fn read_game(game: &[u8; GAME_BYTES], year: u16, names: &Names, hints: &Hints) -> Result<Record, RecordFault> {
    let mut replay = Replay::reversi(hints)?;
    replay.expect_discs(game[6], 64u8.saturating_sub(game[6]));
    replay.note((names.players.is_empty() || names.tournaments.is_empty()).then_some(ReadingNote::MissingNames));
    let squares = &game[8..];
    let played = squares.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1);
    for square in squares[..played].iter().copied().map(Square) {
        replay.play(square, None, square.point().map(Move::Place).ok_or(MoveFault::Illegal(IllegalMove::OffBoard)))?;
    }
    Ok(Record {
        players: [[game[2], game[3]], [game[4], game[5]]].map(|index| look_up(&names.players, PLAYER_BYTES, index)),
        event: look_up(&names.tournaments, TOURNAMENT_BYTES, [game[0], game[1]]),
        date: (year != 0).then(|| year.to_string()),
        ..replay.finish(None)
    })
}

/// Ten times the row plus the column, both counted from 1.
#[derive(Clone, Copy)]
struct Square(u8);

impl Square {
    fn point(self) -> Option<Point> {
        match (self.0 % 10, self.0 / 10) {
            (column @ 1..=8, row @ 1..=8) => Some(Point::new(column - 1, row - 1)),
            _ => None,
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.point() {
            Some(point) => f.write_str(&Variant::Reversi.point_name(point)),
            None => self.0.fmt(f),
        }
    }
}
