//! Corrections to the input that bevy_egui hands to egui.

use std::collections::VecDeque;

use bevy::{
    input::keyboard::{self, KeyboardFocusLost, KeyboardInput},
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::{
    EguiInput, EguiInputSet, EguiPreUpdateSet, PrimaryEguiContext,
    egui::{Event, ImeEvent, Key, Modifiers},
    input::ModifierKeysState,
};

use crate::pace::Pace;

pub fn plugin(app: &mut App) {
    let correct = |mut inputs: Query<(&mut EguiInput, Has<PrimaryEguiContext>)>,
                   mut in_order: MessageReader<WindowEvent>,
                   mut filter: Local<Filter>,
                   mut pace: ResMut<Pace>| {
        let clicked_first = is_click_first(&mut in_order);
        for (mut input, is_main) in &mut inputs {
            // The stream window has no controls.
            if !is_main {
                input.events.clear();
                continue;
            }
            // bevy_egui reads the pointer and the keys apart, which loses their order.
            input.events.sort_by_key(|event| is_of_pointer(event) != clicked_first);
            filter.correct(&mut input.events);
            filter.hold_back(&mut input.events);
        }
        if filter.settling || !filter.held.is_empty() {
            pace.animate();
        }
    };
    app.add_systems(PreUpdate, correct.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass));
    app.add_systems(PreUpdate, keep_modifiers.after(EguiInputSet::InitReading).before(EguiInputSet::FocusContext));
}

/// Whether this frame's first click came before its first key.
fn is_click_first(events: &mut MessageReader<WindowEvent>) -> bool {
    let first = events.read().find_map(|event| match event {
        WindowEvent::MouseButtonInput(_) => Some(true),
        WindowEvent::KeyboardInput(key) if key.state.is_pressed() => Some(false),
        _ => None,
    });
    events.clear();
    first.unwrap_or(true)
}

fn is_of_pointer(event: &Event) -> bool {
    matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. } | Event::PointerGone | Event::Touch { .. })
}

fn is_click(event: &Event) -> bool {
    matches!(event, Event::PointerButton { .. })
}

fn is_typing(event: &Event) -> bool {
    matches!(event, Event::Key { pressed: true, .. } | Event::Text(_) | Event::Paste(_))
}

/// bevy_egui reads all keys of a frame with the modifiers as they stand at its end, so a quick
/// Ctrl+V in a slow frame would type a V. This gives it those that were held with the key.
fn keep_modifiers(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut state: ResMut<ModifierKeysState>,
    mut held: Local<[bool; 4]>,
) {
    if focus_lost.read().count() > 0 {
        *held = [false; 4];
    }
    let mut with_key = None;
    for key in keys.read() {
        let pressed = key.state.is_pressed();
        match key.logical_key {
            keyboard::Key::Shift => held[0] = pressed,
            keyboard::Key::Control => held[1] = pressed,
            keyboard::Key::Alt => held[2] = pressed,
            keyboard::Key::Super | keyboard::Key::Meta => held[3] = pressed,
            _ => with_key = with_key.or(pressed.then_some(*held)),
        }
    }
    [state.shift, state.ctrl, state.alt, state.win] = with_key.unwrap_or(*held);
}

#[derive(Default)]
struct Filter {
    modifiers: Modifiers,
    composing: bool,
    held: VecDeque<Event>,
    /// Whether the last frame had a key that may have moved the focus.
    settling: bool,
}

