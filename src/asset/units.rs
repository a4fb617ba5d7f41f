//! Changes a document's unit of length.

use crate::asset::{Document, KeyKind};

/// Multiplies positions and translations, so that no frame gains a scale. What overflows is left for `repair`.
pub(crate) fn scale(document: &mut Document, factor: f32) {
    let scale = |values: &mut [f32]| values.iter_mut().for_each(|value| *value *= factor);
    let scale_matrix = |matrix: &mut [f32]| scale(&mut matrix[12..15]);
    document.frames.iter_mut().for_each(|frame| scale_matrix(&mut frame.matrix));
    for mesh in &mut document.meshes {
        scale(bytemuck::cast_slice_mut(&mut mesh.positions));
        mesh.bones.iter_mut().for_each(|bone| scale_matrix(&mut bone.offset));
    }
    for list in document.sets.iter_mut().flat_map(|set| &mut set.animations).flat_map(|animation| &mut animation.keys) {
        match list.kind {
            KeyKind::Position => scale(&mut list.values),
            KeyKind::Matrix => list.values.chunks_mut(16).for_each(scale_matrix),
            KeyKind::Rotation | KeyKind::Scale => {}
        }
    }
}
