//! The English that the terminal and the JSON share.

use visavis_protocol::Obstacle;
use visavis_rules::{Board, Color, Opening, Point};
use visavis_table::{Millis, Setup, TimeControl};

/// Asks for the password of a club's relay.
pub(crate) const CLUB_PASSWORD_PROMPT: &str = "This relay belongs to a club. Its password:";
pub(crate) const HOST_IS_AWAY: &str = "The host is away just now. The game begins when they are back.";
pub(crate) const INVITE_IS_KEPT: &str = "This invite is good for a week, even if you quit; abort withdraws it. Once it is accepted, type games in the lobby.";

/// `x` for Black, `o` for White and `.` for empty.
pub(crate) fn stone_letter(stone: Option<Color>) -> char {
    match stone {
        Some(Color::Black) => 'x',
        Some(Color::White) => 'o',
        None => '.',
    }
}

/// The rows from the top, with `x` for Black, `o` for White and `.` for empty.
pub fn board_rows(board: &Board) -> Vec<String> {
    let letters = |row| (0..board.size()).map(|column| stone_letter(board.get(Point::new(column, row)))).collect();
    (0..board.size()).map(letters).collect()
}

/// Why dialing each other has not worked yet.
pub fn describe_obstacle(obstacle: Obstacle) -> String {
    format!("no direct connection so far: {obstacle}")
}

/// Says that a rated game, a tournament or a line of viewers has been given this clock.
pub(crate) fn describe_added_clock(time: TimeControl) -> String {
    format!("A rated game, a tournament or a line needs a clock, so this one gets: {}.", describe_time(time))
}

fn describe_time(time: TimeControl) -> String {
    let seconds = |millis: Millis| f64::from(millis) / 1000.0;
    match time {
        TimeControl::None => "no clock".to_owned(),
        TimeControl::Budget { base, increment } => format!("clock {}+{}", seconds(base) / 60.0, seconds(increment)),
        _ if time.days() == Some(1) => "1 day a move".to_owned(),
        _ if let Some(days) = time.days() => format!("{days} days a move"),
        TimeControl::PerMove(time) => format!("{} s a move", seconds(time)),
    }
}

/// The setup as it would be typed.
pub fn describe_setup(setup: &Setup) -> String {
    let options = setup.variant.options();
    let mut words = vec![setup.variant.kind().to_string()];
    if let Some(size) = options.size {
        words.push(format!("{size} x {size}"));
    }
    if options.exact_five {
        words.push("exact five".to_owned());
    }
    if let Some(opening) = options.opening.filter(|opening| *opening != Opening::Free) {
        words.push(format!("{opening} opening"));
    }
    if let Some(fouls) = options.fouls {
        words.push(format!("fouls: {fouls}"));
    }
    words.push(describe_time(setup.time));
    words.push(if setup.rated { "rated".to_owned() } else { format!("takebacks: {}", setup.takebacks) });
    if setup.spectator_delay > 0 {
        words.push(format!("spectators {} s behind", setup.spectator_delay));
    }
    words.join(", ")
}

pub(crate) const GUEST_LEARNS: &str =
    "Your friend has opened the invite, and is learning the rules. That takes about two minutes.";
