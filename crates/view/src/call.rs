//! Calling a player who is looking elsewhere.

use visavis_i18n::{Words, t};
use visavis_session::{Queued, Situation};

/// The title of a window or a tab. It says first what the player is wanted for, if anything.
pub fn title(situation: &Situation, words: Words) -> String {
    let name = t!(words, "app-name");
    call_for_player(situation, words).map_or(name.clone(), |call| format!("{call} · {name}"))
}

/// It names nobody, since a title or a notification may be on a stream.
pub fn call_for_player(situation: &Situation, words: Words) -> Option<String> {
    let is_due_here = situation.view.as_ref().is_some_and(|view| view.my_turn() && !view.is_local);
    let mut games = situation.lobby.iter().flat_map(|lobby| &lobby.games);
    if let Some(Queued::Called(_)) = situation.queued {
        Some(t!(words, "queued-called"))
    } else if is_due_here || games.any(|game| game.your_turn && !game.is_seated) {
        Some(t!(words, "your-move"))
    } else {
        None
    }
}
