//! The page in real browsers, each in a network namespace of its own. With `VISAVIS_SHOTS=FOLDER`, every screen that
//! axe-core checks is kept there as a picture.

#![cfg(target_os = "linux")]

mod away;
#[path = "../support/browser.rs"]
mod browser;
mod club;
mod direct;
mod evening;
mod faults;
mod firefox;
mod learning;
mod linkable;
mod loading;
mod lobby;
mod operator;
mod overlay;
mod phone;
mod queue;
mod routes;
mod show;
mod site;
mod study;
#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "nothing is started outside a namespace here")]
mod support;
mod taps;
mod version_2;
mod webdriver;
mod webkit;
#[path = "../support/window.rs"]
#[allow(dead_code, reason = "the window is used only to host here")]
mod window;
#[path = "../support/world.rs"]
#[allow(dead_code, reason = "not every kind of home is needed here")]
mod world;

use browser::{Browser, DESKTOP, Engine, PHONE};
use serde_json::{Value, json};
use support::Program;
use window::wait_for;
use world::{Internet, Node, Router};

/// Every game, with each opening and each way of treating fouls among them.
const GAMES: [&str; 7] = [
    "tictactoe",
    "reversi",
    "dice",
    "gomoku --size 9 --exact-five --opening swap2",
    "renju --opening rif --fouls claim",
    "renju --opening taraguchi10 --fouls lose",
    "renju",
];

const RELAY: &str = "--listen 11.0.0.2:5555 --web 11.0.0.2:8080";
const CLUB: &str = "http://11.0.0.2:8080";

/// Two computers on one home network.
struct Home {
    adas: Node,
    meis: Node,
    _rest: (Node, Internet),
}

impl Home {
    fn new() -> Option<Self> {
        Self::with(Engine::Chromium)
    }

    fn with(engine: Engine) -> Option<Self> {
        let mut internet = engine.internet()?;
        let home = internet.home(Router::Plain);
        Some(Self { adas: home.computer, meis: home.router.computer(50), _rest: (home.router, internet) })
    }

    /// Ada, and her `invite` event.
    fn host(&self, options: &str) -> (Program, Value) {
        let mut ada = self.adas.play("Ada", &format!("host {options} --web --unlisted"));
        let invite = ada.expect("invite");
        (ada, invite)
    }
}

/// A relay with its page, and two computers elsewhere.
struct Club {
    server: Node,
    adas: Node,
    meis: Node,
    _internet: Internet,
}

impl Club {
    fn new(options: &str) -> Option<Self> {
        let mut internet = Engine::Chromium.internet()?;
        let [mut server, adas, meis] = [(); 3].map(|()| internet.exposed());
        server.start_relay(options);
        Some(Self { server, adas, meis, _internet: internet })
    }

    fn host(&self, options: &str) -> (Program, Value) {
        let mut ada = self.adas.play("Ada", &format!("host {options} --relay 11.0.0.2"));
        let invite = ada.expect("invite");
        (ada, invite)
    }
}

fn link<'a>(invite: &'a Value, field: &str) -> &'a str {
    invite[field].as_str().expect("a web link, for which scripts/test builds the page")
}

impl Browser {
    fn join(&mut self, invite: &Value, name: &str) {
        self.go(link(invite, "web"));
        self.fill("name", name);
        self.press("join-play");
        self.find("#game");
    }

    /// Mei on a phone, in Ada's game.
    fn guest_of(ada: &mut Program, invite: &Value, node: &Node) -> Self {
        let mut mei = Self::start(node, PHONE, "");
        mei.join(invite, "Mei");
        ada.expect("position");
        mei
    }

    fn plies(&mut self) -> Value {
        self.evaluate("document.querySelector('#game').dataset.plies")
    }

    fn await_turn(&mut self) {
        self.find("#game[data-turn=true]");
    }

    /// Makes a move as the program writes it, and waits until it shows.
    fn play(&mut self, mv: &str) {
        self.await_turn();
        let before = self.plies();
        match mv.split(' ').collect::<Vec<_>>()[..] {
            [color @ ("black" | "white")] => self.press(&format!("take-{color}")),
            ["roll", ..] => self.press("dice-roll"),
            ["score", row] => {
                let strikes_out = self.has(&format!("#row-{row}.none"));
                self.press(&format!("row-{row}"));
                if strikes_out {
                    self.press("confirm");
                }
            }
            _ => {
                let aims = self.has("#board.wood") && self.evaluate("matchMedia('(pointer: coarse)').matches") == true;
                self.press(&format!("cell-{mv}"));
                if aims {
                    self.find(&format!("#cell-{mv}.aimed"));
                    assert_eq!(self.plies(), before, "a finger's first tap only aims");
                    self.press(&format!("cell-{mv}"));
                }
            }
        }
        wait_for(mv, || (self.plies() != before).then_some(()));
    }

