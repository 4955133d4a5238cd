//! What is heard: the sounds, and what a screen reader says.

use visavis_present::{Cue, MoveLabel};
use visavis_protocol::{ChallengeState, FromLobby};
use visavis_session::{AskState, Change, Event, MatchView, OpenOffer, Speaker};
use visavis_table::{LOW_TIME, MatchId, Seat, Timestamp};
use visavis_words::{Words, t};

use super::App;
use crate::{Effect, screens::peer_name};

#[derive(Default)]
pub(super) struct Signals {
    /// The match in which time is short, once the player has been warned.
    warned: Option<MatchId>,
    /// The remark that was read out last.
    remark: Option<(String, Timestamp)>,
}

impl App {
    pub(super) fn signal(&mut self, event: &Event, now: Timestamp) {
        for cue in Cue::of(event) {
            self.play(cue);
        }
        let words = self.words();
        let situation = &self.state.situation;
        let spoken = match (event, situation.view.as_deref()) {
            (Event::Match(change, view), _) => describe(*change, view, words),
            (Event::Chat(line), _) if line.speaker != Speaker::Me => Some(format!("{}: {}", line.name, line.text)),
            (&Event::Offer { ask, mine: false, state: AskState::Pending }, Some(view)) => {
                Some(words.offer(OpenOffer { ask, mine: false }, peer_name(view), view).0)
            }
            (Event::Presence(presence), Some(view)) => {
                words.absence(*presence, peer_name(view), view, now).map(|text| text.heading)
            }
            (Event::Queued(queued), _) => Some(words.queued(*queued, now).0),
            (Event::Countdown(Some(countdown)), view) => Some(words.countdown(*countdown, view, now).0),
            (Event::Lobby(FromLobby::Challenge(challenge, ChallengeState::Pending)), _) => {
                situation.lobby.as_ref().map(|lobby| words.challenge(challenge, None, &lobby.me.name).0)
            }
            (Event::Lobby(FromLobby::Told { .. }) | Event::Announcement(_), None) => {
                words.remark(event).map(|remark| remark.text)
            }
            (Event::Lobby(FromLobby::Seat(Some((table, seat)))), None) => Some(words.own_table(table, *seat).0),
            _ => None,
        };
        self.effects.extend(spoken.map(Effect::Announce));
    }

    /// Warns once when time runs short, and reads out a new remark.
    pub(super) fn signal_changes(&mut self, now: Timestamp) {
        let view = self.state.situation.view.as_ref().filter(|view| view.my_turn());
        match view.and_then(|view| Some((view.id, view.clocks?.deadline()?.1.since(now)))) {
            Some((_, left)) if left > LOW_TIME => self.signals.warned = None,
            Some((id, _)) if self.signals.warned.replace(id) != Some(id) => {
                self.play(Cue::LowTime);
                self.effects.push_back(Effect::Announce(t!(self.words(), "time-is-short")));
            }
            _ => {}
        }
        let remark = self.state.remark.as_ref().map(|(remark, made)| (remark.text.clone(), *made));
        if self.signals.remark != remark {
            self.effects.extend(remark.clone().map(|(text, _)| Effect::Announce(text)));
            self.signals.remark = remark;
        }
    }

    pub(super) fn play(&mut self, cue: Cue) {
        if !self.settings.is_muted {
            self.effects.push_back(Effect::Sound(cue.samples(Effect::SAMPLE_RATE)));
        }
    }
}

fn describe(change: Change, view: &MatchView, words: Words) -> Option<String> {
    let mut sentences = vec![match change {
        Change::Detail => return None,
        Change::Ended => return Some(words.verdict_line(view, view.verdict.as_ref()?)),
        Change::Started => format!(
            "{}, {}",
            words.game_name(view.game().variant().kind()),
            t!(words, "page-pairing", first = view.name(Seat::Zero).as_str(), second = view.name(Seat::One).as_str())
        ),
        Change::TakenBack => t!(words, "page-taken-back"),
        Change::Moved => {
            let label = MoveLabel::new(view, view.plies.len().checked_sub(1)?)?;
            format!("{}: {}", view.name(view.plies.last()?.seat), words.ply(label))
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
