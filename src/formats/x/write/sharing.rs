//! Which objects are written once and referred to, and which are written out for each use.

use std::collections::HashMap;

use super::names::Spelling;
use super::{MaterialPlaces, WriteOptions};
use crate::asset::{Asset, Label, MaterialId, MeshId};
use crate::diagnostic::{Error, Result, limits};

/// Most engines follow no reference to a mesh, so instances are copies until those would add this many values.
const MESH_COPIES_WORTH_SHARING: usize = limits::COPIED_VALUES / 4;
/// About what the name, the braces and the counts of an object cost, in values.
const OBJECT: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MaterialPlace {
    InEachList,
    /// At the top level, where lists refer to it or nothing does.
    TopLevel,
}

pub(super) struct Sharing {
    pub materials: Vec<MaterialPlace>,
    /// The meshes that later frames refer to, each with its name once it is written.
    pub meshes: HashMap<MeshId, Option<Spelling>>,
}

impl Sharing {
    /// Fails if the copies that remain are past the limit.
    pub fn new(asset: &Asset, options: WriteOptions) -> Result<Self> {
        let mut sharing = Self { materials: material_places(asset, options.materials), meshes: HashMap::new() };
        if options.may_refer_to_meshes && asset.copied_mesh_values() > MESH_COPIES_WORTH_SHARING {
            let repeated = asset.placements.array_windows().filter(|[a, b]| a.mesh == b.mesh && a.bones.is_empty());
            sharing.meshes = repeated.map(|[first, _]| (first.mesh, None)).collect();
        }
        if sharing.copied_values(asset) > limits::COPIED_VALUES {
            return Err(Error::limit(limits::COPIED_VALUES, "values in a .x file's copies of what is instanced"));
        }
        Ok(sharing)
    }

    pub fn top_level_materials(&self) -> impl Iterator<Item = MaterialId> {
        (0..self.materials.len()).filter(|&index| self.materials[index] == MaterialPlace::TopLevel).map(MaterialId::new)
    }

    fn copied_values(&self, asset: &Asset) -> usize {
        let unknown: HashMap<_, usize> = (asset.x.unknown.inside.iter())
            .map(|(owner, objects)| (owner, objects.iter().map(|object| object.items.len() + OBJECT).sum()))
            .collect();
        let held = |label: &Label| unknown.get(&label.order).copied().unwrap_or(0);
        let material_sizes: Vec<usize> = (asset.materials.iter())
            .map(|material| {
                let parameters = asset.x.effects(&material.label).iter().flat_map(|effect| &effect.parameters);
                let floats = parameters.map(|parameter| match &parameter.value {
                    crate::asset::EffectValue::Floats(values) => OBJECT + values.len(),
                    _ => OBJECT,
                });
                floats.sum::<usize>() + held(&material.label)
            })
            .collect();

        let mut seen = std::collections::HashSet::new();
        let mut copied = 0;
        for frame in &asset.frames {
            copied += if seen.insert(frame.label.order) { 0 } else { held(&frame.label) };
        }
        for (index, placement) in asset.placements.iter().enumerate() {
            let mesh = &asset.meshes[placement.mesh.index()];
            let is_copy = index > 0 && asset.placements[index - 1].mesh == placement.mesh;
            if is_copy && self.meshes.contains_key(&placement.mesh) {
                continue;
            }
            copied += if is_copy { mesh.value_count() + held(&mesh.label) } else { 0 };
            for id in mesh.materials.iter().flat_map(|list| &list.slots).flatten() {
                let again = !seen.insert(asset.materials[id.index()].label.order);
                if again && self.materials[id.index()] == MaterialPlace::InEachList {
                    copied += material_sizes[id.index()];
                }
            }
        }
        for clip in &asset.clips {
            for [_, copy] in clip.tracks.array_windows().filter(|[a, b]| a.shares_keys_with(b)) {
                copied += OBJECT + copy.animation.value_count() + held(&copy.animation.label);
            }
        }
        copied
    }
}

fn material_places(asset: &Asset, wanted: MaterialPlaces) -> Vec<MaterialPlace> {
    let mut bearers: HashMap<&str, usize> = HashMap::new();
    for material in &asset.materials {
        *bearers.entry(&material.label.name).or_default() += 1;
    }
    let places = asset.materials.iter().zip(asset.listed_materials()).map(|(material, listed)| {
        let name = &*material.label.name;
        let stands_alone = asset.x.materials.get(&material.label.order).is_some_and(|details| details.stands_alone);
        let referred = match wanted {
            MaterialPlaces::AsRead => stands_alone && !name.is_empty() && bearers[name] == 1,
            MaterialPlaces::InLists => false,
            MaterialPlaces::AtTopLevel => true,
        };
        if referred || !listed { MaterialPlace::TopLevel } else { MaterialPlace::InEachList }
    });
    places.collect()
}
