//! What a file says about the rules of its game.

use visavis_rules::{Kind, Options, Variant};

use crate::{RecordFault, Unsupported, text::quote};

/// A game and as many of its options as the file names.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub kind: Kind,
    pub options: Options,
}

impl Rule {
    pub(crate) fn of(kind: Kind) -> Self {
        Self { kind, options: Options::default() }
    }

    /// Five in a row by the name of a rule or a league, or by Gomocup's number. Unknown names are plain Gomoku.
    pub(crate) fn five_in_a_row(name: &str, size: Option<u8>) -> Result<Self, Unsupported> {
        let lower = name.trim().to_lowercase();
        let mentions = |names: &[&str]| {
            lower.split(|c: char| !c.is_alphabetic()).any(|word| names.iter().any(|name| word.starts_with(name)))
        };
        let (kind, exact_five) = match lower.parse::<u32>() {
            Ok(0) => (Kind::Gomoku, false),
            Ok(1) => (Kind::Gomoku, true),
            Ok(4 | 5) => (Kind::Renju, false),
            Err(_) if mentions(&["renju", "rif", "sakata", "soosyrv", "tara", "yamaguchi"]) => (Kind::Renju, false),
            Err(_) if !mentions(&["caro", "connect", "pente"]) => (Kind::Gomoku, mentions(&["standard", "exact"])),
            _ => return Err(Unsupported::Variant(quote(name))),
        };
        Ok(Self { kind, options: Options { size, exact_five, ..Options::default() } })
    }

    /// Reads what `spell` writes.
    pub(crate) fn parse(text: &str) -> Result<Self, RecordFault> {
        let lower = text.to_lowercase();
        let mut words = lower.split_whitespace();
        let kind = match words.next().unwrap_or_default() {
            "othello" => Kind::Reversi,
            word => word.parse().map_err(|_| Unsupported::Game(quote(text)))?,
        };
        let options = parse_options(words).ok_or_else(|| Unsupported::Variant(quote(text)))?;
        Ok(Self { kind, options })
    }
}

fn parse_options<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Options> {
    let mut options = Options::default();
    while let Some(word) = words.next() {
        match word {
            "--size" => options.size = Some(words.next()?.parse().ok()?),
            "--exact-five" => options.exact_five = true,
            "--opening" => options.opening = Some(words.next()?.parse().ok()?),
            "--fouls" => options.fouls = Some(words.next()?.parse().ok()?),
            _ => return None,
        }
    }
    Some(options)
}

/// The whole variant in the words of the command line.
pub(crate) fn spell(variant: Variant) -> String {
    match variant {
        Variant::Gomoku { size, exact_five, opening } => {
            format!("gomoku --size {size}{} --opening {opening}", if exact_five { " --exact-five" } else { "" })
        }
        Variant::Renju { opening, fouls } => format!("renju --opening {opening} --fouls {fouls}"),
        Variant::TicTacToe | Variant::Reversi | Variant::Dice { .. } => variant.kind().to_string(),
    }
}

/// The name under which other programs know a rule of five in a row.
pub(crate) fn five_in_a_row_name(variant: Variant) -> Option<&'static str> {
    match variant {
        Variant::Gomoku { exact_five: false, .. } => Some("Freestyle"),
        Variant::Gomoku { exact_five: true, .. } => Some("Standard"),
        Variant::Renju { .. } => Some("Renju"),
        Variant::TicTacToe | Variant::Reversi | Variant::Dice { .. } => None,
    }
}

/// The side of a square board, given as one number or as width and height.
pub(crate) fn board_size(text: &str) -> Result<u8, Unsupported> {
    let (width, height) = text.split_once([':', 'x', 'X']).unwrap_or((text, text));
    let side = width.trim().parse().ok().filter(|side| height.trim().parse() == Ok(*side));
    side.ok_or_else(|| Unsupported::BoardSize(quote(text)))
}
