//! Cards, moves and results in a player's words.

use visavis_i18n::{Words, half_points, t};
use visavis_rules::Reason;
use visavis_session::{Countdown, Holder, MatchView};
use visavis_table::{Seat, Timestamp, Verdict};

use crate::{Cause, ClockFace, Deadline, Headline, MoveCell, MoveLabel, PlayerCard, Ruled, ScoredTurn, SeriesStanding};

impl MoveLabel {
    /// To follow its player's name.
    pub fn text(&self, words: Words) -> String {
        match self {
            Self::Place(name) => name.clone(),
            Self::Offer(name) => t!(words, "ply-offer", point = name.as_str()),
            Self::Offering => t!(words, "ply-offering"),
            Self::Pass => t!(words, "pass"),
            Self::Choose(color) => t!(words, "ply-choose", color = color.to_string()),
            Self::ClaimFoul => t!(words, "ply-claim"),
            Self::Roll => t!(words, "ply-roll"),
            Self::Score(row, points) => t!(words, "ply-score", row = words.get(&format!("row-{row}")), points = points),
        }
    }
}

impl MoveCell {
    /// `name` is its player's.
    pub fn text(&self, name: &str, words: Words) -> String {
        match &self.label {
            MoveLabel::Offer(point) => point.clone(),
            MoveLabel::Offering | MoveLabel::Choose(_) => format!("{name} {}", self.label.text(words)),
            label => label.text(words),
        }
    }
}

impl ScoredTurn {
    /// `name` is its player's.
    pub fn text(self, name: &str, words: Words) -> String {
        let thrown = self.faces.map(|face| words.face(face)).join(" ");
        format!("{name}: {thrown} → {}", MoveLabel::Score(self.row, self.row.score(self.faces)).text(words))
    }
}

impl Headline<'_> {
    pub fn text(self, words: Words) -> String {
        match self {
            Self::YouWin => t!(words, "result-you-win"),
            Self::YouLose => t!(words, "result-you-lose"),
            Self::ClaimsWin(name) => t!(words, "result-claims", name = name.as_str()),
            Self::Wins(name) => t!(words, "result-wins", name = name.as_str()),
            Self::CalledOff => t!(words, "result-called-off"),
            Self::Aborted => t!(words, "result-aborted"),
            Self::Over => t!(words, "result-over"),
            Self::Draw => t!(words, "result-draw"),
        }
    }
}

impl PlayerCard<'_> {
    /// Whose turn it is, as far as this card has to say.
    pub fn turn_text(&self, view: &MatchView, words: Words) -> Option<String> {
        match (self.to_move, self.is_me) {
            (true, true) if self.clock.is_some_and(ClockFace::is_low) => Some(t!(words, "time-is-short")),
            (true, true) => Some(t!(words, "your-move")),
            (true, false) if view.holder.seat().is_none() => Some(t!(words, "to-move")),
            (false, true) => Some(t!(words, "you")),
            _ => None,
        }
    }
}

/// The match's number, and who leads. Empty for a game alone, and for a first game.
pub(crate) fn series_text(view: &MatchView, words: Words) -> String {
    let Some(SeriesStanding { round, leader, half_points: [high, low] }) = SeriesStanding::new(view) else {
        return String::new();
    };
    let score = format!("{}–{}", half_points(high), half_points(low));
    match leader {
        None if round == 1 && high == 0 => String::new(),
        None if high == 0 => t!(words, "series-start", round = round),
        None => t!(words, "series-tied", round = round, score = score),
        Some(seat) if view.holder == Holder::Seat(seat) => t!(words, "series-you-lead", round = round, score = score),
        Some(seat) => t!(words, "series-leads", round = round, score = score, name = view.name(seat).as_str()),
    }
}

/// Why the match has ended.
pub fn reason_text(view: &MatchView, verdict: &Verdict, words: Words) -> String {
    let game = view.game().variant().kind().to_string();
    let loser = view.name(verdict.winner.map_or(Seat::Zero, Seat::other)).as_str();
    let reason = match Cause::new(view.game(), &verdict.outcome) {
        Cause::Count { high, low } => {
            t!(words, "reason-score", high = high, low = low, margin = high - low, game = game)
        }
        Cause::Total(points) => t!(words, "reason-total", points = points),
        Cause::Foul(foul) => t!(words, "reason-foul", name = loser, foul = words.get(&format!("foul-{}", foul.kind))),
        Cause::Other(Reason::Line) => t!(words, "reason-line", game = game),
        Cause::Other(reason) => t!(words, "reason-other", reason = reason.to_string(), name = loser),
    };
    match Ruled::of(view) {
        Some(ruled) => t!(words, "reason-ruled", ruling = ruled.to_string(), name = loser),
        None if verdict.one_sided => format!("{reason} {}", t!(words, "reason-one-sided")),
        None => reason,
    }
}

/// The headline and the reason, in one line.
pub fn verdict_text(view: &MatchView, verdict: &Verdict, words: Words) -> String {
    format!("{} · {}", Headline::new(view, verdict).text(words), reason_text(view, verdict, words))
}

/// The time that is left, and what happens then.
pub fn countdown_text(
    countdown: Countdown,
    view: Option<&MatchView>,
    now: Timestamp,
    words: Words,
) -> (String, String) {
    let kind = Deadline::new(countdown, view).to_string();
    let name = view.map_or("", |view| view.name(countdown.seat).as_str());
    (
        t!(words, "countdown", kind = kind, name = name, seconds = countdown.seconds_left(now)),
        if countdown.calls_off { t!(words, "countdown-calls-off") } else { t!(words, "countdown-loses") },
    )
}
