//! What reading a game has left out or assumed, for the player to be told.

use visavis_rules::{Color, Kind};

use crate::text::{excerpt, is_blank};

/// Strings in here quote the file; they are never prose.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadingNote {
    #[error("no known rule is named, so it is read as {kind} on {size} lines; --game and its options choose another")]
    AssumedRule { kind: Kind, size: u8 },
    #[error("the position does not say whose turn it is, so {0} moves")]
    AssumedTurn(Color),
    #[error("the result has no reason, so a win is shown as a resignation and a draw as agreed")]
    AssumedReason,
    #[error("the text is read as {0}, and some letters may be wrong")]
    AssumedEncoding(&'static str),
    #[error("its rows are taken to be numbered from the bottom, since only that is legal Reversi")]
    MirroredRows,
    #[error("its lines are read as one game, though each could be a game of its own")]
    JoinedLines,
    #[error("this text is left out: {0:?}")]
    SkippedText(String),
    #[error("these points are left out: {0:?}")]
    SkippedPoints(String),
    #[error("these fields are left out: {0}")]
    SkippedFields(String),
    #[error("the {0} games after it are left out")]
    SkippedGames(usize),
    #[error("some of its variations or comments are left out")]
    SkippedAnnotations,
    #[error("the recorded result {0:?} is left out, since the moves do not lead to it")]
    SkippedResult(String),
    #[error("the names are left out, since WTHOR.JOU and WTHOR.TRN are not both in its folder")]
    MissingNames,
}

impl ReadingNote {
    /// None for mere punctuation.
    pub(crate) fn skipped_text(text: &str) -> Option<Self> {
        text.contains(char::is_alphanumeric).then(|| Self::SkippedText(excerpt([text.trim_matches(is_blank)], "")))
    }

    /// None if there are none.
    pub(crate) fn skipped_fields<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let names = excerpt(names, ", ");
        (!names.is_empty()).then_some(Self::SkippedFields(names))
    }
}
