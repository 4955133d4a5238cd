//! Games from the lobby's history, which are checked as they arrive.

use std::sync::Arc;

use visavis_protocol::Message;
use visavis_table::{MatchId, Table, Timestamp};

use crate::{Holder, MatchView, Problem, RecordName, Store, replica::rebuild, store::Journal};

struct Fetch {
    id: MatchId,
    save: bool,
    table: Option<Table>,
}

pub(super) struct Replays {
    store: Box<dyn Store>,
    wanted: Vec<Fetch>,
}

impl Replays {
    pub(super) fn new(store: Box<dyn Store>) -> Self {
        Self { store, wanted: Vec::new() }
    }

    pub(super) fn expect(&mut self, id: MatchId, save: bool) {
        self.wanted.push(Fetch { id, save, table: None });
    }

    pub(super) fn forget_all(&mut self) {
        self.wanted.clear();
    }

    /// Takes a part of a game, and gives the game once it is whole.
    pub(super) fn take_part(&mut self, part: Message, now: Timestamp) -> Result<Option<Arc<MatchView>>, Problem> {
        let id = match &part {
            Message::Agreement(agreement) => agreement.id(),
            Message::Handovers(id, _) | Message::Entries(id, _) | Message::Ruling(id, _) => *id,
            _ => return Ok(None),
        };
        let Some(index) = self.wanted.iter().position(|fetch| fetch.id == id) else {
            return Ok(None);
        };
        let Fetch { save, table, .. } = self.wanted.remove(index);
        let table = rebuild(table, part, now).map_err(Problem::Mismatch)?;
        if table.ruling().is_none() {
            self.wanted.insert(index, Fetch { id, save, table: Some(table) });
            return Ok(None);
        }
        let mut path = None;
        if save {
            path = Some(self.store.keep(&RecordName::new(id, Holder::Spectator), &Journal::export(&table, now))?);
        }
        Ok(Some(Arc::new(MatchView::new(&table, Holder::Spectator, path))))
    }
}
