//! Opening a file or pasted moves, and picking one of its games.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::Receiver,
    },
};

use bevy_egui::egui::{Event, ScrollArea, Sense, Ui};
use egui_phosphor::regular as icon;
use url::Url;
use visavis_analysis::Database;
use visavis_cli::GameFile;
use visavis_records::{Hints, ReadGame};
use visavis_rules::{Kind, Options};
use visavis_session::MatchView;

use super::{PATH_LIMIT, Picked, pick};
use crate::{
    background::{arrived, in_background},
    look::{
        Look,
        widgets::{self, Button, ListRow},
    },
    pace::Waker,
    screens::{Go, analysis::Subject, page::Page},
    words::{Explain, Words},
};

const ROW: f32 = 54.0;
/// The window hears of progress after this many games.
const PROGRESS_STEP: usize = 1_000;

/// How many games the reading thread has got through.
#[derive(Default)]
struct GamesDone {
    read: AtomicUsize,
    listed: AtomicUsize,
}

impl GamesDone {
    fn describe(&self, words: Words) -> String {
        match (self.read.load(Relaxed), self.listed.load(Relaxed)) {
            (..PROGRESS_STEP, _) => t!(words, "open-reading"),
            (read, 0) => t!(words, "open-progress", games = read.to_string()),
            (read, listed) => t!(words, "open-listing", listed = listed.to_string(), total = read.to_string()),
        }
    }
}

#[derive(Clone)]
enum Source {
    File(PathBuf),
    Text(Arc<str>),
}

impl Source {
    /// File managers copy a path as a link, and terminals put it in quotes.
    fn of(text: &str) -> Self {
        let bare = text.trim().trim_matches(['"', '\'']);
        let linked = Url::parse(bare).ok().filter(|url| url.scheme() == "file").and_then(|url| url.to_file_path().ok());
        let path = linked.as_deref().unwrap_or(Path::new(bare));
        let looks_like_path = path.is_absolute() && !bare.contains('\n');
        if looks_like_path || path.exists() { Self::File(path.to_owned()) } else { Self::Text(text.into()) }
    }

    fn read(&self, hints: &Hints, words: Words, done: &GamesDone, waker: &Waker) -> Result<Content, String> {
        let count = |counter: &AtomicUsize, games: usize| {
            counter.store(games, Relaxed);
            if games.is_multiple_of(PROGRESS_STEP) {
                waker();
            }
        };
        let file = match self {
            Self::File(path) => GameFile::open_with_progress(path, hints, |games| count(&done.read, games))
                .map_err(|error| error.explain(words))?,
            Self::Text(text) => {
                GameFile::Records(visavis_records::read_text(text, hints).map_err(|error| error.explain(words))?)
            }
        };
        Ok(match file {
            GameFile::Match(view) => Content::Match(view.into()),
            GameFile::Records(entries) => {
                let mut database = Database::default();
                let list = |(entry, number): (ReadGame, usize)| {
                    count(&done.listed, number);
                    let listed = Listed::new(&entry, number, words);
                    if let Ok(record) = entry {
                        database.add(number, record);
                    }
                    listed
                };
                let games = entries.into_iter().zip(1..).map(list).collect();
                Content::Games(games, database)
            }
        })
    }
}

enum Content {
    Match(Arc<MatchView>),
    Games(Vec<Listed>, Database),
}

struct Listed {
    is_readable: bool,
    title: String,
    /// For a game that cannot be read, why not.
    details: String,
    /// Both of the above, in lower case.
    searched: String,
}

impl Listed {
    fn new(entry: &ReadGame, number: usize, words: Words) -> Self {
        let (title, details) = match entry {
            Ok(record) => (
                format!("{number}. {}", words.pairing(record)),
                words.record_details(record, record.outcome().as_ref()),
            ),
            Err(error) => (t!(words, "open-bad-game", number = number.to_string()), error.problem.explain(words)),
        };
        Self { is_readable: entry.is_ok(), searched: format!("{title} {details}").to_lowercase(), title, details }
    }
}

pub struct OpenScreen {
    waker: Waker,
    /// Those in which the file is listed.
    words: Words,
    typed: String,
    hints: Hints,
    source: Option<Source>,
    picking: Option<Receiver<Picked>>,
    reading: Option<Receiver<Result<Content, String>>>,
    done: Arc<GamesDone>,
    failure: Option<String>,
    games: Vec<Listed>,
    database: Arc<Database>,
    search: String,
    /// The games that fit the search.
    found: Vec<usize>,
}

impl OpenScreen {
    pub fn new(path: Option<PathBuf>, words: Words, waker: Waker) -> Self {
        let mut screen = Self {
            waker,
            words,
            typed: String::new(),
            hints: Hints::default(),
            source: None,
            picking: None,
            reading: None,
            done: Arc::default(),
            failure: None,
            games: Vec::new(),
            database: Arc::default(),
            search: String::new(),
            found: Vec::new(),
        };
        if let Some(path) = path {
            screen.read(Source::File(path));
        }
        screen
    }

    fn read(&mut self, source: Source) {
        let hints = self.hints;
        let words = self.words;
        self.source = Some(source.clone());
        self.failure = None;
        self.done = Arc::default();
        let done = Arc::clone(&self.done);
        let waker = self.waker.clone();
        self.reading = Some(in_background(&self.waker, move || source.read(&hints, words, &done, &waker)));
    }

