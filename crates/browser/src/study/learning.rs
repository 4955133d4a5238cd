//! Lessons and puzzles, as HTML.

use maud::{Markup, html};
use visavis_analysis::learn::{DailyPuzzle, LearnAction, LearnPlace, LearningBoard, Overview, Trainer};
use visavis_i18n::{Words, t};
use visavis_rules::Color;
use visavis_view::{Scene, portrait};

use super::screen::{card, signs};
use crate::{
    action::{Action, to_text},
    screens::{
        board, dice,
        widgets::{Button, face, icon},
    },
};

pub(super) fn draw(trainer: &Trainer, words: Words) -> Markup {
    let (title, details) = trainer.heading(words);
    let back = Button::labeled("back", words.get("back"), Action::Leave).icon(icon::BACK);
    let Some(board) = trainer.board() else {
        return html! {
            #overview .overview { header.bar { (back) h1 { (title) } } (overview(trainer, &trainer.overview(words), words)) }
        };
    };
    html! {
        header #exercise .players.bar {
            (back)
            .who { h1 { (title) } span.hint { (details) } }
            @if let Some(share) = trainer.share_done() { progress value=(share) aria-hidden="true" {} }
        }
        #stage .stage tabindex="-1" { #square .square { (stage(board, trainer.is_playable(), words)) } }
        #findings .findings.exercise.column data-playing-out[board.is_playing_out()] {
            @if let Some(shown) = trainer.card(words) { (card(&shown)) }
        }
    }
}

fn stage(shown: &LearningBoard, is_playable: bool, words: Words) -> Markup {
    let names = Color::BOTH.map(|color| words.side(shown.game.variant().kind(), color));
    match Scene::of_game(&shown.game, shown.last) {
        Scene::Board(scene) => {
            let (signs, foul) = (Some(signs(&shown.signs())), shown.foul());
            board::draw(
                words,
                &scene,
                &board::Marks { is_playable, signs, foul, aimed: shown.aimed, ..Default::default() },
            )
        }
        Scene::Dice(mut scene) => {
            scene.names = scene.colors().iter().map(|color| names[color.index()].as_str()).collect();
            dice::draw(words, &scene, shown.last.as_slice(), is_playable.then_some(shown.keep))
        }
    }
}

fn act(action: LearnAction) -> String {
    to_text(&Action::from(action))
}

fn overview(trainer: &Trainer, overview: &Overview, words: Words) -> Markup {
    let daily = DailyPuzzle::new(&trainer.progress, trainer.today);
    html! {
        .games {
            @for (kind, tab) in &overview.games {
                button id=(tab.id) type="button" aria-pressed=(tab.is_chosen()) data-act=(act(tab.action)) {
                    @if let Some(picture) = portrait(*kind) { (board::picture(words, &picture)) }
                    (tab.label)
                }
            }
        }
        section #lessons .card {
            h2 { (t!(words, "learn-lessons")) }
            @for (lesson, is_done) in &overview.lessons {
                .lesson.done[*is_done] { (Button::from(lesson)) @if *is_done { span.unseen { (t!(words, "learn-done", title = lesson.label.as_str())) } } }
            }
        }
        section #puzzles .card {
            h2 { (t!(words, "learn-puzzles")) }
            p.hint { (overview.puzzle_text) }
            .row { @for control in overview.puzzles.iter().filter(|it| it.id != "learn-daily") { (Button::from(control)) } }
            button #learn-daily .opener type="button" data-act=(act(LearnAction::Open(LearnPlace::Daily))) {
                (board::picture(words, &daily.picture))
                span.column { strong { (t!(words, "learn-daily")) } span.hint.won[daily.is_solved] { (daily.details(words)) } }
            }
        }
        section #opponents .card {
            h2 { (t!(words, "learn-opponents")) }
            .faces {
                @for (persona, is_beaten, play) in &overview.opponents {
                    button.done[*is_beaten].next[*persona == overview.next_opponent] id={ "opponent-" (persona.level()) } type="button"
                        title=(persona.line(words)) data-act=(act(*play)) { (face(*persona)) (persona.name(words)) }
                }
            }
            p.hint { (overview.next_opponent.line(words)) }
            (Button::from(&overview.play))
        }
    }
}
