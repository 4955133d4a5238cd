//! My games: every saved match, to find, replay, carry on with or delete.

mod games;
mod records;
mod row;

use std::{
    cmp::Reverse,
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
};

use bevy_egui::egui::{Align, Layout, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use visavis_cli::{DataDir, GameIndex, Preferences};
use visavis_client::{Folder, Plan};
use visavis_rules::Kind;
use visavis_session::{MatchView, RecordName};

use self::{
    games::{Filter, Fortune, Listed},
    records::PersonalRecord,
    row::{ROW, RowAction},
};
use super::{Go, page::Page};
use crate::{
    look::{
        Look, theme,
        widgets::{self, Button},
    },
    pace::Waker,
    probe,
    words::Explain,
};

pub struct History {
    folder: Folder,
    games: Vec<Listed>,
    /// More games, and how many files are left to read.
    loading: Receiver<(Vec<Listed>, usize)>,
    /// None until the index is open.
    unread: Option<usize>,
    filter: Filter,
    /// The games that pass it, and the records in those.
    found: Vec<usize>,
    records: Vec<PersonalRecord>,
    shows_records: bool,
    /// The game that the player is being asked about.
    deleting: Option<RecordName>,
    failure: Option<String>,
}

impl History {
    pub fn load(data: DataDir, preferences: Arc<Preferences>, waker: Waker) -> Self {
        let (sender, loading) = mpsc::channel();
        let folder = data.matches();
        std::thread::spawn(move || {
            let (mut index, mut games) = GameIndex::open(&data);
            loop {
                let listed = games.into_iter().map(|game| Listed::new(game, &preferences)).collect();
                let is_wanted = sender.send((listed, index.unread())).is_ok();
                waker();
                if !is_wanted || index.unread() == 0 {
                    return;
                }
                games = index.read_more();
            }
        });
        Self {
            folder,
            games: Vec::new(),
            loading,
            unread: None,
            filter: Filter::default(),
            found: Vec::new(),
            records: Vec::new(),
            shows_records: false,
            deleting: None,
            failure: None,
        }
    }

    fn refilter(&mut self, ui: &Ui) {
        self.found = self.filter.apply(&self.games);
        let whole = Filter { fortune: None, opponent: None, ..self.filter.clone() }.apply(&self.games);
        self.records = records::count(whole.into_iter().map(|index| &self.games[index]), &ui.preferences());
    }

    pub fn show(&mut self, ui: &mut Ui, page: Page<'_>) -> Option<Go> {
        while let Ok((games, unread)) = self.loading.try_recv() {
            self.games.extend(games);
            self.games.sort_by_key(|game| Reverse(game.rank()));
            self.unread = Some(unread);
            self.refilter(ui);
        }
        let failure = self.failure.clone();
        let go = Page { banner: failure.as_deref().or(page.banner) }.show(
            ui,
            t!(ui, "home-history"),
            (780.0, 760.0),
            |ui| {
                let before = self.filter.clone();
                let go = self.show_head(ui);
                if !self.games.is_empty() {
                    self.show_filters(ui);
                }
                if self.filter != before {
                    self.refilter(ui);
                }
                self.show_state(ui);
                if !self.shows_records {
                    return self.show_games(ui).or(go);
                }
                if let Some(record) = records::show(ui, &self.records) {
                    self.filter.opponent = Some((record.opponent.clone(), record.name.clone()));
                    self.shows_records = false;
                    self.refilter(ui);
                }
                go
            },
        );
        self.ask_about_deleting(ui).or(go)
    }

    fn show_head(&mut self, ui: &mut Ui) -> Option<Go> {
        let row = ui.horizontal(|ui| {
            for (id, shows_records) in [("history-games", false), ("history-opponents", true)] {
                if Button::new(id).selected(self.shows_records == shows_records).show(ui) {
                    self.shows_records = shows_records;
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let open = Button::new("open-title").icon(icon::FOLDER_OPEN).show(ui).then_some(Go::Open(None));
                Button::new("editor-title").icon(icon::PENCIL_SIMPLE).show(ui).then_some(Go::Edit(None)).or(open)
            })
        });
        row.inner.inner
    }

    /// Each button switches its filter on and off.
    fn show_filters(&mut self, ui: &mut Ui) {
        let filter = &mut self.filter;
        ui.horizontal(|ui| {
            widgets::field(ui, "history-search", &mut filter.search, 200, 260.0);
            let fortunes = [
                (Button::new("history-won"), Fortune::Won),
                (Button::new("result-draw").probed_as("history-drawn"), Fortune::Drawn),
                (Button::new("history-lost"), Fortune::Lost),
                (Button::new("history-unfinished"), Fortune::Unfinished),
            ];
            if !self.shows_records {
                for (button, fortune) in fortunes {
                    toggle(ui, button, &mut filter.fortune, fortune);
                }
            }
        });
        ui.horizontal(|ui| {
            for kind in Kind::ALL {
                toggle(ui, Button::new(&format!("game-{kind}")), &mut filter.kind, *kind);
            }
            if let Some((_, name)) = filter.opponent.as_ref()
                && !self.shows_records
            {
                let chip = Button::labeled("history-opponent", name.clone()).icon(icon::X).selected(true);
                if chip.height(30.0).at_most(ui.available_width()).show(ui) {
                    filter.opponent = None;
                }
            }
        });
    }

    fn show_state(&self, ui: &mut Ui) {
        match self.unread {
            None => {}
            Some(0) if self.games.is_empty() => widgets::body(ui, t!(ui, "history-empty")),
            Some(0) => {
                widgets::hint(
                    ui,
                    t!(ui, "open-found", found = self.found.len().to_string(), total = self.games.len().to_string()),
                );
                probe::note(ui, "history-ready", ui.min_rect());
            }
            Some(count) => widgets::hint(ui, t!(ui, "history-reading", count = count)),
        }
    }

    fn show_games(&mut self, ui: &mut Ui) -> Option<Go> {
        let list = ScrollArea::vertical().auto_shrink([false, true]);
        let shown = list.show_rows(ui, ROW, self.found.len(), |ui, rows| {
            self.found[rows].iter().filter_map(|index| Some((row::show(ui, &self.games[*index])?, *index))).last()
        });
        let (wish, index) = shown.inner?;
        let name = self.games[index].game.name.clone();
        self.failure = None;
        match wish {
            RowAction::Continue => return Some(Go::Start(Plan::Resume(Some(name)))),
            RowAction::Delete => self.deleting = Some(name),
            // Every signature is checked now, whatever the index has said.
            RowAction::Replay | RowAction::Review => {
                let listing = self.folder.listing(name);
                match listing
                    .record
                    .map(|record| MatchView::new(&record.table, listing.name.holder(), Some(listing.path)))
                {
                    Ok(view) if matches!(wish, RowAction::Review) => return Some(Go::Review(Box::new((&view).into()))),
                    Ok(view) => return Some(Go::Replay(Arc::new(view))),
                    Err(error) => self.failure = Some(error.explain(ui.words())),
                }
            }
        }
        None
    }

    fn ask_about_deleting(&mut self, ui: &Ui) -> Option<Go> {
        let index = self.games.iter().position(|listed| Some(&listed.game.name) == self.deleting.as_ref())?;
        let listed = &self.games[index];
        let mut answer = None;
        let dismissed = widgets::dialog(ui, "delete", 420.0, |ui| {
            widgets::text(ui, t!(ui, "delete-question"), theme::strong(20.0), ui.colors().text);
            if let Some(summary) = listed.summary() {
                widgets::heading(ui, listed.title(summary, &ui.preferences()));
            }
            widgets::body(ui, t!(ui, "delete-explanation"));
            if listed.can_be_continued() && listed.summary().is_some_and(|summary| summary.opponent.is_some()) {
                widgets::warning(ui, &t!(ui, "delete-unfinished"));
            }
            let delete = Button::new("history-delete").probed_as("delete-confirm").primary();
            answer = widgets::button_row(ui, [(delete, true), (Button::new("cancel"), false)]);
        });
        let is_confirmed = answer.or(dismissed.then_some(false))?;
        let name = self.deleting.take()?;
        if !is_confirmed {
            return None;
        }
        if let Err(error) = self.folder.delete(&name) {
            self.failure = Some(error.explain(ui.words()));
            return None;
        }
        self.games.remove(index);
        self.refilter(ui);
        Some(Go::RefreshHome)
    }
}

fn toggle<T: PartialEq>(ui: &mut Ui, button: Button, chosen: &mut Option<T>, option: T) {
    let is_on = chosen.as_ref() == Some(&option);
    if button.selected(is_on).height(30.0).show(ui) {
        *chosen = (!is_on).then_some(option);
    }
}
