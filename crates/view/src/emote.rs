//! Phrases and emotes that are sent with one tap, and show on their sender's card.
//!
//! Each travels as an ordinary line of chat, in English. So terminals and saved chats need to know nothing of them.

use serde::{Deserialize, Serialize};
use visavis_i18n::Words;
use visavis_session::{Event, MatchView, Speaker};
use visavis_table::{ChatText, Millis, Seat, Timestamp};

/// How long one stays on a card.
const EMOTE_TIME: Millis = 4000;

/// Each one's id and line. A phrase's id is also its message. Saved chats hold the lines, so those never change.
const PHRASES: [(&str, &str); 4] = [
    ("phrase-good-luck", "Good luck!"),
    ("phrase-well-played", "Well played!"),
    ("phrase-thanks", "Thanks!"),
    ("phrase-oops", "Oops!"),
];
const EMOJI: [(&str, &str); 4] = [("emote-yes", "👍"), ("emote-laugh", "😄"), ("emote-wow", "😮"), ("emote-cry", "😢")];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Emote(u8);

impl Emote {
    /// The phrases first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..(PHRASES.len() + EMOJI.len()) as u8).map(Self)
    }

    /// The one that this line is.
    pub fn of(text: &ChatText) -> Option<Self> {
        Self::all().find(|emote| emote.entry().1 == text.as_str())
    }

    /// A line of chat for its reader: a phrase in their language, and anything else as it was written.
    pub fn read(text: &ChatText, words: Words) -> String {
        Self::of(text).map_or_else(|| text.to_string(), |emote| emote.text(words))
    }

    fn entry(self) -> (&'static str, &'static str) {
        let index = usize::from(self.0);
        PHRASES.get(index).copied().unwrap_or(EMOJI[index % EMOJI.len()])
    }

    pub fn id(self) -> &'static str {
        self.entry().0
    }

    pub fn is_emoji(self) -> bool {
        usize::from(self.0) >= PHRASES.len()
    }

    pub fn text(self, words: Words) -> String {
        if self.is_emoji() { self.entry().1.to_owned() } else { words.get(self.id()) }
    }

    /// What is sent.
    pub fn line(self) -> Option<ChatText> {
        self.entry().1.parse().ok()
    }
}

/// The last emote of either player, and until when it shows. A spectator has no card.
#[derive(Clone, Copy, Debug, Default)]
pub struct Emotes {
    mine: Option<(Emote, Timestamp)>,
    theirs: Option<(Emote, Timestamp)>,
}

impl Emotes {
    pub fn hear(&mut self, event: &Event, now: Timestamp) {
        match event {
            Event::BoardVisit(_) => *self = Self::default(),
            Event::Chat(line) => match (line.speaker, Emote::of(&line.text)) {
                (Speaker::Me, Some(emote)) => self.mine = Some((emote, now + EMOTE_TIME)),
                (Speaker::Opponent, Some(emote)) => self.theirs = Some((emote, now + EMOTE_TIME)),
                _ => {}
            },
            _ => {}
        }
    }

    /// What is left for somebody who may have muted the chat.
    pub fn muted(self, is_muted: bool) -> Self {
        if is_muted { Self { theirs: None, ..self } } else { self }
    }

    pub fn on_card(self, view: &MatchView, seat: Seat, now: Timestamp) -> Option<Emote> {
        let (emote, until) = if view.holder.seat()? == seat { self.mine? } else { self.theirs? };
        (now < until).then_some(emote)
    }

    /// When the next one goes away.
    pub fn next_change(self, now: Timestamp) -> Option<Timestamp> {
        [self.mine, self.theirs].into_iter().flatten().map(|(_, until)| until).filter(|until| now < *until).min()
    }
}

#[test]
fn a_phrase_is_sent_in_english_and_read_in_the_readers_language() {
    let [english, german] = ["en", "de"].map(|tag| Words::for_languages([tag]));
    for emote in Emote::all() {
        let line = emote.line().unwrap();
        assert_eq!((Emote::of(&line), Emote::read(&line, english)), (Some(emote), line.to_string()));
    }
    let read = |text: &str| Emote::read(&text.parse().unwrap(), german);
    assert_eq!(["Good luck!", "Good luck! Not.", "👍"].map(read), ["Viel Glück!", "Good luck! Not.", "👍"]);
    assert!(Emote(u8::MAX).line().is_some());
}

#[test]
fn only_a_players_emote_shows_and_muting_leaves_ones_own() {
    let now = Timestamp(1000);
    let after = |speaker, text: &str| {
        let mut emotes = Emotes::default();
        let line = visavis_session::ChatLine { speaker, name: "Ada".parse().unwrap(), text: text.parse().unwrap() };
        emotes.hear(&Event::Chat(line), now);
        emotes
    };
    let end = now + EMOTE_TIME;
    assert_eq!(after(Speaker::Opponent, "Oops!").next_change(now), Some(end));
    assert_eq!(after(Speaker::Opponent, "Oops!").next_change(end), None);
    assert_eq!(after(Speaker::Opponent, "Oops!").muted(true).next_change(now), None);
    assert_eq!(after(Speaker::Me, "Oops!").muted(true).next_change(now), Some(end));
    assert_eq!(after(Speaker::Opponent, "hello").next_change(now), None);
    assert_eq!(after(Speaker::Spectator, "Oops!").next_change(now), None);
}
