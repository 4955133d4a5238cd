//! From the command line to whatever it asks for.

use std::{io::Write, process::ExitCode};

use clap::Parser;
use visavis_client::{Bind, Plan};
use visavis_table::{Name, Seat, Setup};

use crate::{
    AppError, DataDir,
    cli::{Cli, Subcommands},
    inspect, json, report, terminal,
};

/// What to do first, once the player's name is known.
#[derive(Clone, Debug)]
pub enum Intent {
    Home,
    Plan(Plan),
    Local { setup: Setup, opponent: Name },
}

impl Intent {
    pub fn into_plan(self, me: &Name) -> Option<Plan> {
        match self {
            Self::Home => None,
            Self::Plan(plan) => Some(plan),
            Self::Local { setup, opponent } => Some(Plan::Local(setup, [me.clone(), opponent])),
        }
    }
}

/// Everything that a front end needs to start.
#[derive(Clone)]
#[non_exhaustive]
pub struct Launch {
    pub intent: Intent,
    pub data: DataDir,
    /// From the command line. It takes the place of the one in the settings.
    pub name: Option<Name>,
    pub bind: Bind,
    pub json: bool,
}

/// Runs the program. `window` is called if the command line asks for the window.
pub fn run(window: impl FnOnce(Launch) -> Result<(), AppError>) -> ExitCode {
    let cli = Cli::parse();
    let plays =
        !matches!(cli.command, Some(Subcommands::Show(_) | Subcommands::Verify { .. } | Subcommands::Perft { .. }));
    let reports_events = plays && cli.json;
    let Err(error) = dispatch(cli, window) else {
        return ExitCode::SUCCESS;
    };
    if reports_events {
        report::print(json::error(&error));
    }
    let _ = writeln!(std::io::stderr(), "visavis: {error}");
    ExitCode::from(error.exit_status())
}

fn dispatch(cli: Cli, window: impl FnOnce(Launch) -> Result<(), AppError>) -> Result<(), AppError> {
    let bind = cli.bind.unwrap_or_default();
    let parse_name = |name: &str| name.parse::<Name>().map_err(AppError::Name);
    let intent = match cli.command {
        Some(Subcommands::Show(args)) => return inspect::show(&args, cli.json),
        Some(Subcommands::Verify { file }) => return inspect::verify(&file, cli.json),
        Some(Subcommands::Perft { game, depth, options }) => return inspect::perft(game, options.into(), depth),
        None if cli.text => {
            return Err(AppError::Usage("--text needs a command: host, join, watch, play or resume".to_owned()));
        }
        None => Intent::Home,
        Some(Subcommands::Host(args)) => match args.setup(Seat::Zero)? {
            setup if setup.variant.is_solo() => {
                return Err(AppError::Usage("--solo goes with play, not host".to_owned()));
            }
            setup => Intent::Plan(Plan::Host(setup, bind)),
        },
        Some(Subcommands::Join(target)) => Intent::Plan(Plan::Join(target.words.join(" ").parse()?)),
        Some(Subcommands::Watch(target)) => Intent::Plan(Plan::Watch(target.words.join(" ").parse()?)),
        Some(Subcommands::Play { setup, opponent }) => {
            Intent::Local { setup: setup.setup(Seat::Zero)?, opponent: parse_name(&opponent)? }
        }
        Some(Subcommands::Resume) => Intent::Plan(Plan::Resume(None, bind)),
    };
    let name = cli.name.as_deref().map(parse_name).transpose()?;
    let launch = Launch { intent, name, bind, json: cli.json, data: DataDir::open(cli.data_dir)? };
    if cli.text { terminal::play(launch) } else { window(launch) }
}
