//! The relay: a place where players meet, and one more replica that checks their logs and keeps time.

mod database;
mod door;
mod hub;
mod room;

use std::{io::Write, net::SocketAddr, path::PathBuf, process::ExitCode};

use clap::Parser;
use database::Database;
use directories::ProjectDirs;
use door::Limits;
use hub::Hub;
use visavis_client::{StoreError, open_key};
use visavis_net::{Endpoint, NetError, RELAY_PORT, RelayAddress};

/// A small server at which Vis-à-vis players meet. It needs no configuration.
#[derive(Parser)]
#[command(name = "visavis-relay", version)]
struct Cli {
    /// Where to listen; port 0 is any free one [default: all addresses, UDP 5555]
    #[arg(long, value_name = "IP:PORT")]
    listen: Option<SocketAddr>,
    /// Where the key and the database are kept
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// How many players and spectators may be connected
    #[arg(long, value_name = "N", default_value_t = 12_000)]
    max_connections: usize,
    /// How many of them may come from one address, or one IPv6 /64
    #[arg(long, value_name = "N", default_value_t = 100)]
    max_per_address: usize,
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
    #[error("cannot listen for signals: {0}")]
    Signals(std::io::Error),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let cli = Cli::parse();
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
    let default_folder = || Some(ProjectDirs::from("", "", "visavis-relay")?.data_dir().to_owned());
    let folder = cli.data_dir.or_else(default_folder).ok_or(RelayError::NoHome)?;
    let lock = std::fs::create_dir_all(&folder).and_then(|()| std::fs::File::create(folder.join("relay.lock")));
    let lock = lock.map_err(|error| StoreError::write(&folder, &error))?;
    // Two relays with one key could rule twice on one match.
    lock.try_lock().map_err(|_| RelayError::FolderInUse(folder.clone()))?;
    let identity = open_key(&folder.join("identity.key"))?;
    let (database, reports) = Database::open(&folder.join("relay.sqlite"))?;
    let endpoint =
        Endpoint::listen(&identity, cli.listen.map(|at| at.ip()), cli.listen.map_or(RELAY_PORT, |at| at.port()))?;
    let stop = stop_signal().map_err(RelayError::Signals)?;

    let (address, key) = (endpoint.addresses()[0], identity.public());
    let link = RelayAddress { host: address.ip().to_string(), port: address.port(), key: Some(key) }.link();
    tracing::info!(%link, "players can paste this link");
    let _ = writeln!(std::io::stdout(), "listening quic {address} key {}", RelayAddress::key_text(key));

    let limits = Limits::new(cli.max_connections, cli.max_per_address);
    Hub::new(identity, database, limits).run(endpoint, reports, stop).await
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
