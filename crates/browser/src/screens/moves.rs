//! The move list.

use maud::{Markup, html};
use visavis_session::MatchView;
use visavis_view::{
    MoveCell, MoveLabel,
    game::{GameAction, GameContext},
    match_rows,
};

use super::{
    Ui, board,
    widgets::{Button, icon},
};
use crate::action::{Action, to_text};

pub(super) fn draw(ui: &Ui<'_>, cx: GameContext<'_>, plies: usize) -> Markup {
    let view = cx.view;
    html! {
        section #moves .moves aria-label=(ui.text("moves")) {
            #move-list .scroller tabindex="0" role="group" aria-label=(ui.text("moves")) {
                ol {
                    @for row in match_rows(view) {
                        li { @for place in &row { @if let Some(place) = place { (cell(ui, view, place, plies)) } @else { span {} } } }
                    }
                }
            }
        }
    }
}

pub(super) fn steps(cx: GameContext<'_>, plies: usize) -> Markup {
    html! {
        #steps .steps {
            @for (step, icon) in cx.steps(plies).iter().zip([icon::FIRST, icon::PREVIOUS, icon::NEXT, icon::LAST]) {
                (Button::from(step).icon(icon))
            }
        }
    }
}

fn cell(ui: &Ui<'_>, view: &MatchView, cell: &MoveCell, plies: usize) -> Markup {
    let is_offer = matches!(cell.label, MoveLabel::Offer(_));
    let content = html! {
        @if !is_offer {
            small { @if let Some(number) = cell.number { (number) " " } }
            @if view.game().board().is_some() { (board::token(view.game().variant().kind(), Some(cell.color))) }
        }
        (cell.text(view.name_in(cell.role).as_str(), ui.words))
    };
    html! {
        @if let Some(ply) = cell.ply {
            button.ply.offered-ply[is_offer] id={ "ply-" (ply) } type="button" aria-pressed=(ply + 1 == plies)
                data-act=(to_text(&Action::from(GameAction::LookAt(ply as u32 + 1)))) { (content) }
        } @else {
            span.ply { (content) }
        }
    }
}
