//! What stands above the lists, or beside a board, for a while.

use visavis_i18n::t;
use visavis_protocol::{Challenge, ToLobby, TournamentCard, TournamentState, Wish};
use visavis_session::{BoardPurpose, Holder};
use visavis_table::Timestamp;

use crate::lobby::{
    Aim, Block, LobbyAction, LobbyContext, LobbyControl, LobbyModel, Tone,
    action::{Dialog, Tab, TournamentView},
    inbox::{left_for_player, slow_challenges, your_move},
    tournaments,
};

/// More wait in the chat, and take their turn.
const UNREAD_SHOWN: usize = 2;

pub(super) fn card(id: &str, tone: Tone, heading: String, text: Option<String>, controls: Vec<LobbyControl>) -> Block {
    Block::Card { id: id.to_owned(), tone, heading, text, controls }
}

impl LobbyModel {
    /// The club's name, if it has one.
    pub fn title(cx: LobbyContext<'_>) -> String {
        cx.lobby.club.name.as_ref().map_or_else(|| cx.text("lobby"), |name| name.to_string())
    }

    /// The ways to a game, unless the player is on one.
    pub fn ways(cx: LobbyContext<'_>) -> Option<[LobbyControl; 2]> {
        let is_seeking = !cx.lobby.wishes.is_empty();
        let is_free = cx.lobby.linked && cx.lobby.board_visit.is_none() && cx.lobby.seat.is_none() && !is_seeking;
        is_free.then(|| {
            [
                cx.control("lobby-seek", LobbyAction::Choose(Aim::Seek, None)).primary(),
                cx.control("lobby-open", LobbyAction::Choose(Aim::Table, None)),
            ]
        })
    }

    /// What needs an answer, or is one. It stays in view, wherever the lists are scrolled to.
    pub fn calls(&self, cx: LobbyContext<'_>) -> Vec<Block> {
        let mut calls = Vec::new();
        if !cx.lobby.linked {
            calls.push(card("lost", Tone::Warning, cx.text("absence-relay"), None, Vec::new()));
        }
        calls.extend(self.remark_outside_dialog(cx));
        calls.extend(challenge(cx));
        calls.extend(slow_challenges(cx).take(1));
        if cx.lobby.board_visit.is_none() {
            calls.extend(own_table(cx));
        }
        calls
    }

    /// Below the calls, and above the lists.
    pub fn cards(&self, cx: LobbyContext<'_>) -> Vec<Block> {
        let lobby = cx.lobby;
        let mut cards = Vec::from_iter(slow_challenges(cx).skip(1));
        cards.extend(self.results(cx));
        cards.extend(
            match lobby.board_visit {
                Some(BoardPurpose::Seeking(setup)) => {
                    Some((cx.text("seek-waiting"), Some(cx.words.terms(&setup, |_| None))))
                }
                Some(_) => Some((cx.text("waiting-to-join"), None)),
                None => None,
            }
            .map(|(heading, text)| {
                card("board-visit", Tone::Plain, heading, text, vec![cx.control("cancel", LobbyAction::ComeBack)])
            }),
        );
        cards.extend(seeking(cx, true));
        cards.extend(accompanying(cx));
        let is_open = |number| matches!(self.tab, Tab::Tournament(shown, _) if shown == number);
        cards.extend(self.own_tournament(cx).filter(|it| !is_open(it.number)).map(|it| self.tournament_card(it, cx)));
        if self.tab != Tab::Mine {
            cards.extend(your_move(cx));
            cards.extend(left_for_player(cx));
        }
        cards.extend(self.unread(cx));
        if cards.is_empty()
            && let Some(wanted) = &lobby.me.wanted
        {
            let text = t!(cx.words, "account-stand-in", wanted = wanted.as_str(), name = lobby.me.name.as_str());
            cards.push(card(
                "stand-in",
                Tone::Plain,
                text,
                None,
                vec![cx.control("account-open", LobbyAction::Account)],
            ));
        }
        cards
    }

