//! The home screen: play a friend, play now, and learn.

use bevy_egui::egui::{Align, Align2, Id, Layout, Rect, Sense, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;
use visavis_analysis::learn::{DailyPuzzle, LearnPlace};
use visavis_client::{Plan, now};
use visavis_rules::{Kind, Variant};
use visavis_session::MatchView;
use visavis_table::Name;
use visavis_view::{Persona, Progress, day_of};

use super::{
    Go, Stage,
    again::{self, Rival},
    page::Page,
    settings::Tab,
    setup::Purpose,
    tiles::GameTile,
    unfinished::{Match, awaits_player},
};
use crate::{
    access, boards,
    look::{
        Look, face, strips, theme,
        widgets::{self, Button, choice},
    },
};

const HEIGHT: f32 = 680.0;

/// Under a game's name: whom it is played against, and the five faces.
const LADDER_HEIGHT: f32 = 44.0;

/// What the home screen tells of the player.
pub struct Player<'a> {
    pub name: &'a Name,
    pub rivals: &'a [Rival],
    pub unfinished: &'a [Match],
    pub progress: &'a Progress,
}

pub struct Home {
    tiles: Vec<GameTile>,
    /// With the day and the length of the progress that it was made for.
    daily: Option<((u32, usize), DailyPuzzle)>,
}

impl Home {
    pub fn new() -> Self {
        Self { tiles: GameTile::all(), daily: None }
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, page: Page<'_>, player: &Player<'_>) -> Option<Go> {
        let column = Page::column(ui, 1020.0, HEIGHT);
        let mut room = column.with_max_y(column.bottom().min(column.top() + HEIGHT));
        let (mut go, header) = widgets::within(ui, "header", room, |ui| (show_header(ui, page, player), ui.min_rect()));
        strips::take_top(&mut room, header.height() + 4.0);
        go = show_footer(ui, strips::take_bottom(&mut room, theme::CONTROL_HEIGHT), player.name).or(go);
        let height = (room.height() * 0.43).max(208.0);
        let upper = strips::take_top(&mut room, height);
        let (friends, learning) = upper.split_left_right_at_fraction(0.5);
        let friends = friends.with_max_x(friends.right() - 12.0);
        go = widgets::within(ui, "friends", friends, |ui| show_friends(ui, player)).or(go);
        go = self.show_learning(ui, stage, learning.with_min_x(learning.left() + 12.0), player.progress).or(go);
        self.show_opponents(ui, stage, room, player.progress).or(go)
    }

    fn show_learning(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, mut room: Rect, progress: &Progress) -> Option<Go> {
        let made_for = (day_of(now()), progress.0.len());
        self.daily.take_if(|(known, _)| *known != made_for);
        let (_, daily) = self.daily.get_or_insert_with(|| (made_for, DailyPuzzle::new(progress, made_for.0)));
        let detail = t!(ui, "home-learn-detail");
        let learns = widgets::within(ui, "learn", strips::take_top(&mut room, 54.0), |ui| {
            choice(ui, "home-learn", icon::GRADUATION_CAP, &detail, false)
        });
        let response = ui.interact(room, Id::new("home-daily"), Sense::click());
        let colors = ui.colors();
        stage.canvas.backdrop(room, theme::RADIUS, if response.hovered() { colors.raised } else { colors.panel });
        let picture = Rect::from_min_size(room.min, vec2(room.height(), room.height())).shrink(8.0);
        boards::draw_picture(&daily.picture, ui, stage.canvas, picture);
        let (at, width) = (picture.right_center() + vec2(theme::MARGIN, 0.0), room.right() - picture.right() - 24.0);
        let (title, details) = (t!(ui, "learn-daily"), daily.details(*ui.words()));
        let ink = if daily.is_solved { colors.success } else { colors.muted };
        widgets::paint_caption(ui, at, Align2::LEFT_BOTTOM, &title, theme::strong(20.0), colors.text, width);
        widgets::paint_line(
            ui,
            at + vec2(0.0, 4.0),
            Align2::LEFT_TOP,
            &details,
            theme::regular(theme::BODY),
            ink,
            width,
        );
        access::name(&response, false, || title);
        if widgets::clicked(ui, "home-daily", response) {
            return Some(Go::Learn(LearnPlace::Daily));
        }
        learns.then_some(Go::Learn(LearnPlace::Overview(progress.last_game())))
    }

    fn show_opponents(&self, ui: &mut Ui, stage: &mut Stage<'_>, mut room: Rect, progress: &Progress) -> Option<Go> {
        strips::take_top(&mut room, 0.0);
        let bar = strips::take_top(&mut room, theme::CONTROL_HEIGHT);
        let (title, font) = (t!(ui, "home-now"), theme::strong(20.0));
        widgets::paint_line(ui, bar.left_center(), Align2::LEFT_CENTER, &title, font, ui.colors().text, 240.0);
        let ways = [
            (Button::new("home-seek").icon(icon::BINOCULARS), Go::Lobby),
            (Button::new("home-computer").icon(icon::ROBOT), Go::Setup(Purpose::Computer)),
            (Button::new("home-chat").icon(icon::CHATS_CIRCLE), Go::Setup(Purpose::Chat)),
        ];
        let mut go = show_buttons(ui, bar, Layout::right_to_left(Align::Center), ways);
        for (tile, rect) in self.tiles.iter().zip(GameTile::places(room)) {
            let opponent = progress.next_opponent(tile.kind);
            let label = t!(ui, "home-play", game = ui.words().game_name(tile.kind), name = opponent.name(*ui.words()));
            if tile.show(ui, stage, rect, LADDER_HEIGHT, (&format!("play-{}", tile.kind), label), false) {
                go = Some(Go::PlayComputer(tile.kind, opponent.level()));
            }
            show_ladder(ui, rect.with_min_y(rect.bottom() - LADDER_HEIGHT), tile.kind, progress);
        }
        go
    }
}

