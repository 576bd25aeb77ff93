//! Keys that pick out a region within a material.

use std::ops::RangeInclusive;

use super::{Kind, Leaf, MapFile, Value};

params! {
    /// What a region is made of. It is where all of these agree.
    pub struct Region {
        /// The region's mesh islands, which `celwright info --islands` lists. Empty leaves it to the mask.
        islands: NumberList = NumberList::default();
        /// An image laid out as the base colour is, and light where the region is. Empty leaves it to the islands.
        mask: MapFile = MapFile::default();
        /// A pattern for the names of the models that have the region.
        model: String = "*".into();
        /// A pattern for the names of the objects that have the region.
        object: String = "*".into();
        /// A pattern for the names of the materials that have the region.
        material: String = "*".into();
    }
}

impl Region {
    /// Whether it has neither islands nor a mask, and so covers nothing.
    pub fn is_empty(&self) -> bool {
        self.islands.0.is_empty() && !self.mask.is_given()
    }

    /// Whether some of an island can be in it.
    pub fn admits(&self, island: u32) -> bool {
        self.islands.0.is_empty() || self.islands.0.iter().any(|run| run.contains(&island))
    }
}

/// Whole numbers from 1, written like `3, 7-9`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NumberList(pub Vec<RangeInclusive<u32>>);

impl Leaf for NumberList {
    const KIND: Kind = Kind::List;

    fn to_value(&self) -> Value {
        let spell = |run: &RangeInclusive<u32>| match run.clone().into_inner() {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        Value::Text(self.0.iter().map(spell).collect::<Vec<_>>().join(", "))
    }

    fn from_value(value: &Value) -> Option<Self> {
        let run = |text: &str| {
            let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
            let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
            (0 < first && first <= last).then_some(first..=last)
        };
        let text = String::from_value(value)?;
        text.split(',').filter(|run| !run.trim().is_empty()).map(run).collect::<Option<_>>().map(Self)
    }
}
