//! The club's requests, and what a visitor is told about the club.

use visavis_protocol::{Club, ClubConfirmation, FromClub, LobbyRefusal, ToClub};
use visavis_session::LinkId;
use visavis_table::{ChatText, Name, Timestamp};

use super::{
    Lobby,
    requests::{Completion, Handled},
};
use crate::{
    config::Config,
    mail::{Job, LogEvent, Shelved, Snapshot},
};

pub(super) struct About {
    name: Option<ChatText>,
    welcome: Option<ChatText>,
    pages: Option<String>,
}

impl About {
    pub(super) fn new(config: &Config, snapshot: &Snapshot) -> Self {
        let welcome = snapshot.shelves.welcome.clone();
        Self { name: config.name.clone(), welcome, pages: config.pages.clone() }
    }
}

impl Lobby {
    pub fn welcome(&self) -> Option<ChatText> {
        self.about.welcome.clone()
    }

    pub(super) fn answer_for_club(&mut self, link: LinkId, request: ToClub, now: Timestamp) {
        let handled = self.carry_out_for_club(link, request, now);
        self.finish(link, handled);
    }

    fn carry_out_for_club(&mut self, link: LinkId, request: ToClub, now: Timestamp) -> Handled {
        let Some(visitor) = self.visitors.get_mut(&link) else {
            return Ok(Completion::Done);
        };
        let is_costly = !matches!(request, ToClub::Follow(_) | ToClub::Listen(_));
        // A full mailbox is read at once, and each line only once.
        if !matches!(request, ToClub::Read(_)) && !visitor.may_ask(is_costly, now) {
            return Err(LobbyRefusal::TooFast);
        }
        let who = &visitor.who.clone();
        match request {
            ToClub::List(query) => return self.list_for_club(link, who, query, now),
            ToClub::Follow(queries) => self.follow_for_club(link, queries, now),
            ToClub::Listen(listens) => visitor.listens_at_board = listens,
            ToClub::Seek(wishes) => self.set_wishes(link, wishes, now)?,
            ToClub::Take(number) => self.take_seek(link, who, number, now)?,
            ToClub::ClearSeat => self.clear_other_seat(link, now)?,
            ToClub::Create(terms) => return self.create_tournament(link, who, terms),
            ToClub::Enter(number) => return self.enter_tournament(link, who, number, now),
            ToClub::Withdraw => return self.withdraw(link, who),
            ToClub::Begin(number) => return self.begin_tournament(link, who, number),
            ToClub::Stop(number) => return self.stop_tournament(link, who, number),
            ToClub::Decide(board, score) => return self.decide(link, who, board, score),
            ToClub::Export(number, skipped) => return self.export(link, number, skipped),
            ToClub::Read(stamp) => {
                self.mark_letter_read(who, stamp);
                self.mark_announcement_read(who, stamp);
            }
            ToClub::Accompany(name) => self.accompany(link, who, name)?,
            ToClub::StepBoard { backward } => self.step_board(link, who, backward, now)?,
            ToClub::Report(stamp) => return self.report(link, who, stamp),
            ToClub::Moderate(moderation) => {
                if !self.moderators.include(who) {
                    return Err(LobbyRefusal::NotModerator);
                }
                self.moderate(moderation.clone())?;
                self.out.log(LogEvent::Moderated(who.name.clone(), moderation));
                return Ok(self.confirm_for_club(link, ClubConfirmation::Moderate));
            }
        }
        Ok(Completion::Done)
    }

    /// Tells them once the changes so far are committed.
    pub(super) fn confirm_for_club(&mut self, link: LinkId, confirmation: ClubConfirmation) -> Completion {
        self.ask_storage(Job::Confirm(link, vec![FromClub::Confirmed(confirmation).into()]))
    }

    /// Tells a visitor what has waited for them: on a new link, and with another account.
    pub(super) fn introduce(&mut self, link: LinkId) {
        self.tell_club(link);
        self.tell_own_tournaments(link);
        self.tell_reports(link);
        self.fetch_letters(link);
    }

    pub(super) fn tell_club(&mut self, link: LinkId) {
        if let Some(visitor) = self.visitors.get(&link) {
            let About { name, welcome, pages } = &self.about;
            let may_moderate = self.moderators.include(&visitor.who);
            let club = Club {
                name: name.clone(),
                welcome: welcome.clone(),
                pages: pages.clone(),
                may_moderate,
                now: self.wall,
            };
            self.send(link, FromClub::Club(club));
        }
    }

    pub(super) fn set_welcome(&mut self, welcome: Option<ChatText>) {
        self.out.shelve(Shelved::Welcome(welcome.clone()));
        self.about.welcome = welcome;
        for link in self.links() {
            self.tell_club(link);
        }
    }

    pub(super) fn tell_ratings(&mut self, link: LinkId, names: impl IntoIterator<Item = Name>, now: Timestamp) {
        {
            let people: Vec<_> =
                names.into_iter().map(|name| (name.clone(), self.directory.ratings(&name, now))).collect();
            if !people.is_empty() {
                self.send(link, FromClub::Ratings(people));
            }
        }
    }
}
