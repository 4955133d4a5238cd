//! The code and the messages must match, in both directions.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use fluent_bundle::FluentResource;
use visavis_app::{Animation, Language, StreamLayout, Theme};
use visavis_rules::{Color, Face, FoulKind, Fouls, Kind, Opening, Row};
use visavis_table::Takebacks;

use super::{LANGUAGES, first_spoken};

const ENGLISH: &str = LANGUAGES[0].1;

fn sources(folder: &Path) -> String {
    let read = |path: &Path| if path.is_dir() { sources(path) } else { fs::read_to_string(path).unwrap() };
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
    ids.extend(each("foul-*", words(&[FoulKind::DoubleThree, FoulKind::DoubleFour, FoulKind::Overline])));
    ids.extend([each("takebacks-*", words(&Takebacks::ALL)), each("take-*", words(&Color::BOTH))].concat());
    ids.extend(each("home-*-detail", words(&["host", "join", "seek", "computer", "local", "history"])));
    ids.extend([each("language-*", words(Language::ALL)), each("theme-*", words(Theme::ALL))].concat());
    ids.extend([each("animation-*", words(Animation::ALL)), each("layout-*", words(StreamLayout::ALL))].concat());
    ids
}

/// Each message's id, with the arguments that it uses.
fn arguments(messages: &str) -> BTreeMap<&str, BTreeSet<&str>> {
    let (mut found, mut id) = (BTreeMap::<&str, BTreeSet<&str>>::new(), "");
    for line in messages.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
        if line.starts_with(char::is_lowercase) {
            id = line.split(' ').next().unwrap();
            assert!(!found.contains_key(id), "{id} is there twice");
        }
        found.entry(id).or_default().extend(line.split('$').skip(1).filter_map(|rest| rest.split(' ').next()));
    }
    found
}

#[test]
fn no_language_lacks_a_message_or_an_argument() {
    let english = arguments(ENGLISH);
    for (tag, messages) in LANGUAGES {
        assert!(FluentResource::try_new(messages.to_owned()).is_ok(), "{tag}");
        let translated = arguments(messages);
        let differs = |id: &&&str| english.get(**id) != translated.get(**id);
        assert_eq!(english.keys().chain(translated.keys()).filter(differs).collect::<Vec<_>>(), [&""; 0], "{tag}");
    }
}

#[test]
fn the_system_s_first_known_language_is_taken() {
    for (wanted, tag) in [
        ("fr-FR de-AT en", "de"),
        ("zh_CN.UTF-8", "zh-CN"),
        ("zh-TW", "zh-CN"),
        ("zh-Hant-HK", "zh-CN"),
        ("C de", "en"),
        ("pt-BR", "en"),
        ("", "en"),
    ] {
        assert_eq!(LANGUAGES[first_spoken(wanted.split(' ').map(str::to_owned))].0, tag);
    }
}

#[test]
fn every_message_in_the_code_exists_and_every_message_is_used() {
    let defined: BTreeSet<&str> = ENGLISH
        .lines()
        .filter(|line| line.starts_with(char::is_lowercase))
        .filter_map(|line| Some(line.split_once(" =")?.0))
        .collect();
    let code: String = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).split_whitespace().collect();
    let composed = composed();

    let literal =
        ["t!(ui,\"", "t!(self,\"", "t!(words,\"", "Button::new(\"", "Button::symbol(\"", "field(ui,\"", "switch(ui,\""]
            .into_iter()
            .flat_map(|call| {
                let calls = code
                    .match_indices(call)
                    .filter(|(at, _)| !code[..*at].ends_with("forma") && !code[..*at].ends_with("asser"));
                calls.filter_map(|(at, call)| code[at + call.len()..].split('"').next())
            });
    let missing: Vec<&str> =
        literal.chain(composed.iter().map(String::as_str)).filter(|id| !defined.contains(id)).collect();
    assert_eq!(missing, [""; 0], "not in en.ftl");

    let is_used = |id: &str| code.contains(&format!("\"{id}\"")) || composed.iter().any(|composed| composed == id);
    assert_eq!(defined.into_iter().filter(|id| !is_used(id)).collect::<Vec<_>>(), [""; 0], "never used");
}
