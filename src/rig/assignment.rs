//! `KEY=VALUE` as typed in a shell, which has already taken the quotes away.

use toml_edit::Value as Toml;

use super::{
    Entry, Origin, Problem, RigError, Scope,
    keys::{Key, Kind},
    literal, schema,
};

pub(super) fn parse(text: &str) -> Result<Entry, RigError> {
    let origin = Origin::Assignment(text.into());
    let (parts, value) = split(text).ok_or_else(|| Problem::NotAnAssignment.at(origin.clone()))?;
    let parts = rejoin_name(parts);
    let parts = borrow(&parts);
    let (scope, path) = Scope::split(&parts);
    Entry::new(scope, path, origin, |key| literal::read_track(key, &to_toml(key, value.trim())))
}

fn borrow(parts: &[String]) -> Vec<&str> {
    parts.iter().map(String::as_str).collect()
}

/// The parts of the key, and the text after its `=`.
fn split(mut text: &str) -> Option<(Vec<String>, &str)> {
    let mut parts = Vec::new();
    loop {
        text = text.trim_start();
        let (part, rest) = match text.chars().next()? {
            quote @ ('"' | '\'') => text[1..].split_once(quote)?,
            _ => text.find(['.', '=']).map(|end| (text[..end].trim_end(), &text[end..]))?,
        };
        parts.push(part.into());
        match rest.trim_start().strip_prefix('=') {
            Some(value) => return Some((parts, value)),
            None => text = rest.trim_start().strip_prefix('.')?,
        }
    }
}

/// Names such as `Material.001` are common, so a name takes in as many parts as it must to leave a known key.
fn rejoin_name(parts: Vec<String>) -> Vec<String> {
    let joined = |end: usize| [&parts[..1], &[parts[1..end].join(".")], &parts[end..]].concat();
    let known = |parts: &Vec<String>| {
        let parts = borrow(parts);
        let (scope, path) = Scope::split(&parts);
        schema::find_in(&scope, path).is_some()
    };
    let is_named = Scope::PATTERNED.contains(&parts[0].as_str());
    let longest_key = schema::declarations().iter().map(|declared| declared.key.path.len()).max().unwrap_or(0);
    (parts.len().saturating_sub(longest_key).max(2)..parts.len())
        .filter(|_| is_named)
        .map(joined)
        .find(known)
        .unwrap_or(parts)
}

fn to_toml(key: &Key, text: &str) -> Toml {
    let numbers = || text.split(',').map(|number| number.trim().parse::<f64>().ok()).collect();
    let is_keyframes = text.strip_prefix('[').is_some_and(|list| list.trim_start().starts_with('{'));
    let parsed = match key.kind {
        Kind::Text | Kind::File(_) if !text.starts_with(['"', '\'']) && !is_keyframes => None,
        Kind::Property if text.contains(',') && !text.starts_with('[') => numbers(),
        Kind::Vector if !text.starts_with('[') => numbers(),
        _ => text.parse().ok().or_else(|| text.parse::<f64>().ok().map(Toml::from)),
    };
    parsed.unwrap_or_else(|| text.into())
}
