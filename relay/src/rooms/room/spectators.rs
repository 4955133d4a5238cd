//! A room's spectators. The [`Audience`] serves them, and the room adds who has blocked whom.

use std::collections::{HashMap, VecDeque};

use visavis_protocol::{Bye, Message};
use visavis_session::{Audience, AudienceOutput, HeldChat, LinkId, remember};
use visavis_table::{Name, PublicKey, Seat, Timestamp};

use super::Room;
use crate::{
    mail::{Caller, ForGateway, LogEvent, Shed},
    people::{Blocks, Who},
};

const MAX_SPECTATORS: usize = 1000;

#[derive(Default)]
pub(super) struct Spectators {
    audience: Audience,
    who: HashMap<LinkId, Who>,
    /// Who has written the lines that are held, and may have left since.
    authors: VecDeque<Who>,
    /// Unless there is a line, which knows.
    removed: Vec<PublicKey>,
}

impl Spectators {
    pub(super) fn audience(&self) -> &Audience {
        &self.audience
    }

    pub(super) fn links(&self) -> impl ExactSizeIterator<Item = LinkId> + '_ {
        self.audience.present().map(|(link, _)| link)
    }

    /// Those whose name or lines may be passed on under this name.
    fn called<'a>(&'a self, name: &'a Name) -> impl Iterator<Item = &'a Who> {
        let named = self.links().take(Audience::NAMED).filter_map(|link| self.who.get(&link));
        named.chain(&self.authors).filter(move |who| who.name == *name)
    }

    fn note_author(&mut self, link: LinkId) {
        if let Some(who) = self.who.get(&link) {
            self.authors.retain(|author| !author.is(who));
            self.authors.push_front(who.clone());
            self.authors.truncate(HeldChat::LIMIT);
        }
    }
}

impl Room {
    pub fn spectator_count(&self) -> u16 {
        self.spectators.links().len() as u16
    }

    pub fn has_room_to_watch(&self) -> bool {
        self.spectators.links().len() < MAX_SPECTATORS
    }

    pub fn handle_spectator(&mut self, peer: Caller, now: Timestamp) {
        self.spectators.audience.add(peer.link, peer.who.name.clone(), self.table.as_ref(), now);
        self.spectators.who.insert(peer.link, peer.who);
        self.drain_audience();
    }

    pub fn has_removed(&self, key: PublicKey) -> bool {
        self.spectators.removed.contains(&key) || self.line.as_ref().is_some_and(|line| line.queue.has_removed(key))
    }

    /// For the host of a private room.
    pub(super) fn remove_watcher(&mut self, link: LinkId) {
        let Some(&Who { key, .. }) = self.spectators.who.get(&link) else { return };
        match &mut self.line {
            Some(line) => line.queue.remove(key),
            None if self.secrets.code.is_some() => remember(&mut self.spectators.removed, key),
            None => return,
        }
        self.expel(key);
    }

    pub(super) fn expel(&mut self, key: PublicKey) {
        let is_theirs = |link: &LinkId| self.spectators.who.get(link).is_some_and(|who| who.key == key);
        for link in self.spectators.links().filter(is_theirs).collect::<Vec<_>>() {
            self.spectators.audience.expel(link);
        }
        self.drain_audience();
    }

    /// They get what the delay still holds back, and are told that the host has left.
    pub(super) fn see_spectators_off(&mut self, now: Timestamp) {
        self.spectators.audience.say_bye(Bye::Left, self.table.as_ref(), now);
        self.drain_audience();
    }

    pub(super) fn remove_spectator(&mut self, link: LinkId) {
        self.spectators.who.remove(&link);
        self.spectators.audience.remove(link);
        self.drain_audience();
    }

    pub(super) fn hear_spectator(&mut self, link: LinkId, message: Message, now: Timestamp) {
        self.release_delayed(now);
        if let Some(line) = &mut self.line {
            line.queue.overhear(link, &message);
        }
        let is_new_line = self.spectators.audience.handle_message(link, message, self.table.as_ref(), now);
        self.drain_audience();
        if is_new_line {
            self.spectators.note_author(link);
            self.release_chat();
        }
    }

    pub(super) fn look_after_spectators(&mut self, now: Timestamp) {
        self.spectators.audience.handle_time(self.table.as_ref(), now);
        self.drain_audience();
    }

