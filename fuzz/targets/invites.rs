//! Whatever is pasted as a link, an address or a code.

#![no_main]

use libfuzzer_sys::fuzz_target;
use visavis_net::StunServer;
use visavis_protocol::{Invite, RelayAddress, Reply, RoomCode, Site, Target, WebLink};
use visavis_table::decode;

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let _ = (text.parse::<Target>(), text.parse::<Reply>(), text.parse::<RoomCode>(), text.parse::<StunServer>());
    if let Ok(relay) = text.parse::<RelayAddress>() {
        assert_eq!(relay.to_string().parse(), Ok(relay));
    }
    if let Ok(site) = text.parse::<Site>() {
        assert_eq!(site.to_string().parse::<Site>().ok(), Some(site));
    }
    let _ = text.parse::<WebLink>();
    // Mutated text hardly ever has the right checksum.
    let _ = decode::<Invite>(bytes).map(|invite| invite.to_string().parse::<Target>());
});
