//! The computer's worker, which is fetched only when somebody plays it. See assets/page/thinker.js.

use std::time::Duration;

use rand::{SeedableRng, rngs::StdRng};
use visavis_bots::{Level, Limit};
use visavis_browser::Thought;
use visavis_session::Record;
use visavis_table::{decode, encode};
use wasm_bindgen::prelude::wasm_bindgen;

/// Answers an encoded [`Thought`].
#[wasm_bindgen]
pub fn think(question: &[u8]) -> Option<Vec<u8>> {
    let thought: Thought = decode(question)?;
    let limit = Limit::none().within(Duration::from_millis(thought.time.into()));
    let table = Record::parse(&thought.record).ok()?.table;
    let choice =
        visavis_bots::choose(table.game(), Level::new(thought.level)?, &limit, &mut StdRng::from_seed(thought.seed));
    Some(encode(&(thought.id, thought.entries, choice)))
}

fn main() {}
