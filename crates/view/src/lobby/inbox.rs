//! The cards for what has waited for the player: results, challenges to slow games, moves, offers and chat.

use visavis_i18n::{duration, t};
use visavis_protocol::{GameEnd, OwnGame, ToLobby};
use visavis_rules::Reason;

use crate::lobby::{
    Block, LobbyAction, LobbyContext, LobbyModel, Tone,
    cards::{card, challenge_card},
};

/// Of each kind. More take their turn.
const SHOWN: usize = 3;

impl LobbyModel {
    pub(super) fn results(&self, cx: LobbyContext<'_>) -> Vec<Block> {
        let unseen = cx.lobby.results.iter().filter(|end| !self.results_seen.contains(&end.game.id));
        unseen.take(SHOWN).enumerate().map(|(index, end)| result(index, end, cx)).collect()
    }
}

fn result(index: usize, end: &GameEnd, cx: LobbyContext<'_>) -> Block {
    let (words, game) = (cx.words, &end.game);
    let headline = match game.winner {
        Some(winner) if winner == end.seat => cx.text("result-you-win"),
        Some(_) => cx.text("result-you-lose"),
        None if game.reason == Reason::Aborted => cx.text("result-called-off"),
        None => cx.text("result-draw"),
    };
    let pairing =
        t!(words, "summary-against", game = words.game_name(game.setup.variant.kind()), name = end.opponent().as_str());
    let how = game.winner.map(|_| words.past_result(game));
    let rating = end.rating.map(|(before, after)| {
        let change = format!("{:+}", i32::from(after.points) - i32::from(before.points));
        t!(words, "rating-change", rating = after.to_string(), change = change)
    });
    let text = [how, rating].into_iter().flatten().reduce(|how, rating| format!("{how}\n{rating}"));
    let close = cx.control("close", LobbyAction::ResultSeen(game.id)).of(format!("result-{index}"));
    card(&format!("result-{index}"), Tone::Accent, format!("{headline} · {pairing}"), text, vec![close])
}

/// Those that wait for the player's answer first.
pub(super) fn slow_challenges(cx: LobbyContext<'_>) -> impl Iterator<Item = Block> {
    let of_side =
        move |mine| cx.lobby.slow_challenges.iter().filter(move |challenge| challenge.mine == mine).take(SHOWN);
    of_side(false).chain(of_side(true)).enumerate().map(move |(index, challenge)| {
        let answer = |accept| ToLobby::AnswerSlow { other: challenge.other.clone(), accept };
        challenge_card(&format!("slow-challenge-{index}"), challenge, answer, cx)
    })
}

/// In a game that the player is not at.
pub(super) fn your_move(cx: LobbyContext<'_>) -> Option<Block> {
    let games = &cx.lobby.games;
    let mut due = games.iter().filter(|game| (game.your_turn || !game.may_wait) && cx.lobby.board_visit.is_none());
    let game = due.next()?;
    let heading = match (game.your_turn, due.count()) {
        (true, others) => t!(cx.words, "games-your-move", name = game.opponent.as_str(), others = others),
        (false, _) => t!(cx.words, "games-running", name = game.opponent.as_str()),
    };
    let left = match game.time_left {
        Some(left) if game.may_wait => Some(t!(cx.words, "games-time-left", time = duration(left))),
        _ => None,
    };
    Some(card(
        "your-move",
        Tone::Accent,
        heading,
        [what_waits(game, cx), left].into_iter().flatten().reduce(|first, second| format!("{first} · {second}")),
        vec![cx.control("games-return", LobbyAction::Return(game.id)).primary()],
    ))
}

/// An offer or chat, in a game in which it is not the player's move.
pub(super) fn left_for_player(cx: LobbyContext<'_>) -> Option<Block> {
    let mut games = cx.lobby.games.iter().filter(|game| !game.your_turn && cx.lobby.board_visit.is_none());
    let (game, heading) = games.find_map(|game| Some((game, what_waits(game, cx)?)))?;
    let go = cx.control("games-return", LobbyAction::Return(game.id)).of("waiting").primary();
    Some(card("left-for-you", Tone::Accent, heading, None, vec![go]))
}

pub(super) fn what_waits(game: &OwnGame, cx: LobbyContext<'_>) -> Option<String> {
    let name = game.opponent.as_str();
    match game.offer {
        Some(offer) => Some(t!(cx.words, "offer-received", name = name, kind = offer.to_string())),
        None if game.unread > 0 && !cx.mutes_chat => {
            Some(t!(cx.words, "games-unread", name = name, count = game.unread))
        }
        None => None,
    }
}
