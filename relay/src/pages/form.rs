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
    LiftPenalty,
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
    /// Of a room, a line or a penalty.
    number: Option<u64>,
    address: String,
    /// What the number or the link stands for, in the page's words.
    about: String,
    /// From the page that has asked whether the operator is sure.
    pub(super) sure: String,
    /// Names the outcome of an earlier order.
    pub(super) outcome: String,
}

/// Parses the text of the field called `what`.
pub(super) fn parse<T: std::str::FromStr<Err = TextError>>(what: &str, text: &str) -> Result<T, Failure> {
    text.parse().map_err(|error| (StatusCode::BAD_REQUEST, format!("the {what} cannot be used: {error}")))
}

/// What the page asks before an order that cannot be undone.
pub(super) struct OrderQuestion {
    pub(super) text: String,
    pub(super) button: &'static str,
    /// The order's fields, to be sent again.
    pub(super) fields: Vec<(&'static str, String)>,
}

impl Fields {
    /// None for an order that can be undone.
    pub(super) fn question(&self, verb: Verb) -> Option<OrderQuestion> {
        let about = if self.about.is_empty() { self.name.trim() } else { &self.about };
        let (text, button) = match verb {
            Verb::Ban => {
                let others = if self.covers_address() == Ok(true) { ", and everybody at that address," } else { "" };
                (
                    format!(
                        "Ban {about}{others} for good? Their lines, and messages from them that are unread, are deleted."
                    ),
                    "Ban",
                )
            }
            Verb::ResetPassword => {
                (format!("Give {about} a new password? They are logged out everywhere."), "Reset the password")
            }
            Verb::DeleteLine => (format!("Delete this line for everybody? {about}"), "Delete the line"),
            Verb::EndGame => (format!("Call this game off? Nobody wins it. {about}"), "End the game"),
            Verb::ClearLog => ("Empty this page's log?".to_owned(), "Clear the log"),
            Verb::Shutdown => ("Shut the relay down? This page cannot start it again.".to_owned(), "Shut down"),
            _ => return None,
        };
        let mut fields = vec![("name", self.name.clone()), ("address", self.address.clone())];
        fields.extend(self.link.map(|link| ("link", link.to_string())));
        fields.extend(self.number.map(|number| ("number", number.to_string())));
        Some(OrderQuestion { text, button, fields })
    }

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
