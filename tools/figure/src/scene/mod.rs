//! The built-in scene: a floating island with a windmill, whose middle is left clear for a character.

mod nature;
mod noise;
mod palette;
mod planting;
mod props;
mod terrain;

use glam::{Mat3, Quat, Vec3, vec3};
use serde_json::{Value, json};

use crate::gltf::{Document, Track};
use crate::shape::{Part, Place, compass, linear, steps, turn};
use terrain::{MILL, POND, WATER_LEVEL, ground};

const LOOP_SECONDS: f32 = 16.0;
const INTERVALS: usize = 192;

/// A node's place and rotation within its parent.
type Stance = (Vec3, Quat);

#[derive(Default)]
struct Island {
    document: Document,
    tracks: Vec<(usize, Track)>,
}

pub fn glb() -> Vec<u8> {
    let mut island = Island::default();
    island.plant();
    island.add_moving_props();
    island.add_lamps();
    island.add_cameras();
    island.document.clip("idle", LOOP_SECONDS, INTERVALS, island.tracks);
    island.document.into_glb("Island")
}

impl Island {
    fn shape(&mut self, name: &str, part: Part) -> Value {
        json!({ "name": name, "mesh": self.document.mesh(name, &part, &[]) })
    }

    fn stand(&mut self, parent: Option<usize>, mut node: Value, (place, rotation): Stance) -> usize {
        node["translation"] = json!(place.to_array());
        node["rotation"] = json!(rotation.to_array());
        self.document.node(parent, node)
    }

    /// Adds a node whose stance follows the loop's phase, from 0 to 1.
    fn animate(&mut self, parent: Option<usize>, node: Value, motion: impl Fn(f32) -> Stance) -> usize {
        let node = self.stand(parent, node, motion(0.0));
        let (places, rotations) = steps(INTERVALS).map(motion).unzip();
        self.tracks.extend([(node, Track::Translation(places)), (node, Track::Rotation(rotations))]);
        node
    }

    fn plant(&mut self) {
        let terrain = self.shape("Terrain", terrain::terrain());
        self.document.node(None, terrain);
        for (name, part, spots) in planting::planting() {
            let mut copy = self.shape(name, part);
            for (i, [x, z, scale, heading]) in spots.into_iter().enumerate() {
                copy["name"] = json!(format!("{name} {}", i + 1));
                copy["scale"] = json!(vec![scale; 3]);
                self.stand(None, copy.clone(), (ground([x, z]), turn(0.0, heading, 0.0)));
            }
        }
    }

    fn add_moving_props(&mut self) {
        let (mill, sails) = (self.shape("Mill", props::mill()), self.shape("Sails", props::sails()));
        let mill = self.stand(None, mill, (ground(MILL), turn(0.0, 28.0, 0.0)));
        self.animate(Some(mill), sails, |phase| (props::MILL_HUB, turn(0.0, 0.0, 720.0 * phase)));

        let boat = self.shape("Boat", props::boat());
        self.animate(None, boat, |phase| {
            let place = ground(POND).with_y(WATER_LEVEL + 0.012 * compass(phase * 8.0).x) + compass(phase) * 0.5;
            (place, turn(3.0 * compass(phase * 8.0).z, 90.0 + 360.0 * phase, 6.0 * compass(phase * 5.0).x))
        });
        let balloon = self.shape("Balloon", props::balloon().scaled([0.8; 3]));
        self.animate(None, balloon, |phase| {
            let drift = compass(phase) * 0.4 + Vec3::Y * 0.2 * compass(phase * 2.0).x;
            (vec3(-0.2, 3.3, -7.2) + drift, turn(0.0, 360.0 * phase, 3.0 * compass(phase * 3.0).x))
        });
        let mut cloud = self.shape("Cloud", nature::cloud());
        for (i, place) in [vec3(-5.0, 4.0, -3.0), vec3(4.4, 4.4, -3.6), vec3(7.6, -1.4, 2.6), vec3(-7.0, -1.8, 3.0)]
            .into_iter()
            .enumerate()
        {
            cloud["name"] = json!(format!("Cloud {}", i + 1));
            let drift = |phase: f32| Vec3::X * 0.4 * compass(phase + 0.3 * i as f32).x;
            self.animate(None, cloud.clone(), |phase| (place + drift(phase), turn(0.0, 170.0 * i as f32, 0.0)));
        }
    }

    /// Three lanterns round the clearing, each on a post that leans its arm towards the middle.
    fn add_lamps(&mut self) {
        let mut post = self.shape("Lamp Post", props::lamp_post());
        for (i, (paper, [x, z])) in
            palette::LAMPS.into_iter().zip([[-1.9f32, 0.05], [1.7, -0.5], [-2.1, -1.5]]).enumerate()
        {
            post["name"] = json!(format!("{} Post", paper.name));
            let post = self.stand(None, post.clone(), (ground([x, z]), Quat::from_rotation_y((-x).atan2(-z))));
            let lantern = self.shape(paper.name, props::lantern(paper));
            let lantern = self.animate(Some(post), lantern, |phase| {
                let swing = compass(phase * 7.0 + 0.3 * i as f32);
                (props::HOOK, turn(3.0 * swing.z, 0.0, 8.0 * swing.x))
            });
            let light = self.document.point_light(&paper.name.replace("Lamp", "Light"), linear(paper.color), 12.0);
            self.stand(Some(lantern), light, (Vec3::NEG_Y * props::LIGHT_DROP, Quat::IDENTITY));
        }
    }

    fn add_cameras(&mut self) {
        let tour = self.document.camera("Tour", 48.0);
        self.animate(None, tour, tour_stance);
        let portrait = self.document.camera("Portrait", 46.0);
        self.stand(None, portrait, looking(vec3(0.3, 0.72, 2.55), vec3(-0.1, 0.92, 0.0)));
        let overview = self.document.camera("Overview", 34.0);
        self.stand(None, overview, looking(vec3(4.0, 6.5, 17.0), vec3(0.0, 0.7, 0.0)));
    }
}

/// Once round the clearing: low and far in front, and close and high behind, to clear the hills.
fn tour_stance(phase: f32) -> Stance {
    let round = compass(phase + 0.02);
    looking(round * (3.7 + 0.9 * round.z) + Vec3::Y * (1.65 - 0.5 * round.z), Vec3::Y * (1.1 + 0.35 * round.z))
}

fn looking(from: Vec3, at: Vec3) -> Stance {
    let back = (from - at).normalize();
    let right = Vec3::Y.cross(back).normalize();
    (from, Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)))
}

#[cfg(test)]
mod tests;
