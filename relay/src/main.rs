//! The `visavis-relay` program.

use std::{io::Write, process::ExitCode};

use clap::{CommandFactory, Parser};
use visavis_relay::{LogQueue, Options, serve};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let options = Options::parse();
    if let Some(shell) = options.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Options::command(), "visavis-relay", &mut script);
        return std::io::stdout().write_all(&script).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let mut log = LogQueue::start();
    let writer = log.clone();
    tracing_subscriber::fmt().with_writer(move || writer.clone()).with_ansi(false).with_target(false).init();
    let outcome = serve(options);
    if let Err(error) = &outcome {
        let _ = log.write_all(format!("visavis-relay: {error}\n").as_bytes());
    }
    log.finish();
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
