//! A UDP socket for systems that refuse the options that quinn sets, as Wine and some Windows drivers do.
//! It does without congestion marks and batches, which a board game does not miss.

use std::{
    io::{self, IoSliceMut},
    net::SocketAddr,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use quinn::{
    AsyncUdpSocket, UdpPoller,
    udp::{RecvMeta, Transmit},
};
use tokio::{io::ReadBuf, net::UdpSocket};

#[derive(Debug)]
pub(crate) struct PlainSocket(UdpSocket);

impl PlainSocket {
    pub(crate) fn new(socket: std::net::UdpSocket) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        UdpSocket::from_std(socket).map(Self)
    }
}

impl AsyncUdpSocket for PlainSocket {
    fn poll_recv(
        &self,
        cx: &mut Context<'_>,
        buffers: &mut [IoSliceMut<'_>],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut buffer = ReadBuf::new(&mut buffers[0]);
        let Ok(addr) = ready!(self.0.poll_recv_from(cx, &mut buffer)) else {
            // Windows reports here what ICMP said about an earlier datagram. quinn would end the endpoint.
            cx.waker().wake_by_ref();
            return Poll::Pending;
        };
        let len = buffer.filled().len();
        metas[0] = RecvMeta { addr, len, stride: len, ecn: None, dst_ip: None };
        Poll::Ready(Ok(1))
    }

    /// Any failure counts as a lost packet, a full buffer too, so nobody has to wait for the socket.
    fn try_send(&self, transmit: &Transmit<'_>) -> io::Result<()> {
        let _ = socket2::SockRef::from(&self.0).send_to(transmit.contents, &transmit.destination.into());
        Ok(())
    }

    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

#[derive(Debug)]
struct AlwaysWritable;

impl UdpPoller for AlwaysWritable {
    fn poll_writable(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use std::{future::poll_fn, time::Duration};

    use super::*;

    #[tokio::test]
    async fn it_reads_on_after_an_icmp_answer() {
        let bind = |port| std::net::UdpSocket::bind(("127.0.0.1", port)).unwrap();
        let absent = bind(0).local_addr().unwrap();
        // Linux tells only a connected socket that the port was closed.
        let ours = bind(0);
        ours.connect(absent).unwrap();
        let socket = PlainSocket::new(ours).unwrap();
        let transmit = Transmit { destination: absent, ecn: None, contents: b"?", segment_size: None, src_ip: None };
        socket.try_send(&transmit).unwrap();
        bind(absent.port()).send_to(b"back", socket.local_addr().unwrap()).unwrap();

        let (mut bytes, mut metas) = ([0; 16], [RecvMeta::default()]);
        let read = poll_fn(|cx| socket.poll_recv(cx, &mut [IoSliceMut::new(&mut bytes)], &mut metas));
        assert_eq!(tokio::time::timeout(Duration::from_secs(30), read).await.unwrap().unwrap(), 1);
        assert_eq!((&bytes[..metas[0].len], metas[0].addr), (&b"back"[..], absent));
    }
}
