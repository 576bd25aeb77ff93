//! Why loading fails.

use super::limits::Limit;

/// Why a file could not be loaded.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct LoadError {
    /// Its path, or the name that it was given.
    pub file: String,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Cause {
    /// The system could not read it.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It is a folder, a pipe or a device.
    #[error("not a regular file")]
    NotRegular,
    /// It is on a network.
    #[error("not a local file, and nothing is fetched from a network")]
    NotLocal,
    /// It has no bytes.
    #[error("the file is empty")]
    Empty,
    /// Git LFS has not fetched it.
    #[error("this is a Git LFS pointer, not the file itself; fetch it with `git lfs pull`")]
    LfsPointer,
    /// It is a model in a format that is not read.
    #[error("this is {0} file; convert it to glTF first, for example in Blender with File > Export > glTF 2.0")]
    OtherFormat(&'static str),
    /// It is a ZIP or gzip archive.
    #[error("this is a compressed archive; unpack it and open the .glb, .gltf or .vrm inside")]
    Archive,
    /// It is in no known format.
    #[error("not a glTF, GLB or VRM file")]
    NotGltf,
    /// It is glTF of another version.
    #[error("this is glTF version {0}; only version 2 can be read")]
    Version(String),
    /// It ends too soon.
    #[error("the file is truncated: it has {found} of {expected} bytes")]
    Truncated { found: usize, expected: usize },
    /// Its JSON cannot be parsed.
    #[error("the JSON is {}: {}", if .0.is_eof() { "truncated" } else { "not valid glTF" }, .0)]
    Json(serde_json::Error),
    /// It needs this glTF extension.
    #[error("it requires the extension {0}, which is not supported")]
    Extension(String),
    /// It is over a limit.
    #[error("too large: the limit is {} {}", .0.most, .0.unit)]
    TooLarge(Limit),
    /// It breaks a rule of its format.
    #[error("{0}")]
    Invalid(String),
    /// The cause lies in one part of it.
    #[error("{part}: {cause}")]
    Within { part: String, cause: Box<Cause> },
}

pub(super) type Result<T, E = Cause> = std::result::Result<T, E>;

pub(super) trait Within<T> {
    /// Names the part of the file that an error is about.
    fn within(self, part: impl FnOnce() -> String) -> Result<T>;
}

impl<T> Within<T> for Result<T> {
    fn within(self, part: impl FnOnce() -> String) -> Result<T> {
        self.map_err(|cause| Cause::Within { part: part(), cause: Box::new(cause) })
    }
}

/// A [`Cause::Invalid`] with a formatted message.
macro_rules! invalid {
    ($($message:tt)*) => { $crate::scene::Cause::Invalid(format!($($message)*)) };
}

/// Returns [`invalid!`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err(invalid!($($message)*));
        }
    };
}
