//! A real client, and what it has heard.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
    time::{Duration, Instant},
};

use tempfile::TempDir;
use visavis_client::{Bind, Client, Folder, Network, Plan, open_key};
use visavis_protocol::{FromLobby, List, LobbyRefusal, Member, Query, RoomCode, TableCard, ToLobby};
use visavis_rules::Reason;
use visavis_session::*;
use visavis_table::*;

use crate::process::Relay;

pub struct Person {
    pub client: Option<Client>,
    events: Receiver<Event>,
    pub situation: Situation,
    pub profile: Profile,
    data: TempDir,
}

impl Person {
    pub fn new(name: &str, plan: Plan) -> Self {
        Self::with_data(name, tempfile::tempdir().unwrap(), plan)
    }

    /// With a data folder, whose key and matches are used if it has any.
    pub fn with_data(name: &str, data: TempDir, plan: Plan) -> Self {
        std::fs::create_dir_all(data.path().join("matches")).unwrap();
        let identity = open_key(&data.path().join("identity.key")).unwrap();
        let profile = Profile { identity, name: name.parse().unwrap() };
        let mut person =
            Self { client: None, events: mpsc::channel().1, situation: Situation::default(), profile, data };
        person.start(plan);
        person
    }

    pub fn at(relay: &Relay, name: &str, errand: RelayTask) -> Self {
        Self::new(name, Plan::AtRelay(relay.address.clone(), errand))
    }

    pub fn start(&mut self, plan: Plan) {
        self.client = None;
        let (sender, events) = mpsc::channel();
        let (folder, mut network) = (Folder::new(self.data.path().join("matches")), Network::default());
        network.bind = Bind { ip: Some([127, 0, 0, 1].into()), port: Some(0) };
        self.client =
            Some(Client::start(plan, self.profile.clone(), folder, network, move |event| drop(sender.send(event))));
        (self.events, self.situation) = (events, Situation::default());
    }

    pub fn send(&self, command: Command) {
        self.client.as_ref().unwrap().send(command);
    }

    /// Reads events until `wanted` finds what it looks for.
    #[track_caller]
    pub fn event<T>(&mut self, wanted: impl Fn(&Event) -> Option<T>) -> T {
        loop {
            let event = self.events.recv_timeout(Duration::from_secs(90)).expect("an event");
            self.situation.apply(&event);
            if let Some(found) = wanted(&event) {
                return found;
            }
            assert!(
                !matches!(event, Event::Closed(_) | Event::Problem(Problem::Mismatch(_) | Problem::RefusedByPeer)),
                "{event:?}"
            );
        }
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Situation) -> bool) {
        while !holds(&self.situation) {
            self.event(|event| {
                (!matches!(event, Event::Closed(_) | Event::Problem(Problem::Mismatch(_)))).then_some(())
            });
        }
    }

    #[track_caller]
    pub fn view_when(&mut self, holds: impl Fn(&MatchView) -> bool) -> Arc<MatchView> {
        self.until(|situation| situation.view.as_deref().is_some_and(&holds));
        self.situation.view.clone().unwrap()
    }

    pub fn code(&mut self) -> RoomCode {
        self.until(|situation| situation.invitation.is_some());
        self.situation.invitation.as_ref().unwrap().code.unwrap()
    }

    pub fn failure(mut self) -> Problem {
        self.event(|event| if let Event::Closed(failure) = event { failure.clone() } else { None })
    }

    /// Waits for the ruling to be in the saved match, and reads the result from there.
    pub fn ruled(&mut self) -> (Option<Seat>, Reason, usize) {
        let is_ruled = |view: &MatchView| {
            view.record
                .as_ref()
                .is_some_and(|path| Folder::read(path).is_ok_and(|record| record.table.ruling().is_some()))
        };
        let table = Folder::read(self.view_when(is_ruled).record.as_ref().unwrap()).unwrap().table;
        let verdict = table.verdict().unwrap();
        assert!(!verdict.one_sided);
        (verdict.winner, verdict.outcome.reason, table.plies().len())
    }
}

