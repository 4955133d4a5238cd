//! Which event makes which sound.

mod output;
mod synth;

use std::sync::mpsc::Sender;

use visavis_client::{AskState, Change, Event, MatchView, Speaker, now};
use visavis_net::{ChallengeState, FromLobby};
use visavis_rules::{Color, Kind, Move};
use visavis_table::{LOW_TIME, MatchId};

use crate::preferences;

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
    pub fn of(event: &Event) -> Vec<Self> {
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
            Event::Chat(line) if line.speaker != Speaker::Me && !preferences::get().mute_chat => vec![Self::Chat],
            Event::Offer { mine: false, state: AskState::Pending, .. } | Event::Knock(Some(_)) => vec![Self::Turn],
            Event::Lobby(FromLobby::Challenge(challenge, ChallengeState::Pending)) if !challenge.mine => {
                vec![Self::Turn]
            }
            _ => Vec::new(),
        }
    }

    fn of_move(view: &MatchView) -> Vec<Self> {
        let blacks = |plies: usize| view.game_after(plies).board().map_or(0, |board| board.count(Color::Black));
        match (view.plies.last().map(|ply| ply.mv), view.game().variant().kind()) {
            (Some(Move::Roll(_)), _) => vec![Self::Dice],
            (Some(Move::Score(_)), _) | (Some(Move::Place(_)), Kind::TicTacToe) => vec![Self::Pen],
            (Some(Move::Place(_)), Kind::Reversi) => {
                let (before, after) = (blacks(view.plies.len() - 1), blacks(view.plies.len()));
                vec![Self::Stone, Self::Flips((before.abs_diff(after) - usize::from(after > before)) as u8)]
            }
            (Some(Move::Place(_)), _) => vec![Self::Stone],
            _ => Vec::new(),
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

    pub fn play(&self, cue: Cue) {
        let preferences = preferences::get();
        if !preferences.mute && preferences.volume > 0 {
            // Loudness is heard on a curve.
            let _ = self.output.send((cue, (f32::from(preferences.volume) / 100.0).powi(2)));
        }
    }

    /// Warns once when the player's time runs short, and again only after they have been out of trouble.
    /// Gives the milliseconds until it should be called again.
    pub fn watch_clock(&mut self, view: &MatchView) -> Option<u32> {
        let left = view.clocks?.deadline().filter(|_| view.my_turn())?.1.since(now());
        if left > LOW_TIME {
            self.warned = None;
            return Some(left - LOW_TIME);
        } else if self.warned.replace(view.id) != Some(view.id) {
            self.play(Cue::LowTime);
        }
        None
    }
}
