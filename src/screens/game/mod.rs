//! The game screen: for playing, watching and replaying alike.

mod absence;
mod actions;
mod board;
mod chat;
mod dialogs;
mod guidance;
mod hint;
mod keys;
pub(super) mod layout;
mod moves;
mod notices;
mod players;

use bevy_egui::egui::{Align2, Rect, ScrollArea, Sense, Ui, vec2};
use dialogs::Dialog;
use layout::Layout;
use visavis_app::{Analyst, AppError, Placing};
use visavis_client::{AskState, Change, Command, Event, Holder, MatchView, Problem, Situation};
use visavis_net::{FromLobby, Rating};
use visavis_rules::{Foul, Keep, Kind, Move, Point};
use visavis_table::Seat;

use super::{Go, Stage};
use crate::{
    boards::Motion,
    live::Live,
    look::{
        strips, theme,
        widgets::{self, Button},
    },
    preferences,
    words::{self, Explain},
};

/// How long a remark stays, in seconds.
const REMARK_TIME: f64 = 6.0;

/// Why a click did nothing, what became of an offer, or what has gone wrong.
struct Remark {
    text: String,
    /// None for trouble, which stays until the match moves on.
    until: Option<f64>,
}

#[derive(Default)]
pub struct GameScreen {
    motion: Motion,
    /// How many moves are shown while the player looks back; none for the present.
    looking_back: Option<usize>,
    /// The move, and the list's height at the time.
    moves_scrolled_to: Option<(usize, f32)>,
    keep: Keep,
    /// The keyboard's place on the board.
    cursor: Option<Point>,
    /// A point's name, while it is being typed.
    typed: String,
    /// A move that has been clicked once, by a player who confirms their moves.
    unconfirmed: Option<Move>,
    /// The foul that the player has just tried to make.
    refused_foul: Option<Foul>,
    remark: Option<Remark>,
    /// At work on a hint.
    adviser: Option<Analyst>,
    placing: Option<Placing>,
    /// Before and after a rated game.
    ratings: Option<(Rating, Rating)>,
    dialog: Option<Dialog>,
    chat_draft: String,
    fresh_link: String,
    /// Where there is room for only one of the two.
    chat_instead_of_moves: bool,
}

/// The match on the screen, and its client unless it is a replay.
#[derive(Clone, Copy)]
struct Shown<'a> {
    view: &'a MatchView,
    live: Option<&'a Live>,
}

impl<'a> Shown<'a> {
    fn send(self, command: Command) {
        self.live.iter().for_each(|live| live.send(command.clone()));
    }

    fn situation(self) -> Option<&'a Situation> {
        self.live.map(|live| &live.situation)
    }

    fn is_player(self) -> bool {
        self.live.is_some() && self.view.holder != Holder::Spectator
    }

    /// Whether leaving would interrupt a game of the player's own.
    fn is_playing(self) -> bool {
        self.is_player() && self.view.verdict.is_none()
    }

    fn is_networked(self) -> bool {
        self.live.is_some() && !self.view.is_local
    }

    /// Whoever is at the other end of the link.
    fn peer_name(self) -> &'a str {
        self.view.name(self.view.holder.seat().map_or(Seat::Zero, Seat::other)).as_str()
    }
}

impl GameScreen {
    pub fn complaint(&self) -> Option<&str> {
        self.remark.as_ref().map(|remark| remark.text.as_str())
    }

    /// Opens the question about leaving, unless there is nothing to lose or it is open already.
    pub fn ask_before_exit(&mut self, live: &Live) -> bool {
        let playing = live.situation.view.as_deref().is_some_and(|view| Shown { view, live: Some(live) }.is_playing());
        playing && self.dialog.replace(Dialog::Leave { exit: true }) != Some(Dialog::Leave { exit: true })
    }

    pub fn notice(&mut self, event: &Event, placing: Result<Option<Placing>, AppError>, time: f64) {
        match event {
            Event::Match(Change::Started, _) => {
                *self = Self {
                    chat_draft: std::mem::take(&mut self.chat_draft),
                    chat_instead_of_moves: self.chat_instead_of_moves,
                    ..Self::default()
                };
            }
            Event::Match(change @ (Change::Moved | Change::TakenBack), view) => {
                self.keep = view.game().dice().map_or(Keep::NONE, |dice| dice.kept());
                (self.refused_foul, self.unconfirmed) = (None, None);
                self.forget_hint();
                self.remark.take_if(|remark| remark.until.is_none());
                self.looking_back.take_if(|shown| *change == Change::TakenBack && *shown >= view.plies.len());
            }
            Event::Match(Change::Ended, _) => (self.cursor, self.unconfirmed, self.typed) = Default::default(),
            Event::Offer { ask, mine: true, state } if *state != AskState::Pending => {
                self.remark(words::offer_outcome(*ask, *state), time);
            }
            Event::Lobby(FromLobby::Rated { before, after, .. }) => self.ratings = Some((*before, *after)),
            Event::Lobby(FromLobby::Told { line, .. }) if !preferences::get().mute_chat => {
                self.remark(format!("{}: {}", t!("whisper-from", name = line.from.as_str()), line.text), time);
            }
            Event::Announcement(text) => {
                self.remark = Some(Remark { text: format!("{}: {text}", t!("operator")), until: None })
            }
            Event::Problem(problem) => {
                let lasting = matches!(
                    problem,
                    Problem::Mismatch(_)
                        | Problem::RefusedByPeer
                        | Problem::Store(_)
                        | Problem::Net(_)
                        | Problem::NoRoute
                        | Problem::Engine(_)
                        | Problem::Denied(_)
                );
                self.remark = Some(Remark { text: problem.explain(), until: (!lasting).then_some(time + REMARK_TIME) });
            }
            _ => {}
        }
        match placing {
            Ok(placing) => self.placing = placing.or(self.placing),
            Err(error) => self.remark = Some(Remark { text: error.explain(), until: None }),
        }
    }

