//! The stream window: the match without any controls, for capture software.

mod board;
mod easing;
mod logo;
mod scene;

use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    core_pipeline::tonemapping::Tonemapping,
    ecs::schedule::ScheduleLabel,
    prelude::*,
    window::{PresentMode, WindowRef},
};
use bevy_egui::{EguiContext, EguiSchedule};
use visavis_cli::StreamLayout;

use crate::{
    canvas::{Canvases, STREAM_LAYER},
    look::{self, Fonts},
    opening::is_open,
    pace::Pace,
    screens::Shell,
    window::{platform_name, run_pass},
};

/// The same in every language, since capture software finds the window by it.
const TITLE: &str = "Vis-a-vis Stream";

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct StreamPass;

/// On the window's camera.
#[derive(Component)]
struct Stream {
    window: Entity,
    layout: StreamLayout,
    scene: scene::StreamScene,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_preferences.run_if(is_open)).add_systems(StreamPass, show);
}

fn follow_preferences(
    mut commands: Commands,
    shell: NonSend<Shell>,
    stream: Option<Single<(Entity, &mut Stream, &mut Camera)>>,
    mut windows: Query<&mut Window>,
    mut pace: ResMut<Pace>,
) {
    let preferences = shell.preferences.get();
    let layout = preferences.stream_layout;
    let size = scene::size(layout);
    match (stream.map(Single::into_inner), preferences.stream_window) {
        (None, false) => {}
        (None, true) => {
            let window = Window {
                title: TITLE.to_owned(),
                name: platform_name("vis-a-vis-stream"),
                resolution: (size.x as u32, size.y as u32).into(),
                focused: false,
                // Waiting for two windows' vertical blanks could halve the frame rate.
                present_mode: PresentMode::AutoNoVsync,
                ..default()
            };
            let window = commands.spawn(window).id();
            commands.spawn((
                Stream { window, layout, scene: default() },
                (Camera2d, Msaa::Off, Tonemapping::None, RenderLayers::layer(STREAM_LAYER)),
                RenderTarget::Window(WindowRef::Entity(window)),
                EguiSchedule::new(StreamPass),
            ));
            pace.settle();
        }
        (Some((camera, stream, _)), false) => {
            commands.entity(camera).despawn();
            commands.entity(stream.window).despawn();
            pace.settle();
        }
        (Some((_, mut stream, mut camera)), true) => {
            let [red, green, blue] = preferences.stream_key_color.0;
            let key = ClearColorConfig::Custom(Color::srgb_u8(red, green, blue));
            camera.clear_color = if preferences.stream_keyed { key } else { ClearColorConfig::Default };
            if stream.layout != layout
                && let Ok(mut window) = windows.get_mut(stream.window)
            {
                stream.layout = layout;
                window.resolution.set(size.x, size.y);
            }
        }
    }
}

fn show(
    camera: Single<(&mut EguiContext, &mut Stream)>,
    windows: Query<&Window>,
    mut shell: NonSendMut<Shell>,
    mut fonts: NonSendMut<Fonts>,
    mut canvases: ResMut<Canvases>,
    mut pace: ResMut<Pace>,
) {
    let (mut context, mut stream) = camera.into_inner();
    let Ok(window) = windows.get(stream.window) else {
        return;
    };
    let size = scene::size(stream.layout);
    // Dragging the window larger gives a sharper picture of the same layout.
    let zoom = (window.width() / size.x).min(window.height() / size.y).max(0.1);
    look::set_preferences(context.get_mut(), shell.preferences.get().clone());
    look::redact::set_secrets(context.get_mut(), shell.preferences.overlay.secrets());
    run_pass(context.get_mut(), zoom, "-stream", &mut fonts, &mut canvases.stream, &mut pace, |ui, stage| {
        // This pass may come before the main window's.
        shell.take_events(stage);
        let layout = stream.layout;
        scene::show(ui, stage, layout, &mut stream.scene, &shell.preferences.overlay);
    });
}
