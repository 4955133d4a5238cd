//! From the command line to whatever it asks for.

use std::{ffi::OsString, io::Write, path::Path, process::ExitCode};

use clap::{CommandFactory, Parser};
use visavis_client::{Network, PastOpponent, Plan, Scope};
use visavis_console::{MatchArgs, json::JsonLine};
use visavis_net::StunServer;
use visavis_protocol::RelayAddress;
use visavis_records::Hints;
use visavis_session::{Computer, EngineFault, RelayTask};
use visavis_table::{Name, Seat, Setup};

use crate::{
    AppError, DataDir, Intent, Launch, Overlay, Settings,
    cli::{Cli, Subcommands},
    engine, engine_name, inspect, nearby, plan_visit, puzzles, report, terminal,
};

fn for_two(args: &MatchArgs) -> Result<Setup, AppError> {
    Some(args.setup(Seat::Zero)?)
        .filter(|setup| !setup.variant.is_solo())
        .ok_or(AppError::Usage("--solo goes with play".to_owned()))
}

fn casual(setup: Setup) -> Result<Setup, AppError> {
    Some(setup)
        .filter(|setup| !setup.rated)
        .ok_or(AppError::Usage("--rated goes with seek, or with a table in the lobby".to_owned()))
}

/// Without a name, the latest.
fn find_opponent(data: &DataDir, name: &str) -> Result<PastOpponent, AppError> {
    let wanted = (!name.is_empty()).then(|| name.parse::<Name>()).transpose().map_err(AppError::Name)?;
    let is_wanted =
        |opponent: &PastOpponent| wanted.as_ref().is_none_or(|name| name.folded() == opponent.name.folded());
    let found = data.past_opponents().into_iter().find(is_wanted);
    found.ok_or_else(|| AppError::NoPastOpponent(wanted.map_or(String::new(), |name| format!(" called {name}"))))
}

/// Piskvork passes no arguments, and talks to a program that is named `pbrain-…`.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    if let [program] = &arguments[..]
        && Path::new(program)
            .file_name()
            .is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("pbrain-"))
    {
        arguments.extend(["engine".into(), "gomocup".into()]);
    }
    arguments
}

/// Runs the program. `window` is called if the command line asks for the window.
pub fn run(window: impl FnOnce(Launch) -> Result<(), AppError>) -> ExitCode {
    let cli = Cli::parse_from(arguments());
    let plays = !matches!(
        cli.command,
        Some(
            Subcommands::Show { .. }
                | Subcommands::Convert { .. }
                | Subcommands::Analyze { .. }
                | Subcommands::Review { .. }
                | Subcommands::Verify { .. }
                | Subcommands::Perft { .. }
                | Subcommands::Puzzles { .. }
        )
    );
    let reports_events = plays && cli.json;
    let Err(error) = dispatch(cli, window) else {
        return ExitCode::SUCCESS;
    };
    if reports_events {
        report::print_json(&JsonLine::error(&error));
    }
    let _ = writeln!(std::io::stderr(), "visavis: {error}");
    ExitCode::from(error.exit_status())
}

