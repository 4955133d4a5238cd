//! What the overlay lets through of the chat.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpStream,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::{Homes, support::PATIENCE};

/// The chat in each scene at the overlay's `/events`.
fn chats(url: &str) -> impl Iterator<Item = Value> + use<> {
    let mut stream = TcpStream::connect(url.trim_start_matches("http://").trim_end_matches('/')).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(b"GET /events HTTP/1.0\r\nHost: localhost\r\n\r\n").unwrap();
    BufReader::new(stream).lines().filter_map(|line| {
        let scene: Value = serde_json::from_str(line.unwrap().strip_prefix("data:")?).unwrap();
        Some(scene["chat"].clone())
    })
}

#[test]
fn a_strangers_lines_wait_and_are_blanked_struck_or_removed() {
    let homes = Homes::new();
    std::fs::create_dir(homes.of("Ada")).unwrap();
    std::fs::write(homes.of("Ada").join("settings.toml"), "stream_chat = true\nstreamer_mode = true").unwrap();
    let mut ada = homes.start("Ada", "host --bind 127.0.0.1:0 --overlay 127.0.0.1:0");
    let mut chats = chats(&ada.expect_text("overlay", "url"));
    let invite = ada.expect("invite");
    let mut mei = homes.start("Mei", &format!("join {}", invite["invite"]));
    mei.expect("started");
    mei.type_line("resign\nsay something rude");
    ada.expect("chat");
    ada.type_line("strike");
    assert_eq!(ada.expect("struck")["lines"], 1);

    let mut sam = homes.start("Sam", &format!("watch {}", invite["watch"]));
    sam.expect("started");
    sam.type_line("say worse");
    ada.expect("chat");
    ada.type_line("remove Sam");

    let since = Instant::now();
    mei.type_line("say at x1_2_7_0_0_1 or discord.gg/abcd");
    let shown = chats.find(|chat| chat[0].is_object()).unwrap();
    assert!(since.elapsed() > Duration::from_secs(4));
    assert_eq!(shown, json!([{ "from": "Mei", "text": "at x••••••••••• or •••••••••••••••", "speaker": "opponent" }]));
    ada.type_line("strike mei");
    assert_eq!(chats.next(), Some(json!([])));
}
