//! Materials and images.

use std::collections::HashMap;
use std::path::Path;

use crate::app::cli::blender::exchange::{Identity, Image, Material, Transparency, write_file};
use crate::asset::{MeshId, TextureId};
use crate::diagnostic::Result;
use crate::formats::export::{AlphaMode, Looks, Map, linear};
use crate::scene::Model;

/// Those that meshes use.
pub(super) struct Palette<'a> {
    model: &'a Model,
    looks: &'a Looks<'a>,
    folder: &'a Path,
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    material_numbers: HashMap<usize, usize>,
    image_numbers: HashMap<(TextureId, usize), usize>,
}

impl<'a> Palette<'a> {
    pub fn new(model: &'a Model, looks: &'a Looks<'a>, folder: &'a Path) -> Self {
        let (materials, images, material_numbers, image_numbers) = Default::default();
        Self { model, looks, folder, materials, images, material_numbers, image_numbers }
    }

    /// The material of each subset.
    pub fn of_mesh(&mut self, id: MeshId) -> Result<Vec<Option<usize>>> {
        let mesh = &self.model.meshes()[id.index()];
        let mut slots = Vec::new();
        for (subset, &look) in mesh.subsets.iter().zip(&self.looks.of_subsets[id.index()]) {
            let number = *self.material_numbers.entry(look).or_insert(self.materials.len());
            if number == self.materials.len() {
                let material = self.material(look, subset.material.index())?;
                self.materials.push(Material { vertex_colors: !mesh.colors.is_empty(), ..material });
            }
            slots.push(Some(number));
        }
        Ok(slots)
    }

    /// Its id starts with the number of the model's material.
    fn material(&mut self, number: usize, source: usize) -> Result<Material> {
        let look = &self.looks.list[number];
        let [red, green, blue, alpha] = linear(look.diffuse);
        Ok(Material {
            identity: Identity::new(&look.name, format!("{source}/{number}")),
            color: [red, green, blue],
            alpha,
            transparency: match look.alpha_mode {
                AlphaMode::Opaque => Transparency::None,
                AlphaMode::Mask => Transparency::Cutout,
                AlphaMode::Blend => Transparency::Blended,
            },
            emission: linear(look.emissive),
            roughness: look.roughness(),
            specular: if look.is_shiny() { linear(look.material.specular) } else { [0.0; 3] },
            two_sided: look.material.two_sided,
            color_map: self.image(look.material.texture, look.color_map)?,
            normal_map: self.image(look.material.normal_map, look.normal_map)?,
            nearest: look.color_map.is_some_and(|map| map.nearest),
            ..Material::default()
        })
    }

    /// Its id is the texture's name. One that was not found has no image, and stays the original's.
    fn image(&mut self, id: Option<TextureId>, map: Option<Map>) -> Result<Option<usize>> {
        let (Some(id), Some(map)) = (id, map) else { return Ok(None) };
        let texture = &self.model.textures()[id.index()];
        if texture.file.is_none() {
            return Ok(None);
        }
        let number = *self.image_numbers.entry((id, map.picture)).or_insert(self.images.len());
        if number == self.images.len() {
            let picture = &self.looks.pictures[map.picture];
            let file = format!("{number}.{}", picture.extension);
            write_file(&self.folder.join(&file), &picture.bytes)?;
            let name = texture.file_name();
            self.images.push(Image { identity: Identity::new(name, texture.name()), file: Some(file), pixels: None });
        }
        Ok(Some(number))
    }
}
