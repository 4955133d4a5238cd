//! TLS in which a certificate only carries a key. Each side proves that it holds its key; whether
//! that is the right one is decided afterward, before anything is sent.

use std::{sync::Arc, time::Duration};

use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use rustls::{
    DigitallySignedStruct, DistinguishedName, SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{CryptoProvider, ring, verify_tls13_signature},
    pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime},
    server::{
        ParsedCertificate,
        danger::{ClientCertVerified, ClientCertVerifier},
    },
    sign::{CertifiedKey, SingleCertAndKey},
};
use visavis_protocol::NetError;
use visavis_table::{Identity, PublicKey};

/// Also the ALPN name. Versions are agreed in the hello, where a mismatch can be explained.
pub(crate) const SERVER_NAME: &str = "visavis";

/// The DER that precedes an Ed25519 key in a SubjectPublicKeyInfo (RFC 8410, section 10.1).
const ED25519_PREFIX: [u8; 12] = [0x30, 0x2a, 0x30, 0x05, 0x06, 0x03, 0x2b, 0x65, 0x70, 0x03, 0x21, 0x00];

pub(crate) struct Configs {
    pub(crate) server: quinn::ServerConfig,
    pub(crate) client: quinn::ClientConfig,
}

fn failed(error: impl ToString) -> NetError {
    NetError::Tls(error.to_string())
}

/// `shown` is the key in the certificate and `held` the one that signs. Only a test makes them differ.
pub(crate) fn configs(shown: &Identity, held: &Identity) -> Result<Configs, NetError> {
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but needs no CMake or NASM to build")]
    let provider = ring::default_provider();
    // The first of its own groups is P-384, which costs many times as much.
    let provider = Arc::new(CryptoProvider { kx_groups: vec![ring::kx_group::X25519], ..provider });
    let pair = rcgen::KeyPair::try_from(shown.to_pkcs8()).map_err(failed)?;
    let certificate = rcgen::CertificateParams::default().self_signed(&pair).map_err(failed)?;
    let key =
        provider.key_provider.load_private_key(PrivatePkcs8KeyDer::from(held.to_pkcs8()).into()).map_err(failed)?;
    let credentials = Arc::new(SingleCertAndKey::from(CertifiedKey::new(vec![certificate.into()], key)));
    let verifier = Arc::new(KeyHolder(provider.clone()));

    let mut server = rustls::ServerConfig::builder_with_provider(provider.clone())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .map_err(failed)?
        .with_client_cert_verifier(verifier.clone())
        .with_cert_resolver(credentials.clone());
    server.alpn_protocols = vec![SERVER_NAME.into()];
    server.send_tls13_tickets = 0;

    let mut client = rustls::ClientConfig::builder_with_provider(provider)
        .with_protocol_versions(&[&rustls::version::TLS13])
        .map_err(failed)?
        .dangerous()
        .with_custom_certificate_verifier(verifier)
        .with_client_cert_resolver(credentials);
    client.alpn_protocols = vec![SERVER_NAME.into()];
    client.resumption = rustls::client::Resumption::disabled();

    let mut server = quinn::ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(server).map_err(failed)?));
    server
        .transport_config(transport(1))
        .max_incoming(64)
        .incoming_buffer_size(1 << 16)
        .incoming_buffer_size_total(1 << 20);
    let mut client = quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(client).map_err(failed)?));
    client.transport_config(transport(0));
    Ok(Configs { server, client })
}

/// Small windows, because by default one peer can make us buffer 250 MB.
fn transport(incoming_streams: u8) -> Arc<quinn::TransportConfig> {
    let mut transport = quinn::TransportConfig::default();
    transport
        .max_concurrent_bidi_streams(incoming_streams.into())
        .max_concurrent_uni_streams(0u8.into())
        .datagram_receive_buffer_size(None)
        .stream_receive_window((1u32 << 16).into())
        .receive_window((1u32 << 18).into())
        .send_window(1 << 18)
        // Frames are small. Sending many packets in one call would cost each link a buffer for ten.
        .enable_segmentation_offload(false)
        .mtu_discovery_config(None)
        // The default of 333 ms makes each lost handshake packet cost a second or more.
        .initial_rtt(Duration::from_millis(100))
        // Heartbeats start only with the match; this covers the wait to be admitted.
        .keep_alive_interval(Some(Duration::from_secs(3)))
        .max_idle_timeout(Some(quinn::VarInt::from_u32(12_000).into()));
    Arc::new(transport)
}

pub(crate) fn peer_key(connection: &quinn::Connection) -> Option<PublicKey> {
    key_of(connection.peer_identity()?.downcast::<Vec<CertificateDer<'static>>>().ok()?.first()?).ok()
}

fn key_of(certificate: &CertificateDer<'_>) -> Result<PublicKey, rustls::Error> {
    let info = ParsedCertificate::try_from(certificate)?.subject_public_key_info();
    let key = info.strip_prefix(&ED25519_PREFIX).and_then(|key| key.try_into().ok());
    key.map(PublicKey).ok_or(rustls::CertificateError::BadEncoding.into())
}

/// Accepts any Ed25519 key whose holder signs the handshake.
#[derive(Debug)]
struct KeyHolder(Arc<CryptoProvider>);

/// The methods that the two verifier traits have in common.
macro_rules! verify_signatures {
    () => {
        fn verify_tls12_signature(
            &self,
            _: &[u8],
            _: &CertificateDer<'_>,
            _: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, rustls::Error> {
            Err(rustls::PeerIncompatible::Tls13RequiredForQuic.into())
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            certificate: &CertificateDer<'_>,
            signature: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, rustls::Error> {
            verify_tls13_signature(message, certificate, signature, &self.0.signature_verification_algorithms)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            vec![SignatureScheme::ED25519]
        }
    };
}

impl ServerCertVerifier for KeyHolder {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        key_of(certificate).map(|_| ServerCertVerified::assertion())
    }

    verify_signatures!();
}

impl ClientCertVerifier for KeyHolder {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, rustls::Error> {
        key_of(certificate).map(|_| ClientCertVerified::assertion())
    }

    verify_signatures!();
}
