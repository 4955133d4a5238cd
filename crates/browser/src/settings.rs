//! What the player has chosen in this browser.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use visavis_table::{Name, decode, encode};

use crate::{action::Draft, store::Shelf};

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Theme {
    #[default]
    System,
    Dark,
    Light,
}

impl Theme {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::System => "system",
            Self::Dark => "dark",
            Self::Light => "light",
        }
    }
}

/// Each is a note of its own, so that more can be added.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub name: Option<Name>,
    /// None for the browser's.
    pub language: Option<String>,
    pub theme: Theme,
    pub is_muted: bool,
    pub refuses_premoves: bool,
    pub hides_dots: bool,
    /// The last of each kind of setup.
    pub drafts: BTreeMap<String, Draft>,
}

impl Settings {
    pub(crate) fn load(notes: &BTreeMap<String, Vec<u8>>) -> Self {
        fn read<T: DeserializeOwned + Default>(note: Option<&Vec<u8>>) -> T {
            note.and_then(|bytes| decode(bytes)).unwrap_or_default()
        }
        Self {
            name: read(notes.get("name")),
            language: read(notes.get("language")),
            theme: read(notes.get("theme")),
            is_muted: read(notes.get("mute")),
            refuses_premoves: read(notes.get("no-premoves")),
            hides_dots: read(notes.get("no-dots")),
            drafts: read(notes.get("setups")),
        }
    }

    pub(crate) fn save(&self, shelf: &Shelf) {
        shelf.write_note("name", encode(&self.name));
        shelf.write_note("language", encode(&self.language));
        shelf.write_note("theme", encode(&self.theme));
        shelf.write_note("mute", encode(&self.is_muted));
        shelf.write_note("no-premoves", encode(&self.refuses_premoves));
        shelf.write_note("no-dots", encode(&self.hides_dots));
        shelf.write_note("setups", encode(&self.drafts));
    }
}
