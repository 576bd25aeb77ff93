//! Models, their clips and a camera: everything but the look.

mod actor;
mod cast;
mod clips;
mod files;
mod framing;
mod names;
mod notices;
mod player;
mod shaders;

use std::{path::PathBuf, sync::Arc};

pub use cast::Cast;
pub use clips::ClipChoice;
pub use framing::Framing;
use glam::{Mat4, UVec2};
use names::pick;
use player::Player;

use crate::{
    camera::Camera,
    custom::ShaderError,
    rig::{Rig, RigError, keys::Style},
    scene::{LoadError, Model, RetargetError},
    shot::{Actor, RigFiles, Shot},
};

/// Why models and a rig do not make a shot.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum StageError {
    /// The models have no triangles.
    #[error("{0} has nothing to draw: no triangles are in the scene")]
    NoTriangles(String),
    /// The automatic camera has nothing to frame.
    #[error("{0} has nothing to draw: every part is hidden or has no size")]
    NothingVisible(String),
    /// No clip, camera or joint has this name.
    #[error("there is no {kind} `{wanted}`; {known}")]
    NoSuch { kind: &'static str, wanted: String, known: String },
    /// An image or a shader that the rig names could not be read.
    #[error("{origin}{cause}")]
    File { origin: String, cause: LoadError },
    /// The moment is not finite, or the frame rate is not above 0.
    #[error("cannot show {seconds} seconds at {fps} frames a second")]
    Time { seconds: f32, fps: f32 },
    /// The rig has more regions than can be drawn.
    #[error("the rig has {0} regions, and the most is {max}", max = Shot::MAX_REGIONS)]
    TooManyRegions(usize),
    /// The rig's own shaders do not compile.
    #[error(transparent)]
    Shader(#[from] ShaderError),
    /// The rig contradicts itself.
    #[error(transparent)]
    Rig(Box<RigError>),
    /// The clips do not fit the models.
    #[error(transparent)]
    Retarget(#[from] RetargetError),
    /// A model or a file of clips could not be read.
    #[error(transparent)]
    Load(#[from] LoadError),
}

impl StageError {
    fn no_such<'a>(kind: &'static str, wanted: &str, names: impl Iterator<Item = &'a str>) -> Self {
        Self::NoSuch { kind, wanted: wanted.into(), known: names::list(wanted, names) }
    }
}

/// Which camera takes the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum View {
    /// Framed from the models and the rig's `camera` keys.
    #[default]
    Automatic,
    /// One of a model's own cameras.
    #[doc(hidden)]
    File { model: usize, camera: usize },
    /// The caller's own.
    Given(Camera),
}

/// A time, and how far a turntable has turned by then. A plain `f32` is a time with no turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// From the start of the clips.
    pub seconds: f32,
    /// Anticlockwise, seen from above.
    pub turn_degrees: f32,
}

impl From<f32> for Moment {
    fn from(seconds: f32) -> Self {
        Self { seconds, turn_degrees: 0.0 }
    }
}

impl Moment {
    /// The frame that it falls in, counted from 0.
    pub fn frame(self, fps: f32) -> u32 {
        // A frame's own start must fall in it, however the division rounded.
        (f64::from(self.seconds) * f64::from(fps) * (1.0 + 2.0 * f64::from(f32::EPSILON))) as u32
    }
}

/// Turns a rig and a moment into a [`Shot`].
///
/// ```
/// use celwright::{Rig, Stage, builtin, glam::uvec2};
///
/// let mut stage = Stage::new([builtin::open(builtin::SCENE)?, builtin::open(builtin::CHARACTER)?]);
/// stage.animate("walk")?;
/// let shot = stage.shot(&Rig::preset("manga")?, 0.5, uvec2(1920, 1080))?;
/// assert_eq!(shot.frame, 12);
/// # Ok::<(), celwright::Error>(())
/// ```
#[derive(Clone)]
pub struct Stage {
    /// Which camera takes the picture.
    pub view: View,
    /// What the automatic camera keeps in it.
    pub framing: Framing,
    /// Frames a second, for whatever a rig holds for some frames.
    pub fps: f32,
    players: Vec<Player>,
    choice: ClipChoice,
    clip_files: Vec<PathBuf>,
    measured: Option<framing::Measured>,
    rig_files: RigFiles,
    shaders: shaders::Shaders,
}

impl Stage {
    /// What [`Stage::fps`] starts as.
    pub const DEFAULT_FPS: f32 = 24.0;
    /// Last poses are found at this share of the longest clip, since a shorter one may start again at its very end.
    pub(crate) const CLIP_END: f32 = 0.9999;

    /// Each model plays its [default clip](ClipChoice::Default). A name that repeats becomes `name-2` and so on.
    pub fn new(models: impl IntoIterator<Item = impl Into<Arc<Model>>>) -> Self {
        let mut players: Vec<Player> = Vec::new();
        for model in models.into_iter().map(Into::into) {
            let mut names = [model.name.clone()].into_iter().chain((2..).map(|n| format!("{}-{n}", model.name)));
            let name = names.find(|name| players.iter().all(|player| player.name != *name)).unwrap_or_default();
            players.push(Player::new(name, model));
        }
        let (view, framing, choice, rig_files, shaders) = Default::default();
        Self {
            view,
            framing,
            fps: Self::DEFAULT_FPS,
            players,
            choice,
            clip_files: Vec::new(),
            measured: None,
            rig_files,
            shaders,
        }
    }

