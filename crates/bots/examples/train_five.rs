//! Trains the Gomoku and Renju evaluation by self-play, and replaces src/five/weights.bin:
//!
//!     cargo run --release -p visavis-bots --example train_five

use std::{fs, io, time::Instant};

fn main() -> io::Result<()> {
    let start = Instant::now();
    let weights = visavis_bots::train_five(|games, error, foreseen| {
        let seconds = start.elapsed().as_secs();
        println!("{games:>6} games, {seconds:>3} s: chances off by {error:.3}, {foreseen:.3} of the moves foreseen");
    });
    fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/five/weights.bin"), weights)
}
