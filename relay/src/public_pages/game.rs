//! A finished game: its result, its last position and its moves.

use maud::html;
use visavis_console::{board_rows, describe_outcome, describe_setup, draw_position, side_name};
use visavis_rules::Color;
use visavis_table::{Seat, Table};

use super::{Content, player_link};

pub(super) fn page(table: &Table) -> Option<Content> {
    let (terms, game) = (table.terms(), table.game());
    let variant = terms.setup.variant;
    let name = |color| terms.name(table.seat_of(game, color));
    let result = describe_outcome(game, &table.verdict()?.outcome, |color| name(color).to_string());
    let body = html! {
        p { (describe_setup(&terms.setup)) }
        p.sides { @for color in Color::BOTH { span { (side_name(variant, color)) ": " (player_link(name(color))) } } }
        p.result { (result) }
        @if let Some(board) = game.board() {
            table.board.(variant.kind()) aria-label="The last position" {
                @for row in board_rows(board) { tr { @for stone in row.chars() {
                    td { @match stone { 'x' => span.black { "x" }, 'o' => span.white { "o" }, _ => {} } }
                } } }
            }
        } @else {
            pre.scroller tabindex="0" { (draw_position(game, None)) }
        }
        h2 { "Moves" }
        p.moves { @for ply in table.plies() { span { (variant.move_name(ply.mv)) } " " } }
    };
    Some(Content { title: format!("{} – {}", terms.name(Seat::Zero), terms.name(Seat::One)), body })
}
