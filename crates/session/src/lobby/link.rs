//! The player's end of the link to a relay's lobby.

use visavis_protocol::{
    Activity, Bye, ChallengeState, FromClub, FromLobby, Message, Query, RELAY_HEARTBEAT, Request, Ticket, ToClub,
    ToLobby,
};
use visavis_table::{MatchId, Name, Timestamp};

use super::{club::ClubState, replays::Replays};
use crate::{
    Event, Holder, LinkId, Peer, Problem, RecordName, Store,
    machine::{Connection, Outputs, next_tick},
};

/// What the player holds in the lobby.
#[derive(Clone, Copy, Default)]
struct Places {
    seat: bool,
    challenge: bool,
}

pub(super) struct LobbyLink {
    connection: Option<Connection>,
    has_been_linked: bool,
    name: Name,
    /// The name to enter with again after a dropout.
    wanted_name: Name,
    /// Somebody without a disk cannot log in, so a stand-in name is of no use to them.
    insists_on_name: bool,
    follows: Vec<Query>,
    activity_told: Option<Activity>,
    unanswered: u32,
    ticket: Option<Ticket>,
    places: Places,
    /// What the relay has yet to give back after a dropout. It does so before it answers anything.
    places_missed: Places,
    replays: Replays,
    failure: Option<Problem>,
    pub(super) club: ClubState,
    pub(super) out: Outputs,
}

impl LobbyLink {
    pub(super) fn new(name: Name, store: Box<dyn Store>) -> Self {
        Self {
            connection: None,
            has_been_linked: false,
            wanted_name: name.clone(),
            name,
            insists_on_name: !store.is_lasting(),
            follows: Vec::new(),
            activity_told: None,
            unanswered: 0,
            ticket: None,
            places: Places::default(),
            places_missed: Places::default(),
            replays: Replays::new(store),
            failure: None,
            club: ClubState::default(),
            out: Outputs::default(),
        }
    }

    pub(super) fn name(&self) -> &Name {
        &self.name
    }

    pub(super) fn entry_request(&self) -> Option<Request> {
        let wants_link = self.connection.is_none() && self.failure.is_none();
        wants_link.then(|| Request::Enter { name: self.wanted_name.clone(), insist: self.insists_on_name })
    }

    pub(super) fn has_been_linked(&self) -> bool {
        self.has_been_linked
    }

    pub(super) fn awaits_answer(&self) -> bool {
        self.unanswered > 0 || self.club.export.is_some()
    }

    pub(super) fn failure(&self) -> Option<&Problem> {
        self.failure.as_ref()
    }

    pub(super) fn take_ticket(&mut self) -> Option<Ticket> {
        self.ticket.take()
    }

    pub(super) fn attach(&mut self, peer: Peer, now: Timestamp) {
        self.connection = Some(Connection::new(peer.link, RELAY_HEARTBEAT, now));
        self.activity_told = Some(Activity::Free);
        if self.has_been_linked {
            self.out.event(Event::LobbyLink(true));
        }
        if self.has_been_linked || !self.follows.is_empty() {
            let followed = self.request(ToLobby::Follow(self.follows.clone()));
            self.out.report(followed);
        }
        for request in self.club.standing_requests() {
            let _ = self.ask_club(request);
        }
        self.has_been_linked = true;
    }

    pub(super) fn set_activity(&mut self, activity: Activity) {
        if self.activity_told != Some(activity) && self.request(ToLobby::Doing(activity)).is_ok() {
            self.activity_told = Some(activity);
        }
    }

    pub(super) fn request(&mut self, request: ToLobby) -> Result<(), Problem> {
        let is_repeated_later = matches!(request, ToLobby::Follow(_));
        if let ToLobby::Follow(queries) = &request {
            self.follows.clone_from(queries);
        }
        let Some(connection) = &self.connection else {
            return if is_repeated_later { Ok(()) } else { Err(Problem::LobbyLost) };
        };
        self.unanswered += 1;
        self.out.send(connection.id, request.into());
        Ok(())
    }

    pub(super) fn ask_club(&mut self, request: ToClub) -> Result<(), Problem> {
        let is_repeated_later = self.club.remember(&request);
        match &self.connection {
            Some(connection) => {
                self.unanswered += 1;
                self.out.send(connection.id, request.into());
                Ok(())
            }
            _ if is_repeated_later => Ok(()),
            None => Err(Problem::LobbyLost),
        }
    }

    pub(super) fn fetch(&mut self, id: MatchId, save: bool) -> Result<(), Problem> {
        self.request(ToLobby::Fetch(id))?;
        self.replays.expect(id, save);
        Ok(())
    }

    pub(super) fn say_bye(&mut self) {
        if let Some(connection) = &self.connection {
            self.out.send(connection.id, Message::Bye(Bye::Left));
        }
    }

