//! The real relay, on loopback.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;
use visavis_protocol::RelayAddress;

/// Dropping it is `kill -9`.
pub struct Relay {
    pub child: Child,
    pub address: RelayAddress,
    /// Where each listener is, by its name.
    pub listeners: HashMap<String, String>,
    pub data: TempDir,
    binary: PathBuf,
    options: String,
}

fn log_file(data: &Path) -> Stdio {
    std::fs::File::create(data.join("log")).unwrap().into()
}

fn launch(binary: &Path, data: &Path, listen: &str, options: &str, log: Stdio) -> (Child, HashMap<String, String>) {
    let mut command = Command::new(binary);
    command.args(["--listen", listen, "--data-dir"]).arg(data).args(options.split_whitespace()).current_dir(data);
    let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().expect("the relay, which --workspace builds");
    let count = 1 + options.split_whitespace().filter(|word| ["--admin", "--telnet", "--web"].contains(word)).count();
    let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().take(count).map(Result::unwrap);
    let listener = |line: String| {
        let (name, place) = line.strip_prefix("listening ").and_then(|rest| rest.split_once(' ')).unwrap();
        (name.to_owned(), place.replace(" key ", "#"))
    };
    let listeners = lines.map(listener).collect();
    (child, listeners)
}

impl Relay {
    pub fn start(binary: &Path, data: TempDir, options: &str) -> Self {
        Self::logging_to(log_file(data.path()), binary, data, options)
    }

    pub fn logging_to(log: Stdio, binary: &Path, data: TempDir, options: &str) -> Self {
        let (child, listeners) = launch(binary, data.path(), "127.0.0.1:0", options, log);
        let address = listeners["quic"].parse().unwrap();
        Self { child, address, listeners, data, binary: binary.to_owned(), options: options.to_owned() }
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// On the same UDP port, with whatever is in the data folder.
    pub fn restart(&mut self) {
        self.kill();
        (self.child, self.listeners) =
            launch(&self.binary, self.data.path(), &self.address.place(), &self.options, log_file(self.data.path()));
        self.address = self.listeners["quic"].parse().unwrap();
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.data.path().join("log")).unwrap()
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.kill();
    }
}
