//! Past opponents: asking one for another game, and being asked.

use std::sync::mpsc::{self, Receiver};

use bevy_egui::egui::{ScrollArea, Ui};
use visavis_app::DataDir;
use visavis_client::{Bind, Doorbell, PastOpponent, Plan, Ring};

use super::Go;
use crate::{
    look::{
        theme,
        widgets::{self, Button, ListRow},
    },
    pace::Waker,
    words,
};

pub struct Opponents {
    pub list: Vec<PastOpponent>,
    search: Option<Receiver<Vec<PastOpponent>>>,
    doorbell: Doorbell,
    arrivals: Receiver<Ring>,
    rings: Vec<Ring>,
}

impl Opponents {
    pub fn new(data: &DataDir, bind: Bind, waker: Waker) -> Self {
        let (sender, arrivals) = mpsc::channel();
        let doorbell = data.doorbell(bind, move |ring| {
            ring.into_iter().for_each(|ring| drop(sender.send(ring)));
            waker();
        });
        Self { list: Vec::new(), search: None, doorbell, arrivals, rings: Vec::new() }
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

    /// Tells whether somebody has begun to ring.
    pub fn update(&mut self) -> bool {
        if let Some(found) = self.search.as_ref().and_then(|search| search.try_recv().ok()) {
            self.doorbell.expect(found.clone());
            self.list = found;
        }
        self.rings.retain(|ring| !ring.has_given_up());
        let before = self.rings.len();
        self.rings.extend(self.arrivals.try_iter());
        self.rings.len() > before
    }

    /// Asks about the oldest ring, and gives the opponent if the player accepts.
    pub fn answer_ring(&mut self, ui: &Ui) -> Option<PastOpponent> {
        let (opponent, mut accept) = (&self.rings.first()?.opponent, None);
        let dismissed = widgets::dialog(ui, "ring-dialog", 400.0, |ui| {
            widgets::text(
                ui,
                t!("again-ring", name = words::opponent(&opponent.name)),
                theme::strong(20.0),
                theme::text(),
            );
            widgets::body(ui, describe(opponent, words::setup_details(&opponent.setup)));
            accept = widgets::button_row(
                ui,
                [(Button::new("again-accept").primary(), true), (Button::new("again-decline"), false)],
            );
        });
        let accept = accept.or(dismissed.then_some(false))?;
        Some(self.rings.remove(0).answer(accept)).filter(|_| accept)
    }
}

fn describe(opponent: &PastOpponent, detail: String) -> String {
    format!("{} · {detail}", words::game_name(opponent.setup.variant.kind()))
}

pub fn show_list(ui: &mut Ui, opponents: &[PastOpponent]) -> Option<Go> {
    opponents.first()?;
    widgets::heading(ui, t!("again-title"));
    let show_row = |ui: &mut Ui, opponent: &PastOpponent| {
        let details = describe(opponent, words::date(opponent.played));
        let row = ListRow::new(ui, 56.0, opponent.key, false);
        row.finish(ui, &words::opponent(&opponent.name), &details, |ui| Button::new("again-play").show(ui))
            .then(|| Go::Start(Plan::Again(opponent.clone())))
    };
    let list = ScrollArea::vertical().auto_shrink([false, true]);
    list.show(ui, |ui| opponents.iter().filter_map(|opponent| show_row(ui, opponent)).last()).inner
}
