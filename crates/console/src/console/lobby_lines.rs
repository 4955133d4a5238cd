//! The lines that are typed in a lobby, and the lists that their numbers refer to.

use visavis_protocol::{List, Query, TableNumber, ToClub, ToLobby};
use visavis_rules::Kind;
use visavis_session::{Command, LobbyCommand, LobbySituation, Problem, RelayTask};
use visavis_table::{Name, Seat};

use super::{Console, Line, More, Question, numbered};
use crate::{Input, InputError, MatchArgs, club_options::read_wishes, lobby};

impl Console {
    /// None for a line that is about the game.
    pub(super) fn read_in_lobby(
        &mut self,
        word: &str,
        rest: &str,
        lobby: &LobbySituation,
    ) -> Result<Option<Input>, InputError> {
        let setup = || MatchArgs::read(rest, Seat::Zero);
        let name = || rest.trim_matches('"').parse::<Name>().map_err(InputError::Name);
        let name_or_own =
            || if rest.is_empty() { Ok(lobby.me.wanted.as_ref().unwrap_or(&lobby.me.name).clone()) } else { name() };
        let table = || {
            rest.trim_matches(['#', '.'])
                .parse()
                .map(TableNumber)
                .map_err(|_| InputError::Needs("a table's number; type tables to see them"))
        };
        let game = || (!rest.is_empty()).then(|| rest.parse::<Kind>()).transpose().map_err(InputError::Game);
        let go = |errand| Ok(Some(Input::Command(Command::Lobby(LobbyCommand::Go(errand)))));
        let request = match (word, rest) {
            ("who", "") => self.list(Query::People { only_free: false, page: 0 }),
            ("tables", _) => self.list(Query::Tables { game: game()?, page: 0 }),
            ("top", _) => self
                .list(Query::Ranking { game: game()?.ok_or(InputError::Needs("a game, as in: top gomoku"))?, page: 0 }),
            ("history", _) => self.list(Query::History { player: (!rest.is_empty()).then(name).transpose()?, page: 0 }),
            ("more", "") => match self.more.take() {
                Some(More::Lobby(query)) => self.list(query),
                _ => return Err(InputError::NoMore),
            },
            ("start", _) if self.situation.is_playing() => return Err(Problem::StillPlaying.into()),
            ("start", _) => {
                (self.question, self.people) = (Some(Question::Opponent(setup()?)), Default::default());
                self.list(Query::People { only_free: true, page: 0 })
            }
            ("table", _) => ToLobby::Open(setup()?),
            ("sit", _) => ToLobby::Sit(table()?),
            ("stand", "") => ToLobby::Stand,
            ("ready", "") => ToLobby::Ready(true),
            ("unready", "") => ToLobby::Ready(false),
            ("watch", _) => match rest.parse().ok().filter(|_| rest.len() >= 6) {
                Some(code) => return go(RelayTask::Watch(code)),
                None => ToLobby::Watch(table()?),
            },
            ("seek", _) => match &read_wishes(rest)?[..] {
                [wish] if !wish.any_clock && lobby.club.as_ref().is_none_or(|club| club.wishes.is_empty()) => {
                    return go(RelayTask::Seek(wish.setup));
                }
                wishes => return Ok(Some(Input::Command(ToClub::Seek(wishes.to_vec()).into()))),
            },
            ("host", _) => return go(RelayTask::Host(setup()?)),
            ("join", _) => return go(RelayTask::Join(rest.parse()?)),
            ("cancel", "") if lobby.challenge.is_some() => ToLobby::Answer { accept: false },
            ("cancel", "") if self.situation.is_playing() => return Err(Problem::StillPlaying.into()),
            ("cancel" | "leave", "") if lobby.outing.is_some() => {
                return Ok(Some(Input::Command(Command::Lobby(LobbyCommand::ComeBack))));
            }
            ("cancel" | "leave", "") => {
                lobby.seat.as_ref().map(|_| ToLobby::Stand).ok_or(InputError::NothingToLeave)?
            }
            ("accept" | "decline", "") if lobby.challenge.is_some() => ToLobby::Answer { accept: word == "accept" },
            ("tell", _) => {
                let (name, text) = self
                    .split_name(rest)
                    .ok_or(InputError::Needs("a name and a text; put a name with spaces in quotes"))?;
                ToLobby::Tell(name.parse().map_err(InputError::Name)?, text.parse().map_err(InputError::Chat)?)
            }
            ("block", "") => return Ok(Some(Input::Blocked)),
            ("block", _) => ToLobby::Block(name()?),
            ("unblock", _) => ToLobby::Unblock(name()?),
            ("name", _) => ToLobby::Rename(name()?),
            ("register", _) => return Ok(Some(self.ask(Question::PasswordToRegister(name_or_own()?)))),
            ("login", _) => return Ok(Some(self.ask(Question::PasswordToLogIn(name_or_own()?)))),
            ("password", _) => return Ok(Some(self.ask(Question::OldPassword))),
            ("logout", "") => ToLobby::LogOut,
            ("replay", _) => {
                let id = *numbered(&self.games, rest)
                    .ok_or(InputError::Needs("a game's number; type history to see them"))?;
                return Ok(Some(Input::Command(Command::Lobby(LobbyCommand::Replay {
                    id,
                    save: self.line == Line::Own,
                }))));
            }
            _ => return Ok(None),
        };
        Ok(Some(Input::Command(request.into())))
    }

    /// The name is in quotes, or the longest from the last list that fits, or else the first word.
    pub(super) fn split_name<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        if let Some(quoted) = text.strip_prefix(['"', '“']) {
            return quoted.split_once(['"', '”']);
        }
        let mut splits = text.rmatch_indices(char::is_whitespace).map(|(at, _)| text.split_at(at));
        let is_listed = |start: &str| {
            start.parse::<Name>().is_ok_and(|it| self.people.1.iter().any(|name| name.folded() == it.folded()))
        };
        splits.find(|(start, _)| is_listed(start)).or_else(|| text.split_once(char::is_whitespace))
    }

    fn list(&mut self, query: Query) -> ToLobby {
        let mut next = query.clone();
        let (Query::People { page, .. }
        | Query::Tables { page, .. }
        | Query::Ranking { page, .. }
        | Query::History { page, .. }) = &mut next;
        *page = page.saturating_add(1);
        self.more = Some(More::Lobby(next));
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
            List::Tables(_) | List::Ranking(..) => {}
        }
        let (text, has_more) = lobby::draw_list(&list, me);
        self.more.take_if(|_| !has_more);
        self.question.iter().filter(|_| is_choosing).fold(text, |text, question| format!("{text}\n{}", question.text()))
    }
}
