//! The saved matches as the list holds them, and the search through them.

use visavis_cli::{IndexedGame, Preferences, Standing, Summary};
use visavis_rules::Kind;
use visavis_session::Holder;
use visavis_table::{Name, PublicKey, Seat, Timestamp};

use crate::words::{self, Words};

/// How a match has gone for the player.
#[derive(Clone, Copy, PartialEq)]
pub enum Fortune {
    Won,
    Drawn,
    Lost,
    Unfinished,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Opponent {
    Person(PublicKey),
    Level(u8),
    Engine(Name),
}

pub struct Listed {
    pub game: IndexedGame,
    /// All that its row says, in lower case.
    searched: String,
}

impl Listed {
    pub fn new(game: IndexedGame, preferences: &Preferences) -> Self {
        let mut listed = Self { game, searched: String::new() };
        if let Some(summary) = listed.summary() {
            let words = Words::new(preferences);
            let parts =
                [listed.title(summary, preferences), listed.result(summary, preferences), details(summary, words)];
            listed.searched = parts.join(" ").to_lowercase();
        }
        listed
    }

    pub fn summary(&self) -> Option<&Summary> {
        self.game.summary.as_ref().ok()
    }

    /// None for a game that was aborted, or that has ended without the player on one side.
    pub fn fortune(&self) -> Option<Fortune> {
        match (self.summary()?.standing, self.game.own_seat()) {
            (Standing::Unfinished | Standing::Awaits(_), _) => Some(Fortune::Unfinished),
            (Standing::Won(winner), Some(own)) => Some(if winner == own { Fortune::Won } else { Fortune::Lost }),
            (Standing::Drawn, Some(_)) => Some(Fortune::Drawn),
            _ => None,
        }
    }

    pub fn opponent(&self) -> Option<Opponent> {
        let summary = self.summary()?;
        let engine = (self.game.name.holder() == Holder::Computer).then(|| Opponent::Engine(summary.names[1].clone()));
        summary.opponent.map(Opponent::Person).or(summary.level.map(Opponent::Level)).or(engine)
    }

    pub fn opponents_name<'a>(&self, summary: &'a Summary, preferences: &'a Preferences) -> Option<&'a Name> {
        let name = &summary.names[self.game.own_seat()?.other().index()];
        Some(if summary.opponent.is_some() { preferences.opponent(name) } else { name })
    }

    pub fn awaits_player(&self) -> bool {
        self.summary().zip(self.game.own_seat()).is_some_and(|(summary, own)| summary.standing == Standing::Awaits(own))
    }

    pub fn can_be_continued(&self) -> bool {
        self.fortune() == Some(Fortune::Unfinished) && self.game.name.holder() != Holder::Spectator
    }

    /// The higher come first.
    pub fn rank(&self) -> (bool, Timestamp) {
        (self.awaits_player(), self.summary().map_or(Timestamp(u64::MAX), |summary| summary.created))
    }

    pub fn title(&self, summary: &Summary, preferences: &Preferences) -> String {
        let names = summary.names.each_ref().map(Name::as_str);
        Words::new(preferences).game_title(summary.setup.variant, names, self.opponents_name(summary, preferences))
    }

    pub fn result(&self, summary: &Summary, preferences: &Preferences) -> String {
        let words = Words::new(preferences);
        let name = |seat: Seat| summary.names[seat.index()].as_str();
        match (summary.standing, self.game.own_seat()) {
            (Standing::Won(winner), Some(own)) if winner == own => t!(words, "history-won"),
            (Standing::Won(_), Some(_)) => t!(words, "history-lost"),
            (Standing::Won(winner), None) => t!(words, "result-wins", name = name(winner)),
            (Standing::Drawn, _) => t!(words, "result-draw"),
            (Standing::Aborted, _) => t!(words, "result-aborted"),
            (Standing::Over(Some(points)), _) => t!(words, "stream-points", points = points),
            (Standing::Over(None), _) => t!(words, "result-over"),
            (Standing::Awaits(seat), Some(own)) if seat == own => t!(words, "your-move"),
            (Standing::Awaits(_), Some(_)) => t!(words, "games-their-move"),
            (Standing::Unfinished | Standing::Awaits(_), _) => t!(words, "history-unfinished"),
        }
    }
}

pub fn details(summary: &Summary, words: Words) -> String {
    format!("{} · {}", words::date(summary.created), words.setup_details(&summary.setup))
}

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub search: String,
    pub kind: Option<Kind>,
    pub fortune: Option<Fortune>,
    /// With their name.
    pub opponent: Option<(Opponent, String)>,
}

impl Filter {
    /// The indexes of the games that pass.
    pub fn apply(&self, games: &[Listed]) -> Vec<usize> {
        let search = self.search.to_lowercase();
        let passes = |game: &Listed| {
            self.kind.is_none_or(|kind| game.summary().is_some_and(|summary| summary.setup.variant.kind() == kind))
                && self.fortune.is_none_or(|fortune| game.fortune() == Some(fortune))
                && self.opponent.as_ref().is_none_or(|(opponent, _)| game.opponent().as_ref() == Some(opponent))
                && search.split_whitespace().all(|word| game.searched.contains(word))
        };
        (0..games.len()).filter(|index| passes(&games[*index])).collect()
    }
}
