//! A relay's lobby. `visavis-view` says what it shows and what its controls do.

mod account;
pub(super) mod blocks;
mod chat;
mod grid;
mod people;

use bevy_egui::egui::{Align, Layout, Rect, ScrollArea, Ui, vec2};
use blocks::{Click, Fields};
use egui_phosphor::regular as icon;
use visavis_cli::AppError;
use visavis_client::{Plan, now};
use visavis_protocol::{Carrier, FromLobby};
use visavis_session::{Event, LobbySituation};
use visavis_view::lobby::{Block, LobbyAction, LobbyContext, LobbyControl, LobbyExit, LobbyModel};

use super::{Go, Stage, page, settings, setup::Purpose};
use crate::{
    live::Live,
    look::{
        Look, strips, theme,
        widgets::{self, Button},
    },
    words::{self, Explain, Words},
};

#[derive(Default)]
pub struct LobbyScreen {
    panels: LobbyModel,
    fields: Fields,
    /// With what is wrong with it.
    account: Option<(account::Form, Option<String>)>,
    /// Done at the end of the frame.
    click: Option<Click>,
    /// Whether the question about leaving has come from the window's close button.
    is_exiting: bool,
}

/// What a game screen shows of the lobby.
#[derive(Default)]
pub struct Beside {
    pub blocks: Vec<Block>,
    pub chat: Option<LobbyControl>,
}

fn context<'a>(ui: &Ui, live: &'a Live) -> Option<LobbyContext<'a>> {
    Some(LobbyContext {
        words: *ui.words(),
        situation: &live.situation,
        lobby: live.situation.lobby.as_ref()?,
        now: now(),
        local_time: words::date,
        mutes_chat: ui.preferences().mute_chat,
    })
}

pub fn call_for_attention(lobby: &LobbySituation, words: Words) -> Option<String> {
    let challenger = lobby.challenge.as_ref().filter(|challenge| !challenge.mine);
    let waiting =
        lobby.seat.as_ref().and_then(|(table, seat)| table.seats[seat.other().index()].as_ref().filter(|it| it.ready));
    (challenger.map(|challenge| t!(words, "challenge-received", name = challenge.other.as_str())))
        .or(waiting.map(|other| t!(words, "table-other-ready", name = other.name.as_str())))
}

impl LobbyScreen {
    pub fn hear(&mut self, event: &Event, failure: Option<&AppError>, live: &Live, words: Words) {
        if live.situation.lobby.is_none() {
            return;
        }
        self.panels.hear(event, &live.situation, *words, now());
        if let Event::Lobby(FromLobby::Confirmed(_)) | Event::Match(..) = event {
            self.account = None;
        }
        if let Some(error) = failure {
            self.panels.complain(error.explain(words));
        }
    }

    pub(super) fn take(&mut self, action: LobbyAction) {
        self.click = Some(action.into());
    }

    /// Asks whether to give up a seat at a table, unless there is none or the question is open already.
    pub(super) fn ask_before_exit(&mut self, live: &Live) -> bool {
        let situation = &live.situation;
        let is_seated = situation.view.is_none() && situation.lobby.as_ref().is_some_and(|lobby| lobby.seat.is_some());
        if !is_seated || self.is_exiting {
            return false;
        }
        self.is_exiting = true;
        self.take(LobbyAction::AskToLeave);
        true
    }

    pub(super) fn beside_board(&self, ui: &Ui, live: &Live) -> Beside {
        let beside = |cx| Beside { blocks: self.panels.beside_board(cx), chat: Some(self.panels.chat_control(cx)) };
        context(ui, live).map(beside).unwrap_or_default()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, live: &Live) -> Option<Go> {
        let cx = context(ui, live)?;
        let mut room = page::Page::column(ui, 1240.0, f32::INFINITY);
        let go =
            widgets::within(ui, "lobby-head", strips::take_top(&mut room, 44.0), |ui| self.show_head(ui, live, cx));
        let (main, side) = room.split_left_right_at_x(room.right() - (room.width() * 0.3).clamp(240.0, 340.0));
        let main = main.with_max_x(main.right() - theme::MARGIN);
        widgets::within(ui, "lobby-main", main, |ui| self.show_main(ui, cx));
        let (people, chat) = side.split_top_bottom_at_fraction(0.44);
        self.show_people(ui, people.with_max_y(people.bottom() - theme::GAP), cx);
        let chat = people::panel(ui, chat, &t!(ui, "chat"));
        self.show_chat(ui, chat, cx);
        go
    }

    /// Ends each frame of the lobby, and of a board that was reached from it.
    pub(super) fn finish(&mut self, ui: &Ui, stage: &mut Stage<'_>, live: &Live) -> Option<Go> {
        let cx = context(ui, live)?;
        self.show_dialogs(ui, cx);
        let exit = self.click.take().and_then(|click| {
            stage.pace.animate();
            self.panels.act(click.action, &click.typed, cx)
        });
        self.fields.follow(self.panels.forms_sent());
        while let Some(command) = self.panels.poll_command(cx) {
            live.send(command);
        }
        if let Some(next) = self.panels.next_second(cx) {
            stage.pace.wake_in(next.since(cx.now));
        }
        self.is_exiting &= exit.is_some() || self.panels.has_dialog();
        match exit? {
            LobbyExit::Choose(aim, setup) => return Some(Go::Setup(Purpose::Lobby(aim, setup))),
            LobbyExit::Leave => return Some(if self.is_exiting { Go::Exit } else { Go::Home }),
            LobbyExit::Link(link) => {
                ui.copy_text(link);
                self.panels.remark(t!(ui, "link-copied-page"));
            }
            LobbyExit::Account => self.account = Some((account::Form::new(&cx.lobby.me), None)),
        }
        None
    }

