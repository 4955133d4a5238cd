//! Who is online, their tables, challenges and talk. The lobby does no I/O and is handed the time.
//!
//! It knows a running match only by what the hub shows it, so that the two can live apart.

mod accounts;
mod backlog;
mod challenges;
mod lists;
mod tables;
mod talk;

use std::collections::{BTreeMap, HashMap};

pub use accounts::{PasswordOutcome, PasswordWork};
use visavis_client::{CHAT_LIMIT, LinkId, Throttle};
use visavis_net::{Activity, Bye, FromLobby, LobbyRefusal, Member, Message, Query, Secret, TableNumber, ToLobby};
use visavis_rules::Kind;
use visavis_table::{FoldedName, Name, Setup, Timestamp};

use crate::{
    database::{Job, Rerating},
    directory::{Directory, Who},
};

/// For requests of every kind. Honest programs stay far below it.
const REQUESTS: Throttle = Throttle::new(60, 100);

/// For requests that reach the disk, or that everybody gets to see.
const DEEDS: Throttle = Throttle::new(20, 1000);

pub enum Effect {
    Send(LinkId, Message),
    Drop(LinkId, Bye),
    Save(Job),
    /// Opens a public room for these players, by seat.
    Start {
        room: Secret,
        setup: Setup,
        players: Box<[Who; 2]>,
    },
    Hash(LinkId, PasswordWork),
    /// Somebody goes by another name or account now.
    Became(LinkId, Who),
}

/// A public match, as the hub shows it.
pub struct Game {
    pub setup: Setup,
    pub players: [Who; 2],
    pub spectators: u16,
}

/// Whether a request has been dealt with, or its `Done` comes after the disk or a hash.
enum Progress {
    Done,
    Later,
}

type Handled = Result<Progress, LobbyRefusal>;

struct Visitor {
    who: Who,
    wanted: Option<Name>,
    doing: Activity,
    table: Option<TableNumber>,
    challenge: Option<challenges::Open>,
    /// With a digest of the page as it was last sent.
    follows: Vec<(Query, Option<blake3::Hash>)>,
    lines_read: u64,
    requests: Throttle,
    deeds: Throttle,
    chat: Throttle,
}

impl Visitor {
    fn activity(&self) -> Activity {
        if self.doing == Activity::Free && self.table.is_some() { Activity::Seated } else { self.doing }
    }
}

pub struct Lobby {
    pub directory: Directory,
    visitors: HashMap<LinkId, Visitor>,
    by_name: BTreeMap<FoldedName, LinkId>,
    tables: tables::Tables,
    talk: talk::Talk,
    attempts: accounts::Attempts,
    /// Emptied whenever anything that it shows changes.
    lists: lists::Lists,
    effects: Vec<Effect>,
}

impl Lobby {
    pub fn new(directory: Directory, max_tables: usize) -> Self {
        Self {
            directory,
            visitors: HashMap::new(),
            by_name: BTreeMap::new(),
            tables: tables::Tables::new(max_tables),
            talk: talk::Talk::default(),
            attempts: accounts::Attempts::default(),
            lists: lists::Lists::default(),
            effects: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.visitors.len()
    }

    pub fn activity_of(&self, link: LinkId) -> Option<Activity> {
        self.visitors.get(&link).map(Visitor::activity)
    }

    /// Changes come first, so that they are saved before anything confirms them.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        let changes = self.directory.take_unsaved().into_iter().map(|change| Effect::Save(Job::Change(change)));
        changes.chain(self.effects.drain(..)).collect()
    }

    /// Whether their name is neither registered by nor in use by somebody else.
    pub fn may_use_name(&self, who: &Who) -> bool {
        !self.directory.is_impostor(who) && self.called(&who.name).is_none_or(|(_, holder)| who.is(&holder.who))
    }

    pub fn enter(&mut self, link: LinkId, who: Who, now: Timestamp) {
        let visitor = Visitor {
            who: who.clone(),
            wanted: None,
            doing: Activity::Free,
            table: None,
            challenge: None,
            follows: Vec::new(),
            lines_read: 0,
            requests: REQUESTS,
            deeds: DEEDS,
            chat: CHAT_LIMIT,
        };
        self.visitors.insert(link, visitor);
        self.become_or_stand_in(link, who, now);
        self.tell_member(link, now);
    }

    pub fn leave(&mut self, link: LinkId, now: Timestamp) {
        self.withdraw(link, now);
        if let Some(visitor) = self.visitors.remove(&link) {
            self.by_name.remove(&visitor.who.name.folded());
            self.lists.clear();
        }
    }

    pub fn receive(&mut self, link: LinkId, request: ToLobby, now: Timestamp) {
        let Some(visitor) = self.visitors.get_mut(&link) else {
            return;
        };
        let is_light = matches!(
            request,
            ToLobby::Follow(_)
                | ToLobby::Doing(_)
                | ToLobby::Say(_)
                | ToLobby::Tell(..)
                | ToLobby::Stand
                | ToLobby::Answer { .. }
                | ToLobby::List(Query::People { .. } | Query::Tables { .. })
        );
        let is_allowed = visitor.requests.allow(now) && (is_light || visitor.deeds.allow(now));
        let who = visitor.who.clone();
        let handled = if is_allowed { self.handle(link, &who, request, now) } else { Err(LobbyRefusal::TooFast) };
        self.finish(link, handled);
    }

