//! What a front end knows, gathered from the events so far.

mod lobby;

use std::sync::Arc;

pub use lobby::LobbySituation;
use visavis_protocol::{Carrier, CheckWords, FromLobby, Obstacle, Preview, Rating, Reply, TournamentCard};
use visavis_table::{Millis, Seat, Timestamp};

use crate::{
    Ask, AskState, BoardPurpose, Change, ChatLink, Computer, Countdown, Event, Invitation, Knock, Leaving, MatchView,
    Poll, Presence, QueueView, Queued, SharedReview, Watcher,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenOffer {
    pub ask: Ask,
    pub mine: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Situation {
    pub view: Option<Arc<MatchView>>,
    pub invitation: Option<Arc<Invitation>>,
    /// This and the next two last until the other side is reached.
    pub reply: Option<Arc<Reply>>,
    pub calling_back: bool,
    pub obstacle: Option<Obstacle>,
    pub knock: Option<Knock>,
    /// Our own check words, while the host decides about us.
    pub knocking: Option<CheckWords>,
    pub offers: Vec<OpenOffer>,
    /// None as long as the other side is here.
    pub absence: Option<Presence>,
    /// Whether the other side still lacks the player's last move.
    pub is_unsent: bool,
    pub is_host_away: bool,
    pub is_invite_kept: bool,
    pub is_guest_learning: bool,
    pub countdown: Option<Countdown>,
    /// No rematch follows such a game.
    pub is_tournament_game: bool,
    /// Of that game. The tournament goes on to its next while the board is still shown.
    pub tournament_round: Option<u16>,
    pub round_trip: Option<Millis>,
    pub carrier: Option<Carrier>,
    /// The terms behind an invite, while the player decides.
    pub preview: Option<Arc<Preview>>,
    pub audience: Vec<Watcher>,
    /// Whether this player, and the other, have agreed to see the spectators' chat.
    pub gallery: (bool, bool),
    /// Spectators beyond those in `audience`.
    pub crowd: u16,
    /// A host's line of viewers.
    pub queue: Option<QueueView>,
    /// A viewer's place in one. It stays `Coming` during their game.
    pub queued: Option<Queued>,
    pub review: SharedReview,
    /// The opponent in a game against the computer.
    pub computer: Option<Computer>,
    /// These two, while that is a stream's chat.
    pub poll: Option<Poll>,
    pub chat_link: Option<ChatLink>,
    pub password_wanted: bool,
    pub lobby: Option<LobbySituation>,
    /// One that has begun before the lobby has answered.
    early_board_visit: Option<BoardPurpose>,
}

impl Situation {
    /// What leaving would do to the game. None unless one is running.
    pub fn leaving(&self, now: Timestamp) -> Option<Leaving> {
        self.leaving_with(true, now)
    }

    /// The same, for a player whose store may not last.
    pub fn leaving_with(&self, can_save: bool, now: Timestamp) -> Option<Leaving> {
        let view = self.view.as_ref().filter(|view| view.verdict.is_none())?;
        Some(Leaving::new(view, self.absence.unwrap_or(Presence::Here), can_save, self.countdown.is_some(), now))
    }

    pub fn spectators(&self) -> usize {
        self.audience.len() + usize::from(self.crowd)
    }

    /// Whether the player has a seat in an unfinished game.
    pub fn is_playing(&self) -> bool {
        self.view.as_ref().is_some_and(|view| view.holder.seat().is_some() && view.verdict.is_none())
    }

    /// Of a player at the board, if the lobby has named it.
    pub fn rating_at_board(&self, seat: Seat) -> Option<Rating> {
        let view = self.view.as_ref().filter(|view| !view.is_local)?;
        self.lobby.as_ref()?.rating_of(view.name(seat), view.terms.setup.variant.kind())
    }

    /// The tournament to which the game at the board belongs, if the lobby has named it.
    pub fn tournament_at_board(&self) -> Option<&TournamentCard> {
        let (card, _) = self.lobby.as_ref()?.tournaments.iter().find(|(card, plays)| *plays && card.round > 0)?;
        self.is_tournament_game.then_some(card)
    }

    /// The absence to show. A host who has gone on to the next viewer has not left.
    pub fn notable_absence(&self) -> Option<Presence> {
        match self.queued {
            Some(Queued::Coming) if !self.is_playing() => None,
            // The line's own notice says so.
            Some(Queued::Paused | Queued::Ended) => None,
            _ => self.absence,
        }
    }

    /// Whether the player waits in a host's line.
    pub fn is_in_line(&self) -> bool {
        self.queued.is_some_and(Queued::has_place)
    }

    /// Whether the host has sent the last guest away for the next.
    pub fn is_between_guests(&self) -> bool {
        self.queue.as_ref().is_some_and(|queue| queue.rules.wants_guest)
    }

    /// Whether a game has ended, and an offer of the next would reach the opponent.
    pub fn may_play_again(&self) -> bool {
        (self.absence.is_none() || self.view.as_ref().is_some_and(|view| view.terms.is_slow()))
            && self.view.as_ref().is_some_and(|view| view.holder.seat().is_some() && view.verdict.is_some())
    }

    pub fn apply(&mut self, event: &Event) {
        if let Event::Match(Change::Started, _)
        | Event::Presence(Presence::Here)
        | Event::Knocking(_)
        | Event::Preview(_) = event
        {
            self.reply = None;
            self.calling_back = false;
            self.obstacle = None;
        }
        match event {
            Event::Reply(reply) => {
                self.reply = Some(reply.clone());
                self.obstacle = None;
            }
            Event::CallingBack => {
                self.calling_back = true;
                self.obstacle = None;
            }
            Event::Stuck(obstacle) => self.obstacle = Some(*obstacle),
            Event::Hosting(invitation) => self.invitation = Some(invitation.clone()),
            Event::Knock(knock) => self.knock.clone_from(knock),
            Event::Knocking(words) => self.knocking = Some(*words),
            Event::Match(change, view) => {
                self.poll.take_if(|_| *change != Change::Detail);
                self.view = Some(view.clone());
                self.knocking = None;
            }
            &Event::Offer { ask, mine, state } => {
                let offer = OpenOffer { ask, mine };
                self.offers.retain(|open| *open != offer);
                if state == AskState::Pending {
                    self.offers.push(offer);
                }
            }
            Event::Presence(presence) => self.absence = Some(*presence).filter(|presence| *presence != Presence::Here),
            Event::Unsent(is_unsent) => self.is_unsent = *is_unsent,
            Event::TournamentGame => self.is_tournament_game = true,
            Event::InviteKept => self.is_invite_kept = true,
            Event::GuestLearns(is_learning) => self.is_guest_learning = *is_learning,
            Event::HostAway(is_away) => self.is_host_away = *is_away,
            Event::Countdown(countdown) => self.countdown = *countdown,
            Event::RoundTrip(millis) => self.round_trip = Some(*millis),
            Event::Carrier(carrier) => self.carrier = Some(*carrier),
            Event::Preview(preview) => self.preview.clone_from(preview),
            Event::Audience(audience) => self.audience.clone_from(audience),
            Event::Gallery { mine, theirs } => self.gallery = (*mine, *theirs),
            Event::Crowd(count) => self.crowd = *count,
            Event::Queue(queue) => {
                self.absence.take_if(|_| queue.rules.wants_guest);
                self.queue = Some(queue.clone());
            }
            Event::Review { review, .. } => self.review.clone_from(review),
            Event::Computer(computer) => self.computer = Some(computer.clone()),
            Event::Votes(poll) => self.poll = Some(poll.clone()),
            Event::ChatLink(link) => self.chat_link = Some(*link),
            Event::Queued(queued) => {
                self.is_host_away &= *queued == Queued::Coming;
                self.queued = Some(*queued);
            }
            Event::Closed(_) => _ = self.queued.take_if(|queued| queued.has_place()),
            Event::PasswordWanted(wanted) => self.password_wanted = *wanted,
            Event::Lobby(news) => match (&mut self.lobby, news) {
                (Some(lobby), news) => lobby.apply(news),
                (None, FromLobby::You(me)) => {
                    self.lobby.insert(LobbySituation::new(me.clone())).board_visit = self.early_board_visit
                }
                (None, _) => {}
            },
            Event::LobbyLink(linked) => self.lobby = self.lobby.take().map(|lobby| lobby.with_link(*linked)),
            Event::BoardVisit(board_visit) => {
                let Self { carrier, password_wanted, .. } = *self;
                *self = Self {
                    lobby: self.lobby.take(),
                    carrier,
                    password_wanted,
                    early_board_visit: *board_visit,
                    ..Self::default()
                };
                if let Some(lobby) = &mut self.lobby {
                    lobby.board_visit = *board_visit;
                }
            }
            Event::Relay(_)
            | Event::RelayPage(_)
            | Event::ClockAdded(_)
            | Event::Announcement(_)
            | Event::Replay(_)
            | Event::Exported(..)
            | Event::Chat(_)
            | Event::TurnCame(_)
            | Event::Removed(_)
            | Event::Problem(_) => {}
        }
        if self.is_playing() {
            self.tournament_round = self.tournament_at_board().map(|card| card.round).or(self.tournament_round);
        }
    }
}
