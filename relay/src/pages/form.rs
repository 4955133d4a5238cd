//! The fields of the operator's forms.

use axum::http::StatusCode;
use serde::Deserialize;
use visavis_session::LinkId;
use visavis_table::{Name, TextError};

use super::Failure;
use crate::operator::Subject;

/// The last part of a route that changes something.
#[derive(Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Verb {
    Kick,
    Ban,
    Unban,
    Announce,
    ResetPassword,
    AddModerator,
    RemoveModerator,
    Welcome,
    DeleteLine,
    DismissReport,
    EndGame,
    ClearLog,
    Shutdown,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Fields {
    pub(super) token: String,
    pub(super) text: String,
    name: String,
    link: Option<u64>,
    /// Of a room, or of a line.
    number: Option<u64>,
    address: String,
}

/// Parses the text of the field called `what`.
pub(super) fn parse<T: std::str::FromStr<Err = TextError>>(what: &str, text: &str) -> Result<T, Failure> {
    text.parse().map_err(|error| (StatusCode::BAD_REQUEST, format!("the {what} cannot be used: {error}")))
}

impl Fields {
    pub(super) fn name(&self) -> Result<Name, Failure> {
        parse("name", &self.name)
    }

    pub(super) fn number(&self) -> Result<u64, Failure> {
        self.number.ok_or((StatusCode::BAD_REQUEST, "the number is missing".to_owned()))
    }

    pub(super) fn subject(&self) -> Result<Subject, Failure> {
        match self.link {
            Some(link) => Ok(Subject::Link(LinkId(link))),
            None => self.name().map(Subject::Name),
        }
    }

    pub(super) fn covers_address(&self) -> Result<bool, Failure> {
        match self.address.trim().to_lowercase().as_str() {
            "yes" => Ok(true),
            "no" | "" => Ok(false),
            _ => Err((StatusCode::BAD_REQUEST, "address is yes or no".to_owned())),
        }
    }
}
