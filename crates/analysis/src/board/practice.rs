//! Retrying one's mistakes, and playing on against the computer.

use visavis_bots::Level;
use visavis_i18n::{Words, t};
use visavis_rules::{Game, Move, Role};

use super::{
    AnalysisAction, AnalysisBoard, AnalysisCard, AnalysisControl, CardTone, cards::control, search::SearchKind,
};
use crate::{Tree, move_text};

pub(super) enum Practice {
    Retry(Retry),
    /// At a level, with the position that the computer has been asked about.
    PlayOn(u8, Option<usize>),
}

pub(super) struct Retry {
    /// The positions in which the mistakes were made, each with the best move.
    mistakes: Vec<(usize, Move)>,
    done: usize,
    attempt: Attempt,
}

#[derive(Clone, Copy)]
enum Attempt {
    Open,
    Checking(Move),
    Wrong(Move),
    Right(Move),
    Revealed,
}

impl Retry {
    fn position(&self) -> usize {
        self.mistakes[self.done].0
    }

    fn is_answered(&self) -> bool {
        matches!(self.attempt, Attempt::Right(_) | Attempt::Revealed)
    }
}

impl Practice {
    pub(super) fn allows_advice(&self) -> bool {
        matches!(self, Self::Retry(retry) if retry.is_answered())
    }

    pub(super) fn wanted_search(&self, tree: &Tree) -> Option<SearchKind> {
        match *self {
            Self::Retry(ref retry @ Retry { attempt: Attempt::Checking(mv), .. })
                if retry.position() == tree.current() =>
            {
                Some(SearchKind::Check(mv))
            }
            Self::PlayOn(level, Some(asked)) if asked == tree.current() => Some(SearchKind::Reply(level)),
            _ => None,
        }
    }
}

fn role_to_move(game: &Game) -> Option<Role> {
    game.to_move().map(|color| game.role_of(color))
}

impl AnalysisBoard {
    pub(super) fn practice(&mut self, action: AnalysisAction) {
        match (action, &mut self.practice) {
            (AnalysisAction::Retry, _) => {
                let with_best = |position| Some((position, self.review.judgment(position)?.best));
                let mistakes: Vec<_> = self.review.faults(self.own_color).into_iter().filter_map(with_best).collect();
                if let Some(&(first, _)) = mistakes.first() {
                    self.tree.go_to(first);
                    self.practice = Some(Practice::Retry(Retry { mistakes, done: 0, attempt: Attempt::Open }));
                }
            }
            (AnalysisAction::Reveal, Some(Practice::Retry(retry))) => {
                retry.attempt = Attempt::Revealed;
                let (position, best) = retry.mistakes[retry.done];
                self.put_on_board(position, best);
            }
            (AnalysisAction::NextMistake, Some(Practice::Retry(retry))) if retry.done + 1 < retry.mistakes.len() => {
                (retry.done, retry.attempt) = (retry.done + 1, Attempt::Open);
                self.tree.go_to(retry.position());
            }
            (AnalysisAction::PlayOn, _) => self.practice = Some(Practice::PlayOn(3, None)),
            (AnalysisAction::Level(chosen), Some(Practice::PlayOn(level, _))) => *level = chosen,
            (AnalysisAction::LetComputerMove, Some(Practice::PlayOn(_, asked))) => *asked = Some(self.tree.current()),
            _ => {}
        }
    }

    /// Tells whether the move, which must be legal, was an answer to a mistake.
    pub(super) fn take_answer(&mut self, mv: Move) -> bool {
        let Some(Practice::Retry(retry)) = &mut self.practice else { return false };
        let (position, best) = retry.mistakes[retry.done];
        if retry.is_answered() || self.tree.current() != position {
            return false;
        }
        retry.attempt = Attempt::Checking(mv);
        // The review has judged these two already, and must not be contradicted.
        if mv == best || mv == self.review.study().moves()[position] {
            self.take_check(mv == best);
        }
        true
    }

