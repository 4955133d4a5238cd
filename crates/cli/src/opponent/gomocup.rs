//! Playing against an engine that speaks Gomocup's protocol.

use std::time::Duration;

use visavis_bots::Limit;
use visavis_rules::{Move, Point, Variant};
use visavis_session::{EngineFault, MatchView};

use super::{
    Engine,
    process::{Process, quote},
};
use crate::engine::gomocup::{parse_point, rule_number, write_point};

/// Beyond the time that it was given. Some load large networks at the start.
const PATIENCE: Duration = Duration::from_secs(15);

pub(super) struct Brain {
    command: String,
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

fn confirmation(line: &str) -> Option<Result<(), EngineFault>> {
    line.eq_ignore_ascii_case("OK").then_some(Ok(())).or_else(|| refusal(line))
}

impl Brain {
    pub(super) fn start(command: &str, variant: Variant, limit: &Limit) -> Result<Self, EngineFault> {
        let process = Process::start(command, "END\r\n")?;
        process.send(format!("START {}\r\n", variant.size().unwrap_or_default()));
        process.answer(PATIENCE, limit, confirmation)?;
        process.send(format!("INFO rule {}\r\nINFO timeout_match 0\r\nINFO game_type 0\r\n", rule_number(variant)));
        Ok(Self { command: command.to_owned(), process, known: Vec::new() })
    }

    /// Many engines add the stones of `BOARD` to those that they have. One that cannot forget is started anew.
    fn forget(&mut self, variant: Variant, limit: &Limit) -> Result<(), EngineFault> {
        self.known.clear();
        self.process.send("RESTART\r\n".to_owned());
        match self.process.answer(PATIENCE, limit, confirmation) {
            Err(_) if !limit.is_reached() => Self::start(&self.command, variant, limit).map(|fresh| *self = fresh),
            answer => answer,
        }
    }

    /// An engine that suggests its move waits to be told to play it.
    fn read_move(&self, time: Duration, limit: &Limit) -> Result<Point, EngineFault> {
        self.process.answer(time + PATIENCE, limit, |line| {
            let upper = line.to_uppercase();
            if let Some(point) = upper.strip_prefix("SUGGEST").and_then(parse_point) {
                self.process.send(format!("PLAY {}\r\n", write_point(point)));
                return None;
            }
            let is_remark = line.is_empty() || ["MESSAGE", "DEBUG"].iter().any(|word| upper.starts_with(word));
            let point = || parse_point(line).ok_or_else(|| EngineFault::Illegal(quote(line)));
            refusal(line).or_else(|| (!is_remark).then(point))
        })
    }
}

impl Engine for Brain {
    fn choose(&mut self, view: &MatchView, time: Duration, limit: &Limit) -> Result<Move, EngineFault> {
        let game = view.game();
        let board = game.board().ok_or(EngineFault::OtherGame)?;
        let stones = view.stones_after(view.plies.len());
        let is_own = |point: &Point| board.get(*point) == game.to_move();
        let reply = stones.split_last().filter(|(last, before)| *before == self.known && !is_own(last));
        if reply.is_none() && !self.known.is_empty() {
            self.forget(game.variant(), limit)?;
        }
        let request = match reply {
            Some((last, _)) => format!("TURN {}", write_point(*last)),
            None if stones.is_empty() => "BEGIN".to_owned(),
            None => {
                let lines = stones
                    .iter()
                    .map(|point| format!("{},{}\r\n", write_point(*point), if is_own(point) { 1 } else { 2 }));
                format!("BOARD\r\n{}DONE", lines.collect::<String>())
            }
        };
        self.process.send(format!("INFO timeout_turn {}\r\n{request}\r\n", time.as_millis()));
        let point = self.read_move(time, limit)?;
        if !board.contains(point) {
            return Err(EngineFault::Illegal(write_point(point)));
        }
        self.known = [stones, vec![point]].concat();
        Ok(Move::Place(point))
    }
}
