//! Finds the system's font for a letter. Fonts are loaded one by one, since loading them all can
//! cost hundreds of megabytes.

use bevy_egui::egui::{ColorImage, FontData, FontDefinitions};
use skrifa::{FontRef, MetadataProvider, bitmap::BitmapData, instance::Size};

/// An opponent who writes in every script at once must not fill the memory.
const MAX_LOADED_BYTES: usize = 80 << 20;

/// Pixels. Sharp at double scale, and small enough to shrink well without mipmaps.
const EMOJI_SIZE: u32 = 40;

pub enum Found {
    Font(String, FontData),
    Emoji(char, ColorImage),
}

pub struct Finder {
    embedded: FontDefinitions,
    system: Option<fontdb::Database>,
    loaded: Vec<fontdb::ID>,
    loaded_bytes: usize,
}

fn is_emoji(letter: char) -> bool {
    matches!(letter, '\u{2600}'..='\u{27bf}' | '\u{1f000}'..='\u{1faff}')
}

fn has_outline(font: &FontRef<'_>, letter: char) -> bool {
    font.charmap().map(letter).is_some_and(|glyph| font.outline_glyphs().get(glyph).is_some())
}

fn picture(font: &FontRef<'_>, letter: char) -> Option<ColorImage> {
    let glyph = font.bitmap_strikes().glyph_for_size(Size::new(EMOJI_SIZE as f32), font.charmap().map(letter)?)?;
    let BitmapData::Png(png) = glyph.data else {
        return None;
    };
    let pixels = image::load_from_memory(png).ok()?.thumbnail_exact(EMOJI_SIZE, EMOJI_SIZE).into_rgba8();
    Some(ColorImage::from_rgba_unmultiplied([EMOJI_SIZE as usize; 2], &pixels))
}

impl Finder {
    pub fn new(embedded: FontDefinitions) -> Self {
        Self { embedded, system: None, loaded: Vec::new(), loaded_bytes: 0 }
    }

    pub fn find(&mut self, mut letters: Vec<char>) -> Vec<Found> {
        let emoji: Vec<char> = letters.iter().copied().filter(|letter| is_emoji(*letter)).collect();
        for font in self.embedded.font_data.values().filter_map(|data| FontRef::new(&data.font).ok()) {
            letters.retain(|letter| !has_outline(&font, *letter));
        }
        if letters.is_empty() && emoji.is_empty() {
            return Vec::new();
        }
        let system = self.system.take().unwrap_or_else(|| {
            let mut system = fontdb::Database::new();
            system.load_system_fonts();
            system
        });
        let mut found = Vec::new();
        for face in system.faces().filter(|face| face.post_script_name.contains("Emoji")) {
            system.with_face_data(face.id, |bytes, index| {
                let font = FontRef::from_index(bytes, index).ok();
                for (letter, picture) in
                    emoji.iter().filter_map(|letter| Some((*letter, picture(font.as_ref()?, *letter)?)))
                {
                    letters.retain(|missing| *missing != letter);
                    found.push(Found::Emoji(letter, picture));
                }
            });
        }
        found.extend(self.load_fonts(&system, letters));
        self.system = Some(system);
        found
    }

    fn load_fonts(&mut self, system: &fontdb::Database, mut letters: Vec<char>) -> Vec<Found> {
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
            if letters.is_empty() {
                break;
            }
            system.with_face_data(face.id, |bytes, index| {
                let is_new = !self.loaded.contains(&face.id);
                if is_new && self.loaded_bytes + bytes.len() > MAX_LOADED_BYTES {
                    return;
                }
                let font = FontRef::from_index(bytes, index);
                if font.is_ok_and(|font| letters.extract_if(.., |letter| has_outline(&font, *letter)).count() > 0)
                    && is_new
                {
                    self.loaded.push(face.id);
                    self.loaded_bytes += bytes.len();
                    // egui copies owned fonts, and this one is kept until the program ends anyway.
                    let font = FontData { index, ..FontData::from_static(bytes.to_vec().leak()) };
                    found.push(Found::Font(face.post_script_name.clone(), font));
                }
            });
        }
        found
    }
}

/// Needs fonts for Chinese, Korean and emoji on the system, which scripts/test installs.
#[test]
fn a_system_font_is_loaded_only_for_letters_that_need_one() {
    let mut finder = Finder::new(super::fonts::embedded());
    assert!(finder.find("Jürgen Việt Ωж".chars().collect()).is_empty() && finder.system.is_none());
    let found = finder.find("五目오목🥳".chars().collect());
    for letter in "五目오목🥳".chars() {
        let shows = |found: &Found| match found {
            Found::Font(_, data) => has_outline(&FontRef::from_index(&data.font, data.index).unwrap(), letter),
            Found::Emoji(emoji, _) => *emoji == letter,
        };
        assert!(found.iter().any(shows), "{letter}");
    }
    assert!(finder.find("五".chars().collect()).is_empty());
}
