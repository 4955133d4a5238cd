//! The hello, which tells whether two programs speak the same protocol.

use std::fmt;

use crate::NetError;

/// The protocol versions that a program speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Versions {
    pub oldest: u16,
    pub newest: u16,
}

impl Versions {
    const SPOKEN: u16 = 3;

    /// This program speaks one version only.
    pub const OURS: Self = Self { oldest: Self::SPOKEN, newest: Self::SPOKEN };

    /// Whether a peer with these versions is ahead of this program.
    pub fn is_newer(&self) -> bool {
        self.newest > Self::SPOKEN
    }

    /// The hello. Its shape never changes, so that any two releases can tell each other to update.
    pub fn to_hello(self) -> Vec<u8> {
        [&b"visavis"[..], &self.oldest.to_le_bytes(), &self.newest.to_le_bytes()].concat()
    }

    /// Fails unless this is the hello of a program that speaks our version.
    pub fn check_hello(frame: &[u8]) -> Result<(), NetError> {
        let Some(&[a, b, c, d]) = frame.strip_prefix(b"visavis") else {
            return Err(NetError::Garbled);
        };
        let theirs = Self { oldest: u16::from_le_bytes([a, b]), newest: u16::from_le_bytes([c, d]) };
        if (theirs.oldest..=theirs.newest).contains(&Self::SPOKEN) { Ok(()) } else { Err(NetError::Version(theirs)) }
    }
}

impl fmt::Display for Versions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.oldest == self.newest {
            write!(f, "{}", self.newest)
        } else {
            write!(f, "{} to {}", self.oldest, self.newest)
        }
    }
}
