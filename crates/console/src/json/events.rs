//! Which lines an event gives.

use std::sync::Arc;

use visavis_protocol::{Carrier, FromLobby, Purpose};
use visavis_rules::Color;
use visavis_session::{Ask, AskState, Change, Event, Holder, MatchView, Presence, Queued, Speaker};
use visavis_table::{Name, Timestamp};
use visavis_view::{Deadline, PlayerCard, Ruled};

use super::{
    GameResult, JsonLine,
    line::{Fields, LinkState, VotedMove},
    lobby::{self, LobbyFields},
    position::LivePosition,
    word,
};
use crate::wording::{
    CLUB_PASSWORD_PROMPT, GUEST_LEARNS, HOST_IS_AWAY, INVITE_IS_KEPT, describe_added_clock, describe_obstacle,
    describe_setup,
};

/// Turns one client's events into lines. It must hear them all, in their order.
#[derive(Clone, Debug, Default)]
pub struct EventLines {
    /// The player's name in the lobby, so that their own chat is not repeated.
    me: Option<Name>,
    link: Option<LinkState>,
    carrier: Option<Carrier>,
    view: Option<Arc<MatchView>>,
}

impl EventLines {
    /// `place` is where a sheet that this event finishes stands in the high scores.
    pub fn hear(&mut self, event: &Event, place: Option<usize>, now: Timestamp) -> Vec<JsonLine> {
        if let Some(state) = link_state(event) {
            // An absence changes in details that the JSON leaves out.
            let is_new = self.link.replace(state) != Some(state);
            return if is_new { vec![JsonLine(Fields::Link(state))] } else { Vec::new() };
        }
        if let Event::Lobby(FromLobby::You(me)) = event {
            self.me = Some(me.name.clone());
        }
        // The next guest's link is another.
        self.link.take_if(|_| matches!(event, Event::Queue(queue) if queue.rules.wants_guest));
        if let Event::Carrier(carrier) = event {
            self.carrier = Some(*carrier);
        }
        let lines = match event {
            Event::Lobby(news) => lobby::lines(news, self.me.as_ref()),
            Event::Match(change, view) => {
                match_lines(*change, self.view.insert(view.clone()), self.carrier, place, now)
            }
            Event::Countdown(Some(countdown)) => {
                let kind = Deadline::new(*countdown, self.view.as_deref()).to_string();
                vec![Fields::Countdown { kind, seconds: countdown.seconds_left(now) }]
            }
            Event::Votes(poll) => Vec::from_iter(
                self.view
                    .as_ref()
                    .map(|view| Fields::Votes { moves: VotedMove::list(poll, view), seconds: poll.seconds }),
            ),
            _ => Vec::from_iter(single_line(event, now)),
        };
        lines.into_iter().map(JsonLine).collect()
    }
}

fn link_state(event: &Event) -> Option<LinkState> {
    let cause = match event {
        Event::Presence(Presence::Here) | Event::LobbyLink(true) => return Some(LinkState::Restored),
        Event::Presence(Presence::Away { .. }) => "away",
        Event::Presence(Presence::PutAside) => "put-aside",
        Event::Presence(Presence::Left) => "left",
        Event::Presence(Presence::Offline) => "offline",
        Event::Presence(Presence::RelayLost) | Event::LobbyLink(false) => "relay",
        _ => return None,
    };
    Some(LinkState::Lost { cause })
}

