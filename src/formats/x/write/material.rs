//! Materials and their effects.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::Writer;
use super::sharing::MaterialPlace;
use super::sink::Sink;
use crate::asset::{Asset, Effect, EffectValue, Label, Material, MaterialDetails, MaterialId, MaterialList, TextureId};
use crate::diagnostic::{WarningCode, listed};
use crate::formats::package::Package;
use crate::formats::x::surfaces::named_images;

/// The details of each material, naming the textures that it has now. With `always_name`, a colour texture has a
/// `TextureFilename` even where an effect names it.
pub(super) fn up_to_date(asset: &Asset, always_name: bool) -> Vec<MaterialDetails> {
    let renamed: HashMap<&str, &str> =
        asset.textures.iter().filter_map(|texture| Some((texture.former_name.as_deref()?, texture.name()))).collect();
    let name_of = |id: TextureId| asset.textures[id.index()].name();
    let details_of = |material: &Material| {
        let mut details = asset.x.materials.get(&material.label.order).cloned().unwrap_or_default();
        rename(&mut details, &renamed);
        let color = material.surface.color_map.map(name_of);
        let sphere = material.surface.sphere.map(|sphere| name_of(sphere.texture));
        let named = named_images(&details);
        let is_right = named.color == color && named.sphere.map(|sphere| sphere.0) == sphere;
        if !is_right || (always_name && details.texture_name.is_none()) {
            let name = color.into_iter().chain(sphere).collect::<Vec<_>>().join("*");
            if name.is_empty() {
                details.texture_name = None;
            } else {
                details.texture_name.get_or_insert_default().value = name.as_str().into();
            }
        }
        details
    };
    asset.materials.iter().map(details_of).collect()
}

fn rename(details: &mut MaterialDetails, renamed: &HashMap<&str, &str>) {
    let parameters = details.effects.iter_mut().flat_map(|effect| &mut effect.parameters);
    let strings = parameters.filter_map(|parameter| match &mut parameter.value {
        EffectValue::String(text) => Some(text),
        _ => None,
    });
    for text in strings.chain(details.texture_name.as_mut().map(|name| &mut name.value)) {
        if text.split('*').any(|part| renamed.contains_key(part)) {
            let parts: Vec<&str> = text.split('*').map(|part| *renamed.get(part).unwrap_or(&part)).collect();
            *text = parts.join("*").as_str().into();
        }
    }
}

impl<'a, S: Sink<'a>> Writer<'a, S> {
    pub(super) fn material_list(&mut self, list: &'a MaterialList, label: &Label) {
        self.open("MeshMaterialList", label);
        self.sink.count(list.slots.len());
        self.sink.count(list.face_slots.len());
        self.sink.ints(&list.face_slots);
        for &id in &list.slots {
            match id.filter(|id| self.sharing.materials[id.index()] == MaterialPlace::TopLevel) {
                Some(id) => {
                    let name = self.speller.name(&self.asset.materials[id.index()].label.name);
                    self.refer_to(&name, None);
                }
                None => self.material(id),
            }
        }
        self.close(label);
    }

    /// `None` is plain white.
    pub(super) fn material(&mut self, id: Option<MaterialId>) {
        let white = Material::white(Label::default());
        let material = id.map_or(&white, |id| &self.asset.materials[id.index()]);
        self.open("Material", &material.label);
        for values in [&material.diffuse[..], &[material.power], &material.specular, &material.emissive] {
            self.sink.fields(values);
            if values.len() > 1 {
                self.sink.mark(b';');
            }
            self.sink.end_line();
        }
        let details = id.map(|id| &self.details.materials[id.index()]);
        if let Some(name) = details.and_then(|details| details.texture_name.as_ref()) {
            self.open("TextureFilename", &name.label);
            self.sink.string(&self.speller.string(&name.value));
            self.close(&name.label);
        }
        for effect in details.iter().flat_map(|details| &details.effects) {
            self.effect(effect);
        }
        self.close(&material.label);
    }

    fn effect(&mut self, effect: &'a Effect) {
        self.open("EffectInstance", &effect.label);
        self.sink.string(&self.speller.string(&effect.file));
        for parameter in &effect.parameters {
            let kind = match parameter.value {
                EffectValue::String(_) => "EffectParamString",
                EffectValue::Floats(_) => "EffectParamFloats",
                EffectValue::Word(_) => "EffectParamDWord",
            };
            self.open(kind, &parameter.label);
            self.sink.string(&self.speller.string(&parameter.name));
            match &parameter.value {
                EffectValue::String(text) => self.sink.string(&self.speller.string(text)),
                EffectValue::Word(word) => self.sink.count(*word as usize),
                EffectValue::Floats(values) => {
                    self.sink.count(values.len());
                    self.sink.floats(values);
                }
            }
            self.close(&parameter.label);
        }
        self.close(&effect.label);
    }
}

pub(super) fn name_uncopied_effect_files(asset: &Asset, materials: &[MaterialDetails], package: &mut Package<'_>) {
    let copied: HashSet<&str> = asset.textures.iter().map(|texture| texture.name.as_str()).collect();
    let mut files = BTreeSet::new();
    for effect in materials.iter().flat_map(|material| &material.effects) {
        let strings = effect.parameters.iter().filter_map(|parameter| match &parameter.value {
            EffectValue::String(text) => Some(&**text),
            _ => None,
        });
        files.extend(strings.chain([&*effect.file]).filter(|name| name.contains('.') && !copied.contains(name)));
    }
    if !files.is_empty() {
        let message = format!("effects also name {}; those are not copied", listed(&files, 20));
        package.losses.add_apart(WarningCode::NotExported, None, files.len(), message);
    }
}
