//! Builds a prop into a model.

use std::sync::Arc;

use glam::{Affine3A, EulerRot, Quat, Vec3};

use crate::asset::names::position_of;
use crate::asset::{Asset, Frame, FrameId, Label, Material, MaterialId, MeshId, Placement, TextureId};
use crate::asset::{matrix_array, repair};
use crate::diagnostic::{Error, Result, WarningCode, Warnings, listed};

/// Where a prop sits on its bone. It is scaled, then turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Offset {
    /// Along the bone's axes.
    pub position: [f32; 3],
    /// About the bone's x axis, then its y axis, then its z axis.
    pub degrees: [f32; 3],
    /// A factor above 0.
    pub scale: f32,
}

impl Default for Offset {
    fn default() -> Self {
        Self { position: [0.0; 3], degrees: [0.0; 3], scale: 1.0 }
    }
}

impl Offset {
    pub(crate) fn matrix(self) -> Affine3A {
        let [x, y, z] = self.degrees.map(f32::to_radians);
        let rotation = Quat::from_euler(EulerRot::ZYX, z, y, x);
        Affine3A::from_scale_rotation_translation(Vec3::splat(self.scale), rotation, self.position.into())
    }
}

pub(crate) fn attach(asset: &mut Asset, mut prop: Asset, bone: &str, offset: Offset) -> Result<()> {
    let mut bone = FrameId::new(position_of("frame", bone, asset.frames.iter().map(|frame| &*frame.label.name))?);
    if !(offset.matrix().is_finite() && offset.scale > 0.0) {
        return Err(Error::argument("a prop's offset must be finite, and its scale above 0"));
    }
    if offset != Offset::default() {
        let name = format!("{}_prop", &*asset.frames[bone.index()].label.name);
        asset.frames.push(Frame::new(Label::named(&name), Some(bone), matrix_array(&offset.matrix())));
        bone = FrameId::new(asset.frames.len() - 1);
    }
    let first = asset.frames.len();
    let moved = |frame: FrameId| FrameId::new(first + frame.index());
    for frame in &mut prop.frames {
        frame.parent = Some(frame.parent.map_or(bone, moved));
    }
    for placement in &mut prop.placements {
        placement.frame = Some(placement.frame.map_or(bone, moved));
        placement.bones = placement.bones.iter().copied().map(moved).collect();
    }
    let mut warnings = Warnings::default();
    warnings.add(WarningCode::NotExported, None, prop.clips.len(), || {
        let clips = listed(prop.clips.iter().map(|clip| &*clip.label.name), 10);
        format!("the prop is built in at rest, without its clips {clips}")
    });
    prop.add_warnings(warnings);
    for mesh in &mut prop.meshes {
        Arc::make_mut(mesh).is_prop = true;
    }
    build_in(asset, prop)
}

/// Adds all of `prop` but its clips. It must refer to frames by the ids that they have once its own follow the asset's.
pub(super) fn build_in(asset: &mut Asset, mut prop: Asset) -> Result<()> {
    renumber(&mut prop, asset);
    asset.frames.extend(prop.frames);
    asset.meshes.extend(prop.meshes);
    asset.placements.extend(prop.placements);
    asset.materials.extend(prop.materials);
    asset.textures.extend(prop.textures);
    asset.x_mut().adopt(&prop.x);
    asset.is_assembled = true;
    asset.origin.triangles += prop.origin.triangles;
    asset.origin.other_inputs.extend(prop.origin.path.into_iter().chain(prop.origin.other_inputs));
    asset.origin.warnings.extend(prop.origin.warnings);
    asset.sort_frames();
    repair::check_limits(asset)
}

/// Gives the prop's meshes, materials and textures the ids that they have after the carrier's.
fn renumber(prop: &mut Asset, carrier: &Asset) {
    for Placement { mesh, .. } in &mut prop.placements {
        *mesh = MeshId::new(carrier.meshes.len() + mesh.index());
    }
    let lists = prop.meshes.iter_mut().flat_map(|mesh| &mut Arc::make_mut(mesh).materials);
    for id in lists.flat_map(|list| &mut list.slots).flatten() {
        *id = MaterialId::new(carrier.materials.len() + id.index());
    }
    for id in prop.materials.iter_mut().flat_map(Material::textures_mut) {
        *id = TextureId::new(carrier.textures.len() + id.index());
    }
}
