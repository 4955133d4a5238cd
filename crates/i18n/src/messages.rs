//! Where the messages come from. The programs have all languages built in, and the page fetches the one that it needs.

use std::sync::OnceLock;

use fluent_bundle::{FluentResource, concurrent::FluentBundle};

use crate::{LANGUAGES, Words, identify};

type Bundle = FluentBundle<FluentResource>;

/// The page fetches the files in the folders only for the analysis board and for learning.
#[cfg(not(target_arch = "wasm32"))]
macro_rules! built_in {
    ($file:literal) => {
        concat!(
            include_str!(concat!("../../../assets/locales/", $file)),
            include_str!(concat!("../../../assets/locales/study/", $file)),
            include_str!(concat!("../../../assets/locales/lessons/", $file)),
            include_str!(concat!("../../../assets/locales/puzzles/", $file)),
        )
    };
}

/// In the order of [`LANGUAGES`].
#[cfg(not(target_arch = "wasm32"))]
pub(crate) const BUILT_IN: [&str; 3] = [built_in!("en.ftl"), built_in!("de.ftl"), built_in!("zh-CN.ftl")];

static BUNDLES: [OnceLock<Bundle>; 3] = [const { OnceLock::new() }; 3];

impl Words {
    /// Takes this language's `.ftl` file, unless it has its messages already.
    pub fn learn(self, messages: &str) {
        BUNDLES[self.language].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(vec![identify(LANGUAGES[self.language])]);
            // egui does not lay out text in two directions, and would draw the isolation marks.
            bundle.set_use_isolating(false);
            let resource = FluentResource::try_new(messages.to_owned()).unwrap_or_else(|(readable, _)| readable);
            bundle.add_resource_overriding(resource);
            bundle
        });
    }

    pub fn is_learned(self) -> bool {
        self.bundle().is_some()
    }

    /// Another language stands in until this one's messages have come.
    #[must_use]
    pub fn or_learned(self) -> Self {
        let others = (0..LANGUAGES.len()).map(|language| Self { language, ..self });
        [self].into_iter().chain(others).find(|words| words.is_learned()).unwrap_or(self)
    }

    pub(crate) fn bundle(self) -> Option<&'static Bundle> {
        #[cfg(not(target_arch = "wasm32"))]
        self.learn(BUILT_IN[self.language]);
        BUNDLES[self.language].get()
    }
}
