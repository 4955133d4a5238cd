//! The embedded fonts, and filling their gaps from the system's as text first needs it.

use std::{
    collections::{HashMap, HashSet},
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
};

use bevy_egui::egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontTweak, Id, Rect, Shape, TextureHandle, TextureOptions,
    Vec2,
    epaint::{
        TextShape,
        text::{FontInsert, FontPriority, InsertFontFamily, VariationCoords},
    },
    pos2, vec2,
};

use super::{
    system_fonts::{Finder, Found},
    theme,
};
use crate::pace::Waker;

pub struct Fonts {
    seen: HashSet<char>,
    wanted: Sender<Vec<char>>,
    arrivals: Receiver<Found>,
    found: Vec<Found>,
}

/// What one window has been given.
#[derive(Clone, Default)]
struct Outfit {
    taken: usize,
    emoji: HashMap<char, TextureHandle>,
}

impl Fonts {
    pub fn new(waker: Waker) -> Self {
        let (wanted, requests) = mpsc::channel();
        let (deliver, arrivals) = mpsc::channel();
        std::thread::spawn(move || {
            let mut finder = Finder::new(embedded());
            for found in requests.into_iter().flat_map(|letters| finder.find(letters)) {
                let _ = deliver.send(found);
                waker();
            }
        });
        Self { seen: HashSet::new(), wanted, arrivals, found: Vec::new() }
    }

    /// Hands a window's egui what is new, and tells whether it has fonts to draw with yet.
    pub fn install(&mut self, ctx: &Context) -> bool {
        let installed: Option<Outfit> = ctx.data(|data| data.get_temp(Id::NULL));
        if installed.is_none() {
            ctx.set_fonts(embedded());
        }
        let was_installed = installed.is_some();
        let mut outfit = installed.unwrap_or_default();
        self.found.extend(self.arrivals.try_iter());
        for found in &self.found[std::mem::replace(&mut outfit.taken, self.found.len())..] {
            match found {
                Found::Font(name, font) => {
                    let families = [FontFamily::Proportional, theme::strong(1.0).family];
                    let families = families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
                    ctx.add_font(FontInsert::new(name, font.clone(), families.into()));
                }
                Found::Emoji(letter, picture) => {
                    outfit.emoji.insert(*letter, ctx.load_texture(*letter, picture.clone(), TextureOptions::LINEAR));
                }
            }
            ctx.request_repaint();
        }
        ctx.data_mut(|data| data.insert_temp(Id::NULL, outfit));
        was_installed
    }

    pub fn cover_visible_text(&mut self, ctx: &Context) {
        let outfit = ctx.data(|data| data.get_temp::<Outfit>(Id::NULL)).unwrap_or_default();
        let mut new = Vec::new();
        super::each_text(ctx, |shape| {
            let Shape::Text(text) = &*shape else { return };
            let letters = || text.galley.text().chars().filter(|letter| !letter.is_ascii());
            new.extend(letters().filter(|letter| self.seen.insert(*letter)));
            if letters().any(|letter| outfit.emoji.contains_key(&letter)) {
                *shape = outfit.with_colored_emoji(text.clone());
            }
        });
        if !new.is_empty() {
            let _ = self.wanted.send(new);
        }
    }
}

impl Outfit {
    /// egui draws outlines only. This hides what it has drawn for an emoji, and puts the picture there.
    fn with_colored_emoji(&self, mut text: TextShape) -> Shape {
        let mut shapes = Vec::new();
        for placed in &mut Arc::make_mut(&mut text.galley).rows {
            let origin = text.pos + placed.pos.to_vec2();
            let row = Arc::make_mut(&mut placed.row);
            for glyph in row.glyphs.iter().filter(|glyph| !glyph.uv_rect.is_nothing()) {
                let Some(picture) = self.emoji.get(&glyph.chr) else {
                    continue;
                };
                for corner in row.visuals.mesh.vertices.iter_mut().skip(glyph.first_vertex as usize).take(4) {
                    corner.color = Color32::TRANSPARENT;
                }
                let center = origin + vec2(glyph.pos.x + glyph.advance_width / 2.0, row.size.y / 2.0);
                let rect =
                    Rect::from_center_size(center, Vec2::splat(glyph.font_height.min(glyph.advance_width * 1.35)));
                shapes.push(Shape::image(
                    picture.id(),
                    rect,
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                    Color32::WHITE,
                ));
            }
        }
        shapes.insert(0, text.into());
        Shape::Vec(shapes)
    }
}

pub(super) fn embedded() -> FontDefinitions {
    let inter = |weight: f32| {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)
    };
    let mut fonts = FontDefinitions::default();
    // egui's own fonts stay behind ours for their emoji, at full size.
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    fonts.font_data.values_mut().for_each(|font| Arc::make_mut(font).tweak.scale = 1.0);
    fonts.font_data.retain(|name, _| fallbacks.contains(name));
    for (name, font, family) in [
        ("Inter", inter(400.0), FontFamily::Proportional),
        ("Inter", inter(400.0), FontFamily::Monospace),
        ("Inter Semibold", inter(620.0), theme::strong(1.0).family),
        // A family of their own, since Inter uses the same private code points.
        ("Phosphor", FontData::from_static(egui_phosphor::Variant::Regular.font_bytes()), theme::icons(1.0).family),
    ] {
        fonts.font_data.insert(name.to_owned(), Arc::new(font));
        fonts.families.insert(family, [vec![name.to_owned()], fallbacks.clone()].concat());
    }
    fonts
}
