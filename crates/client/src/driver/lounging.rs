//! Staying in a relay's lobby, and playing or watching from there on a second link.

use std::{cell::RefCell, rc::Rc};

use tokio::{sync::mpsc, task::JoinSet};
use visavis_net::{Activity, Answer, Denial, LobbyRefusal, Purpose, Request, Ticket, ToLobby};

use super::{
    Errand, Home, Turn, Wiring,
    dialing::Dialer,
    visiting::{self, Mission},
    wiring::Order,
};
use crate::{Ask, Command, Event, LobbyCommand, Machine, Outing, Problem, Situation, lobby::Lobbyist, now};

/// What the second link's client has said so far.
#[derive(Default)]
struct Progress {
    situation: Situation,
    /// It is over, or is no longer listened to.
    closed: bool,
}

struct Trip {
    outing: Outing,
    orders: mpsc::UnboundedSender<Order>,
    progress: Rc<RefCell<Progress>>,
    leaving: bool,
}

struct Lounge {
    lobbyist: Lobbyist,
    dialer: Dialer,
    first_request: Option<ToLobby>,
    home: Home,
    trip: Option<Trip>,
    /// The present trip, and any that are still saying goodbye.
    trips: JoinSet<()>,
}

pub(super) async fn lounge(
    dialer: Dialer,
    first_request: Option<ToLobby>,
    home: Home,
    wiring: &mut Wiring,
) -> Result<(), Problem> {
    let lobbyist = Lobbyist::new(home.profile.name.clone(), home.store());
    let mut lounge = Lounge { lobbyist, dialer, first_request, home, trip: None, trips: JoinSet::new() };
    let outcome = lounge.stay(wiring).await;
    // Being thrown out of the lobby, as by another window, must not forfeit a game.
    if let Some(trip) = lounge.trip.as_ref().filter(|trip| outcome.is_err() && trip.is_playing()) {
        outcome.clone().err().into_iter().for_each(|problem| wiring.emit(Event::Problem(problem)));
        wiring.emit(Event::LobbyLink(false));
        wiring.hand_over(&trip.orders).await;
    }
    lounge.trip.iter().for_each(|trip| trip.send(Command::Leave));
    while lounge.trips.join_next().await.is_some() {}
    outcome
}

impl Trip {
    fn send(&self, command: Command) {
        let _ = self.orders.send(Order::Command(command));
    }

    fn is_playing(&self) -> bool {
        !self.leaving && self.progress.borrow().situation.is_playing()
    }

    fn activity(&self) -> Activity {
        let situation = &self.progress.borrow().situation;
        match (self.outing, &situation.view) {
            (Outing::Watching, _) => Activity::Watching,
            (Outing::Seeking(_) | Outing::Hosting(_), None) => Activity::Seeking,
            (_, Some(_)) if !situation.is_playing() && !situation.may_play_again() => Activity::Free,
            _ => Activity::Playing,
        }
    }
}

impl Lounge {
    async fn stay(&mut self, wiring: &mut Wiring) -> Result<(), Problem> {
        loop {
            if let Some(failure) = self.lobbyist.failure() {
                return Err(failure.clone());
            } else if let Some(name) = self.lobbyist.wants_link() {
                self.dialer.call(|| Request::Enter { name: name.clone(), insist: self.home.folder.is_none() });
            }
            if let Some(ticket) = self.lobbyist.take_ticket() {
                let outing = if matches!(ticket, Ticket::Watch { .. }) { Outing::Watching } else { Outing::Joining };
                self.go(outing, Mission::Ticket(ticket), wiring).unwrap_or_else(|it| wiring.emit(Event::Problem(it)));
            }
            self.trip.take_if(|trip| trip.progress.borrow().closed);
            self.lobbyist.set_activity(self.trip.as_ref().map_or(Activity::Free, Trip::activity));
            let news = async {
                tokio::select! {
                    progress = self.dialer.progress() => Some(progress),
                    Some(_) = self.trips.join_next() => None,
                }
            };
            match wiring.turn(&mut self.lobbyist, news).await {
                Turn::Left => {
                    self.trip.iter_mut().for_each(|trip| trip.leaving = true);
                    return Ok(());
                }
                Turn::Command(command) => {
                    self.obey(command, wiring).unwrap_or_else(|it| wiring.emit(Event::Problem(it)))
                }
                Turn::Other(Some(progress)) => match self.dialer.conclude(progress, true, wiring)? {
                    Some((link, Answer::Relayed)) => {
                        self.lobbyist.handle_link_up(wiring.attach(link, None, false), now());
                        self.first_request
                            .take()
                            .into_iter()
                            .for_each(|it| self.lobbyist.handle_command(it.into(), now()));
                    }
                    Some(_) => return Err(Denial::NotARelay.into()),
                    None => {}
                },
                Turn::Other(None) | Turn::Done => {}
            }
        }
    }

