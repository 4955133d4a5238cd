//! The languages must match each other.

use std::collections::{BTreeMap, BTreeSet};

use fluent_bundle::FluentResource;

use super::{messages::BUILT_IN, *};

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
    let english = arguments(BUILT_IN[0]);
    for (tag, messages) in LANGUAGES.into_iter().zip(BUILT_IN) {
        assert!(FluentResource::try_new(messages.to_owned()).is_ok(), "{tag}");
        let translated = arguments(messages);
        let differs = |id: &&&str| english.get(**id) != translated.get(**id);
        assert_eq!(english.keys().chain(translated.keys()).filter(differs).collect::<Vec<_>>(), [&""; 0], "{tag}");
    }
}

#[test]
fn the_first_known_language_is_taken() {
    for (wanted, tag) in [
        ("fr-FR de-AT en", "de"),
        ("zh_CN.UTF-8", "zh-CN"),
        ("zh-TW", "zh-CN"),
        ("zh-Hant-HK", "zh-CN"),
        ("C de", "en"),
        ("pt-BR", "en"),
        ("", "en"),
    ] {
        assert_eq!(Words::for_languages(wanted.split(' ')).language(), tag);
    }
}
