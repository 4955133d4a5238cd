//! What moderators have to look at: the reported lines, and who is muted or banned.

use visavis_i18n::t;
use visavis_protocol::{Moderation, PenaltyCard, Report, ToLobby};

use crate::lobby::{Block, LobbyAction, LobbyContext, LobbyModel, Tone, dialogs::penalty_controls};

impl LobbyModel {
    pub(super) fn moderation(&self, cx: LobbyContext<'_>) -> Vec<Block> {
        let reports = self.lists.reports.iter().enumerate();
        let mut blocks: Vec<Block> = reports.map(|(index, report)| report_card(index, report, cx)).collect();
        if blocks.is_empty() {
            blocks.push(Block::Hint(cx.text("reports-empty")));
        }
        blocks.extend([
            Block::Form { id: "announce-field", submit: cx.control("announce-send", LobbyAction::Announce) },
            Block::Form { id: "welcome-field", submit: cx.control("welcome-send", LobbyAction::Welcome) },
        ]);
        if let Some(page) = &self.lists.penalties {
            blocks.push(Block::Heading(cx.text("penalties")));
            blocks.extend(page.items.iter().map(|card| penalty_row(card, cx)));
            if page.items.is_empty() {
                blocks.push(Block::Hint(cx.text("penalties-empty")));
            }
            blocks.extend(cx.pager("penalties", page, self.turn_page()));
        }
        blocks
    }
}

fn report_card(index: usize, report: &Report, cx: LobbyContext<'_>) -> Block {
    let act = |id, moderation| cx.control(id, ToLobby::Moderate(moderation));
    let controls =
        [act("line-delete", Moderation::Delete(report.line)), act("report-dismiss", Moderation::Dismiss(report.line))];
    Block::Card {
        id: format!("report-{index}"),
        tone: Tone::Plain,
        heading: format!("{}: {}", report.author, report.text),
        text: Some(t!(cx.words, "report-by", name = report.reporter.as_str(), time = cx.time(report.line))),
        controls: controls.into_iter().chain(penalty_controls(&report.author, cx)).map(|it| it.of(index)).collect(),
    }
}

fn penalty_row(PenaltyCard { name, is_ban, term }: &PenaltyCard, cx: LobbyContext<'_>) -> Block {
    let (id, details, controls) = match term {
        Some(term) => {
            let (ban, time, reason) = (is_ban.to_string(), cx.time(term.until), term.reason.as_str());
            let lift = cx.control("penalty-lift", ToLobby::Moderate(Moderation::Lift(term.imposed))).of(term.imposed.0);
            let details = t!(cx.words, "penalty-until", ban = ban, time = time, reason = reason);
            (term.imposed.0.to_string(), details, vec![lift])
        }
        None => (name.to_string(), cx.text("penalty-for-good"), Vec::new()),
    };
    Block::Row { id: format!("penalized-{id}"), title: name.to_string(), details, is_marked: false, controls }
}
