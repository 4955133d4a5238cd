//! What a link runs over: a QUIC stream, or a pipe inside the process.

use std::{net::SocketAddr, time::Duration};

use quinn::{Connection, RecvStream, SendStream};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, DuplexStream},
    time::timeout,
};

use crate::NetError;

/// How long a closing link waits for its last message to be acknowledged.
pub(crate) const LINGER: Duration = Duration::from_millis(1500);

pub(crate) enum Carrier {
    Quic(Connection),
    /// With the address that its far end stands for.
    Pipe(SocketAddr),
}

impl Carrier {
    pub(crate) fn quic(&self) -> Option<&Connection> {
        if let Self::Quic(connection) = self { Some(connection) } else { None }
    }

    /// A pipe closes when its outlet is dropped.
    pub(crate) fn close(&self, code: u8, reason: &[u8]) {
        if let Some(connection) = self.quic() {
            connection.close(code.into(), reason);
        }
    }
}

pub(crate) enum Outlet {
    Quic(SendStream),
    Pipe(DuplexStream),
}

impl Outlet {
    pub(crate) async fn write(&mut self, bytes: &[u8]) -> Result<(), NetError> {
        match self {
            Self::Quic(stream) => stream.write_all(bytes).await.map_err(|_| NetError::Lost),
            Self::Pipe(pipe) => pipe.write_all(bytes).await.map_err(|_| NetError::Lost),
        }
    }

    /// Closing a connection may discard what the peer has not read, so wait until that is acknowledged.
    pub(crate) async fn linger(&mut self) {
        if let Self::Quic(stream) = self
            && stream.finish().is_ok()
        {
            let _ = timeout(LINGER, stream.stopped()).await;
        }
    }
}

pub(crate) enum Inlet {
    Quic(RecvStream),
    Pipe(DuplexStream),
}

impl Inlet {
    pub(crate) async fn read(&mut self, buffer: &mut [u8]) -> Result<(), NetError> {
        match self {
            Self::Quic(stream) => stream.read_exact(buffer).await.map_err(|_| NetError::Lost),
            Self::Pipe(pipe) => pipe.read_exact(buffer).await.map(drop).map_err(|_| NetError::Lost),
        }
    }
}
