//! Announcements, which whoever comes later gets too, until they have read them.

use std::collections::BTreeMap;

use visavis_protocol::{Announcement, Message, Stamp};
use visavis_session::LinkId;
use visavis_table::{ChatText, Millis};

use super::Lobby;
use crate::{
    mail::{LoadedState, ShelfKey, Shelved},
    people::{Handle, Who},
    wall_time::WallTime,
};

const KEPT: usize = 3;
const KEEPING_TIME: Millis = 7 * 24 * 60 * 60 * 1000;

/// Keys cost nothing. Past this, a reader gets an announcement again.
const MAX_MARKS: usize = 20_000;

pub(super) struct Announcements {
    texts: BTreeMap<Stamp, ChatText>,
    /// The last that each has read.
    marks: BTreeMap<Handle, Stamp>,
}

impl Announcements {
    pub(super) fn new(snapshot: &LoadedState) -> Self {
        let texts = snapshot.shelves.announcements.iter().cloned().collect();
        Self { texts, marks: snapshot.shelves.read_marks.iter().cloned().collect() }
    }

    fn last_read(&self, who: &Who) -> Option<Stamp> {
        who.handles().filter_map(|handle| self.marks.get(&handle).copied()).max()
    }
}

impl Lobby {
    pub(super) fn announce(&mut self, text: ChatText) {
        let stamp = self.stamp();
        self.out.shelve(Shelved::Announcement(stamp, text.clone()));
        self.announcements.texts.insert(stamp, text.clone());
        self.drop_old_announcements();
        for link in self.visitors.links() {
            self.deliver_lines(link);
            self.send_announcement(link, stamp, text.clone());
        }
    }

    pub(super) fn tell_unread_announcements(&mut self, link: LinkId) {
        let Some(visitor) = self.visitors.get(link) else {
            return;
        };
        let last_read = self.announcements.last_read(&visitor.who);
        for (stamp, text) in self.announcements.texts.clone() {
            if Some(stamp) > last_read {
                self.send_announcement(link, stamp, text);
            }
        }
    }

    pub(super) fn mark_announcement_read(&mut self, who: &Who, stamp: Stamp) {
        let Announcements { texts, marks } = &self.announcements;
        if texts.contains_key(&stamp) && Some(stamp) > self.announcements.last_read(who) && marks.len() < MAX_MARKS {
            for handle in who.handles() {
                self.out.shelve(Shelved::ReadMark(handle.clone(), stamp));
                self.announcements.marks.insert(handle, stamp);
            }
        }
    }

    pub(super) fn drop_old_announcements(&mut self) {
        let Announcements { texts, marks } = &mut self.announcements;
        while let Some(&oldest) =
            texts.keys().next().filter(|it| texts.len() > KEPT || self.wall.since(WallTime(**it)) > KEEPING_TIME)
        {
            texts.remove(&oldest);
            self.out.unshelve(ShelfKey::Announcement(oldest));
            for (handle, _) in marks.extract_if(.., |_, mark| *mark <= oldest) {
                self.out.unshelve(ShelfKey::ReadMark(handle));
            }
        }
    }

    fn send_announcement(&mut self, link: LinkId, stamp: Stamp, text: ChatText) {
        self.send(link, Message::Announcement(Announcement { text, stamp: Some(stamp) }));
    }
}
