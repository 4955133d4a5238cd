//! The lobby's lists and news in a player's words.

use visavis_protocol::{
    Challenge, ChallengeState, Confirmation, FromLobby, List, Member, Page, PastGame, Rating, TableCard,
};
use visavis_session::{Event, LobbySituation, LobbyTrip, MatchView, Situation};
use visavis_table::{Name, Seat, Timestamp};

use crate::{
    club::{self, with_rating},
    club_options::local,
    describe_outcome, describe_setup, draw_position,
};

/// `before` is how things stood without this event.
pub(crate) fn narrate(
    event: &Event,
    before: Option<&LobbySituation>,
    situation: &Situation,
    now: Timestamp,
) -> Option<String> {
    // Only a line that has waited shows its time.
    let time = |index: usize| {
        let stamp =
            situation.club().and_then(|club| club.stamps.get(index)).filter(|stamp| now.since(**stamp) > 60_000);
        stamp.map(|stamp| local(*stamp).strftime("%m-%d %H:%M ").to_string()).unwrap_or_default()
    };
    Some(match event {
        Event::Club(news) => club::narrate(news, before?.club.as_ref(), situation, now)?,
        Event::Exported(number, records) => match records.first().and_then(|(_, path)| path.parent()) {
            Some(folder) => format!(
                "The {} games of tournament {number} are checked, and saved in {}",
                records.len(),
                folder.display()
            ),
            None => format!("Tournament {number} has no finished game yet."),
        },
        Event::Lobby(FromLobby::You(me)) if before.is_none_or(|before| before.me.name != me.name) => {
            greet(me, before.is_none())?
        }
        Event::Lobby(FromLobby::Confirmed(confirmation)) => confirm(confirmation),
        Event::Lobby(FromLobby::Seat(None)) => "You have left your table.".to_owned(),
        Event::Lobby(FromLobby::Seat(Some((table, seat)))) if !table.playing => tell_table(
            table,
            *seat,
            before?.seat.as_ref().map(|(table, _)| table).filter(|old| old.number == table.number),
        )?,
        Event::Lobby(FromLobby::Lines(lines)) => {
            let lines = lines
                .iter()
                .enumerate()
                .map(|(index, line)| format!("{}<{}, lobby> {}", time(index), line.from, line.text));
            lines.collect::<Vec<_>>().join("\n")
        }
        Event::Lobby(FromLobby::Told { to, line }) if line.from == before?.me.name => {
            format!("<you, to {to}> {}", line.text)
        }
        Event::Lobby(FromLobby::Told { line, .. }) => format!("{}<{}, to you> {}", time(0), line.from, line.text),
        Event::Lobby(FromLobby::Challenge(challenge, state)) => {
            tell_challenge(challenge, *state, before?.rating_of(&challenge.other, challenge.setup.variant.kind()))?
        }
        Event::Lobby(FromLobby::Rated { game, before, after }) => {
            format!("Your {game} rating is now {after} ({:+}).", i32::from(after.points) - i32::from(before.points))
        }
        Event::LobbyLink(true) => "You are in the lobby again.".to_owned(),
        Event::LobbyLink(false) if situation.view.is_none() => {
            "The link to the relay is lost; reconnecting.".to_owned()
        }
        Event::Outing(Some(LobbyTrip::Seeking(setup))) => {
            format!("Looking for an opponent: {}. Type cancel to stop.", describe_setup(setup))
        }
        Event::Outing(None) => "You are back in the lobby.".to_owned(),
        Event::Replay(view) => replay(view)?,
        _ => return None,
    })
}

fn greet(me: &Member, is_new: bool) -> Option<String> {
    let hint = "Type who, seeks, start or seek; help lists everything.";
    Some(match &me.wanted {
        Some(wanted) => format!(
            "The name {wanted} is taken here, so you are {} for now. Type login if it is yours, or name and another.",
            me.name
        ),
        None if !is_new => return None,
        None if me.registered => format!("Welcome back, {}. {hint}", me.name),
        None => format!("You are in the lobby as {}, a guest. {hint}", me.name),
    })
}

fn confirm(confirmation: &Confirmation) -> String {
    match confirmation {
        Confirmation::Renamed(name) => format!("You are now {name}."),
        Confirmation::Registered(name) => format!("The name {name} is yours now, and this computer stays logged in."),
        Confirmation::LoggedIn(name) => format!("You are logged in as {name}, and this computer stays so."),
        Confirmation::LoggedOut => "You are logged out.".to_owned(),
        Confirmation::PasswordChanged => {
            "Your password is changed, and your other computers are logged out.".to_owned()
        }
        Confirmation::Blocked(name) => format!("{name} is blocked."),
        Confirmation::Unblocked(name) => format!("{name} is no longer blocked."),
    }
}

