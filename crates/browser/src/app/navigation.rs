//! The way from a link, a reload or a button to a game, and back.

use rand::RngExt;
use serde::{Deserialize, Serialize};
use visavis_i18n::{Explain, t};
use visavis_protocol::{Confirmation, Denial, FromLobby, GuestSeat, InviteError, NetError, Purpose, Target};
use visavis_session::{
    Change, Command, Event, Holder, LobbyCommand, LobbyTrip, Local, Problem, RecordName, RelayTask, Route,
};
use visavis_table::{Name, Setup, Timestamp};

use super::App;
use crate::{
    Effect, action,
    driver::Visit,
    state::{Doorstep, State},
};

/// What a reload comes back to.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Place {
    /// Whatever the address says.
    Start,
    /// The first screen or the lobby, whatever the address says.
    Home,
    Match(String),
    /// A room that waits for its guest, with the seed of its code.
    Room(Setup, Name, [u8; 32]),
    Watching,
    /// A tournament's game, to which the lobby leads back, since the next round needs it.
    Round(String),
}

/// What a record is being read for.
pub(super) enum Loading {
    Resume(RecordName),
    /// The host has said that this key has the seat.
    OwnSeat(RecordName),
    Download(RecordName),
    /// The lobby leads back to this game.
    Trip(RecordName),
}

impl Loading {
    fn record(&self) -> &str {
        let (Self::Resume(name) | Self::OwnSeat(name) | Self::Download(name) | Self::Trip(name)) = self;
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
            (Place::Room(setup, name, seed), _) => {
                let visit = Visit::for_task(RelayTask::Host(setup), name, None, seed, &mut self.driver.browser);
                self.begin(visit, now);
            }
            (Place::Watching, _) if self.link.is_some() => self.accept(Purpose::Watch, now),
            (Place::Home | Place::Round(_), _) | (_, None) => self.go_home(now),
            _ if self.link.is_some() => self.look(now),
            (_, Some(Err(error @ (InviteError::Mistyped | InviteError::Newer)))) => {
                self.state.warn(error.explain(self.words()))
            }
            (_, Some(_)) => self.state.warn(InviteError::Truncated.explain(self.words())),
        }
    }

    /// Leaves whatever was going on.
    fn begin(&mut self, visit: Visit, now: Timestamp) {
        self.driver.begin(visit, now);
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
            self.begin(Visit::look(&invite), now);
            self.state.doorstep = Some(Doorstep { invite, preview: None });
        }
    }

    pub(super) fn accept(&mut self, purpose: Purpose, now: Timestamp) {
        let (Some(invite), Some(name)) = (self.link.clone(), self.settings.name.clone()) else {
            return self.look(now);
        };
        let task = RelayTask::Follow(purpose, invite.secret);
        let visit = Visit::for_task(task, name, Some(invite.key), [0; 32], &mut self.driver.browser);
        self.driver.begin(visit, now);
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
        if let Some(name) = self.settings.name.clone().filter(|_| self.is_relay) {
            self.begin(Visit::lobby(name, &self.driver.browser), now);
            self.driver.handle_command(Command::Lobby(LobbyCommand::KeepChat), now);
        }
    }

    pub(super) fn leave(&mut self, now: Timestamp) {
        self.state.dialog = None;
        if self.state.replay.take().is_some() {
            return;
        }
        if self.state.situation.lobby.as_ref().is_some_and(|lobby| lobby.outing.is_some()) {
            self.driver.handle_command(Command::Lobby(LobbyCommand::ComeBack), now);
        } else {
            self.go_home(now);
        }
    }

    pub(super) fn play_computer(&mut self, setup: Setup, level: u8, now: Timestamp) {
        let words = self.words();
        let me = self.settings.name.clone().map_or_else(|| t!(words, "first-player").parse(), Ok);
        let (Ok(me), Ok(other)) = (me, t!(words, "computer-name", level = level).parse()) else { return };
        match Visit::versus(setup, level, [me, other], &mut self.driver.browser, now) {
            Ok(visit) => self.begin(visit, now),
            Err(problem) => self.state.warn(problem.explain(words)),
        }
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
        let words = self.words();
        match self.loading.take_if(|loading| loading.record() == record) {
            None => {}
            Some(Loading::Trip(name)) => self.driver.return_to(&name, &bytes, now),
            Some(Loading::OwnSeat(_)) if bytes.is_empty() => self.state.warn(Denial::InviteUsed.explain(words)),
            Some(_) if bytes.is_empty() => {
                self.go_home(now);
                self.state.warn(t!(words, "page-game-gone"));
            }
            Some(Loading::Download(name)) => self.offer_file(name.as_str(), bytes),
            Some(Loading::Resume(name) | Loading::OwnSeat(name)) => {
                if let Err(problem) = self.resume(&name, &bytes, now) {
                    self.state.warn(problem.explain(words));
                }
            }
        }
        self.is_stale = true;
        self.handle_time(now);
    }

    pub(super) fn offer_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.effects.push_back(Effect::Download { name: format!("{name}.visavis"), bytes });
    }

    fn resume(&mut self, name: &RecordName, bytes: &[u8], now: Timestamp) -> Result<(), Problem> {
        let browser = &mut self.driver.browser;
        let saved = browser.shelf.open(name, bytes)?;
        let visit = match (name.holder(), browser.shelf.side_file(name).map(|side_file| side_file.route)) {
            (Holder::Seat(seat), route) => Visit::resume(seat, saved, route, browser),
            (Holder::Computer, Some(Route::Computer(computer))) => {
                let store = Box::new(browser.shelf.clone());
                Visit::local(Local::resume(
                    browser.identity.clone(),
                    store,
                    saved,
                    Some(computer),
                    browser.rng.random(),
                ))
            }
            _ => return Err(Problem::NothingToResume),
        };
        self.begin(visit, now);
        Ok(())
    }

    /// Keeps the place and the settings in step with what happens.
    pub(super) fn follow(&mut self, event: &Event, now: Timestamp) {
        match event {
            Event::Match(Change::Started, view) if view.holder != Holder::Spectator => {
                let holder = if view.is_against_computer() { Holder::Computer } else { view.holder };
                let name = RecordName::new(view.id, holder).as_str().to_owned();
                self.effects.push_back(Effect::Claim(name.clone()));
                let is_round = self.state.situation.tournament_at_board().is_some() && !view.is_slow();
                self.move_to(if is_round { Place::Round(name) } else { Place::Match(name) });
            }
            Event::Outing(Some(LobbyTrip::Hosting(setup))) => {
                if let Some(lobby) = &self.state.situation.lobby {
                    self.move_to(Place::Room(*setup, lobby.me.name.clone(), self.driver.browser.room_seed));
                }
            }
            Event::Outing(_) => self.move_to(Place::Home),
            Event::Lobby(FromLobby::Confirmed(
                Confirmation::Renamed(name) | Confirmation::Registered(name) | Confirmation::LoggedIn(name),
            )) => {
                self.settings.name = Some(name.clone());
                self.settings.save(self.shelf());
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

    fn show_failure(&mut self, problem: &Problem) {
        let words = self.words();
        let mut doorstep = self.state.doorstep.take();
        // With a name that is taken, the player can simply try another.
        if let Some(doorstep) = doorstep.as_mut().filter(|_| *problem != Denial::NameTaken.into()) {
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
