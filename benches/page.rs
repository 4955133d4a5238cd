//! What it takes to open a web link, for docs/performance.md. Run it with scripts/bench, while nothing else runs.

#![allow(dead_code, reason = "the tests' support code can do more than is needed here")]

#[path = "../tests/support/browser.rs"]
mod browser;
#[path = "../tests/support/mod.rs"]
mod support;
#[path = "../tests/support/window.rs"]
mod window;
#[path = "../tests/support/world.rs"]
mod world;

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    process::ExitCode,
    sync::{Mutex, mpsc},
    thread::{self, sleep},
    time::{Duration, Instant},
};

use browser::{Browser, PHONE};
use serde_json::json;
use world::{Internet, Node};

const HOST: &str = "11.0.0.2:5556";
const SLOW_LINE: &str = "11.0.0.3:5556";
const ROUND_TRIP: Duration = Duration::from_millis(100);
const BYTES_A_SECOND: f64 = 10e6 / 8.0;

/// TCP's first window, which doubles with each round trip.
const FIRST_WINDOW: usize = 14_600;

/// For each direction: when the line is free again, and the bytes that it has carried.
static LINE: [Mutex<(Option<Instant>, usize)>; 2] = [const { Mutex::new((None, 0)) }; 2];

/// Passes one direction of a connection on, as late as the line would.
fn delay(mut from: TcpStream, mut to: TcpStream, direction: usize, connected: Instant) {
    let (queue, queued) = mpsc::channel::<(Instant, Vec<u8>)>();
    thread::spawn(move || {
        for (due, bytes) in queued {
            sleep(due.saturating_duration_since(Instant::now()));
            let _ = to.write_all(&bytes);
        }
        let _ = to.shutdown(Shutdown::Write);
    });
    let mut packet = [0; 1460];
    let mut carried = 0;
    let mut began = None;
    while let Ok(length @ 1..) = from.read(&mut packet) {
        let now = Instant::now().max(connected);
        let window_opens = *began.get_or_insert(now) + ROUND_TRIP * (carried / FIRST_WINDOW + 1).ilog2();
        carried += length;
        let mut line = LINE[direction].lock().expect("no thread panics");
        let sent =
            line.0.unwrap_or(now).max(now).max(window_opens) + Duration::from_secs_f64(length as f64 / BYTES_A_SECOND);
        *line = (Some(sent), line.1 + length);
        let _ = queue.send((sent + ROUND_TRIP / 2, packet[..length].to_vec()));
        if direction == 1 {
            println!("{}", line.1);
        }
    }
}

/// This program again, in the browser's namespace. It prints how many bytes the browser has been sent so far.
fn be_the_slow_line() {
    for near in TcpListener::bind(SLOW_LINE).expect("a free port").incoming().flatten() {
        let far = TcpStream::connect(HOST).expect("the host");
        let connected = Instant::now() + ROUND_TRIP;
        for (direction, ends) in [[&near, &far], [&far, &near]].into_iter().enumerate() {
            let [from, to] = ends.map(|end| end.try_clone().expect("a descriptor"));
            to.set_nodelay(true).expect("a socket");
            thread::spawn(move || delay(from, to, direction, connected));
        }
    }
}

/// With an empty cache: the milliseconds until the Join button and until the terms, and the kilobytes until the first move.
fn visit(adas: &Node, meis: &mut Node, site: &str, slowdown: u32) -> [f64; 3] {
    let program = std::env::current_exe().expect("this program's path");
    meis.serve(&format!("'{}' slow-line", program.display()), 5556);
    let mut ada = adas.play("Ada", "host gomoku --first opponent --web --unlisted");
    let link = ada.expect_text("invite", "web").replace(HOST, site);
    let mut mei = Browser::start(meis, PHONE, "");
    // The browser's own start is over by then.
    sleep(Duration::from_secs(3));
    mei.call("Emulation.setCPUThrottlingRate", json!({ "rate": slowdown }));
    let watch = "new MutationObserver(() => {
        for (const [moment, selector] of [['shown', '#join-play'], ['ready', '#hero .picture']]) {
            if (document.querySelector(selector))
                requestAnimationFrame(() => setTimeout(() => window[moment] ??= performance.now()));
        }
    }).observe(document, { childList: true, subtree: true })";
    mei.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": watch }));
    mei.go(&link);
    sleep(Duration::from_secs(3));
    let [shown, ready] =
        ["window.shown", "window.ready"].map(|moment| window::wait_for(moment, || mei.evaluate(moment).as_f64()));
    mei.fill("name", "Mei");
    mei.press("join-play cell-h8 confirm");
    mei.find("#cell-h8.black");
    let bytes: f64 = meis.run("tail -n 1 log").trim().parse().unwrap_or(0.0);
    meis.kill_server();
    [shown, ready, bytes / 1000.0]
}

fn main() -> ExitCode {
    if std::env::args().any(|argument| argument == "slow-line") {
        be_the_slow_line();
    }
    let Some(mut internet) = Internet::new() else { return ExitCode::FAILURE };
    let [adas, mut meis] = [(); 2].map(|()| internet.exposed());
    let mut median = |site, slowdown| {
        let mut visits = [(); 5].map(|()| visit(&adas, &mut meis, site, slowdown));
        [0, 1, 2].map(|figure| {
            visits.sort_by(|one, other| one[figure].total_cmp(&other[figure]));
            visits[2][figure]
        })
    };
    let [millis, ready, kilobytes] = median(SLOW_LINE, 4);
    println!("Transferred before the first move     {kilobytes:>6.1} KB   at most 600");
    println!("From the link to the Join button      {millis:>6.0} ms   at most 1000");
    println!("The same, with nothing slowed down    {:>6.0} ms", median(HOST, 1)[0]);
    println!("From the link to the full terms       {ready:>6.0} ms");
    if kilobytes <= 600.0 && millis <= 1000.0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
