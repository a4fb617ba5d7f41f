//! What one frame of the copy says of the original's: how its axes lie, and whether it has moved.

use glam::{Affine3A, Vec3, Vec3A};

use super::Take;
use super::axes::{WorldsCompared, confirmed, without_translation};
use super::copy::{Comparison, have_same_axes, is_near, stretch};
use super::frames::{Restorer, Step};
use super::keys::{Kinds, decompose_like};
use crate::asset::{FrameId, Transform, affine};
use crate::formats::export::{invert, rigid};

/// A frame of the original beside the one of the copy. All matrices lead into the space of the parent in the copy.
pub(super) struct Pair {
    index: usize,
    frame: FrameId,
    /// From its node's space to its own.
    axes: Affine3A,
    expected: Affine3A,
    actual: Affine3A,
    /// What the copy's rest pose and clips say of its home's matrix.
    sightings: Vec<Affine3A>,
    /// The home's matrices that would need no explanation.
    candidates: [Affine3A; 5],
    pub tolerance: f32,
}

impl Restorer<'_> {
    pub fn pair(
        &self,
        index: usize,
        frame: FrameId,
        axes: Affine3A,
        actual: Affine3A,
        above: &Step,
        is_adopted: bool,
    ) -> Pair {
        let Comparison { outward, ref worlds, .. } = *self.comparison;
        let (owner, owners_matrix) = above.owner;
        let into_parent =
            |worlds: &[Affine3A]| owners_matrix * owner.map_or(Affine3A::IDENTITY, |owner| invert(&worlds[owner]));
        let from_world = match is_adopted {
            true => into_parent(worlds) * self.fit.outward(),
            false => above.drift * invert(&outward.frame_world(above.home.frame, self.fit.stance)),
        };
        let expected = from_world * outward.frame_world(Some(frame), self.fit.stance);
        let sighting = |WorldsCompared { original, edited }: &WorldsCompared| {
            let parent = above.home.frame.and_then(|parent| original.get(parent.index()));
            let own = above.drift * parent.map_or(Affine3A::IDENTITY, invert) * original[frame.index()];
            invert(&own) * into_parent(edited) * edited[index]
        };
        let sightings = if is_adopted { Vec::new() } else { self.evidence.moments.iter().map(sighting).collect() };
        let scaled = Affine3A::from_scale(Vec3::splat(stretch(&above.turn)));
        // The last is for a copy in the original's own format, which has kept its mirrors.
        let turns = [scaled, above.turn, invert(&self.fit.outward()), Affine3A::IDENTITY, axes];
        let candidates = turns.map(|turn| axes * turn);
        let tolerance = outward.tolerance() * stretch(&from_world);
        Pair { index, frame, axes, expected, actual, sightings, candidates, tolerance }
    }

    /// Its home's matrix, and how far it has moved. A bone's direction is only how a tool draws it.
    pub fn bone(&self, pair: &Pair, above: &Step) -> (Affine3A, Vec3A) {
        let least_shift = 2.0 * pair.tolerance / stretch(&pair.expected);
        let noticed = |shift: Vec3A| if shift.length() > least_shift { shift } else { Vec3A::ZERO };
        if let Some(to_node) = self.evidence.by_skins[pair.index] {
            let matrix = pair.axes * to_node;
            let turned = confirmed(&pair.candidates, &[matrix]).unwrap_or(without_translation(&matrix));
            return (turned, noticed(matrix.translation));
        }
        let into_bone = invert(&pair.expected);
        let at_rest = into_bone * pair.actual;
        let turned = pair.axes * without_translation(&rigid(&(pair.axes * at_rest))) * pair.axes * pair.candidates[0];
        let is_unturned = self.evidence.is_rebound || !at_rest.is_finite();
        let matrix = confirmed(&pair.candidates, &pair.sightings);
        let matrix = matrix.unwrap_or(if is_unturned { pair.candidates[0] } else { turned });
        // Some exporters write a bone where a clip has left it.
        let may_be_posed = self.comparison.known.is_none() && self.keyed[pair.frame.index()].position;
        let shift = at_rest.translation + into_bone.transform_vector3a(above.shift);
        (matrix, if may_be_posed { Vec3A::ZERO } else { noticed(shift) })
    }

    /// Its home's matrix.
    pub fn object(&self, pair: &Pair) -> Affine3A {
        let at_rest = invert(&pair.expected) * pair.actual;
        let gap = |candidate: &Affine3A| stretch(&Affine3A::from_mat3((candidate.matrix3 - at_rest.matrix3).into()));
        let nearest = pair.candidates.iter().copied().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let confirmed = confirmed(&pair.candidates, &pair.sightings);
        let plain = confirmed.or(nearest).unwrap_or(pair.axes);
        let moved = pair.actual * invert(&plain);
        let is_keyed =
            self.keyed[pair.frame.index()] != Kinds::default() || self.off_rest[pair.index] != Kinds::default();
        if !invert(&at_rest).is_finite()
            || is_near(&moved, &pair.expected, pair.tolerance)
            || (is_keyed && confirmed.is_some())
        {
            return plain;
        }
        let own_place = affine(&self.comparison.edited.frames[pair.index].matrix).translation;
        let has_new_pivot =
            own_place != Vec3A::ZERO && moved.translation.distance(pair.expected.translation) > pair.tolerance;
        let [expected, moved] = [pair.expected, moved].map(|matrix| matrix * pair.axes);
        let is_applied = !has_new_pivot && self.evidence.has_stayed(pair.index, &pair.actual, &expected, &moved);
        if is_applied || (self.comparison.take != Take::All && !is_keyed) { at_rest } else { plain }
    }

    /// An object that clips move stands in the copy wherever one of them has left it.
    pub fn with_unkeyed_parts(&self, pair: &Pair, own: Affine3A, edited: Affine3A) -> Affine3A {
        let keyed = self.keyed[pair.frame.index()].or(self.off_rest[pair.index]);
        let position = if keyed.position { own.translation } else { edited.translation };
        if have_same_axes(&own, &edited) || (keyed.rotation && keyed.scale) {
            return Affine3A { translation: position, ..own };
        }
        if !keyed.rotation && !keyed.scale {
            return Affine3A { translation: position, ..edited };
        }
        let own = Transform::decompose(&own);
        let edited = decompose_like(&edited, own);
        let scale = if keyed.scale { own.scale } else { edited.scale };
        let rotation = if keyed.rotation { own.rotation } else { edited.rotation };
        Transform { scale, rotation, position: position.into() }.compose()
    }
}
