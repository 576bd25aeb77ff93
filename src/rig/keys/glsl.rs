//! Parameters as GLSL sees them: structs in scalar layout, and the words that fill them.

use super::{Key, Kind, Leaf, Param, Settings, ShadingModel, Style, Value};

/// Stands for `auto` in every component of a number or colour.
const AUTO: f32 = -1.0;

/// Keys whose names GLSL keeps for itself, and which there end in an underscore.
const RESERVED: [&str; 2] = ["cast", "filter"];

/// Shaders number their own specialization constants below this.
const FIRST_SECTION_CONSTANT: usize = 100;

/// The constants that say whether any style differs in a section from the first style, and from the defaults.
pub fn section_constants(section: &str) -> [String; 2] {
    [format!("VARIED_{section}"), format!("CHANGED_{section}")]
}

/// The text of `params.glsl`.
pub fn glsl_declarations() -> String {
    let mut declarations = Vec::new();
    Settings::glsl_type(&mut declarations);
    Style::glsl_type(&mut declarations);
    let mut each_model = String::new();
    for (index, section) in style_sections().into_iter().enumerate() {
        for (id, name) in (FIRST_SECTION_CONSTANT + 2 * index..).zip(section_constants(section)) {
            declarations.push(format!("layout(constant_id = {id}) const bool {name} = false;"));
        }
        if ShadingModel::from_value(&Value::Text(section.into())).is_some() {
            each_model += &format!(" apply({section})");
        }
    }
    declarations.push(style_reader());
    declarations.push(format!("#define EACH_MODEL(apply){each_model}"));
    declarations.join("\n") + "\n"
}

/// The keys of a packed [`Style`], each with the word that it starts at.
pub fn packed_style_keys() -> Vec<(usize, Key)> {
    let mut keys = Style::default().keys("", None);
    keys.retain(|key| !key.path.contains(&Key::NAME) && key.kind.glsl_words() > 0);
    let starts = keys.iter().scan(0, |next, key| Some(std::mem::replace(next, *next + key.kind.glsl_words())));
    starts.collect::<Vec<_>>().into_iter().zip(keys).collect()
}

/// A macro that fills the varied sections of a style from a function that gives its words, four at a time.
fn style_reader() -> String {
    let keys = packed_style_keys();
    let (mut reader, mut end) = (String::from("#define READ_VARIED(style, texel)"), 0);
    for section in keys.chunk_by(|(_, a), (_, b)| a.path[0] == b.path[0]) {
        let start = end;
        end += section.iter().map(|(_, key)| key.kind.glsl_words()).sum::<usize>();
        reader += &format!(" if (VARIED_{}) {{", section[0].1.path[0]);
        reader.extend((start / 4..end.div_ceil(4)).map(|texel| format!(" uvec4 t{texel} = texel({texel});")));
        for (first, key) in section {
            let word = |word: usize| match key.kind {
                Kind::Bool | Kind::Integer | Kind::Choice(_) => format!("t{}[{}]", word / 4, word % 4),
                _ => format!("uintBitsToFloat(t{}[{}])", word / 4, word % 4),
            };
            let words: Vec<_> = (*first..first + key.kind.glsl_words()).map(word).collect();
            let path: Vec<_> = key.path.iter().map(|field| escaped(field)).collect();
            reader += &format!(
                " style.{} = {}({});",
                path.join("."),
                key.kind.glsl_type().unwrap_or_default(),
                words.join(", ")
            );
        }
        reader += " }";
    }
    format!("const int STYLE_TEXELS = {};\n{reader}", end.div_ceil(4))
}

fn escaped(field: &str) -> String {
    format!("{field}{}", if RESERVED.contains(&field) { "_" } else { "" })
}

/// The first part of the name of each of [`Style`]'s keys that GLSL has, without repeats.
pub fn style_sections() -> Vec<&'static str> {
    let mut sections: Vec<_> = Style::default()
        .keys("", None)
        .iter()
        .filter(|key| key.kind != Kind::Property)
        .map(|key| key.path[0])
        .collect();
    sections.dedup();
    sections
}

pub(super) fn pack_leaf(kind: Kind, value: &Value, words: &mut Vec<u32>) {
    match (kind, value) {
        (Kind::Integer, Value::Number(number)) => words.push(*number as u32),
        (Kind::Choice(names), Value::Text(name)) => {
            words.extend(names.iter().position(|n| n == name).map(|i| i as u32))
        }
        (_, Value::Auto) => words.extend(std::iter::repeat_n(AUTO.to_bits(), kind.glsl_words())),
        (_, Value::Bool(on)) => words.push(u32::from(*on)),
        (_, Value::Number(number)) => words.push(number.to_bits()),
        (_, Value::Vector(vector)) => words.extend(vector.to_array().map(f32::to_bits)),
        (_, Value::Color(color)) => words.extend(color.linear().to_array().map(f32::to_bits)),
        (_, Value::Text(_)) => {}
    }
}

pub(super) fn leaf_type(kind: Kind, rust_type: &str, declarations: &mut Vec<String>) -> Option<&'static str> {
    if let Kind::Choice(names) = kind {
        let choice = rust_type.rsplit("::").next()?;
        for (index, name) in names.iter().enumerate() {
            declare(format!("const uint {choice}_{name} = {index};"), declarations);
        }
    }
    kind.glsl_type()
}

pub(super) fn struct_type(
    name: &'static str,
    fields: &[(&str, Option<&str>)],
    declarations: &mut Vec<String>,
) -> Option<&'static str> {
    let member = |&(field, ty): &(&str, Option<&str>)| Some(format!("    {} {};\n", ty?, escaped(field)));
    let members: String = fields.iter().filter_map(member).collect();
    (!members.is_empty()).then(|| {
        declare(format!("struct {name} {{\n{members}}};"), declarations);
        name
    })
}

fn declare(declaration: String, declarations: &mut Vec<String>) {
    if !declarations.contains(&declaration) {
        declarations.push(declaration);
    }
}

impl Kind {
    pub fn glsl_type(self) -> Option<&'static str> {
        Some(match self {
            Self::Bool => "bool",
            Self::Integer | Self::Choice(_) => "uint",
            Self::Number => "float",
            Self::Vector => "vec3",
            Self::Color => "vec4",
            Self::Text | Self::File(_) | Self::List | Self::Property => return None,
        })
    }

    /// How many words a key of this kind takes.
    pub fn glsl_words(self) -> usize {
        match self {
            Self::Text | Self::File(_) | Self::List | Self::Property => 0,
            Self::Vector => 3,
            Self::Color => 4,
            _ => 1,
        }
    }
}
