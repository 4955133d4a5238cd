//! The club's lists and news in a player's words.

use visavis_protocol::{
    Basis, BoardCard, ClubConfirmation, ClubList, FromClub, OwnGame, Placing, PlayerProfile, Rating, ScoredGame, Seek,
    System, Tally, TournamentCard, TournamentState, Wish,
};
use visavis_session::{ClubSituation, Situation};
use visavis_table::{Millis, Name, Timestamp};
use visavis_view::{describe_cell, describe_points};

use crate::{
    club_options::local,
    describe_setup,
    lobby::{draw_page, game_line},
};

/// In their order.
pub fn tie_break_names(system: System) -> [&'static str; 2] {
    match system {
        System::Swiss => ["Buchholz", "Sonneborn-Berger"],
        System::RoundRobin => ["Sonneborn-Berger", "Wins"],
    }
}

/// How far a tournament has come, or who has won it.
pub fn describe_progress(card: &TournamentCard) -> String {
    match (card.state, &card.winner) {
        (TournamentState::Open, _) => format!("Open, with {} entered.", card.players),
        (TournamentState::Running, _) => {
            format!("Round {} of {}.", card.round.max(1), card.rounds.unwrap_or(card.round))
        }
        (TournamentState::Finished, Some((name, ..=1))) => format!("{name} has won."),
        (TournamentState::Finished, Some((name, sharing))) => {
            format!("{sharing} share first place, {name} among them.")
        }
        (TournamentState::Finished, None) => "Finished, without a winner.".to_owned(),
    }
}

/// By seat: discs or points where a game has them, and otherwise the result.
pub fn describe_score(ScoredGame { game, score }: &ScoredGame) -> String {
    match (score, game.winner) {
        (Some([zero, one]), _) => format!("{zero}–{one}"),
        (None, Some(seat)) => ["1–0", "0–1"][seat.index()].to_owned(),
        (None, None) => "½–½".to_owned(),
    }
}

pub(crate) fn with_rating(name: &Name, rating: Option<Rating>) -> String {
    rating.map_or(name.to_string(), |rating| format!("{name} ({rating})"))
}

/// `before` is how things stood without this news.
pub(crate) fn narrate(
    news: &FromClub,
    before: Option<&ClubSituation>,
    situation: &Situation,
    now: Timestamp,
) -> Option<String> {
    Some(match news {
        FromClub::Club(club) => {
            let known = before.map(|before| &before.about);
            let lines = [
                club.name.as_ref().filter(|_| known.is_none()).map(|name| format!("This is {name}.")),
                club.welcome
                    .as_ref()
                    .filter(|_| known.is_none_or(|it| it.welcome != club.welcome))
                    .map(|text| format!("Pinned: {text}")),
                (club.may_moderate && known.is_none_or(|it| !it.may_moderate))
                    .then(|| "You are a moderator here; see help.".to_owned()),
            ];
            lines.into_iter().flatten().reduce(|all, line| format!("{all}\n{line}"))?
        }
        FromClub::Updated(ClubList::Games(games)) => {
            let was_due =
                |game: &OwnGame| before.is_some_and(|it| it.games.iter().any(|old| old.id == game.id && old.your_turn));
            let due = games.iter().find(|game| game.your_turn && game.may_wait && !game.is_seated && !was_due(game))?;
            format!("It is your move against {}. Type return to go there.", due.opponent)
        }
        FromClub::Updated(ClubList::Reports(_, total)) if *total > before?.open_reports => {
            format!("Open reports: {total}. Type reports to see them.")
        }
        FromClub::Confirmed(confirmation) => confirm(*confirmation).to_owned(),
        FromClub::Seeking(wishes) if !wishes.is_empty() => {
            let wishes: Vec<String> = wishes.iter().map(describe_wish).collect();
            format!(
                "Looking for an opponent: {}. Type cancel to stop, or computer to play meanwhile.",
                wishes.join("; or ")
            )
        }
        FromClub::Seeking(_) if !before?.wishes.is_empty() => "You are no longer looking for an opponent.".to_owned(),
        FromClub::SeatCleared => "The table's owner has cleared your seat.".to_owned(),
        FromClub::Tournament(card, plays) => {
            let is_organizer = situation.lobby.as_ref()?.me.name == card.organizer;
            let known = before?.tournaments.iter().find(|(known, _)| known.number == card.number);
            // Only the organizer cares for each entry.
            let is_known = |(known, _): &(TournamentCard, bool)| {
                known == card || (!is_organizer && *known == TournamentCard { players: known.players, ..card.clone() })
            };
            if known.is_some_and(is_known) {
                return None;
            }
            tell_tournament(card, *plays, is_organizer, now)
        }
        FromClub::Decided(board) => format!("Round {}: {}", board.number.round, describe_board(board)),
        FromClub::Accompanying(Some(name)) => format!("You watch each game of {name}. Type follow to stop."),
        FromClub::Accompanying(None) => "You follow nobody.".to_owned(),
        FromClub::AtBoard(Some(board)) => {
            format!("Round {}, board {}. Type watch next for another.", board.round, board.board)
        }
        FromClub::Muted(penalty) => {
            format!("A moderator has muted you for {} min: {}", penalty.minutes, penalty.reason)
        }
        FromClub::LinesRemoved(name) if situation.view.is_none() => format!("{name} is banned."),
        _ => return None,
    })
}

