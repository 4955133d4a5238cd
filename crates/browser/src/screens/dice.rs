//! Dice poker: the score sheet, and ivory dice on felt.

use maud::{Markup, html};
use visavis_i18n::{Words, t};
use visavis_rules::{Face, Keep, Move, Row};
use visavis_view::{DiceScene, SheetCell, game::GameAction};

use super::widgets::Button;
use crate::action::{Action, to_text};

/// They fill the left half of the sheet.
const FACE_ROWS: usize = Face::ALL.len();

/// A cube with that face on top. It tumbles in whenever its `id` is new.
pub(super) fn face(words: Words, face: Face, id: Option<String>) -> Markup {
    let ink = |face: Face| [0, 1, 2, 1, 2, 0][face as usize];
    html! {
        span.die.ivory id=[id] {
            span.cube {
                span class={ "ink" (ink(face)) } { (words.face(face)) }
                @for other in Face::ALL.into_iter().filter(|other| *other != face) {
                    span class={ "ink" (ink(other)) } data-face=(words.face(other)) aria-hidden="true" {}
                }
            }
        }
    }
}

/// `moves` have led to it. A player who may move has `chosen` which dice to keep.
pub(crate) fn draw(words: Words, scene: &DiceScene<'_>, moves: &[Move], chosen: Option<Keep>) -> Markup {
    let is_playable = chosen.is_some();
    let dice = scene.dice;
    let left = dice.throws_left();
    let is_choosing = is_playable && left > 0;
    let keep = match chosen {
        Some(keep) if is_choosing => keep,
        _ => dice.kept(),
    };
    let thrown_by = |die| moves.iter().rposition(|mv| matches!(mv, Move::Roll(kept) if !kept.contains(die)));
    html! {
        #dice-table .table.felt {
            #sheet .sheets.paper {
                (sheet(words, scene, &Row::ALL[..FACE_ROWS], is_playable))
                (sheet(words, scene, &Row::ALL[FACE_ROWS..], is_playable))
            }
            @if let Some(row) = scene.call() {
                p #call .call { (words.get(&format!("call-{row}"))) }
            } @else {
                p #last-turn .last-turn {
                    @if let Some(turn) = scene.last_turn { (turn.text(scene.names[turn.color.index()], words)) }
                }
            }
            .dice {
                @for die in 0..5 {
                    @if let Some(faces) = dice.faces() {
                        button.slot id={ "die-" (die + 1) } type="button" disabled[!is_choosing] aria-pressed=(keep.contains(die))
                            aria-keyshortcuts=(die + 1) data-act=(to_text(&Action::from(GameAction::ToggleDie(die as u8)))) {
                            (face(words, faces[die], Some(format!("throw-{}-{die}", thrown_by(die).unwrap_or(0)))))
                            small { @if keep.contains(die) { (words.get("dice-kept")) } }
                        }
                    } @else {
                        span.slot { span.die.absent {} small {} }
                    }
                }
            }
            .strip {
                @if is_choosing {
                    (Button::labeled("dice-roll", t!(words, "dice-roll", left = left), GameAction::Choose(Move::Roll(keep))).primary().enabled(keep != Keep::ALL))
                } @else if is_playable {
                    (words.get("dice-must-score"))
                } @else if scene.to_move.is_some() {
                    (t!(words, "dice-throws-left", left = left))
                }
            }
        }
    }
}

/// One half of it. The second ends with the totals.
fn sheet(words: Words, scene: &DiceScene<'_>, rows: &[Row], is_playable: bool) -> Markup {
    html! {
        table {
            thead {
                tr {
                    td {}
                    @for (name, color) in scene.names.iter().zip(scene.colors()) {
                        th.to-move[scene.to_move == Some(*color)] scope="col" title=(name) { span.name { (name) } }
                    }
                }
            }
            tbody {
                @for row in rows {
                    @let name = words.get(&format!("row-{row}"));
                    tr {
                        th scope="row" { (name) " " small { (words.row_hint(*row)) } }
                        @for color in scene.colors() { td { (cell(words, scene.cell(*color, *row), *row, &name, is_playable)) } }
                    }
                }
            }
            @if rows.len() < FACE_ROWS {
                tfoot { tr { th scope="row" { (words.get("dice-total")) } @for sheet in scene.dice.sheets() { td { (sheet.total()) } } } }
            }
        }
    }
}

fn cell(words: Words, cell: SheetCell, row: Row, name: &str, is_playable: bool) -> Markup {
    html! {
        @match cell {
            SheetCell::Open => {},
            SheetCell::Struck => "—",
            SheetCell::Written(points) => (points),
            SheetCell::Possible(points) if is_playable => {
                button.points.none[points == 0] id={ "row-" (row) } type="button"
                    aria-label=(t!(words, "spoken-score", row = name, points = points))
                    data-act=(to_text(&Action::from(GameAction::Choose(Move::Score(row))))) { "+" (points) }
            },
            SheetCell::Possible(points) => { span.points.none[points == 0] { "+" (points) } },
        }
    }
}
