//! A stream's chat as the opponent, in words.

use visavis_session::{ChatLink, MatchView, Poll};

/// When a vote opens, and every five seconds once there are votes.
pub(crate) fn describe(poll: &Poll, before: Option<&Poll>, view: &MatchView) -> Option<String> {
    let Poll { moves, seconds, .. } = poll;
    let Some(before) = before else { return Some(format!("The chat has {seconds} s to vote.")) };
    if *seconds > before.seconds {
        return Some(format!("Nobody has voted. The chat has another {seconds} s."));
    }
    if *seconds == before.seconds || seconds % 5 != 0 || moves.is_empty() {
        return None;
    }
    let variant = view.game().variant();
    let leaders: Vec<_> =
        moves.iter().take(5).map(|(mv, count)| format!("{} ({count})", variant.move_name(*mv))).collect();
    Some(format!("Votes, with {seconds} s left: {}", leaders.join(", ")))
}

pub(crate) fn describe_link(link: ChatLink) -> &'static str {
    match link {
        ChatLink::Connecting => "Connecting to the chat.",
        ChatLink::Reading => "Reading the chat.",
        ChatLink::Unreachable => "The chat cannot be reached; trying again. Check your network.",
        ChatLink::Untrusted => "The chat's server has no certificate that this computer trusts; trying again.",
        ChatLink::NotLetIn => "The chat's server does not let us into that channel; trying again. Check its name.",
    }
}
