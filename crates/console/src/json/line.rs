//! Every line of the event stream, field by field.

use std::fmt::Display;

use serde::Serialize;
use visavis_session::{MatchView, Poll, Watcher};
use visavis_table::{ChatText, Name, Timestamp};

use super::{GameResult, lobby::LobbyFields, position::LivePosition};

/// One object of the event stream. Its `event` field says which.
#[derive(Clone, Debug, Serialize)]
pub struct JsonLine(pub(super) Fields);

impl JsonLine {
    /// Something has gone wrong, or was refused.
    pub fn error(message: &impl Display) -> Self {
        Self(Fields::Error { message: message.to_string() })
    }

    /// The next line that is typed answers this question.
    pub fn prompt(text: &str) -> Self {
        Self(Fields::Prompt { kind: "password", text: text.to_owned() })
    }

    /// The position again, on request.
    pub fn board(view: &MatchView, now: Timestamp) -> Self {
        Self(Fields::Board(Box::new(LivePosition::new(view, now))))
    }

    /// Who is watching.
    pub fn audience(watchers: &[Watcher]) -> Self {
        Self(Fields::Audience { names: watchers.iter().map(|watcher| watcher.name.clone()).collect() })
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum Fields {
    Error {
        message: String,
    },
    Prompt {
        kind: &'static str,
        text: String,
    },
    Invite {
        invite: String,
        watch: String,
        address: String,
        code: Option<String>,
        reach: Option<String>,
        listed: bool,
        web: Option<String>,
        web_watch: Option<String>,
        web_reach: Option<String>,
    },
    Reply {
        reply: String,
        reach: String,
    },
    Calling,
    Knocking {
        words: String,
    },
    Relay {
        relay: String,
    },
    Announcement {
        text: ChatText,
    },
    Started {
        opponent: Option<Name>,
        players: Vec<Name>,
        #[serde(rename = "match")]
        id: String,
        route: Option<&'static str>,
        rated: bool,
        carrier: Option<String>,
    },
    Position(Box<LivePosition>),
    Board(Box<LivePosition>),
    Replay {
        #[serde(flatten)]
        position: Box<LivePosition>,
        record: Option<String>,
    },
    Ended {
        #[serde(flatten)]
        result: GameResult,
        record: Option<String>,
        one_sided: bool,
        series: [f32; 2],
        place: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        ruling: Option<String>,
    },
    Delivery {
        sent: bool,
    },
    Countdown {
        kind: String,
        seconds: u32,
    },
    Votes {
        moves: Vec<VotedMove>,
        seconds: u32,
    },
    #[serde(rename = "chat-link")]
    ChatLink {
        state: String,
        text: &'static str,
    },
    Notice {
        text: String,
    },
    Offer {
        kind: &'static str,
        setup: Option<String>,
    },
    #[serde(rename = "offer")]
    Knock {
        kind: &'static str,
        from: Name,
        watch: bool,
        words: String,
    },
    Answer {
        kind: &'static str,
        answer: &'static str,
        yours: bool,
    },
    Chat {
        from: Name,
        text: ChatText,
        spectator: bool,
    },
    Link(LinkState),
    Audience {
        names: Vec<Name>,
    },
    Queue {
        names: Vec<Name>,
        called: Option<Name>,
        open: bool,
        #[serde(flatten)]
        score: visavis_protocol::Tally,
    },
    Queued {
        place: u16,
    },
    Called,
    Passed,
    Line {
        state: &'static str,
    },
    Crowd {
        unnamed: u16,
    },
    #[serde(untagged)]
    Lobby(LobbyFields),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
pub(super) enum LinkState {
    Restored,
    Lost { cause: &'static str },
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct VotedMove {
    #[serde(rename = "move")]
    mv: String,
    count: u32,
}

impl VotedMove {
    pub(super) fn list(poll: &Poll, view: &MatchView) -> Vec<Self> {
        let variant = view.game().variant();
        poll.moves.iter().map(|&(mv, count)| Self { mv: variant.move_name(mv), count }).collect()
    }
}
