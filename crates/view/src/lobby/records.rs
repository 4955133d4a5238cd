//! The leaderboard, and past games.

use visavis_i18n::t;
use visavis_protocol::{PastGame, Standing};

use crate::lobby::{
    Block, LobbyAction, LobbyContext, LobbyControl, LobbyModel,
    action::{Dialog, Filter},
};

const PERIODS: [u16; 3] = [1, 7, 30];

impl LobbyModel {
    pub(super) fn ranking(&self, cx: LobbyContext<'_>) -> Vec<Block> {
        let mut blocks = vec![self.game_chips(false, cx)];
        let Some(page) = &self.lists.ranking else { return blocks };
        let mut has_provisional = false;
        for (Standing { name, rating, games }, place) in page.items.iter().zip(page.offset() + 1..) {
            if rating.provisional && !std::mem::replace(&mut has_provisional, true) {
                blocks.extend([
                    Block::Heading(cx.text("ranking-provisional")),
                    Block::Hint(cx.text("ranking-provisional-hint")),
                ]);
            }
            blocks.push(Block::Row {
                id: format!("ranking-{place}"),
                title: if rating.provisional {
                    name.to_string()
                } else {
                    t!(cx.words, "ranking-place", place = place, name = name.as_str())
                },
                details: format!("{rating} · {}", t!(cx.words, "ranking-games", count = *games)),
                is_marked: cx.is_me(name),
                controls: vec![cx.control("player-profile", Dialog::Player(name.clone(), None)).of(place).quiet()],
            });
        }
        blocks.extend(page.items.is_empty().then(|| Block::Hint(cx.text("ranking-empty"))));
        blocks.extend(cx.pager("ranking", page, self.turn_page()));
        blocks.extend(
            cx.link("ranking-link", format!("top/{}", self.ranked_game(cx))).map(|link| Block::Chips(None, vec![link])),
        );
        blocks
    }

    pub(super) fn history(&self, cx: LobbyContext<'_>) -> Vec<Block> {
        let me = &cx.lobby.me.name;
        let of = |player| Filter { player, ..self.filter.clone() };
        let mut chips = vec![
            self.filter_chip(|action| cx.control("filter-everybody", action), of(None)),
            self.filter_chip(|action| cx.control("filter-mine", action), of(Some(me.clone()))),
        ];
        if let Some(other) = self.filter.player.as_ref().filter(|name| *name != me) {
            chips.push(self.filter_chip(
                |action| LobbyControl::new("filter-other", other.to_string(), action),
                self.filter.clone(),
            ));
        }
        chips.extend(PERIODS.map(|days| {
            let is_chosen = self.filter.days == Some(days);
            let switched = Filter { days: if is_chosen { None } else { Some(days) }, page: 0, ..self.filter.clone() };
            let label = t!(cx.words, "filter-days", days = days);
            LobbyControl::new(format!("filter-days-{days}"), label, LobbyAction::Filter(switched)).chosen(is_chosen)
        }));
        let mut blocks = vec![self.game_chips(true, cx), Block::Chips(None, chips)];
        if let Some(page) = &self.lists.past {
            blocks.extend(page.items.iter().enumerate().map(|(index, game)| self.past_row(index, game, cx)));
            blocks.extend(page.items.is_empty().then(|| Block::Hint(cx.text("past-games-empty"))));
            blocks.extend(cx.pager("history", page, self.turn_page()));
        }
        blocks
    }

    fn past_row(&self, index: usize, game: &PastGame, cx: LobbyContext<'_>) -> Block {
        let score = game.score.map(|[zero, one]| format!(" · {}–{}", zero.max(one), zero.min(one))).unwrap_or_default();
        let details = [
            cx.words.game_name(game.setup.variant.kind()),
            (cx.local_time)(game.ended),
            cx.words.table_details(&game.setup),
        ];
        let save = cx.control("past-game-save", LobbyAction::Replay(game.id, true)).of(index).quiet();
        let save = if self.saved.contains(&game.id) {
            LobbyControl { label: cx.text("past-game-saved"), ..save.enabled(false) }
        } else {
            save
        };
        let link = cx.link(&format!("past-game-link-{index}"), format!("game/{}", game.id));
        Block::Row {
            id: format!("past-{index}"),
            title: format!("{}{score}", cx.words.past_result(game)),
            details: details.join(" · "),
            is_marked: false,
            controls: link
                .into_iter()
                .chain([save, cx.control("history-replay", LobbyAction::Replay(game.id, false)).of(index)])
                .collect(),
        }
    }
}
