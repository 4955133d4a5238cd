//! settings.toml. It may be edited by hand, so comments and unknown keys are kept.

use std::{ops::Range, path::Path};

use toml_edit::{Document, DocumentMut, Item, Value};
use visavis_client::{Plan, Writing, write_atomically};
use visavis_net::StunServer;
use visavis_protocol::RelayAddress;
use visavis_session::StoreError;
use visavis_table::Name;

use crate::{AppError, DataDir, Preferences, text_file};

const FILE: &str = "settings.toml";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub name: Option<Name>,
    /// The one used last comes first.
    pub relays: Vec<RelayAddress>,
    /// The web addresses that those have announced, each with its key.
    pub relay_pages: Vec<RelayAddress>,
    /// None if the file does not say.
    pub stun: Option<Vec<StunServer>>,
    pub preferences: Preferences,
}

impl Settings {
    pub fn load(data: &DataDir) -> Result<Self, AppError> {
        let path = data.file(FILE);
        parse(&path, &text_file::read(&path)?.decoded.text).map(|(settings, _)| settings)
    }

    /// As much as can be read, with defaults for the rest, and the first mistake.
    pub fn salvage(data: &DataDir) -> (Self, Option<AppError>) {
        let path = data.file(FILE);
        let file = text_file::read(&path).map_err(AppError::from);
        match file.and_then(|file| parse_document(&path, &file.decoded.text)) {
            Ok(document) => interpret(&path, &document),
            Err(mistake) => (Self { stun: Some(Vec::new()), ..Self::default() }, Some(mistake)),
        }
    }

    /// Writes only what differs between the two, so that an edit by hand meanwhile is kept.
    pub fn save_preferences(data: &DataDir, before: &Preferences, after: &Preferences) -> Result<(), AppError> {
        edit(data, |_, document| {
            for ((key, new), (_, old)) in after.values().into_iter().zip(before.values()) {
                if new.to_string() != old.to_string() {
                    put(document, key, new);
                }
            }
        })
    }

    /// Fills in the key that is known for a plan's relay, unless the player has named one. Unreadable
    /// settings stop such a plan, since a changed key would go unnoticed.
    pub fn pin(data: &DataDir, mut plan: Plan) -> Result<Plan, AppError> {
        if let Some(relay) = plan.relay_mut().filter(|relay| relay.key.is_none()) {
            relay.key =
                Self::load(data)?.relays.iter().find(|known| known.place() == relay.place()).and_then(|it| it.key);
        }
        Ok(plan)
    }

    pub fn save_name(data: &DataDir, name: &Name) -> Result<(), AppError> {
        edit(data, |_, document| put(document, "name", name.as_str().into()))
    }

    /// Remembers a relay with its key, as the one used last.
    pub(crate) fn save_relay(data: &DataDir, relay: &RelayAddress) -> Result<(), AppError> {
        edit(data, |settings, document| {
            let others = settings.relays.iter().filter(|known| known.place() != relay.place());
            let relays: toml_edit::Array = [relay].into_iter().chain(others).map(RelayAddress::to_string).collect();
            put(document, "relays", relays.into());
        })
    }

    pub(crate) fn save_relay_page(data: &DataDir, page: &RelayAddress) -> Result<(), AppError> {
        edit(data, |settings, document| {
            let others = settings.relay_pages.iter().filter(|known| known.key != page.key);
            let pages: toml_edit::Array = [page].into_iter().chain(others).map(RelayAddress::to_string).collect();
            put(document, "relay_pages", pages.into());
        })
    }
}

/// Fails, and leaves the file alone, if it holds a mistake or its text is not certain.
fn edit(data: &DataDir, change: impl FnOnce(&Settings, &mut DocumentMut)) -> Result<(), AppError> {
    let path = data.file(FILE);
    let decoded = text_file::read(&path)?.decoded;
    let (settings, document) = parse(&path, &decoded.text)?;
    let mut document = document.into_mut();
    let is_new = document.is_empty();
    change(&settings, &mut document);
    if decoded.is_guess || decoded.has_errors {
        let is_unchanged = document.to_string() == decoded.text;
        return if is_unchanged { Ok(()) } else { Err(AppError::Encoding { path, encoding: decoded.encoding }) };
    }
    if is_new {
        // So that whoever opens the file sees who gets asked.
        document["stun"] =
            toml_edit::value(StunServer::defaults().iter().map(StunServer::to_string).collect::<toml_edit::Array>());
    }
    Ok(write_atomically(&path, document.to_string().as_bytes(), Writing::Replacement)
        .map_err(|error| StoreError::write(&path, &error))?)
}

fn parse(path: &Path, text: &str) -> Result<(Settings, Document<String>), AppError> {
    let document = parse_document(path, text)?;
    match interpret(path, &document) {
        (settings, None) => Ok((settings, document)),
        (_, Some(mistake)) => Err(mistake),
    }
}

fn line_at(text: &str, span: Option<Range<usize>>) -> usize {
    text.bytes().take(span.map_or(0, |span| span.start)).filter(|byte| *byte == b'\n').count() + 1
}

fn parse_document(path: &Path, text: &str) -> Result<Document<String>, AppError> {
    Document::parse(text.to_owned()).map_err(|error| AppError::BadLine {
        path: path.to_owned(),
        line: line_at(text, error.span()),
        cause: error.message().replace('\n', "; "),
    })
}

