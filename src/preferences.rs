//! The player's preferences. Every word and color depends on them, so they are not passed around.

use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use visavis_app::Preferences;

static CURRENT: LazyLock<RwLock<Arc<Preferences>>> = LazyLock::new(RwLock::default);

pub fn get() -> Arc<Preferences> {
    CURRENT.read().unwrap_or_else(PoisonError::into_inner).clone()
}

/// The studio notices, and saves it.
pub fn change(edit: impl FnOnce(&mut Preferences)) {
    let mut changed = Preferences::clone(&get());
    edit(&mut changed);
    *CURRENT.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(changed);
}
