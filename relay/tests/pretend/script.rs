//! Playing at the relay step by step, and reading what each player was told.

use std::sync::Arc;

use visavis_protocol::*;
use visavis_rules::*;
use visavis_session::*;
use visavis_table::*;

use crate::world::*;

pub const GOMOKU: Variant = Variant::Gomoku { size: 15, exact_five: false, opening: Opening::Free };
pub const MINUTE: TimeControl = TimeControl::Budget { base: 60_000, increment: 0 };
pub const VOID: Option<(Option<usize>, Reason)> = Some((None, Reason::Aborted));

pub const DAYS: TimeControl = TimeControl::PerMove(3 * TimeControl::LIMIT);

pub fn password(text: &str) -> Password {
    text.parse().unwrap()
}

pub fn rated(time: TimeControl) -> Setup {
    Setup { time, ..Setup::new(GOMOKU) }.rated()
}

impl World {
    pub fn seek(&mut self, setup: Setup) {
        for who in [ADA, MEI] {
            self.programs[who].go(RelayTask::Seek(setup));
        }
    }

    /// A quick match, after these moves.
    pub fn quick_match(setup: Setup, moves: &str) -> Self {
        let mut world = Self::new();
        world.seek(setup);
        world.run_for(1000);
        world.play(moves);
        world
    }

    pub fn in_lobby() -> Self {
        let mut world = Self::new();
        world.programs[..=SAM].iter_mut().for_each(|program| program.enter_lobby());
        world.run_for(500);
        world
    }

    /// A rated game between Ada and Mei, who are at its board with the lobby behind it. Ada moves first.
    pub fn challenged(time: TimeControl, moves: &str) -> Self {
        Self::challenged_to(Setup { starter: Starter::Seat(Seat::Zero), ..rated(time) }, moves)
    }

    pub fn challenged_to(setup: Setup, moves: &str) -> Self {
        let mut world = Self::in_lobby();
        world.order(ADA, ToLobby::Challenge(world.name(MEI), setup));
        world.order(MEI, ToLobby::Answer { accept: true });
        world.run_for(500);
        world.play(moves);
        world
    }

    /// Starts the program anew, with nothing heard yet.
    pub fn visit(&mut self, device: usize) {
        self.programs[device].kill();
        self.programs[device].events.clear();
        self.programs[device].enter_lobby();
        self.run_for(1000);
    }

    pub fn log_in(&mut self, device: usize, account: usize) {
        self.order(device, ToLobby::LogIn(self.name(account), password("hash")));
    }

    /// From the lobby, to the game that needs the player most.
    pub fn go_to_board(&mut self, device: usize) {
        self.order(device, Command::Lobby(LobbyCommand::Return(None)));
        self.run_for(500);
    }

    pub fn quit(&mut self, device: usize) {
        self.command(device, Command::Leave);
        assert!(self.run_until(8000, |world| !world.programs[device].is_running()));
        self.run_for(300);
    }

    pub fn restart_relay(&mut self) {
        self.strike(RELAY, Fault::Kill, 100);
        self.run_for(200);
    }

    pub fn operate(&mut self, order: visavis_relay::Order) {
        let now = visavis_relay::WallTime(self.now());
        self.server.relay.as_mut().unwrap().handle_order(order, now).unwrap();
        self.run_for(1000);
    }

    pub fn lines_heard(&self, who: usize) -> Vec<String> {
        let line = |(_, event): &(_, Event)| match event {
            Event::Chat(line) if line.speaker == Speaker::Opponent => Some(line.text.to_string()),
            _ => None,
        };
        self.programs[who].events.iter().filter_map(line).collect()
    }

    /// Gives a command, and waits for what comes of it.
    pub fn order(&mut self, who: usize, command: impl Into<Command>) {
        self.command(who, command);
        self.run_for(1000);
    }

    /// Stops when this step has been set going, before it arrives.
    pub fn run_to(&mut self, step: &str) {
        self.network.steps.clear();
        assert!(self.run_until(5000, |world| world.network.steps.contains(&step)));
    }

    pub fn view(&self, who: usize) -> Arc<MatchView> {
        self.programs[who].view().unwrap()
    }

    pub fn lobby(&self, who: usize) -> &LobbySituation {
        self.programs[who].situation.lobby.as_ref().unwrap()
    }

    pub fn name(&self, who: usize) -> Name {
        self.programs[who].profile.name.clone()
    }

    pub fn mover(&self) -> usize {
        if self.view(ADA).my_turn() { ADA } else { MEI }
    }

    pub fn make_move(&mut self, who: usize, text: &str) {
        let before = self.view(who);
        self.command(who, Command::Play(before.game().variant().parse_move(text).unwrap()));
        assert_eq!(self.view(who).plies.len(), before.plies.len() + 1, "{text}: {:?}", self.problems(who));
    }

    /// Each move is made by whoever is to move.
    pub fn play(&mut self, moves: &str) {
        for text in moves.split_whitespace() {
            self.make_move(self.mover(), text);
            self.run_for(300);
        }
    }

    /// On this player's own clock.
    pub fn time_left(&self, who: usize) -> Millis {
        self.view(who).clocks.unwrap().left(self.view(who).near_seat(), self.now())
    }

    /// The winner and the reason, as this player sees them.
    pub fn result(&self, who: usize) -> Option<(Option<usize>, Reason)> {
        let view = self.programs[who].view()?;
        let verdict = view.verdict.as_ref()?;
        let player = |seat| if *view.name(seat) == self.name(ADA) { ADA } else { MEI };
        Some((verdict.winner.map(player), verdict.outcome.reason))
    }

    pub fn problems(&self, who: usize) -> Vec<Problem> {
        let problem = |(_, event): &(_, Event)| match event {
            Event::Problem(problem) | Event::Closed(Some(problem)) => Some(problem.clone()),
            _ => None,
        };
        self.programs[who].events.iter().filter_map(problem).collect()
    }

    pub fn has_heard(&self, who: usize, is_it: impl Fn(&Event) -> bool) -> bool {
        self.programs[who].events.iter().any(|(_, event)| is_it(event))
    }

    pub fn seconds_counted_down(&self, who: usize) -> Option<u32> {
        Some(self.programs[who].situation.countdown?.seconds_left(self.now()))
    }
}
