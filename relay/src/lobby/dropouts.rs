//! Keeping a visitor's table, challenge and ticket through a dropout.

use visavis_protocol::{Activity, Bye, FromLobby, Ticket};
use visavis_session::LinkId;
use visavis_table::Timestamp;

use super::Lobby;
use crate::mail::{Caller, ForGateway};

impl Lobby {
    pub(super) fn lose(&mut self, link: LinkId, now: Timestamp) {
        if self.visitors.get(link).is_some_and(|visitor| visitor.has_something_to_keep()) {
            self.visitors.note_dropout(link, now);
        } else {
            self.leave(link, now);
        }
    }

    pub(super) fn give_up_on_dropouts(&mut self, now: Timestamp) {
        for link in self.visitors.overdue_dropouts(now) {
            self.leave(link, now);
        }
    }

    /// Moves a visitor to their new link, and tells them again what they hold.
    pub(super) fn welcome_back(&mut self, former: LinkId, Caller { link, who, .. }: Caller, now: Timestamp) {
        let Some(mut visitor) = self.visitors.remove(former) else {
            return;
        };
        self.out.gateway(ForGateway::Dismiss(former, Bye::Replaced));
        visitor.who.origin = who.origin;
        visitor.follows.clear();
        visitor.last_line = Timestamp(0);
        visitor.has_wishes = false;
        self.queue.lose(former, now);
        visitor.ticket = visitor.ticket.filter(|ticket| self.is_still_good(ticket));
        visitor.doing = if visitor.ticket.is_some() { Activity::Playing } else { Activity::Free };
        let table = visitor.table;
        let ticket = visitor.ticket;
        self.out.gateway(ForGateway::Renamed(link, visitor.who.clone()));
        self.visitors.list_name(link, &visitor.who.name);
        self.visitors.insert(link, visitor);
        self.lists.clear();

        self.greet(link);
        if let Some(number) = table {
            self.tables.move_occupant(number, former, link);
            self.table_changed(number, now);
        }
        self.move_challenge(link);
        if let Some(ticket) = ticket {
            self.send(link, FromLobby::Ticket(ticket));
        }
    }

    fn is_still_good(&self, ticket: &Ticket) -> bool {
        let table = self.tables.of_room(ticket.room).and_then(|number| self.tables.get(number));
        table.and_then(|table| table.game.as_ref()).is_some_and(|game| !game.is_running && !game.is_over)
    }
}
