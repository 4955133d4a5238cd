//! Authenticating and encrypting a link that has no TLS of its own: Noise XX, with each side's static key signed by
//! its Ed25519 identity.

use rand::{Rng, RngExt, SeedableRng, rngs::StdRng};
use snow::{
    Builder, HandshakeState, StatelessTransportState,
    params::{CipherChoice, DHChoice, HashChoice},
    resolvers::{CryptoResolver, DefaultResolver},
    types::{Cipher, Dh, Hash, Random},
};
use visavis_table::{Identity, PublicKey};

use crate::{CheckWords, MAX_FRAME, NetError, payload_length};

const PATTERN: &str = "Noise_XX_25519_AESGCM_SHA256";
const PROLOGUE: &[u8] = b"visavis socket 1";
const TAG: usize = 16;

/// More than any message of the handshake.
const HANDSHAKE_MESSAGE: usize = 256;

/// The longest message on a socket: a frame with its length, sealed.
pub const MAX_SEALED: usize = 4 + MAX_FRAME as usize + TAG;

/// One end of the three messages that open a socket. The dialer sends the first and the last.
pub struct Handshake {
    state: HandshakeState,
    voucher: Vec<u8>,
    /// The key that the other end must have, until it has proved one.
    peer: Option<PublicKey>,
    messages: u8,
}

impl Handshake {
    /// With a key, any other is refused before this end has said who it is. `seed` must be secret and fresh.
    pub fn dial(identity: &Identity, key: Option<PublicKey>, seed: [u8; 32]) -> Result<Self, NetError> {
        Ok(Self { peer: key, ..Self::new(identity, seed, |builder| builder.build_initiator())? })
    }

    /// `seed` must be secret and fresh.
    pub fn answer(identity: &Identity, seed: [u8; 32]) -> Result<Self, NetError> {
        Self::new(identity, seed, |builder| builder.build_responder())
    }

    fn new(
        identity: &Identity,
        seed: [u8; 32],
        build: fn(Builder<'_>) -> Result<HandshakeState, snow::Error>,
    ) -> Result<Self, NetError> {
        let mut rng = StdRng::from_seed(seed);
        let mut builder =
            || Ok::<_, snow::Error>(Builder::with_resolver(PATTERN.parse()?, Box::new(Seeded(rng.random()))));
        let mut start = || {
            let keys = builder()?.generate_keypair()?;
            let state = build(builder()?.prologue(PROLOGUE)?.local_private_key(&keys.private)?)?;
            Ok(Self { state, voucher: identity.vouch_for(&keys.public), peer: None, messages: 0 })
        };
        start().map_err(|error: snow::Error| NetError::Tls(error.to_string()))
    }

    /// The message to send now, if it is this end's turn.
    pub fn poll_message(&mut self) -> Option<Vec<u8>> {
        if self.is_finished() || !self.state.is_my_turn() {
            return None;
        }
        // The first message is not encrypted.
        let payload: &[u8] = if self.messages == 0 { &[] } else { &self.voucher };
        let mut message = vec![0; HANDSHAKE_MESSAGE];
        let length = self.state.write_message(payload, &mut message).ok()?;
        message.truncate(length);
        self.messages += 1;
        Some(message)
    }

    pub fn handle_message(&mut self, message: &[u8]) -> Result<(), NetError> {
        let mut payload = [0; HANDSHAKE_MESSAGE];
        let length = self.state.read_message(message, &mut payload).map_err(|_| NetError::Garbled)?;
        self.messages += 1;
        let Some(link_key) = self.state.get_remote_static() else {
            return if length == 0 { Ok(()) } else { Err(NetError::Garbled) };
        };
        let proved = PublicKey::of_voucher(&payload[..length], link_key).ok_or(NetError::WrongKey)?;
        if self.peer.is_some_and(|wanted| wanted != proved) {
            return Err(NetError::WrongKey);
        }
        self.peer = Some(proved);
        Ok(())
    }

    pub fn is_finished(&self) -> bool {
        self.state.is_handshake_finished()
    }

    /// Fails unless it is finished.
    pub fn finish(self) -> Result<Seal, NetError> {
        let peer = self.peer.ok_or(NetError::Garbled)?;
        let words = blake3::derive_key("visavis check words 1", self.state.get_handshake_hash());
        let words = CheckWords::from(std::array::from_fn(|index| words[index]));
        let keys = self.state.into_stateless_transport_mode().map_err(|_| NetError::Garbled)?;
        Ok(Seal { keys, peer, words })
    }
}

/// The keys of an open socket. Each direction numbers its messages from 0, and never uses a number twice.
pub struct Seal {
    keys: StatelessTransportState,
    peer: PublicKey,
    words: CheckWords,
}

impl Seal {
    pub fn peer(&self) -> PublicKey {
        self.peer
    }

