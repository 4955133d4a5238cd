//! The stack of screens, and the way from one to the next.

mod game;
mod history;
mod home;
mod join;
mod name;
mod page;
mod relay;
mod rules;
mod scores;
mod setup;
mod waiting;

use std::sync::Arc;

use bevy_egui::egui::Ui;
use visavis_app::{DataDir, HighScores, Intent, Launch, Reporter, Settings};
use visavis_client::{Ask, Bind, Change, Command, Event, MatchView, Plan};
use visavis_net::RelayAddress;
use visavis_rules::Variant;
use visavis_table::{Name, Setup};

use crate::{
    canvas::Canvas,
    live::Live,
    pace::{Pace, Waker},
    words::Explain,
};

/// What a screen draws with, besides egui.
pub struct Stage<'a> {
    pub canvas: &'a mut Canvas,
    pub pace: &'a mut Pace,
    /// In seconds.
    pub time: f64,
}

enum Screen {
    Name(name::NameScreen),
    Home(home::Home),
    Setup(setup::SetupScreen),
    Join(join::Join),
    History(history::History),
    Relay(relay::RelayScreen),
    Rules(rules::RulesPage),
    Scores(HighScores),
    /// Before its match has begun, this shows the invite or the attempt to join.
    Live(Box<(Live, game::GameScreen)>),
    Replay(Arc<MatchView>, Box<game::GameScreen>),
}

/// Where a screen asks to go.
enum Go {
    Back,
    /// Leaves the match, if there is one.
    Home,
    Exit,
    Rename,
    Named(Name),
    Setup(setup::Purpose),
    Join,
    /// Asks which relay to use, and then goes on to this, if anything.
    ChooseRelay(Option<setup::Purpose>),
    RelayChosen(RelayAddress, Option<setup::Purpose>),
    History,
    Rules(Variant),
    Scores,
    Start(Plan),
    Propose(Setup),
    Replay(Arc<MatchView>),
}

pub struct Shell {
    data: DataDir,
    bind: Bind,
    relay: Option<RelayAddress>,
    reporter: Reporter,
    waker: Waker,
    name: Option<Name>,
    /// What the command line asked for, until the player has a name.
    intent: Option<Intent>,
    stack: Vec<Screen>,
    /// Why the last thing failed. It shows on the page that the player has come back to.
    trouble: Option<String>,
    /// Clients that are still saying goodbye.
    leaving: Vec<Live>,
    exiting: bool,
}

impl Shell {
    pub fn new(launch: Launch, waker: Waker) -> Self {
        let settings = Settings::load(&launch.data);
        let mut shell = Self {
            reporter: Reporter::new(launch.data.clone(), launch.json),
            data: launch.data,
            bind: launch.bind,
            relay: launch.relay.or_else(|| settings.as_ref().ok()?.relays.first().cloned()),
            waker,
            name: None,
            intent: Some(launch.intent),
            stack: Vec::new(),
            trouble: None,
            leaving: Vec::new(),
            exiting: false,
        };
        match launch.name.or(settings.as_ref().ok().and_then(|settings| settings.name.clone())) {
            Some(name) => shell.take_name(name),
            None => shell.go(Go::Rename),
        }
        shell.trouble = settings.err().map(|error| error.explain());
        shell
    }

    /// The window's close button. A running game asks first, once.
    pub fn request_exit(&mut self) {
        let asks = self.live().is_some_and(|(live, game)| game.ask_before_exit(live));
        if asks { self.return_to_game() } else { self.go(Go::Exit) }
    }

    pub fn is_done(&self) -> bool {
        self.exiting && self.leaving.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        self.take_events(stage.time);
        let my_turn = self.live().is_some_and(|(live, _)| {
            live.situation.view.as_ref().is_some_and(|view| view.my_turn() && view.clocks.is_some())
        });
        let banner = self.trouble.clone().or(my_turn.then(|| t!("clock-is-running")));
        let page = page::Page { banner: banner.as_deref() };
        let go = match (self.stack.last_mut(), &self.name) {
            (Some(Screen::Name(screen)), name) => screen.show(ui, stage, page, name.is_some()),
            (Some(Screen::Home(screen)), Some(name)) => screen.show(ui, stage, page, name, self.bind),
            (Some(Screen::Setup(screen)), _) => screen.show(ui, stage, page, self.bind, self.relay.as_ref()),
            (Some(Screen::Relay(screen)), _) => screen.show(ui, page),
            (Some(Screen::Join(screen)), _) => screen.show(ui, page, self.relay.as_ref()),
            (Some(Screen::History(screen)), _) => screen.show(ui, page, self.bind),
            (Some(Screen::Rules(screen)), _) => screen.show(ui, stage, page),
            (Some(Screen::Scores(scores)), _) => scores::show(ui, page, scores),
            (Some(Screen::Replay(view, game)), _) => game.show(ui, stage, view, None),
            (Some(Screen::Live(playing)), _) => {
                let (live, game) = &mut **playing;
                match live.situation.view.clone() {
                    Some(view) => game.show(ui, stage, &view, Some(live)),
                    None => waiting::show(ui, stage, page::Page { banner: game.complaint() }, live),
                }
            }
            _ => None,
        };
        if let Some(go) = go {
            self.go(go);
            stage.pace.animate();
        }
    }

