//! `--text`: a match played with lines on standard input and output.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Read, Write},
    sync::mpsc::{self, Sender},
    thread,
    time::Duration,
};

use serde_json::{Value, json};
use visavis_bots::Limit;
use visavis_client::{Client, Command, Event, Plan, Problem, now};
use visavis_net::FromLobby;
use visavis_table::{Name, Refusal};
use visavis_text::{Console, Input, Question, decode_text, draw_match, list_blocked, list_spectators};

use crate::{
    AppError, DataDir, HINT_TIME, HighScores, Launch, Overlay, Placing, Reporter, Routed, Settings, Tempo, json,
    report::print,
};

/// Bytes. The longest chat line fits, in any script.
const MAX_LINE: usize = 4096;

enum News {
    Event(Event),
    Line(String),
    LineTooLong,
    EndOfInput,
    /// Every event that the last line caused has been shown.
    LineDone,
}

struct Terminal {
    client: Client,
    console: Console,
    data: DataDir,
    json: bool,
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
    reveals_address.then(|| warn(&"without a relay, the other side sees your address"));
    let (is_lobby, plan) = (matches!(plan, Plan::Lobby(_)), Settings::pin(&launch.data, plan)?);

    mistake.iter().for_each(warn);
    let (overlay, mut reporter) = (Overlay::default(), Reporter::new(launch.data.clone(), launch.json));
    overlay.set_preferences(&settings.preferences);
    let serving = launch.overlay.map(|address| overlay.serve(address)).transpose()?;
    serving.iter().for_each(|serving| reporter.report_overlay(serving));
    serving.iter().filter(|_| !launch.json).for_each(|serving| print(format!("The overlay is at {}", serving.url())));

