//! Builds a prop into a model.

use std::sync::Arc;

use crate::asset::names::position_of;
use crate::asset::{Asset, FrameId, MaterialId, MaterialSlot, MeshId, Placement, TextureId, repair};
use crate::diagnostic::{Result, WarningCode, Warnings, listed};

pub(super) fn attach(asset: &mut Asset, mut prop: Asset, bone: &str) -> Result<()> {
    let bone = FrameId::new(position_of("frame", bone, asset.frames.iter().map(|frame| &*frame.label.name))?);
    let mut warnings = Warnings::default();
    warnings.add(WarningCode::NotExported, None, prop.clips.len(), || {
        let clips = listed(prop.clips.iter().map(|clip| &*clip.label.name), 10);
        format!("the prop is built in at rest, without its clips {clips}")
    });
    prop.add_warnings(warnings);
    renumber(&mut prop, asset, bone);

    let mut whole = asset.clone();
    whole.frames.extend(prop.frames);
    whole.meshes.extend(prop.meshes);
    whole.placements.extend(prop.placements);
    whole.materials.extend(prop.materials);
    whole.textures.extend(prop.textures);
    whole.foreign.templates.extend(prop.foreign.templates);
    whole.foreign.inside.extend(prop.foreign.inside);
    whole.foreign.dropped.extend(prop.foreign.dropped);
    let of_its_file = prop.foreign.top_level.iter().filter(|object| !object.kind.eq_ignore_ascii_case("Header"));
    whole.foreign.dropped.extend(of_its_file.map(|object| object.kind.to_string()));
    whole.origin.triangles += prop.origin.triangles;
    whole.origin.has_props = true;
    whole.origin.other_inputs.extend(prop.origin.path.into_iter().chain(prop.origin.other_inputs));
    whole.origin.warnings.extend(prop.origin.warnings);
    whole.sort_frames();
    repair::check_limits(&whole)?;
    *asset = whole;
    Ok(())
}

/// Gives the prop's parts the ids that they have after the carrier's, and hangs its top level on `bone`.
fn renumber(prop: &mut Asset, carrier: &Asset, bone: FrameId) {
    let moved = |frame: FrameId| FrameId::new(carrier.frames.len() + frame.index());
    for frame in &mut prop.frames {
        frame.parent = Some(frame.parent.map_or(bone, moved));
    }
    for Placement { mesh, frame, bones } in &mut prop.placements {
        *mesh = MeshId::new(carrier.meshes.len() + mesh.index());
        *frame = Some(frame.map_or(bone, moved));
        *bones = bones.iter().copied().map(moved).collect();
    }
    let lists = prop.meshes.iter_mut().flat_map(|mesh| &mut Arc::make_mut(mesh).materials);
    for slot in lists.flat_map(|list| &mut list.slots) {
        if let MaterialSlot::Known(id) = slot {
            *id = MaterialId::new(carrier.materials.len() + id.index());
        }
    }
    for id in prop.materials.iter_mut().flat_map(|material| material.surface.textures_mut()) {
        *id = TextureId::new(carrier.textures.len() + id.index());
    }
}