/// In the lobby.
impl Person {
    pub fn enter(relay: &Relay, name: &str) -> Self {
        let mut person = Self::new(name, Plan::Lobby(relay.address.clone()));
        person.until(|situation| situation.lobby.is_some());
        person
    }

    pub fn register(relay: &Relay, name: &str) -> Self {
        let mut person = Self::enter(relay, name);
        person.ask(ToLobby::Register(name.parse().unwrap(), "open sesame".parse().unwrap())).unwrap();
        person
    }

    /// Leaves, and comes back with the same key.
    pub fn enter_again(&mut self, relay: &Relay) {
        self.start(Plan::Lobby(relay.address.clone()));
        self.until(|situation| situation.lobby.is_some());
    }

    pub fn lobby(&self) -> &LobbySituation {
        self.situation.lobby.as_ref().unwrap()
    }

    pub fn me(&self) -> &Member {
        &self.lobby().me
    }

    #[track_caller]
    pub fn until_in_lobby(&mut self, holds: impl Fn(&LobbySituation) -> bool) {
        self.until(|situation| situation.lobby.as_ref().is_some_and(&holds));
    }

    /// Gives whatever the lobby has said until it was done with this request.
    #[track_caller]
    pub fn ask(&mut self, request: ToLobby) -> Result<Vec<FromLobby>, LobbyRefusal> {
        let events = self.answer_to(request.into())?.into_iter();
        Ok(events.filter_map(|event| if let Event::Lobby(news) = event { Some(news) } else { None }).collect())
    }

    /// Asks again for as long as that is too fast.
    #[track_caller]
    pub fn insist(&mut self, command: impl Into<Command>) -> Result<Vec<Event>, LobbyRefusal> {
        let (command, deadline) = (command.into(), Instant::now() + Duration::from_secs(90));
        loop {
            match self.answer_to(command.clone()) {
                Err(LobbyRefusal::TooFast) if Instant::now() < deadline => {
                    std::thread::sleep(Duration::from_millis(200))
                }
                answer => return answer,
            }
        }
    }

    #[track_caller]
    fn answer_to(&mut self, command: Command) -> Result<Vec<Event>, LobbyRefusal> {
        self.send(command);
        self.client.as_ref().unwrap().flush();
        let (mut events, mut refusal) = (Vec::new(), None);
        for event in self.events.try_iter() {
            self.situation.apply(&event);
            match event {
                Event::Problem(Problem::Lobby(refused)) => refusal = Some(refused),
                Event::Problem(_) | Event::Closed(_) => panic!("{event:?}"),
                event => events.push(event),
            }
        }
        refusal.map_or(Ok(events), Err)
    }

    #[track_caller]
    pub fn lobby_when(&mut self, holds: impl Fn(&LobbySituation) -> bool) -> LobbySituation {
        self.until_in_lobby(holds);
        self.lobby().clone()
    }

    /// From a board, and from its table.
    pub fn come_back(&mut self) {
        self.send(Command::Lobby(LobbyCommand::ComeBack));
        self.until_in_lobby(|lobby| lobby.board_visit.is_none());
        let _ = self.insist(ToLobby::Stand);
    }

    #[track_caller]
    pub fn list(&mut self, query: Query) -> List {
        let mut events = self.insist(ToLobby::List(query)).unwrap().into_iter().rev();
        events.find_map(|it| if let Event::Lobby(FromLobby::Listed(list)) = it { Some(list) } else { None }).unwrap()
    }

    /// Follows the tables until they are as wanted.
    #[track_caller]
    pub fn tables_when(&mut self, holds: impl Fn(&[TableCard]) -> bool) -> Vec<TableCard> {
        self.send(ToLobby::Follow(vec![Query::Tables { game: None, page: 0 }]).into());
        self.event(|event| match event {
            Event::Lobby(FromLobby::Updated(List::Tables(page))) if holds(&page.items) => Some(page.items.clone()),
            _ => None,
        })
    }
}
