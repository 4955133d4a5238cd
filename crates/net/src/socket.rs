//! The UDP socket, which QUIC shares with STUN: a router's mapping belongs to one socket.

use std::{
    io::{self, IoSliceMut},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
    pin::Pin,
    sync::{Arc, Mutex, PoisonError},
    task::{Context, Poll, ready},
    time::{Duration, Instant},
};

use quinn::{
    AsyncUdpSocket, Runtime, TokioRuntime, UdpPoller,
    udp::{RecvMeta, Transmit},
};
use socket2::{Domain, Socket, Type};
use tokio::sync::broadcast;

use crate::{Intake, plain_socket::PlainSocket};

/// How a STUN binding response begins, and its magic cookie at offset 4 (RFC 8489, section 5).
const STUN_SUCCESS: [u8; 2] = [0x01, 0x01];
const STUN_COOKIE: [u8; 4] = [0x21, 0x12, 0xa4, 0x42];

#[derive(Debug)]
pub(crate) struct SharedSocket {
    inner: Arc<dyn AsyncUdpSocket>,
    stun: broadcast::Sender<Vec<u8>>,
    /// None while everything that has arrived is read.
    reading_since: Mutex<Option<Instant>>,
    pub(crate) intake: Intake,
}

impl SharedSocket {
    /// On `ip`, or on all addresses.
    pub(crate) fn bind(ip: Option<IpAddr>, port: u16) -> io::Result<Arc<Self>> {
        let socket = match ip {
            Some(ip) => bind((ip, port).into()),
            None => bind((Ipv6Addr::UNSPECIFIED, port).into()).or_else(|_| bind((Ipv4Addr::UNSPECIFIED, port).into())),
        }?;
        let inner = match TokioRuntime.wrap_udp_socket(socket.try_clone()?) {
            Ok(tuned) => tuned,
            Err(_) => Arc::new(PlainSocket::new(socket)?),
        };
        let stun = broadcast::Sender::new(16);
        Ok(Arc::new(Self { inner, stun, reading_since: Mutex::new(None), intake: Intake::default() }))
    }

    pub(crate) fn backlog(&self) -> Duration {
        self.reading_since
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .map_or(Duration::ZERO, |since| since.elapsed())
    }

    fn note_reading(&self, is_empty: bool) {
        let mut since = self.reading_since.lock().unwrap_or_else(PoisonError::into_inner);
        *since = if is_empty { None } else { since.or_else(|| Some(Instant::now())) };
    }

    pub(crate) fn stun_responses(&self) -> broadcast::Receiver<Vec<u8>> {
        self.stun.subscribe()
    }

    /// A failure counts as a lost packet.
    pub(crate) async fn send_stun(&self, to: SocketAddr, contents: &[u8]) {
        let destination = match to {
            SocketAddr::V4(to) if self.local_addr().is_ok_and(|own| own.is_ipv6()) => {
                (to.ip().to_ipv6_mapped(), to.port()).into()
            }
            to => to,
        };
        let mut poller = self.inner.clone().create_io_poller();
        let _ = std::future::poll_fn(|cx| poller.as_mut().poll_writable(cx)).await;
        let _ = self.try_send(&Transmit { destination, ecn: None, contents, segment_size: None, src_ip: None });
    }
}

impl AsyncUdpSocket for SharedSocket {
    fn poll_recv(
        &self,
        cx: &mut Context<'_>,
        buffers: &mut [IoSliceMut<'_>],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let received = self.inner.poll_recv(cx, buffers, metas);
        self.note_reading(received.is_pending());
        let count = ready!(received)?;
        for (buffer, meta) in buffers.iter().zip(metas).take(count) {
            self.intake.note_datagrams(meta.len.div_ceil(meta.stride.max(1)).max(1) as u32);
            let datagram = &buffer[..meta.len.min(meta.stride)];
            if datagram.starts_with(&STUN_SUCCESS) && datagram.get(4..8) == Some(&STUN_COOKIE) {
                let _ = self.stun.send(datagram.to_vec());
                meta.len = 0;
            }
        }
        Poll::Ready(Ok(count))
    }

    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        self.inner.clone().create_io_poller()
    }

    fn try_send(&self, transmit: &Transmit<'_>) -> io::Result<()> {
        self.inner.try_send(transmit)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.inner.local_addr()
    }

    fn max_transmit_segments(&self) -> usize {
        self.inner.max_transmit_segments()
    }

    fn max_receive_segments(&self) -> usize {
        self.inner.max_receive_segments()
    }

    fn may_fragment(&self) -> bool {
        self.inner.may_fragment()
    }
}

fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        // Windows would otherwise leave IPv4 out.
        socket.set_only_v6(false)?;
    }
    // A relay hears from thousands at once. The system grants what it will, and uses only what is needed.
    let _ = socket.set_recv_buffer_size(4 << 20);
    socket.bind(&address.into())?;
    Ok(socket.into())
}
