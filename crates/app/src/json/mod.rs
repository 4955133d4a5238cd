//! The JSON that scripts read. Fields may be added, and are never renamed or removed.

mod lobby;

use std::fmt::Display;

pub(crate) use lobby::LobbyLines;
use serde_json::{Map, Value, json};
use visavis_client::{Ask, AskState, Change, Event, Holder, MatchView, Presence, Speaker};
use visavis_rules::{Color, Face, Five, Game, Outcome, Row, Sheet, Variant};
use visavis_table::{Digest, Seat, Timestamp};
use visavis_text::{Question, board_rows, describe_obstacle, describe_setup};

use crate::Placing;

fn word(value: Option<impl Display>) -> Value {
    json!(value.map(|value| value.to_string()))
}

fn merged(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

pub(crate) fn by_row<T: Into<Value>>(value: impl Fn(Row) -> T) -> Value {
    Row::ALL.iter().map(|row| (row.to_string(), value(*row).into())).collect::<Map<_, _>>().into()
}

/// A counting game that ended off the board gives its points as they stood.
pub(crate) fn result(game: &Game, outcome: &Outcome) -> Value {
    let fields = json!({ "winner": word(outcome.winner), "reason": outcome.reason.to_string() });
    let score = match (game.dice(), game.board()) {
        _ if !outcome.score.is_empty() => json!(outcome.score),
        (Some(dice), _) => dice.sheets().iter().map(Sheet::total).collect(),
        (_, Some(board)) if game.variant() == Variant::Reversi => json!(Color::BOTH.map(|color| board.count(color))),
        _ => return fields,
    };
    merged(fields, json!({ "score": score }))
}

/// `outcome` may come from off the board, such as a resignation.
pub(crate) fn position(game: &Game, outcome: Option<&Outcome>) -> Value {
    let variant = game.variant();
    let pieces = match game.dice() {
        Some(dice) => json!({
            "dice": dice.faces().iter().flatten().map(Face::to_string).collect::<Vec<_>>(),
            "throws_left": dice.throws_left(),
            "sheets": dice.sheets().iter().map(|sheet| by_row(|row| sheet.get(row))).collect::<Vec<_>>(),
        }),
        None => json!({ "board": game.board().map(board_rows) }),
    };
    let running = Some(game).filter(|_| outcome.is_none());
    let legal: Vec<String> = running.into_iter().flat_map(Game::legal_moves).map(|mv| variant.move_name(mv)).collect();
    let forbidden = running.and_then(Game::five).into_iter().flat_map(Five::forbidden);
    let forbidden: Map<_, _> = forbidden.map(|(point, foul)| (variant.point_name(point), word(Some(foul)))).collect();
    let offered: Vec<String> =
        game.five().into_iter().flat_map(Five::offered).map(|point| variant.point_name(*point)).collect();
    let rest = json!({
        "to_move": word(running.and_then(Game::to_move)),
        "phase": game.phase().to_string(),
        "legal": legal,
        "forbidden": forbidden,
        "offered": offered,
        "passed": word(game.forced_pass()),
        "result": outcome.map(|outcome| result(game, outcome)),
        "hash": Digest(game.hash()).to_string(),
    });
    merged(merged(json!({ "game": variant.kind().to_string() }), pieces), rest)
}

pub(crate) fn error(message: &impl Display) -> Value {
    json!({ "event": "error", "message": message.to_string() })
}

pub(crate) fn prompt(text: &str) -> Value {
    json!({ "event": "prompt", "kind": "password", "text": text })
}

fn record(view: &MatchView) -> Value {
    json!(view.record.as_ref().map(|path| path.to_string_lossy()))
}

pub(crate) fn live_position(event: &str, view: &MatchView, now: Timestamp) -> Value {
    let you = match view.holder {
        Holder::Seat(seat) => Some(view.color_of(seat)),
        Holder::Local => Some(view.game().to_move().unwrap_or(view.color_of(Seat::Zero))),
        Holder::Spectator | Holder::Computer => None,
    };
    let clocks = view.clocks.map(|clocks| Color::BOTH.map(|color| clocks.left(view.seat_of(color), now)));
    let fields = position(view.game(), view.verdict.as_ref().map(|verdict| &verdict.outcome));
    let live = json!({ "you": word(you), "your_turn": view.my_turn(), "clocks_ms": clocks });
    merged(merged(json!({ "event": event }), fields), live)
}

fn started(view: &MatchView) -> Value {
    let has_opponent = view.holder != Holder::Spectator && !view.terms.setup.variant.is_solo();
    json!({
        "event": "started",
        "opponent": has_opponent.then(|| view.name(view.near_seat().other())),
        "players": Color::BOTH.iter().take(view.terms.players.len()).map(|color| view.name_of(*color)).collect::<Vec<_>>(),
        "match": view.id.to_string(),
        "route": (!view.is_local).then_some(if view.terms.timekeeper.is_some() { "relay" } else { "direct" }),
        "rated": view.terms.setup.rated,
    })
}

fn ended(view: &MatchView, placing: Option<Placing>) -> Option<Value> {
    let verdict = view.verdict.as_ref()?;
    let rest = json!({
        "record": record(view),
        "one_sided": verdict.one_sided,
        "series": Color::BOTH.map(|color| f32::from(view.series.half_points[view.seat_of(color).index()]) / 2.0),
        "place": placing.map(|placing| placing.0),
    });
    Some(merged(merged(json!({ "event": "ended" }), result(view.game(), &verdict.outcome)), rest))
}

fn offer(ask: Ask, mine: bool, state: AskState) -> Option<Value> {
    let (kind, setup) = match ask {
        Ask::Draw => ("draw", None),
        Ask::Takeback => ("undo", None),
        Ask::Next(setup) => ("rematch", Some(describe_setup(&setup))),
    };
    let answer = |answer: &str| json!({ "event": "answer", "kind": kind, "answer": answer, "yours": mine });
    match (state, mine) {
        (AskState::Pending, false) => Some(json!({ "event": "offer", "kind": kind, "setup": setup })),
        (AskState::Accepted, true) => Some(answer("accepted")),
        (AskState::Declined, true) => Some(answer("declined")),
        (AskState::Lapsed, _) => Some(answer("lapsed")),
        _ => None,
    }
}

pub(crate) fn events(event: &Event, placing: Option<Placing>, now: Timestamp) -> Vec<Value> {
    let lost = |cause: &str| Some(json!({ "event": "link", "state": "lost", "cause": cause }));
    let line = match event {
        Event::Hosting(invitation) => Some(json!({
            "event": "invite",
            "invite": invitation.join.to_string(),
            "watch": invitation.watch.to_string(),
            "address": invitation.address.to_string(),
            "code": word(invitation.code),
            "reach": word(invitation.join.reach),
            "listed": invitation.listed,
        })),
        Event::Reply(reply) => {
            Some(json!({ "event": "reply", "reply": reply.to_string(), "reach": reply.reach.to_string() }))
        }
        Event::CallingBack => Some(json!({ "event": "calling" })),
        Event::Stuck(obstacle) => Some(error(&describe_obstacle(*obstacle))),
        Event::Knock(Some(knock)) => {
            let watch = knock.purpose == visavis_net::Purpose::Watch;
            Some(
                json!({ "event": "offer", "kind": "join", "from": knock.name, "watch": watch, "words": knock.words.to_string() }),
            )
        }
        Event::Relay(relay) => Some(json!({ "event": "relay", "relay": relay.to_string() })),
        Event::PasswordWanted(true) => Some(prompt(&Question::ClubPassword.text())),
        Event::Announcement(text) => Some(json!({ "event": "announcement", "text": text })),
        Event::Crowd(count) => Some(json!({ "event": "crowd", "unnamed": count })),
        Event::Replay(view) => Some(merged(live_position("replay", view, now), json!({ "record": record(view) }))),
        Event::Knocking(words) => Some(json!({ "event": "knocking", "words": words.to_string() })),
        Event::Match(Change::Started, view) => return vec![started(view), live_position("position", view, now)],
        Event::Match(Change::Moved | Change::TakenBack, view) => Some(live_position("position", view, now)),
        Event::Match(Change::Ended, view) => ended(view, placing),
        Event::Offer { ask, mine, state } => offer(*ask, *mine, *state),
        Event::Chat(line) if line.speaker != Speaker::Me => Some(
            json!({ "event": "chat", "from": line.name, "text": line.text, "spectator": line.speaker == Speaker::Spectator }),
        ),
        Event::Presence(Presence::Here) | Event::LobbyLink(true) => {
            Some(json!({ "event": "link", "state": "restored" }))
        }
        Event::Presence(Presence::Away { .. }) => lost("away"),
        Event::Presence(Presence::PutAside) => lost("put-aside"),
        Event::Presence(Presence::Left) => lost("left"),
        Event::Presence(Presence::RelayLost) | Event::LobbyLink(false) => lost("relay"),
        Event::Audience(watchers) => Some(
            json!({ "event": "audience", "names": watchers.iter().map(|watcher| &watcher.name).collect::<Vec<_>>() }),
        ),
        Event::Problem(problem) | Event::Closed(Some(problem)) => Some(error(problem)),
        _ => None,
    };
    line.into_iter().collect()
}
