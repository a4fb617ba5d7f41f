//! The glTF 2.0 writer. glTF forbids empty lists.

mod animations;
mod buffer;
mod materials;
mod meshes;
mod nodes;
mod slots;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use crate::asset::Asset;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::files::{Spool, SpoolCursor};
use crate::formats::export::{self, ExportedImage, Looks, NodeId, Rig, portable_name};
use crate::formats::package::{Package, check_size};
use crate::formats::table::Format;
use crate::formats::x::write::spell_out_looks;
use crate::formats::{self, texture_copies, timeline};
use buffer::{Buffer, Layout};
use materials::Materials;
use meshes::MeshMaterials;
use slots::Slots;

const CHANNELS: usize = 1_000_000;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'/');

#[derive(Clone, Copy, Default)]
pub(crate) struct WriteOptions {
    pub has_a_tick_each_second: bool,
    /// Each material slot has a texture of its own, in order, and the images lie beside the file.
    pub has_texture_slots: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Surfaces<'a> {
    Looks(Materials<'a>),
    Slots(serde_json::Map<String, serde_json::Value>),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Document<'a> {
    asset: About,
    scene: u8,
    scenes: [Scene; 1],
    nodes: Vec<nodes::Node<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    meshes: Vec<meshes::Mesh<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    skins: Vec<nodes::Skin<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    animations: Vec<animations::Animation<'a>>,
    #[serde(flatten)]
    surfaces: Surfaces<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    images: Vec<Image<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    accessors: &'a [buffer::Accessor],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    buffer_views: &'a [buffer::View],
    #[serde(skip_serializing_if = "Option::is_none")]
    buffers: Option<[BufferFile; 1]>,
}

#[derive(Serialize)]
struct About {
    version: &'static str,
    generator: String,
}

#[derive(Serialize)]
struct Scene {
    nodes: Vec<NodeId>,
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Image<'a> {
    Embedded { name: &'a str, mime_type: &'static str, buffer_view: usize },
    Beside { name: &'a str, uri: String },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BufferFile {
    byte_length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    uri: Option<String>,
}

pub(crate) fn write(asset: &Asset, options: &formats::WriteOptions, package: &mut Package<'_>) -> Result<()> {
    let binary = options.format == Format::Glb;
    let mut asset = asset.clone();
    if options.gltf.has_a_tick_each_second {
        asset.clips.iter_mut().for_each(|clip| clip.rate = 1.0);
    }
    if options.gltf.has_texture_slots {
        spell_out_looks(&mut asset, &mut package.losses)?;
        texture_copies::settle(&mut asset, options, package)?;
        options
            .budget
            .spend_on_objects(asset.meshes.iter().map(|mesh| asset.slots_of(mesh).len()).sum(), Slots::BYTES_EACH)?;
        package.texture_slots = asset.meshes.iter().flat_map(|mesh| asset.slot_images(mesh)).collect();
    }
    export::warn_of_losses(&asset, &mut package.losses);
    let model = asset.to_model();
    let mut buffer = Buffer::default();
    let write_clips = || -> Result<_> {
        let rig = Rig::new(&model);
        let animations = animations::write(export::takes(&model, &rig, CHANNELS)?, &mut buffer, &mut package.losses);
        Ok((rig, animations))
    };
    let make_looks = || (!options.gltf.has_texture_slots).then(|| Looks::all(&model)).transpose();
    let (looks, clips) = rayon::join(make_looks, write_clips);
    let ((rig, animations), looks) = (clips?, looks?);
    let (mesh_materials, surfaces, pictures): (Vec<MeshMaterials>, _, &[ExportedImage<'_>]) = match &looks {
        None => {
            let Slots { of_subsets, lists } = Slots::new(&asset, &model, package)?;
            let materials_of = |materials| MeshMaterials { materials, needs_uvs: true };
            (of_subsets.into_iter().map(materials_of).collect(), Surfaces::Slots(lists), &[])
        }
        Some(looks) => {
            let materials_of = |materials: &Vec<usize>| MeshMaterials::in_looks(materials, looks);
            let surfaces = Surfaces::Looks(Materials::new(&looks.list));
            (looks.of_subsets.iter().map(materials_of).collect(), surfaces, &looks.pictures)
        }
    };
    let meshes = meshes::write(&model, &rig.shapes, &mesh_materials, &mut buffer)?;
    let skins = nodes::skins(&rig, &mut buffer);
    let (nodes, roots) = nodes::nodes(&rig);

    let embedded = if binary { pictures } else { &[] };
    let layout = buffer.lay_out(embedded.iter().map(|picture| &*picture.bytes));
    check_size(layout.length)?;
    let images = if binary {
        embedded.iter().zip(buffer.first_image_view()..).map(embed).collect()
    } else {
        put_beside(pictures, package)?
    };
    let buffers = (layout.length > 0).then(|| {
        let uri = (!binary).then(|| {
            let mut file = Spool::in_memory(layout.length);
            layout.append_to(&mut file);
            add_with_suffix(package, "bin", file.tail)
        });
        [BufferFile { byte_length: layout.length, uri }]
    });
    let document = Document {
        asset: About { version: "2.0", generator: timeline::stating_rate(export::GENERATOR, &asset) },
        scene: 0,
        scenes: [Scene { nodes: roots }],
        nodes,
        meshes,
        skins,
        animations,
        surfaces,
        images,
        accessors: &buffer.accessors,
        buffer_views: &layout.views,
        buffers,
    };
    let file = if binary { glb(&document, &layout, package)? } else { text(&document)? };
    package.add_main(file)
}

fn embed<'a>((picture, buffer_view): (&'a ExportedImage<'_>, usize)) -> Image<'a> {
    let mime_type = if picture.extension == "png" { "image/png" } else { "image/jpeg" };
    Image::Embedded { name: &picture.name, mime_type, buffer_view }
}

fn put_beside<'a>(pictures: &'a [ExportedImage<'_>], package: &mut Package<'_>) -> Result<Vec<Image<'a>>> {
    let put = |(index, ExportedImage { name, extension, bytes, .. }): (usize, &'a ExportedImage<'_>)| {
        let uri = if package.is_one_of_many() {
            utf8_percent_encode(&package.add_image(name, extension, bytes)?, ESCAPED).to_string()
        } else {
            let extension = if *extension == "png" { "png" } else { "jpeg" };
            add_with_suffix(package, &format!("{index}.{extension}"), bytes.to_vec())
        };
        Ok(Image::Beside { name, uri })
    };
    pictures.iter().enumerate().map(put).collect()
}

/// Adds a file such as `a.gltf.bin`, and returns its URI.
fn add_with_suffix(package: &mut Package<'_>, suffix: &str, bytes: Vec<u8>) -> String {
    let name = format!("{}.{suffix}", portable_name(package.path.file_name().unwrap_or_default(), &['\\']));
    utf8_percent_encode(&package.add_beside(&name, bytes), ESCAPED).to_string()
}

fn text(document: &Document<'_>) -> Result<Spool> {
    let mut file = Spool::in_memory(0);
    serde_json::to_writer_pretty(&mut file.tail, document).map_err(json_error)?;
    file.append(b"\n");
    Ok(file)
}

fn glb(document: &Document<'_>, layout: &Layout<'_>, package: &Package<'_>) -> Result<Spool> {
    const HEADER: usize = 20;
    const USUAL_JSON: usize = 1 << 16;
    let word = |size: usize| (size as u32).to_le_bytes();
    let mut file = package.begin_main(USUAL_JSON + layout.length);
    file.append(&[0; HEADER]);
    serde_json::to_writer(SpoolCursor::new(&mut file), document).map_err(json_error)?;
    file.append(&b"   "[..file.len().next_multiple_of(4) - file.len()]);
    let json_size = word(file.len() - HEADER);
    if layout.length > 0 {
        file.append([word(layout.length), *b"BIN\0"].as_flattened());
        layout.append_to(&mut file);
    }
    file.patch(0, [*b"glTF", word(2), word(file.len()), json_size, *b"JSON"].as_flattened());
    Ok(file)
}

fn json_error(cause: serde_json::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot write glTF: {cause}"))
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}