    /// A single game opens at once.
    fn take_content(&mut self) -> Option<Go> {
        let content = arrived(&mut self.reading)?;
        self.games.clear();
        self.search.clear();
        self.found.clear();
        match content.map_err(|failure| self.failure = Some(failure)).ok()? {
            Content::Match(view) => return Some(Go::Replay(view)),
            Content::Games(games, database) => (self.games, self.database) = (games, Arc::new(database)),
        }
        self.filter();
        let [only] = &self.games[..] else { return None };
        if !only.is_readable {
            self.failure = Some(only.details.clone());
            self.found.clear();
        }
        self.review(1)
    }

    fn review(&self, number: usize) -> Option<Go> {
        Subject::in_database(&self.database, number).map(|subject| Go::Review(Box::new(subject)))
    }

    fn filter(&mut self) {
        let search = self.search.to_lowercase();
        let fits = |game: &Listed| search.split_whitespace().all(|word| game.searched.contains(word));
        self.found = (0..self.games.len()).filter(|index| fits(&self.games[*index])).collect();
    }

    pub(in crate::screens) fn show(&mut self, ui: &mut Ui, page: Page<'_>) -> Option<Go> {
        match arrived(&mut self.picking) {
            Some(Picked::Path(path)) => self.read(Source::File(path)),
            Some(Picked::NoDialog) => self.failure = Some(t!(ui, "no-file-dialog")),
            Some(Picked::Cancelled) | None => {}
        }
        self.words = ui.words();
        let opened = self.take_content();
        let go = Page { banner: self.failure.clone().as_deref().or(page.banner) }.show(
            ui,
            t!(ui, "open-title"),
            (780.0, 660.0),
            |ui| {
                self.show_sources(ui);
                if self.reading.is_some() {
                    widgets::body(ui, self.done.describe(self.words));
                    return None;
                }
                self.show_games(ui)
            },
        );
        opened.or(go)
    }

    fn show_sources(&mut self, ui: &mut Ui) {
        // Taken before a field sees it, which would join the lines.
        if !ui.memory(|memory| memory.has_focus("open-search".into())) {
            let paste =
                ui.input_mut(|input| input.events.extract_if(.., |event| matches!(event, Event::Paste(_))).last());
            if let Some(Event::Paste(text)) = paste {
                self.read(Source::of(&text));
            }
        }
        widgets::body(ui, t!(ui, "open-explanation"));
        ui.horizontal(|ui| {
            if Button::new("open-choose").icon(icon::FOLDER_OPEN).primary().enabled(self.picking.is_none()).show(ui) {
                self.picking = Some(pick(&self.waker, || rfd::FileDialog::new().pick_file()));
            }
            let width = ui.available_width() - 120.0;
            let submitted = widgets::link_field(ui, "open-field", &mut self.typed, PATH_LIMIT, width).submitted;
            if (Button::new("open-go").width(ui.available_width()).show(ui) || submitted)
                && !self.typed.trim().is_empty()
            {
                self.read(Source::of(&self.typed));
            }
        });
        let before = self.hints;
        let mut games = vec![(Button::new("open-any-game"), Hints::default())];
        for &kind in Kind::ALL.iter().filter(|kind| !kind.facts().has_chance) {
            games.push((Button::new(&format!("game-{kind}")), Hints { game: Some(kind), ..Hints::default() }));
            if kind == Kind::Gomoku {
                // A bare move list does not tell its board.
                let large = Hints { game: Some(kind), options: Options { size: Some(20), ..Options::default() } };
                games.push((Button::labeled("game-large", t!(ui, "board-size", size = 20)), large));
            }
        }
        widgets::choices(ui, &t!(ui, "open-game"), &mut self.hints, games);
        if let Some(source) = self.source.clone()
            && self.hints != before
        {
            self.read(source);
        }
    }

    fn show_games(&mut self, ui: &mut Ui) -> Option<Go> {
        if self.games.len() > 1 {
            ui.horizontal(|ui| {
                if widgets::field(ui, "open-search", &mut self.search, 200, 360.0).response.changed() {
                    self.filter();
                }
                widgets::hint(
                    ui,
                    t!(ui, "open-found", found = self.found.len().to_string(), total = self.games.len().to_string()),
                );
            });
        }
        let show_row = |ui: &mut Ui, index: usize| {
            let row = ListRow::new(ui, ROW, index, false);
            let game = &self.games[index];
            if !game.is_readable {
                ui.interact(row.rect, ui.id().with(index), Sense::hover()).on_hover_text(&game.details);
                return row.ink(ui.colors().warning).finish(ui, &game.title, &game.details, |_| None);
            }
            let button = Button::new("review").probed_as(&format!("review-{}", index + 1));
            row.finish(ui, &game.title, &game.details, |ui| button.show(ui).then(|| self.review(index + 1)).flatten())
        };
        let list = ScrollArea::vertical().auto_shrink([false, true]);
        list.show_rows(ui, ROW, self.found.len(), |ui, rows| {
            self.found[rows].iter().filter_map(|index| show_row(ui, *index)).last()
        })
        .inner
    }
}

#[test]
fn a_file_managers_link_is_a_path() {
    let path = std::env::temp_dir().join("Zoë and me.sgf");
    let link = Url::from_file_path(&path).unwrap();
    assert!(link.as_str().ends_with("Zo%C3%AB%20and%20me.sgf"));
    assert!(matches!(Source::of(link.as_str()), Source::File(read) if read == path));
}
