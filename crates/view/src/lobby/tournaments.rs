//! The list of tournaments, and one tournament's standings, crosstable and boards.

use std::cmp::Reverse;

use visavis_i18n::{Words, duration, t};
use visavis_protocol::{Basis, BoardCard, Page, Placing, ToLobby, TournamentCard, TournamentState};
use visavis_table::{Millis, Timestamp};

use crate::{
    describe_cell, describe_points,
    lobby::{
        Aim, Block, LobbyAction, LobbyContext, LobbyControl, LobbyModel,
        action::{Dialog, Tab, TournamentView},
        block::with_rating,
    },
};

/// A start that is nearer than this is counted down.
pub(super) const COUNTED: Millis = 3_600_000;

const ON_FIRST_SCREEN: usize = 3;

pub(super) fn title(card: &TournamentCard, cx: LobbyContext<'_>) -> String {
    let game = cx.words.game_name(card.setup.variant.kind());
    let (number, system) = (card.number.to_string(), card.system.to_string());
    let kind = t!(cx.words, "tournament-title", number = number, game = game, system = system);
    match &card.title {
        Some(title) => format!("{} · {kind}", title.as_str()),
        None => kind,
    }
}

/// How far it has come, what comes next, or who has won.
pub(super) fn progress(card: &TournamentCard, cx: LobbyContext<'_>) -> String {
    let (round, rounds) = (card.round.max(1), card.rounds.unwrap_or(card.round));
    let left = |at: Timestamp| duration(at.since(cx.now).saturating_add(999));
    match (card.state, card.starts_at, &card.winner) {
        (TournamentState::Open, None, _) => t!(cx.words, "tournament-awaits-word", name = card.organizer.as_str()),
        (TournamentState::Open, Some(at), _) if at.since(cx.now) > COUNTED => {
            t!(cx.words, "tournament-starts-at", time = cx.time(at))
        }
        (TournamentState::Open, Some(at), _) => t!(cx.words, "tournament-starts-in", time = left(at)),
        (TournamentState::Running, Some(at), _) => {
            t!(cx.words, "tournament-round-in", round = round, rounds = rounds, time = left(at))
        }
        (TournamentState::Running, None, _) => t!(cx.words, "tournament-round-of", round = round, rounds = rounds),
        (TournamentState::Finished, _, None) => cx.text("tournament-no-winner"),
        (TournamentState::Finished, _, Some((name, ..=1))) if cx.is_me(name) => cx.text("tournament-you-won"),
        (TournamentState::Finished, _, Some((name, sharing))) => {
            t!(cx.words, "tournament-won", name = name.as_str(), others = sharing.saturating_sub(1))
        }
    }
}

fn pairing(board: &BoardCard) -> String {
    format!("{} – {}", board.players[0], board.players[1])
}

fn result(board: &BoardCard, words: Words) -> String {
    match board.result {
        Some(result) => t!(words, "board-result", score = result.score.to_string(), basis = result.basis.to_string()),
        None if board.table.is_some() => t!(words, "board-playing"),
        None => t!(words, "board-waiting"),
    }
}

pub(super) fn board_news(board: &BoardCard, words: Words) -> String {
    format!(
        "{}, {}: {}",
        t!(words, "tournament-round", round = board.number.round),
        pairing(board),
        result(board, words)
    )
}

fn terms(card: &TournamentCard, cx: LobbyContext<'_>) -> String {
    let players = t!(cx.words, "tournament-players", count = card.players, name = card.organizer.as_str());
    format!("{} · {players}", cx.words.table_details(&card.setup))
}

/// Entering or withdrawing, if either can be done.
fn entry(card: &TournamentCard, cx: LobbyContext<'_>) -> Option<LobbyControl> {
    if cx.lobby.plays_in(card.number) {
        (card.state != TournamentState::Finished).then(|| cx.control("tournament-withdraw", Dialog::Withdraw))
    } else {
        card.takes_entries().then(|| cx.control("tournament-enter", ToLobby::Enter(card.number)).primary())
    }
}

