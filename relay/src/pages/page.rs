//! The operator's page. It has no scripts: the lists sit in a frame that reloads itself, and the
//! forms outside it, so that typing is not interrupted. Maud escapes everything that is put in.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use visavis_console::describe_setup;
use visavis_net::ProxyFault;
use visavis_protocol::{PenaltyCard, TournamentCard};
use visavis_table::Timestamp;

use super::{Handouts, StatusReport, form::OrderQuestion, token::TOKEN_FILE};
use crate::{
    mail::LinkPurpose,
    operator::{Connection, RunningMatch},
};

pub(super) const WRONG_TOKEN: &str = "that is not the token in the data folder's admin.token";

const TOURNAMENTS: usize = 20;

fn document(refresh: bool, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                @if refresh { meta http-equiv="refresh" content="2"; }
                title { "Vis-à-vis relay" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { (body) }
        }
    }
}

fn order(token: &str, action: &str, controls: Markup) -> Markup {
    html! {
        form method="post" action=(action) target="_top" {
            input type="hidden" name="token" value=(token);
            (controls)
        }
    }
}

/// `said` is what became of the last order.
pub(super) fn front(token: Option<&str>, handouts: &Handouts, said: Option<Result<&str, &str>>) -> Markup {
    let name = html! { input name="name" placeholder="Name" aria-label="Name" required; };
    let body = html! {
        header {
            h1 { "Vis-à-vis relay" }
            @if let Some(token) = token {
                (order(token, "/announce", html! {
                    input.wide name="text" placeholder="A message to everybody" aria-label="Message";
                    button { "Announce" }
                    button formaction="/welcome" title="An empty one removes it" { "Pin as welcome" }
                }))
                (order(token, "/ban", html! {
                    (name)
                    // Enter presses a form's first button, and does nothing if that is disabled.
                    button disabled hidden {}
                    button formaction="/add-moderator" { "Make moderator" }
                    button formaction="/reset-password" { "Reset password" }
                    button.grave { "Ban" }
                }))
                (order(token, "/shutdown", html! { button.grave { "Shut down" } }))
            } @else {
                form method="post" action="/" {
                    input.wide type="password" name="token" placeholder={ "To make changes, paste " (TOKEN_FILE) } aria-label="Token";
                    button { "Unlock" }
                }
            }
        }
        p.links { @for (purpose, link) in handouts { span { span.quiet { (purpose) ": " } code { (link) } } } }
        @match said {
            Some(Ok(done)) => p.said { "Done: " (done) },
            Some(Err(cause)) => p.said.grave { "Not done: " (cause) },
            None => {}
        }
        iframe title="What is going on" src={ "/live" @if let Some(token) = token { "?token=" (utf8_percent_encode(token, NON_ALPHANUMERIC)) } } {}
    };
    document(false, body)
}

pub(super) fn question(token: &str, route: &str, question: &OrderQuestion, sure: &str) -> Markup {
    let body = html! {
        header { h1 { "Vis-à-vis relay" } }
        div.question {
            p { (question.text) }
            (order(token, &format!("/{route}"), html! {
                @for (name, value) in &question.fields { input type="hidden" name=(name) value=(value); }
                button formaction="/" autofocus { "Cancel" }
                button.grave name="sure" value=(sure) { (question.button) }
            }))
        }
    };
    document(false, body)
}

pub(super) fn farewell() -> Markup {
    document(false, html! { header { h1 { "Vis-à-vis relay" } } p.said { "Done: shut the relay down" } })
}

pub(super) fn live(
    StatusReport { overview, log, .. }: &StatusReport,
    proxy_faults: &[ProxyFault],
    token: Option<&str>,
) -> Markup {
    let heading = |title: &str, shown: usize, total: usize| {
        html! { h2 { (title) " " span { (total) @if shown < total { ", the newest " (shown) " shown" } } } }
    };
    let people = by_person(&overview.connections);
    let unseen = overview.connected - overview.connections.len();
    let body = html! {
        @if overview.is_behind {
            p.said.grave role="alert" {
                "The relay is behind. Newcomers wait or are turned away, and lists and spectators are served less \
                 often. Running games go on, and nobody's clock pays for the delay."
            }
        }
        @for fault in proxy_faults { p.said.grave role="alert" { "Proxy: " (fault) "." } }
        main {
            section {
                @if let Some(welcome) = &overview.welcome { h2 { "Welcome" } p { (welcome) } }
                @if !overview.reports.is_empty() {
                    (heading("Reports", overview.reports.len(), overview.reports.len()))
                    table { @for report in &overview.reports { (report_row(report, token)) } }
                }
                h2 { "People " span { (people.len()) @if unseen > 0 { ", and " (unseen) " older connections" } } }
                table { @for links in &people { (person_row(links, token)) } }
                @if !overview.moderators.is_empty() {
                    (heading("Moderators", overview.moderators.len(), overview.moderators.len()))
                    table { @for name in &overview.moderators { tr {
                        td { bdi { (name) } }
                        td { @if let Some(token) = token {
                            (order(token, "/remove-moderator", html! { button name="name" value=(name) { "Remove" } }))
                        } }
                    } } }
                }
                @if !overview.penalties.is_empty() {
                    (heading("Muted and banned", overview.penalties.len(), overview.penalties.len()))
                    table { @for card in &overview.penalties { (penalty_row(card, token)) } }
                }
            }
            section {
                (heading("Being played", overview.matches.len(), overview.running))
                table { @for game in &overview.matches { (match_row(game, token)) } }
                @if !overview.tournaments.is_empty() {
                    (heading("Tournaments", overview.tournaments.len(), overview.tournaments.len()))
                    table { @for card in overview.tournaments.iter().take(TOURNAMENTS) { (tournament_row(card)) } }
                }
                h2 { "Log " @if let Some(token) = token { (order(token, "/clear-log", html! { button { "Clear" } })) } }
                table { @for (at, text) in log { tr { td.quiet { (time(*at)) } td { (text) } } } }
            }
        }
    };
    document(true, body)
}

