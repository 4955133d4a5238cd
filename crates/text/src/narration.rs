//! Events told in a player's words.

use visavis_client::{Ask, AskState, Change, Event, Holder, MatchView, Presence, Situation, Speaker};
use visavis_net::{Obstacle, Purpose};
use visavis_rules::{Color, Five, Game, Kind, Move, Opening, Outcome, Reason, Step, Variant};
use visavis_table::{LOW_TIME, Millis, Name, Seat, Setup, Starter, TimeControl, Timestamp};

use crate::{Line, draw_position, invitation};

/// What to print for an event, which `situation` already includes.
pub(crate) fn narrate(event: &Event, situation: &Situation, line: Line, now: Timestamp) -> Option<String> {
    let view = situation.view.as_deref();
    let other = view.map_or("Your opponent", |view| match view.holder {
        Holder::Seat(seat) => view.name(seat.other()).as_str(),
        _ => "The host",
    });
    Some(match event {
        Event::Relay(relay) => format!("Connected to the relay {}.", relay.place()),
        Event::Announcement(text) => format!("From the relay's operator: {text}"),
        Event::Presence(Presence::RelayLost) => "The link to the relay is lost; reconnecting.".to_owned(),
        Event::Hosting(hosted) => invitation::describe(hosted),
        Event::Reply(reply) => format!(
            "The host has not answered yet. Send them this reply link, and keep waiting while they paste it:\n  {reply}"
        ),
        Event::CallingBack => "Dialing your friend, while they dial you.".to_owned(),
        Event::Stuck(obstacle) => format!("Error: {}", describe_obstacle(*obstacle)),
        Event::Knock(Some(knock)) => format!(
            "{} asks to {}. Their screen should show: {}\nType accept or decline.",
            knock.name,
            if knock.purpose == Purpose::Join { "play" } else { "watch" },
            knock.words
        ),
        Event::Knock(None) => "Nobody is waiting to be let in any more.".to_owned(),
        Event::Knocking(words) => format!("Waiting for the host to let you in. Their screen should show: {words}"),
        Event::Match(Change::Started, view) => format!("{}\n{}", introduce(view), draw_match(view, now)),
        Event::Match(Change::Moved, view) => {
            let ply = view.plies.last()?;
            format!("\n{}: {}\n{}", view.name(ply.seat), view.game().variant().move_name(ply.mv), draw_match(view, now))
        }
        Event::Match(Change::TakenBack, view) => format!("\nThe move is taken back.\n{}", draw_match(view, now)),
        Event::Match(Change::Ended, view) => conclude(view, situation.lobby.is_some(), line)?,
        Event::Offer { ask, mine, state } => tell_offer(*ask, *mine, *state, other, view?)?,
        Event::Chat(line) if line.speaker == Speaker::Spectator => format!("<{}, watching> {}", line.name, line.text),
        Event::Chat(line) => format!("<{}> {}", line.name, line.text),
        Event::Presence(Presence::Here) => format!("{other} is back."),
        Event::Presence(Presence::Awaited) => format!("{other} is not here yet; waiting."),
        Event::Presence(Presence::Away { claim_at: Some(at), .. }) => {
            format!(
                "{other} is away. After {} s you can type claim to win, or keep waiting.",
                at.since(now).div_ceil(1000)
            )
        }
        Event::Presence(Presence::Away { .. }) => format!("{other} is away."),
        Event::Presence(Presence::PutAside) if line == Line::Telnet => {
            format!("{other} has put the game aside. Wait here, or type leave to give it up.")
        }
        Event::Presence(Presence::PutAside) => {
            format!("{other} has put the game aside. Wait here, or quit and finish it later with: visavis resume")
        }
        Event::Presence(Presence::Left) => format!("{other} has left."),
        Event::Audience(watchers) if view.is_none() && !watchers.is_empty() => {
            format!("{} watching. The game has yet to begin.", watchers.len())
        }
        Event::Audience(_) | Event::Crowd(_) if situation.spectators() > 0 => {
            format!("{} watching.", situation.spectators())
        }
        Event::Gallery { mine: true, theirs: true } => "You both see the spectators' chat now.".to_owned(),
        Event::Gallery { mine: false, theirs: true } => {
            format!("{other} would like to see the spectators' chat. To agree: gallery on")
        }
        Event::Gallery { .. } => {
            "The spectators' chat stays hidden until the game ends, unless you both agree.".to_owned()
        }
        Event::Problem(problem) => format!("Error: {problem}"),
        _ => return None,
    })
}

pub fn describe_obstacle(obstacle: Obstacle) -> String {
    format!("no direct connection so far: {obstacle}")
}

