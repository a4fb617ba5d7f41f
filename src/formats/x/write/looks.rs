//! A .x material is lit, and blends by alpha. Other looks are put into its colours and its image.

use std::collections::HashMap;
use std::sync::Arc;

use crate::asset::{Asset, Texture, TextureId, as_glow};
use crate::diagnostic::{Budget, Result, Warnings};
use crate::formats::export::{warn_of_additive, warn_of_light_maps};
use crate::images::ImageFile;
use crate::images::bake::Retouch;

pub(crate) fn spell_out_looks(asset: &mut Asset, losses: &mut Warnings) -> Result<()> {
    let mut has_vertex_colors = vec![false; asset.materials.len()];
    let lists = asset.meshes.iter().filter(|mesh| !mesh.colors.is_empty()).flat_map(|mesh| &mesh.materials);
    for id in lists.flat_map(|list| &list.slots).flatten() {
        has_vertex_colors[id.index()] = true;
    }
    // These have an effect or an unknown object that tells their game how they blend.
    let says_so_itself = |order| asset.x.materials.contains_key(&order);
    let lit = asset.materials.iter().filter(|material| material.surface.light_map.is_some());
    warn_of_light_maps(lit.map(|material| &*material.label.name), losses);
    warn_of_additive(asset.materials.iter().filter(|material| !says_so_itself(material.label.order)), losses);

    let mut copies = Copies { made: HashMap::new(), budget: Budget::for_input(0) };
    for (material, has_vertex_colors) in asset.materials.iter_mut().zip(has_vertex_colors) {
        material.surface.light_map = None;
        material.surface.unbaked = Default::default();
        if says_so_itself(material.label.order) {
            continue;
        }
        let retouch = Retouch { alpha: material.surface.blend.as_alpha(), ..Retouch::default() };
        match material.surface.color_map {
            Some(id) => material.surface.color_map = Some(copies.of(id, retouch, &mut asset.textures)?),
            None => material.diffuse = material.surface.blend.plain_color(material.diffuse),
        }
        // A glow is added to vertex colours and would whiten them, so those stay lit.
        if std::mem::take(&mut material.surface.unlit) && !has_vertex_colors {
            (material.diffuse, material.emissive) = as_glow(material.diffuse);
            material.specular = [0.0; 3];
        }
    }
    Ok(())
}

struct Copies {
    made: HashMap<(*const ImageFile, Retouch), TextureId>,
    budget: Budget,
}

impl Copies {
    /// The texture itself, if `retouch` would not change it.
    fn of(&mut self, id: TextureId, retouch: Retouch, textures: &mut Vec<Texture>) -> Result<TextureId> {
        let texture = &textures[id.index()];
        let Some(file) = &texture.file else { return Ok(id) };
        let retouch = retouch.as_needed_by(file);
        if retouch == Retouch::default() {
            return Ok(id);
        }
        let copy = *self.made.entry((Arc::as_ptr(file), retouch)).or_insert(TextureId::new(textures.len()));
        if copy.index() == textures.len() {
            self.budget.spend_on_image(file.size())?;
            let changed = texture.changed_copy(&retouch.suffix(), retouch.apply_to(file)?);
            textures.push(changed);
        }
        Ok(copy)
    }
}
