//! What a file says about the rules of its game.

use visavis_rules::{Kind, Options, Variant};

use crate::{
    Hints, RecordFault, Unsupported,
    text::{label, quote},
};

// Each of these is the beginning of a word in the name of a rule or a league.
const RENJU: [&str; 16] = [
    "renju",
    "rif",
    "sakata",
    "soos",
    "tara",
    "yamaguchi",
    "禁手",
    "有禁",
    "五手两打",
    "塔拉",
    "山口",
    "索索夫",
    "连珠",
    "連珠",
    "рэндзю",
    "рендзю",
];
const EXACT_FIVE: [&str; 2] = ["standard", "exact"];
const FREESTYLE: [&str; 6] = ["freestyle", "fastgame", "gomoku", "гомоку", "无禁", "無禁"];
/// They do not tell what wins.
const OPENINGS: [&str; 7] = ["swap", "pro", "long", "center", "centre", "free", "自由"];
const FILLERS: [&str; 7] = ["rule", "opening", "five", "style", "guchi", "规则", "开局"];
const UNSUPPORTED: [&str; 7] = ["caro", "connect", "pente", "keryo", "ninuki", "anti", "misere"];

/// A game and as many of its options as the file names.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub kind: Kind,
    pub options: Options,
    /// Whether it is only the likeliest.
    pub is_assumed: bool,
}

impl Rule {
    pub(crate) fn of(kind: Kind) -> Self {
        Self { kind, options: Options::default(), is_assumed: false }
    }

    pub(crate) fn assumed(kind: Kind) -> Self {
        Self { is_assumed: true, ..Self::of(kind) }
    }

    /// Five in a row by the name of a rule or a league, or by Gomocup's number. An unknown name needs `--game`.
    pub(crate) fn five_in_a_row(name: &str, size: Option<u8>, hints: &Hints) -> Result<Self, RecordFault> {
        let unsupported = || Unsupported::Variant(quote(name)).into();
        let lower = label(name).unwrap_or_default().to_lowercase();
        let lower = match lower.strip_prefix("basicrule") {
            Some(settings) => katagomo_rule(settings).ok_or_else(unsupported)?,
            None => &lower,
        };
        let words = || lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let is_among = |word: &str, names: &[&str]| names.iter().any(|name| word.starts_with(name));
        // Chinese has no spaces, so its names are found anywhere.
        let mentions = |names: &[&str]| {
            words().any(|word| is_among(word, names))
                || names.iter().any(|name| !name.is_ascii() && lower.contains(name))
        };
        let has_unknown_word = words().any(|word| {
            ![&RENJU[..], &EXACT_FIVE, &FREESTYLE, &OPENINGS, &FILLERS].iter().any(|names| is_among(word, names))
        });
        let (kind, exact_five, is_assumed) = match lower.parse::<u32>() {
            Ok(0) => (Kind::Gomoku, false, false),
            Ok(1) => (Kind::Gomoku, true, false),
            Ok(4 | 5) => (Kind::Renju, false, false),
            Ok(_) => return Err(unsupported()),
            _ if mentions(&UNSUPPORTED) => return Err(unsupported()),
            // "No fouls" has the word for fouls in it.
            _ if mentions(&RENJU) && !mentions(&["无禁", "無禁"]) => (Kind::Renju, false, has_unknown_word),
            _ if mentions(&EXACT_FIVE) => (Kind::Gomoku, true, has_unknown_word),
            _ if mentions(&FREESTYLE) => (Kind::Gomoku, false, has_unknown_word),
            _ if has_unknown_word && hints.game.is_none() => return Err(RecordFault::UnknownRule(quote(name))),
            _ => (Kind::Gomoku, false, true),
        };
        Ok(Self { kind, options: Options { size, exact_five, ..Options::default() }, is_assumed })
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
        Ok(Self { kind, options, is_assumed: false })
    }
}

/// KataGomo runs its settings together. None if those after the rule change who wins.
fn katagomo_rule(settings: &str) -> Option<&str> {
    let (rule, others) = settings.split_once("vcnrule").unwrap_or((settings, "novc"));
    (others.starts_with("novc") && !others.contains("firstpasswin1")).then_some(rule)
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
