//! Who plays, where their matches are kept, and on what network.

use visavis_session::{Nowhere, Problem, Profile, RecordName, Route, Saved, Store};

use crate::{Folder, Network};

#[derive(Clone)]
pub(super) struct Environment {
    pub profile: Profile,
    pub folder: Option<Folder>,
    pub network: Network,
}

impl Environment {
    pub(super) fn store(&self) -> Box<dyn Store> {
        self.folder.clone().map_or(Box::new(Nowhere), |folder| Box::new(folder))
    }

    pub(super) fn folder(&self) -> Result<&Folder, Problem> {
        self.folder.as_ref().ok_or(Problem::NothingToResume)
    }

    /// With the route from its side file, if it has one.
    pub(super) fn open_own(&self, name: &RecordName) -> Result<(Saved, Option<Route>), Problem> {
        let saved = self.folder()?.open(name)?.for_key(name.holder(), self.profile.identity.public())?;
        Ok((saved, self.folder()?.side_file(name).map(|side_file| side_file.route)))
    }
}
