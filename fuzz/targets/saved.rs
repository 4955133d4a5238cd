//! A saved match, and its private file.

#![no_main]

use libfuzzer_sys::fuzz_target;
use visavis_session::{Holder, MatchView, Record, SideFile};
use visavis_table::decode;

fuzz_target!(|bytes: &[u8]| {
    if let Ok(record) = Record::parse(bytes) {
        assert!(record.length <= bytes.len());
        visavis_console::draw_position(MatchView::new(&record.table, Holder::Spectator, None).game(), None);
    }
    let _ = decode::<SideFile>(bytes);
});
