//! What a player sets out for, and the machine that each goal needs.

use rand::{RngExt, rngs::StdRng};
use visavis_protocol::{Purpose, Request, RoomCode, Secret};
use visavis_table::{Identity, MatchId, Name, Seat, Setup, Timestamp};

use super::{
    DeliveryCause,
    seat_taking::IfMissing,
    visit::{Occupation, Visit},
};
use crate::{
    Computer, Holder, Local, Profile, RecordName, RelayTask, Route, Saved, Session, Spectator, Store,
    lobby::LobbySession, seat_fetch::SeatFetch,
};

/// How often another code is tried for a new room, if somebody else has it.
const SPARE_CODES: u8 = 3;

/// What a [`Dialer`](crate::Dialer) can be begun for.
#[derive(Clone, Debug)]
pub enum Goal {
    /// Gives [`Event::Preview`](crate::Event::Preview) for the invite with this secret, and closes.
    Look(Secret),
    /// The same, and the host is told that the player is taking the rules lesson.
    Learn(Secret),
    /// Without an invite's secret, the host is asked to admit the player.
    Guest(Name, Purpose, Option<Secret>),
    AtRelay(Name, RelayTask),
    /// Opens a room again whose code and spectators' secret have been handed out.
    Reopen(Name, Setup, RoomCode, Secret),
    /// Carries on with a saved match.
    Resume(RecordName),
    /// The same for a match that the relay has named, and sends if this device has no good copy.
    Return(MatchId, Seat),
    /// Brings a saved match in step with its relay, and closes. It takes no seat from another device, and leaves chat,
    /// offers and the result waiting for the player.
    Deliver(RecordName),
    /// With a computer, that takes seat 1.
    Local(Setup, [Name; 2], Option<Computer>),
    /// With a board that the player goes to at once, even if the lobby is slow to answer.
    Lobby(Name, Option<Box<Goal>>),
}

/// Where the front ends differ.
#[derive(Clone, Copy, Debug, Default)]
pub struct DialerOptions {
    /// A guest with an invite is shown its terms, and [`Command::Answer`](crate::Command::Answer) takes the seat.
    pub shows_terms: bool,
    /// A viewer who is called from a host's line must answer, since they may have gone off meanwhile.
    pub confirms_turn: bool,
    /// Even the first call is repeated until it is answered.
    pub is_patient: bool,
}

/// What machines are made from.
pub(super) struct Supplies {
    pub(super) identity: Identity,
    pub(super) new_store: Box<dyn Fn() -> Box<dyn Store>>,
    pub(super) rng: StdRng,
    pub(super) options: DialerOptions,
}

impl Supplies {
    pub(super) fn visit_for(&mut self, goal: Goal, now: Timestamp) -> Visit {
        let mut visit = match goal {
            Goal::Look(secret) => Visit::new(Occupation::Look, Some(Request::Look(secret))),
            Goal::Learn(secret) => Visit::new(Occupation::Look, Some(Request::Learn(secret))),
            Goal::Guest(name, Purpose::Join, secret) => self.asking(name.clone(), Request::Join { name, secret }, None),
            Goal::Guest(name, Purpose::Watch, secret) => {
                self.asking(name.clone(), Request::Watch { name, secret }, None)
            }
            Goal::AtRelay(name, task) => self.at_relay(name, task),
            Goal::Reopen(name, setup, code, watch) => {
                self.asking(name.clone(), Request::Open { name, setup, code, watch }, Some(setup))
            }
            Goal::Resume(name) => Visit::new(Occupation::reading(name, IfMissing::Fail), None),
            Goal::Return(id, seat) => {
                let mut visit = Visit::new(Occupation::returning(id, seat), None);
                visit.history.has_answered = true;
                visit
            }
            Goal::Deliver(name) => self.delivering(name, DeliveryCause::Check),
            Goal::Local(setup, names, computer) => {
                match Local::new(self.identity.clone(), self.store(), setup, names, computer, self.rng.random(), now) {
                    Ok(local) => Visit::new(Occupation::Local(Box::new(local)), None),
                    Err(problem) => Visit::failed(problem),
                }
            }
            Goal::Lobby(name, board) => self.in_lobby(name, board.map(|board| *board)),
        };
        visit.looks_first = self.options.shows_terms;
        visit.history.is_patient = self.options.is_patient;
        visit
    }

