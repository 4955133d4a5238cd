//! The JSON that scripts and the overlay read. Fields may be added, and are never renamed or removed.
//!
//! Each type is made from what it describes, and is then only good for serializing.

mod events;
mod line;
mod lobby;
mod lobby_items;
mod overlay;
mod position;
mod tournament_items;

use std::fmt::Display;

pub use events::EventLines;
pub use line::JsonLine;
pub use overlay::OverlayScene;
pub use position::{GameResult, Position, ThrowScores};
use serde::{Serialize, Serializer};

fn word(value: Option<impl Display>) -> Option<String> {
    value.map(|value| value.to_string())
}

/// An object whose keys are data, in their order.
#[derive(Clone, Debug)]
struct Object<T>(Vec<(String, T)>);

impl<K: Display, T> FromIterator<(K, T)> for Object<T> {
    fn from_iter<I: IntoIterator<Item = (K, T)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(key, value)| (key.to_string(), value)).collect())
    }
}

impl<T: Serialize> Serialize for Object<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
