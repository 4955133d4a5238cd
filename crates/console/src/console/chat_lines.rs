//! The lines that are typed about the lobby's chat and its moderation.

use visavis_protocol::{LobbyLine, Moderation, Penalty, Query, ToLobby};
use visavis_session::LobbyCommand;
use visavis_table::{ChatText, Name};

use super::{Console, lobby_input, number, numbered};
use crate::{Input, InputError, lobby_options::local};

const KEPT_LINES: usize = 20;

/// A line that can be reported: of the chat, or a private message to the player.
pub(super) struct KeptLine {
    pub(super) line: LobbyLine,
    pub(super) is_private: bool,
}

impl Console {
    /// None for any other line.
    pub(super) fn read_chat_line(&mut self, word: &str, rest: &str) -> Result<Option<Input>, InputError> {
        let name = || rest.trim_matches('"').parse::<Name>().map_err(InputError::Name);
        let text = || rest.parse::<ChatText>().map_err(InputError::Chat);
        let line = || {
            numbered(&self.lines_listed, rest)
                .copied()
                .ok_or(InputError::Needs("a line's number; type chat or reports to see them"))
        };
        let request = match (word, rest) {
            ("tell", _) => {
                let (name, text) = self
                    .split_name(rest)
                    .ok_or(InputError::Needs("a name and a text; put a name with spaces in quotes"))?;
                ToLobby::Tell(name.parse().map_err(InputError::Name)?, text.parse().map_err(InputError::Chat)?)
            }
            ("block", "") => return Ok(Some(Input::Blocked)),
            ("block", _) => ToLobby::Block(name()?),
            ("unblock", _) => ToLobby::Unblock(name()?),
            ("lobby", _) => ToLobby::Say(text()?),
            ("listen", "on" | "") => ToLobby::Listen(true),
            ("listen", "off") => ToLobby::Listen(false),
            ("chat", "") => {
                self.own_answer = Some(self.list_lines());
                return Ok(Some(Input::Nothing));
            }
            ("report", _) => ToLobby::Report(line()?),
            ("reports", "") => ToLobby::List(Query::Reports),
            ("penalties", "") => self.list(Query::Penalties { page: 0 }),
            ("delete", _) => ToLobby::Moderate(Moderation::Delete(line()?)),
            ("dismiss", _) => ToLobby::Moderate(Moderation::Dismiss(line()?)),
            ("mute", _) => {
                self.read_penalty(rest).map(|(name, penalty)| ToLobby::Moderate(Moderation::Mute(name, penalty)))?
            }
            ("ban", _) => {
                self.read_penalty(rest).map(|(name, penalty)| ToLobby::Moderate(Moderation::Ban(name, penalty)))?
            }
            ("pardon", _) => ToLobby::Moderate(Moderation::Pardon(name()?)),
            ("announce", _) => ToLobby::Moderate(Moderation::Announce(text()?)),
            ("welcome", _) => ToLobby::Moderate(Moderation::Welcome((!rest.is_empty()).then(text).transpose()?)),
            _ => return Ok(None),
        };
        lobby_input(LobbyCommand::Request(request))
    }

    pub(super) fn keep_lines(&mut self, lines: &[LobbyLine], is_private: bool) {
        self.lines.extend(lines.iter().map(|line| (line.stamp, KeptLine { line: line.clone(), is_private })));
        while self.lines.len() > KEPT_LINES {
            self.lines.pop_first();
        }
    }

    fn list_lines(&mut self) -> String {
        self.lines_listed = (1, self.lines.keys().copied().collect());
        let lines = self.lines.iter().zip(1..).map(|((stamp, KeptLine { line, is_private }), number)| {
            let to = if *is_private { ", to you" } else { "" };
            format!("{number:>3}. {} <{}{to}> {}", local(*stamp).strftime("%H:%M"), line.from, line.text)
        });
        lines.reduce(|all, line| format!("{all}\n{line}")).unwrap_or("Nothing has been said in the lobby.".to_owned())
    }

    fn read_penalty(&self, words: &str) -> Result<(Name, Penalty), InputError> {
        const NEEDED: &str = "a name, minutes and a reason; put a name with spaces in quotes";
        let (name, rest) = self.split_name(words).ok_or(InputError::Needs(NEEDED))?;
        let (minutes, reason) = rest.trim().split_once(char::is_whitespace).ok_or(InputError::Needs(NEEDED))?;
        let penalty = Penalty { minutes: number(minutes, NEEDED)?, reason: reason.parse().map_err(InputError::Chat)? };
        Ok((name.parse().map_err(InputError::Name)?, penalty))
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
}
