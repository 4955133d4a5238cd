//! Waiting for a game: on a link of its own, in the lobby, or ready at a table.

use visavis_protocol::{Denial, FromLobby, LobbyRefusal, Seek, TableNumber, Wish};
use visavis_session::LinkId;
use visavis_table::{Seat, Setup, Starter, Timestamp};

use super::{
    Lobby,
    pairing::{Party, Venue},
    queue::{Pair, Seeker, Source},
};
use crate::{
    mail::{Caller, ForGateway, LinkPurpose},
    people::Who,
};

/// Strangers cannot both have their way about who starts.
fn among_strangers(wish: Wish) -> Wish {
    Wish { setup: Setup { starter: Starter::Random, ..wish.setup }, ..wish }
}

impl Lobby {
    pub(super) fn seek(&mut self, Caller { link, who, .. }: Caller, setup: Setup, now: Timestamp) {
        let wish = among_strangers(Wish::exactly(setup));
        if setup.is_slow() && self.slow_games.check_room_for(&who.player()).is_err() {
            return self.out.gateway(ForGateway::Refuse(link, Denial::TooManySlowGames.into()));
        }
        if !self.queue.has_room_for(wish) {
            return self.out.gateway(ForGateway::Refuse(link, Denial::QueueFull.into()));
        }
        self.out.gateway(ForGateway::Admit(link, LinkPurpose::Queue));
        self.join_queue(link, who, wish, Source::Link, now);
    }

    pub(super) fn set_wishes(&mut self, link: LinkId, wishes: Vec<Wish>, now: Timestamp) -> Result<(), LobbyRefusal> {
        if wishes.len() > Wish::MOST {
            return Err(LobbyRefusal::TooManyWishes);
        }
        let wishes: Vec<Wish> = wishes.into_iter().map(among_strangers).collect();
        for wish in &wishes {
            self.check_not_playing(link)?;
            self.check_may_play(link, wish.setup)?;
        }
        self.queue.drop_wishes(link, &wishes);
        self.lists.clear();
        let mut outcome = Ok(());
        for wish in wishes {
            let Some(who) = self.visitors.get(link).map(|visitor| visitor.who.clone()) else { break };
            if self.queue.wishes_of(link).any(|known| known == wish) {
                continue;
            }
            if !self.queue.has_room_for(wish) {
                outcome = Err(LobbyRefusal::QueueFull);
                break;
            }
            self.stand(link, now);
            if self.join_queue(link, who, wish, Source::Visitor, now) {
                break;
            }
        }
        self.tell_wishes(link, true);
        outcome
    }

    pub(super) fn drop_wishes(&mut self, link: LinkId) {
        self.queue.drop_wishes(link, &[]);
        self.tell_wishes(link, false);
    }

    fn tell_wishes(&mut self, link: LinkId, even_if_unchanged: bool) {
        let wishes: Vec<Wish> = self.queue.wishes_of(link).collect();
        if let Some(visitor) = self.visitors.get_mut(link)
            && (std::mem::replace(&mut visitor.has_wishes, !wishes.is_empty()) || even_if_unchanged)
        {
            self.lists.clear();
            self.send(link, FromLobby::Seeking(wishes));
        }
    }

    pub(super) fn take_seek(
        &mut self,
        link: LinkId,
        who: &Who,
        number: TableNumber,
        now: Timestamp,
    ) -> Result<(), LobbyRefusal> {
        let Some(seeker) = self.queue.seekers().find(|seeker| seeker.number == number) else {
            let is_open = self.tables.get(number).is_some_and(|table| table.free_seat().is_some());
            if !is_open && self.table_of(link) != Some(number) {
                return Err(LobbyRefusal::NoSuchSeek);
            }
            self.sit(link, who, number, now)?;
            return self.get_ready(link, true, now);
        };
        if seeker.who.is(who) {
            return Err(LobbyRefusal::Yourself);
        }
        if self.directory.blocks.are_apart(who, &seeker.who) {
            return Err(LobbyRefusal::Blocked(seeker.who.name.clone()));
        }
        let setup = seeker.wish.setup;
        self.check_not_playing(link)?;
        self.check_may_play(link, setup)?;
        let parties = [seeker.party(), Party::visitor(link, who)];
        self.queue.leave(seeker.link);
        self.start_game(parties, setup, Venue::Table(number), now);
        Ok(())
    }

    /// A table waits in the queue for as long as somebody sits ready there alone.
    pub(super) fn queue_table_if_ready(&mut self, number: TableNumber, now: Timestamp) {
        let waiting = self.tables.get(number).and_then(|table| Some((table.lone_occupant()?, table.first_setup)));
        let ready =
            waiting.filter(|((_, occupant), _)| occupant.is_ready && !self.visitors.has_dropped_out(occupant.link));
        self.queue.drop_table(number);
        if let Some(((seat, occupant), setup)) = ready
            && let Some(visitor) = self.visitors.get(occupant.link)
        {
            let source = Source::Table(number, seat);
            self.join_queue(occupant.link, visitor.who.clone(), Wish::exactly(setup), source, now);
        }
    }

    pub(super) fn pair_those_who_have_waited(&mut self, now: Timestamp) {
        for pair in self.queue.widen(&self.directory.blocks, now) {
            self.seat_pair(pair, now);
        }
    }

    /// Whoever has waited longest first.
    pub(super) fn seeks(&self) -> Vec<Seek> {
        let seek = |number, who: &Who, wish: Wish, is_table, is_ready| {
            let rating = self.directory.rating(who, wish.setup.variant.kind(), self.wall);
            Seek { number, name: who.name.clone(), rating, wish, is_table, is_ready }
        };
        let at_tables = self.tables.all().filter_map(|(number, table)| {
            let (_, occupant) = table.lone_occupant()?;
            let who = &self.visitors.get(occupant.link)?.who;
            Some(seek(number, who, Wish::exactly(table.first_setup), true, occupant.is_ready))
        });
        let mut seeks: Vec<Seek> =
            self.queue.seekers().map(|it| seek(it.number, &it.who, it.wish, false, true)).collect();
        seeks.extend(at_tables);
        seeks.sort_by_key(|seek| seek.number);
        seeks
    }

    /// Tells whether they have been paired at once.
    fn join_queue(&mut self, link: LinkId, who: Who, wish: Wish, source: Source, now: Timestamp) -> bool {
        let rating =
            if wish.setup.rated { self.directory.rating(&who, wish.setup.variant.kind(), self.wall) } else { None };
        let number = if let Source::Table(number, _) = source { number } else { self.next_number() };
        let points = rating.map_or(0, |rating| rating.points);
        self.lists.clear();
        match self
            .queue
            .join(Seeker { source, number, ..Seeker::new(link, who, wish, points, now) }, &self.directory.blocks)
        {
            Some(pair) => {
                self.seat_pair(pair, now);
                true
            }
            None => {
                self.tables.note_number(number);
                false
            }
        }
    }

    fn seat_pair(&mut self, Pair { mut seekers, setup }: Pair, now: Timestamp) {
        let mut number = seekers[0].number;
        for (index, seat) in Seat::BOTH.into_iter().enumerate() {
            if let Source::Table(table, held) = seekers[index].source {
                number = table;
                if held != seat {
                    seekers.swap(0, 1);
                }
                break;
            }
        }
        self.start_game(seekers.each_ref().map(Seeker::party), setup, Venue::Table(number), now);
    }
}
