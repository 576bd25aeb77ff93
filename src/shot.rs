//! Everything that one frame is a function of.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    camera::Camera,
    custom::Program,
    rig::keys::{FileKind, MapFile, PictureFile, Property, Region, Settings, Style},
    scene::{Image, Model, Pose},
};

/// Posed models, a camera, and a rig resolved for one moment.
#[derive(Clone, Debug)]
pub struct Shot {
    #[doc(hidden)]
    pub actors: Vec<Actor>,
    /// Where the picture is taken from.
    pub camera: Camera,
    #[doc(hidden)]
    pub settings: Settings,
    /// The distinct styles that the actors use.
    #[doc(hidden)]
    pub styles: Vec<Style>,
    /// Where two overlap, the later holds.
    #[doc(hidden)]
    pub regions: Vec<Region>,
    #[doc(hidden)]
    pub files: RigFiles,
    #[doc(hidden)]
    pub custom: Option<Custom>,
    /// A surface whose heaviest line is finer than this many of a rig's pixels has all its lines widened to match.
    pub(crate) readable_line: f32,
    /// The time that it shows.
    pub seconds: f32,
    /// The frame that `seconds` falls in, counted from 0.
    pub frame: u32,
}

#[doc(hidden)]
impl Shot {
    pub const MAX_REGIONS: usize = 32;
}

/// The contents of the files that one shot's keys name.
#[derive(Clone, Debug, Default)]
pub struct RigFiles {
    pub(crate) images: BTreeMap<(FileKind, String), Arc<Image>>,
}

impl RigFiles {
    pub fn picture(&self, file: &PictureFile) -> Option<&Arc<Image>> {
        self.images.get(&(FileKind::Picture, file.0.clone()))
    }

    pub fn map(&self, file: &MapFile) -> Option<&Arc<Image>> {
        self.images.get(&(FileKind::Map, file.0.clone()))
    }
}

/// A rig's own shaders.
#[derive(Clone, Debug)]
pub struct Custom {
    pub program: Arc<Program>,
    /// As given for everything, which is what the filter sees.
    pub properties: BTreeMap<String, Property>,
}

/// One model in a shot.
#[derive(Clone, Debug)]
pub struct Actor {
    pub model: Arc<Model>,
    pub pose: Pose,
    /// For each object and each part of its mesh, an index into [`Shot::styles`].
    pub styles: Vec<Vec<usize>>,
    /// In the order of their objects and parts.
    pub regions: Vec<StyledRegion>,
}

/// One of [`Shot::regions`] on one part of an object, with its index into [`Shot::styles`].
#[derive(Clone, Copy, Debug)]
pub struct StyledRegion {
    pub object: usize,
    pub part: usize,
    pub region: usize,
    pub style: usize,
}

impl Actor {
    /// The styles on a part: its own, then that of each region that it has.
    pub fn styles_on(&self, object: usize, part: usize) -> impl Iterator<Item = (Option<usize>, usize)> {
        let first = self.regions.partition_point(|styled| (styled.object, styled.part) < (object, part));
        let own = self.regions[first..].iter().take_while(move |styled| (styled.object, styled.part) == (object, part));
        [(None, self.styles[object][part])].into_iter().chain(own.map(|styled| (Some(styled.region), styled.style)))
    }
}
