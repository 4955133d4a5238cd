//! What a front end knows, gathered from the events so far.

use std::sync::Arc;

use visavis_net::CheckWords;
use visavis_table::{Millis, Timestamp};

use crate::{Ask, AskState, Event, Invitation, Knock, MatchView, Presence, Watcher, absence::leaving_loses};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenOffer {
    pub ask: Ask,
    pub mine: bool,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Situation {
    pub view: Option<Arc<MatchView>>,
    pub invitation: Option<Invitation>,
    pub knock: Option<Knock>,
    /// Our own check words, while the host decides about us.
    pub knocking: Option<CheckWords>,
    pub offers: Vec<OpenOffer>,
    /// None as long as the other side is here.
    pub absence: Option<Presence>,
    pub round_trip: Option<Millis>,
    pub audience: Vec<Watcher>,
    /// Whether this player, and the other, have agreed to see the spectators' chat.
    pub gallery: (bool, bool),
}

impl Situation {
    /// Whether leaving now would forfeit the game, and not just put it aside.
    pub fn leaving_loses(&self, now: Timestamp) -> bool {
        let running = self.view.as_ref().filter(|view| view.verdict.is_none());
        running.is_some_and(|view| {
            view.clocks.is_some_and(|clocks| leaving_loses(&clocks, view.near_seat(), self.absence.is_none(), now))
        })
    }

    pub fn apply(&mut self, event: &Event) {
        match event {
            Event::Hosting(invitation) => self.invitation = Some(invitation.clone()),
            Event::Knock(knock) => self.knock.clone_from(knock),
            Event::Knocking(words) => self.knocking = Some(*words),
            Event::Match(_, view) => (self.view, self.knocking) = (Some(view.clone()), None),
            &Event::Offer { ask, mine, state } => {
                let offer = OpenOffer { ask, mine };
                self.offers.retain(|open| *open != offer);
                self.offers.extend((state == AskState::Pending).then_some(offer));
            }
            Event::Presence(presence) => self.absence = Some(*presence).filter(|presence| *presence != Presence::Here),
            Event::RoundTrip(millis) => self.round_trip = Some(*millis),
            Event::Audience(audience) => self.audience.clone_from(audience),
            Event::Gallery { mine, theirs } => self.gallery = (*mine, *theirs),
            Event::Relay(_) | Event::Chat(_) | Event::Problem(_) | Event::Closed(_) => {}
        }
    }
}
