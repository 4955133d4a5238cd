//! The JSON that only this program prints; the rest is in [`visavis_console::json`]. Fields may be added, and are
//! never renamed or removed.

use std::net::SocketAddr;

use serde::Serialize;
use visavis_console::json::{GameResult, Position};
use visavis_table::Name;

use crate::HighScore;

/// Lines of the event stream that no client's event gives.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(crate) enum Notice<'a> {
    Help {
        text: &'a str,
    },
    Blocked {
        names: Option<&'a [Name]>,
    },
    Hint {
        best: &'a str,
        why: &'a str,
    },
    Scores {
        scores: &'a [HighScore],
    },
    Overlay {
        url: String,
    },
    Struck {
        lines: usize,
    },
    Nearby {
        host: &'a Name,
        game: String,
        address: SocketAddr,
    },
    #[serde(rename = "nearby-relay")]
    NearbyRelay {
        name: Option<&'a visavis_table::ChatText>,
        address: String,
    },
}

/// From `analyze`.
#[derive(Serialize)]
pub(crate) struct BestMove {
    pub best: String,
    pub score: i32,
    /// In five in a row only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forced_win: Option<bool>,
    /// With `--lines` only.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<Candidate>,
}

#[derive(Serialize)]
pub(crate) struct Candidate {
    #[serde(rename = "move")]
    pub mv: String,
    pub score: i32,
    pub line: Vec<String>,
}

/// From `review`, for each game.
#[derive(Serialize)]
pub(crate) struct ReviewedGame<'a> {
    pub players: &'a [Option<String>; 2],
    /// In percent, Black's first.
    pub accuracy: [Option<u8>; 2],
    pub moves: Vec<ReviewedMove>,
}

#[derive(Serialize)]
pub(crate) struct ReviewedMove {
    #[serde(rename = "move")]
    pub mv: String,
    pub best: String,
    pub verdict: Option<String>,
    /// In Reversi discs, in dice points, and elsewhere a share of the game's point.
    pub loss: serde_json::Number,
    pub exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
}

/// From `show`.
#[derive(Serialize)]
pub(crate) struct ShownGame<'a> {
    #[serde(flatten)]
    pub position: Position,
    pub opening: Option<&'static str>,
    /// For a game from a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<&'a [Option<String>; 2]>,
    /// The move that the game stops before, and why it is illegal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub illegal_move: Option<String>,
    /// What reading the file has left out or assumed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// From `show`, for a file or a game in it.
#[derive(Serialize)]
pub(crate) struct Unreadable<'a> {
    pub error: &'a str,
}

/// From `verify`.
#[derive(Serialize)]
pub(crate) struct ValidMatch {
    pub valid: bool,
    #[serde(rename = "match")]
    pub id: String,
    pub players: Vec<String>,
    pub entries: u32,
    pub hash: String,
    pub result: Option<GameResult>,
    pub one_sided: bool,
    pub cut_off: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub handovers: Vec<SeatHandover>,
}

/// In [`ValidMatch`].
#[derive(Serialize)]
pub(crate) struct SeatHandover {
    pub player: String,
    pub after_entries: u32,
    pub key: String,
    pub to_relay: bool,
}

/// From `verify`.
#[derive(Serialize)]
pub(crate) struct InvalidMatch {
    pub valid: bool,
    pub error: String,
}

/// On one line. Only a map with keys other than text could fail, and there is none.
pub(crate) fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

#[test]
fn notices_keep_their_fields_and_order() {
    let host: Name = "Zoë".parse().unwrap();
    let nearby = Notice::Nearby { host: &host, game: "dice".to_owned(), address: ([127, 0, 0, 1], 5556).into() };
    assert_eq!(to_line(&nearby), r#"{"event":"nearby","host":"Zoë","game":"dice","address":"127.0.0.1:5556"}"#);
    assert_eq!(to_line(&Notice::Blocked { names: None }), r#"{"event":"blocked","names":null}"#);
}
