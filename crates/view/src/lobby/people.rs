//! Who is in the lobby, and one player's profile.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use visavis_i18n::t;
use visavis_protocol::{Person, PlayerProfile, Tally, ToLobby};
use visavis_table::Name;

use crate::lobby::{
    Aim, Block, LobbyAction, LobbyContext, LobbyModel,
    action::{Dialog, Filter},
    block::is_untouched,
    dialogs::penalty_controls,
};

pub struct PersonRow {
    pub id: String,
    pub name: String,
    /// Their rating in the game that is filtered for, or else their best, and what they are doing.
    pub details: String,
    pub is_registered: bool,
    pub is_me: bool,
    pub action: LobbyAction,
}

impl LobbyModel {
    /// The pinned welcome.
    pub fn welcome(cx: LobbyContext<'_>) -> Option<String> {
        Some(cx.lobby.club.welcome.as_ref()?.to_string())
    }

    /// The heading, the rows, and below them a way to find anybody, with a pager if there are more.
    pub fn people(&self, cx: LobbyContext<'_>) -> (String, Vec<PersonRow>, Option<Block>) {
        let page = self.lists.people.as_ref();
        let row = |(person, place): (&Person, u32)| {
            let ratings = person.ratings.iter().filter(|(game, _)| self.filter.game.is_none_or(|it| it == *game));
            let rating = ratings
                .map(|(_, rating)| *rating)
                .filter(|rating| !is_untouched(*rating))
                .max_by_key(|it| (!it.provisional, it.points));
            let activity = t!(cx.words, "activity", activity = person.activity.to_string());
            PersonRow {
                id: format!("person-{place}"),
                name: person.name.to_string(),
                details: rating.map_or(activity.clone(), |rating| format!("{rating} · {activity}")),
                is_registered: person.registered,
                is_me: cx.is_me(&person.name),
                action: Dialog::Player(person.name.clone(), Some(person.clone())).into(),
            }
        };
        let find = cx.control("player-find", Dialog::FindPlayer).quiet();
        let foot = match page.and_then(|page| cx.pager("people", page, LobbyAction::PeoplePage)) {
            Some(Block::Chips(range, steps)) => Block::Chips(range, steps.into_iter().chain([find]).collect()),
            _ => Block::Chips(None, vec![find]),
        };
        (
            t!(cx.words, "lobby-people", count = page.map_or(1, |page| page.total)),
            page.into_iter().flat_map(|page| page.items.iter().zip(page.offset() + 1..)).map(row).collect(),
            Some(foot),
        )
    }

    pub(super) fn player(&self, name: &Name, person: Option<&Person>, cx: LobbyContext<'_>) -> Vec<Block> {
        let person = person.or_else(|| self.lists.people.as_ref()?.items.iter().find(|person| person.name == *name));
        let profile = self.lists.profile.as_ref().filter(|profile| profile.name.folded() == name.folded());
        let is_registered = person.map(|person| person.registered).or(profile.map(|profile| profile.registered));
        let mut blocks = Vec::from_iter(is_registered.map(|is_registered| {
            Block::Hint(if is_registered { cx.text("player-registered") } else { cx.text("player-guest") })
        }));
        blocks.extend(profile.map(|profile| results(profile, cx)).unwrap_or_default());
        let games =
            cx.control("player-games", LobbyAction::Filter(Filter { player: Some(name.clone()), ..Filter::default() }));
        let link = profile.and_then(|_| {
            cx.link("player-link", format!("player/{}", utf8_percent_encode(name.as_str(), NON_ALPHANUMERIC)))
        });
        if cx.is_me(name) {
            blocks.push(Block::Buttons(
                [games, cx.control("player-account", LobbyAction::Account)].into_iter().chain(link).collect(),
            ));
            return blocks;
        }
        let is_blocked = cx.lobby.me.blocked.contains(name);
        let sought = self
            .lists
            .seeks
            .iter()
            .flat_map(|page| &page.items)
            .find(|seek| seek.name == *name)
            .map(|seek| seek.wish.setup);
        // A challenge to a slow game waits for an account that is away or busy.
        let may_challenge = (is_registered == Some(true)
            || person.is_some_and(|person| person.activity.may_be_challenged()))
            && !is_blocked;
        let challenge = cx.control("player-challenge", LobbyAction::Choose(Aim::Challenge(name.clone()), sought));
        let block = if is_blocked {
            cx.control("player-unblock", ToLobby::Unblock(name.clone()))
        } else {
            cx.control("player-block", ToLobby::Block(name.clone()))
        };
        let tell = cx.control("player-tell", LobbyAction::WhisperTo(Some(name.clone()))).enabled(!is_blocked);
        let accompany = cx.control("player-accompany", ToLobby::Accompany(Some(name.clone())));
        blocks.push(Block::Buttons(vec![
            challenge.primary().enabled(may_challenge),
            accompany.enabled(person.is_some() && !is_blocked),
        ]));
        blocks.push(Block::Buttons([tell, games, block].into_iter().chain(link).collect()));
        blocks.extend(cx.may_moderate().then(|| Block::Buttons(penalty_controls(name, cx).into())));
        blocks
    }
}

fn results(profile: &PlayerProfile, cx: LobbyContext<'_>) -> Vec<Block> {
    let Some(most_rated) = profile.records.iter().max_by_key(|record| record.graph.len()) else {
        return Vec::new();
    };
    let rows = profile.records.iter().map(|record| {
        let Tally { won, drawn, lost } = record.results;
        let rating = record.rating.map(|rating| rating.to_string()).unwrap_or_default();
        (false, vec![cx.words.game_name(record.game), rating, won.to_string(), drawn.to_string(), lost.to_string()])
    });
    let head = ["profile-game", "profile-rating", "profile-won", "profile-drawn", "profile-lost"].map(|id| cx.text(id));
    let mut blocks = vec![Block::Grid { id: "profile", head: head.into(), names: 0, rows: rows.collect() }];
    let points: Vec<u16> = most_rated.graph.iter().map(|(_, rating)| *rating).collect();
    if let (Some(low), Some(high), 2..) = (points.iter().min().copied(), points.iter().max().copied(), points.len()) {
        let game = cx.words.game_name(most_rated.game);
        let caption = t!(
            cx.words,
            "profile-graph",
            game = game,
            count = points.len(),
            low = low.to_string(),
            high = high.to_string()
        );
        blocks.push(Block::Graph(points, caption));
    }
    if !cx.is_me(&profile.name) {
        let Tally { won, drawn, lost } = profile.head_to_head;
        blocks.push(Block::Hint(t!(cx.words, "profile-head-to-head", won = won, drawn = drawn, lost = lost)));
    }
    blocks
}
