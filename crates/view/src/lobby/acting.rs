//! What each action does, and asking the relay for what is on the screen.

use crate::Persona;
use visavis_i18n::Explain;
use visavis_protocol::{Moderation, PastFilter, Penalty, Query, System, ToLobby, TournamentTerms, Wish};
use visavis_rules::Kind;
use visavis_session::{Command, LobbyCommand};
use visavis_table::{Name, Setup, TextError, TimeControl};

use crate::lobby::{
    Aim, Asked, InFlight, LobbyAction, LobbyContext, LobbyExit, LobbyModel,
    action::{Dialog, Filter, Tab, TournamentView},
    block::is_untouched,
    dialogs::with_fitting_tie_break,
};

impl LobbyModel {
    /// `typed` is the text of the control's field, if it has one.
    pub fn act(&mut self, action: LobbyAction, typed: &str, cx: LobbyContext<'_>) -> Option<LobbyExit> {
        self.remark = None;
        match action {
            LobbyAction::Request(request) => self.send(request),
            LobbyAction::ComeBack => self.send(Command::Lobby(LobbyCommand::ComeBack)),
            LobbyAction::Return(id) => self.send(Command::Lobby(LobbyCommand::Return(Some(id)))),
            LobbyAction::Replay(id, save) => self.send(Command::Lobby(LobbyCommand::Replay { id, save })),
            LobbyAction::Export(number) => self.send(Command::Lobby(LobbyCommand::Export(number))),
            LobbyAction::Practice(setup, level) => {
                let name = Persona::at(level).player_name(cx.words)?;
                self.send(Command::Lobby(LobbyCommand::Practice(setup, level, name)));
            }
            LobbyAction::Choose(aim, setup) => {
                self.dialog = None;
                return Some(LobbyExit::Choose(aim, setup));
            }
            LobbyAction::Chosen(aim, setup) => self.take_choice(aim, setup, cx),
            LobbyAction::Show(tab) => {
                if cx.situation.view.is_some() {
                    self.send(Command::Lobby(LobbyCommand::ComeBack));
                }
                self.filter.player = None;
                self.show(tab);
            }
            LobbyAction::Filter(filter) => {
                if filter.player.is_some() {
                    self.tab = Tab::History;
                }
                (self.filter, self.filtered_at, self.dialog) = (filter, cx.now, None);
            }
            LobbyAction::PeoplePage(page) => self.people_page = page,
            LobbyAction::SeeksPage(page) => self.seeks_page = page,
            LobbyAction::Open(dialog) => self.open(dialog),
            LobbyAction::Close => self.dialog = None,
            LobbyAction::Dismiss => {}
            LobbyAction::Acknowledge(number) => self.acknowledged = Some(number),
            LobbyAction::ResultSeen(id) => {
                self.results_seen.push(id);
                self.send(ToLobby::ResultSeen(id));
            }
            LobbyAction::Create(terms, start) => {
                let title = if typed.trim().is_empty() { Ok(None) } else { typed.parse().map(Some) };
                match title {
                    Ok(title) => {
                        self.last_tournament = Some(terms);
                        let starts_in = start.map(|start| start.since(cx.now));
                        self.submit(ToLobby::Create(TournamentTerms { starts_in, ..terms }, title));
                    }
                    Err(error) => self.complain(TextError::explain(&error, cx.words)),
                }
            }
            LobbyAction::WhisperTo(name) => {
                self.commands
                    .extend(self.chat.mark_read(|line| line.author == name && name.is_some()).map(Command::from));
                self.chat.whisper_to = name;
                self.dialog = cx.situation.view.is_some().then_some(Dialog::Chat);
            }
            LobbyAction::Read(stamp) => {
                self.commands.extend(self.chat.mark_read(|line| line.stamp == stamp).map(Command::from))
            }
            LobbyAction::Say if typed.trim().is_empty() => {}
            LobbyAction::Say | LobbyAction::Penalize(_) | LobbyAction::Announce | LobbyAction::Welcome => {
                match self.read_form(action, typed) {
                    Ok(_) if self.awaits_answer() => {}
                    Ok(command) => {
                        self.in_flight = Some(InFlight::Typed);
                        self.send(command);
                    }
                    Err(error) => self.complain(error.explain(cx.words)),
                }
            }
            LobbyAction::FindPlayer => match typed.parse() {
                Ok(name) => self.find_player(name),
                Err(error) => self.complain(TextError::explain(&error, cx.words)),
            },
            LobbyAction::Link(address) => return Some(LobbyExit::Link(address)),
            LobbyAction::Account => {
                self.dialog = None;
                return Some(LobbyExit::Account);
            }
            LobbyAction::AskToLeave if cx.lobby.seat.is_some() || cx.lobby.is_in_tournament() => {
                self.dialog = Some(Dialog::Leave)
            }
            LobbyAction::AskToLeave | LobbyAction::Leave => return Some(LobbyExit::Leave),
        }
        None
    }

