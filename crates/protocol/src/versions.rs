//! The hello, and agreeing on a version.

use std::fmt;

use crate::NetError;

/// The protocol versions that a program speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Versions {
    pub oldest: u16,
    pub newest: u16,
}

impl Versions {
    pub const OURS: Self = Self { oldest: 1, newest: 2 };

    /// Whether a peer with these versions is ahead of this program.
    pub fn is_newer(&self) -> bool {
        self.newest > Self::OURS.newest
    }

    /// The hello. Its shape never changes, so that any two releases can tell each other to update.
    pub fn to_hello(self) -> Vec<u8> {
        [&b"visavis"[..], &self.oldest.to_le_bytes(), &self.newest.to_le_bytes()].concat()
    }

    /// The newest version that both speak.
    pub fn agree(self, theirs: Self) -> Result<u16, NetError> {
        if theirs.oldest > self.newest || theirs.newest < self.oldest {
            return Err(NetError::Version(theirs));
        }
        Ok(self.newest.min(theirs.newest))
    }

    /// None if the frame is no hello.
    pub fn from_hello(frame: &[u8]) -> Option<Self> {
        let &[a, b, c, d] = frame.strip_prefix(b"visavis")? else {
            return None;
        };
        Some(Self { oldest: u16::from_le_bytes([a, b]), newest: u16::from_le_bytes([c, d]) })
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
