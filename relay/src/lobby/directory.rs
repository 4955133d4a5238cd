//! What the lobby remembers about people. All of it is in memory.

use std::collections::HashMap;

use visavis_protocol::{Rating, Ratings};
use visavis_rules::Kind;
use visavis_table::{FoldedName, Name};

use crate::{
    mail::{LoadedState, SeatHolder},
    people::{Accounts, Bans, Blocks, PeopleChange, Who},
    rating::Strength,
    wall_time::WallTime,
};

#[derive(Default)]
pub(super) struct Directory {
    pub(super) accounts: Accounts,
    pub(super) blocks: Blocks,
    /// A copy of the gateway's.
    pub(super) bans: Bans,
    password_hashes: HashMap<FoldedName, String>,
    strengths: HashMap<(FoldedName, Kind), Strength>,
}

impl Directory {
    pub(super) fn new(snapshot: &LoadedState) -> Self {
        let mut directory = Self::default();
        for change in &snapshot.changes {
            directory.apply(change);
        }
        for (name, game, strength) in &snapshot.strengths {
            directory.set_strength(name, *game, *strength);
        }
        directory
    }

    pub(super) fn apply(&mut self, change: &PeopleChange) {
        self.accounts.apply(change);
        self.blocks.apply(change);
        self.bans.apply(change);
        if let PeopleChange::SetPassword(name, hash) = change {
            self.password_hashes.insert(name.folded(), hash.clone());
        }
    }

    pub(super) fn password_hash(&self, name: &Name) -> Option<&String> {
        self.password_hashes.get(&name.folded())
    }

    /// A guest has none.
    pub(super) fn rating(&self, who: &Who, game: Kind, wall: WallTime) -> Option<Rating> {
        Some(self.strength(who.account.clone()?, game).shown(wall))
    }

    /// A guest has none.
    pub(super) fn holders_rating(&self, holder: &SeatHolder, game: Kind, wall: WallTime) -> Option<Rating> {
        Some(self.strength(holder.player.account()?.clone(), game).shown(wall))
    }

    /// In every game. A guest has none.
    pub(super) fn ratings(&self, name: &Name, wall: WallTime) -> Ratings {
        let games = if self.accounts.get(name).is_some() { Kind::ALL } else { &[] };
        games.iter().map(|game| (*game, self.strength(name.folded(), *game).shown(wall))).collect()
    }

    pub(super) fn set_strength(&mut self, name: &Name, game: Kind, strength: Strength) {
        self.strengths.insert((name.folded(), game), strength);
    }

    fn strength(&self, account: FoldedName, game: Kind) -> Strength {
        self.strengths.get(&(account, game)).copied().unwrap_or_default()
    }
}
