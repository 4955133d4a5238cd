//! The way from a link, a reload or a button to a game, and back.

use visavis_analysis::learn::LearnAction;
use visavis_i18n::{Explain, t};
use visavis_protocol::{Confirmation, Denial, FromLobby, GuestSeat, NetError, Purpose};
use visavis_session::{
    BoardPurpose, Change, Command, Computer, Event, Goal, Holder, LobbyCommand, Problem, Queued, RecordName, RelayTask,
    Situation,
};
use visavis_table::{PublicKey, Setup, Timestamp};
use visavis_view::Persona;

use super::{
    App,
    address::{Lookback, Place, Screen},
    records::{GAMES_A_PAGE, Reading, record_of},
};
use crate::{
    Effect,
    action::{AccountForm, Dialog},
    state::{Doorstep, State, leaves_watching_open},
};

impl App {
    pub(super) fn arrive(
        &mut self,
        Place { screen, lookback, tab, is_reviewed, learning, link, is_from_line }: Place,
        now: Timestamp,
    ) {
        (self.screen, self.link, self.is_from_line) = (screen.clone(), link, is_from_line);
        match (screen, self.settings.name.clone()) {
            (Screen::Invite, _) => self.look(now),
            (Screen::Watching, _) => self.accept(Purpose::Watch, now),
            (Screen::Match(name), _) | (Screen::LobbyMatch(name), None) => self.read(&name, Reading::Resume),
            (Screen::LobbyMatch(name), _) => self.enter_lobby(Some(Goal::Resume(RecordName::from_stem(&name))), now),
            (Screen::Room(setup, name, code, watch), _) => {
                self.enter_lobby(Some(Goal::Reopen(name, setup, code, watch)), now);
            }
            (Screen::LobbyWatching(room), Some(name)) => {
                self.enter_lobby(Some(Goal::AtRelay(name, RelayTask::WatchTicket(room))), now);
            }
            (Screen::Home | Screen::LobbyWatching(_), _) => self.go_home(now),
        }
        if self.is_relay {
            self.state.lobby.show_address(&tab);
        }
        self.wants_study = is_reviewed;
        if let Some(place) = learning {
            self.learn(LearnAction::Open(place), now);
        }
        match lookback {
            Some(Lookback::MyGames) => self.state.games_listed = Some(GAMES_A_PAGE),
            Some(Lookback::Record(name)) => self.look_back_at(name),
            past @ Some(Lookback::PastGame(_)) if self.is_relay => self.awaited_lookback = past,
            Some(Lookback::PastGame(_)) | None => {}
        }
    }

    pub(super) fn look_back_at(&mut self, record: String) {
        self.state.games_listed.get_or_insert(GAMES_A_PAGE);
        self.read(&record, Reading::Replay);
        self.awaited_lookback = Some(Lookback::Record(record));
    }

    /// Leaves whatever was going on. With a key, no other may answer.
    pub(super) fn begin(&mut self, goal: Goal, key: Option<PublicKey>, now: Timestamp) {
        self.driver.begin(goal, key, now);
        self.state = State::default();
    }

    pub(super) fn look(&mut self, now: Timestamp) {
        if let Some(invite) = self.link.clone() {
            self.screen = Screen::Invite;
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
            self.screen = Screen::Watching;
        }
    }

    /// To the lobby if there is one, and the player has a name.
    pub(super) fn go_home(&mut self, now: Timestamp) {
        self.driver.leave(now);
        self.state = State::default();
        (self.screen, self.awaited_lookback, self.parked) = (Screen::Home, None, None);
        (self.wants_study, self.is_from_line) = (false, false);
        self.enter_lobby(None, now);
    }

    pub(super) fn enter_lobby(&mut self, board: Option<Goal>, now: Timestamp) {
        if self.is_relay
            && let Some(name) = self.settings.name.clone()
        {
            let tab = self.state.lobby.address();
            self.begin(Goal::Lobby(name, board.map(Box::new)), None, now);
            self.state.lobby.show_address(&tab);
            self.driver.handle_command(Command::Lobby(LobbyCommand::KeepChat), now);
        }
    }

    /// The invite is shown again once the player has an account, or has thought better of it.
    pub(super) fn get_account(&mut self, now: Timestamp) {
        self.go_home(now);
        self.state.dialog = Some(Dialog::Account(AccountForm::Register));
        self.returns_to_invite = true;
    }

    pub(super) fn return_to_invite_if_due(&mut self, now: Timestamp) {
        if self.state.dialog.is_none() && std::mem::take(&mut self.returns_to_invite) {
            self.look(now);
        }
    }

    pub(super) fn watch_instead(&mut self, now: Timestamp) {
        match self.state.room_code {
            Some(code) => self.driver.handle_command(Command::Lobby(LobbyCommand::Go(RelayTask::Watch(code))), now),
            None => self.accept(Purpose::Watch, now),
        }
    }

