use rand::rngs::StdRng;
use visavis_rules::{Game, Move};

use crate::{Analysis, Level, Limit};

pub(crate) fn choose(_: &Game, _: Level, _: &Limit, _: &mut StdRng) -> Option<Move> {
    None
}

pub(crate) fn analyze(_: &Game, _: &Limit) -> Option<Analysis> {
    None
}
