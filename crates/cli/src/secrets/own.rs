//! The addresses, codes and invites that this program uses. They are found by their letters and digits alone.

use std::{
    collections::{HashSet, VecDeque},
    net::{IpAddr, Ipv4Addr},
    ops::Range,
    sync::Arc,
};

use visavis_client::Plan;
use visavis_protocol::{Invite, RelayAddress, Target, is_public};
use visavis_session::{Event, RelayTask};

use super::letters::Letters;

/// So many letters in a row give a piece of an invite or a key away.
const PIECE: usize = 8;

/// Beyond that many, those that were used longest ago are forgotten.
const KEPT: usize = 128;

#[derive(Clone, PartialEq)]
enum Secret {
    Whole(String),
    Pieces(HashSet<Vec<u8>>),
    /// Its four numbers give it away, whatever words stand between them.
    Public(Ipv4Addr),
}

/// What streamer mode knows to be secret. It is cheap to clone.
#[derive(Clone, Default)]
pub struct Secrets(Arc<VecDeque<Secret>>);

impl Secrets {
    pub(crate) fn hear(&mut self, event: &Event) {
        match event {
            Event::Relay(relay) | Event::RelayPage(relay) => self.add_relay(relay),
            Event::Hosting(invitation) => {
                self.add_ip(invitation.address.ip());
                self.add_invite(&invitation.join);
                self.add_invite(&invitation.watch);
                if let Some(code) = invitation.code {
                    self.add_whole(&code.to_string());
                }
                for link in invitation.web.iter().flatten() {
                    self.add_host(link.site.host());
                    self.add_invite(&link.invite);
                }
            }
            Event::Reply(reply) => {
                self.add_link(&reply.to_string());
                for address in &reply.addresses {
                    self.add_ip(address.ip());
                }
            }
            _ => {}
        }
    }

    /// Takes in what the player has been given by somebody else.
    pub(crate) fn add_plan(&mut self, plan: &Plan) {
        match plan {
            Plan::Join(target) | Plan::Watch(target) => match target {
                Target::Invite(invite) => self.add_invite(invite),
                Target::Address { host, .. } => self.add_host(host),
            },
            Plan::Visit(link) => {
                self.add_host(link.site.host());
                self.add_invite(&link.invite);
            }
            Plan::AtRelay(relay, RelayTask::Join(code) | RelayTask::Watch(code)) => {
                self.add_relay(relay);
                self.add_whole(&code.to_string());
            }
            Plan::AtRelay(relay, _) | Plan::Lobby(relay) | Plan::Host(_, _, Some(relay)) => self.add_relay(relay),
            _ => {}
        }
    }

    fn add_relay(&mut self, relay: &RelayAddress) {
        match relay.site() {
            Some(site) => self.add_host(site.host()),
            None => self.add_host(&relay.host),
        }
        if let Some(key) = relay.key {
            self.add_link(&RelayAddress::key_text(key));
        }
    }

    fn add_invite(&mut self, invite: &Invite) {
        self.add_link(&invite.to_string());
        for address in invite.addresses.iter().chain(invite.detour.as_ref().map(|detour| &detour.address)) {
            self.add_ip(address.ip());
        }
        if let Some(code) = invite.secret.room_code() {
            self.add_whole(&code.to_string());
        }
    }

    /// A name without a dot is of no use outside its network, and may be an everyday word.
    fn add_host(&mut self, host: &str) {
        match host.parse() {
            Ok(ip) => self.add_ip(ip),
            Err(_) if host.contains('.') => self.add_whole(host),
            Err(_) => {}
        }
    }

    fn add_ip(&mut self, ip: IpAddr) {
        match ip.to_canonical() {
            ip if ip.is_unspecified() => {}
            IpAddr::V4(v4) => {
                self.add_whole(&v4.to_string());
                if is_public(v4.into()) {
                    self.add(Secret::Public(v4));
                }
            }
            IpAddr::V6(v6) if v6.is_loopback() => {}
            IpAddr::V6(v6) => {
                self.add_whole(&v6.to_string());
                self.add_whole(&format!("{:032x}", v6.to_bits()));
            }
        }
    }

    fn add_whole(&mut self, text: &str) {
        let (bare, _) = bare(text);
        if bare.len() >= 4 {
            self.add(Secret::Whole(bare));
        }
    }

    /// Only what follows the last slash is secret. Zeros are written `aaaaaaaa`, as is a scream.
    fn add_link(&mut self, link: &str) {
        let (body, _) = bare(link.rsplit('/').next().unwrap_or(link));
        let pieces = body.as_bytes().windows(PIECE).filter(|piece| piece.iter().any(|letter| *letter != b'a'));
        self.add(Secret::Pieces(pieces.map(<[u8]>::to_vec).collect()));
    }

    fn add(&mut self, secret: Secret) {
        let secrets = Arc::make_mut(&mut self.0);
        secrets.retain(|known| *known != secret);
        secrets.push_front(secret);
        secrets.truncate(KEPT);
    }

    pub(super) fn own_in(&self, letters: &Letters) -> Vec<Range<usize>> {
        let (text, places) = bare(&letters.text);
        let stretch = |start: usize, length: usize| places[start]..places[start + length - 1] + 1;
        let numbers = letters.runs(|byte| byte.is_ascii_digit());
        let mut found = Vec::new();
        for secret in self.0.iter() {
            match secret {
                Secret::Whole(whole) => {
                    let starts = (0..text.len()).filter(|start| text[*start..].starts_with(whole));
                    let stretches = starts.map(|start| stretch(start, whole.len()));
                    found.extend(stretches.filter(|stretch| !is_in_clock(&letters.text, stretch)));
                }
                Secret::Pieces(pieces) => {
                    let known = text.as_bytes().windows(PIECE).enumerate().filter(|(_, piece)| pieces.contains(*piece));
                    found.extend(known.map(|(start, _)| stretch(start, PIECE)));
                }
                Secret::Public(ip) => {
                    let is_octet =
                        |(number, octet): (&Range<usize>, u8)| letters.text[number.clone()].parse() == Ok(octet);
                    let fours = numbers.windows(4).filter(|four| four.iter().zip(ip.octets()).all(is_octet));
                    found.extend(fours.map(|four| four[0].start..four[3].end));
                }
            }
        }
        found
    }
}

/// The letters and digits in lower case, with each one's place. Letters that pass for digits become those.
fn bare(text: &str) -> (String, Vec<usize>) {
    let kept = text.char_indices().filter(|(_, letter)| letter.is_ascii_alphanumeric());
    kept.map(|(place, letter)| match letter.to_ascii_lowercase() {
        'o' => ('0', place),
        'i' | 'l' => ('1', place),
        letter => (letter, place),
    })
    .unzip()
}

/// A clock shows 1:00:01 for a second. Blanking it would tell everybody of 10.0.0.1.
fn is_in_clock(text: &str, stretch: &Range<usize>) -> bool {
    let start = text[..stretch.start].trim_end_matches(char::is_numeric).len();
    let end = text.len() - text[stretch.end..].trim_start_matches(char::is_numeric).len();
    let is_sixtieths = |part: &str| matches!(part.as_bytes(), [b'0'..=b'5', b'0'..=b'9']);
    let is_first = |part: &str| matches!(part.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9']);
    match text[start..end].split(':').collect::<Vec<_>>()[..] {
        [minutes, seconds] => is_first(minutes) && is_sixtieths(seconds),
        [hours, minutes, seconds] => is_first(hours) && is_sixtieths(minutes) && is_sixtieths(seconds),
        _ => false,
    }
}
