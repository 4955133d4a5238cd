//! The stack of screens, and the way from one to the next.

mod again;
mod distance;
mod files;
mod game;
mod history;
mod home;
mod join;
mod links;
mod lobby;
mod name;
mod online;
mod page;
mod relay;
mod review;
mod rival;
mod rules;
mod scores;
mod settings;
mod setup;
mod signals;
mod waiting;

use std::{path::PathBuf, sync::Arc};

use bevy_egui::egui::Ui;
use online::Online;
pub use signals::OnAir;
use visavis_app::{DataDir, HighScores, Intent, Launch, Reporter, Routed, Settings, Study, plan_visit};
use visavis_client::{Change, Command, Event, MatchView, Network, Plan, Scope};
use visavis_net::{Confirmation, FromLobby, RelayAddress};
use visavis_rules::Variant;
use visavis_table::{Name, Setup};

use crate::{
    canvas::Canvas,
    live::Live,
    pace::{Pace, Waker},
    preferences,
    snapshot::Snapshot,
    sound::Sounds,
    studio::Studio,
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
    Distance(distance::Distance),
    Join(join::Join),
    History(history::History),
    Relay(relay::RelayScreen),
    Rules(rules::RulesPage),
    Scores(HighScores),
    Settings(settings::SettingsScreen),
    Online(Box<Online>),
    Replay(Arc<MatchView>, Box<game::GameScreen>),
    Open(files::OpenScreen),
    Review(Box<review::Review>),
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
    Distance(Setup, Option<RelayAddress>),
    Join,
    /// A link that was clicked.
    Follow(String),
    Lobby,
    ChooseRelay {
        then_enter: bool,
    },
    RelayChosen {
        relay: RelayAddress,
        then_enter: bool,
    },
    History,
    Rules(Variant),
    Scores,
    Settings(settings::Tab),
    Start(Plan),
    /// Goes back to the running client, and tells it this.
    Command(Command),
    Replay(Arc<MatchView>),
    Open(Option<PathBuf>),
    Review(Box<Study>),
    Save(Box<Study>),
}

