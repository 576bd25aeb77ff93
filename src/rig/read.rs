//! Reading rig files and their parents.

use std::{
    fs::File,
    io::{self, Read},
    ops::Range,
    path::{Path, PathBuf},
};

use toml_edit::{Document, Item, TableLike};

use super::{
    Entry, Origin, Preset, Problem, Rig, RigError, Scope, Source, VERSION, error::Mismatch, keys::Key, literal, schema,
};
use crate::files::identity;

const MAX_BYTES: u64 = 4 << 20;
/// With those of its parents. Each is compared with the others.
const MAX_KEYS: usize = 5000;
const MAX_PARENTS: usize = 32;

/// The preset of this name, or else the file at this path from `folder`.
pub(super) fn locate(name: &Path, folder: &Path) -> Result<Source, Problem> {
    match (name.to_str().and_then(Preset::find), folder.join(name)) {
        (Some(preset), _) => Ok(Source::Preset(preset)),
        (None, path) if path.exists() && !path.is_dir() => Ok(Source::File(path)),
        (None, path) => Err(Problem::no_such_rig(&path.to_string_lossy())),
    }
}

/// A rig that states nothing over `parent`. `children` are the files being read that led here.
pub(super) fn extending(parent: Source, children: &mut Vec<PathBuf>) -> Result<Rig, RigError> {
    let Rig { inherited, own, files, .. } = match &parent {
        Source::Preset(preset) => parse(preset.text, &parent, children)?,
        Source::File(path) => file(path, children)?,
    };
    // The rig may be saved elsewhere, and the folder that this path starts from may go.
    let parent = if let Source::File(path) = &parent { Source::File(identity(path)) } else { parent };
    Ok(Rig { inherited: [inherited, own].concat(), parent: Some(parent), files, ..Rig::default() })
}

pub(super) fn file(path: &Path, children: &mut Vec<PathBuf>) -> Result<Rig, RigError> {
    let text = read_text(path).map_err(|cause| Problem::Read { path: path.into(), cause }.at(Origin::Caller))?;
    from_text(path, text, children)
}

/// The rig that a file would be with this text.
pub(super) fn from_text(path: &Path, text: String, children: &mut Vec<PathBuf>) -> Result<Rig, RigError> {
    children.push(identity(path));
    let mut rig = parse(&text, &Source::File(path.into()), children)?;
    rig.files.push(path.into());
    Ok(Rig { document: Some((path.into(), text)), ..rig })
}

pub(super) fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("it is larger than {} MiB", MAX_BYTES >> 20)));
    }
    // A byte order mark may say UTF-16, which is what Windows PowerShell's `>` writes.
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into()),
        _ => Err(io::Error::other("it is not UTF-8 text; save it as UTF-8")),
    }
}

fn parse(text: &str, source: &Source, children: &mut Vec<PathBuf>) -> Result<Rig, RigError> {
    let text = Text::new(text, source);
    let document = Document::parse(text.text).map_err(|error| text.syntax_error(&error))?;
    if let Some(version) = document.get("version")
        && version.as_value().and_then(literal::number) != Some(VERSION as f32)
    {
        let problem = match version.as_integer() {
            Some(number) => Problem::Version(number),
            None => Mismatch::new(format!("the number {VERSION}"), text.quote(version)).of("version"),
        };
        return Err(problem.at(text.origin(version.span())));
    }
    let mut rig = match document.get("extends") {
        Some(name) => extending(text.parent(name, children).map_err(|p| p.at(text.origin(name.span())))?, children)?,
        None => Rig::default(),
    };
    for Statement { path, item, span } in statements(document.as_table()) {
        if rig.inherited.len() + rig.own.len() == MAX_KEYS {
            return Err(Problem::TooLarge { most: MAX_KEYS, unit: "keys" }.at(text.origin(span)));
        }
        let (scope, path) = Scope::split(&path);
        let entry = entry(&rig, scope, path, item, text.origin(span))?;
        rig.own.extend(entry);
    }
    rig.check_properties()?;
    Ok(rig)
}

/// The text of one rig, for saying where something is in it.
struct Text<'a> {
    text: &'a str,
    source: &'a Source,
    line_ends: Vec<usize>,
}

impl<'a> Text<'a> {
    fn new(text: &'a str, source: &'a Source) -> Self {
        Self { text, source, line_ends: text.match_indices('\n').map(|(at, _)| at).collect() }
    }

    fn line(&self, span: Option<Range<usize>>) -> usize {
        span.map_or(0, |span| self.line_ends.partition_point(|&end| end < span.start))
    }

