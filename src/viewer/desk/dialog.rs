//! What the artist is being asked.

use std::path::PathBuf;

use crate::rig::{Scope, keys::Kind};

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    File(Errand),
    Question(Question),
    Help,
}

/// What a file is being chosen for.
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    /// A model, a rig or an animation.
    Open,
    AddModel,
    BorrowClips,
    SaveRig(Next),
    Export,
    /// The value of a key that names a file.
    Key {
        scope: Scope,
        path: Vec<String>,
        kind: Kind,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// Save the rig first?
    Unsaved(Next),
    /// The rig has changed both on disk and in the window.
    Conflict,
    /// Saving the rig here would replace something else.
    ReplaceRig(PathBuf, Next),
    ReplaceExport,
    QuitWhileExporting,
}

/// What is waiting for the rig to be saved, or given up.
#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    Nothing,
    Quit,
    /// A preset or a file.
    OpenRig(PathBuf),
    CopyCommand,
    Recover,
}
