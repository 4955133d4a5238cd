//! What a link runs over: a QUIC stream, a WebSocket, or a pipe inside the process.

use std::{net::SocketAddr, time::Duration};

use quinn::{Connection, RecvStream, SendStream};
use serde::de::DeserializeOwned;
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWriteExt, DuplexStream},
    sync::mpsc,
    time::timeout,
};
use visavis_protocol::{NetError, payload_length};
use visavis_table::decode;

use crate::web::SocketFacts;

/// How long a closing link waits for its last message to be acknowledged.
pub(crate) const LINGER: Duration = Duration::from_millis(1500);

pub(crate) enum Transport {
    Quic(Connection),
    Socket(Box<SocketFacts>),
    /// With the address that its far end stands for.
    Pipe(SocketAddr),
}

impl Transport {
    pub(crate) fn quic(&self) -> Option<&Connection> {
        if let Self::Quic(connection) = self { Some(connection) } else { None }
    }

    pub(crate) fn round_trip(&self) -> Duration {
        match self {
            Self::Quic(connection) => connection.rtt(),
            Self::Socket(facts) => facts.round_trip,
            Self::Pipe(_) => Duration::ZERO,
        }
    }

    /// A socket or a pipe closes when its outlet is dropped.
    pub(crate) fn close(&self, code: u8, reason: &[u8]) {
        if let Some(connection) = self.quic() {
            connection.close(code.into(), reason);
        }
    }
}

pub(crate) enum Outlet {
    Quic(SendStream),
    /// Whole frames. An empty one closes the socket.
    Socket(mpsc::Sender<Vec<u8>>),
    Pipe(DuplexStream),
}

impl Outlet {
    pub(crate) async fn write(&mut self, bytes: &[u8]) -> Result<(), NetError> {
        match self {
            Self::Quic(stream) => stream.write_all(bytes).await.map_err(|_| NetError::Lost),
            Self::Socket(frames) => frames.send(bytes.to_vec()).await.map_err(|_| NetError::Lost),
            Self::Pipe(pipe) => pipe.write_all(bytes).await.map_err(|_| NetError::Lost),
        }
    }

    /// Closing a connection may discard what the peer has not read, so wait until that is acknowledged.
    pub(crate) async fn linger(&mut self) {
        match self {
            Self::Quic(stream) => {
                if stream.finish().is_ok() {
                    let _ = timeout(LINGER, stream.stopped()).await;
                }
            }
            Self::Socket(frames) => {
                let closed = async {
                    let _ = frames.send(Vec::new()).await;
                    frames.closed().await;
                };
                let _ = timeout(LINGER, closed).await;
            }
            Self::Pipe(_) => {}
        }
    }
}

pub(crate) enum Inlet {
    Quic(RecvStream),
    /// The frames' payloads.
    Socket(mpsc::Receiver<Result<Vec<u8>, NetError>>),
    Pipe(DuplexStream),
}

impl Inlet {
    pub(crate) async fn read_message<T: DeserializeOwned>(&mut self) -> Result<T, NetError> {
        decode(&self.read_frame().await?).ok_or(NetError::Garbled)
    }

    /// The next frame's payload.
    pub(crate) async fn read_frame(&mut self) -> Result<Vec<u8>, NetError> {
        match self {
            Self::Quic(stream) => read_frame(stream).await,
            Self::Socket(payloads) => payloads.recv().await.unwrap_or(Err(NetError::Lost)),
            Self::Pipe(pipe) => read_frame(pipe).await,
        }
    }
}

async fn read_frame(stream: &mut (impl AsyncRead + Unpin)) -> Result<Vec<u8>, NetError> {
    let mut prefix = [0; 4];
    stream.read_exact(&mut prefix).await.map_err(|_| NetError::Lost)?;
    let mut payload = vec![0; payload_length(prefix)?];
    stream.read_exact(&mut payload).await.map_err(|_| NetError::Lost)?;
    Ok(payload)
}
