//! Measuring how long the relay's work has to wait.

use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use visavis_net::Endpoint;

use super::crowd::{CrowdGauge, Traffic};

/// Work waits in two places: among the runtime's tasks, and as packets that have not been read.
pub(super) struct DelayGauge {
    endpoint: Endpoint,
    /// A task that does nothing but say how long it has waited, and when it was queued.
    probe: Option<(oneshot::Receiver<Duration>, Instant)>,
    crowd: CrowdGauge,
    counted_at: Instant,
}

impl DelayGauge {
    pub(super) fn new(endpoint: Endpoint) -> Self {
        Self { endpoint, probe: None, crowd: CrowdGauge::default(), counted_at: Instant::now() }
    }

    pub(super) fn read(&mut self) -> Duration {
        self.task_delay().max(self.endpoint.backlog())
    }

    /// Takes how many messages admitted links have brought since the last call.
    pub(super) fn is_due_to_crowd(&mut self, messages: u32) -> bool {
        let elapsed = std::mem::replace(&mut self.counted_at, Instant::now()).elapsed();
        self.crowd.note(Traffic { messages, datagrams: self.endpoint.intake().take() }, elapsed);
        self.crowd.is_crowded()
    }

    fn task_delay(&mut self) -> Duration {
        let delay = match self.probe.as_mut().map(|(answer, queued)| answer.try_recv().map_err(|_| *queued)) {
            Some(Err(queued)) => return queued.elapsed(),
            Some(Ok(delay)) => delay,
            None => Duration::ZERO,
        };
        let (sender, answer) = oneshot::channel();
        let queued = Instant::now();
        tokio::spawn(async move { sender.send(queued.elapsed()) });
        self.probe = Some((answer, queued));
        delay
    }
}
