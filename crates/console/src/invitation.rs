//! A host's links, and who can reach the game by them.

use visavis_protocol::Reach;
use visavis_session::{Invitation, WebReach};

const PASTE_REPLY: &str = "Your friend may be given a reply link to send back. Then type: reply LINK";

pub(crate) fn describe(invitation: &Invitation) -> String {
    let Invitation { join, watch, address, code, .. } = invitation;
    let for_friend = match (code, join.reach) {
        (Some(code), _) => format!("Tell your friend the room code {code}, or send this link:\n  {join}"),
        (None, Some(_)) => format!("Send this link to your friend:\n  {join}"),
        (None, None) => format!("Send this link to your friend:\n  {join}\nor tell them this address: {address}"),
    };
    let for_program = format!("{for_friend}\n{}\nSpectators can watch with:\n  {watch}", audience(invitation));
    let Some(([join, watch], reach)) = invitation.web.as_ref().zip(invitation.web_reach()) else {
        return for_program;
    };
    let reach = match reach {
        WebReach::Computer => "on this computer",
        WebReach::Network => "on this network",
        WebReach::Unreachable => {
            "on this network alone, since no TCP port is open to the internet; a relay or --public-url would help"
        }
        WebReach::Anywhere => "from anywhere",
        WebReach::Relay => "wherever the relay can be reached",
    };
    format!("{for_program}\nWith only a browser ({reach}), your friend opens:\n  {join}\nand spectators:\n  {watch}")
}

fn audience(invitation: &Invitation) -> String {
    let trouble = match invitation.join.reach {
        _ if invitation.code.is_some() => return "It works for anybody who can reach the relay.".to_owned(),
        _ if invitation.address.ip().is_loopback() => return "Only this computer can reach the game.".to_owned(),
        None => {
            let listed = if invitation.listed { ", where it is listed" } else { "" };
            return format!("Only this network can reach the game{listed}. For a friend elsewhere, add --internet.");
        }
        Some(Reach::Open) => {
            "This computer is on the internet itself, so the link works unless a firewall is in the way."
        }
        Some(Reach::Mapped) => "Your router has opened a port, so the link works from anywhere.",
        Some(Reach::Filtered) => "Your router lets nobody in unasked, so the link alone works only on this network.",
        Some(Reach::Shifting) => "Your router changes its port for each destination, so you may need a relay.",
        Some(Reach::Carrier) => "You share your provider's address with others, so you may need a relay.",
        Some(Reach::Blocked) => "No STUN server has answered: this network is offline, or blocks UDP.",
        Some(Reach::Unknown) => "Your public IPv4 address is not known, so the link may work only on this network.",
    };
    format!("{trouble} {PASTE_REPLY}")
}
