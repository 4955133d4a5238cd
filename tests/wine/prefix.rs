//! The unpacked Windows package, run by Wine in a network namespace.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use crate::{support::Program, world::Node};

pub fn packaged(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("VISAVIS_WINDOWS_PACKAGE").expect("run scripts/test-windows")).join(name)
}

/// Wine's server opens the sockets, so each test starts its own, and only one may run at a time.
pub struct Windows {
    pub node: Node,
}

impl Windows {
    pub fn boot(node: Node) -> Self {
        // Its services would otherwise inherit the first program's pipes, and keep them open.
        node.run("(wineserver -p; wine cmd /c exit) </dev/null >/dev/null 2>&1");
        Self { node }
    }

    pub fn data(&self) -> PathBuf {
        self.node.folder.path().join("Jürgens Spiele für später")
    }

    /// With the environment of `like`.
    pub fn command(&self, program: impl AsRef<Path>, like: &Command) -> Command {
        let mut wine = Command::new("wine");
        wine.arg(program.as_ref()).env_remove("DISPLAY");
        wine.envs(like.get_envs().filter_map(|(name, value)| Some((name, value?))));
        self.node.enter(&wine)
    }

    pub fn game(&self, args: &str, like: &Command) -> Command {
        let mut game = self.command(packaged("visavis.exe"), like);
        let folder = format!("Z:{}", self.data().display()).replace('/', "\\");
        game.args(args.split(' ')).args(["--name", "Jürgen", "--stun", "none", "--data-dir", &folder]);
        game
    }

    pub fn play(&self, args: &str) -> Program {
        Program::start(self.game(args, &Command::new("")).arg("--text"))
    }
}

impl Drop for Windows {
    fn drop(&mut self) {
        let _ = self.node.command("sh").args(["-c", "wineserver -k; wineserver -w"]).status();
    }
}
