//! The stack of screens.

mod again;
mod analysis;
mod cards;
mod chat_choice;
mod computer;
mod distance;
mod editor;
mod files;
mod game;
mod history;
mod home;
mod join;
mod learn;
mod links;
mod lobby;
mod move_cells;
mod name;
mod navigation;
mod neighbors;
mod online;
mod page;
mod progress;
mod queue;
mod relay;
mod rules;
mod scores;
mod settings;
mod setup;
mod signals;
mod tiles;
mod typed_move;
mod unfinished;
mod waiting;

use std::{path::PathBuf, sync::Arc, time::Instant};

use bevy_egui::egui::Ui;
pub use links::paint_qr;
use navigation::Go;
use online::Online;
use visavis_cli::{DataDir, HighScores, Intent, LastSetups, Launch, Reporter, Settings};
use visavis_client::{Network, Plan};
use visavis_protocol::RelayAddress;
use visavis_session::MatchView;
use visavis_table::Name;
use visavis_view::LowTimeWarning;

use crate::{
    access,
    canvas::Canvas,
    clerk::Clerk,
    live::Live,
    look::{Look, widgets},
    pace::{Pace, Waker},
    preferences::LivePreferences,
    snapshot::Snapshot,
    sound::Sounds,
    words::{Explain, Words},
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
    Home(Box<home::Home>),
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
    Review(Box<analysis::AnalysisScreen>),
    Editor(editor::Editor),
    Learn(Box<learn::LearnScreen>),
}

pub struct Shell {
    data: DataDir,
    network: Network,
    opponents: again::Opponents,
    relay: Option<RelayAddress>,
    unfinished: unfinished::Unfinished,
    setups: LastSetups,
    kept: progress::KeptProgress,
    pub preferences: LivePreferences,
    sounds: Sounds,
    low_time: LowTimeWarning,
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
    /// The analysis board that was closed last, with its variations.
    last_analysis: Option<Box<analysis::AnalysisScreen>>,
    /// For a screen reader: the latest events.
    spoken: String,
    /// The window's, and since when it has had it without that being saved.
    size: Option<([u32; 2], Option<Instant>)>,
    /// Why the last thing failed. It shows on the page that the player has come back to.
    trouble: Option<String>,
    /// Clients that are still saying goodbye.
    leaving: Vec<Live>,
    exiting: bool,
    /// Last, so that it outlives the clients whose events it reports.
    clerk: Clerk,
}

impl Shell {
    pub fn new(launch: Launch, waker: Waker) -> Self {
        let (settings, mistake) = Settings::salvage(&launch.data);
        let progress = launch.data.progress();
        let mistake = mistake.or(progress.as_ref().err().cloned());
        let mut shell = Self {
            kept: progress::KeptProgress::new(progress.unwrap_or_default()),
            preferences: LivePreferences::new(&launch, settings.preferences),
            clerk: Clerk::start(Reporter::new(launch.data.clone(), launch.json), waker.clone()),
            sounds: Sounds::new(),
            low_time: LowTimeWarning::default(),
            wants_attention: false,
            revealing: None,
            saving: None,
            opponents: again::Opponents::new(&launch.data, launch.network.bind, waker.clone()),
            unfinished: unfinished::Unfinished::default(),
            setups: LastSetups::load(&launch.data),
            data: launch.data,
            network: launch.network,
            relay: launch.relay.or(settings.relays.into_iter().next()),
            waker,
            name: None,
            intent: Some(launch.intent),
            stack: Vec::new(),
            last_analysis: None,
            spoken: String::new(),
            size: None,
            trouble: None,
            leaving: Vec::new(),
            exiting: false,
        };
        match launch.name.or(settings.name) {
            Some(name) => shell.take_name(name),
            None => shell.go(Go::Rename),
        }
        let failure = mistake.as_ref().or(shell.preferences.serving().and_then(|serving| serving.as_ref().err()));
        if let Some(failure) = failure {
            shell.trouble = Some(failure.explain(shell.words()));
        }
        shell
    }

    fn words(&self) -> Words {
        Words::new(self.preferences.get())
    }

    /// The window's close button. A running game asks first, once.
    pub fn request_exit(&mut self) {
        let preferences = self.preferences.get().clone();
        let asks = self.online().is_some_and(|online| {
            online.game.ask_before_exit(&online.live, &preferences)
                || online.lobby.ask_before_exit(&online.live)
                || online.game.queue.ask_before(queue::Departure::Exit, &online.live)
        });
        if asks { self.return_to_game() } else { self.go(Go::Exit) }
    }

    /// A file has been dropped on the window. Analysis stays out of reach while a network game runs.
    pub fn open_dropped(&mut self, path: PathBuf) {
        let is_playing = |view: &Arc<MatchView>| !view.is_local && view.verdict.is_none();
        if self.saving.is_none()
            && !self.online().is_some_and(|online| online.live.situation.view.as_ref().is_some_and(is_playing))
        {
            self.stack.retain(|screen| !matches!(screen, Screen::Open(_) | Screen::Review(_) | Screen::Editor(_)));
            self.go(Go::Open(Some(path)));
        }
    }

