//! GTP for Reversi, as the engine. Row 1 is at the top.

use std::time::Duration;

use visavis_console::board_rows;
use visavis_rules::{Color, Game, Move, Variant};

use super::{Bot, USUAL_TIME};
use crate::report::print;

const COMMANDS: &str = "protocol_version name version known_command list_commands quit boardsize clear_board komi play \
                        genmove reg_genmove undo time_settings time_left set_game list_games showboard final_score";

struct Player {
    bot: Bot,
    /// From the start, with one more for each move or pass.
    positions: Vec<Game>,
    time: Duration,
}

pub(super) fn serve(lines: impl Iterator<Item = String>, bot: Bot) {
    let mut player = Player { bot, positions: Game::new(Variant::Reversi).into_iter().collect(), time: USUAL_TIME };
    for line in lines {
        let words: Vec<&str> = line.split('#').next().unwrap_or_default().split_whitespace().collect();
        let (id, words) = match &words[..] {
            [] => continue,
            [id, rest @ ..] if id.parse::<u64>().is_ok() => (*id, rest),
            all => ("", all),
        };
        match player.obey(words) {
            Ok(answer) => print(format!("={id} {answer}\n")),
            Err(why) => print(format!("?{id} {why}\n")),
        }
        if words == ["quit"] {
            return;
        }
    }
}

fn parse_color(word: &str) -> Result<Color, &'static str> {
    match word {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => Err("syntax error"),
    }
}

impl Player {
    fn obey(&mut self, words: &[&str]) -> Result<String, &'static str> {
        let mut game = self.positions.last().ok_or("no game")?.clone();
        let number = |word: &str| word.parse::<u32>().map_err(|_| "syntax error");
        let seconds = |word: &str| number(word).map(|seconds| Duration::from_secs(seconds.into()));
        match *words {
            ["protocol_version"] => return Ok("2".to_owned()),
            ["name"] => return Ok("visavis".to_owned()),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").to_owned()),
            ["known_command", word] => return Ok(COMMANDS.split(' ').any(|known| known == word).to_string()),
            ["list_commands"] => return Ok(COMMANDS.replace(' ', "\n")),
            ["list_games"] => return Ok("Othello".to_owned()),
            ["showboard"] => {
                return Ok(game
                    .board()
                    .into_iter()
                    .flat_map(board_rows)
                    .flat_map(|row| ["\n".to_owned(), row])
                    .collect());
            }
            ["final_score"] => return final_score(&game).ok_or("cannot score"),
            ["quit"] | ["komi", _] | ["set_game", "othello" | "reversi"] => {}
            ["set_game", ..] => return Err("unsupported game"),
            ["clear_board"] | ["boardsize", "8"] => self.positions.truncate(1),
            ["boardsize", _] => return Err("unacceptable size"),
            ["undo"] if self.positions.len() > 1 => drop(self.positions.pop()),
            ["undo"] => return Err("cannot undo"),
            ["time_settings", main, period, stones] => {
                let each = seconds(period)?.checked_div(number(stones)?).unwrap_or_default();
                self.time = Some(each.max(seconds(main)? / 35)).filter(|time| !time.is_zero()).unwrap_or(USUAL_TIME);
            }
            ["time_left", _, left, stones] => {
                self.time = seconds(left)? / Some(number(stones)?).filter(|count| *count > 0).unwrap_or(20)
            }
            ["play", color, square] => {
                let is_on_move = game.to_move() == Some(parse_color(color)?);
                match (square, Variant::Reversi.parse_move(square), is_on_move) {
                    // A forced pass has been made already.
                    ("pass", _, false) => {}
                    (_, Ok(mv @ Move::Place(_)), true) => game.play(mv).map_err(|_| "illegal move")?,
                    _ => return Err("illegal move"),
                }
                self.positions.push(game);
            }
            [verb @ ("genmove" | "reg_genmove"), color] => {
                let color = parse_color(color)?;
                if game.to_move() == Some(!color) && game.forced_pass() != Some(color) {
                    return Err("wrong color");
                }
                let mv = if game.to_move() == Some(color) { self.bot.choose(&game, self.time) } else { None };
                if let Some(mv) = mv {
                    game.play(mv).map_err(|_| "illegal move")?;
                }
                self.positions.extend((verb == "genmove").then_some(game));
                return Ok(mv.map_or("pass".to_owned(), |mv| Variant::Reversi.move_name(mv).to_uppercase()));
            }
            [word, ..] if COMMANDS.split(' ').any(|known| known == word) => return Err("syntax error"),
            _ => return Err("unknown command"),
        }
        Ok(String::new())
    }
}

fn final_score(game: &Game) -> Option<String> {
    let outcome = game.outcome()?;
    let margin = outcome.score.first()?.abs_diff(*outcome.score.get(1)?);
    Some(outcome.winner.map_or("0".to_owned(), |winner| format!("{}+{margin}", ["B", "W"][winner.index()])))
}
