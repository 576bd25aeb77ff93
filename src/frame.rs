//! The passes of one frame, in order.

use glam::{UVec2, Vec4};

use crate::{
    gpu::{Buffer, GpuError, Image, Rect, Result},
    graph::{Graph, Inputs},
    passes::{
        custom::{self, Filter},
        draws::{Batch, Draws},
        fields::Fields,
        geometry::GBuffer,
        glass::{self, Layer},
        ground, lighting,
        lights::Lights,
        lines, maps,
        materials::Materials,
        output::{self, Output},
        resident::{LINEAR_CLAMPED, Resident},
        shadows, skin, styles, tiles,
        trace::Traces,
        transparent::Transparent,
        view::{Canvas, FrameBlock, NOWHERE, View},
        watercolor,
    },
    picture::Aov,
    shot::Shot,
};

/// Larger pictures are drawn a region at a time. This keeps each buffer within the 128 MiB that any device binds.
pub(crate) const MAX_CANVAS_PIXELS: u32 = 8_300_000;

/// A margin of this many pixels all round leaves little of such a canvas for its region.
const MAX_INFLUENCE: u32 = 1300;

/// What is wanted of a shot.
#[derive(Clone, Copy)]
pub(crate) struct Order<'a> {
    pub size: UVec2,
    /// The part of the picture that the images hold.
    pub window: Rect,
    pub outputs: &'a [Output],
    /// Whether the pieces of line go to the host, and not on the picture.
    pub traced: bool,
}

impl<'a> Order<'a> {
    pub fn whole(size: UVec2, outputs: &'a [Output]) -> Self {
        Self { size, window: Rect::of_size(size), outputs, traced: false }
    }
}

/// A shot, settled for one picture.
pub(crate) struct Scene<'a> {
    pub shot: &'a Shot,
    pub view: View,
    pub draws: Draws<'a>,
    pub lights: Lights,
    pub ground: Option<[Vec4; 4]>,
    pub fields: Fields,
    pub materials: Materials,
    /// The rig's own images, regions and properties.
    from_rig: Inputs,
    pub indices: Buffer,
}

type Shaders = &'static [&'static str];

impl<'a> Scene<'a> {
    fn new(
        graph: &mut Graph,
        resident: &mut Resident,
        shot: &'a Shot,
        Order { size, window, outputs, .. }: Order,
    ) -> Result<Self> {
        if size.min_element() == 0 {
            return Err(GpuError::EmptyPicture);
        }
        let side = window.size().max_element();
        GpuError::check_size("a side of the picture", side, graph.gpu.limits.max_image_dimension2_d)?;
        let view = View::new(shot, size, window);
        let mut draws = Draws::new(shot, resident, &view)?;
        let lights = Lights::new(shot, resident, &view, &mut draws)?;
        let ground = ground::lay(shot, resident, &view, &lights, &mut draws);
        let distances = outputs.iter().any(|output| output.aov == Aov::SilhouetteField) || custom::reads_fields(shot);
        let fields = Fields::lay_out(&view, &mut draws, distances);
        let from_rig = maps::upload(graph, resident, shot, &view, &lights, &mut draws)?
            .with(&custom::prepare(graph, shot, &mut draws)?);
        let materials = Materials::upload(graph, &draws, resident)?;
        Ok(Self { shot, view, draws, lights, ground, fields, materials, from_rig, indices: resident.indices.clone() })
    }

    /// The shaders and inputs that draw only a batch's shape: the first, or the second if it has holes.
    pub fn caster(&self, batch: &Batch, frame: &Inputs, [whole, holed]: [Shaders; 2]) -> (Shaders, Inputs) {
        match batch.part.cutoff().is_some() || batch.part.has_regions() {
            true => (holed, self.materials.of(batch.instances.start, frame)),
            false => (whole, frame.clone().constant("TEXTURES", 0u32).constant("VERTEX_COLORS", false)),
        }
    }

    /// How many pixels outside a surface the picture can be marked.
    pub fn spill(&self) -> f32 {
        self.view.scale() * self.draws.greatest(|part| part.spill(self.shot.settings.noise.amount))
    }

    pub fn on_canvas(&self, graph: &mut Graph, canvas: &Canvas, inputs: &Inputs) -> Result<Inputs> {
        let block = FrameBlock::new(self.shot, &self.view, canvas, self.draws.bounds);
        let words = [bytemuck::cast_slice(&[block]), &styles::uniform_words(self.shot)[..]].concat();
        Ok(inputs.clone().bind("FrameBlock", &graph.upload("frame", &words)?))
    }
}

