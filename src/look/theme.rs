//! Colors, sizes and spacing.

use bevy_egui::egui::{
    self, Color32, Context, CornerRadius, FontFamily, FontId, Id, Stroke, TextStyle,
    style::{HandleShape, ScrollAnimation, ScrollStyle},
    vec2,
};
use visavis_cli::Theme;

/// The colors that differ between the themes.
pub struct Palette {
    pub background: Color32,
    pub panel: Color32,
    pub raised: Color32,
    pub border: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub accent_bright: Color32,
    pub opponent: Color32,
    pub warning: Color32,
    pub success: Color32,
    pub selection: Color32,
}

impl Palette {
    const DARK: Self = Self {
        background: rgb(0x171511),
        panel: rgb(0x25221c),
        raised: rgb(0x38342b),
        border: rgb(0x423d32),
        text: rgb(0xf2eee4),
        muted: rgb(0xb0a999),
        accent: rgb(0xf0b445),
        accent_bright: rgb(0xfac869),
        opponent: rgb(0x8fc1ee),
        warning: rgb(0xff8f78),
        success: rgb(0x8fd694),
        selection: rgb(0x7a5a20),
    };

    const LIGHT: Self = Self {
        background: rgb(0xe4ded0),
        panel: rgb(0xf8f5ee),
        raised: rgb(0xd8d0bd),
        border: rgb(0xb3aa96),
        text: rgb(0x262119),
        muted: rgb(0x595142),
        accent: rgb(0x7d4800),
        accent_bright: rgb(0x663a00),
        opponent: rgb(0x17528f),
        warning: rgb(0x9e2612),
        success: rgb(0x17601f),
        selection: rgb(0xf0c878),
    };

    const HIGH_CONTRAST: Self = Self {
        background: rgb(0x000000),
        panel: rgb(0x1a1a1a),
        raised: rgb(0x383838),
        border: rgb(0xbdbdbd),
        text: rgb(0xffffff),
        muted: rgb(0xe6e6e6),
        accent: rgb(0xffe000),
        accent_bright: rgb(0xfff27a),
        opponent: rgb(0x8fe0ff),
        warning: rgb(0xffb3a3),
        success: rgb(0x9cff9c),
        selection: rgb(0x0044cc),
    };

    pub fn of(theme: Theme) -> &'static Self {
        match theme {
            Theme::Dark => &Self::DARK,
            Theme::Light => &Self::LIGHT,
            Theme::HighContrast => &Self::HIGH_CONTRAST,
        }
    }
}

pub const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// For marks on felt and on black pieces.
pub const CHALK: Color32 = Color32::from_rgb(242, 238, 228);
pub const GOLD: Color32 = Color32::from_rgb(240, 180, 69);

/// Under white text, when time is short.
pub const ALARM: Color32 = Color32::from_rgb(176, 30, 12);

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
pub fn zoom(width: f32, height: f32, scale: u16) -> f32 {
    let usual = (((width / 1280.0).min(height / 780.0) * 8.0).floor() / 8.0).max(1.0);
    (usual * f32::from(scale) / 100.0).min((width / 800.0).min(height / 600.0).max(0.75))
}

/// Styles egui's own controls, if the theme has changed.
pub(super) fn apply(ctx: &Context, theme: Theme) {
    let id = Id::new("theme");
    if ctx.data(|data| data.get_temp(id)) == Some(theme) {
        return;
    }
    ctx.data_mut(|data| data.insert_temp(id, theme));
    ctx.set_theme(if theme == Theme::Light { egui::Theme::Light } else { egui::Theme::Dark });
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // Otherwise a press of 0.8 s is no click, and neither is a quick one with a slow frame in the middle.
        options.input_options.max_click_duration = f64::INFINITY;
    });
    let colors = Palette::of(theme);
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
        visuals.text_cursor.stroke = Stroke::new(2.0, colors.accent);
        visuals.weak_text_color = Some(colors.muted);
        visuals.selection.bg_fill = colors.selection;
        visuals.selection.stroke = Stroke::new(1.0, colors.text);
        visuals.window_fill = colors.raised;
        visuals.window_stroke = Stroke::new(1.0, colors.border);
        visuals.extreme_bg_color = colors.background;
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = HandleShape::Circle;
        let widgets = &mut visuals.widgets;
        for (widget, fill) in [
            (&mut widgets.noninteractive, colors.panel),
            (&mut widgets.inactive, colors.border),
            (&mut widgets.hovered, colors.accent),
            (&mut widgets.active, colors.accent),
        ] {
            widget.bg_fill = fill;
            widget.bg_stroke = Stroke::new(1.0, colors.border);
            widget.fg_stroke = Stroke::new(1.0, colors.text);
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
        let colors = Palette::of(theme);
        for ink in
            [colors.text, colors.muted, colors.accent, colors.opponent, colors.warning, colors.success].map(luminance)
        {
            for ground in [colors.background, colors.panel, colors.raised].map(luminance) {
                assert!(ink.max(ground) / ink.min(ground) >= least, "{theme}: {ink} on {ground}");
            }
        }
    }
    for ink in [BLUE_INK, RED_INK, DARK_INK, PENCIL] {
        assert!(luminance(Color32::from_rgb(240, 232, 214)) / luminance(ink) >= 4.5, "{ink:?} on paper");
    }
}
