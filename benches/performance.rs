//! The figures of docs/performance.md. Run it with scripts/bench, on Linux, while nothing else runs.

#![allow(dead_code, reason = "the tests' support code can do more than is needed here")]

#[path = "../tests/support/mod.rs"]
mod support;
#[path = "../tests/support/window.rs"]
mod window;

use std::{
    fs,
    hint::black_box,
    io::Write,
    process::ExitCode,
    thread::sleep,
    time::{Duration, Instant},
};

use support::{Program, expect_same_position, visavis};
use tempfile::TempDir;
use visavis_rules::{Fouls, Game, Opening, Variant};
use window::{Display, wait_for};

/// On the disk of the build, since the system's temporary folder may be in memory.
fn data_folder() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a scratch folder")
}

fn percentile(mut samples: Vec<f64>, share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() - 1) as f64 * share).round() as usize]
}

fn millis(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

/// 220 Gomoku moves in a pattern that never makes five.
fn long_game() -> Vec<String> {
    let cells = |color: usize| (0..225).filter(move |cell| (cell % 15 / 2 + cell / 15) % 2 == color);
    let moves = cells(0).zip(cells(1)).flat_map(|(black, white)| [black, white]).take(220);
    moves.map(|cell| format!("{}-{}", cell / 15 + 1, cell % 15 + 1)).collect()
}

fn proc_file(program: &Program, name: &str) -> String {
    fs::read_to_string(format!("/proc/{}/{name}", program.child.id())).expect("the process is running")
}

/// User and system time of all threads over 20 s, as a percentage of one core.
fn processor_load(program: &Program) -> f64 {
    // Linux counts these in hundredths of a second.
    let ticks = || {
        proc_file(program, "stat")
            .split(' ')
            .skip(13)
            .take(2)
            .filter_map(|ticks| ticks.parse::<f64>().ok())
            .sum::<f64>()
    };
    sleep(Duration::from_secs(2));
    let before = ticks();
    sleep(Duration::from_secs(20));
    (ticks() - before) / 20.0
}

fn peak_megabytes(program: &Program) -> f64 {
    let status = proc_file(program, "status");
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok());
    kibibytes.expect("a VmHWM line") * 1024.0 / 1e6
}

/// From starting the process until the home screen's accent-colored button is on the X server's screen.
fn first_frame(display: &Display, shader_cache: &TempDir) -> f64 {
    let (data, is_accent) = (data_folder(), || matches!(display.pixel((560.0, 112.0)), [230..=255, 170..200, 0..90]));
    wait_for("an empty screen", || (!is_accent()).then_some(()));
    let mut program = None;
    millis(|| {
        program =
            Some(Program::start(display.command(data.path(), "--name Ada").env("XDG_CACHE_HOME", shader_cache.path())));
        wait_for("the first frame", || is_accent().then_some(()));
    })
}

/// A window that hosts a terminal, `moves` into a game of Gomoku.
fn hosted(display: &Display, data: &TempDir, options: &str, moves: &[String]) -> (Program, Program) {
    let mut host =
        display.open(&mut display.command(data.path(), &format!("host gomoku --first me --name Ada {options}")));
    let mut guest = Program::text(data.path(), &format!("join {} --name 五目", host.expect("invite")["invite"]));
    expect_same_position(&mut host, &mut guest);
    for pair in moves.chunks(2) {
        let cell: Vec<f32> = pair[0].split('-').filter_map(|number| number.parse().ok()).collect();
        display.click_at(display.on_board(15, cell[1] - 0.5, 15.5 - cell[0]));
        expect_same_position(&mut host, &mut guest);
        guest.type_line(&pair[1]);
        expect_same_position(&mut host, &mut guest);
    }
    (host, guest)
}

/// Steps back and forth ten times a second, so that a stone is always in the air.
fn frame_rate(display: &Display) -> f64 {
    let before = display.find("frame")[0];
    let elapsed = millis(|| display.xdotool(&format!("key --delay 100{}", " Left Right".repeat(50))));
    f64::from(display.find("frame")[0] - before) / elapsed * 1000.0
}

