//! One connection: a single stream of length-prefixed frames in each direction.

use std::{net::SocketAddr, time::Duration};

use quinn::{Connection, RecvStream, SendStream};
use serde::{Serialize, de::DeserializeOwned};
use tokio::{
    io::duplex,
    sync::mpsc,
    task::{JoinHandle, coop::consume_budget},
    time::{sleep, timeout},
};
use visavis_protocol::{
    Answer, Carrier, CheckWords, Dialect, Entrances, Features, MAX_FRAME, Message, NetError, Preview, Site, Versions,
    frame,
};
use visavis_table::{PublicKey, encode};

use crate::{
    tls,
    transport::{Inlet, LINGER, Outlet, Transport},
};

/// For the handshake and the hello together.
pub const HANDSHAKE_TIME: Duration = Duration::from_secs(10);

/// Messages that may wait for a slow reader before it is dropped.
const QUEUE: usize = 512;

/// An authenticated connection. Its sending and receiving are not cancel-safe: drop it after a timeout.
pub struct Link {
    transport: Transport,
    peer: PublicKey,
    send: Outlet,
    receive: Inlet,
    /// What this end announces.
    features: Features,
    dialect: Dialect,
    /// Of a relay that serves the page: this end's until the greeting, and then the other end's.
    entrances: Option<Box<Entrances>>,
}

impl Link {
    pub(crate) fn over_quic(connection: Connection, streams: (SendStream, RecvStream)) -> Result<Self, NetError> {
        let peer = tls::peer_key(&connection).ok_or(NetError::WrongKey)?;
        Ok(Self::new(Transport::Quic(connection), peer, Outlet::Quic(streams.0), Inlet::Quic(streams.1)))
    }

    /// The two ends of a link inside this process, held by these two in this order.
    pub fn pipe(one: (PublicKey, SocketAddr), other: (PublicKey, SocketAddr)) -> (Self, Self) {
        let (one_sends, other_reads) = duplex(MAX_FRAME as usize);
        let (other_sends, one_reads) = duplex(MAX_FRAME as usize);
        let end = |(peer, address), send, receive| {
            Self::new(Transport::Pipe(address), peer, Outlet::Pipe(send), Inlet::Pipe(receive))
        };
        (end(other, one_sends, one_reads), end(one, other_sends, other_reads))
    }

    pub(crate) fn new(transport: Transport, peer: PublicKey, send: Outlet, receive: Inlet) -> Self {
        Self {
            transport,
            peer,
            send,
            receive,
            features: Features::VERSION_1,
            dialect: Dialect::VERSION_1,
            entrances: None,
        }
    }

    /// Has [`Self::greet`] announce these features. Without this it announces those of version 1, since
    /// the program that holds the link may be older than this crate.
    #[must_use]
    pub fn announcing(self, features: Features) -> Self {
        Self { features, ..self }
    }

    pub(crate) fn naming(self, entrances: Option<Box<Entrances>>) -> Self {
        Self { entrances, ..self }
    }

