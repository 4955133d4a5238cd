//! Games, terms, moves and results in a player's words.

use visavis_client::{Ask, AskState, Holder, MatchView};
use visavis_net::{PastGame, RelayAddress, Sitter};
use visavis_rules::{Color, Five, Game, Kind, Move, Opening, Reason, Step, Variant};
use visavis_table::{Millis, Name, Seat, Setup, Starter, Takebacks, TimeControl, Timestamp, Verdict};

use super::text;
use crate::preferences;

pub fn game_name(kind: Kind) -> String {
    text(&format!("game-{kind}"), None)
}

pub fn side(kind: Kind, color: Color) -> String {
    t!("side", game = kind.to_string(), color = color.to_string())
}

pub fn duration(millis: Millis) -> String {
    match (millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

pub fn date(at: Timestamp) -> String {
    let instant = i64::try_from(at.0).ok().and_then(|millis| jiff::Timestamp::from_millisecond(millis).ok());
    instant
        .map(|instant| instant.to_zoned(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string())
        .unwrap_or_default()
}

pub fn time_control(time: TimeControl) -> String {
    let count = |millis: Millis, unit: f64| (f64::from(millis) / unit * 100.0).round() / 100.0;
    match time {
        TimeControl::None => t!("clock-none"),
        TimeControl::Budget { base, increment } => {
            t!("clock-budget", minutes = count(base, 60_000.0), seconds = count(increment, 1000.0))
        }
        TimeControl::PerMove(time) => t!("clock-per-move", seconds = count(time, 1000.0)),
    }
}

/// The options that matter at a glance.
pub fn setup_details(setup: &Setup) -> String {
    let variant = setup.variant;
    let mut parts = Vec::new();
    if let Variant::Gomoku { size, exact_five, .. } = variant {
        parts.push(t!("board-size", size = size));
        parts.extend(exact_five.then(|| t!("exact-five")));
    }
    let opening = variant.opening().filter(|opening| !matches!(opening, Opening::Free | Opening::Center));
    parts.extend(opening.map(|opening| text(&format!("opening-{opening}"), None)));
    parts.extend(variant.fouls().map(|fouls| text(&format!("fouls-{fouls}"), None)));
    parts.push(if variant.is_solo() { t!("setup-alone") } else { time_control(setup.time) });
    parts.extend(setup.rated.then(|| t!("setup-rated")));
    parts.extend((setup.spectator_delay > 0).then(|| t!("delay-detail", time = delay(setup.spectator_delay))));
    parts.join(" · ")
}

/// Every option, for somebody who has not chosen them.
pub fn table_details(setup: &Setup) -> String {
    let variant = setup.variant;
    let mut parts = vec![time_control(setup.time), if setup.rated { t!("setup-rated") } else { t!("setup-casual") }];
    parts.extend(variant.size().filter(|_| variant.opening().is_some()).map(|size| t!("board-size", size = size)));
    parts.extend(matches!(variant, Variant::Gomoku { exact_five: true, .. }).then(|| t!("exact-five")));
    parts.extend(variant.opening().map(|opening| {
        if opening == Opening::Free { t!("table-free-opening") } else { text(&format!("opening-{opening}"), None) }
    }));
    parts.extend(variant.fouls().map(|fouls| text(&format!("fouls-{fouls}"), None)));
    let limits_takebacks = !setup.rated && setup.takebacks != Takebacks::Always;
    parts.extend(limits_takebacks.then(|| t!("takebacks-limited", rule = setup.takebacks.to_string())));
    parts.extend((setup.spectator_delay > 0).then(|| t!("delay-detail", time = delay(setup.spectator_delay))));
    parts.join(" · ")
}

pub fn delay(seconds: u16) -> String {
    match seconds {
        0 => t!("delay-none"),
        _ if seconds.is_multiple_of(60) => t!("minutes", count = seconds / 60),
        _ => t!("seconds", count = seconds),
    }
}

pub fn sitter(Sitter { name, rating, .. }: &Sitter) -> String {
    rating.map_or(name.to_string(), |rating| format!("{name} ({rating})"))
}

pub fn past_result(game: &PastGame) -> String {
    let first = game.winner.unwrap_or(Seat::Zero);
    let [first, second] = [first, first.other()].map(|seat| game.names[seat.index()].as_str());
    if game.winner.is_some() {
        t!("past-game-won", winner = first, loser = second, reason = game.reason.to_string())
    } else {
        t!("past-game-drawn", first = first, second = second)
    }
}

/// Everything that one agrees to by accepting.
pub fn proposal_details(setup: &Setup, view: &MatchView) -> String {
    let mut parts = vec![setup_details(setup)];
    if let Starter::Seat(seat) = setup.starter {
        parts.push(t!("starts", name = view.name(seat).as_str()));
    }
    parts.extend(
        (setup.takebacks != Takebacks::Always).then(|| t!("takebacks-limited", rule = setup.takebacks.to_string())),
    );
    parts.join(" · ")
}

pub fn match_summary(view: &MatchView) -> String {
    let game = game_name(view.terms.setup.variant.kind());
    let [first, second] = Seat::BOTH.map(|seat| view.name(seat).as_str());
    match view.holder.seat() {
        Some(seat) => t!("summary-against", game = game, name = opponent(view.name(seat.other()))),
        None if view.terms.setup.variant.is_solo() => t!("summary-alone", game = game, name = first),
        None => t!("summary-between", game = game, first = first, second = second),
    }
}

pub fn half_points(half: u16) -> String {
    match (half / 2, half % 2) {
        (whole, 0) => whole.to_string(),
        (0, _) => "½".to_owned(),
        (whole, _) => format!("{whole}½"),
    }
}

/// A relay's address, unless that must not show.
pub fn relay(relay: &RelayAddress) -> String {
    if preferences::get().streamer_mode { t!("relay-hidden") } else { relay.place() }
}

pub fn opponent(name: &Name) -> String {
    preferences::get().opponent(name).to_string()
}

pub fn series(view: &MatchView) -> String {
    if view.terms.setup.variant.is_solo() {
        return String::new();
    }
    let near = view.near_seat();
    let [ours, theirs] = [near, near.other()].map(|seat| view.series.half_points[seat.index()]);
    let (round, score) = (
        u32::from(view.terms.series.played) + 1,
        format!("{}–{}", half_points(ours.max(theirs)), half_points(ours.min(theirs))),
    );
    let leader = if ours > theirs { near } else { near.other() };
    match view.holder {
        _ if ours == 0 && theirs == 0 => t!("series-start", round = round),
        _ if ours == theirs => t!("series-tied", round = round, score = score),
        Holder::Seat(seat) if seat == leader => t!("series-you-lead", round = round, score = score),
        _ => t!("series-leads", round = round, score = score, name = view.name(leader).as_str()),
    }
}

/// A point or a row.
pub fn move_name(variant: Variant, mv: Move) -> String {
    if let Move::Score(row) = mv { text(&format!("row-{row}"), None) } else { variant.move_name(mv) }
}

/// A move as the list shows it.
pub fn ply(view: &MatchView, index: usize) -> String {
    let (ply, before) = (&view.plies[index], view.game_after(index));
    match ply.mv {
        Move::Place(point) => {
            let name = before.variant().point_name(point).to_uppercase();
            if ply.game.stone_placed_by(ply.mv).is_none() { t!("ply-offer", point = name) } else { name }
        }
        Move::Pass => t!("pass"),
        Move::Choose(color) => t!("ply-choose", color = color.to_string()),
        Move::ClaimFoul => t!("ply-claim"),
        Move::Roll(_) => t!("ply-roll"),
        Move::Score(row) => {
            let points = before.dice().and_then(|dice| dice.faces()).map_or(0, |faces| row.score(faces));
            t!("ply-score", row = text(&format!("row-{row}"), None), points = points)
        }
    }
}

/// What to do now in an opening, and why.
pub fn opening_step(game: &Game, five: &Five) -> (String, String) {
    let (color, stones) = (five.next_stone().to_string(), game.board().map_or(0, |board| board.stones().count()));
    let opening = game.variant().opening().unwrap_or(Opening::Free);
    let next = t!("step-next-stone", color = color.clone());
    match five.step() {
        Step::Place { .. } if opening == Opening::Swap2 && stones < 3 => {
            (t!("step-swap2-three"), format!("{next} {}", t!("step-fair")))
        }
        Step::Place { .. } if opening == Opening::Swap2 => (t!("step-swap2-fifth"), t!("step-fair")),
        Step::Place { zone } => {
            let instruction = t!("step-place", color = color, zone = zone.unwrap_or(0));
            let choice_follows =
                opening == Opening::Taraguchi10 && stones != 3 || opening == Opening::Rif && stones < 3;
            (instruction, if choice_follows { t!("step-fair") } else { text(&format!("opening-{opening}"), None) })
        }
        Step::Choose => (t!("step-choose"), next),
        Step::ChooseOrAdd => (t!("step-choose"), t!("step-or-add")),
        Step::ChooseOrOffer => (t!("step-choose"), t!("step-or-offer")),
        Step::Offer { total } => {
            (t!("step-offer", total = total), t!("step-offer-left", left = usize::from(total) - five.offered().len()))
        }
        Step::Pick | Step::Play => (t!("step-pick"), t!("step-pick-hint")),
    }
}

/// For onlookers, to whom nobody is "you".
pub fn public_headline(view: &MatchView, verdict: &Verdict) -> String {
    let mut view = view.clone();
    view.holder = Holder::Spectator;
    verdict_headline(&view, verdict)
}

pub fn verdict_headline(view: &MatchView, verdict: &Verdict) -> String {
    match (verdict.winner, verdict.outcome.reason) {
        (Some(seat), _) if view.holder == Holder::Seat(seat) => t!("result-you-win"),
        (Some(seat), _) if verdict.one_sided => t!("result-claims", name = view.name(seat).as_str()),
        (Some(seat), _) => t!("result-wins", name = view.name(seat).as_str()),
        (None, Reason::Aborted) => t!("result-aborted"),
        (None, _) if view.terms.setup.variant.is_solo() => t!("result-over"),
        (None, _) => t!("result-draw"),
    }
}

pub fn verdict_reason(view: &MatchView, verdict: &Verdict) -> String {
    let (game, outcome) = (view.game(), &verdict.outcome);
    let loser = view.name(verdict.winner.map_or(Seat::Zero, Seat::other)).as_str();
    let reason = match (outcome.reason, &outcome.score[..]) {
        (Reason::Score, &[black, white]) => {
            // Reversi is shown by the discs on the board; its recorded score adds the empty squares.
            let [a, b] = game
                .board()
                .map_or([black, white].map(usize::from), |board| Color::BOTH.map(|color| board.count(color)));
            t!(
                "reason-score",
                high = a.max(b),
                low = a.min(b),
                margin = a.abs_diff(b),
                game = game.variant().kind().to_string()
            )
        }
        (Reason::Score, total) => t!("reason-total", points = total.iter().sum::<u16>()),
        (Reason::Line, _) => t!("reason-line", game = game.variant().kind().to_string()),
        (Reason::Foul, _) => {
            let foul = game.five().and_then(Five::losing_foul).map(|foul| text(&format!("foul-{}", foul.kind), None));
            t!("reason-foul", name = loser, foul = foul.unwrap_or_default())
        }
        (reason, _) => t!("reason-other", reason = reason.to_string(), name = loser),
    };
    if verdict.one_sided { format!("{reason} {}", t!("reason-one-sided")) } else { reason }
}

pub fn verdict_line(view: &MatchView, verdict: &Verdict) -> String {
    format!("{} · {}", verdict_headline(view, verdict), verdict_reason(view, verdict))
}

/// The selector of the messages about offers.
pub fn ask_kind(ask: Ask) -> &'static str {
    match ask {
        Ask::Draw => "draw",
        Ask::Takeback => "takeback",
        Ask::Next(_) => "rematch",
    }
}

pub fn offer_outcome(ask: Ask, state: AskState) -> String {
    match state {
        AskState::Accepted => t!("offer-accepted", kind = ask_kind(ask)),
        AskState::Declined => t!("offer-declined", kind = ask_kind(ask)),
        AskState::Lapsed | AskState::Pending => t!("offer-lapsed", kind = ask_kind(ask)),
    }
}
