//! What stands beside a board or above the lobby for a while.

use visavis_protocol::{Announcement, Challenge, ChallengeState, FromLobby, Preview, Sitter, TableCard};
use visavis_session::{Ask, AskState, Event, Leaving, MatchView, OpenOffer, Presence, Problem};
use visavis_table::{Name, Seat, Setup, Starter, Timestamp};

use crate::{Explain, Words, duration, sitter};

/// Why a click did nothing, or what has gone wrong.
pub struct Remark {
    pub text: String,
    /// Trouble stays until the match moves on.
    pub is_trouble: bool,
}

/// What to say while the other side is not there.
pub struct AbsenceText {
    pub heading: String,
    pub hint: Option<String>,
    pub may_claim: bool,
}

/// The selector of the messages about offers.
pub fn ask_kind(ask: Ask) -> &'static str {
    match ask {
        Ask::Draw => "draw",
        Ask::Takeback => "takeback",
        Ask::Next(_) => "rematch",
    }
}

fn is_lasting(problem: &Problem) -> bool {
    matches!(
        problem,
        Problem::Mismatch(_)
            | Problem::RefusedByPeer
            | Problem::Store(_)
            | Problem::Net(_)
            | Problem::NoRoute
            | Problem::Undelivered
            | Problem::SeatMoved
            | Problem::Engine(_)
            | Problem::Denied(_)
    )
}

impl Words {
    /// None for an event that needs no remark.
    pub fn remark(self, event: &Event) -> Option<Remark> {
        let (text, is_trouble) = match event {
            Event::Lobby(FromLobby::Told { line, .. }) => {
                (format!("{}: {}", t!(self, "whisper-from", name = line.from.as_str()), line.text), false)
            }
            Event::ClockAdded(clock) => (t!(self, "clock-added", clock = self.time_control(*clock)), false),
            Event::Announcement(Announcement { text, .. }) => (format!("{}: {text}", t!(self, "announcement")), true),
            Event::Problem(problem) => (problem.explain(self), is_lasting(problem)),
            _ => return None,
        };
        Some(Remark { text, is_trouble })
    }

    /// An offer to or from `name`, and its terms if they are new.
    pub fn offer(self, OpenOffer { ask, mine }: OpenOffer, name: &str, view: &MatchView) -> (String, Option<String>) {
        match ask {
            _ if mine => (t!(self, "offer-waiting", name = name, kind = ask_kind(ask)), None),
            Ask::Next(setup) if setup != view.rematch => (
                t!(self, "offer-other-game", name = name, game = self.game_name(setup.variant.kind())),
                Some(self.proposal_details(&setup, view)),
            ),
            _ => (t!(self, "offer-received", name = name, kind = ask_kind(ask)), None),
        }
    }

    /// A line of the chat about an offer to or from `name`.
    pub fn offer_line(self, OpenOffer { ask, mine }: OpenOffer, state: AskState, name: &str) -> String {
        match (state, ask) {
            (AskState::Pending, _) if mine => t!(self, "offer-waiting", name = name, kind = ask_kind(ask)),
            (AskState::Pending, Ask::Next(setup)) => {
                t!(self, "offer-other-game", name = name, game = self.game_name(setup.variant.kind()))
            }
            (AskState::Pending, _) => t!(self, "offer-received", name = name, kind = ask_kind(ask)),
            _ => self.offer_answer(ask, state),
        }
    }

    /// What has become of an offer, whoever has made it.
    pub fn offer_answer(self, ask: Ask, state: AskState) -> String {
        match state {
            AskState::Accepted => t!(self, "offer-accepted", kind = ask_kind(ask)),
            AskState::Declined => t!(self, "offer-declined", kind = ask_kind(ask)),
            AskState::Pending | AskState::Lapsed => t!(self, "offer-lapsed", kind = ask_kind(ask)),
        }
    }

    /// None while `name` is here.
    pub fn absence(self, presence: Presence, name: &str, view: &MatchView, now: Timestamp) -> Option<AbsenceText> {
        let mut may_claim = false;
        let (heading, hint) = match presence {
            Presence::Here => return None,
            Presence::Left => (t!(self, "absence-left", name = name), None),
            Presence::PutAside if view.is_slow() && view.clocks.is_some_and(|clocks| clocks.is_held(now)) => {
                (t!(self, "absence-slow", name = name), Some(t!(self, "absence-held-hint")))
            }
            Presence::PutAside if view.is_slow() => {
                (t!(self, "absence-slow", name = name), Some(t!(self, "absence-slow-hint")))
            }
            Presence::PutAside => {
                (t!(self, "absence-put-aside", name = name), Some(t!(self, "absence-put-aside-hint")))
            }
            Presence::RelayLost => (t!(self, "absence-relay"), Some(t!(self, "absence-relay-hint"))),
            Presence::Offline => (t!(self, "absence-offline"), Some(t!(self, "absence-offline-hint"))),
            Presence::Awaited => (t!(self, "absence-awaited", name = name), None),
            Presence::Away { .. } if view.verdict.is_some() => (t!(self, "absence-gone", name = name), None),
            Presence::Away { since, claim_at } => {
                let hint = claim_at.map(|at| match at.since(now).div_ceil(1000) {
                    91.. if view.is_called_off_by_absence() => {
                        t!(self, "called-off-later", time = duration(at.since(now)))
                    }
                    91.. => t!(self, "claim-later", time = duration(at.since(now))),
                    seconds if view.is_called_off_by_absence() => t!(self, "called-off-in", seconds = seconds),
                    0 => {
                        may_claim = true;
                        t!(self, "claim-or-wait")
                    }
                    seconds => t!(self, "claim-in", seconds = seconds),
                });
                (t!(self, "absence-away", name = name, time = duration(now.since(since))), hint)
            }
        };
        Some(AbsenceText { heading, hint, may_claim })
    }