    /// Looks after the visitors for whom `is_due`. Each should be due twice a second.
    pub fn tick(&mut self, is_due: impl Fn(LinkId) -> bool, now: Timestamp) {
        for link in self.visitors.keys().copied().filter(|link| is_due(*link)).collect::<Vec<_>>() {
            self.lapse_challenge_if_old(link, now);
            // Whoever is at a board is not looking, and catches up afterward.
            if !matches!(self.activity_of(link), Some(Activity::Playing | Activity::Watching)) {
                self.update_pages(link, now);
                self.deliver_lines(link);
            }
        }
        self.attempts.forget_the_idle(now);
    }

    pub fn rerate(&mut self, Rerating { name, game, before, after }: Rerating, now: Timestamp) {
        self.directory.set_strength(&name, game, after);
        self.lists.clear();
        if let Some((link, visitor)) = self.called(&name) {
            let table = visitor.table;
            self.send(link, FromLobby::Rated { game, before: before.shown(now), after: after.shown(now) });
            self.tell_member(link, now);
            table.into_iter().for_each(|number| self.table_changed(number, now));
        }
    }

    fn handle(&mut self, link: LinkId, who: &Who, request: ToLobby, now: Timestamp) -> Handled {
        match request {
            ToLobby::List(query) => return Ok(self.list(link, query, now)),
            ToLobby::Follow(queries) => self.follow(link, queries, now),
            ToLobby::Doing(activity) => self.note_activity(link, activity, now),
            ToLobby::Open(setup) => self.open_table(link, who, setup, now)?,
            ToLobby::Sit(number) => self.sit(link, who, number, now)?,
            ToLobby::Stand => self.stand(link, now),
            ToLobby::Ready(ready) => self.get_ready(link, ready, now)?,
            ToLobby::Watch(number) => self.watch(link, number)?,
            ToLobby::Challenge(name, setup) => self.challenge(link, who, &name, setup, now)?,
            ToLobby::Answer { accept } => self.answer_challenge(link, accept, now)?,
            ToLobby::Say(text) => self.say(link, who, text, now)?,
            ToLobby::Tell(name, text) => self.tell(link, who, &name, text, now)?,
            ToLobby::Block(name) => return self.block(link, who, &name, now),
            ToLobby::Unblock(name) => return self.unblock(link, who, &name, now),
            ToLobby::Rename(name) => self.rename(link, who, name, now)?,
            ToLobby::Register(name, password) => return self.register(link, who, name, password, now),
            ToLobby::LogIn(name, password) => return self.log_in(link, who, &name, password, now),
            ToLobby::LogOut => return self.log_out(link, who, now),
            ToLobby::ChangePassword { old, new } => return self.change_password(link, who, old, new, now),
            ToLobby::Fetch(id) => return Ok(self.ask_database(Job::Fetch(link, id))),
        }
        Ok(Progress::Done)
    }

    fn finish(&mut self, link: LinkId, handled: Handled) {
        match handled {
            Ok(Progress::Later) => return,
            Ok(Progress::Done) => {}
            Err(refusal) => self.send(link, FromLobby::Refused(refusal)),
        }
        self.send(link, FromLobby::Done);
    }

    fn ask_database(&mut self, job: Job) -> Progress {
        self.effects.push(Effect::Save(job));
        Progress::Later
    }

    fn note_activity(&mut self, link: LinkId, activity: Activity, now: Timestamp) {
        let Some(visitor) = self.visitors.get_mut(&link) else {
            return;
        };
        visitor.doing = activity;
        self.lists.clear();
        let plays_at_own_table = visitor.table.is_some_and(|number| self.tables.has_game(number));
        if activity == Activity::Playing {
            self.lapse_challenge(link);
        }
        if matches!(activity, Activity::Playing | Activity::Seeking) && !plays_at_own_table {
            self.stand(link, now);
        }
    }

    /// Ends whatever they have open with others.
    fn withdraw(&mut self, link: LinkId, now: Timestamp) {
        self.lapse_challenge(link);
        self.stand(link, now);
    }

    fn called(&self, name: &Name) -> Option<(LinkId, &Visitor)> {
        let link = *self.by_name.get(&name.folded())?;
        Some((link, self.visitors.get(&link)?))
    }

    /// Somebody in the lobby other than the asker.
    fn other_called(&self, asker: LinkId, name: &Name) -> Result<(LinkId, &Visitor), LobbyRefusal> {
        let found = self.called(name).ok_or_else(|| LobbyRefusal::NobodyCalled(name.clone()))?;
        if found.0 == asker { Err(LobbyRefusal::Yourself) } else { Ok(found) }
    }

    fn member(&self, link: LinkId, now: Timestamp) -> Option<FromLobby> {
        let Visitor { who, wanted, .. } = self.visitors.get(&link)?;
        let ratings = Kind::ALL.iter().filter_map(|game| Some((*game, self.directory.rating(who, *game, now)?)));
        Some(FromLobby::You(Member {
            name: who.name.clone(),
            wanted: wanted.clone(),
            registered: who.account.is_some(),
            ratings: ratings.collect(),
            blocked: self.blocked_names(who),
        }))
    }

    fn tell_member(&mut self, link: LinkId, now: Timestamp) {
        self.member(link, now).into_iter().for_each(|member| self.send(link, member));
    }

    fn send(&mut self, link: LinkId, news: FromLobby) {
        self.effects.push(Effect::Send(link, news.into()));
    }
}
