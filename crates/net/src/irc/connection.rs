//! Lines to and from an IRC server.

use std::{io, net::SocketAddr, sync::Arc};

use rustls::{ClientConfig, RootCertStore, pki_types::ServerName};
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader},
    net::{TcpStream, lookup_host},
};
use tokio_rustls::TlsConnector;

use super::IrcServer;

/// IRCv3 allows 8,191 bytes of tags, and a line of Twitch's chat has up to 2,000.
const LONGEST_LINE: usize = 16 * 1024;

trait Stream: AsyncRead + AsyncWrite + Unpin {}

impl<T: AsyncRead + AsyncWrite + Unpin> Stream for T {}

pub(super) struct Connection {
    stream: BufReader<Box<dyn Stream>>,
    line: Vec<u8>,
    is_overlong: bool,
}

impl Connection {
    /// A certificate that this system does not trust gives [`io::ErrorKind::InvalidData`].
    pub(super) async fn open(server: &IrcServer) -> io::Result<Self> {
        let addresses = lookup_host((server.host.as_str(), server.port)).await?;
        let addresses: Vec<SocketAddr> = addresses.filter(|it| server.has_tls || it.ip().is_loopback()).collect();
        let plain = TcpStream::connect(&addresses[..]).await?;
        let stream: Box<dyn Stream> = if server.has_tls {
            let name = ServerName::try_from(server.host.clone()).map_err(io::Error::other)?;
            Box::new(connector()?.connect(name, plain).await?)
        } else {
            Box::new(plain)
        };
        Ok(Self { stream: BufReader::new(stream), line: Vec::new(), is_overlong: false })
    }

    pub(super) async fn send(&mut self, line: &str) -> io::Result<()> {
        let line = line.replace(char::is_control, "") + "\r\n";
        self.stream.write_all(line.as_bytes()).await?;
        self.stream.flush().await
    }

    /// Skips a line that is too long. Cancel-safe.
    pub(super) async fn receive(&mut self) -> io::Result<String> {
        loop {
            let room = (LONGEST_LINE - self.line.len()) as u64;
            (&mut self.stream).take(room).read_until(b'\n', &mut self.line).await?;
            let line = std::mem::take(&mut self.line);
            let is_whole = line.ends_with(b"\n");
            if !is_whole && line.len() < LONGEST_LINE {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            let was_overlong = std::mem::replace(&mut self.is_overlong, !is_whole);
            if is_whole && !was_overlong {
                return Ok(String::from_utf8_lossy(&line).into_owned());
            }
        }
    }
}

fn connector() -> io::Result<TlsConnector> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but needs no CMake or NASM to build")]
    let provider = rustls::crypto::ring::default_provider();
    let config = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()
        .map_err(io::Error::other)?;
    Ok(Arc::new(config.with_root_certificates(roots).with_no_client_auth()).into())
}
