//! The tabs, and those about games to play or watch.

use visavis_i18n::{duration, t};
use visavis_protocol::{OwnGame, Seek, TableCard, ToLobby, TournamentState};
use visavis_rules::Kind;

use crate::lobby::{
    Block, LobbyAction, LobbyContext, LobbyControl, LobbyModel,
    action::{Filter, Tab},
    block::with_rating,
};

impl LobbyModel {
    pub fn tabs(&self, cx: LobbyContext<'_>) -> Vec<LobbyControl> {
        let counted = |id: &str, count: usize, tab: Tab| {
            let label = if count == 0 { cx.text(id) } else { format!("{} ({count})", cx.text(id)) };
            let is_within = tab == Tab::Tournaments && matches!(self.tab, Tab::Tournament(..));
            LobbyControl::new(id, label, tab).chosen(tab == self.tab || is_within)
        };
        let tournaments = self.lists.tournaments.iter().flat_map(|page| &page.items);
        let unfinished = tournaments.filter(|card| card.state != TournamentState::Finished).count();
        let games = cx.lobby.games.len();
        let tabs = [
            Some(counted("lobby-tables", 0, Tab::Games)),
            (games > 0 || self.tab == Tab::Mine).then(|| counted("lobby-mine", games, Tab::Mine)),
            Some(counted("lobby-tournaments", unfinished, Tab::Tournaments)),
            Some(counted("lobby-ranking", 0, Tab::Ranking)),
            Some(counted("lobby-history", 0, Tab::History)),
            cx.may_moderate().then(|| counted("lobby-moderation", cx.lobby.open_reports as usize, Tab::Moderation)),
        ];
        tabs.into_iter().flatten().collect()
    }

    /// Whether a slow game is running, or a tap away.
    pub fn is_near_slow_game(&self, cx: LobbyContext<'_>) -> bool {
        let seeks = self.lists.seeks.iter().flat_map(|page| &page.items).map(|seek| seek.wish.setup);
        let tournaments = self.open_tournament().map(|card| card.setup);
        let mut setups = seeks.chain(tournaments).chain(cx.lobby.games.iter().map(|game| game.setup));
        !cx.lobby.slow_challenges.is_empty() || setups.any(|setup| setup.is_slow())
    }

    /// What the chosen tab shows.
    pub fn list(&self, cx: LobbyContext<'_>) -> Vec<Block> {
        match self.tab {
            Tab::Games => self.open_games(cx),
            Tab::Mine => own_games(cx),
            Tab::Tournaments => self.tournaments(cx),
            Tab::Tournament(_, view) => self.tournament(view, cx),
            Tab::Ranking => self.ranking(cx),
            Tab::History => self.history(cx),
            Tab::Moderation => self.moderation(cx),
        }
    }

    pub(super) fn filter_chip(
        &self,
        control: impl FnOnce(LobbyAction) -> LobbyControl,
        filter: Filter,
    ) -> LobbyControl {
        let filter = Filter { page: 0, ..filter };
        let is_chosen = filter == Filter { page: 0, ..self.filter.clone() };
        control(LobbyAction::Filter(filter)).chosen(is_chosen)
    }

    pub(super) fn game_chips(&self, has_all: bool, cx: LobbyContext<'_>) -> Block {
        let of = |game| Filter { game, ..self.filter.clone() };
        let all = has_all.then(|| self.filter_chip(|action| cx.control("filter-all", action), of(None)));
        let games = Kind::ALL.iter().map(|kind| {
            let chip = self.filter_chip(
                |action| LobbyControl::new(format!("filter-{kind}"), cx.words.game_name(*kind), action),
                of(Some(*kind)),
            );
            if has_all { chip } else { chip.chosen(*kind == self.ranked_game(cx)) }
        });
        Block::Chips(None, all.into_iter().chain(games).collect())
    }

    pub(super) fn turn_page(&self) -> impl Fn(u16) -> LobbyAction {
        |page| LobbyAction::Filter(Filter { page, ..self.filter.clone() })
    }

