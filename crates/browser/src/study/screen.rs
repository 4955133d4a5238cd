//! The analysis board, as HTML.

use maud::{Markup, html};
use visavis_analysis::{AnalysisAction, AnalysisBoard, AnalysisCard, AnalysisControl, BoardSigns, CardTone};
use visavis_i18n::{Words, t};
use visavis_rules::{Color, Point};
use visavis_view::{MoveCell, Scene};

use crate::{
    action::{Action, to_text},
    screens::{
        board, dice,
        widgets::{Button, icon},
    },
};

pub(super) fn draw(model: &AnalysisBoard, words: Words) -> Markup {
    let [first, back, forward, last, delete] = model.steps(words);
    let advice = Button::labeled("show-advice", words.get("show-advice"), AnalysisAction::ToggleAdvice);
    html! {
        #players .players data-reviewed[model.review().is_done()] { @for color in model.colors() { (player(model, *color, words)) } }
        #stage .stage tabindex="-1" { #square .square { (stage(model, words)) } }
        #findings .findings .column {
            @for card in model.cards(words) { (self::card(&card)) }
            @if let Some(remark) = &model.remark { p #study-remark .notice.warning role="status" { (remark) } }
            #position .about aria-live="polite" {
                h1 { (model.heading(words)) } " " @if let Some(opening) = model.opening(words) { p.hint { (opening) } }
            }
            (row("other-moves", &model.other_moves(words)))
            (moves(model, words))
            @if !model.is_practicing() && !model.study().moves().is_empty() { (graph(model)) }
            (candidates(model, words))
            (row("study-tools", &model.tools(words)))
        }
        nav #bar .toolbar {
            (Button::labeled("back", words.get("back"), Action::Leave).icon(icon::BACK))
            (advice.icon(icon::BULB).pressed(model.wants_advice()))
            (Button::from(&delete).icon(icon::BIN))
            #steps .steps {
                @for (step, icon) in [(first, icon::FIRST), (back, icon::PREVIOUS), (forward, icon::NEXT), (last, icon::LAST)] {
                    (Button::from(&step).icon(icon))
                }
            }
        }
    }
}

fn player(model: &AnalysisBoard, color: Color, words: Words) -> Markup {
    html! {
        .player {
            (board::token(model.tree.game().variant().kind(), Some(color)))
            .who {
                strong { (model.player(color, words)) }
                span { @if let Some(percent) = model.review().accuracy(color) { (t!(words, "review-accuracy", percent = percent)) } }
            }
        }
    }
}

fn stage(model: &AnalysisBoard, words: Words) -> Markup {
    let (tree, game) = (&model.tree, model.tree.game());
    let is_playable = game.to_move().is_some();
    let names = Color::BOTH.map(|color| model.player(color, words));
    match Scene::of_game(game, tree.node(tree.current()).origin.map(|(_, mv)| mv)) {
        Scene::Board(scene) => {
            let signs = Some(signs(&model.signs(None)));
            board::draw(
                words,
                &scene,
                &board::Marks { is_playable, hides_dots: model.gives_advice(), signs, ..Default::default() },
            )
        }
        Scene::Dice(mut scene) => {
            scene.names = scene.colors().iter().map(|color| names[color.index()].as_str()).collect();
            let moves = Vec::from_iter(tree.path().into_iter().map(|(mv, _)| mv));
            dice::draw(words, &scene, &moves, is_playable.then_some(model.keep))
        }
    }
}

/// In cells, for the board's upper drawing.
pub(super) fn signs(signs: &BoardSigns) -> Markup {
    let at = |point: Point| format!("translate({}.5 {}.5)", point.column, point.row);
    html! {
        g.signs {
            @for ((point, color), number) in signs.expected.iter().zip(1..) {
                g.expected.(color) transform=(at(*point)) { circle r=".4" {} text { (number) } }
            }
            @for point in &signs.evidence {
                path.evidence transform=(at(*point)) d="M-.45-.22v-.23h.23M.22-.45h.23v.23M.45.22v.23h-.23M-.22.45h-.23v-.23" {}
            }
            @if let Some(point) = signs.best { g.best transform=(at(point)) { circle r=".42" {} circle r=".42" {} } }
            @for label in &signs.labels { g.label.exact[label.is_exact] transform=(at(label.point)) { circle r=".35" {} text { (label.text) } } }
            @for (point, color) in &signs.threats {
                rect.threat.(color) transform=(at(*point)) x=([-0.45, 0.15][color.index()]) y="-.45" width=".3" height=".3" {}
            }
            @if let Some((point, severity)) = signs.fault {
                g.fault.(severity) transform={ (at(point)) "translate(.34 -.34)" } { circle {} text { (severity.mark()) } }
            }
        }
    }
}

