//! A relay's lobby: tables, players, chat, leaderboards and past games.

mod account;
mod cards;
mod lists;
mod people;

use std::collections::VecDeque;

use bevy_egui::egui::{Align, Layout, Rect, Ui, vec2};
pub use cards::{call_for_attention, show_challenge};
use egui_phosphor::regular as icon;
use visavis_app::AppError;
use visavis_client::{Event, LobbySituation, Plan, Situation};
use visavis_net::{Carrier, FromLobby, List, Page, PastGame, Person, Query, Standing, TableCard, ToLobby};
use visavis_rules::Kind;
use visavis_table::{MatchId, Name};

use super::{Go, page, setup::Purpose};
use crate::{
    live::Live,
    look::{
        Look, strips, theme,
        widgets::{self, Button},
    },
    words::{Explain, Words},
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Tables,
    Ranking,
    History,
}

enum Dialog {
    Account(account::Form),
    Player(Person),
}

#[derive(Default)]
pub struct LobbyScreen {
    tab: Tab,
    game: Option<Kind>,
    history_of: Option<Name>,
    page: u16,
    people_page: u16,
    /// The queries for the people and for the tab, as they were last sent.
    asked: Option<[Query; 2]>,
    people: Option<Page<Person>>,
    tables: Option<Page<TableCard>>,
    ranking: Option<Page<Standing>>,
    history: Option<Page<PastGame>>,
    saved: Vec<MatchId>,
    lines: VecDeque<people::Line>,
    draft: String,
    /// Whom the chat field writes to, if not everybody.
    whisper_to: Option<Name>,
    dialog: Option<Dialog>,
    /// Until the next request.
    trouble: Option<String>,
}

impl LobbyScreen {
    pub fn notice(&mut self, event: &Event, failure: Option<&AppError>, situation: &Situation, words: Words) {
        match event {
            Event::Lobby(FromLobby::Listed(list) | FromLobby::Updated(list)) => match list.clone() {
                List::People(page) => self.people = Some(page),
                List::Tables(page) => self.tables = Some(page),
                List::Ranking(_, page) => self.ranking = Some(page),
                List::History(page) => self.history = Some(page),
            },
            Event::Lobby(FromLobby::Confirmed(_)) => self.dialog = None,
            Event::Lobby(FromLobby::Challenge(challenge, state)) => {
                self.trouble = words.challenge_outcome(challenge, *state);
            }
            // A game may have changed the leaderboard and the history.
            Event::Outing(None) | Event::LobbyLink(true) => self.asked = None,
            Event::Match(..) => (self.dialog, self.trouble) = (None, None),
            Event::Replay(view) => self.saved.extend(view.record.as_ref().map(|_| view.id)),
            Event::Problem(problem) if situation.view.is_none() && situation.lobby.is_some() => {
                self.trouble = Some(problem.explain(words))
            }
            _ => {}
        }
        self.trouble = failure.map(|error| error.explain(words)).or(self.trouble.take());
        self.take_lines(event);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, live: &Live) -> Option<Go> {
        let lobby = live.situation.lobby.as_ref()?;
        let mut room = page::Page::column(ui, 1240.0, f32::INFINITY);
        let mut go =
            widgets::within(ui, "lobby-head", strips::take_top(&mut room, 44.0), |ui| self.show_head(ui, live, lobby));
        let (main, side) = room.split_left_right_at_x(room.right() - (room.width() * 0.3).clamp(240.0, 340.0));
        let main = main.with_max_x(main.right() - theme::MARGIN);
        go = widgets::within(ui, "lobby-main", main, |ui| self.show_main(ui, live, lobby)).or(go);
        let (people, chat) = side.split_top_bottom_at_fraction(0.48);
        self.show_people(ui, people.with_max_y(people.bottom() - theme::GAP), lobby);
        self.show_chat(ui, chat, live, lobby);
        go = self.show_dialog(ui, live, lobby).or(go);
        self.ask(live, lobby);
        go
    }

