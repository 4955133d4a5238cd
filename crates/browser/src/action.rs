//! What a button or a form stands for. It travels in the element's `data-act`.

use data_encoding::BASE64URL_NOPAD;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use visavis_analysis::{AnalysisAction, learn::LearnAction};
use visavis_protocol::{Purpose, ToLobby};
use visavis_rules::Point;
use visavis_table::{Setup, decode, encode};
use visavis_view::{BoardLook, game::GameAction, lobby::LobbyAction};

use crate::settings::PageTheme;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Action {
    /// With the form's `name`.
    Accept(Purpose),
    /// With the form's `name`.
    Enter,
    Retry,
    /// One step: from a game to the lobby, or else to the first screen.
    Leave,
    /// The same, after the question.
    LeaveLine,
    /// Watches the game that could not be joined.
    WatchInstead,
    /// Back to the lobby that another tab has taken over.
    Reenter,
    /// From an invite, with the form's `name` if it has one.
    GetAccount,
    MyGames,
    /// Lists so many more of them.
    MoreGames,
    Resume(String),
    Replay(String),
    Review(String),
    Download(String),
    Delete(String),
    /// Opens it, or closes it if it is open.
    Toggle(Panel),
    Open(Dialog),
    Close,
    Dismiss,
    /// With the form's `password`.
    ClubPassword,
    Language(Option<String>),
    Theme(PageTheme),
    Look(BoardLook),
    Mute(bool),
    MuteChat(bool),
    Premoves(bool),
    MoveDots(bool),
    /// Starts what the setup is for.
    Start(Draft),
    Game(GameAction),
    Study(AnalysisAction),
    Learn(LearnAction),
    /// The keyboard's place on the board.
    Cursor(Point),
    /// With the form's `text`.
    Say,
    Lobby(LobbyInput),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum LobbyInput {
    /// With the form's `text`, if it has a form.
    Act(LobbyAction),
    /// With the form's `name`, `password`, `new` and `repeat`.
    Account(AccountForm),
    /// With the form's `code`.
    Room(Purpose),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Dialog {
    Settings,
    Rules(visavis_rules::Variant),
    Setup(Draft),
    Delete(String),
    LeaveLine,
    Account(AccountForm),
}

/// What a small screen shows beside the board only when it is asked to.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Panel {
    Chat,
    Menu,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum AccountForm {
    Register,
    LogIn,
    Rename,
    ChangePassword,
}

/// A game that is being chosen.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Draft {
    pub aim: Aim,
    pub setup: Setup,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Aim {
    Lobby(visavis_view::lobby::Aim),
    Invite,
    /// At this level.
    Computer(u8),
    /// The next of a series.
    Propose,
}

impl Aim {
    /// Under which its last choices are remembered.
    pub(crate) fn word(&self) -> &'static str {
        match self {
            Self::Lobby(aim) => aim.word(),
            Self::Invite => "host",
            Self::Computer(_) => "computer",
            Self::Propose => "next",
        }
    }
}

impl From<LobbyAction> for Action {
    fn from(action: LobbyAction) -> Self {
        Self::Lobby(LobbyInput::Act(action))
    }
}

impl From<GameAction> for Action {
    fn from(action: GameAction) -> Self {
        Self::Game(action)
    }
}

impl From<AnalysisAction> for Action {
    fn from(action: AnalysisAction) -> Self {
        Self::Study(action)
    }
}

impl From<LearnAction> for Action {
    fn from(action: LearnAction) -> Self {
        Self::Learn(action)
    }
}

impl From<LobbyInput> for Action {
    fn from(action: LobbyInput) -> Self {
        Self::Lobby(action)
    }
}

impl From<ToLobby> for Action {
    fn from(request: ToLobby) -> Self {
        LobbyAction::Request(request).into()
    }
}

impl From<Dialog> for Action {
    fn from(dialog: Dialog) -> Self {
        Self::Open(dialog)
    }
}

/// What was typed into a form, by the fields' names.
pub(crate) struct Form<'a>(pub &'a [(String, String)]);

impl Form<'_> {
    pub(crate) fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(field, _)| field == name).map_or("", |(_, value)| value)
    }
}

pub(crate) fn to_text(value: &impl Serialize) -> String {
    BASE64URL_NOPAD.encode(&encode(value))
}

pub(crate) fn from_text<T: DeserializeOwned>(text: &str) -> Option<T> {
    decode(&BASE64URL_NOPAD.decode(text.as_bytes()).ok()?)
}
