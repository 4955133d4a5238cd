//! The desktop's notifications.

use std::process::{Command, Stdio};

/// Does nothing on a system without `notify-send`.
pub fn show(text: &str) {
    let mut command = Command::new("notify-send");
    command.args(["--app-name=Vis-à-vis", "--", text]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    std::thread::spawn(move || command.status());
}
