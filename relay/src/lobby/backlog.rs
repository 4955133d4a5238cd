//! The last lines of the lobby's chat, for those who arrive or come back from a game.

use std::collections::VecDeque;

use visavis_table::{ChatText, Name, decode, encode};

use crate::directory::Who;

const KEPT_LINES: usize = 40;
const USUAL_BYTES: usize = 200;

/// Lines are encoded into buffers that are allocated together and reused, the oldest first.
/// As strings scattered among a crowd's buffers, each name and text would pin a page of the heap.
pub(super) struct Backlog(VecDeque<Vec<u8>>);

impl Default for Backlog {
    fn default() -> Self {
        Self(std::iter::repeat_with(|| Vec::with_capacity(USUAL_BYTES)).take(KEPT_LINES).collect())
    }
}

impl Backlog {
    pub(super) fn keep(&mut self, who: &Who, text: &ChatText) {
        let mut buffer = self.0.pop_front().unwrap_or_default();
        buffer.clone_from(&encode(&(who, text)));
        self.0.push_back(buffer);
    }

    /// At most so many. A buffer that has not been used yet decodes to nothing.
    pub(super) fn last(&self, count: usize) -> impl DoubleEndedIterator<Item = (Who, ChatText)> {
        self.0.range(KEPT_LINES.saturating_sub(count)..).filter_map(|buffer| decode(buffer))
    }

    pub(super) fn last_speaker_called(&self, name: &Name) -> Option<Who> {
        let name = name.folded();
        self.last(KEPT_LINES).map(|(who, _)| who).rfind(|who| who.name.folded() == name)
    }
}

#[cfg(test)]
mod tests {
    use std::net::SocketAddr;

    use visavis_table::PublicKey;

    use super::*;

    fn say(backlog: &mut Backlog, name: &str, key: u8, text: &str) {
        let origin = SocketAddr::from(([127, 0, 0, 1], 1)).into();
        let who = Who { name: name.parse().unwrap(), key: PublicKey([key; 32]), origin, account: None };
        backlog.keep(&who, &text.parse().unwrap());
    }

    fn texts(backlog: &Backlog, count: usize) -> Vec<String> {
        backlog.last(count).map(|(_, text)| text.to_string()).collect()
    }

    #[test]
    fn keeps_the_last_forty_lines_whole_and_in_order() {
        let (mut backlog, longest) = (Backlog::default(), "棋".repeat(ChatText::LIMIT));
        say(&mut backlog, "Ann", 1, &longest);
        assert_eq!(texts(&backlog, 100), [longest]);

        let lines: Vec<String> = (0..50).map(|line| line.to_string()).collect();
        lines.iter().for_each(|line| say(&mut backlog, "Ann", 1, line));
        assert_eq!(texts(&backlog, 100), lines[10..]);
        assert_eq!(texts(&backlog, 2), ["48", "49"]);
        assert!(texts(&backlog, 0).is_empty());
    }

    #[test]
    fn a_name_stands_for_whoever_spoke_under_it_last() {
        let mut backlog = Backlog::default();
        [("Ann", 1), ("ann", 2), ("Bob", 3)].into_iter().for_each(|(name, key)| say(&mut backlog, name, key, "hi"));
        let key_of = |name: &str| backlog.last_speaker_called(&name.parse().unwrap()).map(|who| who.key);
        assert_eq!([key_of("ANN"), key_of("Cy")], [Some(PublicKey([2; 32])), None]);
    }
}