fn single_line(event: &Event, now: Timestamp) -> Option<Fields> {
    Some(match event {
        Event::Hosting(invitation) => Fields::Invite {
            invite: invitation.join.to_string(),
            watch: invitation.watch.to_string(),
            address: invitation.address.to_string(),
            code: word(invitation.code),
            reach: word(invitation.join.reach),
            listed: invitation.listed,
            web: word(invitation.web_link(Purpose::Join)),
            web_watch: word(invitation.web_link(Purpose::Watch)),
            web_reach: word(invitation.web_reach()),
        },
        Event::Reply(reply) => Fields::Reply { reply: reply.to_string(), reach: reply.reach.to_string() },
        Event::ClockAdded(time) => Fields::Notice { text: describe_added_clock(*time) },
        Event::Unsent(is_unsent) => Fields::Delivery { sent: !is_unsent },
        Event::HostAway(true) => Fields::Notice { text: HOST_IS_AWAY.to_owned() },
        Event::GuestLearns(true) => Fields::Notice { text: GUEST_LEARNS.to_owned() },
        Event::InviteKept => Fields::Notice { text: INVITE_IS_KEPT.to_owned() },
        Event::ChatLink(link) => Fields::ChatLink { state: link.to_string(), text: crate::votes::describe_link(*link) },
        Event::CallingBack => Fields::Calling,
        Event::Stuck(obstacle) => JsonLine::error(&describe_obstacle(*obstacle)).0,
        Event::Knock(Some(knock)) => Fields::Knock {
            kind: "join",
            from: knock.name.clone(),
            watch: knock.purpose == Purpose::Watch,
            words: knock.words.to_string(),
        },
        Event::Knocking(words) => Fields::Knocking { words: words.to_string() },
        Event::Relay(relay) => Fields::Relay { relay: relay.to_string() },
        Event::PasswordWanted(true) => JsonLine::prompt(CLUB_PASSWORD_PROMPT).0,
        Event::Announcement(announcement) => Fields::Announcement { text: announcement.text.clone() },
        Event::Exported(number, records) => {
            let records = records.iter().map(|(_, path)| path.to_string_lossy().into_owned()).collect();
            Fields::Lobby(LobbyFields::Exported { number: number.0, records })
        }
        Event::BoardVisit(purpose) => Fields::Lobby(lobby::place(*purpose)),
        Event::Replay(view) => {
            Fields::Replay { position: Box::new(LivePosition::new(view, now)), record: record(view) }
        }
        Event::Offer { ask, mine, state } => offer(*ask, *mine, *state)?,
        Event::Chat(line) if line.speaker != Speaker::Me => Fields::Chat {
            from: line.name.clone(),
            text: line.text.clone(),
            spectator: line.speaker == Speaker::Spectator,
        },
        Event::Audience(watchers) => JsonLine::audience(watchers).0,
        Event::Queue(queue) => Fields::Queue {
            names: queue.waiting.iter().map(|(_, name)| name.clone()).collect(),
            called: queue.called.and(queue.next()).map(|(_, name)| name.clone()),
            open: queue.rules.is_open,
            score: queue.score,
        },
        Event::Queued(Queued::Waiting(place)) => Fields::Queued { place: *place },
        Event::Queued(Queued::Called(_)) => Fields::Called,
        Event::Queued(Queued::PassedOver) => Fields::Passed,
        Event::Queued(Queued::Paused) => Fields::Line { state: "paused" },
        Event::Queued(Queued::Elsewhere) => Fields::Line { state: "elsewhere" },
        Event::Queued(Queued::Ended) => Fields::Line { state: "ended" },
        Event::Crowd(count) => Fields::Crowd { unnamed: *count },
        Event::Problem(problem) | Event::Closed(Some(problem)) => JsonLine::error(problem).0,
        _ => return None,
    })
}

fn match_lines(
    change: Change,
    view: &MatchView,
    carrier: Option<Carrier>,
    place: Option<usize>,
    now: Timestamp,
) -> Vec<Fields> {
    let position = || Fields::Position(Box::new(LivePosition::new(view, now)));
    match change {
        Change::Started => vec![started(view, carrier), position()],
        Change::Moved | Change::TakenBack => vec![position()],
        Change::Ended => Vec::from_iter(ended(view, place)),
        Change::Detail => Vec::new(),
    }
}

fn started(view: &MatchView, carrier: Option<Carrier>) -> Fields {
    let has_opponent = view.holder != Holder::Spectator && !view.terms.setup.variant.is_solo();
    let route = match view.terms.timekeeper {
        _ if view.is_local => None,
        Some(_) => Some("relay"),
        None => Some("direct"),
    };
    Fields::Started {
        opponent: has_opponent.then(|| view.name(view.near_seat().other()).clone()),
        players: PlayerCard::by_color(view, None).iter().map(|card| card.name.clone()).collect(),
        id: view.id.to_string(),
        route,
        rated: view.terms.setup.rated,
        // A resumed match has no link yet, and says so beforehand if its last was a WebSocket.
        carrier: word(route.map(|_| carrier.unwrap_or(Carrier::Quic))),
    }
}

fn ended(view: &MatchView, place: Option<usize>) -> Option<Fields> {
    let verdict = view.verdict.as_ref()?;
    // Two numbers even in a game alone.
    let series = Color::BOTH.map(|color| PlayerCard::new(view, view.seat_of(color), view.plies.len(), None).points());
    Some(Fields::Ended {
        result: GameResult::new(view.game(), &verdict.outcome),
        record: record(view),
        one_sided: verdict.one_sided,
        series,
        place,
        ruling: word(Ruled::of(view)),
    })
}

fn record(view: &MatchView) -> Option<String> {
    view.record.as_ref().map(|path| path.to_string_lossy().into_owned())
}

fn offer(ask: Ask, mine: bool, state: AskState) -> Option<Fields> {
    let (kind, setup) = match ask {
        Ask::Draw => ("draw", None),
        Ask::Takeback => ("undo", None),
        Ask::Next(setup) => ("rematch", Some(describe_setup(&setup))),
    };
    let answer = match (state, mine) {
        (AskState::Pending, false) => return Some(Fields::Offer { kind, setup }),
        (AskState::Accepted, true) => "accepted",
        (AskState::Declined, true) => "declined",
        (AskState::Lapsed, _) => "lapsed",
        (AskState::Pending, true) | (AskState::Accepted | AskState::Declined, false) => return None,
    };
    Some(Fields::Answer { kind, answer, yours: mine })
}
