//! What has happened: written to the log, counted for the metrics, and kept a while for the operator's page.
//!
//! The log gets players' text in quotes and escaped, so that it cannot pass for a field or a line.

use std::{collections::VecDeque, net::SocketAddr};

use visavis_client::{LinkId, now};
use visavis_net::{Answer, PastGame};
use visavis_table::{Seat, Table, Timestamp};

use crate::directory::Who;

const KEPT: usize = 300;
const USUAL_LINE: usize = 100;

/// Since the relay started.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub connections: u64,
    pub turned_away: u64,
    pub matches_started: u64,
    pub matches_ended: u64,
    pub entries: u64,
}

pub struct Chronicle {
    pub totals: Totals,
    /// The newest first.
    pub recent: VecDeque<(Timestamp, String)>,
    /// Lines are allocated together and reused. Scattered among a crowd's buffers, each would pin a page of the heap.
    blank: Vec<String>,
}

impl Default for Chronicle {
    fn default() -> Self {
        let blank = std::iter::repeat_with(|| String::with_capacity(USUAL_LINE)).take(KEPT).collect();
        Self { totals: Totals::default(), recent: VecDeque::with_capacity(KEPT), blank }
    }
}

impl Chronicle {
    pub fn connected(&mut self, link: LinkId, who: &Who, address: SocketAddr, purpose: &str) {
        tracing::info!(link = link.0, name = who.name.as_str(), %address, purpose, "connected");
        self.totals.connections += 1;
        self.keep(format!("{} joined from {} ({purpose})", who.name, who.origin));
    }

    pub fn turned_away(&mut self, address: SocketAddr, answer: Answer) {
        tracing::info!(%address, ?answer, "turned away");
        self.totals.turned_away += 1;
    }

    pub fn disconnected(&mut self, link: LinkId, who: &Who, cause: &str) {
        tracing::info!(link = link.0, name = who.name.as_str(), cause, "disconnected");
    }

    pub fn renamed(&mut self, link: LinkId, before: &Who, after: &Who) {
        if (&before.name, &before.account) != (&after.name, &after.account) {
            let registered = after.account.is_some();
            tracing::info!(link = link.0, name = after.name.as_str(), registered, "now known as");
            self.keep(format!("{} is now {}{}", before.name, after.name, if registered { ", logged in" } else { "" }));
        }
    }

    pub fn started(&mut self, table: &Table) {
        let (setup, names) = (table.terms().setup, Seat::BOTH.map(|seat| table.terms().name(seat).as_str()));
        tracing::info!(id = ?table.id(), game = %setup.variant.kind(), rated = setup.rated, ?names, "match started");
        self.totals.matches_started += 1;
        self.keep(format!("{} and {} started {}", names[0], names[1], setup.variant.kind()));
    }

    pub fn ended(&mut self, PastGame { id, setup, names, winner, reason, .. }: &PastGame) {
        let winner = winner.map(|seat| names[seat.index()].as_str());
        tracing::info!(?id, winner, %reason, "match ended");
        self.totals.matches_ended += 1;
        let result = winner.map_or("no winner".to_owned(), |winner| format!("{winner} won"));
        self.keep(format!("{} and {} ended {}: {result} ({reason})", names[0], names[1], setup.variant.kind()));
    }

    pub fn ordered(&mut self, deed: String) {
        tracing::info!(deed, "operator");
        self.keep(format!("Operator: {deed}"));
    }

    fn keep(&mut self, text: String) {
        let mut line = self.blank.pop().or_else(|| Some(self.recent.pop_back()?.1)).unwrap_or_default();
        line.clone_from(&text);
        self.recent.push_front((now(), line));
    }
}