    /// Each model, with the name that a rig's `models` patterns see.
    pub fn models(&self) -> impl Iterator<Item = (&str, &Arc<Model>)> {
        self.players.iter().map(|player| (player.name.as_str(), &player.model))
    }

    /// Whether objects with no skeleton count as scenery, as they do once anything on the stage has one.
    pub(crate) fn has_scenery(&self) -> bool {
        self.models().flat_map(|(_, model)| &model.objects).any(|object| object.character.is_some())
    }

    /// Every file that the models and their clips were read from.
    pub fn files(&self) -> Vec<PathBuf> {
        self.models().flat_map(|(_, model)| &model.files).chain(&self.clip_files).cloned().collect()
    }

    /// Looks through the camera of this name, or of this index counted through all the models.
    pub fn use_camera(&mut self, name_or_index: &str) -> Result<(), StageError> {
        let (mut views, mut names) = (Vec::new(), Vec::new());
        for (model, player) in self.players.iter().enumerate() {
            views.extend((0..player.model.cameras.len()).map(|camera| View::File { model, camera }));
            names.extend(player.model.cameras.iter().map(|camera| camera.name.as_str()));
        }
        let missing = || StageError::no_such("camera", name_or_index, names.iter().copied());
        self.view = views[pick(&names, name_or_index).ok_or_else(missing)?];
        Ok(())
    }

    /// Refuses models that have no triangles between them.
    pub fn check_drawable(&self) -> Result<(), StageError> {
        let is_empty = self.models().all(|(_, model)| model.triangle_count() == 0);
        if is_empty { Err(StageError::NoTriangles(self.title())) } else { Ok(()) }
    }

    /// Everything that a picture of this size is drawn from.
    pub fn shot(&mut self, rig: &Rig, moment: impl Into<Moment>, size: UVec2) -> Result<Shot, StageError> {
        let (shot, shaders) = self.shot_despite_shaders(rig, moment, size)?;
        shaders.map(|()| shot)
    }

    /// For an editor: if the rig's shaders fail, the shot has the last that compiled, and comes with the reason.
    #[doc(hidden)]
    pub fn shot_despite_shaders(
        &mut self,
        rig: &Rig,
        moment: impl Into<Moment>,
        size: UVec2,
    ) -> Result<(Shot, Result<(), StageError>), StageError> {
        rig.check_properties().map_err(|error| StageError::Rig(error.into()))?;
        let moment @ Moment { seconds, turn_degrees } = moment.into();
        if !(seconds.is_finite() && turn_degrees.is_finite() && self.fps.is_normal() && self.fps > 0.0) {
            return Err(StageError::Time { seconds, fps: self.fps });
        }
        self.check_drawable()?;
        let settings = rig.settings(seconds);
        let regions: Vec<_> = rig.regions(seconds).into_iter().map(|(_, region)| region).collect();
        if regions.len() > Shot::MAX_REGIONS {
            return Err(StageError::TooManyRegions(regions.len()));
        }
        let (mut actors, styles) = self.actors(rig, seconds);
        let camera = match self.view {
            View::Automatic => None,
            View::File { model, camera } => Some(actors[model].model.camera(camera, &actors[model].pose)),
            View::Given(camera) => Some(camera),
        };
        if turn_degrees != 0.0 {
            let axis = self.extent(rig, seconds, &settings.camera)?.center;
            let turn = Mat4::from_rotation_y(turn_degrees.to_radians());
            let turn = Mat4::from_translation(axis) * turn * Mat4::from_translation(-axis);
            actors.iter_mut().for_each(|actor| actor.carry(turn));
        }
        let aspect = size.x as f32 / size.y as f32;
        let camera = camera.map_or_else(|| self.automatic_camera(rig, seconds, &actors, aspect), Ok)?;
        let (files, frame) = (RigFiles::default(), moment.frame(self.fps));
        let mut shot =
            Shot { actors, camera, settings, styles, regions, files, custom: None, readable_line: 0.0, seconds, frame };
        self.supply_images(rig, &mut shot)?;
        let shaders = self.supply_shaders(rig, &mut shot);
        Ok((shot, shaders))
    }

    fn actors(&mut self, rig: &Rig, seconds: f32) -> (Vec<Actor>, Vec<Style>) {
        let (mut table, regions) = (rig.style_table(seconds), rig.regions(seconds));
        let (fps, has_scenery) = (self.fps, self.has_scenery());
        let actors = self
            .players
            .iter_mut()
            .map(|player| player.actor(rig, seconds, fps, has_scenery, &mut table, &regions))
            .collect();
        (actors, table.styles)
    }

    fn title(&self) -> String {
        self.models().map(|(name, _)| name).collect::<Vec<_>>().join(" with ")
    }
}