/// The name of the game, or in its place what has gone wrong. Beside that, a game to carry on with.
fn show_header(ui: &mut Ui, page: Page<'_>, player: &Player<'_>) -> Option<Go> {
    let (left, right) = ui.max_rect().split_left_right_at_fraction(0.5);
    let is_alone = player.unfinished.is_empty();
    ui.scope(|ui| {
        ui.set_max_width(if is_alone { ui.available_width() } else { left.width() - 12.0 });
        ui.set_min_height(54.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        page.show_banner(ui);
        if page.banner.is_none() {
            widgets::text(ui, t!(ui, "app-name"), theme::strong(30.0), ui.colors().text);
            widgets::hint(ui, t!(ui, "app-tagline"));
        }
    });
    let (record, view) = player.unfinished.first()?;
    let due = player.unfinished.iter().filter(|(_, view)| awaits_player(view)).count();
    let (id, detail) = (if due > 0 { "your-move" } else { "home-continue" }, summary(ui, view, due));
    let right = right.with_min_x(right.left() + 12.0);
    let is_chosen = widgets::within(ui, "continue", right, |ui| choice(ui, id, icon::PLAY, &detail, true));
    is_chosen.then(|| if due > 1 { Go::History } else { Go::Start(Plan::Resume(Some(record.clone()))) })
}

/// Past opponents are read in the background, so nothing above them may move when they arrive.
fn show_friends(ui: &mut Ui, player: &Player<'_>) -> Option<Go> {
    let detail = t!(ui, "home-host-detail");
    let hosts = choice(ui, "home-host", icon::PAPER_PLANE_TILT, &detail, player.unfinished.is_empty());
    let others = [("home-join", icon::LINK, Go::Join), ("home-local", icon::DESKTOP, Go::Setup(Purpose::Local))];
    let other = widgets::button_row(ui, others.map(|(id, icon, go)| (Button::new(id).icon(icon), go)));
    if player.rivals.is_empty() {
        widgets::hint(ui, t!(ui, "home-no-rivals"));
    }
    again::show_list(ui, player.rivals).or(other).or(hosts.then_some(Go::Setup(Purpose::Host)))
}

/// Those who have been beaten and the next one are in color, and the next one has a ring.
fn show_ladder(ui: &Ui, room: Rect, kind: Kind, progress: &Progress) {
    let (beaten, next) = (progress.level_beaten(kind), progress.next_opponent(kind));
    let text = if beaten >= next.level() {
        t!(ui, "home-all-beaten")
    } else {
        t!(ui, "home-against", name = next.name(*ui.words()))
    };
    let font = theme::regular(theme::SMALL);
    widgets::paint_line(ui, room.center_top(), Align2::CENTER_CENTER, &text, font, ui.colors().muted, room.width());
    for persona in Persona::ALL {
        let center = room.center_bottom() + vec2((f32::from(persona.level()) - 3.0) * 26.0, -20.0);
        face::draw(ui, persona, center, 11.0, persona.level() <= next.level());
        if persona.level() == beaten.saturating_add(1) {
            ui.painter().circle_stroke(center, 12.5, (1.5, ui.colors().accent));
        }
    }
}

fn show_footer(ui: &mut Ui, row: Rect, name: &Name) -> Option<Go> {
    let left = [
        (Button::new("home-history").icon(icon::CLOCK_COUNTER_CLOCKWISE), Go::History),
        (Button::new("rules").icon(icon::BOOK_OPEN), Go::Rules(Variant::TicTacToe)),
        (Button::new("high-scores").icon(icon::TROPHY), Go::Scores),
    ];
    let right = [
        (Button::symbol("settings", icon::GEAR).height(theme::CONTROL_HEIGHT), Go::Settings(Tab::General)),
        (Button::labeled("home-name", name.to_string()).icon(icon::PENCIL_SIMPLE).at_most(220.0), Go::Rename),
    ];
    let go = show_buttons(ui, row, Layout::left_to_right(Align::Center), left.map(|(it, go)| (it.quiet(), go)));
    show_buttons(ui, row, Layout::right_to_left(Align::Center), right.map(|(it, go)| (it.quiet(), go))).or(go)
}

fn show_buttons(ui: &mut Ui, row: Rect, layout: Layout, buttons: impl IntoIterator<Item = (Button, Go)>) -> Option<Go> {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(row).layout(layout));
    buttons.into_iter().filter_map(|(button, go)| button.show(ui).then_some(go)).last()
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
