//! The home screen: a few large choices.

use std::sync::mpsc::{self, Receiver};

use bevy_egui::egui::{Align2, Color32, Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_client::{Bind, Folder, MatchView, Plan, RecordName};
use visavis_rules::{Kind, Variant};
use visavis_table::Name;

use super::{Go, Stage, page::Page, setup::Purpose};
use crate::{
    boards::{self, Picture},
    look::{
        theme,
        widgets::{self, Button, paint_line},
    },
    pace::Waker,
    words,
};

/// A saved match, and the words for it.
type Unfinished = (RecordName, String);

pub struct Home {
    unfinished: Option<Unfinished>,
    search: Option<Receiver<Unfinished>>,
    pictures: Vec<Picture>,
}

impl Home {
    pub fn new() -> Self {
        let pictures = [Kind::Gomoku, Kind::Reversi, Kind::TicTacToe, Kind::Dice]
            .into_iter()
            .filter_map(boards::portrait)
            .collect();
        Self { unfinished: None, search: None, pictures }
    }

    /// Looks for a match to continue, off the window's thread because every signature is checked.
    pub fn refresh(&mut self, folder: Folder, waker: Waker) {
        let (found, search) = mpsc::channel();
        (self.unfinished, self.search) = (None, Some(search));
        std::thread::spawn(move || {
            if let Some((name, record)) =
                folder.unsettled().into_iter().find_map(|listing| Some((listing.name, listing.record.ok()?)))
            {
                let view = MatchView::new(&record.table, name.holder(), None);
                let opponent = view.name(view.near_seat().other()).as_str();
                let summary = if view.verdict.is_some() {
                    t!("summary-undelivered", name = opponent)
                } else {
                    words::match_summary(&view)
                };
                let _ = found.send((name, summary));
                waker();
            }
        });
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, page: Page<'_>, name: &Name, bind: Bind) -> Option<Go> {
        if let Some(found) = self.search.as_ref().and_then(|search| search.try_recv().ok()) {
            self.unfinished = Some(found);
        }
        let column = Page::column(ui, 1020.0, 566.0);
        let (menu, art) = column.split_left_right_at_x(column.left() + (column.width() * 0.43).max(350.0));
        let side = (art.width() - 40.0).min(540.0);
        let art = Rect::from_min_size(art.right_top() + vec2(-side, (566.0 - side) / 2.0), vec2(side, side));
        for (picture, index) in self.pictures.iter().zip(0u8..) {
            let (tile, place) = ((side - 12.0) / 2.0, vec2(f32::from(index % 2), f32::from(index / 2)));
            picture.draw(ui, stage.canvas, Rect::from_min_size(art.min + place * (tile + 12.0), vec2(tile, tile)));
        }
        widgets::within(ui, "home", menu, |ui| self.show_menu(ui, page, name, bind))
    }

    fn show_menu(&self, ui: &mut Ui, page: Page<'_>, name: &Name, bind: Bind) -> Option<Go> {
        if page.banner.is_none() {
            ui.add_space(if self.unfinished.is_some() { 0.0 } else { 22.0 });
            widgets::text(ui, t!("app-name"), theme::strong(46.0), theme::TEXT);
            widgets::body(ui, t!("app-tagline"));
            ui.add_space(theme::GAP);
        }
        page.show_banner(ui);
        let mut go = None;
        if let Some((record, summary)) = &self.unfinished
            && choice(ui, "home-continue", icon::PLAY, summary, true)
        {
            go = Some(Go::Start(Plan::Resume(Some(record.clone()), bind)));
        }
        for (id, icon, target) in [
            ("home-host", icon::PAPER_PLANE_TILT, Go::Setup(Purpose::Host)),
            ("home-join", icon::LINK, Go::Join),
            ("home-seek", icon::BINOCULARS, Go::Lobby),
            ("home-local", icon::DESKTOP, Go::Setup(Purpose::Local)),
            ("home-history", icon::CLOCK_COUNTER_CLOCKWISE, Go::History),
        ] {
            if choice(
                ui,
                id,
                icon,
                &words::text(&format!("{id}-detail"), None),
                id == "home-host" && self.unfinished.is_none(),
            ) {
                go = Some(target);
            }
        }
        let footer = [
            (Button::labeled("home-name", name.to_string()).icon(icon::PENCIL_SIMPLE), Go::Rename),
            (Button::new("rules").icon(icon::BOOK_OPEN), Go::Rules(Variant::TicTacToe)),
            (Button::new("high-scores").icon(icon::TROPHY), Go::Scores),
        ];
        let widths = [ui.available_width() - 216.0 - 2.0 * theme::GAP, 86.0, 130.0];
        ui.horizontal(|ui| {
            for ((button, target), width) in footer.into_iter().zip(widths) {
                if button.quiet().width(width).show(ui) {
                    go = Some(target);
                }
            }
        });
        go
    }
}

fn choice(ui: &mut Ui, id: &str, icon: &str, detail: &str, foremost: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 62.0), Sense::click());
    let (fill, ink, detail_ink, icon_ink) = match (foremost, response.hovered()) {
        (true, hovered) => (
            if hovered { theme::ACCENT_BRIGHT } else { theme::ACCENT },
            theme::BACKGROUND,
            theme::RAISED,
            theme::BACKGROUND,
        ),
        (false, hovered) => {
            (if hovered { theme::RAISED } else { theme::PANEL }, theme::TEXT, theme::MUTED, theme::ACCENT)
        }
    };
    let outline = Stroke::new(2.0, if response.has_focus() { theme::TEXT } else { Color32::TRANSPARENT });
    ui.painter().rect(rect, theme::RADIUS, fill, outline, StrokeKind::Inside);
    ui.painter().text(rect.left_center() + vec2(32.0, 0.0), Align2::CENTER_CENTER, icon, theme::icons(26.0), icon_ink);
    let (left, width) = (rect.left_center() + vec2(62.0, 0.0), rect.width() - 72.0);
    paint_line(ui, left, Align2::LEFT_BOTTOM, &words::text(id, None), theme::strong(theme::HEADING), ink, width);
    paint_line(ui, left + vec2(0.0, 3.0), Align2::LEFT_TOP, detail, theme::regular(13.0), detail_ink, width);
    widgets::clicked(ui, id, response)
}
