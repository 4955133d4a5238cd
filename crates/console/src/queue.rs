//! A line of viewers: what its host types, and what they and the viewers are told.

use visavis_protocol::Tally;
use visavis_session::{QueueCommand, QueueView, Queued};

use crate::InputError;

/// More are only counted.
const NAMED: usize = 10;

pub(crate) const HELP: &str = "\
With a line of viewers
  next                  play the first in line; line run does so after each game
  skip, remove NAME     send the first to the end; send somebody away for good
  line close, line open, line once, line again, line stop";

/// None for any other line.
pub(crate) fn read(word: &str, rest: &str, queue: &QueueView) -> Result<Option<QueueCommand>, InputError> {
    Ok(match (word, rest.to_lowercase().as_str()) {
        ("skip", "") => Some(QueueCommand::Skip(queue.next().ok_or(InputError::Needs("somebody who is in line"))?.0)),
        ("skip", _) => Some(QueueCommand::Skip(crate::viewers::in_line(rest, queue)?)),
        ("line", how @ ("open" | "close")) => Some(QueueCommand::Open(how == "open")),
        ("line", how @ ("run" | "stop")) => Some(QueueCommand::Run(how == "run")),
        ("line", how @ ("once" | "again")) => Some(QueueCommand::OnceEach(how == "once")),
        ("line", _) => return Err(InputError::Needs("open, close, run, stop, once or again")),
        _ => None,
    })
}

pub(crate) fn describe(queue: &QueueView) -> String {
    let names: Vec<&str> = queue.waiting.iter().take(NAMED).map(|(_, name)| name.as_str()).collect();
    let Tally { won, drawn, lost } = queue.score;
    let sentences = [
        Some(match queue.waiting.len() {
            0 => "Nobody is in line.".to_owned(),
            count => format!("{count} in line: {}{}.", names.join(", "), if count > NAMED { ", …" } else { "" }),
        }),
        queue.called.and(queue.next()).map(|(_, name)| format!("Calling {name}.")),
        (!queue.rules.is_open).then(|| "It is closed.".to_owned()),
        queue.rules.is_once_each.then(|| "One game each.".to_owned()),
        (!queue.rules.wants_guest)
            .then(|| if queue.runs { "It runs by itself." } else { "Type next to play." }.to_owned()),
        (won + drawn + lost > 0).then(|| format!("You have won {won}, drawn {drawn} and lost {lost}.")),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub(crate) fn describe_place(queued: Queued) -> Option<String> {
    match queued {
        Queued::Waiting(place) => Some(format!("You are number {place} in line, and watch until it is your turn.")),
        Queued::Called(_) => Some("It is your turn.".to_owned()),
        Queued::Coming => None,
        Queued::PassedOver => Some("You were passed over. Join again to line up.".to_owned()),
        Queued::Paused => Some("The host is out of reach. Your place is kept for ten minutes.".to_owned()),
        Queued::Elsewhere => Some("You have taken your turn in another window.".to_owned()),
        Queued::Ended => Some("The line has ended. The same link works when the host is back.".to_owned()),
    }
}
