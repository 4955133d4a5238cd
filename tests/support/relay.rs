//! The relay's binary, which `--workspace` builds beside the game's.

#[path = "../../relay/tests/relay/process.rs"]
#[allow(dead_code, reason = "not every test restarts the relay")]
mod process;

pub fn start() -> process::Relay {
    let name = format!("visavis-relay{}", std::env::consts::EXE_SUFFIX);
    let binary = crate::support::binary().with_file_name(name);
    process::Relay::start(&binary, tempfile::tempdir().unwrap(), "")
}
