//! The last lines of the lobby's chat, for those who arrive or come back from a game.

use std::collections::VecDeque;

use visavis_protocol::{LobbyLine, Stamp};
use visavis_table::Name;

use crate::{mail::AuthoredLine, people::Who};

const KEPT_LINES: usize = 40;

impl From<&AuthoredLine> for LobbyLine {
    fn from(line: &AuthoredLine) -> Self {
        Self { stamp: line.stamp, from: line.author.name.clone(), text: line.text.clone() }
    }
}

/// The oldest first.
#[derive(Default)]
pub(super) struct Backlog(VecDeque<AuthoredLine>);

impl Backlog {
    pub(super) fn keep(&mut self, line: AuthoredLine) {
        if self.0.len() == KEPT_LINES {
            self.0.pop_front();
        }
        self.0.push_back(line);
    }

    pub(super) fn after(&self, stamp: Stamp) -> impl Iterator<Item = &AuthoredLine> {
        self.0.range(self.0.partition_point(|line| line.stamp <= stamp)..)
    }

    pub(super) fn get(&self, stamp: Stamp) -> Option<&AuthoredLine> {
        self.0.iter().find(|line| line.stamp == stamp)
    }

    pub(super) fn remove(&mut self, is_meant: impl Fn(&AuthoredLine) -> bool) -> VecDeque<AuthoredLine> {
        let (removed, kept) = self.0.drain(..).partition(is_meant);
        self.0 = kept;
        removed
    }

    pub(super) fn last_speaker_called(&self, name: &Name) -> Option<&Who> {
        let name = name.folded();
        self.0.iter().map(|line| &line.author).rfind(|who| who.name.folded() == name)
    }
}

#[cfg(test)]
mod tests {
    use visavis_table::{PublicKey, Timestamp};

    use super::*;

    fn newest(backlog: &Backlog) -> Stamp {
        backlog.0.back().map_or(Timestamp(0), |line| line.stamp)
    }

    fn say(backlog: &mut Backlog, name: &str, key: u8, text: &str) {
        let author = Who::guest(name, PublicKey([key; 32]));
        backlog.keep(AuthoredLine { stamp: newest(backlog) + 1, author, text: text.parse().unwrap() });
    }

    fn texts(backlog: &Backlog, count: u32) -> Vec<String> {
        backlog.after(newest(backlog) - count).map(|line| line.text.to_string()).collect()
    }

    #[test]
    fn keeps_the_last_forty_lines_whole_and_in_order() {
        let mut backlog = Backlog::default();
        let longest = "棋".repeat(visavis_table::ChatText::LIMIT);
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
