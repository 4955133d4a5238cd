//! What the terminal prints for an event, and does for a typed line.

use std::fmt::Display;

use serde::Serialize;
use visavis_analysis::Hint;
use visavis_client::{Client, now};
use visavis_console::{Console, Input, draw_match, json::JsonLine, list_blocked, list_spectators};
use visavis_i18n::Words;
use visavis_session::{Command, Event, Problem};
use visavis_table::Refusal;

use crate::{
    DataDir, HighScores, Overlay, Placing, Reporter,
    json::Notice,
    report::{print, print_json},
};

pub(super) struct Responder {
    pub client: Client,
    pub console: Console,
    pub data: DataDir,
    pub json: bool,
    pub overlay: Overlay,
}

impl Responder {
    pub(super) fn show(&mut self, event: &Event, reporter: &mut Reporter) {
        if let Some(text) = self.console.hear(event, now())
            && !self.json
        {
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
    pub(super) fn obey(&mut self, line: &str) -> bool {
        let input = self.console.read(line, now());
        if let Some(text) = self.console.take_answer() {
            self.answer(&Notice::Help { text: &text }, &text);
        }
        let situation = &self.console.situation;
        let gives_password = matches!(input, Ok(Input::Command(Command::Password(_))));
        match input {
            Err(error) => self.complain(&error),
            Ok(Input::Nothing) => {}
            Ok(Input::Command(command)) => self.client.send(command),
            Ok(Input::Ask(question)) => self.answer(&JsonLine::prompt(&question), &question),
            Ok(Input::Hint) => self.give_hint(),
            Ok(Input::Scores) => self.list_scores(),
            Ok(Input::Strike(author)) => match self.overlay.strike_lines(author.as_ref()) {
                0 => self.complain(&"the stream has no such line to strike"),
                lines => self.answer(&Notice::Struck { lines }, &format!("Lines struck from the stream: {lines}")),
            },
            Ok(Input::Board) => match &situation.view {
                Some(view) => self.answer(&JsonLine::board(view, now()), &draw_match(view, now())),
                None => self.complain(&Problem::NotStarted),
            },
            Ok(Input::Help(game)) => {
                let text = self.console.help(game);
                self.answer(&Notice::Help { text: &text }, &text);
            }
            Ok(Input::Spectators) => self.answer(&JsonLine::audience(&situation.audience), &list_spectators(situation)),
            Ok(Input::Blocked) => {
                let names = situation.lobby.as_ref().map(|lobby| lobby.me.blocked.as_slice());
                self.answer(&Notice::Blocked { names }, &list_blocked(situation));
            }
        }
        gives_password
    }

    fn give_hint(&self) {
        let view = self.console.situation.view.as_ref().filter(|view| view.verdict.is_none());
        let hint = view.and_then(|view| Hint::search(view.game()));
        let Some((view, hint)) = view.zip(hint) else { return self.complain(&Refusal::GameOver) };
        if let Err(error) = HighScores::note_hint(view) {
            return self.complain(&error);
        }
        let best = view.game().variant().move_name(hint.best);
        let why = hint.why(view.game(), Words::for_languages(["en"]));
        self.answer(&Notice::Hint { best: &best, why: &why }, &format!("The computer would play: {best}\n{why}"));
    }

    fn list_scores(&self) {
        let scores = HighScores::load(&self.data);
        let best = &scores.list[..scores.list.len().min(10)];
        let lines = best.iter().zip(1..).map(|(score, place)| {
            let mark = if score.hints { " (with hints)" } else { "" };
            format!("\n{place:>2}. {:>3}  {}  {}{mark}", score.points, score.date.escape_debug(), score.name)
        });
        let text = if best.is_empty() {
            "No high scores yet: visavis play dice --solo".to_owned()
        } else {
            format!("High scores{}", lines.collect::<String>())
        };
        self.answer(&Notice::Scores { scores: best }, &text);
        if let Some(trouble) = &scores.trouble {
            self.complain(trouble);
        }
    }

    pub(super) fn complain(&self, error: &impl Display) {
        self.answer(&JsonLine::error(error), &format!("Error: {error}"));
    }

    fn answer(&self, json: &impl Serialize, text: &str) {
        if self.json { print_json(json) } else { print(text) }
    }
}
