//! The link that a guest who cannot get through sends back, so that the host dials too.

use std::{fmt, net::SocketAddr, str::FromStr};

use serde::{Deserialize, Serialize};
use visavis_table::PublicKey;

use crate::{Findings, InviteError, MAX_ADDRESSES, Reach, pasted};

/// It lets nobody in: a guest who is dialed still has to show the invite's secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    /// The start of the host's key, to catch a reply that is pasted to the wrong game.
    host: [u8; 4],
    pub key: PublicKey,
    pub addresses: Vec<SocketAddr>,
    pub reach: Reach,
}

impl Reply {
    pub fn new(host: PublicKey, key: PublicKey, Findings { addresses, reach }: Findings) -> Self {
        Self { host: std::array::from_fn(|index| host.0[index]), key, addresses, reach }
    }

    pub fn is_for(&self, host: PublicKey) -> bool {
        host.0.starts_with(&self.host)
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&pasted::write("reply", self))
    }
}

impl FromStr for Reply {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        let mut reply: Self = pasted::read(text, &["REPLY"]).ok_or(InviteError::NotAReply)??;
        reply.addresses.truncate(MAX_ADDRESSES);
        Ok(reply)
    }
}

#[test]
fn a_reply_and_an_invite_are_not_taken_for_each_other() {
    use crate::{Invite, Purpose, Secret, Target};
    let (host, addresses) = (PublicKey([1; 32]), vec!["127.0.0.1:5556".parse().unwrap()]);
    let reply = Reply::new(host, PublicKey([2; 32]), Findings { addresses: addresses.clone(), reach: Reach::Open });
    assert_eq!(format!("Here: “{}”!", reply.to_string().to_uppercase()).parse(), Ok(reply.clone()));
    assert!(reply.is_for(host) && !reply.is_for(reply.key));
    assert_eq!(reply.to_string()[..50].parse::<Reply>(), Err(InviteError::Truncated));
    assert_eq!(reply.to_string().parse::<Target>(), Err(InviteError::ReplyLink));
    let invite =
        Invite { purpose: Purpose::Join, key: host, secret: Secret::random(), addresses, detour: None, reach: None };
    assert_eq!(invite.to_string().parse::<Reply>(), Err(InviteError::NotAReply));
}
