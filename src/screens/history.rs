//! My games: every saved match, to replay or to carry on with.

use std::sync::{
    Arc,
    mpsc::{self, Receiver, TryRecvError},
};

use bevy_egui::egui::{Id, ScrollArea, Sense, Ui};
use egui_phosphor::regular as icon;
use visavis_client::{Folder, Holder, Listing, MatchView, Plan, RecordName, StoreError};
use visavis_table::Timestamp;

use super::{Go, page::Page, unfinished::awaits_player};
use crate::{
    look::{
        Look,
        widgets::{self, Button, ListRow},
    },
    pace::Waker,
    words::{self, Explain},
};

const ROW: f32 = 60.0;

type Row = (RecordName, Result<(Arc<MatchView>, Timestamp), StoreError>);

pub struct History {
    rows: Vec<Row>,
    /// The list fills while the files are checked.
    loading: Receiver<Row>,
}

impl History {
    pub fn load(folder: Folder, waker: Waker) -> Self {
        let (sender, loading) = mpsc::channel();
        std::thread::spawn(move || {
            let _ = folder.list().try_for_each(|Listing { name, path, record }| {
                let saved = record
                    .map(|record| (Arc::new(MatchView::new(&record.table, name.holder(), Some(path))), record.created));
                sender.send((name, saved)).inspect(|()| waker()).ok()
            });
            drop(sender);
            waker();
        });
        Self { rows: Vec::new(), loading }
    }

    pub fn show(&mut self, ui: &mut Ui, page: Page<'_>) -> Option<Go> {
        let loaded = loop {
            match self.loading.try_recv() {
                Ok(row) if row.1.as_ref().is_ok_and(|(view, _)| awaits_player(view)) => self.rows.insert(0, row),
                Ok(row) => self.rows.push(row),
                Err(error) => break error == TryRecvError::Disconnected,
            }
        };
        page.show(ui, t!(ui, "home-history"), (760.0, 660.0), |ui| {
            if Button::new("open-title").icon(icon::FOLDER_OPEN).show(ui) {
                return Some(Go::Open(None));
            } else if self.rows.is_empty() && loaded {
                widgets::body(ui, t!(ui, "history-empty"));
            }
            let list = ScrollArea::vertical().auto_shrink([false, true]);
            list.show_rows(ui, ROW, self.rows.len(), |ui, rows| {
                self.rows[rows].iter().filter_map(|row| show_row(ui, row)).last()
            })
            .inner
        })
    }
}

fn show_row(ui: &mut Ui, (name, saved): &Row) -> Option<Go> {
    let row = ListRow::new(ui, ROW, name, saved.as_ref().is_ok_and(|(view, _)| awaits_player(view)));
    let (view, created) = match saved {
        Ok(saved) => saved,
        Err(error) => {
            ui.interact(row.rect, Id::new(("damaged", name)), Sense::hover()).on_hover_text(error.explain(ui.words()));
            return row.ink(ui.colors().warning).finish(
                ui,
                &t!(ui, "history-damaged"),
                &error.explain(ui.words()),
                |_| None,
            );
        }
    };
    let result = match &view.verdict {
        Some(verdict) => ui.words().verdict_line(&ui.preferences().disguise(view), verdict),
        None if awaits_player(view) => t!(ui, "your-move"),
        None if view.is_slow() && view.holder != Holder::Spectator => t!(ui, "games-their-move"),
        None => t!(ui, "history-unfinished"),
    };
    row.finish(
        ui,
        &ui.words().match_summary(view, &ui.preferences()),
        &format!("{} · {result}", words::date(*created)),
        |ui| {
            let replay =
                Button::new("history-replay").icon(icon::FILM_STRIP).show(ui).then(|| Go::Replay(view.clone()));
            let can_resume = view.verdict.is_none() && view.holder != Holder::Spectator;
            let resume = can_resume && Button::new("home-continue").primary().show(ui);
            resume.then(|| Go::Start(Plan::Resume(Some(name.clone())))).or(replay)
        },
    )
}