    fn say(&mut self, text: &str) {
        self.fill("chat-field", text);
        self.key("Enter");
    }

    fn shoot(&mut self, screen: &str) {
        self.wait_until("document.getAnimations().length === 0");
        if let Some(folder) = std::env::var_os("VISAVIS_SHOTS") {
            let name = format!("{screen}-{}.png", self.evaluate("innerWidth"));
            std::fs::write(std::path::Path::new(&folder).join(name), self.screenshot()).unwrap();
        }
    }

    /// Fails on anything serious that axe-core finds, on sideways scrolling, and on any error of the page's so far.
    fn inspect(&mut self, screen: &str) {
        self.shoot(screen);
        if self.evaluate("typeof axe") != "object" {
            let axe = std::env::var_os("VISAVIS_AXE").expect("axe-core, which scripts/test fetches");
            self.evaluate(&std::fs::read_to_string(axe).unwrap());
        }
        let found = self.evaluate(
            "axe.run({ preload: false, resultTypes: ['violations'] }).then(({ violations }) => violations
                .filter(it => ['serious', 'critical'].includes(it.impact))
                .flatMap(it => it.nodes.map(node => `${it.id}: ${node.html.slice(0, 150)} ${node.failureSummary}`)))",
        );
        assert_eq!(found, json!([]), "{screen}");
        assert_eq!(
            self.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth"),
            true,
            "{screen}"
        );
        assert_eq!(self.errors, [""; 0], "{screen}");
    }

    /// The same at both sizes, ending at the phone's.
    fn inspect_at_both_sizes(&mut self, screen: &str) {
        for size in [DESKTOP, PHONE] {
            self.resize(size);
            self.inspect(screen);
        }
    }
}

/// A legal move that brings the end nearer: a score before another throw, and a line where one can be made.
fn next_move(position: &Value) -> String {
    let legal: Vec<&str> = position["legal"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    let column = if position["to_move"] == "black" { 'a' } else { 'c' };
    let is_good = |mv: &&&str| {
        mv.starts_with("score") || (mv.len() <= 3 && mv.starts_with(column) && position["game"] != "reversi")
    };
    legal.iter().find(is_good).unwrap_or(&legal[0]).to_string()
}

/// Ada types her moves and Mei taps hers, until both see the end. Gives the `ended` event.
fn play_to_the_end(ada: &mut Program, mei: &mut Browser, mut midway: impl FnMut(&mut Browser)) -> Value {
    let mut moves = 0;
    while ada.position["result"].is_null() {
        let mv = next_move(&ada.position);
        if ada.position["your_turn"] == true {
            ada.type_line(&mv);
        } else {
            if (3..5).contains(&moves) {
                mei.await_turn();
                midway(mei);
            }
            mei.play(&mv);
        }
        ada.expect("position");
        moves += 1;
    }
    mei.find("#result");
    ada.expect("ended")
}

/// Plays them all as one series. Mei's last record passes `verify`.
fn play_every_game(mut ada: Program, mei: &mut Browser, node: &Node, inspects: bool) {
    let mut ended = Value::Null;
    for (number, game) in GAMES.into_iter().enumerate() {
        if number > 0 {
            ada.type_line(&format!("rematch {game} --first me"));
            mei.press("accept-rematch");
            ada.expect("started");
            ada.expect("position");
        }
        let mut is_inspected = !inspects;
        ended = play_to_the_end(&mut ada, mei, |mei| {
            if !std::mem::replace(&mut is_inspected, true) {
                mei.inspect_at_both_sizes(&format!("game{number}"));
            }
        });
        assert!(["line", "score", "full"].contains(&ended["reason"].as_str().unwrap()), "{game}: {ended}");
        if inspects && number < 4 {
            mei.inspect_at_both_sizes(&format!("end{number}"));
        }
    }
    mei.press("page-download");
    let verdict =
        node.run(&format!("'{}' verify --json '{}'", support::binary().display(), mei.downloaded().display()));
    let verdict: Value = serde_json::from_str(&verdict).unwrap();
    assert_eq!((&verdict["valid"], &verdict["hash"]), (&json!(true), &ada.position["hash"]));
    assert_eq!(verdict["result"]["winner"], ended["winner"]);
}
