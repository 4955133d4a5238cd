//! What schema 3 keeps of a tournament beside its [layout](super::layout). These fields never change either.

use serde::{Deserialize, Serialize};
use visavis_protocol::TieBreak;

use super::layout::Stored;
use crate::{tournament::Tournament, wall_time::WallTime};

#[derive(Serialize, Deserialize)]
pub(super) struct TournamentAdditions {
    title: Option<String>,
    #[serde(with = "Stored")]
    tie_break: Option<TieBreak>,
    began_at: Option<WallTime>,
    has_first_tie_breaks: bool,
    is_bye_unclaimed: bool,
    /// Of every board, in order of round.
    final_scores: Vec<Option<[u16; 2]>>,
}

impl TournamentAdditions {
    pub(super) fn of(tournament: &Tournament) -> Self {
        Self {
            title: tournament.title.as_ref().map(|title| title.as_str().to_owned()),
            tie_break: tournament.terms.tie_break,
            began_at: tournament.began_at,
            has_first_tie_breaks: tournament.has_first_tie_breaks,
            is_bye_unclaimed: tournament.unclaimed_bye().is_some(),
            final_scores: tournament.rounds.iter().flat_map(|it| &it.boards).map(|board| board.final_score).collect(),
        }
    }

    /// A row without additions was last written under schema 2.
    pub(super) fn restore(additions: Option<Self>, tournament: &mut Tournament) {
        let Some(additions) = additions else {
            tournament.has_first_tie_breaks = tournament.is_finished();
            return;
        };
        tournament.title = additions.title.and_then(|title| title.parse().ok());
        tournament.terms.tie_break = additions.tie_break;
        tournament.began_at = additions.began_at;
        tournament.has_first_tie_breaks = additions.has_first_tie_breaks;
        if let Some(round) = tournament.rounds.last_mut() {
            round.is_bye_unclaimed = additions.is_bye_unclaimed;
        }
        let boards = tournament.rounds.iter_mut().flat_map(|round| &mut round.boards);
        boards.zip(additions.final_scores).for_each(|(board, score)| board.final_score = score);
    }
}
