//! Starting Bevy, and running one pass of the interface in each frame.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicBool, Ordering},
};

use bevy::{
    core_pipeline::tonemapping::Tonemapping,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        settings::{PowerPreference, WgpuSettings},
    },
    window::{PrimaryWindow, WindowCloseRequested, WindowResizeConstraints},
};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};
use visavis_app::{AppError, Launch};

use crate::{
    canvas::{self, Canvas},
    input,
    look::{Fonts, theme},
    pace::{self, Pace},
    probe,
    screens::{Shell, Stage},
};

/// Set once there is a window to draw in.
static OPENED: AtomicBool = AtomicBool::new(false);

pub fn open(launch: Launch) -> Result<(), AppError> {
    // Bevy panics where there is no display or graphics driver. That is no bug, so it gets a plain message.
    let report_bug = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if OPENED.load(Ordering::Relaxed) {
            report_bug(info);
        }
    }));
    let Err(panic) = panic::catch_unwind(AssertUnwindSafe(|| build(launch).run())) else {
        return Ok(());
    };
    if OPENED.load(Ordering::Relaxed) {
        panic::resume_unwind(panic);
    }
    let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    Err(AppError::Window(match message.unwrap_or_default() {
        message if message.contains("GPU") => {
            "no graphics driver was found (on Linux, mesa-vulkan-drivers has one)".to_owned()
        }
        message if message.contains("event loop") => "there is no display".to_owned(),
        message => message.lines().next().unwrap_or_default().to_owned(),
    }))
}

fn build(launch: Launch) -> App {
    let window = Window {
        title: t!("app-name"),
        name: Some("visavis".to_owned()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 800.0, min_height: 600.0, ..default() },
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .build()
            // On X11, a render thread can pick a click off the connection while the event loop goes
            // to sleep, and the click then waits for the next input.
            .disable::<PipelinedRenderingPlugin>()
            .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
            .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off".to_owned(), ..default() })
            .set(RenderPlugin {
                // A window that sleeps would never notice that a pipeline has become ready.
                synchronous_pipeline_compilation: true,
                // A board game should not spin up a laptop's second GPU.
                render_creation: WgpuSettings { power_preference: PowerPreference::LowPower, ..default() }.into(),
                ..default()
            }),
    )
    .add_plugins((EguiPlugin::default(), canvas::plugin, input::plugin, pace::plugin))
    .insert_resource(ClearColor(Color::srgb_u8(theme::BACKGROUND.r(), theme::BACKGROUND.g(), theme::BACKGROUND.b())))
    .add_systems(Startup, |mut commands: Commands| {
        OPENED.store(true, Ordering::Relaxed);
        commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
    })
    .add_systems(EguiPrimaryContextPass, show);
    let waker = app.world().resource::<Pace>().waker();
    app.insert_non_send(Shell::new(launch, waker.clone())).insert_non_send(Fonts::new(waker));
    app
}

fn show(
    mut contexts: EguiContexts,
    mut shell: NonSendMut<Shell>,
    mut fonts: NonSendMut<Fonts>,
    mut canvas: ResMut<Canvas>,
    mut pace: ResMut<Pace>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut close_requests: MessageReader<WindowCloseRequested>,
    mut exit: MessageWriter<AppExit>,
) {
    let Ok(ctx) = contexts.ctx_mut() else {
        return;
    };
    // New fonts take effect in the next pass.
    if !fonts.install(ctx) {
        theme::apply(ctx);
        return pace.animate();
    }
    ctx.set_zoom_factor(theme::zoom(window.width(), window.height()));
    if close_requests.read().count() > 0 {
        shell.request_exit();
    }
    canvas.begin(ctx.viewport_rect().size(), ctx.pixels_per_point());
    let root = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(ctx.viewport_rect());
    let mut ui = egui::Ui::new(ctx.clone(), "root".into(), root);
    shell.show(&mut ui, &mut Stage { canvas: &mut canvas, pace: &mut pace, time: ctx.input(|input| input.time) });
    fonts.cover_visible_text(ctx);
    probe::publish(ctx, pace.is_animating());
    if shell.is_done() {
        exit.write(AppExit::Success);
    }
}
