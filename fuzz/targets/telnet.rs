//! The bytes of a telnet client.

#![no_main]

use libfuzzer_sys::fuzz_target;

#[allow(dead_code, reason = "the relay uses the rest")]
#[path = "../../relay/src/telnet/lines.rs"]
mod lines;

fuzz_target!(|bytes: &[u8]| {
    let mut decoder = lines::Decoder::default();
    let typed: Vec<_> = bytes.iter().filter_map(|byte| decoder.take(*byte)).collect();
    for typed in typed.into_iter().chain(decoder.take_rest()) {
        if let lines::Typed::Line(line) = typed {
            assert!(line.chars().count() <= visavis_console::MAX_LINE);
            lines::encode(&line);
        }
    }
});