/// Every value that is right, and the first that is not.
fn interpret(path: &Path, document: &Document<String>) -> (Settings, Option<AppError>) {
    let mut settings = Settings::default();
    let mut mistake = None;
    for (key, item) in document.iter() {
        let taken = match key {
            "name" => item
                .as_str()
                .and_then(|name| name.parse().ok())
                .map(|name| settings.name = Some(name))
                .ok_or(format!("\"…\" (1 … {})", Name::LIMIT)),
            "relays" => {
                parse_list(item).map(|relays| settings.relays = relays).ok_or("[\"HOST:PORT#KEY\", …]".to_owned())
            }
            "relay_pages" => {
                parse_list(item).map(|pages| settings.relay_pages = pages).ok_or("[\"URL#KEY\", …]".to_owned())
            }
            "stun" => {
                // A list that cannot be read may have meant to ask nobody.
                settings.stun = Some(parse_list(item).unwrap_or_default());
                parse_list::<StunServer>(item).map(drop).ok_or("[\"HOST:PORT\", …] | []".to_owned())
            }
            _ => settings.preferences.set(key, item.as_value()),
        };
        if let Err(expected) = taken {
            let line = line_at(document.raw(), item.span());
            mistake.get_or_insert(AppError::BadValue { path: path.to_owned(), line, key: key.to_owned(), expected });
        }
    }
    (settings, mistake)
}

/// Keeps the comment beside the old value.
fn put(document: &mut DocumentMut, key: &str, mut value: Value) {
    if let Some(old) = document.get(key).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    document[key] = Item::Value(value);
}

fn parse_list<T: std::str::FromStr>(item: &Item) -> Option<Vec<T>> {
    item.as_array()?.iter().map(|value| value.as_str()?.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_hand_edited_file_is_read_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataDir::open(Some(folder.path().to_owned())).unwrap();
        let text = "\u{feff}# mine\r\nlater = 1\r\nname = ' Jürgen '\r\n";
        fs::write(data.file(FILE), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
        assert_eq!(Settings::load(&data).unwrap().name.unwrap().as_str(), "Jürgen");
        Settings::save_name(&data, &"오목".parse().unwrap()).unwrap();
        assert_eq!(fs::read_to_string(data.file(FILE)).unwrap(), "# mine\nlater = 1\nname = \"오목\"\n");

        fs::write(data.file(FILE), "\nname = 7").unwrap();
        assert!(matches!(Settings::save_name(&data, &"Ada".parse().unwrap()), Err(AppError::BadValue { line: 2, .. })));
        assert_eq!(fs::read_to_string(data.file(FILE)).unwrap(), "\nname = 7");
    }

    #[test]
    fn a_file_that_does_not_decode_cleanly_is_read_and_never_rewritten() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataDir::open(Some(folder.path().to_owned())).unwrap();
        let files: [(&[u8], &str, &str); 3] = [
            (b"# \xce\xd2\xb5\xc4\xc9\xe8\xd6\xc3\r\nname = \"\xce\xe5\xd7\xd3\xc6\xe5\"\r\n", "五子棋", "GBK"),
            (b"name = \"J\xfcrgen\"\n", "Jürgen", "windows-1252"),
            (b"\xef\xbb\xbfname = \"Mei\" # \xff\n", "Mei", "UTF-8"),
        ];
        for (bytes, name, encoding) in files {
            fs::write(data.file(FILE), bytes).unwrap();
            assert_eq!(Settings::load(&data).unwrap().name.unwrap().as_str(), name);
            let refusal = Settings::save_name(&data, &"Ada".parse().unwrap()).unwrap_err();
            assert_eq!(refusal, AppError::Encoding { path: data.file(FILE), encoding });
            assert!(refusal.to_string().contains("save it as UTF-8"));
            assert_eq!(Settings::save_name(&data, &name.parse().unwrap()), Ok(()));
            assert_eq!(fs::read(data.file(FILE)).unwrap(), bytes);
        }
    }

    #[test]
    fn a_bad_value_is_named_and_costs_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataDir::open(Some(folder.path().to_owned())).unwrap();
        let text = "theme = ' High Contrast '\r\nvolume = 101\r\nstreamer_mode = 'TRUE'\r\nscale = '150 %' # eyes\r\n";
        fs::write(data.file(FILE), text).unwrap();
        let (Settings { preferences: before, .. }, mistake) = Settings::salvage(&data);
        assert!(mistake.unwrap().to_string().contains("line 2: volume must be 0 … 100"));
        assert_eq!((before.theme, before.volume, before.streamer_mode), (crate::Theme::HighContrast, 70, true));
        let after = Preferences { scale: 125, mute: true, ..before.clone() };
        assert!(Settings::save_preferences(&data, &before, &after).is_err());
        assert_eq!(fs::read_to_string(data.file(FILE)).unwrap(), text);

        fs::write(data.file(FILE), text.replace("101", "70")).unwrap();
        Settings::save_preferences(&data, &before, &after).unwrap();
        assert!(fs::read_to_string(data.file(FILE)).unwrap().ends_with("'TRUE'\nscale = 125 # eyes\nmute = true\n"));
        assert_eq!(Settings::load(&data).unwrap().preferences, after);
    }
}
