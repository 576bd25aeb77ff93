//! A tousled bob with a swept fringe and a high ponytail, lock by lock, about the head's centre.

use glam::{Vec3, vec2, vec3};

use super::palette::{HAIR, JACKET};
use super::skeleton::{HEAD_CENTRE, Joint};
use crate::shape::*;

const SCALP_CENTRE: Vec3 = vec3(0.0, 0.012, -0.006);

/// A lock's half-width in millimetres, and the places that it passes from root to tip, as for [`round_head`].
type Lock = (f32, &'static [[f32; 3]]);

/// Parted over her left eye.
const FRINGE: &[Lock] = &[
    (36.0, &[[18., 68., 204.], [9., 46., 222.], [1., 27., 226.], [-3., 9., 210.], [1., -7., 188.]]),
    (30.0, &[[10., 68., 204.], [-5., 47., 220.], [-14., 31., 222.], [-18., 18., 212.], [-17., 7., 196.]]),
    (42.0, &[[0., 72., 204.], [-21., 51., 224.], [-32., 33., 231.], [-40., 18., 224.], [-48., 7., 212.]]),
    (42.0, &[[-25., 74., 204.], [-47., 52., 223.], [-56., 28., 232.], [-59., 5., 224.], [-55., -15., 202.]]),
    (36.0, &[[20., 68., 204.], [25., 48., 223.], [31., 33., 229.], [39., 20., 223.], [49., 10., 214.]]),
    (40.0, &[[35., 74., 204.], [49., 52., 223.], [58., 28., 232.], [61., 6., 224.], [57., -13., 202.]]),
    (18.0, &[[17., 60., 204.], [17., 44., 214.], [17., 32., 216.], [16., 22., 209.], [13., 13., 196.]]),
];

/// Her left side, from the cheek round to the nape. The right side mirrors it.
const BOB: &[Lock] = &[
    (36.0, &[[60., 72., 204.], [70., 38., 222.], [72., 4., 224.], [68., -26., 226.], [52., -49., 228.]]),
    (42.0, &[[85., 82., 204.], [84., 54., 225.], [85., 28., 230.], [87., 6., 240.], [92., -4., 282.]]),
    (46.0, &[[105., 80., 200.], [104., 42., 218.], [105., 3., 226.], [104., -26., 244.], [97., -33., 305.]]),
    (50.0, &[[130., 82., 200.], [129., 42., 216.], [128., 0., 222.], [127., -32., 238.], [122., -42., 298.]]),
    (52.0, &[[158., 84., 200.], [156., 42., 216.], [154., 0., 220.], [153., -34., 230.], [150., -47., 280.]]),
    (44.0, &[[115., 88., 206.], [114., 56., 226.], [116., 24., 231.], [117., -4., 243.], [114., -18., 282.]]),
    (46.0, &[[140., 88., 206.], [141., 54., 226.], [142., 18., 231.], [141., -13., 241.], [139., -28., 278.]]),
    (44.0, &[[168., 88., 206.], [167., 54., 226.], [167., 18., 231.], [168., -14., 239.], [166., -31., 272.]]),
];

const NAPE: Lock =
    (54.0, &[[180., 88., 200.], [180., 44., 214.], [180., 0., 219.], [181., -35., 228.], [184., -50., 278.]]);

/// The place at a bearing and an elevation in degrees, and a distance in millimetres, from the middle of the scalp.
pub fn round_head([bearing, elevation, distance]: [f32; 3]) -> Vec3 {
    SCALP_CENTRE + turn(-elevation, bearing, 0.0) * Vec3::Z * distance / 1000.0
}

pub fn outward(at: Vec3) -> Vec3 {
    (at - SCALP_CENTRE).normalize()
}

/// The ponytail's middle line, from its tie.
pub fn on_ponytail(t: f32) -> Vec3 {
    let path = [
        [-0.12, 0.17, -0.095],
        [-0.2, 0.275, -0.15],
        [-0.315, 0.23, -0.2],
        [-0.365, 0.085, -0.2],
        [-0.36, -0.045, -0.2],
        [-0.435, -0.135, -0.21],
    ];
    Curve::through(&path).at(t)
}

pub fn hair() -> Part {
    let bob = Part::of(HAIR, BOB.iter().map(lying_lock).collect()).paired();
    let rest = FRINGE.iter().chain([&NAPE]).map(lying_lock).chain([cap()]).collect();
    let on_scalp = bob.with(HAIR, rest).fixed_to(Joint::Head);
    on_scalp.and(cowlick()).and(ponytail()).moved(HEAD_CENTRE)
}

/// Closes the gaps between the locks.
fn cap() -> Mesh {
    Mesh::surface([40, 12], |u, v| {
        let hairline = mix(-55.0, 32.0, ease(-0.35, 0.65, compass(u).z));
        round_head([-360.0 * u.rem_euclid(1.0), mix(90.0, hairline, v), mix(209.0, 180.0, ease(0.8, 1.1, v))])
    })
}

/// A lock that swells from its root and tapers to a point.
fn lock(rows: usize, path: &Curve<Vec3>, facing: impl Fn(f32) -> Vec3, half_width: f32, half_thickness: f32) -> Mesh {
    let swell = Curve::<f32>::near(&[0.25f32, 0.8, 1.08, 1.0, 0.55, 0.0]);
    sweep([12, rows], path, facing, |t| vec2(half_width, half_thickness) * swell.at(t))
}

fn lying_lock(&(half_width, places): &Lock) -> Mesh {
    let places = Curve::<Vec3>::through(places);
    let path = Curve::fit(12, |t| round_head(places.at(t).into()));
    lock(20, &path, |t| outward(path.at(t)), half_width / 1000.0, 0.017).calmed(0.45, outward)
}

fn cowlick() -> Part {
    let curl = |points: &[[f32; 3]], half_width| lock(20, &Curve::through(points), |_| Vec3::Z, half_width, 0.011);
    let tall = curl(
        &[[0.0, 0.2, 0.02], [0.0, 0.275, 0.02], [0.04, 0.335, 0.02], [0.1, 0.342, 0.02], [0.135, 0.31, 0.02]],
        0.017,
    );
    let short = curl(&[[0.0, 0.2, 0.01], [-0.01, 0.26, 0.015], [-0.035, 0.295, 0.02], [-0.072, 0.3, 0.025]], 0.011);
    Part::of(HAIR, tall)
        .with(HAIR, short)
        .turned(turn(0.0, 25.0, 0.0))
        .skinned(|at| Weights::on(Joint::Head).toward(Joint::Cowlick, ease(0.21, 0.29, at.y)))
}

/// Locks wound round a common line, which part at their tips.
fn ponytail() -> Part {
    let line = Curve::fit(10, on_ponytail);
    let girth = Curve::<f32>::near(&[0.012f32, 0.028, 0.052, 0.05, 0.034, 0.016, 0.0]);
    let across = vec3(0.5, 0.0, -0.85);
    // Each lock's share of the line's length, and how far its tip strays outward.
    let locks = [(1.0, 0.0), (0.8, 0.05), (0.7, 0.05), (0.9, 0.035), (0.62, 0.075), (0.78, 0.07)];
    let mut mesh = Mesh::default();
    for (i, (length, stray)) in locks.into_iter().enumerate() {
        let out = |t: f32| {
            let (along, round) = (line.slope(t * length).normalize(), compass(i as f32 / locks.len() as f32 + t * 0.1));
            across.reject_from(along).normalize() * round.z + along.cross(across).normalize() * round.x
        };
        let place = |t: f32| line.at(t * length) + out(t) * (girth.at(t * length) + stray * t.powi(5));
        let path = Curve::fit(10, place);
        let mut lock = lock(32, &path, out, 0.036, 0.031);
        for vertex in &mut lock.vertices {
            let t = vertex.uv.y * length;
            vertex.weights = Weights::on(Joint::Head)
                .toward(Joint::Ponytail, ease(0.05, 0.25, t))
                .toward(Joint::PonytailMiddle, ease(0.25, 0.55, t))
                .toward(Joint::PonytailTip, ease(0.55, 0.85, t));
        }
        mesh.append(lock);
    }
    let tie = ring([28, 10], 0.043, [0.016, 0.02]).aimed(line.slope(0.075)).moved(line.at(0.075));
    Part::of(HAIR, mesh).and(Part::of(JACKET, tie).fixed_to(Joint::Head))
}
