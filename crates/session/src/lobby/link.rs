//! The player's end of the link to a relay's lobby.

use visavis_protocol::{
    Activity, Bye, ChallengeState, Denial, FromLobby, GameEnd, List, Message, Query, RELAY_HEARTBEAT, Request, Stamp,
    ToLobby, TournamentCard, TournamentNumber, Wish,
};
use visavis_table::{MatchId, Name, Timestamp};

use super::{export::Export, own_games::OwnGames, replays::Replays};
use crate::{
    Event, Holder, LinkId, Peer, Problem, RecordName, RelayTask, Store,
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
    /// This and the next three are asked for again on each new link.
    follows: Vec<Query>,
    wishes: Vec<Wish>,
    accompanied: Option<Name>,
    keeps_chat: bool,
    activity_told: Option<Activity>,
    unanswered: u32,
    /// Until all that has waited for the player has come.
    awaits_greeting: bool,
    /// To be told after the list that shows them.
    turns_come: Vec<Name>,
    /// Where the last ticket leads.
    ticket: Option<RelayTask>,
    places: Places,
    /// What the relay has yet to give back after a dropout. It does so before it answers anything.
    places_missed: Places,
    replays: Replays,
    failure: Option<Problem>,
    export: Option<Export>,
    /// The relay's clock and this computer's, at one moment.
    clocks: (Timestamp, Timestamp),
    pub(super) games: OwnGames,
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
            wishes: Vec::new(),
            accompanied: None,
            keeps_chat: false,
            activity_told: None,
            unanswered: 0,
            awaits_greeting: false,
            turns_come: Vec::new(),
            ticket: None,
            places: Places::default(),
            places_missed: Places::default(),
            replays: Replays::new(store),
            failure: None,
            export: None,
            clocks: Default::default(),
            games: OwnGames::default(),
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
        self.unanswered > 0 || self.awaits_greeting || self.export.is_some()
    }

    pub(super) fn failure(&self) -> Option<&Problem> {
        self.failure.as_ref()
    }

    pub(super) fn take_ticket(&mut self) -> Option<RelayTask> {
        self.ticket.take()
    }

    pub(super) fn attach(&mut self, peer: Peer, now: Timestamp) {
        self.connection = Some(Connection::new(peer.link, RELAY_HEARTBEAT, now));
        self.activity_told = Some(Activity::Free);
        self.awaits_greeting = true;
        self.games.running.clear();
        if self.has_been_linked {
            self.out.event(Event::LobbyLink(true));
        }
        // After a dropout even an empty list is sent, since its answer shows that the relay has given everything back.
        if self.has_been_linked || !self.follows.is_empty() {
            self.send(ToLobby::Follow(self.follows.clone()));
        }
        if self.keeps_chat {
            self.send(ToLobby::Listen(true));
        }
        if self.accompanied.is_some() {
            self.send(ToLobby::Accompany(self.accompanied.clone()));
        }
        let wishes = std::mem::take(&mut self.wishes);
        if !wishes.is_empty() {
            self.send(ToLobby::Seek(wishes));
        }
        self.has_been_linked = true;
    }

    pub(super) fn set_activity(&mut self, activity: Activity) {
        if self.activity_told != Some(activity) && self.request(ToLobby::Doing(activity)).is_ok() {
            self.activity_told = Some(activity);
        }
    }

    pub(super) fn request(&mut self, request: ToLobby) -> Result<(), Problem> {
        match &request {
            ToLobby::Follow(queries) => self.follows.clone_from(queries),
            _ if self.connection.is_none() => return Err(Problem::LobbyLost),
            _ => {}
        }
        self.send(request);
        Ok(())
    }

    pub(super) fn keep_chat(&mut self) {
        self.keeps_chat = true;
        self.send(ToLobby::Listen(true));
    }

    pub(super) fn export(&mut self, number: TournamentNumber) -> Result<(), Problem> {
        self.request(ToLobby::Export(number, 0))?;
        self.export = Some(Export::new(number));
        Ok(())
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
            Message::FromLobby(news) => self.hear_news(*news, now)?,
            Message::Announcement(announcement) => {
                if let Some(stamp) = announcement.stamp {
                    self.mark_read(stamp);
                }
                self.out.event(Event::Announcement(announcement));
            }
            Message::Bye(Bye::Kicked) => return Err(Problem::Kicked),
            Message::Bye(Bye::BannedFor(minutes)) => return Err(Denial::BannedFor(minutes).into()),
            Message::Bye(Bye::LoggedOut) => return Err(Problem::LoggedOut),
            Message::Bye(Bye::Replaced) => return Err(Problem::Replaced),
            Message::Bye(_) => {
                self.out.report(Err(Problem::RelayStopping));
                self.lose(link);
            }
            other => match self.replays.take_part(other, now) {
                Ok(Some(view)) => match (&mut self.export, &view.record) {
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
        if let Some(request) = self.export.as_mut().and_then(|export| export.poll_request(now)) {
            self.send(request);
        }
        next_tick(None, now)
    }

    /// Does nothing without a link.
    fn send(&mut self, request: ToLobby) {
        if let Some(connection) = &self.connection {
            self.unanswered += 1;
            self.out.send(connection.id, request.into());
        }
    }

    /// What has been passed on counts as read, unless the front end says that itself.
    fn mark_read(&mut self, stamp: Stamp) {
        if !self.keeps_chat {
            // If this is lost, the line comes once more.
            self.send(ToLobby::Read(stamp));
        }
    }

    fn hear_news(&mut self, mut news: FromLobby, now: Timestamp) -> Result<(), Problem> {
        match news {
            FromLobby::Done => self.hear_done(),
            FromLobby::Greeted => {
                self.awaits_greeting = false;
                self.games.check_copies();
                self.out.event(Event::Lobby(news));
            }
            FromLobby::Ended(end) => self.hear_result(end),
            FromLobby::Refused(refusal) => self.out.report(Err(refusal.into())),
            FromLobby::Banned(penalty) => return Err(Problem::Banned(penalty)),
            FromLobby::Ticket(ticket) => self.hear_ticket(RelayTask::Ticket(ticket)),
            FromLobby::Exporting { games, left } => {
                if let Some(export) = &mut self.export {
                    export.note_part(games.len(), left, now);
                    for id in games {
                        self.replays.expect(id, true);
                    }
                }
            }
            _ => {
                self.remember(&news, now);
                let (theirs, ours) = self.clocks;
                for start in tournaments_in(&mut news).iter_mut().filter_map(|card| card.starts_at.as_mut()) {
                    *start = Timestamp(start.0.saturating_add(ours.0).saturating_sub(theirs.0));
                }
                self.out.event(Event::Lobby(news));
                for opponent in self.turns_come.drain(..) {
                    self.out.event(Event::TurnCame(opponent));
                }
            }
        }
        Ok(())
    }

    /// As with a line, a result that has been passed on counts as seen, unless the front end says that itself.
    fn hear_result(&mut self, end: GameEnd) {
        let is_new = self.games.note_result(&end);
        if !self.keeps_chat {
            self.send(ToLobby::ResultSeen(end.game.id));
        }
        if is_new || self.keeps_chat {
            self.out.event(Event::Lobby(FromLobby::Ended(end)));
        }
    }

    fn hear_done(&mut self) {
        let missed = std::mem::take(&mut self.places_missed);
        if missed.seat || missed.challenge {
            self.out.report(Err(Problem::PlaceLost));
        }
        self.unanswered = self.unanswered.saturating_sub(1);
        if self.unanswered == 0 {
            self.out.event(Event::Lobby(FromLobby::Done));
            self.replays.forget_all();
            self.export.take_if(|export| export.was_refused());
            if let Some(export) = self.export.take_if(|export| !export.has_more()) {
                self.out.event(Event::Exported(export.number, export.saved));
            }
        }
    }

    fn hear_ticket(&mut self, task: RelayTask) {
        self.ticket = Some(task);
        self.places_missed.challenge = false;
        // The relay may have noted that we are playing, whatever comes of it.
        self.activity_told = None;
    }

    fn remember(&mut self, news: &FromLobby, now: Timestamp) {
        match news {
            FromLobby::You(me) => {
                self.name = me.name.clone();
                self.wanted_name = me.wanted.as_ref().unwrap_or(&me.name).clone();
            }
            FromLobby::Club(club) => self.clocks = (club.now, now),
            FromLobby::Listed(List::Games(games)) => self.games.replace(games),
            FromLobby::Updated(List::Games(games)) => self.turns_come = self.games.update(games),
            FromLobby::OtherPlayer => {
                self.awaits_greeting = true;
                self.games.forget_player();
            }
            FromLobby::Seeking(wishes) => self.wishes.clone_from(wishes),
            FromLobby::Challenge(challenge, state) if !challenge.setup.is_slow() => {
                self.places.challenge = *state == ChallengeState::Pending;
                self.places_missed.challenge = false;
            }
            FromLobby::Seat(seat) => {
                self.places.seat = seat.is_some();
                self.places_missed.seat = false;
            }
            FromLobby::WatchTicket(ticket) => self.hear_ticket(RelayTask::WatchTicket(ticket.room)),
            FromLobby::Accompanying(name) => self.accompanied.clone_from(name),
            FromLobby::Told { to, line } if *to == self.name => self.mark_read(line.stamp),
            _ => {}
        }
    }

    fn close(&mut self) {
        if let Some(connection) = self.connection.take() {
            self.out.close(connection.id);
            self.unanswered = 0;
            self.awaits_greeting = false;
            let held = std::mem::take(&mut self.places);
            self.places_missed.seat |= held.seat;
            self.places_missed.challenge |= held.challenge;
            if self.export.take().is_some() {
                self.out.report(Err(Problem::LobbyLost));
            }
            self.replays.forget_all();
        }
    }
}

fn tournaments_in(news: &mut FromLobby) -> &mut [TournamentCard] {
    match news {
        FromLobby::Tournament(card, _) => std::slice::from_mut(card),
        FromLobby::Listed(list) | FromLobby::Updated(list) => match list {
            List::Tournaments(page) => &mut page.items,
            List::Standings(card, _) | List::Boards(card, _) => std::slice::from_mut(card),
            _ => &mut [],
        },
        _ => &mut [],
    }
}
