//! Crashes and bad networks.

use std::time::Duration;

use serde_json::json;
use visavis_protocol::Target;

use crate::{Homes, Program, expect_same_position, play, proxy::Proxy};

/// Ada and Mei with a proxy between them, from the first packet on.
fn pair_through_proxy(homes: &Homes, game: &str, loss: f64, delay: u64) -> (Program, Program, Proxy) {
    let (mut host, invite) = homes.host(game);
    let mut invite = invite["invite"].to_string().parse::<Target>().unwrap().invite().unwrap().clone();
    let proxy = Proxy::start(invite.addresses[0], loss, Duration::from_millis(delay));
    invite.addresses = vec![proxy.address];
    // With enough bad luck the first handshake times out, and a person would try again.
    let try_to_join = |_| {
        let mut guest = homes.start("Mei", &format!("join {invite}"));
        (guest.event_or_error("started")["event"] == "started").then_some(guest)
    };
    let mut guest = (0..10).find_map(try_to_join).unwrap();
    expect_same_position(&mut host, &mut guest);
    (host, guest, proxy)
}

#[test]
fn either_side_or_both_carry_on_after_kill_9() {
    let homes = Homes::new();
    let (mut host, mut guest, invite) = homes.pair("reversi");
    play(&mut host, &mut guest, &["f5"]);

    drop(guest);
    let mut guest = homes.start("Mei", "resume");
    assert_eq!(guest.expect("position")["hash"], host.position["hash"]);
    play(&mut host, &mut guest, &["d6", "c3"]);

    // The guest moves while the host is down.
    drop(host);
    guest.type_line("d3");
    guest.expect("position");
    drop(guest);
    let (mut host, mut guest) = (homes.start("Ada", "resume"), homes.start("Mei", "resume"));
    assert_eq!(host.expect("invite"), invite);
    host.expect("position");
    expect_same_position(&mut host, &mut guest);
    play(&mut host, &mut guest, &["c4", "f4"]);
}

#[test]
fn a_fresh_link_resumes_the_match_at_the_hosts_new_address() {
    let homes = Homes::new();
    let (mut host, mut guest, _) = homes.pair("gomoku");
    play(&mut host, &mut guest, &["h8", "h9"]);
    let moved_host = |host: Program| {
        drop(host);
        let mut host = homes.start("Ada", "resume --bind 127.0.0.1:0");
        let link = host.expect_text("invite", "invite");
        host.expect("position");
        (host, link)
    };
    // Into the running program.
    let (mut host, link) = moved_host(host);
    guest.type_line(&format!("join {link}"));
    play(&mut host, &mut guest, &["i8", "i9"]);
    // And at its start.
    drop(guest);
    let (mut host, link) = moved_host(host);
    let mut guest = homes.start("Mei", &format!("join {link}"));
    assert_eq!(guest.expect("position")["hash"], host.position["hash"]);
    play(&mut host, &mut guest, &["j8", "j9"]);
}

#[test]
fn a_game_put_aside_is_finished_later_past_a_damaged_file() {
    let homes = Homes::new();
    let (mut host, mut guest, _) = homes.pair("tictactoe");
    play(&mut host, &mut guest, &["a1", "a2", "b1", "b2"]);
    drop(guest.child.stdin.take());
    assert_eq!(host.expect("link")["cause"], "put-aside");
    host.type_line("claim");
    host.expect_error("nothing to claim");
    assert!(guest.child.wait().unwrap().success());

    let damaged = homes.of("Mei").join("matches/0123456789abcdef-seat1.visavis");
    std::fs::write(&damaged, "scribble").unwrap();
    // The clock that stamps files may be too coarse to tell this one from the match.
    let later = std::time::SystemTime::now() + Duration::from_secs(60);
    std::fs::File::options().write(true).open(&damaged).unwrap().set_modified(later).unwrap();
    let mut guest = homes.start("Mei", "resume");
    guest.expect_error("not a saved Vis-à-vis match");
    guest.expect("position");
    play(&mut host, &mut guest, &["c1"]);
    assert_eq!(guest.expect("ended")["winner"], "black");
    assert_eq!(std::fs::read_to_string(damaged).unwrap(), "scribble");
}

#[cfg(unix)]
#[test]
fn ctrl_c_puts_a_game_aside_and_a_win_made_meanwhile_is_delivered_later() {
    let homes = Homes::new();
    let (mut host, mut guest, _) = homes.pair("tictactoe");
    play(&mut host, &mut guest, &["a1", "a2", "b1", "b2"]);
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", guest.child.id())]).status().unwrap();
    assert_eq!(host.expect("link")["cause"], "put-aside");
    host.type_line("c1\nquit");
    host.expect("error");
    assert_eq!([&mut host, &mut guest].map(|side| side.child.wait().unwrap().code()), [Some(1), Some(0)]);
    let (_host, mut guest) = (homes.start("Ada", "resume"), homes.start("Mei", "resume"));
    assert_eq!(guest.expect("ended")["winner"], "black");
}

#[test]
fn a_game_is_finished_with_a_fifth_of_the_packets_lost_and_150_ms_of_delay() {
    let homes = Homes::new();
    let (mut host, mut guest, _proxy) = pair_through_proxy(&homes, "gomoku", 0.2, 150);
    play(&mut host, &mut guest, &["h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "l8"]);
    assert_eq!((&host.expect("ended")["winner"], &guest.expect("ended")["winner"]), (&json!("black"), &json!("black")));
}

#[test]
fn a_move_and_a_line_made_in_a_ten_second_blackout_arrive_once() {
    let homes = Homes::new();
    let (mut host, mut guest, proxy) = pair_through_proxy(&homes, "gomoku --clock 5+3", 0.0, 0);
    play(&mut host, &mut guest, &["h8", "h9"]);
    proxy.set_blackout(true);
    let blackout = std::thread::spawn(move || {
        // The length of the fault, and no wait for a result.
        std::thread::sleep(Duration::from_secs(10));
        proxy.set_blackout(false);
        proxy
    });
    assert_eq!((&host.expect("link")["state"], &guest.expect("link")["state"]), (&json!("lost"), &json!("lost")));
    host.type_line("i8\nsay one");
    assert_eq!(guest.expect("link")["state"], "restored");
    assert_eq!(guest.expect("chat")["text"], "one");
    expect_same_position(&mut host, &mut guest);
    let _proxy = blackout.join().unwrap();
    host.type_line("say two");
    assert_eq!(guest.expect("chat")["text"], "two");
    play(&mut host, &mut guest, &["i9"]);
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_leaves_while_the_computer_s_move_waits_for_room_on_the_disk() {
    use std::process::Command;

    let homes = Homes::new();
    let mut command = Command::new("sh");
    command.args(["-c", "trap '' XFSZ; exec \"$0\" \"$@\""]).arg(crate::support::binary());
    command.args("play tictactoe --bot 1 --first me --name Ada --text --data-dir".split(' ')).arg(homes.of("Ada"));
    let mut ada = Program::start(&mut command);
    ada.expect("position");
    let files = std::fs::read_dir(homes.of("Ada").join("matches")).unwrap();
    let size = files.map(|file| file.unwrap().metadata().unwrap().len()).max().unwrap();
    let run = |line: String| assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    // Room for one move, and not for two.
    run(format!("prlimit --pid {} --fsize={}", ada.child.id(), size + 220));
    ada.type_line("b2");
    ada.expect("position");
    ada.expect_error("cannot write");
    run(format!("kill -INT {}", ada.child.id()));
    assert!(ada.child.wait().unwrap().success());
}
