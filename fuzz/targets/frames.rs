//! What a peer can put in a frame.

#![no_main]

use libfuzzer_sys::fuzz_target;
use visavis_net::{Answer, Message, Request};
use visavis_table::{decode, encode};

fuzz_target!(|payload: &[u8]| {
    if let Some(message) = decode::<Message>(payload) {
        assert_eq!(decode(&encode(&message)), Some(message));
    }
    let _ = (decode::<Request>(payload), decode::<Answer>(payload));
});
