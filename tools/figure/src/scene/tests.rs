use glam::{Vec3, Vec3Swizzles};

use super::planting::planting;
use super::terrain::{ground, terrain};
use super::tour_stance;
use crate::shape::{Part, Place, steps, turn};

fn scenery() -> Vec<Vec3> {
    let copies = planting().into_iter().flat_map(|(_, part, spots)| {
        spots.into_iter().map(move |[x, z, scale, heading]| {
            part.clone().scaled([scale; 3]).turned(turn(0.0, heading, 0.0)).moved(ground([x, z]))
        })
    });
    let all: Part = copies.chain([terrain()]).collect();
    all.0.into_iter().flat_map(|(_, mesh)| mesh.vertices).map(|vertex| vertex.position).collect()
}

#[test]
fn a_character_at_the_origin_has_level_ground_and_room() {
    let near = scenery().into_iter().filter(|point| point.xz().length() < 0.8);
    let highest = near.map(|point| point.y).fold(f32::MIN, f32::max);
    assert!(highest.abs() < 1e-4, "the clearing reaches {highest} m");
}

#[test]
fn the_tour_keeps_clear_of_the_ground_and_the_plants() {
    let scenery = scenery();
    for (eye, _) in steps(96).map(tour_stance) {
        let nearest = scenery.iter().map(|point| point.distance(eye)).fold(f32::MAX, f32::min);
        assert!(eye.y > ground(eye.xz()).y && nearest > 0.4, "{nearest} m at {eye}");
    }
}
