//! What a control of the game screen stands for.

use serde::{Deserialize, Serialize};
use visavis_rules::{Move, Point};
use visavis_session::{Ask, Command, LinkId, QueueCommand};

use crate::{Control, Emote};

pub type GameControl = Control<GameAction>;

/// For [`GameModel::act`](super::GameModel::act).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum GameAction {
    /// A click on the board.
    Press(Point),
    /// The same with a finger, whose first tap on a board of small cells only aims.
    Tap(Point),
    /// A move that is asked about first, if the player confirms their moves.
    Choose(Move),
    Confirm,
    /// Drops the move that waits to be confirmed, and a premove.
    CancelMove,
    ToggleDie(u8),
    /// Takes an opening's third choice, or goes back to the colors.
    PlaceStones(bool),
    /// The position after so many moves, or the present.
    LookAt(u32),
    /// Ends the count-out, and makes the result small.
    ShowBoard,
    /// Joins the board that the opponent shares after the game, or leaves it.
    Follow(bool),
    Ask(GameQuestion),
    Close,
    Go(GameExit),
    Play(Move),
    Offer(Ask),
    Answer(Ask, bool),
    Withdraw(Ask),
    Resign,
    ResignAndLeave,
    Abort,
    ClaimWin,
    OpenGallery(bool),
    RemoveWatcher(LinkId),
    /// Answers the call from a host's line.
    TakeSeat,
    /// For the host of a line.
    NextViewer,
    /// Seeks the same game in the lobby.
    NewOpponent,
    /// Plays the same game against the computer at this level.
    NextLevel(u8),
    Emote(Emote),
}

impl GameAction {
    /// For an action that needs nothing of the screen. Such a one works before there is a match, too.
    pub fn command(self) -> Option<Command> {
        Some(match self {
            Self::Play(mv) => Command::Play(mv),
            Self::Offer(ask) => Command::Offer(ask),
            Self::Answer(ask, accept) => Command::Answer { ask: Some(ask), accept },
            Self::Withdraw(ask) => Command::Withdraw(Some(ask)),
            Self::Resign | Self::ResignAndLeave => Command::Resign,
            Self::Abort => Command::Abort,
            Self::ClaimWin => Command::ClaimWin,
            Self::OpenGallery(is_open) => Command::OpenGallery(is_open),
            Self::RemoveWatcher(link) => Command::RemoveWatcher(link),
            Self::TakeSeat => Command::Answer { ask: None, accept: true },
            Self::Emote(emote) => Command::Say(emote.line()?),
            Self::NextViewer => Command::Queue(QueueCommand::Next),
            _ => return None,
        })
    }

    pub(super) fn closes_dialog(self) -> bool {
        matches!(self, Self::Close | Self::Go(_) | Self::Offer(_) | Self::Resign | Self::ResignAndLeave | Self::Abort)
    }
}

/// A dialog that the player has brought up. Nothing from the other side ever opens one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum GameQuestion {
    Resign,
    /// On one computer, where a draw needs no offer.
    Draw,
    /// In dice alone, which nobody resigns.
    NewGame,
    Leave,
    Spectators,
}

/// What only a front end can do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum GameExit {
    Leave,
    Rules,
    HighScores,
    /// Has the player choose the next game of the series.
    OtherGame,
    Review,
    Hint,
    Save,
    /// Follows the host's link again.
    JoinLine,
}

impl From<GameQuestion> for GameAction {
    fn from(question: GameQuestion) -> Self {
        Self::Ask(question)
    }
}

impl From<GameExit> for GameAction {
    fn from(exit: GameExit) -> Self {
        Self::Go(exit)
    }
}
