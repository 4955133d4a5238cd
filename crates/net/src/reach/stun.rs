//! Asking STUN servers from which address they see the socket.

use std::{fmt, net::SocketAddr, str::FromStr, time::Duration};

use bytecodec::{DecodeExt, EncodeExt};
use stun_codec::{
    Message, MessageClass, MessageDecoder, MessageEncoder, TransactionId,
    rfc5389::{Attribute, attributes::XorMappedAddress, methods::BINDING},
};
use tokio::{
    sync::broadcast::{Receiver, error::RecvError},
    task::JoinSet,
    time::timeout,
};
use visavis_protocol::{InviteError, is_public, parse_address};

use crate::Endpoint;

const STUN_PORT: u16 = 3478;
const LOOKUP_TIME: Duration = Duration::from_secs(2);

/// How long each try waits for its answer.
const WAITS: [u64; 3] = [300, 600, 1100];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StunServer {
    host: String,
    port: u16,
}

impl StunServer {
    pub fn defaults() -> Vec<Self> {
        let servers = [("stun.cloudflare.com", STUN_PORT), ("stun.l.google.com", 19302)];
        servers.map(|(host, port)| Self { host: host.to_owned(), port }).into()
    }

    pub fn host(&self) -> &str {
        &self.host
    }
}

impl fmt::Display for StunServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

impl FromStr for StunServer {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        let text = text.trim().to_lowercase();
        // As a URI has it (RFC 7064), unless the server itself is called "stun".
        let bare = text.strip_prefix("stun:").filter(|rest| rest.parse::<u16>().is_err()).unwrap_or(&text);
        let (host, port) = parse_address(bare, STUN_PORT).map_err(|_| InviteError::NotAStunServer)?;
        Ok(Self { host, port })
    }
}

/// Asks each server over IPv4 and, with a public IPv6 address, over that too. Gives the answers in a fixed order.
pub(super) async fn ask(endpoint: &Endpoint, servers: &[StunServer]) -> Vec<SocketAddr> {
    let own = endpoint.interface_addresses();
    let has_ipv6 = own.iter().any(|address| address.is_ipv6() && is_public(address.ip()));
    let has_ipv4 = own.iter().any(SocketAddr::is_ipv4);
    let mut questions = JoinSet::new();
    for (number, StunServer { host, port }) in servers.iter().cloned().enumerate() {
        let endpoint = endpoint.clone();
        questions.spawn(async move {
            let found = timeout(LOOKUP_TIME, tokio::net::lookup_host((host, port))).await;
            let found: Vec<SocketAddr> = found.into_iter().flatten().flatten().collect();
            let (four, six) = tokio::join!(
                ask_one(&endpoint, found.iter().find(|server| has_ipv4 && server.is_ipv4())),
                ask_one(&endpoint, found.iter().find(|server| has_ipv6 && server.is_ipv6())),
            );
            (number, [four, six])
        });
    }
    let mut answers = questions.join_all().await;
    answers.sort();
    answers.into_iter().flat_map(|(_, answers)| answers).flatten().collect()
}

async fn ask_one(endpoint: &Endpoint, server: Option<&SocketAddr>) -> Option<SocketAddr> {
    let (server, id, mut responses) =
        (*server?, TransactionId::new(rand::random()), endpoint.socket().stun_responses());
    let request = Message::<Attribute>::new(MessageClass::Request, BINDING, id);
    let request = MessageEncoder::new().encode_into_bytes(request).ok()?;
    for millis in WAITS {
        endpoint.socket().send_stun(server, &request).await;
        if let Ok(answer) = timeout(Duration::from_millis(millis), answer_to(id, &mut responses)).await {
            return answer;
        }
    }
    None
}

async fn answer_to(id: TransactionId, responses: &mut Receiver<Vec<u8>>) -> Option<SocketAddr> {
    loop {
        match responses.recv().await {
            // Only the server knows the id, so nobody else's bytes reach the decoder.
            Ok(bytes) if bytes.get(8..20) == Some(id.as_bytes()) => {
                let message = MessageDecoder::<Attribute>::new().decode_from_bytes(&bytes).ok()?.ok()?;
                let seen = message.get_attribute::<XorMappedAddress>()?.address();
                return Some(SocketAddr::new(seen.ip().to_canonical(), seen.port()));
            }
            Err(RecvError::Closed) => return None,
            _ => {}
        }
    }
}