    /// What leaving a game against `name` does, and the id of the button that does it.
    pub fn leaving(self, leaving: Leaving, name: &str, view: &MatchView) -> (String, &'static str) {
        match leaving {
            Leaving::Aborts => (t!(self, "leave-aborts"), "leave-and-abort"),
            Leaving::ClaimsWin => (t!(self, "leave-claims", name = name), "leave-and-claim"),
            Leaving::LeavesOpen => (t!(self, "leave-open", name = name), "leave-anyway"),
            Leaving::Loses if view.clocks.is_some() => (t!(self, "leave-timed"), "leave-and-lose"),
            Leaving::Loses if view.terms.setup.rated => (t!(self, "leave-rated"), "leave-and-lose"),
            Leaving::Loses => (t!(self, "leave-unsaved"), "leave-and-lose"),
            Leaving::PutsAside if view.is_slow() => (t!(self, "absence-slow-hint"), "continue-later"),
            Leaving::PutsAside => (t!(self, "leave-untimed"), "continue-later"),
        }
    }

    /// The game and all its options. `holder` names whoever has a seat, in case the setup says who starts.
    pub fn terms(self, setup: &Setup, holder: impl Fn(Seat) -> Option<String>) -> String {
        let starter = if let Starter::Seat(seat) = setup.starter { holder(seat) } else { None };
        let parts = [self.game_name(setup.variant.kind()), self.table_details(setup)];
        parts.into_iter().chain(starter.map(|name| t!(self, "starts", name = name))).collect::<Vec<_>>().join(" · ")
    }

    /// What an invite is for, besides the game.
    pub fn preview_details(self, preview: &Preview, host: &Name) -> String {
        let starter = match preview.setup.starter {
            Starter::Seat(Seat::Zero) => t!(self, "starts", name = host.as_str()),
            Starter::Seat(Seat::One) => t!(self, "preview-guest-starts"),
            Starter::Random => t!(self, "preview-lots"),
        };
        format!("{} · {starter}", self.table_details(&preview.setup))
    }

    /// Who has challenged whom, and the terms.
    pub fn challenge(self, Challenge { other, rating, setup, mine }: &Challenge, me: &Name) -> (String, String) {
        let name = sitter(&Sitter { name: other.clone(), rating: *rating, ready: false });
        (
            if *mine { t!(self, "challenge-sent", name = name) } else { t!(self, "challenge-received", name = name) },
            self.terms(setup, |seat| Some(if (seat == Seat::Zero) == *mine { me } else { other }.to_string())),
        )
    }

    /// None unless it has come to nothing, which the player has yet to hear.
    pub fn challenge_outcome(self, challenge: &Challenge, state: ChallengeState) -> Option<String> {
        let name = challenge.other.as_str();
        match state {
            ChallengeState::Declined if challenge.mine => Some(t!(self, "challenge-declined", name = name)),
            ChallengeState::Lapsed => Some(t!(self, "challenge-lapsed", name = name)),
            _ => None,
        }
    }

    /// How things stand at the player's own table, and its terms.
    pub fn own_table(self, table: &TableCard, seat: Seat) -> (String, String) {
        let is_ready = table.seats[seat.index()].as_ref().is_some_and(|me| me.ready);
        let state = match &table.seats[seat.other().index()] {
            None => t!(self, "table-waiting"),
            Some(other) if other.ready => t!(self, "table-other-ready", name = sitter(other)),
            Some(other) if is_ready => t!(self, "table-waiting-for", name = sitter(other)),
            Some(other) => t!(self, "table-with", name = sitter(other)),
        };
        (
            t!(self, "table-heading", number = table.number.to_string(), state = state),
            self.terms(&table.setup, |seat| Some(table.seats[seat.index()].as_ref()?.name.to_string())),
        )
    }

    /// A table in the lobby's list.
    pub fn table_title(self, table: &TableCard) -> String {
        let mut sitters = table.seats.iter().flatten().map(sitter);
        let [first, second] = [(); 2].map(|()| sitters.next().unwrap_or_else(|| t!(self, "table-free-seat")));
        t!(self, "table-title", game = self.game_name(table.setup.variant.kind()), first = first, second = second)
    }
}