    fn show_head(&mut self, ui: &mut Ui, live: &Live, cx: LobbyContext<'_>) -> Option<Go> {
        let mut go = None;
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 40.0), Layout::left_to_right(Align::Center), |ui| {
            if Button::new("back").icon(icon::ARROW_LEFT).show(ui) || widgets::escape_goes_back(ui) {
                self.take(LobbyAction::AskToLeave);
            }
            ui.add_space(theme::GAP);
            widgets::short_title(ui, LobbyModel::title(cx), ui.available_width() * 0.4);
            if Button::symbol("settings", icon::GEAR).show(ui) {
                go = Some(Go::Settings(settings::Tab::General));
            }
            if let Plan::Lobby(relay) = &live.plan {
                let change = Button::labeled("relay-change", ui.words().relay(relay)).icon(icon::ARROWS_LEFT_RIGHT);
                if change.quiet().at_most(220.0).show(ui) {
                    go = Some(Go::ChooseRelay { then_enter: true });
                }
            }
            if live.situation.carrier == Some(Carrier::WebSocket) {
                widgets::hint(ui, t!(ui, "lobby-websocket"));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let name = cx.lobby.me.name.as_str();
                let label = if cx.lobby.me.registered { name.to_owned() } else { t!(ui, "account-guest", name = name) };
                if Button::labeled("account", label).icon(icon::USER_CIRCLE).at_most(ui.available_width()).show(ui) {
                    self.take(LobbyAction::Account);
                }
            });
        });
        go
    }

    fn show_main(&mut self, ui: &mut Ui, cx: LobbyContext<'_>) {
        if let Some(welcome) = LobbyModel::welcome(cx) {
            widgets::body(ui, welcome);
        }
        if let Some([seek, open]) = LobbyModel::ways(cx) {
            let ways = [(seek, icon::LIGHTNING), (open, icon::PLUS)];
            let ways =
                ways.map(|(control, icon)| (Button::from(&control).icon(icon).height(44.0), control.action.into()));
            self.click = widgets::button_row(ui, ways).or(self.click.take());
        }
        let cards = ScrollArea::vertical().id_salt("cards").auto_shrink([false, true]).min_scrolled_height(0.0);
        let blocks = [self.panels.calls(cx), self.panels.cards(cx)].concat();
        cards.max_height(ui.available_height() * 0.6).show(ui, |ui| self.show_blocks(ui, &blocks, cx));
        let tabs = self.panels.tabs(cx);
        self.click = blocks::show_tabs(ui, &tabs).or(self.click.take());
        let rest = Rect::from_min_max(ui.cursor().min, ui.max_rect().max);
        let list = ScrollArea::vertical().id_salt(tabs.iter().position(LobbyControl::is_chosen)).auto_shrink(false);
        widgets::within(ui, "lobby-list", rest, |ui| {
            list.min_scrolled_height(0.0).show(ui, |ui| self.show_blocks(ui, &self.panels.list(cx), cx));
        });
    }

    fn show_blocks(&mut self, ui: &mut Ui, blocks: &[Block], cx: LobbyContext<'_>) {
        for block in blocks {
            let click = match block {
                Block::Form { id, submit } => self.fields.show(ui, id, submit),
                Block::Chat => {
                    let size = vec2(ui.available_width(), (ui.content_rect().height() - 220.0).clamp(120.0, 380.0));
                    let rect = ui.allocate_space(size).1;
                    self.show_chat(ui, rect, cx);
                    None
                }
                block => blocks::show(ui, block),
            };
            self.click = click.or(self.click.take());
        }
    }

    fn show_dialogs(&mut self, ui: &Ui, cx: LobbyContext<'_>) {
        if let Some((form, trouble)) = &mut self.account {
            *trouble = self.panels.take_complaint().or(trouble.take());
            let mut stays = true;
            let dismissed = widgets::dialog(ui, "account-dialog", 420.0, |ui| {
                stays = form.show(ui, trouble, &mut self.panels, &cx.lobby.me)
            });
            if dismissed || !stays {
                self.account = None;
            }
        } else if let Some((title, blocks)) = self.panels.dialog(cx) {
            let mut is_closed = false;
            let dismissed = widgets::dialog(ui, "lobby-dialog", 520.0, |ui| {
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), 28.0),
                    Layout::right_to_left(Align::Center),
                    |ui| {
                        is_closed = Button::symbol("close", icon::X).show(ui);
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            widgets::short_title(ui, title, ui.available_width())
                        });
                    },
                );
                let most = ui.content_rect().height() - 120.0;
                let content =
                    ScrollArea::vertical().max_height(most).min_scrolled_height(most).auto_shrink([false, true]);
                content.show(ui, |ui| self.show_blocks(ui, &blocks, cx));
            });
            if dismissed || is_closed {
                self.take(LobbyAction::Close);
            }
        }
    }
}
