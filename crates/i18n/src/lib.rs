//! What the window and the page say, from the Fluent messages in assets/locales.
//!
//! ```
//! use visavis_i18n::{Words, t};
//!
//! let words = Words::for_languages(["fr-FR", "de-AT"]);
//! assert_eq!(words.language(), "de");
//! assert_eq!(t!(words, "board-size", size = 15), "15 × 15");
//! ```

#![warn(unreachable_pub)]

pub use fluent_bundle::FluentArgs;
use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use unic_langid::LanguageIdentifier;

/// The message with this id, with `name = value` for each of its arguments.
#[macro_export]
macro_rules! t {
    ($words:expr, $id:literal) => {
        $words.message($id, None)
    };
    ($words:expr, $id:literal, $($name:ident = $value:expr),+) => {{
        let mut args = $crate::FluentArgs::new();
        $(args.set(stringify!($name), $value);)+
        $words.message($id, Some(&args))
    }};
}

mod matches;
mod messages;
mod notices;
mod problems;
mod queue;

pub use matches::{clock_text, duration, half_points, sitter};
pub use notices::{AbsenceText, Remark, ask_kind};
pub use problems::Explain;

/// Each language's tag. English comes first, and stands in for any other language.
const LANGUAGES: [&str; 3] = ["en", "de", "zh-CN"];

/// How to put things for this player.
#[derive(Clone, Copy)]
pub struct Words {
    /// Its place in [`LANGUAGES`].
    language: usize,
    hides_addresses: bool,
}

impl Words {
    /// In the first of these languages that there are messages for, whatever its region or script.
    pub fn for_languages(wanted: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let wanted: Vec<_> = wanted.into_iter().map(|tag| identify(tag.as_ref())).collect();
        let spoken = LANGUAGES.map(identify);
        let best = negotiate_languages(&wanted, &spoken, Some(&spoken[0]), NegotiationStrategy::Lookup);
        Self {
            language: spoken.iter().position(|language| best.contains(&language)).unwrap_or(0),
            hides_addresses: false,
        }
    }

    /// For streamer mode.
    #[must_use]
    pub fn hiding_addresses(self, hides_addresses: bool) -> Self {
        Self { hides_addresses, ..self }
    }

    /// The tags of all the languages.
    pub fn languages() -> [&'static str; 3] {
        LANGUAGES
    }

    /// This one's tag.
    pub fn language(self) -> &'static str {
        LANGUAGES[self.language]
    }

    /// A message without arguments, whose id is put together.
    pub fn get(self, id: &str) -> String {
        self.message(id, None)
    }

    /// A missing message or argument is a bug: it stops a debug build, and shows as its id in a release.
    pub fn message(self, id: &str, args: Option<&FluentArgs<'_>>) -> String {
        let Some(bundle) = self.bundle() else { return id.to_owned() };
        let mut errors = Vec::new();
        let pattern = bundle.get_message(id).and_then(|message| message.value());
        let text = pattern.map(|pattern| bundle.format_pattern(pattern, args, &mut errors));
        debug_assert!(text.is_some() && errors.is_empty(), "message {id}: {errors:?}");
        // A message may be wrapped in its file; it is wrapped anew.
        text.map_or_else(|| id.to_owned(), |text| text.replace('\n', " "))
    }
}

/// Takes a language tag, or the name of a POSIX locale such as `zh_CN.UTF-8`. `C` and the like count as English.
fn identify(tag: &str) -> LanguageIdentifier {
    let tag = tag.split('.').next().unwrap_or(tag);
    tag.parse().or_else(|_| LANGUAGES[0].parse()).unwrap_or_default()
}

#[cfg(test)]
mod tests;
