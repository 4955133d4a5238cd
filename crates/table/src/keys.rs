//! Ed25519 keys and BLAKE3 digests.

use std::fmt;

use data_encoding::HEXLOWER;
use ed25519_dalek::{Signer, SigningKey, VerifyingKey, pkcs8::EncodePrivateKey};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest(pub [u8; 32]);

impl Digest {
    pub(crate) fn of(domain: &str, parts: &[&[u8]]) -> Self {
        let mut hasher = blake3::Hasher::new_derive_key(domain);
        for part in parts {
            hasher.update(part);
        }
        Self(hasher.finalize().into())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&HEXLOWER.encode(&self.0))
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:.12}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PublicKey(pub [u8; 32]);

/// Starts what [`Identity::vouch_for`] signs, so that it passes for nothing else.
const LINK_KEY: &[u8] = b"visavis link key 1\0";

impl PublicKey {
    /// The key that has made this voucher for this link key, if any has.
    pub fn of_voucher(voucher: &[u8], link_key: &[u8]) -> Option<Self> {
        let (key, signature): (Self, Signature) = crate::decode(voucher)?;
        key.verifies(&[LINK_KEY, link_key].concat(), &signature).then_some(key)
    }

    pub(crate) fn verifies(&self, message: &[u8], signature: &Signature) -> bool {
        Verifier::of(*self).verifies(message, signature)
    }
}

/// A key unpacked once for many signatures. None if it is no point of the curve.
#[derive(Clone, Debug)]
pub(crate) struct Verifier(Option<VerifyingKey>);

impl Verifier {
    pub(crate) fn of(key: PublicKey) -> Self {
        Self(VerifyingKey::from_bytes(&key.0).ok())
    }

    pub(crate) fn verifies(&self, message: &[u8], signature: &Signature) -> bool {
        let signature = ed25519_dalek::Signature::from_components(signature.0, signature.1);
        self.0.as_ref().is_some_and(|key| key.verify_strict(message, &signature).is_ok())
    }
}

/// The two halves R and s, since serde stops at arrays of 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Signature([u8; 32], [u8; 32]);

/// A player's secret key. It signs the log and authenticates the link.
#[derive(Clone)]
pub struct Identity(SigningKey);

impl Identity {
    pub fn from_secret(secret: [u8; 32]) -> Self {
        Self(SigningKey::from_bytes(&secret))
    }

    pub fn public(&self) -> PublicKey {
        PublicKey(self.0.verifying_key().to_bytes())
    }

    /// A key that this one holds for somebody who has none. The same `guest` always gets the same.
    #[must_use]
    pub fn for_guest(&self, guest: &[u8]) -> Self {
        Self::from_secret(self.derive("visavis guest key 1", guest).0)
    }

    /// This public key, with its signature on the key that speaks for it in a handshake.
    pub fn vouch_for(&self, link_key: &[u8]) -> Vec<u8> {
        crate::encode(&(self.public(), self.sign(&[LINK_KEY, link_key].concat())))
    }

    /// The key in PKCS #8 form, for TLS.
    pub fn to_pkcs8(&self) -> Vec<u8> {
        self.0.to_pkcs8_der().expect("every Ed25519 key has a PKCS #8 form").as_bytes().to_vec()
    }

    pub(crate) fn sign(&self, message: &[u8]) -> Signature {
        let signature = self.0.sign(message);
        Signature(*signature.r_bytes(), *signature.s_bytes())
    }

    /// A secret for one purpose, which tells nothing about the key or about other purposes.
    pub(crate) fn derive(&self, domain: &str, salt: &[u8]) -> Digest {
        Digest::of(domain, &[self.0.as_bytes(), salt])
    }
}
