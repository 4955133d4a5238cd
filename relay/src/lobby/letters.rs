//! Private messages. Those for an account are kept until they have been read.

use std::collections::{BTreeMap, VecDeque};

use visavis_protocol::{Confirmation, FromLobby, LobbyRefusal, Stamp};
use visavis_session::LinkId;
use visavis_table::{ChatText, FoldedName, Millis, Name, Timestamp};

use super::{
    Lobby,
    requests::{Completion, Handled},
};
use crate::{
    mail::{AuthoredLine, Letter, LoadedState, ShelfKey, Shelved},
    people::{Handle, PlayerId, Who},
    wall_time::WallTime,
};

/// That may wait for one player's rated game or dropout to end.
const MAX_HELD: usize = 20;

/// Unread: for one account, of those from one sender, and at the whole relay.
const MAX_KEPT: usize = 50;
const MAX_FROM_ONE: usize = 10;
const MAX_IN_ALL: usize = 20_000;

/// Delivered ones that stay in memory, at the whole relay, so that their readers can report them.
const MAX_DELIVERED: usize = 5_000;

const KEEPING_TIME: Millis = 30 * 24 * 60 * 60 * 1000;

pub(super) struct Mailboxes {
    letters: BTreeMap<Stamp, Letter>,
    by_account: BTreeMap<FoldedName, Vec<Stamp>>,
    /// Each with its reader, the oldest first.
    delivered: VecDeque<(Handle, AuthoredLine)>,
}

impl Mailboxes {
    pub(super) fn new(snapshot: &LoadedState) -> Self {
        let mut mailboxes = Self { letters: BTreeMap::new(), by_account: BTreeMap::new(), delivered: VecDeque::new() };
        for letter in &snapshot.shelves.letters {
            mailboxes.add(letter.clone());
        }
        mailboxes
    }

    fn add(&mut self, letter: Letter) {
        let stamps = self.by_account.entry(letter.to.folded()).or_default();
        stamps.push(letter.line.stamp);
        stamps.sort_unstable();
        self.letters.insert(letter.line.stamp, letter);
    }

    fn of(&self, name: &Name) -> impl Iterator<Item = &Letter> + use<'_> {
        self.by_account.get(&name.folded()).into_iter().flatten().filter_map(|stamp| self.letters.get(stamp))
    }

    fn note_delivery(&mut self, reader: &Who, line: AuthoredLine) {
        if self.delivered.len() == MAX_DELIVERED {
            self.delivered.pop_front();
        }
        self.delivered.push_back((reader.player().handle(), line));
    }

    /// Nobody else may show it to a moderator.
    pub(super) fn written_to(&self, reader: &Who, stamp: Stamp) -> Option<&AuthoredLine> {
        if let Some(letter) = self.letters.get(&stamp).filter(|letter| reader.account == Some(letter.to.folded())) {
            return Some(&letter.line);
        }
        let mut delivered = self.delivered.iter().rev();
        let (_, line) = delivered.find(|(to, line)| line.stamp == stamp && reader.handles().any(|it| it == *to))?;
        Some(line)
    }

    pub(super) fn last_writer_called(&self, name: &Name) -> Option<&Who> {
        let name = name.folded();
        self.delivered.iter().map(|(_, line)| &line.author).rfind(|who| who.name.folded() == name)
    }

    fn has_room(&self, to: &Name, from: &Who) -> bool {
        let is_theirs = |letter: &&Letter| letter.line.author.key == from.key || letter.line.author.is(from);
        self.letters.len() < MAX_IN_ALL
            && self.of(to).count() < MAX_KEPT
            && self.of(to).filter(is_theirs).count() < MAX_FROM_ONE
    }
}

impl Lobby {
    pub(super) fn tell(&mut self, link: LinkId, who: &Who, name: &Name, text: ChatText, now: Timestamp) -> Handled {
        if self.visitors.called(name).is_none() {
            return self.tell_the_absent(link, who, name, text, now);
        }
        let (target, visitor) = self.visitors.other_called(link, name)?;
        let (to, is_account) = (visitor.who.name.clone(), visitor.who.account.is_some());
        if self.directory.blocks.are_apart(who, &visitor.who) {
            return Err(LobbyRefusal::Blocked(to));
        }
        if visitor.held.len() >= MAX_HELD && self.must_wait(target, who) {
            return Err(LobbyRefusal::Busy(to));
        }
        let letter = self.write_letter(link, who, to, text, now)?;
        if is_account && self.mailboxes.has_room(&letter.to, who) {
            self.keep_letter(letter.clone());
        }
        if let Some(visitor) = self.visitors.get_mut(target) {
            visitor.held.push(letter);
        }
        self.deliver_held(target);
        Ok(Completion::Done)
    }

    fn tell_the_absent(&mut self, link: LinkId, who: &Who, name: &Name, text: ChatText, now: Timestamp) -> Handled {
        let account = self.directory.accounts.get(name).ok_or_else(|| LobbyRefusal::NobodyCalled(name.clone()))?;
        let to = account.name.clone();
        if self.directory.blocks.separate(&who.player(), &PlayerId::Account(to.folded())) {
            return Err(LobbyRefusal::Blocked(to));
        }
        if !self.mailboxes.has_room(&to, who) {
            return Err(LobbyRefusal::MailboxFull(to));
        }
        let letter = self.write_letter(link, who, to, text, now)?;
        self.keep_letter(letter);
        Ok(self.confirm(link, Confirmation::Kept))
    }

