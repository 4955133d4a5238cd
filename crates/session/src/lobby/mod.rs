//! Staying in a relay's lobby, and playing or watching from there on a second link.

mod board_visit;
mod export;
mod link;
mod own_games;
mod replays;

use std::collections::VecDeque;

pub(crate) use board_visit::BoardOrder;
use board_visit::BoardVisit;
use link::LobbyLink;
use own_games::record_of;
use visavis_protocol::{Activity, LobbyRefusal, Message, OwnGame, Request, ToLobby, Wish};
use visavis_table::{MatchId, Name, Setup, TimeControl, Timestamp};

use crate::{
    Ask, Command, Computer, Event, Goal, LinkId, LobbyCommand, Machine, Output, Peer, Problem, RelayTask, Store,
    relay_task::{add_missing_clock, ensure_clock},
};

/// A visit to a lobby. It takes all of the player's commands, and passes on those that are for a game as
/// [`BoardOrder`]s.
pub(crate) struct LobbySession {
    link: LobbyLink,
    board: Option<BoardVisit>,
    orders: VecDeque<BoardOrder>,
    /// The lobby has thrown the player out during a game, which goes on without it.
    outlasts_lobby: bool,
}

impl LobbySession {
    /// `store` takes the games that the player saves from the lobby's history.
    pub(crate) fn new(name: Name, store: Box<dyn Store>, board: Option<Goal>) -> Self {
        let link = LobbyLink::new(name, store);
        let mut lobby = Self { link, board: None, orders: VecDeque::new(), outlasts_lobby: false };
        if let Some(goal) = board {
            lobby.begin(goal);
        }
        lobby
    }

    /// What to dial the relay with, as long as there is no link.
    pub(crate) fn request(&self) -> Option<Request> {
        self.link.entry_request()
    }

    /// Why the visit is over.
    pub(crate) fn failure(&self) -> Option<&Problem> {
        if self.outlasts_lobby && self.board.is_some() { None } else { self.link.failure() }
    }

    /// The relay has answered `Relayed`.
    pub(crate) fn handle_relay(&mut self, peer: Peer, now: Timestamp) {
        self.link.attach(peer, now);
        self.advance();
    }

    /// Takes an event of the board's machine, and passes on what the front end is to hear of it.
    pub(crate) fn handle_board_event(&mut self, event: Event) {
        let Some(board) = &mut self.board else {
            return;
        };
        board.situation.apply(&event);
        if let Event::Match(_, view) = &event {
            self.link.games.note_visit(view.id);
        }
        match event {
            Event::Closed(failure) => {
                self.link.out.event(Event::BoardVisit(None));
                if let Some(problem) = failure.and_then(|failure| board.explain(failure)) {
                    self.link.out.event(Event::Problem(problem));
                }
                self.board = None;
            }
            // The lobby's link says so too.
            Event::Problem(Problem::RelayStopping) => {}
            event => self.link.out.event(event),
        }
        self.advance();
    }

    pub(crate) fn poll_board_order(&mut self) -> Option<BoardOrder> {
        self.orders.pop_front()
    }

    /// Called after every input.
    fn advance(&mut self) {
        self.orders.extend(self.link.games.take_deliveries().map(|(record, cause)| BoardOrder::Deliver(record, cause)));
        // After a dropout, the relay sends a ticket again unless it knows that it has arrived.
        if let Some(task) = self.link.take_ticket()
            && self.board.as_ref().is_none_or(|board| board.task() != Some(task))
        {
            let begun = self.go(task);
            self.link.out.report(begun);
        }
        if self.board.is_none()
            && self.link.failure().is_none()
            && let Some(game) = self.link.games.take_deserted()
        {
            let begun = self.go_back(&game, false);
            self.link.out.report(begun);
        }
        self.link.set_activity(self.board.as_ref().map_or(Activity::Free, BoardVisit::activity));
    }

