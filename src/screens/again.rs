//! Past opponents: asking one for another game, and being asked.

use std::sync::mpsc::{self, Receiver};

use bevy_egui::egui::{ScrollArea, Ui};
use visavis_cli::DataDir;
use visavis_client::{Bind, PastOpponent, Plan, RematchListener, RematchRequest};

use super::Go;
use crate::{
    look::{
        Look, theme,
        widgets::{self, Button, ListRow},
    },
    pace::Waker,
    words,
};

pub struct Opponents {
    pub list: Vec<PastOpponent>,
    search: Option<Receiver<Vec<PastOpponent>>>,
    listener: RematchListener,
    arrivals: Receiver<RematchRequest>,
    requests: Vec<RematchRequest>,
}

impl Opponents {
    pub fn new(data: &DataDir, bind: Bind, waker: Waker) -> Self {
        let (sender, arrivals) = mpsc::channel();
        let listener = data.rematch_listener(bind, move |request| {
            if let Some(request) = request {
                let _ = sender.send(request);
            }
            waker();
        });
        Self { list: Vec::new(), search: None, listener, arrivals, requests: Vec::new() }
    }

    /// Reads the saved matches again, off the window's thread.
    pub fn refresh(&mut self, data: DataDir, waker: Waker) {
        let (found, search) = mpsc::channel();
        self.search = Some(search);
        std::thread::spawn(move || {
            let _ = found.send(data.past_opponents());
            waker();
        });
    }

    /// Tells whether somebody has just asked.
    pub fn update(&mut self) -> bool {
        if let Some(found) = self.search.as_ref().and_then(|search| search.try_recv().ok()) {
            self.listener.expect(found.clone());
            self.list = found;
        }
        self.requests.retain(|request| !request.has_given_up());
        let before = self.requests.len();
        self.requests.extend(self.arrivals.try_iter());
        self.requests.len() > before
    }

    /// Asks about the oldest request, and gives the opponent if the player accepts.
    pub fn answer_request(&mut self, ui: &Ui) -> Option<PastOpponent> {
        let opponent = &self.requests.first()?.opponent;
        let mut accept = None;
        let dismissed = widgets::dialog(ui, "again-dialog", 400.0, |ui| {
            widgets::text(
                ui,
                t!(ui, "again-request", name = ui.preferences().opponent(&opponent.name).to_string()),
                theme::strong(20.0),
                ui.colors().text,
            );
            widgets::body(ui, describe(ui, opponent, ui.words().setup_details(&opponent.setup)));
            accept = widgets::button_row(
                ui,
                [(Button::new("again-accept").primary(), true), (Button::new("again-decline"), false)],
            );
        });
        let accept = accept.or(dismissed.then_some(false))?;
        let opponent = self.requests.remove(0).answer(accept);
        accept.then_some(opponent)
    }
}

fn describe(ui: &Ui, opponent: &PastOpponent, detail: String) -> String {
    format!("{} · {detail}", ui.words().game_name(opponent.setup.variant.kind()))
}

pub fn show_list(ui: &mut Ui, opponents: &[PastOpponent]) -> Option<Go> {
    if opponents.is_empty() {
        return None;
    }
    widgets::heading(ui, t!(ui, "again-title"));
    let show_row = |ui: &mut Ui, opponent: &PastOpponent| {
        let details = describe(ui, opponent, words::date(opponent.played));
        let row = ListRow::new(ui, 56.0, opponent.key, false);
        row.finish(ui, &ui.preferences().opponent(&opponent.name).to_string(), &details, |ui| {
            Button::new("again-play").show(ui)
        })
        .then(|| Go::Start(Plan::Again(opponent.clone())))
    };
    let list = ScrollArea::vertical().auto_shrink([false, true]);
    list.show(ui, |ui| opponents.iter().filter_map(|opponent| show_row(ui, opponent)).last()).inner
}
