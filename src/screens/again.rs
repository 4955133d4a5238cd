//! Past opponents: asking one for another game, and being asked.

use std::{
    collections::HashSet,
    sync::mpsc::{self, Receiver},
};

use bevy_egui::egui::{ScrollArea, Ui};
use visavis_cli::{DataDir, GameIndex, IndexedGame, Standing};
use visavis_client::{Bind, PastOpponent, RematchListener, RematchRequest};
use visavis_rules::Kind;
use visavis_session::Holder;

use super::{Go, setup::Purpose};
use crate::{
    look::{
        Look, theme,
        widgets::{self, Button, ListRow},
    },
    pace::Waker,
};

/// With the player's wins, draws and losses against them.
pub type Rival = (PastOpponent, [usize; 3]);

pub struct Opponents {
    pub list: Vec<Rival>,
    /// The game of each of the player's own matches.
    pub played: HashSet<Kind>,
    search: Option<Receiver<(Vec<Rival>, HashSet<Kind>)>>,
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
        Self { list: Vec::new(), played: HashSet::new(), search: None, listener, arrivals, requests: Vec::new() }
    }

    /// Reads the saved matches again, off the window's thread.
    pub fn refresh(&mut self, data: DataDir, waker: Waker) {
        let (found, search) = mpsc::channel();
        self.search = Some(search);
        std::thread::spawn(move || {
            let games = GameIndex::all(&data);
            let own = games.iter().filter(|game| game.name.holder() != Holder::Spectator);
            let played = own.filter_map(|game| Some(game.summary.as_ref().ok()?.setup.variant.kind())).collect();
            let rivals = data.past_opponents().into_iter().map(|opponent| with_record(opponent, &games)).collect();
            let _ = found.send((rivals, played));
            waker();
        });
    }

    /// Tells whether somebody has just asked.
    pub fn update(&mut self) -> bool {
        if let Some((found, played)) = self.search.as_ref().and_then(|search| search.try_recv().ok()) {
            self.listener.expect(found.iter().map(|(opponent, _)| opponent.clone()).collect());
            (self.list, self.played) = (found, played);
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

fn with_record(opponent: PastOpponent, games: &[IndexedGame]) -> Rival {
    let mut counts = [0; 3];
    for game in games {
        match game.summary.as_ref().ok().filter(|summary| summary.opponent == Some(opponent.key)).map(|it| it.standing)
        {
            Some(Standing::Won(seat)) if Some(seat) == game.own_seat() => counts[0] += 1,
            Some(Standing::Drawn) => counts[1] += 1,
            Some(Standing::Won(_)) => counts[2] += 1,
            _ => {}
        }
    }
    (opponent, counts)
}

pub fn show_list(ui: &mut Ui, rivals: &[Rival]) -> Option<Go> {
    let show_row = |ui: &mut Ui, (opponent, [won, drawn, lost]): &Rival| {
        let record = t!(ui, "history-record", won = *won, drawn = *drawn, lost = *lost);
        let row = ListRow::new(ui, 50.0, opponent.key, false);
        let name = ui.preferences().opponent(&opponent.name).to_string();
        let is_chosen = row.finish(ui, &name, &record, |ui| Button::new("again-play").show(ui));
        is_chosen.then(|| Go::Setup(Purpose::Again(Box::new(opponent.clone()))))
    };
    let list = ScrollArea::vertical().auto_shrink([false, true]).min_scrolled_height(0.0);
    list.show(ui, |ui| rivals.iter().filter_map(|rival| show_row(ui, rival)).last()).inner
}
