//! Somebody in line, and each window or tab in which they wait.

use std::collections::HashSet;

use visavis_protocol::{Message, QueuePlace, QueueTicket};
use visavis_table::{Name, PublicKey, Timestamp};

use super::{QueueOutput, kept::KeptWaiter};
use crate::LinkId;

pub(super) struct Waiter {
    pub(super) ticket: QueueTicket,
    pub(super) key: PublicKey,
    pub(super) name: Name,
    /// Each with what it was told last.
    pub(super) links: Vec<(LinkId, Option<QueuePlace>)>,
    pub(super) away_since: Option<Timestamp>,
    /// They have said goodbye on one link, and not been heard on another since.
    pub(super) is_leaving: bool,
    /// They were away when they were called. Until they are back, the line goes on as if they had left.
    pub(super) is_set_aside: bool,
    pub(super) has_missed_call: bool,
}

impl Waiter {
    pub(super) fn restored(KeptWaiter { ticket, key, name, is_set_aside, has_missed_call }: KeptWaiter) -> Self {
        let ticket = QueueTicket(ticket);
        Self {
            ticket,
            key,
            name,
            links: Vec::new(),
            away_since: None,
            is_leaving: false,
            is_set_aside,
            has_missed_call,
        }
    }

    pub(super) fn kept(&self) -> KeptWaiter {
        let Self { ticket, key, is_set_aside, has_missed_call, .. } = *self;
        KeptWaiter { ticket: ticket.0, key, name: self.name.clone(), is_set_aside, has_missed_call }
    }

    pub(super) fn note_presence(&mut self, present: &HashSet<LinkId>, now: Timestamp) {
        self.links.retain(|(link, _)| present.contains(link));
        self.away_since = if self.links.is_empty() { self.away_since.or(Some(now)) } else { None };
    }

    /// On each link that does not know it yet. A call is told once, although its time runs down.
    pub(super) fn tell(&mut self, place: QueuePlace, outputs: &mut impl Extend<QueueOutput>) {
        let gist = if let QueuePlace::Called(_) = place { QueuePlace::Called(0) } else { place };
        for (link, told) in &mut self.links {
            if told.replace(gist) != Some(gist) {
                outputs.extend([QueueOutput::Send(*link, Message::QueuePlace(place))]);
            }
        }
    }
}
