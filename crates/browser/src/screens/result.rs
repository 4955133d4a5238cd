//! How the game has ended, and what comes next: first on the board, and then where the game's buttons were.

use maud::{Markup, html};
use visavis_i18n::t;
use visavis_session::{Ask, Computer, Holder, MatchView};
use visavis_table::{Setup, Starter};
use visavis_view::Headline;

use super::{Ui, offers, queue, widgets::icon};
use crate::action::{Action, Aim, Dialog, Draft, GameAction};

pub(super) fn draw(ui: &Ui<'_>, view: &MatchView) -> Markup {
    let Some(verdict) = &view.verdict else { return html! {} };
    let state = &ui.state.game;
    let situation = &ui.state.situation;
    let headline = Headline::new(view, verdict);
    let may_play_on =
        view.holder != Holder::Spectator && situation.absence.is_none() && situation.tournament_at_board().is_none();
    let aim = if let Some(Computer::Level(level)) = situation.computer { Aim::Computer(level) } else { Aim::Propose };
    let other = Draft { aim, setup: Setup { starter: Starter::Random, ..view.terms.setup } };
    let is_on_board = state.ended.is_some();
    let is_low = view.plies.last().and_then(|ply| ply.mv.point()).zip(view.game().board());
    let is_low = is_low.is_some_and(|(last, board)| last.row < board.size() / 2);
    html! {
        #result .notice.result.lost[headline == Headline::YouLose].on-board[is_on_board].below[is_on_board && is_low] {
            .head {
                h2 { (headline.text(ui.words)) }
                @if is_on_board { (ui.button("result-close", GameAction::ShowBoard).icon(icon::CLOSE)) }
            }
            p { (visavis_view::reason_text(view, verdict, ui.words)) }
            @if let Some((before, after)) = state.ratings {
                @let change = format!("{:+}", i32::from(after.points) - i32::from(before.points));
                p #rating .hint { (t!(ui.words, "rating-change", rating = after.to_string(), change = change)) }
            }
            .row {
                @if may_play_on {
                    (ui.button("rematch", GameAction::Offer(Ask::Next(view.rematch))).primary().enabled(situation.offers.is_empty()))
                    (ui.button("other-game", Dialog::Setup(other)))
                } @else {
                    @if view.holder != Holder::Spectator { (queue::again(ui)) }
                    @if ui.is_relay { (ui.button("go-lobby", Action::Leave)) } @else { (ui.button("page-home", Action::Leave)) }
                }
            }
            @if !situation.offers.is_empty() || state.chat.answer().is_some() {
                (offers::strip(ui, view))
            } @else if let Some(record) = view.record.as_ref().and_then(|path| path.to_str()) {
                (ui.button("page-download", Action::Download(record.to_owned())).quiet())
            }
        }
    }
}
