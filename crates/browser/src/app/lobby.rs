//! What the lobby's controls do, and the games that it hands out.

use visavis_i18n::{Explain, Words, t};
use visavis_protocol::{Purpose, RoomCode, ToLobby};
use visavis_session::{Command, Event, LobbyCommand, RecordName, RelayTask, Situation};
use visavis_table::Timestamp;
use visavis_view::lobby::{LobbyAction, LobbyContext, LobbyExit};

use super::App;
use crate::{
    Effect, LocalTime,
    action::{AccountForm, Aim, Dialog, Draft, Form, LobbyInput},
    screens::{account_dialog, setup_dialog},
};

pub(crate) fn context(
    situation: &Situation,
    words: Words,
    local_time: LocalTime,
    now: Timestamp,
) -> Option<LobbyContext<'_>> {
    Some(LobbyContext { words, situation, lobby: situation.lobby.as_ref()?, now, local_time, mutes_chat: false })
}

impl App {
    pub(super) fn act_in_lobby(&mut self, action: LobbyInput, form: &Form<'_>, now: Timestamp) -> Result<(), String> {
        match action {
            LobbyInput::Act(action) => self.act_on_lobby(action, form.get("text"), now),
            LobbyInput::Account(kind) => {
                let request = self.account_request(kind, form)?;
                self.state.lobby.submit(request);
            }
            LobbyInput::Room(purpose) => {
                let code = form.get("code").parse::<RoomCode>().map_err(|error| error.explain(self.words()))?;
                let task = if purpose == Purpose::Join { RelayTask::Join(code) } else { RelayTask::Watch(code) };
                self.state.room_code = Some(code);
                self.driver.handle_command(Command::Lobby(LobbyCommand::Go(task)), now);
            }
        }
        Ok(())
    }

    pub(super) fn act_on_lobby(&mut self, action: LobbyAction, typed: &str, now: Timestamp) {
        let Some(cx) = context(&self.state.situation, self.words(), self.local_time, now) else { return };
        if matches!(action, LobbyAction::WhisperTo(Some(_))) {
            self.focus = Some(if cx.situation.view.is_some() { "lobby-chat-field" } else { "chat-field" });
        }
        self.state.dialog = match self.state.lobby.act(action, typed, cx) {
            Some(LobbyExit::Choose(aim, Some(setup))) => Some(Dialog::Setup(Draft { aim: Aim::Lobby(aim), setup })),
            Some(LobbyExit::Choose(aim, None)) => Some(setup_dialog(&self.settings, Aim::Lobby(aim))),
            Some(LobbyExit::Account) => Some(account_dialog(&cx.lobby.me)),
            // Links are the browser's own, and the lobby is left by closing the tab.
            Some(LobbyExit::Link(_) | LobbyExit::Leave) | None => return,
        };
    }

    /// Tells whether there was anything.
    pub(super) fn send_lobby_commands(&mut self, now: Timestamp) -> bool {
        let Some(cx) = context(&self.state.situation, self.words(), self.local_time, now) else { return false };
        let mut has_sent = false;
        while let Some(command) = self.state.lobby.poll_command(cx) {
            self.driver.handle_command(command, now);
            has_sent = true;
        }
        has_sent
    }

    pub(super) fn offer_saved_games(&mut self, event: &Event) {
        match event {
            Event::Replay(view) => {
                let name = view.record.as_ref().and_then(|path| path.to_str());
                if let Some((name, bytes)) = name.and_then(|name| Some((name, self.shelf().record(name)?))) {
                    self.offer_file(name, bytes);
                }
            }
            Event::Exported(number, records) => match self.archive(records.iter().map(|(name, _)| name)) {
                Ok(bytes) => {
                    self.effects.push_back(Effect::Download { name: format!("tournament-{number}.tar"), bytes })
                }
                Err(error) => self.state.warn(t!(self.words(), "page-not-saved", cause = error.to_string())),
            },
            _ => {}
        }
    }

    fn archive<'a>(&self, names: impl Iterator<Item = &'a RecordName>) -> std::io::Result<Vec<u8>> {
        let mut archive = tar::Builder::new(Vec::new());
        for name in names {
            let bytes = self.shelf().record(name.as_str()).unwrap_or_default();
            let mut header = tar::Header::new_ustar();
            header.set_size(bytes.len() as u64);
            header.set_mode(0o644);
            archive.append_data(&mut header, format!("{}.visavis", name.as_str()), &bytes[..])?;
        }
        archive.into_inner()
    }

    fn account_request(&self, kind: AccountForm, form: &Form<'_>) -> Result<ToLobby, String> {
        let new = || {
            if form.get("new") != form.get("repeat") {
                return Err(t!(self.words(), "account-mismatch"));
            }
            self.password(form.get("new"))
        };
        Ok(match kind {
            AccountForm::Rename => ToLobby::Rename(self.name(form)?),
            AccountForm::Register => ToLobby::Register(self.name(form)?, new()?),
            AccountForm::LogIn => ToLobby::LogIn(self.name(form)?, self.password(form.get("password"))?),
            AccountForm::ChangePassword => {
                ToLobby::ChangePassword { old: self.password(form.get("password"))?, new: new()? }
            }
        })
    }
}