    pub fn beside_board(&self, cx: LobbyContext<'_>) -> Vec<Block> {
        let Some(view) = &cx.situation.view else { return Vec::new() };
        let is_called = cx
            .lobby
            .seat
            .as_ref()
            .is_some_and(|(table, seat)| table.seats[seat.other().index()].as_ref().is_some_and(|it| it.ready));
        let is_free = view.verdict.is_some() || view.holder == Holder::Spectator || view.is_local || view.is_slow();
        let mut blocks = Vec::from_iter(challenge(cx));
        if is_called {
            blocks.extend(own_table(cx));
        }
        blocks.extend(seeking(cx, false));
        if view.holder == Holder::Spectator {
            blocks.extend(accompanying(cx).into_iter().chain(watched_board(cx)));
        }
        if is_free {
            blocks.extend(self.remark_outside_dialog(cx));
            blocks.extend(slow_challenges(cx).take(1));
            // Who has won is news only at the tournament's own board.
            let is_news =
                |it: &&TournamentCard| it.state != TournamentState::Finished || cx.situation.is_tournament_game;
            blocks.extend(self.own_tournament(cx).filter(is_news).map(|it| self.tournament_card(it, cx)));
        }
        blocks
    }

    /// Opens the lobby's chat from a board.
    pub fn chat_control(&self, cx: LobbyContext<'_>) -> LobbyControl {
        match self.chat.shown(cx).filter(|line| line.is_unread).count() {
            0 => cx.control("lobby-chat", Dialog::Chat).quiet(),
            count => LobbyControl::new("lobby-chat", t!(cx.words, "lobby-chat-unread", count = count), Dialog::Chat)
                .primary(),
        }
    }

    /// When something that counts down changes next.
    pub fn next_second(&self, cx: LobbyContext<'_>) -> Option<Timestamp> {
        let followed = self.open_tournament().into_iter().chain(self.own_tournament(cx));
        let left = followed.filter_map(|card| Some(card.starts_at?.since(cx.now))).filter(|left| *left > 0).min()?;
        Some(cx.now + if left > tournaments::COUNTED { left - tournaments::COUNTED } else { left % 1000 } + 2)
    }

    pub(super) fn remark_card(&self, cx: LobbyContext<'_>) -> Option<Block> {
        let (text, tone) = self.remark.clone()?;
        Some(card(
            "lobby-remark",
            tone,
            text,
            None,
            vec![LobbyControl::new("dismiss-remark", cx.text("close"), LobbyAction::Dismiss).quiet()],
        ))
    }

    /// An open dialog shows the remark itself.
    fn remark_outside_dialog(&self, cx: LobbyContext<'_>) -> Option<Block> {
        if self.dialog.is_some() { None } else { self.remark_card(cx) }
    }

    fn own_tournament<'a>(&self, cx: LobbyContext<'a>) -> Option<&'a TournamentCard> {
        let entered = cx.lobby.tournaments.iter().filter(|(_, plays)| *plays).map(|(card, _)| card);
        entered
            .min_by_key(|card| card.state == TournamentState::Finished)
            .filter(|card| self.acknowledged != Some(card.number))
    }

    fn tournament_card(&self, tournament: &TournamentCard, cx: LobbyContext<'_>) -> Block {
        let number = tournament.number;
        let mut controls =
            vec![cx.control("tournament-standings", Tab::Tournament(number, TournamentView::Standings)).of("own")];
        let is_over = tournament.state == TournamentState::Finished;
        if is_over && cx.situation.view.is_none() {
            controls.push(cx.control("close", LobbyAction::Acknowledge(number)).of("tournament").quiet());
        }
        let tone = if is_over || tournament.starts_at.is_some() { Tone::Accent } else { Tone::Plain };
        card(
            "own-tournament",
            tone,
            tournaments::progress(tournament, cx),
            Some(tournaments::title(tournament, cx)),
            controls,
        )
    }

    fn unread(&self, cx: LobbyContext<'_>) -> Vec<Block> {
        let lines = self.chat.shown(cx).filter(|line| line.is_unread).take(UNREAD_SHOWN).enumerate();
        let unread = lines.map(|(index, line)| {
            let mut controls = vec![cx.control("whisper-read", LobbyAction::Read(line.stamp)).of(index)];
            if let Some(author) = line.author.clone() {
                controls.insert(0, cx.control("whisper-answer", LobbyAction::WhisperTo(Some(author))).of(index));
                controls.push(cx.control("line-report", ToLobby::Report(line.stamp)).of(index).quiet());
            }
            let heading = format!("{} · {}", line.label(cx).0, cx.time(line.stamp));
            card(&format!("unread-{index}"), Tone::Accent, heading, Some(line.text.to_string()), controls)
        });
        unread.collect()
    }
}

