//! The player's record against each opponent and level.

use std::collections::HashMap;

use bevy_egui::egui::{ScrollArea, Ui};
use visavis_cli::Preferences;

use super::games::{Fortune, Listed, Opponent};
use crate::{
    look::widgets::{Button, ListRow},
    words::Words,
};

const ROW: f32 = 54.0;

pub struct PersonalRecord {
    pub opponent: Opponent,
    /// As in the latest game.
    pub name: String,
    /// Won, drawn and lost.
    counts: [usize; 3],
}

/// Of the finished among `games`, which come the latest first.
pub fn count<'a>(games: impl Iterator<Item = &'a Listed>, preferences: &Preferences) -> Vec<PersonalRecord> {
    let mut records: Vec<PersonalRecord> = Vec::new();
    let words = Words::new(preferences);
    let mut places = HashMap::new();
    for game in games {
        let (Some(opponent), Some(fortune)) = (game.opponent(), game.fortune().filter(|it| *it != Fortune::Unfinished))
        else {
            continue;
        };
        let place = *places.entry(opponent.clone()).or_insert(records.len());
        if place == records.len() {
            let name = match opponent {
                Opponent::Level(level) => Some(t!(words, "computer-name", level = level)),
                _ => game
                    .summary()
                    .and_then(|summary| game.opponents_name(summary, preferences))
                    .map(ToString::to_string),
            };
            records.push(PersonalRecord { opponent, name: name.unwrap_or_default(), counts: [0; 3] });
        }
        records[place].counts[fortune as usize] += 1;
    }
    records
}

/// Gives the one whose games are asked for.
pub fn show<'a>(ui: &mut Ui, records: &'a [PersonalRecord]) -> Option<&'a PersonalRecord> {
    let show_row = |ui: &mut Ui, index: usize| {
        let record = &records[index];
        let [won, drawn, lost] = record.counts;
        let details = t!(ui, "history-record", won = won, drawn = drawn, lost = lost);
        let button = Button::new("player-games").probed_as(&format!("record-{}", index + 1));
        ListRow::new(ui, ROW, ("record", index), false)
            .finish(ui, &record.name, &details, |ui| button.show(ui))
            .then_some(record)
    };
    let list = ScrollArea::vertical().id_salt("records").auto_shrink([false, true]);
    list.show_rows(ui, ROW, records.len(), |ui, rows| rows.filter_map(|index| show_row(ui, index)).last()).inner
}
