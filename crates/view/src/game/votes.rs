//! What stands beside the board while a stream's chat is the opponent.

use visavis_i18n::{Words, t};
use visavis_rules::{Game, Move};
use visavis_session::{ChatLink, Computer, Poll};

use super::{GameContext, GameNotice};
use crate::broadcast::Votes;

/// How many of the leading moves are named.
const LEADERS: usize = 3;

impl GameContext<'_> {
    /// The state of the link, and of the vote.
    pub fn chat_notices(self) -> Vec<GameNotice> {
        let Some(situation) = self.situation else { return Vec::new() };
        let Some(Computer::Chat(seat)) = &situation.computer else { return Vec::new() };
        let (words, channel) = (self.words, seat.channel.as_str());
        let trouble = |hint| GameNotice::new("chat-link", t!(words, "chat-link-down"), Some(hint)).urgent(true);
        let link = match situation.chat_link.unwrap_or(ChatLink::Connecting) {
            ChatLink::Reading if situation.poll.is_some() || !self.is_playing() => None,
            ChatLink::Reading => {
                Some(GameNotice::new("chat-link", t!(words, "chat-link-reading", channel = channel), None))
            }
            ChatLink::Connecting => Some(GameNotice::new("chat-link", t!(words, "chat-link-connecting"), None)),
            ChatLink::Unreachable => Some(trouble(t!(words, "chat-link-unreachable"))),
            ChatLink::Untrusted => Some(trouble(t!(words, "chat-link-untrusted"))),
            ChatLink::NotLetIn => Some(trouble(t!(words, "chat-link-not-let-in", channel = channel))),
        };
        let vote = situation.poll.as_ref().map(|poll| {
            let (heading, hint) = Votes::from(poll).caption(self.view.game(), words);
            GameNotice::new("votes", heading, Some(hint))
        });
        link.into_iter().chain(vote).collect()
    }
}

impl From<&Poll> for Votes {
    fn from(poll: &Poll) -> Self {
        Self { moves: poll.moves.clone(), seconds: poll.countdown }
    }
}

impl Votes {
    /// The countdown, and below it the leading moves as they are typed.
    pub(crate) fn caption(&self, game: &Game, words: Words) -> (String, String) {
        let heading = match self.seconds {
            0 => t!(words, "votes-last"),
            seconds => t!(words, "votes-open", seconds = seconds),
        };
        let named = |(mv, count): &(Move, u32)| format!("{} ({count})", game.variant().move_name(*mv));
        let leaders: Vec<String> = self.moves.iter().take(LEADERS).map(named).collect();
        (heading, if leaders.is_empty() { how_to_vote(game, words) } else { leaders.join(" · ") })
    }
}

/// With an example of each kind of move that is legal now, as it is typed.
fn how_to_vote(game: &Game, words: Words) -> String {
    let legal = game.legal_moves();
    let points: Vec<Move> = legal.iter().copied().filter(|mv| mv.point().is_some()).collect();
    let mut examples = Vec::from_iter(points.get(points.len() / 2).copied());
    examples.extend(legal.iter().find(|mv| matches!(mv, Move::Roll(keep) if keep.contains(0) && keep.contains(3))));
    examples.extend(legal.iter().find(|mv| matches!(mv, Move::Score(_))));
    examples.extend(legal.iter().filter(|mv| matches!(mv, Move::Choose(_) | Move::Pass)));
    let examples: Vec<String> = examples.into_iter().map(|mv| game.variant().move_name(mv)).collect();
    t!(words, "votes-how", examples = examples.join(" / "))
}
