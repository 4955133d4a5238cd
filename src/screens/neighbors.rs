//! What is on this network, for the screens that list it.

use std::sync::mpsc::{self, Receiver};

use visavis_client::Bind;
use visavis_net::{Lookout, Neighbor};

use crate::pace::Waker;

pub struct Neighbors {
    bind: Bind,
    waker: Waker,
    /// Only while its screen is in front.
    search: Option<(Option<Lookout>, Receiver<Vec<Neighbor>>)>,
    found: Vec<Neighbor>,
}

impl Neighbors {
    pub fn new(bind: Bind, waker: Waker) -> Self {
        Self { bind, waker, search: None, found: Vec::new() }
    }

    /// Begins to look, if it has not. None where the network cannot be searched.
    pub fn look(&mut self) -> Option<&[Neighbor]> {
        let (lookout, lists) = self.search.get_or_insert_with(|| {
            let ((sender, lists), waker) = (mpsc::channel(), self.waker.clone());
            let sink = move |found| {
                let _ = sender.send(found);
                waker();
            };
            (Lookout::start(self.bind.ip, sink), lists)
        });
        lookout.as_ref()?;
        if let Some(found) = lists.try_iter().last() {
            self.found = found;
        }
        Some(&self.found)
    }

    pub fn stop(&mut self) {
        self.search = None;
        self.found.clear();
    }
}
