//! What a screen reader says.

use visavis_i18n::{Words, t};
use visavis_protocol::{ChallengeState, FromLobby};
use visavis_rules::Point;
use visavis_session::{AskState, Change, Event, MatchView, OpenOffer, Situation, Speaker};
use visavis_table::{Seat, Timestamp};

use crate::{BoardScene, MoveLabel, countdown_text, verdict_text};

/// `situation` already includes the event.
pub fn spoken(event: &Event, situation: &Situation, now: Timestamp, words: Words) -> Option<String> {
    match (event, situation.view.as_deref()) {
        (Event::Match(change, view), _) => spoken_change(*change, view, words),
        (Event::Chat(line), _) if line.speaker != Speaker::Me => {
            Some(format!("{}: {}", line.name, crate::Emote::read(&line.text, words)))
        }
        (&Event::Offer { ask, mine: false, state: AskState::Pending }, Some(view)) => {
            Some(words.offer(OpenOffer { ask, mine: false }, view.peer_name().as_str(), view).0)
        }
        (&Event::Offer { ask, state, .. }, _) if state != AskState::Pending => Some(words.offer_answer(ask, state)),
        (Event::Presence(presence), Some(view)) => {
            words.absence(*presence, view.peer_name().as_str(), view, now).map(|text| text.heading)
        }
        (Event::TurnCame(name), _) => Some(t!(words, "games-your-move", name = name.as_str(), others = 0)),
        (Event::Unsent(true), _) => Some(t!(words, "unsent")),
        (Event::Queued(queued), _) => Some(words.queued(*queued, now).0),
        (Event::Countdown(Some(countdown)), view) => Some(countdown_text(*countdown, view, now, words).0),
        (Event::Lobby(FromLobby::Challenge(challenge, ChallengeState::Pending)), _) => {
            situation.lobby.as_ref().map(|lobby| words.challenge(challenge, &lobby.me.name).0)
        }
        (Event::Lobby(FromLobby::Told { .. }) | Event::Announcement(_), None) => {
            words.remark(event).map(|remark| remark.text)
        }
        (Event::Lobby(FromLobby::Seat(Some((table, seat)))), None) => Some(words.own_table(table, *seat).0),
        _ => None,
    }
}

fn spoken_change(change: Change, view: &MatchView, words: Words) -> Option<String> {
    let mut sentences = vec![match change {
        Change::Detail => return None,
        Change::Ended => return Some(verdict_text(view, view.verdict.as_ref()?, words)),
        Change::Started => {
            let [first, second] = Seat::BOTH.map(|seat| view.name(seat).as_str());
            let game = words.game_name(view.game().variant().kind());
            format!("{game}, {}", t!(words, "spoken-pairing", first = first, second = second))
        }
        Change::TakenBack => t!(words, "spoken-taken-back"),
        Change::Moved => {
            let ply = view.plies.last()?;
            let label = MoveLabel::new(view.game_after(view.plies.len() - 1), ply.mv, &ply.game);
            format!("{}: {}", view.name(ply.seat), label.text(words))
        }
    }];
    if let Some(faces) = view.game().dice().and_then(|dice| dice.faces()) {
        sentences.push(faces.map(|face| words.face(face)).join(" "));
    }
    if let Some(color) = view.game().forced_pass() {
        sentences.push(t!(words, "forced-pass", name = view.name_of(color).as_str()));
    }
    if view.my_turn() {
        sentences.push(t!(words, "your-move"));
    }
    Some(sentences.join(". "))
}

/// A point's name, and what is on it.
pub fn spoken_point(
    scene: &BoardScene<'_>,
    point: Point,
    is_forbidden: bool,
    is_possible: bool,
    words: Words,
) -> String {
    let variant = scene.game.variant();
    let name = variant.point_name(point).to_uppercase();
    let state = match (scene.board.get(point), scene.offered().iter().position(|offered| *offered == point)) {
        (Some(color), _) if scene.last == Some(point) => {
            t!(words, "spoken-last", side = words.side(variant.kind(), color))
        }
        (Some(color), _) => words.side(variant.kind(), color),
        (None, Some(index)) => t!(words, "spoken-offered", number = index + 1),
        _ if is_forbidden => t!(words, "spoken-forbidden"),
        _ if is_possible => t!(words, "spoken-possible"),
        _ => return name,
    };
    format!("{name}, {state}")
}
