//! What a control stands for.

use serde::{Deserialize, Serialize};
use visavis_i18n::{Words, t};
use visavis_protocol::{BoardNumber, Person, Stamp, ToLobby, TournamentNumber, TournamentTerms};
use visavis_rules::Kind;
use visavis_session::LobbySituation;
use visavis_table::{MatchId, Name, Setup, Timestamp};

use crate::Leeway;

/// For [`LobbyModel::act`](crate::lobby::LobbyModel::act).
#[derive(Clone, Serialize, Deserialize)]
pub enum LobbyAction {
    Request(ToLobby),
    ComeBack,
    Return(MatchId),
    /// With whether to save it.
    Replay(MatchId, bool),
    Export(TournamentNumber),
    /// At this level.
    Practice(Setup, u8),
    /// Has the player choose a game, from these terms or their last.
    Choose(Aim, Option<Setup>),
    Chosen(Aim, Setup),
    Show(Tab),
    Filter(Filter),
    PeoplePage(u16),
    SeeksPage(u16),
    Open(Dialog),
    Close,
    Dismiss,
    Acknowledge(TournamentNumber),
    ResultSeen(MatchId),
    /// What was typed is its title.
    Create(TournamentTerms, Option<Timestamp>),
    WhisperTo(Option<Name>),
    Read(Stamp),
    /// This and the next four take what was typed.
    Say,
    Penalize(Sanction),
    Announce,
    Welcome,
    FindPlayer,
    /// A front end copies or opens it.
    Link(String),
    Account,
    /// Asks first, if the player sits at a table or plays in a tournament.
    AskToLeave,
    Leave,
}

/// What only a front end can do.
pub enum LobbyExit {
    /// The choice comes back as [`LobbyAction::Chosen`].
    Choose(Aim, Option<Setup>),
    Link(String),
    Account,
    Leave,
}

/// What a game is chosen for.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    Seek,
    Table,
    Challenge(Name),
    Tournament,
}

impl Aim {
    pub fn leeway(&self, lobby: &LobbySituation) -> Leeway {
        Leeway { may_rate: lobby.me.registered, may_be_slow: true, needs_clock: *self == Self::Tournament }
    }

    /// Under which its last choices are remembered.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Seek => "seek",
            Self::Table => "table",
            Self::Challenge(_) => "challenge",
            Self::Tournament => "tournament",
        }
    }

    /// A setup's title, and the id of its button.
    pub fn wording(&self, words: Words) -> (String, &'static str) {
        match self {
            Self::Seek => (words.get("lobby-seek"), "setup-seek"),
            Self::Table => (words.get("lobby-open"), "setup-open"),
            Self::Challenge(name) => (t!(words, "challenge-title", name = name.as_str()), "player-challenge"),
            Self::Tournament => (words.get("tournament-new"), "tournament-next"),
        }
    }

    /// Between strangers lots are drawn, and in a tournament the pairings decide.
    pub fn leaves_starter_open(&self) -> bool {
        matches!(self, Self::Seek | Self::Tournament)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Games,
    Mine,
    Tournaments,
    Tournament(TournamentNumber, TournamentView),
    Ranking,
    History,
    Moderation,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum TournamentView {
    Standings,
    Crosstable,
    /// Of one round, or of the latest.
    Boards(Option<u16>),
}

/// Which part of the tab's list is shown.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub(super) game: Option<Kind>,
    pub(super) player: Option<Name>,
    /// The last so many days.
    pub(super) days: Option<u16>,
    pub(super) page: u16,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Sanction {
    pub(super) name: Name,
    pub(super) is_ban: bool,
    pub(super) minutes: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Dialog {
    /// With their entry, if they are in the lobby.
    Player(Name, Option<Person>),
    FindPlayer,
    Line(Stamp),
    Penalty(Sanction),
    Practice(Setup),
    /// With its start, if it has a set one.
    NewTournament(TournamentTerms, Option<Timestamp>),
    Decide(BoardNumber),
    Stop(TournamentNumber),
    Withdraw,
    Chat,
    Leave,
}

impl From<ToLobby> for LobbyAction {
    fn from(request: ToLobby) -> Self {
        Self::Request(request)
    }
}

impl From<Dialog> for LobbyAction {
    fn from(dialog: Dialog) -> Self {
        Self::Open(dialog)
    }
}

impl From<Tab> for LobbyAction {
    fn from(tab: Tab) -> Self {
        Self::Show(tab)
    }
}
