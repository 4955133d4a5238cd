//! What a visitor is told about the club.

use visavis_protocol::{Club, FromLobby};
use visavis_session::LinkId;
use visavis_table::ChatText;

use super::Lobby;
use crate::{
    config::Config,
    mail::{LoadedState, Lookup, Shelved},
};

pub(super) struct About {
    name: Option<ChatText>,
    welcome: Option<ChatText>,
    pages: Option<String>,
}

impl About {
    pub(super) fn new(config: &Config, snapshot: &LoadedState) -> Self {
        let welcome = snapshot.shelves.welcome.clone();
        Self { name: config.name.clone(), welcome, pages: config.pages.clone() }
    }
}

impl Lobby {
    pub fn welcome(&self) -> Option<ChatText> {
        self.about.welcome.clone()
    }

    /// Tells a visitor what has waited for them: on a new link, and with another account.
    pub(super) fn introduce(&mut self, link: LinkId) {
        self.tell_club(link);
        self.tell_own_tournaments(link);
        self.tell_reports(link);
        self.fetch_letters(link);
        if let Some(player) = self.visitors.get(link).map(|visitor| visitor.who.player()) {
            self.tell_slow_challenges(link, &player);
            self.look_up(Lookup::Arrival(link, player));
        }
    }

    pub(super) fn tell_club(&mut self, link: LinkId) {
        if let Some(visitor) = self.visitors.get(link) {
            let About { name, welcome, pages } = &self.about;
            let may_moderate = self.moderators.include(&visitor.who);
            let club = Club {
                name: name.clone(),
                welcome: welcome.clone(),
                pages: pages.clone(),
                may_moderate,
                now: self.wall.0,
            };
            self.send(link, FromLobby::Club(club));
        }
    }

    pub(super) fn set_welcome(&mut self, welcome: Option<ChatText>) {
        self.out.shelve(Shelved::Welcome(welcome.clone()));
        self.about.welcome = welcome;
        for link in self.visitors.links() {
            self.tell_club(link);
        }
    }
}
