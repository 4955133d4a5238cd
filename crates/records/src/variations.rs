//! SGF's variations and comments.

use visavis_rules::{Game, Move};

use crate::{
    ExportObstacle, ReadingNote, Record,
    replay::Replay,
    score_sheet::Ply,
    sgf,
    text::{COMMENT_CHARACTERS, MAX_ESCAPED, comment, escape, unescape},
    tree::Token,
};

/// A position in the tree, and its number in the record.
#[derive(Clone)]
struct Place {
    replay: Replay,
    number: usize,
}

/// Adds them to a record that has its main line. A variation ends at a move that cannot be played.
pub(crate) fn read(tree: &[Token<'_>], start: Replay, record: &mut Record) {
    if !tree.iter().any(|token| matches!(token, Token::Open | Token::Value("C", _))) {
        return;
    }
    let mut place = Some(Place { replay: start, number: 0 });
    let mut forks = Vec::new();
    let mut on_main_line = true;
    // It may stand before its node's move.
    let mut remark = String::new();
    for token in tree.iter().chain([&Token::Node]) {
        if !matches!(token, Token::Value(..)) {
            keep_comment(std::mem::take(&mut remark), place.as_ref(), record);
        }
        match *token {
            Token::Node => {}
            Token::Open => forks.push(place.clone()),
            Token::Close => {
                place = forks.pop().flatten();
                on_main_line = false;
            }
            Token::Value("C", _) if remark.len() > MAX_ESCAPED => {}
            Token::Value("C", text) => remark += &(unescape(text) + "\n"),
            // The start has been read already.
            Token::Value("AB" | "AW" | "AE", _) if on_main_line => {}
            Token::Value(name, value) => {
                place = place.and_then(|at| advance(at, name, value, on_main_line, record));
                // The main line's own illegal move is told of apart.
                if place.is_none() && !on_main_line {
                    note_loss(record);
                }
            }
        }
    }
}

fn advance(mut place: Place, name: &str, value: &str, on_main_line: bool, record: &mut Record) -> Option<Place> {
    let made = place.replay.moves().len();
    sgf::play(&mut place.replay, record.start.variant(), name, value).ok()?;
    if !place.replay.is_legal() {
        return None;
    }
    for &mv in &place.replay.moves()[made..] {
        if on_main_line {
            place.number += 1;
        } else {
            record.side_moves.push((place.number, mv));
            place.number = record.moves.len() + record.side_moves.len();
        }
    }
    Some(place)
}

fn keep_comment(text: String, place: Option<&Place>, record: &mut Record) {
    if comment(&text).is_empty() {
        return;
    }
    let Some(place) = place else { return note_loss(record) };
    let kept = record.comments.entry(place.number).or_default();
    let whole = format!("{kept}\n{text}");
    *kept = comment(&whole);
    if whole.trim().chars().count() > COMMENT_CHARACTERS {
        note_loss(record);
    }
}

fn note_loss(record: &mut Record) {
    if !record.notes.contains(&ReadingNote::SkippedAnnotations) {
        record.notes.push(ReadingNote::SkippedAnnotations);
    }
}

enum Step {
    /// Makes this move in the position, which leads to that of this number.
    Move(Box<Game>, Move, usize),
    Text(&'static str),
}

/// All that follows the properties of the root.
pub(crate) fn write(record: &Record) -> Result<String, ExportObstacle> {
    let last = record.moves.len();
    let mut following = vec![Vec::new(); 1 + last + record.side_moves.len()];
    let all = record.moves.iter().copied().enumerate().chain(record.side_moves.iter().copied());
    for ((from, mv), number) in all.zip(1..).filter(|((from, _), number)| from < number) {
        following[from].push((mv, number));
    }
    let mut writer = Writer { record, text: String::new(), last_name: Some("") };
    writer.finish_position(&record.start, 0);
    writer.text.push('\n');
    let mut steps = Vec::new();
    plan(&mut steps, &record.start, &following[0], last == 0);
    while let Some(step) = steps.pop() {
        match step {
            Step::Text(text) => {
                writer.text += text;
                writer.last_name = None;
            }
            Step::Move(mut game, mv, number) => {
                writer.write_ply(Ply::play(&mut game, mv, number)?);
                writer.finish_position(&game, number);
                plan(&mut steps, &game, &following[number], number == last);
            }
        }
    }
    Ok(writer.text)
}

/// `steps` is taken from its end.
fn plan(steps: &mut Vec<Step>, game: &Game, moves: &[(Move, usize)], ends_game: bool) {
    let is_fork = moves.len() > 1 || (ends_game && !moves.is_empty());
    for &(mv, number) in moves.iter().rev() {
        let step = Step::Move(Box::new(game.clone()), mv, number);
        if is_fork { steps.extend([Step::Text(")"), step, Step::Text("\n(")]) } else { steps.push(step) }
    }
    // The first branch is the main line, so an empty one keeps what was tried afterwards out of the game.
    if is_fork && ends_game {
        steps.push(Step::Text("\n(;)"));
    }
}

struct Writer<'a> {
    record: &'a Record,
    text: String,
    /// The last property of the present node, unless that node is closed.
    last_name: Option<&'static str>,
}

impl Writer<'_> {
    /// A decision shares the node before it, so that other programs show no empty moves.
    fn write_ply(&mut self, ply: Ply) {
        let (name, value) = sgf::spell(self.record.start.variant(), ply);
        self.text += &match (name, self.last_name.replace(name)) {
            // A node may have each property only once.
            ("VM", Some("VM")) => format!("[{value}]"),
            ("VM", Some(_)) => format!("VM[{value}]"),
            _ => format!(";{name}[{value}]"),
        };
    }

    fn finish_position(&mut self, game: &Game, number: usize) {
        if let Some(text) = self.record.comments.get(&number) {
            self.text += &format!("C[{}]", escape(&comment(text), ']'));
            self.last_name = None;
        }
        if let Some(color) = game.forced_pass() {
            self.write_ply(Ply::Pass(color));
        }
    }
}