    /// The lobby has shown the terms, and the relay is known to be there.
    pub(super) fn board_visit_for(&mut self, goal: Goal, now: Timestamp) -> Visit {
        let mut visit = self.visit_for(goal, now);
        visit.is_from_lobby = true;
        visit.looks_first = false;
        visit.history.is_patient = true;
        visit
    }

    pub(super) fn delivering(&self, name: RecordName, cause: DeliveryCause) -> Visit {
        let mut visit = Visit::new(Occupation::reading(name, IfMissing::Fail), None);
        visit.delivery = Some(cause);
        visit.is_from_lobby = true;
        visit
    }

    pub(super) fn fetching(&self, id: MatchId, seat: Seat) -> Occupation {
        Occupation::Fetch(Box::new(SeatFetch::new(id, seat, &self.identity, self.store())))
    }

    pub(super) fn listening_visit(&mut self, session: Session, opens_room: bool) -> Visit {
        let request = match session.setup() {
            Some(setup) if opens_room => {
                Some(RelayTask::Host(setup).request(session.name().clone(), self.rng.random()))
            }
            _ => None,
        };
        let mut visit = Visit::new(Occupation::Play(Box::new(session)), request);
        visit.spare_codes = SPARE_CODES;
        visit.listens = true;
        visit
    }

    pub(super) fn spectator(&mut self, name: Name) -> Box<Spectator> {
        Box::new(Spectator::new(self.profile(name), self.store(), self.rng.random()))
    }

    /// Also gives the request that opens the match's room again, for the player who has opened it.
    pub(super) fn resumed(
        &mut self,
        holder: Holder,
        saved: Saved,
        route: Option<Route>,
    ) -> (Occupation, Option<Request>) {
        let Holder::Seat(seat) = holder else {
            let computer = match (holder, route) {
                (Holder::Computer, Some(Route::Computer(computer))) => Some(computer),
                // Without its side file, the match goes on against a middling level.
                (Holder::Computer, _) => Some(Computer::Level(3)),
                _ => None,
            };
            let local = Local::resume(self.identity.clone(), self.store(), saved, computer, self.rng.random());
            return (Occupation::Local(Box::new(local)), None);
        };
        let terms = saved.table().terms();
        let name = terms.name(seat).clone();
        let request = match route {
            Some(Route::Relay { room: Some((code, watch)), .. } | Route::Web { room: Some((code, watch)), .. }) => {
                Some(Request::Open { name: name.clone(), setup: terms.setup, code, watch })
            }
            _ => None,
        };
        let route = route.unwrap_or(Route::Guest { addresses: Vec::new(), own_port: None });
        let session = Session::resume(seat, self.profile(name), self.store(), route, self.rng.random(), saved);
        (Occupation::Play(Box::new(session)), request)
    }

    fn at_relay(&mut self, name: Name, task: RelayTask) -> Visit {
        let request = task.request(name.clone(), self.rng.random());
        let mut visit = self.asking(name, request, task.setup());
        visit.spare_codes = SPARE_CODES;
        visit
    }

    /// With a setup, the player proposes it. The route is filled in once somebody has answered.
    fn asking(&mut self, name: Name, request: Request, setup: Option<Setup>) -> Visit {
        if let Request::Watch { .. } = request {
            return Visit::new(Occupation::Watch(self.spectator(name), None), Some(request));
        }
        let session = match setup {
            Some(setup) => Session::host(self.profile(name), self.store(), Route::Local, self.rng.random(), setup),
            None => Session::guest(self.profile(name), self.store(), Route::Local, self.rng.random()),
        };
        Visit::new(Occupation::Play(Box::new(session)), Some(request))
    }

    fn in_lobby(&self, name: Name, board: Option<Goal>) -> Visit {
        // Whoever comes with a board has been in this lobby before, and is only coming back.
        let is_back = board.is_some();
        let mut visit = Visit::new(Occupation::Lobby(Box::new(LobbySession::new(name, self.store(), board))), None);
        visit.history.has_answered = is_back;
        visit
    }

    fn profile(&self, name: Name) -> Profile {
        Profile { identity: self.identity.clone(), name }
    }

    fn store(&self) -> Box<dyn Store> {
        (self.new_store)()
    }
}
