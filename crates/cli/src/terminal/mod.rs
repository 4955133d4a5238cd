//! `--text`: a match played with lines on standard input and output.

mod keyboard;
mod responder;

use std::{
    fmt::Display,
    io::{self, Write},
    sync::mpsc,
    time::Duration,
};

use responder::Responder;
use visavis_client::{Plan, now};
use visavis_console::{Console, MAX_LINE, Question};
use visavis_protocol::FromLobby;
use visavis_session::{Command, Event};
use visavis_table::Name;

use crate::{AppError, Launch, Overlay, Reporter, Routed, Settings, Tempo, report::print};

enum News {
    Event(Event),
    Line(String),
    LineTooLong,
    EndOfInput,
    /// Every event that the last line caused has been shown.
    LineDone,
}

pub(crate) fn play(mut launch: Launch) -> Result<(), AppError> {
    let (settings, mistake) = Settings::salvage(&launch.data);
    let may_hide_name = |mistake: &AppError| !matches!(mistake, AppError::BadValue { key, .. } if key != "name");
    let name = match (launch.name.or(settings.name), &mistake) {
        (None, Some(mistake)) if may_hide_name(mistake) => return Err(mistake.clone()),
        (name, _) => name.map_or_else(login_name, Ok)?,
    };
    let Some(plan) = launch.intent.into_plan(&name) else {
        return Ok(());
    };
    let relay = launch.relay.as_ref().or(settings.relays.first());
    let Routed { plan, reveals_address } = settings.preferences.route(plan, relay, &mut launch.network);
    if reveals_address {
        warn(&"without a relay, the other side sees your address");
    }
    let is_lobby = matches!(plan, Plan::Lobby(_));
    let plan = Settings::pin(&launch.data, plan)?;
    if let Some(mistake) = &mistake {
        warn(mistake);
    }

    let mut reporter = Reporter::new(launch.data.clone(), launch.json);
    let overlay = Overlay::default();
    overlay.set_preferences(&settings.preferences);
    overlay.hear_plan(&plan);
    let serving = launch.overlay.map(|address| overlay.serve(address)).transpose()?;
    if let Some(serving) = &serving {
        if let Err(error) = serving.write_local_files(&launch.data) {
            warn(&error);
        }
        reporter.report_overlay(serving);
        if !launch.json {
            print(format!("The overlay is at {}", serving.url()));
        }
    }

    let (sender, news) = mpsc::channel();
    let (events, fed) = (sender.clone(), overlay.clone());
    let client = launch.data.start_client(plan, name, launch.network, Tempo::Immediate, move |event| {
        fed.hear(&event);
        let _ = events.send(News::Event(event));
    });
    let mut responder =
        Responder { client, console: Console::default(), data: launch.data, json: launch.json, overlay };
    let read_line = keyboard::read_on_request(sender.clone());
    let remote = responder.client.remote();
    // Ctrl+C is leaving on purpose. If no handler can be set, it merely looks like a crash.
    let _ = ctrlc::set_handler(move || remote.send(Command::Leave));
    let mut reading = false;
    loop {
        let warn_in = if responder.json { None } else { responder.console.until_time_is_short(now()) };
        let Ok(news) = news.recv_timeout(warn_in.unwrap_or(Duration::MAX)) else {
            print(Console::TIME_IS_SHORT);
            continue;
        };
        match news {
            News::Event(Event::Closed(failure)) => return failure.map_or(Ok(()), |problem| Err(problem.into())),
            News::Event(event) => {
                responder.show(&event, &mut reporter);
                // Not sooner: the end of input must not hide a failure to join.
                let under_way = match event {
                    Event::Relay(_) => !is_lobby,
                    Event::Lobby(FromLobby::You(_)) | Event::PasswordWanted(true) => true,
                    Event::Hosting(_)
                    | Event::Knocking(_)
                    | Event::Reply(_)
                    | Event::Audience(_)
                    | Event::Match(..)
                    | Event::Presence(_) => true,
                    _ => false,
                };
                if under_way && !reading {
                    reading = true;
                    responder.client.flush();
                    let _ = sender.send(News::LineDone);
                }
            }
            News::EndOfInput => responder.client.send(Command::Leave),
            News::LineDone => {
                let _ = read_line.send(responder.console.question().is_some_and(Question::is_secret));
            }
            News::LineTooLong => {
                responder.complain(&format!("the line is longer than {MAX_LINE} bytes"));
                let _ = sender.send(News::LineDone);
            }
            News::Line(line) => {
                // After a club's password, reading waits for the relay's answer, as it does at the start.
                reading = !responder.obey(&line);
                if reading {
                    responder.client.flush();
                    let _ = sender.send(News::LineDone);
                }
            }
        }
    }
}

fn warn(warning: &impl Display) {
    let _ = writeln!(io::stderr(), "visavis: {warning}");
}

fn login_name() -> Result<Name, AppError> {
    let login = ["USER", "USERNAME"].into_iter().find_map(|variable| std::env::var(variable).ok()?.parse().ok());
    login.map_or_else(|| "Player".parse().map_err(AppError::Name), Ok)
}
