//! The relay: a place where players meet, and one more replica that checks their logs and keeps time.

mod admin;
mod chronicle;
mod database;
mod directory;
mod door;
mod hub;
mod lobby;
mod passwords;
mod queue;
mod rating;
mod room;
mod telnet;

use std::{
    io::Write,
    net::SocketAddr,
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use clap::{CommandFactory, Parser};
use database::Database;
use directories::ProjectDirs;
use door::{Capacity, Limits};
use hub::{Hub, Sources};
use tokio::sync::mpsc;
use visavis_client::{StoreError, open_key};
use visavis_net::{Endpoint, NetError, RELAY_PORT, RelayAddress};
use visavis_table::{Password, TextError};

const MAX_HANDSHAKES: usize = 256;

/// A small server at which Vis-à-vis players meet. It needs no configuration.
#[derive(Parser)]
#[command(name = "visavis-relay", version)]
struct Cli {
    /// Where to listen; port 0 is any free one [default: all addresses, UDP 5555]
    #[arg(long, value_name = "IP:PORT")]
    listen: Option<SocketAddr>,
    /// Let people play with plain telnet at this TCP address; 5555 is the customary port
    #[arg(long, value_name = "IP:PORT")]
    telnet: Option<SocketAddr>,
    /// Hang up on a telnet player who has typed nothing for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 1800, value_parser = clap::value_parser!(u32).range(1..))]
    telnet_idle: u32,
    /// Serve the operator's page, /metrics and /healthz at this loopback address
    #[arg(long, value_name = "IP:PORT")]
    admin: Option<SocketAddr>,
    /// Let in only those who know the password on this file's first line
    #[arg(long, value_name = "FILE")]
    password_file: Option<PathBuf>,
    /// Where the key and the database are kept
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    #[command(flatten)]
    capacity: Capacity,
    /// Print the script that completes these options in a shell
    #[arg(long, value_name = "SHELL", exclusive = true, ignore_case = true)]
    completions: Option<clap_complete::Shell>,
}

#[derive(Debug, thiserror::Error)]
enum RelayError {
    #[error("this system has no home folder; name a data folder with --data-dir")]
    NoHome,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Net(#[from] NetError),
    #[error("the database failed: {0}")]
    Database(#[from] rusqlite::Error),
    #[error("the database has schema version {0}, from a newer relay")]
    NewerSchema(usize),
    #[error("another relay is using the data folder {0:?}")]
    FolderInUse(PathBuf),
    #[error("--admin takes a loopback address such as 127.0.0.1:8080, not {0}; reach it from afar through SSH")]
    AdminNotLoopback(SocketAddr),
    #[error("--telnet cannot go with --password-file: telnet is unencrypted, so it is never asked for a password")]
    TelnetInClub,
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: std::io::Error },
    #[error("the password in {0:?} cannot be used: {1}")]
    Password(PathBuf, TextError),
    #[error("cannot listen for signals: {0}")]
    Signals(std::io::Error),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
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
