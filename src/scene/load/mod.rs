//! From a glTF, GLB or VRM file to a [`Model`].

#[macro_use]
mod error;
mod accessor;
mod clips;
mod container;
mod document;
mod draco;
mod files;
mod images;
mod json;
mod limits;
mod materials;
mod mend;
mod mesh;
mod meshopt;
mod mips;
mod mtoon;
mod nodes;
mod objects;
mod progress;
mod source;
mod textures;
mod vrm;

use std::path::Path;

use rayon::prelude::*;

pub(crate) use self::files::read_text;
use self::{
    error::Result,
    files::Files,
    json::{Json, name_or},
    source::Source,
    textures::Textures,
};
pub use self::{
    error::{Cause, LoadError},
    limits::Limit,
    progress::Progress,
};
use super::{Model, extent::Extent};

impl Model {
    /// Loads a glTF, GLB, VRM or VRM animation, with the files that it refers to.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::load_counting(path.as_ref(), &Progress::default())
    }

    pub(crate) fn load_counting(path: &Path, progress: &Progress) -> Result<Self, LoadError> {
        let file = path.display().to_string();
        let files = Files { folder: path.parent().map(Path::to_path_buf), read: vec![path.into()] };
        files::read_regular(path)
            .and_then(|bytes| read(&file, &bytes, files, progress))
            .map_err(|cause| LoadError { file, cause })
    }

    /// Loads a file that refers to no others. `name` is what it is called in messages.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        read(name, bytes, Files { folder: None, read: Vec::new() }, &Progress::default())
            .map_err(|cause| LoadError { file: name.into(), cause })
    }
}

fn read(file: &str, bytes: &[u8], mut files: Files, progress: &Progress) -> Result<Model> {
    let name = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into();
    let mut model = Model { name, ..Model::default() };
    let container = container::split(file, bytes)?;
    let (document, json) = document::parse(&container.json, &mut model.notices)?;
    let source = &Source::new(document, json, &container, &mut files)?;
    nodes::read(source, &mut model)?;
    let variants = source.json["extensions"]["KHR_materials_variants"]["variants"].items().iter().enumerate();
    model.variants = variants.map(|(index, variant)| name_or(variant["name"].as_str(), "variant", index)).collect();
    let copyright = source.document.as_json().asset.copyright.clone().filter(|text| !text.is_empty());
    model.licence.extend(copyright.map(|text| ("Copyright".into(), text)));

    let plans = mesh::plan(source, model.variants.len(), &mut model.notices)?;
    let mut textures = Textures::new(source, &mut files);
    model.materials = materials::read(source, plans.iter().flat_map(mesh::Plan::parts), &mut textures)?;
    let needs: Vec<_> =
        model.materials.iter_mut().map(|material| materials::settle_needs(material, &mut model.notices)).collect();

    progress.expect(plans.len() + textures.images.len());
    let build =
        |plan: &mesh::Plan| plan.build(source, &needs).map(|mesh| (plan.mesh.index(), Extent::new(&mesh), mesh));
    let (images, (meshes, clips)) = rayon::join(
        || images::decode(&textures.images, progress),
        || {
            rayon::join(
                || plans.par_iter().map(build).inspect(|_| progress.advance()).collect::<Result<Vec<_>>>(),
                || clips::read(source),
            )
        },
    );
    let mut mesh_indices = vec![None; source.document.meshes().len()];
    for (index, extent, mesh) in meshes?.into_iter().filter(|(_, _, mesh)| !mesh.triangles.is_empty()) {
        mesh_indices[index] = Some(model.meshes.len());
        model.meshes.push(mesh);
        model.extents.push(extent);
    }
    (model.images, model.clips) = (images?, clips?);
    model.missing_textures = textures.missing;
    objects::read(source, &mesh_indices, &mut model)?;
    vrm::read(source, &mut model)?;
    materials::simplify_alpha(&mut model);
    // Unused images count too, so that no export takes their place.
    source.json["images"].items().iter().filter_map(|image| image["uri"].as_str()).for_each(|uri| files.note(uri));
    model.files = files.read;
    Ok(model)
}
