//! A tournament: its crosstable, and the boards of each round.

use jiff::tz::TimeZone;
use maud::{Markup, html};
use visavis_console::{describe_progress, describe_setup, tie_break_name};
use visavis_protocol::{Basis, TournamentState};
use visavis_view::{describe_cell, describe_points};

use super::{Content, player_link};
use crate::{tournament::Tournament, wall_time::WallTime};

pub(super) fn page(tournament: &Tournament) -> Content {
    let card = tournament.card();
    let body = html! {
        p { (describe_setup(&card.setup)) ", organized by " (player_link(&card.organizer)) }
        @match (card.state, tournament.starts_at, tournament.began_at) {
            (TournamentState::Open, Some(start), _) => p { "It starts at " (moment(start)) "." },
            (TournamentState::Open, None, _) => p { "It starts when the organizer says so." },
            (_, _, Some(start)) => p { "It started at " (moment(start)) "." },
            _ => {},
        }
        p.result { (describe_progress(&card)) }
        div.scroller { table {
            tr {
                th { "No." } th { "Place" } th { "Player" } th { "Points" }
                @for name in card.tie_breaks.map(tie_break_name) { th { (name) } }
                @for round in 1..=card.round { th { (round) } }
            }
            @for (line, placing) in (1..).zip(tournament.standings()) { tr {
                td { (line) }
                td { (placing.place) }
                td.words.player { (player_link(&placing.name)) @if placing.has_withdrawn { " (withdrawn)" } }
                td { b { (describe_points(2 * u32::from(placing.half_points))) } }
                @for quarters in placing.tie_breaks { td { (describe_points(quarters)) } }
                @for cell in &placing.rounds { td { (describe_cell(*cell)) } }
            } }
        } }
        p { "A round shows the result and the opponent's number: + won, = drawn, − lost, f by forfeit, * as the organizer decided, ○ a bye." }
        @for round in (1..=card.round).rev() {
            h2 { "Round " (round) }
            table { @for board in tournament.board_cards(round) { tr {
                td.words { (player_link(&board.players[0])) " – " (player_link(&board.players[1])) }
                td { @if let Some(result) = board.result {
                    @if let Some(id) = board.game { a href={ "../game/" (id) } { (result.score) } } @else { (result.score) }
                    @match result.basis { Basis::Played => {}, Basis::Forfeit => small { " by forfeit" }, Basis::Organizer => small { " by the organizer's decision" } }
                } }
            } } }
        }
    };
    let kind = format!("Tournament {} ({})", card.number, card.system);
    Content { title: card.title.map_or(kind.clone(), |title| format!("{} · {kind}", title.as_str())), body }
}

/// In the relay's time zone, which it names, since the page runs no script that would know the reader's.
fn moment(at: WallTime) -> Markup {
    let instant = jiff::Timestamp::from_millisecond(at.0.0 as i64).unwrap_or_default();
    let local = instant.to_zoned(TimeZone::system()).strftime("%Y-%m-%d %H:%M %Z").to_string();
    html! { time datetime=(instant) { (local) } }
}
