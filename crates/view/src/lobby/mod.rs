//! The lobby of the window and the page, without a toolkit. It is for those two alone.
//!
//! [`LobbyModel`] hears a client's events, and gives [`Block`]s to draw. A control in a block carries a [`LobbyAction`], which
//! goes back to [`LobbyModel::act`], and what that asks of the relay comes from [`LobbyModel::poll_command`].

mod acting;
mod action;
mod address;
mod block;
mod cards;
mod chat;
mod dialogs;
mod games;
mod inbox;
mod moderation;
mod people;
mod records;
mod tournaments;

use std::collections::VecDeque;

pub use action::{Aim, LobbyAction, LobbyExit};
use action::{Dialog, Filter, Tab, TournamentView};
pub use block::{Block, LobbyContext, LobbyControl, Tone, curve};
use chat::Chat;
pub use chat::{ChatRow, Voice};
pub use people::PersonRow;
use visavis_i18n::{Explain, Words, t};
use visavis_protocol::{
    BoardCard, Confirmation, FromLobby, List, LobbyRefusal, Page, PastGame, PenaltyCard, Person, Placing,
    PlayerProfile, Query, Report, Seek, Standing, TableCard, ToLobby, TournamentCard, TournamentNumber,
    TournamentState, TournamentTerms,
};
use visavis_session::{Change, Command, Event, Problem, Situation};
use visavis_table::{MatchId, Timestamp};

/// The latest page of each list.
#[derive(Default)]
struct Lists {
    people: Option<Page<Person>>,
    tables: Option<Page<TableCard>>,
    seeks: Option<Page<Seek>>,
    ranking: Option<Page<Standing>>,
    past: Option<Page<PastGame>>,
    tournaments: Option<Page<TournamentCard>>,
    standings: Option<(TournamentCard, Page<Placing>)>,
    boards: Option<(TournamentCard, Page<BoardCard>)>,
    profile: Option<PlayerProfile>,
    reports: Vec<Report>,
    penalties: Option<Page<PenaltyCard>>,
}

/// What the relay has last been asked to show.
#[derive(Default, PartialEq)]
struct Asked {
    follows: Vec<Query>,
    once: Option<Command>,
}

/// One visit to a lobby.
#[derive(Default)]
pub struct LobbyModel {
    tab: Tab,
    filter: Filter,
    people_page: u16,
    seeks_page: u16,
    dialog: Option<Dialog>,
    lists: Lists,
    chat: Chat,
    /// Until the next action.
    remark: Option<(String, Tone)>,
    /// Past games that are now among the player's own.
    saved: Vec<MatchId>,
    results_seen: Vec<MatchId>,
    /// A finished tournament whose winner the player has seen.
    acknowledged: Option<TournamentNumber>,
    last_tournament: Option<TournamentTerms>,
    /// When the periods of the past games are counted from.
    filtered_at: Timestamp,
    asked: Asked,
    commands: VecDeque<Command>,
    forms_sent: u32,
    in_flight: Option<InFlight>,
}

/// A request that must not be sent twice, until the relay has answered.
#[derive(PartialEq)]
enum InFlight {
    /// Its field keeps the text until then.
    Typed,
    Other,
}

impl LobbyModel {
    /// Takes an event in, which `situation` includes already.
    pub fn hear(&mut self, event: &Event, situation: &Situation, words: Words, now: Timestamp) {
        self.chat.hear(event, situation, now);
        self.follow_request(event);
        match event {
            Event::Lobby(news) => self.hear_news(news, situation, words),
            // A game may have changed the leaderboard and the history.
            Event::BoardVisit(None) | Event::LobbyLink(true) => self.asked.once = None,
            Event::Match(Change::Started, _) => (self.dialog, self.remark) = (None, None),
            Event::Replay(view) => self.saved.extend(view.record.as_ref().map(|_| view.id)),
            Event::Exported(_, records) => {
                self.remark = Some((t!(words, "tournament-exported", count = records.len()), Tone::Plain));
            }
            // A name without an account or a game has no profile, which needs no complaint.
            Event::Problem(Problem::Lobby(LobbyRefusal::NoSuchPlayer(_)))
                if self.dialog != Some(Dialog::FindPlayer) => {}
            Event::Problem(problem) if situation.view.is_none() || self.dialog.is_some() => {
                self.complain(problem.explain(words))
            }
            _ => {}
        }
    }

    /// For a problem that the front end shows itself. [`Self::hear`] includes this.
    pub fn follow_request(&mut self, event: &Event) {
        match event {
            Event::Lobby(FromLobby::Done) if self.in_flight.take() == Some(InFlight::Typed) => self.forms_sent += 1,
            Event::Problem(_) | Event::LobbyLink(_) | Event::Lobby(FromLobby::Muted(_)) => self.in_flight = None,
            _ => {}
        }
    }

