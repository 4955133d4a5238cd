//! settings.toml. It may be edited by hand, so comments and unknown keys are kept.

use std::path::Path;

use toml_edit::{Document, DocumentMut};
use visavis_client::{Plan, StoreError, write_atomically};
use visavis_net::{RelayAddress, StunServer};
use visavis_table::Name;

use crate::{AppError, DataDir, text_file};

const FILE: &str = "settings.toml";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    pub name: Option<Name>,
    /// The one used last comes first.
    pub relays: Vec<RelayAddress>,
    /// None if the file does not say.
    pub stun: Option<Vec<StunServer>>,
}

impl Settings {
    pub fn load(data: &DataDir) -> Result<Self, AppError> {
        parse(&data.file(FILE)).map(|(settings, _)| settings)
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
        edit(data, |_, document| document["name"] = toml_edit::value(name.as_str()))
    }

    /// Remembers a relay with its key, as the one used last.
    pub fn save_relay(data: &DataDir, relay: &RelayAddress) -> Result<(), AppError> {
        edit(data, |settings, document| {
            let others = settings.relays.iter().filter(|known| known.place() != relay.place());
            let relays: toml_edit::Array = [relay].into_iter().chain(others).map(RelayAddress::to_string).collect();
            document["relays"] = toml_edit::value(relays);
        })
    }
}

/// Fails, and leaves the file alone, if it holds a mistake.
fn edit(data: &DataDir, change: impl FnOnce(&Settings, &mut DocumentMut)) -> Result<(), AppError> {
    let path = data.file(FILE);
    let (settings, document) = parse(&path)?;
    let mut document = document.into_mut();
    let is_new = document.is_empty();
    change(&settings, &mut document);
    if is_new {
        // So that whoever opens the file sees who gets asked.
        document["stun"] =
            toml_edit::value(StunServer::defaults().iter().map(StunServer::to_string).collect::<toml_edit::Array>());
    }
    Ok(write_atomically(&path, document.to_string().as_bytes(), true)
        .map_err(|error| StoreError::write(&path, &error))?)
}

fn parse(path: &Path) -> Result<(Settings, Document<String>), AppError> {
    let text = text_file::read(path)?;
    let bad = |span: Option<std::ops::Range<usize>>, cause: String| {
        let before = text.bytes().take(span.map_or(0, |span| span.start));
        AppError::BadLine { path: path.to_owned(), line: before.filter(|byte| *byte == b'\n').count() + 1, cause }
    };
    let document =
        Document::parse(text.clone()).map_err(|error| bad(error.span(), error.message().replace('\n', "; ")))?;
    let name = document.get("name").map(|item| match item.as_str().map(str::parse::<Name>) {
        Some(Ok(name)) => Ok(name),
        Some(Err(error)) => Err(bad(item.span(), format!("the name cannot be used: {error}"))),
        None => Err(bad(item.span(), "the name must be in quotes".to_owned())),
    });
    let relays = document.get("relays").map(|item| {
        parse_list(item).ok_or_else(|| bad(item.span(), "relays must be a list of \"HOST:PORT#KEY\"".to_owned()))
    });
    let stun = document.get("stun").map(|item| {
        parse_list(item).ok_or_else(|| bad(item.span(), "stun must be a list of \"HOST:PORT\", or []".to_owned()))
    });
    let settings =
        Settings { name: name.transpose()?, relays: relays.transpose()?.unwrap_or_default(), stun: stun.transpose()? };
    Ok((settings, document))
}

fn parse_list<T: std::str::FromStr>(item: &toml_edit::Item) -> Option<Vec<T>> {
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
        assert!(matches!(Settings::save_name(&data, &"Ada".parse().unwrap()), Err(AppError::BadLine { line: 2, .. })));
        assert_eq!(fs::read_to_string(data.file(FILE)).unwrap(), "\nname = 7");
    }
}
