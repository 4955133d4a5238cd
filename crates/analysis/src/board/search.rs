//! The searches that the analysis board asks its front end to run.

use rand::{SeedableRng, rngs::StdRng};
use serde::{Deserialize, Serialize};
use visavis_bots::{Level, Limit};
use visavis_protocol::ReviewLine;
use visavis_records::Record;
use visavis_rules::Move;

use super::CANDIDATES;
use crate::{HINT_TIME, Look, Review, Study, candidates, findings};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub(super) line: ReviewLine,
    pub(super) kind: SearchKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum SearchKind {
    Candidates,
    /// Whether the review would find fault with this move.
    Check(Move),
    /// The computer's move, at this level.
    Reply(u8),
}

#[derive(Serialize, Deserialize)]
pub enum SearchNews {
    Look(Look),
    /// No deeper look follows.
    LastLook,
    Checked(bool),
    Reply(Option<Move>),
}

impl Search {
    /// Blocks until it is done or `limit` is reached. It takes at most so many looks for candidates.
    pub fn run(&self, study: &Study, limit: &Limit, looks: usize, seed: [u8; 32], mut report: impl FnMut(SearchNews)) {
        let mut game = study.position(self.line.played as usize).clone();
        if self.line.tried.iter().any(|mv| game.play(*mv).is_err()) {
            return;
        }
        let last = match self.kind {
            SearchKind::Candidates => {
                candidates(game, CANDIDATES, limit.clone()).take(looks).for_each(|look| report(SearchNews::Look(look)));
                SearchNews::LastLook
            }
            SearchKind::Check(mv) => {
                let mut review = Review::new(Record::new(game, vec![mv]).into());
                for (position, finding) in findings(&review.study().clone(), limit) {
                    review.add(position, finding);
                }
                SearchNews::Checked(review.judgment(0).is_some_and(|judgment| judgment.severity.is_none()))
            }
            SearchKind::Reply(level) => {
                let (limit, mut rng) = (limit.within(HINT_TIME), StdRng::from_seed(seed));
                SearchNews::Reply(
                    Level::new(level).and_then(|level| visavis_bots::choose(&game, level, &limit, &mut rng)),
                )
            }
        };
        if !limit.is_reached() {
            report(last);
        }
    }
}
