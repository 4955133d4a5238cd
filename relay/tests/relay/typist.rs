//! Somebody at a telnet connection.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{Shutdown, TcpStream},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::Duration,
};

use crate::process::Relay;

pub struct Typist {
    keyboard: Box<dyn Write>,
    lines: Receiver<Vec<u8>>,
    /// Everything read so far.
    pub screen: Vec<u8>,
    program: Option<Child>,
    socket: Option<TcpStream>,
}

impl Typist {
    fn new(keyboard: impl Write + 'static, output: impl Read + Send + 'static) -> Self {
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(output).split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { keyboard: Box::new(keyboard), lines, screen: Vec::new(), program: None, socket: None }
    }

    pub fn raw(relay: &Relay) -> Self {
        let socket = TcpStream::connect(&relay.listeners["telnet"]).unwrap();
        socket.set_nodelay(true).unwrap();
        let mut typist = Self::new(socket.try_clone().unwrap(), socket.try_clone().unwrap());
        typist.socket = Some(socket);
        typist
    }

    /// `telnet` or `nc`, which scripts/test installs.
    pub fn running(program: &str, relay: &Relay) -> Self {
        let mut command = Command::new(program);
        command
            .args(relay.listeners["telnet"].split(':'))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command.spawn().expect(program);
        let mut typist = Self::new(child.stdin.take().unwrap(), child.stdout.take().unwrap());
        typist.program = Some(child);
        typist
    }

    #[track_caller]
    pub fn named(mut self, name: &str) -> Self {
        self.expect("your name?");
        self.ask(name, "in the lobby as");
        self
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.keyboard.write_all(bytes).unwrap();
    }

    #[track_caller]
    pub fn ask(&mut self, line: &str, answer: &str) -> String {
        self.send(format!("{line}\n").as_bytes());
        self.expect(answer)
    }

    /// Skips to the next line with one of these parts, which `|` separates.
    #[track_caller]
    pub fn expect(&mut self, parts: &str) -> String {
        loop {
            let Ok(line) = self.lines.recv_timeout(Duration::from_secs(90)) else {
                panic!("no {parts:?} after:\n{}", String::from_utf8_lossy(&self.screen));
            };
            self.screen.extend(line.iter().chain(b"\n"));
            let line = String::from_utf8_lossy(&line).trim_end().to_owned();
            if parts.split('|').any(|part| line.contains(part)) {
                return line;
            }
        }
    }

    /// Reads up to the next board's last line.
    #[track_caller]
    pub fn is_to_move(&mut self) -> bool {
        self.expect("Your move|Waiting for").starts_with("Your move")
    }

    #[track_caller]
    pub fn expect_hangup(mut self, part: &str) {
        self.expect(part);
        assert_eq!(self.lines.recv_timeout(Duration::from_secs(90)), Err(RecvTimeoutError::Disconnected));
    }
}

impl Drop for Typist {
    fn drop(&mut self) {
        self.socket.iter().for_each(|socket| drop(socket.shutdown(Shutdown::Both)));
        self.program.iter_mut().for_each(|program| drop(program.kill().and_then(|()| program.wait())));
    }
}
