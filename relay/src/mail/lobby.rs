//! What the lobby is told.

use serde::{Deserialize, Serialize};
use visavis_protocol::{GameEnd, Moderation, OwnGame, Secret, ToLobby, TournamentNumber};
use visavis_rules::Kind;
use visavis_session::LinkId;
use visavis_table::{ChatText, MatchId, Name, Seat, Setup};

use super::{Caller, PasswordOutcome, SeatHolder};
use crate::{
    people::{PeopleChange, PlayerId},
    rating::Strength,
    tournament::Round,
};

/// What is being played in a public room.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomListing {
    pub setup: Setup,
    pub players: [SeatHolder; 2],
    pub spectators: u16,
    /// False before the first match, and between matches.
    pub is_running: bool,
    /// True between matches.
    pub is_over: bool,
}

/// What has become of a tournament's game.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum BoardOutcome {
    /// With its winner.
    Played(Option<Seat>),
    /// This seat has not played.
    Forfeit(Seat),
    /// It has to begin again, because of these seats or of nobody.
    Again([bool; 2]),
    /// Played to a count, such as of discs: its winner, and the count by seat.
    Counted(Option<Seat>, [u16; 2]),
}

/// Why somebody's running games are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occasion {
    Entering,
    Request,
    Change,
}

/// What one match has done to one player's rating.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rerating {
    pub name: Name,
    pub game: Kind,
    pub before: Strength,
    pub after: Strength,
}

#[derive(Debug, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
pub enum ForLobby {
    /// If the caller's name is taken, another stands in unless they insist.
    Enter {
        peer: Caller,
        insist: bool,
    },
    /// A caller wants a quick match.
    Seek(Caller, Setup),
    Request(LinkId, Box<ToLobby>),
    /// This player's games have changed, and so many of them are slow.
    GamesChanged(PlayerId, usize),
    /// Storage's answer to a visitor's arrival: the results that this player has yet to see.
    Arrived(LinkId, PlayerId, Vec<GameEnd>),
    /// A result is on the disk. With whether this player was at the board.
    Ended(PlayerId, Box<GameEnd>, bool),
    /// The rooms' answer to `ListGames`.
    OwnGames(LinkId, Vec<OwnGame>, Occasion),
    /// Of the board in this room. If it had a match, its ruling is on the disk.
    BoardEnded(Secret, Option<MatchId>, BoardOutcome),
    /// None if no round is possible.
    Paired(TournamentNumber, Option<Round>),
    /// For the visitors, and those who come later.
    Announce(ChatText),
    /// From the operator.
    Moderate(Moderation),
    SetModerator(Name, bool),
    /// A visitor's or a seeker's link has broken, and they may be back in a moment.
    Lost(LinkId),
    /// They have said goodbye, or were sent away.
    Left(LinkId),
    /// A public game did not get under way, because of this player.
    Aborted(PlayerId),
    /// None once there is nothing to watch in that room.
    Listed(Secret, Option<RoomListing>),
    Rerated(Rerating),
    Hashed(PasswordOutcome),
    /// From the operator, with the new password's hash.
    ResetPassword(Name, String),
    Changed(PeopleChange),
    /// Whether the relay is behind with its work.
    Behind(bool),
}
