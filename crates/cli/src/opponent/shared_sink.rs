//! Where events go, from the client's thread and from the one that counts a chat's votes.

use std::sync::{Arc, Mutex, PoisonError};

use visavis_bots::Limit;
use visavis_session::Event;

/// Nothing follows [`Event::Closed`].
#[derive(Clone)]
pub(super) struct SharedSink(Arc<Mutex<Option<Box<dyn FnMut(Event) + Send>>>>);

impl SharedSink {
    pub(super) fn new(sink: impl FnMut(Event) + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Some(Box::new(sink)))))
    }

    pub(super) fn send(&self, event: Event) {
        self.send_within(&Limit::none(), event);
    }

    /// A position's limit is stopped before the next position is sent, so no news of the old one comes after that.
    pub(super) fn send_within(&self, limit: &Limit, event: Event) {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_last = matches!(event, Event::Closed(_));
        if let Some(sink) = &mut *slot
            && !limit.is_reached()
        {
            sink(event);
        }
        if is_last {
            *slot = None;
        }
    }
}
