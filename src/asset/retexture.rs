//! Changes which materials faces have, and which textures materials have.

use std::sync::Arc;

use super::{Asset, Label, Material, MaterialId, MaterialList, TextureId};

impl Material {
    /// The texture that pictures and modern formats give it.
    pub(crate) fn shown_color_map(&self) -> Option<TextureId> {
        self.guessed_color_map.or(self.surface.color_map)
    }

    /// It was made for faces that have no material in the file.
    fn only_carries_a_skin(&self) -> bool {
        let is_made_up = self.label.at.is_none() && self.label.name.is_empty() && self.diffuse == [1.0; 4];
        is_made_up && self.surface.color_map.is_none() && self.guessed_color_map.is_some()
    }
}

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

    /// A texture that a game's skin covers wherever it is used is no fault if it is missing.
    pub(crate) fn excuse_hidden_textures(&mut self) {
        for material in &self.materials {
            if let Some(own) = material.surface.color_map {
                self.textures[own.index()].optional = true;
            }
        }
        for material in &self.materials {
            if let Some(shown) = material.shown_color_map() {
                self.textures[shown.index()].optional = false;
            }
        }
    }

    /// Takes off what the game's definitions put on, so that a .x output or an engine's rule sees the file's own.
    pub(crate) fn forget_game_looks(&mut self) {
        if self.materials.iter().all(|material| material.guessed_color_map.is_none()) {
            return;
        }
        self.remove_skin_carriers();
        for material in &mut self.materials {
            if material.guessed_color_map.take().is_some() {
                material.guessed_diffuse = None;
            }
        }
        self.drop_unused_textures();
    }

    /// Undoes [`Asset::give_default_materials`].
    fn remove_skin_carriers(&mut self) {
        let is_carrier = |id: MaterialId| self.materials[id.index()].only_carries_a_skin();
        for mesh in &mut self.meshes {
            let Some(list) = &mesh.materials else { continue };
            let slots: Vec<_> = list.slots.iter().map(|slot| slot.filter(|&id| !is_carrier(id))).collect();
            if slots != list.slots {
                let face_slots = list.face_slots.clone();
                Arc::make_mut(mesh).materials = (slots != [None]).then_some(MaterialList { face_slots, slots });
            }
        }
        while self.materials.pop_if(|material| material.only_carries_a_skin()).is_some() {}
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
