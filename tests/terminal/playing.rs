//! Whole games, over the network and on one computer.

use std::io::Write;

use serde_json::json;

use crate::{Homes, expect_same_position, play};

#[test]
fn a_series_of_different_games_with_chat_and_a_spectator() {
    let homes = Homes::new();
    let (mut host, mut guest, invite) = homes.pair("tictactoe");
    guest.type_line("b2");
    guest.expect_error("other player's turn");
    play(&mut host, &mut guest, &[" A1 ", "2-1", "b1"]);
    let mut spectator = homes.start("Sam", &format!("watch {}", invite["watch"]));
    assert_eq!(spectator.expect("started")["players"], json!(["Ada", "Mei"]));
    assert_eq!(
        (&spectator.expect("position")["hash"], &spectator.position["you"]),
        (&host.position["hash"], &json!(null))
    );
    play(&mut host, &mut guest, &["b2", "c1"]);
    for program in [&mut host, &mut guest, &mut spectator] {
        let ended = program.expect("ended");
        assert_eq!((&ended["winner"], &ended["reason"]), (&json!("black"), &json!("line")));
        let record = ended["record"].as_str().unwrap();
        assert_eq!(homes.json(&["verify", record])["hash"], program.position["hash"]);
        assert_eq!(homes.json(&["show", record])["board"], json!(["xxx", "oo.", "..."]));
    }

    for (proposal, game, hosts_color, series) in [
        ("rematch", "tictactoe", "white", [0., 2.]),
        ("rematch reversi --first opponent", "reversi", "black", [3., 0.]),
    ] {
        guest.type_line(proposal);
        assert_eq!(host.expect("offer")["kind"], "rematch");
        host.type_line("accept");
        let position = expect_same_position(&mut host, &mut guest);
        assert_eq!((&position["game"], &position["you"]), (&json!(game), &json!(hosts_color)));
        guest.type_line("SAY 五目 🎲 \x1b[2J");
        assert_eq!(host.expect("chat")["text"], "五目 🎲  [2J");
        guest.type_line("resign");
        assert_eq!(host.expect("ended")["series"], json!(series));
        assert_eq!(spectator.expect("ended")["reason"], "resigned");
    }
    guest.type_line("quit");
    assert_eq!(host.expect("link")["cause"], "left");
    assert!(guest.child.wait().unwrap().success());
    homes.assert_fails("Mei", &["resume", "--text"], 1, "no unfinished match");
}

#[test]
fn offers_are_answered_and_a_flag_falls() {
    let homes = Homes::new();
    let (mut host, mut guest, _) = homes.pair("gomoku");
    play(&mut host, &mut guest, &["h8", "h9"]);
    host.type_line("undo");
    assert_eq!(guest.expect("offer")["kind"], "undo");
    guest.type_line("accept");
    assert_eq!(expect_same_position(&mut host, &mut guest)["legal"].as_array().unwrap().len(), 225);
    for (reply, told) in [("decline", "declined"), ("accept", "accepted")] {
        guest.type_line("draw");
        host.expect("offer");
        host.type_line(reply);
        assert_eq!(guest.expect("answer")["answer"], told);
    }
    assert_eq!(host.expect("ended")["reason"], "agreed");

    host.type_line("rematch gomoku --first me --move-time 0.3");
    guest.expect("offer");
    guest.type_line("accept");
    assert_eq!(expect_same_position(&mut host, &mut guest)["clocks_ms"], json!([300, 300]));
    play(&mut host, &mut guest, &["h8", "h9"]);
    for program in [&mut host, &mut guest] {
        let ended = program.expect("ended");
        assert_eq!((&ended["winner"], &ended["reason"]), (&json!("white"), &json!("time")));
    }
}

const ROWS: [&str; 10] = ["nines", "tens", "jacks", "queens", "kings", "aces", "straight", "full", "poker", "grande"];

#[test]
fn dice_over_the_network_verify_and_a_changed_file_does_not() {
    let homes = Homes::new();
    let (mut host, mut guest, _) = homes.pair("dice");
    for row in ROWS.iter().flat_map(|row| [row, row]) {
        play(&mut host, &mut guest, &["roll", "roll 1 4", &format!("score {row}")]);
    }
    let ended = host.expect("ended");
    assert_eq!(ended["score"], guest.expect("ended")["score"]);
    let record = ended["record"].as_str().unwrap();
    assert_eq!(homes.json(&["verify", record])["result"]["score"], ended["score"]);
    let mut bytes = std::fs::read(record).unwrap();
    bytes[3000] ^= 1;
    std::fs::write(record, bytes).unwrap();
    homes.assert_fails("Ada", &["verify", record], 1, "damaged at byte");
}

#[test]
fn dice_alone_keep_a_high_score() {
    let homes = Homes::new();
    let mut alone = homes.start("Ada", "play dice --solo");
    ROWS.iter().for_each(|row| alone.type_line(&format!("roll\nscore {row}")));
    let ended = alone.expect("ended");
    assert_eq!(ended["place"], 1);
    alone.type_line("new");
    assert_eq!(alone.expect("position")["throws_left"], 3);
    drop(alone);
    let mut later = homes.start("Ada", "play tictactoe");
    later.type_line("scores");
    let best = &later.expect("scores")["scores"][0];
    assert_eq!((&best["name"], &best["points"]), (&json!("Ada"), &ended["score"][0]));
}

#[test]
fn two_people_share_a_terminal_and_odd_lines_cost_nothing() {
    let homes = Homes::new();
    let mut both = homes.start("Ada", "play tictactoe");
    let odd = [b"\xef\xbb\xbfa1\r\n\n\xff\xfe\x00\nz9\n".as_slice(), &[b'x'; 10_000], b"\nb2\rundo\n"].concat();
    both.child.stdin.as_mut().unwrap().write_all(&odd).unwrap();
    for cause in ["neither a move nor a command", "off the board", "longer than"] {
        both.expect_error(cause);
    }
    assert_eq!(both.expect("position")["board"], json!(["x..", ".o.", "..."]));
    assert_eq!(both.expect("position")["board"], json!(["x..", "...", "..."]));
    drop(both);
    let (status, text, _) = homes.run("Ada", &["resume", "--text"]);
    assert!(status == 0 && text.contains(" 1 (x). .") && text.contains("to move (o)"), "{text}");
}
