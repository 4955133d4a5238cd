//! Frames: a four-byte length, and then the payload.

use crate::NetError;

/// The longest payload.
pub const MAX_FRAME: u32 = 16 * 1024;

/// Puts the length in front of a payload.
pub fn frame(payload: &[u8]) -> Vec<u8> {
    [&(payload.len() as u32).to_le_bytes(), payload].concat()
}

/// How many bytes follow a frame's first four, if that is within the limit.
pub fn payload_length(prefix: [u8; 4]) -> Result<usize, NetError> {
    let length = u32::from_le_bytes(prefix);
    if length > MAX_FRAME {
        return Err(NetError::Oversized(length));
    }
    Ok(length as usize)
}
