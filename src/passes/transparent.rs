//! Paints the see-through surfaces, and the ground's shadow, into a layer of their own.

use glam::Vec2;

use super::{draws::Batch, part::Part, scene::Scene, tiles::TILE, view::Canvas};
use crate::{
    gpu::{Blend, Buffer, Draw, Format, Image, Result},
    graph::{Graph, Inputs},
    scene::{Alpha, Bounds},
};

/// Sorting more triangles than this would cost more than drawing them, so a larger part keeps the file's order.
const MAX_SORTED_TRIANGLES: usize = 100_000;
const GROUND: [[u32; 3]; 2] = [[0, 1, 2], [2, 1, 3]];

/// The blended parts in view, in the order to draw them: the file's, then from the back.
fn blended<'a>(scene: &'a Scene) -> Vec<Batch<'a>> {
    let order = |part: &Part| if let Alpha::Blend { order } = part.material.alpha { Some(order) } else { None };
    let shown = |Batch { part, .. }: &Batch| part.in_view && !part.is_hull() && order(part).is_some();
    let mut batches: Vec<_> = scene.draws.singly().filter(shown).collect();
    batches.sort_by(|Batch { part: a, .. }, Batch { part: b, .. }| {
        order(a).cmp(&order(b)).then(a.bounds.center().z.total_cmp(&b.bounds.center().z))
    });
    batches
}

fn triangles_from_the_back(scene: &Scene, part: &Part) -> Vec<[u32; 3]> {
    let mut triangles = part.mesh.triangles[part.mesh.parts[part.address.part].range()].to_vec();
    // Regions know a triangle by its place in the part.
    if triangles.len() <= MAX_SORTED_TRIANGLES && !part.has_regions() {
        let pose = &scene.shot.actors[part.address.actor].pose.objects[part.address.object];
        let backwards = scene.shot.camera.world_from_view.z_axis.truncate();
        let mut nearness = vec![None; part.mesh.positions.len()];
        let mut corner = |vertex: u32| {
            *nearness[vertex as usize].get_or_insert_with(|| pose.vertex(part.mesh, vertex as usize).dot(backwards))
        };
        let mut keyed: Vec<(f32, _)> =
            triangles.iter().map(|&triangle| (triangle.map(&mut corner).iter().sum(), triangle)).collect();
        keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
        triangles = keyed.into_iter().map(|(_, triangle)| triangle).collect();
    }
    triangles
}

/// What the layer holds, sorted once for all the regions of a picture.
pub(crate) struct Transparent {
    draws: Vec<Draw>,
    indices: Buffer,
    /// The least and greatest pixel coordinates that it can touch, with its ink and a clear border.
    pub extent: [Vec2; 2],
}

impl Transparent {
    pub fn sort(graph: &mut Graph, scene: &Scene) -> Result<Option<Self>> {
        let batches = blended(scene);
        if batches.is_empty() && scene.ground.is_none() {
            return Ok(None);
        }
        let (mut triangles, mut draws) = (GROUND.to_vec(), Vec::new());
        let mut bounds: Bounds = scene.ground.iter().flatten().map(|corner| corner.truncate()).collect();
        for batch in &batches {
            let first = 3 * triangles.len() as u32;
            triangles.extend(triangles_from_the_back(scene, batch.part));
            draws.push(Draw { indices: first..3 * triangles.len() as u32, ..batch.draw(batch.hidden_faces()) });
            bounds = bounds.union(batch.part.bounds);
        }
        let ([min, max], margin) = (scene.view.project(bounds), scene.spill() + TILE as f32);
        let indices = graph.upload("transparent triangles", &triangles)?;
        Ok(Some(Self { draws, indices, extent: [min - margin, max + margin] }))
    }

    /// Returns the depth of the layer's nearest surface, and the inputs that read the layer.
    pub fn paint(
        &self,
        graph: &mut Graph,
        scene: &Scene,
        canvas: &Canvas,
        depth: &Image,
        frame: Inputs,
    ) -> Result<(Option<Image>, Inputs)> {
        let color = graph.image("transparent colour", Format::R16G16B16A16_SFLOAT, canvas.size)?;
        let nearest = graph.image("transparent depth", Format::R32_SFLOAT, canvas.size)?;
        let pass = graph.raster("transparent", canvas.transparent_area).behind(depth);
        let mut pass = pass.color(&color, Blend::Over).color(&nearest, Blend::Max);
        if let Some(corners) = &scene.ground {
            let quad = Draw { indices: 0..3 * GROUND.len() as u32, instances: 0..1, ..Default::default() };
            pass.draw(&["ground.vert", "ground.frag"], &frame.clone().push(corners), vec![quad])?;
        }
        for draw in &self.draws {
            let inputs = scene.materials.of(draw.instances.start, &frame);
            pass.draw(&["surface.vert", "transparent.frag"], &inputs, vec![draw.clone()])?;
        }
        pass.finish(&self.indices);
        let frame = frame.bind("transparent_color", &color).bind("transparent_depth", &nearest);
        Ok((Some(nearest), frame.constant("TRANSPARENCY", true)))
    }
}