    fn open_games(&self, cx: LobbyContext<'_>) -> Vec<Block> {
        let mut blocks = vec![self.game_chips(true, cx)];
        blocks.extend(self.coming_tournaments(cx));
        if let Some(page) = &self.lists.seeks {
            let wanted = page
                .items
                .iter()
                .filter(|seek| self.filter.game.is_none_or(|game| game == seek.wish.setup.variant.kind()));
            let rows: Vec<Block> = wanted.map(|seek| seek_row(seek, cx)).collect();
            blocks.push(Block::Heading(cx.text("seeks-heading")));
            blocks.extend(rows.is_empty().then(|| Block::Hint(cx.text("seeks-empty"))));
            blocks.extend(rows.into_iter().chain(cx.pager("seeks", page, LobbyAction::SeeksPage)));
        }
        if let Some(page) = &self.lists.tables {
            // A table with a free seat is among the seeks.
            let others = page.items.iter().filter(|table| table.seats.iter().all(Option::is_some));
            let rows: Vec<Block> = others.map(|table| table_row(table, cx)).collect();
            if !rows.is_empty() {
                blocks.push(Block::Heading(cx.text("tables-heading")));
            }
            blocks.extend(rows.into_iter().chain(cx.pager("tables", page, self.turn_page())));
        }
        blocks
    }
}

fn seek_row(seek: &Seek, cx: LobbyContext<'_>) -> Block {
    let Seek { number, name, wish, .. } = seek;
    let game = cx.words.game_name(wish.setup.variant.kind());
    let place = seek
        .is_table
        .then(|| t!(cx.words, "seek-at-table", number = number.to_string(), ready = seek.is_ready.to_string()));
    let details = [Some(cx.words.table_details(&wish.setup)), wish.any_clock.then(|| cx.text("seek-any-clock")), place];
    let sit = seek.is_table.then(|| cx.control("table-sit", ToLobby::Sit(*number)).of(number).quiet());
    let take = cx.control("seek-take", ToLobby::Take(*number)).of(number).primary();
    Block::Row {
        id: format!("table-{number}"),
        title: format!("{game} · {}", with_rating(name, seek.rating)),
        details: details.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        is_marked: cx.is_me(name),
        controls: if cx.is_me(name) { Vec::new() } else { sit.into_iter().chain([take]).collect() },
    }
}

fn table_row(table: &TableCard, cx: LobbyContext<'_>) -> Block {
    let number = table.number;
    let is_mine = table.seats.iter().flatten().any(|sitter| cx.is_me(&sitter.name));
    let may_watch = table.playing && !is_mine;
    let control = may_watch.then(|| cx.control("table-watch", ToLobby::Watch(number)).of(number));
    let details = [
        Some(t!(cx.words, "table-number", number = number.to_string())),
        (!table.playing).then(|| cx.text("table-full")),
        Some(cx.words.table_details(&table.setup)),
        (table.spectators > 0).then(|| t!(cx.words, "watching", count = table.spectators)),
    ];
    Block::Row {
        id: format!("table-{number}"),
        title: cx.words.table_title(table),
        details: details.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        is_marked: is_mine,
        controls: Vec::from_iter(control),
    }
}

fn own_games(cx: LobbyContext<'_>) -> Vec<Block> {
    let row = |(index, game): (usize, &OwnGame)| {
        let kind = game.setup.variant.kind();
        let rating = game.opponent_ratings.iter().find(|(rated, _)| *rated == kind).map(|(_, rating)| *rating);
        let opponent = with_rating(&game.opponent, rating);
        let turn = match game.your_turn {
            _ if game.is_over => cx.text("result-over"),
            true => cx.text("your-move"),
            false => cx.text("games-their-move"),
        };
        let left = game.time_left.map(|left| t!(cx.words, "games-time-left", time = duration(left)));
        let control = cx.control("games-return", LobbyAction::Return(game.id)).of(index);
        Block::Row {
            id: format!("own-game-{index}"),
            title: t!(cx.words, "summary-against", game = cx.words.game_name(kind), name = opponent),
            details: [Some(turn), super::inbox::what_waits(game, cx), left, Some(cx.words.setup_details(&game.setup))]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" · "),
            is_marked: game.needs_player(),
            controls: vec![if game.needs_player() { control.primary() } else { control }],
        }
    };
    let games = cx.lobby.games.iter().enumerate().map(row);
    games.chain([Block::Hint(cx.text("games-stay"))]).collect()
}
