//! One WebSocket, from its handshake to the answer, and then its messages.

use visavis_protocol::{
    Answer, AnswerFrame, Carrier, Entrances, Handshake, MAX_SEALED, Message, NetError, Preview, Seal, Versions, frame,
};
use visavis_session::{Callee, OutgoingCall, ReturnPath};
use visavis_table::{Millis, PublicKey, Timestamp, decode, encode};

use super::Browser;
use crate::Effect;

/// From opening a socket to its answer.
const CALL_TIME: Millis = 8000;

/// What has come over a socket.
pub(super) enum Heard {
    Answer(Answer, Callee),
    Preview(Preview),
    Message(Message),
}

#[derive(Clone, Copy)]
enum Awaited {
    Hello,
    Answer,
    Preview,
    Messages,
}

pub(super) struct Socket {
    id: u32,
    /// One of these two.
    handshake: Option<Handshake>,
    seal: Option<Seal>,
    call: OutgoingCall,
    called: Timestamp,
    awaited: Awaited,
    sent: u64,
    received: u64,
    opened: Timestamp,
    pub round_trip: Millis,
}

impl Socket {
    pub(super) fn open(
        id: u32,
        handshake: Handshake,
        call: OutgoingCall,
        browser: &mut Browser,
        now: Timestamp,
    ) -> Self {
        browser.effects.push_back(Effect::Open(id, browser.site.socket_url()));
        Self {
            id,
            handshake: Some(handshake),
            seal: None,
            call,
            called: now,
            awaited: Awaited::Hello,
            sent: 0,
            received: 0,
            opened: Timestamp::default(),
            round_trip: 0,
        }
    }

    /// Whether it has been answered.
    pub(super) fn is_running(&self) -> bool {
        matches!(self.awaited, Awaited::Messages)
    }

    pub(super) fn is_overdue(&self, now: Timestamp) -> bool {
        !self.is_running() && now.since(self.called) >= CALL_TIME
    }

    pub(super) fn handle_open(&mut self, browser: &mut Browser, now: Timestamp) {
        self.opened = now;
        if let Some(message) = self.handshake.as_mut().and_then(Handshake::poll_message) {
            browser.effects.push_back(Effect::Send(self.id, message));
        }
    }

    pub(super) fn handle_bytes(
        &mut self,
        bytes: &[u8],
        browser: &mut Browser,
        now: Timestamp,
    ) -> Result<Option<Heard>, NetError> {
        if bytes.len() > MAX_SEALED {
            return Err(NetError::Oversized(bytes.len() as u32));
        }
        let Some(seal) = &self.seal else {
            return self.finish_handshake(bytes, browser, now).map(|()| None);
        };
        let payload = seal.open(&mut self.received, bytes)?;
        let (awaited, heard) = match self.awaited {
            Awaited::Hello => {
                Versions::check_hello(&payload)?;
                (Awaited::Answer, None)
            }
            Awaited::Answer => {
                let AnswerFrame { answer, entrances } = decode(&payload).ok_or(NetError::Garbled)?;
                match answer {
                    Answer::Preview => (Awaited::Preview, None),
                    answer => (Awaited::Messages, Some(Heard::Answer(answer, callee(seal.peer(), entrances, browser)))),
                }
            }
            Awaited::Preview => (self.awaited, Some(Heard::Preview(decode(&payload).ok_or(NetError::Garbled)?))),
            Awaited::Messages => (self.awaited, Some(Heard::Message(decode(&payload).ok_or(NetError::Garbled)?))),
        };
        self.awaited = awaited;
        Ok(heard)
    }

    /// The request does not wait for their hello. A program of another version hangs up before it reads that far.
    fn finish_handshake(&mut self, bytes: &[u8], browser: &mut Browser, now: Timestamp) -> Result<(), NetError> {
        let mut handshake = self.handshake.take().ok_or(NetError::Garbled)?;
        handshake.handle_message(bytes)?;
        self.round_trip = now.since(self.opened).max(1);
        browser.effects.push_back(Effect::Send(self.id, handshake.poll_message().ok_or(NetError::Garbled)?));
        let requests = self.call.requests_for(self.seal.insert(handshake.finish()?).peer());
        for payload in [Versions::OURS.to_hello()].into_iter().chain(requests.iter().map(encode)) {
            self.send_frame(&frame(&payload), browser);
        }
        Ok(())
    }

    pub(super) fn send(&mut self, message: Message, browser: &mut Browser) {
        if self.is_running() {
            self.send_frame(&frame(&encode(&message)), browser);
        }
    }

    fn send_frame(&mut self, frame: &[u8], browser: &mut Browser) {
        if let Some(Ok(message)) = self.seal.as_ref().map(|seal| seal.close(&mut self.sent, frame)) {
            browser.effects.push_back(Effect::Send(self.id, message));
        }
    }
}

/// A browser knows the relay's IP address only if that was typed.
fn callee(key: PublicKey, entrances: Option<Entrances>, browser: &Browser) -> Callee {
    let path = ReturnPath { site: Some((browser.site.clone(), Carrier::WebSocket)), ..ReturnPath::default() };
    let mut callee = Callee { path, ..Callee::new(key) };
    if let Some(entrances) = entrances {
        let site = entrances.site_for(Ok(&browser.site));
        callee.address = (site.ip().unwrap_or(callee.address.ip()), entrances.quic_port).into();
        callee.site = Some(site);
    }
    callee
}
