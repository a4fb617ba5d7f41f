//! The folder through which a scene passes to and from the extension: `scene.json`, `arrays.bin` and images.
//!
//! Everything in it is as Blender has it: right-handed with z up, in linear colours, and with v running up the image.
//! The extension comes with its program, so that only `original.bin` outlives a release.

use std::path::Path;

use bytemuck::Pod;
use glam::Affine3A;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::diagnostic::{Error, Result};
use crate::files;
use crate::formats::import::malformed;

/// The first and the last word of an array, which is past its end.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Span(usize, usize);

#[derive(Default)]
pub(super) struct Arrays {
    words: Vec<u32>,
}

impl Arrays {
    pub fn add<T: Pod>(&mut self, values: impl IntoIterator<Item = T>) -> Span {
        let start = self.words.len();
        self.words.extend_from_slice(bytemuck::cast_slice(&values.into_iter().collect::<Vec<T>>()));
        Span(start, self.words.len())
    }

    pub fn get<T: Pod>(&self, Span(start, end): Span) -> Result<&[T]> {
        let values = self.words.get(start..end).and_then(|words| bytemuck::try_cast_slice(words).ok());
        values.ok_or_else(|| malformed("the extension has named an array that it did not write"))
    }
}

/// Only its nodes are described differently on the way in and on the way out.
#[derive(Serialize, Deserialize)]
pub(super) struct Scene<Node> {
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    pub clips: Vec<Clip>,
}

pub(super) fn write(folder: &Path, scene: &Scene<impl Serialize>, arrays: &Arrays) -> Result<()> {
    let json = serde_json::to_vec(scene).map_err(|cause| malformed(cause.to_string()))?;
    write_file(&folder.join("scene.json"), &json)?;
    write_file(&folder.join("arrays.bin"), bytemuck::cast_slice(&arrays.words))
}

pub(super) fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes).map_err(|cause| Error::io("write the file", path, &cause))
}

pub(super) fn read<Node: DeserializeOwned>(folder: &Path) -> Result<(Scene<Node>, Arrays)> {
    let scene = serde_json::from_slice(&files::disk().read(&folder.join("scene.json"))?);
    let scene =
        scene.map_err(|cause| malformed(format!("the scene has a value that is no number, or is damaged: {cause}")))?;
    let words = bytemuck::pod_collect_to_vec(&files::disk().read(&folder.join("arrays.bin"))?);
    Ok((scene, Arrays { words }))
}

/// `list[index]`, for an index that the extension has written.
pub(super) fn item<T>(list: &[T], index: usize) -> Result<&T> {
    list.get(index).ok_or_else(|| malformed("the extension has named something that it did not describe"))
}

/// Between Blender's axes and the asset's, either way.
pub(super) const SWAP: Affine3A =
    Affine3A::from_cols(glam::Vec3A::X, glam::Vec3A::Z, glam::Vec3A::Y, glam::Vec3A::ZERO);

/// What a thing is called, and by what the program knows it again if it is the original's.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Identity {
    pub name: String,
    pub id: Option<String>,
}

impl Identity {
    pub fn new(name: &str, id: impl ToString) -> Self {
        Self { name: name.into(), id: Some(id.to_string()) }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Mesh {
    #[serde(flatten)]
    pub identity: Identity,
    pub positions: Span,
    /// The vertex of each corner.
    pub corners: Span,
    pub face_starts: Span,
    pub face_slots: Span,
    pub materials: Vec<Option<usize>>,
    /// These three are by corner. Colours are in gamma space.
    pub normals: Span,
    pub uv_sets: Vec<Span>,
    pub colors: Option<Span>,
    /// Its normals are no longer those that the import left it with.
    pub is_reshaded: bool,
    /// The corners from which such an edge starts.
    pub sharp_corners: Span,
    pub seam_corners: Span,
    /// The node of each vertex group.
    pub groups: Vec<Option<usize>>,
    /// These three have a value for each weight.
    pub weighted_vertices: Span,
    pub weight_groups: Span,
    pub weights: Span,
    pub skin: Option<Skin>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Skin {
    pub armature: usize,
    pub to_armature: [f32; 16],
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Material {
    #[serde(flatten)]
    pub identity: Identity,
    pub color: [f32; 3],
    pub alpha: f32,
    pub transparency: Transparency,
    pub emission: [f32; 3],
    pub emission_strength: f32,
    pub roughness: f32,
    pub specular: [f32; 3],
    pub specular_level: f32,
    pub two_sided: bool,
    pub vertex_colors: bool,
    pub color_map: Option<usize>,
    pub normal_map: Option<usize>,
    pub nearest: bool,
    /// Its `specular` is then a highlight's colour, and not a tint of the little that a plain surface reflects.
    pub is_imported: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            identity: Identity::default(),
            color: [1.0; 3],
            alpha: 1.0,
            transparency: Transparency::Blended,
            emission: [0.0; 3],
            emission_strength: 1.0,
            roughness: 1.0,
            specular: [0.0; 3],
            specular_level: 0.5,
            two_sided: false,
            vertex_colors: false,
            color_map: None,
            normal_map: None,
            nearest: false,
            is_imported: false,
        }
    }
}

/// What the alpha of a material's image does.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Transparency {
    None,
    Cutout,
    Blended,
}

/// With neither a file nor pixels, it is missing, or as it was imported.
#[derive(Serialize, Deserialize)]
pub(super) struct Image {
    #[serde(flatten)]
    pub identity: Identity,
    /// A path that starts in the folder.
    pub file: Option<String>,
    pub pixels: Option<Pixels>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Pixels {
    pub size: [u32; 2],
    /// In rows from the bottom, with one to four floats for each.
    pub values: Span,
    pub is_linear: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Clip {
    #[serde(flatten)]
    pub identity: Identity,
    /// Frames a second.
    pub rate: f64,
    pub frames: f64,
    /// The frames to which the artist has limited it.
    pub range: Option<[f32; 2]>,
    pub curves: Vec<FCurve>,
}

impl Clip {
    /// The same for the same keys in any order. `node_id` gives the id of a curve's node.
    pub fn checksum<'a>(&self, arrays: &Arrays, node_id: impl Fn(usize) -> Option<&'a str>) -> Option<u64> {
        let of_curve = |curve: &FCurve| {
            let mut crc = flate2::Crc::new();
            crc.update(node_id(curve.node)?.as_bytes());
            crc.update(&[curve.property as u8, curve.index as u8]);
            crc.update(arrays.get(curve.keys).ok()?);
            Some(u64::from(crc.sum()))
        };
        if self.range.is_some() { None } else { self.curves.iter().map(of_curve).sum() }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct FCurve {
    pub node: usize,
    pub property: Property,
    pub index: usize,
    /// Each is a frame and a value, with straight lines between them.
    pub keys: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Property {
    Location,
    Quaternion,
    /// In a node's mode, if that is another. It goes before a quaternion.
    Rotation,
    Scale,
}
