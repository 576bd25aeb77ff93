//! Reads a shader's inputs from its SPIR-V. Source: the SPIR-V 1.5 specification, sections 2.3 and 3.

use ash::vk::{self, DescriptorType as Type};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Decoration, Dim, ExecutionMode, ExecutionModel, Op, StorageClass};

const HEADER_WORDS: usize = 5;
/// The `Sampled` operand of an image type that is read and written without a sampler.
const STORAGE: u32 = 2;

pub(super) struct Resource {
    /// The variable's name or, for a block without one, the block's.
    pub name: String,
    pub slot: u32,
    pub kind: Type,
    pub writable: bool,
}

#[derive(Default)]
pub(super) struct Interface {
    pub stage: vk::ShaderStageFlags,
    pub group_size: Option<[u32; 2]>,
    pub resources: Vec<Resource>,
    /// The name and ID of each specialization constant.
    pub constants: Vec<(String, u32)>,
}

fn instructions(module: &[u32]) -> impl Iterator<Item = (Op, &[u32])> {
    let mut rest = module.get(HEADER_WORDS..).unwrap_or_default();
    let all = std::iter::from_fn(move || rest.split_off(..(rest.first()? >> 16).max(1) as usize));
    all.filter_map(|words| Some((Op::from_u32(words[0] & 0xffff)?, &words[1..])))
}

fn text(words: &[u32]) -> String {
    words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).map(char::from).collect()
}

/// The variables that the code uses. Without optimisation, a module declares others too.
fn used_variables(module: &[u32]) -> FxHashSet<u32> {
    let operands = instructions(module).flat_map(|instruction| match instruction {
        (Op::Load | Op::AccessChain | Op::ArrayLength | Op::ImageTexelPointer, [_, _, rest @ ..]) => &rest[..1],
        (Op::FunctionCall, [_, _, _, arguments @ ..]) => arguments,
        _ => &[],
    });
    operands.copied().collect()
}

impl Interface {
    pub fn of(module: &[u32]) -> Self {
        let (mut interface, used) = (Self::default(), used_variables(module));
        let (mut names, mut slots, mut read_only) = (FxHashMap::default(), FxHashMap::default(), FxHashSet::default());
        let (mut image_kinds, mut pointees) = (FxHashMap::default(), FxHashMap::default());
        // A module gives its names, then its decorations, then its types and variables, and then its code.
        for instruction in instructions(module).take_while(|(op, _)| *op != Op::Function) {
            match instruction {
                (Op::EntryPoint, &[model, ..]) => {
                    interface.stage = match ExecutionModel::from_u32(model) {
                        Some(ExecutionModel::Vertex) => vk::ShaderStageFlags::VERTEX,
                        Some(ExecutionModel::Fragment) => vk::ShaderStageFlags::FRAGMENT,
                        _ => vk::ShaderStageFlags::COMPUTE,
                    }
                }
                (Op::ExecutionMode, &[_, mode, across, down, _]) if mode == ExecutionMode::LocalSize as u32 => {
                    interface.group_size = Some([across, down]);
                }
                (Op::Name, [id, name @ ..]) => _ = names.insert(*id, text(name)),
                (Op::Decorate, &[id, decoration, value]) if decoration == Decoration::Binding as u32 => {
                    slots.insert(id, value);
                }
                (Op::Decorate, &[id, decoration, value]) if decoration == Decoration::SpecId as u32 => {
                    interface.constants.push((names.get(&id).cloned().unwrap_or_default(), value));
                }
                (Op::Decorate, &[id, decoration]) | (Op::MemberDecorate, &[id, _, decoration])
                    if decoration == Decoration::NonWritable as u32 =>
                {
                    read_only.insert(id);
                }
                (Op::TypeImage, &[id, _, dim, _, _, _, sampled, ..]) => {
                    let kind = match (dim == Dim::DimBuffer as u32, sampled == STORAGE) {
                        (true, true) => Type::STORAGE_TEXEL_BUFFER,
                        (true, false) => Type::UNIFORM_TEXEL_BUFFER,
                        (false, true) => Type::STORAGE_IMAGE,
                        (false, false) => Type::SAMPLED_IMAGE,
                    };
                    image_kinds.insert(id, kind);
                }
                (Op::TypePointer, &[id, _, pointee]) => _ = pointees.insert(id, pointee),
                (Op::Variable, &[pointer, id, class, ..]) if used.contains(&id) => {
                    let (Some(&slot), Some(pointee)) = (slots.get(&id), pointees.get(&pointer)) else { continue };
                    let kind = match StorageClass::from_u32(class) {
                        Some(StorageClass::Uniform) => Type::UNIFORM_BUFFER,
                        Some(StorageClass::StorageBuffer) => Type::STORAGE_BUFFER,
                        _ => image_kinds.get(pointee).copied().unwrap_or(Type::COMBINED_IMAGE_SAMPLER),
                    };
                    let is_storage =
                        matches!(kind, Type::STORAGE_BUFFER | Type::STORAGE_IMAGE | Type::STORAGE_TEXEL_BUFFER);
                    let writable = is_storage && !read_only.contains(&id) && !read_only.contains(pointee);
                    let name = [&id, pointee].into_iter().filter_map(|id| names.get(id)).find(|name| !name.is_empty());
                    interface.resources.push(Resource {
                        name: name.cloned().unwrap_or_default(),
                        slot,
                        kind,
                        writable,
                    });
                }
                _ => {}
            }
        }
        interface
    }
}
