//! The lobby's news in a player's words.

use visavis_protocol::{
    Challenge, ChallengeState, Club, Confirmation, FromLobby, List, LobbyLine, Member, OwnGame, Rating, TableCard,
    TournamentCard, TournamentState, WatchTicket,
};
use visavis_rules::Kind;
use visavis_session::{BoardPurpose, Event, LobbySituation, MatchView, Situation};
use visavis_table::{Seat, Timestamp};

use crate::{
    describe_outcome, describe_progress, describe_setup, draw_position,
    lobby_lists::{describe_board, describe_wish, game_line, quoted_title, with_rating},
    lobby_options::local,
};

/// `before` is how things stood without this event.
pub(crate) fn narrate(
    event: &Event,
    before: Option<&LobbySituation>,
    situation: &Situation,
    now: Timestamp,
) -> Option<String> {
    Some(match event {
        Event::Lobby(FromLobby::You(me)) if before.is_none_or(|before| before.me.name != me.name) => {
            greet(me, before.is_none())?
        }
        Event::Lobby(news) => tell_news(news, before?, situation, now)?,
        Event::Exported(number, records) => match records.first().and_then(|(_, path)| path.parent()) {
            Some(folder) => format!(
                "The {} games of tournament {number} are checked, and saved in {}",
                records.len(),
                folder.display()
            ),
            None => format!("Tournament {number} has no finished game yet."),
        },
        Event::LobbyLink(true) => "You are in the lobby again.".to_owned(),
        Event::LobbyLink(false) if situation.view.is_none() => {
            "The link to the relay is lost; reconnecting.".to_owned()
        }
        Event::BoardVisit(Some(BoardPurpose::Seeking(setup))) => {
            format!("Looking for an opponent: {}. Type cancel to stop.", describe_setup(setup))
        }
        Event::BoardVisit(None) => "You are back in the lobby.".to_owned(),
        Event::TurnCame(opponent) => format!("It is your move against {opponent}. Type return to go there."),
        Event::Replay(view) => replay(view)?,
        _ => return None,
    })
}

fn tell_news(news: &FromLobby, before: &LobbySituation, situation: &Situation, now: Timestamp) -> Option<String> {
    // Only a line that has waited shows its time.
    let time = |line: &LobbyLine| {
        if now.since(line.stamp) > 60_000 {
            local(line.stamp).strftime("%m-%d %H:%M ").to_string()
        } else {
            String::new()
        }
    };
    Some(match news {
        FromLobby::Confirmed(confirmation) => confirm(confirmation),
        FromLobby::Rated { game, before, after } => tell_rating(*game, *before, *after),
        FromLobby::Ended(end) => {
            let rating = end.rating.map(|(before, after)| tell_rating(end.game.setup.variant.kind(), before, after));
            let result = format!("Your game against {} has ended: {}", end.opponent(), game_line(&end.game));
            rating.map_or(result.clone(), |rating| format!("{result}\n{rating}"))
        }
        FromLobby::Club(club) => tell_club(club, &before.club)?,
        FromLobby::Challenge(challenge, state) => tell_challenge(challenge, *state)?,
        FromLobby::Seat(None) => "You have left your table.".to_owned(),
        FromLobby::Seat(Some((table, seat))) if !table.playing => {
            let known = before.seat.as_ref().map(|(table, _)| table).filter(|known| known.number == table.number);
            tell_table(table, *seat, known)?
        }
        FromLobby::Lines(lines) => {
            let lines = lines.iter().map(|line| format!("{}<{}, lobby> {}", time(line), line.from, line.text));
            lines.collect::<Vec<_>>().join("\n")
        }
        FromLobby::Told { to, line } if line.from == before.me.name => format!("<you, to {to}> {}", line.text),
        FromLobby::Told { line, .. } => format!("{}<{}, to you> {}", time(line), line.from, line.text),
        FromLobby::Updated(List::Games(games)) => {
            let offer_before =
                |game: &OwnGame| before.games.iter().find(|old| old.id == game.id).and_then(|old| old.offer);
            let game = games
                .iter()
                .find(|game| !game.is_seated && game.offer.is_some() && game.offer != offer_before(game))?;
            format!("{} offers a {}. Type games, and return to go there.", game.opponent, game.offer?)
        }
        FromLobby::Updated(List::Reports(_, total)) if *total > before.open_reports => {
            format!("Open reports: {total}. Type reports to see them.")
        }
        FromLobby::Seeking(wishes) if !wishes.is_empty() => {
            let wishes: Vec<String> = wishes.iter().map(describe_wish).collect();
            format!(
                "Looking for an opponent: {}. Type cancel to stop, or computer to play meanwhile.",
                wishes.join("; or ")
            )
        }
        FromLobby::Seeking(_) if !before.wishes.is_empty() => "You are no longer looking for an opponent.".to_owned(),
        FromLobby::SeatCleared => "The table's owner has cleared your seat.".to_owned(),
        FromLobby::Tournament(card, plays) => {
            let is_organizer = before.me.name == card.organizer;
            let known = before.tournaments.iter().find(|(known, _)| known.number == card.number);
            // Only the organizer cares for each entry.
            let is_known = |(known, _): &(TournamentCard, bool)| {
                known == card || (!is_organizer && *known == TournamentCard { players: known.players, ..card.clone() })
            };
            if known.is_some_and(is_known) {
                return None;
            }
            tell_tournament(card, *plays, is_organizer, now)
        }
        FromLobby::Decided(board) => format!("Round {}: {}", board.number.round, describe_board(board)),
        FromLobby::Accompanying(Some(name)) => format!("You watch each game of {name}. Type follow to stop."),
        FromLobby::Accompanying(None) => "You follow nobody.".to_owned(),
        FromLobby::WatchTicket(WatchTicket { board: Some(board), .. }) => {
            format!("Round {}, board {}. Type watch next for another.", board.round, board.board)
        }
        FromLobby::Muted(penalty) => {
            format!("A moderator has muted you for {} min: {}", penalty.minutes, penalty.reason)
        }
        FromLobby::LinesRemoved(name) if situation.view.is_none() => format!("{name} is banned."),
        _ => return None,
    })
}

