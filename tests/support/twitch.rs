//! Stands in for Twitch's chat server, on loopback.

#![allow(dead_code, reason = "no test program needs all of it")]

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
};

use crate::support::PATIENCE;

pub struct Twitch(TcpListener);

/// One connection to it.
pub struct Chat<S = TcpStream>(BufReader<S>);

impl Twitch {
    pub fn start() -> Self {
        Self(TcpListener::bind("127.0.0.1:0").unwrap())
    }

    pub fn address(&self) -> String {
        self.0.local_addr().unwrap().to_string()
    }

    pub fn accept(&self) -> TcpStream {
        self.0.set_nonblocking(true).unwrap();
        let deadline = std::time::Instant::now() + PATIENCE;
        loop {
            if let Ok((stream, _)) = self.0.accept() {
                stream.set_nonblocking(false).and_then(|()| stream.set_read_timeout(Some(PATIENCE))).unwrap();
                return stream;
            }
            assert!(std::time::Instant::now() < deadline, "nobody has called the chat's server");
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
    }

    /// Lets the next caller into #ada.
    pub fn admit(&self) -> Chat {
        Chat::admit(self.accept())
    }
}

impl<S: Read + Write> Chat<S> {
    /// Up to the caller's request to join #ada. Gives their nickname too.
    pub fn welcome(stream: S) -> (Self, String) {
        let mut chat = Self(BufReader::new(stream));
        assert_eq!(chat.receive(), "CAP REQ :twitch.tv/commands");
        let nickname = chat.receive().strip_prefix("NICK ").unwrap().to_owned();
        assert!(nickname.starts_with("justinfan") && chat.receive().starts_with("USER "));
        chat.send(":tmi.twitch.tv CAP * ACK :twitch.tv/commands");
        chat.send(&format!(":tmi.twitch.tv 001 {nickname} :Welcome, GLHF!\r\n:tmi.twitch.tv 376 {nickname} :>"));
        assert_eq!(chat.receive(), "JOIN #ada");
        (chat, nickname)
    }

    pub fn admit(stream: S) -> Self {
        let (mut chat, nickname) = Self::welcome(stream);
        chat.send(&format!(":{nickname}!{nickname}@{nickname}.tmi.twitch.tv JOIN #ada"));
        chat
    }

    pub fn send(&mut self, line: &str) {
        self.send_bytes(format!("{line}\r\n").as_bytes());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.0.get_mut().write_all(bytes).unwrap();
    }

    pub fn say(&mut self, viewer: &str, text: &str) {
        self.send(&format!(
            "@color=#1E90FF;emotes=25:0-4 :{viewer}!{viewer}@{viewer}.tmi.twitch.tv PRIVMSG #ada :{text}"
        ));
    }

    /// Empty once the caller has hung up.
    pub fn receive(&mut self) -> String {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        line.trim_end().to_owned()
    }
}
