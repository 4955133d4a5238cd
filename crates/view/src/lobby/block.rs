//! What a front end draws.

use visavis_i18n::{Words, t};
use visavis_protocol::{Page, Rating};
use visavis_session::{LobbySituation, Situation};
use visavis_table::{Name, Timestamp};

use crate::lobby::LobbyAction;

/// What blocks are made from.
#[derive(Clone, Copy)]
pub struct LobbyContext<'a> {
    pub words: Words,
    pub situation: &'a Situation,
    pub lobby: &'a LobbySituation,
    pub now: Timestamp,
    /// Gives the player's local time, as in `2027-01-31 19:30`.
    pub local_time: fn(Timestamp) -> String,
    /// Whether the player wants to see nobody else's lines.
    pub mutes_chat: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Plain,
    Accent,
    Warning,
}

/// Ids name things for tests, and keep a click with its item when a list moves.
#[derive(Clone)]
pub enum Block {
    Heading(String),
    Hint(String),
    /// A winner, in large letters, and a line below.
    Banner(String, String),
    /// Small controls that choose what is shown, after a caption if there is one.
    Chips(Option<String>, Vec<LobbyControl>),
    /// Controls that fill a row.
    Buttons(Vec<LobbyControl>),
    /// An item of a list.
    Row {
        id: String,
        title: String,
        details: String,
        is_marked: bool,
        controls: Vec<LobbyControl>,
    },
    /// Something that stands for a while.
    Card {
        id: String,
        tone: Tone,
        heading: String,
        text: Option<String>,
        controls: Vec<LobbyControl>,
    },
    /// Each row with whether it is the player's. The column at `names` takes the spare room.
    Grid {
        id: &'static str,
        head: Vec<String>,
        names: usize,
        rows: Vec<(bool, Vec<String>)>,
    },
    /// Ratings over time, and the same in words.
    Graph(Vec<u16>, String),
    /// One field, which shows the message `id` while it is empty. The control's action gets its text.
    Form {
        id: &'static str,
        submit: LobbyControl,
    },
    /// The lobby's chat, with its field.
    Chat,
}

pub type LobbyControl = crate::Control<LobbyAction>;

impl LobbyContext<'_> {
    pub(super) fn text(self, id: &str) -> String {
        self.words.get(id)
    }

    /// Labeled by the message of its id.
    pub(super) fn control(self, id: &str, action: impl Into<LobbyAction>) -> LobbyControl {
        LobbyControl::new(id, self.text(id), action)
    }

    pub(super) fn may_moderate(self) -> bool {
        self.lobby.club.may_moderate
    }

    pub(super) fn is_me(self, name: &Name) -> bool {
        self.lobby.me.name == *name
    }

    /// With the day, unless that is today.
    pub(super) fn time(self, at: Timestamp) -> String {
        let (then, now) = ((self.local_time)(at), (self.local_time)(self.now));
        match then.split_once(' ') {
            Some((day, time)) if now.starts_with(day) => time.to_owned(),
            _ => then,
        }
    }

    /// The address of one of the relay's linkable pages, if it has them.
    pub(super) fn link(self, id: &str, path: String) -> Option<LobbyControl> {
        let site = self.lobby.club.pages.as_ref()?;
        Some(
            LobbyControl::new(
                id,
                self.text("link-page"),
                LobbyAction::Link(format!("{}/{path}", site.trim_end_matches('/'))),
            )
            .quiet(),
        )
    }

    /// None if there is only one page.
    pub(super) fn pager<T>(self, list: &str, page: &Page<T>, turn: impl Fn(u16) -> LobbyAction) -> Option<Block> {
        let (first, last) = (page.offset() + 1, page.offset() + page.items.len() as u32);
        let step = |id: &str, to: u16| {
            LobbyControl::new(format!("{list}-{id}"), self.text(id), turn(to)).quiet().enabled(to != page.number)
        };
        let steps = vec![
            step("page-previous", page.number.saturating_sub(1)),
            step("page-next", page.last().min(page.number.saturating_add(1))),
        ];
        (page.last() > 0).then(|| {
            Block::Chips(Some(t!(self.words, "page-range", first = first, last = last, total = page.total)), steps)
        })
    }
}

/// Where the points of a [`Block::Graph`] lie, from 0 at the top left to 1.
pub fn curve(points: &[u16]) -> impl Iterator<Item = [f32; 2]> {
    let (low, high) = points.iter().fold((u16::MAX, 0), |(low, high), point| (low.min(*point), high.max(*point)));
    let span = f32::from(high.saturating_sub(low).max(1));
    points
        .iter()
        .enumerate()
        .map(move |(index, point)| [index as f32 / (points.len().max(2) - 1) as f32, f32::from(high - point) / span])
}

/// One that has never changed says nothing.
pub(super) fn is_untouched(rating: Rating) -> bool {
    rating == Rating { points: 1500, provisional: true }
}

pub(super) fn with_rating(name: &Name, rating: Option<Rating>) -> String {
    rating.map_or(name.to_string(), |rating| format!("{name} ({rating})"))
}
