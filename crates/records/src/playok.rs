//! PlayOK's PGN for five in a row. Its two columns and its names belong to the seats, whatever colors those take, and
//! `--` fills the column of a seat that does nothing.

use visavis_rules::{Color, Game, Kind, Opening, Options, Phase, Role};

use crate::{
    Hints, RecordFault,
    rule::{self, Rule},
    tags::{self, Section},
};

pub(crate) const EMPTY_COLUMN: &str = "--";

/// Five stones and a choice of color, each beside an empty column.
const OPENING_WORDS: usize = 12;

pub(crate) fn recognizes(section: &Section) -> bool {
    let site = section.get("Site").unwrap_or_default().to_ascii_lowercase();
    section.get("Game").is_none()
        && (["playok", "kurnik"].iter().any(|name| site.contains(name))
            || section.get("GameType").is_some()
            || tags::moves(section.moves).take(OPENING_WORDS).any(|word| word == EMPTY_COLUMN))
}

/// The rules that the tags and the opening allow, the likeliest first. Empty if nothing points to five in a row.
pub(crate) fn rules(section: &Section, hints: &Hints) -> Result<Vec<Rule>, RecordFault> {
    let game_type = section.get("GameType").and_then(|game_type| game_type.split_once(','));
    let size = game_type.filter(|(game, _)| matches!(*game, "60" | "61")).map(|(_, size)| rule::board_size(size));
    let size = size.transpose()?;
    let mut words = tags::moves(section.moves).take(OPENING_WORDS);
    let opens_as_renju = words.clone().nth(1) == Some(EMPTY_COLUMN);
    let has_choice = words.any(|word| word.to_lowercase().parse::<Color>().is_ok());
    if size.is_none() && !opens_as_renju && !has_choice {
        return Ok(Vec::new());
    }

    let rule = |kind, opening| {
        let exact_five = kind == Kind::Gomoku && recognizes(section);
        let options = Options { size, exact_five, opening: Some(opening), ..Options::default() };
        Rule { kind, options, is_assumed: size.is_none() }
    };
    let swap = if has_choice { Opening::Swap2 } else { Opening::Free };
    let rif = rule(Kind::Renju, Opening::Rif);
    Ok(match hints.kind() {
        Some(Kind::Renju) if has_choice || opens_as_renju => vec![rif, rule(Kind::Renju, swap)],
        None if opens_as_renju && size.is_none() => vec![rif, rule(Kind::Gomoku, swap)],
        None if has_choice => vec![rule(Kind::Gomoku, swap), rif],
        _ => vec![rule(Kind::Gomoku, swap)],
    })
}

/// Whether the `--` at this place among the moves, counted from 0, only keeps the columns in step. Else it is a pass.
pub(crate) fn is_filler(game: &Game, place: usize) -> bool {
    let is_on_move = game.to_move().is_some_and(|color| is_first_seat(game, color) == place.is_multiple_of(2));
    game.five().is_some() && !(game.variant().kind() == Kind::Renju && game.phase() == Phase::Play && is_on_move)
}

pub(crate) fn is_first_seat(game: &Game, color: Color) -> bool {
    game.role_of(color) == Role::Starter
}
