//! The lines that are typed in a lobby, and the lists that their numbers refer to.

use visavis_protocol::{List, LobbyRefusal, Query, TableNumber, ToLobby};
use visavis_rules::Kind;
use visavis_session::{BoardPurpose, Command, LobbyCommand, LobbySituation, Problem, RelayTask};
use visavis_table::{Name, Seat, Timestamp};

use super::{Access, Console, Question, lobby_input, number, numbered};
use crate::{
    Input, InputError, MatchArgs,
    lobby_lists::draw_list,
    lobby_options::{read_past_filter, read_practice, read_wishes},
};

impl Console {
    /// None for a line that is about the game.
    pub(super) fn read_in_lobby(
        &mut self,
        word: &str,
        rest: &str,
        lobby: &LobbySituation,
        now: Timestamp,
    ) -> Result<Option<Input>, InputError> {
        let setup = || MatchArgs::read(rest, Seat::Zero);
        let name = || rest.trim_matches('"').parse::<Name>().map_err(InputError::Name);
        let name_or_own =
            || if rest.is_empty() { Ok(lobby.me.wanted.as_ref().unwrap_or(&lobby.me.name).clone()) } else { name() };
        let table = || number(rest, "a table's number; type tables to see them").map(TableNumber);
        let game = || (!rest.is_empty()).then(|| rest.parse::<Kind>()).transpose().map_err(InputError::Game);
        let go = |task| lobby_input(LobbyCommand::Go(task));
        let request = match (word, rest) {
            ("who", "") => self.list(Query::People { only_free: false, page: 0 }),
            ("tables", _) => self.list(Query::Tables { game: game()?, page: 0 }),
            ("top", _) => self
                .list(Query::Ranking { game: game()?.ok_or(InputError::Needs("a game, as in: top gomoku"))?, page: 0 }),
            ("history", _) => self.list(Query::History { filter: read_past_filter(rest)?, page: 0 }),
            ("profile", "") => ToLobby::List(Query::Profile(lobby.me.name.clone())),
            ("profile", _) => ToLobby::List(Query::Profile(name()?)),
            ("more", "") => {
                let query = self.more.take().ok_or(InputError::NoMore)?;
                self.list(query)
            }
            ("start", _) if self.situation.is_playing() => return Err(Problem::StillPlaying.into()),
            ("start", _) => {
                (self.question, self.people) = (Some(Question::Opponent(setup()?)), Default::default());
                self.list(Query::People { only_free: true, page: 0 })
            }
            ("challenge", _) => {
                const NEEDED: &str = "a name and a game, as in: challenge Mei gomoku --days 3";
                let (name, game) = self.split_name(rest).ok_or(InputError::Needs(NEEDED))?;
                ToLobby::Challenge(name.parse().map_err(InputError::Name)?, MatchArgs::read(game.trim(), Seat::Zero)?)
            }
            ("table", _) => ToLobby::Open(setup()?),
            ("sit", _) => ToLobby::Sit(table()?),
            ("stand", "") => ToLobby::Stand,
            ("ready", "") => ToLobby::Ready(true),
            ("unready", "") => ToLobby::Ready(false),
            ("seeks", "") => self.list(Query::Seeks { page: 0 }),
            ("take", _) => ToLobby::Take(TableNumber(number(rest, "a seek's number; type seeks to see them")?)),
            ("cancel", "") if lobby.challenge.is_none() && !lobby.wishes.is_empty() => ToLobby::Seek(Vec::new()),
            ("computer", _) => return lobby_input(self.practice(rest, lobby)?),
            ("follow", _) => ToLobby::Accompany((!rest.is_empty()).then(name).transpose()?),
            ("watch", "next" | "previous") => ToLobby::StepBoard { backward: rest == "previous" },
            ("clear", "") => ToLobby::ClearSeat,
            ("games", "") => ToLobby::List(Query::Games),
            ("return", "") => return lobby_input(LobbyCommand::Return(None)),
            ("return", _) => {
                let id = numbered(&self.own_games, rest)
                    .ok_or(InputError::Needs("a game's number; type games to see them"))?;
                return lobby_input(LobbyCommand::Return(Some(*id)));
            }
            ("watch", _) => match rest.parse() {
                Ok(code) if rest.len() >= 6 => return go(RelayTask::Watch(code)),
                _ => ToLobby::Watch(table()?),
            },
            ("seek", _) => match &read_wishes(rest)?[..] {
                [wish] if !wish.any_clock && lobby.wishes.is_empty() => {
                    return go(RelayTask::Seek(wish.setup));
                }
                wishes => ToLobby::Seek(wishes.to_vec()),
            },
            ("host", _) => return go(RelayTask::Host(setup()?)),
            ("join", _) => return go(RelayTask::Join(rest.parse()?)),
            ("cancel", "") if lobby.challenge.is_some() => ToLobby::Answer { accept: false },
            ("cancel", "") if self.situation.is_playing() => return Err(Problem::StillPlaying.into()),
            ("cancel", "") if self.situation.is_invite_kept && self.situation.view.is_none() => {
                return Ok(Some(Input::Command(Command::Abort)));
            }
            ("cancel", "")
                if lobby.board_visit.is_none()
                    && let Some(own) = lobby.slow_challenges.iter().rfind(|challenge| challenge.mine) =>
            {
                ToLobby::AnswerSlow { other: own.other.clone(), accept: false }
            }
            ("cancel" | "leave", "") if lobby.board_visit.is_some() => {
                return lobby_input(LobbyCommand::ComeBack);
            }
            ("cancel" | "leave", "") => {
                lobby.seat.as_ref().map(|_| ToLobby::Stand).ok_or(InputError::NothingToLeave)?
            }
            ("accept" | "decline", "") if lobby.challenge.is_some() => ToLobby::Answer { accept: word == "accept" },
            ("accept" | "decline", "")
                if self.situation.offers.iter().all(|offer| offer.mine)
                    && let Some(theirs) = lobby.slow_challenges.iter().find(|challenge| !challenge.mine) =>
            {
                ToLobby::AnswerSlow { other: theirs.other.clone(), accept: word == "accept" }
            }
            ("accept" | "decline", _) if !rest.is_empty() && !lobby.slow_challenges.is_empty() => {
                ToLobby::AnswerSlow { other: name()?, accept: word == "accept" }
            }
            ("name", _) => ToLobby::Rename(name()?),
            ("register", _) => return Ok(Some(self.ask(Question::PasswordToRegister(name_or_own()?)))),
            ("login", _) => return Ok(Some(self.ask(Question::PasswordToLogIn(name_or_own()?)))),
            ("password", _) => return Ok(Some(self.ask(Question::OldPassword))),
            ("logout", "") => ToLobby::LogOut,
            ("replay", _) => {
                let id = *numbered(&self.games, rest)
                    .ok_or(InputError::Needs("a game's number; type history to see them"))?;
                return lobby_input(LobbyCommand::Replay { id, save: self.access == Access::Own });
            }
            _ if let Some(input) = self.read_tournament_line(word, rest, lobby, now)? => return Ok(Some(input)),
            _ => return self.read_chat_line(word, rest),
        };
        lobby_input(LobbyCommand::Request(request))
    }

