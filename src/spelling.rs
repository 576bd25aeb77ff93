//! Which name a mistyped one was meant to be.

/// Comparing takes the product of two lengths, so of longer texts only the ends count.
const MAX_CHARACTERS: usize = 64;

/// From 0, for nothing in common, to 1 for the same text in any letter case.
pub(crate) fn likeness(a: &str, b: &str) -> f64 {
    let [a, b] = [a, b].map(|text| {
        let start = text.char_indices().nth_back(MAX_CHARACTERS - 1).map_or(0, |(at, _)| at);
        text[start..].to_lowercase()
    });
    1.0 - strsim::osa_distance(&a, &b) as f64 / a.chars().count().max(b.chars().count()).max(1) as f64
}