    fn obey(&mut self, mut command: Command) -> Result<(), Problem> {
        let clock_added = match &mut command {
            Command::Lobby(LobbyCommand::Go(task)) => task.add_missing_clock(),
            Command::Lobby(LobbyCommand::Request(ToLobby::Open(setup) | ToLobby::Challenge(_, setup))) => {
                add_missing_clock(setup)
            }
            Command::Lobby(LobbyCommand::Request(ToLobby::Seek(wishes))) => {
                wishes.iter_mut().filter_map(|wish| add_missing_clock(&mut wish.setup)).reduce(|first, _| first)
            }
            // Without one, a single game could hold up everybody.
            Command::Lobby(LobbyCommand::Request(ToLobby::Create(terms, _))) => ensure_clock(&mut terms.setup),
            _ => None,
        };
        if let Some(event) = clock_added {
            self.link.out.event(event);
        }
        let situation = self.board.as_ref().map(|board| &board.situation);
        let is_at_board = situation.is_some_and(|situation| situation.view.is_some());
        let is_practicing = self.board.as_ref().is_some_and(BoardVisit::is_practice);
        let rematch = situation.filter(|it| it.may_play_again()).and_then(|it| Some(it.view.as_ref()?.rematch));
        match command {
            Command::Leave => {
                self.leave_board();
                self.link.say_bye();
            }
            Command::Lobby(LobbyCommand::ComeBack) => self.come_back(),
            command if self.outlasts_lobby => self.pass_on(command),
            Command::Lobby(LobbyCommand::Go(task)) => self.go(task)?,
            Command::Lobby(LobbyCommand::Return(id)) => self.return_to(id)?,
            Command::Lobby(LobbyCommand::Practice(setup, level, name)) => self.practice(setup, level, name)?,
            Command::Lobby(LobbyCommand::Export(number)) => self.link.export(number)?,
            Command::Lobby(LobbyCommand::KeepChat) => self.link.keep_chat(),
            // Between the games of a series, being ready is offering the next.
            Command::Lobby(LobbyCommand::Request(ToLobby::Ready(true)))
                if !is_practicing && let Some(setup) = rematch =>
            {
                self.pass_on(Command::Offer(Ask::Next(setup)));
            }
            Command::Lobby(LobbyCommand::Request(request)) => {
                if needs_player_free(&request, is_practicing) {
                    self.abandon_board()?;
                    self.link.set_activity(Activity::Free);
                }
                self.link.request(request)?;
            }
            Command::Lobby(LobbyCommand::Replay { id, save }) => self.link.fetch(id, save)?,
            Command::Say(text) if is_practicing => self.link.request(ToLobby::Say(text))?,
            command if is_at_board || situation.is_some_and(|it| it.queued.is_some()) => self.pass_on(command),
            // It has been thinking about a game that is put aside.
            Command::Computer(_) => {}
            Command::Abort if situation.is_some() => self.pass_on(command),
            Command::Say(text) => self.link.request(ToLobby::Say(text))?,
            Command::Answer { ask: None, accept } => self.link.request(ToLobby::Answer { accept })?,
            _ => return Err(Problem::NotStarted),
        }
        Ok(())
    }

    fn pass_on(&mut self, command: Command) {
        self.orders.push_back(BoardOrder::Command(command));
    }

    fn is_playing(&self) -> bool {
        self.board.as_ref().is_some_and(BoardVisit::is_playing)
    }

    fn go(&mut self, task: RelayTask) -> Result<(), Problem> {
        self.go_to(Goal::AtRelay(self.link.name().clone(), task)).map(drop)
    }

    fn return_to(&mut self, id: Option<MatchId>) -> Result<(), Problem> {
        let games = self.link.games.running.iter().filter(|game| id.is_none_or(|id| game.id == id));
        let game = games.min_by_key(|game| (game.may_wait, !game.needs_player(), game.is_over, game.time_left));
        let game = game.cloned().ok_or(LobbyRefusal::NoRunningGame)?;
        let is_there = self.board.as_ref().is_some_and(|board| board.is_at(&record_of(&game)));
        if is_there { Ok(()) } else { self.go_back(&game, true) }
    }

