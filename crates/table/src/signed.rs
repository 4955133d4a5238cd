//! Signed items. They keep their bytes as sent, because a postcard encoding is not unique.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    Digest, Identity, MatchId, Refusal, Seat,
    keys::{Signature, Verifier},
};

pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    // With room for a move's message, which would otherwise grow five times.
    postcard::to_extend(value, Vec::with_capacity(192)).expect("wire types hold nothing that postcard cannot encode")
}

/// Decodes exactly one value; trailing bytes make the input invalid.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Some(value),
        _ => None,
    }
}

pub trait Signable: Serialize + DeserializeOwned {
    /// Keeps a signature on one kind of item from passing for another.
    const DOMAIN: &'static str;
}

/// No honest item comes near this. It keeps a page of entries within one frame.
const MAX_BODY: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signed<T> {
    author: Seat,
    body: Vec<u8>,
    signature: Signature,
    #[serde(skip)]
    kind: PhantomData<T>,
}

impl<T: Signable> Signed<T> {
    pub fn new(item: &T, id: MatchId, author: Seat, identity: &Identity) -> Self {
        let body = encode(item);
        let signature = identity.sign(&message(T::DOMAIN, id, author, &body));
        Self { author, body, signature, kind: PhantomData }
    }

    pub fn author(&self) -> Seat {
        self.author
    }

    /// The content, without a check of the signature.
    pub fn peek(&self) -> Result<T, Refusal> {
        if self.body.len() > MAX_BODY {
            return Err(Refusal::Garbled);
        }
        decode(&self.body).ok_or(Refusal::Garbled)
    }

    pub(crate) fn verify(&self, id: MatchId, signer: &Verifier) -> Result<T, Refusal> {
        if !signer.verifies(&message(T::DOMAIN, id, self.author, &self.body), &self.signature) {
            return Err(Refusal::BadSignature);
        }
        self.peek()
    }

    pub(crate) fn digest(&self) -> Digest {
        Digest::of("visavis entry hash 1", &[&[self.author as u8], &self.body])
    }
}

/// What is signed. It names the seat, because both seats may hold the same key.
pub(crate) fn message(domain: &str, id: MatchId, author: Seat, body: &[u8]) -> Vec<u8> {
    [domain.as_bytes(), &[0], &id.0, &[author as u8], body].concat()
}
