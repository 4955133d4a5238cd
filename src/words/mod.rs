//! Every word in the window comes from Fluent.

use std::sync::LazyLock;

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};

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
mod problems;
#[cfg(test)]
mod tests;

pub use matches::*;
pub use problems::Explain;

const ENGLISH: &str = include_str!("../../assets/locales/en.ftl");

static BUNDLE: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let mut bundle =
        FluentBundle::new_concurrent("en".parse::<unic_langid::LanguageIdentifier>().into_iter().collect());
    // egui does not lay out text in two directions, and would draw the isolation marks.
    bundle.set_use_isolating(false);
    bundle
        .add_resource_overriding(FluentResource::try_new(ENGLISH.to_owned()).unwrap_or_else(|(readable, _)| readable));
    bundle
});

/// A missing message or argument is a bug: it stops a debug build, and shows as its id in a release.
pub fn text(id: &str, args: Option<&FluentArgs<'_>>) -> String {
    let mut errors = Vec::new();
    let pattern = BUNDLE.get_message(id).and_then(|message| message.value());
    let text = pattern.map(|pattern| BUNDLE.format_pattern(pattern, args, &mut errors));
    debug_assert!(text.is_some() && errors.is_empty(), "message {id}: {errors:?}");
    // A message may be wrapped in its file; the window wraps it anew.
    text.map_or_else(|| id.to_owned(), |text| text.replace('\n', " "))
}
