//! What streamer mode blanks out of a text: the secrets in use, links, and whatever looks like an address or a code.

mod letters;
mod links;
mod lookalikes;
mod own;
#[cfg(test)]
mod tests;

use std::ops::Range;

use letters::Letters;
pub use own::Secrets;

impl Secrets {
    /// What to hide, counted in characters. The ranges may overlap.
    pub fn find_in(&self, text: &str) -> Vec<Range<usize>> {
        let letters = Letters::of(text);
        let mut found = self.own_in(&letters);
        found.extend(links::find(&letters));
        found.extend(lookalikes::find(&letters));
        found.into_iter().map(|range| letters.in_original(range)).collect()
    }

    /// The text with a dot for each character of a secret.
    pub(crate) fn redact(&self, text: &str) -> String {
        let mut letters: Vec<char> = text.chars().collect();
        for range in self.find_in(text) {
            letters[range].fill('•');
        }
        letters.into_iter().collect()
    }
}
