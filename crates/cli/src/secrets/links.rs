//! Anybody's links, with or without a scheme.

use std::ops::Range;

use linkify::{LinkFinder, LinkKind};

use super::letters::{FOREIGN, Letters};

pub(super) fn find(letters: &Letters) -> Vec<Range<usize>> {
    let mut finder = LinkFinder::new();
    finder.kinds(&[LinkKind::Url]);
    let text = letters.text.replace(char::from(FOREIGN), "x");
    // The hint in an empty field names the scheme, and nothing else.
    let links = finder.links(&text).filter(|link| !link.as_str().trim_end_matches('.').ends_with("://join/"));
    let mut found: Vec<_> = links.map(|link| link.start()..link.end()).collect();

    let (hosts, places) = host_names(letters);
    for host in finder.url_must_have_scheme(false).links(&hosts) {
        let (start, end_of_host) = (places[host.start()], places[host.end() - 1] + 1);
        let mut end = letters.end_of_port(end_of_host);
        if text[end..].starts_with('/') {
            end = letters.end_of_run(end, |byte| !b" \"<>".contains(&byte));
        }
        if end > end_of_host || is_on_the_web(&letters.text[start..end_of_host]) {
            found.push(start..end);
        }
    }
    found
}

/// The text with nothing but what a host's name may hold, so that no sign before or after one hides it from the finder.
/// With it comes each character's place in `letters`.
fn host_names(letters: &Letters) -> (String, Vec<usize>) {
    let (mut hosts, mut places, mut previous_end) = (String::new(), Vec::new(), 0);
    for word in letters.runs(|byte| byte.is_ascii_alphanumeric() || byte == FOREIGN) {
        let gap = &letters.text[previous_end..word.start];
        // Unlike the end of a sentence, the dots in `a . b` and `a[.]b` have something before them.
        let is_padded_dot = gap.starts_with([' ', '(', '[']) && gap.trim_matches([' ', '(', ')', '[', ']']) == ".";
        hosts.push(match gap {
            _ if hosts.is_empty() => ' ',
            "-" => '-',
            _ if gap == "." || is_padded_dot => '.',
            _ => ' ',
        });
        places.push(previous_end);
        hosts.push_str(&letters.text[word.clone()].replace(char::from(FOREIGN), "x"));
        previous_end = word.end;
        places.extend(word);
    }
    (hosts, places)
}

/// Tells `discord.gg` from `well.done` and `game.sgf`.
fn is_on_the_web(host: &str) -> bool {
    let host = host.to_ascii_lowercase();
    let is_top_level = |label: &str| {
        let word = label.split(|letter: char| !letter.is_ascii_alphabetic()).find(|word| !word.is_empty());
        word.and_then(|word| psl::suffix(word.as_bytes())).is_some_and(|suffix| suffix.is_known())
    };
    host.starts_with("www.") || host.split('.').skip(1).any(is_top_level)
}
