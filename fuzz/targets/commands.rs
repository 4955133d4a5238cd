//! Typed lines, in a game and in a lobby, among whatever the relay says.

#![no_main]

use std::sync::{Arc, LazyLock};

use libfuzzer_sys::fuzz_target;
use visavis_console::{Access, Console, decode_text};
use visavis_rules::{Kind, Options, Variant};
use visavis_session::{Change, Event, Holder, MatchView};
use visavis_table::{Identity, Player, Proposal, Series, Setup, Table, Terms, Timestamp, decode};

const NOW: Timestamp = Timestamp(1_000_000);

static GAMES: LazyLock<Vec<Arc<MatchView>>> = LazyLock::new(|| {
    let key = Identity::from_secret([1; 32]);
    let begin = |kind: &Kind| {
        let players =
            [Player::new(&key, "Ada".parse().ok()?, [0; 16]), Player::new(&key, "Mei".parse().ok()?, [1; 16])];
        let terms =
            Terms::new(Setup::new(Variant::new(*kind, Options::default()).ok()?), players.into(), Series::default());
        let table = Table::new(Proposal::new(&terms, &key).countersign(&key), NOW).ok()?;
        Some(Arc::new(MatchView::new(&table, Holder::Local, None)))
    };
    Kind::ALL.iter().map(|kind| begin(kind).expect("a match of each game")).collect()
});

fuzz_target!(|bytes: &[u8]| {
    let mut console = Console::new(if bytes.len().is_multiple_of(2) { Access::Own } else { Access::Telnet });
    for line in bytes.split(|byte| *byte == b'\n') {
        let event = match line {
            [0, game] => Some(Event::Match(Change::Started, GAMES[usize::from(*game) % GAMES.len()].clone())),
            [1, news @ ..] => decode(news).map(Event::Lobby),
            _ => None,
        };
        let shown = match event {
            Some(event) => console.hear(&event, NOW),
            None => console.read(&decode_text(line), NOW).err().map(|error| error.to_string()),
        };
        assert!(!shown.is_some_and(|shown| shown.contains('\x1b')), "an escape reaches the terminal");
    }
});
