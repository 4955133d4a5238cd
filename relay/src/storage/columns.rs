//! Reading typed values from columns, and passing over rows that are damaged.

use std::str::FromStr;

use rusqlite::{
    Row,
    types::{FromSql, FromSqlError, FromSqlResult, ValueRef},
};
use serde::de::DeserializeOwned;
use visavis_table::decode;

use super::layout::{Stored, unpack};

/// A column that holds postcard of a type that saved matches hold too, or of plain numbers.
pub(super) struct Encoded<T>(pub(super) T);

impl<T: DeserializeOwned> FromSql for Encoded<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        decode(value.as_blob()?).map(Self).ok_or(FromSqlError::InvalidType)
    }
}

/// A column that holds a type in its [layout](super::layout).
pub(super) struct Unpacked<T>(pub(super) T);

impl<T: Stored> FromSql for Unpacked<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        unpack(value.as_blob()?).map(Self).ok_or(FromSqlError::InvalidType)
    }
}

/// A column that holds a name, or a game's.
pub(super) struct Word<T>(pub(super) T);

impl<T: FromStr> FromSql for Word<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map(Self).map_err(|_| FromSqlError::InvalidType)
    }
}

/// What was read from a row of this table, which has been selected with its `rowid`. A damaged one is named in the log.
pub(super) fn unless_damaged<T>(table: &str, row: &Row<'_>, read: rusqlite::Result<T>) -> Option<T> {
    let name = |error: &_| {
        tracing::error!(table, rowid = row.get::<_, i64>("rowid").ok(), %error, "a damaged row is left as it is");
    };
    read.inspect_err(name).ok()
}
