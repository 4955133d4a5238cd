//! Argon2id, off the event loop and one hash at a time, since each takes 19 MiB.

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use tokio::sync::Mutex;
use visavis_table::Password;

/// Runs work that calls [`hash`] or [`verify`]. None if the runtime is stopping.
pub async fn in_turn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    static TURN: Mutex<()> = Mutex::const_new(());
    let _turn = TURN.lock().await;
    tokio::task::spawn_blocking(work).await.ok()
}

/// A PHC string with a fresh salt. None if the system has no randomness or memory to spare.
pub fn hash(password: &Password) -> Option<String> {
    Some(Argon2::default().hash_password(password.reveal().as_bytes()).ok()?.to_string())
}

pub fn verify(password: &Password, hash: &str) -> bool {
    PasswordHash::new(hash)
        .is_ok_and(|hash| Argon2::default().verify_password(password.reveal().as_bytes(), &hash).is_ok())
}
