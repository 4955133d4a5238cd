//! Checking the players' log, and ruling on how a match ends.

use visavis_protocol::{Message, PastGame, Status};
use visavis_rules::{Color, Reason};
use visavis_table::{
    Agreement, CheckedItem, Due, Ending, EndingKind, Entry, Ground, Item, Refusal, Ruling, Seat, Signed, Table,
    Timestamp,
};

use super::{Room, lost_parts::has_nothing_more};
use crate::mail::{BoardOutcome, FinishedMatch, ForLobby, Job, LogEvent, score_by_seat};

impl Room {
    pub(super) fn referee(&mut self, seat: Seat, message: Message, now: Timestamp) -> Result<(), Refusal> {
        match (message, &mut self.table) {
            (Message::Agreement(agreement), _) => self.start(seat, agreement, now)?,
            // Terms that another key has signed for the seat are fetched, and not passed on.
            (Message::Status(status), Some(table))
                if status.is_none_or(|status| status.id != table.id())
                    && table.keys_of(seat).next() != self.chairs[seat.index()].key =>
            {
                self.send_to_fetch(seat, now);
            }
            (Message::Status(status), Some(table)) => {
                if status.is_some_and(|status| status.id == table.id() && status.length <= table.length()) {
                    self.chairs[seat.index()].may_be_ahead = false;
                }
                if status.is_some_and(|status| has_nothing_more(status, table)) {
                    self.chairs[seat.index()].may_know_more = false;
                }
                if let Some(status) = status
                    && table.due() == Some(Due::Move(seat))
                    && !table.is_slow()
                {
                    if let Some(length) = status.turn_length(table) {
                        self.chairs[seat.index()].judge.hear_turn_length(length);
                    }
                    // A turn may have reached them late. If it seems longer to them, they are counting an outage.
                    if status.turn_elapsed < now.since(table.turn_started()) {
                        status.correct_clock(table, now);
                    }
                }
                for part in Status::missing(status, table)? {
                    self.send(seat, part);
                }
            }
            (Message::Entries(id, entries), Some(table)) if table.id() == id => self.append(seat, entries, now)?,
            // The first ending to arrive counts. One that is ahead of the log comes again with the next sync.
            (Message::Ending(id, ending), Some(table)) if table.id() == id => {
                if table.due().is_some() && ending.author() == seat && ending.peek()?.length <= table.length() {
                    self.take_ending(ending, now)?;
                }
            }
            (Message::Handovers(id, handovers), Some(table)) if table.id() == id => {
                for handover in handovers {
                    self.take_handover(handover, now)?;
                }
            }
            // One that this relay has signed since the backup from which it was restored. Of two, the stored one stands.
            (Message::Ruling(id, ruling), Some(table)) if table.id() == id && table.ruling().is_none() => {
                if table.check_ruling(&ruling)?.is_some() {
                    self.take_ruling(ruling, BoardOutcome::Again([false; 2]), now)?;
                }
            }
            (Message::ClaimWin, _) => {
                if self.has_stayed_away(seat.other(), now) {
                    self.rule_against(seat.other(), Ground::Away(seat.other()), now)?;
                }
            }
            (
                Message::Status(_)
                | Message::Entries(..)
                | Message::Ending(..)
                | Message::Handovers(..)
                | Message::Ruling(..),
                _,
            ) => {}
            _ => return Err(Refusal::Garbled),
        }
        Ok(())
    }

    fn take_ending(&mut self, ending: Signed<Ending>, now: Timestamp) -> Result<(), Refusal> {
        let Some(table) = &self.table else {
            return Ok(());
        };
        let author = ending.author();
        let Ending { length, kind } = ending.peek()?;
        table.check_ending(ending.clone())?;
        match kind {
            EndingKind::Abort => {
                let outcome = self.blame(author, now);
                self.rule_with(Ground::Conceded(ending), outcome, now)
            }
            EndingKind::Leave | EndingKind::Flag if self.is_spared(author, now) => self.rule(Ground::CalledOff, now),
            EndingKind::Leave | EndingKind::Flag if !table.both_had_played(length) => self.call_off(author, now),
            EndingKind::Leave | EndingKind::Flag => self.rule_against(author, Ground::Conceded(ending), now),
            _ => self.rule(Ground::Conceded(ending), now),
        }
    }

