//! Words for the computer's advice, and for games from files.

use visavis_bots::{Analysis, Motive};
use visavis_records::Record;
use visavis_rules::{Color, Game, Kind, Move, Outcome, Reason};

use super::{Explain, Words};

/// A lead in discs.
pub fn signed(score: i32) -> String {
    if score == 0 { "0".to_owned() } else { format!("{score:+}").replace('-', "−") }
}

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

    /// The best move and, where a few words can say it, why.
    pub fn hint(self, game: &Game, analysis: &Analysis) -> String {
        let what = self.advice(game, analysis.best);
        match Motive::of(game, analysis).and_then(|motive| self.motive(motive)) {
            Some(why) => t!(self, "hint-because", what = what, why = why),
            None => t!(self, "hint-given", what = what),
        }
    }

    fn motive(self, motive: Motive) -> Option<String> {
        Some(match motive {
            Motive::Wins => t!(self, "motive-wins"),
            Motive::ForcesWin => t!(self, "motive-forces-win"),
            Motive::WinsBy(discs) => t!(self, "motive-wins-by", discs = discs),
            Motive::Blocks => t!(self, "motive-blocks"),
            Motive::StopsFour => t!(self, "motive-stops-four"),
            Motive::MakesFour => t!(self, "motive-four"),
            Motive::MakesThree => t!(self, "motive-three"),
            Motive::TakesCorner => t!(self, "motive-corner"),
            Motive::ForcesPass => t!(self, "motive-pass"),
            Motive::LimitsReplies => t!(self, "motive-replies"),
            Motive::Expects(points) => t!(self, "motive-points", points = points),
            _ => return None,
        })
    }

    /// A candidate's worth, in a few letters.
    pub fn score(self, kind: Kind, analysis: &Analysis) -> String {
        let score = analysis.score;
        match kind {
            Kind::Dice => score.to_string(),
            Kind::Reversi if analysis.is_exact => signed(score),
            Kind::Reversi => format!("≈ {}", signed(score)),
            _ if analysis.is_exact => t!(self, "score-proved", sign = score.signum()),
            _ => t!(self, "percent", count = (100.0 * analysis.chance).round() as u8),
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

    pub fn outcome(self, record: &Record, outcome: Option<&Outcome>) -> String {
        match outcome {
            None => t!(self, "history-unfinished"),
            Some(Outcome { reason: Reason::Aborted, .. }) => t!(self, "result-aborted"),
            Some(Outcome { score, .. }) if !score.is_empty() => {
                score.iter().map(u16::to_string).collect::<Vec<_>>().join(" : ")
            }
            Some(Outcome { winner: Some(color), .. }) => t!(self, "result-wins", name = self.player(record, *color)),
            Some(_) => t!(self, "result-draw"),
        }
    }

    pub fn record_details(self, record: &Record, outcome: Option<&Outcome>) -> String {
        let parts = [
            Some(self.game_name(record.start.variant().kind())),
            Some(self.outcome(record, outcome)),
            record.illegal_move.as_ref().map(|problem| t!(self, "record-stops", what = problem.explain(self))),
            record.event.clone(),
            record.date.clone(),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }
}