fn tell_table(table: &TableCard, seat: Seat, before: Option<&TableCard>) -> Option<String> {
    let seats = |table: &TableCard| {
        [seat, seat.other()].map(|seat| table.seats[seat.index()].as_ref().map(|it| (it.name.clone(), it.ready)))
    };
    let state = match seats(table) {
        now if before.is_some_and(|before| seats(before) == now && !before.playing) => return None,
        [_, Some((other, true))] => format!("{other} is ready. Type ready to begin."),
        [Some((_, true)), Some((other, _))] => format!("You are ready; waiting for {other}."),
        [Some((_, true)), None] => "You are ready; waiting for somebody to sit down.".to_owned(),
        [_, Some((other, _))] => format!("{other} has the other seat. Type ready when you are, or stand."),
        [_, None] => "The other seat is free. Type ready when you are, or stand.".to_owned(),
    };
    Some(match before {
        Some(_) => format!("Table {}: {state}", table.number),
        None => format!("You sit at table {} ({}). {state}", table.number, describe_setup(&table.setup)),
    })
}

fn tell_challenge(
    Challenge { other, setup, mine }: &Challenge,
    state: ChallengeState,
    rating: Option<Rating>,
) -> Option<String> {
    Some(match (state, mine) {
        (ChallengeState::Pending, false) => {
            format!("{} challenges you: {}. Type accept or decline.", with_rating(other, rating), describe_setup(setup))
        }
        (ChallengeState::Pending, true) => format!("You have challenged {other}. Wait for the answer, or type cancel."),
        (ChallengeState::Accepted, true) => format!("{other} accepts."),
        (ChallengeState::Declined, true) => format!("{other} declines."),
        (ChallengeState::Declined, false) => format!("You have declined the challenge of {other}."),
        (ChallengeState::Lapsed, _) => format!("The challenge between you and {other} is off."),
        (ChallengeState::Accepted, false) => return None,
    })
}

fn replay(view: &MatchView) -> Option<String> {
    let game = view.game();
    let outcome = &view.verdict.as_ref()?.outcome;
    let moves: Vec<String> = view.plies.iter().map(|ply| game.variant().move_name(ply.mv)).collect();
    let mut lines = vec![
        format!(
            "{} against {}: {}.",
            view.name(view.starter),
            view.name(view.starter.other()),
            describe_setup(&view.terms.setup)
        ),
        format!("Moves: {}", moves.join(", ")),
        draw_position(game, view.plies.last().map(|ply| ply.mv)),
        describe_outcome(game, outcome, |color| view.name_of(color).to_string()),
    ];
    lines.extend(view.record.as_ref().map(|path| format!("Saved as {}", path.display())));
    Some(lines.join("\n"))
}

/// Also tells whether there is another page.
pub(crate) fn draw_list(list: &List, me: Option<&Name>) -> (String, bool) {
    match list {
        List::People(page) => draw_page(page, "Nobody is here.", |place, person| {
            let note = if Some(&person.name) == me {
                ", you"
            } else if person.registered {
                ""
            } else {
                ", guest"
            };
            format!("{place:>3}. {} ({}{note})", person.name, person.activity)
        }),
        List::Tables(page) => {
            draw_page(page, "There are no tables. Open one with: table gomoku", |_, table| table_line(table))
        }
        List::Ranking(game, page) => {
            draw_page(page, &format!("Nobody has played a rated game of {game} yet."), |place, it| {
                let place = if it.rating.provisional { "  -".to_owned() } else { format!("{place:>3}") };
                format!("{place}. {:<5} {} (games: {})", it.rating, it.name, it.games)
            })
        }
        List::History(page) => draw_page(page, "No public game has been finished.", |place, game| {
            format!("{place:>3}. {}", game_line(game, ""))
        }),
    }
}

pub(crate) fn draw_page<T>(page: &Page<T>, if_empty: &str, line: impl Fn(u32, &T) -> String) -> (String, bool) {
    let mut lines: Vec<String> =
        page.items.iter().zip(page.offset() + 1..).map(|(item, place)| line(place, item)).collect();
    let has_more = page.number < page.last();
    if lines.is_empty() {
        lines.push(if_empty.to_owned());
    }
    if has_more {
        lines.push(format!("There are {} in all. Type more for the next.", page.total));
    }
    (lines.join("\n"), has_more)
}

fn table_line(table: &TableCard) -> String {
    let [first, second] = table.seats.each_ref().map(|seat| match seat {
        Some(sitter) => with_rating(&sitter.name, sitter.rating),
        None => "a free seat".to_owned(),
    });
    let state = if table.playing { format!("; playing, {} watching", table.spectators) } else { String::new() };
    format!("{:>3}. {first} and {second}: {}{state}", table.number, describe_setup(&table.setup))
}

pub(crate) fn game_line(PastGame { setup, names, winner, reason, ended, .. }: &PastGame, score: &str) -> String {
    let day = local(*ended).date();
    let result = match winner {
        Some(seat) => format!("{} beat {}", names[seat.index()], names[seat.other().index()]),
        None => format!("{} drew with {}", names[0], names[1]),
    };
    format!("{day} {result} ({reason}{score}): {}", describe_setup(setup))
}
