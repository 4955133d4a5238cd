//! What a flood of votes costs the window: 10,000 voters at 1,000 lines a second, against a chat that is nearly quiet.

#![allow(dead_code, reason = "the tests' support code can do more than is needed here")]

#[path = "../tests/support/mod.rs"]
mod support;
#[path = "../tests/support/twitch.rs"]
mod twitch;
#[path = "../tests/support/window.rs"]
mod window;

use std::{
    process::ExitCode,
    sync::atomic::{AtomicBool, Ordering},
    thread::sleep,
    time::{Duration, Instant},
};

use support::Program;
use twitch::{Chat, Twitch};
use window::Display;

const VOTERS: u32 = 10_000;
const SPAN: Duration = Duration::from_secs(10);

/// Each line changes a count. Gives how many were sent.
fn vote(chat: &mut Chat, lines_a_second: u32, stop: &AtomicBool) -> u32 {
    let (start, mut sent) = (Instant::now(), 0);
    while !stop.load(Ordering::Relaxed) {
        let point = ["d6", "f6", "f4"][sent as usize % 3];
        chat.say(&format!("viewer{}", sent % VOTERS), point);
        sent += 1;
        sleep((start + sent * Duration::from_secs(1) / lines_a_second).saturating_duration_since(Instant::now()));
    }
    sent
}

/// User and system time of all threads, which Linux counts in hundredths of a second.
fn processor_seconds(program: &Program) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", program.child.id())).expect("the process is running");
    stat.split(' ').skip(13).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / 100.0
}

/// Frames a second during `work`.
fn frame_rate(display: &Display, work: impl FnOnce()) -> f64 {
    let (before, start) = (display.find("frame")[0], Instant::now());
    work();
    f64::from(display.find("frame")[0] - before) / start.elapsed().as_secs_f64()
}

/// Prints a row, and gives the frame rate of an animation.
fn measure(display: &Display, lines_a_second: u32) -> f64 {
    let (twitch, data) = (Twitch::start(), tempfile::tempdir().expect("a scratch folder"));
    let args = format!("play reversi --first me --name Ada --chat ada --vote 600 --chat-server {}", twitch.address());
    let mut ada = display.open(&mut display.command(data.path(), &args));
    let (mut chat, stop) = (twitch.admit(), AtomicBool::new(false));
    display.click_at(display.on_board(8, 5.5, 4.5));
    ada.expect("votes");
    std::thread::scope(|scope| {
        let voting = scope.spawn(|| vote(&mut chat, lines_a_second, &stop));
        sleep(Duration::from_secs(2));
        let before = processor_seconds(&ada);
        let resting = frame_rate(display, || sleep(SPAN));
        let load = (processor_seconds(&ada) - before) / SPAN.as_secs_f64() * 100.0;
        // Stepping back and forth keeps a disc in the air.
        let moving = frame_rate(display, || display.xdotool(&format!("key --delay 100{}", " Left Right".repeat(50))));
        stop.store(true, Ordering::Relaxed);
        let voters = u64::from(voting.join().expect("the chat is read").min(VOTERS));
        let counted = |votes: serde_json::Value| -> u64 {
            votes["moves"].as_array().into_iter().flatten().filter_map(|voted| voted["count"].as_u64()).sum()
        };
        while counted(ada.expect("votes")) < voters {}
        println!(
            "{lines_a_second:>4} lines/s, {voters:>5} voters counted: {moving:.1} frames/s animating; \
             at rest {resting:.1} frames/s and {load:.1} % of a core"
        );
        moving
    })
}

fn main() -> ExitCode {
    let display = Display::new(1280, 720);
    let [quiet, flooded] = [10, 1000].map(|lines_a_second| measure(&display, lines_a_second));
    if flooded >= 30.0 && flooded >= 0.9 * quiet {
        return ExitCode::SUCCESS;
    }
    println!("MISSED: under the flood, at least 30 frames/s and nine tenths of the rate without it");
    ExitCode::FAILURE
}
