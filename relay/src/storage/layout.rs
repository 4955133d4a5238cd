//! How the relay's types and the protocol's are laid out in the database's blobs.
//!
//! Each layout here is postcard of its fields in this order, whatever the order or the encoding of the type that it
//! stands for. **A layout never changes**, except that an enum may gain a variant at its end. If the type gains a field,
//! this file stops compiling: mark the field `#[serde(skip)]` here, and store it in a new column. The other fields'
//! types are those of saved matches and private files, which never change either.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use visavis_protocol::{
    Basis, BoardResult, BoardScore, PastGame, Rating, RoomCode, Secret, System, TieBreak, TournamentNumber,
    TournamentState, TournamentTerms, TournamentTitle,
};
use visavis_rules::Reason;
use visavis_session::KeptQueue;
use visavis_table::{ChatText, FoldedName, MatchId, Millis, Name, PublicKey, Seat, Setup, Timestamp, decode, encode};

use super::columns::Unpacked;
use crate::{
    mail::{AuthoredLine, BoardOutcome, KeptChallenge, KeptInvite, Letter, LineRoom, OpenReport, SeatHolder, Secrets},
    people::{Handle, Origin, PlayerId, Sanction, Who},
    tournament::{Entrant, PairedBoard, Round, Tournament},
    wall_time::WallTime,
};

/// A type that has a layout here.
pub(super) trait Stored: Sized {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;
    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;
}

pub(super) fn pack(value: &impl Stored) -> Vec<u8> {
    encode(&Packing(value))
}

pub(super) fn unpack<T: Stored>(bytes: &[u8]) -> Option<T> {
    decode(bytes).map(|Unpacked(value)| value)
}

struct Packing<'a, T>(&'a T);

impl<T: Stored> Serialize for Packing<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::serialize(self.0, serializer)
    }
}

impl<'de, T: Stored> Deserialize<'de> for Unpacked<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer).map(Self)
    }
}

impl<T: Stored> Stored for Option<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Serialize::serialize(&self.as_ref().map(Packing), serializer)
    }

    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value: Option<Unpacked<T>> = Deserialize::deserialize(deserializer)?;
        Ok(value.map(|Unpacked(value)| value))
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Packing))
    }

    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let values: Vec<Unpacked<T>> = Deserialize::deserialize(deserializer)?;
        Ok(values.into_iter().map(|Unpacked(value)| value).collect())
    }
}

macro_rules! laid_out {
    ($($type:ty => $layout:ty,)*) => {$(
        impl Stored for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$layout>::serialize(self, serializer)
            }

            fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$layout>::deserialize(deserializer)
            }
        }
    )*};
}

laid_out! {
    PastGame => PastGameLayout,
    Secrets => SecretsLayout,
    BoardOutcome => BoardOutcomeLayout,
    Handle => HandleLayout,
    PlayerId => PlayerIdLayout,
    SeatHolder => SeatHolderLayout,
    KeptChallenge => KeptChallengeLayout,
    KeptInvite => KeptInviteLayout,
    LineRoom => LineRoomLayout,
    Who => WhoLayout,
    AuthoredLine => AuthoredLineLayout,
    Letter => LetterLayout,
    Sanction => SanctionLayout,
    OpenReport => OpenReportLayout,
    Tournament => TournamentLayout,
    TournamentNumber => TournamentNumberLayout,
    TournamentTerms => TournamentTermsLayout,
    System => SystemLayout,
    TieBreak => TieBreakLayout,
    TournamentState => TournamentStateLayout,
    Entrant => EntrantLayout,
    Rating => RatingLayout,
    Round => RoundLayout,
    PairedBoard => BoardLayout,
    BoardResult => BoardResultLayout,
    BoardScore => BoardScoreLayout,
    Basis => BasisLayout,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "PastGame")]
struct PastGameLayout {
    id: MatchId,
    setup: Setup,
    names: [Name; 2],
    winner: Option<Seat>,
    reason: Reason,
    /// In `game_facts`.
    #[serde(skip)]
    score: Option<[u16; 2]>,
    ended: Timestamp,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Secrets")]
struct SecretsLayout {
    code: Option<RoomCode>,
    watch: Secret,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "BoardOutcome")]
enum BoardOutcomeLayout {
    Played(Option<Seat>),
    Forfeit(Seat),
    Again([bool; 2]),
    Counted(Option<Seat>, [u16; 2]),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Handle")]
enum HandleLayout {
    Key([u8; 32]),
    Account(FoldedName),
    Address(Origin),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "PlayerId")]
enum PlayerIdLayout {
    Guest([u8; 32]),
    Account(FoldedName),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "SeatHolder")]