    /// When the player has asked for a picture of the board, or for each frame of an animation.
    pub fn take_snapshot(&mut self) -> Option<Snapshot> {
        self.saving.as_mut()?.take_snapshot()
    }

    /// Whether a host, a guest or a relay is waiting for this program's heartbeats.
    #[cfg(target_os = "macos")]
    pub fn is_online(&mut self) -> bool {
        self.online().is_some()
    }

    pub fn is_done(&self) -> bool {
        self.exiting && self.leaving.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        self.take_events(stage);
        let banner = self.trouble.clone().or_else(|| self.online()?.call_for_attention(ui.words()));
        let page = page::Page { banner: banner.as_deref() };
        access::announce(ui, "events", &self.spoken);
        let new_games = self.new_games();
        let covered = self.stack.len().saturating_sub(1);
        let (below, top) = self.stack.split_at_mut(covered);
        let is_filming = self.saving.as_mut().is_some_and(|dialog| dialog.show_film(ui, stage));
        let go = match (top.first_mut(), &self.name) {
            _ if is_filming => None,
            (Some(Screen::Name(screen)), name) => screen.show(ui, stage, page, name.is_some()),
            (Some(Screen::Home(screen)), Some(name)) => {
                let (rivals, unfinished) = (&self.opponents.list, &self.unfinished.list);
                screen.show(ui, stage, page, &home::Player { name, rivals, unfinished, progress: &self.kept.progress })
            }
            (Some(Screen::Setup(screen)), _) => {
                let go = screen.show(ui, stage, page, self.relay.as_ref());
                if screen.remember(&mut self.setups, &mut self.preferences) {
                    self.network.has_queue = screen.has_queue;
                    let (setups, data) = (self.setups.clone(), self.data.clone());
                    self.clerk.save(move || setups.save(&data));
                }
                go
            }
            (Some(Screen::Relay(screen)), _) => screen.show(ui, page),
            (Some(Screen::Join(screen)), _) => screen.show(ui, page, self.relay.as_ref()),
            (Some(Screen::History(screen)), _) => screen.show(ui, page),
            (Some(Screen::Distance(screen)), _) => screen.show(ui, page, &self.network, &mut self.preferences),
            (Some(Screen::Rules(screen)), _) => screen.show(ui, stage, page),
            (Some(Screen::Scores(scores)), _) => scores::show(ui, page, scores),
            (Some(Screen::Replay(view, game)), _) => {
                game.show(ui, stage, &ui.preferences().disguise(view), None, &lobby::Beside::default())
            }
            (Some(Screen::Settings(screen)), _) => screen.show(ui, page, &mut self.preferences, &self.sounds),
            (Some(Screen::Online(online)), _) => online.show(ui, stage, &new_games),
            (Some(Screen::Learn(screen)), _) => screen.show(ui, stage, page),
            (Some(Screen::Open(screen)), _) => screen.show(ui, page),
            (Some(Screen::Review(screen)), _) => {
                let has_chat =
                    |online: &&mut Online| online.live.situation.view.as_ref().is_some_and(|view| !view.is_local);
                screen.show(ui, stage, page, online_in(below).filter(has_chat))
            }
            (Some(Screen::Editor(screen)), _) => screen.show(ui, stage),
            _ => None,
        };
        self.keep_progress();
        if let Some(dialog) = &mut self.saving
            && dialog.show(ui, stage)
        {
            self.saving = None;
            stage.pace.animate();
        }
        if let Some(go) = self.answer_request(ui).or(go).or(self.take_keys(ui)) {
            self.go(go);
            stage.pace.animate();
        }
        if self.revealing.is_some()
            && let Some(reveal) = links::ask_before_revealing(ui, t!(ui, "reveal-join"))
        {
            if let Some(plan) = self.revealing.take()
                && reveal
            {
                self.start(plan);
            }
            stage.pace.animate();
        }
        self.apply_preferences(ui, stage);
        self.leave_shared_board();
        // The stream window's pass may have come first.
        if self.preferences.overlay.set_focus(self.focus()) {
            stage.pace.animate();
        }
        widgets::note_typing(ui);
    }

    /// A past opponent's request waits while the player is in a game or a lobby, or is asking somebody.
    fn answer_request(&mut self, ui: &Ui) -> Option<Go> {
        let is_free = |live: &Live| {
            matches!(live.plan, Plan::Host(..)) && live.situation.view.is_none() && live.situation.queue.is_none()
        };
        if self.online().is_some_and(|online| !is_free(&online.live)) {
            return None;
        }
        let opponent = self.opponents.answer_request(ui)?;
        self.leave();
        Some(Go::Start(Plan::Again(opponent)))
    }

    fn online(&mut self) -> Option<&mut Online> {
        online_in(&mut self.stack)
    }

    fn return_to_game(&mut self) {
        if let Some(index) = self.stack.iter().position(|screen| matches!(screen, Screen::Online(_))) {
            self.close_screens(index + 1);
        }
    }
}

fn online_in(stack: &mut [Screen]) -> Option<&mut Online> {
    stack.iter_mut().find_map(|screen| if let Screen::Online(online) = screen { Some(&mut **online) } else { None })
}
