//! Choosing a game. Each button carries the whole draft as it would be after it.

use maud::{Markup, html};
use visavis_rules::{Fouls, Kind, Options, Variant};
use visavis_table::{Seat, Setup, Starter, Takebacks};
use visavis_view::{DELAYS, Leeway, PRESETS, Persona, lobby::LobbyAction, portrait};

use super::{
    Ui, board,
    widgets::{Button, choices, face},
};
use crate::{
    action::{Action, Aim, Dialog, Draft, to_text},
    settings::PageSettings,
};

/// With the last choices.
pub(crate) fn dialog(settings: &PageSettings, aim: Aim) -> Dialog {
    let Some(last) = settings.setups.get(aim.word()) else {
        return Dialog::Setup(Draft { aim, setup: Setup::new(PRESETS[0].1) });
    };
    Dialog::Setup(Draft { aim: last.level().map_or(aim, Aim::Computer), setup: last.setup })
}

fn leeway(ui: &Ui<'_>, aim: &Aim) -> Leeway {
    let situation = &ui.state.situation;
    match (aim, &situation.lobby, &situation.view) {
        (Aim::Lobby(aim), Some(lobby), _) => aim.leeway(lobby),
        (Aim::Invite, Some(_), _) => Leeway { may_be_slow: true, ..Leeway::default() },
        (Aim::Propose | Aim::Computer(_), _, Some(view)) => Leeway::after(&view.terms.setup),
        _ => Leeway::default(),
    }
}

/// The title, and the content.
pub(super) fn draw(ui: &Ui<'_>, draft: &Draft) -> (String, Markup) {
    let (title, action) = match &draft.aim {
        Aim::Invite => (ui.text("home-host"), "setup-invite"),
        Aim::Lobby(aim) => aim.wording(ui.words),
        Aim::Computer(_) => (ui.text("home-computer"), "setup-start"),
        Aim::Propose => (ui.text("other-game"), "setup-propose"),
    };
    let leeway = leeway(ui, &draft.aim);
    let draft = &Draft { aim: draft.aim.clone(), setup: leeway.fit(draft.setup) };
    let chooser = Chooser { ui, draft, leeway };
    let content = html! {
        (chooser.games())
        (chooser.basics())
        details #more { summary #setup-more { (ui.text("setup-more")) } .column { (chooser.game_options()) (chooser.match_options()) } }
        @if draft.setup.is_slow() { (ui.forgetting_warning(ui.button("page-get-account", LobbyAction::Account))) }
        .foot { (ui.button(action, Action::Start(draft.clone())).with_id("start".to_owned()).primary()) }
    };
    (title, content)
}

struct Chooser<'a> {
    ui: &'a Ui<'a>,
    draft: &'a Draft,
    leeway: Leeway,
}

