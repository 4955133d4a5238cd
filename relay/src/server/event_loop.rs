//! The event loop: it feeds the [`Hub`] with everything but the links' messages, which go there by themselves.

use std::{pin::pin, sync::Arc, time::Duration};

use tokio::{
    sync::mpsc,
    time::{MissedTickBehavior, interval},
};
use visavis_client::now;
use visavis_net::{Caller, WrongVersion};
use visavis_protocol::NetError;
use visavis_table::{Millis, Timestamp};

use super::{delay::DelayGauge, hub::Hub, storage_threads::StorageThreads};
use crate::{
    mail::Job,
    operator::OrderError,
    pages::{FromPages, PageCommand, Receipt},
    storage::StorageError,
    switchboard::Relay,
    telnet::FromTelnet,
    wall_time::WallTime,
};

/// For how many days a finished private match or a deserted one is kept, unless the operator says otherwise.
const KEEP_PRIVATE: u16 = 30;

/// Everything that the event loop listens to, besides storage and the clock.
pub(super) struct Sources<Stop> {
    pub(super) callers: mpsc::Receiver<Result<Caller, WrongVersion>>,
    pub(super) web_callers: mpsc::Receiver<Result<Caller, WrongVersion>>,
    pub(super) telnet: mpsc::UnboundedReceiver<FromTelnet>,
    pub(super) pages: mpsc::Receiver<FromPages>,
    pub(super) stop: Stop,
}

pub(super) struct EventLoop {
    hub: Arc<Hub>,
    storage: StorageThreads,
    delay: DelayGauge,
    keep_private: Option<u16>,
    is_stopping: bool,
}

impl EventLoop {
    pub(super) fn new(relay: Relay, storage: StorageThreads, delay: DelayGauge, keep_private: Option<u16>) -> Self {
        Self { hub: Hub::new(relay, storage.queue.clone()), storage, delay, keep_private, is_stopping: false }
    }

    pub(super) async fn run(mut self, sources: Sources<impl Future<Output = ()>>) -> Result<(), StorageError> {
        let outcome = self.serve(sources).await;
        self.hub.stop().await;
        self.storage.close();
        outcome
    }

    async fn serve(&mut self, sources: Sources<impl Future<Output = ()>>) -> Result<(), StorageError> {
        let Sources { mut callers, mut web_callers, mut telnet, mut pages, stop } = sources;
        let mut stop = pin!(stop);
        let mut ticks = interval(Duration::from_millis(Relay::TICK.into()));
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut sweeps = interval(Duration::from_secs(60));
        sweeps.set_missed_tick_behavior(MissedTickBehavior::Delay);
        while !self.is_stopping {
            tokio::select! {
                Some(caller) = callers.recv() => self.hear_dialer(caller),
                Some(caller) = web_callers.recv() => self.hear_dialer(caller),
                Some(news) = telnet.recv() => self.hear_telnet(news),
                // Carrying on after a failure would mean announcing what is not saved. The players lose nothing.
                Some(answers) = self.storage.answers.recv() => {
                    let answers = answers?;
                    self.hub.feed(|relay, now| answers.into_iter().for_each(|mail| relay.handle_mail(mail, now)));
                }
                Some(question) = pages.recv() => self.hear_pages(question),
                _ = ticks.tick() => self.tick(),
                _ = sweeps.tick() => self.drop_old_matches(),
                () = &mut stop => self.is_stopping = true,
            }
        }
        Ok(())
    }

    fn tick(&mut self) {
        let delay = self.delay.read();
        self.hub.timings.loop_delay.observe(delay.as_secs_f64());
        let delay = if self.delay.is_due_to_crowd(self.hub.take_message_count()) { delay } else { Duration::ZERO };
        self.hub.feed(|relay, now| {
            relay.handle_delay(delay.as_millis().try_into().unwrap_or(Millis::MAX), now);
            relay.handle_tick(now);
        });
    }

    fn drop_old_matches(&self) {
        let kept = u64::from(self.keep_private.unwrap_or(KEEP_PRIVATE)) * 24 * 60 * 60 * 1000;
        let before = WallTime(Timestamp(now().0.saturating_sub(kept)));
        let inherited_too = self.keep_private.is_some();
        let running = self.hub.feed(|relay, _| relay.running_match_ids());
        self.hub.storage.submit(Job::DropDeserted { before, inherited_too, running });
        self.hub.storage.submit(Job::DropFinished { before, inherited_too });
    }

    fn hear_dialer(&self, caller: Result<Caller, WrongVersion>) {
        match caller {
            Ok(caller) => self.hub.hear_caller(caller),
            Err(WrongVersion { key, versions }) => {
                tracing::info!(error = %NetError::Version(versions), "turned away");
                if !versions.is_newer() {
                    self.hub.feed(|relay, now| relay.handle_outdated(key, now));
                }
            }
        }
    }

    fn hear_telnet(&self, news: FromTelnet) {
        match news {
            FromTelnet::Arrived(address, answer) => {
                let _ = answer.send(self.hub.feed(|relay, now| relay.handle_telnet_opened(address, now)));
            }
            FromTelnet::Departed(address) => self.hub.feed(|relay, _| relay.handle_telnet_closed(address)),
            FromTelnet::Caller(caller) => self.hub.hear_caller(*caller),
        }
    }

    fn hear_pages(&mut self, question: FromPages) {
        match question {
            FromPages::Look(rows, answer) => {
                let _ = answer.send(self.hub.report(rows));
            }
            FromPages::Command(command, answer) => {
                let outcome = self.obey(command);
                let _ = answer.send(outcome.map(|done| Receipt { done, committed: self.hub.storage.committed() }));
            }
        }
    }

    /// Tells what was done.
    fn obey(&mut self, command: PageCommand) -> Result<String, OrderError> {
        let done = match command {
            PageCommand::Ping => return Ok("ok".to_owned()),
            PageCommand::ClearLog => {
                self.hub.log().clear_recent();
                return Ok("cleared the log".to_owned());
            }
            PageCommand::ShutDown => {
                self.is_stopping = true;
                "shut the relay down".to_owned()
            }
            PageCommand::Order(order) => self.hub.feed(|relay, now| relay.handle_order(order, now))?,
        };
        self.hub.log().record_order(&done, now());
        Ok(done)
    }
}
