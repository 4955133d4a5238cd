//! Runs the real program and reads its JSON.

use std::{
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use serde_json::Value;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// `VISAVIS_BINARY` names another build to test, such as an installed one.
pub fn binary() -> PathBuf {
    std::env::var_os("VISAVIS_BINARY").unwrap_or(env!("CARGO_BIN_EXE_visavis").into()).into()
}

/// Not with eprintln, which the test runner would swallow.
pub fn note_skipped(cause: &str) {
    let note = format!("SKIPPED {}: {cause}\n", std::thread::current().name().unwrap_or("a test"));
    let _ = std::io::stderr().write_all(note.as_bytes());
}

/// Whether a test has to be skipped, which is then noted.
pub fn lacks_server(program: &str) -> bool {
    let is_missing = Command::new(program).arg("--help").output().is_err();
    if is_missing {
        assert!(std::env::var_os("VISAVIS_NO_SKIPS").is_none(), "{program} is missing");
        note_skipped(&format!("no {program}"));
    }
    is_missing
}

pub fn visavis(data: &Path, args: &str) -> Command {
    let mut command = Command::new(binary());
    command
        .args(args.split_whitespace())
        .arg("--data-dir")
        .arg(data)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

/// A running copy of the program. Dropping it is `kill -9`.
pub struct Program {
    pub child: Child,
    lines: Receiver<Value>,
    /// The newest position read so far.
    pub position: Value,
}

impl Program {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.arg("--json").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            output.lines().try_for_each(|line| sender.send(serde_json::from_str(&line.unwrap()).unwrap()))
        });
        Self { child, lines, position: Value::Null }
    }

    pub fn text(data: &Path, args: &str) -> Self {
        Self::start(visavis(data, args).arg("--text"))
    }

    pub fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// Skips ahead to the next event of this kind. An error that was not asked for fails the test.
    #[track_caller]
    pub fn expect(&mut self, event: &str) -> Value {
        let line = self.event_or_error(event);
        assert_eq!(line["event"], event, "{line}");
        line
    }

    #[track_caller]
    pub fn event_or_error(&mut self, event: &str) -> Value {
        self.next_of(&[event])
    }

    /// The next event of any of these kinds, or an error.
    #[track_caller]
    pub fn next_of(&mut self, events: &[&str]) -> Value {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let line = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            let Ok(line) = line else { panic!("no {events:?} event after {}", self.position) };
            if line["event"] == "position" {
                self.position = line.clone();
            }
            if events.iter().any(|event| line["event"] == *event) || line["event"] == "error" {
                return line;
            }
        }
    }

    pub fn expect_text(&mut self, event: &str, field: &str) -> String {
        self.expect(event)[field].as_str().unwrap().to_owned()
    }

    pub fn expect_error(&mut self, part: &str) {
        let message = self.expect_text("error", "message");
        assert!(message.contains(part), "{message:?} does not mention {part:?}");
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Waits for both sides' next position, which must be the same.
pub fn expect_same_position(one: &mut Program, other: &mut Program) -> Value {
    let position = one.expect("position");
    assert_eq!(position["hash"], other.expect("position")["hash"]);
    position
}