pub struct Shell {
    data: DataDir,
    network: Network,
    opponents: again::Opponents,
    relay: Option<RelayAddress>,
    reporter: Reporter,
    studio: Studio,
    sounds: Sounds,
    /// The player is wanted, and the window has yet to say so.
    wants_attention: bool,
    /// A plan that streamer mode is warning of.
    revealing: Option<Plan>,
    saving: Option<files::SaveDialog>,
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
        let ((settings, mistake), reporter) =
            (Settings::salvage(&launch.data), Reporter::new(launch.data.clone(), launch.json));
        let mut shell = Self {
            studio: Studio::new(&launch, settings.preferences, &reporter),
            reporter,
            sounds: Sounds::new(),
            wants_attention: false,
            revealing: None,
            saving: None,
            opponents: again::Opponents::new(&launch.data, launch.network.bind, waker.clone()),
            data: launch.data,
            network: launch.network,
            relay: launch.relay.or(settings.relays.into_iter().next()),
            waker,
            name: None,
            intent: Some(launch.intent),
            stack: Vec::new(),
            trouble: None,
            leaving: Vec::new(),
            exiting: false,
        };
        match launch.name.or(settings.name) {
            Some(name) => shell.take_name(name),
            None => shell.go(Go::Rename),
        }
        let failure = mistake.as_ref().or(shell.studio.serving().and_then(|serving| serving.as_ref().err()));
        shell.trouble = failure.map(Explain::explain).or(shell.trouble);
        shell
    }

    /// The window's close button. A running game asks first, once.
    pub fn request_exit(&mut self) {
        let asks = self.online().is_some_and(|online| online.game.ask_before_exit(&online.live));
        if asks { self.return_to_game() } else { self.go(Go::Exit) }
    }

    /// A file has been dropped on the window. Analysis stays out of reach while a network game runs.
    pub fn open_dropped(&mut self, path: PathBuf) {
        let is_playing = |view: &Arc<MatchView>| !view.is_local && view.verdict.is_none();
        if self.saving.is_none()
            && !self.online().is_some_and(|online| online.live.situation.view.as_ref().is_some_and(is_playing))
        {
            self.stack.retain(|screen| !matches!(screen, Screen::Open(_) | Screen::Review(_)));
            self.go(Go::Open(Some(path)));
        }
    }

    /// Once, when the player has asked for a picture of the board.
    pub fn take_snapshot(&mut self) -> Option<Snapshot> {
        self.saving.as_mut()?.take_snapshot()
    }

    pub fn is_done(&self) -> bool {
        self.exiting && self.leaving.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        self.take_events(stage);
        let banner = self.trouble.clone().or_else(|| self.online()?.call_for_attention());
        let page = page::Page { banner: banner.as_deref() };
        let go = match (self.stack.last_mut(), &self.name) {
            (Some(Screen::Name(screen)), name) => screen.show(ui, stage, page, name.is_some()),
            (Some(Screen::Home(screen)), Some(name)) => screen.show(ui, stage, page, name, &self.opponents.list),
            (Some(Screen::Setup(screen)), _) => screen.show(ui, stage, page, self.relay.as_ref()),
            (Some(Screen::Relay(screen)), _) => screen.show(ui, page),
            (Some(Screen::Join(screen)), _) => screen.show(ui, page, self.relay.as_ref()),
            (Some(Screen::History(screen)), _) => screen.show(ui, page),
            (Some(Screen::Distance(screen)), _) => screen.show(ui, page, &self.network),
            (Some(Screen::Rules(screen)), _) => screen.show(ui, stage, page),
            (Some(Screen::Scores(scores)), _) => scores::show(ui, page, scores),
            (Some(Screen::Replay(view, game)), _) => game.show(ui, stage, &preferences::get().disguise(view), None),
            (Some(Screen::Settings(screen)), _) => screen.show(ui, page, &self.studio, &self.sounds),
            (Some(Screen::Online(online)), _) => online.show(ui, stage),
            (Some(Screen::Open(screen)), _) => screen.show(ui, page),
            (Some(Screen::Review(screen)), _) => screen.show(ui, stage),
            _ => None,
        };
        self.saving.take_if(|dialog| dialog.show(ui, stage)).inspect(|_| stage.pace.animate());
        if let Some(go) = self.answer_ring(ui).or(go).or(self.take_keys(ui)) {
            self.go(go);
            stage.pace.animate();
        }
        if let Some(reveal) = self.revealing.as_ref().and_then(|_| links::ask_before_revealing(ui, t!("reveal-join"))) {
            self.revealing.take().into_iter().filter(|_| reveal).for_each(|plan| self.start(plan));
            stage.pace.animate();
        }
        self.apply_preferences(ui, stage);
    }

    /// A past opponent's ring waits while the player is in a game or a lobby, or is ringing somebody.
    fn answer_ring(&mut self, ui: &Ui) -> Option<Go> {
        let is_free = |live: &Live| matches!(live.plan, Plan::Host(..)) && live.situation.view.is_none();
        self.online().is_none_or(|online| is_free(&online.live)).then_some(())?;
        let opponent = self.opponents.answer_ring(ui)?;
        self.leave();
        Some(Go::Start(Plan::Again(opponent)))
    }

    fn online(&mut self) -> Option<&mut Online> {
        self.stack
            .iter_mut()
            .find_map(|screen| if let Screen::Online(online) = screen { Some(&mut **online) } else { None })
    }

    fn return_to_game(&mut self) {
        if let Some(index) = self.stack.iter().position(|screen| matches!(screen, Screen::Online(_))) {
            self.stack.truncate(index + 1);
        }
    }

    pub fn take_events(&mut self, stage: &mut Stage<'_>) {
        let time = stage.time;
        self.opponents.update().then(|| self.call_player());
        // The match that was left is no longer locked, so it can be offered for carrying on.
        if self.leaving.extract_if(.., |live| live.has_closed(&mut self.reporter)).count() > 0 {
            self.refresh_home();
        }
        while let Some(event) = self.online().and_then(|online| online.live.next_event()) {
            self.signal(&event);
            let placing = self.reporter.report(&event);
            self.online().into_iter().for_each(|online| online.notice(&event, placing.clone(), time));
            match event {
                Event::Match(Change::Started, _) => {
                    self.saving = None;
                    self.return_to_game();
                }
                Event::Replay(view) if view.record.is_none() => self.go(Go::Replay(view)),
                Event::Lobby(FromLobby::Confirmed(
                    Confirmation::Renamed(name) | Confirmation::Registered(name) | Confirmation::LoggedIn(name),
                )) => self.name = Some(name),
                Event::Closed(failure) => {
                    let is_lobby = |live: &Live| matches!(live.plan, Plan::Lobby(_)) && live.situation.lobby.is_none();
                    let never_got_in = self.online().is_some_and(|online| is_lobby(&online.live));
                    self.return_to_game();
                    self.stack.pop();
                    self.refresh_home();
                    // Or the player could never get past a relay that has gone.
                    never_got_in.then(|| self.go(Go::ChooseRelay { then_enter: true }));
                    self.trouble = failure.map(|problem| problem.explain());
                }
                _ => {}
            }
        }
        if let Some(view) = self.online().and_then(|online| online.live.situation.view.clone()) {
            self.sounds.watch_clock(&view).into_iter().for_each(|millis| stage.pace.wake_in(millis));
        }
    }

    fn refresh_home(&mut self) {
        self.opponents.refresh(self.data.clone(), self.waker.clone());
        if let Some(Screen::Home(home)) = self.stack.first_mut() {
            home.refresh(self.data.matches(), self.waker.clone());
        }
    }

    fn take_name(&mut self, name: Name) {
        let first = self.intent.take().and_then(|intent| match intent {
            Intent::Link(link) => Some(Go::Follow(link)),
            Intent::File(path) => Some(Go::Open(Some(path))),
            other => other.into_plan(&name).map(Go::Start),
        });
        self.name = Some(name);
        self.stack = vec![Screen::Home(home::Home::new())];
        // A match that is about to be resumed must not be offered as well.
        matches!(first, None | Some(Go::Open(_))).then(|| self.refresh_home());
        first.into_iter().for_each(|go| self.go(go));
    }

    fn leave(&mut self) {
        for screen in self.stack.split_off(self.stack.len().min(1)) {
            if let Screen::Online(online) = screen {
                online.live.send(Command::Leave);
                self.leaving.push(online.live);
            }
        }
    }

    fn go(&mut self, go: Go) {
        self.trouble = None;
        let screen = match (go, self.name.clone()) {
            (Go::Back, _) => {
                // The home screen's summary is in words, whose language may have changed.
                return matches!(self.stack.pop(), Some(Screen::Settings(_)))
                    .then(|| self.refresh_home())
                    .unwrap_or_default();
            }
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
            (Go::Command(command), _) => {
                self.return_to_game();
                return self.online().into_iter().for_each(|online| online.live.send(command.clone()));
            }
            (Go::Rename, name) | (_, name @ None) => Screen::Name(name::NameScreen::new(name.as_ref())),
            (Go::Lobby, _) => {
                return self.go(self
                    .relay
                    .clone()
                    .map_or(Go::ChooseRelay { then_enter: true }, |relay| Go::Start(Plan::Lobby(relay))));
            }
            (Go::ChooseRelay { then_enter }, _) => Screen::Relay(relay::RelayScreen::new(
                Settings::load(&self.data).unwrap_or_default().relays,
                then_enter,
            )),
            (Go::RelayChosen { relay, then_enter }, _) => {
                self.relay = Some(relay);
                self.stack.pop();
                if then_enter {
                    self.leave();
                    self.go(Go::Lobby);
                }
                return;
            }
            (Go::Setup(purpose), Some(name)) => {
                let lobby = self.online().and_then(|online| online.live.situation.lobby.as_ref());
                Screen::Setup(setup::SetupScreen::new(purpose, &name, lobby.is_some_and(|lobby| lobby.me.registered)))
            }
            (Go::Distance(setup, relay), _) => {
                Screen::Distance(distance::Distance { setup, relay, near: Scope::Nearby })
            }
            (Go::Join, _) => Screen::Join(join::Join::new(self.network.bind, self.waker.clone())),
            (Go::Follow(link), _) => {
                return match plan_visit(&link, false, None) {
                    Ok(plan) => self.go(Go::Start(plan)),
                    Err(error) => {
                        self.refresh_home();
                        self.trouble = Some(error.explain());
                    }
                };
            }
            (Go::History, _) => Screen::History(history::History::load(self.data.matches(), self.waker.clone())),
            (Go::Rules(variant), _) => Screen::Rules(rules::RulesPage::new(variant)),
            (Go::Settings(tab), _) => Screen::Settings(settings::SettingsScreen::new(tab)),
            (Go::Scores, _) => Screen::Scores(HighScores::load(&self.data)),
            (Go::Replay(view), _) => Screen::Replay(view, Box::default()),
            (Go::Open(path), _) => Screen::Open(files::OpenScreen::new(path, self.waker.clone())),
            (Go::Review(study), _) => Screen::Review(Box::new(review::Review::new(*study, self.waker.clone()))),
            (Go::Save(study), _) => return self.saving = Some(files::SaveDialog::new(&study, self.waker.clone())),
            (Go::Start(plan), _) => {
                let Routed { plan, reveals_address } =
                    preferences::get().route(plan, self.relay.as_ref(), &mut self.network);
                return if reveals_address { self.revealing = Some(plan) } else { self.start(plan) };
            }
        };
        self.stack.push(screen);
    }

    fn start(&mut self, plan: Plan) {
        let (plan, name) = match (Settings::pin(&self.data, plan), self.name.clone()) {
            (Ok(plan), Some(name)) => (plan, name),
            (pinned, _) => return self.trouble = pinned.err().map(|error| error.explain()),
        };
        // Waits for them to go, since they may hold the port at which a friend is dialing.
        self.leaving.drain(..).for_each(|live| live.finish(&mut self.reporter));
        let live =
            Live::start(plan, &self.data, name, self.network.clone(), self.studio.overlay.clone(), self.waker.clone());
        self.stack.push(Screen::Online(Box::new(Online::new(live))));
    }
}
