//! The rules that engines share, by what they are about.

pub(super) mod atlas;
pub(super) mod clips;
pub(super) mod colors;
pub(super) mod gltf;
pub(super) mod meshes;
pub(super) mod names;
pub(super) mod objects;
pub(super) mod pieces;
pub(super) mod skeleton;
pub(super) mod skins;
pub(super) mod textures;
mod vertex_colors;

use crate::asset::{Asset, MaterialId, Mesh};
use crate::diagnostic::quoted;

fn meshes_of(asset: &Asset) -> impl Iterator<Item = &Mesh> {
    asset.meshes.iter().map(|mesh| &**mesh)
}

/// For a message.
fn called(mesh: &Mesh) -> String {
    if mesh.label.name.is_empty() { "a mesh".into() } else { format!("mesh {}", quoted(&mesh.label.name)) }
}

/// Those that faces have, once each.
fn used_materials(mesh: &Mesh) -> Vec<MaterialId> {
    let Some(list) = &mesh.materials else { return Vec::new() };
    let mut is_used = vec![false; list.slots.len()];
    for &slot in &list.face_slots {
        is_used[slot as usize] = true;
    }
    let mut used: Vec<MaterialId> =
        list.slots.iter().zip(is_used).filter(|slot| slot.1).flat_map(|slot| *slot.0).collect();
    used.sort_unstable();
    used.dedup();
    used
}

/// For each frame, whether a clip has a track for it.
fn moved_frames(asset: &Asset) -> Vec<bool> {
    let mut is_moved = vec![false; asset.frames.len()];
    for track in asset.clips.iter().flat_map(|clip| &clip.tracks) {
        is_moved[track.frame.index()] = true;
    }
    is_moved
}
