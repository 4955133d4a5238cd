//! A dialogue in lines: it tells events, understands what is typed, and remembers what it has asked and listed.

mod chat_lines;
mod lobby_lines;
mod tournament_lines;

use std::{collections::BTreeMap, time::Duration};

use visavis_protocol::{FromLobby, Query, Stamp, ToLobby};
use visavis_rules::Kind;
use visavis_session::{Command, Event, LobbyCommand, Problem, Situation};
use visavis_table::{LOW_TIME, MatchId, Name, Password, Setup, Timestamp};

use crate::{Input, InputError, help::help, input::interpret, lobby_news, narration::narrate, votes};

/// What the next line is taken for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    ClubPassword,
    PasswordToRegister(Name),
    PasswordToLogIn(Name),
    OldPassword,
    NewPassword(Password),
    /// A number from the list of free players. Anything else is a line like any other.
    Opponent(Setup),
}

impl Question {
    pub fn is_secret(&self) -> bool {
        !matches!(self, Self::Opponent(_))
    }

    pub fn text(&self) -> String {
        match self {
            Self::ClubPassword => crate::wording::CLUB_PASSWORD_PROMPT.to_owned(),
            Self::PasswordToRegister(name) => {
                format!("Choose a password for {name}, of {} characters or more:", Password::SHORTEST)
            }
            Self::PasswordToLogIn(name) => format!("The password of {name}:"),
            Self::OldPassword => "Your present password:".to_owned(),
            Self::NewPassword(_) => "Your new password:".to_owned(),
            Self::Opponent(_) => "Type the number of the player to challenge.".to_owned(),
        }
    }
}

/// How the player is connected, which decides what they can do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Access {
    /// Their own program, with its disk and its key.
    #[default]
    Own,
    /// Unencrypted, and with nothing saved.
    Telnet,
}

#[derive(Default)]
pub struct Console {
    access: Access,
    pub situation: Situation,
    question: Option<Question>,
    /// The last list that was shown of each kind, with the number of its first item.
    people: (u32, Vec<Name>),
    games: (u32, Vec<MatchId>),
    own_games: (u32, Vec<MatchId>),
    lines_listed: (u32, Vec<Stamp>),
    /// The last few of the lobby's chat.
    lines: BTreeMap<Stamp, chat_lines::KeptLine>,
    /// The last list's next page.
    more: Option<Query>,
    own_answer: Option<String>,
}

fn number<T: std::str::FromStr>(text: &str, needed: &'static str) -> Result<T, InputError> {
    text.trim_matches(['#', '.']).parse().map_err(|_| InputError::Needs(needed))
}

fn lobby_input(command: LobbyCommand) -> Result<Option<Input>, InputError> {
    Ok(Some(Input::Command(Command::Lobby(command))))
}

fn numbered<'a, T>((first, items): &'a (u32, Vec<T>), text: &str) -> Option<&'a T> {
    items.get(text.trim_matches(['#', '.']).parse::<u32>().ok()?.checked_sub(*first)? as usize)
}

impl Console {
    pub fn new(access: Access) -> Self {
        Self { access, ..Self::default() }
    }

    /// With the rules of this game, or else of the one being played.
    pub fn help(&self, game: Option<Kind>) -> String {
        help(&self.situation, game, self.access)
    }

    /// How long until the player is to be told [`Self::TIME_IS_SHORT`].
    pub fn until_time_is_short(&self, now: Timestamp) -> Option<Duration> {
        let (_, deadline) = self.situation.view.as_ref().filter(|view| view.my_turn())?.clocks?.deadline()?;
        let ahead = deadline.since(now).checked_sub(LOW_TIME + 1)?;
        Some(Duration::from_millis(u64::from(ahead) + 2))
    }

    pub const TIME_IS_SHORT: &str = "Time is short: 10 seconds left!";

    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    /// What to print for the last line, if that was answered from what the console has heard.
    pub fn take_answer(&mut self) -> Option<String> {
        self.own_answer.take()
    }

