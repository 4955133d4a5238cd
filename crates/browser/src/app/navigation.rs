//! The way from a link, a reload or a button to a game, and back.

use serde::{Deserialize, Serialize};
use visavis_i18n::{Explain, t};
use visavis_protocol::{
    Confirmation, Denial, FromLobby, GuestSeat, InviteError, NetError, Purpose, RoomCode, Secret, Target,
};
use visavis_session::{
    BoardPurpose, Change, Command, Computer, Event, Goal, Holder, LobbyCommand, Problem, RecordName,
};
use visavis_table::{Name, PublicKey, Setup, Timestamp};

use super::App;
use crate::{
    Effect, action,
    state::{Doorstep, State},
};

/// What a reload comes back to. The next version of the page reads it too, so new variants go at the end.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Place {
    /// Whatever the address says.
    Start,
    /// The first screen or the lobby, whatever the address says.
    Home,
    Match(String),
    /// A room that waits for its guest, with the lobby behind it.
    Room(Setup, Name, RoomCode, Secret),
    Watching,
    /// A match with the lobby behind it.
    LobbyMatch(String),
}

/// What a record is being read for.
pub(super) enum Loading {
    Resume(RecordName),
    Download(RecordName),
}

impl Loading {
    fn record(&self) -> &str {
        let (Self::Resume(name) | Self::Download(name)) = self;
        name.as_str()
    }
}

impl App {
    pub(super) fn arrive(&mut self, fragment: &str, place: Place, now: Timestamp) {
        self.place = place.clone();
        let target = (!fragment.is_empty()).then(|| format!("#{fragment}").parse::<Target>());
        self.link = target.clone().and_then(|target| target.ok()?.invite().cloned());
        match (place, target) {
            (Place::Match(name), _) => self.load(Loading::Resume(RecordName::from_stem(&name))),
            (Place::LobbyMatch(name), _) => self.enter_lobby(Some(Goal::Resume(RecordName::from_stem(&name))), now),
            (Place::Room(setup, name, code, watch), _) => {
                self.enter_lobby(Some(Goal::Reopen(name, setup, code, watch)), now);
            }
            (Place::Watching, _) if self.link.is_some() => self.accept(Purpose::Watch, now),
            (Place::Home, _) | (_, None) => self.go_home(now),
            _ if self.link.is_some() => self.look(now),
            (_, Some(Err(error @ (InviteError::Mistyped | InviteError::Newer)))) => {
                self.state.warn(error.explain(self.words()))
            }
            (_, Some(_)) => self.state.warn(InviteError::Truncated.explain(self.words())),
        }
    }

    /// Leaves whatever was going on. With a key, no other may answer.
    fn begin(&mut self, goal: Goal, key: Option<PublicKey>, now: Timestamp) {
        self.driver.begin(goal, key, now);
        self.state = State::default();
    }

    fn move_to(&mut self, place: Place) {
        if self.place != place {
            self.effects.push_back(Effect::Place(action::to_text(&place)));
            self.place = place;
        }
    }

    pub(super) fn look(&mut self, now: Timestamp) {
        if let Some(invite) = self.link.clone() {
            self.move_to(Place::Start);
            self.begin(Goal::Look(invite.secret), Some(invite.key), now);
            self.state.doorstep = Some(Doorstep { invite, preview: None });
        }
    }

    pub(super) fn accept(&mut self, purpose: Purpose, now: Timestamp) {
        let (Some(invite), Some(name)) = (self.link.clone(), self.settings.name.clone()) else {
            return self.look(now);
        };
        self.driver.begin(Goal::Guest(name, purpose, Some(invite.secret)), Some(invite.key), now);
        self.state.doorstep.get_or_insert(Doorstep { invite, preview: None });
        if purpose == Purpose::Watch {
            self.move_to(Place::Watching);
        }
    }

    /// To the lobby if there is one, and the player has a name.
    pub(super) fn go_home(&mut self, now: Timestamp) {
        self.driver.leave(now);
        self.state = State::default();
        self.move_to(Place::Home);
        self.enter_lobby(None, now);
    }

    fn enter_lobby(&mut self, board: Option<Goal>, now: Timestamp) {
        if self.is_relay
            && let Some(name) = self.settings.name.clone()
        {
            self.begin(Goal::Lobby(name, board.map(Box::new)), None, now);
            self.driver.handle_command(Command::Lobby(LobbyCommand::KeepChat), now);
        }
    }

    pub(super) fn leave(&mut self, now: Timestamp) {
        self.state.dialog = None;
        if self.state.replay.take().is_some() {
            return;
        }
        if self.state.situation.lobby.as_ref().is_some_and(|lobby| lobby.board_visit.is_some()) {
            self.driver.handle_command(Command::Lobby(LobbyCommand::ComeBack), now);
        } else {
            self.go_home(now);
        }
    }

    pub(super) fn play_computer(&mut self, setup: Setup, level: u8, now: Timestamp) {
        let words = self.words();
        let me = self.settings.name.clone().map_or_else(|| t!(words, "first-player").parse(), Ok);
        let (Ok(me), Ok(other)) = (me, t!(words, "computer-name", level = level).parse()) else { return };
        // A tournament calls its players only in the lobby.
        if self.state.situation.lobby.as_ref().is_some_and(|lobby| lobby.is_in_tournament()) {
            return self.driver.handle_command(Command::Lobby(LobbyCommand::Practice(setup, level, other)), now);
        }
        self.begin(Goal::Local(setup, [me, other], Some(Computer::Level(level))), None, now);
    }

