//! What a peer can send: as one frame's payload, and as a link's whole stream from the hello on.

#![no_main]

use std::{
    convert::Infallible,
    net::SocketAddr,
    pin::pin,
    task::{Context, Waker},
};

use libfuzzer_sys::fuzz_target;
use visavis_net::{Caller, Link};
use visavis_protocol::{AnswerFrame, Message, NetError, Preview, Request};
use visavis_table::{PublicKey, decode, encode};

async fn listen_to(stream: &[u8]) -> Result<Infallible, NetError> {
    let end = (PublicKey([0; 32]), SocketAddr::from(([127, 0, 0, 1], 1)));
    let (near, mut far) = Link::pipe(end, end);
    far.send_bytes(stream).await?;
    let mut link = Caller::hear(near).await?.link;
    loop {
        link.receive::<Message>().await?;
    }
}

fuzz_target!(|bytes: &[u8]| {
    if let Some(message) = decode::<Message>(bytes) {
        assert_eq!(decode(&encode(&message)).as_ref(), Some(&message));
    }
    let _ = (decode::<Request>(bytes), decode::<AnswerFrame>(bytes), decode::<Preview>(bytes));
    // The pipe holds all of it, so one poll gets to its end.
    let _ = pin!(listen_to(bytes)).poll(&mut Context::from_waker(Waker::noop()));
});
