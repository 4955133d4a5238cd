//! The Windows package under Wine, against this system's build. `scripts/test-windows` runs these.

#![cfg(target_os = "linux")]

#[path = "../support/browser.rs"]
#[allow(dead_code, reason = "the browser only joins and moves here")]
mod browser;
mod prefix;
#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "nothing is started outside a namespace here")]
mod support;
#[path = "../support/window.rs"]
#[allow(dead_code, reason = "the window is only clicked here")]
mod window;
#[path = "../support/world.rs"]
#[allow(dead_code, reason = "no router is needed here")]
mod world;

use std::{fs, process::Command};

use browser::{Browser, PHONE};
use prefix::{Windows, packaged};
use support::{Program, expect_same_position};
use window::{Display, wait_for};
use world::{Daemon, Internet, Node};

const WINNING_GAME: [&str; 5] = ["a1", "a2", "b1", "b2", "c1"];

/// Windows is at 11.0.0.2.
fn two_computers() -> (Internet, Windows, Node) {
    let mut internet = Internet::new().expect("network namespaces");
    let (windows, linux) = (Windows::boot(internet.exposed()), internet.exposed());
    (internet, windows, linux)
}

fn play(first: &mut Program, second: &mut Program, moves: &[&str]) {
    for (ply, mv) in moves.iter().enumerate() {
        if ply % 2 == 0 {
            first.type_line(mv)
        } else {
            second.type_line(mv)
        }
        expect_same_position(first, second);
    }
}

fn play_out(first: &mut Program, second: &mut Program) {
    expect_same_position(first, second);
    play(first, second, &WINNING_GAME);
    assert_eq!([&first.expect("ended")["winner"], &second.expect("ended")["winner"]], ["black", "black"]);
}

fn await_title(display: &Display, title: &str) {
    let mut search = Command::new("xdotool");
    search.args(["search", "--onlyvisible", "--name", title]).env("DISPLAY", &display.name);
    wait_for(title, || search.output().unwrap().status.success().then_some(()));
}

/// Moves the window's content to the screen's corner, where the probe's numbers hold.
fn await_window(display: &Display) {
    wait_for("the window to settle", || display.probe("frame").filter(|[_, moving, ..]| *moving == 0.0));
    display.xdotool("search --onlyvisible --name vis$ windowmove 0 0 windowfocus --sync");
}

#[test]
#[ignore = "scripts/test-windows"]
fn a_direct_game_in_each_direction() {
    let (_internet, windows, linux) = two_computers();
    let mut host = windows.play("host tictactoe --first me");
    let mut guest = linux.play("Mei", &format!("join {}", host.expect_text("invite", "invite")));
    play_out(&mut host, &mut guest);
    drop((host, guest));

    let mut host = linux.play("Mei", "host tictactoe --first me");
    let mut guest = windows.play(&format!("join {}", host.expect_text("invite", "invite")));
    play_out(&mut host, &mut guest);
    assert!(windows.data().join("identity.key").exists());
}

#[test]
#[ignore = "scripts/test-windows"]
fn a_game_at_the_windows_relay() {
    let (_internet, mut windows, linux) = two_computers();
    let relay = packaged("visavis-relay.exe");
    windows.node.serve(&format!("wine '{}' --data-dir 'Verein für Go'", relay.display()), 5555);
    let mut host = windows.play("host tictactoe --first me --relay 11.0.0.2");
    let mut guest = linux.play("Mei", &format!("join {} --relay 11.0.0.2", host.expect_text("invite", "code")));
    play_out(&mut host, &mut guest);
}

#[test]
#[ignore = "scripts/test-windows"]
fn a_browser_guest() {
    let (_internet, windows, linux) = two_computers();
    let mut host = windows.play("host tictactoe --first me --web");
    let mut mei = Browser::start(&linux, PHONE, "");
    mei.go(&host.expect_text("invite", "web"));
    mei.fill("name", "Mei");
    mei.press("join-play");
    host.expect("position");
    for (ply, mv) in WINNING_GAME.into_iter().enumerate() {
        if ply % 2 == 0 {
            host.type_line(mv);
        } else {
            mei.find("#game[data-turn=true]");
            mei.press(&format!("cell-{mv}"));
        }
        host.expect("position");
    }
    assert_eq!(host.expect("ended")["winner"], "black");
    mei.read("#game", "Jürgen");
}

