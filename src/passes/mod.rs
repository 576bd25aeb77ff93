//! The passes of a frame, one effect a file. `crate::frame` lists them in order.

pub mod auto;
pub(crate) mod custom;
pub(crate) mod draws;
pub(crate) mod fields;
pub(crate) mod geometry;
pub(crate) mod glass;
pub(crate) mod ground;
pub(crate) mod lighting;
pub(crate) mod lights;
pub(crate) mod lines;
pub(crate) mod maps;
pub(crate) mod materials;
pub(crate) mod output;
pub(crate) mod part;
pub(crate) mod resident;
pub(crate) mod shadows;
pub(crate) mod skin;
pub(crate) mod styles;
pub(crate) mod tiles;
pub(crate) mod trace;
pub(crate) mod transparent;
pub(crate) mod view;
pub(crate) mod watercolor;
