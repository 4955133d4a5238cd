//! What stands beside the board for a while: an opening's next step, an absence, a deadline.

use visavis_i18n::{Words, t};
use visavis_rules::{Color, Five, Fouls, Move, Phase, Step};
use visavis_session::{MatchView, Presence, Queued, Situation};
use visavis_table::Timestamp;

use super::{FrontEnd, GameAction, GameContext, GameControl, GameExit, GameModel, board::gives_up};
use crate::{Deadline, countdown_text};

/// A card or, without any words, only its controls.
pub struct GameNotice {
    pub id: &'static str,
    /// Whether the player should do something about it.
    pub needs_player: bool,
    pub heading: Option<String>,
    pub hint: Option<String>,
    /// Row by row.
    pub controls: Vec<Vec<GameControl>>,
}

impl GameNotice {
    pub(super) fn new(id: &'static str, heading: String, hint: Option<String>) -> Self {
        Self { id, needs_player: false, heading: Some(heading), hint, controls: Vec::new() }
    }

    fn buttons(id: &'static str, controls: Vec<GameControl>) -> Self {
        Self { id, needs_player: false, heading: None, hint: None, controls: vec![controls] }
    }

    fn with(mut self, control: GameControl) -> Self {
        self.controls.push(vec![control]);
        self
    }

    pub(super) fn urgent(self, needs_player: bool) -> Self {
        Self { needs_player, ..self }
    }

    pub fn has_controls(&self) -> bool {
        !self.controls.is_empty()
    }

    pub fn has_words(&self) -> bool {
        self.heading.is_some() || self.hint.is_some()
    }

    /// The deadline that runs while no clock does. `view` is none before the match.
    pub fn countdown(situation: &Situation, view: Option<&MatchView>, words: Words, now: Timestamp) -> Option<Self> {
        let countdown = situation.countdown?;
        let (heading, hint) = countdown_text(countdown, view, now, words);
        let is_mine = matches!(Deadline::new(countdown, view), Deadline::YourFirstMove | Deadline::YourMove);
        Some(Self::new("countdown", heading, Some(hint)).urgent(is_mine))
    }

    /// Before the match: that the host is being waited for, that the guest is learning, or that the invite outlasts its host's leaving.
    pub fn of_waiting_room(situation: &Situation, words: Words) -> Option<Self> {
        if situation.is_host_away {
            return Some(Self::new("host-away", t!(words, "host-away"), Some(t!(words, "host-away-hint"))));
        }
        if situation.is_guest_learning {
            return Some(Self::new("guest-learns", t!(words, "guest-learns"), Some(t!(words, "guest-learns-hint"))));
        }
        let withdraw = GameControl::new("invite-withdraw", t!(words, "invite-withdraw"), GameAction::Abort);
        let notice = Self { hint: Some(t!(words, "invite-kept")), ..Self::buttons("invite-kept", vec![withdraw]) };
        situation.is_invite_kept.then_some(notice)
    }

    /// A viewer's place in a host's line.
    pub fn place_in_line(situation: &Situation, words: Words, now: Timestamp) -> Option<Self> {
        let queued = match situation.queued? {
            Queued::Coming if situation.is_host_away => Queued::Paused,
            queued => queued,
        };
        let (heading, hint) = words.queued(queued, now);
        let notice = Self::new("queued", heading, hint);
        Some(match (queued, join_line(situation, words)) {
            (Queued::Called(_), _) => {
                let accept = GameControl::new("queued-accept", t!(words, "queued-accept"), GameAction::TakeSeat);
                notice.urgent(true).with(accept.primary())
            }
            (Queued::PassedOver | Queued::Elsewhere | Queued::Ended, Some(again)) => notice.with(again),
            _ => notice,
        })
    }
}

/// For somebody who has come through a line by its link.
pub(super) fn join_line(situation: &Situation, words: Words) -> Option<GameControl> {
    let has_link = situation.queued.is_some() && situation.lobby.is_none();
    has_link.then(|| GameControl::new("queue-join", t!(words, "queue-join"), GameExit::JoinLine).primary())
}

impl GameModel {
    /// From the top. What comes and goes by itself is last, so that it never pushes a button from under the pointer.
    pub fn notices(&self, cx: GameContext<'_>) -> Vec<GameNotice> {
        let (words, view) = (cx.words, cx.view);
        let forced_pass = view.game_after(self.plies_shown(cx)).forced_pass().map(|color| {
            GameNotice::new("forced-pass", t!(words, "forced-pass", name = view.name_of(color).as_str()), None)
        });
        let Some(situation) = cx.situation else { return Vec::from_iter(forced_pass) };
        let mut notices = Vec::from_iter(self.confirmation(cx));
        if !cx.is_player() {
            notices.extend(GameNotice::place_in_line(situation, words, cx.now));
        }
        notices.extend(
            [shared_review(situation, cx), unsent(situation, words), absence(situation, cx), forced_pass]
                .into_iter()
                .flatten(),
        );
        if view.verdict.is_none() && self.is_looking_back() {
            let id = if cx.is_player() { "back-to-present" } else { "review-live" };
            notices.push(GameNotice::buttons("present", vec![cx.control(id, GameAction::LookAt(u32::MAX)).primary()]));
        } else if view.verdict.is_none()
            && let Some(five) = view.game().five()
        {
            if let Some(ply) = view.plies.last().filter(|ply| ply.mv == Move::Pass) {
                notices.push(GameNotice::new("passed", t!(words, "passed", name = view.name(ply.seat).as_str()), None));
            }
            notices.extend(self.guidance(five, cx));
        }
        notices.extend(GameNotice::countdown(situation, Some(view), words, cx.now));
        notices
    }

