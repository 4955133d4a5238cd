//! Ed25519 keys and BLAKE3 digests.

use std::{fmt, sync::LazyLock};

use curve25519_dalek::constants::EIGHT_TORSION;
use data_encoding::HEXLOWER;
use ed25519_dalek::{Signer, SigningKey, Verifier as _, VerifyingKey, pkcs8::EncodePrivateKey};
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

/// A key unpacked once for many signatures. None if it is no point of the curve, or a weak one.
///
/// It accepts exactly what `verify_strict` does, which is `verify` with neither the key nor R of small order. That
/// spends a fifth of its time on unpacking R. But `verify` takes only a point's one canonical form, so it is enough
/// to compare R's bytes with those of the eight such points.
#[derive(Clone, Debug)]
pub(crate) struct Verifier(Option<VerifyingKey>);

static SMALL_ORDER: LazyLock<[[u8; 32]; 8]> = LazyLock::new(|| EIGHT_TORSION.map(|point| point.compress().0));

impl Verifier {
    pub(crate) fn of(key: PublicKey) -> Self {
        Self(VerifyingKey::from_bytes(&key.0).ok().filter(|key| !key.is_weak()))
    }

    pub(crate) fn verifies(&self, message: &[u8], &Signature(r, s): &Signature) -> bool {
        let signature = ed25519_dalek::Signature::from_components(r, s);
        !SMALL_ORDER.contains(&r) && self.0.as_ref().is_some_and(|key| key.verify(message, &signature).is_ok())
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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use curve25519_dalek::{EdwardsPoint, Scalar};
    use sha2::{Digest, Sha512};

    use super::*;

    /// The point's own form, and the others that some of small order have: with the sign set, and with y + p.
    fn forms(point: EdwardsPoint) -> Vec<[u8; 32]> {
        let own = point.compress().0;
        let mut signed = own;
        signed[31] ^= 0x80;
        let mut wrapped = [0xff; 32];
        wrapped[0] = own[0].wrapping_add(0xed);
        wrapped[31] = 0x7f;
        vec![own, signed, wrapped]
    }

    #[test]
    fn the_same_signatures_pass_as_with_verify_strict() {
        let mut only_lax = HashSet::new();
        let mut accepted = 0;
        let scalars = [Scalar::ZERO, Scalar::from(77u8)];
        // Of small order, honest, and a mixture of both.
        let points = |twists: &[EdwardsPoint]| -> Vec<(Scalar, [u8; 32])> {
            let pairs = scalars.iter().flat_map(|scalar| twists.iter().map(move |twist| (*scalar, twist)));
            pairs
                .flat_map(|(it, twist)| {
                    forms(EdwardsPoint::mul_base(&it) + twist).into_iter().map(move |form| (it, form))
                })
                .collect()
        };
        for (secret, key) in points(&EIGHT_TORSION[..2]) {
            let Ok(reference) = VerifyingKey::from_bytes(&key) else { continue };
            for (nonce, r) in points(&EIGHT_TORSION) {
                for message in 0..24u8 {
                    let hash = Sha512::digest([&r[..], &key, &[message]].concat());
                    let s = (nonce + Scalar::from_bytes_mod_order_wide(&hash.into()) * secret).to_bytes();
                    let signature = ed25519_dalek::Signature::from_components(r, s);
                    let is_valid = reference.verify_strict(&[message], &signature).is_ok();
                    assert_eq!(PublicKey(key).verifies(&[message], &Signature(r, s)), is_valid);
                    accepted += usize::from(is_valid);
                    if !is_valid && reference.verify(&[message], &signature).is_ok() {
                        only_lax.insert(if reference.is_weak() { None } else { Some(r) });
                    }
                }
            }
        }
        assert!(accepted > 24);
        assert_eq!(only_lax.len(), 9, "a weak key, and each R of small order");
    }
}
