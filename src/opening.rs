//! The window's first frames. Nothing is hosted or joined until they have been drawn, since the program may still have
//! to start again with another graphics backend.

use bevy::{prelude::*, window::PrimaryWindow, winit::WINIT_WINDOWS};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use visavis_cli::Launch;

use crate::{graphics, pace::Pace, screens::Shell};

const TRIAL_FRAMES: u32 = 4;

/// In logical pixels. Other systems keep a window clear of their bars themselves.
const TASK_BAR: f32 = if cfg!(windows) { 48.0 } else { 0.0 };

/// On Windows, a window whose backend has failed would stay on the screen, frozen.
pub const STARTS_VISIBLE: bool = !cfg!(windows);

struct Opening {
    launch: Launch,
    frames: u32,
}

pub fn prepare(app: &mut App, launch: Launch) {
    app.insert_non_send(Opening { launch, frames: 0 })
        .add_systems(First, advance.run_if(not(is_open)))
        .add_systems(EguiPrimaryContextPass, draw_trial.run_if(not(is_open)));
}

pub fn is_open(shell: Option<NonSend<Shell>>) -> bool {
    shell.is_some()
}

fn draw_trial(mut contexts: EguiContexts) {
    if let Ok(ctx) = contexts.ctx_mut() {
        ctx.debug_painter().circle_filled(egui::Pos2::ZERO, 1.0, egui::Color32::from_black_alpha(1));
    }
}

fn advance(world: &mut World) {
    // A hidden window is not asked to redraw.
    world.resource_mut::<Pace>().wake_in(0);
    world.resource_mut::<Pace>().settle();
    let mut opening = world.non_send_mut::<Opening>();
    opening.frames += 1;
    if opening.frames <= TRIAL_FRAMES {
        return;
    }
    let Some(Opening { launch, .. }) = world.remove_non_send() else { return };
    graphics::note_working();
    if let Ok((entity, mut window)) =
        world.query_filtered::<(Entity, &mut Window), With<PrimaryWindow>>().single_mut(world)
    {
        fit_to_screen(entity, &mut window);
        window.visible = true;
    }
    let waker = world.resource::<Pace>().waker();
    world.insert_non_send(Shell::new(launch, waker));
}

fn fit_to_screen(entity: Entity, window: &mut Window) {
    let measured = WINIT_WINDOWS.with_borrow(|windows| {
        let window = windows.get_window(entity)?;
        let screen = window.current_monitor()?;
        let [outer, inner, size] =
            [window.outer_size(), window.inner_size(), screen.size()].map(|it| UVec2::new(it.width, it.height));
        Some((IVec2::new(screen.position().x, screen.position().y), size.saturating_sub(outer.saturating_sub(inner))))
    });
    let Some((corner, room)) = measured else { return };
    let room = room.as_vec2() / window.scale_factor() - Vec2::new(0.0, TASK_BAR);
    let size = window.size().min(room);
    if size != window.size() && size.min_element() > 0.0 {
        let smallest = &mut window.resize_constraints;
        (smallest.min_width, smallest.min_height) = (smallest.min_width.min(size.x), smallest.min_height.min(size.y));
        window.resolution.set(size.x, size.y);
    }
    // Windows staggers new windows, whether they then fit or not.
    if cfg!(windows) {
        window.position = WindowPosition::At(corner + ((room - size) / 2.0 * window.scale_factor()).as_ivec2());
    }
}
