//! The data folder: the player's key, and where everything else goes.

use std::{
    fs::{self, File},
    io,
    path::PathBuf,
};

use directories::{ProjectDirs, UserDirs};
use visavis_client::{Bind, Folder, PastOpponent, RematchListener, RematchRequest, open_key};
use visavis_session::{Profile, StoreError};
use visavis_table::{Identity, Name};

use crate::AppError;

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
        Ok(Self { identity: open_key(&path.join("identity.key"))?, path })
    }

    pub fn profile(&self, name: Name) -> Profile {
        Profile { identity: self.identity.clone(), name }
    }

    pub fn matches(&self) -> Folder {
        Folder::new(self.path.join("matches"))
    }

    /// The latest first. It checks every signature of the recent matches, which takes a while.
    pub fn past_opponents(&self) -> Vec<PastOpponent> {
        self.matches().past_opponents(self.identity.public())
    }

    /// Listens for past opponents who ask for another game.
    pub fn rematch_listener(
        &self,
        bind: Bind,
        sink: impl Fn(Option<RematchRequest>) + Send + 'static,
    ) -> RematchListener {
        RematchListener::start(self.identity.clone(), bind, sink)
    }

    /// Waits for any other copy of the program that holds this lock, and holds it until the file is dropped.
    pub(crate) fn lock(&self, name: &str) -> Result<File, StoreError> {
        let path = self.file(name);
        File::create(&path)
            .and_then(|file| file.lock().map(|()| file))
            .map_err(|error| StoreError::write(&path, &error))
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }
}

/// Where to offer to save a player's exports.
pub fn documents_folder() -> PathBuf {
    let folders = UserDirs::new();
    folders.as_ref().map(|it| it.document_dir().unwrap_or(it.home_dir()).to_owned()).unwrap_or_default()
}
