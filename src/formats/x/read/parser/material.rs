//! `Material` and its children.

use super::Parser;
use super::kind::Parameter;
use crate::asset::*;
use crate::diagnostic::{Location, Result};
use crate::formats::x::read::tokens::Tokens;

impl<T: Tokens> Parser<'_, T> {
    pub(super) fn material(&mut self, label: Label, mesh: Option<MeshId>) -> Result<()> {
        let mut values = [1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        if self.tokens.floats(&mut values) < values.len() {
            self.short()?;
        }
        if let Some(mesh) = mesh {
            self.add_slot(mesh, MaterialSlot::Known(MaterialId::new(self.document.materials.len())), label.at);
        }
        let [red, green, blue, alpha, power, s0, s1, s2, emissive @ ..] = values;
        let (diffuse, specular) = ([red, green, blue, alpha], [s0, s1, s2]);
        self.document.materials.push(Material {
            label,
            diffuse,
            power,
            specular,
            emissive,
            texture: None,
            effect: None,
        });
        Ok(())
    }

    pub(super) fn add_slot(&mut self, mesh: MeshId, slot: MaterialSlot, at: Location) {
        let list = &mut self.document.meshes[mesh.index()].materials;
        let new = || MaterialList { at, declared: 0, face_slots: Vec::new(), slots: Vec::new() };
        list.get_or_insert_with(new).slots.push(slot);
    }

    /// False if no material can take the texture. Direct3D uses a material's first.
    pub(super) fn texture(&mut self, at: Location) -> Result<bool> {
        let name = self.string(at)?;
        let Some(material @ Material { texture: None, .. }) = self.document.materials.last_mut() else {
            return Ok(false);
        };
        material.texture = (!name.trim_ascii().is_empty()).then_some(Located { at, value: name });
        Ok(true)
    }

    pub(super) fn effect(&mut self, at: Location) -> Result<bool> {
        let file = self.string(at)?;
        let Some(material) = self.document.materials.last_mut() else { return Ok(false) };
        material.effect = Some(Effect { file, parameters: Vec::new() });
        Ok(true)
    }

    pub(super) fn effect_parameter(&mut self, parameter: Parameter, at: Location) -> Result<bool> {
        let name = self.string(at)?;
        let value = match parameter {
            Parameter::String => EffectValue::String(self.string(at)?),
            Parameter::Word => EffectValue::Word(self.int()?),
            Parameter::Floats => {
                let count = self.count()?;
                EffectValue::Floats(self.floats(count)?)
            }
        };
        let effect = self.document.materials.last_mut().and_then(|material| material.effect.as_mut());
        Ok(effect.map(|effect| effect.parameters.push(EffectParameter { at, name, value })).is_some())
    }
}
