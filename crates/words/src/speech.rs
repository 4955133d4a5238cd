//! What a screen reader says.

use visavis_present::{BoardScene, MoveLabel};
use visavis_protocol::{ChallengeState, FromLobby};
use visavis_rules::Point;
use visavis_session::{AskState, Change, Event, MatchView, OpenOffer, Situation, Speaker};
use visavis_table::{Seat, Timestamp};

use crate::Words;

impl Words {
    /// `situation` already includes the event.
    pub fn spoken(self, event: &Event, situation: &Situation, now: Timestamp) -> Option<String> {
        match (event, situation.view.as_deref()) {
            (Event::Match(change, view), _) => self.spoken_change(*change, view),
            (Event::Chat(line), _) if line.speaker != Speaker::Me => Some(format!("{}: {}", line.name, line.text)),
            (&Event::Offer { ask, mine: false, state: AskState::Pending }, Some(view)) => {
                Some(self.offer(OpenOffer { ask, mine: false }, view.peer_name().as_str(), view).0)
            }
            (&Event::Offer { ask, state, .. }, _) if state != AskState::Pending => Some(self.offer_answer(ask, state)),
            (Event::Presence(presence), Some(view)) => {
                self.absence(*presence, view.peer_name().as_str(), view, now).map(|text| text.heading)
            }
            (Event::Queued(queued), _) => Some(self.queued(*queued, now).0),
            (Event::Countdown(Some(countdown)), view) => Some(self.countdown(*countdown, view, now).0),
            (Event::Lobby(FromLobby::Challenge(challenge, ChallengeState::Pending)), _) => {
                situation.lobby.as_ref().map(|lobby| self.challenge(challenge, None, &lobby.me.name).0)
            }
            (Event::Lobby(FromLobby::Told { .. }) | Event::Announcement(_), None) => {
                self.remark(event).map(|remark| remark.text)
            }
            (Event::Lobby(FromLobby::Seat(Some((table, seat)))), None) => Some(self.own_table(table, *seat).0),
            _ => None,
        }
    }

    fn spoken_change(self, change: Change, view: &MatchView) -> Option<String> {
        let mut sentences = vec![match change {
            Change::Detail => return None,
            Change::Ended => return Some(self.verdict_line(view, view.verdict.as_ref()?)),
            Change::Started => {
                let [first, second] = Seat::BOTH.map(|seat| view.name(seat).as_str());
                let game = self.game_name(view.game().variant().kind());
                format!("{game}, {}", t!(self, "spoken-pairing", first = first, second = second))
            }
            Change::TakenBack => t!(self, "spoken-taken-back"),
            Change::Moved => {
                let ply = view.plies.last()?;
                let label = MoveLabel::new(view.game_after(view.plies.len() - 1), ply.mv, &ply.game);
                format!("{}: {}", view.name(ply.seat), self.ply(label))
            }
        }];
        if let Some(faces) = view.game().dice().and_then(|dice| dice.faces()) {
            sentences.push(faces.map(|face| self.face(face)).join(" "));
        }
        if let Some(color) = view.game().forced_pass() {
            sentences.push(t!(self, "forced-pass", name = view.name_of(color).as_str()));
        }
        if view.my_turn() {
            sentences.push(t!(self, "your-move"));
        }
        Some(sentences.join(". "))
    }

    /// A point's name, and what is on it.
    pub fn spoken_point(self, scene: &BoardScene<'_>, point: Point, is_forbidden: bool, is_possible: bool) -> String {
        let variant = scene.game.variant();
        let name = variant.point_name(point).to_uppercase();
        let state = match (scene.board.get(point), scene.offered().iter().position(|offered| *offered == point)) {
            (Some(color), _) if scene.last == Some(point) => {
                t!(self, "spoken-last", side = self.side(variant.kind(), color))
            }
            (Some(color), _) => self.side(variant.kind(), color),
            (None, Some(index)) => t!(self, "spoken-offered", number = index + 1),
            _ if is_forbidden => t!(self, "spoken-forbidden"),
            _ if is_possible => t!(self, "spoken-possible"),
            _ => return name,
        };
        format!("{name}, {state}")
    }
}