fn challenge(cx: LobbyContext<'_>) -> Option<Block> {
    Some(challenge_card("challenge", cx.lobby.challenge.as_ref()?, |accept| ToLobby::Answer { accept }, cx))
}

pub(super) fn challenge_card(
    id: &str,
    challenge: &Challenge,
    answer: impl Fn(bool) -> ToLobby,
    cx: LobbyContext<'_>,
) -> Block {
    let (heading, terms) = cx.words.challenge(challenge, &cx.lobby.me.name);
    let answer = |word, accept| cx.control(word, answer(accept)).of(id);
    let (tone, controls) = if challenge.mine {
        (Tone::Plain, vec![answer("cancel", false)])
    } else {
        (Tone::Accent, vec![answer("accept", true).primary(), answer("decline", false)])
    };
    card(id, tone, heading, Some(terms), controls)
}

fn own_table(cx: LobbyContext<'_>) -> Option<Block> {
    let (table, seat) = cx.lobby.seat.as_ref()?;
    let (heading, terms) = cx.words.own_table(table, *seat);
    let [mine, theirs] = [*seat, seat.other()].map(|seat| table.seats[seat.index()].as_ref().map(|it| it.ready));
    let ready = cx.control("table-ready", ToLobby::Ready(mine != Some(true))).enabled(!table.playing);
    let mut controls = vec![
        if mine == Some(true) { ready.chosen(true) } else { ready.primary() },
        cx.control("table-stand", ToLobby::Stand),
    ];
    if theirs.is_some() && !table.playing && table.owner == *seat {
        controls.push(cx.control("table-clear", ToLobby::ClearSeat));
    }
    Some(card(
        "own-table",
        if theirs == Some(true) { Tone::Accent } else { Tone::Plain },
        heading,
        Some(terms),
        controls,
    ))
}

fn seeking(cx: LobbyContext<'_>, is_in_lobby: bool) -> Option<Block> {
    let wishes = &cx.lobby.wishes;
    let first = wishes.first()?;
    let terms: Vec<String> = wishes.iter().map(|wish| cx.words.terms(&wish.setup, |_| None)).collect();
    let mut controls = Vec::new();
    if is_in_lobby {
        let switched = wishes.iter().map(|wish| Wish { any_clock: !first.any_clock, ..*wish }).collect();
        controls = vec![
            cx.control("seek-any-clock", ToLobby::Seek(switched)).chosen(first.any_clock),
            cx.control("seek-another", LobbyAction::Choose(Aim::Seek, None)).enabled(wishes.len() < Wish::MOST),
            cx.control("seek-practice", Dialog::Practice(first.setup)),
        ];
    }
    controls.push(cx.control("cancel", ToLobby::Seek(Vec::new())).of("seek"));
    Some(card("seeking", Tone::Plain, cx.text("seek-waiting"), Some(terms.join("\n")), controls))
}

fn accompanying(cx: LobbyContext<'_>) -> Option<Block> {
    let heading = t!(cx.words, "accompanying", name = cx.lobby.accompanied.as_ref()?.as_str());
    Some(card("accompanying", Tone::Plain, heading, None, vec![cx.control("accompany-stop", ToLobby::Accompany(None))]))
}

fn watched_board(cx: LobbyContext<'_>) -> Option<Block> {
    let board = cx.lobby.watched_board?;
    let steps = [("board-previous", true), ("board-next", false)]
        .map(|(id, backward)| cx.control(id, ToLobby::StepBoard { backward }));
    Some(card(
        "watched-board",
        Tone::Plain,
        t!(cx.words, "board-watched", round = board.round, board = board.board),
        None,
        steps.into(),
    ))
}
