//! The relay: a place where players meet, and one more replica that checks their logs and keeps time.

mod admin;
mod chronicle;
mod cli;
mod database;
mod directory;
mod door;
mod error;
mod heap;
mod hub;
mod lobby;
mod passwords;
mod queue;
mod rating;
mod room;
mod telnet;

use std::{io::Write, path::Path, process::ExitCode, time::Duration};

use clap::{CommandFactory, Parser};
use cli::Cli;
use database::Database;
use directories::ProjectDirs;
use door::Limits;
use error::RelayError;
use hub::{Hub, Sources};
use tokio::sync::mpsc;
use visavis_client::{StoreError, open_key};
use visavis_net::{Endpoint, RELAY_PORT, RelayAddress};
use visavis_table::Password;

const MAX_HANDSHAKES: usize = 256;

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    heap::share_among_threads();
    let cli = Cli::parse();
    if let Some(shell) = cli.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "visavis-relay", &mut script);
        return std::io::stdout().write_all(&script).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_ansi(false).with_target(false).init();
    match serve(cli).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "visavis-relay: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn serve(cli: Cli) -> Result<(), RelayError> {
    if let Some(address) = cli.admin.filter(|address| !address.ip().is_loopback()) {
        return Err(RelayError::AdminNotLoopback(address));
    }
    if cli.telnet.is_some() && cli.password_file.is_some() {
        return Err(RelayError::TelnetInClub);
    }
    let club_password = cli.password_file.as_deref().map(read_password).transpose()?;
    let default_folder = || Some(ProjectDirs::from("", "", "visavis-relay")?.data_dir().to_owned());
    let folder = cli.data_dir.or_else(default_folder).ok_or(RelayError::NoHome)?;
    let lock = std::fs::create_dir_all(&folder).and_then(|()| std::fs::File::create(folder.join("relay.lock")));
    let lock = lock.map_err(|error| StoreError::write(&folder, &error))?;
    // Two relays with one key could rule twice on one match.
    lock.try_lock().map_err(|_| RelayError::FolderInUse(folder.clone()))?;
    let identity = open_key(&folder.join("identity.key"))?;
    let (database, reports, directory) = Database::open(&folder.join("relay.sqlite"))?;
    let endpoint =
        Endpoint::listen(&identity, cli.listen.map(|at| at.ip()), cli.listen.map_or(RELAY_PORT, |at| at.port()))?;
    let stop = stop_signal().map_err(RelayError::Signals)?;
    let (to_hub, operator) = mpsc::channel(16);
    let admin = match cli.admin {
        Some(address) => Some(admin::serve(address, &folder, to_hub).await?),
        None => None,
    };

    let (address, key) = (endpoint.addresses()[0], identity.public());
    let (to_hub, from_telnet) = mpsc::unbounded_channel();
    let gate = telnet::Gate::new(to_hub, identity.clone(), address, Duration::from_secs(cli.telnet_idle.into()));
    let telnet = cli
        .telnet
        .map(|address| gate.open(address).map_err(|cause| RelayError::Listen { address, cause }))
        .transpose()?;
    let link = RelayAddress { host: address.ip().to_string(), port: address.port(), key: Some(key) }.link();
    tracing::info!(%link, "players can paste this link");
    let _ = writeln!(std::io::stdout(), "listening quic {address} key {}", RelayAddress::key_text(key));
    if let Some(address) = telnet {
        let _ = writeln!(std::io::stdout(), "listening telnet {address}");
    }
    if let Some(address) = admin {
        tracing::info!(token = ?folder.join(admin::TOKEN_FILE), "the operator's page is at http://{address}");
        let _ = writeln!(std::io::stdout(), "listening admin {address}");
    }

    let limits = Limits::new(cli.capacity);
    let sources = Sources { callers: endpoint.callers(MAX_HANDSHAKES), telnet: from_telnet, reports, operator, stop };
    let outcome = Hub::new(identity, club_password, database, directory, limits).run(sources).await;
    // The last packets, and the answer to an operator who has ordered this, go out on a later turn of the event loop.
    tokio::time::sleep(Duration::from_millis(50)).await;
    outcome
}

fn read_password(path: &Path) -> Result<Password, RelayError> {
    let text = visavis_text::decode_text(&std::fs::read(path).map_err(|error| StoreError::read(path, &error))?);
    let line = text.split(['\r', '\n']).find(|line| !line.trim().is_empty()).unwrap_or_default();
    line.parse().map_err(|error| RelayError::Password(path.to_owned(), error))
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
