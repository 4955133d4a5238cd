//! A profile, and a leaderboard.

use maud::{Markup, html};
use visavis_console::{describe_score, describe_setup};
use visavis_protocol::{GameRecord, PastGame, PlayerProfile, Standing};
use visavis_rules::Kind;
use visavis_table::Timestamp;

use super::{Content, date, player_link};

pub(super) fn profile(profile: &PlayerProfile, games: &[PastGame]) -> Content {
    let body = html! {
        @if !profile.registered { p { "A guest's name, which anybody may have used." } }
        @if profile.records.is_empty() { p { "No public games yet." } } @else {
            div.scroller { table.records {
                tr { th { "Game" } th { "Rating" } th { "Won" } th { "Drawn" } th { "Lost" } th.trend { "Trend" } }
                @for GameRecord { game, rating, results, graph: points } in &profile.records { tr {
                    td { a href={ "../top/" (game) } { (game) } }
                    td { @if let Some(rating) = rating { (rating) } }
                    td { (results.won) } td { (results.drawn) } td { (results.lost) }
                    td.trend { (graph(points)) }
                } }
            } }
            h2 { "Latest games" }
            table { @for game in games { tr {
                td.words {
                    (player_link(&game.names[0])) " – " (player_link(&game.names[1]))
                    small { time { (date(game.ended)) } " · " (describe_setup(&game.setup)) }
                }
                td { a href={ "../game/" (game.id) } { (describe_score(game)) } }
            } } }
        }
    };
    Content { title: profile.name.to_string(), body }
}

fn graph(points: &[(Timestamp, u16)]) -> Markup {
    let ratings = || points.iter().map(|(_, rating)| *rating);
    let (Some(low), Some(high), 2..) = (ratings().min(), ratings().max(), points.len()) else {
        return html! {};
    };
    html! {
        svg.graph role="img" aria-label={ "Between " (low) " and " (high) } preserveAspectRatio="none"
            viewBox={ "0 0 " (points.len() - 1) " " ((high - low).max(1)) } {
            polyline points={ @for (index, rating) in ratings().enumerate() { (index) "," (high - rating) " " } } {}
        }
    }
}

pub(super) fn leaderboard(game: Kind, standings: &[Standing]) -> Content {
    let (provisional, settled): (Vec<_>, Vec<_>) = standings.iter().partition(|standing| standing.rating.provisional);
    let rows = |standings: &[&Standing], has_places: bool| {
        html! { table {
            tr { @if has_places { th { "Place" } } th { "Player" } th { "Rating" } th { "Games" } }
            @for (place, Standing { name, rating, games }) in (1..).zip(standings) {
                tr { @if has_places { td { (place) } } td.words { (player_link(name)) } td { (rating) } td { (games) } }
            }
        } }
    };
    let body = html! {
        @if standings.is_empty() { p { "No rated games yet." } }
        @if !settled.is_empty() { (rows(&settled, true)) }
        @if !provisional.is_empty() {
            h2 { "Provisional" }
            p { "These ratings rest on too few recent games for a place." }
            (rows(&provisional, false))
        }
    };
    Content { title: format!("The best at {game}"), body }
}
