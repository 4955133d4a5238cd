//! What macOS would do behind the player's back: quit without asking, and slow a hidden window's timers.

use bevy::{ecs::system::NonSendMarker, input::keyboard::Key, prelude::*};
use objc2::{
    MainThreadMarker,
    rc::Retained,
    runtime::{NSObjectProtocol, ProtocolObject},
    sel,
};
use objc2_app_kit::NSApplication;
use objc2_foundation::{NSActivityOptions, NSProcessInfo, ns_string};

use crate::{opening::is_open, screens::Shell};

/// App Nap is held off for as long as the token lives.
struct Activity(Option<Retained<ProtocolObject<dyn NSObjectProtocol>>>);

pub fn plugin(app: &mut App) {
    app.insert_non_send(Activity(None))
        .add_systems(Update, (remove_quit_item.run_if(run_once), quit_by_key, stay_awake).run_if(is_open));
}

/// winit's item ends the process at once. Without it, Cmd+Q reaches the window as a key.
fn remove_quit_item(_: NonSendMarker) {
    let Some(main_thread) = MainThreadMarker::new() else { return };
    let bar = NSApplication::sharedApplication(main_thread).mainMenu();
    let Some(menu) = bar.and_then(|bar| bar.itemArray().firstObject()?.submenu()) else { return };
    if let Some(quit) = menu.itemArray().iter().find(|item| item.action() == Some(sel!(terminate:))) {
        menu.removeItem(&quit);
    }
}

fn quit_by_key(keys: Res<ButtonInput<Key>>, mut shell: NonSendMut<Shell>) {
    if keys.pressed(Key::Super) && keys.just_pressed(Key::Character("q".into())) {
        shell.request_exit();
    }
}

fn stay_awake(mut shell: NonSendMut<Shell>, mut activity: NonSendMut<Activity>) {
    if shell.is_online() {
        activity.0.get_or_insert_with(|| {
            let options = NSActivityOptions::UserInitiatedAllowingIdleSystemSleep;
            NSProcessInfo::processInfo().beginActivityWithOptions_reason(options, ns_string!("A game is on"))
        });
    } else {
        activity.0 = None;
    }
}
