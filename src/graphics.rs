//! Finding a graphics backend that works. Bevy panics or quits where one does not.

use std::{
    env,
    panic::{self, AssertUnwindSafe},
    process::{self, Command},
    sync::atomic::{AtomicBool, Ordering},
};

use bevy::app::AppExit;
use visavis_cli::AppError;

/// wgpu reads it.
const BACKEND_VARIABLE: &str = "WGPU_BACKEND";

/// Tried in turn after wgpu's own choice. Other systems have only one.
const BACKENDS: &[&str] = if cfg!(windows) { &["vulkan", "dx12"] } else { &[] };

static HAS_DRAWN: AtomicBool = AtomicBool::new(false);

/// From now on a panic is a bug, and the program is not started again: it may be in a game.
pub fn note_working() {
    HAS_DRAWN.store(true, Ordering::Relaxed);
}

pub fn run_with_fallback(run: impl FnOnce() -> AppExit) -> Result<(), AppError> {
    let report_bug = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if HAS_DRAWN.load(Ordering::Relaxed) {
            report_bug(info);
        }
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(run));
    let cause = match (outcome, HAS_DRAWN.load(Ordering::Relaxed)) {
        (Ok(AppExit::Success), _) => return Ok(()),
        (Ok(AppExit::Error(_)), true) => return Err(AppError::Graphics),
        (Err(panic), true) => panic::resume_unwind(panic),
        (Ok(AppExit::Error(_)), false) => explain(""),
        (Err(panic), false) => {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            explain(message.unwrap_or_default())
        }
    };
    if let Some(backend) = next_backend(BACKENDS, env::var(BACKEND_VARIABLE).ok().as_deref()) {
        start_again(backend);
    }
    Err(AppError::Window(cause))
}

fn explain(panic: &str) -> &'static str {
    if panic.contains("event loop") {
        "there is no display"
    } else if !panic.contains("GPU") {
        "the graphics driver could not draw it, and a newer driver may help"
    } else if cfg!(target_os = "linux") {
        "no graphics driver was found (mesa-vulkan-drivers has one)"
    } else {
        "no graphics driver was found"
    }
}

fn next_backend<'a>(backends: &[&'a str], failed: Option<&str>) -> Option<&'a str> {
    let tried = backends.iter().position(|backend| Some(*backend) == failed).map_or(0, |index| index + 1);
    backends.get(tried).copied()
}

/// A process has only one event loop, so each backend needs its own. Returns only if none could be started.
fn start_again(backend: &str) {
    let Ok(program) = env::current_exe() else { return };
    if let Ok(status) = Command::new(program).args(env::args_os().skip(1)).env(BACKEND_VARIABLE, backend).status() {
        process::exit(status.code().unwrap_or(1));
    }
}

#[test]
fn each_backend_is_tried_once() {
    let tried = [None, Some("vulkan"), Some("dx12"), Some("gl")].map(|it| next_backend(&["vulkan", "dx12"], it));
    assert_eq!(tried, [Some("vulkan"), Some("dx12"), None, Some("vulkan")]);
}