/// From typing a move into one terminal until the other has printed the position.
fn move_times() -> Vec<f64> {
    let data = data_folder();
    let mut host = Program::text(data.path(), "host gomoku --first me --name Ada --bind 127.0.0.1:0");
    let mut guest = Program::text(data.path(), &format!("join {} --name Mei", host.expect("invite")["invite"]));
    expect_same_position(&mut host, &mut guest);
    let (mut mover, mut waiting) = (&mut host, &mut guest);
    let time = |mv: &String| {
        sleep(Duration::from_millis(20));
        let taken = millis(|| {
            mover.type_line(mv);
            waiting.expect("position");
        });
        mover.expect("position");
        std::mem::swap(&mut mover, &mut waiting);
        taken
    };
    long_game().iter().map(time).collect()
}

/// What one synced append costs on this disk, for comparison. A move takes two.
fn sync_time() -> f64 {
    let data = data_folder();
    let mut file = fs::File::create(data.path().join("sync")).expect("a scratch file");
    let mut append = || file.write_all(&[1; 160]).and_then(|()| file.sync_data()).expect("room on the disk");
    percentile((0..200).map(|_| millis(&mut append)).collect(), 0.5)
}

fn forbidden_points_micros() -> f64 {
    let mut game = Game::new(Variant::Renju { opening: Opening::Free, fouls: Fouls::Claim }).expect("valid options");
    let moves = "h8 h9 i8 g8 j7 i9 j6 g9 f9 j9 k9 g10 g11 i7 f6 h6 g5 k8 e7 l7 m6 f10 e11 h10 i10 h12 d8 e9 e5 f7 \
                 l10 j12 k11 m9 i4 d10 e10 c9 d6 c11";
    game.play_list(moves).expect("a legal game");
    let five = game.five().expect("a Renju position");
    assert!(game.outcome().is_none() && !five.forbidden().is_empty(), "the position should have forbidden points");
    percentile((0..2001).map(|_| millis(|| drop(black_box(black_box(five).forbidden()))) * 1000.0).collect(), 0.5)
}

/// Sixty moves of the computer against itself.
const REVIEWED: [(&str, &str); 2] = [
    (
        "Reversi",
        "f5 d6 c3 f4 f6 d3 f3 g4 g3 e2 h3 e6 f2 g5 h6 f1 d1 d2 e3 c4 e7 e8 c1 c2 c6 f7 g6 c5 f8 c7 \
         d8 h5 h4 d7 b2 b3 e1 a1 g1 g7 b4 h7 g2 h1 h2 b1 b6 a5 a4 b8 c8 b7 h8 g8 a6 b5 a8 a7 a3 a2",
    ),
    (
        "Gomoku",
        "b3 a5 c5 e7 f6 d5 d7 f9 e9 f5 g8 g11 d4 e3 g7 e5 h6 f8 g6 g5 h5 i6 g10 g9 h10 f11 f10 i10 e4 d10 \
         h11 i4 i5 f4 j4 k3 j7 d2 c1 h7 k6 i8 i9 k7 h12 h9 c7 a4 h13 h14 j10 h8 j13 a3 i12 k14 a6 a2 a1 j14",
    ),
];

fn review_seconds(game: &str, moves: &str) -> f64 {
    let data = data_folder();
    let file = data.path().join("game.txt");
    fs::write(&file, format!("[Game \"{game}\"]\n{moves}")).expect("room on the disk");
    let mut review = visavis(data.path(), "--json review");
    millis(|| assert!(review.arg(&file).output().expect("the program starts").status.success())) / 1000.0
}

