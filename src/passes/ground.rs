//! The piece of ground that shadows fall on.

use glam::{Vec3, Vec4};

use super::{
    draws::Draws,
    lights::{Lights, rest_bounds},
    resident::Resident,
    view::View,
};
use crate::{rig::keys::Auto, scene::Bounds, shot::Shot};

/// A low light's shadow is cut off this many times the models' size away.
const LONGEST_SHADOW: f32 = 6.0;

/// The ground's corners in view space, if it can show. Room is made for it in `draws`.
pub(crate) fn lay(
    shot: &Shot,
    resident: &Resident,
    view: &View,
    lights: &Lights,
    draws: &mut Draws,
) -> Option<[Vec4; 4]> {
    let (keys, world_from_view) = (&shot.settings.ground, shot.camera.world_from_view);
    if keys.shadow.0[3] == 0 {
        return None;
    }
    let height = if let Auto::Given(height) = keys.height { height } else { rest_bounds(shot, resident).min.y };
    let posed = draws.parts.iter().map(|part| part.world_bounds(shot));
    let casters = posed.fold(Bounds::EMPTY, Bounds::union);
    let longest = LONGEST_SHADOW * casters.size().length();

    let mut footprint = Bounds::EMPTY;
    for lamp in lights.lamps.iter().filter(|lamp| lamp.maps > 0 && !casters.is_empty()) {
        let shadow = |corner: Vec3| {
            let ray = match lamp.is_distant() {
                true => -world_from_view.transform_vector3(lamp.place),
                false => (corner - world_from_view.transform_point3(lamp.place)).normalize_or_zero(),
            };
            let length = if ray.y < 0.0 { ((height - corner.y) / ray.y).clamp(0.0, longest) } else { longest };
            (corner + ray * length).with_y(height)
        };
        footprint = footprint.union(casters.corners().into_iter().map(shadow).collect());
    }
    let corners = [0, 1, 4, 5].map(|corner| view.view_from_world.transform_point3(footprint.corners()[corner]));
    (!footprint.is_empty() && draws.include(view, corners.into_iter().collect(), 0.0))
        .then(|| corners.map(|c| c.extend(1.0)))
}
