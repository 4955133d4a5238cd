//! A channel's chat as the opponent: at a real IRC server, and at a stand-in for what only Twitch sends.

use std::{
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    process::{Child, Command, Stdio},
    sync::Arc,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::{
    Homes,
    support::{PATIENCE, Program, lacks_server, visavis},
    twitch::{Chat, Twitch},
};

fn play(homes: &Homes, game: &str, server: &str) -> Program {
    homes.start("Ada", &format!("play {game} --chat Ada --chat-server {server} --first opponent"))
}

/// Waits until the votes stand so. Gives how many reports that took.
#[track_caller]
fn expect_votes(ada: &mut Program, counts: &[(&str, u32)]) -> usize {
    let wanted: Value = counts.iter().map(|(mv, count)| json!({ "move": mv, "count": count })).collect();
    let mut reports = 1;
    while ada.expect("votes")["moves"] != wanted {
        reports += 1;
        assert!(reports < 200, "the votes never came to {wanted}");
    }
    reports
}

fn expect_link(ada: &mut Program, state: &str) {
    while ada.expect("chat-link")["state"] != state {}
}

struct Ngircd(Child);

impl Ngircd {
    fn start(homes: &Homes, port: u16) -> Self {
        let config = format!(
            "[Global]\nName = irc.test\nInfo = test\nListen = 127.0.0.1\nPorts = {port}\nMotdPhrase = hello\n\
             [Limits]\nMaxConnectionsIP = 0\nMaxPenaltyTime = 0\n[Options]\nDNS = no\nIdent = no\nPAM = no\n"
        );
        std::fs::write(homes.of("ngircd.conf"), config).unwrap();
        let mut command = Command::new("ngircd");
        command.args(["--nodaemon", "--config"]).arg(homes.of("ngircd.conf")).stdout(Stdio::null());
        Self(command.spawn().unwrap())
    }
}

impl Drop for Ngircd {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn join_as_viewer(port: u16, nickname: &str) -> TcpStream {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    write!(stream, "NICK {nickname}\r\nUSER {nickname} 0 * :-\r\nJOIN #ada\r\n").unwrap();
    BufReader::new(&stream).lines().map(Result::unwrap).find(|line| line.contains(" 366 ")).unwrap();
    stream
}

#[test]
fn viewers_at_a_real_server_vote_across_its_restart() {
    if lacks_server("ngircd") {
        return;
    }
    let homes = Homes::new();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let server = Ngircd::start(&homes, port);
    let mut ada = play(&homes, "tictactoe --vote 4", &format!("127.0.0.1:{port}"));
    expect_link(&mut ada, "reading");
    let mut viewers = ["mei", "sam", "lin"].map(|nickname| join_as_viewer(port, nickname));
    // A vote has just begun, or begun again.
    while ada.expect("votes")["seconds"] != 4 {}
    for (viewer, text) in [(0, "a1"), (1, "b2"), (2, "B2"), (2, "hello")] {
        write!(viewers[viewer], "PRIVMSG #ada :{text}\r\n").unwrap();
    }
    expect_votes(&mut ada, &[("b2", 2), ("a1", 1)]);
    assert_eq!(ada.expect("position")["board"], json!(["...", ".x.", "..."]));

    drop(server);
    expect_link(&mut ada, "unreachable");
    let _server = Ngircd::start(&homes, port);
    ada.type_line("a1");
    expect_link(&mut ada, "reading");
    join_as_viewer(port, "mei").write_all(b"PRIVMSG #ada :b2\r\nPRIVMSG #ada :c3\r\n").unwrap();
    expect_votes(&mut ada, &[("c3", 1)]);
    assert_eq!(ada.expect("position")["board"], json!(["o..", ".x.", "..x"]));
}

#[test]
fn twitch_is_answered_and_followed_and_never_written_to() {
    let (homes, twitch) = (Homes::new(), Twitch::start());
    let mut ada = play(&homes, "reversi --vote 600", &twitch.address());
    let mut chat = twitch.admit();
    assert_eq!(ada.expect("votes"), json!({ "event": "votes", "moves": [], "seconds": 600 }));
    chat.say("mei", "d3");
    chat.say("troll", "c4");
    chat.send(":sam!sam@sam.tmi.twitch.tv PRIVMSG #other :c4");
    chat.send(":lin!lin@lin.tmi.twitch.tv PRIVMSG #ada :RECONNECT");
    chat.send(&format!("{}:lin PRIVMSG #ada :c4", " ".repeat(100_000)));
    chat.send_bytes(b"\xff\xfe\0 :\r\n@\r\n\r\n");
    chat.send("PING :tmi.twitch.tv");
    assert_eq!(chat.receive(), "PONG :tmi.twitch.tv");
    expect_votes(&mut ada, &[("d3", 1), ("c4", 1)]);
    chat.send("@ban-duration=600 :tmi.twitch.tv CLEARCHAT #ada :troll");
    expect_votes(&mut ada, &[("d3", 1)]);

    chat.send(":tmi.twitch.tv RECONNECT");
    assert_eq!(chat.receive(), "");
    twitch.admit().say("sam", "f5");
    expect_votes(&mut ada, &[("d3", 1), ("f5", 1)]);
    let mut chat = twitch.admit();
    chat.say("mei", "f5");
    expect_votes(&mut ada, &[("f5", 2)]);
    ada.type_line("say hello\nquit");
    assert_eq!(chat.receive(), "");
}

#[test]
fn silence_gets_more_time_and_votes_get_none() {
    let (homes, twitch) = (Homes::new(), Twitch::start());
    let mut ada = play(&homes, "reversi --vote 2", &twitch.address());
    let mut chat = twitch.admit();
    while ada.expect("votes")["seconds"] != 1 {}
    assert_eq!(ada.expect("votes")["seconds"], 2);
    let (mut left, mut viewers) = (2, 0..);
    while left > 0 {
        chat.say(&format!("viewer{}", viewers.next().unwrap()), "d3");
        let seconds = ada.expect("votes")["seconds"].as_u64().unwrap();
        assert!(seconds <= left);
        left = seconds;
    }
    assert_eq!(ada.expect("position")["your_turn"], true);
}

#[test]
fn a_game_of_dice_goes_on_with_its_chat_after_a_crash() {
    let (homes, twitch) = (Homes::new(), Twitch::start());
    let mut ada = play(&homes, "dice --vote 1", &twitch.address());
    let mut chat = twitch.admit();
    ada.expect("votes");
    chat.say("mei", "roll 1 4");
    expect_votes(&mut ada, &[("roll 1 4", 1)]);
    ada.expect("position");
    drop(ada);

    let mut ada = homes.start("Ada", "resume");
    let mut chat = twitch.admit();
    ada.expect("votes");
    let score =
        ada.position["legal"].as_array().unwrap().iter().filter_map(Value::as_str).find(|mv| mv.starts_with("score"));
    chat.say("mei", score.unwrap());
    while ada.expect("position")["your_turn"] != true {}
}

#[test]
fn a_flood_is_counted_in_full_and_reported_a_few_times_a_second() {
    let (homes, twitch) = (Homes::new(), Twitch::start());
    let mut ada = play(&homes, "reversi --vote 600", &twitch.address());
    let mut chat = twitch.admit();
    let since = Instant::now();
    ada.expect("votes");
    for line in 0..50_000 {
        chat.say(&format!("viewer{}", line % 10_000), if line < 44_000 { "d3" } else { "c4" });
    }
    let reports = expect_votes(&mut ada, &[("c4", 6000), ("d3", 4000)]);
    assert!(Duration::from_millis(200) * reports as u32 <= since.elapsed() + Duration::from_secs(1), "{reports}");
}

#[test]
fn tls_takes_a_certificate_that_the_system_trusts() {
    let (homes, twitch) = (Homes::new(), Twitch::start());
    let [own, other] = [(); 2].map(|()| rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap());
    let key = rustls::pki_types::PrivatePkcs8KeyDer::from(own.signing_key.serialize_der());
    #[allow(deprecated, reason = "ring is the provider that the program has")]
    let config = rustls::ServerConfig::builder().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![own.cert.der().clone()], key.into()).unwrap());
    let accept = || rustls::StreamOwned::new(rustls::ServerConnection::new(config.clone()).unwrap(), twitch.accept());
    let trusting = |root: &rcgen::Certificate| {
        let text = data_encoding::BASE64_MIME.encode(root.der());
        std::fs::write(homes.of("root"), format!("-----BEGIN CERTIFICATE-----\n{text}-----END CERTIFICATE-----\n"))
            .unwrap();
        let args = format!("play reversi --first opponent --text --chat ada --chat-server ircs://{}", twitch.address());
        Program::start(
            visavis(&homes.of("Ada"), &args).env("SSL_CERT_FILE", homes.of("root")).env_remove("SSL_CERT_DIR"),
        )
    };

    let mut ada = trusting(&own.cert);
    let mut chat = Chat::admit(accept());
    ada.expect("votes");
    chat.say("mei", "d3");
    expect_votes(&mut ada, &[("d3", 1)]);
    drop(ada);

    let mut ada = trusting(&other.cert);
    assert!(accept().write_all(b"PING :x\r\n").is_err());
    expect_link(&mut ada, "untrusted");
}

#[test]
fn a_closed_channel_and_wrong_flags_are_explained() {
    let (homes, twitch) = (Homes::new(), Twitch::start());
    let mut ada = play(&homes, "reversi", &twitch.address());
    let (mut chat, nickname) = Chat::welcome(twitch.accept());
    chat.send(&format!(":irc.test 473 {nickname} #ada :Invited users only"));
    expect_link(&mut ada, "not-let-in");

    let server = twitch.address();
    for flags in
        ["--chat a,b", "--chat a --vote 0", "--chat a --vote 5 --stream-delay 5", "--chat a --solo", "--vote 5"]
    {
        let args = format!("play dice --text --chat-server {server} {flags}");
        assert_eq!(homes.run("Ada", &args.split(' ').collect::<Vec<_>>()).0, 2, "{flags}");
    }
}
