//! Trains the Reversi evaluation by self-play, and replaces src/reversi/weights.bin:
//!
//!     cargo run --release -p visavis-bots --example train_reversi

use std::{fs, io, time::Instant};

fn main() -> io::Result<()> {
    let start = Instant::now();
    let weights = visavis_bots::train_reversi(|games, error| {
        println!("{games:>7} games, {:>3} s: off by {error:.2} discs", start.elapsed().as_secs());
    });
    fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/reversi/weights.bin"), weights)
}
