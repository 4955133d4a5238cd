//! Another program as lines in and out. Whatever it does, nothing here waits or grows without bound.

use std::{
    io::{BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::{Duration, Instant},
};

use visavis_bots::Limit;
use visavis_client::EngineFault;
use visavis_text::read_lines;

/// How much of a line is shown to the player.
const QUOTED: usize = 80;

/// How often a wait looks whether it is still wanted.
const POLL: Duration = Duration::from_millis(20);

pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
    /// The protocol's word for leaving.
    farewell: &'static str,
}

/// A file's whole name is taken as it is, spaces and backslashes included.
pub(super) fn split(command: &str) -> Option<Vec<String>> {
    let command = command.trim();
    if Path::new(command).is_file() {
        return Some(vec![command.to_owned()]);
    }
    shlex::split(&if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() })
}

pub(super) fn quote(line: &str) -> String {
    line.chars().filter(|letter| !letter.is_control()).take(QUOTED).collect()
}

impl Process {
    pub(super) fn start(command: &str, farewell: &'static str) -> Result<Self, EngineFault> {
        let failed = |cause: &dyn std::fmt::Display| EngineFault::NotStarted(format!("{}: {cause}", quote(command)));
        let words = split(command).unwrap_or_default();
        let (program, arguments) = words.split_first().ok_or_else(|| failed(&"that is no command"))?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(|error| failed(&error))?;
        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).ok_or(EngineFault::Crashed)?;
        let (input, to_write) = mpsc::channel::<String>();
        let (read, output) = mpsc::sync_channel(64);
        std::thread::spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
        std::thread::spawn(move || {
            for line in read_lines(BufReader::new(stdout)) {
                if read.send(line.text.trim().to_owned()).is_err() {
                    return;
                }
            }
        });
        Ok(Self { child, input, output, farewell })
    }

    /// `text` has its own line ends.
    pub(super) fn send(&self, text: String) {
        let _ = self.input.send(text);
    }

    /// Skips lines until `read` makes something of one.
    pub(super) fn answer<T>(
        &self,
        patience: Duration,
        limit: &Limit,
        read: impl Fn(&str) -> Option<Result<T, EngineFault>>,
    ) -> Result<T, EngineFault> {
        let began = Instant::now();
        while began.elapsed() < patience && !limit.is_reached() {
            match self.output.recv_timeout(POLL).map(|line| read(&line)) {
                Ok(Some(answer)) => return answer,
                Ok(None) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(EngineFault::Crashed),
            }
        }
        Err(EngineFault::Silent(patience.as_secs()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send(self.farewell.to_owned());
        let began = Instant::now();
        while began.elapsed() < 10 * POLL && matches!(self.child.try_wait(), Ok(None)) {
            std::thread::sleep(POLL / 4);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
