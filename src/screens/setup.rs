//! Choosing a game. Presets come first, and the details wait behind "More options".

use bevy_egui::egui::{ScrollArea, Ui};
use egui_phosphor::regular as icon;
use visavis_cli::{LastSetups, Preferences};
use visavis_client::{PastOpponent, Plan};
use visavis_protocol::RelayAddress;
use visavis_rules::{Fouls, Options, Variant};
use visavis_session::{Ask, Command, Computer, LobbySituation, RelayTask};
use visavis_table::{Name, Seat, Setup, Starter, Takebacks, TimeControl};
use visavis_view::{
    DELAYS, Leeway, PRESETS,
    lobby::{Aim, LobbyAction},
};

use super::{
    Go, Stage,
    computer::{ComputerChoice, Opponent},
    page::Page,
    tiles::GameTile,
};
use crate::{
    look::{
        Look,
        widgets::{self, Button, choices, slider},
    },
    preferences::LivePreferences,
    words::{Explain, Words},
};

#[derive(Clone)]
pub enum Purpose {
    Host,
    /// From these terms, or else the last.
    Lobby(Aim, Option<Setup>),
    Local,
    Computer,
    Chat,
    Again(Box<PastOpponent>),
    /// The next game of a running series, proposed from this seat, and perhaps against this computer.
    Propose(Setup, Seat, Option<Computer>),
}

impl Purpose {
    /// Under which its last choices are remembered.
    fn word(&self) -> Option<&'static str> {
        match self {
            Self::Host => Some("host"),
            Self::Lobby(aim, _) => Some(aim.word()),
            Self::Local => Some("local"),
            Self::Computer => Some("computer"),
            Self::Chat => Some("chat"),
            Self::Again(_) | Self::Propose(..) => None,
        }
    }
}

/// What a host's relay is for.
#[derive(Clone, Copy, PartialEq)]
enum RelayUse {
    Fallback,
    Only,
    Not,
}

pub struct SetupScreen {
    purpose: Purpose,
    setup: Setup,
    more: bool,
    relay_use: RelayUse,
    leeway: Leeway,
    is_chosen: bool,
    /// Whether a host plays a line of viewers.
    pub has_queue: bool,
    names: [String; 2],
    computer: ComputerChoice,
    refusal: Option<String>,
    tiles: Vec<GameTile>,
}

impl SetupScreen {
    pub fn new(
        purpose: Purpose,
        me: &Name,
        lobby: Option<&LobbySituation>,
        last: &LastSetups,
        preferences: &Preferences,
    ) -> Self {
        let words = Words::new(preferences);
        let mut computer = ComputerChoice::last(last, preferences);
        match &purpose {
            Purpose::Propose(_, _, Some(last)) => computer.choose(last),
            Purpose::Chat => computer.opponent = Opponent::Chat,
            _ => {}
        }
        let last = purpose.word().and_then(|word| last.0.get(word)).copied();
        let setup = match purpose {
            Purpose::Propose(last, ..) => Setup { starter: Starter::Random, ..last },
            Purpose::Lobby(_, Some(terms)) => terms,
            Purpose::Again(ref opponent) => opponent.setup,
            _ => last.map_or(Setup::new(PRESETS[0].1), |(setup, _)| setup),
        };
        let leeway = match (&purpose, lobby) {
            (Purpose::Lobby(aim, _), Some(lobby)) => aim.leeway(lobby),
            (Purpose::Again(opponent), _) => Leeway::after(&opponent.setup),
            (Purpose::Propose(last, ..), _) => Leeway::after(last),
            _ => Leeway::default(),
        };
        Self {
            purpose,
            setup,
            more: false,
            relay_use: if setup.time.days().is_some() { RelayUse::Only } else { RelayUse::Fallback },
            leeway,
            is_chosen: false,
            has_queue: false,
            names: [me.to_string(), t!(words, "second-player")],
            computer,
            refusal: None,
            tiles: GameTile::all(),
        }
    }

