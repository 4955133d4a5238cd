//! Colors, sizes and spacing.

use bevy_egui::egui::{
    self, Color32, Context, CornerRadius, FontFamily, FontId, Id, Stroke, TextStyle,
    style::{HandleShape, ScrollAnimation, ScrollStyle},
    vec2,
};
use visavis_app::Theme;

use crate::preferences;

/// Each color in the dark, the light and the high-contrast theme.
macro_rules! colors {
    ($($name:ident: $dark:literal $light:literal $contrast:literal,)+) => {$(
        pub fn $name() -> Color32 {
            let [_, red, green, blue] = u32::to_be_bytes(match preferences::get().theme {
                Theme::Dark => $dark,
                Theme::Light => $light,
                Theme::HighContrast => $contrast,
            });
            Color32::from_rgb(red, green, blue)
        }
    )+};
}

colors! {
    background: 0x171511 0xe4ded0 0x000000,
    panel: 0x25221c 0xf8f5ee 0x1a1a1a,
    raised: 0x38342b 0xd8d0bd 0x383838,
    border: 0x423d32 0xb3aa96 0xbdbdbd,
    text: 0xf2eee4 0x262119 0xffffff,
    muted: 0xb0a999 0x595142 0xe6e6e6,
    accent: 0xf0b445 0x7d4800 0xffe000,
    accent_bright: 0xfac869 0x663a00 0xfff27a,
    opponent: 0x8fc1ee 0x17528f 0x8fe0ff,
    warning: 0xff8f78 0x9e2612 0xffb3a3,
    selection: 0x7a5a20 0xf0c878 0x0044cc,
}

/// For marks on felt and on black pieces. The boards are the same in every theme.
pub const CHALK: Color32 = Color32::from_rgb(242, 238, 228);
pub const GOLD: Color32 = Color32::from_rgb(240, 180, 69);

/// Inks, for paper and ivory.
pub const BLUE_INK: Color32 = Color32::from_rgb(33, 70, 132);
pub const RED_INK: Color32 = Color32::from_rgb(178, 58, 40);
pub const DARK_INK: Color32 = Color32::from_rgb(58, 50, 41);
pub const PENCIL: Color32 = Color32::from_rgb(108, 98, 83);

pub const GAP: f32 = 8.0;
pub const MARGIN: f32 = 16.0;
pub const RADIUS: f32 = 10.0;
pub const CONTROL_HEIGHT: f32 = 34.0;

pub const SMALL: f32 = 12.5;
pub const BODY: f32 = 14.5;
pub const HEADING: f32 = 17.0;
pub const TITLE: f32 = 26.0;

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("strong".into()))
}

pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

/// The panels grow with a large window, in steps, so that they do not dwindle beside the board.
/// The player's scale applies as far as the smallest layout still fits.
pub fn zoom(width: f32, height: f32) -> f32 {
    let usual = (((width / 1280.0).min(height / 780.0) * 8.0).floor() / 8.0).max(1.0);
    (usual * f32::from(preferences::get().scale) / 100.0).min((width / 800.0).min(height / 600.0).max(1.0))
}

/// Styles egui's own controls, if the theme has changed.
pub fn apply(ctx: &Context) {
    let (theme, id) = (preferences::get().theme, Id::new("theme"));
    if ctx.data(|data| data.get_temp(id)) == Some(theme) {
        return;
    }
    ctx.data_mut(|data| data.insert_temp(id, theme));
    ctx.set_theme(if theme == Theme::Light { egui::Theme::Light } else { egui::Theme::Dark });
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(|style| {
        style.text_styles.extend([TextStyle::Body, TextStyle::Button].map(|text| (text, regular(BODY))));
        style.spacing.item_spacing = vec2(GAP, GAP);
        style.spacing.scroll = ScrollStyle { bar_width: 5.0, foreground_color: false, ..ScrollStyle::solid() };
        style.spacing.slider_rail_height = 5.0;
        style.interaction.selectable_labels = false;
        style.scroll_animation = ScrollAnimation::none();
        // Each of egui's own animations would wake the whole window.
        style.animation_time = 0.0;

        let visuals = &mut style.visuals;
        // A blinking cursor repaints at the full frame rate.
        visuals.text_cursor.blink = false;
        visuals.text_cursor.stroke = Stroke::new(2.0, accent());
        visuals.weak_text_color = Some(muted());
        visuals.selection.bg_fill = selection();
        visuals.selection.stroke = Stroke::new(1.0, text());
        (visuals.window_fill, visuals.window_stroke) = (raised(), Stroke::new(1.0, border()));
        visuals.extreme_bg_color = background();
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = HandleShape::Circle;
        let widgets = &mut visuals.widgets;
        for (widget, fill) in [
            (&mut widgets.noninteractive, panel()),
            (&mut widgets.inactive, border()),
            (&mut widgets.hovered, accent()),
            (&mut widgets.active, accent()),
        ] {
            (widget.bg_fill, widget.bg_stroke, widget.fg_stroke) =
                (fill, Stroke::new(1.0, border()), Stroke::new(1.0, text()));
            widget.corner_radius = CornerRadius::same(8);
        }
    });
}

#[test]
fn text_has_a_contrast_of_at_least_four_and_a_half() {
    let luminance = |color: Color32| {
        let linear = bevy_egui::egui::Rgba::from(color);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    for (theme, least) in [(Theme::Light, 4.5), (Theme::HighContrast, 6.5), (Theme::Dark, 4.5)] {
        preferences::change(|preferences| preferences.theme = theme);
        for ink in [text(), muted(), accent(), opponent(), warning()].map(luminance) {
            for ground in [background(), panel(), raised()].map(luminance) {
                assert!(ink.max(ground) / ink.min(ground) >= least, "{theme}: {ink} on {ground}");
            }
        }
    }
    for ink in [BLUE_INK, RED_INK, DARK_INK, PENCIL] {
        assert!(luminance(Color32::from_rgb(240, 232, 214)) / luminance(ink) >= 4.5, "{ink:?} on paper");
    }
}
