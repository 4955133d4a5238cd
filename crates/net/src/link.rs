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
    Answer, AnswerFrame, Carrier, CheckWords, Entrances, MAX_FRAME, Message, NetError, Preview, Site, Versions, frame,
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
    /// Of a relay that serves the page. Its own end sends them with the answer, and the dialer's end learns them so.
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
        Self { transport, peer, send, receive, entrances: None }
    }

    pub(crate) fn naming(self, entrances: Option<Box<Entrances>>) -> Self {
        Self { entrances, ..self }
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

    /// Where the other end serves its page, if its answer has said so or it was dialed there.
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

    /// Exchanges hellos. Fails if the other program speaks another version.
    pub async fn greet(&mut self) -> Result<(), NetError> {
        self.send_bytes(&frame(&Versions::OURS.to_hello())).await?;
        let checked = Versions::check_hello(&self.receive.read_frame().await?);
        if let Err(NetError::Version(_)) = checked {
            // The other program needs our hello to tell its player who should update.
            self.send.linger().await;
        }
        checked
    }

    pub async fn send_answer(&mut self, answer: Answer) -> Result<(), NetError> {
        self.send_bytes(&self.frame_answer(answer)).await
    }

    pub async fn receive_answer(&mut self) -> Result<Answer, NetError> {
        let AnswerFrame { answer, entrances } = self.receive().await?;
        self.entrances = entrances.map(Box::new);
        Ok(answer)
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
        let _ = timeout(HANDSHAKE_TIME, self.send_answer(answer)).await;
        self.finish().await;
    }

    /// Answers [`Request::Look`](visavis_protocol::Request::Look), and hangs up.
    pub async fn show(mut self, preview: Preview) {
        let sent = async {
            self.send_answer(Answer::Preview).await?;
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

    fn frame_answer(&self, answer: Answer) -> Vec<u8> {
        frame(&encode(&AnswerFrame { answer, entrances: self.entrances.as_deref().cloned() }))
    }

    fn start<Reading: Future<Output = ()> + Send + 'static>(
        self,
        answer: Option<Answer>,
        read: impl FnOnce(Inlet) -> Reading,
    ) -> LinkSender {
        let answer = answer.map(|answer| self.frame_answer(answer));
        let Self { transport, mut send, receive, .. } = self;
        let (queue, mut queued) = mpsc::channel::<Box<[u8]>>(QUEUE);
        tokio::spawn(read(receive));
        let writer = tokio::spawn(async move {
            if let Some(answer) = answer {
                let _ = send.write(&answer).await;
            }
            while let Some(frame) = queued.recv().await {
                if send.write(&frame).await.is_err() {
                    return;
                }
            }
            send.linger().await;
        });
        LinkSender { transport, queue, writer }
    }
}

/// The sending half of a running link.
pub struct LinkSender {
    transport: Transport,
    /// Frames, because a channel sets aside room for 32 items at a time, and a message is large.
    queue: mpsc::Sender<Box<[u8]>>,
    writer: JoinHandle<()>,
}

impl LinkSender {
    /// It never waits: a peer that has fallen too far behind is dropped, and will sync again.
    pub fn send(&self, message: Message) {
        if self.queue.try_send(frame(&encode(&message)).into()).is_err() {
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
