//! Keeping a visitor's table, challenge and ticket through a dropout.

use visavis_protocol::{Activity, Bye, FromLobby, Ticket};
use visavis_session::LinkId;
use visavis_table::Timestamp;

use super::Lobby;
use crate::{
    config::DROPOUT_TIME,
    mail::{Caller, ForGateway},
    people::Who,
};

impl Lobby {
    pub(super) fn lose(&mut self, link: LinkId, now: Timestamp) {
        if self.visitors.get(&link).is_some_and(|visitor| visitor.has_something_to_keep()) {
            self.dropouts.insert(link, now);
        } else {
            self.leave(link, now);
        }
    }

    pub(super) fn give_up_on_dropouts(&mut self, now: Timestamp) {
        let overdue = self.dropouts.iter().filter(|(_, since)| now.since(**since) >= DROPOUT_TIME);
        for link in overdue.map(|(link, _)| *link).collect::<Vec<_>>() {
            self.leave(link, now);
        }
    }

    /// The link on which this caller was here before. They may have noticed its loss first.
    pub(super) fn former_link(&self, who: &Who) -> Option<LinkId> {
        let is_the_same = |link: &LinkId| {
            self.visitors.get(link).is_some_and(|visitor| {
                let asked_for = visitor.wanted.as_ref().unwrap_or(&visitor.who.name);
                visitor.who.key == who.key && asked_for.folded() == who.name.folded() && visitor.has_something_to_keep()
            })
        };
        self.by_name.get(&who.name.folded()).into_iter().chain(self.dropouts.keys()).copied().find(is_the_same)
    }

    /// Moves a visitor to their new link, and tells them again what they hold.
    pub(super) fn welcome_back(&mut self, former: LinkId, Caller { link, who, .. }: Caller, now: Timestamp) {
        let Some(mut visitor) = self.visitors.remove(&former) else {
            return;
        };
        self.dropouts.remove(&former);
        self.out.gateway(ForGateway::Dismiss(former, Bye::Replaced));
        visitor.who.origin = who.origin;
        visitor.follows.clear();
        visitor.last_line = Timestamp(0);
        visitor.has_wishes = false;
        self.queue.lose(former, now);
        self.by_key.remove(&(who.key.0, former));
        self.by_key.insert((who.key.0, link));
        visitor.ticket = visitor.ticket.filter(|ticket| self.is_still_good(ticket));
        visitor.doing = if visitor.ticket.is_some() { Activity::Playing } else { Activity::Free };
        let table = visitor.table;
        let ticket = visitor.ticket;
        self.out.gateway(ForGateway::Renamed(link, visitor.who.clone()));
        self.by_name.insert(visitor.who.name.folded(), link);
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