    pub fn check_words(&self) -> CheckWords {
        self.words
    }

    /// The message that carries one whole frame. `sent` counts the messages.
    pub fn close(&self, sent: &mut u64, frame: &[u8]) -> Result<Vec<u8>, NetError> {
        let mut message = vec![0; frame.len() + TAG];
        self.keys.write_message(*sent, frame, &mut message).map_err(|_| NetError::Lost)?;
        *sent += 1;
        Ok(message)
    }

    /// The payload of the frame in a message. `received` counts the messages.
    pub fn open(&self, received: &mut u64, message: &[u8]) -> Result<Vec<u8>, NetError> {
        let mut frame = vec![0; message.len().saturating_sub(TAG)];
        self.keys.read_message(*received, message, &mut frame).map_err(|_| NetError::Garbled)?;
        *received += 1;
        match frame.split_first_chunk() {
            Some((prefix, payload)) if payload_length(*prefix)? == payload.len() => Ok(payload.to_vec()),
            _ => Err(NetError::Garbled),
        }
    }
}

/// snow's own primitives, with randomness from a seed: this crate asks the system for nothing.
struct Seeded([u8; 32]);

struct Generator(StdRng);

impl Random for Generator {
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), snow::Error> {
        self.0.fill_bytes(bytes);
        Ok(())
    }
}

impl CryptoResolver for Seeded {
    fn resolve_rng(&self) -> Option<Box<dyn Random>> {
        Some(Box::new(Generator(StdRng::from_seed(self.0))))
    }

    fn resolve_dh(&self, choice: &DHChoice) -> Option<Box<dyn Dh>> {
        DefaultResolver.resolve_dh(choice)
    }

    fn resolve_hash(&self, choice: &HashChoice) -> Option<Box<dyn Hash>> {
        DefaultResolver.resolve_hash(choice)
    }

    fn resolve_cipher(&self, choice: &CipherChoice) -> Option<Box<dyn Cipher>> {
        DefaultResolver.resolve_cipher(choice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame;

    fn identity(secret: u8) -> Identity {
        Identity::from_secret([secret; 32])
    }

    fn ends(pin: u8) -> [Handshake; 2] {
        let dialer = Handshake::dial(&identity(2), Some(identity(pin).public()), [3; 32]).unwrap();
        [dialer, Handshake::answer(&identity(1), [4; 32]).unwrap()]
    }

    fn shake(mut ends: [Handshake; 2]) -> Result<[Seal; 2], NetError> {
        for from in [0, 1, 0] {
            let message = ends[from].poll_message().unwrap();
            ends[1 - from].handle_message(&message)?;
        }
        Ok(ends.map(|end| end.finish().unwrap()))
    }

    #[test]
    fn both_ends_learn_the_other_key_and_the_same_check_words() {
        let [dialer, host] = shake(ends(1)).unwrap();
        assert_eq!((dialer.peer(), host.peer()), (identity(1).public(), identity(2).public()));
        assert_eq!(dialer.check_words(), host.check_words());
    }

    #[test]
    fn another_key_or_a_voucher_from_another_handshake_is_refused() {
        assert_eq!(shake(ends(9)).err(), Some(NetError::WrongKey));
        for end in [0, 1] {
            let mut ends = ends(1);
            ends[end].voucher = identity(2 - end as u8).vouch_for(&[7; 32]);
            assert_eq!(shake(ends).err(), Some(NetError::WrongKey));
        }
    }

    #[test]
    fn a_changed_repeated_or_misframed_message_is_refused() {
        let [dialer, host] = shake(ends(1)).unwrap();
        let message = dialer.close(&mut 0, &frame(b"move")).unwrap();
        let mut received = 0;
        assert_eq!(host.open(&mut received, &message), Ok(b"move".to_vec()));
        assert_eq!(host.open(&mut received, &message), Err(NetError::Garbled));
        for cut in 0..message.len() {
            let mut changed = message.clone();
            changed[cut] ^= 1;
            assert_eq!(host.open(&mut 0, &changed), Err(NetError::Garbled));
            assert_eq!(host.open(&mut 0, &message[..cut]), Err(NetError::Garbled));
        }
        let sealed = |frame: &[u8]| host.open(&mut 0, &dialer.close(&mut 0, frame).unwrap());
        assert_eq!(sealed(&[9, 0, 0, 0, 1]), Err(NetError::Garbled));
        assert_eq!(sealed(&[0, 0, 1, 0]), Err(NetError::Oversized(65_536)));
    }
}
