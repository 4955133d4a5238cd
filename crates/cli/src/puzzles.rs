//! Listing the puzzles, and solving one in a terminal.

use std::io;

use serde::Serialize;
use visavis_analysis::{
    learn::{LearnAction, LearnPlace, LearningBoard, Phase, PuzzleRecord, Trainer},
    puzzles::{KINDS, Puzzle},
};
use visavis_client::now;
use visavis_console::{
    draw_position,
    json::{JsonLine, Position},
    read_lines,
};
use visavis_i18n::Words;
use visavis_rules::{Color, Game, Kind};
use visavis_view::{ProgressEntry, day_of};

use crate::{
    AppError, DataDir,
    report::{print, print_json},
};

#[derive(Serialize)]
struct Listed {
    number: u32,
    rating: u16,
    themes: Vec<String>,
    black: Vec<String>,
    white: Vec<String>,
    to_move: Option<String>,
    solution: Vec<String>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum PuzzleLine<'a> {
    Position {
        #[serde(flatten)]
        position: Box<Position>,
        you: Option<String>,
        your_turn: bool,
    },
    Notice {
        text: &'a str,
    },
    Puzzle {
        number: u32,
        solved: bool,
        rating: u16,
    },
}

fn check_game(kind: Kind) -> Result<(), AppError> {
    if KINDS.contains(&kind) {
        return Ok(());
    }
    Err(AppError::Usage(format!("{} has no puzzles; reversi, gomoku and renju have", kind.facts().title)))
}

/// Where `puzzle` begins.
pub(crate) fn place(kind: Kind, number: Option<u32>, is_daily: bool) -> Result<LearnPlace, AppError> {
    check_game(kind)?;
    match number {
        None if is_daily => Ok(LearnPlace::Puzzle(kind, Puzzle::daily_in(kind, day_of(now())).number)),
        None => Ok(LearnPlace::Puzzles(kind)),
        Some(number) if Puzzle::get(kind, number).is_some() => Ok(LearnPlace::Puzzle(kind, number)),
        Some(number) => {
            let last = Puzzle::ratings(kind).len();
            Err(AppError::Usage(format!("there is no puzzle {number}; those of {kind} run from 1 to {last}")))
        }
    }
}

pub(crate) fn list(kind: Kind, json: bool) -> Result<(), AppError> {
    check_game(kind)?;
    for puzzle in (1..).map_while(|number| Puzzle::get(kind, number)) {
        let variant = puzzle.start.variant();
        let stones = |color: Color| {
            let own = puzzle.start.board().into_iter().flat_map(|board| board.stones()).filter(|(_, it)| *it == color);
            own.map(|(point, _)| variant.point_name(point)).collect()
        };
        let listed = Listed {
            number: puzzle.number,
            rating: puzzle.rating,
            themes: puzzle.themes.iter().map(ToString::to_string).collect(),
            black: stones(Color::Black),
            white: stones(Color::White),
            to_move: puzzle.start.to_move().map(|color| color.to_string()),
            solution: puzzle.solution.iter().map(|mv| variant.move_name(*mv)).collect(),
        };
        if json {
            print_json(&listed);
        } else {
            let Listed { number, rating, themes, black, white, to_move, solution } = listed;
            let (themes, to_move) = (themes.join(","), to_move.unwrap_or_default());
            let [black, white, solution] = [black, white, solution].map(|points| points.join(" "));
            print(format!("{number}\t{rating}\t{themes}\t{black}\t{white}\t{to_move}\t{solution}"));
        }
    }
    Ok(())
}

struct Terminal {
    trainer: Trainer,
    words: Words,
    json: bool,
    solver: Option<Color>,
}

/// One go. It ends with the solution, the first wrong move, `solution`, `quit` or the end of the input.
pub(crate) fn solve(place: LearnPlace, data: &DataDir, json: bool) -> Result<(), AppError> {
    let trainer = Trainer::new(place, data.progress()?, day_of(now()));
    let Some(puzzle) = trainer.puzzle().cloned() else { return Ok(()) };
    let words = Words::for_languages(["en"]);
    let mut terminal = Terminal { trainer, words, json, solver: puzzle.start.to_move() };
    terminal.show_board();
    terminal.say(&format!("Puzzle {}. {} Type a move, solution or quit.", puzzle.number, puzzle.task(words)));
    for line in read_lines(io::stdin().lock()) {
        let action = match line.text.trim().to_lowercase().as_str() {
            "" => continue,
            "quit" => break,
            "solution" | "resign" => LearnAction::Reveal,
            typed => match puzzle.start.variant().parse_move(typed) {
                Ok(mv) => LearnAction::Try(mv),
                Err(error) => {
                    terminal.complain(&error.to_string());
                    continue;
                }
            },
        };
        let Some(entry @ ProgressEntry::Puzzle(result)) = terminal.act(action) else { continue };
        data.add_progress(&entry)?;
        let rating = PuzzleRecord::new(&terminal.trainer.progress, result.kind).rating();
        if json {
            print_json(&PuzzleLine::Puzzle { number: result.number, solved: result.is_solved, rating });
        } else {
            print(format!(
                "{} Your puzzle rating is {rating}.",
                if result.is_solved { "Solved." } else { "Not solved." }
            ));
        }
        break;
    }
    Ok(())
}

impl Terminal {
    fn game(&self) -> Option<&Game> {
        self.trainer.board().map(|board| &board.game)
    }

    fn act(&mut self, action: LearnAction) -> Option<ProgressEntry> {
        let before = self.game().cloned();
        let entry = self.trainer.act(action, self.words).entry;
        if self.trainer.phase() == Some(Phase::Asking) && self.game() == before.as_ref() {
            self.complain(self.trainer.answer().unwrap_or_default());
            return None;
        }
        self.show_board();
        while self.trainer.board().is_some_and(LearningBoard::is_playing_out) {
            self.trainer.act(LearnAction::Advance, self.words);
            self.show_board();
        }
        self.say(self.trainer.answer().unwrap_or_default());
        entry
    }

    fn show_board(&self) {
        let Some(board) = self.trainer.board() else { return };
        if self.json {
            print_json(&PuzzleLine::Position {
                position: Box::new(Position::new(&board.game, board.game.outcome().as_ref())),
                you: self.solver.map(|color| color.to_string()),
                your_turn: self.trainer.is_playable(),
            });
        } else {
            print(draw_position(&board.game, board.last));
        }
    }

    fn say(&self, text: &str) {
        if self.json { print_json(&PuzzleLine::Notice { text }) } else { print(text) }
    }

    fn complain(&self, text: &str) {
        if self.json { print_json(&JsonLine::error(&text)) } else { print(format!("Error: {text}")) }
    }
}
