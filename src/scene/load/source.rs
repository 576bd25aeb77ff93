//! A checked document together with its binary data.

use std::borrow::Cow;

use rayon::prelude::*;
use serde_json::Value;

use super::{
    container::Container,
    error::{Cause, Result, Within},
    files::{self, Files},
    limits::Budget,
    meshopt,
};

pub struct Source<'a> {
    pub document: gltf::Document,
    /// The same document untyped, for its extensions. It has no accessors, buffer views or animations.
    pub json: Value,
    /// Bytes decoded so far. A small file can ask for many, by compression or by using its data again and again.
    pub budget: Budget,
    buffers: Vec<Cow<'a, [u8]>>,
    /// For each buffer view, its contents if they were compressed.
    unpacked: Vec<Option<Vec<u8>>>,
}

impl<'a> Source<'a> {
    pub fn new(document: gltf::Document, json: Value, container: &Container<'a>, files: &mut Files) -> Result<Self> {
        let budget = Budget::of_decoded_bytes();
        budget.read(container.json.len())?;
        let mut read = |buffer: gltf::Buffer| {
            let (index, expected) = (buffer.index(), buffer.length());
            let complete = |bytes: Cow<'a, [u8]>| match bytes.len() {
                found if found < expected => Err(Cause::Truncated { found, expected }),
                found => budget.read(found).map(|()| bytes),
            };
            match buffer.source() {
                _ if meshopt::extension(buffer.extensions()).is_some_and(|meshopt| meshopt["fallback"] == true) => {
                    Ok(Cow::default())
                }
                gltf::buffer::Source::Uri(uri) => files.fetch(uri).map(Cow::Owned).and_then(complete).within(|| {
                    files::embedded(uri).map_or_else(|| format!("buffer {uri}"), |_| format!("buffer {index}"))
                }),
                gltf::buffer::Source::Bin => match container.binary.filter(|_| index == 0) {
                    Some(binary) => complete(binary.into()).within(|| "buffer 0".into()),
                    None => Ok(Cow::default()),
                },
            }
        };
        let buffers = document.buffers().map(&mut read).collect::<Result<Vec<_>>>()?;
        let unpack = |view: gltf::buffer::View| {
            let (index, packed) = (view.index(), meshopt::extension(view.extensions()));
            packed
                .map(|packed| meshopt::decode(packed, &buffers, &budget))
                .transpose()
                .within(|| format!("buffer view {index}"))
        };
        let unpacked = document.views().collect::<Vec<_>>().into_par_iter().map(unpack).collect::<Result<_>>()?;
        Ok(Self { document, json, budget, buffers, unpacked })
    }

    pub fn view(&self, view: &gltf::buffer::View) -> Result<&[u8]> {
        match &self.unpacked[view.index()] {
            Some(bytes) => Ok(bytes),
            None => slice(&self.buffers[view.buffer().index()], view.offset(), view.length())
                .within(|| format!("buffer view {}", view.index())),
        }
    }

    /// The JSON of an extension of one element of a top-level list.
    pub fn extension(&self, section: &str, index: usize, name: &str) -> &Value {
        &self.json[section][index]["extensions"][name]
    }
}

pub fn slice(bytes: &[u8], offset: usize, length: usize) -> Result<&[u8]> {
    let slice = bytes.get(offset..offset.saturating_add(length));
    slice.ok_or_else(|| invalid!("it needs {length} bytes at offset {offset}, but the data has only {}", bytes.len()))
}
