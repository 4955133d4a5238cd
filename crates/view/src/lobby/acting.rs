//! What each deed does, and asking the relay for what is on the screen.

use visavis_i18n::{Explain, t};
use visavis_protocol::{
    Moderation, PastFilter, Penalty, Query, System, ToLobby, TournamentState, TournamentTerms, Wish,
};
use visavis_rules::Kind;
use visavis_session::{Command, LobbyCommand};
use visavis_table::{Setup, TextError, TimeControl};

use crate::lobby::{
    Aim, Asked, Context, Deed, Handover, Panels,
    block::is_untouched,
    deed::{Dialog, Filter, Tab, TournamentView},
};

impl Panels {
    /// `typed` is the text of the control's field, if it has one.
    pub fn act(&mut self, deed: Deed, typed: &str, cx: Context<'_>) -> Option<Handover> {
        self.remark = None;
        match deed {
            Deed::Request(request) => self.send(request),
            Deed::ComeBack => self.send(Command::Lobby(LobbyCommand::ComeBack)),
            Deed::Return(id) => self.send(Command::Lobby(LobbyCommand::Return(Some(id)))),
            Deed::Replay(id, save) => self.send(Command::Lobby(LobbyCommand::Replay { id, save })),
            Deed::Export(number) => self.send(Command::Lobby(LobbyCommand::Export(number))),
            Deed::Practice(setup, level) => {
                let name = t!(cx.words, "computer-name", level = level).parse().ok()?;
                self.send(Command::Lobby(LobbyCommand::Practice(setup, level, name)));
            }
            Deed::Choose(aim, setup) => {
                self.dialog = None;
                return Some(Handover::Choose(aim, setup));
            }
            Deed::Chosen(aim, setup) => self.take_choice(aim, setup, cx),
            Deed::Show(tab) => {
                if cx.situation.view.is_some() {
                    self.send(Command::Lobby(LobbyCommand::ComeBack));
                }
                self.filter.player = None;
                self.show(tab);
            }
            Deed::Filter(filter) => {
                if filter.player.is_some() {
                    self.tab = Tab::History;
                }
                (self.filter, self.filtered_at, self.dialog) = (filter, cx.now, None);
            }
            Deed::PeoplePage(page) => self.people_page = page,
            Deed::SeeksPage(page) => self.seeks_page = page,
            Deed::Open(dialog) => self.open(dialog),
            Deed::Close => self.dialog = None,
            Deed::Dismiss => {}
            Deed::Acknowledge(number) => self.acknowledged = Some(number),
            Deed::Create(terms, start) => {
                self.last_tournament = Some(terms);
                self.send(ToLobby::Create(TournamentTerms {
                    starts_in: start.map(|start| start.since(cx.now)),
                    ..terms
                }));
            }
            Deed::WhisperTo(name) => {
                self.commands
                    .extend(self.chat.mark_read(|line| line.author == name && name.is_some()).map(Command::from));
                self.chat.whisper_to = name;
                self.dialog = cx.situation.view.is_some().then_some(Dialog::Chat);
            }
            Deed::Read(stamp) => {
                self.commands.extend(self.chat.mark_read(|line| line.stamp == stamp).map(Command::from))
            }
            Deed::Say if typed.trim().is_empty() => {}
            Deed::Say | Deed::Penalize(_) | Deed::Announce | Deed::Welcome | Deed::Pardon => {
                match self.read_form(deed, typed) {
                    Ok(command) => {
                        self.forms_sent += 1;
                        self.send(command);
                    }
                    Err(error) => self.complain(error.explain(cx.words)),
                }
            }
            Deed::Link(address) => return Some(Handover::Link(address)),
            Deed::Account => {
                self.dialog = None;
                return Some(Handover::Account);
            }
            Deed::AskToLeave if cx.lobby.seat.is_some() || is_in_tournament(cx) => self.dialog = Some(Dialog::Leave),
            Deed::AskToLeave | Deed::Leave => return Some(Handover::Leave),
        }
        None
    }

    /// What to send to the client. Call it until it gives none, after events and after deeds.
    pub fn poll_command(&mut self, cx: Context<'_>) -> Option<Command> {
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

    fn take_choice(&mut self, aim: Aim, setup: Setup, cx: Context<'_>) {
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
                self.dialog = Some(Dialog::NewTournament(TournamentTerms { setup, ..last }, None));
            }
        }
    }

    fn read_form(&self, deed: Deed, typed: &str) -> Result<Command, TextError> {
        let moderation = match deed {
            Deed::Penalize(sanction) => {
                let penalty = Penalty { minutes: sanction.minutes, reason: typed.parse()? };
                if sanction.is_ban {
                    Moderation::Ban(sanction.name, penalty)
                } else {
                    Moderation::Mute(sanction.name, penalty)
                }
            }
            Deed::Announce => Moderation::Announce(typed.parse()?),
            Deed::Welcome if typed.trim().is_empty() => Moderation::Welcome(None),
            Deed::Welcome => Moderation::Welcome(Some(typed.parse()?)),
            Deed::Pardon => Moderation::Pardon(typed.parse()?),
            _ => match self.chat.whisper_to.clone() {
                Some(name) => return Ok(ToLobby::Tell(name, typed.parse()?).into()),
                None => return Ok(ToLobby::Say(typed.parse()?).into()),
            },
        };
        Ok(ToLobby::Moderate(moderation).into())
    }

    /// Until one is chosen, a game in which the player has a rating.
    pub(super) fn ranked_game(&self, cx: Context<'_>) -> Kind {
        let played = cx.lobby.me.ratings.iter().find(|(_, rating)| !is_untouched(*rating)).map(|(game, _)| *game);
        self.filter.game.or(played).unwrap_or(Kind::Gomoku)
    }

    fn wanted(&self, cx: Context<'_>) -> Asked {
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
            Tab::Tournaments | Tab::Moderation => {}
        }
        let page = if self.tab == Tab::Tournaments { page } else { 0 };
        wanted.follows.extend([Query::Seeks { page: self.seeks_page }, Query::Tournaments { page }]);
        wanted
    }
}

pub(super) fn is_in_tournament(cx: Context<'_>) -> bool {
    cx.lobby.tournaments.iter().any(|(card, plays)| *plays && card.state == TournamentState::Running)
}
