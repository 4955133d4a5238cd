//! What each control does.

use visavis_i18n::{Explain, t};
use visavis_protocol::ReviewLine;
use visavis_rules::{Fouls, Move, Point};
use visavis_session::{Ask, Command, Computer, LobbyCommand, MatchView, RecordName, RelayTask};
use visavis_table::{ChatText, Name, Password, TextError, Timestamp};
use visavis_view::{Cue, Premove, lobby::Deed};

use super::{App, Loading};
use crate::{
    action::{Action, Aim, Draft, Form, GameAction},
    settings::LastSetup,
};

impl App {
    pub(super) fn act(&mut self, action: Action, form: &Form<'_>, is_touch: bool, now: Timestamp) {
        // Beside a board, trouble stays until the match moves on.
        let is_at_board = self.state.situation.view.is_some();
        self.state.remark.take_if(|(remark, _)| !(remark.is_trouble && is_at_board));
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
                self.go_home(now);
            }
            Action::Retry => self.look(now),
            Action::TakeTurn => self.driver.handle_command(Command::Answer { ask: None, accept: true }, now),
            Action::Leave => self.leave(now),
            Action::Resume(name) => self.load(Loading::Resume(RecordName::from_stem(&name))),
            Action::Download(name) => {
                match self.shelf().record(&name).filter(|_| self.state.situation.view.is_some()) {
                    Some(bytes) => self.offer_file(&name, bytes),
                    None => self.load(Loading::Download(RecordName::from_stem(&name))),
                }
            }
            Action::Open(dialog) => self.state.dialog = Some(dialog),
            Action::Close => self.state.dialog = None,
            Action::Dismiss => self.state.remark = None,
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
            Action::Premoves(is_on) => {
                self.settings.refuses_premoves = !is_on;
                self.settings.save(self.shelf());
            }
            Action::MoveDots(is_on) => {
                self.settings.hides_dots = !is_on;
                self.settings.save(self.shelf());
            }
            Action::Start(draft) => self.start(draft, now),
            Action::Game(action) => {
                if let Some(view) = self.state.view().cloned()
                    && let Some(command) = self.game_command(action, &view, form, is_touch)?
                {
                    self.state.dialog.take_if(|_| matches!(command, Command::Resign | Command::Abort));
                    self.driver.handle_command(command, now);
                }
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

    /// None for an empty one. A line that is refused stays in its field.
    fn take_line(&mut self, form: &Form<'_>) -> Result<Option<ChatText>, String> {
        match form.get("text").parse() {
            Ok(text) => {
                self.state.lines_sent += 1;
                Ok(Some(text))
            }
            Err(TextError::Empty) => Ok(None),
            Err(error) => Err(error.explain(self.words())),
        }
    }

    fn start(&mut self, Draft { aim, setup }: Draft, now: Timestamp) {
        self.state.dialog = None;
        let level = if let Aim::Computer(level) = aim { Some(level) } else { None };
        self.settings.setups.insert(aim.word().to_owned(), LastSetup::new(setup, level));
        self.settings.save(self.shelf());
        let setup = if setup.rated { setup.rated() } else { setup };
        let command = match aim {
            Aim::Computer(level) if self.state.situation.computer.is_some() => {
                let Ok(name) = t!(self.words(), "computer-name", level = level).parse() else { return };
                Command::NextAgainst(setup, Computer::Level(level), name)
            }
            Aim::Computer(level) => return self.play_computer(setup, level, now),
            Aim::Lobby(aim) => return self.do_deed(Deed::Chosen(aim, setup), "", now),
            Aim::Invite => Command::Lobby(LobbyCommand::Go(RelayTask::Host(setup))),
            Aim::Propose => Command::Offer(Ask::Next(setup)),
        };
        self.driver.handle_command(command, now);
    }

    fn game_command(
        &mut self,
        action: GameAction,
        view: &MatchView,
        form: &Form<'_>,
        is_touch: bool,
    ) -> Result<Option<Command>, String> {
        let game = &mut self.state.game;
        let review = &self.state.situation.review;
        Ok(Some(match action {
            GameAction::Place(point) if review.mine => {
                let tried = [&review.line.tried[..], &[Move::Place(point)]].concat();
                Command::Review(Some(ReviewLine { played: review.line.played, tried }))
            }
            GameAction::LookAt(played) if review.mine => {
                Command::Review(Some(ReviewLine { played, tried: Vec::new() }))
            }
            GameAction::Follow(follows) => Command::Review(follows.then(|| review.line.clone())),
            GameAction::Place(point) => return self.place(point, view, is_touch),
            GameAction::Play(mv) => Command::Play(mv),
            GameAction::Cursor(point) => {
                game.cursor = Some(point);
                return Ok(None);
            }
            GameAction::ToggleDie(die) => {
                game.keep = game.keep.toggled(usize::from(die % 5));
                return Ok(None);
            }
            GameAction::LookAt(plies) => {
                game.looking_back = Some(plies as usize).filter(|plies| *plies < view.plies.len());
                game.ended = None;
                game.refused_foul = None;
                return Ok(None);
            }
            GameAction::PlaceStones(is_placing) => {
                game.is_placing = is_placing;
                return Ok(None);
            }
            GameAction::ShowBoard => {
                game.ended = None;
                return Ok(None);
            }
            GameAction::Offer(ask) => Command::Offer(ask),
            GameAction::Answer(ask, accept) => Command::Answer { ask: Some(ask), accept },
            GameAction::Withdraw(ask) => Command::Withdraw(Some(ask)),
            GameAction::Resign => Command::Resign,
            GameAction::Abort => Command::Abort,
            GameAction::ClaimWin => Command::ClaimWin,
            GameAction::OpenGallery(open) => Command::OpenGallery(open),
            GameAction::Say => return Ok(self.take_line(form)?.map(Command::Say)),
        }))
    }

    /// The session judges the move, and its refusal says why nothing happened.
    fn place(&mut self, point: Point, view: &MatchView, is_touch: bool) -> Result<Option<Command>, String> {
        if self.state.replay.is_some() {
            return Err(t!(self.words(), "replay-only"));
        }
        let state = &mut self.state.game;
        state.cursor = Some(point);
        state.refused_foul = None;
        if state.looking_back.take().is_some() {
            return Err(t!(self.words(), "back-at-present"));
        }
        if state.ended.take().is_some() {
            return Ok(None);
        }
        if Premove::is_possible(view) && !self.settings.refuses_premoves {
            // A finger aims first here too, or a slip would become a move.
            let is_aiming = is_touch && view.game().five().is_some() && state.premove.point() != Some(point);
            state.aimed = (is_aiming && state.aimed != Some(point)).then_some(point);
            if state.aimed.is_none() {
                state.premove.set(point, view);
            }
            return Ok(None);
        }
        if let Some(five) = view.game().five().filter(|_| view.my_turn()) {
            if is_touch && state.aimed.replace(point) != Some(point) {
                return Ok(None);
            }
            let is_blocked = view.game().variant().fouls() == Some(Fouls::Blocked);
            if is_blocked && five.forbidden().iter().any(|(forbidden, _)| *forbidden == point) {
                state.refused_foul = five.foul_at(point);
            }
        }
        state.aimed = None;
        Ok(Some(Command::Play(Move::Place(point))))
    }
}
