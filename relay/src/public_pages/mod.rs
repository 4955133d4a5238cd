//! Plain pages to link to: a finished public game, a profile, a leaderboard and a tournament.
//!
//! They are made from the database on a thread of their own, so that no move waits for one. Their links are relative,
//! since a proxy may serve them below a path.

mod game;
mod people;
mod tournament;

use data_encoding::HEXLOWER_PERMISSIVE;
use maud::{DOCTYPE, Markup, html};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tokio::sync::mpsc;
use visavis_client::now;
use visavis_net::PageRequest;
use visavis_protocol::TournamentNumber;
use visavis_rules::Kind;
use visavis_table::{ChatText, Digest, Name, Timestamp};

use crate::{storage::Archive, wall_time::WallTime};

const STYLE_PATH: &str = "/club.css";

/// Requests that may wait.
const QUEUE: usize = 32;

struct Content {
    title: String,
    body: Markup,
}

/// Answers for as long as there is a sender.
pub fn serve(archive: Archive, club: Option<ChatText>) -> mpsc::Sender<PageRequest> {
    let (sender, mut requests) = mpsc::channel(QUEUE);
    let club = club.map_or("Vis-à-vis".to_owned(), |name| name.to_string());
    std::thread::spawn(move || {
        while let Some(PageRequest { path, answer }) = requests.blocking_recv() {
            let page = if path == STYLE_PATH {
                Some(("text/css", style()))
            } else {
                find(&archive, &path)
                    .map(|content| ("text/html; charset=utf-8", document(&club, content).into_string()))
            };
            let _ = answer.send(page);
        }
    });
    sender
}

/// With the page's typeface, whose file is named by its hash.
fn style() -> String {
    let mut style = include_str!("club.css").to_owned();
    if let Some(font) = visavis_browser_assets::AT_RELAY.iter().find(|file| file.path.ends_with(".woff2")) {
        let face = "font-display: swap; font-family: Inter; font-weight: 400 700";
        style += &format!("@font-face {{ {face}; src: url(\".{}\"); }}\n", font.path);
    }
    style
}

fn find(archive: &Archive, path: &str) -> Option<Content> {
    let (kind, name) = path.trim_matches('/').split_once('/')?;
    let name = percent_decode_str(name).decode_utf8().ok()?;
    let content = match kind {
        "game" => {
            let id = Digest(HEXLOWER_PERMISSIVE.decode(name.as_bytes()).ok()?.try_into().ok()?);
            archive.game(id).map(|table| table.as_ref().and_then(game::page))
        }
        "player" => {
            let name: Name = name.parse().ok()?;
            archive.profile(&name, WallTime(now())).and_then(|profile| {
                profile.map(|profile| Ok(people::profile(&profile, &archive.games_of(&name)?.items))).transpose()
            })
        }
        "top" => {
            let game: Kind = name.parse().ok()?;
            archive.ranking(game, WallTime(now())).map(|page| Some(people::leaderboard(game, &page.items)))
        }
        "tournament" => {
            archive.tournament(TournamentNumber(name.parse().ok()?)).map(|it| it.as_ref().map(tournament::page))
        }
        _ => return None,
    };
    content.inspect_err(|error| tracing::error!(path, %error, "cannot be read from the database")).ok()?
}

fn document(club: &str, Content { title, body }: Content) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                title { (title) " · " (club) }
                link rel="stylesheet" href={ ".." (STYLE_PATH) };
            }
            body {
                nav {
                    a.club href="../" { bdi { (club) } }
                    div { @for game in Kind::ALL { a href={ "../top/" (game) } { (game.facts().title) } } }
                }
                main { h1 { (title) } (body) }
            }
        }
    }
}

fn player_link(name: &Name) -> Markup {
    html! { a href={ "../player/" (utf8_percent_encode(name.as_str(), NON_ALPHANUMERIC)) } { bdi { (name) } } }
}

fn date(at: Timestamp) -> String {
    jiff::Timestamp::from_millisecond(at.0 as i64).unwrap_or_default().strftime("%Y-%m-%d").to_string()
}
