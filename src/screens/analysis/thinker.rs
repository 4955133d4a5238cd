//! Runs the search that the analysis board wants, on a thread of its own.

use std::sync::mpsc::{self, Receiver};

use visavis_analysis::{Search, SearchNews, Study};
use visavis_bots::Limit;

use crate::pace::Waker;

/// It stops when it is dropped.
pub struct Thinker {
    pub search: Search,
    pub news: Receiver<SearchNews>,
    limit: Limit,
}

impl Thinker {
    pub fn start(search: Search, study: Study, waker: Waker) -> Self {
        let (sender, news) = mpsc::channel();
        let limit = Limit::none();
        let thinker = Self { search: search.clone(), news, limit: limit.clone() };
        std::thread::spawn(move || {
            search.run(&study, &limit, usize::MAX, rand::random(), |news| {
                let _ = sender.send(news);
                waker();
            });
        });
        thinker
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.limit.stop();
    }
}
