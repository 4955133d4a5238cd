//! The lines that a player types.

use visavis_client::{Ask, Command, Presence, Problem, Situation};
use visavis_net::{InviteError, Target};
use visavis_rules::{Fouls, Move, NotationError};
use visavis_table::{TextError, Timestamp};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Command(Command),
    /// Another game, in the words of the command line: `gomoku --size 19`.
    Propose(Vec<String>),
    Board,
    Help,
    Scores,
    Who,
    Nothing,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    #[error("{0:?} is neither a move nor a command; type help to see them")]
    Unknown(String),
    #[error("{0:?}: {1}")]
    Move(String, NotationError),
    #[error("the line was not sent: {0}")]
    Chat(TextError),
    #[error("nobody called {0:?} is watching, or you are not the host")]
    NoSuchWatcher(String),
    #[error(transparent)]
    Invite(#[from] InviteError),
    #[error(transparent)]
    Problem(#[from] Problem),
}

/// Letter case and stray spaces make no difference, except inside a chat line.
pub fn interpret(line: &str, situation: &Situation, now: Timestamp) -> Result<Input, InputError> {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
    let view = || situation.view.as_ref().ok_or(Problem::NotStarted);
    let answer = |accept| {
        let offered = situation.offers.iter().any(|offer| !offer.mine);
        if situation.knock.is_some() && !offered {
            Command::Admit(accept)
        } else {
            Command::Answer { ask: None, accept }
        }
    };
    let command = match (word.to_lowercase().as_str(), rest) {
        ("", _) => return Ok(Input::Nothing),
        ("board", "") => return Ok(Input::Board),
        ("help" | "?", _) => return Ok(Input::Help),
        ("scores", "") => return Ok(Input::Scores),
        ("who", "") => return Ok(Input::Who),
        ("rematch" | "new", "") => Command::Offer(Ask::Next(view()?.rematch)),
        ("rematch" | "new", words) => {
            return Ok(Input::Propose(words.split_whitespace().map(str::to_lowercase).collect()));
        }
        ("quit" | "exit", "") => Command::Leave,
        ("say", text) => Command::Say(text.parse().map_err(InputError::Chat)?),
        ("resign", "") => Command::Resign,
        ("abort", "") => Command::Abort,
        ("draw", "") => Command::Offer(Ask::Draw),
        ("undo", "") => Command::Offer(Ask::Takeback),
        ("accept", "") => answer(true),
        ("decline", "") => answer(false),
        ("claim", "") => {
            let gone = matches!(situation.absence, Some(Presence::Away { claim_at: Some(at), .. }) if now >= at);
            let fouls = view()?.terms.setup.variant.fouls() == Some(Fouls::Claim)
                && (view()?.my_turn() || situation.absence.is_none());
            if fouls && !gone { Command::Play(Move::ClaimFoul) } else { Command::ClaimWin }
        }
        ("gallery", switch) if switch.eq_ignore_ascii_case("on") => Command::OpenGallery(true),
        ("gallery", switch) if switch.eq_ignore_ascii_case("off") => Command::OpenGallery(false),
        ("remove", name) => {
            let watcher =
                situation.audience.iter().find(|watcher| watcher.name.as_str().to_lowercase() == name.to_lowercase());
            Command::RemoveWatcher(
                watcher.and_then(|watcher| watcher.link).ok_or(InputError::NoSuchWatcher(name.to_owned()))?,
            )
        }
        ("join", link) => Command::Redirect(link.parse::<Target>()?.invite().cloned().ok_or(InviteError::Mistyped)?),
        _ => Command::Play(view()?.terms.setup.variant.parse_move(line).map_err(|error| match error {
            NotationError::NotAMove => InputError::Unknown(line.to_owned()),
            error => InputError::Move(line.to_owned(), error),
        })?),
    };
    Ok(Input::Command(command))
}
