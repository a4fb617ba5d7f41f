//! What an engine cannot take and only the user can change.

use std::path::Path;

use super::rule::{File, Rule, fault_if, of_first};
use super::rules::pieces::SmallSurfaces;
use crate::asset::{Asset, SourceFormat};
use crate::diagnostic::quoted;
use crate::formats::texture_copies::plain_file_name;

/// Luanti's server sends no larger file.
const MEDIA_BYTES: usize = 16_700_000;
const SHORT_INDICES: usize = 65_535;

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn plain_model_name(_: &Asset, file: &File<'_>) -> Vec<String> {
    let name = file.path.map(name_of).filter(|name| plain_file_name(name) != *name);
    of_first(name, |name| {
        format!("sends no file called {} to its players; call it {}", quoted(&name), quoted(&plain_file_name(&name)))
    })
}

pub(super) fn media_size(_: &Asset, file: &File<'_>) -> Vec<String> {
    let model = file.path.zip(file.bytes.map(<[u8]>::len));
    let large = model.into_iter().chain(file.images.iter().copied()).filter(|&(_, size)| size > MEDIA_BYTES);
    of_first(large, |(path, size)| {
        let advice = if Some(path) == file.path { "write glb, or keep fewer clips" } else { "scale it down" };
        format!("sends no file of over {MEDIA_BYTES} bytes, and {} has {size}; {advice}", quoted(&name_of(path)))
    })
}

pub(super) fn vertices_in_all(asset: &Asset, _: &File<'_>) -> Vec<String> {
    let vertices: usize = asset.placements.iter().map(|placed| asset.meshes[placed.mesh.index()].positions.len()).sum();
    fault_if(vertices > SHORT_INDICES, || {
        format!("takes {SHORT_INDICES} vertices before version 6, and the model has {vertices}; divide or simplify it")
    })
}

pub(super) fn no_namesake(_: &Asset, file: &File<'_>) -> Vec<String> {
    let namesakes = file.path.into_iter().flat_map(|path| ["fbx", "glb"].map(|other| path.with_extension(other)));
    of_first(namesakes.filter(|other| Some(other.as_path()) != file.path && (file.exists)(other)), |other| {
        format!("loads {} in place of the .x file beside it; keep it out of the mod", quoted(&name_of(&other)))
    })
}

/// What Blitz3D takes only from a .b3d file.
pub(super) fn only_for_b3d(asset: &Asset, file: &File<'_>) -> Vec<String> {
    if file.format != SourceFormat::X {
        return Vec::new();
    }
    let is_skinned = asset.meshes.iter().any(|mesh| !mesh.bones.is_empty());
    let skin = fault_if(is_skinned, || "ignores the skin of a .x file".into());
    let faults = skin.into_iter().chain(SmallSurfaces.faults(asset, file));
    faults.map(|fault| format!("{fault}; write .b3d")).collect()
}
