//! What the player has brought up. Nothing from the relay ever opens one.

use crate::Persona;
use visavis_i18n::t;
use visavis_protocol::{BoardNumber, BoardScore, Moderation, Stamp, System, TieBreak, ToLobby, TournamentTerms};
use visavis_table::{Millis, Name, Timestamp};

use crate::lobby::{
    Block, LobbyAction, LobbyContext, LobbyControl, LobbyModel,
    action::{Dialog, Sanction},
};

const PENALTY_MINUTES: [u32; 5] = [10, 60, 24 * 60, 7 * 24 * 60, 30 * 24 * 60];
const PAUSES: [u16; 5] = [10, 30, 60, 180, 600];
const ROUNDS: [u16; 7] = [3, 4, 5, 6, 7, 9, 11];

const MINUTE: Millis = 60_000;

/// By which a set start is moved, in minutes. It is always a multiple of the first.
const STEPS: [u32; 3] = [5, 60, 24 * 60];

pub(super) fn penalty_controls(name: &Name, cx: LobbyContext<'_>) -> [LobbyControl; 2] {
    let dialog = |is_ban| Dialog::Penalty(Sanction { name: name.clone(), is_ban, minutes: PENALTY_MINUTES[1] });
    [cx.control("penalty-mute", dialog(false)), cx.control("penalty-ban", dialog(true))]
}

impl LobbyModel {
    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Its title and its content. A front end adds a way to [`LobbyAction::Close`].
    pub fn dialog(&self, cx: LobbyContext<'_>) -> Option<(String, Vec<Block>)> {
        let cancel = || cx.control("cancel", LobbyAction::Close).of("dialog");
        let (title, blocks) = match self.dialog.as_ref()? {
            Dialog::Player(name, person) => (name.to_string(), self.player(name, person.as_ref(), cx)),
            Dialog::FindPlayer => {
                let submit = cx.control("player-find-send", LobbyAction::FindPlayer).primary();
                let form = Block::Form { id: "player-find-field", submit };
                (cx.text("player-find"), vec![Block::Hint(cx.text("player-find-hint")), form])
            }
            Dialog::Line(stamp) => self.line(*stamp, cx)?,
            Dialog::Penalty(sanction) => penalty(sanction, cx),
            Dialog::Practice(setup) => {
                let level = |level: u8| {
                    LobbyControl::new(
                        format!("level-{level}"),
                        Persona::at(level).label(cx.words),
                        LobbyAction::Practice(*setup, level),
                    )
                };
                (
                    cx.text("seek-practice"),
                    vec![Block::Hint(cx.text("seek-practice-hint")), Block::Buttons((1..=5).map(level).collect())],
                )
            }
            Dialog::NewTournament(terms, start) => (cx.text("tournament-new"), new_tournament(*terms, *start, cx)),
            Dialog::Decide(board) => self.decision(*board, cx)?,
            Dialog::Stop(number) => {
                let stop = cx.control("tournament-stop", ToLobby::Stop(*number)).of("confirm").primary();
                (
                    cx.text("tournament-stop"),
                    vec![Block::Hint(cx.text("tournament-stop-hint")), Block::Buttons(vec![stop, cancel()])],
                )
            }
            Dialog::Withdraw => {
                let withdraw = cx.control("tournament-withdraw", ToLobby::Withdraw).of("confirm").primary();
                let hint = Block::Hint(cx.text("tournament-withdraw-hint"));
                (cx.text("tournament-withdraw"), vec![hint, Block::Buttons(vec![withdraw, cancel()])])
            }
            Dialog::Chat => (cx.text("lobby-chat"), vec![Block::Chat]),
            Dialog::Leave => {
                let cost = if cx.lobby.is_in_tournament() {
                    cx.text("lobby-leave-tournament")
                } else {
                    cx.text("lobby-leave-table")
                };
                let buttons = vec![cx.control("leave-anyway", LobbyAction::Leave).primary(), cancel()];
                (cx.text("lobby-leave-question"), vec![Block::Hint(cost), Block::Buttons(buttons)])
            }
        };
        Some((title, self.remark_card(cx).into_iter().chain(blocks).collect()))
    }

    fn line(&self, stamp: Stamp, cx: LobbyContext<'_>) -> Option<(String, Vec<Block>)> {
        let line = self.chat.lines.iter().find(|line| line.stamp == stamp)?;
        let author = line.author.as_ref()?;
        let mut blocks = vec![
            Block::Heading(line.text.to_string()),
            Block::Buttons(vec![
                cx.control("player-tell", LobbyAction::WhisperTo(Some(author.clone()))),
                cx.control("player-profile", Dialog::Player(author.clone(), None)),
                cx.control("line-report", ToLobby::Report(stamp)),
            ]),
        ];
        if cx.may_moderate() {
            let delete = cx.control("line-delete", ToLobby::Moderate(Moderation::Delete(stamp)));
            blocks.push(Block::Buttons([delete].into_iter().chain(penalty_controls(author, cx)).collect()));
        }
        Some((author.to_string(), blocks))
    }

