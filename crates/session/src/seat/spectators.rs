//! A player's side of being watched: the host serves the spectators, and either player sees their chat only when
//! it cannot help them.

use visavis_protocol::{Bye, Denial, Message, QueueRoll};
use visavis_table::{ChatText, Name, PublicKey, Seat, Timestamp};

use super::context::Context;
use crate::{
    Audience, AudienceOutput, ChatLine, Event, LinkId, Peer, Problem, QueueOutput, Speaker, ViewerQueue, Watcher,
    remember,
};

const MAX_SPECTATORS: usize = Audience::NAMED;

#[derive(Default)]
pub(super) struct Spectators {
    audience: Audience,
    /// Of those among them who want to play next.
    pub(super) queue: Option<ViewerQueue>,
    keys: Vec<(LinkId, PublicKey)>,
    /// Unless there is a line, which knows.
    removed: Vec<PublicKey>,
    /// Those whom a relay has named to the host of its room.
    at_relay: Vec<(u64, Name)>,
    /// Who has agreed to see the chat during the game.
    i_agree: bool,
    opponent_agrees: bool,
}

/// Whether spectators connect to this program.
pub(super) fn are_served_here(context: &Context) -> bool {
    context.seat == Seat::Zero && !context.arbiter.is_relay()
}

impl Spectators {
    pub(super) fn may_watch(&self, key: PublicKey) -> Result<(), Denial> {
        if self.removed.contains(&key) || self.queue.as_ref().is_some_and(|queue| queue.has_removed(key)) {
            Err(Denial::Removed)
        } else if self.audience.present().len()
            >= MAX_SPECTATORS + self.queue.as_ref().map_or(0, |_| ViewerQueue::LIMIT)
        {
            Err(Denial::TooManySpectators)
        } else {
            Ok(())
        }
    }

    pub(super) fn add(&mut self, peer: Peer, name: Name, context: &mut Context, now: Timestamp) {
        self.keys.push((peer.link, peer.key));
        self.audience.add(peer.link, name, context.table(), now);
        self.drain(context);
    }

    /// Sends one away for good.
    pub(super) fn remove(&mut self, link: LinkId, context: &mut Context) -> Result<(), Problem> {
        let name = if let Some((_, name)) = self.at_relay.iter().find(|(number, _)| *number == link.0) {
            context.contact.connection.as_ref().ok_or(Problem::LobbyLost)?;
            context.send(Message::RemoveWatcher(link.0));
            name.clone()
        } else {
            let (_, name) = self.audience.present().find(|(known, _)| *known == link).ok_or(Problem::Unavailable)?;
            let name = name.clone();
            let &(_, key) = self.keys.iter().find(|(known, _)| *known == link).ok_or(Problem::Unavailable)?;
            match &mut self.queue {
                Some(queue) => queue.remove(key),
                None => remember(&mut self.removed, key),
            }
            self.expel(key, context);
            name
        };
        self.note_removed(name, context);
        Ok(())
    }

    pub(super) fn note_removed(&mut self, name: Name, context: &mut Context) {
        self.audience.held_chat().forget(&name);
        context.out.event(Event::Removed(name));
    }

    fn expel(&mut self, key: PublicKey, context: &mut Context) {
        for (link, _) in self.keys.iter().filter(|(_, known)| *known == key) {
            self.audience.expel(*link);
        }
        self.drain(context);
    }

    pub(super) fn hear_watchers(&mut self, mut watchers: Vec<(u64, Name)>, context: &mut Context) {
        watchers.truncate(Audience::NAMED);
        let watcher = |(number, name): &(u64, Name)| Watcher { name: name.clone(), link: Some(LinkId(*number)) };
        context.out.event(Event::Audience(watchers.iter().map(watcher).collect()));
        self.at_relay = watchers;
    }

    /// The numbers were good on the last link alone.
    pub(super) fn forget_watchers(&mut self, context: &mut Context) {
        if !self.at_relay.is_empty() {
            self.hear_watchers(Vec::new(), context);
        }
    }

    pub(super) fn close(&mut self, link: LinkId, context: &mut Context) {
        if self.audience.remove(link) {
            self.hang_up(link, context);
            self.drain(context);
        }
    }