    pub(super) fn fail(&mut self, problem: Problem) {
        self.failure = Some(problem);
        self.close();
    }

    pub(super) fn lose(&mut self, link: LinkId) {
        if self.connection.as_ref().is_some_and(|connection| connection.id == link) {
            self.close();
            self.out.event(Event::LobbyLink(false));
        }
    }

    /// Fails if the lobby has thrown the player out.
    pub(super) fn hear(&mut self, link: LinkId, message: Message, now: Timestamp) -> Result<(), Problem> {
        let Some(connection) = self.connection.as_mut().filter(|connection| connection.id == link) else {
            return Ok(());
        };
        connection.hear(now);
        match message {
            Message::FromLobby(news) => self.hear_news(*news),
            Message::FromClub(news) => self.hear_club(*news, now),
            Message::Announcement(text) => {
                self.out.event(Event::Announcement(text));
                self.mark_read();
            }
            Message::Bye(Bye::Kicked) => return Err(self.club.ban.take().map_or(Problem::Kicked, Problem::Banned)),
            Message::Bye(Bye::Replaced) => return Err(Problem::Replaced),
            Message::Bye(_) => {
                self.out.report(Err(Problem::RelayStopping));
                self.lose(link);
            }
            other => match self.replays.take_part(other, now) {
                Ok(Some(view)) => match (&mut self.club.export, &view.record) {
                    (Some(export), Some(path)) => {
                        export.saved.push((RecordName::new(view.id, Holder::Spectator), path.clone()));
                    }
                    _ => self.out.event(Event::Replay(view)),
                },
                Ok(None) => {}
                Err(problem) => self.out.event(Event::Problem(problem)),
            },
        }
        Ok(())
    }

    pub(super) fn handle_time(&mut self, now: Timestamp) -> Timestamp {
        if let Some(connection) = &mut self.connection {
            let link = connection.id;
            if connection.is_silent(now) {
                self.lose(link);
            } else if connection.take_beat(now) {
                self.out.send(link, Message::Status(None));
            }
        }
        if let Some(request) = self.club.continue_export(now) {
            let asked = self.ask_club(request);
            self.out.report(asked);
        }
        next_tick(None, now)
    }

    fn hear_club(&mut self, mut news: FromClub, now: Timestamp) {
        self.club.hear(&mut news, now);
        match news {
            FromClub::Exporting { games, .. } if self.club.export.is_some() => {
                for id in games {
                    self.replays.expect(id, true);
                }
            }
            news => self.out.event(Event::Club(news)),
        }
    }

    /// What has been passed on counts as read, unless the front end says that itself.
    fn mark_read(&mut self) {
        if let Some(stamp) = self.club.stamp.take().filter(|_| !self.club.keeps_chat) {
            // If this is lost, the line comes once more.
            let _ = self.ask_club(ToClub::Read(stamp));
        }
    }

    fn hear_news(&mut self, news: FromLobby) {
        match news {
            FromLobby::Done => {
                let missed = std::mem::take(&mut self.places_missed);
                if missed.seat || missed.challenge {
                    self.out.report(Err(Problem::PlaceLost));
                }
                self.unanswered = self.unanswered.saturating_sub(1);
                if self.unanswered == 0 {
                    self.replays.forget_all();
                    if let Some(export) = self.club.take_finished_export() {
                        self.out.event(Event::Exported(export.number, export.saved));
                    }
                }
            }
            FromLobby::Refused(refusal) => self.out.report(Err(refusal.into())),
            FromLobby::Ticket(ticket) => {
                self.ticket = Some(ticket);
                self.places_missed.challenge = false;
                // The relay has noted that we are playing, whatever comes of it.
                self.activity_told = None;
            }
            news => {
                match &news {
                    FromLobby::You(me) => {
                        self.name = me.name.clone();
                        self.wanted_name = me.wanted.as_ref().unwrap_or(&me.name).clone();
                    }
                    FromLobby::Seat(seat) => {
                        self.places.seat = seat.is_some();
                        self.places_missed.seat = false;
                    }
                    FromLobby::Challenge(_, state) => {
                        self.places.challenge = *state == ChallengeState::Pending;
                        self.places_missed.challenge = false;
                    }
                    FromLobby::Told { to, .. } if *to == self.name => self.mark_read(),
                    _ => {}
                }
                self.out.event(Event::Lobby(news));
            }
        }
    }

    fn close(&mut self) {
        if let Some(connection) = self.connection.take() {
            self.out.close(connection.id);
            self.unanswered = 0;
            let held = std::mem::take(&mut self.places);
            self.places_missed.seat |= held.seat;
            self.places_missed.challenge |= held.challenge;
            if self.club.export.take().is_some() {
                self.out.report(Err(Problem::LobbyLost));
            }
            self.replays.forget_all();
        }
    }
}
