//! Why the lobby does not do what it was asked.

use serde::{Deserialize, Serialize};
use visavis_table::{Name, Password};

use crate::{Penalty, TournamentNumber, TournamentTerms, Wish};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum LobbyRefusal {
    // Any request.
    #[error("that was too much at once; wait a moment and try again")]
    TooFast,
    #[error("that needs an account; register or log in first")]
    NeedsAccount,

    // Other players.
    #[error("nobody called {0} is in the lobby")]
    NobodyCalled(Name),
    #[error("nobody called {0} has an account here, or has played a public game")]
    NoSuchPlayer(Name),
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

    // Starting a game.
    #[error("that game cannot be played at a relay")]
    Unplayable,
    #[error("a rated game needs two registered players")]
    RatedNeedsAccounts,
    #[error("leave your game, table or challenge first")]
    Occupied,
    #[error("there is no challenge to answer")]
    NoChallenge,
    #[error("{0} is not in the lobby; a challenge to a slow game would wait for them")]
    Absent(Name),
    #[error("one of you, or the relay, has reached the limit of open challenges; withdraw one, or try again later")]
    TooManyChallenges,
    #[error("that seek has been taken or withdrawn")]
    NoSuchSeek,
    #[error("you can wait for at most {} games at a time", Wish::MOST)]
    TooManyWishes,
    #[error("the relay has reached its limit of players waiting for a game; try again later")]
    QueueFull,
    #[error("one of you has reached the limit of {0} slow games; finish one first")]
    TooManySlowGames(u16),
    #[error("the relay has reached its limit of slow games; try again later")]
    SlowGamesFull,
    #[error("that game did not come about, because a player has gone")]
    GameGone,

    // Tables.
    #[error("there is no such table")]
    NoSuchTable,
    #[error("both seats at that table are taken")]
    TableFull,
    #[error("the relay has reached its limit of tables; sit down at one, or try again later")]
    TooManyTables,
    #[error("sit down at a table first")]
    NotSeated,
    #[error("only the table's owner can clear its other seat, while somebody waits there")]
    NotOwner,
    #[error("the table's owner has cleared you from it")]
    Cleared,

    // Running and finished games.
    #[error("no game has begun at that table")]
    NothingToWatch,
    #[error("that is your own game; return to it")]
    OwnGame,
    #[error("you have no such running game")]
    NoRunningGame,
    #[error("the relay has no such finished public game")]
    NoSuchGame,

    // Tournaments.
    #[error("there is no such tournament")]
    NoSuchTournament,
    #[error("you have reached the limit of {0} unfinished tournaments; finish or stop one first")]
    OrganizesTooMany(u16),
    #[error("the relay has reached its limit of {0} unfinished tournaments; try again later")]
    TooManyTournaments(u16),
    #[error(
        "a tournament has 1 to {} rounds and pauses of at most an hour, and starts within 30 days",
        TournamentTerms::MOST_ROUNDS
    )]
    BadTournament,
    #[error("that tournament has reached its limit of {0} players")]
    TournamentFull(u16),
    #[error("that tournament takes no more players")]
    EntriesClosed,
    #[error("you are in tournament {0}; withdraw from it first")]
    AlreadyEntered(TournamentNumber),
    #[error("you are in no tournament")]
    NotEntered,
    #[error("only the tournament's organizer can do that")]
    NotOrganizer,
    #[error("a tournament needs at least two players")]
    TooFewPlayers,
    #[error("that tournament has already begun, or is over")]
    AlreadyBegun,
    #[error("that tournament has no such round or board")]
    NoSuchBoard,
    #[error("as organizer, you can set the result of your own board only after you have played its game")]
    OwnBoard,
    #[error("that tie-break does not go with this system and game")]
    BadTieBreak,

    // Talk and moderation.
    #[error("{0} has reached the limit of unread messages; write again when they have been here")]
    MailboxFull(Name),
    #[error("a moderator has muted you for another {} min: {}", .0.minutes, .0.reason)]
    Muted(Penalty),
    #[error("that line is no longer there")]
    NoSuchLine,
    #[error("the limit of open reports is reached; a moderator has yet to look at them")]
    TooManyReports,
    #[error("only a moderator can do that")]
    NotModerator,
    #[error("only the relay's operator can do that to {0}")]
    OperatorsMatter(Name),
    #[error("a penalty lasts from a minute to 30 days")]
    BadPenalty,
    #[error("no moderator has muted or banned anybody called {0}")]
    NoPenalty(Name),
    #[error("{0} has a longer penalty of that kind already; to shorten it, lift it first")]
    LongerPenalty(Name),
    #[error("that penalty has ended already")]
    PenaltyOver,

    // Names and accounts.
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
    #[error("a moderator has banned that account for another {} min: {}", .0.minutes, .0.reason)]
    BannedFor(Penalty),
}