fn dispatch(cli: Cli, window: impl FnOnce(Launch) -> Result<(), AppError>) -> Result<(), AppError> {
    if let Some(address) = cli.overlay {
        Overlay::check_address(address)?;
    }
    let asks_for_page = cli.web || cli.public_url.is_some();
    if asks_for_page && !visavis_browser_assets::IS_BUILT {
        return Err(AppError::Usage(visavis_browser_assets::HOW_TO_BUILD.to_owned()));
    }
    let bind = cli.bind.unwrap_or_default();
    let relay = cli.relay.as_deref().map(str::parse::<RelayAddress>).transpose()?;
    let parse_name = |name: &str| name.parse::<Name>().map_err(AppError::Name);
    let usual_relay = |command: &str| {
        let saved = || Settings::salvage(&DataDir::open(cli.data_dir.clone()).ok()?).0.relays.into_iter().next();
        relay.clone().or_else(saved).ok_or(AppError::Usage(format!("{command} needs --relay the first time")))
    };
    let asks_for_days = match &cli.command {
        Some(Subcommands::Host { setup, .. } | Subcommands::Play { setup, .. }) => setup.asks_for_days(),
        _ => false,
    };
    let has_queue = matches!(cli.command, Some(Subcommands::Host { queue: true, .. }));
    let wants_new_link = matches!(cli.command, Some(Subcommands::Host { new_link: true, .. }));
    let intent = match cli.command {
        Some(Subcommands::Show { subject, game, position, dice }) => {
            return inspect::show(&subject, game, &position, dice.as_deref(), cli.json);
        }
        Some(Subcommands::Convert { file, out, game, options }) => {
            return inspect::convert(&file, &out, &Hints { game, options: options.into() });
        }
        Some(Subcommands::Analyze { game, position, time, exact, threads, lines }) => {
            return inspect::analyze(game, &position, (!exact).then_some(time), threads.into(), lines, cli.json);
        }
        Some(Subcommands::Review { file, game, options }) => {
            return inspect::review(&file, &Hints { game, options: options.into() }, cli.json);
        }
        Some(Subcommands::Engine { protocol, bot }) => {
            engine::serve(protocol, bot);
            return Ok(());
        }
        Some(Subcommands::Verify { file }) => return inspect::verify(&file, cli.json),
        Some(Subcommands::Perft { game, depth, options }) => return inspect::perft(game, options.into(), depth),
        Some(Subcommands::Puzzles { game }) => return puzzles::list(game, cli.json),
        Some(Subcommands::Puzzle { game, number, daily }) => {
            let place = puzzles::place(game, number, daily)?;
            if cli.text {
                return puzzles::solve(place, &DataDir::open(cli.data_dir)?, cli.json);
            }
            Intent::Learn(place)
        }
        Some(Subcommands::Nearby) => {
            nearby::list(bind.ip, cli.json);
            return Ok(());
        }
        None if cli.text => {
            return Err(AppError::Usage(
                "--text needs a command: host, join, watch, again, seek, lobby, play, puzzle or resume".to_owned(),
            ));
        }
        None => Intent::Home,
        Some(Subcommands::Host { setup, unlisted, .. }) => {
            let setup = casual(for_two(&setup)?)?;
            Intent::Plan(match relay.clone() {
                relay if cli.internet => Plan::Host(setup, Scope::Internet, relay),
                Some(relay) if cli.bind.is_none() && !asks_for_page => Plan::AtRelay(relay, RelayTask::Host(setup)),
                relay => Plan::Host(setup, if unlisted { Scope::Unlisted } else { Scope::Nearby }, relay),
            })
        }
        Some(Subcommands::Again { opponent }) => {
            Intent::Plan(Plan::Again(find_opponent(&DataDir::open(cli.data_dir.clone())?, &opponent.join(" "))?))
        }
        Some(Subcommands::Lobby) => Intent::Plan(Plan::Lobby(usual_relay("lobby")?)),
        Some(Subcommands::Seek(args)) => {
            let relay = usual_relay("seek")?;
            Intent::Plan(Plan::AtRelay(relay, RelayTask::Seek(for_two(&args)?)))
        }
        Some(Subcommands::Join(target)) => Intent::Plan(plan_visit(&target.words.join(" "), false, relay.as_ref())?),
        Some(Subcommands::Watch(target)) => Intent::Plan(plan_visit(&target.words.join(" "), true, relay.as_ref())?),
        Some(Subcommands::Play { setup, bot: Some(level), .. }) => {
            let name = parse_name(&format!("Computer {}", level.number()))?;
            Intent::Plan(Plan::Versus(casual(for_two(&setup)?)?, Computer::Level(level.number()), name))
        }
        Some(Subcommands::Play { setup, engine: Some(command), .. }) => {
            let setup = casual(for_two(&setup)?)?;
            if setup.variant.kind().facts().engine_protocol.is_none() {
                return Err(AppError::Usage(EngineFault::OtherGame.to_string()));
            }
            let name =
                engine_name(&command).ok_or(AppError::Usage("--engine takes a program's command line".to_owned()))?;
            Intent::Plan(Plan::Versus(setup, Computer::Engine(command), name))
        }
        Some(Subcommands::Play { setup, opponent, chat, .. }) => match chat.seat()? {
            Some(seat) => {
                Intent::Plan(Plan::Versus(casual(for_two(&setup)?)?, Computer::Chat(seat), parse_name("Chat")?))
            }
            None => Intent::Local { setup: casual(setup.setup(Seat::Zero)?)?, opponent: parse_name(&opponent)? },
        },
        Some(Subcommands::Open { .. }) if cli.text => {
            return Err(AppError::Usage("open is for the window; use join or show".to_owned()));
        }
        Some(Subcommands::Open { subject }) => subject.map_or(Intent::Home, |subject| {
            let text = subject.to_string_lossy().into_owned();
            let is_link =
                ["visavis:", "http://", "https://"].iter().any(|scheme| text.to_lowercase().starts_with(scheme));
            if is_link { Intent::Link(text) } else { Intent::File(subject) }
        }),
        Some(Subcommands::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "visavis", &mut script);
            report::print(String::from_utf8_lossy(&script));
            return Ok(());
        }
        Some(Subcommands::Resume) => Intent::Plan(Plan::Resume(None)),
    };
    if asks_for_days && !matches!(intent, Intent::Plan(Plan::AtRelay(..))) {
        return Err(AppError::Usage(
            "--days needs a relay to keep the time: use seek, or host with --relay alone".to_owned(),
        ));
    }
    let name = cli.name.as_deref().map(parse_name).transpose()?;
    let data = DataDir::open(cli.data_dir)?;
    let saved = Settings::salvage(&data).0;
    let network = Network {
        bind,
        has_queue,
        wants_new_link,
        internet: cli.internet,
        page: visavis_browser_assets::IS_BUILT.then_some(visavis_browser_assets::AT_HOST),
        serves_page: asks_for_page || !cli.text,
        public_url: cli.public_url,
        stun: cli.stun.map(|it| it.0).or(saved.stun).unwrap_or_else(StunServer::defaults),
        relay_pages: saved.relay_pages,
        ..Network::default()
    };
    let launch =
        Launch { intent, name, relay, network, json: cli.json, stream: cli.stream, overlay: cli.overlay, data };
    if cli.text { terminal::play(launch) } else { window(launch) }
}
