//! Playing a match step by step, and reading what each side was told.

use std::sync::Arc;

use visavis_rules::*;
use visavis_session::*;
use visavis_table::*;

use crate::world::*;

pub const GOMOKU: Variant = Variant::Gomoku { size: 15, exact_five: false, opening: Opening::Free };
pub const DICE: Variant = Variant::Dice { solo: false };
pub const MINUTE: TimeControl = TimeControl::Budget { base: 60_000, increment: 0 };

/// A match under way, in which the host moves first and a spectator looks on.
pub fn begin(variant: Variant, time: TimeControl) -> World {
    let mut world = World::new(1, Setup { time, starter: Starter::Seat(Seat::Zero), ..Setup::new(variant) });
    world.add_spectator();
    world.run_for(2000);
    world
}

impl World {
    pub fn view(&self, who: usize) -> Arc<MatchView> {
        self.nodes[who].situation.view.clone().unwrap()
    }

    /// Each move is made by whoever is to move, a second after the one before.
    pub fn play(&mut self, moves: &str) {
        for text in moves.split(' ') {
            let who = usize::from(!self.view(HOST).my_turn());
            let before = self.view(who).plies.len();
            self.command(who, Command::Play(self.view(who).game().variant().parse_move(text).unwrap()));
            self.run_for(1000);
            assert_eq!(self.view(who).plies.len(), before + 1, "{text}: {:?}", self.problems(who));
        }
    }

    pub fn problems(&self, who: usize) -> Vec<Problem> {
        self.nodes[who]
            .events
            .iter()
            .filter_map(|event| if let Event::Problem(p) = event { Some(p.clone()) } else { None })
            .collect()
    }

    pub fn answers(&self, who: usize) -> Vec<AskState> {
        let state = |event: &Event| if let Event::Offer { state, .. } = event { Some(*state) } else { None };
        self.nodes[who].events.iter().filter_map(state).filter(|state| *state != AskState::Pending).collect()
    }

    pub fn chat(&self, who: usize) -> Vec<String> {
        self.nodes[who]
            .events
            .iter()
            .filter_map(|event| if let Event::Chat(line) = event { Some(line.text.to_string()) } else { None })
            .collect()
    }

    pub fn count(&self, who: usize, wanted: Change) -> usize {
        self.nodes[who]
            .events
            .iter()
            .filter(|event| matches!(event, Event::Match(change, _) if *change == wanted))
            .count()
    }

    /// The winner, the reason, and whether it is one-sided.
    pub fn result(&self, who: usize) -> Option<(Option<Seat>, Reason, bool)> {
        self.view(who).verdict.as_ref().map(|verdict| (verdict.winner, verdict.outcome.reason, verdict.one_sided))
    }

    pub fn take_back(&mut self, asker: usize) {
        self.command(asker, Command::Offer(Ask::Takeback));
        self.run_for(500);
        self.command(1 - asker, Command::Answer { ask: None, accept: true });
        self.run_for(500);
    }

    pub fn assert_all_agree(&self) {
        for who in [GUEST, WATCHER] {
            assert_eq!(self.view(who).plies, self.view(HOST).plies);
            assert_eq!(
                self.view(who).clocks.map(|clocks| clocks.remaining),
                self.view(HOST).clocks.map(|clocks| clocks.remaining)
            );
        }
    }
}
