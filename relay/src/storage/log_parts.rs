//! A match's entries and handovers. A damaged one stays where it is, and what a player brings back is stored beside it.

use rusqlite::{CachedStatement, Connection, params};
use serde::de::DeserializeOwned;
use visavis_table::{Item, MatchId, Table, Timestamp};

use super::{audit, columns::Encoded};

/// One of the two tables.
#[derive(Clone, Copy)]
pub(super) struct LogPart {
    table: &'static str,
    column: &'static str,
}

pub(super) const ENTRIES: LogPart = LogPart { table: "entries", column: "entry" };
pub(super) const HANDOVERS: LogPart = LogPart { table: "handovers", column: "handover" };

pub(super) struct LogPartWriter<'a> {
    connection: &'a Connection,
    part: LogPart,
    insert: CachedStatement<'a>,
}

impl LogPart {
    pub(super) fn writer(self, connection: &Connection) -> rusqlite::Result<LogPartWriter<'_>> {
        let insert = connection.prepare_cached(&format!("INSERT OR IGNORE INTO {} VALUES (?, ?, ?)", self.table))?;
        Ok(LogPartWriter { connection, part: self, insert })
    }

    /// In order, with none for each that cannot be read.
    pub(super) fn read<T: DeserializeOwned>(
        self,
        connection: &Connection,
        id: MatchId,
    ) -> rusqlite::Result<Vec<Option<T>>> {
        let Self { table, column } = self;
        let mut query = connection.prepare_cached(&format!(
            "SELECT ifnull(item, {column}) FROM {table} part LEFT JOIN replacements new
                 ON new.source = '{table}' AND new.match = part.match AND new.number = part.number
             WHERE part.match = ? ORDER BY part.number"
        ))?;
        query.query_map([id.0], |row| Ok(row.get(0).ok().map(|Encoded(item)| item)))?.collect()
    }

    /// Up to the first that is damaged, which is named. Tells whether there was none.
    pub(super) fn replay<T: DeserializeOwned>(
        self,
        connection: &Connection,
        table: &mut Table,
        as_item: fn(T) -> Item,
    ) -> rusqlite::Result<bool> {
        for (number, item) in self.read(connection, table.id())?.into_iter().enumerate() {
            let cause = match item.map(|item| table.replay(as_item(item), Timestamp(0))) {
                Some(Ok(())) => continue,
                Some(Err(refusal)) => refusal.to_string(),
                None => "it cannot be decoded".to_owned(),
            };
            audit::name_part(connection, self.table, table.id(), Some(number), &cause);
            return Ok(false);
        }
        Ok(true)
    }
}

impl LogPartWriter<'_> {
    pub(super) fn add(&mut self, id: MatchId, number: u32, item: &[u8]) -> rusqlite::Result<()> {
        if self.insert.execute(params![id.0, number, item])? == 0 {
            let LogPart { table, column } = self.part;
            let row = params![id.0, number, item, table];
            self.connection.execute(
                "DELETE FROM replacements WHERE match = ?1 AND number = ?2 AND item != ?3 AND source = ?4",
                row,
            )?;
            let insert = format!(
                "INSERT OR IGNORE INTO replacements SELECT ?1, ?4, ?2, ?3 FROM {table}
                 WHERE match = ?1 AND number = ?2 AND {column} != ?3"
            );
            self.connection.execute(&insert, row)?;
        }
        Ok(())
    }
}
