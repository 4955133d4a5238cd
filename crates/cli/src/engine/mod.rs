//! `visavis engine`: our computer opponent on standard input and output, for other programs to play.

pub(crate) mod gomocup;
mod gtp;

use std::{io, time::Duration};

use rand::{SeedableRng, rngs::StdRng};
use visavis_bots::{Level, Limit};
use visavis_console::read_lines;
use visavis_rules::{Game, Move};

/// When the manager names no time.
const USUAL_TIME: Duration = Duration::from_secs(1);

/// Left over for the answer to arrive.
const MARGIN: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Protocol {
    /// Gomoku and Renju
    Gomocup,
    /// Reversi
    Gtp,
}

struct Bot {
    level: Level,
    rng: StdRng,
}

impl Bot {
    fn choose(&mut self, game: &Game, allowed: Duration) -> Option<Move> {
        let time = allowed.mul_f32(0.9).saturating_sub(MARGIN).max(Duration::from_millis(5));
        visavis_bots::choose(game, self.level, &Limit::none().within(time), &mut self.rng)
    }
}

pub(crate) fn serve(protocol: Protocol, level: Level) {
    let lines = read_lines(io::stdin().lock())
        .map(|line| line.text.replace(char::is_control, " ").trim().to_lowercase())
        .filter(|line| !line.is_empty());
    let bot = Bot { level, rng: StdRng::from_seed(rand::random()) };
    match protocol {
        Protocol::Gomocup => gomocup::serve(lines, bot),
        Protocol::Gtp => gtp::serve(lines, bot),
    }
}