/// Somebody who plays from the lobby has two links.
fn by_person(connections: &[Connection]) -> Vec<Vec<&Connection>> {
    let mut people: Vec<Vec<&Connection>> = Vec::new();
    for connection in connections {
        match people.iter_mut().find(|links| links[0].who.is(&connection.who)) {
            Some(links) => links.push(connection),
            None => people.push(vec![connection]),
        }
    }
    people
}

/// A link other than the lobby's tells best what they are doing.
fn person_row(links: &[&Connection], token: Option<&str>) -> Markup {
    let Connection { link, who, place, activity } =
        links.iter().find(|it| it.place != LinkPurpose::Lobby).unwrap_or(&links[0]);
    let doing = match place {
        LinkPurpose::Lobby => activity.map(|activity| format!("lobby, {activity}")).unwrap_or_default(),
        LinkPurpose::Queue => "waiting for a quick match".to_owned(),
        LinkPurpose::Seat => "playing".to_owned(),
        LinkPurpose::Audience => "watching".to_owned(),
        LinkPurpose::Viewers => "in a host's line".to_owned(),
    };
    html! {
        tr {
            td { bdi { (who.name) } @if who.account.is_none() { span.quiet { " guest" } } }
            td { (doing) }
            td.quiet { (who.origin) }
            td { @if let Some(token) = token {
                (order(token, "/kick", html! {
                    input type="hidden" name="link" value=(link.0);
                    input type="hidden" name="about" value={ (who.name) " (" (who.origin) ")" };
                    button { "Kick" }
                    button formaction="/ban" { "Ban" }
                    button formaction="/ban" name="address" value="yes" { "Ban address" }
                }))
            } }
        }
    }
}

fn report_row(report: &visavis_protocol::Report, token: Option<&str>) -> Markup {
    html! {
        tr {
            td { bdi { (report.author) } ": " bdi { (report.text) } }
            td.quiet { "from " bdi { (report.reporter) } }
            td { @if let Some(token) = token {
                (order(token, "/delete-line", html! {
                    input type="hidden" name="number" value=(report.line.0);
                    input type="hidden" name="about" value={ (report.author) ": " (report.text) };
                    button { "Delete the line" }
                    button formaction="/dismiss-report" { "Dismiss" }
                }))
            } }
        }
    }
}

fn penalty_row(PenaltyCard { name, is_ban, term }: &PenaltyCard, token: Option<&str>) -> Markup {
    html! {
        tr {
            td { bdi { (name) } }
            td { @match term {
                Some(term) => { (if *is_ban { "banned" } else { "muted" }) " by a moderator until " (time(term.until)) ": " bdi { (term.reason) } }
                None => "banned for good",
            } }
            td { @if let Some(token) = token { @match term {
                Some(term) => (order(token, "/lift-penalty", html! { button name="number" value=(term.imposed.0) { "Lift it" } })),
                None => (order(token, "/unban", html! { button name="name" value=(name) { "Lift the ban" } })),
            } } }
        }
    }
}

fn tournament_row(card: &TournamentCard) -> Markup {
    html! {
        tr {
            td { (card.number) ". " (card.system) " by " bdi { (card.organizer) } }
            td { (describe_setup(&card.setup)) }
            td.quiet { (card.state) ", round " (card.round) ", " (card.players) " players" }
        }
    }
}

fn match_row(
    RunningMatch { room, setup, names, moves, spectators, is_public }: &RunningMatch,
    token: Option<&str>,
) -> Markup {
    html! {
        tr {
            td { bdi { (names[0]) } " – " bdi { (names[1]) } }
            td { (describe_setup(setup)) @if !is_public { ", private" } }
            td.quiet { "move " (moves + 1) @if *spectators > 0 { ", " (spectators) " watching" } }
            td { @if let Some(token) = token {
                (order(token, "/end-game", html! {
                    input type="hidden" name="about" value={ (names[0]) " – " (names[1]) };
                    button name="number" value=(room.0) { "End" }
                }))
            } }
        }
    }
}

fn time(at: Timestamp) -> String {
    let instant = jiff::Timestamp::from_millisecond(at.0 as i64).unwrap_or_default();
    instant.to_zoned(jiff::tz::TimeZone::system()).strftime("%m-%d %H:%M:%S").to_string()
}

#[test]
fn the_page_and_the_metrics_say_when_the_relay_is_behind() {
    use crate::{Config, LoadedState, Relay};

    let config = Config::new(visavis_table::Identity::from_secret([9; 32]), [0; 32]);
    let mut relay = Relay::new(config, &LoadedState::default());
    for (delay, ticks, is_behind) in [(100, 19, false), (100, 100, true), (99, 39, true), (99, 1, false)] {
        for _ in 0..ticks {
            relay.handle_delay(delay, crate::WallTime::default());
        }
        let overview = relay.overview(0);
        let report =
            StatusReport { overview, totals: Default::default(), timings: Default::default(), log: Vec::new() };
        assert_eq!(live(&report, &[], None).0.contains("The relay is behind"), is_behind);
        assert_eq!(super::metrics::render(&report, 0).contains("\nvisavis_behind 1\n"), is_behind);
    }
}
