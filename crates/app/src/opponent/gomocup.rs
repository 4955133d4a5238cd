//! Playing against an engine that speaks Gomocup's protocol.

use std::time::Duration;

use visavis_bots::Limit;
use visavis_client::{EngineFault, MatchView};
use visavis_rules::{Move, Point, Variant};

use super::{
    Engine,
    process::{Process, quote},
};
use crate::engine::gomocup::{parse_point, rule_number, write_point};

/// Beyond the time that it was given. Some load large networks at the start.
const PATIENCE: Duration = Duration::from_secs(15);

pub(super) struct Brain {
    process: Process,
    /// The stones that it knows of, in their order.
    known: Vec<Point>,
}

fn refusal<T>(line: &str) -> Option<Result<T, EngineFault>> {
    ["ERROR", "UNKNOWN"]
        .iter()
        .any(|word| line.to_uppercase().starts_with(word))
        .then(|| Err(EngineFault::Refused(quote(line))))
}

impl Brain {
    pub(super) fn start(command: &str, variant: Variant, limit: &Limit) -> Result<Self, EngineFault> {
        let process = Process::start(command, "END\r\n")?;
        process.send(format!("START {}\r\n", variant.size().unwrap_or_default()));
        process.answer(PATIENCE, limit, |line| {
            line.eq_ignore_ascii_case("OK").then_some(Ok(())).or_else(|| refusal(line))
        })?;
        process.send(format!("INFO rule {}\r\nINFO timeout_match 0\r\nINFO game_type 0\r\n", rule_number(variant)));
        Ok(Self { process, known: Vec::new() })
    }
}

impl Engine for Brain {
    fn choose(&mut self, view: &MatchView, time: Duration, limit: &Limit) -> Result<Move, EngineFault> {
        let game = view.game();
        let board = game.board().ok_or(EngineFault::OtherGame)?;
        let stones = view.stones_after(view.plies.len());
        let is_own = |point: &Point| board.get(*point) == game.to_move();
        let request = match stones.split_last() {
            None if self.known.is_empty() => "BEGIN".to_owned(),
            Some((last, before)) if before == self.known && !is_own(last) => format!("TURN {}", write_point(*last)),
            _ => {
                let lines = stones
                    .iter()
                    .map(|point| format!("{},{}\r\n", write_point(*point), if is_own(point) { 1 } else { 2 }));
                format!("BOARD\r\n{}DONE", lines.collect::<String>())
            }
        };
        self.process.send(format!("INFO timeout_turn {}\r\n{request}\r\n", time.as_millis()));
        let point = self.process.answer(time + PATIENCE, limit, |line| {
            let is_remark = line.is_empty()
                || ["MESSAGE", "DEBUG", "SUGGEST"].iter().any(|word| line.to_uppercase().starts_with(word));
            let point = || {
                parse_point(line)
                    .filter(|point| board.contains(*point))
                    .ok_or_else(|| EngineFault::Illegal(quote(line)))
            };
            refusal(line).or_else(|| (!is_remark).then(point))
        })?;
        self.known = [stones, vec![point]].concat();
        Ok(Move::Place(point))
    }
}
