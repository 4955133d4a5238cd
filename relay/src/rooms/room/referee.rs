//! Checking the players' log, and ruling on how a match ends.

use visavis_protocol::{Message, PastGame, Status};
use visavis_session::Presence;
use visavis_table::{Agreement, CheckedItem, Due, Entry, Ground, Item, Judge, Refusal, Seat, Signed, Table, Timestamp};

use super::Room;
use crate::mail::{Job, LogEvent};

impl Room {
    pub(super) fn referee(&mut self, seat: Seat, message: Message, now: Timestamp) -> Result<(), Refusal> {
        match (message, &mut self.table) {
            (Message::Agreement(agreement), _) => self.start(seat, agreement, now)?,
            (Message::Status(status), Some(table)) => {
                if let Some(status) = status.filter(|_| table.due() == Some(Due::Move(seat))) {
                    status.correct_clock(table, now);
                }
                for part in Status::missing(status, table)? {
                    self.send(seat, part);
                }
            }
            (Message::Entries(id, entries), Some(table)) if table.id() == id => self.append(seat, entries, now)?,
            // The first ending to arrive counts. One that is ahead of the log comes again with the next sync.
            (Message::Ending(id, ending), Some(table)) if table.id() == id => {
                if table.due().is_some() && ending.peek()?.length <= table.length() {
                    self.rule(Ground::Conceded(ending), now)?;
                }
            }
            (Message::ClaimWin, _) => {
                if matches!(self.presence(seat.other(), now), Presence::Away { claim_at: Some(at), .. } if now >= at) {
                    self.rule(Ground::Away(seat.other()), now)?;
                }
            }
            (Message::Status(_) | Message::Entries(..) | Message::Ending(..) | Message::Envelope(_), _) => {}
            _ => return Err(Refusal::Garbled),
        }
        Ok(())
    }

    pub(super) fn judge_flags(&mut self, now: Timestamp) {
        let flagged = |seat: &Seat| {
            self.table.as_ref().is_some_and(|table| self.chairs[seat.index()].judge.sees_flag_fall(table))
        };
        if let Some(seat) = Seat::BOTH.into_iter().find(flagged) {
            // A running clock is all that this ground needs.
            let _ = self.rule(Ground::OutOfTime(seat), now);
        }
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
            }
            None => terms.setup == self.first_setup && terms.series == Default::default(),
        };
        // The relay vouches for the names, which the gateway has checked.
        let admitted = self.chairs.iter().map(|chair| chair.holder.as_ref().map(|holder| (holder.key, &holder.name)));
        let seated = terms.players.iter().map(|player| Some((player.key, &player.name))).eq(admitted);
        if !follows || !seated || terms.timekeeper != Some(self.identity.public()) {
            return Err(Refusal::BadTerms);
        }
        for (chair, seat) in self.chairs.iter_mut().zip(Seat::BOTH) {
            chair.judge = Judge::new(seat, terms.setup.time);
        }
        let names = Seat::BOTH.map(|seat| terms.name(seat).clone());
        self.out.log(LogEvent::Started { id: table.id(), setup: terms.setup, names });
        self.commit_first(Job::Start {
            room: self.id,
            agreement: agreement.clone(),
            previous: terms.series.previous,
            secrets: self.secrets,
            is_fleeting: self.is_fleeting,
        });
        self.table = Some(table);
        self.log_moved(now);
        self.broadcast(&Message::Agreement(agreement), Some(from));
        Ok(())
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
        if is_page && progressed {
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

    fn rule(&mut self, ground: Ground, now: Timestamp) -> Result<(), Refusal> {
        let Some(table) = self.table.as_mut().filter(|table| table.ruling().is_none()) else {
            return Ok(());
        };
        let id = table.id();
        let ruling = table.write_ruling(ground, &self.identity);
        table.replay(Item::Ruling(ruling.clone()), now)?;
        let verdict = table.verdict().ok_or(Refusal::NotAgreed)?;
        let game = Box::new(PastGame {
            id,
            setup: table.terms().setup,
            names: Seat::BOTH.map(|seat| table.terms().name(seat).clone()),
            winner: verdict.winner,
            reason: verdict.outcome.reason,
            ended: now,
        });
        self.out.log(LogEvent::Ended(game.clone()));
        self.commit_first(Job::Rule { room: self.id, ruling: ruling.clone(), game, is_public: self.is_public() });
        self.broadcast(&Message::Ruling(id, ruling), None);
        Ok(())
    }

    fn commit_first(&mut self, job: Job) {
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
