//! The card that tells how the game has ended and offers what comes next. It never covers the board.

use visavis_i18n::t;
use visavis_rules::Reason;
use visavis_session::Ask;
use visavis_table::{Millis, Timestamp};

use super::{GameAction, GameContext, GameControl, GameExit, GameModel, notices::join_line};
use crate::{CELEBRATION_TIME, CountOut, Headline, Meeting, Persona, ProgressEntry, reason_text};

pub struct ResultCard<'a> {
    /// The game has just ended, so the title is large.
    pub is_fresh: bool,
    /// While a win is celebrated: for how long it has been.
    pub celebration: Option<Millis>,
    pub headline: Headline<'a>,
    pub title: String,
    pub reason: String,
    /// The place among the high scores, or the change of rating.
    pub note: Option<String>,
    /// The next game.
    pub again: Option<GameControl>,
    /// Another way on.
    pub other: Option<GameControl>,
    /// In a lobby, beside a rematch: a new opponent, and the way back.
    pub ways_out: Vec<GameControl>,
    pub review: Option<GameControl>,
    pub save: Option<GameControl>,
}

impl GameModel {
    /// Holds the result back until the pieces of the last move have come to rest.
    pub fn await_pieces(&mut self, at_rest: Timestamp) {
        if let Some(ended) = &mut self.ended {
            *ended = at_rest;
        }
    }

    /// The names that open the game, and for how long they have been shown.
    pub fn meeting(&self, cx: GameContext<'_>) -> Option<(Meeting, Millis)> {
        let shown = cx.now.since(self.began?);
        Meeting::of(cx.view).filter(|_| cx.options.animates && shown < Meeting::TIME).map(|meeting| (meeting, shown))
    }

    pub(super) fn count_out(&self, cx: GameContext<'_>) -> CountOut {
        let Some(ended) = self.ended else { return CountOut::default() };
        CountOut::new(cx.view.game(), if cx.options.animates { cx.now.since(ended) } else { Millis::MAX })
    }

    /// Whether the result waits for the last move, or for the discs to be counted.
    pub fn is_ending(&self, cx: GameContext<'_>) -> bool {
        self.ended.is_some_and(|ended| cx.now < ended) || self.count_out(cx).is_running
    }

    pub fn result<'a>(&self, cx: GameContext<'a>) -> Option<ResultCard<'a>> {
        let (words, view) = (cx.words, cx.view);
        let verdict = view.verdict.as_ref()?;
        if self.is_ending(cx) {
            return None;
        }
        let headline = Headline::new(view, verdict);
        let is_win = matches!(headline, Headline::YouWin | Headline::Wins(_)) || self.high_score_place == Some(1);
        let shown = self.ended.map(|ended| cx.now.since(ended + CountOut::time(view.game())));
        let rating = self.ratings.map(|(before, after)| {
            let change = format!("{:+}", i32::from(after.points) - i32::from(before.points));
            t!(words, "rating-change", rating = after.to_string(), change = change)
        });
        let (again, other) = cx.ways_on();
        let offers_rematch = again.as_ref().is_some_and(|again| matches!(again.action, GameAction::Offer(_)));
        let ways_out = match cx.new_opponent() {
            Some(new_opponent) if offers_rematch => vec![new_opponent, cx.control("go-lobby", GameExit::Leave)],
            _ => Vec::new(),
        };
        Some(ResultCard {
            is_fresh: self.ended.is_some(),
            celebration: shown.filter(|shown| is_win && cx.options.animates && *shown < CELEBRATION_TIME),
            headline,
            title: if self.high_score_place == Some(1) { t!(words, "record") } else { headline.text(words) },
            reason: if cx.is_tournament_game() && verdict.outcome.reason == Reason::Aborted {
                t!(words, "reason-tournament")
            } else {
                reason_text(view, verdict, words)
            },
            note: rating
                .or(self.high_score_place.map(|place| t!(words, "high-score-place", place = place)))
                .or(cx.next_persona().map(|next| next.line(words))),
            again,
            other,
            ways_out,
            review: cx.may_review().then(|| cx.control("review", GameExit::Review)),
            save: cx.save_control(),
        })
    }
}

impl GameContext<'_> {
    fn new_opponent(self) -> Option<GameControl> {
        let situation = self.situation?;
        let is_free = situation.lobby.as_ref()?.linked && !situation.is_tournament_game;
        (is_free && self.is_player() && !self.view.is_local)
            .then(|| self.control("new-opponent", GameAction::NewOpponent))
    }

    /// Whom a win against the computer leads to.
    fn next_persona(self) -> Option<Persona> {
        let computer = self.situation?.computer.as_ref();
        ProgressEntry::of_win(self.view, computer)?;
        Persona::of(computer?)?.next()
    }

    /// After the end: the next game, and another way on.
    pub fn ways_on(self) -> (Option<GameControl>, Option<GameControl>) {
        let (Some(situation), Some(_)) = (self.situation, &self.view.verdict) else { return (None, None) };
        let way_out = self.control(if situation.lobby.is_some() { "go-lobby" } else { "go-home" }, GameExit::Leave);
        if !self.is_player() {
            // For a viewer in line the way on is to wait.
            return (None, if situation.is_in_line() { None } else { Some(way_out) });
        }
        if situation.is_between_guests() {
            return (None, None);
        }
        if situation.queue.is_some() {
            let next = GameControl::new("result-next", t!(self.words, "queue-next"), GameAction::NextViewer);
            let rematch = self.control("rematch", GameAction::Offer(Ask::Next(self.view.rematch)));
            let rematch = rematch.enabled(situation.offers.is_empty());
            return (Some(next.primary()), situation.may_play_again().then_some(rematch));
        }
        if !(situation.may_play_again() || self.view.is_local) || situation.is_tournament_game {
            let again = join_line(situation, self.words);
            return (again.or(self.new_opponent().map(GameControl::primary)), Some(way_out));
        }
        if let Some(next) = self.next_persona() {
            let label = t!(self.words, "computer-next", name = next.name(self.words));
            let next = GameControl::new("computer-next", label, GameAction::NextLevel(next.level()));
            return (
                Some(next.primary()),
                Some(self.control("rematch", GameAction::Offer(Ask::Next(self.view.rematch)))),
            );
        }
        let (again, other) = if self.view.terms.setup.variant.is_solo() {
            ("new-game", self.control("high-scores", GameExit::HighScores))
        } else {
            ("rematch", self.control("other-game", GameExit::OtherGame))
        };
        let again = self.control(again, GameAction::Offer(Ask::Next(self.view.rematch)));
        (Some(again.primary().enabled(situation.offers.is_empty())), Some(other))
    }
}