#[test]
#[ignore = "scripts/test-windows"]
fn each_side_crashes_and_resumes() {
    let (_internet, windows, linux) = two_computers();
    let mut host = windows.play("host reversi --first me");
    let mut guest = linux.play("Mei", &format!("join {}", host.expect_text("invite", "invite")));
    expect_same_position(&mut host, &mut guest);
    play(&mut host, &mut guest, &["f5", "d6"]);

    // Windows now sends to a closed port, and gets ICMP answers.
    drop(guest);
    host.type_line("c3");
    host.expect("position");
    let mut guest = linux.play("Mei", "resume");
    while guest.expect("position")["hash"] != host.position["hash"] {}

    drop(host);
    guest.type_line("d3");
    guest.expect("position");
    let mut host = windows.play("resume");
    while host.expect("position")["hash"] != guest.position["hash"] {}
    play(&mut host, &mut guest, &["c4", "f4"]);
}

#[test]
#[ignore = "scripts/test-windows"]
fn a_game_by_clicks_in_a_window_that_fits_the_screen() {
    let (display, (_internet, windows, linux)) = (Display::new(1280, 720), two_computers());
    // DirectX 12 comes first, and fails in this Wine.
    let like = display.unbound_command(&windows.data(), "");
    let mut host = Program::start(&mut windows.game("host tictactoe --first me", &like));
    let mut guest = linux.play("Mei", &format!("join {}", host.expect_text("invite", "invite")));
    await_window(&display);
    let [.., width, height] = display.find("frame");
    assert!(width <= 1280.0 && height <= 720.0 - 48.0, "{width} × {height}");
    expect_same_position(&mut host, &mut guest);
    for (column, reply) in [(0.5, Some("a2")), (1.5, Some("b2")), (2.5, None)] {
        display.click_at(display.on_board(3, column, 0.5));
        expect_same_position(&mut host, &mut guest);
        if let Some(reply) = reply {
            play(&mut guest, &mut host, &[reply]);
        }
    }
    assert_eq!(guest.expect("ended")["winner"], "black");
    display.shoot("wine-won");
}

#[test]
#[ignore = "scripts/test-windows"]
fn the_launcher_takes_an_invite_link_and_registers_itself_for_the_next() {
    let (display, (_internet, windows, linux)) = (Display::new(1280, 720), two_computers());
    let mut host = linux.play("Mei", "host tictactoe --first me");
    let like = display.unbound_command(&windows.data(), "");
    let mut launcher = windows.command(packaged("Vis-a-vis.exe"), &like);
    let _launcher = Daemon(launcher.arg(host.expect_text("invite", "invite")).spawn().unwrap());
    await_window(&display);
    display.click("name-field");
    display.xdotool("key ctrl+a type Ada");
    display.click("name-continue");
    display.shoot("wine-invited");
    display.click("preview-join");
    assert_eq!(host.expect("started")["players"][1], "Ada");
    let key = r"HKCU\Software\Classes\visavis\shell\open\command";
    let registered = windows.command("reg", &Command::new("")).args(["query", key]).output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&registered).contains(r#"Vis-a-vis.exe" "%1""#));
}

#[test]
#[ignore = "scripts/test-windows"]
fn with_no_working_backend_the_failure_is_in_words() {
    let (display, (_internet, windows, _linux)) = (Display::new(1280, 720), two_computers());
    let mut like = display.unbound_command(&windows.data(), "");
    like.env("VK_ICD_FILENAMES", "/dev/null");
    let said = String::from_utf8(windows.game("open", &like).output().unwrap().stderr).unwrap();
    assert!(said.matches("cannot open a window").count() == 1 && !said.contains("unwrap"), "{said}");

    // Wine's desktop is started by the first window, and would hold on to the launcher's pipe.
    let _desktop = Daemon(windows.command("notepad", &like).spawn().unwrap());
    await_title(&display, "Notepad");
    let _launcher = Daemon(windows.command(packaged("Vis-a-vis.exe"), &like).spawn().unwrap());
    await_title(&display, "vis$");
    if let Some(folder) = std::env::var_os("VISAVIS_SHOTS") {
        display.save_dump(&std::path::Path::new(&folder).join("wine-no-driver.xwd"));
    }
}

#[test]
#[ignore = "scripts/test-windows"]
fn each_program_has_the_icon_and_the_version_and_the_launcher_no_console() {
    const WINDOWS: u8 = 2;
    const CONSOLE: u8 = 3;
    let icon = include_bytes!("../../packaging/visavis.ico");
    let version: Vec<u8> = env!("CARGO_PKG_VERSION").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, subsystem) in [("Vis-a-vis.exe", WINDOWS), ("visavis.exe", CONSOLE), ("visavis-relay.exe", CONSOLE)] {
        let program = fs::read(packaged(name)).unwrap();
        let holds = |part: &[u8]| program.windows(part.len()).any(|window| window == part);
        assert!(holds(&icon[icon.len() - 1000..]) && holds(&version), "{name}");
        let header = u32::from_le_bytes(program[0x3c..0x40].try_into().unwrap()) as usize;
        assert_eq!(program[header + 92], subsystem, "{name}");
    }
}