fn confirm(confirmation: ClubConfirmation) -> &'static str {
    match confirmation {
        ClubConfirmation::Enter => "You have entered. Stay in the lobby, and your games start by themselves.",
        ClubConfirmation::Withdraw => "You have withdrawn.",
        ClubConfirmation::Report => "The moderators will see that line.",
        ClubConfirmation::Kept => "They are not here, and get your message when they come.",
        _ => "Done.",
    }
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
    format!("Tournament {number} ({}): {} {next}", card.system, describe_progress(card))
}

fn describe_wish(Wish { setup, any_clock }: &Wish) -> String {
    format!("{}{}", describe_setup(setup), if *any_clock { ", or any clock" } else { "" })
}

fn describe_board(board: &BoardCard) -> String {
    let state = match (board.result, board.table) {
        (Some(result), _) if result.basis == Basis::Forfeit => format!("{} by forfeit", result.score),
        (Some(result), _) if result.basis == Basis::Organizer => {
            format!("{} by the organizer's decision", result.score)
        }
        (Some(result), _) => result.score.to_string(),
        (None, Some(table)) => format!("playing; type watch {table}"),
        (None, None) => "no result yet".to_owned(),
    };
    format!("{} against {}, {state}", board.players[0], board.players[1])
}

pub(crate) fn describe_time_left(left: Millis) -> String {
    match left / 60_000 {
        0 => format!("{} s", left / 1000),
        minutes @ ..120 => format!("{minutes} min"),
        minutes => format!("{} h", minutes / 60),
    }
}

