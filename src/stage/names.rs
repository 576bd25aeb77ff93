//! Finding what a user names, or saying what there is.

use std::cmp::Reverse;

use crate::spelling;

const MAX_LISTED: usize = 40;

/// Where a name is among `names`: as spelt, else as an index, else in any letter case.
pub(super) fn pick(names: &[&str], wanted: &str) -> Option<usize> {
    let any_case = || names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
    let index = || wanted.parse().ok().filter(|&index| index < names.len());
    names.iter().position(|&name| name == wanted).or_else(index).or_else(any_case)
}

/// The names there are. Of very many, those that hold `wanted`, or else those most like it.
pub(super) fn list<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> String {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut names: Vec<&str> = names.filter(|&name| seen.insert(name)).collect();
    let (count, wanted) = (names.len(), wanted.to_lowercase());
    if count > MAX_LISTED {
        let holds_it = |name: &&str| name.to_lowercase().contains(&wanted);
        if names.iter().any(holds_it) {
            names.retain(holds_it);
        }
        names.sort_by_cached_key(|name| Reverse(spelling::likeness(name, &wanted).to_bits()));
        names.truncate(MAX_LISTED);
    }
    let listed = names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
    match count - names.len() {
        _ if count == 0 => "there are none".into(),
        0 => format!("there are: {listed}"),
        rest => format!("there are: {listed} and {rest} more, which `celwright info` lists"),
    }
}
