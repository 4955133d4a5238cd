//! The commands that ask the computer: `analyze` and `review`.

use std::{path::Path, time::Duration};

use visavis_analysis::Study;
use visavis_bots::{Analysis, Limit};
use visavis_console::side_name;
use visavis_i18n::Words;
use visavis_records::Hints;
use visavis_rules::{Color, Kind};
use visavis_session::Problem;
use visavis_table::Refusal;

use super::{files::each_game, position};
use crate::{
    Analyst, AppError,
    cli::PositionArgs,
    json::{BestMove, Candidate, ReviewedGame, ReviewedMove},
    report::{print, print_json},
};

/// Without a time, to the end of the game.
pub(crate) fn analyze(
    kind: Kind,
    args: &PositionArgs,
    time: Option<Duration>,
    threads: usize,
    count: Option<usize>,
    as_json: bool,
) -> Result<(), AppError> {
    let game = position(kind, args)?;
    let limit = Limit::none().with_threads(threads);
    let limit = match time {
        Some(time) => limit.within(time),
        None if game.five().is_some() => {
            return Err(AppError::Usage(format!("{kind} is too large for --exact; give a --time")));
        }
        None => limit,
    };
    let found = count.map_or(Vec::new(), |count| visavis_bots::lines(&game, count, &limit));
    let analysis = found.first().map(|line| line.analysis).or_else(|| visavis_bots::analyze(&game, &limit));
    let Analysis { best, score, forced_win, .. } = analysis.ok_or(Problem::Refused(Refusal::GameOver))?;
    let name = |mv| game.variant().move_name(mv);
    let lines = found.into_iter().map(|line| Candidate {
        mv: name(line.analysis.best),
        score: line.analysis.score,
        line: line.moves.into_iter().map(name).collect(),
    });
    if as_json {
        print_json(&BestMove {
            best: name(best),
            score,
            forced_win: game.five().map(|_| forced_win),
            lines: lines.collect(),
        });
        return Ok(());
    }
    print(format!("Best: {} (score {score}{})", name(best), if forced_win { ", a forced win" } else { "" }));
    for Candidate { score, line, .. } in lines {
        print(format!("{score:>7}  {}", line.join(" ")));
    }
    Ok(())
}

pub(crate) fn review(path: &Path, hints: &Hints, as_json: bool) -> Result<(), AppError> {
    each_game(path, hints, as_json, |study| {
        let review = Analyst::review(study);
        let name = |mv| study.position(0).variant().move_name(mv);
        let english = Words::for_languages(["en"]);
        let moves = study.moves().iter().enumerate().map(|(position, played)| {
            let judgment = review.judgment(position);
            ReviewedMove {
                mv: name(*played),
                best: name(judgment.map_or(*played, |judgment| judgment.best)),
                verdict: judgment.and_then(|judgment| judgment.severity).map(|severity| severity.to_string()),
                loss: rounded(judgment.map_or(0.0, |judgment| judgment.loss)),
                exact: judgment.is_some_and(|judgment| judgment.is_exact),
                reason: review.reason(position),
                why: review.why(position, english),
            }
        });
        let accuracy = Color::BOTH.map(|color| review.accuracy(color));
        let game = ReviewedGame { players: &study.record().players, accuracy, moves: moves.collect() };
        if as_json { print_json(&game) } else { print_review(study, &game) }
    })
}

/// To two decimals, and a whole number without any.
fn rounded(loss: f32) -> serde_json::Number {
    let loss = (f64::from(loss) * 100.0).round() / 100.0;
    match serde_json::Number::from_f64(loss) {
        Some(number) if loss.fract() != 0.0 => number,
        _ => (loss as u32).into(),
    }
}

fn print_review(study: &Study, game: &ReviewedGame<'_>) {
    let mut numbered = 0;
    for (position, ReviewedMove { mv, best, verdict, why, .. }) in game.moves.iter().enumerate() {
        if let (Some(verdict), Some(why)) = (verdict, why) {
            print(format!("{:>3}. {mv}: {verdict}, {best} was better. {why}", numbered + 1));
        }
        numbered += usize::from(study.position(position + 1).numbers(study.moves()[position]));
    }
    for color in Color::BOTH {
        if let Some(percent) = game.accuracy[color.index()] {
            let name = game.players[color.index()].as_ref().map_or(String::new(), |name| format!("{name} "));
            print(format!("Accuracy of {name}({}): {percent}%", side_name(study.position(0).variant(), color)));
        }
    }
}