impl Filter {
    /// egui gives all of a frame's text to one field. What a quick typist or a password manager
    /// sends after Tab or Enter therefore waits until the focus has moved. A field also takes a frame's
    /// text before its click, which would move the cursor back, so clicks and typing never share a frame.
    fn hold_back(&mut self, events: &mut Vec<Event>) {
        self.held.extend(events.drain(..));
        if std::mem::take(&mut self.settling) {
            return;
        }
        while let Some(event) = self.held.pop_front() {
            let follows_click = is_typing(&event) && events.iter().any(is_click);
            if follows_click || (is_click(&event) && events.iter().any(is_typing)) {
                self.held.push_front(event);
                self.settling = follows_click;
                break;
            }
            self.settling = matches!(event, Event::Key { key: Key::Tab | Key::Enter | Key::Escape, pressed: true, .. })
                || matches!(&event, Event::Text(text) if text == "/");
            // Arrows move the focus too, but a key that is held down must not fall behind.
            let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, .. });
            let arrows = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
            let is_arrow = matches!(&event, Event::Key { key, pressed: true, .. } if arrows.contains(key));
            events.push(event);
            if self.settling || (is_arrow && self.held.iter().any(is_enter)) {
                break;
            }
        }
    }

    fn correct(&mut self, events: &mut Vec<Event>) {
        let committed = events.iter().any(|event| matches!(event, Event::Ime(ImeEvent::Commit(_))));
        let enter_is_for_the_input_method = self.composing || committed;
        let mut pasting = false;
        events.retain_mut(|event| match event {
            Event::Key { key: Key::V, pressed: true, modifiers, .. } => {
                pasting = modifiers.command;
                true
            }
            // Sent with every frame, and any event keeps egui awake.
            Event::ModifiersChanged(now) => std::mem::replace(&mut self.modifiers, *now) != *now,
            Event::Key { key: Key::Enter, pressed: true, .. } => !enter_is_for_the_input_method,
            // A paste arrives as typed text. Its line breaks matter in a game's record, and fields drop them.
            Event::Text(text) => {
                let is_paste = std::mem::take(&mut pasting);
                let text = text.replace(|it: char| it.is_control() && !(is_paste && "\r\n".contains(it)), " ");
                *event = if is_paste { Event::Paste(text) } else { Event::Text(text) };
                true
            }
            Event::Ime(ImeEvent::Preedit { text, active_range_chars }) => {
                self.composing = !text.is_empty();
                // The range arrives in bytes.
                let chars = |bytes: usize| text.char_indices().take_while(|(at, _)| *at < bytes).count();
                *active_range_chars = active_range_chars.take().map(|range| chars(range.start)..chars(range.end));
                true
            }
            Event::Ime(ImeEvent::Commit(_)) | Event::WindowFocused(false) | Event::PointerButton { .. } => {
                self.composing = false;
                true
            }
            _ => true,
        });
    }
}

#[test]
fn the_enter_that_confirms_a_composition_does_not_send_the_line() {
    let enter =
        Event::Key { key: Key::Enter, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE };
    let preedit = |range| Event::Ime(ImeEvent::Preedit { text: "五目".to_owned(), active_range_chars: Some(range) });
    let commit = Event::Ime(ImeEvent::Commit("五目".to_owned()));
    let mut filter = Filter::default();
    for (mut frame, expected) in [
        (vec![preedit(3..6)], vec![preedit(1..2)]),
        (vec![enter.clone(), commit.clone()], vec![commit]),
        (vec![enter.clone(), Event::ModifiersChanged(Modifiers::NONE)], vec![enter]),
    ] {
        filter.correct(&mut frame);
        assert_eq!(frame, expected);
    }
}

#[test]
fn clicks_and_typing_of_one_slow_frame_are_handed_over_in_turn() {
    let button = bevy_egui::egui::PointerButton::Primary;
    let click = |pressed| Event::PointerButton { pos: default(), button, pressed, modifiers: Modifiers::NONE };
    let text = |text: &str| Event::Text(text.to_owned());
    let mut filter = Filter::default();
    let mut frame = vec![click(true), click(false), text("A"), text("d"), click(true)];
    for expected in [vec![click(true), click(false)], vec![], vec![text("A"), text("d")], vec![click(true)]] {
        filter.hold_back(&mut frame);
        assert_eq!(std::mem::take(&mut frame), expected);
    }
}