    /// Tells whether the player has just made their choice.
    pub fn remember(&mut self, last: &mut LastSetups, preferences: &mut LivePreferences) -> bool {
        let Some(word) = self.purpose.word() else { return false };
        if !std::mem::take(&mut self.is_chosen) {
            return false;
        }
        last.0.insert(word.to_owned(), (self.setup, self.computer.level()));
        if self.computer.opponent == Opponent::Chat {
            self.computer.chat.remember(preferences.edit());
        }
        true
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        page: Page<'_>,
        relay: Option<&RelayAddress>,
    ) -> Option<Go> {
        let (title, action) = match &self.purpose {
            Purpose::Host => (t!(ui, "home-host"), "setup-invite"),
            Purpose::Lobby(aim, _) => aim.wording(*ui.words()),
            Purpose::Again(opponent) => {
                (t!(ui, "again-with", name = ui.preferences().opponent(&opponent.name).to_string()), "setup-propose")
            }
            Purpose::Local => (t!(ui, "home-local"), "setup-start"),
            Purpose::Computer => (t!(ui, "home-computer"), "setup-start"),
            Purpose::Chat => (t!(ui, "home-chat"), "setup-start"),
            Purpose::Propose(.., Some(_)) => (t!(ui, "other-game"), "setup-start"),
            Purpose::Propose(..) => (t!(ui, "other-game"), "setup-propose"),
        };
        if matches!(self.purpose, Purpose::Host) {
            self.leeway.needs_clock = self.has_queue;
            // Only a relay can keep the time while both are away.
            self.leeway.may_be_slow = relay.is_some() && self.relay_use == RelayUse::Only && !self.has_queue;
        }
        self.setup = self.leeway.fit(self.setup);
        Page { banner: self.refusal.clone().as_deref().or(page.banner) }.show(ui, title, (780.0, 660.0), |ui| {
            self.show_games(ui, stage);
            let mut go = None;
            ScrollArea::vertical().auto_shrink([false, true]).max_height(ui.available_height() - 56.0).show(ui, |ui| {
                if matches!(self.purpose, Purpose::Computer | Purpose::Propose(.., Some(_))) {
                    self.computer.show(ui, self.setup.variant.kind());
                } else if matches!(self.purpose, Purpose::Chat) {
                    self.computer.chat.show(ui);
                }
                self.show_presets(ui);
                self.show_stakes(ui);
                go = self.show_route(ui, relay);
                ui.horizontal(|ui| {
                    let more =
                        Button::new("setup-more").icon(if self.more { icon::CARET_DOWN } else { icon::CARET_RIGHT });
                    self.more ^= more.quiet().show(ui);
                    let rules = Button::new("rules")
                        .icon(icon::BOOK_OPEN)
                        .quiet()
                        .show(ui)
                        .then_some(Go::Rules(self.setup.variant));
                    go = go.take().or(rules);
                });
                if self.more {
                    self.show_details(ui);
                }
            });
            ui.add_space(4.0);
            if Button::new(action).primary().width(ui.available_width()).height(44.0).show(ui) {
                self.is_chosen = true;
                self.start(ui, relay.cloned())
            } else {
                go
            }
        })
    }

    fn show_stakes(&mut self, ui: &mut Ui) {
        let may_rate = self.leeway.may_rate;
        if !may_rate && !matches!(self.purpose, Purpose::Lobby(..)) {
            return;
        }
        widgets::captioned(ui, &t!(ui, "setup-stakes"), |ui| {
            self.setup.rated &= !Button::new("setup-casual").selected(!self.setup.rated).show(ui);
            self.setup.rated |= Button::new("setup-rated").selected(self.setup.rated).enabled(may_rate).show(ui);
            widgets::hint(ui, if may_rate { t!(ui, "setup-rated-hint") } else { t!(ui, "setup-rated-needs-account") });
        });
    }

