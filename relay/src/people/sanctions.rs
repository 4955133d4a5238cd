//! The mutes and bans that moderators have imposed. Each runs for its own time, whatever else its subject gets.

use serde::{Deserialize, Serialize};
use visavis_protocol::{Penalty, Stamp};
use visavis_table::{ChatText, Name};

use super::{Bans, Handle, Who};
use crate::wall_time::WallTime;

pub const MINUTE: u32 = 60_000;

/// A mute or a ban.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sanction {
    pub imposed: Stamp,
    pub name: Name,
    pub handles: Vec<Handle>,
    pub is_ban: bool,
    pub until: WallTime,
    pub reason: ChatText,
}

/// The oldest first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sanctions(pub Vec<Sanction>);

/// Who keeps somebody out.
pub enum BannedBy {
    Operator,
    /// With the time that is left.
    Moderator(Penalty),
}

impl Sanctions {
    /// With the time that is left.
    pub fn muting(&self, who: &Who, wall: WallTime) -> Option<Penalty> {
        let handle = who.player().handle();
        last_to_end(self.0.iter().filter(|it| !it.is_ban && it.handles.contains(&handle)), wall)
    }

    /// Whether a moderator's ban holds on to it. Any other ban is the operator's.
    pub fn ban(&self, handle: &Handle) -> bool {
        self.0.iter().any(|it| it.is_ban && it.handles.contains(handle))
    }

    pub fn who_has_banned(&self, who: &Who, bans: &Bans, wall: WallTime) -> Option<BannedBy> {
        let banned: Vec<Handle> = bans.covering(who).collect();
        if banned.is_empty() {
            return None;
        }
        if !banned.iter().all(|handle| self.ban(handle)) {
            return Some(BannedBy::Operator);
        }
        let theirs = self.0.iter().filter(|it| it.is_ban && it.handles.iter().any(|handle| banned.contains(handle)));
        last_to_end(theirs, wall).map(BannedBy::Moderator)
    }
}

fn last_to_end<'a>(sanctions: impl Iterator<Item = &'a Sanction>, wall: WallTime) -> Option<Penalty> {
    let sanction = sanctions.max_by_key(|it| it.until)?;
    Some(Penalty { minutes: sanction.until.since(wall).div_ceil(MINUTE).max(1), reason: sanction.reason.clone() })
}