    pub(super) fn take_check(&mut self, is_good: bool) {
        let Some(Practice::Retry(retry)) = &mut self.practice else { return };
        let Attempt::Checking(mv) = retry.attempt else { return };
        retry.attempt = if is_good { Attempt::Right(mv) } else { Attempt::Wrong(mv) };
        if is_good {
            let position = retry.position();
            self.put_on_board(position, mv);
        }
    }

    pub(super) fn take_reply(&mut self, mv: Option<Move>) {
        let before = self.tree.game().clone();
        if let Some(Practice::PlayOn(_, asked)) = &mut self.practice {
            *asked = None;
        }
        if mv.is_some_and(|mv| self.tree.play(mv).is_ok()) {
            self.ask_computer_after(&before, true);
        }
    }

    /// A move has been made in that position. Either side may have to move twice running.
    pub(super) fn ask_computer_after(&mut self, before: &Game, was_computers: bool) {
        let is_same_side = role_to_move(self.tree.game()) == role_to_move(before);
        if let Some(Practice::PlayOn(_, asked)) = &mut self.practice {
            *asked = (is_same_side == was_computers).then_some(self.tree.current());
        }
    }

    pub(super) fn practice_card(&self, words: Words) -> Option<AnalysisCard> {
        let mut card = match *self.practice.as_ref()? {
            Practice::Retry(ref retry) => self.retry_card(retry, words),
            Practice::PlayOn(level, asked) => self.play_on_card(level, asked == Some(self.tree.current()), words),
        };
        card.controls.push(vec![control("practice-stop", AnalysisAction::StopPractice, words)]);
        Some(card)
    }

    fn retry_card(&self, retry: &Retry, words: Words) -> AnalysisCard {
        let (study, (position, best)) = (self.study(), retry.mistakes[retry.done]);
        let game = study.position(position);
        let name = |mv| move_text(game, mv, words);
        let text = match retry.attempt {
            Attempt::Open => {
                let player = game.to_move().map(|color| self.player(study.final_color(position, color), words));
                t!(words, "retry-task", name = player.unwrap_or_default(), what = name(study.moves()[position]))
            }
            Attempt::Checking(_) => t!(words, "thinking"),
            Attempt::Wrong(mv) => t!(words, "retry-wrong", what = name(mv)),
            Attempt::Right(mv) => t!(words, "retry-right", what = name(mv)),
            Attempt::Revealed => t!(words, "review-better", what = name(best)),
        };
        let next = if !retry.is_answered() {
            Some(control("retry-reveal", AnalysisAction::Reveal, words))
        } else {
            let is_last = retry.done + 1 == retry.mistakes.len();
            (!is_last).then(|| control("retry-next", AnalysisAction::NextMistake, words).primary())
        };
        AnalysisCard {
            id: "retry",
            tone: if matches!(retry.attempt, Attempt::Right(_)) { CardTone::Success } else { CardTone::Task },
            heading: t!(words, "retry-count", number = retry.done + 1, total = retry.mistakes.len()),
            lines: vec![text],
            controls: next.into_iter().map(|control| vec![control]).collect(),
        }
    }

    fn play_on_card(&self, level: u8, is_thinking: bool, words: Words) -> AnalysisCard {
        let game = self.tree.game();
        let text = match game.to_move() {
            Some(_) if is_thinking => t!(words, "thinking"),
            Some(color) => t!(words, "play-on-turn", side = words.side(game.variant().kind(), color)),
            None => t!(words, "result-over"),
        };
        let levels = Level::ALL.map(Level::number).map(|number| {
            AnalysisControl::new(format!("level-{number}"), number.to_string(), AnalysisAction::Level(number))
                .chosen(number == level)
        });
        let switch = control("play-on-switch", AnalysisAction::LetComputerMove, words);
        AnalysisCard {
            id: "play-on",
            tone: CardTone::Task,
            heading: t!(words, "play-on-heading", level = level),
            lines: vec![text],
            controls: vec![levels.into(), vec![switch.enabled(game.to_move().is_some() && !is_thinking)]],
        }
    }
}
