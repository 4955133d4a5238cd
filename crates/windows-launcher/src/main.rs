//! What one double-clicks on Windows. There a program either always has a console or cannot be used from one, so
//! `visavis.exe` has one, and this starts it with that console hidden.

#![windows_subsystem = "windows"]

use std::{
    env,
    ffi::OsStr,
    io,
    path::Path,
    process::{Command, ExitCode},
};

const LINKS: &str = r"HKCU\Software\Classes\visavis";

fn without_console(program: impl AsRef<OsStr>) -> Command {
    #[cfg_attr(not(windows), expect(unused_mut))]
    let mut command = Command::new(program);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

/// The arguments for `reg` that have this user's invite links opened by the launcher.
fn registration(launcher: &Path) -> [Vec<String>; 2] {
    let (key, opening) = (format!(r"{LINKS}\shell\open\command"), format!("\"{}\" \"%1\"", launcher.display()));
    [&["add", LINKS, "/v", "URL Protocol", "/f"][..], &["add", &key, "/ve", "/d", &opening, "/f"]]
        .map(|words| words.iter().map(ToString::to_string).collect())
}

/// A link can smuggle further arguments in with a quote, so only the first is taken, and never as an option.
fn game(launcher: &Path, arguments: impl Iterator<Item = impl AsRef<OsStr>>) -> Command {
    let mut game = without_console(launcher.with_file_name(format!("visavis{}", env::consts::EXE_SUFFIX)));
    game.args(["open", "--"]).args(arguments.take(1));
    game
}

fn launch() -> io::Result<()> {
    let launcher = env::current_exe()?;
    if cfg!(windows) {
        // On each start, since the folder may have moved. Without it, links can still be pasted.
        for arguments in registration(&launcher) {
            let _ = without_console("reg").args(arguments).output();
        }
    }
    let mut game = game(&launcher, env::args_os().skip(1));
    let output =
        game.output().map_err(|error| io::Error::other(format!("{}: {error}", game.get_program().display())))?;
    if output.status.success() {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let last_words = said.lines().rfind(|line| !line.trim().is_empty() && !line.starts_with("note:"));
    Err(io::Error::other(last_words.map_or_else(|| output.status.to_string(), str::to_owned)))
}

fn main() -> ExitCode {
    let Err(error) = launch() else {
        return ExitCode::SUCCESS;
    };
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Vis-à-vis");
    dialog.set_description(error.to_string()).show();
    ExitCode::FAILURE
}

#[test]
fn a_link_is_registered_quoted_and_cannot_add_options() {
    let launcher = Path::new("My Games/Vis-a-vis.exe");
    assert_eq!(registration(launcher)[1][4], r#""My Games/Vis-a-vis.exe" "%1""#);
    let game = game(launcher, ["visavis://x", "--data-dir", "elsewhere"].into_iter());
    assert_eq!(game.get_args().collect::<Vec<_>>(), ["open", "--", "visavis://x"]);
}
