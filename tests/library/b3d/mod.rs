//! Blitz3D's .b3d, from files that are put together here chunk by chunk.

mod damage;
mod read;
mod write;

use xplay::{Loader, MemoryFiles, Model};

fn ints(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn text(name: impl AsRef<[u8]>) -> Vec<u8> {
    [name.as_ref(), &[0]].concat()
}

fn chunk(tag: &str, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [tag.as_bytes(), &ints(&[body.len() as i32]), &body].concat()
}

fn file(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk("BB3D", &[ints(&[1]), chunks.concat()])
}

fn node(name: impl AsRef<[u8]>, position: [f32; 3], chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk("NODE", &[text(name), floats(&position), floats(&[1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0]), chunks.concat()])
}

/// The common triangle once for each brush. Its vertices are green, with an alpha of a half. Their first UVs are their
/// x and y, and the second are those plus 10.
fn mesh(brushes: &[i32]) -> Vec<u8> {
    let vertex = |[x, y, z]: [f32; 3]| floats(&[x, y, z, 0.0, 1.0, 0.0, 0.5, x, y, x + 10.0, y + 10.0]);
    let vertices = chunk("VRTS", &[ints(&[2, 2, 2]), crate::common::TRIANGLE.map(vertex).concat()]);
    let triangles = brushes.iter().flat_map(|&brush| chunk("TRIS", &[ints(&[brush, 0, 1, 2])])).collect();
    chunk("MESH", &[ints(&[-1]), vertices, triangles])
}

fn layer(name: &str, flags: i32, blend: i32) -> Vec<u8> {
    [text(name), ints(&[flags, blend]), floats(&[0.0, 0.0, 1.0, 1.0, 0.0])].concat()
}

/// A red one, for a chunk of two layers.
fn brush(blend: i32, effects: i32, layers: [i32; 2]) -> Vec<u8> {
    [text("Paint"), floats(&[1.0, 0.0, 0.0, 1.0, 0.25]), ints(&[blend, effects]), ints(&layers)].concat()
}

fn position_key(frame: i32, position: [f32; 3]) -> Vec<u8> {
    [ints(&[frame]), floats(&position)].concat()
}

/// A mesh at x = 5 whose bone, 1 above it, has all the weights and these chunks.
fn rigged(keys: &[Vec<u8>]) -> Vec<u8> {
    let weights = chunk("BONE", &[0, 1, 2].map(|vertex| [ints(&[vertex]), floats(&[2.0])].concat()));
    let bone = node("Arm", [0.0, 1.0, 0.0], &[weights, keys.concat()]);
    file(&[node("Body", [5.0, 0.0, 0.0], &[mesh(&[-1]), chunk("ANIM", &[ints(&[0, 21]), floats(&[15.0])]), bone])])
}

fn loader(model: Vec<u8>) -> Loader {
    let files = MemoryFiles::new();
    files.insert("m.b3d", model);
    for (name, grey) in [("wall.tga", 9), ("light.tga", 99)] {
        files.insert(format!("tex/{name}"), crate::textures::tga(&[[0, 0, 0, 255], [grey, grey, grey, 255]]));
    }
    Loader::new().files(&files)
}

fn load(model: Vec<u8>) -> xplay::Result<Model> {
    loader(model).load("m.b3d")
}
