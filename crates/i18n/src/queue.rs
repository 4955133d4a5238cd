//! A line of viewers.

use visavis_protocol::Tally;
use visavis_session::Queued;
use visavis_table::Timestamp;

use crate::Words;

impl Words {
    /// A heading, and a hint.
    pub fn queued(self, queued: Queued, now: Timestamp) -> (String, Option<String>) {
        match queued {
            Queued::Waiting(place) => (t!(self, "queued-place", place = place), Some(t!(self, "queued-hint"))),
            Queued::Called(until) => (
                t!(self, "queued-called"),
                Some(t!(self, "queued-called-hint", seconds = until.since(now).div_ceil(1000))),
            ),
            Queued::Coming => (t!(self, "waiting-to-begin"), None),
            Queued::PassedOver => (t!(self, "queued-passed"), Some(t!(self, "queued-passed-hint"))),
            Queued::Paused => (t!(self, "queued-paused"), Some(t!(self, "queued-paused-hint"))),
            Queued::Elsewhere => (t!(self, "queued-elsewhere"), None),
            Queued::Ended => (t!(self, "queued-ended"), Some(t!(self, "denied-line-ended"))),
        }
    }

    /// The host's, against all viewers.
    pub fn queue_score(self, Tally { won, drawn, lost }: Tally) -> String {
        t!(self, "queue-score", won = won, drawn = drawn, lost = lost)
    }
}
