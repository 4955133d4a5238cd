//! Links and the opponent coming and going. In direct play the two are the same thing; at a relay
//! the link stays, and the relay says where the opponent is.

use visavis_net::{Bye, Message, RELAY_HEARTBEAT, Whereabouts};
use visavis_table::{EndingKind, PublicKey, Seat, Timestamp};

use super::Session;
use crate::{Event, LinkId, Presence, Problem, machine::Wire};

impl Session {
    /// Whether the opponent can be reached just now.
    pub fn is_linked(&self) -> bool {
        self.opponent.is_some()
    }

    /// Whether there is any point in dialing again.
    pub fn wants_link(&self) -> bool {
        self.link.is_none() && !self.disputed && self.presence_told != Presence::Left
    }

    /// The opponent has connected directly. A link that they had before is closed.
    pub fn handle_link_up(&mut self, link: LinkId, key: PublicKey, now: Timestamp) {
        self.attach(link, now);
        // The host may have been waiting at a relay too.
        (self.relay, self.relay_lost) = (None, false);
        self.meet(key, now);
        if self.seat == Seat::Zero {
            self.send(self.audience.message());
        }
        self.advance(now);
    }

    pub(crate) fn handle_relay_up(&mut self, link: LinkId, key: PublicKey, now: Timestamp) {
        self.attach(link, now);
        self.link.iter_mut().for_each(|wire| wire.beat_interval = RELAY_HEARTBEAT);
        self.relay = Some(key);
    }

    fn attach(&mut self, link: LinkId, now: Timestamp) {
        self.drop_link(now);
        (self.link, self.disputed) = (Some(Wire::new(link, now)), false);
        self.beat(now);
    }

    pub(super) fn drop_link(&mut self, now: Timestamp) {
        if let Some(wire) = self.link.take() {
            self.out.close(wire.id);
            self.relay_lost = self.relay.is_some();
            self.part(now);
        }
    }

    fn meet(&mut self, key: PublicKey, now: Timestamp) {
        // Whatever was open with an earlier link of theirs is void.
        self.part(now);
        self.opponent = Some(key);
        self.absence.arrive();
        self.send(Message::OpenGallery(self.gallery.mine));
        if self.seat == Seat::One && self.replica.is_none() {
            self.send_ready();
        }
    }

    fn part(&mut self, at: Timestamp) {
        self.opponent = None;
        self.absence.vanish(at);
        self.offers.close_all(None, &mut self.out);
        self.talks.lapse(&mut self.out);
    }

    pub(super) fn take_whereabouts(&mut self, whereabouts: Whereabouts, now: Timestamp) {
        self.relay_lost = false;
        match whereabouts {
            Whereabouts::Here(key) => self.meet(key, now),
            Whereabouts::AwayFor(millis) => self.part(now - millis),
            Whereabouts::Gone(bye) => {
                self.part(now);
                self.absence.say_bye(bye, self.replica.as_ref().map(|replica| &replica.table), now);
            }
        }
    }

    pub(super) fn take_bye(&mut self, bye: Bye, now: Timestamp) {
        self.drop_link(now);
        self.absence.say_bye(bye, self.replica.as_ref().map(|replica| &replica.table), now);
        if bye == Bye::RelayStopping {
            self.out.report(Err(Problem::RelayStopping));
        } else if bye == Bye::Kicked {
            self.kicked = self.relay.is_some();
        } else if bye == Bye::Mismatch {
            self.disputed = true;
            self.out.report_once(Err(Problem::RefusedByPeer));
        }
    }

    pub(super) fn claim_win(&mut self, now: Timestamp) -> Result<(), Problem> {
        match self.presence(now) {
            Presence::Away { claim_at: Some(at), .. } if now < at => {
                Err(Problem::ClaimTooEarly(at.since(now).div_ceil(1000)))
            }
            Presence::Away { claim_at: Some(_), .. } if self.relay.is_some() => {
                self.send(Message::ClaimWin);
                Ok(())
            }
            Presence::Away { claim_at: Some(_), .. } => self.end(EndingKind::ClaimAway, now),
            _ => Err(Problem::NothingToClaim),
        }
    }

    pub(super) fn tell_presence(&mut self, now: Timestamp) {
        let presence = self.presence(now);
        if self.replica.is_some() && std::mem::replace(&mut self.presence_told, presence) != presence {
            self.out.event(Event::Presence(presence));
        }
    }

    fn presence(&mut self, now: Timestamp) -> Presence {
        if self.relay_lost {
            return Presence::RelayLost;
        }
        self.absence.presence(self.seat.other(), self.replica.as_ref().map(|replica| &replica.table), now)
    }
}
