//! The way from one screen to the next.

use std::{path::PathBuf, sync::Arc};

use visavis_analysis::{Study, learn::LearnPlace};
use visavis_cli::{HighScores, Intent, Routed, Settings, plan_visit};
use visavis_client::{Plan, Scope};
use visavis_protocol::RelayAddress;
use visavis_rules::{Game, Kind, Options, Variant};
use visavis_session::{Command, Computer, Event, MatchView, RelayTask};
use visavis_table::{Name, Setup};
use visavis_view::{Persona, lobby::LobbyAction};

use super::{
    Online, Screen, Shell,
    analysis::{AnalysisScreen, Subject},
    distance, editor, files, history, home, join,
    learn::LearnScreen,
    name,
    neighbors::Neighbors,
    relay, rules, settings, setup,
};
use crate::{live::Live, words::Explain};

/// Where a screen asks to go.
pub(super) enum Go {
    Back,
    /// Leaves the match, if there is one.
    Home,
    Exit,
    Rename,
    Named(Name),
    Setup(setup::Purpose),
    Distance(Setup, Option<RelayAddress>),
    Join,
    /// A plan for a link that was pasted or clicked, whose terms are shown first.
    Visit(Plan),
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
    /// Stays, since a match is gone.
    RefreshHome,
    /// At this level, with the last choices that fit.
    PlayComputer(Kind, u8),
    Learn(LearnPlace),
    Rules(Variant),
    Scores,
    Settings(settings::Tab),
    Start(Plan),
    /// Leaves, and sets out for the same again: a viewer lines up anew, and a host begins a new line.
    StartOver {
        with_new_link: bool,
    },
    /// Goes back to the running client, and tells it this.
    Command(Command),
    /// Goes back to the lobby, and does this there.
    InLobby(LobbyAction),
    Replay(Arc<MatchView>),
    Open(Option<PathBuf>),
    Review(Box<Subject>),
    /// In place of the game on the analysis board.
    ReviewInstead(Box<Subject>),
    Edit(Option<Box<Game>>),
    Save(Box<Study>),
}

impl Shell {
    pub(super) fn refresh_home(&mut self) {
        self.opponents.refresh(self.data.clone(), self.waker.clone());
        let may_call = self.online().is_none() && !self.exiting;
        let caller = if may_call { self.name.clone().map(|name| (name, self.network.clone())) } else { None };
        self.unfinished.refresh(self.data.clone(), caller, self.waker.clone());
    }

    pub(super) fn take_name(&mut self, name: Name) {
        let first = self.intent.take().and_then(|intent| match intent {
            Intent::Link(link) => Some(Go::Follow(link)),
            Intent::File(path) => Some(Go::Open(Some(path))),
            Intent::Learn(place) => Some(Go::Learn(place)),
            other => other.into_plan(&name).map(Go::Start),
        });
        self.name = Some(name);
        self.stack = vec![Screen::Home(Box::new(home::Home::new()))];
        // A match that is about to be resumed must not be offered as well.
        if matches!(first, None | Some(Go::Open(_) | Go::Learn(_))) {
            self.refresh_home();
        } else if matches!(first, Some(Go::Follow(_))) {
            self.opponents.refresh(self.data.clone(), self.waker.clone());
        }
        if let Some(go) = first {
            self.go(go);
        }
    }

    pub(super) fn leave(&mut self) {
        self.close_screens(1);
    }

    /// All but the lowest so many.
    pub(super) fn close_screens(&mut self, kept: usize) {
        for screen in self.stack.split_off(self.stack.len().min(kept)).into_iter().rev() {
            match screen {
                Screen::Online(mut online) => {
                    online.live.leave();
                    self.leaving.push(online.live);
                }
                Screen::Review(mut analysis) => {
                    analysis.close();
                    self.last_analysis = Some(analysis);
                }
                _ => {}
            }
        }
    }

    fn open_analysis(&mut self, subject: Subject) -> Screen {
        let last = self.last_analysis.take_if(|last| last.is_about(&subject));
        let mut screen = last.unwrap_or_else(|| Box::new(AnalysisScreen::new(subject, &self.data, self.waker.clone())));
        screen.open(if let Some(Screen::Online(online)) = self.stack.last() { Some(&online.live) } else { None });
        Screen::Review(screen)
    }

    fn plan_computer_game(&self, kind: Kind, level: u8) -> Option<Plan> {
        let last = self.setups.0.get("computer").map(|(setup, _)| *setup).filter(|setup| setup.variant.kind() == kind);
        let setup = last.unwrap_or(Setup::new(Variant::new(kind, Options::default()).ok()?));
        Some(Plan::Versus(setup, Computer::Level(level), Persona::at(level).player_name(*self.words())?))
    }

