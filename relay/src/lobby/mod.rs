//! The lobby: who is online, their accounts, tables, challenges, seeks, tournaments and talk.
//!
//! It knows a running match only by the listing that its room sends.

mod accounts;
mod announcements;
mod attempts;
mod backlog;
mod blocking;
mod challenges;
mod club;
mod directory;
mod dropouts;
mod letters;
mod lists;
mod moderation;
mod names;
mod own_games;
mod pairing;
mod penalties;
mod presence;
mod queue;
mod reports;
mod requests;
mod seating;
mod seeks;
mod slow_challenges;
mod tables;
mod talk;
mod tournaments;
mod visitors;
mod watching;

use announcements::Announcements;
use attempts::Attempts;
use club::About;
use directory::Directory;
use letters::Mailboxes;
use lists::Lists;
use moderation::Moderators;
use own_games::SlowGames;
use queue::Queue;
use rand::rngs::StdRng;
use reports::Reports;
use slow_challenges::SlowChallenges;
use tables::Tables;
use talk::Talk;
use tournaments::Tournaments;
use visavis_protocol::{Activity, Message};
use visavis_session::LinkId;
use visavis_table::Timestamp;
use visitors::{Visitor, Visitors};

use crate::{
    config::Config,
    mail::{ForGateway, ForLobby, ForRooms, Job, LoadedState, LogEvent, Mail, MailTray, Rerating, Shed},
    people::{PeopleChange, Sanctions},
    tick::Tick,
    wall_time::WallTime,
};

/// While the relay is behind, a visitor's lists are brought up to date once in so many seconds, and not twice in one.
const STRAINED_LIST_INTERVAL: u64 = 5;

pub struct Lobby {
    about: About,
    wall: WallTime,
    directory: Directory,
    visitors: Visitors,
    tables: Tables,
    queue: Queue,
    slow_games: SlowGames,
    slow_challenges: SlowChallenges,
    tournaments: Tournaments,
    talk: Talk,
    mailboxes: Mailboxes,
    announcements: Announcements,
    moderators: Moderators,
    sanctions: Sanctions,
    reports: Reports,
    attempts: Attempts,
    /// Emptied whenever anything that it shows changes.
    lists: Lists,
    /// None while the relay keeps up.
    seconds_behind: Option<u64>,
    rng: StdRng,
    out: MailTray,
}

impl Lobby {
    pub fn new(config: &Config, rng: StdRng, snapshot: &LoadedState) -> Self {
        Self {
            about: About::new(config, snapshot),
            wall: WallTime::default(),
            directory: Directory::new(snapshot),
            visitors: Visitors::default(),
            tables: Tables::new(config.capacity.max_tables),
            queue: Queue::new(config.capacity.max_seekers),
            slow_games: SlowGames::default(),
            slow_challenges: SlowChallenges::new(snapshot),
            tournaments: Tournaments::new(snapshot),
            talk: Talk::default(),
            mailboxes: Mailboxes::new(snapshot),
            announcements: Announcements::new(snapshot),
            moderators: Moderators::new(snapshot),
            sanctions: Sanctions(snapshot.shelves.sanctions.clone()),
            reports: Reports::new(snapshot),
            attempts: Attempts::default(),
            lists: Lists::default(),
            seconds_behind: None,
            rng,
            out: MailTray::default(),
        }
    }

    pub fn set_wall_clock(&mut self, wall: WallTime) {
        self.wall = wall;
    }

