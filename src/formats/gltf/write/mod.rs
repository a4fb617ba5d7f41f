//! The glTF 2.0 writer. It alone changes handedness, by negating z; see `mirror`.

mod animations;
mod buffer;
mod materials;
mod meshes;
mod mirror;
mod nodes;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::diagnostic::{Error, Result, Warnings};
use crate::scene::Model;
use buffer::Buffer;
use materials::Materials;
use nodes::Nodes;

/// The files to write, the main one last.
pub(crate) fn write(
    asset: &crate::Asset,
    package: &mut crate::formats::package::Package<'_>,
    binary: bool,
) -> Result<()> {
    let files = files(&asset.to_model(), package.path, binary, &mut package.losses)?;
    package.files.extend(files);
    Ok(())
}

fn files(model: &Model, output: &Path, binary: bool, losses: &mut Warnings) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let (mut buffer, mut nodes, mut materials) = (Buffer::default(), Nodes::new(model), Materials::new(model));
    let (meshes, skins) = meshes::write(model, &mut nodes, &mut materials, &mut buffer)?;
    let animations = animations::write(model, &mut nodes, &mut buffer, losses);
    let (materials, images) = materials.finish()?;
    let (nodes, roots) = nodes.finish(!skins.is_empty(), model);

    let mut files = Vec::new();
    let mut beside = |suffix: &str, bytes| {
        let name = format!("{}.{suffix}", output.file_name().unwrap_or_default().to_string_lossy());
        files.push((output.with_file_name(&name), bytes));
        uri(&name)
    };
    let textures: Vec<Value> = (0..images.len()).map(|source| json!({ "source": source })).collect();
    let images = images.into_iter().enumerate().map(|(index, image)| match binary {
        true => json!({ "name": image.name, "mimeType": format!("image/{}", image.kind), "bufferView": buffer.view(&image.bytes, None) }),
        false => json!({ "name": image.name, "uri": beside(&format!("{index}.{}", image.kind), image.bytes) }),
    });
    let images = images.collect();
    let Buffer { mut bytes, views, accessors } = buffer;
    let buffers = match bytes.len() {
        0 => Vec::new(),
        length if binary => vec![json!({ "byteLength": length })],
        length => vec![json!({ "byteLength": length, "uri": beside("bin", std::mem::take(&mut bytes)) })],
    };

    let mut document = json!({
        "asset": { "version": "2.0", "generator": concat!("xplay ", env!("CARGO_PKG_VERSION")) },
        "scene": 0,
        "scenes": [{ "nodes": roots }],
    });
    let extensions = if materials.is_empty() { Vec::new() } else { vec![json!(materials::SPECULAR)] };
    let lists = [
        ("extensionsUsed", extensions),
        ("nodes", nodes),
        ("meshes", meshes),
        ("skins", skins),
        ("animations", animations),
        ("materials", materials),
        ("textures", textures),
        ("images", images),
        ("accessors", accessors),
        ("bufferViews", views),
        ("buffers", buffers),
    ];
    // glTF forbids empty lists.
    lists.into_iter().filter(|(_, list)| !list.is_empty()).for_each(|(key, list)| document[key] = list.into());
    let main =
        if binary { glb(document.to_string().into_bytes(), &bytes)? } else { format!("{document:#}\n").into_bytes() };
    files.push((output.to_owned(), main));
    Ok(files)
}

fn glb(mut json: Vec<u8>, data: &[u8]) -> Result<Vec<u8>> {
    json.resize(json.len().next_multiple_of(4), b' ');
    let chunks = [(b"JSON", json.as_slice()), (b"BIN\0", data)].into_iter().filter(|chunk| !chunk.1.is_empty());
    let size = 12 + chunks.clone().map(|chunk| 8 + chunk.1.len()).sum::<usize>();
    let stated = u32::try_from(size).map_err(|_| Error::limit("4 GiB", "in a .glb file; write .gltf instead"))?;
    let mut file = Vec::with_capacity(size);
    file.extend([*b"glTF", 2_u32.to_le_bytes(), stated.to_le_bytes()].as_flattened());
    for (kind, bytes) in chunks {
        file.extend([(bytes.len() as u32).to_le_bytes(), *kind].as_flattened());
        file.extend(bytes);
    }
    Ok(file)
}

fn uri(name: &str) -> String {
    let escape = |byte: u8| match byte {
        b'-' | b'.' | b'_' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    name.bytes().map(escape).collect()
}

/// An object with `name`, or without one if that is empty.
fn named(name: &str) -> Value {
    if name.is_empty() { json!({}) } else { json!({ "name": name }) }
}