    pub(super) fn show_spectators(&mut self, part: &Message) {
        if self.spectator_count() == 0 {
            return;
        }
        // Their next heartbeat fetches all the moves that they lack.
        if self.is_relay_behind && matches!(part, Message::Entries(..)) {
            return self.out.log(LogEvent::Shed(Shed::Spectators(self.spectator_count().into())));
        }
        self.spectators.audience.show(part, self.table.as_ref());
        self.drain_audience();
    }

    pub(super) fn release_delayed(&mut self, now: Timestamp) {
        self.spectators.audience.release_delayed(self.table.as_ref(), now);
        self.drain_audience();
    }

    /// The players get the spectators' chat only when it cannot help them.
    pub(super) fn release_chat(&mut self) {
        let both_agree = self.chairs.iter().all(|chair| chair.opens_gallery);
        for (name, text) in self.spectators.audience.release_chat(self.table.as_ref(), both_agree) {
            self.tell_players(&Message::Gallery(name, text));
        }
    }

    /// Tells a player who has just sat down who is watching, if anybody is.
    pub(super) fn send_roll(&mut self, seat: Seat) {
        if self.spectator_count() > 0 {
            for message in self.spectators.audience.roll() {
                self.send(seat, message);
            }
        }
    }

    /// Nobody gets the lines of somebody whom they have blocked, nor such a spectator's name or opponent's invitation.
    pub(super) fn without_the_blocked(&self, link: LinkId, mut message: Message, blocks: &Blocks) -> Option<Message> {
        let is_from_blocked = || self.seat_of(link).is_some_and(|seat| self.has_blocked_opponent(seat, blocks));
        match message {
            Message::Chat(id, _) if is_from_blocked() => return Some(Message::ChatSkipped(id)),
            Message::Rematch(..) | Message::Review { .. } if is_from_blocked() => return None,
            _ => {}
        }
        if !matches!(message, Message::Gallery(..) | Message::Audience(_)) {
            return Some(message);
        }
        if let (Message::Audience(_), Some(host)) = (&message, &self.chairs[0].peer)
            && host.link == link
            && !self.is_public()
        {
            return Some(self.watchers_for(&host.who, blocks));
        }
        let Some(reader) = self.who_is_at(link).filter(|who| blocks.made_by(&who.player()).next().is_some()) else {
            return Some(message);
        };
        let is_blocked = |name: &Name| self.spectators.called(name).any(|who| blocks.has_blocked(reader, who));
        match &mut message {
            Message::Gallery(name, _) if is_blocked(name) => return None,
            Message::Audience(names) => names.retain(|name| !is_blocked(name)),
            _ => {}
        }
        Some(message)
    }

    fn watchers_for(&self, host: &Who, blocks: &Blocks) -> Message {
        let is_blocked = |link| self.spectators.who.get(&link).is_some_and(|who| blocks.has_blocked(host, who));
        let mut watchers = Vec::new();
        for (link, name) in self.spectators.audience.present().take(Audience::NAMED) {
            if !is_blocked(link) {
                watchers.push((link.0, name.clone()));
            }
        }
        Message::Watchers(watchers)
    }

    pub(super) fn has_blocked_opponent(&self, seat: Seat, blocks: &Blocks) -> bool {
        self.owner(seat)
            .zip(self.owner(seat.other()))
            .is_some_and(|(one, other)| blocks.holds(&one.player, &other.player))
    }

    fn who_is_at(&self, link: LinkId) -> Option<&Who> {
        match self.seat_of(link) {
            Some(seat) => self.chairs[seat.index()].peer.as_ref().map(|peer| &peer.who),
            None => self.spectators.who.get(&link),
        }
    }

    fn tell_players(&mut self, message: &Message) {
        for seat in Seat::BOTH {
            self.send(seat, message.clone());
        }
    }

    fn drain_audience(&mut self) {
        while let Some(output) = self.spectators.audience.poll_output() {
            match output {
                AudienceOutput::Send(link, message) => self.for_links.push_back(ForGateway::Send(link, message)),
                AudienceOutput::TellPlayers(message) => self.tell_players(&message),
                AudienceOutput::Drop(link, cause) => self.drop_link(link, cause),
            }
        }
    }
}
