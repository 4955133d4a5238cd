//! Each screen's address, what a reload comes back to, and the browser's Back button.

use data_encoding::HEXLOWER_PERMISSIVE;
use serde::{Deserialize, Serialize};
use visavis_analysis::learn::LearnPlace;
use visavis_protocol::{Invite, InviteError, RoomCode, Secret, Target};
use visavis_table::{Digest, MatchId, Name, Setup, Timestamp};
use visavis_view::{
    game::GameAction,
    lobby::{LobbyAction, LobbyModel},
};

use super::App;
use crate::{
    Effect, HistoryEntry,
    action::{self, Action, Form},
};

/// After the address of a game.
const REVIEW: &str = "/review";

/// What the player has set out for.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Screen {
    /// The first screen, or the lobby.
    #[default]
    Home,
    /// The link's terms, or the wait behind it.
    Invite,
    /// The link's game.
    Watching,
    Match(String),
    /// This and the rest have the lobby behind them.
    LobbyMatch(String),
    Room(Setup, Name, RoomCode, Secret),
    LobbyWatching(Secret),
}

/// What is looked at over the first screen or the lobby.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Lookback {
    MyGames,
    /// One of them.
    Record(String),
    /// One from the lobby's lists.
    PastGame(MatchId),
}

/// What a reload comes back to. The next version of the page falls back on the address if it cannot read this.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Place {
    pub screen: Screen,
    pub lookback: Option<Lookback>,
    /// The address of the lobby's tab.
    pub tab: String,
    /// Whether the game is on the analysis board.
    pub is_reviewed: bool,
    pub learning: Option<LearnPlace>,
    /// The invite that has led here.
    pub link: Option<Invite>,
    /// Whether that is the link of a line, which can be joined again after the game.
    pub is_from_line: bool,
}

impl Place {
    pub(super) fn at(address: &str, is_relay: bool) -> Result<Self, InviteError> {
        let mut place = Self { is_reviewed: address.ends_with(REVIEW), ..Self::default() };
        let address = address.trim_end_matches(REVIEW);
        match address.split_once('/').unwrap_or((address, "")) {
            _ if LobbyModel::is_address(address) => address.clone_into(&mut place.tab),
            ("watching", "") => {}
            ("learn", game) => place.learning = Some(game.parse().map_or(LearnPlace::Daily, LearnPlace::Overview)),
            ("games", "") => place.lookback = Some(Lookback::MyGames),
            ("games", name) => place.lookback = Some(Lookback::Record(name.to_owned())),
            ("game", name) if is_relay => place.screen = Screen::LobbyMatch(name.to_owned()),
            ("game", name) => place.screen = Screen::Match(name.to_owned()),
            ("past", id) => {
                let id = HEXLOWER_PERMISSIVE.decode(id.as_bytes()).ok().and_then(|bytes| bytes.try_into().ok());
                place.lookback = Some(Lookback::PastGame(Digest(id.ok_or(InviteError::Mistyped)?)));
            }
            _ => match format!("#{address}").parse() {
                Ok(Target::Invite(invite)) => (place.screen, place.link) = (Screen::Invite, Some(invite)),
                Err(error @ (InviteError::Mistyped | InviteError::Newer)) => return Err(error),
                _ => return Err(InviteError::Truncated),
            },
        }
        Ok(place)
    }
}

impl App {
    /// The browser's Back button: closes what is open, or goes up one screen.
    pub fn handle_back(&mut self, now: Timestamp) {
        match self.way_back(now) {
            Some(action) => self.act(action, &Form(&[]), false, now),
            None => self.state.lobby.go_up(),
        }
        // The browser has moved, even if the page has not.
        self.located = None;
        self.actions += 1;
        self.is_stale = true;
        self.handle_time(now);
    }

