//! The real relay, on loopback.

use std::{
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;
use visavis_net::RelayAddress;

/// Dropping it is `kill -9`.
pub struct Relay {
    pub child: Child,
    pub address: RelayAddress,
    pub data: TempDir,
    binary: PathBuf,
}

fn launch(binary: &Path, data: &Path, listen: &str, options: &str) -> (Child, RelayAddress) {
    let log = std::fs::File::create(data.join("log")).unwrap();
    let mut command = Command::new(binary);
    command.args(["--listen", listen, "--data-dir"]).arg(data).args(options.split_whitespace());
    let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().expect("the relay, which --workspace builds");
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let address = line.trim().strip_prefix("listening quic ").expect("the relay to listen").replace(" key ", "#");
    (child, address.parse().unwrap())
}

impl Relay {
    pub fn start(binary: &Path, data: TempDir, options: &str) -> Self {
        let (child, address) = launch(binary, data.path(), "127.0.0.1:0", options);
        Self { child, address, data, binary: binary.to_owned() }
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// On the same port, with whatever is in the data folder.
    pub fn restart(&mut self) {
        self.kill();
        (self.child, self.address) = launch(&self.binary, self.data.path(), &self.address.place(), "");
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.kill();
    }
}