    fn go_back(&mut self, game: &OwnGame, is_asked_for: bool) -> Result<(), Problem> {
        self.go_to(Goal::Return(game.id, game.seat))?.is_asked_for = is_asked_for;
        Ok(())
    }

    fn practice(&mut self, setup: Setup, level: u8, name: Name) -> Result<(), Problem> {
        // A seek that waits on the second link moves to the lobby's.
        let seek = self.board.as_ref().filter(|board| board.activity() == Activity::Seeking).and_then(BoardVisit::task);
        if let Some(RelayTask::Seek(sought)) = seek {
            self.link.request(ToLobby::Seek(vec![Wish::exactly(sought)]))?;
        }
        let setup = Setup { time: TimeControl::None, rated: false, ..setup };
        self.go_to(Goal::Local(setup, [self.link.name().clone(), name], Some(Computer::Level(level)))).map(drop)
    }

    fn go_to(&mut self, goal: Goal) -> Result<&mut BoardVisit, Problem> {
        if !self.link.has_been_linked() {
            return Err(Problem::LobbyLost);
        }
        self.abandon_board()?;
        Ok(self.begin(goal))
    }

    fn begin(&mut self, goal: Goal) -> &mut BoardVisit {
        let board = self.board.insert(BoardVisit::new(goal.clone()));
        self.link.out.event(Event::BoardVisit(Some(board.purpose())));
        self.orders.push_back(BoardOrder::Begin(goal));
        board
    }

    fn come_back(&mut self) {
        // Whoever walks out of a running game has left its table.
        if self.is_playing() && !self.outlasts_lobby {
            let asked = self.link.request(ToLobby::Stand);
            self.link.out.report(asked);
        }
        self.leave_board();
    }

    /// The board's last events are still passed on.
    fn leave_board(&mut self) {
        if let Some(board) = &mut self.board {
            board.leaving = true;
            self.pass_on(Command::Leave);
        }
    }

    /// Ends whatever is going on without waiting for it, unless that is a running game.
    fn abandon_board(&mut self) -> Result<(), Problem> {
        if self.is_playing() {
            return Err(Problem::StillPlaying);
        }
        if self.board.take().is_some() {
            self.orders.push_back(BoardOrder::Abandon);
            self.link.out.event(Event::BoardVisit(None));
        }
        Ok(())
    }

    /// The lobby cannot be entered again. That must not forfeit a game, so one that is running goes on.
    pub(crate) fn handle_failure(&mut self, problem: Problem) {
        if self.is_playing() {
            self.outlasts_lobby = true;
            self.link.out.event(Event::Problem(problem.clone()));
            self.link.out.event(Event::LobbyLink(false));
        } else {
            self.leave_board();
        }
        self.link.fail(problem);
    }
}

fn needs_player_free(request: &ToLobby, is_practicing: bool) -> bool {
    match request {
        ToLobby::Seek(wishes) => !wishes.is_empty() && !is_practicing,
        ToLobby::Take(_) | ToLobby::Challenge(..) => true,
        ToLobby::Open(_) | ToLobby::Sit(_) | ToLobby::Stand | ToLobby::Ready(true) => true,
        _ => false,
    }
}

impl Machine for LobbySession {
    fn handle_command(&mut self, command: Command, _: Timestamp) {
        let obeyed = self.obey(command);
        self.link.out.report(obeyed);
        self.advance();
    }

    fn handle_message(&mut self, link: LinkId, message: Message, now: Timestamp) {
        if let Err(problem) = self.link.hear(link, message, now) {
            self.handle_failure(problem);
        }
        self.advance();
    }

    fn handle_link_down(&mut self, link: LinkId, _: Timestamp) {
        self.link.lose(link);
    }

    fn handle_time(&mut self, now: Timestamp) -> Timestamp {
        self.link.handle_time(now)
    }

    fn poll_output(&mut self) -> Option<Output> {
        self.link.out.pop()
    }

    fn is_busy(&self) -> bool {
        self.link.awaits_answer()
    }
}
