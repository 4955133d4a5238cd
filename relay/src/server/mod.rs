//! The relay as a server: real links, a real clock and a real disk around the [`Relay`].

mod backup;
mod crowd;
mod delay;
mod error;
mod event_loop;
mod folder;
mod hub;
mod options;
mod storage_threads;

use std::{io::Write, net::SocketAddr, path::Path, thread::available_parallelism, time::Duration};

use delay::DelayGauge;
pub use error::RelayError;
use event_loop::{EventLoop, Sources};
use folder::DataFolder;
pub use options::Options;
use storage_threads::{Connections, StorageThreads};
use tokio::{
    runtime::Builder,
    sync::{mpsc, watch},
};
use visavis_net::{Advert, Endpoint, Proxies, ProxyFault, WebServer};
use visavis_protocol::{Entrances, RELAY_PORT, RelayAddress, Site};
use visavis_session::StoreError;
use visavis_table::{Password, PublicKey};

use crate::{
    config::Config,
    pages::{self, Token},
    public_pages,
    switchboard::Relay,
    telnet::TelnetServer,
};

const MAX_HANDSHAKES: usize = 256;

/// Each has a connection to the database.
const MAX_RECALLING_THREADS: usize = 8;

/// Runs a relay until a signal or its operator stops it. It logs through `tracing`, and prints a line for each
/// listener on standard output.
pub fn serve(options: Options) -> Result<(), RelayError> {
    if let Some(backup) = &options.backup {
        backup::back_up(options.data_dir, backup)?;
        let _ = writeln!(std::io::stdout(), "backed up to {}", backup.display());
        return Ok(());
    }
    if let Some(backup) = &options.restore {
        let replaced = backup::restore(backup, options.data_dir)?;
        let _ = writeln!(std::io::stdout(), "restored from {}", backup.display());
        if let Some(replaced) = replaced {
            let _ = writeln!(std::io::stdout(), "what was there before is in {}", replaced.display());
        }
        return Ok(());
    }
    if options.new_key {
        let given_up = DataFolder::lock(options.data_dir)?.give_up_key()?;
        let _ = writeln!(std::io::stdout(), "the relay has a new key; unfinished games given up: {given_up}");
        return Ok(());
    }
    check(&options)?;
    let threads = options.threads.map_or_else(|| available_parallelism().map_or(1, usize::from), usize::from);
    let mut runtime = if threads == 1 { Builder::new_current_thread() } else { Builder::new_multi_thread() };
    runtime.worker_threads(threads).enable_all().build().map_err(RelayError::Threads)?.block_on(run(options, threads))
}

