//! Real processes with `--text`, over QUIC on loopback.

mod analysis;
mod away;
mod chat_plays;
mod commands;
mod computer;
mod faults;
mod files;
mod joining;
mod liar;
mod limits;
mod other_versions;
mod packaging;
mod peer;
mod playing;
mod proxy;
mod puzzles;
mod queue;
#[path = "../support/relay.rs"]
mod relay;
mod relayed;
mod streaming;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/twitch.rs"]
mod twitch;
mod upgraded;
mod version_1;
mod version_2;
mod web_port;

use std::{path::PathBuf, process::Stdio};

use serde_json::Value;
use support::{Program, expect_same_position, visavis};
use tempfile::TempDir;

/// A scratch folder with a data folder for each person.
struct Homes(TempDir);

impl Homes {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn of(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn start(&self, name: &str, args: &str) -> Program {
        Program::text(&self.of(name), &format!("{args} --name {name}"))
    }

    /// Ada hosts and moves first.
    fn host(&self, options: &str) -> (Program, Value) {
        let mut host = self.start("Ada", &format!("host {options} --first me --bind 127.0.0.1:0"));
        let invite = host.expect("invite");
        (host, invite)
    }

    /// Ada and Mei, with the match started.
    fn pair(&self, options: &str) -> (Program, Program, Value) {
        self.pair_by(&format!("{options} --bind 127.0.0.1:0"))
    }

    /// The same, with options that name the route.
    fn pair_by(&self, options: &str) -> (Program, Program, Value) {
        let mut host = self.start("Ada", &format!("host {options} --first me"));
        let invite = host.expect("invite");
        let mut guest = self.start("Mei", &format!("join {}", invite["invite"]));
        expect_same_position(&mut host, &mut guest);
        (host, guest, invite)
    }

    /// Runs a command to its end: the exit status, standard output and standard error.
    fn run(&self, name: &str, args: &[&str]) -> (i32, String, String) {
        let output = visavis(&self.of(name), "").args(args).stdin(Stdio::null()).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    fn assert_fails(&self, name: &str, args: &[&str], status: i32, cause: &str) {
        let (code, _, error) = self.run(name, args);
        assert!(
            code == status && error.contains(cause) && error.lines().count() == 1,
            "{args:?}: status {code}, {error:?}"
        );
    }

    fn json(&self, args: &[&str]) -> Value {
        let (status, output, error) = self.run("Ada", &[args, &["--json"]].concat());
        assert_eq!(status, 0, "{error}");
        serde_json::from_str(&output).unwrap()
    }
}

/// Each move is typed by whoever is to move.
fn play(host: &mut Program, guest: &mut Program, moves: &[&str]) {
    for mv in moves {
        if host.position["your_turn"] == true {
            host.type_line(mv)
        } else {
            guest.type_line(mv)
        }
        expect_same_position(host, guest);
    }
}
