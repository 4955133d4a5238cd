//! The data folder: the player's key, and where everything else goes.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use data_encoding::HEXLOWER_PERMISSIVE;
use directories::ProjectDirs;
use visavis_client::{Folder, Profile, write_atomically};
use visavis_table::{Identity, Name};

use crate::{AppError, text_file};

#[derive(Clone)]
pub struct DataDir {
    path: PathBuf,
    identity: Identity,
}

impl DataDir {
    /// Creates the folder and the key if they are missing.
    pub fn open(path: Option<PathBuf>) -> Result<Self, AppError> {
        let path = path
            .or_else(|| Some(ProjectDirs::from("", "", "visavis")?.data_dir().to_owned()))
            .ok_or(AppError::NoHome)?;
        let unwritable = |error: io::Error| AppError::DataDir { path: path.clone(), cause: error.to_string() };
        let path = std::path::absolute(&path).map_err(unwritable)?;
        let matches = path.join("matches");
        // Finding out now is kinder than after the friend has joined.
        fs::create_dir_all(&matches).and_then(|()| tempfile::tempfile_in(&matches)).map_err(unwritable)?;
        let key = path.join("identity.key");
        if !key.exists() {
            let secret = format!("{}\n", HEXLOWER_PERMISSIVE.encode(&rand::random::<[u8; 32]>()));
            // Of two copies that start together, one creates the key and both read it.
            match write_atomically(&key, secret.as_bytes(), false) {
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(unwritable(error)),
                _ => {}
            }
        }
        Ok(Self { identity: read_key(&key)?, path })
    }

    pub fn profile(&self, name: Name) -> Profile {
        Profile { identity: self.identity.clone(), name }
    }

    pub fn matches(&self) -> Folder {
        Folder::new(self.path.join("matches"))
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }
}

fn read_key(path: &Path) -> Result<Identity, AppError> {
    let secret = HEXLOWER_PERMISSIVE.decode(text_file::read(path)?.trim().as_bytes()).ok();
    secret
        .and_then(|secret| secret.try_into().ok())
        .map(Identity::from_secret)
        .ok_or_else(|| AppError::Key(path.to_owned()))
}