impl Chooser<'_> {
    fn after(&self, setup: Setup) -> Dialog {
        Dialog::Setup(Draft { aim: self.draft.aim.clone(), setup })
    }

    fn option(&self, id: String, label: String, setup: Setup) -> Button {
        Button::labeled(id, label, self.after(setup)).pressed(setup == self.draft.setup)
    }

    /// Labeled by the message of its id.
    fn named(&self, id: String, setup: Setup) -> Button {
        self.option(id.clone(), self.ui.text(&id), setup)
    }

    /// The same game with other options.
    fn varied(&self, options: Options) -> Setup {
        let setup = self.draft.setup;
        Setup { variant: Variant::new(setup.variant.kind(), options).unwrap_or(setup.variant), ..setup }
    }

    fn games(&self) -> Markup {
        let setup = self.draft.setup;
        html! {
            #games .games {
                @for kind in Kind::ALL.iter().copied() {
                    @let variant = Variant::new(kind, Options::default()).unwrap_or(setup.variant);
                    button id={ "game-" (kind) } type="button" aria-pressed=(kind == setup.variant.kind())
                        data-act=(to_text(&Action::from(self.after(Setup { variant, ..setup })))) {
                        @if let Some(picture) = portrait(kind) { (board::picture(self.ui.words, &picture)) }
                        (self.ui.words.game_name(kind))
                    }
                }
            }
        }
    }

    fn basics(&self) -> Markup {
        let ui = self.ui;
        let setup = self.draft.setup;
        let presets = PRESETS.into_iter().filter(|(_, variant)| variant.kind() == setup.variant.kind());
        let clocks = self.leeway.clocks(setup).enumerate().map(|(index, (time, is_open))| {
            let option = self.option(format!("clock-{index}"), ui.words.time_control(time), Setup { time, ..setup });
            option.enabled(is_open)
        });
        html! {
            @if let Aim::Computer(chosen) = self.draft.aim {
                (choices(ui.text("computer-choice"), (1..=5).map(|level| {
                    let draft = Dialog::Setup(Draft { aim: Aim::Computer(level), setup });
                    Button::labeled(format!("level-{level}"), Persona::at(level).label(ui.words), draft).pressed(level == chosen)
                })))
                p #persona .entry.hint { (face(Persona::at(chosen))) (Persona::at(chosen).line(ui.words)) }
            }
            @if setup.variant.opening().is_some() {
                (choices(ui.text("setup-rules"), presets.map(|(id, variant)| self.named(id.to_owned(), Setup { variant, ..setup }))))
            }
            (choices(ui.text("setup-clock"), clocks))
            (self.stakes())
        }
    }

    fn stakes(&self) -> Markup {
        let ui = self.ui;
        let setup = self.draft.setup;
        let may_rate = self.leeway.may_rate;
        if !may_rate && !matches!(self.draft.aim, Aim::Lobby(_)) {
            return html! {};
        }
        let casual = self.named("setup-casual".to_owned(), Setup { rated: false, ..setup });
        let rated = self.named("setup-rated".to_owned(), Setup { rated: true, ..setup }).enabled(may_rate);
        html! {
            (choices(ui.text("setup-stakes"), [casual, rated]))
            p.hint { @if may_rate { (ui.text("setup-rated-hint")) } @else { (ui.text("setup-rated-needs-account")) } }
        }
    }

    fn game_options(&self) -> Markup {
        let ui = self.ui;
        let variant = self.draft.setup.variant;
        let options = variant.options();
        html! {
            @if options.size.is_some() {
                (choices(ui.text("setup-size"), Variant::GOMOKU_SIZES.map(|size| {
                    self.option(format!("size-{size}"), size.to_string(), self.varied(Options { size: Some(size), ..options }))
                })))
                (choices(ui.text("setup-win"), [("five-or-more", false), ("exact-five", true)].map(|(id, exact_five)| {
                    self.named(id.to_owned(), self.varied(Options { exact_five, ..options }))
                })))
            }
            @if options.opening.is_some() {
                (choices(ui.text("setup-opening"), variant.openings().iter().map(|opening| {
                    self.named(format!("opening-{opening}"), self.varied(Options { opening: Some(*opening), ..options }))
                })))
            }
            @if options.fouls.is_some() {
                (choices(ui.text("setup-fouls"), Fouls::ALL.iter().map(|fouls| {
                    self.named(format!("fouls-{fouls}"), self.varied(Options { fouls: Some(*fouls), ..options }))
                })))
            }
        }
    }

    fn match_options(&self) -> Markup {
        let ui = self.ui;
        let setup = self.draft.setup;
        let view = ui.state.situation.view.as_ref();
        let me = match view {
            Some(view) if self.draft.aim == Aim::Propose => view.near_seat(),
            _ => Seat::Zero,
        };
        let starters = [
            ("first-random", Starter::Random),
            ("first-me", Starter::Seat(me)),
            ("first-opponent", Starter::Seat(me.other())),
        ];
        let is_local = matches!(self.draft.aim, Aim::Computer(_)) || view.is_some_and(|view| view.is_local);
        html! {
            @if !setup.rated {
                (choices(ui.text("setup-takebacks"), Takebacks::ALL.map(|takebacks| self.named(format!("takebacks-{takebacks}"), Setup { takebacks, ..setup }))))
            }
            @if !matches!(&self.draft.aim, Aim::Lobby(aim) if aim.leaves_starter_open()) {
                (choices(ui.text("setup-first"), starters.map(|(id, starter)| self.named(id.to_owned(), Setup { starter, ..setup }))))
            }
            @if !is_local {
                (choices(ui.text("setup-delay"), DELAYS.map(|spectator_delay| {
                    self.option(format!("delay-{spectator_delay}"), ui.words.delay(spectator_delay), Setup { spectator_delay, ..setup })
                })))
            }
        }
    }
}