    /// Nobody loses a game that has not got under way, or for the relay's upgrade, or to an opponent whose absence
    /// they could have claimed.
    pub(super) fn rule_against(&mut self, seat: Seat, ground: Ground, now: Timestamp) -> Result<(), Refusal> {
        if self.is_spared(seat, now) {
            return self.rule(Ground::CalledOff, now);
        }
        if !self.table.as_ref().is_some_and(Table::both_have_played) {
            return self.call_off(seat, now);
        }
        if ground != Ground::Away(seat) && self.has_stayed_away(seat.other(), now) {
            return self.rule_against(seat.other(), Ground::Away(seat.other()), now);
        }
        self.rule(ground, now)
    }

    fn call_off(&mut self, culprit: Seat, now: Timestamp) -> Result<(), Refusal> {
        let outcome = self.blame(culprit, now);
        self.rule_with(Ground::CalledOff, outcome, now)
    }

    /// Tells the lobby who has aborted a public game, and gives what that means in a tournament. Giving up on an
    /// absent opponent is no fault.
    fn blame(&mut self, seat: Seat, now: Timestamp) -> BoardOutcome {
        let is_slow = self.table.as_ref().is_some_and(Table::is_slow);
        if self.follows_outage(now) {
            return BoardOutcome::Again([false; 2]);
        }
        if self.chairs[seat.other().index()].peer.is_none() && !is_slow {
            return BoardOutcome::Again(Seat::BOTH.map(|absent| absent != seat));
        }
        if let Some(holder) = &self.chairs[seat.index()].holder
            && self.is_public()
        {
            self.out.lobby(ForLobby::Aborted(holder.player.clone()));
        }
        BoardOutcome::Forfeit(seat)
    }

    fn start(&mut self, from: Seat, agreement: Agreement, now: Timestamp) -> Result<(), Refusal> {
        if self.match_ids().contains(&Some(agreement.id())) {
            return Ok(());
        }
        let table = Table::new(agreement.clone(), now)?;
        let terms = table.terms();
        let follows = match &self.table {
            Some(before) => {
                before.ruling().is_some()
                    && terms.series == before.series()
                    && terms.setup.may_follow(&before.terms().setup)
                    && self.may_go_on(&terms.setup)
            }
            None => terms.setup == self.first_setup && terms.series == Default::default(),
        };
        // The relay vouches for the names, which the gateway has checked.
        let admitted = self.chairs.iter().map(|chair| chair.key.zip(chair.holder.as_ref().map(|holder| &holder.name)));
        let seated = terms.players.iter().map(|player| Some((player.key, &player.name))).eq(admitted);
        if !follows || !seated || terms.timekeeper != Some(self.identity.public()) {
            return Err(Refusal::BadTerms);
        }
        self.begin(table, now);
        self.broadcast(&Message::Agreement(agreement), Some(from));
        // They may have gone while the terms were on their way.
        if self.chairs[from.other().index()].peer.is_none() {
            self.chairs[from.other().index()].absence.vanish(now);
            self.tell_whereabouts(from.other(), now);
        }
        Ok(())
    }

    pub(super) fn begin(&mut self, table: Table, now: Timestamp) {
        let [Some(zero), Some(one)] = Seat::BOTH.map(|seat| self.owner(seat).map(|owner| owner.player.clone())) else {
            return;
        };
        for (chair, seat) in self.chairs.iter_mut().zip(Seat::BOTH) {
            chair.begin_match(seat, &table);
        }
        let terms = table.terms();
        let names = Seat::BOTH.map(|seat| terms.name(seat).clone());
        self.out.log(LogEvent::Started { id: table.id(), setup: terms.setup, names });
        let start = Job::Start {
            room: self.id,
            agreement: table.agreement().clone(),
            previous: terms.series.previous,
            secrets: self.secrets,
            is_fleeting: self.is_fleeting,
            owners: [zero, one],
        };
        let unread = self.empty_pigeonholes().filter(|holes| holes.hold_anything() && terms.is_slow());
        self.table = Some(table);
        // First, so that no crash can leave a tournament's match on the disk as an ordinary one.
        if self.is_kept() {
            self.save_turn(now);
        }
        self.commit_first(start);
        self.forget_invite();
        if let Some(unread) = unread {
            self.change_pigeonholes(|holes| *holes = unread);
        }
        self.proposal = None;
        self.log_moved(now);
    }