async fn run(options: Options, threads: usize) -> Result<(), RelayError> {
    let club_password = options.password_file.as_deref().map(read_password).transpose()?;
    let folder = DataFolder::lock(options.data_dir)?;
    let (identity, storage) = folder.open()?;
    let mut config = Config::new(identity.clone(), rand::random());
    config.club_password = club_password;
    config.capacity = options.capacity;
    config.name = options.name;

    let port = options.listen.map_or(RELAY_PORT, |at| at.port());
    let mut endpoint = Endpoint::listen(&identity, options.listen.map(|at| at.ip()), port)?;
    let mut listeners = Listeners { quic: endpoint.addresses()[0], web: None, telnet: None, admin: None };
    let mut handouts = Vec::new();
    let (_, mut web_callers) = mpsc::channel(1);
    let proxies = Proxies::trusting(options.trusted_proxy);
    let proxy_faults = proxies.faults();
    tokio::spawn(log_proxy_faults(proxies.faults()));
    if let Some(address) = options.web {
        let server = WebServer::listen(&identity, Some(address.ip()), address.port(), visavis_browser_assets::AT_RELAY);
        let server = server.map_err(|cause| RelayError::Listen { address, cause })?;
        let site = options.public_url.clone().unwrap_or(Site::at(server.address()));
        let entrances = Entrances::new(site.clone(), endpoint.port());
        listeners.web = Some(server.address());
        endpoint = endpoint.naming(entrances.clone());
        let mut server = server.for_relay(entrances, proxies, endpoint.intake().clone());
        if config.club_password.is_none() {
            server = server.with_pages(public_pages::serve(folder.open_archive()?, config.name.clone()));
            config.pages = site.ip().is_none_or(|ip| !ip.is_unspecified()).then(|| site.to_string());
        }
        handouts.push(("For a browser", site.page_url()));
        web_callers = server.callers();
    }
    handouts.push(("For the program", listeners.link(identity.public())));
    let _advert = if options.unlisted { None } else { Advert::of_relay(&endpoint, config.name.as_ref()) };
    let relay = Relay::new(config, &storage.load()?);
    let stop = stop_signal().map_err(RelayError::Signals)?;
    let (sender, pages) = mpsc::channel(16);
    if let Some(address) = options.admin {
        let served = pages::serve(address, Token::open(folder.path())?, handouts, proxy_faults, sender).await;
        listeners.admin = Some(served.map_err(|cause| RelayError::Listen { address, cause })?);
    }
    let (sender, telnet) = mpsc::unbounded_channel();
    if let Some(address) = options.telnet {
        let idle = Duration::from_secs(options.telnet_idle.into());
        let served =
            TelnetServer::new(sender, identity.clone(), listeners.quic, idle).open(address, endpoint.intake().clone());
        listeners.telnet = Some(served.map_err(|cause| RelayError::Listen { address, cause })?);
    }
    let recalls = (0..threads.min(MAX_RECALLING_THREADS)).map(|_| folder.open_archive()).collect::<Result<_, _>>()?;
    let storage = StorageThreads::start(Connections { writer: storage, lists: folder.open_archive()?, recalls });
    let archive = folder.open_archive()?;
    std::thread::spawn(move || archive.name_damaged_old_moves());
    listeners.announce(identity.public(), folder.path());

    let event_loop = EventLoop::new(relay, storage, DelayGauge::new(endpoint.clone()), options.keep_private);
    let sources = Sources { callers: endpoint.callers(MAX_HANDSHAKES), web_callers, telnet, pages, stop };
    let outcome = event_loop.run(sources).await;
    // The last packets, and the answer to an operator who has ordered this, go out on a later turn of the runtime.
    tokio::time::sleep(Duration::from_millis(50)).await;
    Ok(outcome?)
}

async fn log_proxy_faults(mut faults: watch::Receiver<Vec<ProxyFault>>) {
    let mut logged = 0;
    while faults.changed().await.is_ok() {
        for fault in &faults.borrow_and_update()[logged..] {
            tracing::warn!("{fault}");
            logged += 1;
        }
    }
}

struct Listeners {
    quic: SocketAddr,
    web: Option<SocketAddr>,
    telnet: Option<SocketAddr>,
    admin: Option<SocketAddr>,
}

impl Listeners {
    fn link(&self, key: PublicKey) -> String {
        RelayAddress { host: self.quic.ip().to_string(), port: self.quic.port(), key: Some(key) }.link()
    }

    fn announce(&self, key: PublicKey, folder: &Path) {
        let link = self.link(key);
        tracing::info!(%link, "players can paste this link");
        let mut stdout = std::io::stdout();
        let _ = writeln!(stdout, "listening quic {} key {}", self.quic, RelayAddress::key_text(key));
        if let Some(address) = self.web {
            if !visavis_browser_assets::IS_BUILT {
                tracing::warn!("{}", visavis_browser_assets::HOW_TO_BUILD);
            }
            let _ = writeln!(stdout, "listening web {address}");
            let ip = if address.ip().is_unspecified() { self.quic.ip() } else { address.ip() };
            tracing::info!("browsers can open {}", Site::at((ip, address.port()).into()));
        }
        if let Some(address) = self.telnet {
            let _ = writeln!(stdout, "listening telnet {address}");
        }
        if let Some(address) = self.admin {
            tracing::info!(token = ?folder.join(pages::TOKEN_FILE), "the operator's page is at http://{address}");
            let _ = writeln!(stdout, "listening admin {address}");
        }
    }
}

fn check(options: &Options) -> Result<(), RelayError> {
    if let Some(address) = options.admin.filter(|address| !address.ip().is_loopback()) {
        return Err(RelayError::AdminNotLoopback(address));
    }
    if options.telnet.is_some() && options.password_file.is_some() {
        return Err(RelayError::TelnetInClub);
    }
    Ok(())
}

fn read_password(path: &Path) -> Result<Password, RelayError> {
    let text = visavis_console::decode_text(&std::fs::read(path).map_err(|error| StoreError::read(path, &error))?);
    let line = text.split(['\r', '\n']).find(|line| !line.trim().is_empty()).unwrap_or_default();
    line.parse().map_err(|error| RelayError::Password(path.to_owned(), error))
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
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
