//! What each control does.

use visavis_analysis::learn::LearnAction;
use visavis_i18n::{Explain, t};
use visavis_session::{Ask, Command, Computer, LobbyCommand, RelayTask};
use visavis_table::{Name, Password, TextError, Timestamp};
use visavis_view::{Cue, Persona, game::GameAction, lobby::LobbyAction};

use super::{
    App,
    address::{Place, Screen},
    records::{GAMES_A_PAGE, Reading},
};
use crate::{
    action::{Action, Aim, Draft, Form},
    settings::LastSetup,
};

impl App {
    pub(super) fn act(&mut self, action: Action, form: &Form<'_>, is_touch: bool, now: Timestamp) {
        // Beside a board, trouble stays until the match moves on.
        let remarks = &mut self.state.game.remarks;
        if self.state.situation.view.is_some() {
            remarks.clear_passing()
        } else {
            remarks.clear()
        }
        self.state.may_watch_instead = false;
        if let Err(refusal) = self.try_action(action, form, is_touch, now) {
            self.state.say(refusal, now);
        }
    }

    /// Fails with what is wrong with the form.
    fn try_action(&mut self, action: Action, form: &Form<'_>, is_touch: bool, now: Timestamp) -> Result<(), String> {
        match action {
            Action::Accept(purpose) => {
                self.take_name(form)?;
                self.accept(purpose, now);
            }
            Action::Enter => {
                self.take_name(form)?;
                // The address may name a tab or a past game, but no game that has just been stopped.
                self.arrive(Place { screen: Screen::Home, ..self.place() }, now);
            }
            Action::Retry => self.look(now),
            Action::Leave if self.is_learning() && self.state.study.as_deref() != Some("") => {
                self.learn(LearnAction::Back, now)
            }
            Action::Learn(action) => self.learn(action, now),
            Action::Game(action) if self.is_learning() => self.learn_at_board(action, is_touch, now),
            Action::Leave => self.ask_to_leave(now),
            Action::LeaveLine => self.leave(now),
            Action::WatchInstead => self.watch_instead(now),
            Action::Reenter => self.reenter(now),
            Action::GetAccount => {
                self.take_name(form)?;
                self.get_account(now);
            }
            Action::MyGames => self.state.games_listed = Some(GAMES_A_PAGE),
            Action::MoreGames => self.state.games_listed = self.state.games_listed.map(|count| count + GAMES_A_PAGE),
            Action::Resume(name) => self.read(&name, Reading::Resume),
            Action::Replay(name) => self.look_back_at(name),
            Action::Review(name) => {
                self.look_back_at(name);
                self.wants_study = true;
            }
            Action::Study(action) => self.act_in_study(action),
            Action::Download(name) => self.download(&name),
            Action::Delete(name) => self.delete(&name),
            Action::Toggle(panel) => self.state.toggle(panel),
            Action::Open(dialog) => self.state.dialog = Some(dialog),
            Action::Close => self.state.dialog = None,
            Action::Dismiss => self.state.game.remarks.clear(),
            Action::ClubPassword => {
                let password = self.password(form.get("password"))?;
                self.driver.handle_command(Command::Password(password), now);
            }
            Action::Language(tag) => {
                self.settings.language = tag;
                self.settings.save(self.shelf());
            }
            Action::Theme(theme) => {
                self.settings.theme = theme;
                self.settings.save(self.shelf());
            }
            Action::Mute(is_muted) => {
                self.settings.is_muted = is_muted;
                self.settings.save(self.shelf());
                self.play(Cue::Stone);
            }
            Action::Look(look) => {
                self.settings.look = look;
                self.settings.save(self.shelf());
            }
            Action::MuteChat(is_muted) => {
                self.settings.mutes_chat = is_muted;
                self.settings.save(self.shelf());
            }
            Action::Premoves(is_on) => {
                self.settings.refuses_premoves = !is_on;
                self.settings.save(self.shelf());
            }
            Action::MoveDots(is_on) => {
                self.settings.hides_dots = !is_on;
                self.settings.save(self.shelf());
            }
            Action::Start(draft) => self.start(draft, now),
            Action::Game(GameAction::Abort) if self.state.view().is_none() => {
                self.driver.handle_command(Command::Abort, now)
            }
            Action::Game(action) if self.act_on_study_board(action) => {}
            Action::Game(action) => self.act_at_board(action, is_touch, now),
            Action::Cursor(point) => self.state.cursor = Some(point),
            Action::Say => {
                self.change_game(now, |model, cx| model.say(form.get("text"), cx));
            }
            Action::Lobby(action) => self.act_in_lobby(action, form, now)?,
        }
        Ok(())
    }

    pub(super) fn name(&self, form: &Form<'_>) -> Result<Name, String> {
        form.get("name").parse().map_err(|error: TextError| error.explain(self.words()))
    }

    fn take_name(&mut self, form: &Form<'_>) -> Result<(), String> {
        self.settings.name = Some(self.name(form)?);
        self.settings.save(self.shelf());
        Ok(())
    }

    pub(super) fn password(&self, text: &str) -> Result<Password, String> {
        let words = self.words();
        text.parse().map_err(|error: TextError| {
            if error == TextError::Empty { t!(words, "account-no-password") } else { error.explain(words) }
        })
    }

    fn start(&mut self, Draft { aim, setup }: Draft, now: Timestamp) {
        self.state.dialog = None;
        let level = if let Aim::Computer(level) = aim { Some(level) } else { None };
        self.settings.setups.insert(aim.word().to_owned(), LastSetup::new(setup, level));
        self.settings.save(self.shelf());
        let setup = if setup.rated { setup.rated() } else { setup };
        let command = match aim {
            Aim::Computer(level) if self.state.situation.computer.is_some() => {
                let Some(name) = Persona::at(level).player_name(self.words()) else { return };
                Command::NextAgainst(setup, Computer::Level(level), name)
            }
            Aim::Computer(level) => return self.play_computer(setup, level, now),
            Aim::Lobby(aim) => return self.act_on_lobby(LobbyAction::Chosen(aim, setup), "", now),
            Aim::Invite => Command::Lobby(LobbyCommand::Go(RelayTask::Host(setup))),
            Aim::Propose => Command::Offer(Ask::Next(setup)),
        };
        self.driver.handle_command(command, now);
    }
}
