//! Real processes in different homes. With `--nocapture`, the tests print how long each route took.

#![cfg(target_os = "linux")]

mod routes;
#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "nothing is started outside a namespace here")]
mod support;
#[path = "../support/window.rs"]
#[allow(dead_code, reason = "no pixels are read here")]
mod window;
mod windows;
#[path = "../support/world.rs"]
#[allow(dead_code, reason = "no server is killed here")]
mod world;

use std::time::Instant;

use support::{Program, expect_same_position};

const HOST: &str = "host --first me --internet";

/// Waits for the match to begin, and tells how long that has taken since `since`.
fn begin(what: &str, since: Instant, route: &str, host: &mut Program, guest: &mut Program) {
    assert_eq!(guest.expect("started")["route"], route);
    println!("{what}: {route}, {:.1} s", since.elapsed().as_secs_f32());
    expect_same_position(host, guest);
}

fn play(host: &mut Program, guest: &mut Program, moves: &str) {
    for mv in moves.split(' ') {
        let mover = if host.position["your_turn"] == true { &mut *host } else { &mut *guest };
        mover.type_line(mv);
        expect_same_position(host, guest);
    }
}

fn finish(host: &mut Program, guest: &mut Program) {
    play(host, guest, "a1 b1 a2 b2 a3");
    assert!([host, guest].into_iter().all(|player| player.expect("ended")["reason"] == "line"));
}

fn quit(mut player: Program) {
    player.type_line("quit");
    assert!(player.child.wait().unwrap().success());
}