    /// Stops without giving anything up. The first screen offers to carry on.
    pub(super) fn suspend(&mut self, cause: String) {
        self.driver.abandon();
        self.shelf().take_unwritten();
        self.effects.clear();
        self.state = State::default();
        self.state.warn(cause);
        self.is_stale = true;
    }

    pub(super) fn load(&mut self, loading: Loading) {
        self.effects.push_back(Effect::Load(loading.record().to_owned()));
        self.loading = Some(loading);
    }

    /// A record that was asked for. It is empty if this browser does not have it.
    pub fn handle_loaded(&mut self, record: &str, bytes: Vec<u8>, now: Timestamp) {
        let (words, name) = (self.words(), RecordName::from_stem(record));
        match self.loading.take_if(|loading| loading.record() == record) {
            None if self.driver.awaits_record(&name) => self.driver.handle_record(&name, &bytes, now),
            None => {}
            Some(_) if bytes.is_empty() => {
                self.go_home(now);
                self.state.warn(t!(words, "page-game-gone"));
            }
            Some(Loading::Download(name)) => self.offer_file(name.as_str(), bytes),
            Some(Loading::Resume(name)) if self.driver.is_in_lobby() => self.enter_lobby(Some(Goal::Resume(name)), now),
            Some(Loading::Resume(name)) => {
                self.begin(Goal::Resume(name.clone()), None, now);
                self.driver.handle_record(&name, &bytes, now);
            }
        }
        self.is_stale = true;
        self.handle_time(now);
    }

    pub(super) fn offer_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.effects.push_back(Effect::Download { name: format!("{name}.visavis"), bytes });
    }

    /// Keeps the place and the settings in step with what happens.
    pub(super) fn follow(&mut self, event: &Event, now: Timestamp) {
        match event {
            Event::Match(Change::Started, view) if view.holder != Holder::Spectator => {
                let holder = if view.is_against_computer() { Holder::Computer } else { view.holder };
                let name = RecordName::new(view.id, holder).as_str().to_owned();
                self.effects.push_back(Effect::Claim(name.clone()));
                self.move_to(if self.driver.is_in_lobby() { Place::LobbyMatch(name) } else { Place::Match(name) });
            }
            Event::Hosting(invitation) if self.state.situation.view.is_none() => {
                if let (Some(lobby), Some(code)) = (&self.state.situation.lobby, invitation.code)
                    && let Some(BoardPurpose::Hosting(setup)) = lobby.board_visit
                {
                    self.move_to(Place::Room(setup, lobby.me.name.clone(), code, invitation.watch.secret));
                }
            }
            Event::BoardVisit(None) => self.move_to(Place::Home),
            Event::Lobby(FromLobby::Greeted) => self.deliver_unlisted(now),
            Event::Lobby(FromLobby::Confirmed(
                Confirmation::Renamed(name) | Confirmation::Registered(name) | Confirmation::LoggedIn(name),
            )) => {
                self.settings.name = Some(name.clone());
                self.settings.save(self.shelf());
            }
            Event::Closed(Some(Problem::Net(NetError::Version(_)))) => {
                self.state = State::default();
                self.is_outdated = true;
            }
            Event::Closed(Some(problem)) => self.show_failure(problem),
            Event::Closed(None) => {
                let preview = self.state.doorstep.as_ref().and_then(|doorstep| doorstep.preview.as_ref());
                if preview.is_some_and(|preview| preview.seat == GuestSeat::Yours) && self.settings.name.is_some() {
                    self.accept(Purpose::Join, now);
                }
            }
            _ => {}
        }
    }

    /// A slow game that the lobby does not list has ended, or is an account's that has been left.
    fn deliver_unlisted(&mut self, now: Timestamp) {
        let listed = self.state.situation.lobby.iter().flat_map(|lobby| &lobby.games);
        let listed: Vec<RecordName> = listed.map(|game| RecordName::new(game.id, Holder::Seat(game.seat))).collect();
        for listing in self.shelf().listings() {
            if !listing.is_settled && listing.summary.setup.is_slow() && !listed.contains(&listing.name) {
                self.driver.deliver(listing.name, now);
            }
        }
    }

    fn show_failure(&mut self, problem: &Problem) {
        let words = self.words();
        let mut doorstep = self.state.doorstep.take();
        // With a name that is taken, the player can simply try another.
        if *problem != Denial::NameTaken.into()
            && let Some(doorstep) = &mut doorstep
        {
            doorstep.preview = None;
        }
        self.state = State { doorstep, ..State::default() };
        self.state.warn(match problem {
            Problem::Net(NetError::NoAnswer) if self.is_relay => t!(words, "page-relay-silent"),
            Problem::Net(NetError::NoAnswer) => t!(words, "page-host-silent"),
            Problem::Denied(Denial::NoSuchRoom) => t!(words, "page-room-gone"),
            Problem::Denied(Denial::NameTaken) => t!(words, "page-name-taken"),
            Problem::SeatTaken => t!(words, "page-other-tab"),
            problem => problem.explain(words),
        });
    }
}
