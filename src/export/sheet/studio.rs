//! One orthographic camera that fits every view of a sheet, and drawing with it.

use glam::{Mat4, Quat, UVec2, Vec2, Vec3, Vec3Swizzles, vec2};

use super::{Layout, Sheet, pixel_art, root_motion::Travel, sprite::Sprite};
use crate::{
    Renderer,
    camera::{self, Camera, Lens},
    export::ExportError,
    passes::view::REFERENCE_HEIGHT,
    picture::Aov,
    rig::Rig,
    scene::Bounds,
    shot::{Actor, Shot},
    stage::{ClipChoice, Stage, StageError, View},
};

/// The heaviest line is at least this many pixels wide, however small the cell.
const READABLE_LINE: f32 = 1.1;
/// Small cells are drawn with up to this many samples each way, as far as this many pixels a side.
const MAX_SAMPLES: u32 = 4;
const SMOOTH_SIDE: u32 = 1024;

/// One clip, in frames that divide it evenly, so that it loops.
pub(super) struct Take {
    pub name: String,
    pub choice: ClipChoice,
    pub duration: f32,
    pub frames: u32,
}

pub(super) struct Studio<'a> {
    sheet: &'a Sheet,
    rig: &'a Rig,
    /// The point of the world that the models turn about and stand on.
    origin: Vec3,
    orientation: Quat,
    camera: Camera,
    /// World units a pixel.
    scale: f32,
    /// Where the origin is in a cell, in pixels from its top left.
    pub pivot: UVec2,
}

impl<'a> Studio<'a> {
    pub fn new(
        sheet: &'a Sheet,
        stage: &mut Stage,
        rig: &'a Rig,
        takes: &[Take],
        angles: &[f32],
    ) -> Result<Self, StageError> {
        let keys = rig.settings(0.0).camera;
        let orientation = camera::orbit(keys.azimuth, keys.elevation);
        stage.view = View::Automatic;
        let first = stage.shot(rig, 0.0, sheet.cell)?;
        // Later shots take any camera, and so skip the automatic framing.
        stage.view = View::Given(first.camera);
        let origin = footing(Actor::visible_bounds(&first.actors, &first.styles, &[Mat4::IDENTITY])[0]);
        let mut studio = Self { sheet, rig, origin, orientation, camera: first.camera, scale: 1.0, pivot: UVec2::ZERO };

        let views: Vec<_> =
            angles.iter().map(|&angle| Mat4::from_quat(orientation.inverse()) * studio.turn(angle)).collect();
        let mut seen = Bounds { min: Vec3::ZERO, max: Vec3::ZERO };
        for take in takes {
            for shot in studio.shots(stage, take)? {
                let shot = shot?;
                seen = Actor::visible_bounds(&shot.actors, &shot.styles, &views).into_iter().fold(seen, Bounds::union);
            }
        }
        studio.fit(seen);
        Ok(studio)
    }

    /// Centres `seen` in the cell, with room for ink, and the origin on a pixel's corner.
    fn fit(&mut self, seen: Bounds) {
        let cell = self.sheet.cell.as_vec2();
        let share = if self.sheet.layout == Layout::Turnaround { Camera::FILL } else { 0.97 };
        let room = (cell * share).min(cell - 4.0).max(Vec2::ONE);
        self.scale = (seen.size().xy() / room).max_element().max(seen.size().z * 1e-6);
        let y_down = vec2(1.0, -1.0);
        let pivot = (cell / 2.0 - seen.center().xy() * y_down / self.scale).round();
        let eye = ((cell / 2.0 - pivot) * y_down * self.scale).extend(seen.max.z + seen.size().length());
        self.pivot = pivot.as_uvec2();
        self.camera = Camera {
            world_from_view: Mat4::from_rotation_translation(self.orientation, self.orientation * eye),
            lens: Lens::Orthographic { height: cell.y * self.scale },
        };
    }

    pub fn shots(
        &self,
        stage: &mut Stage,
        take: &Take,
    ) -> Result<impl Iterator<Item = Result<Shot, StageError>>, StageError> {
        stage.play(&take.choice)?;
        let mut shot_at = move |share: f32| stage.shot(self.rig, take.duration * share, self.sheet.cell);
        let (start, end) = (shot_at(0.0)?, shot_at(Stage::CLIP_END)?);
        let travels: Vec<_> =
            start.actors.iter().zip(&end.actors).map(|(from, to)| Travel::between(from, to)).collect();
        Ok((0..take.frames).map(move |frame| {
            let mut shot = shot_at(frame as f32 / take.frames as f32)?;
            for (actor, travel) in shot.actors.iter_mut().zip(&travels).filter(|_| self.sheet.in_place) {
                travel.iter().for_each(|travel| travel.undo(actor));
            }
            Ok(shot)
        }))
    }

    pub fn sprite(&self, renderer: &mut Renderer, mut shot: Shot, angle: f32) -> Result<Sprite, ExportError> {
        let Sheet { cell, layout, normal_map, .. } = *self.sheet;
        shot.camera = self.camera;
        shot.actors.iter_mut().for_each(|actor| actor.carry(self.turn(angle)));
        if layout != Layout::Turnaround {
            shot.settings.background.color.0[3] = 0;
        }
        let aovs: &[Aov] = if normal_map { &[Aov::Normal] } else { &[] };
        let picture = if self.sheet.pixel_art.is_some() {
            pixel_art::draw(renderer, shot, cell, self.scale, aovs)?
        } else {
            // Widths scale with the picture's height, which would leave a small sprite's lines a faint smear.
            shot.readable_line = READABLE_LINE * REFERENCE_HEIGHT / cell.y as f32;
            // Eyes and stripes are finer than a small sprite's pixels.
            renderer.render_sampled(&shot, cell, (SMOOTH_SIDE / cell.max_element()).clamp(1, MAX_SAMPLES), aovs)?
        };
        let sprite = Sprite::new(picture, self.orientation.inverse());
        Ok(if layout == Layout::Packed { sprite.trimmed() } else { sprite })
    }

    fn turn(&self, degrees: f32) -> Mat4 {
        Mat4::from_rotation_y(degrees.to_radians()) * Mat4::from_translation(-self.origin)
    }
}

/// Games expect a model's own origin. One that was modelled far from it stands on the middle of its base.
fn footing(bounds: Bounds) -> Vec3 {
    let is_near = Vec3::ZERO.clamp(bounds.min, bounds.max).length() < bounds.size().max_element() / 4.0;
    if is_near { Vec3::ZERO } else { bounds.center().with_y(bounds.min.y) }
}
