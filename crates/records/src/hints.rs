//! Settling on a variant from what the file says and what the user says.

use visavis_rules::{Fouls, Kind, Opening, OptionError, Options, Variant};

use crate::{RecordFault, Unsupported, rule::Rule};

/// `--game` and its options. They fill in what a file leaves open, and overrule its rule of five in a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    pub game: Option<Kind>,
    pub options: Options,
}

impl Hints {
    /// The game that is named, or the plainest one that the options fit.
    pub(crate) fn kind(&self) -> Option<Kind> {
        let Options { size, exact_five, opening, fouls, .. } = self.options;
        let renju = fouls.is_some() || matches!(opening, Some(Opening::Rif | Opening::Taraguchi10));
        let gomoku = size.is_some() || exact_five || opening.is_some();
        self.game.or(renju.then_some(Kind::Renju)).or(gomoku.then_some(Kind::Gomoku))
    }

    pub(crate) fn variant(&self, rule: Rule) -> Result<Variant, RecordFault> {
        let kind = match (rule.kind, self.game) {
            (found, _) if found.facts().has_chance => return Err(Unsupported::Game(found.to_string()).into()),
            (Kind::Gomoku, None) => self.kind().unwrap_or(Kind::Gomoku),
            (Kind::Gomoku | Kind::Renju, Some(wanted @ (Kind::Gomoku | Kind::Renju))) => wanted,
            (found, Some(wanted)) if found != wanted => return Err(RecordFault::WrongGame { found, wanted }),
            (found, _) => found,
        };
        let size = rule.options.size;
        if let Some((found, wanted)) = size.zip(self.options.size).filter(|(found, wanted)| found != wanted) {
            return Err(RecordFault::WrongSize { found, wanted });
        }
        let stated = if kind == rule.kind { rule.options } else { Options::default() };
        // Other programs' Renju starts anywhere, and may end in a foul.
        let renju = kind == Kind::Renju;
        let options = Options {
            size: size.or(self.options.size),
            exact_five: self.options.exact_five || stated.exact_five,
            opening: self.options.opening.or(stated.opening).or(renju.then_some(Opening::Free)),
            fouls: self.options.fouls.or(stated.fouls).or(renju.then_some(Fouls::Lose)),
            solo: self.options.solo,
        };
        Variant::new(kind, options).map_err(|error| match (error, size) {
            (OptionError::SizeOutOfRange(_) | OptionError::FixedSize(_), Some(size)) => {
                Unsupported::BoardSize(size.to_string()).into()
            }
            _ => error.into(),
        })
    }
}
