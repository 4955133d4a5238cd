//! The window's words, which come from Fluent.

use std::sync::LazyLock;

use bevy_egui::egui::Context;
use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use unic_langid::LanguageIdentifier;
use visavis_app::{Language, Preferences};

use crate::look::Look;

/// The message with this id, in the language of a `Ui` or of [`Words`], with `name = value` for each of its arguments.
macro_rules! t {
    ($source:expr, $id:literal) => {{
        use $crate::words::Translate;
        $source.message($id, None)
    }};
    ($source:expr, $id:literal, $($name:ident = $value:expr),+) => {{
        use $crate::words::Translate;
        let mut args = fluent_bundle::FluentArgs::new();
        $(args.set(stringify!($name), $value);)+
        $source.message($id, Some(&args))
    }};
}

mod matches;
// An error that is new to the window falls back on its English text, and this lint names each one that would.
#[warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
mod file_problems;
#[warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
mod problems;
mod studies;
#[cfg(test)]
mod tests;

pub use matches::*;
pub use problems::Explain;

/// Each language's tag and messages. English comes first, and stands in for any other language.
const LANGUAGES: [(&str, &str); 3] = [
    ("en", include_str!("../../assets/locales/en.ftl")),
    ("de", include_str!("../../assets/locales/de.ftl")),
    ("zh-CN", include_str!("../../assets/locales/zh-CN.ftl")),
];

static BUNDLES: [LazyLock<FluentBundle<FluentResource>>; 3] =
    [LazyLock::new(|| bundle(0)), LazyLock::new(|| bundle(1)), LazyLock::new(|| bundle(2))];

static SYSTEM: LazyLock<usize> = LazyLock::new(|| first_spoken(sys_locale::get_locales()));

/// How to put things for this player.
#[derive(Clone, Copy)]
pub struct Words {
    /// Its place in [`LANGUAGES`].
    language: usize,
    hides_addresses: bool,
}

impl Words {
    pub fn new(preferences: &Preferences) -> Self {
        let language = match preferences.language {
            Language::System => *SYSTEM,
            Language::English => 0,
            Language::German => 1,
            Language::Chinese => 2,
        };
        Self { language, hides_addresses: preferences.streamer_mode }
    }

    /// A message without arguments, whose id is put together.
    pub fn get(self, id: &str) -> String {
        self.message(id, None)
    }
}

/// Whatever knows the player's language.
pub trait Translate {
    fn message(&self, id: &str, args: Option<&FluentArgs<'_>>) -> String;
}

impl Translate for Words {
    /// A missing message or argument is a bug: it stops a debug build, and shows as its id in a release.
    fn message(&self, id: &str, args: Option<&FluentArgs<'_>>) -> String {
        let bundle = &BUNDLES[self.language];
        let mut errors = Vec::new();
        let pattern = bundle.get_message(id).and_then(|message| message.value());
        let text = pattern.map(|pattern| bundle.format_pattern(pattern, args, &mut errors));
        debug_assert!(text.is_some() && errors.is_empty(), "message {id}: {errors:?}");
        // A message may be wrapped in its file; the window wraps it anew.
        text.map_or_else(|| id.to_owned(), |text| text.replace('\n', " "))
    }
}

impl Translate for Context {
    fn message(&self, id: &str, args: Option<&FluentArgs<'_>>) -> String {
        self.words().message(id, args)
    }
}

fn bundle(language: usize) -> FluentBundle<FluentResource> {
    let (tag, messages) = LANGUAGES[language];
    let mut bundle = FluentBundle::new_concurrent(vec![identify(tag)]);
    // egui does not lay out text in two directions, and would draw the isolation marks.
    bundle.set_use_isolating(false);
    bundle
        .add_resource_overriding(FluentResource::try_new(messages.to_owned()).unwrap_or_else(|(readable, _)| readable));
    bundle
}

/// Takes a language tag, or the name of a POSIX locale such as `zh_CN.UTF-8`. `C` and the like count as English.
fn identify(tag: &str) -> LanguageIdentifier {
    let tag = tag.split('.').next().unwrap_or(tag);
    tag.parse().or_else(|_| LANGUAGES[0].0.parse()).unwrap_or_default()
}

/// The first of the system's languages that there are messages for, whatever its region or script.
fn first_spoken(wanted: impl Iterator<Item = String>) -> usize {
    let wanted: Vec<_> = wanted.map(|tag| identify(&tag)).collect();
    let spoken = LANGUAGES.map(|(tag, _)| identify(tag));
    let best = negotiate_languages(&wanted, &spoken, Some(&spoken[0]), NegotiationStrategy::Lookup);
    spoken.iter().position(|language| best.contains(&language)).unwrap_or(0)
}
