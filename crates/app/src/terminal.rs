//! `--text`: a match played with lines on standard input and output.

use std::{
    fmt::Display,
    io::{self, Read},
    sync::mpsc::{self, Sender},
    thread,
    time::Duration,
};

use clap::Parser;
use serde_json::{Value, json};
use visavis_client::{Ask, Client, Command, Event, Plan, Problem, Situation, now};
use visavis_table::{LOW_TIME, Name, Seat};
use visavis_text::{Input, draw_match, help, interpret, narrate};

use crate::{
    AppError, DataDir, HighScores, Launch, Placing, Reporter, Settings, cli::MatchArgs, json, report::print, text_file,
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
    situation: Situation,
    data: DataDir,
    json: bool,
}

pub(crate) fn play(launch: Launch) -> Result<(), AppError> {
    let name = match launch.name {
        Some(name) => name,
        None => Settings::load(&launch.data)?.name.map_or_else(login_name, Ok)?,
    };
    let Some(plan) = launch.intent.into_plan(&name) else {
        return Ok(());
    };
    let plan = if matches!(plan, Plan::AtRelay(..)) { Settings::load(&launch.data)?.pin(plan) } else { plan };
    let (sender, news) = mpsc::channel();
    let events = sender.clone();
    let client = Client::start(plan, launch.data.profile(name), launch.data.matches(), move |event| {
        drop(events.send(News::Event(event)))
    });
    let mut reporter = Reporter::new(launch.data.clone(), launch.json);
    let mut terminal = Terminal { client, situation: Situation::default(), data: launch.data, json: launch.json };
    let read_line = read_lines_on_request(sender.clone());
    let interrupt = sender.clone();
    // Ctrl+C is leaving on purpose. If no handler can be set, it merely looks like a crash.
    let _ = ctrlc::set_handler(move || drop(interrupt.send(News::EndOfInput)));
    let mut reading = false;
    loop {
        let Ok(news) = news.recv_timeout(terminal.until_time_is_short()) else {
            print("Time is short: 10 seconds left!");
            continue;
        };
        match news {
            News::Event(Event::Closed(failure)) => return failure.map_or(Ok(()), |problem| Err(problem.into())),
            News::Event(event) => {
                terminal.show(&event, &mut reporter);
                // Not sooner: the end of input must not hide a failure to join.
                let under_way = matches!(
                    event,
                    Event::Hosting(_)
                        | Event::Relay(_)
                        | Event::Knocking(_)
                        | Event::Audience(_)
                        | Event::Match(..)
                        | Event::Presence(_)
                );
                if under_way && !std::mem::replace(&mut reading, true) {
                    terminal.client.flush();
                    let _ = sender.send(News::LineDone);
                }
            }
            News::EndOfInput => terminal.client.send(Command::Leave),
            News::LineDone => drop(read_line.send(())),
            News::LineTooLong => {
                terminal.complain(&format!("the line is longer than {MAX_LINE} bytes"));
                let _ = read_line.send(());
            }
            News::Line(line) => {
                terminal.obey(&line);
                terminal.client.flush();
                let _ = sender.send(News::LineDone);
            }
        }
    }
}

fn login_name() -> Result<Name, AppError> {
    let login = ["USER", "USERNAME"].into_iter().find_map(|variable| std::env::var(variable).ok()?.parse().ok());
    login.map_or_else(|| "Player".parse().map_err(AppError::Name), Ok)
}

/// Reads one line for each request, so that piped lines each see the effect of the one before.
fn read_lines_on_request(news: Sender<News>) -> Sender<()> {
    let (request, requests) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = io::stdin().lock().bytes().map_while(Result::ok).peekable();
        for () in requests {
            let at_end = bytes.peek().is_none();
            // CR LF gives an empty line as well, which means nothing.
            let mut line = bytes.by_ref().take_while(|byte| !b"\r\n".contains(byte)).fuse();
            let kept: Vec<u8> = line.by_ref().take(MAX_LINE).collect();
            let _ = news.send(match line.count() {
                _ if at_end => News::EndOfInput,
                0 => News::Line(text_file::decode(&kept)),
                _ => News::LineTooLong,
            });
        }
    });
    request
}

impl Terminal {
    /// How long until the player's clock is to be warned of.
    fn until_time_is_short(&self) -> Duration {
        let view = self.situation.view.as_ref().filter(|view| view.my_turn() && !self.json);
        let left = view.and_then(|view| view.clocks?.deadline()).map(|(_, deadline)| deadline.since(now()));
        left.filter(|left| *left > LOW_TIME)
            .map_or(Duration::MAX, |left| Duration::from_millis((left - LOW_TIME + 1).into()))
    }

    fn show(&mut self, event: &Event, reporter: &mut Reporter) {
        self.situation.apply(event);
        if let Some(text) = narrate(event, &self.situation, now()).filter(|_| !self.json) {
            print(text);
        }
        match reporter.report(event) {
            Ok(Some(Placing(1))) if !self.json => print("Record! That is the best sheet so far."),
            Ok(Some(Placing(place))) if !self.json => print(format!("Place {place} in the high scores.")),
            Ok(_) => {}
            Err(error) => self.complain(&error),
        }
    }

    fn obey(&self, line: &str) {
        let view = self.situation.view.as_deref();
        match interpret(line, &self.situation, now()) {
            Err(error) => self.complain(&error),
            Ok(Input::Nothing) => {}
            Ok(Input::Command(command)) => self.client.send(command),
            Ok(Input::Propose(words)) => self.propose(words, view.map_or(Seat::Zero, |view| view.near_seat())),
            Ok(Input::Scores) => self.list_scores(),
            Ok(Input::Board) => match view {
                Some(view) => self.answer(json::live_position("board", view, now()), draw_match(view, now())),
                None => self.complain(&Problem::NotStarted),
            },
            Ok(Input::Help) => {
                let text = help(view.map(|view| view.terms.setup.variant));
                self.answer(json!({ "event": "help", "text": text }), text.clone());
            }
            Ok(Input::Who) => {
                let names: Vec<&str> = self.situation.audience.iter().map(|watcher| watcher.name.as_str()).collect();
                let text = if names.is_empty() {
                    "Nobody is watching.".to_owned()
                } else {
                    format!("Watching: {}", names.join(", "))
                };
                self.answer(json!({ "event": "audience", "names": names }), text);
            }
        }
    }

    fn propose(&self, words: Vec<String>, me: Seat) {
        let first_line = |error: clap::Error| {
            let text = error.to_string().lines().next().unwrap_or_default().replace(char::is_control, " ");
            AppError::Usage(text.trim_start_matches("error: ").to_owned())
        };
        match MatchArgs::try_parse_from(words).map_err(first_line).and_then(|args| args.setup(me)) {
            Ok(setup) => self.client.send(Command::Offer(Ask::Next(setup))),
            Err(error) => self.complain(&error),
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