    fn obey(&mut self, command: Command, wiring: &mut Wiring) -> Result<(), Problem> {
        let trip = self.trip.as_ref().filter(|trip| !trip.progress.borrow().closed);
        let situation = trip.map(|trip| trip.progress.borrow().situation.clone()).unwrap_or_default();
        match (command, trip) {
            (Command::Password(password), Some(trip)) if situation.password_wanted => {
                trip.send(Command::Password(password))
            }
            (Command::Password(password), _) => self.dialer.give_password(password, wiring),
            (Command::Lobby(LobbyCommand::Go(errand)), _) => {
                let outing = match errand {
                    Errand::Seek(setup) => Outing::Seeking(setup),
                    Errand::Host(setup) => Outing::Hosting(setup),
                    Errand::Join(_) | Errand::Follow(Purpose::Join, _) => Outing::Joining,
                    Errand::Watch(_) | Errand::Follow(Purpose::Watch, _) => Outing::Watching,
                };
                self.go(outing, Mission::Errand(errand), wiring)?;
            }
            (Command::Lobby(LobbyCommand::ComeBack), _) => self.come_back(),
            // Between the games of a series, being ready is offering the next.
            (Command::Lobby(LobbyCommand::Request(ToLobby::Ready(true))), Some(trip)) if situation.may_play_again() => {
                situation.view.iter().for_each(|view| trip.send(Command::Offer(Ask::Next(view.rematch))));
            }
            (Command::Lobby(LobbyCommand::Request(request)), _) => {
                if matches!(
                    request,
                    ToLobby::Open(_) | ToLobby::Sit(_) | ToLobby::Stand | ToLobby::Challenge(..) | ToLobby::Ready(true)
                ) {
                    self.abandon_trip(wiring)?;
                    self.lobbyist.set_activity(Activity::Free);
                }
                self.lobbyist.handle_command(request.into(), now());
            }
            (command @ Command::Lobby(_), _) => self.lobbyist.handle_command(command, now()),
            (command, Some(trip)) if situation.view.is_some() => trip.send(command),
            (command, _) => self.lobbyist.handle_command(command, now()),
        }
        Ok(())
    }

    fn come_back(&mut self) {
        if let Some(trip) = &mut self.trip {
            // Whoever walks out of a running game has left its table.
            if trip.is_playing() {
                self.lobbyist.handle_command(ToLobby::Stand.into(), now());
            }
            trip.leaving = true;
            trip.send(Command::Leave);
        }
    }

    /// Ends whatever is going on without waiting for it, unless that is a running game.
    fn abandon_trip(&mut self, wiring: &mut Wiring) -> Result<(), Problem> {
        if self.trip.as_ref().is_some_and(Trip::is_playing) {
            return Err(Problem::StillPlaying);
        }
        if let Some(trip) =
            self.trip.take().filter(|trip| !std::mem::replace(&mut trip.progress.borrow_mut().closed, true))
        {
            trip.send(Command::Leave);
            wiring.emit(Event::Outing(None));
        }
        Ok(())
    }

    fn go(&mut self, outing: Outing, mission: Mission, wiring: &mut Wiring) -> Result<(), Problem> {
        let dialer = self.dialer.twin().ok_or(Problem::LobbyLost)?;
        self.abandon_trip(wiring)?;
        wiring.emit(Event::Outing(Some(outing)));
        let (mut home, progress) = (self.home.clone(), Rc::new(RefCell::new(Progress::default())));
        home.profile.name = self.lobbyist.name().clone();
        let (orders, mut branch) = wiring.branch({
            let (progress, had_ticket) = (progress.clone(), matches!(mission, Mission::Ticket(_)));
            move |event| progress.borrow_mut().pass_on(event, had_ticket)
        });
        self.trips.spawn_local(async move {
            let outcome = visiting::at_relay(dialer, mission, home, &mut branch).await;
            branch.shut_down(outcome.err()).await;
        });
        self.trip = Some(Trip { outing, orders, progress, leaving: false });
        Ok(())
    }
}

impl Progress {
    /// What the front end is to hear of an event on the second link.
    fn pass_on(&mut self, event: Event, had_ticket: bool) -> Vec<Event> {
        self.situation.apply(&event);
        match event {
            _ if self.closed => Vec::new(),
            Event::Closed(failure) => {
                self.closed = true;
                // No code was typed, so none is to be checked.
                let is_gone = |problem: &Problem| had_ticket && *problem == Denial::NoSuchRoom.into();
                // Whoever is kicked is kicked from the lobby too, and hears it there.
                let failure = failure.filter(|problem| *problem != Problem::Kicked);
                let failure =
                    failure.map(|problem| if is_gone(&problem) { LobbyRefusal::GameGone.into() } else { problem });
                [Event::Outing(None)].into_iter().chain(failure.map(Event::Problem)).collect()
            }
            // The lobby's link says so too.
            Event::Problem(Problem::RelayStopping) => Vec::new(),
            event => vec![event],
        }
    }
}
