//! The lines that a player types.

use visavis_protocol::{InviteError, Target};
use visavis_rules::{Fouls, Kind, Move, NotationError, UnknownWord};
use visavis_session::{Ask, Command, Presence, Problem, QueueCommand, Situation};
use visavis_table::{Name, Setup, Starter, TextError, Timestamp};

use crate::{MatchArgs, UsageError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Command(Command),
    /// The next line answers this question.
    Ask(String),
    Board,
    Help(Option<Kind>),
    Scores,
    Hint,
    Spectators,
    Blocked,
    /// Takes lines of chat off the stream: this author's, or else the latest.
    Strike(Option<Name>),
    Nothing,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    #[error("{0:?} is neither a move nor a command; type help to see them")]
    Unknown(String),
    #[error("{0:?} is no command, and you are not in a game; type help to see the commands")]
    NoCommand(String),
    #[error("{0:?}: {1}")]
    Move(String, NotationError),
    #[error("the line was not sent: {0}")]
    Chat(TextError),
    #[error("nobody called {0:?} is watching, or you are not the host")]
    NoSuchWatcher(String),
    #[error("that name fits several; type one of these: {0}")]
    Ambiguous(String),
    #[error("that name cannot be used: {0}")]
    Name(TextError),
    #[error("that title cannot be used: {0}")]
    Title(TextError),
    #[error("that password cannot be used: {0}")]
    Password(TextError),
    #[error("{0} does not work over telnet, which is unencrypted and keeps nothing; it takes the Vis-à-vis program")]
    NotOverTelnet(String),
    #[error("there are hints only in games on this computer")]
    NoHints,
    #[error("you have no opponent yet; type start to choose one")]
    NoOpponent,
    #[error("that needs {0}")]
    Needs(&'static str),
    #[error("{0} is not a number in the list; try again")]
    NotListed(String),
    #[error("the list has no more pages")]
    NoMore,
    #[error("you are in no game, queue or challenge, and at no table")]
    NothingToLeave,
    #[error(transparent)]
    Game(UnknownWord),
    #[error(transparent)]
    Usage(#[from] UsageError),
    #[error(transparent)]
    Invite(#[from] InviteError),
    #[error(transparent)]
    Problem(#[from] Problem),
}

/// `word` is the line's first in lower case, and `rest` what follows it.
pub(crate) fn interpret(
    line: &str,
    word: &str,
    rest: &str,
    situation: &Situation,
    now: Timestamp,
) -> Result<Input, InputError> {
    if let Some(queue) = &situation.queue
        && let Some(command) = crate::queue::read(word, rest, queue)?
    {
        return Ok(Input::Command(Command::Queue(command)));
    }
    let view = || situation.view.as_ref().ok_or(Problem::NotStarted);
    let answer = |accept| {
        let offered = situation.offers.iter().any(|offer| !offer.mine);
        if situation.knock.is_some() && !offered {
            Command::Admit(accept)
        } else {
            Command::Answer { ask: None, accept }
        }
    };
    let command = match (word, rest) {
        ("board", "") => return Ok(Input::Board),
        ("help" | "?", game) => return Ok(Input::Help(game.parse().ok())),
        ("hint", "") => return if view()?.is_local { Ok(Input::Hint) } else { Err(InputError::NoHints) },
        ("strike", "") => return Ok(Input::Strike(None)),
        ("strike", name) => return Ok(Input::Strike(Some(name.trim_matches('"').parse().map_err(InputError::Name)?))),
        ("scores", "") => return Ok(Input::Scores),
        ("who" | "spectators", "") => return Ok(Input::Spectators),
        ("rematch" | "new" | "ready", "") => Command::Offer(Ask::Next(view()?.rematch)),
        ("rematch" | "new", words) => Command::Offer(Ask::Next(MatchArgs::read(words, view()?.near_seat())?)),
        ("play" | "spielen", "") => Command::Offer(next_round(situation)?),
        ("quit" | "exit" | "bye", "") => Command::Leave,
        ("say", text) => Command::Say(text.parse().map_err(InputError::Chat)?),
        ("next", "") => Command::Queue(QueueCommand::Next),
        ("resign", "") => Command::Resign,
        ("abort", "") => Command::Abort,
        ("draw", "") => Command::Offer(Ask::Draw),
        ("undo", "") => Command::Offer(Ask::Takeback),
        ("retract", "") => Command::Withdraw(None),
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
        ("remove", name) => crate::viewers::removal(name, situation)?,
        ("reply", link) => Command::CallBack(link.parse()?),
        _ if line.to_lowercase().contains("visavis://reply/") => Command::CallBack(line.parse()?),
        ("join", link) => Command::Redirect(link.parse::<Target>()?.invite().cloned().ok_or(InviteError::Mistyped)?),
        _ if situation.view.is_none() && situation.lobby.is_some() => {
            return Err(InputError::NoCommand(line.to_owned()));
        }
        _ => Command::Play(view()?.terms.setup.variant.parse_move(line).map_err(|error| match error {
            NotationError::NotAMove => InputError::Unknown(line.to_owned()),
            error => InputError::Move(line.to_owned(), error),
        })?),
    };
    Ok(Input::Command(command))
}

/// The same game with a new draw for who starts, unless the opponent has proposed one already.
fn next_round(situation: &Situation) -> Result<Ask, InputError> {
    let view = situation.view.as_ref().ok_or(InputError::NoOpponent)?;
    let is_same_game = |ask: &Ask| matches!(ask, Ask::Next(setup) if setup.variant == view.rematch.variant);
    let proposed = situation.offers.iter().filter(|offer| !offer.mine).map(|offer| offer.ask).find(is_same_game);
    Ok(proposed.unwrap_or(Ask::Next(Setup { starter: Starter::Random, ..view.rematch })))
}
