//! The lobby's lists in a player's words.

use visavis_protocol::{
    Basis, BoardCard, List, OwnGame, Page, PastGame, PenaltyCard, Placing, PlayerProfile, Rating, Seek, TableCard,
    Tally, TieBreak, TournamentCard, TournamentState, Wish,
};
use visavis_table::{Millis, Name};
use visavis_view::{describe_cell, describe_points};

use crate::{describe_setup, lobby_options::local};

pub fn tie_break_name(tie_break: TieBreak) -> &'static str {
    match tie_break {
        TieBreak::Buchholz => "Buchholz",
        TieBreak::SonnebornBerger => "Sonneborn-Berger",
        TieBreak::Wins => "Wins",
        TieBreak::Brightwell => "Brightwell",
        TieBreak::Discs => "Discs",
    }
}

/// To follow a tournament's number or system. Empty if it has none.
pub(crate) fn quoted_title(card: &TournamentCard) -> String {
    card.title.as_ref().map_or(String::new(), |title| format!(" “{}”", title.as_str()))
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
pub fn describe_score(game: &PastGame) -> String {
    match (game.score, game.winner) {
        (Some([zero, one]), _) => format!("{zero}–{one}"),
        (None, Some(seat)) => ["1–0", "0–1"][seat.index()].to_owned(),
        (None, None) => "½–½".to_owned(),
    }
}

pub(crate) fn with_rating(name: &Name, rating: Option<Rating>) -> String {
    rating.map_or(name.to_string(), |rating| format!("{name} ({rating})"))
}

pub(crate) fn describe_wish(Wish { setup, any_clock }: &Wish) -> String {
    format!("{}{}", describe_setup(setup), if *any_clock { ", or any clock" } else { "" })
}

pub(crate) fn describe_board(board: &BoardCard) -> String {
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
        List::Seeks(page) => {
            draw_page(page, "Nobody is waiting for a game. Start with: seek gomoku", |_, seek| seek_line(seek))
        }
        List::Games(games) if games.is_empty() => ("You have no running game.".to_owned(), false),
        List::Games(games) => {
            let lines: String =
                games.iter().zip(1..).map(|(game, number)| format!("\n{number:>3}. {}", own_game_line(game))).collect();
            (format!("Your running games. Type return and a number to go to one.{lines}"), false)
        }
        List::Tournaments(page) => {
            draw_page(page, "There are no tournaments. Make one with: tournament swiss gomoku", |_, card| {
                let start = match card.starts_at {
                    Some(at) if card.round == 0 => local(at).strftime(" Starts %Y-%m-%d %H:%M.").to_string(),
                    _ => String::new(),
                };
                let (terms, progress) = (describe_setup(&card.setup), describe_progress(card));
                let title = quoted_title(card);
                format!("{:>3}. {}{title} by {}: {terms}. {progress}{start}", card.number, card.system, card.organizer)
            })
        }
        List::Standings(card, page) => {
            let (lines, has_more) = draw_page(page, "Nobody has entered.", placing_line);
            let [first, second] = card.tie_breaks.map(tie_break_name);
            let head = format!(
                "Tournament {}{}: {} Points, then {first}, then {second}.",
                card.number,
                quoted_title(card),
                describe_progress(card)
            );
            let key = "Each round has the opponent's number: + won, = drawn, − lost, f forfeit, * organizer's decision, ○ bye.";
            (format!("{head}\n{key}\n{lines}"), has_more)
        }
        List::Boards(_, page) => draw_page(page, "No round has been paired.", |_, board| {
            format!("Round {}, board {}: {}", board.number.round, board.number.board, describe_board(board))
        }),
        List::History(page) => draw_page(page, "No public game has been finished.", |place, game| {
            format!("{place:>3}. {}", game_line(game))
        }),
        List::Profile(profile) => (draw_profile(profile), false),
        List::Penalties(page) => draw_page(page, "Nobody is muted or banned.", |_, card| describe_penalty(card)),
        List::Reports(_, 0) => ("There are no open reports.".to_owned(), false),
        List::Reports(reports, total) => {
            let lines = reports
                .iter()
                .zip(1..)
                .map(|(it, number)| format!("\n{number:>3}. <{}> {} (from {})", it.author, it.text, it.reporter));
            (
                format!("Open reports: {total}. Type delete or dismiss, and a number.{}", lines.collect::<String>()),
                false,
            )
        }
    }
}

fn describe_penalty(PenaltyCard { name, is_ban, term }: &PenaltyCard) -> String {
    let Some(term) = term else {
        return format!("{name} is banned for good, by the operator");
    };
    let kind = if *is_ban { "banned" } else { "muted" };
    format!("{name} is {kind} until {}: {}", local(term.until).strftime("%Y-%m-%d %H:%M"), term.reason)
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
    let turn = match game.your_turn {
        _ if game.is_over => "over",
        true => "YOUR MOVE",
        false => "their move",
    };
    let offer = game.offer.map(|offer| format!("; a {offer} is offered")).unwrap_or_default();
    let unread = if game.unread > 0 { format!("; unread lines: {}", game.unread) } else { String::new() };
    format!("{turn}{left}: against {}, {}{offer}{unread}", game.opponent, describe_setup(&game.setup))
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

fn draw_page<T>(page: &Page<T>, if_empty: &str, line: impl Fn(u32, &T) -> String) -> (String, bool) {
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

pub(crate) fn game_line(PastGame { setup, names, winner, reason, score, ended, .. }: &PastGame) -> String {
    let score = score.map(|[zero, one]| format!(", {} to {}", zero.max(one), zero.min(one))).unwrap_or_default();
    let day = local(*ended).date();
    let result = match winner {
        Some(seat) => format!("{} beat {}", names[seat.index()], names[seat.other().index()]),
        None => format!("{} drew with {}", names[0], names[1]),
    };
    format!("{day} {result} ({reason}{score}): {}", describe_setup(setup))
}
