//! How long a round of the largest Swiss takes to pair, for docs/performance.md. Run it with scripts/bench.

use std::{
    process::ExitCode,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use visavis_protocol::{Basis, BoardResult, BoardScore, System, TournamentNumber, TournamentTerms};
use visavis_relay::{Entrant, Tournament, WallTime};
use visavis_rules::Variant;
use visavis_table::{Name, PublicKey, Setup};

const LIMIT: Duration = Duration::from_secs(1);

fn main() -> ExitCode {
    let name = |number: u16| format!("P{number}").parse::<Name>().unwrap();
    let terms = TournamentTerms::new(System::Swiss, Setup::new(Variant::Reversi));
    let mut tournament = Tournament::new(TournamentNumber(1), terms, name(0), WallTime::default());
    let entrant = |number| Entrant {
        name: name(number),
        key: PublicKey([0; 32]),
        is_account: true,
        rating: None,
        has_withdrawn: false,
        has_missed: false,
    };
    tournament.players = (0..System::Swiss.most_players()).map(entrant).collect();
    tournament.begin(WallTime::default());
    let mut rng = StdRng::seed_from_u64(1);
    let (mut gathering, mut pairing) = (Duration::ZERO, Duration::ZERO);
    for _ in 0..TournamentTerms::MOST_ROUNDS {
        let start = Instant::now();
        let field = tournament.field(|_| true);
        gathering = gathering.max(start.elapsed());
        let mut round = field.pair().unwrap();
        pairing = pairing.max(start.elapsed());
        for board in &mut round.boards {
            board.result = Some(BoardResult { score: BoardScore::ALL[rng.random_range(0..3)], basis: Basis::Played });
        }
        tournament.rounds.push(round);
    }
    println!(
        "Pairing 500 players, the slowest of 20 rounds: {pairing:.0?} (limit {LIMIT:?}), of which on the moves' thread: {gathering:.1?}"
    );
    if pairing < LIMIT { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