    pub fn handle_mail(&mut self, mail: ForLobby, now: Timestamp) {
        match mail {
            ForLobby::Enter { peer, insist } => self.enter(peer, insist, now),
            ForLobby::Seek(peer, setup) => self.seek(peer, setup, now),
            ForLobby::Request(link, request) => self.answer(link, *request, now),
            ForLobby::GamesChanged(player, slow) => self.note_games_changed(player, slow),
            ForLobby::Arrived(link, player, results) => self.tell_what_has_happened(link, &player, results),
            ForLobby::Ended(player, end, was_watching) => self.tell_result(&player, *end, was_watching),
            ForLobby::OwnGames(link, games, occasion) => self.show_own_games(link, games, occasion),
            ForLobby::BoardEnded(room, game, outcome) => self.take_outcome(room, game, outcome),
            ForLobby::Paired(number, round) => self.take_round(number, round),
            ForLobby::Announce(text) => self.announce(text),
            // What the operator orders has been checked.
            ForLobby::Moderate(moderation) => drop(self.moderate(moderation)),
            ForLobby::SetModerator(name, is_moderator) => self.set_moderator(name, is_moderator),
            ForLobby::Lost(link) => {
                self.queue.lose(link, now);
                self.lists.clear();
                self.lose(link, now);
            }
            ForLobby::Aborted(player) => self.queue.note_abort(player, now),
            ForLobby::Left(link) => {
                self.queue.leave(link);
                self.lists.clear();
                self.leave(link, now);
            }
            ForLobby::Listed(room, listing) => self.show_game(room, listing, now),
            ForLobby::Rerated(rerating) => self.rerate(rerating, now),
            ForLobby::Hashed(outcome) => self.take_password_outcome(outcome, now),
            ForLobby::ResetPassword(name, hash) => self.reset_password(&name, hash, now),
            ForLobby::Behind(is_behind) => self.seconds_behind = is_behind.then_some(0),
            ForLobby::Changed(change) => {
                self.directory.apply(&change);
                self.follow_the_operator(&change);
            }
        }
    }

    pub fn handle_tick(&mut self, tick: Tick, now: Timestamp) {
        let due: Vec<LinkId> = self.visitors.iter_links().filter(|link| tick.is_due_twice(link.0)).collect();
        let mut skipped = 0;
        for link in due {
            self.lapse_challenge_if_old(link, now);
            self.deliver_held(link);
            self.lead_companion(link);
            // Whoever is at a board is not looking, and catches up afterward.
            let is_looking = !matches!(self.activity_of(link), Some(Activity::Playing | Activity::Watching));
            if is_looking && self.has_time_for_lists(link, tick) {
                self.update_pages(link);
            } else if is_looking {
                skipped += 1;
            }
            self.deliver_lines(link);
        }
        if skipped > 0 {
            self.out.log(LogEvent::Shed(Shed::Lists(skipped)));
        }
        if tick.begins_second() {
            self.seconds_behind = self.seconds_behind.map(|seconds| seconds + 1);
            self.attempts.forget_the_idle(now);
            self.give_up_on_dropouts(now);
            self.pair_those_who_have_waited(now);
            self.run_tournaments(now);
            self.lift_old_sanctions();
            self.drop_old_letters();
            self.lapse_old_slow_challenges();
            self.drop_old_announcements();
        }
    }

    pub fn poll_mail(&mut self) -> Option<Mail> {
        self.out.pop()
    }

    pub fn activity_of(&self, link: LinkId) -> Option<Activity> {
        self.visitors.get(link).map(Visitor::activity)
    }

    pub fn visitor_count(&self) -> usize {
        self.visitors.count()
    }

    pub fn seeker_count(&self) -> usize {
        self.queue.seekers().count()
    }

    pub fn table_count(&self) -> usize {
        self.tables.count()
    }

    pub fn account_count(&self) -> usize {
        self.directory.accounts.count()
    }

    fn has_time_for_lists(&self, link: LinkId, tick: Tick) -> bool {
        self.seconds_behind
            .is_none_or(|seconds| tick.is_due(link.0) && (seconds + link.0).is_multiple_of(STRAINED_LIST_INTERVAL))
    }

    fn rerate(&mut self, Rerating { name, game, after, .. }: Rerating, now: Timestamp) {
        self.directory.set_strength(&name, game, after);
        self.lists.clear();
        let Some((link, visitor)) = self.visitors.called(&name) else {
            return;
        };
        let table = visitor.table;
        self.tell_member(link);
        if let Some(number) = table {
            self.table_changed(number, now);
        }
    }

    /// Makes a change to the accounts, the blocks or the bans, and tells those who keep a copy.
    fn change(&mut self, change: PeopleChange) {
        self.directory.apply(&change);
        self.out.rooms(ForRooms::Changed(change.clone()));
        self.out.gateway(ForGateway::Changed(change.clone()));
        self.out.storage(Job::Change(change));
    }

    fn send(&mut self, link: LinkId, news: impl Into<Message>) {
        self.out.gateway(ForGateway::Send(link, news.into()));
    }
}