    /// Sends a form's request, unless the last has yet to be answered.
    pub fn submit(&mut self, request: ToLobby) {
        if !self.awaits_answer() {
            self.in_flight = Some(InFlight::Other);
            self.commands.push_back(request.into());
        }
    }

    /// While it does, a form's button is disabled.
    pub fn awaits_answer(&self) -> bool {
        self.in_flight.is_some()
    }

    /// Shows this above the lists, or in the dialog.
    pub fn remark(&mut self, text: String) {
        self.remark = Some((text, Tone::Plain));
    }

    /// The same, as a warning.
    pub fn complain(&mut self, text: String) {
        self.remark = Some((text, Tone::Warning));
    }

    /// For a dialog of the front end's own, which shows the complaints while it is open.
    pub fn take_complaint(&mut self) -> Option<String> {
        self.remark.take().map(|(text, _)| text)
    }

    /// Counts what was typed and taken. A field empties when this changes.
    pub fn forms_sent(&self) -> u32 {
        self.forms_sent
    }

    fn take_list(&mut self, list: List) {
        match list {
            List::People(page) => self.lists.people = Some(page),
            List::Tables(page) => self.lists.tables = Some(page),
            List::Ranking(_, page) => self.lists.ranking = Some(page),
            List::History(page) => self.lists.past = Some(page),
            List::Seeks(page) => self.lists.seeks = Some(page),
            List::Tournaments(page) => self.lists.tournaments = Some(page),
            List::Standings(card, page) => self.lists.standings = Some((card, page)),
            List::Boards(card, page) => self.lists.boards = Some((card, page)),
            List::Profile(profile) => {
                if self.dialog == Some(Dialog::FindPlayer) {
                    self.forms_sent += 1;
                    self.dialog = Some(Dialog::Player(profile.name.clone(), None));
                }
                self.lists.profile = Some(profile);
            }
            List::Penalties(page) => self.lists.penalties = Some(page),
            List::Reports(reports, _) => self.lists.reports = reports,
            // The situation has these.
            List::Games(_) => {}
        }
    }

    fn hear_news(&mut self, news: &FromLobby, situation: &Situation, words: Words) {
        match news {
            FromLobby::Listed(list) | FromLobby::Updated(list) => self.take_list(list.clone()),
            FromLobby::Confirmed(confirmation) => {
                self.dialog.take_if(|dialog| *dialog != Dialog::Chat);
                match confirmation {
                    Confirmation::PasswordChanged => self.remark(t!(words, "account-changed")),
                    Confirmation::Reported => self.remark(t!(words, "line-reported")),
                    Confirmation::Kept => self.remark(t!(words, "whisper-kept")),
                    Confirmation::Moderated => self.remark(t!(words, "moderation-done")),
                    _ => {}
                }
            }
            FromLobby::Challenge(challenge, state) => {
                self.remark = words.challenge_outcome(challenge, *state).map(|text| (text, Tone::Warning));
            }
            FromLobby::LineRemoved(_) | FromLobby::LinesRemoved(_) => {
                if let Some(Dialog::Line(stamp)) = self.dialog
                    && self.chat.lines.iter().all(|line| line.stamp != stamp)
                {
                    self.dialog = None;
                }
            }
            FromLobby::Accompanying(Some(_)) => {
                drop(self.dialog.take_if(|dialog| matches!(dialog, Dialog::Player(..))))
            }
            FromLobby::OtherPlayer => {
                self.lists.reports.clear();
                self.lists.penalties = None;
                self.lists.profile = None;
                self.show(Tab::Games);
            }
            FromLobby::SeatCleared => self.complain(t!(words, "lobby-cleared")),
            FromLobby::Muted(penalty) => {
                self.complain(t!(
                    words,
                    "lobby-muted",
                    time = words.span(penalty.minutes),
                    reason = penalty.reason.as_str()
                ));
            }
            FromLobby::Decided(board) => self.remark = Some((tournaments::board_news(board, words), Tone::Accent)),
            FromLobby::Tournament(card, plays) => {
                let is_mine = situation.lobby.as_ref().is_some_and(|lobby| lobby.me.name == card.organizer);
                let is_just_made =
                    is_mine && self.dialog.take_if(|it| matches!(it, Dialog::NewTournament(..))).is_some();
                let is_over =
                    *plays && card.state == TournamentState::Finished && self.acknowledged != Some(card.number);
                let is_shown = matches!(self.tab, Tab::Tournament(shown, _) if shown == card.number);
                if is_just_made || (is_over && !is_shown) {
                    self.show(Tab::Tournament(card.number, TournamentView::Standings));
                }
            }
            _ => {}
        }
    }

    fn show(&mut self, tab: Tab) {
        self.tab = tab;
        self.filter.page = 0;
        self.asked.once = None;
    }
}