    /// Its writer gets a copy.
    fn write_letter(
        &mut self,
        link: LinkId,
        who: &Who,
        to: Name,
        text: ChatText,
        now: Timestamp,
    ) -> Result<Letter, LobbyRefusal> {
        self.check_may_chat(link, who, now)?;
        let letter = Letter { to, line: AuthoredLine { stamp: self.stamp(), author: who.clone(), text } };
        self.send_letter(link, &letter);
        Ok(letter)
    }

    fn keep_letter(&mut self, letter: Letter) {
        self.out.shelve(Shelved::Letter(letter.clone()));
        self.mailboxes.add(letter);
    }

    /// For the account that this visitor has now.
    pub(super) fn fetch_letters(&mut self, link: LinkId) {
        if let Some(visitor) = self.visitors.get_mut(link).filter(|visitor| visitor.who.account.is_some()) {
            visitor.held.extend(self.mailboxes.of(&visitor.who.name).cloned());
            visitor.held.sort_by_key(|letter| letter.line.stamp);
            visitor.held.dedup_by_key(|letter| letter.line.stamp);
        }
        self.deliver_held(link);
    }

    pub(super) fn deliver_held(&mut self, link: LinkId) {
        let Some(visitor) = self.visitors.get_mut(link).filter(|visitor| !visitor.held.is_empty()) else {
            return;
        };
        let (who, held) = (visitor.who.clone(), std::mem::take(&mut visitor.held));
        let (waiting, due): (Vec<_>, Vec<_>) = held.into_iter().partition(|it| self.must_wait(link, &it.line.author));
        for letter in due {
            if self.directory.blocks.has_blocked(&who, &letter.line.author) {
                self.mark_letter_read(&who, letter.line.stamp);
            } else {
                self.send_letter(link, &letter);
                self.mailboxes.note_delivery(&who, letter.line);
            }
        }
        if let Some(visitor) = self.visitors.get_mut(link) {
            visitor.held = waiting;
        }
    }

    /// In a rated game it could be advice. The opponent has the game's own chat anyway.
    fn must_wait(&self, link: LinkId, author: &Who) -> bool {
        let players = self.visitors.get(link).and_then(|visitor| self.tables.rated_game_of(&visitor.who.player()));
        self.visitors.has_dropped_out(link) || players.is_some_and(|players| !players.contains(&&author.player()))
    }

    /// After the chat's earlier lines, so that all is in order.
    fn send_letter(&mut self, link: LinkId, Letter { to, line }: &Letter) {
        self.deliver_lines(link);
        self.send(link, FromLobby::Told { to: to.clone(), line: line.into() });
    }

    pub(super) fn mark_letter_read(&mut self, who: &Who, stamp: Stamp) {
        if self.mailboxes.letters.get(&stamp).is_some_and(|letter| who.account == Some(letter.to.folded())) {
            self.drop_letter(stamp);
        }
    }

    pub(super) fn drop_letters(&mut self, is_meant: impl Fn(&AuthoredLine) -> bool) {
        self.mailboxes.delivered.retain(|(_, line)| !is_meant(line));
        let stamps: Vec<Stamp> =
            self.mailboxes.letters.values().filter(|it| is_meant(&it.line)).map(|it| it.line.stamp).collect();
        for stamp in stamps {
            self.drop_letter(stamp);
        }
        for visitor in self.visitors.all_mut() {
            visitor.held.retain(|letter| !is_meant(&letter.line));
        }
    }

    pub(super) fn drop_old_letters(&mut self) {
        while let Some(&oldest) =
            self.mailboxes.letters.keys().next().filter(|it| self.wall.since(WallTime(**it)) > KEEPING_TIME)
        {
            self.drop_letter(oldest);
        }
    }

    fn drop_letter(&mut self, stamp: Stamp) {
        if let Some(letter) = self.mailboxes.letters.remove(&stamp) {
            self.mailboxes.by_account.entry(letter.to.folded()).or_default().retain(|kept| *kept != stamp);
            self.out.unshelve(ShelfKey::Letter(stamp));
        }
    }
}

#[test]
fn an_account_keeps_fifty_and_a_relay_twenty_thousand() {
    let guest = |name: &str, key: u8| Who::guest(name, visavis_table::PublicKey([key; 32]));
    let (ada, sam) = (guest("Ada", 1), guest("Sam", 2));
    for (is_all_for_mei, most) in [(true, 50), (false, 20_000)] {
        let mut mailboxes = Mailboxes::new(&LoadedState::default());
        let mei: Name = "Mei".parse().unwrap();
        for number in 0..most {
            assert!(mailboxes.has_room(&mei, &sam), "after {number}");
            let to = if is_all_for_mei { mei.clone() } else { format!("Olga{number}").parse().unwrap() };
            let line = AuthoredLine { stamp: Timestamp(number), author: ada.clone(), text: "hello".parse().unwrap() };
            mailboxes.add(Letter { to, line });
        }
        assert!(!mailboxes.has_room(&mei, &sam));
    }
}
