//! Which viewer a host means by a name.

use visavis_protocol::QueueTicket;
use visavis_session::{Command, QueueCommand, QueueView, Situation};
use visavis_table::Name;

use crate::InputError;

struct Candidate<'a, T> {
    name: &'a Name,
    /// What tells them from somebody of the same name.
    whereabouts: String,
    handle: T,
}

fn waiters<T>(queue: &QueueView, handle: impl Fn(QueueTicket) -> T) -> Vec<Candidate<'_, T>> {
    let places = queue.waiting.iter().zip(1..);
    places
        .map(|((ticket, name), place)| Candidate {
            name,
            whereabouts: format!("{place} in line"),
            handle: handle(*ticket),
        })
        .collect()
}

pub(crate) fn in_line(typed: &str, queue: &QueueView) -> Result<QueueTicket, InputError> {
    choose(typed, waiters(queue, |ticket| ticket))?.ok_or(InputError::Needs("somebody who is in line"))
}

/// Of somebody in line, or somebody who only watches.
pub(crate) fn removal(typed: &str, situation: &Situation) -> Result<Command, InputError> {
    let remove = |ticket| Command::Queue(QueueCommand::Remove(ticket));
    let mut candidates = situation.queue.as_ref().map(|queue| waiters(queue, remove)).unwrap_or_default();
    let in_line: Vec<&Name> = candidates.iter().map(|candidate| candidate.name).collect();
    for watcher in &situation.audience {
        // Those in line are among the watchers too.
        let namesakes = situation.audience.iter().filter(|other| other.name == watcher.name).count();
        if let Some(link) = watcher.link
            && namesakes > in_line.iter().filter(|name| ***name == watcher.name).count()
        {
            let handle = Command::RemoveWatcher(link);
            candidates.push(Candidate { name: &watcher.name, whereabouts: "watching".to_owned(), handle });
        }
    }
    choose(typed, candidates)?.ok_or(InputError::NoSuchWatcher(typed.to_owned()))
}

/// The exact name wins over one that only looks like it. `NAME #2` is the second of several.
fn choose<T>(typed: &str, mut candidates: Vec<Candidate<'_, T>>) -> Result<Option<T>, InputError> {
    let parse = |text: &str| text.trim().trim_matches('"').parse::<Name>().ok();
    let is_known = |name: &Name| candidates.iter().any(|candidate| candidate.name == name);
    let (name, number) = match typed.rsplit_once('#') {
        Some((name, number)) if !parse(typed).as_ref().is_some_and(is_known) => (parse(name), number.parse().ok()),
        _ => (parse(typed), None::<usize>),
    };
    let Some(name) = name else { return Ok(None) };
    if is_known(&name) {
        candidates.retain(|candidate| *candidate.name == name);
    } else {
        candidates.retain(|candidate| candidate.name.folded() == name.folded());
    }
    if candidates.len() > 1 && number.is_none() {
        let describe =
            |(it, number): (&Candidate<'_, T>, usize)| format!("{name} #{number} ({}, {})", it.name, it.whereabouts);
        let choices: Vec<String> = candidates.iter().zip(1..).map(describe).collect();
        return Err(InputError::Ambiguous(choices.join(", ")));
    }
    let index = number.unwrap_or(1).checked_sub(1);
    Ok(index.and_then(|index| candidates.into_iter().nth(index)).map(|candidate| candidate.handle))
}

#[test]
fn an_exact_name_wins_and_an_ambiguous_one_is_refused_with_the_choices() {
    let names: Vec<Name> = ["sam", "Sam", "Mei", "Lin", "Lin"].map(|name| name.parse().unwrap()).into();
    let choose = |typed| {
        let candidate = |(handle, name)| Candidate { name, whereabouts: "watching".to_owned(), handle };
        choose(typed, names.iter().enumerate().map(candidate).collect())
    };
    for (typed, meant) in
        [("Sam", Some(1)), ("sam", Some(0)), ("MEI", Some(2)), ("Lin #2", Some(4)), ("SAM #2", Some(1))]
    {
        assert_eq!(choose(typed), Ok(meant), "{typed}");
    }
    assert_eq!(["Ada", "Lin #0", "Lin #3", ""].map(choose), [const { Ok(None) }; 4]);
    let choices = "SAM #1 (sam, watching), SAM #2 (Sam, watching)".to_owned();
    assert_eq!(choose("SAM"), Err(InputError::Ambiguous(choices)));
    assert!(matches!(choose("Lin"), Err(InputError::Ambiguous(_))));
}
