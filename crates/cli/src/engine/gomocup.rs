//! Gomocup's protocol, as the engine. A point is `x,y` from 0, from the top left.

use std::time::Duration;

use visavis_rules::{Color, Fouls, Game, Move, Opening, Point, Variant};

use super::{Bot, USUAL_TIME};
use crate::report::print;

/// Bits of `INFO rule`.
const EXACT_FIVE: u8 = 1;
const RENJU: u8 = 4;

/// More lines than any board has points.
const MAX_STONES: usize = 1000;

pub(crate) fn rule_number(variant: Variant) -> u8 {
    match variant {
        Variant::Renju { .. } => RENJU,
        Variant::Gomoku { exact_five: true, .. } => EXACT_FIVE,
        _ => 0,
    }
}

pub(crate) fn parse_point(text: &str) -> Option<Point> {
    let (x, y) = text.split_once(',')?;
    Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}

pub(crate) fn write_point(point: Point) -> String {
    format!("{},{}", point.column, point.row)
}

struct Brain {
    bot: Bot,
    size: Option<u8>,
    rule: i64,
    turn_time: Duration,
    time_left: Option<Duration>,
    /// With whether each is its own.
    stones: Vec<(Point, bool)>,
}

pub(super) fn serve(mut lines: impl Iterator<Item = String>, bot: Bot) {
    let mut brain = Brain { bot, size: None, rule: 0, turn_time: USUAL_TIME, time_left: None, stones: Vec::new() };
    while let Some(line) = lines.next() {
        let (word, rest) = line.split_once(' ').map_or((line.as_str(), ""), |(word, rest)| (word, rest.trim()));
        let mut block = || lines.by_ref().take_while(|line| line != "done").take(MAX_STONES).collect::<Vec<_>>();
        let point = || parse_point(rest).ok_or(format!("{rest:?} is not a point"));
        let answer = match word {
            "end" => return,
            "info" => {
                brain.note(rest);
                continue;
            }
            "about" => Ok(format!(
                "name=\"visavis\", version=\"{}\", author=\"The Vis-a-vis developers\"",
                env!("CARGO_PKG_VERSION")
            )),
            "start" => brain.start(rest.parse().ok()),
            "rectstart" => brain.start(parse_point(rest).filter(|it| it.column == it.row).map(|it| it.row)),
            "restart" => brain.start(brain.size),
            "begin" => brain.play(brain.stones.clone()),
            "turn" => point().and_then(|point| brain.play([&brain.stones[..], &[(point, false)]].concat())),
            "board" => {
                block().iter().map(|line| parse_stone(line)).collect::<Result<_, _>>().and_then(|all| brain.play(all))
            }
            "swap2board" => brain.swap2(&block()),
            "takeback" => {
                point().map(|point| brain.stones.retain(|(stone, _)| *stone != point)).map(|()| "OK".to_owned())
            }
            _ => {
                print(format!("UNKNOWN {word}"));
                continue;
            }
        };
        print(answer.unwrap_or_else(|why| format!("ERROR {why}")));
    }
}

fn parse_stone(line: &str) -> Result<(Point, bool), String> {
    let stone = line.rsplit_once(',').filter(|(_, owner)| ["1", "2"].contains(&owner.trim()));
    stone
        .and_then(|(point, owner)| Some((parse_point(point)?, owner.trim() == "1")))
        .ok_or(format!("{line:?} is not a stone"))
}

impl Brain {
    fn note(&mut self, info: &str) {
        let Some((key, Ok(value))) = info.split_once(' ').map(|(key, value)| (key, value.trim().parse::<i64>())) else {
            return;
        };
        let time = Duration::from_millis(value.max(0).unsigned_abs());
        match key {
            "rule" => self.rule = value,
            "timeout_turn" => self.turn_time = time,
            "timeout_match" => self.time_left = Some(time).filter(|time| !time.is_zero()),
            "time_left" => self.time_left = Some(time),
            _ => {}
        }
    }

    fn time(&self) -> Duration {
        self.time_left.map_or(self.turn_time, |left| self.turn_time.min(left / 20))
    }

    fn start(&mut self, size: Option<u8>) -> Result<String, String> {
        self.size = Some(
            size.filter(|size| Variant::GOMOKU_SIZES.contains(size)).ok_or("the board must be square, from 9 to 20")?,
        );
        self.stones.clear();
        Ok("OK".to_owned())
    }

    fn variant(&self, opening: Opening) -> Result<Variant, String> {
        match (self.size.ok_or("START comes first")?, u8::try_from(self.rule)) {
            (15, Ok(rule)) if rule & !EXACT_FIVE == RENJU => Ok(Variant::Renju { opening, fouls: Fouls::Lose }),
            (size, Ok(rule @ (0 | EXACT_FIVE))) => {
                Ok(Variant::Gomoku { size, exact_five: rule == EXACT_FIVE, opening })
            }
            (size, _) => Err(format!("rule {} is not supported at size {size}", self.rule)),
        }
    }

    /// Nothing changes if the stones cannot be.
    fn play(&mut self, stones: Vec<(Point, bool)>) -> Result<String, String> {
        let me = if 2 * stones.iter().filter(|(_, is_own)| *is_own).count() >= stones.len() {
            Color::Black
        } else {
            Color::White
        };
        let colored: Vec<_> = stones.iter().map(|(point, is_own)| (*point, if *is_own { me } else { !me })).collect();
        let variant = self.variant(Opening::Free)?;
        if stones.iter().any(|(point, _)| Some(point.column.max(point.row)) >= variant.size()) {
            return Err("a stone is off the board".to_owned());
        }
        let game = Game::with_stones(variant, &colored, me).map_err(|error| error.to_string())?;
        let point = match self.bot.choose(&game, self.time()) {
            Some(Move::Place(point)) => Some(point),
            // The protocol has no pass.
            _ => game.board().and_then(|board| board.points().find(|point| board.get(*point).is_none())),
        };
        let point = point.ok_or("the board is full")?;
        self.stones = [stones, vec![(point, true)]].concat();
        Ok(write_point(point))
    }

    fn swap2(&mut self, lines: &[String]) -> Result<String, String> {
        let mut game = Game::new(self.variant(Opening::Swap2)?).map_err(|error| error.to_string())?;
        for line in lines {
            let point = parse_point(line).ok_or(format!("{line:?} is not a point"))?;
            game.play(Move::Place(point)).map_err(|error| error.to_string())?;
        }
        let role = |game: &Game| game.to_move().map(|color| game.role_of(color));
        let me = role(&game).ok_or("the game is over")?;
        let mut placed = Vec::new();
        while role(&game) == Some(me) {
            let mv = self.bot.choose(&game, self.time() / 3).ok_or("there is no move")?;
            game.play(mv).map_err(|error| error.to_string())?;
            placed.extend(mv.point().map(write_point));
        }
        let stones = game.board().into_iter().flat_map(|board| board.stones());
        self.stones = stones.map(|(point, color)| (point, game.role_of(color) == me)).collect();
        Ok(if placed.is_empty() { "SWAP".to_owned() } else { placed.join(" ") })
    }
}
