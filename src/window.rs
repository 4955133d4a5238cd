//! Starting Bevy, and running one pass of the interface in each frame.

use bevy::{
    core_pipeline::tonemapping::Tonemapping,
    ecs::schedule::SingleThreadedExecutor,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        settings::{PowerPreference, WgpuSettings},
    },
    window::{PresentMode, PrimaryWindow, WindowCloseRequested, WindowMode, WindowResizeConstraints},
    winit::WINIT_WINDOWS,
};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};
use visavis_cli::{AppError, Launch, Theme};
use winit::window::UserAttentionType;

use crate::{
    access,
    canvas::{self, Canvas, Canvases},
    graphics, input,
    look::{
        self, Fonts, Look, redact,
        theme::{self, Palette},
    },
    opening::{self, is_open},
    pace::{self, Pace},
    probe,
    screens::{Shell, Stage},
    stream,
};

const TITLE: &str = "Vis-à-vis";

pub fn open(launch: Launch) -> Result<(), AppError> {
    graphics::run_with_fallback(|| build(launch).run())
}

/// As winit decides it.
fn is_on_wayland() -> bool {
    ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .into_iter()
        .any(|name| std::env::var_os(name).is_some_and(|it| !it.is_empty()))
}

/// None on X11. With a name, Bevy leaves the instance in `WM_CLASS` empty, which crashes OBS. Without one, winit
/// puts the program's name in both places.
pub fn platform_name(name: &str) -> Option<String> {
    (cfg!(windows) || is_on_wayland()).then(|| name.to_owned())
}

fn build(launch: Launch) -> App {
    let [width, height] = launch.data.window_size().unwrap_or([1280, 720]);
    let window = Window {
        title: TITLE.to_owned(),
        name: platform_name("visavis"),
        resolution: (width.max(800), height.max(600)).into(),
        resize_constraints: WindowResizeConstraints { min_width: 800.0, min_height: 600.0, ..default() },
        visible: opening::STARTS_VISIBLE,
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
    .add_plugins((EguiPlugin::default(), access::plugin, canvas::plugin, input::plugin, pace::plugin, stream::plugin))
    .add_systems(Update, (follow_preferences, pass_files).run_if(is_open))
    .add_systems(Last, probe::publish_tree)
    .add_systems(Startup, |mut commands: Commands| {
        commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
    })
    .add_systems(EguiPrimaryContextPass, show.run_if(is_open));
    #[cfg(target_os = "macos")]
    app.add_plugins(crate::macos::plugin);
    let waker = app.world().resource::<Pace>().waker();
    app.insert_non_send(Fonts::new(waker));
    opening::prepare(&mut app, launch);
    for sub_app in app.sub_apps_mut().iter_mut() {
        run_on_one_thread(&mut sub_app.world_mut().resource_mut());
    }
    app
}

/// The systems are so small that handing them to other threads costs more than running them.
fn run_on_one_thread(schedules: &mut Schedules) {
    for (_, schedule) in schedules.iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

fn show(
    mut contexts: EguiContexts,
    mut shell: NonSendMut<Shell>,
    mut fonts: NonSendMut<Fonts>,
    mut canvases: ResMut<Canvases>,
    mut pace: ResMut<Pace>,
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    mut titled_with: Local<Option<String>>,
    mut close_requests: MessageReader<WindowCloseRequested>,
    mut exit: MessageWriter<AppExit>,
) {
    let (Ok(ctx), (entity, window)) = (contexts.ctx_mut(), *window) else {
        return;
    };
    for request in close_requests.read() {
        if request.window == entity {
            shell.request_exit();
        } else {
            shell.preferences.edit().stream_window = false;
            pace.animate();
        }
    }
    let zoom = theme::zoom(window.width(), window.height(), shell.preferences.get().scale);
    look::set_preferences(ctx, shell.preferences.get().clone());
    redact::set_secrets(ctx, shell.preferences.overlay.secrets());
    run_pass(ctx, zoom, "", &mut fonts, &mut canvases.main, &mut pace, |ui, stage| shell.show(ui, stage));
    if window.mode == WindowMode::Windowed {
        shell.note_size([window.width(), window.height()].map(|side| side.round() as u32), &mut pace);
    }
    let call = shell.call_for_player();
    if *titled_with != call {
        let title = call.as_ref().map_or(TITLE.to_owned(), |call| format!("{call} · {TITLE}"));
        WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity).map(|window| window.set_title(&title)));
        titled_with.clone_from(&call);
    }
    if shell.take_call_for_attention() && !window.focused {
        if let Some(call) = &call {
            crate::notification::show(call);
        }
        WINIT_WINDOWS.with_borrow(|windows| {
            if let Some(window) = windows.get_window(entity) {
                window.request_user_attention(Some(UserAttentionType::Informational));
            }
        });
    }
    if shell.is_done() {
        exit.write(AppExit::Success);
    }
}

/// One pass of either window. `probe_suffix` tells their probes apart.
pub fn run_pass(
    ctx: &egui::Context,
    zoom: f32,
    probe_suffix: &str,
    fonts: &mut Fonts,
    canvas: &mut Canvas,
    pace: &mut Pace,
    content: impl FnOnce(&mut egui::Ui, &mut Stage<'_>),
) {
    // New fonts, and a new zoom, take effect in the next pass.
    if !fonts.install(ctx) {
        return pace.settle();
    } else if ctx.zoom_factor() != zoom {
        ctx.set_zoom_factor(zoom);
        pace.settle();
    }
    let (look, is_high_contrast) = (ctx.preferences().board_look, ctx.preferences().theme == Theme::HighContrast);
    canvas.begin(ctx.viewport_rect().size(), ctx.pixels_per_point(), look, is_high_contrast);
    let root = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(ctx.viewport_rect());
    let mut ui = egui::Ui::new(ctx.clone(), "root".into(), root);
    content(&mut ui, &mut Stage { canvas, pace, time: ctx.input(|input| input.time) });
    if ctx.preferences().streamer_mode {
        redact::hide_secrets(ctx);
    }
    fonts.cover_visible_text(ctx);
    probe::publish(ctx, probe_suffix, pace.is_animating());
}

fn pass_files(mut commands: Commands, mut shell: NonSendMut<Shell>, mut drops: MessageReader<FileDragAndDrop>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            shell.open_dropped(path_buf.clone());
        }
    }
    if let Some(snapshot) = shell.take_snapshot() {
        snapshot.take(&mut commands);
    }
}

fn follow_preferences(
    shell: NonSend<Shell>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut clear: ResMut<ClearColor>,
    mut pace: ResMut<Pace>,
) {
    let preferences = shell.preferences.get();
    // On Wayland a hidden window gets no vertical blank, and waiting for it would stop the stream window too.
    pace.has_vsync = !(preferences.stream_window && is_on_wayland());
    let present_mode = if pace.has_vsync { PresentMode::Fifo } else { PresentMode::AutoNoVsync };
    if window.present_mode != present_mode {
        window.present_mode = present_mode;
    }
    let is_wanted = preferences.full_screen;
    if is_wanted == (window.mode == WindowMode::Windowed) {
        window.mode =
            if is_wanted { WindowMode::BorderlessFullscreen(MonitorSelection::Current) } else { WindowMode::Windowed };
    }
    let [red, green, blue, _] = Palette::of(preferences.theme).background.to_array();
    clear.0 = Color::srgb_u8(red, green, blue);
}
