//! Colors, sizes and spacing.

use bevy_egui::egui::{
    Color32, Context, CornerRadius, FontFamily, FontId, Stroke, TextStyle, Theme,
    style::{HandleShape, ScrollAnimation, ScrollStyle},
    vec2,
};

pub const BACKGROUND: Color32 = Color32::from_rgb(23, 21, 17);
pub const PANEL: Color32 = Color32::from_rgb(37, 34, 28);
pub const RAISED: Color32 = Color32::from_rgb(56, 52, 43);
pub const BORDER: Color32 = Color32::from_rgb(66, 61, 50);
pub const TEXT: Color32 = Color32::from_rgb(242, 238, 228);
pub const MUTED: Color32 = Color32::from_rgb(176, 169, 153);
pub const ACCENT: Color32 = Color32::from_rgb(240, 180, 69);
pub const ACCENT_BRIGHT: Color32 = Color32::from_rgb(250, 200, 105);
pub const OPPONENT: Color32 = Color32::from_rgb(143, 193, 238);
pub const WARNING: Color32 = Color32::from_rgb(255, 143, 120);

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
pub fn zoom(width: f32, height: f32) -> f32 {
    (((width / 1280.0).min(height / 780.0) * 8.0).floor() / 8.0).max(1.0)
}

pub fn apply(ctx: &Context) {
    ctx.set_theme(Theme::Dark);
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
        visuals.text_cursor.stroke = Stroke::new(2.0, ACCENT);
        visuals.weak_text_color = Some(MUTED);
        visuals.selection.bg_fill = Color32::from_rgb(122, 90, 32);
        visuals.selection.stroke = Stroke::new(1.0, TEXT);
        (visuals.window_fill, visuals.window_stroke) = (RAISED, Stroke::new(1.0, BORDER));
        visuals.extreme_bg_color = BACKGROUND;
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = HandleShape::Circle;
        let widgets = &mut visuals.widgets;
        for (widget, fill) in [
            (&mut widgets.noninteractive, PANEL),
            (&mut widgets.inactive, BORDER),
            (&mut widgets.hovered, ACCENT),
            (&mut widgets.active, ACCENT),
        ] {
            (widget.bg_fill, widget.bg_stroke, widget.fg_stroke) =
                (fill, Stroke::new(1.0, BORDER), Stroke::new(1.0, TEXT));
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
    for light in [TEXT, MUTED, ACCENT, OPPONENT, WARNING] {
        for dark in [BACKGROUND, PANEL, RAISED] {
            assert!(luminance(light) / luminance(dark) >= 4.5, "{light:?} on {dark:?}");
        }
    }
    for ink in [BLUE_INK, RED_INK, DARK_INK, PENCIL] {
        assert!(luminance(Color32::from_rgb(240, 232, 214)) / luminance(ink) >= 4.5, "{ink:?} on paper");
    }
}