    fn remark(&mut self, text: String, time: f64) {
        self.remark = Some(Remark { text, until: Some(time + REMARK_TIME) });
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        view: &MatchView,
        mut live: Option<&mut Live>,
    ) -> Option<Go> {
        let layout = Layout::new(ui.max_rect());
        if let Some(live) = live.as_mut().filter(|_| layout.second.is_some() || self.chat_instead_of_moves) {
            live.unread = 0;
        }
        let shown = Shown { view, live: live.as_deref() };
        self.remark.take_if(|remark| remark.until.is_some_and(|until| until <= stage.time));
        self.follow_hint(view, stage.time);
        self.show_board(ui, stage, layout.board, shown);

        let mut column =
            players::show(ui, stage, layout.first, shown, self.game_on_board(view), layout.second.is_some());
        let mut go = widgets::within(ui, "title", strips::take_top(&mut column, 62.0), |ui| self.show_title(ui, shown));
        if shown.is_playing() {
            self.show_actions(ui, strips::take_bottom(&mut column, theme::CONTROL_HEIGHT), shown);
        }
        self.show_study_tools(ui, stage, &mut column, shown).into_iter().for_each(|study| go = Some(study));
        let mut beside = layout.second.unwrap_or(column);
        go = self.show_notices(ui, stage, &mut beside, shown).or(go);
        match (layout.second, shown.live.filter(|_| shown.is_networked())) {
            (Some(_), Some(live)) => {
                self.show_moves(ui, column, shown);
                self.show_chat(ui, beside, live, stage.time);
            }
            (Some(_), None) => {
                self.show_moves(ui, column, shown);
                show_rules_in_brief(ui, beside, view.terms.setup.variant.kind());
            }
            (None, None) => self.show_moves(ui, beside, shown),
            (None, Some(live)) => {
                self.show_tabs(ui, strips::take_top(&mut beside, 28.0), live);
                if self.chat_instead_of_moves {
                    self.show_chat(ui, beside, live, stage.time)
                } else {
                    self.show_moves(ui, beside, shown)
                }
            }
        }
        self.take_keys(ui, shown, stage.time);
        go = go.or((shown.live.is_none() && widgets::escape_goes_back(ui)).then_some(Go::Back));
        if let Some(until) = self.remark.as_ref().and_then(|remark| remark.until) {
            stage.pace.wake_in(((until - stage.time) * 1000.0) as u32 + 20);
        }
        self.show_dialog(ui, shown).or(go)
    }

    fn show_title(&mut self, ui: &mut Ui, shown: Shown<'_>) -> Option<Go> {
        let (view, width) = (shown.view, ui.available_width());
        let mut rect = ui.allocate_exact_size(ui.available_size(), Sense::hover()).0;
        let head = rect.with_max_y(rect.top() + 28.0);
        let (go, used) = self.show_tools(ui, head, shown);
        let name = words::game_name(view.terms.setup.variant.kind());
        widgets::paint_line(
            ui,
            head.left_center(),
            Align2::LEFT_CENTER,
            &name,
            theme::strong(theme::HEADING),
            theme::text(),
            width - used,
        );
        rect.min.y = head.bottom() + 2.0;
        for line in [words::setup_details(&view.terms.setup), words::series(view)] {
            widgets::paint_line(
                ui,
                rect.min,
                Align2::LEFT_TOP,
                &line,
                theme::regular(theme::SMALL),
                theme::muted(),
                width,
            );
            rect.min += vec2(0.0, 17.0);
        }
        go
    }

    fn show_tabs(&mut self, ui: &mut Ui, rect: Rect, live: &Live) {
        let chat = if live.unread > 0 {
            Button::labeled("chat", t!("chat-unread", count = live.unread)).primary()
        } else {
            Button::new("chat")
        };
        let tabs = [(Button::new("moves"), false), (chat, true)];
        let tabs = tabs.map(|(button, is_chat)| {
            (button.height(rect.height()).selected(is_chat == self.chat_instead_of_moves), is_chat)
        });
        if let Some(is_chat) = widgets::within(ui, "tabs", rect, |ui| widgets::button_row(ui, tabs)) {
            self.chat_instead_of_moves = is_chat;
        }
    }
}

/// Stands where the chat would, in a game without one.
fn show_rules_in_brief(ui: &mut Ui, rect: Rect, kind: Kind) {
    if rect.height() > 120.0 {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::panel());
        widgets::within(ui, "brief", rect.shrink(12.0), |ui| {
            widgets::heading(ui, t!("rules"));
            ScrollArea::vertical().show(ui, |ui| widgets::body(ui, words::text(&format!("rules-{kind}"), None)));
        });
    }
}
