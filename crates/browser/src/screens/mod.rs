//! The screens, as HTML. `maud` escapes every text, and the styles in assets/page give the look.
//!
//! An element keeps its place from one frame to the next by its `id`, so that focus, typing and motion go on.

mod account;
mod blocks;
mod board;
mod dialogs;
mod dice;
mod entrance;
mod game;
mod lobby;
mod moves;
mod notices;
mod offers;
mod overlay;
mod result;
mod rules;
mod setup;
mod waiting;
mod widgets;

pub(crate) use account::dialog as account_dialog;
use maud::html;
pub use overlay::draw_overlay;
pub(crate) use setup::dialog as setup_dialog;
use visavis_i18n::Words;
use visavis_session::BoardPurpose;
use visavis_table::Timestamp;
use visavis_view::{
    game::{FrontEnd, GameContext},
    lobby::LobbyContext,
};

use crate::{Frame, settings::PageSettings, state::State, store::Shelf};

/// What a screen is drawn from.
pub(crate) struct Ui<'a> {
    pub words: Words,
    pub state: &'a State,
    pub lobby: Option<LobbyContext<'a>>,
    /// None away from a board.
    pub game: Option<GameContext<'a>>,
    pub front_end: FrontEnd,
    pub settings: &'a PageSettings,
    pub shelf: &'a Shelf,
    pub is_relay: bool,
    pub is_outdated: bool,
    /// Whether anything is being called, played or read.
    pub is_active: bool,
    pub has_storage: bool,
    pub now: Timestamp,
}

pub(crate) fn draw(ui: &Ui<'_>) -> Frame {
    let situation = &ui.state.situation;
    let is_waiting = situation.countdown.is_some()
        || situation.queued.is_some()
        || situation.is_host_away
        || situation.lobby.as_ref().is_some_and(|lobby| matches!(lobby.board_visit, Some(BoardPurpose::Hosting(_))));
    let screen = match (ui.game, ui.lobby, &ui.state.doorstep) {
        _ if ui.is_outdated => entrance::outdated(ui),
        (Some(cx), ..) => game::draw(ui, cx),
        _ if situation.password_wanted => entrance::club_password(ui),
        (None, Some(lobby), _) if !is_waiting => lobby::draw(ui, lobby),
        (None, None, Some(doorstep)) if !is_waiting => entrance::doorstep(ui, doorstep),
        _ if ui.is_active => waiting::draw(ui),
        _ => entrance::home(ui),
    };
    Frame {
        html: html! { (screen) (dialogs::draw(ui)) }.into_string(),
        title: visavis_view::title(situation, ui.words),
        language: ui.words.language(),
        theme: ui.settings.theme.word(),
    }
}