fn tell_rating(game: Kind, before: Rating, after: Rating) -> String {
    format!("Your {game} rating is now {after} ({:+}).", i32::from(after.points) - i32::from(before.points))
}

/// Only what has changed.
fn tell_club(club: &Club, known: &Club) -> Option<String> {
    let mut lines = Vec::new();
    if club.name != known.name {
        lines.extend(club.name.as_ref().map(|name| format!("This is {name}.")));
    }
    if club.welcome != known.welcome {
        lines.extend(club.welcome.as_ref().map(|text| format!("Pinned: {text}")));
    }
    if club.may_moderate && !known.may_moderate {
        lines.push("You are a moderator here; see help.".to_owned());
    }
    if lines.is_empty() { None } else { Some(lines.join("\n")) }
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
        Confirmation::Kept => "They are not here, and get your message when they come.".to_owned(),
        Confirmation::Reported => "The moderators will see that line.".to_owned(),
        Confirmation::Entered => "You have entered. Stay in the lobby, and your games start by themselves.".to_owned(),
        Confirmation::Withdrawn => "You have withdrawn.".to_owned(),
        Confirmation::Moderated | Confirmation::Begun | Confirmation::Stopped | Confirmation::Decided => {
            "Done.".to_owned()
        }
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

fn tell_challenge(Challenge { other, rating, setup, mine }: &Challenge, state: ChallengeState) -> Option<String> {
    Some(match (state, mine) {
        (ChallengeState::Pending, false) => {
            format!(
                "{} challenges you: {}. Type accept or decline.",
                with_rating(other, *rating),
                describe_setup(setup)
            )
        }
        (ChallengeState::Pending, true) => format!("You have challenged {other}. Wait for the answer, or type cancel."),
        (ChallengeState::Accepted, true) => format!("{other} accepts."),
        (ChallengeState::Declined, true) => format!("{other} declines."),
        (ChallengeState::Declined, false) => format!("You have declined the challenge of {other}."),
        (ChallengeState::Lapsed, _) => format!("The challenge between you and {other} is off."),
        (ChallengeState::Accepted, false) => return None,
    })
}

fn tell_tournament(card: &TournamentCard, plays: bool, is_organizer: bool, now: Timestamp) -> String {
    let number = card.number;
    let next = match (card.state, card.starts_at) {
        (TournamentState::Open, Some(at)) => format!("It starts at {}.", local(at).strftime("%Y-%m-%d %H:%M")),
        (TournamentState::Open, None) if is_organizer => {
            format!("Players type enter {number}, and you start it with begin {number}.")
        }
        (TournamentState::Open, None) => format!("It starts when {} says so.", card.organizer),
        (TournamentState::Running, Some(at)) => format!("The games start in {} s.", at.since(now).div_ceil(1000)),
        (TournamentState::Running, None) if plays => format!("Type boards {number} to see who plays whom."),
        _ => format!("Type standings {number} for the table."),
    };
    format!("Tournament {number}{} ({}): {} {next}", quoted_title(card), card.system, describe_progress(card))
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