    /// A browser has one place in a lobby, which goes to the tab that the player is looking at.
    pub(super) fn reenter(&mut self, now: Timestamp) {
        if let Some(place) = self.parked.take() {
            self.arrive(place, now);
            self.is_stale = true;
        }
    }

    /// Asks first, if that would give up a place in line.
    pub(super) fn ask_to_leave(&mut self, now: Timestamp) {
        if self.state.situation.is_in_line() && self.state.study.is_none() {
            self.state.dialog = Some(Dialog::LeaveLine);
        } else {
            self.leave(now);
        }
    }

    pub(super) fn leave(&mut self, now: Timestamp) {
        (self.state.dialog, self.state.panel, self.wants_study) = (None, None, false);
        if self.state.study.take().is_some()
            || self.state.replay.take().is_some()
            || self.awaited_lookback.take().is_some()
            || self.state.games_listed.take().is_some()
        {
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
        let (Ok(me), Some(other)) = (me, Persona::at(level).player_name(words)) else { return };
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
        self.readings.clear();
        self.awaited_lookback = None;
        self.state = State::default();
        self.state.warn(cause);
        self.is_stale = true;
    }

    /// Keeps the place and the settings in step with what happens.
    pub(super) fn follow(&mut self, event: &Event, now: Timestamp) {
        match event {
            Event::Match(change, view) if view.holder != Holder::Spectator && *change != Change::Detail => {
                let record = record_of(view);
                self.shelf().save_glance(&record, view);
                if *change == Change::Started {
                    // After a reload, the record alone does not say so.
                    if self.is_from_line && view.holder.seat().is_some() {
                        self.state.situation.queued = Some(Queued::Coming);
                    }
                    let name = record.as_str().to_owned();
                    self.effects.push_back(Effect::Claim(name.clone()));
                    self.screen =
                        if self.driver.is_in_lobby() { Screen::LobbyMatch(name) } else { Screen::Match(name) };
                }
            }
            Event::Match(Change::Started, _) if self.driver.is_in_lobby() => {
                if let Some(room) = self.state.watch_ticket.take().or(self.state.room_code.take().map(Into::into)) {
                    self.screen = Screen::LobbyWatching(room);
                }
            }
            Event::Queued(_) => self.is_from_line = !self.driver.is_in_lobby(),
            Event::Lobby(FromLobby::You(me)) => {
                self.settings.has_account = me.registered;
                self.settings.save(self.shelf());
            }
            Event::Lobby(FromLobby::WatchTicket(ticket)) => self.state.watch_ticket = Some(ticket.room),
            Event::Replay(_) | Event::Problem(_) if matches!(self.awaited_lookback, Some(Lookback::PastGame(_))) => {
                self.awaited_lookback = None;
            }
            Event::Hosting(invitation) if self.state.situation.view.is_none() => {
                if let (Some(lobby), Some(code)) = (&self.state.situation.lobby, invitation.code)
                    && let Some(BoardPurpose::Hosting(setup)) = lobby.board_visit
                {
                    self.screen = Screen::Room(setup, lobby.me.name.clone(), code, invitation.watch.secret);
                }
            }
            Event::BoardVisit(None) => self.screen = Screen::Home,
            Event::Lobby(FromLobby::Greeted) => {
                self.deliver_unlisted(now);
                if let Some(Lookback::PastGame(id)) = self.awaited_lookback {
                    self.driver.handle_command(Command::Lobby(LobbyCommand::Replay { id, save: false }), now);
                }
            }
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
            // The player is looking at this tab, where they have just left a game that outlasted the lobby.
            Event::Closed(Some(Problem::Replaced))
                if self.state.situation.lobby.as_ref().is_some_and(|it| !it.linked) =>
            {
                self.go_home(now);
            }
            Event::Closed(Some(Problem::Replaced)) => {
                self.parked = Some(self.place());
                (self.state.situation, self.state.dialog, self.state.panel) = (Situation::default(), None, None);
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
            if !listing.is_settled
                && listing.name.holder() != Holder::Computer
                && listing.summary.setup.is_slow()
                && !listed.contains(&listing.name)
            {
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
        // What the player has opened while the lobby was being called stays open.
        let mut opened = State::default();
        if self.screen == Screen::Home && self.state.situation.lobby.is_none() {
            opened.dialog = self.state.dialog.take_if(|dialog| !matches!(dialog, Dialog::Account(_)));
            (opened.games_listed, opened.replay) = (self.state.games_listed, self.state.replay.take());
        }
        // A lesson needs no network.
        if self.is_learning() {
            (opened.learning, opened.study) = (self.state.learning, self.state.study.take());
        }
        self.state =
            State { may_watch_instead: doorstep.is_some() && leaves_watching_open(problem), doorstep, ..opened };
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
