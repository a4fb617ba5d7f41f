//! The glTF 2.0 reader. The `gltf` crate parses the file. Its accessors panic on bad data, so every index and range
//! is checked here where it is used.

mod accessor;
mod animations;
mod census;
mod container;
mod materials;
mod meshes;
mod nodes;
mod textures;
mod vertices;

use std::rc::Rc;

use gltf::json::validation::Checked;
use gltf::json::{Index, Root};

use crate::asset::{Asset, Encoding};
use crate::diagnostic::{Error, Result, Warnings, quoted};
use crate::formats::import::{
    Budget, LeftOut, Neighbours, add_clips, allow_for_mirroring_clips, allow_for_mirrors, malformed,
};

/// A parsed file with its data.
struct Source<'a> {
    root: &'a Root,
    buffers: Vec<&'a [u8]>,
    budget: Budget,
}

pub(crate) fn read(bytes: &[u8], neighbours: &mut Neighbours<'_>, warnings: &mut Warnings) -> Result<Asset> {
    let budget = Budget::for_input(bytes.len());
    let (root, chunk) = container::parse(bytes, &budget)?;
    let outside: Vec<Option<Rc<Vec<u8>>>> = container::outside_buffers(&root, neighbours)?;
    budget.add_input(neighbours.bytes_read());
    let source = Source { root: &root, buffers: container::buffers(&root, &outside, chunk.as_deref())?, budget };
    let mut asset = Asset::default();
    asset.origin.encoding = if container::is_binary(bytes) { Encoding::Binary } else { Encoding::Text };
    let mut left_out = LeftOut::default();
    for extension in root.extensions_used.iter().filter(|name| !container::is_read(name)).take(20) {
        left_out.add_if(true, &format!("the extension {}", quoted(extension)));
    }
    let paints = materials::read(&source, &mut asset, &mut left_out, warnings)?;
    let tree = nodes::add_frames(&root, &mut asset, &mut left_out)?;
    let mut placed = Ok(());
    let takes = rayon::in_place_scope(|scope| {
        scope.spawn(|_| placed = nodes::add_meshes(&source, &tree, &paints, &mut asset, &mut left_out));
        animations::read(&source, &tree.frames, warnings)
    });
    placed?;
    allow_for_mirrors(&mut asset, &source.budget)?;
    add_clips(&mut asset, takes?, None, root.asset.generator.as_deref().unwrap_or_default(), &source.budget)?;
    allow_for_mirroring_clips(&mut asset);
    left_out.warn(warnings);
    Ok(asset)
}

fn item<'a, T>(list: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T> {
    list.get(index.value()).ok_or_else(|| malformed(format!("there is no {kind} {index}")))
}

fn known<T: Copy>(value: &Checked<T>, field: &str) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(malformed(format!("its {field} is none that glTF has"))),
    }
}

/// Says in which object an error lies.
fn within(kind: &str, index: usize) -> impl Fn(Error) -> Error {
    move |error| Error::new(error.kind(), format!("{kind} {index}: {}", error.message()))
}

fn name_of(name: &Option<String>) -> &str {
    name.as_deref().unwrap_or_default()
}
