//! Words for the computer's advice, and for games from files.

use visavis_bots::Analysis;
use visavis_records::Record;
use visavis_rules::{Color, Game, Kind, Move, Outcome, Reason};

use super::Words;

impl Words {
    /// A move to make in `game`.
    pub fn advice(self, game: &Game, mv: Move) -> String {
        match mv {
            Move::Place(point) => game.variant().point_name(point).to_uppercase(),
            Move::Pass => t!(self, "pass"),
            Move::Choose(color) => self.get(&format!("take-{color}")),
            Move::ClaimFoul => t!(self, "claim-foul"),
            Move::Score(_) => self.move_name(game.variant(), mv),
            Move::Roll(keep) => {
                let faces = game.dice().and_then(|dice| dice.faces()).into_iter().flatten().enumerate();
                let kept: Vec<String> =
                    faces.filter(|(die, _)| keep.contains(*die)).map(|(_, kept)| self.face(kept)).collect();
                if kept.is_empty() { t!(self, "advice-throw") } else { t!(self, "advice-keep", faces = kept.join(" ")) }
            }
        }
    }

    pub fn finding(self, game: &Game, color: Color, analysis: &Analysis) -> String {
        let kind = game.variant().kind();
        let what = self.advice(game, analysis.best);
        match kind {
            Kind::Dice => t!(self, "finding-points", what = what, points = analysis.score),
            _ if analysis.forced_win => t!(self, "finding-win", what = what, side = self.side(kind, color)),
            _ => t!(
                self,
                "finding-chance",
                what = what,
                side = self.side(kind, color),
                percent = (100.0 * analysis.chance).round() as u8
            ),
        }
    }

    pub fn player(self, record: &Record, color: Color) -> String {
        record.players[color.index()].clone().unwrap_or_else(|| self.side(record.start.variant().kind(), color))
    }

    pub fn pairing(self, record: &Record) -> String {
        let sides = if record.start.variant().is_solo() { 1 } else { 2 };
        Color::BOTH.map(|color| self.player(record, color))[..sides].join(" – ")
    }

    pub fn record_details(self, record: &Record, outcome: Option<&Outcome>) -> String {
        let result = match outcome {
            None => t!(self, "history-unfinished"),
            Some(Outcome { reason: Reason::Aborted, .. }) => t!(self, "result-aborted"),
            Some(Outcome { score, .. }) if !score.is_empty() => {
                score.iter().map(u16::to_string).collect::<Vec<_>>().join(" : ")
            }
            Some(Outcome { winner: Some(color), .. }) => t!(self, "result-wins", name = self.player(record, *color)),
            Some(_) => t!(self, "result-draw"),
        };
        let parts = [
            Some(self.game_name(record.start.variant().kind())),
            Some(result),
            record.event.clone(),
            record.date.clone(),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }
}
