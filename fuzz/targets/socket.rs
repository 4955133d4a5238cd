//! What a stranger can send into a WebSocket: at each step of the handshake, and sealed after it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use visavis_protocol::Handshake;
use visavis_table::{Identity, PublicKey};

fuzz_target!(|input: (u8, &[u8])| {
    let (honest_steps, bytes) = (usize::from(input.0 % 4), input.1);
    assert_eq!(PublicKey::of_voucher(bytes, &[0; 32]), None);
    let mut ends = [
        Handshake::dial(&Identity::from_secret([1; 32]), None, [2; 32]).unwrap(),
        Handshake::answer(&Identity::from_secret([3; 32]), [4; 32]).unwrap(),
    ];
    for (step, from) in [0, 1, 0].into_iter().enumerate() {
        let honest = ends[from].poll_message().unwrap();
        if step == honest_steps {
            // Only the first message proves nothing.
            assert!(ends[1 - from].handle_message(bytes).is_err() || step == 0 || bytes == honest);
            let _ = ends[1 - from].poll_message();
            return;
        }
        ends[1 - from].handle_message(&honest).unwrap();
    }
    let [dialer, host] = ends.map(|end| end.finish().unwrap());
    assert!(host.open(&mut 0, bytes).is_err());
    if let Ok(payload) = host.open(&mut 0, &dialer.close(&mut 0, bytes).unwrap()) {
        assert_eq!(payload, bytes[4..]);
    }
});
