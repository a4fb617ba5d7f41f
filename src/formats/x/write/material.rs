//! Materials and their effects.

use super::Writer;
use super::sharing::MaterialPlace;
use super::sink::Sink;
use crate::asset::{Effect, EffectValue, Label, Material, MaterialId, MaterialList};

impl<S: Sink> Writer<'_, S> {
    pub(super) fn material_list(&mut self, list: &MaterialList) {
        self.open("MeshMaterialList", &list.label);
        self.sink.count(list.slots.len());
        self.sink.count(list.face_slots.len());
        self.sink.ints(&list.face_slots);
        for id in list.slots.iter().map(|slot| slot.material()) {
            match id.filter(|id| self.sharing.materials[id.index()] == MaterialPlace::TopLevel) {
                Some(id) => {
                    let name = self.speller.name(&self.asset.materials[id.index()].label.name);
                    self.refer_to(&name, None);
                }
                None => self.material(id),
            }
        }
        self.close(&list.label);
    }

    /// `None` is plain white.
    pub(super) fn material(&mut self, id: Option<MaterialId>) {
        let white = Material::white(Label::default());
        let material = id.map_or(&white, |id| &self.asset.materials[id.index()]);
        self.open("Material", &material.label);
        for values in [&material.diffuse[..], &[material.power], &material.specular, &material.emissive] {
            self.sink.fields(values);
            self.sink.mark(if values.len() > 1 { ";" } else { "" });
            self.sink.end_line();
        }
        if let Some(name) = &material.texture_name {
            self.open("TextureFilename", &name.label);
            self.sink.string(&self.speller.string(&name.value));
            self.close(&name.label);
        }
        for effect in &material.effects {
            self.effect(effect);
        }
        self.close(&material.label);
    }

    fn effect(&mut self, effect: &Effect) {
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
