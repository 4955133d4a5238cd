//! The embedded fonts, and the system's for any other script. Those are loaded one by one when a
//! letter first needs them, since loading them all can cost hundreds of megabytes.

use std::{
    collections::HashSet,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
};

use bevy_egui::egui::{
    Context, FontData, FontDefinitions, FontFamily, FontTweak, Shape,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily, VariationCoords},
};
use skrifa::{FontRef, MetadataProvider};

use super::theme;
use crate::pace::Waker;

/// An opponent who writes in every script at once must not fill the memory.
const MAX_LOADED_BYTES: usize = 80 << 20;

pub struct Fonts {
    installed: bool,
    seen: HashSet<char>,
    wanted: Sender<Vec<char>>,
    found: Receiver<(String, FontData)>,
}

impl Fonts {
    pub fn new(waker: Waker) -> Self {
        let (wanted, requests) = mpsc::channel();
        let (deliver, found) = mpsc::channel();
        std::thread::spawn(move || {
            let mut finder = Finder::new();
            for letters in requests {
                for font in finder.fonts_for(letters) {
                    let _ = deliver.send(font);
                    waker();
                }
            }
        });
        Self { installed: false, seen: HashSet::new(), wanted, found }
    }

    /// Hands egui what is new, and tells whether it has fonts to draw with yet.
    pub fn install(&mut self, ctx: &Context) -> bool {
        if !self.installed {
            ctx.set_fonts(embedded());
        }
        for (name, font) in self.found.try_iter() {
            let families = [FontFamily::Proportional, theme::strong(1.0).family];
            let families = families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
            ctx.add_font(FontInsert::new(&name, font, families.into()));
            ctx.request_repaint();
        }
        std::mem::replace(&mut self.installed, true)
    }

    /// Looks through all text of this pass, so that no screen has to remember to ask.
    pub fn cover_visible_text(&mut self, ctx: &Context) {
        let layers: Vec<_> = ctx.memory(|memory| memory.layer_ids().collect());
        let mut new = Vec::new();
        ctx.graphics(|graphics| {
            for shape in layers.iter().filter_map(|layer| graphics.get(*layer)).flat_map(|list| list.all_entries()) {
                if let Shape::Text(text) = &shape.shape {
                    new.extend(
                        text.galley.text().chars().filter(|letter| !letter.is_ascii() && self.seen.insert(*letter)),
                    );
                }
            }
        });
        if !new.is_empty() {
            let _ = self.wanted.send(new);
        }
    }
}

fn embedded() -> FontDefinitions {
    let inter = |weight: f32| {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)
    };
    let mut fonts = FontDefinitions::default();
    // egui's own fonts stay behind ours, for their emoji.
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, font, family) in [
        ("Inter", inter(400.0), FontFamily::Proportional),
        ("Inter Semibold", inter(620.0), theme::strong(1.0).family),
        // A family of their own, since Inter uses the same private code points.
        ("Phosphor", FontData::from_static(egui_phosphor::Variant::Regular.font_bytes()), theme::icons(1.0).family),
    ] {
        fonts.font_data.insert(name.to_owned(), Arc::new(font));
        fonts.families.insert(family, [vec![name.to_owned()], fallbacks.clone()].concat());
    }
    fonts
}

/// egui draws outlines only, so a font of colored bitmaps is of no use.
fn draws(font: &FontRef<'_>, letter: char) -> bool {
    font.charmap().map(letter).is_some_and(|glyph| font.outline_glyphs().get(glyph).is_some())
}

struct Finder {
    embedded: FontDefinitions,
    system: Option<fontdb::Database>,
    loaded: Vec<fontdb::ID>,
    loaded_bytes: usize,
}

impl Finder {
    fn new() -> Self {
        Self { embedded: embedded(), system: None, loaded: Vec::new(), loaded_bytes: 0 }
    }

    fn fonts_for(&mut self, mut letters: Vec<char>) -> Vec<(String, FontData)> {
        let in_use = self.embedded.families.values().flatten().filter(|name| *name != "Hack");
        for font in in_use.filter_map(|name| FontRef::new(&self.embedded.font_data.get(name)?.font).ok()) {
            letters.retain(|letter| !draws(&font, *letter));
        }
        if letters.is_empty() {
            return Vec::new();
        }
        let system = self.system.get_or_insert_with(|| {
            let mut system = fontdb::Database::new();
            system.load_system_fonts();
            system
        });
        // What is loaded already comes first, and then what goes best with Inter.
        let mut faces: Vec<_> = system.faces().collect();
        faces.sort_by_key(|face| {
            let plain = face.style == fontdb::Style::Normal && !face.monospaced;
            (
                !self.loaded.contains(&face.id),
                !plain,
                face.weight.0.abs_diff(400),
                !face.post_script_name.contains("Sans"),
            )
        });
        let mut found = Vec::new();
        for face in faces {
            system.with_face_data(face.id, |bytes, index| {
                let is_new = !self.loaded.contains(&face.id);
                let font = FontRef::from_index(bytes, index)
                    .ok()
                    .filter(|_| !is_new || self.loaded_bytes + bytes.len() <= MAX_LOADED_BYTES)?;
                let covered = letters.extract_if(.., |letter| draws(&font, *letter)).count();
                (covered > 0 && is_new).then(|| {
                    self.loaded.push(face.id);
                    self.loaded_bytes += bytes.len();
                    // egui copies owned fonts, and this one is kept until the program ends anyway.
                    found.push((
                        face.post_script_name.clone(),
                        FontData { index, ..FontData::from_static(bytes.to_vec().leak()) },
                    ));
                })
            });
            if letters.is_empty() {
                break;
            }
        }
        found
    }
}

/// Needs a Chinese and Korean font on the system, which scripts/test installs.
#[test]
fn a_system_font_is_loaded_only_for_letters_that_need_one() {
    let mut finder = Finder::new();
    assert!(finder.fonts_for("Jürgen Việt Ωж🎲".chars().collect()).is_empty() && finder.system.is_none());
    let found = finder.fonts_for("五目오목".chars().collect());
    for letter in "五目오목".chars() {
        assert!(
            found.iter().any(|(_, data)| draws(&FontRef::from_index(&data.font, data.index).unwrap(), letter)),
            "{letter}"
        );
    }
    assert!(finder.fonts_for("五".chars().collect()).is_empty());
}
