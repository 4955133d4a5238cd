//! The lobby's three tabs: tables, the leaderboard, and past games.

use bevy_egui::egui::{Align, Layout, Rect, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use visavis_client::{Command, LobbyCommand, LobbySituation};
use visavis_net::{Page, PastGame, TableCard, ToLobby};
use visavis_rules::Kind;

use super::{LobbyScreen, Tab};
use crate::{
    live::Live,
    look::{
        Look, strips,
        widgets::{self, Button, ListRow},
    },
    words,
};

const ROW: f32 = 52.0;

/// A scrolling page of rows. If there are more pages, buttons at the bottom change `number`.
pub(super) fn show_page<T>(
    ui: &mut Ui,
    id: &str,
    mut rect: Rect,
    (page, number): (&Page<T>, &mut u16),
    height: f32,
    mut row: impl FnMut(&mut Ui, u32, &T),
) {
    if page.last() > 0 {
        widgets::within(ui, &format!("{id}-pager"), strips::take_bottom(&mut rect, 28.0), |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let step = |ui: &mut Ui, name: &str, icon, enabled| {
                    Button::symbol(name, icon).probed_as(&format!("{id}-{name}")).enabled(enabled).show(ui)
                };
                let forward = step(ui, "page-next", icon::CARET_RIGHT, page.number < page.last());
                let back = step(ui, "page-previous", icon::CARET_LEFT, page.number > 0);
                let first = page.offset() + 1;
                let last = page.offset() + page.items.len() as u32;
                widgets::hint(ui, t!(ui, "page-range", first = first, last = last, total = page.total));
                if forward || back {
                    *number = page.number + u16::from(forward) - u16::from(back);
                }
            })
        });
    }
    widgets::within(ui, id, rect, |ui| {
        ui.spacing_mut().item_spacing.y = if height < ROW { 0.0 } else { 4.0 };
        let list = ScrollArea::vertical().id_salt(page.number).auto_shrink(false).min_scrolled_height(0.0);
        list.show_rows(ui, height, page.items.len(), |ui, rows| {
            for index in rows {
                row(ui, page.offset() + index as u32 + 1, &page.items[index]);
            }
        });
    });
}

impl LobbyScreen {
    pub(super) fn show_list(&mut self, ui: &mut Ui, mut rect: Rect, live: &Live, lobby: &LobbySituation) {
        widgets::within(ui, "filter", strips::take_top(&mut rect, 28.0), |ui| {
            ui.horizontal(|ui| self.show_filter(ui, lobby))
        });
        let mut command = None;
        let if_empty = match (self.tab, &self.tables, &self.ranking, &self.history) {
            (Tab::Tables, Some(page), ..) => {
                show_page(ui, "tables", rect, (page, &mut self.page), ROW, |ui, _, table| {
                    command = table_row(ui, table, lobby).map(Command::from).or(command.take());
                });
                page.items.is_empty().then(|| t!(ui, "tables-empty"))
            }
            (Tab::Ranking, _, Some(page), _) => {
                show_page(ui, "ranking", rect, (page, &mut self.page), ROW, |ui, place, standing| {
                    let row = ListRow::new(ui, ROW, place, standing.name == lobby.me.name);
                    let title = t!(ui, "ranking-place", place = place, name = standing.name.as_str());
                    row.finish(ui, &title, &t!(ui, "ranking-games", count = standing.games), |ui| {
                        widgets::heading(ui, standing.rating.to_string())
                    });
                });
                page.items.is_empty().then(|| t!(ui, "ranking-empty"))
            }
            (Tab::History, .., Some(page)) => {
                show_page(ui, "history", rect, (page, &mut self.page), ROW, |ui, _, game| {
                    let save = history_row(ui, game, self.saved.contains(&game.id));
                    command =
                        save.map(|save| Command::Lobby(LobbyCommand::Replay { id: game.id, save })).or(command.take());
                });
                page.items.is_empty().then(|| t!(ui, "past-games-empty"))
            }
            _ => None,
        };
        if let Some(text) = if_empty {
            widgets::within(ui, "empty", rect.shrink(8.0), |ui| widgets::body(ui, text));
        }
        if let Some(command) = command {
            self.send(live, command);
        }
    }

    fn show_filter(&mut self, ui: &mut Ui, lobby: &LobbySituation) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let chip = |ui: &mut Ui, button: Button, selected: bool| {
            button.quiet().selected(selected).height(28.0).at_most(180.0).show(ui)
        };
        let before = (self.game, self.history_of.clone());
        if self.tab == Tab::History {
            let other = before
                .1
                .clone()
                .filter(|name| *name != lobby.me.name)
                .map(|name| (Button::labeled("filter-other", name.to_string()), Some(name)));
            let options =
                [(Button::new("filter-everybody"), None), (Button::new("filter-mine"), Some(lobby.me.name.clone()))];
            for (button, player) in options.into_iter().chain(other) {
                if chip(ui, button, player == before.1) {
                    self.history_of = player;
                }
            }
        } else {
            let selected = if self.tab == Tab::Ranking { Some(self.ranked_game()) } else { self.game };
            let words = ui.words();
            let games = Kind::ALL
                .iter()
                .map(|kind| (Button::labeled(&format!("filter-{kind}"), words.game_name(*kind)), Some(*kind)));
            for (button, game) in
                (self.tab == Tab::Tables).then(|| (Button::new("filter-all"), None)).into_iter().chain(games)
            {
                if chip(ui, button, game == selected) {
                    self.game = game;
                }
            }
        }
        if before != (self.game, self.history_of.clone()) {
            self.page = 0;
        }
    }
}

fn table_row(ui: &mut Ui, table: &TableCard, lobby: &LobbySituation) -> Option<ToLobby> {
    let number = table.number;
    let is_mine = lobby.seat.as_ref().is_some_and(|(mine, _)| mine.number == table.number);
    let title = ui.words().table_title(table);
    ListRow::new(ui, ROW, number, is_mine).finish(ui, &title, &ui.words().table_details(&table.setup), |ui| {
        let button = |id: &str| Button::new(id).probed_as(&format!("{id}-{number}")).width(76.0);
        let request = match table.seats.iter().flatten().nth(1) {
            _ if is_mine => None,
            _ if table.playing => button("table-watch").show(ui).then_some(ToLobby::Watch(number)),
            None => button("table-sit").primary().show(ui).then_some(ToLobby::Sit(number)),
            Some(_) => {
                widgets::hint(ui, t!(ui, "table-full"));
                None
            }
        };
        if table.spectators > 0 {
            widgets::hint(ui, t!(ui, "watching", count = table.spectators));
        }
        request
    })
}

/// Tells whether to save it, or to replay it.
fn history_row(ui: &mut Ui, game: &PastGame, is_saved: bool) -> Option<bool> {
    let kind = ui.words().game_name(game.setup.variant.kind());
    let details = [kind, words::date(game.ended), ui.words().table_details(&game.setup)].join(" · ");
    ListRow::new(ui, ROW, game.id, false).finish(ui, &ui.words().past_result(game), &details, |ui| {
        let replay = Button::new("history-replay").show(ui).then_some(false);
        let save = if is_saved {
            Button::symbol("past-game-saved", icon::CHECK)
        } else {
            Button::symbol("past-game-save", icon::DOWNLOAD_SIMPLE)
        };
        save.show(ui).then_some(true).or(replay)
    })
}
