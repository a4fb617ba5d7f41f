//! Rules for meshes and their vertices.

use std::sync::Arc;

use super::{called, meshes_of};
use crate::asset::edit::merge::merge_meshes;
use crate::asset::{Asset, Frame, FrameId, IDENTITY, Label, Mesh, SourceFormat};
use crate::diagnostic::Result;
use crate::engines::rule::{Draft, File, Rule, fault_if, of_first};
use crate::formats::x::write::spell_out_repairs;

/// Leaves nothing to an engine's defaults: each mesh has normals, materials, weights and back faces of its own. The
/// rules that count vertices come after it.
pub(in crate::engines) struct SpelledOut;

impl Rule for SpelledOut {
    fn mend(&self, Draft { asset, .. }: &mut Draft<'_>) -> Result<()> {
        spell_out_repairs(asset);
        asset.give_normals();
        asset.give_default_materials();
        asset.add_back_faces();
        Ok(())
    }
}

/// A vertex has one normal.
#[derive(PartialEq)]
pub(in crate::engines) enum OneNormal {
    /// D3DX copies a vertex for each normal's index, and forgets the weights of the copies.
    InSkins,
    Everywhere,
}

impl OneNormal {
    fn applies_to(&self, mesh: &Mesh) -> bool {
        *self == Self::Everywhere || !mesh.bones.is_empty()
    }

    fn is_broken_by(&self, mesh: &Mesh) -> bool {
        let Some((vectors, faces)) = mesh.normals.as_ref().and_then(|own| Some((&own.vectors, own.faces.as_ref()?)))
        else {
            return false;
        };
        match self {
            Self::InSkins => mesh.shares_vertices(|corner| faces.corners[corner]),
            Self::Everywhere => mesh.shares_vertices(|corner| vectors[faces.corners[corner] as usize]),
        }
    }
}

impl Rule for OneNormal {
    fn faults(&self, asset: &Asset, file: &File<'_>) -> Vec<String> {
        // Only a .x file indexes normals apart.
        if file.format != SourceFormat::X {
            return Vec::new();
        }
        of_first(meshes_of(asset).filter(|mesh| self.applies_to(mesh) && self.is_broken_by(mesh)), |mesh| match self {
            Self::InSkins => {
                format!("drops a skin's vertices to the origin if they have several normals, as in {}", called(mesh))
            }
            Self::Everywhere => format!("keeps one normal for a vertex, and {} has several", called(mesh)),
        })
    }

    fn mend(&self, Draft { asset, options, .. }: &mut Draft<'_>) -> Result<()> {
        let mut meshes =
            asset.meshes.iter_mut().filter(|mesh| self.applies_to(mesh) && !mesh.has_one_normal_for_each_vertex());
        meshes.try_for_each(|mesh| Arc::make_mut(mesh).give_each_vertex_one_normal(&options.budget))
    }
}

/// Irrlicht copies a vertex that two materials share, but not its weights, and misplaces the weights of one that no
/// face has.
pub(in crate::engines) struct OneMaterialForVertex;

fn shares_among_materials(mesh: &Mesh) -> bool {
    let slots = mesh.corner_slots();
    mesh.shares_vertices(|corner| slots[corner])
}

impl Rule for OneMaterialForVertex {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        of_first(meshes_of(asset).filter(|mesh| !mesh.bones.is_empty() && shares_among_materials(mesh)), |mesh| {
            format!("loses the weights of a vertex that two materials share, as in {}", called(mesh))
        })
    }

    fn mend(&self, Draft { asset, options, .. }: &mut Draft<'_>) -> Result<()> {
        for mesh in asset.meshes.iter_mut().filter(|mesh| !mesh.bones.is_empty() || shares_among_materials(mesh)) {
            let slots = mesh.corner_slots();
            Arc::make_mut(mesh).separate_vertices(|corner| slots[corner], &options.budget)?;
        }
        Ok(())
    }
}

pub(in crate::engines) struct OneMesh;

impl Rule for OneMesh {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let drawn = asset.placements.iter().filter(|placed| !asset.meshes[placed.mesh.index()].faces.sizes.is_empty());
        let meshes = drawn.count();
        fault_if(meshes > 1, || format!("draws one mesh of a file, and there are {meshes}"))
    }

    fn mend(&self, Draft { asset, options, .. }: &mut Draft<'_>) -> Result<()> {
        if asset.placements.len() > 1 { merge_meshes(asset, |_| true, &options.budget) } else { Ok(()) }
    }
}

/// A .b3d file with a skin has one mesh. The rules that count its bones and vertices come after this.
pub(in crate::engines) struct OneMeshWithSkin;

impl Rule for OneMeshWithSkin {
    fn mend(&self, draft: &mut Draft<'_>) -> Result<()> {
        if meshes_of(draft.asset).any(|mesh| !mesh.bones.is_empty()) { OneMesh.mend(draft) } else { Ok(()) }
    }
}

/// In a file that has frames, no mesh stands outside them.
pub(in crate::engines) struct InFrames;

fn has_loose_meshes(asset: &Asset) -> bool {
    !asset.frames.is_empty() && asset.placements.iter().any(|placement| placement.frame.is_none())
}

impl Rule for InFrames {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        fault_if(has_loose_meshes(asset), || "does not draw the meshes that stand outside the file's frames".into())
    }

    fn mend(&self, Draft { asset, .. }: &mut Draft<'_>) -> Result<()> {
        if has_loose_meshes(asset) {
            let top = FrameId::new(asset.frames.len());
            asset.frames.push(Frame::new(Label::named("Meshes"), None, IDENTITY));
            for placement in &mut asset.placements {
                placement.frame.get_or_insert(top);
            }
        }
        Ok(())
    }
}