    /// What to send to the client. Call it until it gives none, after events and after deeds.
    pub fn poll_command(&mut self, cx: LobbyContext<'_>) -> Option<Command> {
        if self.commands.is_empty() && cx.lobby.linked {
            let wanted = self.wanted(cx);
            if wanted.follows != self.asked.follows {
                self.send(ToLobby::Follow(wanted.follows.clone()));
            }
            if wanted.once != self.asked.once {
                self.commands.extend(wanted.once.clone());
            }
            self.asked = wanted;
        }
        self.commands.pop_front()
    }

    fn send(&mut self, command: impl Into<Command>) {
        self.commands.push_back(command.into());
    }

    fn open(&mut self, dialog: Dialog) {
        match &dialog {
            Dialog::Player(name, _) => self.send(ToLobby::List(Query::Profile(name.clone()))),
            Dialog::Chat => self.commands.extend(self.chat.mark_read(|_| true).map(Command::from)),
            _ => {}
        }
        self.dialog = Some(dialog);
    }

    /// A guest who has not played has no profile, so the lobby's list is looked at first.
    fn find_player(&mut self, name: Name) {
        let mut present = self.lists.people.iter().flat_map(|page| &page.items);
        match present.find(|person| person.name.folded() == name.folded()).cloned() {
            Some(person) => {
                self.forms_sent += 1;
                self.open(Dialog::Player(person.name.clone(), Some(person)));
            }
            None => self.send(ToLobby::List(Query::Profile(name))),
        }
    }

    fn take_choice(&mut self, aim: Aim, setup: Setup, cx: LobbyContext<'_>) {
        match aim {
            Aim::Seek => {
                let wishes = &cx.lobby.wishes;
                let any_clock = wishes.iter().any(|wish| wish.any_clock);
                self.send(ToLobby::Seek(wishes.iter().copied().chain([Wish { setup, any_clock }]).collect()));
            }
            Aim::Table => self.send(ToLobby::Open(setup)),
            Aim::Challenge(name) => self.send(ToLobby::Challenge(name, setup)),
            Aim::Tournament => {
                let last = self.last_tournament.unwrap_or(TournamentTerms::new(System::Swiss, setup));
                self.dialog =
                    Some(Dialog::NewTournament(with_fitting_tie_break(TournamentTerms { setup, ..last }), None));
            }
        }
    }

    fn read_form(&self, action: LobbyAction, typed: &str) -> Result<Command, TextError> {
        let moderation = match action {
            LobbyAction::Penalize(sanction) => {
                let penalty = Penalty { minutes: sanction.minutes, reason: typed.parse()? };
                if sanction.is_ban {
                    Moderation::Ban(sanction.name, penalty)
                } else {
                    Moderation::Mute(sanction.name, penalty)
                }
            }
            LobbyAction::Announce => Moderation::Announce(typed.parse()?),
            LobbyAction::Welcome if typed.trim().is_empty() => Moderation::Welcome(None),
            LobbyAction::Welcome => Moderation::Welcome(Some(typed.parse()?)),
            _ => match self.chat.whisper_to.clone() {
                Some(name) => return Ok(ToLobby::Tell(name, typed.parse()?).into()),
                None => return Ok(ToLobby::Say(typed.parse()?).into()),
            },
        };
        Ok(ToLobby::Moderate(moderation).into())
    }

    /// Until one is chosen, a game in which the player has a rating.
    pub(super) fn ranked_game(&self, cx: LobbyContext<'_>) -> Kind {
        let played = cx.lobby.me.ratings.iter().find(|(_, rating)| !is_untouched(*rating)).map(|(game, _)| *game);
        self.filter.game.or(played).unwrap_or(Kind::Gomoku)
    }

    fn wanted(&self, cx: LobbyContext<'_>) -> Asked {
        let Filter { game, ref player, days, page } = self.filter;
        let mut wanted =
            Asked { follows: vec![Query::People { only_free: false, page: self.people_page }], ..Asked::default() };
        match self.tab {
            Tab::Games => wanted.follows.push(Query::Tables { game, page }),
            Tab::Tournament(number, TournamentView::Boards(round)) => {
                wanted.follows.push(Query::Boards { number, round, page })
            }
            Tab::Tournament(number, _) => wanted.follows.push(Query::Standings { number, page }),
            Tab::Ranking => {
                wanted.once = Some(ToLobby::List(Query::Ranking { game: self.ranked_game(cx), page }).into())
            }
            Tab::History => {
                let since =
                    days.map(|days| self.filtered_at.0.saturating_sub(u64::from(days) * u64::from(TimeControl::LIMIT)));
                let filter = PastFilter { player: player.clone(), game, since, before: None };
                wanted.once = Some(ToLobby::List(Query::History { filter, page }).into());
            }
            Tab::Mine => wanted.once = Some(ToLobby::List(Query::Games).into()),
            Tab::Moderation => wanted.follows.push(Query::Penalties { page }),
            Tab::Tournaments => {}
        }
        let page = if self.tab == Tab::Tournaments { page } else { 0 };
        wanted.follows.extend([Query::Seeks { page: self.seeks_page }, Query::Tournaments { page }]);
        wanted
    }
}
