//! What a stream shows, and a read-only page of it for OBS. It is fed on the client's thread and served on its
//! own, so it goes on while the window is minimized.

mod feed;
mod held_chat;
mod logo;
mod routes;

use std::{
    fs, io,
    net::{SocketAddr, TcpListener},
    path::PathBuf,
};

use feed::Feed;
pub use feed::Focus;
pub use held_chat::Airing;
use held_chat::HeldChat;
pub use logo::Logo;
use tokio::sync::{oneshot, watch};
use visavis_client::{Plan, Writing, now, write_atomically};
use visavis_session::{ChatLine, Event, StoreError};
use visavis_table::{Millis, Name};
use visavis_view::broadcast::Broadcast;

use crate::{AppError, DataDir, Preferences, Secrets};

/// The sources: each one's path, and the name of its local file.
const PARTS: [(&str, &str); 5] =
    [("/", "all"), ("/board", "board"), ("/players", "players"), ("/chat", "chat"), ("/line", "line")];

/// What the page shows, whether or not it is being served. Clones share it.
#[derive(Clone, Default)]
pub struct Overlay(watch::Sender<Feed>);

/// The page is served until this is dropped.
pub struct Serving {
    pub address: SocketAddr,
    _stop: oneshot::Sender<()>,
}

impl Serving {
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Writes a file for each source that waits for this server and then goes there, since OBS never loads a page
    /// again that has failed. Gives their folder.
    pub fn write_local_files(&self, data: &DataDir) -> Result<PathBuf, AppError> {
        let folder = data.file("obs");
        let write = |(path, name)| {
            let page = include_str!("../../../../assets/overlay/local.html")
                .replace("ADDRESS", &format!("http://{}{path}", self.address));
            write_atomically(&folder.join(format!("{name}.html")), page.as_bytes(), Writing::Replacement)
        };
        let written = fs::create_dir_all(&folder).and_then(|()| PARTS.into_iter().try_for_each(write));
        written.map_err(|error| StoreError::write(&folder, &error))?;
        Ok(folder)
    }
}

impl Overlay {
    pub fn hear(&self, event: &Event) {
        self.0.send_if_modified(|feed| feed.hear(event, now()));
    }

    /// Keeps the addresses and codes in it secret.
    pub fn hear_plan(&self, plan: &Plan) {
        self.0.send_modify(|feed| feed.secrets.add_plan(plan));
    }

    pub fn secrets(&self) -> Secrets {
        self.0.borrow().secrets.clone()
    }

    /// None for a line that the stream does not show, and will not.
    pub fn airing(&self, line: &ChatLine) -> Option<Airing> {
        self.0.borrow().chat.airing(line, now())
    }

    /// How long until a held line is shown.
    pub fn next_line_in(&self) -> Option<Millis> {
        self.0.borrow().chat.next_line_in(now())
    }

    pub fn strike(&self, line: &ChatLine) {
        self.strike_with(|chat| chat.strike(line));
    }

    /// That author's lines, or else the latest. Tells how many.
    pub(crate) fn strike_lines(&self, author: Option<&Name>) -> usize {
        self.strike_with(|chat| match author {
            Some(name) => chat.strike_named(name),
            None => chat.strike_latest(now()),
        })
    }

    fn strike_with(&self, strike: impl FnOnce(&mut HeldChat) -> usize) -> usize {
        let mut count = 0;
        self.0.send_modify(|feed| count = strike(&mut feed.chat));
        count
    }

    pub fn set_preferences(&self, preferences: &Preferences) {
        let is_new_logo = self.0.borrow().preferences.stream_logo != preferences.stream_logo;
        let logo = is_new_logo.then(|| Logo::read(&preferences.stream_logo));
        self.0.send_modify(|feed| {
            feed.preferences.clone_from(preferences);
            if let Some(logo) = logo {
                (feed.logo, feed.logo_trouble) = (logo.clone().unwrap_or_default(), logo.err());
            }
        });
    }

    pub fn logo(&self) -> Option<Logo> {
        self.0.borrow().logo.clone()
    }

    /// Why the file in the preferences is not shown.
    pub fn logo_trouble(&self) -> Option<String> {
        self.0.borrow().logo_trouble.clone()
    }

    /// Tells whether that is a change.
    pub fn set_focus(&self, focus: Focus) -> bool {
        self.0.send_if_modified(|feed| std::mem::replace(&mut feed.focus, focus) != feed.focus)
    }

    /// Whether the link to a line of viewers is shown as a QR code. Each line starts without.
    pub fn shows_link(&self) -> bool {
        self.0.borrow().shows_link
    }

    pub fn show_link(&self, is_shown: bool) {
        self.0.send_modify(|feed| feed.shows_link = is_shown);
    }

    pub fn broadcast(&self) -> Broadcast {
        self.0.borrow().broadcast(now())
    }

    pub(crate) fn check_address(address: SocketAddr) -> Result<(), AppError> {
        if address.ip().is_loopback() {
            return Ok(());
        }
        Err(AppError::Usage(format!("--overlay takes a loopback address such as 127.0.0.1:5558, not {address}")))
    }

    pub fn serve(&self, address: SocketAddr) -> Result<Serving, AppError> {
        let failed = |error: io::Error| AppError::Overlay { port: address.port(), cause: error.to_string() };
        Self::check_address(address)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
        let listener =
            TcpListener::bind(address).and_then(|it| it.set_nonblocking(true).map(|()| it)).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        let (stop, stopped) = oneshot::channel();
        let routes = routes::routes(self.clone());
        std::thread::spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    served = axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).into_future() => served,
                    _ = stopped => Ok(()),
                }
            })
        });
        Ok(Serving { address, _stop: stop })
    }
}
