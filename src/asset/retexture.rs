//! Changes which materials faces have, and which textures materials have.

use std::sync::Arc;

use super::{Asset, Label, Material, MaterialId, MaterialList, TextureId};

impl Asset {
    /// Gives a white material to the faces that have none.
    pub(crate) fn give_default_materials(&mut self) {
        let white = MaterialId::new(self.materials.len());
        let lacks = |list: &MaterialList| list.slots.contains(&None);
        let mut used = false;
        for mesh in &mut self.meshes {
            if mesh.faces.sizes.is_empty() || !mesh.materials.as_ref().is_none_or(lacks) {
                continue;
            }
            let mesh = Arc::make_mut(mesh);
            let list =
                mesh.materials.get_or_insert_with(|| MaterialList::new(vec![0; mesh.faces.sizes.len()], [white]));
            for slot in &mut list.slots {
                slot.get_or_insert(white);
            }
            used = true;
        }
        if used {
            self.materials.push(Material::white(Label::default()));
        }
    }

    /// Their files still count as inputs.
    pub(crate) fn drop_unused_textures(&mut self) {
        let mut used = vec![false; self.textures.len()];
        for id in self.materials.iter_mut().flat_map(Material::textures_mut) {
            used[id.index()] = true;
        }
        let mut new_ids = Vec::with_capacity(used.len());
        for (texture, used) in std::mem::take(&mut self.textures).into_iter().zip(used) {
            new_ids.push(TextureId::new(self.textures.len()));
            if used {
                self.textures.push(texture);
            } else {
                self.origin.other_inputs.extend(texture.path.into_iter().chain(texture.passed_over));
            }
        }
        for id in self.materials.iter_mut().flat_map(Material::textures_mut) {
            *id = new_ids[id.index()];
        }
    }
}