    pub(super) fn go(&mut self, go: Go) {
        self.trouble = None;
        let screen = match (go, self.name.clone()) {
            (Go::Back, _) => return self.close_screens(self.stack.len().saturating_sub(1)),
            (Go::RefreshHome, _) => return self.refresh_home(),
            (Go::Home, _) => return self.leave(),
            (Go::StartOver { with_new_link }, _) => {
                let Some(plan) = self.online().map(|online| online.live.plan.clone()) else { return };
                self.leave();
                self.network.wants_new_link = with_new_link;
                self.start(plan);
                self.network.wants_new_link = false;
                return;
            }
            (Go::Exit, _) => {
                self.exiting = true;
                return self.leave();
            }
            (Go::Named(name), _) => {
                let data = self.data.clone();
                self.take_name(name.clone());
                return self.clerk.save(move || Settings::save_name(&data, &name));
            }
            (Go::Command(command), _) => {
                self.return_to_game();
                if let Some(online) = self.online() {
                    online.live.send(command);
                }
                return;
            }
            (Go::InLobby(action), _) => {
                self.return_to_game();
                if let Some(online) = self.online() {
                    online.lobby.take(action);
                }
                return;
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
                Neighbors::new(self.network.bind, self.waker.clone()),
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
                let lobby = self.online().and_then(|online| online.live.situation.lobby.clone());
                Screen::Setup(setup::SetupScreen::new(
                    purpose,
                    &name,
                    lobby.as_ref(),
                    &self.setups,
                    self.preferences.get(),
                ))
            }
            (Go::Distance(setup, relay), _) => {
                Screen::Distance(distance::Distance { setup, relay, near: Scope::Nearby, public_url: None })
            }
            (Go::Join, _) => Screen::Join(join::Join::new(Neighbors::new(self.network.bind, self.waker.clone()))),
            (Go::Follow(link), _) => {
                return match plan_visit(&link, false, None) {
                    Ok(plan) => self.go(Go::Visit(plan)),
                    Err(error) => {
                        self.refresh_home();
                        self.trouble = Some(error.explain(self.words()));
                    }
                };
            }
            (Go::History, _) => Screen::History(history::History::load(
                self.data.clone(),
                self.preferences.get().clone(),
                self.waker.clone(),
            )),
            (Go::PlayComputer(kind, level), _) => {
                if let Some(plan) = self.plan_computer_game(kind, level) {
                    self.go(Go::Start(plan));
                }
                return;
            }
            (Go::Rules(variant), _) => Screen::Rules(rules::RulesPage::new(variant)),
            (Go::Settings(tab), _) => {
                Screen::Settings(settings::SettingsScreen::new(tab, self.preferences.get(), self.waker.clone()))
            }
            (Go::Learn(place), _) => Screen::Learn(Box::new(LearnScreen::new(place, self.kept.progress.clone()))),
            (Go::Scores, _) => Screen::Scores(HighScores::load(&self.data)),
            (Go::Replay(view), _) => Screen::Replay(view, Box::default()),
            (Go::Open(path), _) => Screen::Open(files::OpenScreen::new(path, self.words(), self.waker.clone())),
            (Go::Review(subject), _) => self.open_analysis(*subject),
            (Go::ReviewInstead(subject), _) => {
                self.close_screens(self.stack.len().saturating_sub(1));
                self.open_analysis(*subject)
            }
            (Go::Edit(game), _) => Screen::Editor(editor::Editor::new(game.as_deref())),
            (Go::Save(study), _) => return self.saving = Some(files::SaveDialog::new(&study, self.waker.clone())),
            (Go::Start(plan), _) => return self.route(plan, false),
            (Go::Visit(plan), _) => return self.route(plan, true),
        };
        self.stack.push(screen);
    }

    fn route(&mut self, plan: Plan, shows_terms: bool) {
        self.network.shows_terms = shows_terms;
        self.network.has_queue &= matches!(plan, Plan::Host(..) | Plan::AtRelay(_, RelayTask::Host(_)));
        let Routed { plan, reveals_address, .. } =
            self.preferences.get().route(plan, self.relay.as_ref(), &mut self.network);
        if reveals_address { self.revealing = Some(plan) } else { self.start(plan) }
    }

    pub(super) fn start(&mut self, plan: Plan) {
        let (plan, name) = match (Settings::pin(&self.data, plan), self.name.clone()) {
            (Ok(plan), Some(name)) => (plan, name),
            (pinned, _) => return self.trouble = pinned.err().map(|error| error.explain(self.words())),
        };
        self.unfinished.stop_calling();
        let overlay = self.preferences.overlay.clone();
        for live in &self.leaving {
            live.go_off_air();
            overlay.hear(&Event::Closed(None));
        }
        let mut network = self.network.clone();
        if matches!(plan, Plan::Host(_, Scope::Internet, _)) && network.public_url.is_none() {
            network.public_url.clone_from(&self.preferences.get().public_url);
        }
        let live = Live::new(plan, self.data.clone(), name, network, overlay, &self.clerk);
        self.stack.push(Screen::Online(Box::new(Online::new(live))));
        self.start_if_clear();
    }

    pub(super) fn start_if_clear(&mut self) {
        let is_clear = self.leaving.is_empty() && !self.unfinished.is_busy();
        if let Some(online) = self.online().filter(|online| is_clear || !online.live.needs_clear_field()) {
            online.live.start();
        }
    }
}