    fn origin(&self, span: Option<Range<usize>>) -> Origin {
        let line = self.line(span) + 1;
        match self.source {
            Source::Preset(preset) => Origin::Preset { name: preset.name, line },
            Source::File(path) => Origin::File { path: path.clone(), line },
        }
    }

    fn quote(&self, item: &Item) -> String {
        item.span().and_then(|span| self.text.get(span)).unwrap_or(item.type_name()).into()
    }

    fn syntax_error(&self, error: &toml_edit::TomlError) -> RigError {
        let line = self.text.lines().nth(self.line(error.span())).unwrap_or_default();
        let excerpt: String = line.trim().chars().take(80).collect();
        // Word processors and web pages put these in place of spaces, quotes and minus signs.
        let impostor = line.chars().find(|&c| !c.is_ascii() && c.is_whitespace() || "\u{200b}“”‘’−–".contains(c));
        let hint = impostor.map(|c| format!("; retype `{c}` (U+{:04X}) as plain ASCII", u32::from(c)));
        Problem::Syntax(format!("{}, in `{excerpt}`{}", error.message().trim(), hint.unwrap_or_default()))
            .at(self.origin(error.span()))
    }

    fn parent(&self, name: &Item, children: &[PathBuf]) -> Result<Source, Problem> {
        if children.len() > MAX_PARENTS {
            return Err(Problem::TooLarge { most: MAX_PARENTS, unit: "parents" });
        }
        let not_a_name = || Mismatch::new("the name of a preset or a file", self.quote(name)).of("extends");
        let name = name.as_str().filter(|name| !name.is_empty()).ok_or_else(not_a_name)?.replace('\\', "/");
        let folder = match self.source {
            Source::File(path) => path.parent(),
            Source::Preset(_) => None,
        };
        let parent = locate(Path::new(&name), folder.unwrap_or(Path::new("")))?;
        if let Source::File(path) = &parent
            && let Some(first) = children.iter().position(|child| *child == identity(path))
        {
            let cycle = children[first..].iter().chain([&children[first]]).map(|file| file.display().to_string());
            return Err(Problem::Cycle(cycle.collect::<Vec<_>>().join(" -> ")));
        }
        Ok(parent)
    }
}

/// A value in a document, or a table with nothing in it.
pub(super) struct Statement<'a> {
    pub path: Vec<&'a str>,
    pub item: &'a Item,
    span: Option<Range<usize>>,
}

/// All but `version` and `extends`, in the order written.
pub(super) fn statements(root: &dyn TableLike) -> Vec<Statement<'_>> {
    fn collect<'a>(table: &'a dyn TableLike, path: &[&'a str], found: &mut Vec<Statement<'a>>) {
        for (name, item) in table.iter() {
            let path = [path, &[name]].concat();
            match item.as_table_like() {
                Some(inner) if !inner.is_empty() => collect(inner, &path, found),
                _ => found.push(Statement { path, item, span: table.key(name).and_then(|key| key.span()) }),
            }
        }
    }
    let mut found = Vec::new();
    collect(root, &[], &mut found);
    found.retain(|statement| !matches!(statement.path[..], ["version" | "extends"]));
    found.sort_by_key(|statement| statement.span.as_ref().map(|span| span.start));
    found
}

/// The first key of the thing that a table such as `lights.fill` names.
pub(super) fn first_of_named<'a>(table: &[&'a str]) -> Option<Vec<&'a str>> {
    let first = schema::first_in(table).filter(|first| first.key.path[..table.len()].last() == Some(&Key::NAME))?;
    Some(first.named_like(table))
}

/// What a statement adds to `rig`, which holds those before it.
fn entry(rig: &Rig, scope: Scope, path: &[&str], item: &Item, origin: Origin) -> Result<Option<Entry>, RigError> {
    if item.is_table_like() && schema::find_in(&scope, path).is_none() {
        // An empty `[lights.fill]` is a light with the defaults, unless there is one already.
        if let Some(first) = first_of_named(path).filter(|first| rig.get(&scope, first, 0.0).is_none()) {
            return Entry::new(scope, &first, origin, |key| Ok(key.default.clone().into())).map(Some);
        }
        if schema::first_in(path).is_some() || matches!(path, [section] if Scope::SECTIONS.contains(section)) {
            return Ok(None);
        }
    }
    let toml = item.clone().into_value().unwrap_or_else(|_| "".into());
    Entry::new(scope, path, origin, |key| literal::read_track(key, &toml)).map(Some)
}
