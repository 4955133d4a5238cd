//! The window of Vis-à-vis. It decides nothing about a match: it sends commands and draws what comes back.

#[macro_use]
mod words;

mod access;
mod background;
mod boards;
mod canvas;
mod clerk;
mod graphics;
mod input;
mod live;
mod look;
#[cfg(target_os = "macos")]
mod macos;
mod notification;
mod opening;
mod pace;
mod preferences;
mod probe;
mod screens;
mod snapshot;
mod sound;
mod stream;
mod window;

fn main() -> std::process::ExitCode {
    visavis_cli::run(window::open)
}
