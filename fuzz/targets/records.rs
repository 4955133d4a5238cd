//! Other programs' files. The seeds decide the format. What can be read must survive being saved.

#![no_main]

use libfuzzer_sys::fuzz_target;
use visavis_records::{Format, Hints, read_file, read_text, write};

fuzz_target!(|bytes: &[u8]| {
    let path = std::env::temp_dir().join(format!("visavis-fuzz-{}", std::process::id()));
    std::fs::write(&path, bytes).expect("a temporary file");
    let read = read_file(&path, &Hints::default());
    std::fs::remove_file(&path).expect("a temporary file");
    for record in read.into_iter().flatten().flatten().take(2) {
        for text in Format::ALL.into_iter().filter_map(|format| write(std::slice::from_ref(&record), format).ok()) {
            let again = read_text(&text, &Hints::default()).expect("our own file").remove(0).expect("our own game");
            assert_eq!(again.game().board(), record.game().board(), "{text}");
        }
    }
});