pub fn list_spectators(situation: &Situation) -> String {
    let mut names: Vec<String> = situation.audience.iter().map(|watcher| watcher.name.to_string()).collect();
    names.extend((situation.crowd > 0).then(|| format!("and {} more", situation.crowd)));
    if names.is_empty() { "Nobody is watching.".to_owned() } else { format!("Watching: {}", names.join(", ")) }
}

pub fn list_blocked(situation: &Situation) -> String {
    let names: Vec<&str> = situation.lobby.iter().flat_map(|lobby| &lobby.me.blocked).map(Name::as_str).collect();
    if names.is_empty() { "You have blocked nobody.".to_owned() } else { format!("Blocked: {}", names.join(", ")) }
}

pub fn side_name(variant: Variant, color: Color) -> &'static str {
    let names = match variant.kind() {
        Kind::TicTacToe => ["x", "o"],
        Kind::Dice => ["first", "second"],
        _ => ["Black, x", "White, o"],
    };
    names[color.index()]
}

/// The setup as it would be typed.
pub fn describe_setup(setup: &Setup) -> String {
    let seconds = |millis: Millis| f64::from(millis) / 1000.0;
    let mut words = vec![setup.variant.kind().to_string()];
    if let Variant::Gomoku { size, exact_five, .. } = setup.variant {
        words.push(format!("{size} x {size}"));
        words.extend(exact_five.then(|| "exact five".to_owned()));
    }
    words.extend(
        setup.variant.opening().filter(|opening| *opening != Opening::Free).map(|opening| format!("{opening} opening")),
    );
    words.extend(setup.variant.fouls().map(|fouls| format!("fouls: {fouls}")));
    words.push(match setup.time {
        TimeControl::None => "no clock".to_owned(),
        TimeControl::Budget { base, increment } => format!("clock {}+{}", seconds(base) / 60.0, seconds(increment)),
        TimeControl::PerMove(time) => format!("{} s a move", seconds(time)),
    });
    words.push(if setup.rated { "rated".to_owned() } else { format!("takebacks: {}", setup.takebacks) });
    words.extend((setup.spectator_delay > 0).then(|| format!("spectators {} s behind", setup.spectator_delay)));
    words.join(", ")
}

fn introduce(view: &MatchView) -> String {
    let seats = view.terms.setup.seats().iter();
    let players =
        seats.map(|seat| format!("{} ({})", view.name(*seat), side_name(view.game().variant(), view.color_of(*seat))));
    format!(
        "\n{}{}: {}. Type help for the rules and commands.",
        players.collect::<Vec<_>>().join(" against "),
        if view.terms.timekeeper.is_some() { ", through the relay" } else { "" },
        describe_setup(&view.terms.setup)
    )
}

/// The position, the clocks, and whose turn it is.
pub fn draw_match(view: &MatchView, now: Timestamp) -> String {
    let game = view.game();
    let mut lines = vec![draw_position(game, view.plies.last().map(|ply| ply.mv))];
    if let Some(clocks) = view.clocks {
        let times = Seat::BOTH.map(|seat| format!("{} {}", view.name(seat), clock(clocks.left(seat, now))));
        lines.push(times.join("   "));
    }
    lines.extend(game.forced_pass().map(|color| format!("{} has no move and passes.", view.name_of(color))));
    if let Some(color) = game.to_move().filter(|_| view.verdict.is_none()) {
        let side = side_name(game.variant(), color);
        lines.push(match view.holder {
            Holder::Seat(_) if view.my_turn() => format!("Your move ({side}).{}", instruction(game)),
            Holder::Local => format!("{} to move ({side}).{}", view.name_of(color), instruction(game)),
            _ => format!("Waiting for {} ({side}).", view.name_of(color)),
        });
        let left = view.clocks.map(|clocks| clocks.left(view.seat_of(color), now));
        lines.extend(left.filter(|left| view.my_turn() && *left < LOW_TIME).map(|_| "Time is short!".to_owned()));
    }
    lines.join("\n")
}

fn clock(left: Millis) -> String {
    let whole = format!("{}:{:02}", left / 60_000, left / 1000 % 60);
    if left < LOW_TIME { format!("{whole}.{}", left / 100 % 10) } else { whole }
}

