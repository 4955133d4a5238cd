//! What a worker that does nothing but search is asked.

use std::time::Duration;

use rand::{SeedableRng, rngs::StdRng};
use serde::{Deserialize, Serialize};
use visavis_analysis::{Finding, Search, SearchNews, findings, learn::provable_mistakes};
use visavis_bots::{Level, Limit};
use visavis_session::Record;
use visavis_table::{MatchId, Millis, decode, encode};
use visavis_view::PositionCode;

use super::GameCopy;

/// Fewer than the window takes, since a phone is slower and has a battery.
const LOOKS: usize = 5;

#[derive(Debug, Serialize, Deserialize)]
pub enum ComputerJob {
    /// It answers with the first two fields and its move.
    Move {
        id: MatchId,
        entries: u32,
        record: Vec<u8>,
        level: u8,
        time: Millis,
        seed: [u8; 32],
    },
    Review(GameCopy),
    Search(GameCopy, Search, [u8; 32]),
    /// Which of these positions make puzzles.
    Mistakes(Vec<PositionCode>),
}

/// What all but the first send to the desk.
#[derive(Serialize, Deserialize)]
pub(super) enum JobNews {
    Finding(usize, Option<Finding>),
    Search(Search, SearchNews),
    Progress(String),
}

impl ComputerJob {
    /// Blocks until the encoded job is done. None if it makes no sense.
    pub fn run(bytes: &[u8], mut post: impl FnMut(Vec<u8>)) -> Option<()> {
        let limit = Limit::none();
        match decode(bytes)? {
            Self::Move { id, entries, record, level, time, seed } => {
                let (table, limit) =
                    (Record::parse(&record).ok()?.table, limit.within(Duration::from_millis(time.into())));
                let choice =
                    visavis_bots::choose(table.game(), Level::new(level)?, &limit, &mut StdRng::from_seed(seed));
                post(encode(&(id, entries, choice)));
            }
            Self::Review(game) => {
                for (position, finding) in findings(&game.study()?, &limit) {
                    post(encode(&JobNews::Finding(position, finding)));
                }
            }
            Self::Mistakes(codes) => {
                let entries = provable_mistakes(&Vec::from_iter(codes.iter().filter_map(PositionCode::game)));
                post(encode(&JobNews::Progress(entries.iter().map(|entry| format!("{entry}\n")).collect())));
            }
            Self::Search(game, search, seed) => {
                search.run(&game.study()?, &limit, LOOKS, seed, |news| {
                    post(encode(&JobNews::Search(search.clone(), news)))
                });
            }
        }
        Some(())
    }
}
