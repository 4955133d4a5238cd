//! The relay's binary, which `--workspace` builds beside the game's.

#[path = "../../relay/tests/relay/process.rs"]
#[allow(dead_code, reason = "not every test restarts the relay")]
mod process;

pub fn start() -> process::Relay {
    start_with(&crate::support::binary(), "")
}

pub fn start_with(game: &std::path::Path, options: &str) -> process::Relay {
    let name = format!("visavis-relay{}", std::env::consts::EXE_SUFFIX);
    let binary = game.with_file_name(name);
    process::Relay::start(&binary, tempfile::tempdir().unwrap(), options)
}
