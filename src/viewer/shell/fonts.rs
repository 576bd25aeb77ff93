//! The font atlas: drawn at the screen's own resolution, with whatever further characters the names on show need.

use std::collections::BTreeSet;

use imgui::{Context, FontConfig, FontGlyphRanges, FontSource};
use ttf_parser::Face;

const TEXT: &[u8] = include_bytes!("../../../assets/fonts/text.otf");
const ICONS: &[u8] = include_bytes!("../../../assets/fonts/icons.ttf");
const TEXT_RANGES: &[u32] = &[0x20, 0x17f, 0x2000, 0x25ff, 0xfffd, 0xfffd, 0];
const ICON_RANGES: &[u32] = &[0xe000, 0xefff, 0];
/// In logical pixels.
const LINE_HEIGHT: f32 = 16.0;
/// Keeps the atlas within any device's limits, whatever a file's names hold.
const MAX_FURTHER_CHARACTERS: usize = 8000;

#[derive(Default)]
pub(super) struct Fonts {
    scale: f32,
    /// Every character beyond ASCII that has been asked for.
    seen: BTreeSet<char>,
    /// Fonts of the system, each with the characters that it supplies.
    borrowed: Vec<(Vec<u8>, BTreeSet<char>)>,
    system: Option<fontdb::Database>,
}

impl Fonts {
    /// Makes sure that the atlas can show these texts at this scale. True if it had to change.
    pub fn prepare<'a>(&mut self, imgui: &mut Context, scale: f32, texts: impl Iterator<Item = &'a str>) -> bool {
        let characters = texts.filter(|text| !text.is_ascii()).flat_map(str::chars).filter(|c| !c.is_ascii());
        let new = characters.filter(|&c| self.seen.len() < MAX_FURTHER_CHARACTERS && self.seen.insert(c)).collect();
        let changed = self.borrow(new) || scale != self.scale;
        if changed {
            self.scale = scale;
            self.fill(imgui);
        }
        changed
    }

    /// Finds fonts for the characters that ours lacks. True if it found any.
    fn borrow(&mut self, mut missing: BTreeSet<char>) -> bool {
        let take = |font: &[u8], missing: &mut BTreeSet<char>| -> BTreeSet<char> {
            let found = covered(font, missing);
            missing.retain(|c| !found.contains(c));
            found
        };
        if !missing.is_empty() {
            take(TEXT, &mut missing);
        }
        let wanted = missing.len();
        for (font, characters) in self.borrowed.iter_mut().filter(|_| wanted > 0) {
            characters.extend(take(font, &mut missing));
        }
        while let Some(font) = self.system_font_for(&missing) {
            let characters = take(&font, &mut missing);
            self.borrowed.push((font, characters));
        }
        missing.len() < wanted
    }

    /// The installed font that has most of these characters, and is most like ours.
    fn system_font_for(&mut self, characters: &BTreeSet<char>) -> Option<Vec<u8>> {
        characters.first()?;
        let system = self.system.get_or_insert_with(|| {
            let mut system = fontdb::Database::new();
            system.load_system_fonts();
            system
        });
        // imgui reads only the first face of a collection.
        let upright = system.faces().filter(|face| face.index == 0 && face.style == fontdb::Style::Normal);
        let ranked = upright.filter_map(|face| {
            let count = system.with_face_data(face.id, |font, _| covered(font, characters).len())?;
            let likeness = (face.weight == fontdb::Weight::NORMAL, !face.post_script_name.contains("Serif"));
            (count > 0).then_some((count, likeness, !face.monospaced, face.id))
        });
        let (.., best) = ranked.max()?;
        system.with_face_data(best, |font, _| font.to_vec())
    }

    fn fill(&self, imgui: &mut Context) {
        let line = (LINE_HEIGHT * self.scale).round();
        let source = |data, size_pixels, ranges, drop: f32| {
            let config = FontConfig {
                glyph_ranges: FontGlyphRanges::from_slice(ranges),
                glyph_offset: [0.0, drop.round()],
                oversample_h: 2,
                ..FontConfig::default()
            };
            FontSource::TtfData { data, size_pixels, config: Some(config) }
        };
        let mut sources = vec![source(TEXT, line, TEXT_RANGES, 0.0), source(ICONS, line, ICON_RANGES, 0.19 * line)];
        for (font, characters) in &self.borrowed {
            // imgui keeps the pointer. It is a few bytes for each character, and only when one is new.
            let ranges = characters.iter().flat_map(|&c| [u32::from(c); 2]).chain([0]).collect::<Vec<_>>().leak();
            sources.push(source(font, line * line_in_ems(font) / line_in_ems(TEXT), ranges, 0.0));
        }
        imgui.fonts().clear();
        imgui.fonts().add_font(&sources);
        imgui.io_mut().font_global_scale = 1.0 / self.scale;
    }
}

/// Which of these characters imgui can draw from a font. It needs outlines, which colour emoji fonts lack.
fn covered(font: &[u8], characters: &BTreeSet<char>) -> BTreeSet<char> {
    let face = Face::parse(font, 0).ok().filter(|face| face.tables().glyf.is_some() || face.tables().cff.is_some());
    characters.iter().copied().filter(|&c| face.as_ref().is_some_and(|face| face.glyph_index(c).is_some())).collect()
}

/// imgui sizes a font by its line, and letters of two fonts match when their ems do.
fn line_in_ems(font: &[u8]) -> f32 {
    Face::parse(font, 0).map_or(1.0, |face| {
        let line = face.tables().hhea;
        (f32::from(line.ascender) - f32::from(line.descender)) / f32::from(face.units_per_em())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_japanese_characters_asked_for_are_borrowed_from_the_system() {
        let mut fonts = Fonts::default();
        assert!(!fonts.borrow("é…".chars().collect()) && fonts.system.is_none());
        assert!(fonts.borrow("髪まé".chars().collect()), "no Japanese font is installed; tools/test installs one");
        let borrowed: BTreeSet<char> = fonts.borrowed.iter().flat_map(|(_, characters)| characters.clone()).collect();
        assert_eq!(borrowed, "髪ま".chars().collect());
    }
}