    /// What the other end can read, once it has been greeted.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    pub fn is_pipe(&self) -> bool {
        matches!(self.transport, Transport::Pipe(_))
    }

    /// None for a pipe.
    pub fn carrier(&self) -> Option<Carrier> {
        match self.transport {
            Transport::Quic(_) => Some(Carrier::Quic),
            Transport::Socket(_) => Some(Carrier::WebSocket),
            Transport::Pipe(_) => None,
        }
    }

    /// Where the other end serves its page, if it has said so or was dialed there.
    pub fn site(&self) -> Option<Site> {
        let dialed = if let Transport::Socket(facts) = &self.transport { facts.dialed.as_ref() } else { None };
        match &self.entrances {
            Some(entrances) => Some(entrances.site_for(dialed.ok_or(self.address().ip()))),
            None => dialed.cloned(),
        }
    }

    /// Where the other end is likely to answer QUIC, whatever this link runs over.
    pub fn quic_address(&self) -> SocketAddr {
        match (&self.transport, &self.entrances) {
            (Transport::Socket(_), Some(entrances)) => SocketAddr::new(self.address().ip(), entrances.quic_port),
            _ => self.address(),
        }
    }

    pub fn peer(&self) -> PublicKey {
        self.peer
    }

    pub fn address(&self) -> SocketAddr {
        // A socket for both families reports an IPv4 peer in IPv6 form.
        let address = match &self.transport {
            Transport::Quic(connection) => connection.remote_address(),
            Transport::Socket(facts) => facts.address,
            Transport::Pipe(address) => *address,
        };
        if address.ip().to_canonical().is_ipv4() {
            SocketAddr::new(address.ip().to_canonical(), address.port())
        } else {
            address
        }
    }

    /// The same at both ends, unless somebody sits in between.
    pub fn check_words(&self) -> Result<CheckWords, NetError> {
        if let Transport::Socket(facts) = &self.transport {
            return Ok(facts.words);
        }
        let mut bytes = [0; 5];
        self.transport
            .quic()
            .ok_or(NetError::Lost)?
            .export_keying_material(&mut bytes, b"visavis check words 1", &[])
            .map_err(|_| NetError::Lost)?;
        Ok(bytes.into())
    }

    /// Exchanges hellos and, from version 2 on, features. Fails if the two programs share no version.
    pub async fn greet(&mut self, ours: Versions) -> Result<(), NetError> {
        self.send_bytes(&frame(&ours.to_hello())).await?;
        let theirs = Versions::from_hello(&self.receive.read_frame().await?).ok_or(NetError::Garbled)?;
        let agreed = ours.agree(theirs);
        if agreed.is_err() {
            // The other side needs our hello to say what is wrong.
            self.send.linger().await;
        }
        let version = agreed?;
        let mut features = None;
        if version >= 2 {
            self.send_bytes(&frame(&self.features.to_payload_with(self.entrances.as_deref()))).await?;
            let theirs = self.receive.read_frame().await?;
            features = Some(Features::from_payload(&theirs).ok_or(NetError::Garbled)?);
            self.entrances = Entrances::from_payload(&theirs).map(Box::new);
        }
        self.dialect = Dialect::new(version, self.features, features);
        Ok(())
    }

    pub async fn send<T: Serialize>(&mut self, message: &T) -> Result<(), NetError> {
        self.send_bytes(&frame(&encode(message))).await
    }

    /// Writes to the stream as is, without framing.
    pub async fn send_bytes(&mut self, bytes: &[u8]) -> Result<(), NetError> {
        self.send.write(bytes).await
    }

    pub async fn receive<T: DeserializeOwned>(&mut self) -> Result<T, NetError> {
        self.receive.read_message().await
    }

    /// Completes when the peer has gone. Only QUIC tells.
    pub fn closed(&self) -> impl Future<Output = ()> + use<> {
        let connection = self.transport.quic().cloned();
        async move {
            let Some(connection) = connection else { return std::future::pending().await };
            connection.closed().await;
        }
    }

    /// Closes the link once the peer has everything that was sent.
    pub async fn finish(mut self) {
        self.send.linger().await;
        self.transport.close(0, &[]);
    }

    /// Gives a caller this answer, and hangs up.
    pub async fn turn_away(mut self, answer: Answer) {
        let _ = timeout(HANDSHAKE_TIME, self.send(&answer)).await;
        self.finish().await;
    }

    /// Answers [`Request::Look`](visavis_protocol::Request::Look), and hangs up.
    pub async fn show(mut self, preview: Preview) {
        let sent = async {
            self.send(&Answer::Preview).await?;
            self.send(&preview).await
        };
        let _ = timeout(HANDSHAKE_TIME, sent).await;
        self.finish().await;
    }

    /// Runs the link in the background, starting with the host's `answer`. `inbox` gets each message
    /// and at last one error, wrapped by `label`. It is bounded, so a flooding peer is slowed down.
    pub fn run<T: Send + 'static>(
        self,
        answer: Option<Answer>,
        inbox: mpsc::Sender<T>,
        label: impl Fn(Result<Message, NetError>) -> T + Send + 'static,
    ) -> LinkSender {
        self.start(answer, async move |mut receive| {
            loop {
                let next = receive.read_message().await;
                let failed = next.is_err();
                if inbox.send(label(next)).await.is_err() || failed {
                    break;
                }
            }
        })
    }

    /// As [`Self::run`], but `hear` is called on whichever thread has read the message. It may give a time to wait
    /// before the next is read.
    #[doc(hidden)]
    pub fn run_calling(
        self,
        answer: Answer,
        mut hear: impl FnMut(Result<Message, NetError>) -> Option<Duration> + Send + 'static,
    ) -> LinkSender {
        self.start(Some(answer), async move |mut receive| {
            loop {
                let next = receive.read_message().await;
                let failed = next.is_err();
                match hear(next) {
                    _ if failed => return,
                    Some(pause) => sleep(pause).await,
                    // A burst must not keep the thread.
                    None => consume_budget().await,
                }
            }
        })
    }

    fn start<Reading: Future<Output = ()> + Send + 'static>(
        self,
        answer: Option<Answer>,
        read: impl FnOnce(Inlet) -> Reading,
    ) -> LinkSender {
        let Self { transport, mut send, receive, dialect, .. } = self;
        let (queue, mut queued) = mpsc::channel::<Box<[u8]>>(QUEUE);
        tokio::spawn(read(receive));
        let writer = tokio::spawn(async move {
            if let Some(answer) = answer {
                let _ = send.write(&frame(&encode(&answer))).await;
            }
            while let Some(frame) = queued.recv().await {
                if send.write(&frame).await.is_err() {
                    return;
                }
            }
            send.linger().await;
        });
        LinkSender { transport, dialect, queue, writer }
    }
}

/// The sending half of a running link.
pub struct LinkSender {
    transport: Transport,
    dialect: Dialect,
    /// Frames, because a channel sets aside room for 32 items at a time, and a message is large.
    queue: mpsc::Sender<Box<[u8]>>,
    writer: JoinHandle<()>,
}

impl LinkSender {
    /// Sends as much of the message as the peer can read. It never waits: a peer that has fallen too far behind
    /// is dropped, and will sync again.
    pub fn send(&self, message: Message) {
        let Some(frame) = self.dialect.frame(message) else {
            return;
        };
        if self.queue.try_send(frame.into()).is_err() {
            self.transport.close(1, b"too slow");
            self.writer.abort();
        }
    }

    pub fn round_trip(&self) -> Duration {
        self.transport.round_trip()
    }

    /// Closes the link after a bounded wait for what is queued to arrive.
    pub async fn finish(mut self) {
        drop(self.queue);
        let _ = timeout(LINGER, &mut self.writer).await;
        self.writer.abort();
        self.transport.close(0, &[]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_reader_may_fall_behind_by_the_length_of_the_queue() {
        for (sent, arriving) in [(QUEUE, QUEUE), (QUEUE + 1, 0)] {
            let end = (PublicKey([0; 32]), SocketAddr::from(([127, 0, 0, 1], 1)));
            let (near, mut far) = Link::pipe(end, end);
            let sender = near.run(None, mpsc::channel(1).0, drop);
            (0..sent).for_each(|_| sender.send(Message::ClaimWin));
            tokio::spawn(sender.finish());
            let mut arrived = 0;
            while far.receive::<Message>().await.is_ok() {
                arrived += 1;
            }
            assert_eq!(arrived, arriving);
        }
    }
}
