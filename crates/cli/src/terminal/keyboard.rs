//! Standard input, read on a thread of its own.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, Sender},
    thread,
};

use visavis_console::read_lines;

use super::News;

/// Reads one line for each request, so that piped lines each see the effect of the one before. A
/// request says whether the line is a password, which a terminal then does not show.
pub(super) fn read_on_request(news: Sender<News>) -> Sender<bool> {
    let (request, requests) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = read_lines(io::stdin().lock());
        for is_secret in requests {
            if is_secret
                && io::stdin().is_terminal()
                && let Ok(password) = rpassword::read_password()
            {
                let _ = news.send(News::Line(password));
                continue;
            }
            let _ = news.send(match lines.next() {
                Some(line) if line.is_cut => News::LineTooLong,
                Some(line) => News::Line(line.text),
                None => News::EndOfInput,
            });
        }
    });
    request
}
