//! Materials and their images.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use super::{mirror, named};
use crate::diagnostic::Result;
use crate::scene::{Image, MaterialId, Mesh, Model, Subset, Texture};
use crate::view::Coverage;

pub(super) const SPECULAR: &str = "KHR_materials_specular";

pub(super) struct EncodedImage {
    pub name: String,
    /// `png` or `jpeg`.
    pub kind: &'static str,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Use {
    material: MaterialId,
    /// Direct3D replaces the diffuse colour with them, where glTF multiplies.
    vertex_colors: bool,
    alpha_mode: &'static str,
}

pub(super) struct Materials<'a> {
    model: &'a Model,
    uses: Vec<Use>,
    numbers: HashMap<Use, usize>,
}

impl<'a> Materials<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, uses: Vec::new(), numbers: HashMap::new() }
    }

    /// The number of the glTF material for a subset.
    pub fn of(&mut self, mesh: &Mesh, subset: &Subset) -> usize {
        let alpha_mode = match Coverage::of(self.model, mesh, subset) {
            Coverage::Opaque => "OPAQUE",
            Coverage::Cutout => "MASK",
            Coverage::PartlyTranslucent | Coverage::Translucent => "BLEND",
        };
        let used = Use { material: subset.material, vertex_colors: !mesh.colors.is_empty(), alpha_mode };
        *self.numbers.entry(used).or_insert_with(|| {
            self.uses.push(used);
            self.uses.len() - 1
        })
    }

    /// Every material, unused ones too, and the images in the order of their numbers.
    pub fn finish(mut self) -> Result<(Vec<Value>, Vec<EncodedImage>)> {
        let model = self.model;
        let used: HashSet<MaterialId> = self.uses.iter().map(|used| used.material).collect();
        for material in (0..model.materials().len()).map(MaterialId::new).filter(|material| !used.contains(material)) {
            self.of(&Mesh::default(), &Subset { material, slot: 0, triangles: 0..0 });
        }
        let (mut materials, mut images, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
        for used in &self.uses {
            let texture = model.materials()[used.material.index()].texture.map(|id| &model.textures()[id.index()]);
            let number = texture.and_then(|texture| Some((texture, texture.image()?))).map(|(texture, image)| {
                *numbers.entry(std::ptr::from_ref(image)).or_insert_with(|| {
                    images.push((texture, image));
                    images.len() - 1
                })
            });
            materials.push(describe(model, *used, number));
        }
        Ok((materials, images.into_iter().map(|(texture, image)| encode(texture, image)).collect::<Result<_>>()?))
    }
}

fn describe(model: &Model, used: Use, texture: Option<usize>) -> Value {
    let material = &model.materials()[used.material.index()];
    let shiny = material.power > 0.0 && material.specular != [0.0; 3];
    let mut value = named(&material.name);
    value["pbrMetallicRoughness"] = json!({
        "baseColorFactor": if used.vertex_colors { [1.0; 4] } else { mirror::linear(material.diffuse) },
        "metallicFactor": 0,
        // The microfacet lobe as wide as this Blinn-Phong one has a width of sqrt(2 / (power + 2)): roughness squared.
        "roughnessFactor": if shiny { (2.0 / (material.power + 2.0)).powf(0.25) } else { 1.0 },
    });
    value["alphaMode"] = used.alpha_mode.into();
    let specular = if shiny {
        json!({ "specularColorFactor": mirror::linear(material.specular) })
    } else {
        json!({ "specularFactor": 0 })
    };
    value["extensions"] = json!({ SPECULAR: specular });
    let glows = material.emissive != [0.0; 3];
    if glows {
        value["emissiveFactor"] = json!(mirror::linear(material.emissive));
    }
    if let Some(index) = texture {
        value["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": index });
        // Direct3D multiplies the emissive colour by the texture too.
        if glows {
            value["emissiveTexture"] = json!({ "index": index });
        }
    }
    value
}

/// A PNG or JPEG file goes in as it is.
fn encode(texture: &Texture, image: &Image) -> Result<EncodedImage> {
    let name = texture.path().and_then(|path| path.file_stem()).unwrap_or_default().to_string_lossy().into_owned();
    let encoded = texture.file.as_ref().map(|file| file.portable()).transpose()?;
    let (kind, bytes) = match encoded {
        Some(encoded) => (if encoded.extension == "png" { "png" } else { "jpeg" }, encoded.bytes.into_owned()),
        None => ("png", image.to_png()?),
    };
    Ok(EncodedImage { name, kind, bytes })
}
