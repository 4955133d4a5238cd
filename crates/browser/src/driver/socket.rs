//! One WebSocket, from its handshake to the answer, and then its messages.

use visavis_protocol::{
    Answer, Dialect, Entrances, Features, Handshake, MAX_SEALED, Message, NetError, Preview, Request, Seal, Versions,
    frame,
};
use visavis_session::{LinkId, Peer};
use visavis_table::{Millis, Timestamp, decode, encode};

use super::Browser;
use crate::Effect;

/// What has come over a socket.
pub(super) enum Heard {
    Answer(Answer, Peer),
    Preview(Preview),
    Message(Message),
}

#[derive(Clone, Copy)]
enum Awaited {
    Hello,
    Features(u16),
    Answer(Dialect),
    Preview,
    Messages(Dialect),
}

pub(super) struct Socket {
    pub id: u32,
    /// One of these two.
    handshake: Option<Handshake>,
    seal: Option<Seal>,
    /// Until the handshake is through.
    requests: Vec<Request>,
    awaited: Awaited,
    sent: u64,
    received: u64,
    opened: Timestamp,
    pub round_trip: Millis,
    pub entrances: Option<Entrances>,
}

impl Socket {
    pub(super) fn open(handshake: Handshake, requests: Vec<Request>, browser: &mut Browser) -> Self {
        Self {
            id: browser.open_socket(),
            handshake: Some(handshake),
            seal: None,
            requests,
            awaited: Awaited::Hello,
            sent: 0,
            received: 0,
            opened: Timestamp::default(),
            round_trip: 0,
            entrances: None,
        }
    }

    pub(super) fn link(&self) -> LinkId {
        LinkId(self.id.into())
    }

    /// Whether it has been answered.
    pub(super) fn is_running(&self) -> bool {
        matches!(self.awaited, Awaited::Messages(_))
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
        let peer = |dialect| Peer::new(self.link(), seal.peer(), dialect);
        let (awaited, heard) = match self.awaited {
            Awaited::Hello => {
                let theirs = Versions::from_hello(&payload).ok_or(NetError::Garbled)?;
                (Awaited::Features(Versions::OURS.agree(theirs)?), None)
            }
            Awaited::Features(version) => {
                let theirs = Features::from_payload(&payload).ok_or(NetError::Garbled)?;
                self.entrances = Entrances::from_payload(&payload);
                (Awaited::Answer(Dialect::new(version, Features::ALL, Some(theirs))), None)
            }
            Awaited::Answer(dialect) => match decode(&payload).ok_or(NetError::Garbled)? {
                Answer::Preview => (Awaited::Preview, None),
                answer => (Awaited::Messages(dialect), Some(Heard::Answer(answer, peer(dialect)))),
            },
            Awaited::Preview => (self.awaited, Some(Heard::Preview(decode(&payload).ok_or(NetError::Garbled)?))),
            Awaited::Messages(_) => (self.awaited, Some(Heard::Message(decode(&payload).ok_or(NetError::Garbled)?))),
        };
        self.awaited = awaited;
        Ok(heard)
    }

    /// Whoever has a WebSocket speaks version 2 at least, so the request need not wait for their hello.
    fn finish_handshake(&mut self, bytes: &[u8], browser: &mut Browser, now: Timestamp) -> Result<(), NetError> {
        let mut handshake = self.handshake.take().ok_or(NetError::Garbled)?;
        handshake.handle_message(bytes)?;
        self.round_trip = now.since(self.opened).max(1);
        browser.effects.push_back(Effect::Send(self.id, handshake.poll_message().ok_or(NetError::Garbled)?));
        self.seal = Some(handshake.finish()?);
        let requests = std::mem::take(&mut self.requests);
        for payload in
            [Versions::OURS.to_hello(), Features::ALL.to_payload()].into_iter().chain(requests.iter().map(encode))
        {
            self.send_frame(&frame(&payload), browser);
        }
        Ok(())
    }

    pub(super) fn send(&mut self, message: Message, browser: &mut Browser) {
        if let Awaited::Messages(dialect) = self.awaited
            && let Some(frame) = dialect.frame(message)
        {
            self.send_frame(&frame, browser);
        }
    }

    fn send_frame(&mut self, frame: &[u8], browser: &mut Browser) {
        if let Some(Ok(message)) = self.seal.as_ref().map(|seal| seal.close(&mut self.sent, frame)) {
            browser.effects.push_back(Effect::Send(self.id, message));
        }
    }
}
