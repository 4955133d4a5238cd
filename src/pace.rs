//! The window sleeps unless something moves, so that waiting for a friend costs no battery.

use std::{
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    time::Duration,
};

use bevy::{
    prelude::*,
    window::{RequestRedraw, WindowResized},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

const FOREVER: Duration = Duration::from_secs(3600);

/// Bevy loads its own shaders in the background, and tells nobody when they are ready.
const WARM_UP_FRAMES: u32 = 20;

/// In milliseconds.
const BETWEEN_FRAMES: u32 = 8;

/// Makes the window draw a frame. It may be called from any thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

#[derive(Resource)]
pub struct Pace {
    waker: Waker,
    alarm: Sender<Duration>,
    animating: bool,
    next_frame_in: Duration,
    warm_up: u32,
    /// Without it, a timer spaces the frames of an animation.
    pub has_vsync: bool,
}

impl Pace {
    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Asks for another frame right after this one.
    pub fn animate(&mut self) {
        self.animating = true;
    }

    /// Asks for a few. A new size reaches the camera in one frame, egui in the next, and the zoom in the one after.
    pub fn settle(&mut self) {
        self.warm_up = self.warm_up.max(3);
    }

    pub fn is_animating(&self) -> bool {
        self.animating || self.warm_up > 0
    }

    pub fn wake_in(&mut self, millis: u32) {
        self.next_frame_in = self.next_frame_in.min(Duration::from_millis(millis.into()));
    }
}

pub fn plugin(app: &mut App) {
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let waker: Waker = Arc::new(move || proxy.send_event(WinitUserEvent::WakeUp).unwrap_or_default());
    // A thread keeps the alarm, because each change of Bevy's own timeout costs extra frames.
    let (alarm, alarms) = mpsc::channel();
    let wake = waker.clone();
    std::thread::spawn(move || {
        let mut wait = FOREVER;
        loop {
            wait = match alarms.recv_timeout(wait) {
                Ok(next) => next,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    wake();
                    FOREVER
                }
            };
        }
    });
    let mode = UpdateMode::reactive_low_power(FOREVER);
    app.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode })
        .insert_resource(Pace {
            waker,
            alarm,
            animating: false,
            next_frame_in: FOREVER,
            warm_up: WARM_UP_FRAMES,
            has_vsync: true,
        })
        .add_systems(Last, schedule_next_frame);
}

fn schedule_next_frame(
    mut pace: ResMut<Pace>,
    mut resized: MessageReader<WindowResized>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if resized.read().count() > 0 {
        pace.settle();
    }
    if pace.is_animating() && pace.has_vsync {
        redraw.write(RequestRedraw);
    } else if pace.is_animating() {
        pace.wake_in(BETWEEN_FRAMES);
    }
    let _ = pace.alarm.send(pace.next_frame_in);
    pace.animating = false;
    pace.next_frame_in = FOREVER;
    pace.warm_up = pace.warm_up.saturating_sub(1);
}