    fn show_head(&mut self, ui: &mut Ui, live: &Live, lobby: &LobbySituation) -> Option<Go> {
        let mut go = None;
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 40.0), Layout::left_to_right(Align::Center), |ui| {
            if Button::new("back").icon(icon::ARROW_LEFT).show(ui) || widgets::escape_goes_back(ui) {
                go = Some(Go::Home);
            }
            ui.add_space(theme::GAP);
            widgets::title(ui, t!(ui, "lobby"));
            if Button::symbol("settings", icon::GEAR).show(ui) {
                go = Some(Go::Settings(super::settings::Tab::General));
            }
            if let Plan::Lobby(relay) = &live.plan
                && Button::labeled("relay-change", ui.words().relay(relay))
                    .icon(icon::ARROWS_LEFT_RIGHT)
                    .quiet()
                    .at_most(220.0)
                    .show(ui)
            {
                go = Some(Go::ChooseRelay { then_enter: true });
            }
            if live.situation.carrier == Some(Carrier::WebSocket) {
                widgets::hint(ui, t!(ui, "lobby-websocket"));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let name = lobby.me.name.as_str();
                let label = if lobby.me.registered { name.to_owned() } else { t!(ui, "account-guest", name = name) };
                if Button::labeled("account", label).icon(icon::USER_CIRCLE).at_most(ui.available_width()).show(ui) {
                    self.open_account(lobby);
                }
            });
        });
        go
    }

    fn show_main(&mut self, ui: &mut Ui, live: &Live, lobby: &LobbySituation) -> Option<Go> {
        let buttons = [
            (Button::new("lobby-seek").icon(icon::LIGHTNING).primary(), Purpose::Seek),
            (Button::new("lobby-open").icon(icon::PLUS), Purpose::Table),
        ];
        let is_free = lobby.linked && lobby.outing.is_none() && lobby.seat.is_none();
        let go =
            is_free.then(|| widgets::button_row(ui, buttons.map(|(button, it)| (button.height(44.0), it)))).flatten();
        self.show_cards(ui, live, lobby);
        let tabs = [("lobby-tables", Tab::Tables), ("lobby-ranking", Tab::Ranking), ("lobby-history", Tab::History)];
        ui.add_space(2.0);
        if let Some(tab) =
            widgets::button_row(ui, tabs.map(|(id, tab)| (Button::new(id).selected(tab == self.tab), tab)))
        {
            self.tab = tab;
            self.page = 0;
            self.history_of = None;
            self.asked = None;
        }
        let rest = Rect::from_min_max(ui.cursor().min, ui.max_rect().max);
        self.show_list(ui, rest, live, lobby);
        go.map(Go::Setup)
    }

    fn show_dialog(&mut self, ui: &Ui, live: &Live, lobby: &LobbySituation) -> Option<Go> {
        let mut dialog = self.dialog.take()?;
        let mut go = None;
        let mut stays = true;
        let dismissed = widgets::dialog(ui, "lobby-dialog", 420.0, |ui| match &mut dialog {
            Dialog::Account(form) => stays = form.show(ui, &mut self.trouble, live, &lobby.me),
            Dialog::Player(person) => (stays, go) = self.show_player(ui, person, live, lobby),
        });
        if stays && !dismissed {
            self.dialog = Some(dialog);
        } else {
            self.trouble = None;
        }
        go
    }

    fn open_account(&mut self, lobby: &LobbySituation) {
        self.dialog = Some(Dialog::Account(account::Form::new(&lobby.me)));
        self.trouble = None;
    }

    /// Asks for what is on the screen. The relay keeps people and tables up to date by itself.
    fn ask(&mut self, live: &Live, lobby: &LobbySituation) {
        let shown = match self.tab {
            Tab::Tables => Query::Tables { game: self.game, page: self.page },
            Tab::Ranking => Query::Ranking { game: self.ranked_game(), page: self.page },
            Tab::History => Query::History { player: self.history_of.clone(), page: self.page },
        };
        let queries = [Query::People { only_free: false, page: self.people_page }, shown];
        if lobby.linked && self.asked.replace(queries.clone()).as_ref() != Some(&queries) {
            let [people, shown] = queries;
            if self.tab == Tab::Tables {
                live.send(ToLobby::Follow(vec![people, shown]).into());
            } else {
                live.send(ToLobby::Follow(vec![people]).into());
                live.send(ToLobby::List(shown).into());
            }
        }
    }

    fn ranked_game(&self) -> Kind {
        self.game.unwrap_or(Kind::Gomoku)
    }

    /// Sends a request, and clears the complaint about the one before.
    fn send(&mut self, live: &Live, command: impl Into<visavis_client::Command>) {
        self.trouble = None;
        live.send(command.into());
    }
}
