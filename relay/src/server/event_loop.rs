//! The one event loop: it feeds the [`Relay`] from real links and the clock, and carries out what that decides.

use std::{collections::HashMap, pin::pin, time::Duration};

use tokio::{
    sync::mpsc,
    task::JoinSet,
    time::{MissedTickBehavior, interval},
};
use visavis_client::{LinkId, now};
use visavis_net::{Caller, Link, LinkSender, Message, NetError};
use visavis_table::Timestamp;

use super::storage_thread::{Answers, StorageThread};
use crate::{
    event_log::EventLog,
    mail::{Call, Job, Mail, Output},
    operator::OrderError,
    pages::{Command, FromPages, Receipt, Report},
    passwords,
    storage::{Storage, StorageError},
    switchboard::Relay,
    telnet::FromTelnet,
};

/// Messages that may wait for the event loop. Past this, their senders are slowed down.
const INBOX: usize = 1024;

/// For how many days a finished private match is kept, unless the operator says otherwise.
const KEEP_PRIVATE: u16 = 30;

type Received = (LinkId, Result<Message, NetError>);

/// Everything that the event loop listens to, besides its links and its helpers.
pub(super) struct Sources<Stop> {
    pub(super) callers: mpsc::Receiver<Result<Caller, NetError>>,
    pub(super) web_callers: mpsc::Receiver<Result<Caller, NetError>>,
    pub(super) telnet: mpsc::UnboundedReceiver<FromTelnet>,
    pub(super) pages: mpsc::Receiver<FromPages>,
    pub(super) stop: Stop,
}

pub(super) struct EventLoop {
    relay: Relay,
    storage: StorageThread,
    stored: Answers,
    log: EventLog,
    /// Of callers who have no answer yet.
    waiting: HashMap<LinkId, Link>,
    links: HashMap<LinkId, LinkSender>,
    closing: JoinSet<()>,
    hashing: JoinSet<Option<Mail>>,
    to_inbox: mpsc::Sender<Received>,
    inbox: mpsc::Receiver<Received>,
    keep_private: Option<u16>,
    is_stopping: bool,
}

impl EventLoop {
    pub(super) fn new(relay: Relay, storage: Storage, keep_private: Option<u16>) -> Self {
        let (storage, stored) = StorageThread::start(storage);
        let (to_inbox, inbox) = mpsc::channel(INBOX);
        Self {
            relay,
            storage,
            stored,
            log: EventLog::default(),
            waiting: HashMap::new(),
            links: HashMap::new(),
            closing: JoinSet::new(),
            hashing: JoinSet::new(),
            to_inbox,
            inbox,
            keep_private,
            is_stopping: false,
        }
    }

