//! Each tab's address, for the page's history.

use visavis_protocol::TournamentNumber;

use crate::lobby::{
    LobbyModel,
    action::{Tab, TournamentView},
};

impl Tab {
    fn address(self) -> String {
        match self {
            Self::Games => String::new(),
            Self::Mine => "running".to_owned(),
            Self::Tournaments => "tournaments".to_owned(),
            Self::Tournament(number, TournamentView::Standings) => format!("tournament/{number}"),
            Self::Tournament(number, TournamentView::Crosstable) => format!("tournament/{number}/crosstable"),
            Self::Tournament(number, TournamentView::Boards(None)) => format!("tournament/{number}/boards"),
            Self::Tournament(number, TournamentView::Boards(Some(round))) => {
                format!("tournament/{number}/boards/{round}")
            }
            Self::Ranking => "ranking".to_owned(),
            Self::History => "past".to_owned(),
            Self::Moderation => "moderation".to_owned(),
        }
    }

    fn at(address: &str) -> Option<Self> {
        let Some(rest) = address.strip_prefix("tournament/") else {
            let tabs = [Self::Games, Self::Mine, Self::Tournaments, Self::Ranking, Self::History, Self::Moderation];
            return tabs.into_iter().find(|tab| tab.address() == address);
        };
        let (number, view) = rest.split_once('/').unwrap_or((rest, ""));
        let view = match view {
            "" => TournamentView::Standings,
            "crosstable" => TournamentView::Crosstable,
            "boards" => TournamentView::Boards(None),
            _ => TournamentView::Boards(Some(view.strip_prefix("boards/")?.parse().ok()?)),
        };
        Some(Self::Tournament(TournamentNumber(number.parse().ok()?), view))
    }

    fn parent(self) -> Option<Self> {
        match self {
            Self::Games => None,
            Self::Tournament(..) => Some(Self::Tournaments),
            _ => Some(Self::Games),
        }
    }
}

impl LobbyModel {
    pub fn is_address(address: &str) -> bool {
        Tab::at(address).is_some()
    }

    /// Of the tab that is shown. The first has an empty one.
    pub fn address(&self) -> String {
        self.tab.address()
    }

    /// An unknown address gives the first tab.
    pub fn show_address(&mut self, address: &str) {
        self.show(Tab::at(address).unwrap_or_default());
    }

    /// How often [`Self::go_up`] does something.
    pub fn depth(&self) -> usize {
        std::iter::successors(self.tab.parent(), |tab| tab.parent()).count()
    }

    pub fn go_up(&mut self) {
        self.show(self.tab.parent().unwrap_or_default());
    }
}

#[test]
fn an_address_reads_back_and_knows_its_depth() {
    let mut lobby = LobbyModel::default();
    for (address, depth) in [("", 0), ("past", 1), ("tournament/7", 2), ("tournament/7/boards/2", 2)] {
        lobby.show_address(address);
        assert_eq!((lobby.address().as_str(), lobby.depth()), (address, depth));
    }
    assert!(["tournament/", "tournament/7/boards/x", "join/abc"].iter().all(|it| !LobbyModel::is_address(it)));
}
