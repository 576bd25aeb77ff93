use super::limits::Limit;

/// Why a file could not be loaded.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct LoadError {
    pub file: String,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("not a regular file")]
    NotRegular,
    #[error("not a local file, and nothing is fetched from a network")]
    NotLocal,
    #[error("the file is empty")]
    Empty,
    #[error("this is a Git LFS pointer, not the file itself; fetch it with `git lfs pull`")]
    LfsPointer,
    #[error("this is {0} file; convert it to glTF first, for example in Blender with File > Export > glTF 2.0")]
    OtherFormat(&'static str),
    #[error("this is a compressed archive; unpack it and open the .glb, .gltf or .vrm inside")]
    Archive,
    #[error("not a glTF, GLB or VRM file")]
    NotGltf,
    #[error("this is glTF version {0}; only version 2 can be read")]
    Version(String),
    #[error("the file is truncated: it has {found} of {expected} bytes")]
    Truncated { found: usize, expected: usize },
    #[error("the JSON is {}: {}", if .0.is_eof() { "truncated" } else { "not valid glTF" }, .0)]
    Json(serde_json::Error),
    #[error("it requires the extension {0}, which is not supported")]
    Extension(String),
    #[error("too large: the limit is {} {}", .0.most, .0.unit)]
    TooLarge(Limit),
    #[error("{0}")]
    Invalid(String),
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