    fn show_route(&mut self, ui: &mut Ui, relay: Option<&RelayAddress>) -> Option<Go> {
        if !matches!(self.purpose, Purpose::Host) {
            return None;
        }
        let guests = [(Button::new("setup-friend"), false), (Button::new("setup-viewers"), true)];
        choices(ui, &t!(ui, "setup-guests"), &mut self.has_queue, guests);
        let mut choose = false;
        widgets::captioned(ui, &t!(ui, "setup-relay"), |ui| {
            let Some(relay) = relay else {
                return choose = Button::new("relay-choose").quiet().show(ui);
            };
            // A line is in one place.
            if ui.preferences().streamer_mode || (self.has_queue && self.relay_use == RelayUse::Fallback) {
                self.relay_use = RelayUse::Only;
            }
            for (id, option) in
                [("relay-fallback", RelayUse::Fallback), ("relay-only", RelayUse::Only), ("relay-not", RelayUse::Not)]
            {
                let is_open = option == RelayUse::Only || !ui.preferences().streamer_mode;
                if Button::new(id).selected(self.relay_use == option).enabled(is_open).show(ui) {
                    self.relay_use = option;
                }
            }
            choose = Button::labeled("relay-change", ui.words().relay(relay))
                .icon(icon::ARROWS_LEFT_RIGHT)
                .quiet()
                .at_most(260.0)
                .show(ui);
        });
        choose.then_some(Go::ChooseRelay { then_enter: false })
    }

    fn start(&mut self, ui: &Ui, relay: Option<RelayAddress>) -> Option<Go> {
        let alone = self.setup.variant.is_solo();
        let setup = match self.setup {
            setup if alone => Setup { time: TimeControl::None, starter: Starter::Random, ..setup },
            setup if setup.rated => setup.rated(),
            setup => setup,
        };
        match &self.purpose {
            Purpose::Host => Some(match (relay, self.relay_use) {
                (Some(relay), RelayUse::Only) => Go::Start(Plan::AtRelay(relay, RelayTask::Host(setup))),
                (_, RelayUse::Not) => Go::Distance(setup, None),
                (relay, _) => Go::Distance(setup, relay),
            }),
            Purpose::Lobby(aim, _) => Some(Go::InLobby(LobbyAction::Chosen(aim.clone(), setup))),
            Purpose::Again(opponent) => {
                let mut opponent = PastOpponent::clone(opponent);
                opponent.setup = setup;
                Some(Go::Start(Plan::Again(opponent)))
            }
            Purpose::Propose(.., None) => Some(Go::Command(Command::Offer(Ask::Next(setup)))),
            Purpose::Computer | Purpose::Chat | Purpose::Propose(..) => {
                let computer = self.computer.chosen(ui.words());
                self.refusal = computer.as_ref().err().cloned();
                computer.ok().map(|(computer, name)| match self.purpose {
                    Purpose::Computer | Purpose::Chat => Go::Start(Plan::Versus(setup, computer, name)),
                    _ => Go::Command(Command::NextAgainst(setup, computer, name)),
                })
            }
            Purpose::Local => {
                let names = self.names[0]
                    .parse::<Name>()
                    .and_then(|first| Ok([first, self.names[usize::from(!alone)].parse()?]));
                self.refusal = names.as_ref().err().map(|error| error.explain(ui.words()));
                names.ok().map(|names| Go::Start(Plan::Local(setup, names)))
            }
        }
    }

    fn show_games(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let (chosen, height) = (self.setup.variant.kind(), ui.available_width() / self.tiles.len() as f32 + 18.0);
        if let Some(kind) =
            GameTile::choose(&self.tiles, ui, stage, "game", chosen, height).filter(|kind| *kind != chosen)
        {
            self.setup.variant = Variant::new(kind, Options::default()).unwrap_or(self.setup.variant);
        }
        ui.add_space(4.0);
    }

    fn show_presets(&mut self, ui: &mut Ui) {
        let words = ui.words();
        let kind = self.setup.variant.kind();
        let local = matches!(self.purpose, Purpose::Local);
        if self.setup.variant.opening().is_some() {
            let presets = PRESETS.into_iter().filter(|(_, variant)| variant.kind() == kind);
            choices(
                ui,
                &t!(words, "setup-rules"),
                &mut self.setup.variant,
                presets.map(|(id, variant)| (Button::new(id), variant)),
            );
        }
        if let (Variant::Dice { solo }, true) = (&mut self.setup.variant, local) {
            choices(
                ui,
                &t!(words, "setup-players"),
                solo,
                [(Button::new("setup-two"), false), (Button::new("setup-alone"), true)],
            );
        }
        if !self.setup.variant.is_solo() {
            let clocks = self.leeway.clocks(self.setup).zip(0..).map(|((time, is_open), index)| {
                (Button::labeled(&format!("clock-{index}"), words.time_control(time)).enabled(is_open), time)
            });
            choices(ui, &t!(words, "setup-clock"), &mut self.setup.time, clocks);
        }
        if local {
            widgets::captioned(ui, &t!(words, "setup-names"), |ui| {
                for (name, id) in
                    self.names.iter_mut().zip(["first-player", "second-player"]).take(self.setup.seats().len())
                {
                    widgets::field(ui, id, name, 4 * Name::LIMIT, 220.0);
                }
            });
        }
    }

