//! Values as TOML spells them, and the check that a key takes them.

use glam::Vec3;
use toml_edit::{InlineTable, Value as Toml};

use super::{
    Curve, Keyframe, Track,
    error::Mismatch,
    keys::{Color, FileKind, Key, Kind, Leaf, NumberList, Value},
};

const KEYFRAME: &str = r#"keyframes like { time = 0.5, value = ..., curve = "step", "linear" or "eased" }"#;

/// What a key takes, in words: "a number from 0 to 64, or auto".
pub fn describe(key: &Key) -> String {
    let range = key.range.as_ref().map(|range| format!(" from {} to {}", range.start(), range.end()));
    let range = range.unwrap_or_default();
    let kind = match key.kind {
        Kind::Bool => "true or false".into(),
        Kind::Integer => format!("a whole number{range}"),
        Kind::Number => format!("a number{range}"),
        Kind::Vector => format!("three numbers{range}"),
        Kind::Color => r##"a colour, "#rrggbb" or "#rrggbbaa""##.into(),
        Kind::Choice(names) => format!("one of {}", names.join(", ")),
        Kind::Text => "text".into(),
        Kind::File(FileKind::Picture | FileKind::Map) => "the path of an image".into(),
        Kind::File(FileKind::Shader) => "the path of a GLSL file".into(),
        Kind::Property => "a number, three numbers or a colour".into(),
        Kind::List => r#"whole numbers from 1, such as [3, 7] or "3, 7-9""#.into(),
    };
    if key.auto { kind + ", or auto" } else { kind }
}

/// A value as TOML.
pub fn format_value(value: &Value) -> String {
    match value {
        Value::Auto => r#""auto""#.into(),
        Value::Bool(on) => on.to_string(),
        // TOML's integers end at 2^63, so large numbers take an exponent.
        Value::Number(number) if number.abs() > 1e15 => format!("{number:e}"),
        Value::Number(number) => number.to_string(),
        Value::Vector(vector) => format!("[{}]", vector.to_array().map(|c| format_value(&Value::Number(c))).join(", ")),
        Value::Color(Color([r, g, b, 255])) => format!("\"#{r:02x}{g:02x}{b:02x}\""),
        Value::Color(Color(rgba)) => format!("\"#{:08x}\"", u32::from_be_bytes(*rgba)),
        Value::Text(text) => Toml::from(text).to_string(),
    }
}

pub(super) fn format_track(track: &Track) -> String {
    let line = |Keyframe { seconds, value, curve }: &Keyframe| {
        let curve = if *curve == Curve::default() { String::new() } else { format!(", curve = \"{}\"", curve.name()) };
        format!(
            "    {{ time = {}, value = {}{curve} }},\n",
            format_value(&Value::Number(*seconds)),
            format_value(value)
        )
    };
    match track {
        Track::Constant(value) => format_value(value),
        Track::Keyframes(keyframes) => format!("[\n{}]", keyframes.iter().map(line).collect::<String>()),
    }
}

/// A key's name as TOML, quoted where it must be.
pub(super) fn dotted(path: &[&str]) -> String {
    path.iter().map(|&part| toml_edit::Key::new(part).to_string()).collect::<Vec<_>>().join(".")
}

pub(super) fn read_track(key: &Key, toml: &Toml) -> Result<Track, Mismatch> {
    let tables = toml.as_array().and_then(|array| array.iter().map(Toml::as_inline_table).collect::<Option<Vec<_>>>());
    match tables {
        Some(tables) if !tables.is_empty() => {
            tables.into_iter().map(|table| read_keyframe(key, table)).collect::<Result<_, _>>().map(Track::Keyframes)
        }
        _ => read_value(key, toml).map(Track::Constant),
    }
}

fn read_keyframe(key: &Key, table: &InlineTable) -> Result<Keyframe, Mismatch> {
    let fields = || {
        let curve = match table.get("curve") {
            Some(name) => Curve::ALL.into_iter().find(|curve| name.as_str() == Some(curve.name()))?,
            None => Curve::default(),
        };
        let known = table.iter().all(|(field, _)| matches!(field, "time" | "value" | "curve"));
        known.then_some((number(table.get("time")?)?, table.get("value")?, curve))
    };
    let (seconds, value, curve) = fields().ok_or_else(|| Mismatch::new(KEYFRAME, table))?;
    Ok(Keyframe { seconds, value: read_value(key, value)?, curve })
}

