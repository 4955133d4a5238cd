//! Argon2id, off the event loop and one hash at a time, since each takes 19 MiB.

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use tokio::sync::Mutex;
use visavis_table::Password;

async fn in_turn<T: Send + 'static>(work: impl FnOnce() -> Option<T> + Send + 'static) -> Option<T> {
    static TURN: Mutex<()> = Mutex::const_new(());
    let _turn = TURN.lock().await;
    tokio::task::spawn_blocking(work).await.ok()?
}

/// A PHC string with a fresh salt. None if the system has no randomness or memory to spare.
pub async fn hash(password: Password) -> Option<String> {
    in_turn(move || Some(Argon2::default().hash_password(password.reveal().as_bytes()).ok()?.to_string())).await
}

pub async fn verify(password: Password, hash: String) -> bool {
    let check =
        move || Argon2::default().verify_password(password.reveal().as_bytes(), &PasswordHash::new(&hash).ok()?).ok();
    in_turn(check).await.is_some()
}