    fn decision(&self, number: BoardNumber, cx: LobbyContext<'_>) -> Option<(String, Vec<Block>)> {
        let board = self.lists.boards.as_ref()?.1.items.iter().find(|board| board.number == number)?;
        let scores = BoardScore::ALL.into_iter().enumerate().map(|(index, score)| {
            LobbyControl::new(format!("score-{index}"), score.to_string(), ToLobby::Decide(number, score))
                .chosen(board.result.is_some_and(|it| it.score == score))
        });
        let title = format!("{} – {}", board.players[0], board.players[1]);
        Some((title, vec![Block::Hint(cx.text("board-decide-hint")), Block::Buttons(scores.collect())]))
    }
}

fn penalty(sanction: &Sanction, cx: LobbyContext<'_>) -> (String, Vec<Block>) {
    let spans = PENALTY_MINUTES.map(|minutes| {
        let dialog = Dialog::Penalty(Sanction { minutes, ..sanction.clone() });
        LobbyControl::new(format!("penalty-{minutes}"), cx.words.span(minutes), dialog)
            .chosen(minutes == sanction.minutes)
    });
    let title = t!(cx.words, "penalty-title", name = sanction.name.as_str(), ban = sanction.is_ban.to_string());
    let submit = cx.control("penalty-send", LobbyAction::Penalize(sanction.clone())).primary();
    (title, vec![Block::Chips(None, spans.into()), Block::Form { id: "penalty-field", submit }])
}

/// After a change of game or system.
pub(super) fn with_fitting_tie_break(terms: TournamentTerms) -> TournamentTerms {
    if terms.has_fitting_tie_break() { terms } else { TournamentTerms { tie_break: None, ..terms } }
}

fn new_tournament(terms: TournamentTerms, start: Option<Timestamp>, cx: LobbyContext<'_>) -> Vec<Block> {
    let option = |id: String, label: String, other: TournamentTerms| {
        LobbyControl::new(id, label, Dialog::NewTournament(other, start)).chosen(other == terms)
    };
    let systems = [System::Swiss, System::RoundRobin].map(|system| {
        let rounds = if system == System::Swiss { terms.rounds } else { None };
        option(
            format!("system-{system}"),
            t!(cx.words, "tournament-system", system = system.to_string()),
            with_fitting_tie_break(TournamentTerms { system, rounds, ..terms }),
        )
    });
    let rounds = [None].into_iter().chain(ROUNDS.map(Some)).map(|rounds| {
        let label = rounds.map_or_else(|| cx.text("tournament-rounds-enough"), |count| count.to_string());
        option(format!("rounds-{}", rounds.unwrap_or(0)), label, TournamentTerms { rounds, ..terms })
    });
    let pauses =
        PAUSES.map(|pause| option(format!("pause-{pause}"), cx.words.delay(pause), TournamentTerms { pause, ..terms }));
    let mut blocks = vec![
        Block::Hint(cx.words.terms(&terms.setup, |_| None)),
        Block::Chips(Some(cx.text("tournament-system-caption")), systems.into()),
        Block::Hint(t!(
            cx.words,
            "tournament-system-hint",
            system = terms.system.to_string(),
            most = terms.system.most_players()
        )),
    ];
    blocks.extend(
        (terms.system == System::Swiss).then(|| Block::Chips(Some(cx.text("tournament-rounds")), rounds.collect())),
    );
    if let choices @ [usual, _, ..] = &TieBreak::choices(terms.system, terms.setup.variant)[..] {
        let chips = choices.iter().map(|choice| {
            let label = t!(cx.words, "standings-tie-break", name = choice.to_string());
            let tie_break = (choice != usual).then_some(*choice);
            option(format!("tie-break-{choice}"), label, TournamentTerms { tie_break, ..terms })
        });
        blocks.push(Block::Chips(Some(cx.text("tournament-tie-break")), chips.collect()));
    }
    blocks.push(Block::Chips(Some(cx.text("tournament-pause")), pauses.into()));
    blocks.extend(start_chips(terms, start, cx));
    let submit = cx.control("tournament-create", LobbyAction::Create(terms, start)).primary();
    blocks.push(Block::Form { id: "tournament-title-field", submit });
    blocks
}

fn start_chips(terms: TournamentTerms, start: Option<Timestamp>, cx: LobbyContext<'_>) -> Vec<Block> {
    let at = |start| Dialog::NewTournament(terms, start);
    let soon = Timestamp((cx.now + 10 * MINUTE).0.next_multiple_of((STEPS[0] * MINUTE).into()));
    let kinds = vec![
        cx.control("tournament-on-word", at(None)).chosen(start.is_none()),
        cx.control("tournament-at-time", at(start.or(Some(soon)))).chosen(start.is_some()),
    ];
    let mut blocks = vec![Block::Chips(Some(cx.text("tournament-start")), kinds)];
    if let Some(start) = start {
        let step = |sign: char, word: &str, minutes: u32, moved: Timestamp| {
            let is_possible = moved > cx.now && moved.since(cx.now) <= TournamentTerms::LONGEST_NOTICE;
            LobbyControl::new(format!("{word}-{minutes}"), format!("{sign}{}", cx.words.span(minutes)), at(Some(moved)))
                .enabled(is_possible)
        };
        let earlier = STEPS.into_iter().rev().map(|minutes| step('−', "earlier", minutes, start - minutes * MINUTE));
        let later = STEPS.map(|minutes| step('+', "later", minutes, start + minutes * MINUTE));
        blocks.extend([Block::Heading((cx.local_time)(start)), Block::Chips(None, earlier.chain(later).collect())]);
    }
    blocks
}
