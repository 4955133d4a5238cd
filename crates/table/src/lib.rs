//! One match: its terms, its signed log, clocks, offers, chance and endings.
//!
//! A [`Table`] is a replica of a match. It does no I/O and is handed the time. Every change takes
//! two steps, so that the caller can save in between: a `check_*` or `write_*` method returns a
//! verified item and changes nothing, and `commit` or `conclude` applies it.

#![warn(unreachable_pub)]

mod chance;
mod clock;
mod ending;
mod entry;
mod keys;
mod refusal;
mod signed;
mod table;
mod terms;
mod text;

pub use chance::Link;
pub use clock::{Clocks, Judge, LOW_TIME, Millis, TimeControl, Timestamp};
pub use ending::{Ending, EndingKind, Verdict};
pub use entry::{Action, Entry, Offer, OfferKind};
pub use keys::{Digest, Identity, PublicKey};
pub use refusal::Refusal;
pub use signed::{Signable, Signed, decode, encode};
pub use table::{CheckedEnding, CheckedEntry, CheckedRuling, Due, Ground, MAX_ENTRIES, Ply, Ruling, Table};
pub use terms::{Agreement, MatchId, Player, Proposal, Seat, Series, Setup, Starter, Takebacks, Terms};
pub use text::{ChatText, FoldedName, Name, Password, TextError};
