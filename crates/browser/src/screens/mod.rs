//! The screens, as HTML. `maud` escapes every text, and the styles in assets/page give the look.
//!
//! An element keeps its place from one frame to the next by its `id`, so that focus, typing and motion go on.

mod account;
mod blocks;
pub(crate) mod board;
mod dialogs;
pub(crate) mod dice;
mod entrance;
mod game;
mod lobby;
mod moves;
mod my_games;
mod notices;
mod offers;
mod overlay;
mod result;
mod rules;
mod setup;
mod show;
mod waiting;
pub(crate) mod widgets;

pub(crate) use account::dialog as account_dialog;
pub(crate) use entrance::UNFINISHED_SHOWN;
use maud::html;
pub use overlay::{OverlayOptions, draw_overlay};
pub(crate) use setup::dialog as setup_dialog;
use visavis_i18n::Words;
use visavis_table::Timestamp;
use visavis_view::{game::GameContext, lobby::LobbyContext};

use crate::{Frame, LocalTime, settings::PageSettings, state::State, store::Shelf};

/// What a screen is drawn from.
pub(crate) struct Ui<'a> {
    pub words: Words,
    pub state: &'a State,
    pub lobby: Option<LobbyContext<'a>>,
    /// None away from a board.
    pub game: Option<GameContext<'a>>,
    pub settings: &'a PageSettings,
    pub shelf: &'a Shelf,
    pub is_relay: bool,
    pub is_outdated: bool,
    /// Whether anything is being called, played or read.
    pub is_active: bool,
    /// Another tab or device has the lobby.
    pub is_parked: bool,
    /// Whether the player has set out for no more than the first screen or the lobby.
    pub is_at_home: bool,
    pub has_storage: bool,
    pub is_storage_kept: bool,
    pub local_time: LocalTime,
    pub now: Timestamp,
}

pub(crate) fn draw(ui: &Ui<'_>) -> Frame {
    let situation = &ui.state.situation;
    let is_waiting = ui.state.is_waiting();
    let screen = match (ui.game, ui.lobby, &ui.state.doorstep) {
        _ if ui.is_outdated => entrance::outdated(ui),
        _ if ui.is_parked => entrance::parked(ui),
        _ if let Some(study) = ui.state.study.as_ref().filter(|_| ui.game.is_some() || ui.state.learning.is_some()) => {
            game::study(ui, study)
        }
        (Some(cx), ..) => game::draw(ui, cx),
        _ if situation.password_wanted => entrance::club_password(ui),
        _ if let Some(count) = ui.state.games_listed => my_games::draw(ui, count),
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