fn tournament_row(card: &TournamentCard, cx: LobbyContext<'_>) -> Block {
    let number = card.number;
    let open = cx.control("tournament-open", Tab::Tournament(number, TournamentView::Standings));
    let plays = cx.lobby.plays_in(number);
    // Without a countdown, which would need a frame each second.
    let state = match card.starts_at {
        Some(at) if card.round == 0 => t!(cx.words, "tournament-starts-at", time = cx.time(at)),
        _ => progress(&TournamentCard { starts_at: None, ..card.clone() }, cx),
    };
    let enter = if plays { None } else { entry(card, cx) };
    Block::Row {
        id: format!("tournament-{number}"),
        title: title(card, cx),
        details: format!("{state} · {}", terms(card, cx)),
        is_marked: plays,
        controls: enter.into_iter().chain([open]).map(|control| control.of(number)).collect(),
    }
}

impl LobbyModel {
    /// For the first screen: a few that have yet to begin, the soonest first.
    pub(super) fn coming_tournaments(&self, cx: LobbyContext<'_>) -> Vec<Block> {
        let cards = self.lists.tournaments.iter().flat_map(|page| &page.items);
        let is_wanted = |card: &&TournamentCard| self.filter.game.is_none_or(|game| game == card.setup.variant.kind());
        let mut open: Vec<_> = cards.filter(|card| card.state == TournamentState::Open).filter(is_wanted).collect();
        if open.is_empty() {
            return Vec::new();
        }
        // One that waits for its organizer's word may begin at any moment.
        open.sort_by_key(|card| (card.starts_at, Reverse(card.number)));
        let rows = open.into_iter().take(ON_FIRST_SCREEN).map(|card| tournament_row(card, cx));
        [Block::Heading(cx.text("tournaments-coming"))].into_iter().chain(rows).collect()
    }

    pub(super) fn tournaments(&self, cx: LobbyContext<'_>) -> Vec<Block> {
        let new =
            cx.control("tournament-new", LobbyAction::Choose(Aim::Tournament, None)).enabled(cx.lobby.me.registered);
        let mut blocks = vec![Block::Buttons(vec![new])];
        blocks.extend((!cx.lobby.me.registered).then(|| Block::Hint(cx.text("tournament-needs-account"))));
        let Some(page) = &self.lists.tournaments else { return blocks };
        blocks.extend(page.items.iter().map(|card| tournament_row(card, cx)));
        blocks.extend(page.items.is_empty().then(|| Block::Hint(cx.text("tournaments-empty"))));
        blocks.extend(cx.pager("tournaments", page, self.turn_page()));
        blocks
    }

    /// The one that the tab shows, once it has arrived.
    pub(super) fn open_tournament(&self) -> Option<&TournamentCard> {
        let Tab::Tournament(number, view) = self.tab else { return None };
        let cards =
            [self.lists.standings.as_ref().map(|(card, _)| card), self.lists.boards.as_ref().map(|(card, _)| card)];
        let followed = usize::from(matches!(view, TournamentView::Boards(_)));
        [cards[followed], cards[1 - followed]].into_iter().flatten().find(|card| card.number == number)
    }

    pub(super) fn tournament(&self, view: TournamentView, cx: LobbyContext<'_>) -> Vec<Block> {
        let Some(card) = self.open_tournament() else { return Vec::new() };
        let number = card.number;
        let is_organizer = cx.is_me(&card.organizer);
        let is_finished = card.state == TournamentState::Finished;
        let controls = [
            entry(card, cx),
            (is_organizer && card.state == TournamentState::Open)
                .then(|| cx.control("tournament-begin", ToLobby::Begin(number)).primary()),
            (card.round > 0).then(|| cx.control("tournament-export", LobbyAction::Export(number))),
            ((is_organizer || cx.may_moderate()) && !is_finished)
                .then(|| cx.control("tournament-stop", Dialog::Stop(number))),
            cx.link("tournament-link", format!("tournament/{number}")),
        ];
        let controls: Vec<LobbyControl> = controls.into_iter().flatten().collect();
        let about = format!("{} · {}", title(card, cx), terms(card, cx));
        let mut blocks = if is_finished && card.winner.is_some() {
            vec![Block::Banner(progress(card, cx), about)]
        } else {
            vec![Block::Heading(progress(card, cx)), Block::Hint(about)]
        };
        blocks.extend((!controls.is_empty()).then_some(Block::Buttons(controls)));
        let chip = |id: &str, label: String, shown: TournamentView| {
            LobbyControl::new(id, label, Tab::Tournament(number, shown)).chosen(shown == view)
        };
        let views = [
            ("tournament-standings", TournamentView::Standings),
            ("tournament-crosstable", TournamentView::Crosstable),
            ("tournament-boards", TournamentView::Boards(None)),
        ];
        let earlier = (1..card.round).map(|round| {
            chip(
                &format!("round-{round}"),
                t!(cx.words, "tournament-round", round = round),
                TournamentView::Boards(Some(round)),
            )
        });
        if card.round > 0 {
            let mut chips = Vec::from(views.map(|(id, shown)| chip(id, cx.text(id), shown)));
            if matches!(view, TournamentView::Boards(_)) {
                chips.extend(earlier);
            }
            blocks.push(Block::Chips(None, chips));
        }
        match (view, &self.lists.standings, &self.lists.boards) {
            (TournamentView::Boards(_), _, Some((shown, page))) if shown.number == number => {
                blocks.extend(page.items.iter().map(|board| board_row(board, is_organizer, cx)));
                blocks.extend(cx.pager("boards", page, self.turn_page()));
            }
            (TournamentView::Standings | TournamentView::Crosstable, Some((shown, page)), _)
                if shown.number == number =>
            {
                blocks.extend(if view == TournamentView::Standings {
                    standings(card, page, cx)
                } else {
                    crosstable(card, page, cx)
                });
                blocks.extend(cx.pager("standings", page, self.turn_page()));
            }
            _ => {}
        }
        blocks
    }
}

