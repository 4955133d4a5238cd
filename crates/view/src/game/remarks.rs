//! One line beside the board: why a click did nothing, a hint, or what has gone wrong.

use visavis_i18n::Words;
use visavis_session::{Change, Event};
use visavis_table::{Millis, Timestamp};

/// How long a passing remark stays.
const REMARK_TIME: Millis = 6000;

#[derive(Clone, PartialEq)]
pub struct ShownRemark {
    pub text: String,
    /// None for trouble, which stays until the match moves on.
    pub until: Option<Timestamp>,
    /// Whether it stays when the position changes.
    is_news: bool,
}

#[derive(Default)]
pub struct Remarks(Option<ShownRemark>);

impl Remarks {
    pub fn get(&self) -> Option<&ShownRemark> {
        self.0.as_ref()
    }

    pub fn say(&mut self, text: String, now: Timestamp) {
        self.0 = Some(ShownRemark { text, until: Some(now + REMARK_TIME), is_news: false });
    }

    pub fn warn(&mut self, text: String) {
        self.0 = Some(ShownRemark { text, until: None, is_news: false });
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    /// Trouble stays.
    pub fn clear_passing(&mut self) {
        self.0.take_if(|remark| remark.until.is_some());
    }

    /// Drops a remark whose time is up, and tells whether there was one.
    pub fn expire(&mut self, now: Timestamp) -> bool {
        self.0.take_if(|remark| remark.until.is_some_and(|until| until <= now)).is_some()
    }

    pub fn hear(&mut self, event: &Event, words: Words, now: Timestamp) {
        match (event, words.remark(event)) {
            (Event::Match(Change::Started, _) | Event::BoardVisit(Some(_)), _) => self.clear(),
            (Event::Match(Change::Moved | Change::TakenBack, _), _) => {
                self.0.take_if(|remark| !remark.is_news);
            }
            (Event::Match(Change::Ended, _), _) => {
                self.0.take_if(|remark| !remark.is_news && remark.until.is_some());
            }
            (_, Some(remark)) if remark.is_trouble => self.warn(remark.text),
            (Event::Problem(_), Some(remark)) => self.say(remark.text, now),
            (_, Some(remark)) => {
                self.0 = Some(ShownRemark { text: remark.text, until: Some(now + REMARK_TIME), is_news: true });
            }
            (_, None) => {}
        }
    }
}