/// From the click on My games until all of 5,000 matches are listed: without an index, and with it.
fn listing_seconds(display: &Display) -> [f64; 2] {
    let data = data_folder();
    let mut player = Program::text(data.path(), "play reversi --name Ada --opponent Mei");
    REVIEWED[0].1.split_whitespace().for_each(|mv| player.type_line(mv));
    let record = player.expect_text("ended", "record");
    for copy in 1..5000 {
        fs::copy(&record, data.path().join(format!("matches/{copy:016x}-local.visavis"))).expect("room on the disk");
    }
    [(); 2].map(|()| {
        let _window = display.open(&mut display.command(data.path(), "--name Ada"));
        let [left, top, width, height] = display.find("home-history");
        let taken = millis(|| {
            display.click_at((left + width / 2.0, top + height / 2.0));
            display.find("history-ready");
        });
        taken / 1000.0
    })
}

fn main() -> ExitCode {
    let mut missed = false;
    let mut report = |what: &str, value: f64, unit: &str, target: &str, met: bool| {
        println!("{what:<52} {value:>8.2} {unit:<9} {target:<14} {}", if met { "" } else { "MISSED" });
        missed |= !met;
    };
    let forbidden = forbidden_points_micros();
    report("Forbidden points of a mid-game board", forbidden, "µs", "under 100", forbidden < 100.0);
    let times = move_times();
    let median = percentile(times.clone(), 0.5);
    report("Move to opponent, median", median, "ms", "under 5", median < 5.0);
    report("Move to opponent, 99th percentile", percentile(times, 0.99), "ms", "", true);
    report("One disk sync, median", sync_time(), "ms", "", true);
    for (game, moves) in REVIEWED {
        let taken = review_seconds(game, moves);
        report(&format!("Reviewing 60 moves of {game}"), taken, "s", "at most 10", taken <= 10.0);
    }

    let (display, shader_cache) = (Display::new(1280, 720), data_folder());
    // The first start after a build would mostly time the disk.
    first_frame(&display, &shader_cache);
    let cold = percentile((0..5).map(|_| first_frame(&display, &data_folder())).collect(), 0.5);
    report("First frame, empty shader cache", cold, "ms", "at most 1500", cold <= 1500.0);
    let warm = percentile((0..5).map(|_| first_frame(&display, &shader_cache)).collect(), 0.5);
    report("First frame, later starts", warm, "ms", "at most 1500", warm <= 1500.0);

    let [unindexed, indexed] = listing_seconds(&display);
    report("My games with 5,000 matches, building the index", unindexed, "s", "", true);
    report("The same, later", indexed, "s", "at most 1", indexed <= 1.0);

    let data = data_folder();
    let (host, guest) = hosted(&display, &data, "", &long_game());
    let frames = frame_rate(&display);
    report("Animating on a board with 220 stones", frames, "frames/s", "at least 30", frames >= 30.0);
    display.click("chat-field");
    let idle = processor_load(&host);
    report("Idle and connected, chat field focused", idle, "% core", "at most 1", idle <= 1.0);
    let memory = peak_megabytes(&host);
    report("Peak resident memory", memory, "MB", "at most 250", memory <= 250.0);
    drop((host, guest));

    let (host, guest) = hosted(&display, &data, "--overlay 127.0.0.1:0", &long_game()[..60]);
    display.click("settings settings-streaming stream-window");
    display.find("stream:cells");
    // It opens on top of the main window.
    display.xdotool("search --name Stream windowmove 1200 0");
    display.click("back");
    let frames = frame_rate(&display);
    report("Animating with the stream window open", frames, "frames/s", "at least 30", frames >= 30.0);
    display.click("chat-field");
    let idle = processor_load(&host);
    report("Idle, with the stream window and the overlay", idle, "% core", "at most 1", idle <= 1.0);
    drop((host, guest));

    let data = data_folder();
    let (host, _guest) = hosted(&display, &data, "--clock 10+0", &long_game()[..60]);
    let ticking = processor_load(&host);
    report("Running clock, whole seconds", ticking, "% core", "at most 10", ticking <= 10.0);
    if missed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