    /// Entries vouch for themselves, so after a restart either player may refill the other's.
    fn append(&mut self, from: Seat, entries: Vec<Signed<Entry>>, now: Timestamp) -> Result<(), Refusal> {
        let is_page = entries.len() > 1;
        let mut progressed = false;
        for signed in entries {
            let Some(table) = &mut self.table else { break };
            let Some(CheckedItem::Entry(entry)) = table.check_item(Item::Entry(signed.clone()))? else { continue };
            let id = table.id();
            let ends_game = entry.ends_game();
            for chair in &mut self.chairs {
                chair.judge.set_told_of_lag(chair.peer.is_some());
                chair.judge.note(&entry);
            }
            self.out.log(LogEvent::EntryTaken);
            self.out.storage(Job::Entry(id, table.length(), signed.clone()));
            table.apply(CheckedItem::Entry(entry), now);
            self.log_moved(now);
            self.broadcast(&Message::Entries(id, vec![signed]), Some(from));
            if ends_game {
                self.rule(Ground::Log, now)?;
            }
            progressed = true;
        }
        if progressed {
            self.let_offers_lapse();
            if self.table.as_ref().is_some_and(Table::is_slow) {
                self.hold_turn(now);
                self.save_turn(now);
            }
            for seat in Seat::BOTH {
                self.tell_time(seat, now);
            }
        }
        // In a slow game the mover is about to leave, and waits for this.
        if progressed && (is_page || self.table.as_ref().is_some_and(Table::is_slow)) {
            self.send(from, self.status(now));
        }
        Ok(())
    }

    /// A crash can come between a game's last entry and its ruling, and it ends a telnet player's match.
    pub(super) fn rule_if_over(&mut self, now: Timestamp) {
        if self.table.as_ref().is_some_and(|table| table.due().is_none()) {
            let _ = self.rule(Ground::Log, now);
        } else if self.is_fleeting {
            let _ = self.rule(Ground::CalledOff, now);
        }
    }

    pub(super) fn rule(&mut self, ground: Ground, now: Timestamp) -> Result<(), Refusal> {
        self.rule_with(ground, BoardOutcome::Again([false; 2]), now)
    }

    fn rule_with(&mut self, ground: Ground, if_aborted: BoardOutcome, now: Timestamp) -> Result<(), Refusal> {
        let Some(table) = self.table.as_ref().filter(|table| table.ruling().is_none()) else {
            return Ok(());
        };
        self.take_ruling(table.write_ruling(ground, &self.identity), if_aborted, now)
    }

    fn take_ruling(&mut self, ruling: Ruling, if_aborted: BoardOutcome, now: Timestamp) -> Result<(), Refusal> {
        let Some(table) = &mut self.table else {
            return Ok(());
        };
        let id = table.id();
        table.replay(Item::Ruling(ruling.clone()), now)?;
        let verdict = table.verdict().ok_or(Refusal::NotAgreed)?;
        let is_rated = table.terms().setup.rated && table.both_have_played();
        let black = table.seat_of(table.game(), Color::Black);
        let is_slow = table.terms().is_slow();
        let game = PastGame {
            id,
            setup: table.terms().setup,
            names: Seat::BOTH.map(|seat| table.terms().name(seat).clone()),
            winner: verdict.winner,
            reason: verdict.outcome.reason,
            score: score_by_seat(table),
            ended: now,
        };
        let outcome = match game.score {
            _ if game.reason == Reason::Aborted => if_aborted,
            Some(score) if game.reason == Reason::Score => BoardOutcome::Counted(game.winner, score),
            _ => BoardOutcome::Played(game.winner),
        };
        self.out.log(LogEvent::Ended(Box::new(game.clone())));
        let [Some(zero), Some(one)] = Seat::BOTH.map(|seat| self.owner(seat).map(|owner| owner.player.clone())) else {
            return Err(Refusal::BadTerms);
        };
        let finished = FinishedMatch {
            ruling: ruling.clone(),
            game,
            black,
            owners: [zero, one],
            are_watching: self.chairs.each_ref().map(|chair| chair.attends || (chair.peer.is_some() && !is_slow)),
            is_public: self.is_public(),
            is_rated,
            is_fleeting: self.is_fleeting,
            board: self.is_board.then_some((self.secrets.watch, outcome)),
        };
        self.commit_first(Job::Rule(self.id, Box::new(finished)));
        self.let_offers_lapse();
        self.broadcast(&Message::Ruling(id, ruling), None);
        Ok(())
    }

    pub(super) fn commit_first(&mut self, job: Job) {
        self.uncommitted += 1;
        self.out.storage(job);
    }

    fn log_moved(&mut self, now: Timestamp) {
        for seat in Seat::BOTH {
            self.chairs[seat.index()].absence.log_moved();
            self.presence(seat, now);
        }
    }
}
