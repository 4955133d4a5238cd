//! Why the lobby does not do what it was asked.

use serde::{Deserialize, Serialize};
use visavis_table::{Name, Password};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum LobbyRefusal {
    #[error("that was too much at once; wait a moment and try again")]
    TooFast,
    #[error("nobody called {0} is in the lobby")]
    NobodyCalled(Name),
    #[error("that is you")]
    Yourself,
    #[error("{0} is busy with another game or challenge")]
    Busy(Name),
    #[error("that is not possible with {0}, since one of you has blocked the other")]
    Blocked(Name),
    #[error("you have not blocked anybody called {0}")]
    NotBlocked(Name),
    #[error("you have reached the limit of blocked players; unblock somebody first")]
    TooManyBlocked,
    #[error("there is no such table")]
    NoSuchTable,
    #[error("both seats at that table are taken")]
    TableFull,
    #[error("the relay has reached its limit of tables; sit down at one, or try again later")]
    TooManyTables,
    #[error("no game has begun at that table")]
    NothingToWatch,
    #[error("sit down at a table first")]
    NotSeated,
    #[error("leave your game, table or challenge first")]
    Occupied,
    #[error("there is no challenge to answer")]
    NoChallenge,
    #[error("that game cannot be played at a relay")]
    Unplayable,
    #[error("a rated game needs two registered players")]
    RatedNeedsAccounts,
    #[error("the name {0} is taken; choose another, or log in if it is yours")]
    NameTaken(Name),
    #[error("nobody has registered the name {0} at this relay")]
    NoSuchAccount(Name),
    #[error("the password is wrong")]
    WrongPassword,
    #[error("a password needs at least {} characters", Password::SHORTEST)]
    ShortPassword,
    #[error("there have been too many attempts; wait a minute")]
    TooManyAttempts,
    #[error("you are not logged in")]
    NotLoggedIn,
    #[error("the relay's operator has banned that account")]
    Banned,
    #[error("the relay has no such finished public game")]
    NoSuchGame,
    #[error("that game did not come about, because a player has gone")]
    GameGone,
}
