//! RenderDoc's in-application API.

use std::{
    ffi::{CString, c_char, c_int, c_void},
    fs, io,
    path::{Path, PathBuf},
    ptr::{self, NonNull},
};

use libloading::Library;

/// Version 1.4.1.
const VERSION: c_int = 10401;

/// The start of `RENDERDOC_API_1_4_1` in renderdoc_app.h. Null device and window handles stand for any.
#[repr(C)]
struct Api {
    _options_and_keys: [usize; 11],
    set_capture_file_path_template: unsafe extern "C" fn(*const c_char),
    _capture_list: [usize; 3],
    trigger_capture: unsafe extern "C" fn(),
    _replay_and_window: [usize; 3],
    start_frame_capture: unsafe extern "C" fn(*const c_void, *const c_void),
    _is_frame_capturing: usize,
    end_frame_capture: unsafe extern "C" fn(*const c_void, *const c_void) -> u32,
}

#[derive(Debug, thiserror::Error)]
pub enum CaptureError {
    #[error("RenderDoc 1.9 or later is not installed (Debian and Ubuntu: apt install renderdoc)")]
    NotInstalled,
    #[error("RenderDoc captured nothing: its Vulkan layer may not be registered (see `renderdoccmd vulkanlayer`)")]
    Nothing,
    #[error("cannot write the capture {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
}

/// The frame debugger, inside this process.
#[derive(Clone, Copy)]
pub struct RenderDoc(&'static Api);

impl RenderDoc {
    /// Brings RenderDoc in. It sees only the devices that are opened afterwards.
    ///
    /// It sets environment variables, so call this before starting any thread.
    pub fn load() -> Result<Self, CaptureError> {
        // SAFETY: this runs RenderDoc's initialisers, and it is made to be loaded into any program.
        let library = unsafe { Library::new(libloading::library_filename("renderdoc")) };
        library.ok().and_then(Self::from_library).ok_or(CaptureError::NotInstalled)
    }

    /// RenderDoc, if it launched this program.
    pub fn attached() -> Option<Self> {
        #[cfg(unix)]
        let library = Ok::<_, ()>(libloading::os::unix::Library::this());
        #[cfg(windows)]
        let library = libloading::os::windows::Library::open_already_loaded("renderdoc.dll");
        Self::from_library(library.ok()?.into())
    }

    fn from_library(library: Library) -> Option<Self> {
        let mut api: Option<NonNull<Api>> = None;
        // SAFETY: this is the signature in renderdoc_app.h. The table is static, and the library is never unloaded.
        unsafe {
            library.get::<unsafe extern "C" fn(c_int, *mut Option<NonNull<Api>>) -> c_int>(b"RENDERDOC_GetAPI").ok()?(
                VERSION, &mut api,
            );
            std::mem::forget(library);
            api.map(|api| Self(api.as_ref()))
        }
    }

    /// Has RenderDoc capture the next frame that a window shows, as its F12 key does.
    pub fn trigger(self) {
        // SAFETY: it takes nothing, and can be called at any time.
        unsafe { (self.0.trigger_capture)() }
    }

    /// Captures what `draw` does on the one open device, to an `.rdc` file.
    pub fn capture<T>(self, path: &Path, draw: impl FnOnce() -> T) -> Result<T, CaptureError> {
        let failed = |cause| CaptureError::Write { path: path.into(), cause };
        // RenderDoc makes up the end of the name, so it gets a folder to itself.
        let folder = tempfile::tempdir().map_err(failed)?;
        let template = CString::new(folder.path().join("frame").into_os_string().into_encoded_bytes());
        let template = template.map_err(|cause| failed(cause.into()))?;
        // SAFETY: the text ends in a nul, and RenderDoc copies it.
        unsafe {
            (self.0.set_capture_file_path_template)(template.as_ptr());
            (self.0.start_frame_capture)(ptr::null(), ptr::null());
        }
        let drawn = draw();
        // SAFETY: it can be called at any time.
        unsafe { (self.0.end_frame_capture)(ptr::null(), ptr::null()) };
        let file = fs::read_dir(&folder).map_err(failed)?.flatten().next().ok_or(CaptureError::Nothing)?;
        fs::read(file.path()).and_then(|bytes| crate::files::write_whole(path, &bytes)).map_err(failed)?;
        Ok(drawn)
    }
}
