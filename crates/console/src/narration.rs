//! Events told in a player's words.

use visavis_protocol::{Carrier, Purpose};
use visavis_rules::{Color, Game, Kind, Move, Outcome, Reason, Step, Variant};
use visavis_session::{Ask, AskState, Change, Event, Holder, MatchView, Presence, Situation, Speaker};
use visavis_table::{LOW_TIME, Millis, Name, Setup, Starter, Timestamp};
use visavis_view::{Cause, Deadline, PlayerCard, Ruled};

use crate::{
    Access, draw_position, invitation,
    lobby_lists::{describe_time_left, with_rating},
    queue,
    wording::{describe_added_clock, describe_obstacle, describe_setup},
};

/// What to print for an event, which `situation` already includes.
pub(crate) fn narrate(event: &Event, situation: &Situation, access: Access, now: Timestamp) -> Option<String> {
    let view = situation.view.as_deref();
    let other = view.map_or("Your opponent", |view| match view.holder {
        Holder::Seat(seat) => view.name(seat.other()).as_str(),
        _ => "The host",
    });
    Some(match event {
        Event::Relay(relay) => format!("Connected to the relay {}.", relay.place()),
        Event::Carrier(Carrier::WebSocket) => "The link runs over a WebSocket.".to_owned(),
        Event::Announcement(announcement) => format!("From the relay's operator: {}", announcement.text),
        Event::Presence(Presence::RelayLost) => "The link to the relay is lost; reconnecting.".to_owned(),
        Event::Presence(Presence::Offline) => "You are offline. The game goes on when your network is back.".to_owned(),
        Event::Unsent(true) => "Your move is saved, but not sent yet.".to_owned(),
        Event::Unsent(false) => "Your move is sent.".to_owned(),
        Event::HostAway(true) => crate::wording::HOST_IS_AWAY.to_owned(),
        Event::GuestLearns(true) => crate::wording::GUEST_LEARNS.to_owned(),
        Event::InviteKept => crate::wording::INVITE_IS_KEPT.to_owned(),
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
        Event::Match(Change::Started, view) => format!("{}\n{}", introduce(view, situation), draw_match(view, now)),
        Event::Match(Change::Moved, view) => {
            let ply = view.plies.last()?;
            format!("\n{}: {}\n{}", view.name(ply.seat), view.game().variant().move_name(ply.mv), draw_match(view, now))
        }
        Event::Match(Change::TakenBack, view) => format!("\nThe move is taken back.\n{}", draw_match(view, now)),
        Event::Match(Change::Ended, view) => conclude(view, situation, access)?,
        Event::Offer { ask, mine, state } => tell_offer(*ask, *mine, *state, other, view?)?,
        Event::Chat(line) if line.speaker == Speaker::Spectator => format!("<{}, watching> {}", line.name, line.text),
        Event::Chat(line) => format!("<{}> {}", line.name, line.text),
        Event::Countdown(Some(countdown)) => {
            tell_deadline(Deadline::new(*countdown, view), countdown.seconds_left(now), other)
        }
        Event::Queue(queue) => queue::describe(queue),
        Event::Queued(queued) => queue::describe_place(*queued)?,
        Event::ClockAdded(time) => describe_added_clock(*time),
        Event::Presence(Presence::Here) => format!("{other} is back."),
        Event::Presence(Presence::Awaited) => format!("{other} is not here yet; waiting."),
        Event::Presence(Presence::Away { claim_at: Some(at), .. })
            if view.is_none_or(MatchView::is_called_off_by_absence) =>
        {
            format!(
                "{other} is away. The game is called off unless they are back in {} s.",
                at.since(now).div_ceil(1000)
            )
        }
        Event::Presence(Presence::Away { claim_at: Some(at), .. }) => {
            format!(
                "{other} is away. After {} s you can type claim to win, or keep waiting.",
                at.since(now).div_ceil(1000)
            )
        }
        Event::Presence(Presence::Away { .. }) => format!("{other} is away."),
        Event::Presence(Presence::PutAside) if view.and_then(|view| view.clocks).is_some_and(|it| it.is_held(now)) => {
            format!(
                "{other} has to update their program, or the relay needs their copy. Their clock stands still until then, for 30 days at most."
            )
        }
        Event::Presence(Presence::PutAside) if view.is_some_and(MatchView::is_slow) => {
            format!("{other} is not here now. The relay keeps the time, so you can come and go as you like.")
        }
        Event::Presence(Presence::PutAside) if access == Access::Telnet => {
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

pub fn list_spectators(situation: &Situation) -> String {
    let mut names: Vec<String> = situation.audience.iter().map(|watcher| watcher.name.to_string()).collect();
    if situation.crowd > 0 {
        names.push(format!("and {} more", situation.crowd));
    }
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
        Kind::Gomoku | Kind::Renju | Kind::Reversi => ["Black, x", "White, o"],
    };
    names[color.index()]
}

/// To follow a name.
fn side_of(card: &PlayerCard<'_>, view: &MatchView) -> String {
    card.chosen_color().map_or(String::new(), |color| format!(" ({})", side_name(view.game().variant(), color)))
}

fn introduce(view: &MatchView, situation: &Situation) -> String {
    let cards = PlayerCard::by_seat(view, None);
    let players = cards.iter().map(|card| {
        let name = with_rating(card.name, situation.rating_at_board(card.seat));
        name + &side_of(card, view)
    });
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
    let cards = PlayerCard::by_seat(view, Some(now));
    let times: Vec<String> =
        cards.iter().filter_map(|card| Some(format!("{} {}", card.name, clock(card.clock?.left)))).collect();
    if !times.is_empty() {
        lines.push(times.join("   "));
    }
    if let Some(color) = game.forced_pass() {
        lines.push(format!("{} has no move and passes.", view.name_of(color)));
    }
    if view.verdict.is_none()
        && let Some(color) = game.to_move()
    {
        let card = cards.iter().find(|card| card.color == color);
        let side = card.map_or(String::new(), |card| side_of(card, view));
        lines.push(match view.holder {
            Holder::Seat(_) if view.my_turn() => format!("Your move{side}.{}", instruction(game)),
            Holder::Local => format!("{} to move{side}.{}", view.name_of(color), instruction(game)),
            _ => format!("Waiting for {}{side}.", view.name_of(color)),
        });
        let clock = card.and_then(|card| card.clock);
        if view.my_turn() && clock.is_some_and(|clock| clock.left < LOW_TIME) {
            lines.push("Time is short!".to_owned());
        }
    }
    lines.join("\n")
}

fn clock(left: Millis) -> String {
    if left > 10 * 3_600_000 {
        return describe_time_left(left);
    }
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
    let cause = Cause::new(game, outcome);
    let Some(color) = outcome.winner else {
        return match cause {
            Cause::Total(total) => format!("{total} points."),
            Cause::Other(Reason::Aborted) => "The game was aborted.".to_owned(),
            Cause::Other(Reason::Agreed) => "A draw by agreement.".to_owned(),
            Cause::Other(Reason::Passes) => "A draw: both passed.".to_owned(),
            Cause::Other(Reason::Resigned) => "The game was given up.".to_owned(),
            _ => "A draw.".to_owned(),
        };
    };
    let winner = name(color);
    let loser = name(!color);
    match cause {
        Cause::Count { high, low } => format!("{winner} wins {high} to {low}, by {}.", high - low),
        Cause::Foul(foul) => {
            let point = |point| game.variant().move_name(Move::Place(point));
            let lines: Vec<String> =
                foul.lines.iter().map(|line| format!("{} to {}", point(line.from), point(line.to))).collect();
            format!("{winner} wins: {} is a foul, {} ({}).", point(foul.point), foul.kind, lines.join(" and "))
        }
        Cause::Other(Reason::Resigned) => format!("{winner} wins: {loser} resigned."),
        Cause::Other(Reason::Time) => format!("{winner} wins: {loser} ran out of time."),
        Cause::Other(Reason::Abandoned) => format!("{winner} wins: {loser} left the game."),
        Cause::Other(_) | Cause::Total(_) => format!("{winner} wins."),
    }
}

fn tell_deadline(deadline: Deadline, seconds: u32, other: &str) -> String {
    match deadline {
        Deadline::Start => format!("The game has not begun yet. It is called off unless it does in {seconds} s."),
        Deadline::YourFirstMove => format!("Make your first move in {seconds} s, or the game is called off."),
        Deadline::TheirFirstMove => format!("{other} has {seconds} s for their first move, or the game is called off."),
        Deadline::YourMove => format!("Move in {seconds} s, or you lose."),
        Deadline::TheirMove => format!("{other} has {seconds} s left to move, or loses."),
    }
}

fn tell_ruling(ruled: Ruled) -> &'static str {
    match ruled {
        Ruled::NotStarted => "The game is called off: it could not be started. It does not count.",
        Ruled::NoFirstMove => {
            "The game is called off: a player left or waited too long before both had moved. It does not count."
        }
        Ruled::Outage => {
            "The game is called off: the relay was down and cut a player off, or an organizer or operator ended it. It does not count."
        }
        Ruled::Absence => "The relay has ruled so, because they were away or did not move for too long.",
        Ruled::Time => "The relay has ruled so, by its own clock.",
    }
}

fn conclude(view: &MatchView, situation: &Situation, access: Access) -> Option<String> {
    let verdict = view.verdict.as_ref()?;
    let ruled = Ruled::of(view);
    let mut lines = Vec::new();
    if !ruled.is_some_and(Ruled::calls_off) {
        lines.push(describe_outcome(view.game(), &verdict.outcome, |color| view.name_of(color).to_string()));
    }
    if situation.is_tournament_game && verdict.outcome.reason == Reason::Aborted {
        lines.push("In a tournament, whoever aborts or does not begin forfeits. If nobody is to blame, the game is played again.".to_owned());
    } else {
        lines.extend(ruled.map(|ruled| tell_ruling(ruled).to_owned()));
    }
    if verdict.one_sided {
        lines.push("This is a one-sided claim.".to_owned());
    }
    if let [first, second] = PlayerCard::by_seat(view, None)[..] {
        lines.push(format!("Score: {} {}, {} {}.", first.name, first.points(), second.name, second.points()));
    }
    if let Some(path) = &view.record {
        lines.push(format!("Saved as {}", path.display()));
    }
    if situation.is_tournament_game {
        lines.push("Any next round starts by itself. Type standings, or leave to go back to the lobby.".to_owned());
    } else if view.holder != Holder::Spectator {
        let way_out = if situation.lobby.is_some() { "leave to go back to the lobby" } else { "quit" };
        lines.push(match access {
            Access::Own => format!("Type rematch to play again, or {way_out}."),
            Access::Telnet => "Type play for the next round, leave to go back to the lobby, or bye.".to_owned(),
        });
    }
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
