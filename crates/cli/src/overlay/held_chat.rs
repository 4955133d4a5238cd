//! The chat on its way to the stream. A stranger's line waits, so that the streamer can strike it first.

use visavis_session::{ChatLine, Speaker};
use visavis_table::{Millis, Name, Timestamp};

const HOLD: Millis = 5000;

/// Held and shown together.
const KEPT: usize = 100;

/// Where a line stands that has not been struck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Airing {
    Held,
    Shown,
}

/// Each line with the time from which it is shown, in that order.
#[derive(Default)]
pub(super) struct HeldChat(Vec<(Timestamp, ChatLine)>);

impl HeldChat {
    pub(super) fn add(&mut self, line: ChatLine, is_strangers: bool, now: Timestamp) {
        let due = if is_strangers { now + HOLD } else { now };
        self.0.insert(self.0.partition_point(|(other, _)| *other <= due), (due, line));
        self.0.drain(..self.0.len().saturating_sub(KEPT));
    }

    /// The newest, up to that many.
    pub(super) fn shown(&self, most: usize, now: Timestamp) -> impl Iterator<Item = &ChatLine> {
        let count = self.0.partition_point(|(due, _)| *due <= now);
        self.0[count.saturating_sub(most)..count].iter().map(|(_, line)| line)
    }

    pub(super) fn next_line_in(&self, now: Timestamp) -> Option<Millis> {
        self.0.iter().find(|(due, _)| *due > now).map(|(due, _)| due.since(now) + 2)
    }

    pub(super) fn airing(&self, line: &ChatLine, now: Timestamp) -> Option<Airing> {
        let (due, _) = self.0.iter().rfind(|(_, kept)| kept == line)?;
        Some(if *due > now { Airing::Held } else { Airing::Shown })
    }

    /// Strikes its repetitions too. Like the others, it tells how many lines have gone.
    pub(super) fn strike(&mut self, line: &ChatLine) -> usize {
        self.strike_all(|_, kept| kept == line)
    }

    pub(super) fn strike_author(&mut self, name: &Name) -> usize {
        self.strike_all(|_, line| line.name == *name)
    }

    /// For a typed name, whose case matters only if somebody has exactly that name.
    pub(super) fn strike_named(&mut self, name: &Name) -> usize {
        match self.strike_author(name) {
            0 => self.strike_all(|_, line| line.name.folded() == name.folded()),
            count => count,
        }
    }

    /// All that are held or, if it is too late for that, the newest.
    pub(super) fn strike_latest(&mut self, now: Timestamp) -> usize {
        match self.0.iter().rfind(|(_, line)| line.speaker != Speaker::Me).cloned() {
            Some((due, line)) if due <= now => self.strike(&line),
            _ => self.strike_all(|due, _| due > now),
        }
    }

    /// The streamer's own lines stay, whoever has taken their name.
    fn strike_all(&mut self, is_struck: impl Fn(Timestamp, &ChatLine) -> bool) -> usize {
        self.0.extract_if(.., |(due, line)| line.speaker != Speaker::Me && is_struck(*due, line)).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chat() -> HeldChat {
        let mut chat = HeldChat::default();
        for (speaker, name, text, at) in [
            (Speaker::Spectator, "Ada", "one", 0),
            (Speaker::Me, "Ada", "two", 1000),
            (Speaker::Spectator, "Sam", "three", 2000),
            (Speaker::Spectator, "Ada", "four", 3000),
        ] {
            let line = ChatLine { speaker, name: name.parse().unwrap(), text: text.parse().unwrap() };
            chat.add(line, speaker != Speaker::Me, Timestamp(at));
        }
        chat
    }

    fn shown(chat: &HeldChat, at: u64) -> Vec<&str> {
        chat.shown(9, Timestamp(at)).map(|line| line.text.as_str()).collect()
    }

    #[test]
    fn a_strangers_line_waits_and_then_comes_last() {
        assert_eq!(shown(&chat(), 4999), ["two"]);
        assert_eq!(chat().next_line_in(Timestamp(4000)), Some(1002));
        assert_eq!(shown(&chat(), 5000), ["two", "one"]);
        assert_eq!(chat().next_line_in(Timestamp(8000)), None);
    }

    #[test]
    fn striking_takes_what_is_held_and_then_the_newest() {
        let mut chat = chat();
        assert_eq!(chat.strike_latest(Timestamp(6000)), 2);
        assert_eq!(shown(&chat, 9000), ["two", "one"]);
        assert_eq!([(); 2].map(|()| chat.strike_latest(Timestamp(6000))), [1, 0]);
        assert_eq!(shown(&chat, 9000), ["two"]);
    }

    #[test]
    fn a_namesakes_lines_go_and_the_streamers_stay() {
        let mut chat = chat();
        assert_eq!(chat.strike_author(&"sam".parse().unwrap()), 0);
        assert_eq!(chat.strike_named(&"ada".parse().unwrap()), 2);
        assert_eq!(shown(&chat, 9000), ["two", "three"]);
    }
}
