//! What a streamer keeps from viewers and opponents.

use std::sync::Arc;

use visavis_client::{Network, Plan};
use visavis_protocol::{Purpose, RelayAddress, Target};
use visavis_session::{ChatLine, MatchView, RelayTask, Speaker};
use visavis_table::Name;

use crate::Preferences;

/// A plan as streamer mode would have it.
pub struct Routed {
    pub plan: Plan,
    /// The player should be warned first that the other side will see their address.
    pub reveals_address: bool,
}

impl Preferences {
    /// In streamer mode with a relay, leads the plan through that relay, and has the client refuse
    /// any that cannot be. An invite's own addresses are never dialed then: even those of its
    /// "relay" may be the opponent's.
    pub fn route(&self, plan: Plan, relay: Option<&RelayAddress>, network: &mut Network) -> Routed {
        let relay = if self.streamer_mode { relay } else { None };
        network.relay_only = relay.is_some();
        let follow = |target: &Target, watch: bool| {
            let invite = target.invite()?;
            let relay = relay?;
            let (key, secret) = invite.detour.map_or((invite.key, invite.secret), |detour| (detour.key, detour.secret));
            let task = RelayTask::Follow(if watch { Purpose::Watch } else { invite.purpose }, secret);
            relay.key.is_none_or(|known| known == key).then(|| Plan::AtRelay(relay.clone(), task))
        };
        let relayed = match &plan {
            Plan::Host(setup, ..) => relay.map(|relay| Plan::AtRelay(relay.clone(), RelayTask::Host(*setup))),
            Plan::Join(target) => follow(target, false),
            Plan::Watch(target) => follow(target, true),
            Plan::Visit(link) => follow(&Target::Invite(link.invite.clone()), false),
            _ => None,
        };
        let reveals_address =
            self.streamer_mode && relay.is_none() && matches!(plan, Plan::Join(_) | Plan::Watch(_) | Plan::Visit(_));
        Routed { plan: relayed.unwrap_or(plan), reveals_address }
    }

    pub fn opponent<'a>(&'a self, name: &'a Name) -> &'a Name {
        self.opponent_alias.as_ref().unwrap_or(name)
    }

    /// The match with the opponent's name replaced. It is for showing: its terms no longer match its id.
    pub fn disguise(&self, view: &Arc<MatchView>) -> Arc<MatchView> {
        let mut view = view.clone();
        if let Some((alias, seat)) = self.opponent_alias.as_ref().zip(view.remote_seat()) {
            Arc::make_mut(&mut view).terms.players[seat.index()].name = alias.clone();
        }
        view
    }

    /// Whether a game's chat goes out to viewers.
    pub fn streams_chat(&self) -> bool {
        self.stream_chat && (self.stream_window || self.overlay)
    }

    /// The name to show for a line of chat; none if it is muted.
    pub fn speaker<'a>(&'a self, line: &'a ChatLine) -> Option<&'a Name> {
        match line.speaker {
            Speaker::Me => Some(&line.name),
            _ if self.mute_chat => None,
            Speaker::Opponent => Some(self.opponent(&line.name)),
            Speaker::Spectator => Some(&line.name),
        }
    }
}
