//! What the game screen is made from.

use visavis_i18n::{Words, t};
use visavis_protocol::{Carrier, ReviewLine};
use visavis_session::{Holder, MatchView, Situation};
use visavis_table::{Seat, Timestamp};

use super::{GameAction, GameControl};
use crate::{Persona, PlayerCard, wording::series_text};

#[derive(Clone, Copy)]
pub struct GameContext<'a> {
    pub words: Words,
    pub view: &'a MatchView,
    /// None in a replay.
    pub situation: Option<&'a Situation>,
    pub now: Timestamp,
    pub options: PlayOptions,
    pub front_end: FrontEnd,
}

/// How good the connection is.
pub struct SignalMark {
    /// From 1 to 3.
    pub bars: u8,
    /// The route and the round trip, for whoever points at it.
    pub details: String,
}

/// The player's settings.
#[derive(Clone, Copy)]
pub struct PlayOptions {
    pub confirms_moves: bool,
    pub allows_premoves: bool,
    pub animates: bool,
}

/// Decides which controls there are.
#[derive(Clone, Copy, PartialEq)]
pub enum FrontEnd {
    /// It has high scores, and shares its analysis board.
    Window,
    /// It follows a shared review on the game's own board.
    Page { has_storage: bool },
}

impl<'a> GameContext<'a> {
    pub fn is_player(self) -> bool {
        self.situation.is_some() && self.view.holder != Holder::Spectator
    }

    /// Whether leaving would interrupt a game of the player's own.
    pub fn is_playing(self) -> bool {
        self.is_player() && self.view.verdict.is_none()
    }

    /// Whether there is another end, and so a chat.
    pub fn is_networked(self) -> bool {
        self.situation.is_some() && !self.view.is_local
    }

    /// The tournament's round, or else the match's number and who leads.
    pub fn standing(self) -> String {
        match self.situation {
            Some(Situation { tournament_round: Some(round), .. }) => t!(self.words, "tournament-round", round = *round),
            _ if self.is_tournament_game() => String::new(),
            _ => series_text(self.view, self.words),
        }
    }

    pub(super) fn is_tournament_game(self) -> bool {
        self.situation.is_some_and(|situation| situation.is_tournament_game)
    }

    pub(super) fn is_my_turn(self) -> bool {
        self.situation.is_some() && self.view.my_turn()
    }

    pub(super) fn peer_name(self) -> &'a str {
        self.view.peer_name().as_str()
    }

    /// The position of the shared review, while this board follows it.
    pub(super) fn shared_line(self) -> Option<&'a ReviewLine> {
        let review = &self.situation?.review;
        (review.mine && self.front_end != FrontEnd::Window).then_some(&review.line)
    }

    /// Labeled by the message of its id.
    pub(super) fn control(self, id: &str, action: impl Into<GameAction>) -> GameControl {
        GameControl::new(id, self.words.get(id), action)
    }

    /// Beside the position after that many moves.
    pub fn player_card(self, seat: Seat, plies: usize) -> PlayerCard<'a> {
        PlayerCard::new(self.view, seat, plies, self.situation.and(Some(self.now)))
    }

    /// With the rating, if the lobby has named it.
    pub fn player_name(self, card: &PlayerCard<'_>) -> String {
        match self.situation.and_then(|situation| situation.rating_at_board(card.seat)) {
            Some(rating) => format!("{} ({rating})", card.name),
            None => card.name.to_string(),
        }
    }

    /// The face on that card, if it is one of the computer's levels.
    pub fn persona(self, card: &PlayerCard<'_>) -> Option<Persona> {
        if card.seat == Seat::One { Persona::of(self.situation?.computer.as_ref()?) } else { None }
    }

    /// Whose turn it is, the side, and whether the opponent is away.
    pub fn player_details(self, card: &PlayerCard<'_>) -> Vec<String> {
        let variant = self.view.terms.setup.variant;
        let mut details = Vec::from_iter(card.turn_text(self.view, self.words));
        if card.has_color && !variant.is_solo() {
            details.push(self.words.side(variant.kind(), card.color));
        }
        if self.view.remote_seat() == Some(card.seat) && self.situation.is_some_and(|it| it.absence.is_some()) {
            details.push(t!(self.words, "link-away"));
        }
        details
    }

    /// For the opponent's card, while they are connected.
    pub fn signal(self, card: &PlayerCard<'_>) -> Option<SignalMark> {
        let situation = self.situation?;
        if self.view.remote_seat() != Some(card.seat) || situation.absence.is_some() {
            return None;
        }
        let millis = situation.round_trip?;
        let carrier = situation.carrier.unwrap_or(Carrier::Quic).to_string();
        let details = match self.view.terms.timekeeper {
            Some(_) => t!(self.words, "link-relay", millis = millis, carrier = carrier),
            None => t!(self.words, "link-direct", millis = millis, carrier = carrier),
        };
        let bars = match millis {
            ..150 => 3,
            150..500 => 2,
            _ => 1,
        };
        Some(SignalMark { bars, details })
    }
}
