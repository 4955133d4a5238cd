//! Games, terms, moves and results in a player's words.

use visavis_protocol::{PastGame, RelayAddress, Sitter};
use visavis_rules::{Color, Face, Five, Fouls, Game, Kind, Move, Opening, Row, Step, Variant};
use visavis_session::MatchView;
use visavis_table::{LOW_TIME, Millis, Seat, Setup, Starter, Takebacks, TimeControl};

use super::Words;

pub fn duration(millis: Millis) -> String {
    match (millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours @ 24.., minutes, _) => format!("{}d {}:{minutes:02}", hours / 24, hours % 24),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// As a clock shows it: with tenths, once time is short.
pub fn clock_text(left: Millis) -> String {
    let whole = duration(left);
    if left < LOW_TIME { format!("{whole}.{}", left / 100 % 10) } else { whole }
}

pub fn sitter(Sitter { name, rating, .. }: &Sitter) -> String {
    rating.map_or(name.to_string(), |rating| format!("{name} ({rating})"))
}

pub fn half_points(half: u16) -> String {
    match (half / 2, half % 2) {
        (whole, 0) => whole.to_string(),
        (0, _) => "½".to_owned(),
        (whole, _) => format!("{whole}½"),
    }
}

impl Words {
    /// In the largest unit that tells it well, rounded up.
    pub fn span(self, minutes: u32) -> String {
        let suits = |unit: u32| minutes >= unit && (minutes.is_multiple_of(unit) || minutes > 2 * unit);
        if suits(24 * 60) {
            t!(self, "days", count = minutes.div_ceil(24 * 60))
        } else if suits(60) {
            t!(self, "hours", count = minutes.div_ceil(60))
        } else {
            t!(self, "minutes", count = minutes)
        }
    }

    pub fn game_name(self, kind: Kind) -> String {
        self.get(&format!("game-{kind}"))
    }

    pub fn side(self, kind: Kind, color: Color) -> String {
        t!(self, "side", game = kind.to_string(), color = color.to_string())
    }

    pub fn face(self, face: Face) -> String {
        self.get(&format!("face-{}", face.to_string().to_lowercase()))
    }

    pub fn time_control(self, time: TimeControl) -> String {
        let count = |millis: Millis, unit: f64| (f64::from(millis) / unit * 100.0).round() / 100.0;
        match time {
            TimeControl::None => t!(self, "clock-none"),
            TimeControl::Budget { base, increment } => {
                t!(self, "clock-budget", minutes = count(base, 60_000.0), seconds = count(increment, 1000.0))
            }
            _ if let Some(days) = time.days() => t!(self, "clock-days", count = days),
            TimeControl::PerMove(time) => t!(self, "clock-per-move", seconds = count(time, 1000.0)),
        }
    }

    /// The options that matter at a glance.
    pub fn setup_details(self, setup: &Setup) -> String {
        let variant = setup.variant;
        let mut parts = Vec::new();
        if let Variant::Gomoku { size, exact_five, .. } = variant {
            parts.push(t!(self, "board-size", size = size));
            if exact_five {
                parts.push(t!(self, "exact-five"));
            }
        }
        let opening = variant.opening().filter(|opening| !matches!(opening, Opening::Free | Opening::Center));
        parts.extend(opening.map(|opening| self.get(&format!("opening-{opening}"))));
        parts.extend(variant.fouls().map(|fouls| self.get(&format!("fouls-{fouls}"))));
        parts.push(if variant.is_solo() { t!(self, "setup-alone") } else { self.time_control(setup.time) });
        if setup.rated {
            parts.push(t!(self, "setup-rated"));
        }
        if setup.spectator_delay > 0 {
            parts.push(t!(self, "delay-detail", time = self.delay(setup.spectator_delay)));
        }
        parts.join(" · ")
    }

    /// Every option, for somebody who has not chosen them.
    pub fn table_details(self, setup: &Setup) -> String {
        let variant = setup.variant;
        let mut parts = vec![
            self.time_control(setup.time),
            if setup.rated { t!(self, "setup-rated") } else { t!(self, "setup-casual") },
        ];
        if let (Some(size), Some(_)) = (variant.size(), variant.opening()) {
            parts.push(t!(self, "board-size", size = size));
        }
        if matches!(variant, Variant::Gomoku { exact_five: true, .. }) {
            parts.push(t!(self, "exact-five"));
        }
        parts.extend(variant.opening().map(|opening| {
            if opening == Opening::Free {
                t!(self, "table-free-opening")
            } else {
                self.get(&format!("opening-{opening}"))
            }
        }));
        parts.extend(variant.fouls().map(|fouls| self.get(&format!("fouls-{fouls}"))));
        let limits_takebacks = !setup.rated && setup.takebacks != Takebacks::Always;
        if limits_takebacks {
            parts.push(t!(self, "takebacks-limited", rule = setup.takebacks.to_string()));
        }
        if setup.spectator_delay > 0 {
            parts.push(t!(self, "delay-detail", time = self.delay(setup.spectator_delay)));
        }
        parts.join(" · ")
    }

    pub fn delay(self, seconds: u16) -> String {
        match seconds {
            0 => t!(self, "delay-none"),
            _ if seconds.is_multiple_of(60) => t!(self, "minutes", count = seconds / 60),
            _ => t!(self, "seconds", count = seconds),
        }
    }

    pub fn past_result(self, game: &PastGame) -> String {
        let first = game.winner.unwrap_or(Seat::Zero);
        let [first, second] = [first, first.other()].map(|seat| game.names[seat.index()].as_str());
        if game.winner.is_some() {
            t!(self, "past-game-won", winner = first, loser = second, reason = game.reason.to_string())
        } else {
            t!(self, "past-game-drawn", first = first, second = second)
        }
    }

    /// Everything that one agrees to by accepting.
    pub fn proposal_details(self, setup: &Setup, view: &MatchView) -> String {
        let mut parts = vec![self.setup_details(setup)];
        if let Starter::Seat(seat) = setup.starter {
            parts.push(t!(self, "starts", name = view.name(seat).as_str()));
        }
        if setup.takebacks != Takebacks::Always {
            parts.push(t!(self, "takebacks-limited", rule = setup.takebacks.to_string()));
        }
        parts.join(" · ")
    }

    /// A relay's address, unless that must not show.
    pub fn relay(self, relay: &RelayAddress) -> String {
        if self.hides_addresses { t!(self, "relay-hidden") } else { relay.place() }
    }

    /// A point or a row.
    pub fn move_name(self, variant: Variant, mv: Move) -> String {
        if let Move::Score(row) = mv { self.get(&format!("row-{row}")) } else { variant.move_name(mv).to_uppercase() }
    }

    /// What a row of the sheet takes, and what that is worth.
    pub fn row_hint(self, row: Row) -> String {
        match Face::ALL.get(row as usize) {
            Some(face) => t!(self, "row-hint-face", points = row.score([*face; 5]) / 5),
            None => self.get(&format!("row-hint-{row}")),
        }
    }

    /// What to do now in an opening, and why. The player `is_placing` once they have taken the third choice.
    pub fn opening_step(self, game: &Game, five: &Five, is_placing: bool) -> (String, String) {
        let color = five.next_stone().to_string();
        let stones = game.board().map_or(0, |board| board.stones().count());
        let opening = game.variant().opening().unwrap_or(Opening::Free);
        let next = t!(self, "step-next-stone", color = color.clone());
        match five.step() {
            Step::Place { .. } if opening == Opening::Swap2 && stones < 3 => {
                (t!(self, "step-swap2-three"), format!("{next} {}", t!(self, "step-fair")))
            }
            Step::Place { .. } if opening == Opening::Swap2 => (t!(self, "step-swap2-fifth"), t!(self, "step-fair")),
            Step::Place { zone } => {
                let instruction = t!(self, "step-place", color = color, zone = zone.unwrap_or(0));
                let choice_follows =
                    opening == Opening::Taraguchi10 && stones != 3 || opening == Opening::Rif && stones < 3;
                (
                    instruction,
                    if choice_follows { t!(self, "step-fair") } else { self.get(&format!("opening-{opening}")) },
                )
            }
            Step::ChooseOrAdd if is_placing => (t!(self, "step-swap2-fourth"), t!(self, "step-fair")),
            Step::ChooseOrOffer if is_placing => {
                (t!(self, "step-offer", total = 10), t!(self, "step-offer-left", left = 10))
            }
            Step::Choose => (t!(self, "step-choose"), next),
            Step::ChooseOrAdd => (t!(self, "step-choose"), t!(self, "step-or-add")),
            Step::ChooseOrOffer => (t!(self, "step-choose"), t!(self, "step-or-offer")),
            Step::Offer { total } => (
                t!(self, "step-offer", total = total),
                t!(self, "step-offer-left", left = usize::from(total) - five.offered().len()),
            ),
            Step::Pick | Step::Play => (t!(self, "step-pick"), t!(self, "step-pick-hint")),
        }
    }

    /// The sections of a game's rules, each with its title. The options in use come first.
    pub fn rules(self, variant: Variant) -> Vec<(String, String)> {
        let kind = variant.kind();
        let mut sections = vec![(self.game_name(kind), self.get(&format!("rules-{kind}")))];
        if kind == Kind::Dice {
            sections.push((t!(self, "rules-scoring-title"), t!(self, "rules-scoring")));
        }
        let mut options: Vec<(bool, String)> = Vec::new();
        if let Some(current) = variant.opening() {
            let openings = variant.openings().iter().filter(|opening| **opening != Opening::Free);
            options.extend(openings.map(|opening| (*opening == current, format!("opening-{opening}"))));
        }
        if let Some(current) = variant.fouls() {
            options.extend(Fouls::ALL.iter().map(|fouls| (*fouls == current, format!("fouls-{fouls}"))));
        }
        let (in_use, others): (Vec<_>, Vec<_>) = options.into_iter().partition(|(is_in_use, _)| *is_in_use);
        for (_, id) in in_use.into_iter().chain(others) {
            sections.push((self.get(&id), self.get(&format!("rules-{id}"))));
        }
        sections
    }
}

#[test]
fn tenths_show_under_ten_seconds() {
    assert_eq!([3_600_000, 227_000, 10_000, 9_999, 0].map(clock_text), ["1:00:00", "3:47", "0:10", "0:09.9", "0:00.0"]);
}
