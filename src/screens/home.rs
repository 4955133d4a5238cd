//! The home screen: a few large choices.

use bevy_egui::egui::{Align2, Color32, Id, Rect, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_client::{PastOpponent, Plan};
use visavis_rules::{Kind, Variant};
use visavis_session::MatchView;
use visavis_table::Name;

use super::{
    Go, Stage, again,
    page::Page,
    settings::Tab,
    setup::Purpose,
    unfinished::{Match, awaits_player},
};
use crate::{
    access,
    boards::{self, Picture},
    look::{
        Look, theme,
        widgets::{self, Button, choice},
    },
};

pub struct Home {
    pictures: Vec<(Kind, Picture)>,
}

impl Home {
    pub fn new() -> Self {
        let pictures = [Kind::Gomoku, Kind::Reversi, Kind::TicTacToe, Kind::Dice]
            .into_iter()
            .filter_map(|kind| Some((kind, boards::portrait(kind)?)))
            .collect();
        Self { pictures }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        page: Page<'_>,
        name: &Name,
        opponents: &[PastOpponent],
        unfinished: &[Match],
    ) -> Option<Go> {
        let column = Page::column(ui, 1020.0, 566.0);
        let (menu, art) = column.split_left_right_at_x(column.left() + (column.width() * 0.43).max(350.0));
        let side = (art.width() - 40.0).min(540.0);
        let art = Rect::from_min_size(art.right_top() + vec2(-side, (566.0 - side) / 2.0), vec2(side, side));
        // The pictures make room for the past opponents.
        let across = if opponents.is_empty() { 2u8 } else { 4 };
        let tile = (side + 12.0) / f32::from(across) - 12.0;
        let mut go = widgets::within(ui, "home", menu, |ui| Self::show_menu(ui, page, name, unfinished));
        for ((kind, picture), index) in self.pictures.iter().zip(0u8..) {
            let place = vec2(f32::from(index % across), f32::from(index / across));
            let rect = Rect::from_min_size(art.min + place * (tile + 12.0), vec2(tile, tile));
            boards::draw_picture(picture, ui, stage.canvas, rect);
            if show_play_button(ui, rect, *kind) {
                go = Some(Go::PlayComputer(*kind));
            }
        }
        let list = art.with_min_y(art.top() + tile + 20.0);
        go.or(widgets::within(ui, "opponents", list, |ui| again::show_list(ui, opponents)))
    }

    fn show_menu(ui: &mut Ui, page: Page<'_>, name: &Name, unfinished: &[Match]) -> Option<Go> {
        if page.banner.is_none() {
            ui.add_space(if unfinished.is_empty() { 22.0 } else { 0.0 });
            widgets::text(ui, t!(ui, "app-name"), theme::strong(46.0), ui.colors().text);
            widgets::body(ui, t!(ui, "app-tagline"));
            ui.add_space(theme::GAP);
        }
        page.show_banner(ui);
        let mut go = None;
        let due = unfinished.iter().filter(|(_, view)| awaits_player(view)).count();
        if let Some((record, view)) = unfinished.first()
            && choice(
                ui,
                if due > 0 { "your-move" } else { "home-continue" },
                icon::PLAY,
                &summary(ui, view, due),
                true,
            )
        {
            go = Some(if due > 1 { Go::History } else { Go::Start(Plan::Resume(Some(record.clone()))) });
        }
        for (id, icon, target) in [
            ("home-host", icon::PAPER_PLANE_TILT, Go::Setup(Purpose::Host)),
            ("home-join", icon::LINK, Go::Join),
            ("home-seek", icon::BINOCULARS, Go::Lobby),
            ("home-computer", icon::ROBOT, Go::Setup(Purpose::Computer)),
            ("home-local", icon::DESKTOP, Go::Setup(Purpose::Local)),
            ("home-history", icon::CLOCK_COUNTER_CLOCKWISE, Go::History),
        ] {
            if choice(
                ui,
                id,
                icon,
                &ui.words().get(&format!("{id}-detail")),
                id == "home-host" && unfinished.is_empty(),
            ) {
                go = Some(target);
            }
        }
        let footer = [
            (Button::labeled("home-name", name.to_string()).icon(icon::PENCIL_SIMPLE), Go::Rename),
            (Button::new("rules").icon(icon::BOOK_OPEN), Go::Rules(Variant::TicTacToe)),
            (Button::new("high-scores").icon(icon::TROPHY), Go::Scores),
            (Button::symbol("settings", icon::GEAR).height(theme::CONTROL_HEIGHT), Go::Settings(Tab::General)),
        ];
        let widths = [ui.available_width() - 256.0 - 3.0 * theme::GAP, 90.0, 132.0, 34.0];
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

/// The whole picture is one, with a badge in its corner.
fn show_play_button(ui: &Ui, rect: Rect, kind: Kind) -> bool {
    let id = format!("play-{kind}");
    let label = || t!(ui, "home-play", game = ui.words().game_name(kind));
    let response = ui.interact(rect, Id::new(&id), Sense::click()).on_hover_text(label());
    let (fill, ink) =
        if response.hovered() { (theme::GOLD, Color32::BLACK) } else { (Color32::from_black_alpha(190), theme::CHALK) };
    let badge = rect.right_bottom() - vec2(20.0, 20.0);
    ui.painter().circle_filled(badge, 14.0, fill);
    ui.painter().text(badge, Align2::CENTER_CENTER, icon::PLAY, theme::icons(15.0), ink);
    access::name(&response, false, label);
    widgets::clicked(ui, &id, response)
}

/// `due` counts the slow games in which it is the player's move.
fn summary(ui: &Ui, view: &MatchView, due: usize) -> String {
    let preferences = ui.preferences();
    if due > 1 {
        let name = preferences.opponent(view.name(view.near_seat().other())).as_str();
        return t!(ui, "games-your-move", name = name, others = due - 1);
    }
    if view.verdict.is_none() {
        return ui.words().match_summary(view, &preferences);
    }
    t!(ui, "summary-undelivered", name = preferences.opponent(view.name(view.near_seat().other())).as_str())
}
