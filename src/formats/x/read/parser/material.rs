//! `Material` and its children.

use super::Parser;
use super::kind::Parameter;
use crate::asset::*;
use crate::diagnostic::{Location, Result};
use crate::formats::x::document::WrittenMaterial;
use crate::formats::x::read::tokens::Tokens;

impl<T: Tokens> Parser<'_, T> {
    pub(super) fn material(&mut self, label: Label, mesh: Option<MeshId>) -> Result<()> {
        let mut values = [1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        if self.tokens.floats(&mut values) < values.len() {
            self.short()?;
        }
        if let Some(mesh) = mesh {
            self.add_slot(mesh, Some(MaterialId::new(self.document.materials.len())), label.at);
        }
        let [red, green, blue, alpha, power, s0, s1, s2, emissive @ ..] = values;
        let (diffuse, specular) = ([red, green, blue, alpha], [s0, s1, s2]);
        let material = Material { diffuse, power, specular, emissive, ..Material::white(label) };
        let details = MaterialDetails { stands_alone: mesh.is_none(), ..MaterialDetails::default() };
        self.document.materials.push(WrittenMaterial { material, details });
        Ok(())
    }

    /// Returns the number of the slot.
    pub(super) fn add_slot(&mut self, mesh: MeshId, material: Option<MaterialId>, at: Option<Location>) -> usize {
        let written = &mut self.document.meshes[mesh.index()];
        let list = written.mesh.materials.get_or_insert_with(|| {
            written.details.material_list.at = at;
            MaterialList::default()
        });
        list.slots.push(material);
        list.slots.len() - 1
    }

    /// False if there is no material.
    pub(super) fn texture(&mut self, label: Label) -> Result<bool> {
        let name = self.string(label.at)?;
        let Some(material) = self.document.materials.last_mut() else { return Ok(false) };
        material.details.texture_name =
            (!name.written().trim_ascii().is_empty()).then_some(Labelled { label, value: name });
        Ok(true)
    }

    pub(super) fn effect(&mut self, label: Label) -> Result<bool> {
        let file = self.string(label.at)?;
        let Some(material) = self.document.materials.last_mut() else { return Ok(false) };
        material.details.effects.push(Effect { label, file, parameters: Vec::new() });
        Ok(true)
    }

    pub(super) fn effect_parameter(&mut self, parameter: Parameter, label: Label) -> Result<bool> {
        let at = label.at;
        let name = self.string(at)?;
        let value = match parameter {
            Parameter::String => EffectValue::String(self.string(at)?),
            Parameter::Word => EffectValue::Word(self.int()?),
            Parameter::Floats => {
                let count = self.count()?;
                EffectValue::Floats(self.floats(count)?)
            }
        };
        let effect = self.document.materials.last_mut().and_then(|material| material.details.effects.last_mut());
        Ok(effect.map(|effect| effect.parameters.push(EffectParameter { label, name, value })).is_some())
    }
}
