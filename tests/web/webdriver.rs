//! The walk that Firefox and WebKit share: joining, one game of each kind, and a reload.

use std::{
    io::{BufReader, Read, Write},
    process::{ChildStdout, Stdio},
};

use serde_json::{Value, json};

use crate::{
    Home, link, next_move,
    window::wait_for,
    world::{Daemon, Node},
};

const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

/// Gives the element if it would take a click now, and has the page note whether the next one has counted.
const AIM: &str = "
    const it = document.querySelector(arguments[0]);
    if (!it || it.disabled || document.querySelector('html[data-busy], html[data-rewinding]')) return null;
    if (window.performance.now() < ((it.closest('.cells') ?? it).guardedUntil ?? 0)) return null;
    window.hasCounted = null;
    const note = click => { window.hasCounted = it.contains(click.target) && !click.defaultPrevented; };
    window.addEventListener('click', note, { once: true });
    return it;";

/// A connection to a port inside a namespace.
pub struct Bridge {
    netcat: Daemon,
    pub replies: BufReader<ChildStdout>,
}

impl Bridge {
    pub fn new(node: &Node, port: u16) -> Self {
        let mut command = node.command("nc");
        command.args(["127.0.0.1", &port.to_string()]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut netcat = Daemon(command.spawn().unwrap());
        Self { replies: BufReader::new(netcat.0.stdout.take().unwrap()), netcat }
    }

    pub fn send(&mut self, text: &str) {
        self.netcat.0.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    pub fn receive_json(&mut self, length: usize) -> Value {
        let mut reply = vec![0; length];
        self.replies.read_exact(&mut reply).unwrap();
        serde_json::from_slice(&reply).unwrap()
    }
}

/// Those of WebDriver's commands that the walk needs. An element is named by its reference.
#[derive(Clone, Copy, Debug)]
pub enum DriverCommand<'a> {
    Navigate(&'a str),
    Refresh,
    /// With its one argument.
    Script(&'a str, &'a str),
    Click(&'a str),
    Type(&'a str, &'a str),
}

pub trait WebDriver {
    /// Gives the answer's value, or the error.
    fn call(&mut self, command: DriverCommand<'_>) -> Result<Value, Value>;

    /// With `VISAVIS_SHOTS=FOLDER`, keeps a picture there.
    fn shoot(&mut self, screen: &str);

    /// Runs the script until it returns something.
    fn await_value(&mut self, script: &str, argument: &str) -> Value {
        wait_for(argument, || self.call(DriverCommand::Script(script, argument)).ok().filter(|value| !value.is_null()))
    }

    fn has(&mut self, selector: &str) -> bool {
        self.await_value("return document.querySelector(arguments[0]) !== null", selector) == true
    }

    fn find(&mut self, selector: &str) -> String {
        self.await_value("return document.querySelector(arguments[0])", selector)[ELEMENT].as_str().unwrap().to_owned()
    }

    /// The page ignores a click on a control that has just moved, so this tries until one counts.
    fn click(&mut self, selector: &str) {
        wait_for(selector, || {
            let element = self.await_value(AIM, selector);
            self.call(DriverCommand::Click(element[ELEMENT].as_str().unwrap())).ok()?;
            (self.await_value("return window.hasCounted", selector) == true).then_some(())
        });
    }

    /// Makes a move as the program writes it, once the page shows this many.
    fn play(&mut self, plies: usize, mv: &str) {
        self.find(&format!("#game[data-turn=true][data-plies='{plies}']"));
        match mv.split(' ').collect::<Vec<_>>()[..] {
            ["roll", ..] => self.click("#dice-roll"),
            ["score", row] => {
                let strikes_out = self.has(&format!("#row-{row}.none"));
                self.click(&format!("#row-{row}"));
                if strikes_out {
                    self.click("#confirm");
                }
            }
            _ => self.click(&format!("#cell-{mv}")),
        }
    }
}

pub fn walk(home: &Home, mei: &mut impl WebDriver) {
    let (mut ada, invite) = home.host("reversi --first me --clock 10+0");
    mei.call(DriverCommand::Navigate(link(&invite, "web"))).unwrap();
    mei.find("#join-play");
    let name = mei.find("#name");
    mei.shoot("invite");
    mei.call(DriverCommand::Type(&name, "Mei")).unwrap();
    mei.click("#join-play");
    // Each with the number of moves after which Ada resigns, and the reason for its end.
    let games = [
        ("reversi", None, "score"),
        ("tictactoe", None, "line"),
        ("gomoku", Some(4), "resigned"),
        ("renju", Some(4), "resigned"),
        ("dice", Some(8), "resigned"),
    ];
    for (game, length, reason) in games {
        if game != "reversi" {
            ada.type_line(&format!("rematch {game} --first me --clock 10+0"));
            mei.click("#accept-rematch");
        }
        assert_eq!(ada.expect("started")["opponent"], "Mei");
        ada.expect("position");
        let mut plies = 0;
        while ada.position["result"].is_null() && Some(plies) != length {
            if plies == 20 {
                mei.find("#game[data-plies='20']");
                mei.call(DriverCommand::Refresh).unwrap();
            }
            let mv = next_move(&ada.position);
            if ada.position["your_turn"] == true {
                ada.type_line(&mv);
            } else {
                mei.play(plies, &mv);
            }
            ada.expect("position");
            plies += 1;
        }
        mei.find(&format!("#game[data-plies='{plies}']"));
        mei.shoot(game);
        if length.is_some() {
            ada.type_line("resign");
        }
        assert_eq!(ada.expect("ended")["reason"], reason, "{game}");
        mei.find("#result");
        let overflow = "return document.documentElement.scrollWidth - document.documentElement.clientWidth";
        assert_eq!(mei.await_value(overflow, game), json!(0), "{game}");
    }
}