    pub(super) fn close_all(&mut self, context: &mut Context) {
        self.audience = Audience::default();
        for (link, _) in self.keys.drain(..) {
            context.out.close(link);
        }
    }

    pub(super) fn handle_message(&mut self, link: LinkId, message: Message, context: &mut Context, now: Timestamp) {
        if let Some(queue) = &mut self.queue {
            queue.overhear(link, &message);
        }
        self.audience.handle_message(link, message, context.table(), now);
        self.drain(context);
    }

    /// Gives what the host is to hear of the line.
    pub(super) fn advance_queue(&mut self, context: &mut Context, now: Timestamp) -> Vec<QueueRoll> {
        if let Some(queue) = &mut self.queue {
            queue.advance(&self.audience, context.table(), true, now);
        }
        let mut rolls = Vec::new();
        while let Some(output) = self.queue.as_mut().and_then(ViewerQueue::poll_output) {
            match output {
                QueueOutput::Send(link, message) => context.out.send(link, message),
                QueueOutput::TellHost(roll) => rolls.push(roll),
                // One who is in a dropout is refused on coming back.
                QueueOutput::Expel(key) => self.expel(key, context),
                // A roll follows, and the host saves the line with that.
                QueueOutput::Save => {}
            }
        }
        rolls
    }

    pub(super) fn handle_time(&mut self, context: &mut Context, now: Timestamp) {
        // Until a match has begun, a host may be waiting at a relay too.
        if are_served_here(context) || context.table().is_none() {
            self.audience.handle_time(context.table(), now);
            self.drain(context);
        }
    }

    pub(super) fn show(&mut self, part: &Message, context: &mut Context) {
        self.audience.show(part, context.table());
        self.drain(context);
    }

    pub(super) fn say_bye(&mut self, bye: Bye, context: &mut Context, now: Timestamp) {
        self.audience.say_bye(bye, context.table(), now);
        self.drain(context);
    }

    /// Passes on the moves and the chat that have become due.
    pub(super) fn release(&mut self, context: &mut Context, now: Timestamp) {
        for (name, text) in self.audience.release_chat(context.table(), self.i_agree && self.opponent_agrees) {
            if are_served_here(context) {
                context.send(Message::Gallery(name.clone(), text.clone()));
            }
            context.out.event(Event::Chat(ChatLine { speaker: Speaker::Spectator, name, text }));
        }
        if are_served_here(context) {
            self.audience.release_delayed(context.table(), now);
            self.drain(context);
        }
    }

    /// A line that the host or the relay has passed on.
    pub(super) fn hold_line(&mut self, name: Name, text: ChatText) {
        self.audience.held_chat().hold(name, text);
    }

    pub(super) fn open_gallery(&mut self, open: bool, context: &mut Context) {
        self.set_agreement(open, self.opponent_agrees, context);
        self.send_agreement(context);
    }

    pub(super) fn hear_agreement(&mut self, open: bool, context: &mut Context) {
        self.set_agreement(self.i_agree, open, context);
    }

    pub(super) fn send_agreement(&self, context: &mut Context) {
        context.send(Message::OpenGallery(self.i_agree));
    }

    pub(super) fn send_roll(&self, context: &mut Context) {
        for message in self.audience.roll() {
            context.send(message);
        }
    }

    fn set_agreement(&mut self, mine: bool, theirs: bool, context: &mut Context) {
        if mine != self.i_agree || theirs != self.opponent_agrees {
            self.i_agree = mine;
            self.opponent_agrees = theirs;
            context.out.event(Event::Gallery { mine, theirs });
        }
    }

    fn hang_up(&mut self, link: LinkId, context: &mut Context) {
        self.keys.retain(|(known, _)| *known != link);
        context.out.close(link);
    }

    fn drain(&mut self, context: &mut Context) {
        while let Some(output) = self.audience.poll_output() {
            match output {
                AudienceOutput::Send(link, message) => context.out.send(link, message),
                AudienceOutput::Drop(link, _) => self.hang_up(link, context),
                AudienceOutput::TellPlayers(message) => {
                    self.at_relay.clear();
                    if are_served_here(context) {
                        context.send(message);
                    }
                    let watcher = |(link, name): (LinkId, &Name)| Watcher { name: name.clone(), link: Some(link) };
                    context.out.event(Event::Audience(self.audience.present().map(watcher).collect()));
                }
            }
        }
    }
}