    fn live(&mut self) -> Option<&mut (Live, game::GameScreen)> {
        self.stack
            .iter_mut()
            .find_map(|screen| if let Screen::Live(playing) = screen { Some(&mut **playing) } else { None })
    }

    fn return_to_game(&mut self) {
        if let Some(index) = self.stack.iter().position(|screen| matches!(screen, Screen::Live(_))) {
            self.stack.truncate(index + 1);
        }
    }

    fn take_events(&mut self, time: f64) {
        // The match that was left is no longer locked, so it can be offered for carrying on.
        if self.leaving.extract_if(.., |live| live.has_closed(&mut self.reporter)).count() > 0 {
            self.refresh_home();
        }
        while let Some(event) = self.live().and_then(|(live, _)| live.next_event()) {
            let placing = self.reporter.report(&event);
            if let Some((_, game)) = self.live() {
                game.notice(&event, placing, time);
            }
            match event {
                Event::Match(Change::Started, _) => self.return_to_game(),
                Event::Closed(failure) => {
                    self.return_to_game();
                    self.stack.pop();
                    self.trouble = failure.map(|problem| problem.explain());
                }
                _ => {}
            }
        }
    }

    fn refresh_home(&mut self) {
        if let Some(Screen::Home(home)) = self.stack.first_mut() {
            home.refresh(self.data.matches(), self.waker.clone());
        }
    }

    fn take_name(&mut self, name: Name) {
        let plan = self.intent.take().and_then(|intent| intent.into_plan(&name));
        self.name = Some(name);
        self.stack = vec![Screen::Home(home::Home::new())];
        match plan {
            Some(plan) => self.go(Go::Start(plan)),
            None => self.refresh_home(),
        }
    }

    fn leave(&mut self) {
        for screen in self.stack.split_off(self.stack.len().min(1)) {
            if let Screen::Live(playing) = screen {
                playing.0.send(Command::Leave);
                self.leaving.push(playing.0);
            }
        }
    }

    fn go(&mut self, go: Go) {
        self.trouble = None;
        let screen = match (go, self.name.clone()) {
            (Go::Back, _) => return drop(self.stack.pop()),
            (Go::Home, _) => return self.leave(),
            (Go::Exit, _) => {
                self.exiting = true;
                return self.leave();
            }
            (Go::Named(name), _) => {
                let saved = Settings::save_name(&self.data, &name);
                self.take_name(name);
                self.trouble = saved.err().map(|error| error.explain());
                return;
            }
            (Go::Propose(setup), _) => {
                self.return_to_game();
                return self.live().into_iter().for_each(|(live, _)| live.send(Command::Offer(Ask::Next(setup))));
            }
            (Go::Rename, name) | (_, name @ None) => Screen::Name(name::NameScreen::new(name.as_ref())),
            (Go::Setup(purpose @ setup::Purpose::Seek), _) if self.relay.is_none() => {
                return self.go(Go::ChooseRelay(Some(purpose)));
            }
            (Go::ChooseRelay(next), _) => {
                Screen::Relay(relay::RelayScreen::new(Settings::load(&self.data).unwrap_or_default().relays, next))
            }
            (Go::RelayChosen(relay, next), _) => {
                self.relay = Some(relay);
                self.stack.pop();
                return next.into_iter().for_each(|purpose| self.go(Go::Setup(purpose)));
            }
            (Go::Setup(purpose), Some(name)) => Screen::Setup(setup::SetupScreen::new(purpose, &name)),
            (Go::Join, _) => Screen::Join(join::Join::default()),
            (Go::History, _) => Screen::History(history::History::load(self.data.matches(), self.waker.clone())),
            (Go::Rules(variant), _) => Screen::Rules(rules::RulesPage::new(variant)),
            (Go::Scores, _) => Screen::Scores(HighScores::load(&self.data)),
            (Go::Replay(view), _) => Screen::Replay(view, Box::default()),
            (Go::Start(plan), Some(name)) => {
                let plan = match Settings::load(&self.data) {
                    Ok(settings) => settings.pin(plan),
                    // Without the settings, a relay's changed key would go unnoticed.
                    Err(error) if matches!(plan, Plan::AtRelay(..)) => return self.trouble = Some(error.explain()),
                    Err(_) => plan,
                };
                let live = Live::start(plan, self.data.profile(name), self.data.matches(), self.waker.clone());
                Screen::Live(Box::new((live, game::GameScreen::default())))
            }
        };
        self.stack.push(screen);
    }
}
