//! Which event makes which sound.

mod output;
mod synth;

use std::sync::mpsc::Sender;

use visavis_app::Preferences;
use visavis_client::{AskState, Change, Event, MatchView, Speaker, now};
use visavis_net::{ChallengeState, FromLobby};
use visavis_rules::{Game, Kind, Move, Score};
use visavis_table::{LOW_TIME, MatchId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Stone,
    Pen,
    Flips(u8),
    Dice,
    /// The player is wanted: to move, or to answer.
    Turn,
    LowTime,
    Chat,
    Won,
    Lost,
    Over,
}

impl Cue {
    pub fn of(event: &Event, preferences: &Preferences) -> Vec<Self> {
        let turn = |view: &MatchView| (view.holder.seat().is_some() && view.my_turn()).then_some(Self::Turn);
        match event {
            Event::Match(Change::Started, view) => view.holder.seat().map(|_| Self::Turn).into_iter().collect(),
            Event::Match(Change::Moved, view) => {
                let has_passed_to_me = view.plies.last().is_some_and(|ply| !view.holder.plays(ply.seat));
                Self::of_move(view).into_iter().chain(turn(view).filter(|_| has_passed_to_me)).collect()
            }
            Event::Match(Change::Ended, view) => {
                vec![match view.verdict.as_ref().and_then(|it| it.winner).zip(view.holder.seat()) {
                    Some((winner, me)) if winner == me => Self::Won,
                    Some(_) => Self::Lost,
                    None => Self::Over,
                }]
            }
            Event::Chat(line) if line.speaker != Speaker::Me && !preferences.mute_chat => vec![Self::Chat],
            Event::Offer { mine: false, state: AskState::Pending, .. } | Event::Knock(Some(_)) => vec![Self::Turn],
            Event::Lobby(FromLobby::Challenge(challenge, ChallengeState::Pending)) if !challenge.mine => {
                vec![Self::Turn]
            }
            _ => Vec::new(),
        }
    }

    fn of_move(view: &MatchView) -> Vec<Self> {
        let Some(ply) = view.plies.last() else {
            return Vec::new();
        };
        match ply.mv {
            Move::Roll(_) => vec![Self::Dice],
            Move::Score(_) => vec![Self::Pen],
            Move::Place(_) => match ply.game.variant().kind() {
                Kind::TicTacToe | Kind::Dice => vec![Self::Pen],
                Kind::Gomoku | Kind::Renju => vec![Self::Stone],
                Kind::Reversi => {
                    let discs = |game: &Game| game.score(view.color_of(ply.seat.other())).map_or(0, Score::count);
                    let flipped = discs(view.game_after(view.plies.len() - 1)) - discs(&ply.game);
                    vec![Self::Stone, Self::Flips(flipped as u8)]
                }
            },
            Move::Pass | Move::Choose(_) | Move::ClaimFoul => Vec::new(),
        }
    }
}

pub struct Sounds {
    output: Sender<(Cue, f32)>,
    warned: Option<MatchId>,
}

impl Sounds {
    pub fn new() -> Self {
        Self { output: output::start(), warned: None }
    }

    pub fn play(&self, cue: Cue, preferences: &Preferences) {
        if !preferences.mute && preferences.volume > 0 {
            // Loudness is heard on a curve.
            let _ = self.output.send((cue, (f32::from(preferences.volume) / 100.0).powi(2)));
        }
    }

    /// Warns once when the player's time runs short, and again only after they have been out of trouble.
    /// Gives the milliseconds until it should be called again.
    pub fn watch_clock(&mut self, view: &MatchView, preferences: &Preferences) -> Option<u32> {
        let left = view.clocks?.deadline().filter(|_| view.my_turn())?.1.since(now());
        if left > LOW_TIME {
            self.warned = None;
            return Some(left - LOW_TIME);
        } else if self.warned.replace(view.id) != Some(view.id) {
            self.play(Cue::LowTime, preferences);
        }
        None
    }
}