    /// Takes an event in, and gives what to print for it.
    pub fn hear(&mut self, event: &Event, now: Timestamp) -> Option<String> {
        let (before, last_poll) = (self.situation.lobby.clone(), self.situation.poll.clone());
        self.situation.apply(event);
        match event {
            Event::Votes(poll) => return votes::describe(poll, last_poll.as_ref(), self.situation.view.as_ref()?),
            Event::ChatLink(link) => return Some(votes::describe_link(*link).to_owned()),
            Event::PasswordWanted(true) => return Some(self.question.insert(Question::ClubPassword).text()),
            Event::Lobby(FromLobby::Listed(list)) => return Some(self.take_list(list)),
            Event::Lobby(FromLobby::Lines(lines)) => self.keep_lines(lines, false),
            Event::Lobby(FromLobby::Told { line, .. })
                if self.situation.lobby.as_ref().is_some_and(|it| it.me.name != line.from) =>
            {
                self.keep_lines(std::slice::from_ref(line), true);
            }
            Event::Lobby(FromLobby::OtherPlayer) => self.lines.retain(|_, kept| !kept.is_private),
            Event::Lobby(FromLobby::LineRemoved(stamp)) => drop(self.lines.remove(stamp)),
            Event::Lobby(FromLobby::LinesRemoved(name)) => self.lines.retain(|_, kept| kept.line.from != *name),
            // From now on a number may be part of a move.
            Event::Match(..) => drop(self.question.take_if(|question| !question.is_secret())),
            _ => {}
        }
        lobby_news::narrate(event, before.as_ref(), &self.situation, now)
            .or_else(|| narrate(event, &self.situation, self.access, now))
    }

    pub fn read(&mut self, line: &str, now: Timestamp) -> Result<Input, InputError> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if line.is_empty() && self.question.as_ref().is_none_or(|question| !question.is_secret()) {
            return Ok(Input::Nothing);
        }
        if let Some(input) = self.question.take().map(|question| self.answer(question, line)).transpose()?.flatten() {
            return Ok(input);
        }
        let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let word = word.to_lowercase();
        if self.access == Access::Telnet && NOT_OVER_TELNET.contains(&word.as_str()) {
            return Err(InputError::NotOverTelnet(word));
        }
        match self.situation.lobby.clone() {
            Some(lobby) => self
                .read_in_lobby(&word, rest, &lobby, now)?
                .map_or_else(|| interpret(line, &word, rest, &self.situation, now), Ok),
            None if LOBBY_WORDS.contains(&word.as_str()) => Err(Problem::NoLobby.into()),
            None => interpret(line, &word, rest, &self.situation, now),
        }
    }

    fn answer(&mut self, question: Question, line: &str) -> Result<Option<Input>, InputError> {
        let password = || line.parse::<Password>().map_err(InputError::Password);
        Ok(Some(Input::Command(match question {
            // Nothing else can be done until it has been given.
            Question::ClubPassword => Command::Password(password().inspect_err(|_| self.question = Some(question))?),
            Question::PasswordToRegister(name) => ToLobby::Register(name, password()?).into(),
            Question::PasswordToLogIn(name) => ToLobby::LogIn(name, password()?).into(),
            Question::OldPassword => return Ok(Some(self.ask(Question::NewPassword(password()?)))),
            Question::NewPassword(old) => ToLobby::ChangePassword { old, new: password()? }.into(),
            Question::Opponent(setup) if line.chars().all(|c| c.is_ascii_digit() || "#.".contains(c)) => {
                let Some(name) = numbered(&self.people, line).cloned() else {
                    self.question = Some(question);
                    return Err(InputError::NotListed(line.to_owned()));
                };
                ToLobby::Challenge(name, setup).into()
            }
            Question::Opponent(setup) => match self
                .people
                .1
                .iter()
                .find(|name| line.parse::<Name>().is_ok_and(|it| it.folded() == name.folded()))
            {
                Some(name) => ToLobby::Challenge(name.clone(), setup).into(),
                None if line.eq_ignore_ascii_case("more") => {
                    self.question = Some(question);
                    return Ok(None);
                }
                None => return Ok(None),
            },
        })))
    }

    fn ask(&mut self, question: Question) -> Input {
        Input::Ask(self.question.insert(question).text())
    }
}

const NOT_OVER_TELNET: [&str; 10] =
    ["register", "login", "logout", "password", "scores", "reply", "computer", "export", "return", "strike"];

/// So that they are explained outside a lobby, and not taken for moves.
const LOBBY_WORDS: [&str; 14] = [
    "seeks",
    "games",
    "tournament",
    "tournaments",
    "tables",
    "table",
    "start",
    "seek",
    "sit",
    "watch",
    "tell",
    "block",
    "register",
    "login",
];
