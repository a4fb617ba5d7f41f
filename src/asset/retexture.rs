//! Changes which textures materials have, in their surfaces and in the names that a .x file gets.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Asset, EffectValue, Label, Material, MaterialId, MaterialList, MaterialSlot, TextureId};

impl Asset {
    pub(crate) fn set_color_map(&mut self, material: MaterialId, texture: TextureId) {
        let material = &mut self.materials[material.index()];
        material.surface.color_map = Some(texture);
        let mut name = self.textures[texture.index()].name.clone();
        if let Some(sphere) = material.surface.sphere {
            name = format!("{name}*{}", self.textures[sphere.texture.index()].name);
        }
        material.texture_name.get_or_insert_default().value = name.as_str().into();
    }

    /// Gives a white material to the faces that have none.
    pub(crate) fn give_default_materials(&mut self) {
        let white = MaterialId::new(self.materials.len());
        let lacks = |list: &MaterialList| list.slots.iter().any(|slot| slot.material().is_none());
        let mut used = false;
        for mesh in &mut self.meshes {
            if mesh.faces.sizes.is_empty() || !mesh.materials.as_ref().is_none_or(lacks) {
                continue;
            }
            let mesh = Arc::make_mut(mesh);
            let list =
                mesh.materials.get_or_insert_with(|| MaterialList::new(vec![0; mesh.faces.sizes.len()], [white]));
            for slot in &mut list.slots {
                *slot = MaterialSlot::Known(slot.material().unwrap_or(white));
            }
            used = true;
        }
        if used {
            self.materials.push(Material::white(Label::default()));
        }
    }

    pub(crate) fn rename_textures(&mut self, names: &HashMap<TextureId, String>) {
        let mut renamed: HashMap<String, &str> = HashMap::new();
        for (id, name) in names {
            renamed.insert(std::mem::replace(&mut self.textures[id.index()].name, name.clone()), name);
        }
        for material in &mut self.materials {
            let parameters = material.effects.iter_mut().flat_map(|effect| &mut effect.parameters);
            let strings = parameters.filter_map(|parameter| match &mut parameter.value {
                EffectValue::String(text) => Some(text),
                _ => None,
            });
            for text in strings.chain(material.texture_name.as_mut().map(|name| &mut name.value)) {
                if text.split('*').any(|part| renamed.contains_key(part)) {
                    let parts: Vec<&str> = text.split('*').map(|part| *renamed.get(part).unwrap_or(&part)).collect();
                    *text = parts.join("*").as_str().into();
                }
            }
        }
    }

    /// Their files still count as inputs.
    pub(crate) fn drop_unused_textures(&mut self) {
        let mut used = vec![false; self.textures.len()];
        for id in self.materials.iter_mut().flat_map(|material| material.surface.textures_mut()) {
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
        for id in self.materials.iter_mut().flat_map(|material| material.surface.textures_mut()) {
            *id = new_ids[id.index()];
        }
    }
}