/// Also tells whether there is another page.
pub(crate) fn draw_list(list: &ClubList) -> Option<(String, bool)> {
    Some(match list {
        ClubList::Seeks(page) => {
            draw_page(page, "Nobody is waiting for a game. Start with: seek gomoku", |_, seek| seek_line(seek))
        }
        ClubList::Games(games) if games.is_empty() => ("You have no running game.".to_owned(), false),
        ClubList::Games(games) => {
            let lines: String =
                games.iter().zip(1..).map(|(game, number)| format!("\n{number:>3}. {}", own_game_line(game))).collect();
            (format!("Your running games. Type return and a number to go to one.{lines}"), false)
        }
        ClubList::Tournaments(page) => {
            draw_page(page, "There are no tournaments. Make one with: tournament swiss gomoku", |_, card| {
                let start = card
                    .starts_at
                    .filter(|_| card.round == 0)
                    .map(|at| local(at).strftime(" Starts %Y-%m-%d %H:%M.").to_string());
                let (terms, progress) = (describe_setup(&card.setup), describe_progress(card));
                format!(
                    "{:>3}. {} by {}: {terms}. {progress}{}",
                    card.number,
                    card.system,
                    card.organizer,
                    start.unwrap_or_default()
                )
            })
        }
        ClubList::Standings(card, page) => {
            let (lines, has_more) = draw_page(page, "Nobody has entered.", placing_line);
            let [first, second] = tie_break_names(card.system);
            let head =
                format!("Tournament {}: {} Points, then {first}, then {second}.", card.number, describe_progress(card));
            let key = "Each round has the opponent's number: + won, = drawn, − lost, f forfeit, * organizer's decision, ○ bye.";
            (format!("{head}\n{key}\n{lines}"), has_more)
        }
        ClubList::Boards(_, page) => draw_page(page, "No round has been paired.", |_, board| {
            format!("Round {}, board {}: {}", board.number.round, board.number.board, describe_board(board))
        }),
        ClubList::Past(page) => draw_page(page, "No public game has been finished.", |place, scored| {
            let score = scored.score.map(|[zero, one]| format!(", {} to {}", zero.max(one), zero.min(one)));
            format!("{place:>3}. {}", game_line(&scored.game, &score.unwrap_or_default()))
        }),
        ClubList::Profile(profile) => (draw_profile(profile), false),
        ClubList::Reports(_, 0) => ("There are no open reports.".to_owned(), false),
        ClubList::Reports(reports, total) => {
            let lines = reports
                .iter()
                .zip(1..)
                .map(|(it, number)| format!("\n{number:>3}. <{}> {} (from {})", it.author, it.text, it.reporter));
            (
                format!("Open reports: {total}. Type delete or dismiss, and a number.{}", lines.collect::<String>()),
                false,
            )
        }
    })
}

fn seek_line(seek: &Seek) -> String {
    let place = match (seek.is_table, seek.is_ready) {
        (false, _) => "",
        (true, true) => ", ready at a table",
        (true, false) => ", at a table",
    };
    format!("{:>3}. {}{place}: {}", seek.number, with_rating(&seek.name, seek.rating), describe_wish(&seek.wish))
}

fn own_game_line(game: &OwnGame) -> String {
    let left = game.time_left.map(|left| format!(", {} left", describe_time_left(left))).unwrap_or_default();
    let turn = if game.your_turn { "YOUR MOVE" } else { "their move" };
    format!("{turn}{left}: against {}, {}", game.opponent, describe_setup(&game.setup))
}

fn placing_line(line: u32, placing: &Placing) -> String {
    let [first, second] = placing.tie_breaks.map(describe_points);
    let cells: String = placing.rounds.iter().map(|cell| format!("{:>5}", describe_cell(*cell))).collect();
    let points = describe_points(2 * u32::from(placing.half_points));
    let note = if placing.has_withdrawn { " (withdrawn)" } else { "" };
    format!("{line:>3}. {points:>3} {first:>4} {second:>4} {cells}  {}{note}", placing.name)
}

fn draw_profile(profile: &PlayerProfile) -> String {
    let tally = |Tally { won, drawn, lost }| format!("won {won}, drawn {drawn}, lost {lost}");
    let mut lines =
        vec![format!("{}, {}", profile.name, if profile.registered { "registered" } else { "a guest's name" })];
    for record in &profile.records {
        let rating = record.rating.map(|rating| format!(" {rating}")).unwrap_or_default();
        lines.push(format!("  {}{rating}: {}", record.game, tally(record.results)));
        let ratings = || record.graph.iter().map(|(_, rating)| *rating);
        if let (Some(low), Some(high), 2..) = (ratings().min(), ratings().max(), record.graph.len()) {
            let bar = |rating: u16| {
                ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][usize::from(rating - low) * 7 / usize::from(high - low).max(1)]
            };
            let graph: String = ratings().skip(record.graph.len().saturating_sub(50)).map(bar).collect();
            lines.push(format!("    {graph} between {low} and {high}"));
        }
    }
    if profile.head_to_head != Tally::default() {
        lines.push(format!("  Against them you have {}.", tally(profile.head_to_head)));
    }
    lines.join("\n")
}
