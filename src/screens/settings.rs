//! The settings, and the list of keys. A change takes effect at once.

use std::sync::mpsc::Receiver;

use bevy_egui::egui::{Align2, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_cli::{Animation, KeyColor, Language, Preferences, StreamLayout, Theme};
use visavis_table::{Name, TextError};
use visavis_view::BoardLook;

use super::{
    Go,
    files::{PATH_LIMIT, Picked, pick},
    links,
    page::Page,
};
use crate::{
    background::arrived,
    look::{
        Look, theme,
        widgets::{self, Button, captioned, choices, switch},
    },
    pace::Waker,
    preferences::LivePreferences,
    sound::{Cue, Sounds},
    words::Explain,
};

const SCALES: [u16; 5] = [75, 100, 125, 150, 200];

const KEY_COLORS: [(&str, KeyColor); 3] =
    [("key-magenta", KeyColor::MAGENTA), ("key-cyan", KeyColor([0, 255, 255])), ("key-blue", KeyColor([0, 0, 255]))];

/// The message that names the keys, and the one that says what they do.
const KEYS: [(&str, &str); 14] = [
    ("keys-tab", "keys-tab-does"),
    ("keys-escape", "keys-escape-does"),
    ("keys-type", "keys-type-does"),
    ("keys-cursor", "keys-cursor-does"),
    ("keys-arrows", "keys-arrows-does"),
    ("keys-analysis", "keys-analysis-does"),
    ("keys-dice", "keys-dice-does"),
    ("keys-row", "keys-row-does"),
    ("keys-chat", "keys-chat-does"),
    ("keys-offer", "keys-offer-does"),
    ("keys-answer", "keys-answer-does"),
    ("keys-resign", "keys-resign-does"),
    ("keys-window", "keys-window-does"),
    ("keys-help", "keys-help-does"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    General,
    Streaming,
    Keys,
}

pub struct SettingsScreen {
    tab: Tab,
    /// What is in the fields, which may not be a value yet.
    alias: String,
    color: String,
    port: String,
    picking: Option<Receiver<Picked>>,
    waker: Waker,
}

fn options<T: Copy + ToString>(prefix: &str, all: &[T]) -> Vec<(Button, T)> {
    all.iter()
        .map(|option| (Button::new(&format!("{prefix}-{}", option.to_string().to_lowercase())), *option))
        .collect()
}

impl SettingsScreen {
    pub fn new(tab: Tab, now: &Preferences, waker: Waker) -> Self {
        let alias = now.opponent_alias.as_ref().map(Name::to_string).unwrap_or_default();
        Self {
            tab,
            alias,
            color: now.stream_key_color.to_string(),
            port: now.overlay_port.to_string(),
            picking: None,
            waker,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, page: Page<'_>, live: &mut LivePreferences, sounds: &Sounds) -> Option<Go> {
        page.show(ui, t!(ui, "settings"), (720.0, 660.0), |ui| {
            let tabs = [
                ("settings-general", Tab::General),
                ("settings-streaming", Tab::Streaming),
                ("settings-keys", Tab::Keys),
            ];
            let tabs = tabs.map(|(id, tab)| (Button::new(id).selected(tab == self.tab), tab));
            self.tab = widgets::button_row(ui, tabs).unwrap_or(self.tab);
            ui.add_space(4.0);
            let before = live.get().clone();
            let mut after = Preferences::clone(&before);
            ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink([false, true]).show(ui, |ui| match self.tab {
                Tab::General => show_general(ui, &mut after),
                Tab::Streaming => self.show_streaming(ui, &mut after, live),
                Tab::Keys => show_keys(ui),
            });
            if after != *before {
                if after.volume != before.volume || after.mute != before.mute {
                    sounds.play(Cue::Stone, &after);
                }
                *live.edit() = after;
            }
            None
        })
    }

    fn show_streaming(&mut self, ui: &mut Ui, preferences: &mut Preferences, live: &LivePreferences) {
        captioned(ui, &t!(ui, "settings-privacy"), |ui| {
            switch(ui, "streamer-mode", &mut preferences.streamer_mode);
            switch(ui, "mute-chat", &mut preferences.mute_chat);
            widgets::field(ui, "alias-field", &mut self.alias, 4 * Name::LIMIT, 220.0);
        });
        match self.alias.parse::<Name>() {
            Ok(alias) => preferences.opponent_alias = Some(alias),
            Err(TextError::Empty) => preferences.opponent_alias = None,
            Err(error) => widgets::warning(ui, &error.explain(ui.words())),
        }
        explain(ui, t!(ui, "streamer-mode-hint"));
        captioned(ui, &t!(ui, "settings-show"), |ui| {
            switch(ui, "stream-window", &mut preferences.stream_window);
            switch(ui, "overlay", &mut preferences.overlay);
            switch(ui, "stream-chat", &mut preferences.stream_chat);
        });
        explain(ui, t!(ui, "stream-hint"));
        choices(ui, &t!(ui, "settings-layout"), &mut preferences.stream_layout, options("layout", StreamLayout::ALL));
        captioned(ui, "", |ui| {
            switch(ui, "stream-perspective", &mut preferences.stream_perspective);
            switch(ui, "stream-webcam", &mut preferences.stream_webcam);
        });
        captioned(ui, &t!(ui, "settings-brand"), |ui| {
            widgets::field(ui, "stream-title-field", &mut preferences.stream_title, 80, 230.0);
            // A path holds the user's login name, which streamer mode keeps off the screen.
            widgets::link_field(ui, "stream-logo-field", &mut preferences.stream_logo, PATH_LIMIT, 250.0);
            if Button::symbol("open-choose", icon::FOLDER_OPEN).enabled(self.picking.is_none()).show(ui) {
                self.picking =
                    Some(pick(&self.waker, || rfd::FileDialog::new().add_filter("PNG", &["png"]).pick_file()));
            }
        });
        if let Some(Picked::Path(path)) = arrived(&mut self.picking) {
            preferences.stream_logo = path.to_string_lossy().into();
        }
        if let Some(cause) = live.overlay.logo_trouble() {
            widgets::warning(ui, &t!(ui, "stream-logo-unusable", cause = cause));
        }
        captioned(ui, &t!(ui, "settings-background"), |ui| {
            preferences.stream_keyed &= !Button::new("key-none").selected(!preferences.stream_keyed).show(ui);
            for (id, color) in KEY_COLORS {
                if Button::new(id).selected(preferences.stream_keyed && preferences.stream_key_color == color).show(ui)
                {
                    preferences.stream_keyed = true;
                    preferences.stream_key_color = color;
                    self.color = color.to_string();
                }
            }
            let typed = widgets::field(ui, "color-field", &mut self.color, 9, 96.0).response.changed();
            if let Some(color) = KeyColor::parse(&self.color)
                && typed
            {
                preferences.stream_keyed = true;
                preferences.stream_key_color = color;
            }
        });
        if KeyColor::parse(&self.color).is_none() {
            widgets::warning(ui, &t!(ui, "color-invalid"));
        }
        captioned(ui, &t!(ui, "settings-port"), |ui| {
            let field = widgets::field(ui, "port-field", &mut self.port, 5, 96.0);
            if let Some(port) = self.valid_port()
                && (field.submitted || field.response.lost_focus())
            {
                preferences.overlay_port = port;
            }
            if let Some(Ok(serving)) = live.serving() {
                links::copy_button(ui, "overlay-copy", &serving.url(), false, |button| button.width(260.0));
            }
        });
        if let Some(folder) = live.local_files() {
            captioned(ui, "", |ui| {
                links::copy_button(ui, "overlay-files-copy", &folder.display(), false, |button| button.width(364.0))
            });
            explain(ui, t!(ui, "overlay-files-hint"));
        }
        if self.valid_port().is_none() {
            widgets::warning(ui, &t!(ui, "port-invalid"));
        }
        if let Some(Err(error)) = live.serving() {
            widgets::warning(ui, &error.explain(ui.words()));
        }
    }

    fn valid_port(&self) -> Option<u16> {
        self.port.trim().parse().ok().filter(|port| *port > 0)
    }
}

/// A hint under a row, in line with its controls.
fn explain(ui: &mut Ui, hint: String) {
    ui.horizontal_top(|ui| {
        ui.add_space(widgets::CAPTION_WIDTH + theme::GAP);
        widgets::hint(ui, hint);
    });
    ui.add_space(theme::GAP);
}

fn show_general(ui: &mut Ui, preferences: &mut Preferences) {
    choices(ui, &t!(ui, "settings-language"), &mut preferences.language, options("language", Language::ALL));
    choices(ui, &t!(ui, "settings-theme"), &mut preferences.theme, options("theme", Theme::ALL));
    let scales =
        SCALES.map(|scale| (Button::labeled(&format!("scale-{scale}"), t!(ui, "percent", count = scale)), scale));
    choices(ui, &t!(ui, "settings-scale"), &mut preferences.scale, scales);
    explain(ui, t!(ui, "scale-hint"));
    captioned(ui, &t!(ui, "settings-window"), |ui| switch(ui, "full-screen", &mut preferences.full_screen));
    choices(ui, &t!(ui, "settings-look"), &mut preferences.board_look, options("look", BoardLook::ALL));
    choices(ui, &t!(ui, "settings-animation"), &mut preferences.animation, options("animation", Animation::ALL));
    captioned(ui, &t!(ui, "settings-board"), |ui| {
        switch(ui, "move-numbers", &mut preferences.move_numbers);
        switch(ui, "confirm-moves", &mut preferences.confirm_moves);
        switch(ui, "premoves", &mut preferences.premoves);
        switch(ui, "move-dots", &mut preferences.move_dots);
    });
    ui.add_space(theme::GAP);
    let words = ui.words();
    let mut tens = preferences.volume.div_ceil(10);
    if widgets::slider(ui, &t!(ui, "settings-volume"), &mut tens, 0..=10, |tens| {
        t!(words, "percent", count = 10 * tens)
    }) {
        preferences.volume = 10 * tens;
    }
    captioned(ui, "", |ui| switch(ui, "mute", &mut preferences.mute));
}

fn show_keys(ui: &mut Ui) {
    for (keys, effect) in KEYS {
        ui.horizontal_top(|ui| {
            let rect = ui.allocate_exact_size(vec2(210.0, 20.0), Sense::hover()).0;
            let mut keys = ui.words().get(keys);
            if cfg!(target_os = "macos") {
                keys = keys.replace("Ctrl", "Cmd").replace("Strg", "Cmd");
            }
            widgets::paint_line(
                ui,
                rect.left_top(),
                Align2::LEFT_TOP,
                &keys,
                theme::strong(theme::BODY),
                ui.colors().accent,
                rect.width(),
            );
            widgets::body(ui, ui.words().get(effect));
        });
    }
}
