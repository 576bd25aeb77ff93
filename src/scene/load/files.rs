//! Finds what a URI points to: embedded data, or a regular local file.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

use base64::Engine;
use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use super::{
    container,
    error::{Cause, LoadError, Result},
    limits,
};

pub struct Files {
    /// Where relative URIs start. A model given as bytes has no such place.
    pub folder: Option<PathBuf>,
    pub read: Vec<PathBuf>,
}

impl Files {
    pub fn fetch(&mut self, uri: &str) -> Result<Vec<u8>> {
        if let Some(data) = embedded(uri) {
            return decode_data(data);
        }
        let path = self.locate(uri)?;
        let bytes = read_regular(&path)?;
        container::reject_stand_in(&bytes)?;
        self.read.push(path);
        Ok(bytes)
    }

    /// Lists a file that is not needed, if it is there.
    pub fn note(&mut self, uri: &str) {
        let path = embedded(uri).is_none().then(|| self.locate(uri).ok()).flatten();
        self.read.extend(path.filter(|path| !self.read.contains(path)));
    }

    fn locate(&self, uri: &str) -> Result<PathBuf> {
        let uri = uri.replace('\\', "/");
        let raw = uri.strip_prefix("file://").filter(|path| path.starts_with('/')).unwrap_or(&uri);
        let decoded = percent_decode_str(raw).decode_utf8_lossy().replace('\\', "/");
        if decoded.contains("://") || decoded.starts_with("//") {
            return Err(Cause::NotLocal);
        }
        let found = self.folder.as_ref().and_then(|folder| find(folder, &decoded).or_else(|| find(folder, raw)));
        found.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "no such file").into())
    }
}

/// What follows the scheme of a `data:` URI.
pub fn embedded(uri: &str) -> Option<&str> {
    uri.split_at_checked(5).filter(|(scheme, _)| scheme.eq_ignore_ascii_case("data:")).map(|(_, data)| data)
}

fn decode_data(data: &str) -> Result<Vec<u8>> {
    let (header, payload) = data.split_once(',').ok_or_else(|| invalid!("its data URI has no data"))?;
    let mut bytes: Vec<u8> = percent_decode_str(payload).collect();
    if !header.ends_with(";base64") {
        return Ok(bytes);
    }
    bytes.retain(|&byte| byte != b'=' && !byte.is_ascii_whitespace());
    let decoded = base64::engine::general_purpose::STANDARD_NO_PAD.decode(bytes);
    decoded.map_err(|error| invalid!("its data URI is not valid base64: {error}"))
}

/// Follows a path as Windows and macOS do, forgiving letter case and how accents are composed.
fn find(folder: &Path, relative: &str) -> Option<PathBuf> {
    let fold = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase().nfc().collect::<String>();
    Path::new(relative).components().try_fold(folder.to_path_buf(), |path, component| {
        let exact = path.join(component);
        match component {
            Component::Normal(name) if !exact.exists() => {
                let (wanted, entries) = (fold(name), fs::read_dir(Path::new(".").join(&path)).ok()?);
                let names = entries.flatten().map(|entry| entry.file_name());
                Some(path.join(names.filter(|name| fold(name) == wanted).min()?))
            }
            _ => Some(exact),
        }
    })
}

/// Reads source code, with or without a byte order mark. Comments may be in any encoding that keeps ASCII.
pub fn read_text(path: &str, most: u64) -> Result<String, LoadError> {
    let bytes = read_within(Path::new(path), limits::Limit { most, ..limits::FILE_BYTES });
    Ok(encoding_rs::UTF_8.decode(&bytes.map_err(|cause| LoadError { file: path.into(), cause })?).0.into())
}

pub fn read_regular(path: &Path) -> Result<Vec<u8>> {
    read_within(path, limits::FILE_BYTES)
}

/// The kind of file is checked before opening, since opening a pipe blocks.
fn read_within(path: &Path, limit: limits::Limit) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(Cause::NotRegular);
    }
    limit.check(metadata.len())?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
    Ok(bytes)
}