    fn way_back(&self, now: Timestamp) -> Option<Action> {
        let state = &self.state;
        Some(if state.dialog.is_some() {
            Action::Close
        } else if state.game.question().is_some() {
            GameAction::Close.into()
        } else if state.lobby.has_dialog() {
            LobbyAction::Close.into()
        } else if let Some(panel) = state.panel {
            Action::Toggle(panel)
        } else if state.study.is_some() {
            Action::Leave
        } else if let Some(cx) = self.game_context(now) {
            cx.leave_control().action.into()
        } else if self.has_set_out() || state.games_listed.is_some() {
            Action::Leave
        } else {
            return None;
        })
    }

    /// Whether the player is at a board, or on the way to one.
    fn has_set_out(&self) -> bool {
        !matches!(self.screen, Screen::Home | Screen::Invite)
            || self.state.is_waiting()
            || self.state.view().is_some()
            || self.awaited_lookback.is_some()
    }

    fn lookback(&self) -> Option<Lookback> {
        match (&self.awaited_lookback, &self.state.replay) {
            (Some(awaited), _) => Some(awaited.clone()),
            (None, Some(view)) => Some(match view.record.as_ref().and_then(|path| path.to_str()) {
                Some(name) => Lookback::Record(name.to_owned()),
                None => Lookback::PastGame(view.id),
            }),
            (None, None) => self.state.games_listed.and(Some(Lookback::MyGames)),
        }
    }

    pub(super) fn place(&self) -> Place {
        Place {
            screen: self.screen.clone(),
            lookback: self.lookback(),
            tab: self.state.lobby.address(),
            is_reviewed: (self.state.study.is_some() && !self.is_learning()) || self.wants_study,
            learning: self.state.learning.filter(|_| self.is_learning()),
            link: self.link.clone(),
            is_from_line: self.is_from_line,
        }
    }

    /// Tells the browser, if anything has changed.
    pub(super) fn locate(&mut self) {
        let (state, place) = (&self.state, self.place());
        let fragment = |invite: &Invite| invite.to_string().trim_start_matches("visavis://").to_owned();
        let address = match (&place.lookback, &place.screen) {
            (Some(Lookback::MyGames), _) => "games".to_owned(),
            (Some(Lookback::Record(name)), _) => format!("games/{name}"),
            (Some(Lookback::PastGame(id)), _) => format!("past/{id}"),
            (None, Screen::Home) => place.tab.clone(),
            (None, Screen::Invite | Screen::Watching) => place.link.as_ref().map(fragment).unwrap_or_default(),
            (None, Screen::Match(name) | Screen::LobbyMatch(name)) => format!("game/{name}"),
            // A host who sends the address sends the invite.
            (None, Screen::Room(..)) => {
                state.situation.invitation.as_ref().map(|it| fragment(&it.join)).unwrap_or_default()
            }
            (None, Screen::LobbyWatching(_)) => "watching".to_owned(),
        };
        let address = match place.learning {
            Some(LearnPlace::BeforeGame(..)) => address,
            Some(learning) => learning.kind().map_or("learn/daily".to_owned(), |kind| format!("learn/{kind}")),
            None if place.is_reviewed => address + REVIEW,
            None => address,
        };
        // Under an exercise lies its overview.
        let learning_depth = match place.learning {
            None => 0,
            Some(LearnPlace::Overview(_) | LearnPlace::BeforeGame(..) | LearnPlace::Daily) => 1,
            Some(_) => 2,
        };
        let has_dialog = state.dialog.is_some() || state.game.question().is_some() || state.lobby.has_dialog();
        let layers =
            [state.games_listed.is_some(), self.has_set_out(), place.is_reviewed, state.panel.is_some(), has_dialog];
        let depth = state.lobby.depth() + learning_depth + layers.into_iter().filter(|is_open| *is_open).count();
        let entry = HistoryEntry { address, place: action::to_text(&place), depth };
        if self.located.as_ref() != Some(&entry) {
            self.ready.push_back(Effect::Locate(self.located.insert(entry).clone()));
        }
    }
}
