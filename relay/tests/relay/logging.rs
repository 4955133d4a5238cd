//! Standard error may be closed, full or unread.

#![cfg(target_os = "linux")]

use std::{
    fs::File,
    io::{Read, Write},
    net::TcpStream,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use visavis_rules::{Reason, Variant};
use visavis_table::{Seat, TimeControl};

use crate::{BINARY, pair, play, process::Relay};

fn ask(relay: &Relay, request: &str, body: &str) -> String {
    let mut stream = TcpStream::connect(&relay.listeners["admin"]).unwrap();
    let headers = "Host: localhost\r\nConnection: close\r\nContent-Type: application/x-www-form-urlencoded";
    write!(stream, "{request} HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn games_go_on_and_sigterm_works_whatever_becomes_of_the_log() {
    let full = || Stdio::from(File::options().write(true).open("/dev/full").unwrap());
    for (log, is_closed) in [(full(), false), (Stdio::piped(), true), (Stdio::piped(), false)] {
        let mut relay = Relay::logging_to(log, BINARY.as_ref(), tempfile::tempdir().unwrap(), "--admin 127.0.0.1:0");
        if is_closed {
            relay.child.stderr = None;
        }
        let token = std::fs::read_to_string(relay.data.path().join("admin.token")).unwrap();
        let announcement = format!("token={}&text={}", token.trim(), "a".repeat(500));
        let deadline = Instant::now() + Duration::from_secs(120);
        while ask(&relay, "GET /metrics", "").contains("visavis_log_lines_dropped_total 0\n") {
            assert!(Instant::now() < deadline);
            (0..50).for_each(|_| assert!(ask(&relay, "POST /announce", &announcement).contains("announced")));
        }
        assert!(ask(&relay, "GET /metrics", "").contains("visavis_log_lines_dropped_total"));

        let mut both = pair(&relay, Variant::TicTacToe, TimeControl::None);
        play(&mut both, "a1 a2 b1 b2 c1");
        assert_eq!(both[1].ruled(), (Some(Seat::Zero), Reason::Line, 5));
        assert!(Command::new("kill").arg(relay.child.id().to_string()).status().unwrap().success());
        assert!(relay.child.wait().unwrap().success());
    }
}