    let (sender, news) = mpsc::channel();
    let events = sender.clone();
    let client = launch.data.start_client(plan, name, launch.network, Tempo::Immediate, move |event| {
        overlay.hear(&event);
        let _ = events.send(News::Event(event));
    });
    let mut terminal = Terminal { client, console: Console::default(), data: launch.data, json: launch.json };
    let read_line = read_lines_on_request(sender.clone());
    let interrupt = sender.clone();
    // Ctrl+C is leaving on purpose. If no handler can be set, it merely looks like a crash.
    let _ = ctrlc::set_handler(move || drop(interrupt.send(News::EndOfInput)));
    let mut reading = false;
    loop {
        let warn_in = terminal.console.until_time_is_short(now()).filter(|_| !terminal.json);
        let Ok(news) = news.recv_timeout(warn_in.unwrap_or(Duration::MAX)) else {
            print(Console::TIME_IS_SHORT);
            continue;
        };
        match news {
            News::Event(Event::Closed(failure)) => return failure.map_or(Ok(()), |problem| Err(problem.into())),
            News::Event(event) => {
                terminal.show(&event, &mut reporter);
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
                if under_way && !std::mem::replace(&mut reading, true) {
                    terminal.client.flush();
                    let _ = sender.send(News::LineDone);
                }
            }
            News::EndOfInput => terminal.client.send(Command::Leave),
            News::LineDone => drop(read_line.send(terminal.console.question().is_some_and(Question::is_secret))),
            News::LineTooLong => {
                terminal.complain(&format!("the line is longer than {MAX_LINE} bytes"));
                let _ = sender.send(News::LineDone);
            }
            News::Line(line) => {
                // After a club's password, reading waits for the relay's answer, as it does at the start.
                reading = !terminal.obey(&line);
                if reading {
                    terminal.client.flush();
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

/// Reads one line for each request, so that piped lines each see the effect of the one before. A
/// request says whether the line is a password, which a terminal then does not show.
fn read_lines_on_request(news: Sender<News>) -> Sender<bool> {
    let (request, requests) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = io::stdin().lock().bytes().map_while(Result::ok).peekable();
        let mut after_cr = false;
        for is_secret in requests {
            if let Some(Ok(password)) = (is_secret && io::stdin().is_terminal()).then(rpassword::read_password) {
                let _ = news.send(News::Line(password));
                continue;
            }
            bytes.next_if(|byte| after_cr && *byte == b'\n');
            let at_end = bytes.peek().is_none();
            let mut line = bytes
                .by_ref()
                .inspect(|byte| after_cr = *byte == b'\r')
                .take_while(|byte| !b"\r\n".contains(byte))
                .fuse();
            let kept: Vec<u8> = line.by_ref().take(MAX_LINE).collect();
            let _ = news.send(match line.count() {
                _ if at_end => News::EndOfInput,
                0 => News::Line(decode_text(&kept)),
                _ => News::LineTooLong,
            });
        }
    });
    request
}

impl Terminal {
    fn show(&mut self, event: &Event, reporter: &mut Reporter) {
        if let Some(text) = self.console.hear(event, now()).filter(|_| !self.json) {
            print(text);
        }
        match reporter.report(event) {
            Ok(Some(Placing(1))) if !self.json => print("Record! That is the best sheet so far."),
            Ok(Some(Placing(place))) if !self.json => print(format!("Place {place} in the high scores.")),
            Ok(_) => {}
            Err(error) => self.complain(&error),
        }
    }

    /// Tells whether the line was a club's password.
    fn obey(&mut self, line: &str) -> bool {
        let (input, situation) = (self.console.read(line, now()), &self.console.situation);
        let gives_password = matches!(input, Ok(Input::Command(Command::Password(_))));
        match input {
            Err(error) => self.complain(&error),
            Ok(Input::Nothing) => {}
            Ok(Input::Command(command)) => self.client.send(command),
            Ok(Input::Ask(question)) => self.answer(json::prompt(&question), question),
            Ok(Input::Hint) => self.give_hint(),
            Ok(Input::Scores) => self.list_scores(),
            Ok(Input::Board) => match &situation.view {
                Some(view) => self.answer(json::live_position("board", view, now()), draw_match(view, now())),
                None => self.complain(&Problem::NotStarted),
            },
            Ok(Input::Help(game)) => {
                let text = self.console.help(game);
                self.answer(json!({ "event": "help", "text": text }), text);
            }
            Ok(Input::Spectators) => {
                let names: Vec<&Name> = situation.audience.iter().map(|watcher| &watcher.name).collect();
                self.answer(json!({ "event": "audience", "names": names }), list_spectators(situation));
            }
            Ok(Input::Blocked) => {
                let names = situation.lobby.as_ref().map(|lobby| &lobby.me.blocked);
                self.answer(json!({ "event": "blocked", "names": names }), list_blocked(situation));
            }
        }
        gives_password
    }

    fn give_hint(&self) {
        let game = self.console.situation.view.as_ref().filter(|view| view.verdict.is_none()).map(|view| view.game());
        match game.and_then(|game| Some((game, visavis_bots::analyze(game, &Limit::none().within(HINT_TIME))?))) {
            Some((game, analysis)) => {
                let best = game.variant().move_name(analysis.best);
                self.answer(json!({ "event": "hint", "best": best }), format!("The computer would play: {best}"));
            }
            None => self.complain(&Refusal::GameOver),
        }
    }

    fn list_scores(&self) {
        let scores = HighScores::load(&self.data);
        let best = &scores.list[..scores.list.len().min(10)];
        let lines = best.iter().zip(1..).map(|(score, place)| {
            format!("\n{place:>2}. {:>3}  {}  {}", score.points, score.date.escape_debug(), score.name)
        });
        let text = if best.is_empty() {
            "No high scores yet: visavis play dice --solo".to_owned()
        } else {
            format!("High scores{}", lines.collect::<String>())
        };
        self.answer(json!({ "event": "scores", "scores": best }), text);
        scores.trouble.iter().for_each(|trouble| self.complain(trouble));
    }

    fn complain(&self, error: &impl Display) {
        self.answer(json::error(error), format!("Error: {error}"));
    }

    fn answer(&self, json: Value, text: String) {
        if self.json { print(json) } else { print(text) }
    }
}
