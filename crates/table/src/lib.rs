//! One match: its terms, its signed log, clocks, offers, chance and endings.
//!
//! A [`Table`] is a replica of a match. It does no I/O and is handed the time. Every change takes
//! two steps, so that the caller can save in between: a `check_*` or `write_*` method returns a
//! verified item and changes nothing, and `commit` or `conclude` applies it.
//!
//! ```
//! use visavis_rules::Variant;
//! use visavis_table::*;
//!
//! let (ada, mei) = (Identity::from_secret([1; 32]), Identity::from_secret([2; 32]));
//! let players = vec![Player::new(&ada, "Ada".parse()?, [1; 16]), Player::new(&mei, "Mei".parse()?, [2; 16])];
//! let setup = Setup { starter: Starter::Seat(Seat::Zero), ..Setup::new(Variant::TicTacToe) };
//! let agreement = Proposal::new(&Terms::new(setup, players, Series::default()), &ada).countersign(&mei);
//!
//! let mut table = Table::new(agreement, Timestamp(0))?;
//! let entry = table.write_move(Seat::Zero, Variant::TicTacToe.parse_move("b2")?, &ada, Timestamp(900))?;
//! table.commit(entry, Timestamp(900));
//! assert_eq!(table.due(), Some(Due::Move(Seat::One)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(unreachable_pub)]

mod chance;
mod clock;
mod ending;
mod entry;
mod judge;
mod keys;
mod refusal;
mod signed;
mod table;
mod terms;
mod text;
mod unicode;

pub use chance::ChainLink;
pub use clock::{Clocks, LOW_TIME, Millis, TimeControl, Timestamp};
pub use ending::{Ending, EndingKind, Verdict};
pub use entry::{Action, Entry, Offer, OfferKind};
pub use judge::Judge;
pub use keys::{Digest, Identity, PublicKey};
pub use refusal::Refusal;
pub use signed::{Signable, Signed, decode, encode};
pub use table::{
    CheckedEnding, CheckedEntry, CheckedHandover, CheckedItem, CheckedRuling, Due, Ground, Handover, Item, MAX_ENTRIES,
    MAX_HANDOVERS, Ply, Ruling, SeatChange, SeatConsent, Table,
};
pub use terms::{Agreement, MatchId, Player, Proposal, Seat, Series, Setup, Starter, Takebacks, Terms};
pub use text::{ChatText, FoldedName, Name, Password, TextError, is_invisible};
