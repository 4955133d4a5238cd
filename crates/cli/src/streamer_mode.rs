//! What a streamer keeps from viewers and opponents.

use std::{
    net::{IpAddr, SocketAddr},
    ops::Range,
    sync::Arc,
};

use visavis_client::{Network, Plan};
use visavis_protocol::{Purpose, RelayAddress, RoomCode, Target};
use visavis_session::{ChatLine, MatchView, RelayTask, Speaker};
use visavis_table::Name;

use crate::Preferences;

/// A plan as streamer mode would have it.
pub struct Routed {
    pub plan: Plan,
    /// The player should be warned first that the other side will see their address.
    pub reveals_address: bool,
}

impl Preferences {
    /// In streamer mode with a relay, leads the plan through that relay, and has the client refuse
    /// any that cannot be. An invite's own addresses are never dialed then: even those of its
    /// "relay" may be the opponent's.
    pub fn route(&self, plan: Plan, relay: Option<&RelayAddress>, network: &mut Network) -> Routed {
        let relay = if self.streamer_mode { relay } else { None };
        network.relay_only = relay.is_some();
        let follow = |target: &Target, watch: bool| {
            let invite = target.invite()?;
            let relay = relay?;
            let (key, secret) = invite.detour.map_or((invite.key, invite.secret), |detour| (detour.key, detour.secret));
            let task = RelayTask::Follow(if watch { Purpose::Watch } else { invite.purpose }, secret);
            relay.key.is_none_or(|known| known == key).then(|| Plan::AtRelay(relay.clone(), task))
        };
        let relayed = match &plan {
            Plan::Host(setup, ..) => relay.map(|relay| Plan::AtRelay(relay.clone(), RelayTask::Host(*setup))),
            Plan::Join(target) => follow(target, false),
            Plan::Watch(target) => follow(target, true),
            Plan::Visit(link) => follow(&Target::Invite(link.invite.clone()), false),
            _ => None,
        };
        let reveals_address =
            self.streamer_mode && relay.is_none() && matches!(plan, Plan::Join(_) | Plan::Watch(_) | Plan::Visit(_));
        Routed { plan: relayed.unwrap_or(plan), reveals_address }
    }

    pub fn opponent<'a>(&'a self, name: &'a Name) -> &'a Name {
        self.opponent_alias.as_ref().unwrap_or(name)
    }

    /// The match with the opponent's name replaced. It is for showing: its terms no longer match its id.
    pub fn disguise(&self, view: &Arc<MatchView>) -> Arc<MatchView> {
        let mut view = view.clone();
        if let Some((alias, seat)) = self.opponent_alias.as_ref().zip(view.remote_seat()) {
            Arc::make_mut(&mut view).terms.players[seat.index()].name = alias.clone();
        }
        view
    }

    /// The name to show for a line of chat; none if it is muted.
    pub fn speaker<'a>(&'a self, line: &'a ChatLine) -> Option<&'a Name> {
        match line.speaker {
            Speaker::Me => Some(&line.name),
            _ if self.mute_chat => None,
            Speaker::Opponent => Some(self.opponent(&line.name)),
            Speaker::Spectator => Some(&line.name),
        }
    }
}

/// Where a text holds what looks like a link of ours, an address or a room code, counted in characters.
pub fn secrets_in(text: &str) -> Vec<Range<usize>> {
    let letters: Vec<char> = text.chars().collect();
    let is_part = |letter: &char| letter.is_ascii_alphanumeric() || ".:/-_#[]".contains(*letter);
    let mut secrets = Vec::new();
    let mut start = 0;
    for word in letters.split(|letter| !is_part(letter)) {
        if is_secret(word.iter().collect::<String>().trim_end_matches(['.', ':'])) {
            secrets.push(start..start + word.len());
        }
        start += word.len() + 1;
    }
    secrets.extend(codes_in(&letters).chain(torn_link_in(&letters)));
    secrets
}

