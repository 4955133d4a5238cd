//! Another program as lines in and out. Whatever it does, nothing here waits or grows without bound.

use std::{
    collections::VecDeque,
    ffi::OsString,
    io::{BufReader, Write},
    path::{self, Path},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::{Duration, Instant},
};

use visavis_bots::Limit;
use visavis_console::read_lines;
use visavis_session::EngineFault;

/// How much of a line is shown to the player.
const QUOTED: usize = 80;

/// How many of the last lines on standard error are shown.
const LAST_WORDS: usize = 3;

/// How often a wait looks whether it is still wanted.
const POLL: Duration = Duration::from_millis(20);

pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
    /// Sent when standard error closes.
    last_words: Receiver<String>,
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

/// An argument that names a file here, alone or after `=`, as one that names it from anywhere.
fn anchored(argument: &str) -> OsString {
    let start = if Path::new(argument).exists() { 0 } else { argument.find('=').map_or(0, |sign| sign + 1) };
    let (option, value) = argument.split_at(start);
    // A bare word is likelier to be a subcommand than a folder.
    let is_path = Path::new(value).is_file() || (value.contains(['/', '.']) && Path::new(value).exists());
    match path::absolute(value) {
        Ok(whole) if is_path => [option.as_ref(), whole.as_os_str()].into_iter().collect(),
        _ => argument.into(),
    }
}

/// Engines look for their data in the working folder. One that the `PATH` finds, such as an interpreter, gets ours.
fn in_own_folder(program: &str, arguments: &[String]) -> Command {
    let is_path = program.contains(path::is_separator) || (cfg!(windows) && Path::new(program).is_file());
    let whole = if is_path { path::absolute(program).ok() } else { None };
    let mut command = Command::new(whole.as_deref().unwrap_or(program.as_ref()));
    match whole.as_deref().and_then(Path::parent) {
        Some(folder) => command.current_dir(folder).args(arguments.iter().map(|argument| anchored(argument))),
        None => command.args(arguments),
    };
    command
}

fn last_words(stderr: impl std::io::Read) -> String {
    let mut lines = VecDeque::new();
    for line in read_lines(BufReader::new(stderr)).filter(|line| !line.text.trim().is_empty()) {
        if lines.len() == LAST_WORDS {
            lines.pop_front();
        }
        lines.push_back(quote(line.text.trim()));
    }
    Vec::from(lines).join(" / ")
}

impl Process {
    pub(super) fn start(command: &str, farewell: &'static str) -> Result<Self, EngineFault> {
        let failed = |cause: &dyn std::fmt::Display| EngineFault::NotStarted(format!("{}: {cause}", quote(command)));
        let words = split(command).unwrap_or_default();
        let (program, arguments) = words.split_first().ok_or_else(|| failed(&"that is no command"))?;
        let mut command = in_own_folder(program, arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|error| failed(&error))?;
        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).ok_or(EngineFault::Crashed)?;
        let stderr = child.stderr.take().ok_or(EngineFault::Crashed)?;
        let (said, heard) = mpsc::channel();
        std::thread::spawn(move || said.send(last_words(stderr)));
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
        Ok(Self { child, input, output, last_words: heard, farewell })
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
                Err(RecvTimeoutError::Disconnected) => {
                    let words = self.last_words.recv_timeout(50 * POLL).ok().filter(|words| !words.is_empty());
                    return Err(words.map_or(EngineFault::Crashed, EngineFault::Exited));
                }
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