fn read_value(key: &Key, toml: &Toml) -> Result<Value, Mismatch> {
    let value = match (key.kind, toml.as_str()) {
        (_, Some("auto")) if key.auto => Some(Value::Auto),
        (Kind::Bool, _) => toml.as_bool().map(Value::Bool),
        (Kind::Integer | Kind::Number, _) => number(toml).map(Value::Number),
        (Kind::Vector, _) => vector(toml).map(Value::Vector),
        (Kind::Color, text) => text.and_then(color).map(Value::Color),
        (Kind::Choice(_) | Kind::Text | Kind::File(_), text) => text.map(|text| Value::Text(text.into())),
        (Kind::Property, Some(text)) => color(text).map(Value::Color),
        (Kind::Property, None) => number(toml).map(Value::Number).or(vector(toml).map(Value::Vector)),
        (Kind::List, _) => list(toml).map(Value::Text),
    };
    value.ok_or_else(|| Mismatch::new(describe(key), toml.clone().decorated("", "")))
}

pub(super) fn number(toml: &Toml) -> Option<f32> {
    toml.as_float().or(toml.as_integer().map(|whole| whole as f64)).map(|number| number as f32)
}

fn vector(toml: &Toml) -> Option<Vec3> {
    let numbers: Vec<f32> = toml.as_array()?.iter().map(number).collect::<Option<_>>()?;
    numbers.try_into().ok().map(Vec3::from_array)
}

fn list(toml: &Toml) -> Option<String> {
    match toml {
        Toml::Array(items) => Some(items.iter().map(list).collect::<Option<Vec<_>>>()?.join(", ")),
        Toml::String(text) => Some(text.value().clone()),
        _ => number(toml).map(|number| number.to_string()),
    }
}

fn color(text: &str) -> Option<Color> {
    let digits =
        text.trim().strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    let number = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(Color::hex(number)),
        8 => Some(Color(number.to_be_bytes())),
        _ => None,
    }
}

/// Refuses values of another type or out of range, and puts keyframes in order.
pub(super) fn check(key: &Key, mut track: Track) -> Result<Track, Mismatch> {
    match &mut track {
        Track::Constant(value) => check_value(key, value)?,
        Track::Keyframes(keyframes) => {
            keyframes.iter().try_for_each(|keyframe| check_value(key, &keyframe.value))?;
            keyframes.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            let times: Vec<f32> = keyframes.iter().map(|keyframe| keyframe.seconds).collect();
            if times.is_empty() || !times.iter().all(|time| time.is_finite()) || !times.is_sorted_by(|a, b| a < b) {
                return Err(Mismatch::new("keyframes at different, finite times", format!("at {times:?}")));
            }
        }
    }
    Ok(track)
}

fn check_value(key: &Key, value: &Value) -> Result<(), Mismatch> {
    let in_range = |number: &f32| number.is_finite() && key.range.as_ref().is_none_or(|range| range.contains(number));
    let taken = match (key.kind, value) {
        (_, Value::Auto) => key.auto,
        (Kind::Integer, Value::Number(number)) => in_range(number) && number.fract() == 0.0 && *number >= 0.0,
        (Kind::Number | Kind::Property, Value::Number(number)) => in_range(number),
        (Kind::Vector | Kind::Property, Value::Vector(vector)) => vector.to_array().iter().all(in_range),
        (Kind::Choice(names), Value::Text(name)) => names.contains(&name.as_str()),
        (Kind::List, _) => NumberList::from_value(value).is_some(),
        (Kind::Bool, Value::Bool(_)) | (Kind::Color | Kind::Property, Value::Color(_)) => true,
        (Kind::Text | Kind::File(_), Value::Text(_)) => true,
        _ => false,
    };
    if taken { Ok(()) } else { Err(Mismatch::new(describe(key), format_value(value))) }
}
