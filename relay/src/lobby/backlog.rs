//! The last lines of the lobby's chat, for those who arrive or come back from a game.

use std::collections::VecDeque;

use visavis_table::{ChatText, Name};

use crate::people::Who;

const KEPT_LINES: usize = 40;

/// The oldest first.
#[derive(Default)]
pub(super) struct Backlog(VecDeque<(Who, ChatText)>);

impl Backlog {
    pub(super) fn keep(&mut self, who: Who, text: ChatText) {
        if self.0.len() == KEPT_LINES {
            self.0.pop_front();
        }
        self.0.push_back((who, text));
    }

    /// At most so many.
    pub(super) fn last(&self, count: usize) -> impl Iterator<Item = &(Who, ChatText)> {
        self.0.range(self.0.len().saturating_sub(count)..)
    }

    pub(super) fn last_speaker_called(&self, name: &Name) -> Option<&Who> {
        let name = name.folded();
        self.0.iter().map(|(who, _)| who).rfind(|who| who.name.folded() == name)
    }
}

#[cfg(test)]
mod tests {
    use visavis_table::PublicKey;

    use super::*;

    fn say(backlog: &mut Backlog, name: &str, key: u8, text: &str) {
        backlog.keep(Who::guest(name, PublicKey([key; 32])), text.parse().unwrap());
    }

    fn texts(backlog: &Backlog, count: usize) -> Vec<String> {
        backlog.last(count).map(|(_, text)| text.to_string()).collect()
    }

    #[test]
    fn keeps_the_last_forty_lines_whole_and_in_order() {
        let mut backlog = Backlog::default();
        let longest = "棋".repeat(ChatText::LIMIT);
        say(&mut backlog, "Ann", 1, &longest);
        assert_eq!(texts(&backlog, 100), [longest]);

        let lines: Vec<String> = (0..50).map(|line| line.to_string()).collect();
        for line in &lines {
            say(&mut backlog, "Ann", 1, line);
        }
        assert_eq!(texts(&backlog, 100), lines[10..]);
        assert_eq!(texts(&backlog, 2), ["48", "49"]);
        assert!(texts(&backlog, 0).is_empty());
    }

    #[test]
    fn a_name_stands_for_whoever_spoke_under_it_last() {
        let mut backlog = Backlog::default();
        for (name, key) in [("Ann", 1), ("ann", 2), ("Bob", 3)] {
            say(&mut backlog, name, key, "hi");
        }
        let key_of = |name: &str| backlog.last_speaker_called(&name.parse().unwrap()).map(|who| who.key);
        assert_eq!([key_of("ANN"), key_of("Cy")], [Some(PublicKey([2; 32])), None]);
    }
}