fn instruction(game: &Game) -> String {
    if let Some(dice) = game.dice() {
        return match (dice.faces(), dice.throws_left()) {
            (None, _) => " Type roll.",
            (_, 0) => " Type score and a row.",
            _ => " Type roll and the dice to keep, or score and a row.",
        }
        .to_owned();
    }
    let Some(five) = game.five() else {
        return String::new();
    };
    let stone = five.next_stone();
    match five.step() {
        Step::Play => String::new(),
        Step::Place { zone: None } => format!(" Place a {stone} stone."),
        Step::Place { zone: Some(1) } => format!(" Place a {stone} stone on the center."),
        Step::Place { zone: Some(side) } => format!(" Place a {stone} stone within the central {side} x {side}."),
        Step::Choose => " Choose your color: black or white.".to_owned(),
        Step::ChooseOrAdd => {
            " Choose black or white, or place a white and a black stone and let the other choose.".to_owned()
        }
        Step::ChooseOrOffer => {
            " Choose black or white, or stay Black and offer ten fifth stones, one at a time.".to_owned()
        }
        Step::Offer { total } => format!(" Offer fifth stone {} of {total}.", five.offered().len() + 1),
        Step::Pick => " Type the offered stone that stays.".to_owned(),
    }
}

/// A result as a sentence, with `name` for the players.
pub fn describe_outcome(game: &Game, outcome: &Outcome, name: impl Fn(Color) -> String) -> String {
    let Some(color) = outcome.winner else {
        return match (outcome.reason, &outcome.score[..]) {
            (Reason::Aborted, _) => "The game was aborted.".to_owned(),
            (Reason::Score, [total]) => format!("{total} points."),
            (Reason::Agreed, _) => "A draw by agreement.".to_owned(),
            (Reason::Passes, _) => "A draw: both passed.".to_owned(),
            (Reason::Resigned, _) => "The game was given up.".to_owned(),
            _ => "A draw.".to_owned(),
        };
    };
    let (winner, loser) = (name(color), name(!color));
    match (outcome.reason, game.five().and_then(Five::losing_foul)) {
        (Reason::Score, _) => {
            let points = |color: Color| {
                game.board().map_or(usize::from(outcome.score[color.index()]), |board| board.count(color))
            };
            format!("{winner} wins {} to {}, by {}.", points(color), points(!color), points(color) - points(!color))
        }
        (Reason::Foul, Some(foul)) => {
            let point = |point| game.variant().move_name(Move::Place(point));
            let lines: Vec<String> =
                foul.lines.iter().map(|line| format!("{} to {}", point(line.from), point(line.to))).collect();
            format!("{winner} wins: {} is a foul, {} ({}).", point(foul.point), foul.kind, lines.join(" and "))
        }
        (Reason::Resigned, _) => format!("{winner} wins: {loser} resigned."),
        (Reason::Time, _) => format!("{winner} wins: {loser} ran out of time."),
        (Reason::Abandoned, _) => format!("{winner} wins: {loser} left the game."),
        _ => format!("{winner} wins."),
    }
}

fn conclude(view: &MatchView, in_lobby: bool, line: Line) -> Option<String> {
    let verdict = view.verdict.as_ref()?;
    let mut lines = vec![describe_outcome(view.game(), &verdict.outcome, |color| view.name_of(color).to_string())];
    lines.extend(verdict.one_sided.then(|| "This is a one-sided claim.".to_owned()));
    if !view.terms.setup.variant.is_solo() {
        let points = Seat::BOTH
            .map(|seat| format!("{} {}", view.name(seat), f32::from(view.series.half_points[seat.index()]) / 2.0));
        lines.push(format!("Score: {}.", points.join(", ")));
    }
    lines.extend(view.record.as_ref().map(|path| format!("Saved as {}", path.display())));
    let way_out = if in_lobby { "leave to go back to the lobby" } else { "quit" };
    lines.extend((view.holder != Holder::Spectator).then(|| match line {
        Line::Own => format!("Type rematch to play again, or {way_out}."),
        Line::Telnet => "Type play for the next round, leave to go back to the lobby, or bye.".to_owned(),
    }));
    Some(lines.join("\n"))
}

fn tell_offer(ask: Ask, mine: bool, state: AskState, other: &str, view: &MatchView) -> Option<String> {
    let what = match ask {
        Ask::Draw => "a draw".to_owned(),
        Ask::Takeback => "a takeback".to_owned(),
        Ask::Next(setup) if setup == view.rematch => "a rematch".to_owned(),
        Ask::Next(setup) if setup == (Setup { starter: Starter::Random, ..view.rematch }) => {
            "the next round".to_owned()
        }
        Ask::Next(setup) => format!("another game ({})", describe_setup(&setup)),
    };
    Some(match (state, mine) {
        (AskState::Pending, false) => format!("{other} proposes {what}. Type accept or decline."),
        (AskState::Pending, true) => format!("You have proposed {what}."),
        (AskState::Accepted, true) => format!("{other} accepts {what}."),
        (AskState::Declined, true) => format!("{other} declines {what}."),
        (AskState::Lapsed, _) => format!("The proposal of {what} has lapsed."),
        (AskState::Accepted | AskState::Declined, false) => return None,
    })
}