fn row(id: &str, controls: &[AnalysisControl]) -> Markup {
    html! { @if !controls.is_empty() { .row id=(id) { @for control in controls { (Button::from(control)) } } } }
}

pub(super) fn card<A: Clone + Into<Action>>(card: &AnalysisCard<A>) -> Markup {
    let tone = match card.tone {
        CardTone::Plain => String::new(),
        CardTone::Task => "accent".to_owned(),
        CardTone::Success => "won".to_owned(),
        CardTone::Fault(severity) => severity.to_string(),
    };
    html! {
        .notice.(tone) id={ "card-" (card.id) } role="status" {
            div { h2 { (card.heading) } @for line in &card.lines { p { (line) } } }
            .row { @for control in card.controls.iter().flatten() { (Button::from(control)) } }
        }
    }
}

fn go_to(index: usize) -> String {
    to_text(&Action::from(AnalysisAction::GoTo(index)))
}

/// The game's moves, with the way to the present position in place of the rest while another is tried.
fn moves(model: &AnalysisBoard, words: Words) -> Markup {
    let tree = &model.tree;
    let mut indexes: Vec<usize> = tree.path().into_iter().map(|(_, index)| index).collect();
    indexes.extend(
        std::iter::successors(Some(tree.current()), |index| tree.node(*index).children.first().copied()).skip(1),
    );
    html! {
        #move-list .scroller tabindex="0" role="group" aria-label=(words.get("moves")) {
            @for index in indexes {
                @let node = tree.node(index);
                @if let Some((parent, mv)) = node.origin {
                    @let before = tree.node(parent);
                    @let cell = MoveCell::new(&before.game, mv, &node.game, index - 1, before.number);
                    button.ply.tried[!tree.is_played(index)] id={ "ply-" (index - 1) } type="button" aria-pressed=(index == tree.current()) data-act=(go_to(index)) {
                        small { @if let Some(number) = cell.number { (number) } }
                        (cell.label.text(words))
                        @if let Some((_, severity)) = model.review().fault_before(index) { b.(severity) { (severity.mark()) } }
                    }
                }
            }
        }
    }
}

/// Who was ahead. The list has the same steps for those who cannot point at it.
fn graph(model: &AnalysisBoard) -> Markup {
    let (review, last) = (model.review(), model.study().moves().len());
    let height = |position| Some(100.0 - (100.0 * review.blacks_chance(position)?).round());
    html! {
        svg #graph .graph viewBox={ "0 -6 " (last) " 112" } preserveAspectRatio="none" aria-hidden="true" {
            path.even d={ "M0 50H" (last) } {}
            path.here d={ "M" (model.tree.line().played) " -6v112" } {}
            polyline points={ @for position in 0..=last { @if let Some(y) = height(position) { (position) "," (y) " " } } } {}
            @for position in 1..=last {
                @if let Some((y, (_, severity))) = height(position).zip(review.fault_before(position)) {
                    path.dot.(severity) d={ "M" (position) " " (y) "h0" } {}
                }
                rect x=(position as f32 - 0.5) y="-6" width="1" height="112" data-act=(go_to(position)) {}
            }
        }
    }
}

fn candidates(model: &AnalysisBoard, words: Words) -> Markup {
    let Some((heading, rows)) = model.candidate_rows(words) else { return html! {} };
    html! {
        #lines .candidates data-solved[model.is_solved()] {
            p.hint { (heading) }
            @for (row, rank) in rows.iter().zip(1..) {
                button id={ "line-" (rank) } type="button" data-act=(to_text(&Action::from(row.action))) { b { (row.score) } " " (row.moves) }
            }
        }
    }
}
