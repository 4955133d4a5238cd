//! What a screen reader is told, through AccessKit. The tree is built only while one listens.

use bevy::{
    a11y::{AccessibilityRequested, ActionRequest},
    prelude::{App, Has, IntoScheduleConfigs, MessageReader, PreUpdate, Query, Res, ResMut},
};
use bevy_egui::{
    EguiContext, EguiInput, EguiPreUpdateSet, PrimaryEguiContext,
    egui::{
        Context, Event, Id, Rect, Response, Ui, UiBuilder, WidgetInfo, WidgetType,
        accesskit::{self, Action, Live, Node, Role},
        accesskit_root_id,
    },
};
use visavis_rules::Point;
use visavis_view::BoardScene;

use crate::{boards::Grid, look::Look, pace::Pace, probe};

/// A reader's requests do not wake the window, so it looks for them this often, in milliseconds.
const POLL_TIME: u32 = 200;

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, connect.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass));
}

/// bevy_egui sends the tree, but does not pass a reader's requests on.
fn connect(
    requested: Res<AccessibilityRequested>,
    mut requests: MessageReader<ActionRequest>,
    mut contexts: Query<(&mut EguiContext, &mut EguiInput, Has<PrimaryEguiContext>)>,
    mut pace: ResMut<Pace>,
) {
    for (mut context, mut input, is_main) in &mut contexts {
        if requested.get() || probe::reads_tree() {
            context.get_mut().enable_accesskit();
        } else {
            context.get_mut().disable_accesskit();
        }
        if is_main {
            input.events.extend(requests.read().map(|request| Event::AccessKitActionRequest(request.0.clone())));
        }
    }
    if requested.get() {
        pace.wake_in(POLL_TIME);
    }
}

fn is_heard(ctx: &Context) -> bool {
    ctx.accesskit_node_builder(accesskit_root_id(), |_| ()).is_some()
}

/// Names something that is painted by hand, and can be pressed.
pub fn name(response: &Response, is_selected: bool, label: impl FnOnce() -> String) {
    if is_heard(&response.ctx) {
        // egui holds its lock while it asks, so the words are looked up first.
        let info = WidgetInfo {
            selected: is_selected.then_some(true),
            ..WidgetInfo::labeled(WidgetType::Button, true, label())
        };
        response.widget_info(|| info.clone());
    }
}

/// Names one of egui's own controls.
pub fn caption(response: &Response, label: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(label));
}

/// A node below that of `ui`, which takes no part in what the pointer does.
fn child(ui: &Ui, salt: impl std::hash::Hash + std::fmt::Debug, rect: Rect, describe: impl FnOnce(&mut Node)) -> Ui {
    let builder = UiBuilder::new().layer_id(ui.layer_id()).max_rect(rect).accessibility_parent(ui.unique_id());
    let child = Ui::new(ui.ctx().clone(), ui.unique_id().with(salt), builder);
    ui.accesskit_node_builder(child.unique_id(), |node| {
        let [x0, y0, x1, y1] = [rect.left(), rect.top(), rect.right(), rect.bottom()].map(f64::from);
        node.set_bounds(accesskit::Rect { x0, y0, x1, y1 });
        describe(node);
    });
    child
}

/// For text that is painted by hand.
pub fn label(ui: &Ui, rect: Rect, text: &str) {
    if is_heard(ui) && !text.is_empty() {
        child(ui, (rect.left() as i32, rect.top() as i32), rect, |node| {
            node.set_role(Role::Label);
            node.set_value(text);
        });
    }
}

/// Is read out whenever the text of this `id` changes.
pub fn announce(ui: &Ui, id: &str, text: &str) {
    ui.accesskit_node_builder(Id::new(("spoken", id)), |node| {
        node.set_role(Role::Status);
        node.set_live(Live::Polite);
        node.set_label(text);
    });
}

/// The board as a table, and the point under the keyboard's cursor aloud. Gives the point that a reader has pressed.
pub fn board(ui: &Ui, grid: &Grid, scene: &BoardScene<'_>, cursor: Option<Point>) -> Option<Point> {
    if !is_heard(ui) {
        return None;
    }
    let (forbidden, possible) = (scene.forbidden(), scene.possible_moves());
    let words = ui.words();
    let spoken =
        |point| visavis_view::spoken_point(scene, point, forbidden.contains(&point), possible.contains(&point), *words);
    let table = child(ui, "board", grid.cells, |node| {
        node.set_role(Role::Grid);
        node.set_label(t!(words, "spoken-board", size = grid.size));
    });
    let mut pressed = None;
    for row in 0..grid.size {
        let area = grid.cell(Point::new(0, row)).with_max_x(grid.cells.right());
        let line = child(&table, row, area, |node| node.set_role(Role::Row));
        for point in (0..grid.size).map(|column| Point::new(column, row)) {
            let cell = child(&line, point.column, grid.cell(point), |node| {
                node.set_role(Role::GridCell);
                node.set_label(spoken(point));
                node.add_action(Action::Click);
            });
            if ui.input(|input| input.has_accesskit_action_request(cell.unique_id(), Action::Click)) {
                pressed = Some(point);
            }
        }
    }
    if let Some(point) = cursor {
        announce(ui, "cursor", &spoken(point));
    }
    pressed
}