/// Any run of whole words that would open a room. A code is told from a word by a digit or a dash.
fn codes_in(letters: &[char]) -> impl Iterator<Item = Range<usize>> {
    let is_letter =
        |at: &usize| letters.get(*at).is_some_and(|letter| letter.to_uppercase().all(|it| it.is_ascii_alphanumeric()));
    let places: Vec<usize> = (0..letters.len()).filter(is_letter).collect();
    let runs = (0..places.len()).flat_map(move |first| {
        let start = places[first];
        Vec::from_iter(places[first..].iter().take(6).map(|last| start..last + 1))
    });
    runs.filter(move |run| !is_letter(&run.start.wrapping_sub(1)) && !is_letter(&run.end)).filter(|run| {
        let text: String = letters[run.clone()].iter().collect();
        text.contains(|letter: char| letter.is_ascii_digit() || "-–—".contains(letter))
            && text.parse::<RoomCode>().is_ok()
    })
}

/// An invite that spaces or line breaks have torn apart still works.
fn torn_link_in(letters: &[char]) -> Option<Range<usize>> {
    let holds_link =
        |part: &[char]| part.iter().collect::<String>().parse::<Target>().is_ok_and(|it| it.invite().is_some());
    if !letters.iter().any(|letter| "/#".contains(*letter)) || !holds_link(letters) {
        return None;
    }
    let places: Vec<usize> = (0..=letters.len()).collect();
    let end = places.partition_point(|end| !holds_link(&letters[..*end]));
    Some(places[..end].partition_point(|start| holds_link(&letters[*start..end])) - 1..end)
}

fn is_secret(word: &str) -> bool {
    // The body of a link, or a relay's key, even if a line break has torn it from its beginning.
    let is_gibberish = |part: &str| part.len() >= 24 && part.contains(|c: char| c.is_ascii_digit());
    let is_link = word.to_lowercase().split_once("visavis://").is_some_and(|(_, rest)| rest.len() > "watch/".len());
    let is_ip = |text: &str| text.len() > 4 && (text.parse::<IpAddr>().is_ok() || text.parse::<SocketAddr>().is_ok());
    let has_port = word.rsplit_once(':').is_some_and(|(host, port)| {
        (host.contains('.') || host == "localhost") && port.len() > 1 && port.parse::<u16>().is_ok()
    });
    let is_web_link = word
        .to_lowercase()
        .split_once("://")
        .is_some_and(|(scheme, rest)| (scheme.ends_with("http") || scheme.ends_with("https")) && !rest.is_empty());
    is_link
        || is_web_link
        || has_port
        || is_ip(word)
        || word.split([':', '/', '#']).any(|part| is_gibberish(part) || is_ip(part))
}

/// The text with a dot for each character of a secret.
pub(crate) fn redact(text: &str) -> String {
    let secrets = secrets_in(text);
    text.chars()
        .enumerate()
        .map(|(at, letter)| if secrets.iter().any(|it| it.contains(&at)) { '•' } else { letter })
        .collect()
}

#[test]
fn links_addresses_and_codes_are_found_and_ordinary_text_is_not() {
    for secret in [
        "VISAVIS://join/abc",
        "192.0.2.1",
        "ip:192.0.2.1:5556",
        "[2001:db8::1]:5556",
        "2001:db8::1",
        "club.example:5555",
        "k7m-4qx",
        "K7M4QX",
        "9pt fkg",
        "9 p t f k g",
        "9P – TF'KG",
        "the–med",
        "https://club.example",
        "HTTP://club.example/#join/abc",
        &"a2".repeat(12),
    ] {
        assert_eq!(redact(&format!("五 “{secret}”, yes")), format!("五 “{}”, yes", "•".repeat(secret.chars().count())));
    }
    let (key, secret) = (visavis_table::PublicKey([7; 32]), RoomCode::random().into());
    let invite = visavis_protocol::Invite {
        purpose: Purpose::Join,
        key,
        secret,
        addresses: Vec::new(),
        detour: None,
        reach: None,
    }
    .to_string();
    let torn: String = invite.chars().flat_map(|letter| [letter, ' ']).collect();
    assert_eq!(redact(&format!("at {torn}please")), format!("at {} please", "•".repeat(torn.len() - 1)));
    let plain = "visavis://join/… 1:00:00 0:09.9 2026-12-25 14:30 5+3 15 × 15 147.44 THEMED the man Taraguchi-10 h8 1-3 #ff00ff :: a:b";
    assert_eq!(redact(plain), plain);
}
