//! The code and the messages must match, in both directions.

use std::{collections::BTreeSet, fs, path::Path};

use visavis_cli::{Animation, Language, StreamLayout, Theme};
use visavis_rules::{Color, Face, FoulKind, Fouls, Kind, Opening, Row};
use visavis_table::Takebacks;

/// Without the lessons' messages, which the lessons' own test matches with their steps.
const ENGLISH: &str = concat!(
    include_str!("../../assets/locales/en.ftl"),
    include_str!("../../assets/locales/study/en.ftl"),
    include_str!("../../assets/locales/puzzles/en.ftl"),
);

fn sources(folder: &Path) -> String {
    let read = |path: &Path| {
        if path.is_dir() { sources(path) } else { String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned() }
    };
    fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

/// The ids that the code puts together.
fn composed() -> Vec<String> {
    let each = |pattern: &str, words: Vec<String>| {
        words.iter().map(|word| pattern.replace('*', &word.to_lowercase())).collect::<Vec<_>>()
    };
    fn words<T: ToString>(all: &[T]) -> Vec<String> {
        all.iter().map(T::to_string).collect()
    }
    let mut ids = Vec::new();
    for pattern in ["game-*", "rules-*", "rules-*-1", "rules-*-2", "rules-*-3"] {
        ids.extend(each(pattern, words(Kind::ALL)));
    }
    ids.extend([each("opening-*", words(Opening::ALL)), each("rules-opening-*", words(&Opening::ALL[1..]))].concat());
    ids.extend([each("fouls-*", words(Fouls::ALL)), each("rules-fouls-*", words(Fouls::ALL))].concat());
    ids.extend(
        [each("row-*", words(Row::ALL)), each("call-*", words(&Row::ALL[6..])), each("face-*", words(&Face::ALL))]
            .concat(),
    );
    ids.extend(each("row-hint-*", words(&Row::ALL[6..])));
    ids.extend(each("foul-*", words(&[FoulKind::DoubleThree, FoulKind::DoubleFour, FoulKind::Overline])));
    ids.extend([each("takebacks-*", words(&Takebacks::ALL)), each("take-*", words(&Color::BOTH))].concat());
    ids.extend([each("language-*", words(Language::ALL)), each("theme-*", words(Theme::ALL))].concat());
    ids.extend([each("animation-*", words(Animation::ALL)), each("layout-*", words(StreamLayout::ALL))].concat());
    ids.extend(each("look-*", words(visavis_view::BoardLook::ALL)));
    ids
}

/// `why-gives-corner` is the message of `Flaw::GivesCorner`.
fn reason_variant(id: &str) -> Option<String> {
    let (kind, name) = match id.split_once('-')? {
        ("why", name) => ("Flaw", name),
        ("motive", name) => ("Motive", name),
        _ => return None,
    };
    let name: String = name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    Some(format!("{kind}::{name}"))
}

#[test]
fn every_message_in_the_code_exists_and_every_message_is_used() {
    let defined: BTreeSet<&str> = ENGLISH
        .lines()
        .filter(|line| line.starts_with(char::is_lowercase))
        .filter_map(|line| Some(line.split_once(" =")?.0))
        .collect();
    let folders = ["src", "crates/analysis/src", "crates/browser/src", "crates/i18n/src", "crates/view/src"];
    let code = folders.map(|folder| sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))).concat();
    let code: String = code.split_whitespace().collect();
    let composed = composed();

    let literal = [
        "t!(ui,\"",
        "t!(self,\"",
        "t!(words,\"",
        "Button::new(\"",
        "Button::symbol(\"",
        "field(ui,\"",
        "switch(ui,\"",
        "ui.button(\"",
        "cx.control(\"",
        "cx.text(\"",
        "t!(cx.words,\"",
        "ui.text(\"",
    ]
    .into_iter()
    .flat_map(|call| {
        let calls = code
            .match_indices(call)
            .filter(|(at, _)| !code[..*at].ends_with("forma") && !code[..*at].ends_with("asser"));
        calls.filter_map(|(at, call)| code[at + call.len()..].split('"').next())
    });
    let missing: Vec<&str> = literal
        .chain(composed.iter().map(String::as_str))
        .filter(|id| !defined.contains(id) && !id.starts_with("lesson-"))
        .collect();
    assert_eq!(missing, [""; 0], "not in en.ftl");

    let is_used = |id: &str| {
        code.contains(&format!("\"{id}\""))
            || composed.iter().any(|composed| composed == id)
            || reason_variant(id).is_some_and(|variant| code.contains(&variant))
    };
    assert_eq!(defined.into_iter().filter(|id| !is_used(id)).collect::<Vec<_>>(), [""; 0], "never used");
}
