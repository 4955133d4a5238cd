//! Real windows under Xvfb, played with real clicks.

#![cfg(target_os = "linux")]

mod alone;
mod analysis;
mod chat_plays;
mod club;
mod comfort;
mod friends;
mod learning;
mod my_games;
mod playing;
#[path = "../support/relay.rs"]
mod relay;
mod streaming;
mod studying;
#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "no test here needs a server")]
mod support;
#[path = "../support/twitch.rs"]
mod twitch;
#[path = "../support/window.rs"]
mod window;

use serde_json::Value;
use support::Program;
use tempfile::TempDir;
use visavis_rules::{Face, Row};
use visavis_rules::{Kind, Options, Point, Variant};
use window::{Display, wait_for};

/// Somebody at a computer of their own.
struct Person {
    program: Program,
    display: Display,
    data: TempDir,
}

impl Drop for Person {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.display.keep_screenshot();
        }
    }
}

impl Person {
    /// Answers the question that follows the choice of this row, if the dice score nothing there.
    fn confirm_striking(&self, row: &str) {
        let dice = self.program.position["dice"].as_array().unwrap();
        let faces = std::array::from_fn(|die| *Face::ALL.iter().find(|face| dice[die] == face.to_string()).unwrap());
        if Row::ALL.iter().any(|it| it.to_string() == row && it.score(faces) == 0) {
            self.display.click("confirm");
        }
    }

    fn new(args: &str) -> Self {
        Self::with_settings(args, "")
    }

    /// The screen has room for a stream window beside the main one.
    fn with_settings(args: &str, settings: &str) -> Self {
        let (display, data) = (Display::new(2560, 960), tempfile::tempdir().unwrap());
        std::fs::write(data.path().join("settings.toml"), settings).unwrap();
        Self { program: display.open(&mut display.command(data.path(), args)), display, data }
    }

    /// Kills the program, and starts it again on the same data.
    fn restart(&mut self, args: &str) {
        self.program.child.kill().and_then(|()| self.program.child.wait()).unwrap();
        self.program = self.display.open(&mut self.display.command(self.data.path(), args));
    }

    fn keys(&self, keys: &str) {
        self.display.xdotool(&format!("key {keys}"));
    }

    fn await_gone(&self, name: &str) {
        wait_for(&format!("{name} to go"), || self.display.probe(name).is_none().then_some(()));
    }

    /// Ada in the window, hosting and moving first, and Mei in a terminal.
    fn against_terminal(options: &str) -> (Self, Program) {
        let mut ada = Self::new(&format!("host {options} --first me --name Ada"));
        let invite = ada.program.expect_text("invite", "invite");
        let mut mei = Program::text(&ada.data.path().join("mei"), &format!("join {invite} --name Mei"));
        support::expect_same_position(&mut ada.program, &mut mei);
        (ada, mei)
    }

    fn board(&self) -> Vec<Vec<char>> {
        self.program.position["board"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row.as_str().unwrap().chars().collect())
            .collect()
    }

    fn click_point(&self, name: &str) {
        let kind: Kind = self.program.position["game"].as_str().unwrap().parse().unwrap();
        let Point { column, row } = Variant::new(kind, Options::default()).unwrap().parse_points(name).unwrap()[0];
        self.display.click_at(self.display.on_board(self.board().len(), f32::from(column) + 0.5, f32::from(row) + 0.5));
    }

    /// On a board that no match stands behind.
    fn click_cell(&self, size: usize, column: u8, row: u8) {
        self.display.click_at(self.display.on_board(size, f32::from(column) + 0.5, f32::from(row) + 0.5));
    }

    /// What the pixels say is in a cell, in the letters of the JSON board.
    fn seen_in(&self, column: usize, row: usize, size: usize) -> char {
        let at = |right: f32, down: f32| {
            self.display.pixel(self.display.on_board(size, column as f32 + right, row as f32 + down))
        };
        if self.program.position["game"] == "tictactoe" {
            let across: Vec<[u8; 3]> = (5..35).map(|step| at(step as f32 / 40.0, 0.4)).collect();
            let blue = across.iter().any(|[red, _, blue]| *red < 70 && *blue > 110);
            let red = across.iter().any(|[red, green, _]| *red > 150 && *green < 80);
            return if blue {
                'x'
            } else if red {
                'o'
            } else {
                '.'
            };
        }
        // Clear of the grid, of the last move's ring and of a winning line along a row or column.
        match at(0.76, 0.26) {
            color if color.iter().all(|part| *part < 62) => 'x',
            color if color.iter().all(|part| *part > 190) => 'o',
            _ => '.',
        }
    }

    fn assert_drawn(&self, board: &[Vec<char>]) {
        self.display.xdotool("mousemove 2 2");
        let size = board.len();
        wait_for(&format!("the pieces of {board:?}"), || {
            (0..size * size)
                .all(|cell| self.seen_in(cell % size, cell / size, size) == board[cell / size][cell % size])
                .then_some(())
        });
    }

    #[track_caller]
    fn read(&self, part: &str) -> String {
        self.display.read(part)
    }

    fn expect(&mut self, event: &str) -> Value {
        self.program.expect(event)
    }
}