    fn confirmation(&self, cx: GameContext<'_>) -> Option<GameNotice> {
        let (words, game) = (cx.words, cx.view.game());
        let question = match self.draft.unconfirmed? {
            Move::Pass => t!(words, "confirm-pass"),
            mv @ Move::Score(row) if gives_up(game, mv) => {
                t!(words, "confirm-strike", row = words.get(&format!("row-{row}")))
            }
            mv => t!(words, "confirm-move", what = words.move_name(game.variant(), mv)),
        };
        let confirm = GameControl::new("confirm", question, GameAction::Confirm);
        Some(GameNotice::buttons(
            "unconfirmed",
            vec![confirm.primary(), cx.control("cancel", GameAction::CancelMove).of("move")],
        ))
    }

    /// What an opening asks for, and the moves that are not made on the board.
    fn guidance(&self, five: &Five, cx: GameContext<'_>) -> Option<GameNotice> {
        let (game, step) = (cx.view.game(), five.step());
        let mover = game.to_move()?;
        let play = |id: &str, mv| cx.control(id, GameAction::Play(mv));
        if step == Step::Play {
            let mut controls = vec![cx.control("pass", GameAction::Choose(Move::Pass))];
            if game.variant().fouls()? == Fouls::Claim && mover == Color::White {
                controls.insert(0, play("claim-foul", Move::ClaimFoul));
            }
            return (cx.is_my_turn() && !self.awaits_confirmation())
                .then(|| GameNotice::buttons("other-moves", controls));
        }
        if !cx.is_my_turn() {
            let name = cx.view.name_of(mover).as_str();
            let text = t!(cx.words, "opening-theirs", name = name, phase = step.phase().to_string());
            return Some(GameNotice { heading: None, ..GameNotice::new("opening", String::new(), Some(text)) });
        }
        let (instruction, explanation) = cx.words.opening_step(game, five, self.draft.is_placing);
        let mut notice = GameNotice::new("opening", instruction, Some(explanation)).urgent(true);
        if self.draft.is_placing {
            return Some(notice.with(cx.control("cancel", GameAction::PlaceStones(false))));
        }
        if step.phase() == Phase::Choose {
            let take = |color| play(&format!("take-{color}"), Move::Choose(color)).primary();
            notice.controls.push(Color::BOTH.map(take).into());
        }
        Some(match step {
            Step::ChooseOrAdd => notice.with(cx.control("add-two", GameAction::PlaceStones(true))),
            Step::ChooseOrOffer => notice.with(cx.control("offer-ten", GameAction::PlaceStones(true))),
            _ => notice,
        })
    }
}

fn shared_review(situation: &Situation, cx: GameContext<'_>) -> Option<GameNotice> {
    let (words, name) = (cx.words, cx.peer_name());
    if cx.shared_line().is_some() {
        let heading = if situation.review.theirs {
            t!(words, "shared-together", name = name)
        } else {
            t!(words, "shared-waiting", name = name)
        };
        return Some(
            GameNotice::new("shared", heading, None).with(cx.control("shared-leave", GameAction::Follow(false))),
        );
    }
    let join = if cx.front_end == FrontEnd::Window { GameExit::Review.into() } else { GameAction::Follow(true) };
    let invitation = GameNotice::new("shared", t!(words, "shared-invited", name = name), None).urgent(true);
    situation.review.theirs.then(|| invitation.with(cx.control("shared-join", join).primary()))
}

fn unsent(situation: &Situation, words: Words) -> Option<GameNotice> {
    situation.is_unsent.then(|| GameNotice::new("unsent", t!(words, "unsent"), Some(t!(words, "unsent-hint"))))
}

fn absence(situation: &Situation, cx: GameContext<'_>) -> Option<GameNotice> {
    let text = cx.words.absence(situation.notable_absence()?, cx.peer_name(), cx.view, cx.now)?;
    let notice = GameNotice::new("absence", text.heading, text.hint);
    Some(if text.may_claim { notice.with(cx.control("claim-win", GameAction::ClaimWin).primary()) } else { notice })
}

/// When the seconds in a notice next change.
pub fn next_second(situation: &Situation, now: Timestamp) -> Option<Timestamp> {
    let called = if let Some(Queued::Called(until)) = situation.queued { Some(until) } else { None };
    let deadlines = [situation.countdown.map(|countdown| countdown.until), called].into_iter().flatten();
    let mut waits: Vec<_> = deadlines.filter(|until| *until > now).map(|until| until.since(now) % 1000).collect();
    if let Some(Presence::Away { since, .. }) = situation.absence
        && situation.view.as_ref().is_some_and(|view| view.verdict.is_none())
    {
        waits.push(1000 - now.since(since) % 1000);
    }
    // A little later, so that the second has surely passed.
    Some(now + waits.into_iter().min()? + 2)
}

/// Whether whatever covers the board should say that the player's time is running.
pub fn clock_is_running(situation: &Situation) -> bool {
    let is_timed = |view: &MatchView| view.clocks.is_some() || situation.countdown.is_some();
    situation.view.as_deref().is_some_and(|view| view.my_turn() && !view.is_slow() && is_timed(view))
}
