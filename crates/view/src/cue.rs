//! Which event makes which sound.

use visavis_protocol::{ChallengeState, FromLobby};
use visavis_rules::{Game, Kind, Move, Score};
use visavis_session::{AskState, Change, Event, MatchView, Speaker};
use visavis_table::{LOW_TIME, MatchId, Timestamp};

/// A sound. Only a new game adds to these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
                Self::of_move(view).into_iter().chain(if has_passed_to_me { turn(view) } else { None }).collect()
            }
            Event::Match(Change::Ended, view) => {
                vec![match view.verdict.as_ref().and_then(|it| it.winner).zip(view.holder.seat()) {
                    Some((winner, me)) if winner == me => Self::Won,
                    Some(_) => Self::Lost,
                    None => Self::Over,
                }]
            }
            Event::Queued(visavis_session::Queued::Called(_)) | Event::TurnCame(_) => vec![Self::Turn],
            Event::Chat(line) if line.speaker != Speaker::Me => vec![Self::Chat],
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
        Self::of_step(view.game_after(view.plies.len() - 1), ply.mv, &ply.game)
    }

    /// For a move between these two positions.
    pub fn of_step(before: &Game, mv: Move, after: &Game) -> Vec<Self> {
        match mv {
            Move::Roll(_) => vec![Self::Dice],
            Move::Score(_) => vec![Self::Pen],
            Move::Place(_) => match after.variant().kind() {
                Kind::TicTacToe | Kind::Dice => vec![Self::Pen],
                Kind::Gomoku | Kind::Renju => vec![Self::Stone],
                Kind::Reversi => {
                    let discs =
                        |game: &Game| before.to_move().and_then(|mover| game.score(!mover)).map_or(0, Score::count);
                    vec![Self::Stone, Self::Flips(discs(before).saturating_sub(discs(after)) as u8)]
                }
            },
            Move::Pass | Move::Choose(_) | Move::ClaimFoul => Vec::new(),
        }
    }
}

/// Warns once when the player's time runs short, and again only after they have been out of trouble.
#[derive(Default)]
pub struct LowTimeWarning {
    warned: Option<MatchId>,
}

impl LowTimeWarning {
    /// Whether to warn now.
    pub fn take(&mut self, view: &MatchView, now: Timestamp) -> bool {
        let Some(flag_falls) = Self::flag_falls(view) else { return false };
        if flag_falls.since(now) > LOW_TIME {
            self.warned = None;
            return false;
        }
        self.warned.replace(view.id) != Some(view.id)
    }

    /// When to ask again.
    pub fn next_due(view: &MatchView, now: Timestamp) -> Option<Timestamp> {
        let left = Self::flag_falls(view)?.since(now);
        (left > LOW_TIME).then(|| now + (left - LOW_TIME))
    }

    fn flag_falls(view: &MatchView) -> Option<Timestamp> {
        let (_, deadline) = view.clocks?.deadline()?;
        view.my_turn().then_some(deadline)
    }
}
