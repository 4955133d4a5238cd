//! What the player has chosen in this browser.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use visavis_table::{Name, Setup, decode, encode};
use visavis_view::BoardLook;

use crate::store::Shelf;

/// Stored: new variants go at the end.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum PageTheme {
    #[default]
    System,
    Dark,
    Light,
}

impl PageTheme {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::System => "system",
            Self::Dark => "dark",
            Self::Light => "light",
        }
    }
}

/// The last choices in one kind of setup. Stored: its bytes never change.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LastSetup {
    against: Against,
    pub setup: Setup,
}

/// Only the computer's level is of use. The other variants are still in browsers' storage.
#[derive(Clone, Serialize, Deserialize)]
enum Against {
    Lobby(InLobby),
    Person,
    Computer(u8),
    SameOpponent,
}

#[derive(Clone, Serialize, Deserialize)]
enum InLobby {
    Seek,
    Table,
    Challenge(Name),
    Tournament,
}

impl LastSetup {
    /// With the computer's level, if that is the opponent.
    pub(crate) fn new(setup: Setup, level: Option<u8>) -> Self {
        Self { against: level.map_or(Against::Person, Against::Computer), setup }
    }

    pub(crate) fn level(&self) -> Option<u8> {
        if let Against::Computer(level) = self.against { Some(level) } else { None }
    }
}

/// Each is a note of its own, so that more can be added.
#[derive(Clone, Default)]
pub(crate) struct PageSettings {
    pub name: Option<Name>,
    /// None for the browser's.
    pub language: Option<String>,
    pub theme: PageTheme,
    pub look: BoardLook,
    pub is_muted: bool,
    pub mutes_chat: bool,
    pub refuses_premoves: bool,
    pub hides_dots: bool,
    /// Whether the relay has last known this browser by an account.
    pub has_account: bool,
    /// By the word for what the game was for.
    pub setups: BTreeMap<String, LastSetup>,
}

impl PageSettings {
    pub(crate) fn load(notes: &BTreeMap<String, Vec<u8>>) -> Self {
        fn read<T: DeserializeOwned + Default>(note: Option<&Vec<u8>>) -> T {
            note.and_then(|bytes| decode(bytes)).unwrap_or_default()
        }
        Self {
            name: read(notes.get("name")),
            language: read(notes.get("language")),
            theme: read(notes.get("theme")),
            look: read(notes.get("look")),
            mutes_chat: read(notes.get("mute-chat")),
            is_muted: read(notes.get("mute")),
            refuses_premoves: read(notes.get("no-premoves")),
            hides_dots: read(notes.get("no-dots")),
            has_account: read(notes.get("account")),
            setups: read(notes.get("setups")),
        }
    }

    pub(crate) fn save(&self, shelf: &Shelf) {
        shelf.write_note("name", encode(&self.name));
        shelf.write_note("language", encode(&self.language));
        shelf.write_note("theme", encode(&self.theme));
        shelf.write_note("look", encode(&self.look));
        shelf.write_note("mute-chat", encode(&self.mutes_chat));
        shelf.write_note("mute", encode(&self.is_muted));
        shelf.write_note("no-premoves", encode(&self.refuses_premoves));
        shelf.write_note("no-dots", encode(&self.hides_dots));
        shelf.write_note("account", encode(&self.has_account));
        shelf.write_note("setups", encode(&self.setups));
    }
}

#[test]
fn the_notes_keep_their_bytes() {
    let setup = Setup::new(visavis_rules::Variant::Reversi);
    let aims: [&[u8]; 7] = [&[0, 0], &[0, 1], b"\0\x02\x03Ada", &[0, 3], &[1], &[2, 4], &[3]];
    let mut setups = vec![7];
    for (word, aim) in (b'a'..).zip(aims) {
        setups.extend([&[1, word], aim, &encode(&setup)].concat());
    }
    let notes: [(&str, &[u8]); 9] = [
        ("name", b"\x01\x03Mei"),
        ("language", b"\x01\x02de"),
        ("theme", &[2]),
        ("look", &[2]),
        ("mute-chat", &[1]),
        ("mute", &[1]),
        ("no-premoves", &[1]),
        ("no-dots", &[1]),
        ("setups", &setups),
    ];
    let settings = PageSettings::load(&notes.iter().map(|(key, bytes)| (key.to_string(), bytes.to_vec())).collect());
    assert_eq!((settings.name.as_ref().map(Name::as_str), settings.language.as_deref()), (Some("Mei"), Some("de")));
    assert!(
        settings.theme == PageTheme::Light && settings.is_muted && settings.refuses_premoves && settings.hides_dots
    );
    let levels: Vec<_> = settings.setups.values().map(LastSetup::level).collect();
    assert_eq!(levels, [None, None, None, None, None, Some(4), None]);
    assert_eq!(encode(&[PageTheme::System, PageTheme::Dark, PageTheme::Light]), [0, 1, 2]);
    assert_eq!(encode(&[BoardLook::Classic, BoardLook::Flat, BoardLook::Night]), [0, 1, 2]);

    let shelf = Shelf::new(BTreeMap::new(), true);
    settings.save(&shelf);
    for (key, bytes) in notes {
        assert_eq!(shelf.note(key).as_deref(), Some(bytes), "{key}");
    }
}