    /// Without a game, the one that is sought.
    fn practice(&self, words: &str, lobby: &LobbySituation) -> Result<LobbyCommand, InputError> {
        let (mut setup, level) = read_practice(words)?;
        let on_link = if let Some(BoardPurpose::Seeking(sought)) = lobby.board_visit { Some(sought) } else { None };
        let sought = on_link.or(lobby.wishes.first().map(|wish| wish.setup));
        if let Some(sought) = sought
            && (words.is_empty() || words.starts_with('-'))
        {
            setup.variant = sought.variant;
        }
        if setup.variant.is_solo() {
            return Err(InputError::Problem(LobbyRefusal::Unplayable.into()));
        }
        Ok(LobbyCommand::Practice(setup, level, format!("Computer {level}").parse().map_err(InputError::Name)?))
    }

    /// Asks for a page, and notes the next one for `more`.
    pub(super) fn list(&mut self, query: Query) -> ToLobby {
        let mut next = query.clone();
        match &mut next {
            Query::People { page, .. }
            | Query::Tables { page, .. }
            | Query::Seeks { page }
            | Query::Tournaments { page }
            | Query::Standings { page, .. }
            | Query::Boards { page, .. }
            | Query::Penalties { page }
            | Query::Ranking { page, .. }
            | Query::History { page, .. } => *page = page.saturating_add(1),
            Query::Games | Query::Profile(_) | Query::Reports => {}
        }
        self.more = Some(next);
        ToLobby::List(query)
    }

    pub(super) fn take_list(&mut self, list: &List) -> String {
        let me = self.situation.lobby.as_ref().map(|lobby| &lobby.me.name);
        let is_choosing = matches!(self.question, Some(Question::Opponent(_)));
        let mut list = list.clone();
        match &mut list {
            List::People(page) => {
                page.items.retain(|person| !is_choosing || Some(&person.name) != me);
                self.people = (page.offset() + 1, page.items.iter().map(|person| person.name.clone()).collect());
                if page.items.is_empty() && self.question.take_if(|_| is_choosing).is_some() {
                    return "Nobody else is free. Type seek to wait for an opponent, or try again later.".to_owned();
                }
            }
            List::History(page) => self.games = (page.offset() + 1, page.items.iter().map(|game| game.id).collect()),
            List::Games(games) => self.own_games = (1, games.iter().map(|game| game.id).collect()),
            List::Reports(reports, _) => self.lines_listed = (1, reports.iter().map(|report| report.line).collect()),
            _ => {}
        }
        let (text, has_more) = draw_list(&list, me);
        if !has_more {
            self.more = None;
        }
        match (&self.question, list) {
            (Some(question), List::People(_)) if is_choosing => format!("{text}\n{}", question.text()),
            _ => text,
        }
    }
}