    fn show_details(&mut self, ui: &mut Ui) {
        let words = ui.words();
        let labeled = |prefix: &str, word: String| Button::new(&format!("{prefix}-{word}"));
        let openings =
            self.setup.variant.openings().iter().map(|opening| (labeled("opening", opening.to_string()), *opening));
        match &mut self.setup.variant {
            Variant::Gomoku { size, exact_five, opening } => {
                slider(ui, &t!(words, "setup-size"), size, Variant::GOMOKU_SIZES, |size| {
                    t!(words, "board-size", size = size)
                });
                choices(
                    ui,
                    &t!(words, "setup-win"),
                    exact_five,
                    [(Button::new("five-or-more"), false), (Button::new("exact-five"), true)],
                );
                choices(ui, &t!(words, "setup-opening"), opening, openings);
            }
            Variant::Renju { opening, fouls } => {
                choices(ui, &t!(words, "setup-opening"), opening, openings);
                choices(
                    ui,
                    &t!(words, "setup-fouls"),
                    fouls,
                    Fouls::ALL.iter().map(|fouls| (labeled("fouls", fouls.to_string()), *fouls)),
                );
            }
            Variant::TicTacToe | Variant::Reversi | Variant::Dice { .. } => {}
        }
        if !self.setup.rated {
            let rules = Takebacks::ALL.map(|rule| (labeled("takebacks", rule.to_string()), rule));
            choices(ui, &t!(words, "setup-takebacks"), &mut self.setup.takebacks, rules);
        }
        if self.setup.variant.is_solo() {
            return;
        }
        let (me, buttons) = match self.purpose {
            Purpose::Local => (Seat::Zero, [Button::new("first-player"), Button::new("second-player")]),
            Purpose::Propose(_, me, _) => (me, [Button::new("first-me"), Button::new("first-opponent")]),
            _ => (Seat::Zero, [Button::new("first-me"), Button::new("first-opponent")]),
        };
        let seats = buttons.into_iter().zip([me, me.other()].map(Starter::Seat));
        // A past opponent may be the one who hosts, and so have seat 0.
        let is_open = matches!(&self.purpose, Purpose::Lobby(aim, _) if aim.leaves_starter_open());
        if !is_open && !matches!(self.purpose, Purpose::Again(_)) {
            choices(
                ui,
                &t!(words, "setup-first"),
                &mut self.setup.starter,
                [(Button::new("first-random"), Starter::Random)].into_iter().chain(seats),
            );
        }

        if !matches!(self.purpose, Purpose::Local | Purpose::Computer | Purpose::Chat | Purpose::Propose(.., Some(_))) {
            let delays =
                DELAYS.map(|seconds| (Button::labeled(&format!("delay-{seconds}"), words.delay(seconds)), seconds));
            choices(ui, &t!(words, "setup-delay"), &mut self.setup.spectator_delay, delays);
        }

        let mut time = |caption: String, millis: &mut u32, unit: u32, range, label: &dyn Fn(u32) -> String| {
            let mut count = *millis / unit;
            if slider(ui, &caption, &mut count, range, label) {
                *millis = count * unit;
            }
        };
        let is_slow = self.setup.time.days().is_some();
        match &mut self.setup.time {
            TimeControl::PerMove(_) if is_slow => {}
            TimeControl::None => {}
            TimeControl::Budget { base, increment } => {
                time(t!(words, "setup-budget"), base, 60_000, 1..=60, &|count| t!(words, "minutes", count = count));
                time(t!(words, "setup-increment"), increment, 1000, 0..=30, &|count| {
                    t!(words, "seconds", count = count)
                });
            }
            TimeControl::PerMove(each) => {
                time(t!(words, "setup-each-move"), each, 1000, 5..=180, &|count| t!(words, "seconds", count = count))
            }
        }
    }
}
