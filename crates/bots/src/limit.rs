//! How well and for how long to think.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use web_time::Instant;

/// From 1, whom a child can beat, to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    pub const ALL: [Self; 5] = [Self(1), Self(2), Self(3), Self(4), Self(5)];
    pub const BEST: Self = Self(5);

    pub fn new(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.0 == number)
    }

    pub fn number(self) -> u8 {
        self.0
    }
}

/// Clones share their stop signal.
#[derive(Clone, Debug)]
pub struct Limit {
    deadline: Option<Instant>,
    nodes: Option<u64>,
    threads: usize,
    stopped: Arc<AtomicBool>,
}

impl Limit {
    /// On one thread, until it is stopped.
    pub fn none() -> Self {
        Self { deadline: None, nodes: None, threads: 1, stopped: Arc::default() }
    }

    /// The same, ending no later than this long from now.
    #[must_use]
    pub fn within(&self, time: Duration) -> Self {
        Self { deadline: self.deadline.into_iter().chain(Instant::now().checked_add(time)).min(), ..self.clone() }
    }

    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// The same, on one thread and for about this many positions. Such a search ends alike on every computer.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_reached(&self) -> bool {
        self.stopped.load(Ordering::Relaxed) || self.time_left() == Some(Duration::ZERO)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// One of so many equal parts of the nodes, and of the time that is left.
    pub(crate) fn share(&self, parts: usize) -> Self {
        let parts = parts.max(1) as u32;
        let timed = self.time_left().map_or(self.clone(), |time| self.within(time / parts));
        Self { nodes: self.nodes.map(|nodes| nodes / u64::from(parts)), ..timed }
    }

    pub(crate) fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    pub(crate) fn threads(&self) -> usize {
        if self.nodes.is_some() { 1 } else { self.threads }
    }
}