    pub(super) async fn run(mut self, sources: Sources<impl Future<Output = ()>>) -> Result<(), StorageError> {
        let outcome = self.serve(sources).await;
        tracing::info!(connections = self.links.len(), "shutting down");
        self.relay.handle_stop(now());
        self.carry_out();
        while self.closing.join_next().await.is_some() {}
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
                Some((link, received)) = self.inbox.recv() => match received {
                    Ok(message) => self.relay.handle_message(link, message, now()),
                    Err(error) => self.relay.handle_lost(link, &error.to_string(), now()),
                },
                Some(caller) = callers.recv() => self.hear_dialer(caller),
                Some(caller) = web_callers.recv() => self.hear_dialer(caller),
                Some(news) = telnet.recv() => self.hear_telnet(news),
                // Carrying on after a failure would mean announcing what is not saved. The players lose nothing.
                Some(answer) = self.stored.recv() => self.relay.handle_mail(answer?, now()),
                Some(Ok(Some(mail))) = self.hashing.join_next() => self.relay.handle_mail(mail, now()),
                Some(question) = pages.recv() => self.hear_pages(question),
                _ = ticks.tick() => {
                    self.relay.handle_tick(now());
                    while self.closing.try_join_next().is_some() {}
                }
                _ = sweeps.tick() => self.drop_finished_matches(),
                () = &mut stop => self.is_stopping = true,
            }
            self.carry_out();
        }
        Ok(())
    }

    fn drop_finished_matches(&self) {
        let kept = u64::from(self.keep_private.unwrap_or(KEEP_PRIVATE)) * 24 * 60 * 60 * 1000;
        let before = Timestamp(now().0.saturating_sub(kept));
        self.storage.submit(Job::DropFinished { before, inherited_too: self.keep_private.is_some() });
    }

    fn hear_dialer(&mut self, caller: Result<Caller, NetError>) {
        match caller {
            Ok(caller) => self.hear_caller(caller),
            Err(error) => tracing::info!(%error, "turned away"),
        }
    }

    fn hear_caller(&mut self, Caller { link, request, password }: Caller) {
        let call = Call::new(link.peer(), link.address(), link.dialect(), request);
        let id = self.relay.handle_call(Call { password, is_telnet: link.is_pipe(), ..call }, now());
        self.waiting.insert(id, link);
    }

    fn hear_telnet(&mut self, news: FromTelnet) {
        match news {
            FromTelnet::Arrived(address, answer) => {
                let _ = answer.send(self.relay.handle_telnet_opened(address, now()));
            }
            FromTelnet::Departed(address) => self.relay.handle_telnet_closed(address),
            FromTelnet::Caller(caller) => self.hear_caller(*caller),
        }
    }

    fn hear_pages(&mut self, question: FromPages) {
        match question {
            FromPages::Look(rows, answer) => {
                let overview = self.relay.overview(rows);
                let _ = answer.send(Report { overview, totals: self.log.totals(), log: self.log.recent(rows) });
            }
            FromPages::Command(command, answer) => {
                let outcome = self.obey(command);
                let _ = answer.send(outcome.map(|done| Receipt { done, committed: self.storage.committed() }));
            }
        }
    }

    /// Tells what was done.
    fn obey(&mut self, command: Command) -> Result<String, OrderError> {
        let done = match command {
            Command::Ping => return Ok("ok".to_owned()),
            Command::ClearLog => {
                self.log.clear_recent();
                return Ok("cleared the log".to_owned());
            }
            Command::ShutDown => {
                self.is_stopping = true;
                "shut the relay down".to_owned()
            }
            Command::Order(order) => {
                let done = self.relay.handle_order(order, now())?;
                // Its changes must reach storage before the receipt asks whether they are committed.
                self.carry_out();
                done
            }
        };
        self.log.record_order(&done, now());
        Ok(done)
    }

    fn carry_out(&mut self) {
        while let Some(output) = self.relay.poll_output() {
            match output {
                Output::Admit(id, answer) => {
                    if let Some(link) = self.waiting.remove(&id) {
                        let sender = link.run(Some(answer), self.to_inbox.clone(), move |it| (id, it));
                        self.links.insert(id, sender);
                    }
                }
                Output::TurnAway(id, answer) => {
                    if let Some(link) = self.waiting.remove(&id) {
                        tokio::spawn(link.turn_away(answer));
                    }
                }
                Output::Show(id, preview) => {
                    if let Some(link) = self.waiting.remove(&id) {
                        tokio::spawn(link.show(preview));
                    }
                }
                Output::Send(id, message) => {
                    if let Some(sender) = self.links.get(&id) {
                        sender.send(message);
                    }
                }
                Output::Close(id) => {
                    if let Some(sender) = self.links.remove(&id) {
                        self.closing.spawn(sender.finish());
                    }
                }
                Output::Store(job) => self.storage.submit(job),
                Output::Hash(work) => {
                    self.hashing.spawn(passwords::in_turn(|| work.run(passwords::verify, passwords::hash)));
                }
                Output::Pair(work) => {
                    self.hashing.spawn_blocking(|| Some(work.run()));
                }
                Output::Log(event) => self.log.record(event, now()),
            }
        }
    }
}
