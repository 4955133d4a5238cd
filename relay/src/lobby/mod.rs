//! The lobby: who is online, their accounts, tables, challenges and talk, and who waits for a quick match.
//!
//! It knows a running match only by the listing that its room sends.

mod accounts;
mod attempts;
mod backlog;
mod blocking;
mod challenges;
mod directory;
mod dropouts;
mod lists;
mod names;
mod pairing;
mod queue;
mod requests;
mod seating;
mod tables;
mod talk;
mod visitors;

use std::collections::BTreeMap;

use attempts::Attempts;
use directory::Directory;
use lists::Lists;
use queue::Queue;
use rand::rngs::StdRng;
use tables::Tables;
use talk::Talk;
use visavis_protocol::{Activity, FromLobby};
use visavis_session::LinkId;
use visavis_table::{FoldedName, Timestamp};
use visitors::Visitor;

use crate::{
    config::Capacity,
    mail::{ForGateway, ForLobby, ForRooms, Job, Mail, Outbox, Rerating, Snapshot},
    people::Change,
    tick::Tick,
};

pub struct Lobby {
    directory: Directory,
    visitors: BTreeMap<LinkId, Visitor>,
    by_name: BTreeMap<FoldedName, LinkId>,
    /// Visitors whose link has broken and whose places are kept, with the time of that.
    dropouts: BTreeMap<LinkId, Timestamp>,
    tables: Tables,
    queue: Queue,
    talk: Talk,
    attempts: Attempts,
    /// Emptied whenever anything that it shows changes.
    lists: Lists,
    rng: StdRng,
    out: Outbox,
}

impl Lobby {
    pub fn new(capacity: Capacity, rng: StdRng, snapshot: &Snapshot) -> Self {
        Self {
            directory: Directory::new(snapshot),
            visitors: BTreeMap::new(),
            by_name: BTreeMap::new(),
            dropouts: BTreeMap::new(),
            tables: Tables::new(capacity.max_tables),
            queue: Queue::new(capacity.max_seekers),
            talk: Talk::default(),
            attempts: Attempts::default(),
            lists: Lists::default(),
            rng,
            out: Outbox::default(),
        }
    }

    pub fn handle_mail(&mut self, mail: ForLobby, now: Timestamp) {
        match mail {
            ForLobby::Enter { peer, insist } => self.enter(peer, insist, now),
            ForLobby::Seek(peer, setup) => self.seek(peer, setup, now),
            ForLobby::Request(link, request) => self.answer(link, *request, now),
            ForLobby::Lost(link) => {
                self.queue.lose(link, now);
                self.lose(link, now);
            }
            ForLobby::Aborted(key) => self.queue.note_abort(key, now),
            ForLobby::Left(link) => {
                self.queue.leave(link);
                self.leave(link, now);
            }
            ForLobby::Listed(room, listing) => self.show_game(room, listing, now),
            ForLobby::Rerated(rerating) => self.rerate(rerating, now),
            ForLobby::Hashed(outcome) => self.take_password_outcome(outcome, now),
            ForLobby::ResetPassword(name, hash) => self.reset_password(&name, hash, now),
            ForLobby::Changed(change) => self.directory.apply(&change),
        }
    }

    pub fn handle_tick(&mut self, tick: Tick, now: Timestamp) {
        let due: Vec<LinkId> = self.visitors.keys().copied().filter(|link| tick.is_due_twice(link.0)).collect();
        for link in due {
            self.lapse_challenge_if_old(link, now);
            self.deliver_held(link);
            // Whoever is at a board is not looking, and catches up afterward.
            if !matches!(self.activity_of(link), Some(Activity::Playing | Activity::Watching)) {
                self.update_pages(link, now);
                self.deliver_lines(link);
            }
        }
        if tick.begins_second() {
            self.attempts.forget_the_idle(now);
            self.give_up_on_dropouts(now);
            self.pair_those_who_have_waited(now);
        }
    }

    pub fn poll_mail(&mut self) -> Option<Mail> {
        self.out.pop()
    }

    pub fn activity_of(&self, link: LinkId) -> Option<Activity> {
        self.visitors.get(&link).map(Visitor::activity)
    }

    pub fn visitor_count(&self) -> usize {
        self.visitors.len()
    }

    pub fn seeker_count(&self) -> usize {
        self.queue.len()
    }

    pub fn table_count(&self) -> usize {
        self.tables.count()
    }

    pub fn account_count(&self) -> usize {
        self.directory.accounts.count()
    }

    fn rerate(&mut self, Rerating { name, game, before, after }: Rerating, now: Timestamp) {
        self.directory.set_strength(&name, game, after);
        self.lists.clear();
        let Some((link, visitor)) = self.called(&name) else {
            return;
        };
        let table = visitor.table;
        self.send(link, FromLobby::Rated { game, before: before.shown(now), after: after.shown(now) });
        self.tell_member(link, now);
        if let Some(number) = table {
            self.table_changed(number, now);
        }
    }

    /// Makes a change to the accounts or the blocks, and tells those who keep a copy.
    fn change(&mut self, change: Change) {
        self.directory.apply(&change);
        if matches!(change, Change::Block(..) | Change::Unblock(..)) {
            self.out.rooms(ForRooms::Changed(change.clone()));
        } else {
            self.out.gateway(ForGateway::Changed(change.clone()));
        }
        self.out.storage(Job::Change(change));
    }

    fn send(&mut self, link: LinkId, news: FromLobby) {
        self.out.gateway(ForGateway::Send(link, news.into()));
    }
}