/// Records a frame, and returns one image for each output, and any traces.
pub(crate) fn draw(
    graph: &mut Graph,
    resident: &mut Resident,
    shot: &Shot,
    order: Order,
    max_canvas_pixels: u32,
) -> Result<(Vec<Image>, Option<Traces>)> {
    let filter = Filter::of(shot, order);
    let sources = filter.map(Filter::sources);
    let order = sources.as_ref().map_or(order, |(window, outputs)| Order { window: *window, outputs, ..order });
    let (scene, outputs) = (&Scene::new(graph, resident, shot, order)?, order.outputs);
    let mut traces = order.traced.then(|| Traces::new(&scene.draws));
    let (draws, settings, scale) = (&scene.draws, &shot.settings, scene.view.scale());
    let influence =
        scale * draws.greatest(|part| part.influence(settings.noise.amount)) + 3.0 * lines::crowding_cell(scale);
    let influence = influence.max(filter.map_or(0.0, Filter::reach));
    GpuError::check_size("the reach in pixels of the lines, rims and washes", influence as u32, MAX_INFLUENCE)?;
    let transparent = Transparent::sort(graph, scene)?;
    let transparent_extent = transparent.as_ref().map_or(NOWHERE, |layer| layer.extent);
    let canvases = Canvas::cover(&scene.view, draws.extent, transparent_extent, influence, max_canvas_pixels);
    let (nearest, linear) = (resident.sampler(graph, shadows::SAMPLER)?, resident.sampler(graph, LINEAR_CLAMPED)?);

    let blocks: Vec<_> = draws.parts.iter().map(|part| part.block).collect();
    let mut frame = (scene.on_canvas(graph, &canvases[0], &resident.inputs)?)
        .with(&styles::upload(graph, shot)?)
        .with(&lighting::features(draws))
        .with(&scene.from_rig)
        .bind("draws", &graph.upload("draws", &blocks)?);
    if outputs.iter().any(|output| !output.is_drawing()) {
        frame = frame.with(&output::face_ids(graph, draws, resident)?);
    }
    if outputs.iter().any(|output| output.aov == Aov::IslandId) {
        frame = frame.with(&maps::island_ids(graph, resident)?);
    }

    skin::skin(graph, shot, resident)?;
    let lights = shadows::draw(graph, scene, &nearest, &frame)?;
    let fields = graph.scope("silhouettes", |graph| scene.fields.solve(graph, scene, &linear, &frame))?;
    let frame = frame.with(&lights).with(&fields);
    let backdrop = |output: &Output| output.backdrop(graph, &scene.view, settings, &frame);
    let images = outputs.iter().map(backdrop).collect::<Result<Vec<_>>>()?;
    for canvas in canvases.iter().filter(|canvas| !canvas.area.is_empty()) {
        let frame = scene.on_canvas(graph, canvas, &frame)?;
        let (gbuffer, frame) = GBuffer::of_solids(graph, scene, canvas, frame)?;
        let (nearest, frame) = match transparent.as_ref().filter(|_| !canvas.transparent_area.is_empty()) {
            Some(layer) => layer.paint(graph, scene, canvas, &gbuffer.depth, frame)?,
            None => (None, frame.constant("TRANSPARENCY", false)),
        };
        let tiles = graph.scope("tiles", |graph| tiles::find(graph, scene, canvas, Layer::Solids, &frame))?;
        let (suspects, frame) = lighting::paint(graph, scene, canvas, Layer::Solids, &tiles, frame)?;
        graph.scope("lines", |graph| lines::draw(graph, scene, canvas, &suspects, &frame, traces.as_mut()))?;
        let mut frame = watercolor::wash(graph, draws, canvas, &tiles, &linear, frame)?;
        let compose = |graph: &mut Graph, frame: &Inputs, drawings: bool| {
            let mut chosen = outputs.iter().zip(&images).filter(|(output, _)| output.is_drawing() == drawings);
            chosen.try_for_each(|(output, image)| output.compose(graph, image, settings, &tiles, frame))
        };
        // The AOVs go first, while the G-buffer holds only solids.
        compose(graph, &frame, false)?;
        if let Some(nearest) = nearest {
            frame = graph.scope("glass", |graph| glass::outline(graph, scene, canvas, &gbuffer, &nearest, frame))?;
        }
        compose(graph, &frame, true)?;
    }
    let Some(filter) = filter else { return Ok((images, traces)) };
    let gbuffer = |graph: &mut Graph, canvas: &Canvas| {
        let frame = scene.on_canvas(graph, canvas, &frame)?;
        Ok(GBuffer::of_solids(graph, scene, canvas, frame)?.1)
    };
    Ok((graph.scope("filter", |graph| filter.run(graph, &canvases, &images, gbuffer))?, traces))
}
