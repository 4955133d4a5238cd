//! Why the relay does not start, or cannot go on.

use std::{net::SocketAddr, path::PathBuf};

use visavis_protocol::NetError;
use visavis_session::StoreError;
use visavis_table::TextError;

use crate::storage::StorageError;

const KEY_ADVICE: &str = "copy the relay's identity.key there from a backup. If it is lost for good, run the relay once \
                          with --new-key: unfinished games are then given up, and players must accept the new key";

/// Why [`serve`](crate::serve) has failed.
#[derive(Debug, thiserror::Error)]
pub enum RelayError {
    #[error("this system has no home folder; name a data folder with --data-dir")]
    NoHome,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Net(#[from] NetError),
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error("another relay is using the data folder {0:?}")]
    FolderInUse(PathBuf),
    #[error("there is no relay's key and database in {0:?}; name its data folder with --data-dir")]
    NothingToBackUp(PathBuf),
    #[error("{0:?} is a relay's data folder; back up into another")]
    BackupOverRelay(PathBuf),
    #[error("{0:?} is no backup: it lacks identity.key or relay.sqlite; name a folder that --backup has written")]
    NothingToRestore(PathBuf),
    #[error("{0:?} has a relay's games, but no identity.key; {KEY_ADVICE}")]
    MissingKey(PathBuf),
    #[error("the identity.key in {0:?} is not the one that its relay.sqlite belongs to; {KEY_ADVICE}")]
    WrongKey(PathBuf),
    #[error("no key is lost in {0:?}, so --new-key has changed nothing")]
    NoKeyIsLost(PathBuf),
    #[error("--admin takes a loopback address such as 127.0.0.1:8080, not {0}; reach it from afar through SSH")]
    AdminNotLoopback(SocketAddr),
    #[error("--telnet cannot go with --password-file: telnet is unencrypted, so it is never asked for a password")]
    TelnetInClub,
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: std::io::Error },
    #[error("the password in {0:?} cannot be used: {1}")]
    Password(PathBuf, TextError),
    #[error("cannot start the threads: {0}")]
    Threads(std::io::Error),
    #[error("cannot listen for signals: {0}")]
    Signals(std::io::Error),
}
