//! Reading typed values from columns.

use std::str::FromStr;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use serde::de::DeserializeOwned;
use visavis_table::decode;

/// A column that holds postcard.
pub(super) struct Encoded<T>(pub(super) T);

impl<T: DeserializeOwned> FromSql for Encoded<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        decode(value.as_blob()?).map(Self).ok_or(FromSqlError::InvalidType)
    }
}

/// A column that holds a name, or a game's.
pub(super) struct Word<T>(pub(super) T);

impl<T: FromStr> FromSql for Word<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map(Self).map_err(|_| FromSqlError::InvalidType)
    }
}
