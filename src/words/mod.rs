//! The window's words, which come from Fluent.

use std::sync::LazyLock;

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use visavis_app::Language;

use crate::preferences;

/// The message with this id, with `name = value` for each of its arguments.
macro_rules! t {
    ($id:literal) => {
        $crate::words::text($id, None)
    };
    ($id:literal, $($name:ident = $value:expr),+) => {{
        let mut args = fluent_bundle::FluentArgs::new();
        $(args.set(stringify!($name), $value);)+
        $crate::words::text($id, Some(&args))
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
pub use studies::*;

/// Each language's tag and messages. English comes first, and stands in for any other language.
const LANGUAGES: [(&str, &str); 3] = [
    ("en", include_str!("../../assets/locales/en.ftl")),
    ("de", include_str!("../../assets/locales/de.ftl")),
    ("zh-CN", include_str!("../../assets/locales/zh-CN.ftl")),
];

static BUNDLES: [LazyLock<FluentBundle<FluentResource>>; 3] =
    [LazyLock::new(|| bundle(0)), LazyLock::new(|| bundle(1)), LazyLock::new(|| bundle(2))];

static SYSTEM: LazyLock<usize> = LazyLock::new(|| first_spoken(sys_locale::get_locales()));

fn bundle(language: usize) -> FluentBundle<FluentResource> {
    let (tag, messages) = LANGUAGES[language];
    let mut bundle = FluentBundle::new_concurrent(tag.parse::<unic_langid::LanguageIdentifier>().into_iter().collect());
    // egui does not lay out text in two directions, and would draw the isolation marks.
    bundle.set_use_isolating(false);
    bundle
        .add_resource_overriding(FluentResource::try_new(messages.to_owned()).unwrap_or_else(|(readable, _)| readable));
    bundle
}

/// The first of the system's languages that there are messages for, whatever its region.
fn first_spoken(mut wanted: impl Iterator<Item = String>) -> usize {
    let language = |tag: &str| tag.split(['-', '_', '.']).next().unwrap_or_default().to_lowercase();
    wanted
        .find_map(|wanted| LANGUAGES.iter().position(|(tag, _)| language(tag) == language(&wanted) || wanted == "C"))
        .unwrap_or(0)
}

/// A missing message or argument is a bug: it stops a debug build, and shows as its id in a release.
pub fn text(id: &str, args: Option<&FluentArgs<'_>>) -> String {
    let bundle = &BUNDLES[match preferences::get().language {
        Language::System => *SYSTEM,
        Language::English => 0,
        Language::German => 1,
        Language::Chinese => 2,
    }];
    let mut errors = Vec::new();
    let pattern = bundle.get_message(id).and_then(|message| message.value());
    let text = pattern.map(|pattern| bundle.format_pattern(pattern, args, &mut errors));
    debug_assert!(text.is_some() && errors.is_empty(), "message {id}: {errors:?}");
    // A message may be wrapped in its file; the window wraps it anew.
    text.map_or_else(|| id.to_owned(), |text| text.replace('\n', " "))
}
