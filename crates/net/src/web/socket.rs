//! One WebSocket: the handshake inside it, and then one sealed frame in each message.

use std::{net::SocketAddr, time::Duration};

use futures_util::{Sink, SinkExt, Stream, StreamExt};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    sync::mpsc,
    time::{Instant, timeout},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message,
        error::CapacityError,
        protocol::{CloseFrame, WebSocketConfig, frame::coding::CloseCode},
    },
};
use visavis_protocol::{CheckWords, Handshake, MAX_SEALED, NetError, SILENCE, Seal, Site};

use crate::{
    HANDSHAKE_TIME, Link,
    transport::{Inlet, LINGER, Outlet, Transport},
};

/// Frames that may wait in either direction. The link's own queue is in front of this.
const QUEUE: usize = 4;

/// What a link knows about its socket.
pub(crate) struct SocketFacts {
    /// Behind a trusted proxy, the player's.
    pub(crate) address: SocketAddr,
    pub(crate) dialed: Option<Site>,
    pub(crate) words: CheckWords,
    /// As measured in the handshake.
    pub(crate) round_trip: Duration,
}

pub(super) fn config() -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(1024)
        .write_buffer_size(0)
        // Whoever sends pings and reads nothing must not make the answers pile up.
        .max_write_buffer_size(4 * MAX_SEALED)
        .max_message_size(Some(MAX_SEALED))
        .max_frame_size(Some(MAX_SEALED))
}

/// Takes a fresh socket through the handshake, and runs it in the background until the link is dropped.
pub(super) async fn establish<S: AsyncRead + AsyncWrite + Unpin + Send + 'static>(
    mut socket: WebSocketStream<S>,
    handshake: Handshake,
    address: SocketAddr,
    dialed: Option<Site>,
) -> Result<Link, NetError> {
    let shaken = timeout(HANDSHAKE_TIME, shake_hands(&mut socket, handshake)).await;
    let (seal, round_trip) = match shaken.unwrap_or(Err(NetError::NoAnswer)) {
        Ok(shaken) => shaken,
        Err(fault) => {
            close(socket, Some(&fault)).await;
            return Err(fault);
        }
    };
    let facts = SocketFacts { address, dialed, words: seal.check_words(), round_trip };
    let peer = seal.peer();
    let (outlet, outgoing) = mpsc::channel(QUEUE);
    let (incoming, inlet) = mpsc::channel(QUEUE);
    tokio::spawn(carry(socket, seal, outgoing, incoming));
    Ok(Link::new(Transport::Socket(Box::new(facts)), peer, Outlet::Socket(outlet), Inlet::Socket(inlet)))
}

async fn shake_hands<S: AsyncRead + AsyncWrite + Unpin>(
    socket: &mut WebSocketStream<S>,
    mut handshake: Handshake,
) -> Result<(Seal, Duration), NetError> {
    let mut round_trip = Duration::ZERO;
    loop {
        if let Some(message) = handshake.poll_message() {
            socket.send(Message::binary(message)).await.map_err(|_| NetError::Lost)?;
        }
        if handshake.is_finished() {
            return Ok((handshake.finish()?, round_trip));
        }
        let sent = Instant::now();
        handshake.handle_message(&next_message(socket).await?)?;
        round_trip = sent.elapsed();
    }
}

async fn carry<S: AsyncRead + AsyncWrite + Unpin>(
    mut socket: WebSocketStream<S>,
    seal: Seal,
    mut outgoing: mpsc::Receiver<Vec<u8>>,
    incoming: mpsc::Sender<Result<Vec<u8>, NetError>>,
) {
    let fault = {
        let (mut sink, mut stream) = (&mut socket).split();
        tokio::select! {
            () = write_all(&mut sink, &seal, &mut outgoing) => None,
            fault = read_all(&mut stream, &seal, &incoming) => Some(fault),
        }
    };
    if let Some(fault) = &fault {
        let _ = incoming.try_send(Err(fault.clone()));
    }
    drop(incoming);
    close(socket, fault.as_ref()).await;
}

async fn write_all(sink: &mut (impl Sink<Message> + Unpin), seal: &Seal, frames: &mut mpsc::Receiver<Vec<u8>>) {
    let patience = Duration::from_millis(SILENCE.into());
    let mut sent = 0;
    while let Some(frame) = frames.recv().await.filter(|frame| !frame.is_empty())
        && let Ok(message) = seal.close(&mut sent, &frame)
        && let Ok(Ok(())) = timeout(patience, sink.send(Message::binary(message))).await
    {}
}

async fn read_all(
    stream: &mut (impl Stream<Item = Result<Message, Error>> + Unpin),
    seal: &Seal,
    payloads: &mpsc::Sender<Result<Vec<u8>, NetError>>,
) -> NetError {
    let mut received = 0;
    loop {
        match next_message(stream).await.and_then(|message| seal.open(&mut received, &message)) {
            // With nobody reading any more, what is queued for the other end must still go out.
            Ok(payload) => drop(payloads.send(Ok(payload)).await),
            Err(fault) => return fault,
        }
    }
}

async fn next_message(stream: &mut (impl Stream<Item = Result<Message, Error>> + Unpin)) -> Result<Vec<u8>, NetError> {
    loop {
        return match stream.next().await {
            Some(Ok(Message::Binary(bytes))) => Ok(bytes.into()),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
            Some(Ok(Message::Text(_)) | Err(Error::Utf8(_))) => Err(NetError::Garbled),
            Some(Err(Error::Capacity(CapacityError::MessageTooLong { size, .. }))) => {
                Err(NetError::Oversized(size.try_into().unwrap_or(u32::MAX)))
            }
            _ => Err(NetError::Lost),
        };
    }
}

/// Says why, and waits for the other end to hang up too: a reset could discard what it has not read yet.
async fn close<S: AsyncRead + AsyncWrite + Unpin>(mut socket: WebSocketStream<S>, fault: Option<&NetError>) {
    let (code, reason) = match fault {
        None | Some(NetError::Lost) => (CloseCode::Normal, String::new()),
        Some(NetError::Oversized(_)) => (CloseCode::Size, format!("a message may have {MAX_SEALED} bytes")),
        Some(NetError::NoAnswer) => (CloseCode::Policy, format!("no handshake in {} s", HANDSHAKE_TIME.as_secs())),
        Some(NetError::WrongKey) => (CloseCode::Policy, "the wrong key".to_owned()),
        Some(_) => (CloseCode::Protocol, "a garbled message".to_owned()),
    };
    let closing = async {
        let _ = socket.close(Some(CloseFrame { code, reason: reason.into() })).await;
        while let Some(Ok(_)) = socket.next().await {}
    };
    let _ = timeout(LINGER, closing).await;
}
