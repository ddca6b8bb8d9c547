//! The embedded fonts: what they can draw, how wide it comes out, and how text enters SVG.
//!
//! It must not assume that text is Latin, short or free of markup.

use resvg::usvg::{Font, FontData, FontKey, FontResolver, FontStyle};
use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
};

const SERIF: FontKey = FontKey(0);
const ITALIC: FontKey = FontKey(1);
/// The sans face covers scripts that the serif lacks, such as Arabic and Hebrew.
const FALLBACK: FontKey = FontKey(2);

fn face(key: FontKey) -> &'static [u8] {
    match key {
        SERIF => dejavu::serif_condensed::regular(),
        ITALIC => dejavu::serif_condensed::italic(),
        _ => dejavu::sans_condensed::regular(),
    }
}

pub struct Fonts;

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(if font.style() == FontStyle::Normal { SERIF } else { ITALIC })
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        Some(FALLBACK)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(face(key), 0))
    }
}

/// The width of `text` at a font size of `size`, or `None` if a character has no glyph.
pub fn width(text: &str, size: i32) -> Option<i32> {
    let faces = [SERIF, FALLBACK].map(|key| {
        let font = FontRef::new(face(key)).expect("the embedded fonts are valid");
        (font.charmap(), font.glyph_metrics(Size::new(size as f32), LocationRef::default()))
    });
    let advance = |character: char| {
        faces.iter().find_map(|(glyphs, metrics)| metrics.advance_width(glyphs.map(character)?))
    };
    text.chars().map(advance).sum::<Option<f32>>().map(|width| width.ceil() as i32)
}

/// `text` as the content of an element, less the characters that XML cannot hold.
pub fn escape(text: &str) -> String {
    let legal: String = text.chars().filter(|&c| is_printable(c)).collect();
    legal.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}')
}