fn points(placing: &Placing) -> String {
    describe_points(2 * u32::from(placing.half_points))
}

fn standings(card: &TournamentCard, page: &Page<Placing>, cx: LobbyContext<'_>) -> [Block; 2] {
    let head = ["standings-place", "standings-player", "standings-points"].map(|id| cx.text(id));
    let head =
        head.into_iter().chain(card.tie_breaks.map(|it| t!(cx.words, "standings-tie-break", name = it.to_string())));
    let rows = page.items.iter().map(|placing| {
        let name = with_rating(&placing.name, placing.rating);
        let name = if placing.has_withdrawn { t!(cx.words, "standings-withdrawn", name = name) } else { name };
        let cells = [placing.place.to_string(), name, points(placing)]
            .into_iter()
            .chain(placing.tie_breaks.map(describe_points));
        (cx.is_me(&placing.name), cells.collect())
    });
    let rules = t!(cx.words, "standings-tie-breaks", first = card.tie_breaks[0].to_string());
    [Block::Grid { id: "standings", head: head.collect(), names: 1, rows: rows.collect() }, Block::Hint(rules)]
}

fn crosstable(card: &TournamentCard, page: &Page<Placing>, cx: LobbyContext<'_>) -> [Block; 2] {
    let head = ["standings-line", "standings-player", "standings-points"].map(|id| cx.text(id));
    let head = head.into_iter().chain((1..=card.round).map(|round| round.to_string()));
    let rows = page.items.iter().zip(page.offset() + 1..).map(|(placing, line)| {
        let cells = [line.to_string(), placing.name.to_string(), points(placing)];
        (cx.is_me(&placing.name), cells.into_iter().chain(placing.rounds.iter().copied().map(describe_cell)).collect())
    });
    [
        Block::Grid { id: "crosstable", head: head.collect(), names: 1, rows: rows.collect() },
        Block::Hint(cx.text("standings-key")),
    ]
}

fn board_row(board: &BoardCard, is_organizer: bool, cx: LobbyContext<'_>) -> Block {
    let is_mine = board.players.iter().any(|name| cx.is_me(name));
    let is_played = board.game.is_some() && board.result.is_some_and(|result| result.basis != Basis::Forfeit);
    let controls = [
        (is_organizer && (is_played || !is_mine))
            .then(|| cx.control("board-decide", Dialog::Decide(board.number)).quiet()),
        if is_mine { None } else { board.table.map(|table| cx.control("table-watch", ToLobby::Watch(table))) },
        board.game.map(|id| cx.control("history-replay", LobbyAction::Replay(id, false))),
    ];
    Block::Row {
        id: format!("board-{}", board.number.board),
        title: format!("{}. {}", board.number.board, pairing(board)),
        details: result(board, cx.words),
        is_marked: is_mine,
        controls: controls.into_iter().flatten().map(|control| control.of(board.number.board)).collect(),
    }
}
