//! What a stranger can do at a host's web port.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use serde_json::Value;
use visavis_net::dial_site;
use visavis_protocol::{Denial, GuestSeat, Preview, Request, WebLink};

use crate::{Homes, peer::identity, support::PATIENCE};

const UPGRADE: &str = "GET /link HTTP/1.1\r\nHost: a\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\
                       Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

fn connect(invite: &Value) -> TcpStream {
    let socket = TcpStream::connect(invite["address"].as_str().unwrap()).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket
}

/// Everything that comes until the host hangs up.
fn answer(mut socket: TcpStream) -> String {
    let mut bytes = Vec::new();
    let _ = socket.read_to_end(&mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}

fn fetch(invite: &Value, request: &str, headers: &str) -> String {
    let mut socket = connect(invite);
    let _ = write!(socket, "{request} HTTP/1.1\r\nHost: a\r\nConnection: close\r\n{headers}\r\n");
    answer(socket)
}

/// Gives the head of the answer too.
fn ask_to_upgrade(invite: &Value, request: &str) -> (TcpStream, Vec<u8>) {
    let mut socket = connect(invite);
    socket.write_all(request.as_bytes()).unwrap();
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        let mut byte = [0];
        socket.read_exact(&mut byte).unwrap();
        head.extend(byte);
    }
    (socket, head)
}

fn upgraded(invite: &Value) -> TcpStream {
    let (socket, head) = ask_to_upgrade(invite, UPGRADE);
    assert!(head.starts_with(b"HTTP/1.1 101"));
    socket
}

#[test]
fn the_page_is_served_only_while_hosting_and_nothing_else_is() {
    let homes = Homes::new();
    assert_eq!(homes.host("tictactoe").1["web"], Value::Null);
    let (mut host, invite) = homes.host("tictactoe --web");
    let page = fetch(&invite, "GET /", "");
    assert!(page.starts_with("HTTP/1.1 200") && page.contains("content-security-policy: default-src 'none'"), "{page}");
    assert!(!page.contains("Ada") && !page.contains("tictactoe") && !page.contains("//"), "{page}");
    let etag = page.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    for (request, headers, status) in [
        ("GET /", format!("If-None-Match: {etag}\r\n"), "304"),
        ("GET /../key", String::new(), "404"),
        ("GET /link", String::new(), "400"),
        ("POST /", String::new(), "405"),
        ("nonsense", String::new(), "400"),
    ] {
        assert_eq!(fetch(&invite, request, &headers).split(' ').nth(1), Some(status), "{request}");
    }
    host.type_line("quit");
    host.child.wait().unwrap();
    assert!(TcpStream::connect(invite["address"].as_str().unwrap()).is_err());
}

#[test]
fn silence_garbage_and_a_flood_each_get_their_answer_and_a_guest_still_gets_in() {
    let homes = Homes::new();
    let (mut host, invite) = homes.host("tictactoe --web");
    let mute = upgraded(&invite);
    // Frames with a mask of zeros: binary, text, and the start of one of a gigabyte.
    for (frame, complaint) in [
        (&[0x82, 0x83, 0, 0, 0, 0, 1, 2, 3][..], "a garbled message"),
        (&[0x81, 0x82, 0, 0, 0, 0, b'h', b'i'], "a garbled message"),
        (&[0x82, 0xff, 0, 0, 0, 0, 0x40, 0, 0, 0, 0, 0, 0, 0], "a message may have 16404 bytes"),
    ] {
        let mut socket = upgraded(&invite);
        socket.write_all(frame).unwrap();
        assert!(answer(socket).ends_with(complaint), "{complaint}");
    }
    let flood: Vec<TcpStream> = (0..200).map(|_| connect(&invite)).collect();
    let answers: Vec<String> = flood.into_iter().map(answer).collect();
    let count = |part: &str| answers.iter().filter(|answer| answer.contains(part)).count();
    assert_eq!(count("no request came in 5 s") + count("128 connections from your address"), 200);
    assert!(count("128 connections from your address") >= 72);
    assert!(answer(mute).ends_with("no handshake in 10 s"));

    let _guest = homes.start("Mei", &format!("join {}", invite["web"]));
    assert_eq!(host.expect("started")["opponent"], "Mei");
}

#[test]
fn behind_a_proxy_a_stranger_s_flood_uses_up_only_their_own_share() {
    let homes = Homes::new();
    let (_host, invite) = homes.host("tictactoe --public-url https://ada.example/play");
    assert!(invite["web"].as_str().unwrap().starts_with("https://ada.example/play/#join/"), "{invite}");
    assert_eq!(invite["web_reach"], "anywhere");
    for request in ["GET /", "GET /play/"] {
        assert!(fetch(&invite, request, "").starts_with("HTTP/1.1 200"), "{request}");
    }
    let call_from = |address: &str| {
        let request = UPGRADE.replace("Host: a", &format!("Host: a\r\nX-Forwarded-For: {address}"));
        let (socket, head) = ask_to_upgrade(&invite, &request);
        head.starts_with(b"HTTP/1.1 101").then_some(socket)
    };
    let flood: Vec<TcpStream> = (0..700).map_while(|_| call_from("192.0.2.66")).collect();
    assert!((128..700).contains(&flood.len()), "{}", flood.len());
    assert!(call_from("192.0.2.7").is_some());
}

#[tokio::test]
async fn the_terms_are_shown_only_with_the_secret_and_looking_spends_nothing() {
    let homes = Homes::new();
    let (mut host, invite) = homes.host("reversi --web");
    let [join, watch] = ["web", "web_watch"].map(|field| invite[field].as_str().unwrap().parse::<WebLink>().unwrap());
    let ask = async |request: Request| {
        let mut link = dial_site(&identity(), &join.site, Some(join.invite.key)).await.unwrap();
        link.greet().await.unwrap();
        link.send(&request).await.unwrap();
        (link.receive_answer().await.unwrap(), link.receive::<Preview>().await.ok())
    };
    let name = || "Sam".parse().unwrap();
    for request in [
        Request::Look([0; 12].into()),
        Request::Join { name: name(), secret: None },
        Request::Watch { name: name(), secret: None },
    ] {
        assert_eq!(ask(request).await, (Denial::WrongSecret.into(), None));
    }
    let preview = ask(Request::Look(join.invite.secret)).await.1.unwrap();
    assert_eq!((preview.host.as_str(), preview.seat), ("Ada", GuestSeat::Free));
    assert_eq!(ask(Request::Look(watch.invite.secret)).await.1.unwrap().seat, GuestSeat::Closed);

    let _guest = homes.start("Mei", &format!("join {join}"));
    host.expect("started");
    let preview = ask(Request::Look(join.invite.secret)).await.1.unwrap();
    assert_eq!((preview.guest, preview.seat), ("Mei".parse().ok(), GuestSeat::Closed));
}