struct SeatHolderLayout {
    name: Name,
    #[serde(with = "Stored")]
    player: PlayerId,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "KeptChallenge")]
struct KeptChallengeLayout {
    made: Timestamp,
    #[serde(with = "Stored")]
    from: SeatHolder,
    #[serde(with = "Stored")]
    to: SeatHolder,
    setup: Setup,
    is_declined: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "LineRoom")]
struct LineRoomLayout {
    #[serde(with = "Stored")]
    secrets: Secrets,
    #[serde(with = "Stored")]
    host: SeatHolder,
    origin: Origin,
    seen: WallTime,
    playing: Option<MatchId>,
    queue: KeptQueue,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "KeptInvite")]
struct KeptInviteLayout {
    #[serde(with = "Stored")]
    secrets: Secrets,
    setup: Setup,
    #[serde(with = "Stored")]
    host: SeatHolder,
    origin: Origin,
    seen: WallTime,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Who")]
struct WhoLayout {
    name: Name,
    key: PublicKey,
    origin: Origin,
    account: Option<FoldedName>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "AuthoredLine")]
struct AuthoredLineLayout {
    stamp: Timestamp,
    #[serde(with = "Stored")]
    author: Who,
    text: ChatText,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Letter")]
struct LetterLayout {
    to: Name,
    #[serde(with = "Stored")]
    line: AuthoredLine,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Sanction")]
struct SanctionLayout {
    imposed: Timestamp,
    name: Name,
    #[serde(with = "Stored")]
    handles: Vec<Handle>,
    is_ban: bool,
    until: WallTime,
    reason: ChatText,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "OpenReport")]
struct OpenReportLayout {
    #[serde(with = "Stored")]
    line: AuthoredLine,
    #[serde(with = "Stored")]
    reporter: Who,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Tournament")]
struct TournamentLayout {
    #[serde(with = "Stored")]
    number: TournamentNumber,
    #[serde(with = "Stored")]
    terms: TournamentTerms,
    organizer: Name,
    #[serde(with = "Stored")]
    state: TournamentState,
    starts_at: Option<WallTime>,
    #[serde(with = "Stored")]
    players: Vec<Entrant>,
    #[serde(with = "Stored")]
    rounds: Vec<Round>,
    planned_rounds: Option<u16>,
    winner: Option<(Name, u16)>,
    /// These, and those that are skipped in its parts, are in its [additions](super::tournament_additions).
    #[serde(skip)]
    title: Option<TournamentTitle>,
    #[serde(skip)]
    began_at: Option<WallTime>,
    #[serde(skip)]
    has_first_tie_breaks: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "TournamentNumber")]
struct TournamentNumberLayout(u32);

#[derive(Serialize, Deserialize)]
#[serde(remote = "TournamentTerms")]
struct TournamentTermsLayout {
    #[serde(with = "Stored")]
    system: System,
    setup: Setup,
    rounds: Option<u16>,
    pause: u16,
    starts_in: Option<Millis>,
    #[serde(skip)]
    tie_break: Option<TieBreak>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "TieBreak")]
enum TieBreakLayout {
    Buchholz,
    SonnebornBerger,
    Wins,
    Brightwell,
    Discs,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "System")]
enum SystemLayout {
    RoundRobin,
    Swiss,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "TournamentState")]
enum TournamentStateLayout {
    Open,
    Running,
    Finished,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Entrant")]
struct EntrantLayout {
    name: Name,
    key: PublicKey,
    is_account: bool,
    #[serde(with = "Stored")]
    rating: Option<Rating>,
    has_withdrawn: bool,
    has_missed: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rating")]
struct RatingLayout {
    points: u16,
    provisional: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Round")]
struct RoundLayout {
    #[serde(with = "Stored")]
    boards: Vec<PairedBoard>,
    bye: Option<usize>,
    #[serde(skip)]
    is_bye_unclaimed: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "PairedBoard")]
struct BoardLayout {
    players: [usize; 2],
    #[serde(with = "Stored")]
    result: Option<BoardResult>,
    room: Option<Secret>,
    game: Option<MatchId>,
    #[serde(skip)]
    final_score: Option<[u16; 2]>,
    failed_starts: [u8; 2],
    have_appeared: [bool; 2],
    #[serde(skip)]
    waiting_since: Option<Timestamp>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "BoardResult")]
struct BoardResultLayout {
    #[serde(with = "Stored")]
    score: BoardScore,
    #[serde(with = "Stored")]
    basis: Basis,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "BoardScore")]
enum BoardScoreLayout {
    First,
    Draw,
    Second,
    Neither,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Basis")]
enum BasisLayout {
    Played,
    Forfeit,
    Organizer,
}
